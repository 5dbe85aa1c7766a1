//! Exact odds, from the same functions that the referee rolls dice with.
//!
//! One shot or blow is enumerated from each state that its target can be in, and the rest is a
//! fold that merges equal states. Nothing is sampled.

mod attack;
mod duel;
mod exchange;
mod intelligence;
pub mod kr;
mod losses;
mod question;
mod reroll;
mod rolled;
mod round;
mod shoot;
mod summary;
mod tested;
mod unknown;

pub use duel::{DuelOdds, duel};
pub use intelligence::{CardOdds, IntelligenceOdds, intelligence};
pub use losses::losses;
pub use question::{Band, Unanswerable, Volley, limits};
pub(crate) use question::{needed_to_fight, needed_to_shoot_at};
pub use reroll::tactical_reroll;
pub use round::{Ending, Fate, challenge, refusal, round};
pub use shoot::{ShootOdds, shoot};
pub use summary::{RoundOdds, SideOdds};

pub use crate::counts::{Counts, LossCounts, Row, percent};
