//! Standing information that any seat may read: the mission, the zones, what is still needed.

use dice::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Section {
    pub title: String,
    /// Whose it is. The sections of different seats belong side by side.
    pub seat: Option<Seat>,
    pub rule: Option<String>,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Item {
    pub label: String,
    pub text: String,
    /// Whether it has been achieved, if it is something to achieve.
    pub done: Option<bool>,
}

impl Section {
    pub fn new(title: impl ToString, rule: &str) -> Self {
        Self { title: title.to_string(), seat: None, rule: Some(rule.into()), items: Vec::new() }
    }

    pub(crate) fn of(self, seat: Seat) -> Self {
        Self { seat: Some(seat), ..self }
    }

    pub fn item(self, label: impl ToString, text: impl ToString) -> Self {
        self.items([Item::new(label, text)])
    }

    pub(crate) fn items(mut self, items: impl IntoIterator<Item = Item>) -> Self {
        self.items.extend(items);
        self
    }
}

impl Item {
    pub(crate) fn new(label: impl ToString, text: impl ToString) -> Self {
        Self { label: label.to_string(), text: text.to_string(), done: None }
    }

    pub(crate) fn goal(label: impl ToString, text: impl ToString, done: bool) -> Self {
        Self { done: Some(done), ..Self::new(label, text) }
    }
}
