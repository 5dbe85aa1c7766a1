//! What each Reaction would save, less what it would cost in the next turn.

use effects::{Cost, Drill, Mechanism};
use rules::kr::{Act, Aim, Cover, Response, State, Test, Trigger, Unit, UnitAct, Volley};

use super::{Mind, force::Force};
use crate::{
    judgement::apart,
    odds::{Mode, Role},
};

impl<'a> Mind<'a> {
    pub(super) fn response(self, Response { unit, reaction }: Response) -> Option<f32> {
        let (view, own) = (self.view, self.force(self.view.unit(unit)?));
        let enemy = match view.act? {
            Act::Unit(enemy, _) => view.unit(*enemy)?,
            _ => view.last_mover()?,
        };
        let foe = self.force(enemy);
        let Some((drill, _)) = reaction else {
            return self.fire_at(&own, &foe, Trigger::Overwatch);
        };
        Some(match view.act? {
            Act::Unit(_, UnitAct::Fire(volley)) => self.under_fire(drill, &own, &foe, volley),
            Act::Unit(..) => self.charged(drill, &own, &foe),
            _ => self.surprised(drill, &own, &foe),
        })
    }

    fn fire_at(self, own: &Force<'a>, foe: &Force<'a>, trigger: Trigger) -> Option<f32> {
        let sight =
            self.view.sight(Aim { shooter: own.unit, target: foe.unit, trigger, held: &[] })?;
        Some(own.volley(foe, self.odds.modes.of(own.unit.stance(trigger)), &sight))
    }

    /// What a Reaction would cost it in its next turn, with a foe at some range.
    fn price(self, drill: Drill, own: &Force<'_>, foe: &Force<'_>, range: f32) -> f32 {
        let fire = |mode| own.fire(foe, mode, apart(own.middle, foe.middle), Cover::Light);
        let (wants_to_advance, plays_again) = (own.reach < range, self.view.turns_left() > 0);
        let each = self.view.rules().drills[drill].next_turn.iter().map(|cost| match cost {
            Cost::CantRun if wants_to_advance => own.worth * 0.04,
            Cost::CantRun => 0.0,
            _ if !plays_again => 0.0,
            Cost::CountsAsMoved => fire(Mode::STILL) - fire(Mode::MOVED),
            Cost::CantFire => fire(Mode::STILL),
            Cost::Pinned => own.worth * if wants_to_advance { 0.06 } else { 0.02 },
        });
        each.sum()
    }

    /// What a point of its own is worth when there is nothing else to weigh it against.
    fn dearness(self) -> f32 {
        self.temper.caution + 0.4
    }

    fn under_fire(self, drill: Drill, own: &Force<'a>, foe: &Force<'a>, volley: &Volley) -> f32 {
        let harm = |mode| foe.volley(own, mode, &volley.sight);
        let expected = harm(self.odds.modes.of(foe.unit.stance(volley.trigger)));
        let left = harm(self.odds.modes.against(drill)) / harm(Mode::STILL).max(0.01);
        let saved = expected * (1.0 - left) * self.dearness();
        let scattered = match drill.does(Mechanism::Disperse) {
            true => own.blows(foe, Role::Fighting) * 0.1,
            false => 0.0,
        };
        // A unit reacts once in a game turn, so it does not for a trifle.
        let trifle = own.worth * 0.003;
        saved - scattered - self.price(drill, own, foe, apart(own.middle, foe.middle)) - trifle
    }

    fn charged(self, drill: Drill, own: &Force<'a>, foe: &Force<'a>) -> f32 {
        let role = |reaction| Role::Charged(self.odds.drilled(foe.unit.order, reaction));
        let change =
            self.round(own, foe, role(Some(drill)), 1.0) - self.round(own, foe, role(None), 1.0);
        let mut worth = change - self.price(drill, own, foe, 0.0);
        if drill.effects.fearless && !own.unit.is_fearless() {
            let wavers = self.odds.wavers(self.view.leadership(own.unit));
            let tested = if self.view.fears(own.unit, foe.unit) {
                1.0
            } else {
                (3.0 * foe.blows(own, role(None).reversed()) / own.worth).min(1.0)
            };
            worth += tested * wavers * own.worth * 0.5 * self.dearness();
        }
        if drill.does(Mechanism::FireAtCharger) {
            worth += self.fire_at(own, foe, Trigger::Charged).unwrap_or(0.0);
        }
        worth
    }

    fn surprised(self, drill: Drill, own: &Force<'a>, foe: &Force<'a>) -> f32 {
        let (range, cover) =
            (apart(own.middle, foe.middle) - 1.0, self.view.cover(foe.unit, own.unit));
        let fire =
            |range| if can_fire(foe.unit) { foe.fire(own, Mode::MOVED, range, cover) } else { 0.0 };
        // It may have meant to shoot at something else.
        let likely = 0.5 * self.dearness();
        let saved = match drill.effects.mechanism {
            Some(Mechanism::StayBack) => likely * (fire(range) - fire(range + 2.0)),
            Some(Mechanism::GetDown) => {
                let loses_sight = 1.0 - Test::Characteristic(foe.unit.initiative()).chance() as f32;
                likely * loses_sight * fire(range)
            }
            _ => 0.0,
        };
        saved - self.price(drill, own, foe, range) - own.worth * 0.005
    }
}

fn can_fire(unit: &Unit) -> bool {
    !unit.is(State::Ran) && !unit.is(State::CantFire)
}
