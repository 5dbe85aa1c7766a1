//! What scenarios measure on the board.

use dice::Seat;
use effects::Ability;

use super::Screen;
use crate::{
    Outcome,
    battle::{Goal, Moment, Piece},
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

    pub(crate) fn pieces(self) -> Vec<Piece<'a>> {
        let piece = |unit: &Unit| Piece {
            id: unit.id,
            owner: unit.owner(),
            origin: (unit.place, unit.position),
            stand: self.ground.stand(self.skirmish.outside(unit).id),
            is_aboard: self.skirmish.transport(unit).is_some(),
            points: army::Points::whole(self.skirmish.points(unit) as u32),
            scores: unit.scores(),
            denies: true,
            is_vehicle: unit.is_vehicle(),
            is_mobile: !unit.is(State::Immobilised),
            is_dead: unit.strength() == 0 || !self.skirmish.outside(unit).is_present(),
            is_fleeing: unit.is(State::Broken),
            is_engaged: self.skirmish.is_engaged(unit),
            has_moved: unit.is(State::Moved),
            is_at_work: unit.is(State::Sabotaging),
            against_half: unit.against_half(),
        };
        self.skirmish.kr.units.iter().map(piece).collect()
    }
}
