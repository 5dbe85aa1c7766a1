//! Coming to the table: Reserves (KR-11), Deep Strike (KR-9, KR-10) and Ambush (KR-51).

use dice::Purpose;
use effects::Ability;

use super::{UnitAct, casualty::Casualty, draw};
use crate::{
    Outcome, Played,
    battle::Status,
    kr::{
        Condition, Decision, Fact, Mishap, Pace, Players, Skirmish, State, Travel, Unit, Until,
        descend,
    },
};

const LOST_MODEL: Purpose = Purpose::new("lost-model", "Which model is lost").rule("KR-10");

impl Skirmish<'_> {
    /// Notes who is in reserve, who has infiltrated or joined a unit or rides, and draws psychic powers.
    pub(super) fn prepare(self) -> Outcome {
        let outcome = self.kr.units.iter().fold(Outcome::nothing(), |outcome, unit| {
            let waits = self
                .battle
                .forces
                .card(unit.place)
                .is_some_and(|card| card.status == Some(Status::Reserve));
            let draws = unit
                .psykers()
                .filter(|(_, psyker)| psyker.draws)
                .map(|(who, _)| UnitAct::DrawPowers(who.1));
            let deeds = draws
                .chain(unit.has(Ability::Independent).then_some(UnitAct::Attach))
                .chain((unit.strength() == 0).then_some(UnitAct::UpdateCard));
            outcome
                .and_all(waits.then(|| unit.becomes(State::InReserve, Until::Cleared)))
                .then_all(deeds.map(|deed| unit.does(deed)))
        });
        let sly = |unit: &&Unit| unit.has(Ability::Ambushes) || unit.has(Ability::Infiltrates);
        let riders = self.kr.units.iter().filter(|unit| unit.is_infantry());
        let has_places =
            |unit: &Unit| unit.sheet.vehicle.as_ref().is_some_and(|it| it.capacity > 0);
        let riders = self.kr.units.iter().any(has_places).then_some(riders).into_iter().flatten();
        outcome
            .then_all(riders.map(|unit| unit.does(UnitAct::Mount)))
            .then_all(self.kr.units.iter().filter(sly).map(|unit| unit.does(UnitAct::Infiltrate)))
    }

    /// KR-11 and KR-51: whoever infiltrates can't charge in its first turn.
    pub(super) fn infiltrate<P: Players>(unit: &Unit, players: &mut P) -> Played<P> {
        if unit.joined.is_some() {
            return Ok(Outcome::nothing());
        }
        let infiltrated = Outcome::of(unit.becomes(State::CantCharge, Until::NextTurn));
        if unit.has(Ability::Ambushes) && players.decides(unit, Decision::Ambush)? {
            return Ok(infiltrated
                .and(unit.becomes(State::Hidden, Until::Cleared))
                .and(unit.becomes(State::Overwatch, Until::OwnTurn)));
        }
        let did = unit.has(Ability::Infiltrates) && players.holds(unit, Condition::Infiltrated)?;
        Ok(if did { infiltrated } else { Outcome::nothing() })
    }

    pub(super) fn arrive<P: Players>(unit: &Unit, players: &mut P) -> Played<P> {
        let outcome = Outcome::nothing().and_all(unit.ceases(State::InReserve));
        if unit.strength() == 0 {
            return Ok(outcome);
        }
        if unit.has(Ability::DeepStrikes) && players.decides(unit, Decision::DeepStrike)? {
            return Ok(outcome
                .and(unit.becomes(State::Landed, Until::EndOfGameTurn))
                .then(unit.does(UnitAct::Descend)));
        }
        players.travel(unit, Travel::WalkOn)?;
        let states = [State::CantCharge, State::Moved];
        Ok(outcome.and_all(states.map(|state| unit.becomes(state, Until::EndOfTurn))))
    }

    pub(super) fn deep_strike<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        players.about(0, || unit.name().to_owned());
        let land = |players: &mut P, drift| Ok(players.travel(unit, Travel::Land(drift))?.arrived);
        let (descent, on_table, mishap) = descend(players, self.rules(), unit.owner(), land)?;
        let outcome = Outcome::of(Fact::Descended(unit.id, descent));
        let lands = |misplaced| unit.does(UnitAct::TestLanding { misplaced });
        let Some(mishap) = mishap else { return Ok(outcome.then(lands(false))) };
        let stays = matches!(mishap, Mishap::ModelLost | Mishap::Dazed | Mishap::Blessed);
        let at_edge = (stays && !on_table).then_some(Travel::Land(descent.drift));
        let outcome = outcome
            .and(Fact::Mishap(unit.id, mishap))
            .and_all(at_edge.map(|travel| Fact::Shifted(unit.id, travel)))
            .then_all(stays.then(|| lands(false)));
        let mut casualty = Casualty::new(self, unit);
        match mishap {
            Mishap::Dazed => {
                return Ok(outcome.and(unit.becomes(State::Dazed, Until::EndOfGameTurn)));
            }
            Mishap::Blessed => {
                return Ok(outcome.and(unit.becomes(State::Blessed, Until::EndOfGameTurn)));
            }
            Mishap::ScattersAgain => return Ok(outcome.then(unit.does(UnitAct::Descend))),
            Mishap::Misplaced => {
                players.travel(unit, Travel::Misplaced)?;
                return Ok(outcome.then(lands(true)));
            }
            Mishap::Lost => casualty.wipe_out(),
            Mishap::ModelLost => {
                let lost = draw(
                    players,
                    &LOST_MODEL,
                    unit.owner(),
                    &unit.survivors().collect::<Vec<_>>(),
                )?;
                lost.into_iter().for_each(|model| casualty.wound(model, u8::MAX));
            }
        }
        Ok(casualty.settle(outcome))
    }

    /// KR-5 and KR-10: those who come down on dangerous ground test as if they had walked over it.
    pub(super) fn test_landing<P: Players>(
        self,
        unit: &Unit,
        misplaced: bool,
        players: &mut P,
    ) -> Played<P> {
        if unit.is_vehicle() {
            return Ok(Outcome::nothing());
        }
        let (path, stride) =
            (players.landing(unit, misplaced)?, self.usual_stride(unit, Pace::Walk, None));
        self.test_ground(Outcome::nothing(), unit, stride, path, players)
    }
}
