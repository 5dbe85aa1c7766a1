//! A player's place at the table.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A player, by position in the list of players, from 0.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Seat(pub u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    /// The seats of a two-player game.
    pub const BOTH: [Self; 2] = [Self::FIRST, Self::SECOND];

    /// The seats of a game with this many players.
    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(players).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The other seat of a two-player game.
    pub fn opponent(self) -> Self {
        Self(self.0 ^ 1)
    }
}
