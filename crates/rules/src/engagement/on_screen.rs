//! On screen, the board answers what players with miniatures are asked.

use board::Disc;
use dice::Seat;

use super::{Achievement, Engaged, Fact, Finding, markers};
use crate::{
    Edition, Outcome,
    battle::{Piece, Survey},
    kr::{self, State, Until},
};

impl<'a> Engaged<'a> {
    fn board(self) -> Survey<'a> {
        self.parts.survey(self.battle)
    }

    /// Who holds the markers, for the running score, if that has changed.
    pub(super) fn new_holders(self) -> Option<Fact> {
        let held = self.board().holders();
        let changed = held.iter().any(|(marker, by)| self.holder(*marker) != *by);
        changed.then_some(Fact::Held(held))
    }

    /// Each unit of a seat's that could do something to a marker that it touches, with the marker.
    fn touching(self, seat: Seat) -> Vec<(u8, Piece<'a>)> {
        let (board, radius) = (self.board(), markers::radius(&self.battle.terms));
        let touching = self.battle.markers_in_play().flat_map(|(number, at)| {
            board.touching(Disc::new(at, radius)).map(move |unit| (number, *unit))
        });
        touching.filter(|(_, unit)| unit.owner == seat).collect()
    }

    /// As a Movement phase ends, a rescue is made (RE-16), and in 41kR saboteurs set to work (RE-10).
    /// A unit that is fighting can't give up the fight.
    pub(super) fn after_moving(self, seat: Seat) -> Vec<crate::Fact> {
        let (may, touching) =
            (|achievement| self.may_record(seat, achievement), self.touching(seat));
        let rescued = touching.iter().any(|(number, unit)| {
            let marker = self.battle.field.marker(*number);
            may(Achievement::Rescue) && marker.is_some_and(|it| it.owner != seat) && !unit.has_moved
        });
        let saboteurs = touching
            .iter()
            .filter(|_| self.battle.terms.edition == Edition::Kr)
            .filter(|(number, unit)| may(Achievement::Demolish(*number)) && !unit.is_engaged)
            .map(|(_, unit)| kr::Fact::Set(unit.id, State::Sabotaging, Until::EndOfTurn).into());
        saboteurs
            .chain(if rescued { Achievement::Rescue.facts(seat) } else { Vec::new() })
            .collect()
    }

    /// RE-10: a marker goes once its saboteurs have given up the whole phase of fighting.
    pub(super) fn demolitions(self, seat: Seat) -> Vec<crate::Fact> {
        let worked = self.touching(seat).into_iter().filter(|(_, unit)| unit.is_at_work);
        let mut achievements: Vec<_> =
            worked.map(|(number, _)| Achievement::Demolish(number)).collect();
        achievements.dedup();
        achievements.retain(|achievement| self.may_record(seat, *achievement));
        achievements.truncate(self.demolitions_left(seat).into());
        achievements.into_iter().flat_map(|achievement| achievement.facts(seat)).collect()
    }

    /// RE-11, RE-18, RE-19 and RE-24.
    pub(super) fn reckon_on_screen(self) -> Outcome {
        let (board, field) = (self.board(), &self.battle.field);
        let findings = Seat::BOTH.map(|seat| {
            let enemy = seat.opponent();
            let raiders = board.within(field.zone(enemy), seat);
            let units = raiders.clone().filter(|it| !it.is_vehicle && it.against_half.is_gt());
            let vehicles = raiders.filter(|it| it.is_vehicle && it.is_mobile);
            let [friends, foes] =
                [seat, enemy].map(|side| board.within(field.zone(seat), side).count());

            let is_lost = |it: &Piece<'_>| self.is_native() && it.is_lost();
            let mut victims = board.pieces.iter().filter(|it| it.owner == enemy);
            let crippled =
                victims.all(|it| it.is_vehicle || it.against_half.is_lt() || is_lost(it));
            let warlord = self.sixth.warlords_origin(self.battle, enemy);
            let is_slain = board.pieces.iter().any(|it| Some(it.origin) == warlord && is_lost(it));
            [Finding::Raiders(units.count(), vehicles.count()), Finding::AtHome(friends, foes)]
                .into_iter()
                .chain(crippled.then_some(Finding::EnemyUnderHalf))
                .chain(is_slain.then_some(Finding::WarlordSlain))
                .chain(
                    (self.is_native() && board.breaks_the_line(seat))
                        .then_some(Finding::Linebreaker),
                )
                .map(move |finding| (seat, finding))
        });
        self.conclude(board.holders(), findings.into_iter().flatten())
    }
}
