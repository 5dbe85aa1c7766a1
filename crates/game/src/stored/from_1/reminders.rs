//! In format 1 a reminder was a rule's name. Format 2 also says when it matters.

use serde_json::{Value, json};

use crate::stored::{Unmigrated, Written, migrate::items};

pub(super) fn say_when(game: &mut Written) -> Result<(), Unmigrated> {
    for fact in game.facts() {
        if let Some(unit) = fact.pointer_mut("/combat/enlisted") {
            widen(unit, &["shooting", "being-shot", "melee", "morale", "other"]);
            items(unit, "/guns").for_each(|gun| widen(gun, &["shooting"]));
        } else if let Some(gun) = fact.pointer_mut("/combat/armed/1") {
            widen(gun, &["shooting"]);
        }
    }
    Ok(())
}

fn widen(holder: &mut Value, when: &[&str]) {
    items(holder, "/reminders").for_each(|name| *name = json!({ "rule": name, "when": when }));
}
