//! The bots that play 41kR on screen. Internal to Sandtable.
//!
//! A bot is a [`Captain`], and sees only a [`rules::kr::screen::Situation`]. It makes no random
//! choice but from what it sees, so the same game always goes the same way.

mod odds;
mod random;
mod tactician;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use odds::OddsCache;
use rules::{Bot, kr::screen::Captain};
use tactician::{Tactician, Temper};

/// The odds that bots work out for two armies under one set of rules. Clones share them, on any thread.
#[derive(Clone, Default)]
pub struct SharedOdds(Arc<OnceLock<OddsCache>>);

impl fmt::Debug for SharedOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedOdds")
    }
}

pub fn captain(bot: Bot, odds: &SharedOdds) -> Box<dyn Captain> {
    match bot {
        Bot::Steady => Box::new(Tactician::new(Temper::STEADY, odds.clone())),
        Bot::Bold => Box::new(Tactician::new(Temper::BOLD, odds.clone())),
        Bot::Random => Box::new(random::Random),
    }
}
