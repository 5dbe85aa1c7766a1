//! On screen, the board answers what players with miniatures are asked.

use board::{Disc, Inches};
use dice::Seat;

use super::{Achievement, Engaged, Fact, Finding, markers};
use crate::{
    Outcome,
    kr::{self, State, Unit, Until, screen::Screen},
};

/// RE-7.
const CONTROL: Inches = Inches::whole(3);

impl<'a> Engaged<'a> {
    fn screen(self) -> Screen<'a> {
        Screen::new(self.battle, self.parts)
    }

    /// RE-7: a squad holds one marker, if no enemy is near it.
    fn measure_holders(self) -> Vec<(u8, Option<Seat>)> {
        let mut busy = Vec::new();
        let holder = |(number, at)| {
            let mut near = self.screen().around(at, CONTROL);
            let squad = near.clone().find(|unit| unit.scores() && !busy.contains(&unit.id));
            let squad = squad.filter(|squad| near.all(|unit| unit.owner() == squad.owner()));
            busy.extend(squad.map(|squad| squad.id));
            (number, squad.map(|unit| unit.owner()))
        };
        self.battle.markers_in_play().map(holder).collect()
    }

    /// Who holds the markers, for the running score, if that has changed.
    pub(super) fn new_holders(self) -> Option<Fact> {
        let held = self.measure_holders();
        let changed = held.iter().any(|(marker, by)| self.holder(*marker) != *by);
        changed.then_some(Fact::Held(held))
    }

    /// Each unit of a seat's that could do something to a marker that it touches, with the marker.
    fn touching(self, seat: Seat) -> impl Iterator<Item = (u8, &'a Unit)> {
        let radius = markers::radius(&self.battle.terms);
        self.battle.markers_in_play().flat_map(move |(number, at)| {
            self.screen()
                .touching(Disc::new(at, radius))
                .filter(move |unit| unit.owner() == seat && !unit.is_vehicle())
                .map(move |unit| (number, unit))
        })
    }

    /// As a Movement phase ends, a rescue is made (RE-16) and saboteurs set to work (RE-10). A unit
    /// that is fighting can't give up the fight.
    pub(super) fn after_moving(self, seat: Seat) -> Vec<crate::Fact> {
        let may = |achievement| self.may_record(seat, achievement);
        let rescued = self.touching(seat).any(|(number, unit)| {
            let marker = self.battle.field.marker(number);
            may(Achievement::Rescue)
                && marker.is_some_and(|it| it.owner != seat)
                && !unit.is(State::Moved)
        });
        let saboteurs = self
            .touching(seat)
            .filter(|(number, unit)| {
                may(Achievement::Demolish(*number)) && !self.screen().skirmish.is_engaged(unit)
            })
            .map(|(_, unit)| kr::Fact::Set(unit.id, State::Sabotaging, Until::EndOfTurn).into());
        saboteurs
            .chain(if rescued { Achievement::Rescue.facts(seat) } else { Vec::new() })
            .collect()
    }

    /// RE-10: a marker goes once its saboteurs have given up the whole Hand-to-hand phase.
    pub(super) fn demolitions(self, seat: Seat) -> Vec<crate::Fact> {
        let worked = self.touching(seat).filter(|(_, unit)| unit.is(State::Sabotaging));
        let mut achievements: Vec<_> =
            worked.map(|(number, _)| Achievement::Demolish(number)).collect();
        achievements.dedup();
        achievements.retain(|achievement| self.may_record(seat, *achievement));
        achievements.truncate(self.demolitions_left(seat).into());
        achievements.into_iter().flat_map(|achievement| achievement.facts(seat)).collect()
    }

    /// RE-11, RE-18 and RE-19.
    pub(super) fn reckon_on_screen(self) -> Outcome {
        let (screen, field) = (self.screen(), &self.battle.field);
        let findings = Seat::BOTH.map(|seat| {
            let enemy = seat.opponent();
            let raiders = screen.within(field.zone(enemy), seat);
            let units =
                raiders.clone().filter(|unit| !unit.is_vehicle() && unit.against_half().is_gt());
            let vehicles = raiders.filter(|unit| unit.is_vehicle() && !unit.is(State::Immobilised));
            let [friends, foes] =
                [seat, enemy].map(|side| screen.within(field.zone(seat), side).count());
            let mut victims = screen.skirmish.kr.units.iter().filter(|unit| unit.owner() == enemy);
            let crippled = victims.all(|unit| unit.is_vehicle() || unit.against_half().is_lt());
            [Finding::Raiders(units.count(), vehicles.count()), Finding::AtHome(friends, foes)]
                .into_iter()
                .chain(crippled.then_some(Finding::EnemyUnderHalf))
                .map(move |finding| (seat, finding))
        });
        self.conclude(self.measure_holders(), findings.into_iter().flatten())
    }
}
