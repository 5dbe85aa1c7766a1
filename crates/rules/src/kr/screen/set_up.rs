//! Before the first turn: the terrain, reserves, deployment, drops and infiltrators.

use dice::Seat;
use effects::Ability;
use engine::{Ask, Choice, Input, Refusal, Table};

use super::{Fact, OnScreen, Placing, Screen, Step};
use crate::{
    Outcome, Played,
    battle::{Moment, Patrol, Place, Status, deploy::most_in_reserve, fair_terrain, forces},
    kr::Unit,
};

impl<T: Table> OnScreen<'_, T> {
    pub(super) fn set_out_terrain(&mut self) -> Played<T> {
        let battle = self.screen.skirmish.battle;
        let outcome = Outcome::of(fair_terrain(battle, self.table)?).and(Fact::Surveyed);
        Ok(self.screen.observe(Moment::TerrainSet, outcome))
    }

    /// KR-11. Those who can Deep Strike are suggested to a person. Characters are set down last, to join a unit.
    pub(super) fn hold_reserves(&mut self, seat: Seat) -> Played<T> {
        let (battle, units) = (self.screen.skirmish.battle, &self.screen.skirmish.kr.units);
        let (cards, (most, limit)) = (battle.forces.fielded(seat), most_in_reserve(battle, seat));
        let mut captain = self.captain(seat);
        let waits = |place: &Place| {
            units.iter().filter(|unit| unit.place == *place).all(|unit| match &mut captain {
                Some((captain, view)) => captain.waits(*view, unit),
                None => unit.has(Ability::DeepStrikes),
            })
        };
        let options =
            cards.clone().map(|card| (card.place, Choice::new(card.place, &card.card.name)));
        let suggested = cards
            .clone()
            .map(|card| card.place)
            .filter(waits)
            .take(most.min(cards.clone().count() / 2));
        let input = Input::many(options, "Deploy the rest")
            .suggest(suggested.map(|place| place.to_string()).collect::<Vec<_>>())
            .and_then(|held| Refusal::unless(held.len() <= most, &limit).map(|()| held));
        let ask = Ask::seat(seat, "reserves", "Who starts in reserve?").help(&limit).rule("KR-11");
        let held = self.ask(ask.with(input))?;

        let status = |place| if held.contains(&place) { Status::Reserve } else { Status::Deployed };
        let cards = cards.map(|card| (card.place, status(card.place))).collect();
        let mut fielded: Vec<_> = units
            .iter()
            .filter(|unit| unit.owner() == seat && !held.contains(&unit.place))
            .collect();
        fielded.sort_by_key(|unit| unit.has(Ability::Independent));
        Ok(Outcome::of(forces::Fact::Deployed { seat, cards })
            .then_all(fielded.into_iter().map(|unit| Step::SetDown(unit.id))))
    }

    pub(super) fn deploy(&mut self, unit: &Unit) -> Result<(), T::Wait> {
        let zone = self.screen.skirmish.battle.field.zone(unit.owner());
        self.bring_on(unit, Placing::Deploy(zone.unwrap_or_else(|| self.screen.threshold(unit))))
    }

    /// A unit that finds no room where it should be takes the nearest that there is.
    pub(super) fn bring_on(&mut self, unit: &Unit, placing: Placing) -> Result<(), T::Wait> {
        let (screen, spot) = (self.screen, self.place(unit, placing)?);
        let anywhere = || screen.set_down(unit, Placing::DeepStrike, spot);
        self.stand(screen.set_down(unit, placing, spot).or_else(anywhere));
        Ok(())
    }

    pub(super) fn infiltrate(&mut self, unit: &Unit) -> Result<(), T::Wait> {
        let screen = self.screen;
        if self.captain(unit.owner()).is_none() && !self.wants_to_infiltrate(unit)? {
            return Ok(());
        }
        let spot = self.place(unit, Placing::Infiltrate)?;
        let moves = spot != screen.ground.stand(unit.id).middle();
        let party = moves.then(|| screen.set_down(unit, Placing::Infiltrate, spot)).flatten();
        self.facts.extend(party.is_some().then_some(Fact::Infiltrated(unit.id)));
        self.stand(party);
        Ok(())
    }
}

impl<'a> Screen<'a> {
    /// The units of a drop, with any transport first.
    pub(crate) fn members(self, patrol: Patrol) -> impl Iterator<Item = &'a Unit> {
        let card = self.skirmish.battle.forces.card(patrol.0);
        card.into_iter().flat_map(move |placed| patrol.members(placed.card)).filter_map(
            move |position| {
                self.skirmish
                    .kr
                    .units
                    .iter()
                    .find(|unit| (unit.place, unit.position) == (patrol.0, position))
            },
        )
    }

    /// One unit at a time, so that passengers get out beside their transport.
    pub(super) fn unpack(self, patrol: Patrol) -> Outcome {
        let battle = self.skirmish.battle;
        let landed = battle.field.units.last().filter(|landed| landed.seat == patrol.0.0);
        let at = landed.map_or(battle.terms.table.centre(), |landed| landed.disc.centre);
        let mut waiting = self.members(patrol).filter(|unit| !self.ground.stand(unit.id).is_down());
        let facing = landed.and_then(|landed| landed.facing);
        let party = waiting.next().and_then(|unit| self.set_down_in_rings(unit, at, facing));
        let again = (party.is_some() && waiting.next().is_some()).then_some(Step::Unpack(patrol));
        Outcome::nothing().and_all(party.iter().flat_map(Fact::stood)).then_all(again)
    }

    /// KR-11 and KR-51: the players take turns, starting with whoever goes first.
    pub(super) fn infiltrators(self) -> Outcome {
        let is_sly = |unit: &&Unit| {
            (unit.has(Ability::Infiltrates) || self.has_a_lair(unit))
                && self.ground.stand(unit.id).is_down()
        };
        let armies = self.skirmish.battle.turns.order.iter().map(|seat| self.skirmish.army(*seat));
        let mut sly: Vec<_> = armies.flat_map(|army| army.filter(is_sly).enumerate()).collect();
        sly.sort_by_key(|(nth, _)| *nth);
        Outcome::nothing().then_all(sly.into_iter().map(|(_, unit)| Step::Infiltrate(unit.id)))
    }
}
