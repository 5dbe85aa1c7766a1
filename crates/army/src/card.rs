//! One selection: what takes up one slot, and goes on one card.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Category, Points, Unit};

/// One selection, with everything that shares its slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Card {
    pub name: String,
    /// The slot that it takes.
    #[serde(default)]
    pub category: Category,
    /// The whole cost, with transports and riders. Unknown if the list gave none.
    #[serde(default)]
    pub points: Option<Points>,
    #[serde(default)]
    pub force: Force,
    /// Whether any part of it has the Scouts ability.
    #[serde(default)]
    pub scouts: bool,
    #[serde(default, skip_serializing_if = "Detachment::is_primary")]
    pub detachment: Detachment,
    /// Its squads, characters and vehicles. A list of names and points has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
    /// Slotless units and army options that ride on this card.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub riders: Vec<Rider>,
    /// Anything else that the owner wants on the front.
    #[serde(default, skip_serializing_if = "String::is_empty")]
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
}

/// The back of a card: its category and the Scouts mark, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Back {
    pub category: Category,
    pub scouts: bool,
}

/// A slotless unit or an army option, carried by a card that has a slot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Rider {
    pub name: String,
    /// Its share of the card's cost.
    #[serde(default)]
    pub points: Points,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<Unit>,
}

/// Which half of a Master Roster a card is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Force {
    #[default]
    Main,
    Auxiliary,
}

/// Whose chart a card counts against, in an edition that has more than one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Detachment {
    #[default]
    Primary,
    Allied,
}

impl Detachment {
    fn is_primary(&self) -> bool {
        *self == Self::Primary
    }
}
