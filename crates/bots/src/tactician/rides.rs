//! Transports: who rides, and when they get out.

use board::Point;
use rules::kr::{Menu, Plan, State, Unit};

use super::{Mind, best, force::apart};
use crate::odds::Mode;

/// A unit whose guns reach this far does more by standing and firing than by riding.
const LONG_GUNS: f32 = 36.0;
/// The share of its own worth that a unit must be able to shoot away, to get out for that.
const WORTH_A_HALT: f32 = 0.1;

impl<'a> Mind<'a> {
    /// The transport that a unit starts in.
    pub(super) fn mount(self, unit: &'a Unit, menu: &Menu) -> Option<Plan> {
        let is_own = |plan: &Plan| matches!(*plan, Plan::Board(id) if self.view.unit(id).is_some_and(|it| it.place == unit.place));
        let mut plans = menu.plans.iter().map(|(plan, _)| *plan);
        let wants_a_lift = unit.scores() && self.force(unit).reach < LONG_GUNS;
        plans.clone().find(is_own).or_else(|| plans.next().filter(|_| wants_a_lift))
    }

    /// Whether a passenger has something to do on foot, or nothing more to gain by riding.
    pub(super) fn should_get_out(self, unit: &'a Unit) -> bool {
        let it = self.appraise(unit);
        let (here, run) = (it.own.middle, it.own.run);
        it.turns_after == 0.0
            || self.view.outside(unit).is(State::Immobilised)
            || it.post.is_some_and(|post| apart(post.at, here) < run + 3.0)
            || it
                .foes
                .iter()
                .any(|foe| foe.prize > 0.0 && apart(foe.force.middle, here) < run + 4.0)
            || it.rate(here, Some(Mode::MOVED)).fire > it.own.worth * WORTH_A_HALT
    }

    /// The side of its transport that a passenger gets out at.
    pub(super) fn way_out(self, unit: &'a Unit) -> Point {
        let it = self.appraise(unit);
        let lures = it.foes.iter().map(|foe| {
            (foe.force.middle, foe.appeal() / (apart(it.own.middle, foe.force.middle) + 6.0))
        });
        let goal = it.post.map(|post| post.at).or(best(lures).map(|lure| lure.0));
        it.own.middle.step_towards(
            goal.unwrap_or(self.view.table().centre()),
            super::force::length(it.own.radius + 1.5),
        )
    }
}
