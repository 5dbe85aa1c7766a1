//! The effects that Orders and Reactions are made of. Internal to Sandtable.
//!
//! A rules file gives a [`Definition`] in the words of `vocabulary`. [`Drills::resolve`] checks
//! each one and reduces it to a [`Drill`], whose [`Effects`] are all that play, odds, the lab and
//! the bots read. None of them knows a drill by its name.

mod ability;
mod clause;
mod definition;
mod drills;
mod edition;
mod resolved;
mod special;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use ability::{Abilities, Ability};
pub use definition::{Definition, Definitions, DrillId};
pub use drills::{Drill, Drills, Entry};
pub use edition::Edition;
pub use resolved::{Cost, Defence, Effects, Firing, Melee, Moving};
pub use special::{
    Condition, Held, Holder, Number, Rule, RuleDefinitions, RuleSet, SpecialRules, Sum,
};
pub use vocabulary::{Lasts, Mechanism, Need, Occasion, Status};
