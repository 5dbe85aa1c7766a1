//! The four grades of troops (KR-21).

use std::borrow::Cow;

use effects::Ability;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::values::mentions;
use crate::{Unit, written};

effects::choices! {
    /// How well a unit takes Orders, from the worst to the best.
    #[derive(Hash, derive_more::Display)]
    #[display("{}", self.name())]
    #[serde(try_from = "String")]
    pub enum Quality {
        Conscript = "conscript", "Conscript";
        Soldier = "soldier", "Soldier";
        Veteran = "veteran", "Veteran";
        Elite = "elite", "Elite";
    }
}

/// Words in a unit's name that match one of 41kR's examples. The first match wins.
const BY_NAME: [(Quality, &[&str]); 5] = [
    (Quality::Elite, &["grey knight", "exarch", "incubi", "daemon", "demon"]),
    (Quality::Veteran, &["veteran", "chosen", "celestian", "synapse"]),
    (Quality::Soldier, &["scout", "nob", "aspect", "fire warrior"]),
    (Quality::Conscript, &["conscript", "guardian", "gretchin", "boy", "cultist"]),
    (Quality::Soldier, &["chaos"]),
];

impl Quality {
    /// The grade with this name, in any letter case and in the singular or the plural.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        Self::ALL.into_iter().find(|quality| quality.key() == name.trim_end_matches('s'))
    }

    /// The grade of the example in 41kR that the unit is most like, or else Soldier.
    pub fn suggested(unit: &Unit, faction: Option<&str>) -> Self {
        if unit.is(Ability::Independent) || unit.is(Ability::Daemon) {
            return Self::Elite;
        }
        let troops = unit.models.iter().max_by_key(|model| model.count);
        let troops = troops.map(|model| format!("{} {}", model.name, model.kind));
        let name = format!("{} {}", unit.name, troops.unwrap_or_default());
        let army = format!("{name} {}", faction.unwrap_or_default());
        let is_marine = mentions(&army, &["marine", "ultramarine", "angel", "space wolves"])
            && !mentions(&army, &["chaos"]);
        match BY_NAME.iter().find(|(_, words)| mentions(&name, words)) {
            Some((Self::Veteran, _)) if is_marine => Self::Elite,
            Some((quality, _)) => *quality,
            None if is_marine => Self::Veteran,
            None if unit.has_rule("Synapse Creature") => Self::Veteran,
            None => Self::Soldier,
        }
    }
}

impl TryFrom<String> for Quality {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name)
            .ok_or_else(|| format!("\"{name}\" is not conscript, soldier, veteran or elite"))
    }
}

impl JsonSchema for Quality {
    fn schema_name() -> Cow<'static, str> {
        "Quality".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let names =
            Self::ALL.map(|quality| [quality.key().to_owned(), format!("{}s", quality.key())]);
        json_schema!({
            "type": "string",
            "description": "How well a unit takes Orders in 41kR.",
            "pattern": written::any_case_pattern(names.iter().flatten().map(String::as_str)),
            "examples": Self::ALL,
        })
    }
}

/// A quality that a unit has only at times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table with a quality and when it applies")]
pub struct OtherQuality {
    pub quality: Quality,
    /// "out of synapse range".
    #[serde(with = "written::Text")]
    pub when: String,
}
