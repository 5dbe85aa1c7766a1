//! A player's whole list.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Card, Force, Points};

/// A Main Force and its Auxiliaries, one card for each selection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Roster {
    /// What the owner calls the list.
    #[serde(default)]
    pub name: String,
    /// The army or codex that the list is drawn from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub faction: Option<String>,
    /// The army's Strategy Rating. Without one, the player is asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy_rating: Option<u8>,
    /// The selections of both forces.
    pub cards: Vec<Card>,
}

impl Roster {
    /// The cards of one force, in list order.
    pub fn force(&self, force: Force) -> impl Iterator<Item = &Card> + Clone {
        self.cards.iter().filter(move |card| card.force == force)
    }

    /// What one force costs, leaving out any card whose cost is unknown.
    pub fn total(&self, force: Force) -> Points {
        self.force(force).filter_map(|card| card.points).sum()
    }
}
