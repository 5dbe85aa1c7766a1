//! Attacks in 4th and 6th edition, as plain functions over dice.
//!
//! Nothing here knows of a game, asks a question or makes text for a die. The referee's steps in
//! [`crate::combat`] and the folds in [`crate::odds`] both call it.

mod batch;
mod charts;
mod contest;
mod judgement;
mod line_words;
mod mean;
mod melee;
mod morale;
mod mounts;
mod numbers;
mod resolve;
mod rolled;
mod shooting;
mod spread;
mod stat_line;
mod stats;
mod target;
mod test;
mod throw;
mod trial;
mod vehicle;

pub use batch::{Attack, Batch};
pub use charts::Charts;
pub use contest::{Contest, Method, Part};
pub use effects::{Abilities, Ability};
pub use judgement::{Judgement, Losses, Lot};
pub(crate) use line_words::{
    Fault, counted_lines, name_of, named_line, only_line, read_each, words_of,
};
pub use melee::{Pace, Posture, Side, Stance};
pub use morale::{Check, Flight, Nerve, Numbers, Penalty};
pub use mounts::Accuracy;
pub use resolve::{Dealt, RerollKind, Rerolls, Roller};
pub use rolled::Rolled;
pub use shooting::{Circumstances, Facing};
pub(crate) use stat_line::label_and_value;
pub use stat_line::{BadLine, StatLine};
pub use stats::{Key, Stats};
pub use target::{Harm, Health, Rank, Singled, Target};
pub use test::{Again, Test};
pub use throw::Throw;
pub use trial::{Occasion, Tester, tested};
pub use vehicle::Crippled;
