//! Finds every mistake in a roster document, where deserialising stops at the first.

use std::sync::LazyLock;

use army::{
    Card, Category, HitLocation, Model, PsychicPower, Rider, Roster, SpecialRule, Unit, Weapon,
};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::{Positions, named::PROFILE};
use crate::{Problem, limits, spelling};

/// One kind of table in a roster.
#[derive(Clone, Copy)]
struct Part {
    noun: &'static str,
    /// Where the schema describes it, as a JSON Pointer.
    schema: &'static str,
    deserialise: fn(Value) -> serde_json::Result<()>,
}

const ROSTER: Part = Part::of::<Roster>("roster", "");

/// The tables that come in lists. A list's key is the plural of the noun.
const LISTED: [Part; 9] = [
    Part::of::<Card>("card", "/$defs/Card"),
    Part::of::<Rider>("rider", "/$defs/Rider"),
    Part::of::<Unit>("unit", "/$defs/Unit"),
    Part::of::<Model>("model", "/$defs/Model"),
    Part::of::<Model>(PROFILE, "/$defs/NamedProfile"),
    Part::of::<Weapon>("weapon", "/$defs/Weapon"),
    Part::of::<SpecialRule>("rule", "/$defs/WordedRule"),
    Part::of::<HitLocation>("location", "/$defs/HitLocation"),
    Part::of::<PsychicPower>("power", "/$defs/PsychicPower"),
];

impl Part {
    const fn of<T: DeserializeOwned>(noun: &'static str, schema: &'static str) -> Self {
        Self { noun, schema, deserialise: |table| T::deserialize(table).map(drop) }
    }

    /// The key that it can't do without, and the least value that this may have.
    fn required(self) -> (&'static str, Value) {
        if self.noun == ROSTER.noun { ("cards", json!([])) } else { ("name", json!("")) }
    }

    /// Its keys, as the schema lists them.
    fn keys(self) -> Vec<String> {
        static SCHEMA: LazyLock<Value> = LazyLock::new(super::schema);
        let keys = SCHEMA.pointer(self.schema).and_then(|table| table["properties"].as_object());
        keys.into_iter().flat_map(|keys| keys.keys().cloned()).collect()
    }

    /// The part that `key` holds a list of.
    fn listed_under(key: &str) -> Option<Self> {
        LISTED.into_iter().find(|part| key.strip_suffix('s') == Some(part.noun))
    }

    /// Deserialises the least table of this kind that has `key`, to judge that value alone.
    fn accepts(self, key: &str, value: &Value) -> serde_json::Result<()> {
        (self.deserialise)(Value::from_iter([self.required(), (key, value.clone())]))
    }
}

pub(super) fn roster_keys() -> Vec<String> {
    ROSTER.keys()
}

/// Every unknown key, missing key and unusable value.
pub(super) fn problems(document: &Value, positions: &Positions) -> Vec<Problem> {
    let mut checker = Checker { positions, card: String::new(), problems: Vec::new() };
    checker.table(ROSTER, document, "");
    checker.problems
}

/// Slots that are allowed, but look like a standard one misspelt.
pub(super) fn doubts(roster: &Roster, positions: &Positions) -> Vec<Problem> {
    let doubt = |(index, card): (usize, &Card)| {
        let meant: Category = spelling::misspelt_slot(&card.category)?;
        let line = positions.get(&format!("/cards/{index}/category")).copied();
        let Card { name, category, .. } = card;
        let doubt = format!("{name} is in a slot called \"{category}\". Did you mean {meant}?");
        Some(Problem::at(line, doubt))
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
        let (noun, (required, _)) = (part.noun, part.required());
        let Some(entries) = table.as_object() else {
            let may_be_a_name =
                ["rule", "weapon", "model"].contains(&noun) && !self.card.is_empty();
            if !(may_be_a_name && table.is_string()) {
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
                    match listed.noun {
                        "card" => self.card(listed, index, item, &pointer),
                        _ => self.table(listed, item, &pointer),
                    }
                }
            }
            (Some(_), None) => {
                let advice = "in TOML, a heading for one of them takes double brackets";
                self.report(pointer, &format!("\"{key}\" should be a list; {advice}."));
            }
            (None, _) if key == PROFILE && value.is_string() => {}
            (None, _) => {
                if let Err(error) = part.accepts(key, value) {
                    self.report(pointer, &format!("{key}: {}.", in_plain_words(&error)));
                }
            }
        }
    }

    fn card(&mut self, part: Part, index: usize, card: &Value, pointer: &str) {
        self.card = match card["name"].as_str() {
            Some(name) => format!("Card {} ({name})", index + 1),
            None => format!("Card {}", index + 1),
        };
        self.table(part, card, pointer);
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
