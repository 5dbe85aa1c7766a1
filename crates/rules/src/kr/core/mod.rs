//! The arithmetic of 41kR: functions of numbers and dice that know nothing of a game in progress.
//! Play, the odds and the lab all call these.

mod armed;
mod casting;
mod conditions;
mod drill;
mod duel;
mod fire;
mod hit;
mod pace;
mod shots;
#[cfg(test)]
mod tests;
mod vehicle;
mod wound;

pub use armed::armed;
pub(crate) use armed::is_in_hand;
pub use casting::{Cast, cast, nullifies, nullify_needs, resist_needs, unresisted};
pub use conditions::{Quarry, in_a_round, under_fire};
pub use drill::{Discipline, Test};
pub use duel::{Fighter, Throw};
pub use fire::{Exposure, Fire, Modifier, Stance, attack_of};
pub use hit::{Hits, Needs, Watch};
pub use pace::{Descent, Pace, Stride, descend};
pub use shots::{Area, Burst, Landed, Shots, Stray, markings, partly_hit, sustain};
pub use vehicle::{Penetration, RANGE_STEP, penetrate};
pub use wound::{Blow, Body, armour_roll, roll_amount, strike, strike_each};

pub use effects::{Drill, Mechanism, Need, Occasion, RuleId};

pub use crate::house::{
    AboveSix, Cell, Cover, DeepStrikeDice, Going, Mishap, Peril, Shift, VehicleDamage,
};
