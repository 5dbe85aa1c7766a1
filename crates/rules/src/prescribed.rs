//! A mission that is settled before the game, as when every table of a tournament plays the same.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::house::{
    engagement::{Mission, Pattern},
    fourth,
};

/// What is not left to the players and their dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Prescribed {
    /// One of 4th edition's five (4E-3).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mission: Option<fourth::Mission>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<fourth::Level>,
    /// In Rules of Engagement (RE-3).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deployment: Option<Pattern>,
    /// The mission that both players have in Rules of Engagement (RE-8).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<Mission>,
}

impl Prescribed {
    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// Whether all of it is among what a scenario offers to settle.
    pub fn suits(self, offered: &[Prescription]) -> bool {
        let is_offered = |field: &String| offered.iter().any(|it| it.field == field);
        json!(self).as_object().is_some_and(|given| given.keys().all(is_offered))
    }

    /// "Cleanse" and "Gamma", say.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let names = [
            self.mission.map(fourth::Mission::name),
            self.level.map(fourth::Level::name),
            self.orders.map(Mission::name),
            self.deployment.map(Pattern::name),
        ];
        names.into_iter().flatten()
    }
}

/// One field of [`Prescribed`], as a form offers it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prescription {
    pub field: &'static str,
    pub label: &'static str,
    /// Each value with its name. The first is empty, and leaves the field out.
    pub options: Vec<(String, String)>,
}

impl Prescription {
    /// If the field is left out it takes the `usual` value, or with none, each table finds its own.
    pub(crate) fn new<T: Serialize + Copy + PartialEq>(
        field: &'static str,
        label: &'static str,
        usual: Option<T>,
        all: impl IntoIterator<Item = T>,
        name: fn(T) -> &'static str,
    ) -> Self {
        let option = |it| (json!(it).as_str().unwrap_or_default().into(), name(it).into());
        let others = all.into_iter().filter(|it| Some(*it) != usual).map(option);
        let blank = (String::new(), usual.map_or("Table's own", name).into());
        Self { field, label, options: [blank].into_iter().chain(others).collect() }
    }
}
