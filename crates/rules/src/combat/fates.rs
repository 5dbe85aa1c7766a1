//! What the fighting has made of each unit on a card, for scoring (4E-6).

use super::{GroupId, Umpire, UnitId, sheet::Origin, unit::Footing};
use crate::{
    attack::Ability,
    battle::{Fate, Placed, forces},
};

impl Umpire<'_> {
    /// The unit at a position on a card, if it has taken part in anything.
    fn tracked(self, placed: &Placed<'_>, position: usize) -> Option<UnitId> {
        self.state.unit_from(Origin::of(placed.place, placed.card, position))
    }

    /// What the unit at a position on a card would count as, if the game ended now.
    pub fn fate(self, placed: &Placed<'_>, position: usize) -> Fate {
        self.tracked(placed, position).map_or(Fate::Intact, |id| self.fate_of(id))
    }

    pub(super) fn fate_of(self, id: UnitId) -> Fate {
        let (unit, host) = (self.state.unit(id), self.state.unit(self.state.host(GroupId(id, 0))));
        let (size, left) = (unit.models().len(), unit.strength());
        let weakened = match &unit.groups[..] {
            [only] if size == 1 && only.stats.has(Ability::Vehicle) => {
                unit.condition.crippled.immobilised
            }
            [only] if size == 1 && only.is_character() => only.health.hurt > 0,
            [only] if size == 1 => {
                only.wounds_at(only.health) * 2 < only.wounds_at(only.full_health())
            }
            _ => left * 2 < size,
        };
        match host.condition.footing {
            Footing::FallingBack(_) => Fate::Destroyed,
            _ if left == 0 => Fate::Destroyed,
            _ if weakened => Fate::Weakened,
            _ => Fate::Intact,
        }
    }

    /// RE-19: whether the unit at a position on a card is under half strength or falling back, if it has fought.
    pub(crate) fn is_under_half(self, placed: &Placed<'_>, position: usize) -> Option<bool> {
        let (left, full) = self.strength_of(self.tracked(placed, position)?);
        Some(left * 2 < full || self.fate(placed, position) == Fate::Destroyed)
    }

    /// The models that a unit has and that it had, or its wounds if it is one model.
    pub(super) fn strength_of(self, id: UnitId) -> (usize, usize) {
        let unit = self.state.unit(id);
        match &unit.groups[..] {
            [only] if only.size == 1 => {
                (only.wounds_at(only.health) as usize, only.wounds_at(only.full_health()) as usize)
            }
            _ => (unit.strength(), unit.models().len()),
        }
    }

    /// The facts of the dead units on an open card that still has others.
    pub(super) fn dead_on(self, placed: &Placed<'_>) -> Vec<forces::Fact> {
        let fate = |(position, marked)| match self.tracked(placed, position) {
            Some(id) if self.state.unit(id).is_dead() => Fate::Destroyed,
            _ => marked,
        };
        placed.fares(placed.fates().into_iter().enumerate().map(fate).collect())
    }
}
