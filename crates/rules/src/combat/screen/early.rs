//! Moves before the first turn: Infiltrate, Scout, and a Warlord's redeployment (4E-5, 4E-7, 6E-10).

use dice::{Dice, Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Input, Table};

use super::{Deed, Fact, Placing, Seats, Step};
use crate::{
    Outcome, Played,
    attack::Ability,
    combat::{Umpire, UnitId},
};

impl Umpire<'_> {
    /// Whether every member of a unit has a rule. In 6th edition passengers lend it to their own
    /// transport, and in 4th they lose it.
    pub(super) fn goes_by(self, unit: UnitId, ability: Ability) -> bool {
        let has =
            |unit| self.state.units.company(unit).all(|it| self.record(it.id).listed.has(ability));
        let mut riders = self.state.units.passengers(unit);
        has(unit)
            || (!self.charts.is_fourth()
                && self.traits(unit).is_dedicated
                && riders.any(|it| has(it.id)))
    }

    /// The players take turns at each kind.
    pub(super) fn early_moves(self) -> Outcome {
        if self.state.board.has_had_early_moves {
            return Outcome::nothing();
        }
        let in_turn = |ability| {
            let of_seat = |seat| {
                self.army(seat)
                    .filter(move |it| self.is_down(*it) && self.goes_by(*it, ability))
                    .enumerate()
            };
            let mut units: Vec<_> = self.battle.seats().flat_map(of_seat).collect();
            units
                .sort_by_key(|(nth, unit)| (*nth, self.owner(*unit) != self.battle.field.picker()));
            units.into_iter().map(|(_, unit)| unit)
        };
        let infiltrators = in_turn(Ability::Infiltrates).filter(|_| !self.staging().is_plain);
        let scouts = in_turn(Ability::Scouts).map(|unit| {
            let most = self.battle.terms.house.fog_bank.scout_move.get();
            Step::EarlyMove(unit, Placing::Scout(self.stride(unit).inches.min(most)))
        });
        let deceivers = self
            .battle
            .seats()
            .filter(|seat| self.sixth.of_army(self.battle, *seat).has(Ability::Redeploys));
        Outcome::of(Fact::EarlyMovesBegan)
            .then_all(infiltrators.map(|unit| Step::EarlyMove(unit, Placing::Infiltrate)))
            .then_all(deceivers.map(Step::Redeploy))
            .then_all(scouts)
    }
}

impl<T: Table> Seats<'_, T> {
    /// To name the spot where it stands is to stay there.
    pub(super) fn move_early(&mut self, unit: UnitId, placing: Placing) -> Played<T> {
        let (umpire, seat) = (self.umpire, self.umpire.owner(unit));
        if placing == Placing::Infiltrate && self.is_a_person(seat) {
            let ask = Ask::seat(
                seat,
                "infiltrates",
                format!("Does {} infiltrate?", umpire.state.unit(unit).name),
            )
            .unit(umpire.number(unit));
            if !self.ask(ask.with(Input::either("Set it up again", "Leave it").suggest("no")))? {
                return Ok(Outcome::nothing());
            }
        }
        let spot = Some(self.place(seat, unit, placing)?).filter(|it| *it != umpire.middle(unit));
        let Some(party) = spot.and_then(|spot| umpire.set_down(unit, placing, spot)) else {
            return Ok(Outcome::nothing());
        };
        let deed = match placing {
            Placing::Infiltrate => Deed::Infiltrated,
            Placing::Scout(_) => Deed::Scouted,
            _ => Deed::Redeployed,
        };
        Ok(Outcome::nothing().and_all(Fact::stood(&party)).and(deed.by(unit)))
    }

    /// 6E-9: one unit goes 3D6", or up to three go D6" each.
    pub(super) fn redeploy(&mut self, seat: Seat) -> Played<T> {
        const REDEPLOY: Purpose = Purpose::new("redeploy", "Inches to redeploy").rule("6E-9");
        let umpire = self.umpire;
        let option = |unit: UnitId| {
            (
                unit,
                Choice::new(umpire.number(unit), &umpire.state.unit(unit).name)
                    .unit(umpire.number(unit)),
            )
        };
        let input = Input::many(
            umpire.army(seat).filter(|it| umpire.is_down(*it)).map(option),
            "Redeploy these",
        );
        let input = input.and_then(|units| {
            engine::Refusal::unless(units.len() <= 3, "Pick three at most.").map(|()| units)
        });
        let ask = Ask::seat(seat, "redeploy", "Redeploy any units?")
            .help("One goes 3D6\", or up to three go D6\" each.")
            .rule("6E-9");
        let (units, mut outcome) = (self.ask(ask.with(input))?, Outcome::nothing());
        for &unit in &units {
            self.about(umpire.number(unit).into(), || umpire.state.unit(unit).name.clone());
            let inches = self
                .roll(Roll::of(
                    if units.len() == 1 { Pool::THREE_D6 } else { Pool::D6 },
                    &REDEPLOY,
                    seat,
                ))?
                .score();
            outcome = outcome.then(Step::EarlyMove(unit, Placing::Redeploy(inches)));
        }
        Ok(outcome)
    }
}
