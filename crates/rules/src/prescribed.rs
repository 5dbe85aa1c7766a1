//! A mission that is settled before the game, as when every table of a tournament plays the same.

use effects::RuleId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    HouseRules,
    house::{engagement::Pattern, fourth},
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
    /// The id of the mission that both players have in Rules of Engagement (RE-8).
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub orders: Option<RuleId>,
}

impl Prescribed {
    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// Whether all of it is among what a scenario offers to settle.
    pub fn suits(self, offered: &[Prescription], house: &HouseRules) -> bool {
        let is_offered = |field: &String| offered.iter().any(|it| it.field == field);
        json!(self).as_object().is_some_and(|given| given.keys().all(is_offered))
            && self.orders.is_none_or(|id| house.missions.get(id).is_some())
    }

    /// "Cleanse" and "Gamma", say.
    pub fn names(self, house: &HouseRules) -> impl Iterator<Item = &str> {
        let names = [
            self.mission.map(fourth::Mission::name),
            self.level.map(fourth::Level::name),
            self.orders.and_then(|id| Some(house.missions.get(id)?.name.as_str())),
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
    /// Each option is an id and a name. If the field is left out it takes the option that is named
    /// `usual`, or with none, each table finds its own.
    pub(crate) fn new<'a>(
        field: &'static str,
        label: &'static str,
        usual: Option<&'a str>,
        options: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let others = options.filter(|(_, name)| Some(*name) != usual);
        let options = [("", usual.unwrap_or("Table's own"))].into_iter().chain(others);
        Self { field, label, options: options.map(|(id, name)| (id.into(), name.into())).collect() }
    }
}
