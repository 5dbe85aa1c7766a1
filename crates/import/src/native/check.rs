//! Finds every mistake in a roster document, where deserialising stops at the first.

use std::sync::LazyLock;

use army::{
    Card, Category, HitLocation, Model, PsychicPower, Rider, Roster, SpecialRule, Unit, Weapon,
};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Positions;
use crate::{Problem, limits, spelling};

/// The tables that a roster is made of.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Roster,
    Card,
    Rider,
    Unit,
    Model,
    Weapon,
    Rule,
    Location,
    Power,
}

impl Part {
    fn noun(self) -> &'static str {
        match self {
            Self::Roster => "roster",
            Self::Card => "card",
            Self::Rider => "rider",
            Self::Unit => "unit",
            Self::Model => "model",
            Self::Weapon => "weapon",
            Self::Rule => "rule",
            Self::Location => "location",
            Self::Power => "power",
        }
    }

    fn required_key(self) -> &'static str {
        if self == Self::Roster { "cards" } else { "name" }
    }

    /// Its keys, as the schema lists them.
    fn keys(self) -> Vec<String> {
        static SCHEMA: LazyLock<Value> = LazyLock::new(super::schema);
        let table = match self {
            Self::Roster => &SCHEMA,
            Self::Card => &SCHEMA["$defs"]["Card"],
            Self::Rider => &SCHEMA["$defs"]["Rider"],
            Self::Unit => &SCHEMA["$defs"]["Unit"],
            Self::Model => &SCHEMA["$defs"]["Model"],
            Self::Weapon => &SCHEMA["$defs"]["Weapon"],
            Self::Rule => &SCHEMA["$defs"]["WordedRule"],
            Self::Location => &SCHEMA["$defs"]["HitLocation"],
            Self::Power => &SCHEMA["$defs"]["PsychicPower"],
        };
        table["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()).collect()
    }

    /// The part that `key` holds a list of.
    fn listed_under(key: &str) -> Option<Self> {
        let parts = [
            Self::Card,
            Self::Rider,
            Self::Unit,
            Self::Model,
            Self::Weapon,
            Self::Rule,
            Self::Location,
            Self::Power,
        ];
        parts.into_iter().find(|part| key.strip_suffix('s') == Some(part.noun()))
    }

    /// Deserialises the least table of this kind that has `key`, to judge that value alone.
    fn accepts(self, key: &str, value: &Value) -> serde_json::Result<()> {
        let mut table =
            if self == Self::Roster { json!({ "cards": [] }) } else { json!({ "name": "" }) };
        table[key] = value.clone();
        match self {
            Self::Roster => Roster::deserialize(table).map(drop),
            Self::Card => Card::deserialize(table).map(drop),
            Self::Rider => Rider::deserialize(table).map(drop),
            Self::Unit => Unit::deserialize(table).map(drop),
            Self::Model => Model::deserialize(table).map(drop),
            Self::Weapon => Weapon::deserialize(table).map(drop),
            Self::Rule => SpecialRule::deserialize(table).map(drop),
            Self::Location => HitLocation::deserialize(table).map(drop),
            Self::Power => PsychicPower::deserialize(table).map(drop),
        }
    }
}

pub(super) fn roster_keys() -> Vec<String> {
    Part::Roster.keys()
}

/// Every unknown key, missing key and unusable value.
pub(super) fn problems(document: &Value, positions: &Positions) -> Vec<Problem> {
    let mut checker = Checker { positions, card: String::new(), problems: Vec::new() };
    checker.table(Part::Roster, document, "");
    checker.problems
}

/// Slots that are allowed, but look like a standard one misspelt.
pub(super) fn doubts(roster: &Roster, positions: &Positions) -> Vec<Problem> {
    let doubt = |(index, card): (usize, &Card)| {
        let meant: Category = spelling::misspelt_slot(&card.category)?;
        let line = positions.get(&format!("/cards/{index}/category")).copied();
        let Card { name, category, .. } = card;
        Some(Problem::at(
            line,
            format!("{name} is in a slot called \"{category}\". Did you mean {meant}?"),
        ))
    };
    roster.cards.iter().enumerate().filter_map(doubt).collect()
}

