//! Where a 2nd-edition vehicle can be hit.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{second::Part, written::Text};

/// One line of a vehicle's hit table, each value as its list spelt it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a location")]
pub struct HitLocation {
    #[serde(with = "Text")]
    pub name: String,
    /// The D6 rolls that hit it: "2-5". If none has any, each gets one and the hull the rest.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub roll: String,
    /// Its armour from the front.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub front: String,
    /// Its armour from the side and rear. Left out, as from the front.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub side: String,
    /// Which damage table it uses. Left out, its name decides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<Part>,
    /// Its own damage table: a result for each face of a D6, with commas between.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub damage: String,
}
