//! A unit in battle: a list of models.

use dice::Seat;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A unit, by the order in which it was enlisted, from 0.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct UnitId(pub u16);

/// One model, by its position in its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Who(pub UnitId, pub usize);

/// One kind of weapon, by its position among its unit's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gun(pub UnitId, pub usize);

#[derive(Clone, Debug)]
pub struct Model {
    /// Models of one unit have the same kind if they have the same profile and weapons.
    pub kind: usize,
    /// The Wounds or Hull Points that it has left. With none, it is dead.
    pub wounds: u8,
    /// What it carries, by position among its unit's weapons, once for each copy.
    pub weapons: SmallVec<[usize; 4]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Whereabouts {
    #[default]
    OnTable,
    InReserve,
    /// It is a passenger in this transport, and so are any characters who have joined it.
    Aboard(UnitId),
    /// Its owner has left the game.
    Withdrawn,
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub id: UnitId,
    owner: Seat,
    /// The first seat of its owner's team.
    pub side: Seat,
    pub whereabouts: Whereabouts,
    /// The unit that this character has joined. After changing it, call [`crate::Units::regroup`].
    pub joined: Option<UnitId>,
    /// The living characters who have joined it, in order.
    pub(crate) characters: SmallVec<[UnitId; 4]>,
    models: Vec<Model>,
    strength: usize,
}

impl Unit {
    pub fn new(id: UnitId, owner: Seat, side: Seat, models: Vec<Model>) -> Self {
        let (whereabouts, joined, characters) = Default::default();
        let strength = models.iter().filter(|model| model.wounds > 0).count();
        Self { id, owner, side, whereabouts, joined, characters, models, strength }
    }

    #[inline]
    pub fn owner(&self) -> Seat {
        self.owner
    }

    /// Living or dead.
    #[inline]
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// How many of its models live.
    #[inline]
    pub fn strength(&self) -> usize {
        self.strength
    }

    /// Whether it is alive and on the table.
    #[inline]
    pub fn is_present(&self) -> bool {
        self.strength > 0 && self.whereabouts == Whereabouts::OnTable
    }

    /// The unit that it is part of, or else itself.
    #[inline]
    pub fn host(&self) -> UnitId {
        self.joined.unwrap_or(self.id)
    }

    /// The positions of its living models, with the leader first.
    #[inline]
    pub fn living(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.models.iter().enumerate().filter(|(_, it)| it.wounds > 0).map(|(position, _)| position)
    }

    /// As [`Self::living`], with the unit's id.
    #[inline]
    pub fn survivors(&self) -> impl DoubleEndedIterator<Item = Who> + Clone {
        self.living().map(|model| Who(self.id, model))
    }

    #[inline]
    pub fn wounds(&self, model: usize) -> u8 {
        self.models.get(model).map_or(0, |model| model.wounds)
    }

    pub fn change_models(&mut self, change: impl FnOnce(&mut [Model])) {
        change(&mut self.models);
        self.strength = self.living().count();
    }
}
