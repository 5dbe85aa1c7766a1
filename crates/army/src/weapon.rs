//! A weapon's profile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A weapon, each value as its list spelt it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    pub name: String,
    /// How many the unit has.
    pub count: u16,
    #[serde(default)]
    pub range: String,
    #[serde(default)]
    pub strength: String,
    #[serde(default)]
    pub ap: String,
    /// "Heavy 2, Twin-linked".
    #[serde(default, rename = "type")]
    pub kind: String,
}
