//! What a barrage before the battle does to the units that are tracked (RE-22).
//!
//! A unit that anyone may see takes its wounds at once. Hidden passengers take theirs when they
//! first take part in something, since all that is kept here is public (MR-19).

use super::{
    Fact, Fighting, Pick, Status, Step, Umpire, UnitId, event::Cause, losses::Queue, sheet::Origin,
    unit::PlayerTurn,
};
use crate::{
    Outcome,
    battle::{Bombarded, Face},
};

impl Fighting {
    pub fn bombard(&mut self, hit: Bombarded) {
        self.bombarded.push(hit);
    }
}

impl Umpire<'_> {
    pub(super) fn origin_of(
        self,
        &Bombarded { place, position, .. }: &Bombarded,
    ) -> Option<Origin> {
        let card = self.battle.forces.card(place).filter(|placed| placed.face == Face::Front)?.card;
        Some(Origin::of(place, card, position))
    }

    pub(super) fn bombardment_of(self, origin: Origin) -> Option<Bombarded> {
        self.state.bombarded.iter().copied().find(|hit| self.origin_of(hit) == Some(origin))
    }

    /// Starts to track each unit that was hit, if it is in view and its card gives its models.
    pub(super) fn track_bombarded(self) -> Outcome {
        let has_models = |hit: &&Bombarded| {
            let card = self.battle.forces.card(hit.place).map(|placed| placed.card);
            let unit = card.and_then(|card| card.all_units().nth(hit.position));
            unit.is_some_and(|unit| unit.model_count() > 0)
        };
        let origins =
            self.state.bombarded.iter().filter(has_models).filter_map(|hit| self.origin_of(hit));
        Outcome::nothing().then_all(origins.map(|origin| Step::Track(Pick::Listed(origin))))
    }

    /// A unit that has just begun to be tracked takes what the barrage did to it.
    pub(super) fn suffer_bombardment(self, id: UnitId) -> Outcome {
        let (state, turns) = (self.state, &self.battle.turns);
        let unit = state.unit(id);
        let Some(hit) = unit.origin.and_then(|origin| self.bombardment_of(origin)) else {
            return Outcome::nothing();
        };
        let queue = Queue::new(self, id, state.queue(id));
        let mut target = queue.target();
        target.harm.lost = hit.wounds.into();
        let place = |seat| turns.order.iter().position(|other| Some(*other) == seat);
        let has_had_a_turn = turns.round > 1
            || (turns.round == 1 && place(turns.active) > place(Some(unit.owner())));
        let pinned =
            Fact::StatusBegan { unit: id, status: Status::Pinned, turn: PlayerTurn(0, None) };
        let harm = (hit.wounds > 0).then(|| self.harmed(Cause::Barrage, &queue, target));
        Outcome::nothing()
            .and_all(harm.unwrap_or_default())
            .and_all((hit.pinned && !has_had_a_turn).then_some(pinned))
            .then(Step::CountDead)
    }
}
