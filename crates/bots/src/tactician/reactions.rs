//! What each Reaction would save, less what it would cost in the next turn.

use rules::kr::{Act, Aim, Cover, Deed, Drill, Response, State, Test, Trigger, Unit, Volley};

use super::{
    Mind,
    force::{Force, apart},
};
use crate::almanac::{Mode, Role};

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
            Act::Unit(_, Deed::Fire(volley)) => self.under_fire(drill, &own, &foe, volley),
            Act::Unit(..) => self.charged(drill, &own, &foe),
            _ => self.surprised(drill, &own, &foe),
        })
    }

    fn fire_at(self, own: &Force<'a>, foe: &Force<'a>, trigger: Trigger) -> Option<f32> {
        let sight =
            self.view.sight(Aim { shooter: own.unit, target: foe.unit, trigger, held: &[] })?;
        Some(own.volley(foe, Mode::of(own.unit.stance(trigger)), &sight))
    }

    /// What it would lose by counting as having moved in its next turn.
    fn cost_of_moving(self, own: &Force<'_>, foe: &Force<'_>) -> f32 {
        let fire = |mode| own.fire(foe, mode, apart(own.middle, foe.middle), Cover::Light);
        if self.view.turns_left() > 0 { fire(Mode::Still) - fire(Mode::Moved) } else { 0.0 }
    }

    /// What a point of its own is worth when there is nothing else to weigh it against.
    fn dearness(self) -> f32 {
        self.temper.caution + 0.4
    }

    fn under_fire(self, drill: Drill, own: &Force<'a>, foe: &Force<'a>, volley: &Volley) -> f32 {
        let harm = |mode| foe.volley(own, mode, &volley.sight);
        let expected = harm(Mode::of(foe.unit.stance(volley.trigger)));
        let saved =
            |mode| expected * (1.0 - harm(mode) / harm(Mode::Still).max(0.01)) * self.dearness();
        // A unit reacts once in a game turn, so it does not for a trifle.
        let trifle = own.worth * 0.003;
        match drill {
            Drill::TakeCover => saved(Mode::AtTakeCover) - self.cost_of_moving(own, foe) - trifle,
            Drill::Disperse => {
                saved(Mode::AtDisperse) - own.blows(foe, Role::Fighting) * 0.1 - trifle
            }
            Drill::Incoming => {
                let pinned = self.view.rules().incoming_pins && self.view.turns_left() > 0;
                let wants_to_advance = own.reach < apart(own.middle, foe.middle);
                saved(Mode::AtIncoming)
                    - own.worth
                        * if !pinned {
                            0.0
                        } else if wants_to_advance {
                            0.06
                        } else {
                            0.02
                        }
                    - trifle
            }
            _ => 0.0,
        }
    }

    fn charged(self, drill: Drill, own: &Force<'a>, foe: &Force<'a>) -> f32 {
        let role = |reaction| Role::Charged(foe.unit.order, reaction);
        let change =
            self.round(own, foe, role(Some(drill)), 1.0) - self.round(own, foe, role(None), 1.0);
        match drill {
            Drill::StandYourGround if !own.unit.is_fearless() => {
                let wavers = self.almanac.wavers(self.view.leadership(own.unit));
                let tested = if self.view.fears(own.unit, foe.unit) {
                    1.0
                } else {
                    (3.0 * foe.blows(own, role(None).reversed()) / own.worth).min(1.0)
                };
                tested * wavers * own.worth * 0.5 * self.dearness()
            }
            Drill::HoldThemBack => change,
            Drill::ShootShootShoot => {
                change + self.fire_at(own, foe, Trigger::Charged).unwrap_or(0.0)
            }
            _ => 0.0,
        }
    }

    fn surprised(self, drill: Drill, own: &Force<'a>, foe: &Force<'a>) -> f32 {
        let (range, cover) =
            (apart(own.middle, foe.middle) - 1.0, self.view.cover(foe.middle, own.unit));
        let fire =
            |range| if can_fire(foe.unit) { foe.fire(own, Mode::Moved, range, cover) } else { 0.0 };
        // It may have meant to shoot at something else.
        let likely = 0.5 * self.dearness();
        match drill {
            Drill::StayBack => likely * (fire(range) - fire(range + 2.0)) - own.worth * 0.005,
            Drill::GetDown => {
                let loses_sight =
                    1.0 - Test::Characteristic(foe.unit.best(|stats| stats.i)).chance() as f32;
                let slowed = if own.reach < range {
                    own.worth * 0.04
                } else {
                    self.cost_of_moving(own, foe)
                };
                likely * loses_sight * fire(range) - slowed - own.worth * 0.005
            }
            _ => 0.0,
        }
    }
}

fn can_fire(unit: &Unit) -> bool {
    !unit.is(State::Ran) && !unit.is(State::CantFire)
}
