//! What scenarios measure on the board.

use board::{Disc, Inches, Point, Zone};
use dice::Seat;
use effects::Ability;
use field::CONTACT;

use super::Screen;
use crate::{
    Outcome,
    battle::{Goal, Moment},
    kr::{State, Unit},
};

impl Unit {
    /// Every squad scores, unless it is Broken. A vehicle or a character is no squad.
    pub fn scores(&self) -> bool {
        !self.is_vehicle() && !self.has(Ability::Independent) && !self.is(State::Broken)
    }

    /// How its strength compares with half of what it was, by Wounds if it is one model.
    pub(crate) fn against_half(&self) -> std::cmp::Ordering {
        let (left, full) = match &self.sheet.models[..] {
            [only] => (self.wounds(0).into(), only.stats.w.into()),
            all => (self.strength(), all.len()),
        };
        (left * 2).cmp(&full)
    }
}

impl<'a> Screen<'a> {
    /// What a seat is playing for.
    pub fn goals(self, seat: Seat) -> Vec<Goal> {
        let battle = self.skirmish.battle;
        battle.terms.scenario.goals(battle, self.parts, seat)
    }

    /// Adds to the outcome of a moment whatever the scenario makes of it.
    pub(super) fn observe(self, moment: Moment, outcome: Outcome) -> Outcome {
        let battle = self.skirmish.battle;
        battle.terms.scenario.observe(battle, self.parts, moment, outcome)
    }

    /// The unbroken units that have a model within some inches of a spot.
    pub(crate) fn around(self, at: Point, reach: Inches) -> impl Iterator<Item = &'a Unit> + Clone {
        self.skirmish.units().filter(move |unit| {
            !unit.is(State::Broken)
                && self.ground.stand(unit.id).is_near(reach, Disc::new(at, Inches::ZERO))
        })
    }

    /// The unbroken units that touch a base.
    pub(crate) fn touching(self, base: Disc) -> impl Iterator<Item = &'a Unit> {
        self.around(base.centre, base.radius + CONTACT)
    }

    /// A seat's unbroken units that have a model in a zone.
    pub(crate) fn within(
        self,
        zone: Option<Zone>,
        seat: Seat,
    ) -> impl Iterator<Item = &'a Unit> + Clone {
        let table = self.skirmish.battle.terms.table;
        self.skirmish.army(seat).filter(move |unit| {
            let inside = |at| zone.is_some_and(|zone| zone.contains(table, at));
            !unit.is(State::Broken) && self.ground.stand(unit.id).points().any(inside)
        })
    }
}
