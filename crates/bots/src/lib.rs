//! The bots that play on screen. Internal to Sandtable.
//!
//! A bot is a [`Captain`] in 41kR and a [`Leader`] in the later editions, and sees only a `Situation`.
//! It makes no random
//! choice but from what it sees, so the same game always goes the same way.

mod general;
mod odds;
mod posts;
mod random;
mod simulation;
mod tactician;
mod temper;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use general::General;
use odds::OddsCache;
use rules::{Bot, Bots, combat::screen::Leader, kr::screen::Captain};
pub use simulation::Simulation;
use tactician::Tactician;
use temper::Temper;

/// The bots for one battle, or for many with the same armies and rules.
pub fn new() -> Arc<dyn Bots> {
    Arc::new(SharedOdds::default())
}

/// The odds that bots work out for two armies under one set of rules. Clones share them, on any thread.
#[derive(Clone, Default)]
struct SharedOdds(Arc<OnceLock<OddsCache>>);

impl fmt::Debug for SharedOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("SharedOdds")
    }
}

impl Bots for SharedOdds {
    fn captain(&self, bot: Bot) -> Box<dyn Captain> {
        match bot {
            Bot::Steady => Box::new(Tactician::new(Temper::STEADY, self.clone())),
            Bot::Bold => Box::new(Tactician::new(Temper::BOLD, self.clone())),
            Bot::Random => Box::new(random::Random),
        }
    }

    fn leader(&self, bot: Bot) -> Box<dyn Leader> {
        match bot {
            Bot::Steady => Box::new(General::new(Temper::STEADY)),
            Bot::Bold => Box::new(General::new(Temper::BOLD)),
            Bot::Random => Box::new(general::Random),
        }
    }
}
