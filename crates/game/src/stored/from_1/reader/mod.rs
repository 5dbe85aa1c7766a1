//! How the release that wrote format 1 read a 41kR unit. **Never change what this gives**, even to
//! correct it: the games that it migrates were played with these numbers.
//!
//! It is that release's reader without the checks, since every list in a game had passed them, and
//! it gives the JSON of format 2.

mod arm;
mod dealing;
mod listed;
mod models;
mod powers;
mod rules;
mod text;

use listed::Unit;
use serde::Deserialize;
use serde_json::{Value, json};

/// The sheet of a unit in a stored roster.
pub(super) fn sheet(unit: &Value) -> Option<Value> {
    let unit = Unit::deserialize(unit).ok()?;
    let (specials, mut notes) = (rules::specials(&unit), Notes::default());
    let is_character = specials.contains(&"independent-character");
    let vehicle = if unit.is_vehicle() { Some(models::vehicle(&unit, &mut notes)?) } else { None };
    let mut models = models::muster(&unit, &mut notes)?;
    let weapons = dealing::deal(&unit.weapons, &mut models, &mut notes);
    if specials.contains(&"rapid-fire")
        && !weapons.iter().any(|arm| arm.marks.contains(&"rapid-fire"))
    {
        notes.remind("It has Rapid Fire, but none of its weapons is marked rapid fire");
    }
    rules::remind_of_the_rest(&unit, &mut notes);
    let quality = if is_character { "elite" } else { unit.quality.as_deref().unwrap_or("soldier") };
    let other_quality = unit.other_quality.as_ref().filter(|_| !is_character);
    Some(json!({
        "name": unit.name,
        "quality": quality,
        "other_quality": other_quality.map(|other| [&other["quality"], &other["when"]]),
        "models": models,
        "weapons": weapons,
        "specials": specials,
        "ambush_in": rules::ambush_in(&unit),
        "resists_on": unit.rules.iter().filter_map(rules::resistance).min(),
        "vehicle": vehicle,
        "reminders": ([notes.flags, notes.reminders].concat()),
    }))
}

/// What the players were told is left to them, each once.
#[derive(Default)]
struct Notes {
    /// About weapons and powers. These came first.
    flags: Vec<String>,
    reminders: Vec<String>,
}

impl Notes {
    fn flag(&mut self, text: &str) {
        add_once(&mut self.flags, text::sentence(text));
    }

    fn remind(&mut self, text: &str) {
        add_once(&mut self.reminders, text::sentence(text));
    }
}

fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
