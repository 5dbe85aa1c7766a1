//! What a game needs of the bots that play on screen.

use std::{fmt::Debug, sync::Arc};

use crate::{Bot, combat::screen::Leader, kr::screen::Captain};

/// The bots of one battle. They may keep what they work out about its armies.
pub trait Bots: Debug + Send + Sync {
    /// One for 41kR.
    fn captain(&self, bot: Bot) -> Box<dyn Captain>;

    /// One for 4th and 6th edition.
    fn leader(&self, bot: Bot) -> Box<dyn Leader>;
}

/// Makes the bots for a battle, who know nothing of it yet.
pub type NewBots = fn() -> Arc<dyn Bots>;
