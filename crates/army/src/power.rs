//! A psychic power, as data.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::written::{self, Text};

/// A psychic power, each value as its list spelt it.
///
/// With a Strength it is an attack, with a `change` it alters a profile, and with neither it is
/// just its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a power")]
pub struct PsychicPower {
    #[serde(with = "Text")]
    pub name: String,
    /// The Mastery Level that it needs.
    #[serde(default = "written::one::<u8>")]
    pub level: u8,
    /// In inches. Without one, it reaches only the psyker's own unit.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub range: String,
    /// How many automatic hits an attack lands: "D6". Left out, one.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub hits: String,
    /// An attack's Strength.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub strength: String,
    /// An attack's Damage. Left out, 1.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub damage: String,
    /// An attack's save modifier.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub save_modifier: String,
    /// An attack's special rules, as for a weapon.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub special: String,
    /// A change to a unit's profile: "+1 T". A loss is cast at an enemy.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub change: String,
    /// Its wording.
    #[serde(default, skip_serializing_if = "String::is_empty", with = "Text")]
    pub text: String,
}

impl PsychicPower {
    /// The power of this name in some house rules, which takes the place of the list's values.
    pub fn defined<'r>(&self, rules: &'r effects::SpecialRules) -> Option<&'r effects::Power> {
        let is_exact = |power: &&effects::Power| power.name.eq_ignore_ascii_case(self.name.trim());
        let is_alike = |power: &&effects::Power| crate::rule::same_rule(&power.name, &self.name);
        rules.powers.iter().find(is_exact).or_else(|| rules.powers.iter().find(is_alike))
    }

    /// Whether it is written as an attack.
    pub fn is_attack(&self) -> bool {
        !self.strength.trim().is_empty() || !self.hits.trim().is_empty()
    }

    /// Its attack or change in a few words, such as "D6 hits, S4, save -1". Empty if it has neither.
    pub fn effect(&self) -> String {
        let save = if self.save_modifier.starts_with(char::is_alphabetic) { "" } else { "save " };
        let parts = [
            ("", &self.hits, if self.hits == "1" { " hit" } else { " hits" }),
            ("S", &self.strength, ""),
            ("Damage ", &self.damage, ""),
            (save, &self.save_modifier, ""),
            ("", &self.special, ""),
            ("", &self.change, ""),
        ];
        let written = parts.into_iter().filter(|(_, value, _)| !value.trim().is_empty());
        written.map(|(before, value, after)| format!("{before}{value}{after}")).join(", ")
    }
}
