//! A mission that is settled before the game, as when every table of a tournament plays the same.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Scenario,
    house::{engagement, fourth},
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
    pub deployment: Option<engagement::Pattern>,
    /// The mission that both players have in Rules of Engagement (RE-8).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orders: Option<engagement::Mission>,
}

impl Prescribed {
    pub fn is_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// Whether a scenario has a use for all of it.
    pub fn suits(self, scenario: Scenario) -> bool {
        (scenario == Scenario::Standard || (self.mission, self.level) == (None, None))
            && (scenario == Scenario::Engagement || (self.deployment, self.orders) == (None, None))
    }

    /// "Cleanse" and "Gamma", say.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let names = [
            self.mission.map(fourth::Mission::name),
            self.level.map(fourth::Level::name),
            self.orders.map(engagement::Mission::name),
            self.deployment.map(engagement::Pattern::name),
        ];
        names.into_iter().flatten()
    }
}
