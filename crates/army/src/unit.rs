//! Squads, characters and vehicles.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Profile, Stat, Weapon};

/// Models that move and fight together.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Unit {
    pub name: String,
    #[serde(default)]
    pub role: Role,
    #[serde(default)]
    pub models: Vec<Model>,
    /// The whole unit's weapons, each with how many it has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub weapons: Vec<Weapon>,
    /// Wargear that has no weapon profile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gear: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<SpecialRule>,
}

impl Unit {
    pub fn model_count(&self) -> u32 {
        self.models.iter().map(|model| u32::from(model.count)).sum()
    }

    /// Whether it has armour facings in place of Toughness.
    pub fn is_vehicle(&self) -> bool {
        self.role != Role::Unit || self.models.iter().any(|m| m.stats.text(Stat::Front).is_some())
    }
}

/// What a unit is to the rest of its card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    #[default]
    Unit,
    /// A dedicated transport that hides its passengers.
    Transport,
    /// A dedicated transport whose passengers can be seen.
    OpenTransport,
}

/// Identical models within a unit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Model {
    pub name: String,
    pub count: u16,
    /// "Infantry (Character)", "Tank, Transport".
    #[serde(default, rename = "type", skip_serializing_if = "String::is_empty")]
    pub kind: String,
    #[serde(default)]
    pub stats: Profile,
}

/// A named rule, with its wording if the list has it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct SpecialRule {
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}
