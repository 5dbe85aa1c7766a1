//! A charge: its Order, fear on both sides, the Reactions to it, and contact.

use dice::Purpose;
use effects::Ability;

use super::{UnitAct, pick};
use crate::{
    Outcome, Played,
    kr::{
        Condition, Drill, Fact, Mechanism, Occasion, Pace, Pick, Plan, Players, Skirmish, State,
        Test, Trigger, Unit, Until,
    },
};

const FEAR: Purpose = Purpose::new("fear", "Fear test").rule("2E-6");

impl<'a> Skirmish<'a> {
    /// A hidden unit can't be charged.
    pub(in crate::kr) fn chargeable<P: Players>(
        self,
        unit: &Unit,
        players: &P,
    ) -> impl Iterator<Item = &'a Unit> {
        let farthest = self.usual_stride(unit, Pace::Charge, None).farthest();
        self.enemies(unit.owner()).filter(move |enemy| {
            !enemy.is(State::Hidden)
                && !unit.is(State::CantTarget(enemy.id))
                && players.may_hold(unit, Condition::InChargeRange(farthest, enemy))
        })
    }

    pub(super) fn declare_charge<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let targets: Vec<_> = self.chargeable(unit, players).collect();
        let Some(target) = pick(players, unit.owner(), Pick::ToCharge, &targets)? else {
            return Ok(Outcome::nothing());
        };
        let menu = self.with_orders(
            vec![Plan::Go(Pace::Charge)],
            unit,
            Some(Occasion::WithTheCharge),
            players,
        );
        let order = match if menu.plans.len() > 1 {
            players.plan(unit, &menu)?
        } else {
            Some(Plan::Go(Pace::Charge))
        } {
            None => return Ok(Outcome::nothing()),
            Some(Plan::Order(drill)) => Some(UnitAct::Order(self.entry(drill).id)),
            Some(_) => None,
        };
        Ok(Outcome::nothing().then_all(
            order.into_iter().chain([UnitAct::Charge(target.id)]).map(|deed| unit.does(deed)),
        ))
    }

    /// The charger's nerve, and any fire that it has to brave first.
    pub(super) fn charge<P: Players>(
        self,
        unit: &Unit,
        target: &Unit,
        players: &mut P,
    ) -> Played<P> {
        // A Reaction to an earlier charge that never arrived has no bearing on this one.
        let lapsed = target.reaction.filter(|_| !self.is_engaged(target));
        let mut outcome = Outcome::nothing().and_all(lapsed.map(|_| Fact::Lapsed(target.id)));
        let mut dares = true;
        if self.dreads(unit, target) {
            outcome = outcome.and(unit.becomes(State::TestedTerror, Until::Cleared));
            if !self.masters_fear(unit, players)? {
                return Ok(unit.breaks(outcome.and(unit.becomes(State::Settled, Until::EndOfTurn))));
            }
        } else if self.fears(unit, target) {
            dares = self.masters_fear(unit, players)?;
        }
        match if dares { self.brave_suppression(unit, Some(target.id), players)? } else { None } {
            Some(fire) => Ok(outcome
                .and(Fact::Charging([unit.id, target.id]))
                .then_all(fire)
                .then(unit.does(UnitAct::ChargeHome(target.id)))),
            None => Ok(outcome
                .and(Fact::Baulked(unit.id))
                .and(unit.becomes(State::Settled, Until::EndOfTurn))),
        }
    }

    pub(super) fn charge_home<P: Players>(
        self,
        unit: &Unit,
        target: &Unit,
        players: &mut P,
    ) -> Played<P> {
        if unit.is(State::Broken) || unit.is(State::Shaken) || unit.is(State::Immobilised) {
            return Ok(unit.baulks());
        }
        let bears = |trigger| self.bears_on(target, trigger, unit, players);
        let fits = |drill: Drill| !drill.does(Mechanism::FireAtCharger) || bears(Trigger::Charged);
        let responses: Vec<_> = self
            .overwatch(target)
            .filter(|_| bears(Trigger::Overwatch))
            .into_iter()
            .chain(self.responses(target, Occasion::EnemyCharges, fits))
            .collect();
        if let Some(response) = players.react(target.owner(), &responses)? {
            let outcome = match response.reaction {
                Some((drill, _)) => {
                    let drill = self.entry(drill).id;
                    Outcome::nothing().then(target.does(UnitAct::React { drill, against: unit.id }))
                }
                None => match self.face(target, unit, players)? {
                    (outcome, true) => {
                        outcome.then(target.does(UnitAct::Aim(unit.id, Trigger::Overwatch)))
                    }
                    (outcome, false) => outcome,
                },
            };
            return Ok(outcome.then(unit.does(UnitAct::ChargeHome(target.id))));
        }
        let advanced = self.go(unit, Pace::Charge, None, Some(target.id), players)?;
        let outcome = advanced.outcome.and(Fact::Charged {
            unit: unit.id,
            target: target.id,
            reached: advanced.arrived,
        });
        Ok(match advanced.arrived {
            true => outcome
                .and_all(target.ceases(State::Overwatch))
                .then(target.does(UnitAct::Brace(unit.id))),
            false => outcome.and_all(
                target
                    .reaction
                    .filter(|_| !self.is_engaged(target))
                    .map(|_| Fact::Lapsed(target.id)),
            ),
        })
    }

    /// 2E-6: a unit that has been charged by something fearsome.
    pub(super) fn brace<P: Players>(
        self,
        unit: &Unit,
        charger: &Unit,
        players: &mut P,
    ) -> Played<P> {
        if unit.is(State::Broken) {
            return Ok(Outcome::nothing().then(unit.does(UnitAct::Flee)));
        }
        Ok(self.face(unit, charger, players)?.0)
    }

    /// Any test for being charged, and whether the unit is still steady. It tests for fear at
    /// most once a turn, and failure ends its Overwatch.
    fn face<P: Players>(
        self,
        unit: &Unit,
        charger: &Unit,
        players: &mut P,
    ) -> Result<(Outcome, bool), P::Wait> {
        let terrified = self.dreads(unit, charger);
        let afraid = self.fears(unit, charger) && !unit.is(State::TestedFear);
        if !terrified && !afraid {
            return Ok((Outcome::nothing(), true));
        }
        let outcome = Outcome::of(unit.becomes(State::TestedFear, Until::EndOfTurn))
            .and_all(terrified.then(|| unit.becomes(State::TestedTerror, Until::Cleared)));
        if self.masters_fear(unit, players)? {
            return Ok((outcome, true));
        }
        let outcome = match terrified || self.headcount(charger) > self.headcount(unit) {
            true if !unit.stands_fast() => return Ok((unit.routs(outcome), false)),
            true => unit.breaks(outcome),
            false => outcome.and(unit.becomes(State::Unnerved, Until::EndOfTurn)),
        };
        Ok((outcome.and_all(unit.ceases(State::Overwatch)), false))
    }

    pub(super) fn masters_fear<P: Players>(
        self,
        unit: &Unit,
        players: &mut P,
    ) -> Result<bool, P::Wait> {
        let test = Test::Leadership(self.leadership(unit, players)?);
        players.about(unit.id.0.into(), || unit.name().to_owned());
        test.take(players, &FEAR, unit.owner())
    }

    /// What causes fear feels none.
    pub(in crate::kr) fn fears(self, unit: &Unit, other: &Unit) -> bool {
        self.any_has(other, Ability::Fear)
            && !self.any_has(unit, Ability::Fear)
            && !unit.feels_no_fear()
    }

    /// Whether it must test for terror, which it does once in a battle.
    pub(super) fn dreads(self, unit: &Unit, other: &Unit) -> bool {
        self.any_has(other, Ability::Terror)
            && !self.any_has(unit, Ability::Terror)
            && !unit.feels_no_fear()
            && !unit.is(State::TestedTerror)
    }
}
