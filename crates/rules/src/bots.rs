//! What a game needs of the bots that play on screen.

use std::{fmt::Debug, sync::Arc};

use field::UnitId;

use crate::{Bot, Stance, combat::screen::Leader, kr::screen::Captain};

/// The bots of one battle. They may keep what they work out about its armies.
pub trait Bots: Debug + Send + Sync {
    /// One for 41kR.
    fn captain(&self, bot: Bot) -> Box<dyn Captain>;

    /// One for 4th and 6th edition.
    fn leader(&self, bot: Bot) -> Box<dyn Leader>;

    /// The deep bot's stance for each of its units, as its turn begins.
    fn search(&self, future: &dyn Future) -> Vec<(UnitId, Stance)>;
}

/// The rest of a battle, as one seat may imagine it. There is no way from it to a hidden card or to
/// the real dice.
pub trait Future {
    /// The seat's units.
    fn units(&self) -> Vec<UnitId>;

    /// About how much work one trial is, where a unit is some 5,000 instructions.
    fn work(&self) -> u32;

    /// A number that follows from where the models stand.
    fn moment(&self) -> u64;

    /// How well the battle ends for the seat, with its units in these stances and these dice.
    fn play(&self, stances: Vec<(UnitId, Stance)>, dice: u64) -> f32;
}

/// Makes the bots for a battle, who know nothing of it yet.
pub type NewBots = fn() -> Arc<dyn Bots>;
