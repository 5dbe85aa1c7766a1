//! The odds of 41kR, by enumerating the functions of [`crate::kr`].

mod casting;
mod deep_strike;
mod line;
mod melee;
mod shoot;

pub use casting::{Attempt, CastOdds, Rival, cast};
pub use deep_strike::{Aim, DeepStrikeOdds, deep_strike};
pub use melee::{MeleeOdds, Pair, exchange, melee, throws};
pub use shoot::{Volley, hits, shoot, wounds_left};
