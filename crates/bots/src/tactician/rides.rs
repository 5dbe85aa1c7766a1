//! Transports: who rides, and when they get out.

use board::Point;
use rules::kr::{Menu, Plan, State, Unit};

use super::Mind;
use crate::{
    judgement::{apart, length},
    odds::Mode,
};

/// The share of its own worth that a unit must be able to shoot away, to get out for that.
const WORTH_A_HALT: f32 = 0.1;

impl<'a> Mind<'a> {
    /// The transport that a unit starts in.
    pub(super) fn mount(self, unit: &'a Unit, menu: &Menu) -> Option<Plan> {
        let is_own = |plan: &Plan| matches!(*plan, Plan::Board(id) if self.view.unit(id).is_some_and(|it| it.place == unit.place));
        let mut plans = menu.plans.iter().map(|(plan, _)| *plan);
        let wants_a_lift = unit.scores() && !self.force(unit).is_a_gun();
        plans.clone().find(is_own).or_else(|| plans.next().filter(|_| wants_a_lift))
    }

    /// Whether a passenger has something to do on foot, or nothing more to gain by riding.
    pub(super) fn should_get_out(self, unit: &'a Unit) -> bool {
        let it = self.appraise(unit);
        let (here, run) = (it.own.middle, it.own.run);
        it.setting.turns_after == 0.0
            || self.view.outside(unit).is(State::Immobilised)
            || it.post.is_some_and(|post| apart(post.at, here) < run + 3.0)
            || it
                .foes
                .iter()
                .any(|foe| foe.prize > 0.0 && apart(foe.enemy.force.middle, here) < run + 4.0)
            || it.rate(here, Some(Mode::MOVED)).fire > it.own.worth * WORTH_A_HALT
    }

    /// The side of its transport that a passenger gets out at.
    pub(super) fn way_out(self, unit: &'a Unit) -> Point {
        let it = self.appraise(unit);
        it.own.middle.step_towards(it.ahead, length(it.own.radius + 1.5))
    }
}
