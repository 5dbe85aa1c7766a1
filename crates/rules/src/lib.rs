//! The editions and the house-rule systems. Internal to Sandtable.
//!
//! [`battle`] holds what every game has: forces, a table, turns and a score. Each edition and
//! system is a folder beside it with some state of its own, a `Step` for each thing that it asks
//! or rolls, and a `Fact` for each thing that it concludes. Steps and facts are stored, so their
//! names and fields are part of the file format.

pub mod attack;
pub mod battle;
mod briefing;
mod chart;
mod checklist;
pub mod combat;
mod counts;
mod edition;
pub mod engagement;
pub mod fog_bank;
pub mod fourth;
mod guesses;
pub mod house;
pub mod kr;
pub mod master_roster;
pub mod odds;
mod prescribed;
mod report;
pub mod rulebook;
mod scatter;
pub mod sixth;
mod terms;
mod words;

pub use briefing::{Item, Section};
pub use checklist::{Checklist, Task};
pub use edition::Edition;
pub use house::HouseRules;
pub use prescribed::Prescribed;
pub use report::{Finding, Report};
use serde::{Deserialize, Serialize};
pub use terms::{Bot, Module, Scenario, Terms};

/// Declares an enum with a variant for each part of the rules, and the conversions into it.
macro_rules! gather {
    ($(#[$doc:meta])* $name:ident { $($variant:ident($part:ty),)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name {
            $($variant($part),)*
        }

        $(impl From<$part> for $name {
            fn from(part: $part) -> Self {
                Self::$variant(part)
            }
        })*
    };
}

gather! {
    /// Anything that can be on a game's agenda.
    Step {
        Stage(Stage),
        Forces(battle::forces::Step),
        Field(battle::field::Step),
        Turns(battle::turns::Step),
        Score(battle::score::Step),
        Fourth(fourth::Step),
        Sixth(sixth::Step),
        MasterRoster(master_roster::Step),
        Engagement(engagement::Step),
        FogBank(fog_bank::Step),
        Combat(combat::Step),
        Kr(kr::Step),
 Screen(kr::screen::Step),
    }
}

gather! {
    /// Anything that a game can conclude.
    Fact {
        Forces(battle::forces::Fact),
        Field(battle::field::Fact),
        Turns(battle::turns::Fact),
        Score(battle::score::Fact),
        Fourth(fourth::Fact),
        Sixth(sixth::Fact),
        MasterRoster(master_roster::Fact),
        Engagement(engagement::Fact),
        FogBank(fog_bank::Fact),
        Combat(combat::Fact),
        Kr(kr::Fact),
 Screen(kr::screen::Fact),
    }
}

/// A point in a game at which its edition and modules all have a say in what comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Opening,
    Round,
    /// The turns of a round, once their order is known.
    Turns,
    Turn(dice::Seat),
    EndOfRound,
    /// The end by concession or wipe-out, with the score as it stands.
    Forfeit,
}

pub type Outcome = engine::Outcome<Step, Fact>;

/// What running a step at a table of type `T` gives.
pub type Played<T> = Result<Outcome, <T as dice::Dice>::Wait>;
