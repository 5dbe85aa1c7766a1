//! The agenda, prompts, answers and undo. It knows no wargame. Internal to Sandtable.
//!
//! A game is a [`Ruleset`]: state, short steps that read it, and the facts that they conclude.
//! A step takes its dice and its players' choices from a [`Table`]. The [`Referee`] is the table
//! for people: it runs a step until it needs an answer, asks for that, and runs it again.
//! [`Autoplay`] is the table for scripts, bots and odds.

mod agenda;
mod any_table;
mod autoplay;
mod digest;
#[cfg(any(test, feature = "harness"))]
pub mod harness;
mod question;
pub mod record;
mod referee;
mod ruleset;
mod story;
#[cfg(test)]
mod tests;

pub use any_table::AnyTable;
pub use autoplay::{Autoplay, Policy, Stall, Suggestions, play_out};
pub use dice::Seat;
pub use question::{
    Advice, Ask, Card, Chance, Choice, Clock, Field, Fields, Figure, Filled, Input, Meter, Outlook,
    Preset, Preview, Question, Refusal, Reminder, Request, Role, RollClass, RollShape, Settings,
    Shape, Then, ToRoll,
};
pub use referee::{AnswerError, Corrupt, Journal, Prompt, Referee, Waiting};
pub use ruleset::{Hand, Outcome, Ruleset, Table, Unanswered};
pub use story::{Audience, Line, Marked, Thrown};
