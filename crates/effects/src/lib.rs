//! The effects that named rules are made of. Internal to Sandtable.
//!
//! A rules file defines Orders, Reactions, special rules and missions. Each is checked and reduced to
//! a [`Drill`], a [`Rule`] or a [`Mission`], whose effects are all that play, odds, the lab and the
//! bots read. None of them knows a rule by its name.

mod ability;
mod choice;
mod clause;
mod definition;
mod drills;
mod edition;
mod missions;
mod objective;
mod resolved;
mod special;
mod term;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use ability::{Abilities, Ability};
pub use choice::Word;
pub use definition::{Definition, Definitions, RuleId};
pub use drills::{Drill, Drills, Entry};
pub use edition::Edition;
pub use missions::{Mission, MissionDefinition, MissionDefinitions, Missions};
pub use objective::{Aim, Feat, Markers, Objective, Pay};
pub use resolved::{Cost, Defence, Effects, Firing, Melee, Moving};
pub use special::{
    Action, Bearing, Bearings, Circumstance, Condition, Conditions, Duration, Gate, Held, Holder,
    MOST_EFFECTS, MOST_SPECIAL_RULES, Number, Rule, RuleDefinition, RuleDefinitions, RuleSet,
    SpecialRules, Sum, Topic, Trial,
};
pub use term::{Takes, Term, capitalised, list, nearest};
pub use vocabulary::{Lasts, Mechanism, Need, Occasion, Status};
