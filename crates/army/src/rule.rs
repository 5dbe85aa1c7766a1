//! Special rules, and telling when two names mean the same one.

use std::{borrow::Cow, fmt};

use effects::{Holder, Rule, SpecialRules};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{reading::without_remarks, written::Text};

/// A named rule, with its wording if the list has it. A file may give just the name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SpecialRule {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub text: String,
}

impl SpecialRule {
    /// A rule known by its name alone.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), text: String::new() }
    }

    /// Whether this is the rule called `name`.
    ///
    /// Whole names are compared, ignoring case, punctuation, plurals, anything in brackets, and
    /// the changes of name between editions.
    ///
    /// ```
    /// # use army::SpecialRule;
    /// assert!(SpecialRule::named("Scout").is("scouts"));
    /// assert!(SpecialRule::named("Feel No Pain (4+)").is("Feel no pain"));
    /// assert!(!SpecialRule::named("Scout Sergeant").is("Scouts"));
    /// ```
    pub fn is(&self, name: &str) -> bool {
        same_rule(&self.name, name)
    }
}

/// The rule that a list means by a name, where it names one for any of some holders. Names are
/// compared as [`SpecialRule::is`] does. An exact name comes first, and part of a name last. A
/// number in the name, as in "Poisoned (3+)", is the rule's if it takes one.
pub fn rule_named<'r>(rules: &'r SpecialRules, holders: &[Holder], name: &str) -> Option<&'r Rule> {
    let (wanted, lower) = (key(name), name.to_lowercase());
    let held = rules.all().filter(|rule| holders.iter().any(|holder| rule.is_for(*holder)));
    // Most names are ruled out by their first letter, which a key keeps.
    let initial = wanted.bytes().next().unwrap_or_default();
    let differs = |first: u8| first.is_ascii_alphabetic() && first.to_ascii_lowercase() != initial;
    let is_whole = |known: &String| {
        !known.bytes().next().is_some_and(differs)
            && !wanted.is_empty()
            && !known.starts_with('*')
            && key(known) == wanted
    };
    let is_part = |known: &String| {
        let part = known.strip_prefix('*').and_then(|rest| rest.strip_suffix('*'));
        part.is_some_and(|part| lower.contains(&part.to_lowercase()))
    };
    let is_exact = |known: &String| known.eq_ignore_ascii_case(name.trim());
    let find = |fits: &dyn Fn(&String) -> bool| held.clone().find(|it| it.names().iter().any(fits));
    let rule = find(&is_exact).or_else(|| find(&is_whole)).or_else(|| find(&is_part))?;
    let number = name.trim_matches(|it: char| !it.is_ascii_digit());
    let numbered = (!number.is_empty()).then(|| rules.as_held(&format!("{}{number}", rule.id)));
    Some(numbered.flatten().unwrap_or(rule))
}

pub(crate) fn same_rule(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

fn key(name: &str) -> String {
    let letters: String =
        without_remarks(name).to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    match letters.strip_suffix('s').unwrap_or(&letters) {
        "infiltrator" | "infiltration" => "infiltrate",
        "fleetoffoot" | "fleetofclaw" | "fleetofhoof" | "fleetofwing" => "fleet",
        "hitandrun" => "hitrun",
        "slowandpurposeful" => "slowpurposeful",
        "unwieldly" => "unwieldy",
        key => key,
    }
    .to_owned()
}

/// A rule with its wording.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct WordedRule {
    name: Text,
    #[serde(default, skip_serializing_if = "is_blank")]
    text: Text,
}

/// The schema of what is written must allow a rule with no wording.
fn is_blank(Text(text): &Text) -> bool {
    text.is_empty()
}

impl<'de> Deserialize<'de> for SpecialRule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = SpecialRule;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a rule's name, or a table with its name and text")
            }

            fn visit_str<E>(self, name: &str) -> Result<SpecialRule, E> {
                Ok(SpecialRule::named(name))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<SpecialRule, A::Error> {
                let rule = WordedRule::deserialize(de::value::MapAccessDeserializer::new(table))?;
                Ok(SpecialRule { name: rule.name.0, text: rule.text.0 })
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

impl JsonSchema for SpecialRule {
    fn schema_name() -> Cow<'static, str> {
        "SpecialRule".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A special rule: its name alone, or its name and wording.",
            "anyOf": [{ "type": "string" }, generator.subschema_for::<WordedRule>()],
        })
    }
}
