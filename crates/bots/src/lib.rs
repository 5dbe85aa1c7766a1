//! The bots that play on screen. Internal to Sandtable.
//!
//! A bot is a [`Captain`] in 41kR and a [`Leader`] in the later editions, and sees only a `Situation`.
//! It makes no random choice but from what it sees, so the same game always goes the same way.

mod general;
mod judgement;
mod odds;
mod random;
mod search;
mod simulation;
mod statue;
mod tactician;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

use general::{Effort, General};
pub use judgement::Temper;
use odds::OddsCache;
use rules::{
    Bot, Bots, Future, Stance,
    combat::{UnitId, screen::Leader},
    kr::screen::Captain,
};
pub use simulation::Simulation;
use statue::Statue;
use tactician::Tactician;

/// What the deep bot may spend on one turn against a person, which takes under a second.
const LIVE_BUDGET: u32 = 2_600_000;

/// The bots for one live battle.
pub fn new() -> Arc<dyn Bots> {
    Arc::new(Bench {
        tuning: Tuning { budget: LIVE_BUDGET, ..Tuning::PLAYTEST },
        odds: SharedOdds::default(),
    })
}

/// What a playtest may change about the bots.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// What the deep bot may spend on one turn, in the units of [`Future::work`].
    pub budget: u32,
    /// Weights for the steady and the bold bot, in place of their own.
    pub tempers: Option<[Temper; 2]>,
}

impl Tuning {
    /// The deep bot takes about two seconds a battle.
    pub const PLAYTEST: Self = Self { budget: 2_200_000, tempers: None };
}

/// The odds that bots work out for two armies under one set of rules. Clones share them, on any thread.
#[derive(Clone, Default)]
struct SharedOdds(Arc<OnceLock<OddsCache>>);

/// All the bots for one battle, or for many with the same armies and rules.
struct Bench {
    tuning: Tuning,
    odds: SharedOdds,
}

impl fmt::Debug for Bench {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Bench")
    }
}

impl Bench {
    fn temper(&self, bot: Bot, steady: Temper) -> Temper {
        self.tuning.tempers.unwrap_or([steady, Temper::BOLD])[usize::from(bot == Bot::Bold)]
    }
}

impl Bots for Bench {
    fn captain(&self, bot: Bot) -> Box<dyn Captain> {
        match bot {
            Bot::Steady | Bot::Bold | Bot::Deep => Box::new(Tactician::new(
                self.temper(bot, Temper::STEADY_IN_41KR),
                self.odds.clone(),
            )),
            Bot::Random => Box::new(random::Random),
            Bot::Statue => Box::new(Statue),
        }
    }

    fn leader(&self, bot: Bot) -> Box<dyn Leader> {
        match bot {
            Bot::Steady | Bot::Bold => {
                Box::new(General::new(self.temper(bot, Temper::STEADY), Effort::QUICK))
            }
            Bot::Deep => Box::new(General::new(self.temper(bot, Temper::STEADY), Effort::THOROUGH)),
            Bot::Random => Box::new(general::Random),
            Bot::Statue => Box::new(Statue),
        }
    }

    fn search(&self, future: &dyn Future) -> Vec<(UnitId, Stance)> {
        search::stances(future, self.tuning.budget)
    }
}
