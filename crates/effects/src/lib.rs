//! The effects that Orders, Reactions and missions are made of. Internal to Sandtable.
//!
//! A rules file gives a [`Definition`] in the words of `vocabulary`. [`Drills::resolve`] checks
//! each one and reduces it to a [`Drill`], whose [`Effects`] are all that play, odds, the lab and
//! the bots read. None of them knows a drill by its name. In the same way, a [`Mission`] is all
//! in its [`Objective`]s.

mod clause;
mod definition;
mod drills;
mod missions;
mod objective;
mod resolved;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use definition::{Definition, Definitions, DrillId, DrillId as MissionId};
pub use drills::{Drill, Drills, Entry};
pub use missions::{Mission, MissionDefinition, MissionDefinitions, Missions};
pub use objective::{Aim, Feat, Markers, Objective, Pay};
pub use resolved::{Cost, Defence, Effects, Firing, Melee, Moving};
pub use vocabulary::{Lasts, Mechanism, Need, Occasion, Status};
