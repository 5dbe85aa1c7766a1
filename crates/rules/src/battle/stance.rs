//! How a searching bot has told one of its units to play.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    #[default]
    Usual,
    /// It closes with the enemy, whatever that costs.
    Pressing,
    /// It keeps out of harm's way.
    Wary,
    /// It stays where it is.
    Holding,
    /// It thinks of little but its post, and the shot in hand.
    Dutiful,
}

impl Stance {
    pub const ALL: [Self; 5] =
        [Self::Usual, Self::Pressing, Self::Wary, Self::Holding, Self::Dutiful];
}
