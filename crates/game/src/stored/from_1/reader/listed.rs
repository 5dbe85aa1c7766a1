//! A unit in a roster of format 1.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Unit {
    pub(super) name: String,
    role: String,
    pub(super) models: Vec<Model>,
    pub(super) weapons: Vec<Weapon>,
    pub(super) gear: Vec<String>,
    pub(super) rules: Vec<Rule>,
    pub(super) quality: Option<String>,
    pub(super) other_quality: Option<Value>,
    pub(super) speeds: String,
    pub(super) locations: Vec<Location>,
    pub(super) powers: Vec<Power>,
    pub(super) random_powers: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Model {
    pub(super) name: String,
    pub(super) count: u16,
    #[serde(rename = "type")]
    pub(super) kind: String,
    stats: String,
    pub(super) mastery: u8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Weapon {
    pub(super) name: String,
    pub(super) count: u16,
    pub(super) range: String,
    pub(super) strength: String,
    pub(super) ap: String,
    #[serde(rename = "type")]
    pub(super) kind: String,
    pub(super) to_hit: String,
    pub(super) damage: String,
    pub(super) save_modifier: String,
    pub(super) penetration: String,
    pub(super) special: String,
    pub(super) carried_by: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Rule {
    pub(super) name: String,
    pub(super) text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Location {
    pub(super) name: String,
    pub(super) roll: String,
    pub(super) front: String,
    pub(super) side: String,
    pub(super) part: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Power {
    pub(super) name: String,
    pub(super) level: u8,
    pub(super) range: String,
    pub(super) hits: String,
    pub(super) strength: String,
    pub(super) damage: String,
    pub(super) save_modifier: String,
    pub(super) special: String,
    pub(super) change: String,
    pub(super) text: String,
}

impl Unit {
    pub(super) fn is_vehicle(&self) -> bool {
        self.role != "unit"
            || !self.locations.is_empty()
            || !self.speeds.trim().is_empty()
            || self.models.iter().any(|model| model.stats().contains_key("Front"))
    }
}

impl Model {
    /// The values in a line such as `WS4 A=D6 T="4 (5)" Sv3+ on 2D6`, by their labels.
    pub(super) fn stats(&self) -> BTreeMap<&str, String> {
        let (mut stats, mut rest) = (BTreeMap::new(), self.stats.as_str());
        while let Some(end) = rest.find(|c: char| !c.is_ascii_alphabetic()) {
            let (label, after) = rest.split_at(end);
            let (value, after) = match after.strip_prefix("=\"") {
                Some(inside) => quoted(inside),
                None => bare(after.strip_prefix('=').unwrap_or(after)),
            };
            stats.insert(label, value);
            rest = after.trim_start();
        }
        stats
    }
}

/// A value up to its closing quote, and what follows. A quote within it is doubled.
fn quoted(mut rest: &str) -> (String, &str) {
    let mut value = String::new();
    loop {
        let (piece, after) = rest.split_once('"').unwrap_or((rest, ""));
        value.push_str(piece);
        let Some(more) = after.strip_prefix('"') else { return (value, after) };
        value.push('"');
        rest = more;
    }
}

/// A value without quotes, and what follows.
fn bare(text: &str) -> (String, &str) {
    let after = &text[text.find(' ').unwrap_or(text.len())..];
    let after = after.strip_prefix(" on 2D6").unwrap_or(after);
    (text[..text.len() - after.len()].to_owned(), after)
}
