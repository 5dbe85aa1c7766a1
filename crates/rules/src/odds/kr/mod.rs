//! The odds of 41kR, by enumerating the functions of [`crate::kr`].

mod blast;
mod casting;
mod deep_strike;
mod line;
mod listed;
mod melee;
mod remarks;
mod shoot;
mod survivors;
mod vehicle;
mod volley;

pub use blast::Spread;
pub use casting::{Attempt, CastOdds, Rival, cast};
pub use deep_strike::{Aim, DeepStrikeOdds, deep_strike};
pub use listed::Listed;
pub use melee::{Bout, MeleeOdds, Pair, exchange, melee, throws};
pub use remarks::{Remarks, Risk};
pub use shoot::{hits, shoot, wounds_left};
pub use vehicle::VehicleOdds;
use volley::Salvoes;
pub use volley::{Shot, Volley};
