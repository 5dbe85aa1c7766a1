//! 2E-5 and KR-46: what follows hand-to-hand. Killers follow up, losers test, and some break off.

use effects::Ability;

use super::{Act, UnitAct, pick};
use crate::{
    Outcome, Played,
    kr::{Condition, Fact, Mechanism, Pick, Players, Skirmish, State, Travel, Unit, UnitId},
};

const FOLLOW_UP: Travel = Travel::FollowUp(2);
const PUSH: Travel = Travel::PushedBack(2);

impl<'a> Skirmish<'a> {
    /// The moves after one round. Each side had so many models `before` it.
    pub(super) fn aftermath(self, charger: &Unit, other: UnitId, before: [usize; 2]) -> Outcome {
        let Some(other) = self.kr.unit(other) else { return Outcome::nothing() };
        let units = [charger, other].map(|unit| self.host(unit));
        let lost = [0, 1].map(|side| before[side].saturating_sub(self.headcount(units[side])));
        let killers =
            (0..2).filter(|side| lost[1 - side] > 0 && !units[*side].is(State::BreakingOff));
        let pushed = self.melee(units.map(|unit| unit.id)).is_some_and(|melee| melee.first_round)
            && units[0].is_under(Mechanism::PushBack)
            && lost[1] > lost[0];
        Outcome::nothing()
            .then_all(killers.map(|side| units[side].does(UnitAct::FollowUp)))
            .then_all(pushed.then(|| units[1].does(UnitAct::GiveGround)))
    }

    /// The enemies that a unit could come to blows with, and is not fighting yet.
    pub(in crate::kr) fn fresh_foes(self, unit: &Unit) -> impl Iterator<Item = &'a Unit> {
        self.enemies(unit.owner()).filter(move |enemy| {
            !enemy.is(State::Broken) && !self.are_fighting([unit.id, enemy.id])
        })
    }

    /// A new contact is no charge, and is fought next turn.
    pub(super) fn follow_up<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let outcome = Outcome::of(Fact::Shifted(unit.id, FOLLOW_UP));
        if !players.travel(unit, FOLLOW_UP)?.arrived {
            return Ok(outcome);
        }
        let touches = |enemy: &&Unit| players.may_hold(unit, Condition::Touches(enemy));
        let touched: Vec<_> = self.fresh_foes(unit).filter(touches).collect();
        let met = pick(players, unit.owner(), Pick::Met, &touched)?;
        Ok(outcome.and_all(met.into_iter().flat_map(|enemy| unit.engages(enemy))))
    }

    pub(super) fn give_ground<P: Players>(unit: &Unit, players: &mut P) -> Played<P> {
        players.travel(unit, PUSH)?;
        Ok(Outcome::of(Fact::Shifted(unit.id, PUSH)).and(Fact::Disengaged(unit.id)))
    }

    /// Whoever has lost models in this phase looks to its nerve, unless it is leaving anyway.
    pub(super) fn take_stock(self) -> impl Iterator<Item = Act> {
        let hurt = move |unit: &&Unit| self.losses(unit).1 > 0 && !unit.is(State::BreakingOff);
        self.hosts().filter(hurt).map(|unit| unit.does(UnitAct::Nerve))
    }

    /// A unit that has broken fights each enemy that is staying once more, at WS0. Nobody tests
    /// for losses to an enemy that is running away.
    pub(super) fn last_rounds(self) -> Outcome {
        let is = move |id, state| self.unit(id).is_some_and(|unit| unit.is(state));
        let runs_from = move |one, other| is(one, State::Routing) && !is(other, State::BreakingOff);
        let melees = self.kr.melees.iter().map(|melee| melee.units);
        let last = melees.filter(|&[one, other]| runs_from(one, other) || runs_from(other, one));
        Outcome::nothing()
            .and_all(last.clone().map(Fact::LastRound))
            .then_all(last.map(|[charger, other]| Act::Unit(charger, UnitAct::Fight(other))))
            .then(Act::BreakOff)
    }

    /// They flee, though what is too big to be held, and has not broken, simply walks away.
    pub(super) fn break_off(self) -> Outcome {
        let leaves = |unit: &&Unit| unit.is(State::BreakingOff) && !unit.is(State::Broken);
        self.hosts().filter(leaves).fold(Outcome::nothing(), |outcome, unit| {
            match (unit.is_vehicle() || unit.has(Ability::Monstrous)) && !unit.is(State::Routing) {
                true => outcome.and(Fact::Disengaged(unit.id)),
                false => unit.routs(outcome),
            }
        })
    }
}

impl Unit {
    /// It comes into hand-to-hand without a charge, and neither side stays hidden or on Overwatch.
    pub(in crate::kr) fn engages<'u>(&'u self, enemy: &'u Self) -> impl Iterator<Item = Fact> {
        let ended = [self, enemy].into_iter().flat_map(|unit| {
            [State::Hidden, State::Overwatch].into_iter().filter_map(|state| unit.ceases(state))
        });
        [Fact::Engaged([self.id, enemy.id])].into_iter().chain(ended)
    }
}