struct Checker<'a> {
    positions: &'a Positions,
    /// How messages refer to the card being checked.
    card: String,
    problems: Vec<Problem>,
}

impl Checker<'_> {
    fn report(&mut self, pointer: &str, message: &str) {
        let place = if self.card.is_empty() { "In the roster" } else { &self.card };
        let line = self.positions.get(pointer).copied().filter(|_| !pointer.is_empty());
        self.problems.push(Problem::at(line, format!("{place}: {message}")));
    }

    fn table(&mut self, part: Part, table: &Value, pointer: &str) {
        let (noun, required) = (part.noun(), part.required_key());
        let Some(entries) = table.as_object() else {
            if !(part == Part::Rule && table.is_string()) {
                self.report(pointer, &format!("each {noun} should be a table with a name."));
            }
            return;
        };
        let keys = part.keys();
        let mut has_required = entries.contains_key(required);
        for (key, value) in entries {
            let pointer = format!("{pointer}/{key}");
            if keys.contains(key) {
                self.entry(part, key, value, &pointer);
                continue;
            }
            let nearest = spelling::nearest(key, keys.iter().map(String::as_str));
            has_required |= nearest == Some(required);
            let advice = match nearest {
                Some(nearest) => format!("Did you mean \"{nearest}\"?"),
                None => format!("Its keys are {}.", keys.join(", ")),
            };
            self.report(&pointer, &format!("a {noun} has no key \"{key}\". {advice}"));
        }
        if !has_required {
            self.report(pointer, &format!("a {noun} needs \"{required}\"."));
        }
    }

    fn entry(&mut self, part: Part, key: &str, value: &Value, pointer: &str) {
        match (Part::listed_under(key), value.as_array()) {
            (Some(listed), Some(items)) => {
                for (index, item) in items.iter().enumerate() {
                    let pointer = format!("{pointer}/{index}");
                    match listed {
                        Part::Card => self.card(index, item, &pointer),
                        _ => self.table(listed, item, &pointer),
                    }
                }
            }
            (Some(_), None) => {
                let advice = "in TOML, a heading for one of them takes double brackets";
                self.report(pointer, &format!("\"{key}\" should be a list; {advice}."));
            }
            (None, _) => {
                if let Err(error) = part.accepts(key, value) {
                    self.report(pointer, &format!("{key}: {}.", in_plain_words(&error)));
                }
            }
        }
    }

    fn card(&mut self, index: usize, card: &Value, pointer: &str) {
        self.card = match card["name"].as_str() {
            Some(name) => format!("Card {} ({name})", index + 1),
            None => format!("Card {}", index + 1),
        };
        self.table(Part::Card, card, pointer);
        let priced = json!({ "name": "it", "points": card["points"] });
        if let Some(fault) =
            Card::deserialize(priced).ok().as_ref().and_then(limits::impossible_cost)
        {
            self.report(&format!("{pointer}/points"), &fault);
        }
        self.card.clear();
    }
}

fn in_plain_words(error: &serde_json::Error) -> String {
    const WORDING: [(&str, &str); 13] = [
        ("invalid type: ", "found "),
        ("invalid value: ", "found "),
        ("unknown variant", "found"),
        ("found string ", "found "),
        ("found integer ", "found "),
        ("found boolean ", "found "),
        ("found floating point ", "found "),
        ("found map", "found a table"),
        ("found sequence", "found a list"),
        ("expected a sequence", "expected a list"),
        ("expected a boolean", "expected true or false"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected u16", "expected a whole number from 0 to 65535"),
    ];
    WORDING.iter().fold(error.to_string(), |text, (jargon, plain)| text.replace(jargon, plain))
}
