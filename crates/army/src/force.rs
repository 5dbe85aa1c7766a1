//! The parts of a roster that a card can belong to.

use std::{borrow::Cow, str::FromStr};

use derive_more::Display;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::written;

effects::choices! {
    /// Which half of a Master Roster a card is in.
    #[derive(Default, Display)]
    #[display("{}", self.name())]
    #[serde(try_from = "String")]
    pub enum Force {
        #[default]
        Main = "main", "Main Force";
        Auxiliary = "auxiliary", "Auxiliary Force";
    }
}

impl Force {
    const SPELLINGS: [(&str, Self); 10] = [
        ("main", Self::Main),
        ("main force", Self::Main),
        ("m", Self::Main),
        ("auxiliary", Self::Auxiliary),
        ("auxiliary force", Self::Auxiliary),
        ("auxiliaries", Self::Auxiliary),
        ("auxillary", Self::Auxiliary),
        ("aux", Self::Auxiliary),
        ("aux.", Self::Auxiliary),
        ("a", Self::Auxiliary),
    ];
}

/// Text that names neither force.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a force; write main or auxiliary")]
pub struct ParseForceError(String);

/// Reads "main", "Auxiliary", "Aux" and the like.
impl FromStr for Force {
    type Err = ParseForceError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.trim();
        let known = Self::SPELLINGS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
        known.map(|(_, force)| *force).ok_or_else(|| ParseForceError(name.to_owned()))
    }
}

impl TryFrom<String> for Force {
    type Error = ParseForceError;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl JsonSchema for Force {
    fn schema_name() -> Cow<'static, str> {
        "Force".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Which half of a Master Roster the card is in.",
            "type": "string",
            "pattern": written::any_case_pattern(Self::SPELLINGS.map(|(name, _)| name)),
            "examples": [Self::Main, Self::Auxiliary],
        })
    }
}

/// Whose chart a card counts against, in an edition that has more than one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Detachment {
    #[default]
    Primary,
    Allied,
}
