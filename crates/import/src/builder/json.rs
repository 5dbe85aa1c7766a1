//! The tree as JSON, which New Recruit saves.

use serde_json::Value;

use super::Node;
use crate::{Rejected, listing::Listing};

pub(crate) fn read(document: &Value) -> Result<Listing, Rejected> {
    let data = document.get("catalogue").or(document.get("gameSystem"));
    if data.is_some_and(Value::is_object) {
        return Err(super::data_file());
    }
    let roster = document.get("roster").filter(|roster| roster.is_object());
    let Some(roster) = roster.or_else(|| document.get("forces").map(|_| document)) else {
        return Err(Rejected::because(
            "This JSON is not an army list: it has neither \"cards\", as ours has, nor \
             \"roster\", as New Recruit's has.",
        ));
    };
    let mut listing = super::read(roster)?;
    if listing.game_name.is_empty() {
        listing.game_name = document.word(&["gameSystemName"]);
    }
    Ok(listing)
}

impl Node for &Value {
    fn attribute(self, name: &str) -> Option<String> {
        match self.get(name)? {
            Value::String(text) => Some(text.clone()),
            scalar @ (Value::Number(_) | Value::Bool(_)) => Some(scalar.to_string()),
            Value::Null | Value::Array(_) | Value::Object(_) => None,
        }
    }

    fn text(self) -> Option<String> {
        self.attribute("$text")
    }

    fn child_text(self, name: &str) -> Option<String> {
        self.attribute(name).or_else(|| self.get(name)?.text())
    }

    fn list(self, name: &str) -> Vec<Self> {
        let members = self[name].as_array().into_iter().flatten();
        members.filter(|member| member.is_object()).collect()
    }

    fn line(self) -> Option<usize> {
        None
    }
}
