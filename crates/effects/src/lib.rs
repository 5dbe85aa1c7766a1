//! The effects that named rules are made of. Internal to Sandtable.
//!
//! A rules file defines Orders, Reactions, special rules and missions. Each is checked and reduced to
//! a [`Drill`], a [`Rule`] or a [`Mission`], whose effects are all that play, odds, the lab and the
//! bots read. None of them knows a rule by its name.

mod ability;
mod choice;
mod clause;
mod definition;
mod drill;
mod edition;
mod missions;
mod objective;
mod power;

mod special;
mod term;

pub use ability::{Abilities, Ability};
pub use choice::Word;
pub use clause::with_settings;
pub use definition::{RuleId, check_wording};
pub use drill::{
    AGAINST_LEADER, Cost, Defence, Definition, Definitions, Drill, DrillEffect, DrillTest, Drills,
    Effects, Entry, Firing, Lasts, MOST_DRILLS, Mechanism, Melee, Moving, Need, Occasion, Status,
    Wounding,
};
pub use edition::Edition;
pub use missions::{Mission, MissionDefinition, MissionDefinitions, Missions};
pub use objective::{Aim, Feat, Markers, Objective, Pay};
pub use power::{Bolt, MOST_POWERS, Power, PowerDefinitions, Working};
pub use special::{
    Action, Bearing, Bearings, Bonuses, Circumstance, Condition, Conditions, Duration, Gate, Held,
    Holder, InForce, MOST_EFFECTS, MOST_SPECIAL_RULES, Number, Rule, RuleDefinition,
    RuleDefinitions, RuleSet, SpecialRules, Sum, Topic, Trial,
};
pub use term::{Takes, Term, capitalised, list, nearest};
