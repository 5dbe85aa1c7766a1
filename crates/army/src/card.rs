//! One selection: what takes up one slot, and goes on one card.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Category, Detachment, Force, Points, Unit, written::Text};

/// One selection, with everything that shares its slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "WrittenCard")]
pub struct Card {
    pub name: String,
    /// The slot that it takes.
    pub category: Category,
    /// The whole cost, with transports and riders. Unknown if the list gave none.
    pub points: Option<Points>,
    pub force: Force,
    /// Whether any part of it has the Scouts ability.
    pub scouts: bool,
    #[serde(skip_serializing_if = "crate::written::is_default")]
    pub detachment: Detachment,
    /// Its squads, characters and vehicles. A list of names and points has none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
    /// Slotless units and army options that ride on this card.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub riders: Vec<Rider>,
    /// Anything else that the owner wants on the front.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
}

impl Card {
    /// All that shows while the card lies face down.
    pub fn back(&self) -> Back {
        Back { category: self.category.clone(), scouts: self.scouts }
    }

    /// Its own units, then those of its riders.
    pub fn all_units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.units.iter().chain(self.riders.iter().flat_map(|rider| &rider.units))
    }

    pub fn all_units_mut(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().chain(self.riders.iter_mut().flat_map(|rider| &mut rider.units))
    }

    /// Whether any part of it lists the Scouts rule. A name with "Scout" in it does not count.
    pub fn has_scouts_rule(&self) -> bool {
        self.all_units().any(Unit::has_scouts_rule)
    }
}

/// A card as a file gives it, where all but the name may be left out.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a card")]
struct WrittenCard {
    name: Text,
    /// The slot that it takes. Without one, the owner is asked.
    #[serde(default)]
    category: Category,
    /// The whole cost, with transports and riders. Without one, it is added up from the costs of its
    /// models, or else the owner is asked.
    points: Option<Points>,
    #[serde(default)]
    force: Force,
    /// Whether its back bears the Scouts mark. Left out, it does if a unit has the Scouts rule.
    scouts: Option<bool>,
    #[serde(default)]
    detachment: Detachment,
    /// Its squads, characters and vehicles.
    #[serde(default)]
    units: Vec<Unit>,
    /// Slotless units and army options that ride on this card.
    #[serde(default)]
    riders: Vec<Rider>,
    /// Anything else that the owner wants on the front.
    #[serde(default)]
    notes: Text,
}

impl From<WrittenCard> for Card {
    fn from(written: WrittenCard) -> Self {
        let mut card = Self {
            name: written.name.0,
            category: written.category,
            points: written.points,
            force: written.force,
            scouts: false,
            detachment: written.detachment,
            units: written.units,
            riders: written.riders,
            notes: written.notes.0,
        };
        card.add_up();
        Self { scouts: written.scouts.unwrap_or_else(|| card.has_scouts_rule()), ..card }
    }
}

/// The back of a card: its category and the Scouts mark, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Back {
    pub category: Category,
    pub scouts: bool,
}

/// A slotless unit or an army option, carried by a card that has a slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rider")]
pub struct Rider {
    #[serde(with = "Text")]
    pub name: String,
    /// Its share of the card's cost.
    #[serde(default)]
    pub points: Points,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
}
