//! The effects that Orders and Reactions are made of. Internal to Sandtable.
//!
//! A rules file gives a [`Definition`] in the words of `vocabulary`. [`Drills::resolve`] checks
//! each one and reduces it to a [`Drill`], whose [`Effects`] are all that play, odds, the lab and
//! the bots read. None of them knows a drill by its name.

mod clause;
mod definition;
mod drills;
mod resolved;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use definition::{Definition, Definitions, DrillId};
pub use drills::{Drill, Drills, Entry};
pub use resolved::{Cost, Defence, Effects, Firing, Melee, Moving};
pub use vocabulary::{Lasts, Mechanism, Need, Occasion, Status};
