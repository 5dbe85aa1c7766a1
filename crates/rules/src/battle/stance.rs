//! How a searching bot has told its units to play.

use board::Point;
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
    /// It takes this spot as its post.
    MakingFor(Point),
    /// Of an enemy: every unit would rather harm it than any other.
    Hunted,
}
