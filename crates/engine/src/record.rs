//! What is stored of a game: an append-only list of records.
//!
//! These types are the file format and nothing else. State, questions and views are worked out
//! from them and are never stored. A change here needs a migration.

use std::sync::Arc;

use dice::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::RollShape;
pub use crate::digest::Digest;

/// Seconds since 1970, as the caller gave them. The engine only hands them back.
pub type Moment = u64;

/// An event's place among all of a game's events, from 0.
pub type EventIndex = usize;

/// A step on the agenda. Steps are numbered as they are put there.
pub type StepId = u32;

/// One accepted answer and all that followed from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record<Step, Fact> {
    pub at: Moment,
    /// There is none when a game starts, or when an upgrade changes what is asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reply: Option<Reply>,
    /// Shared with the journal, so that a live game holds each event once.
    pub events: Vec<Arc<Event<Step, Fact>>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub issued: Vec<Ticket>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawn: Vec<TicketId>,
}

/// The answer that a record began with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reply {
    pub ticket: TicketId,
    pub answer: Digest,
    /// The question, as it was put.
    pub question: String,
    pub private: bool,
}

/// A prompt's or an action's id. Each seat has its own count, so it tells nothing of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TicketId(pub Seat, pub u32);

/// An id, and the question that it stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    pub id: TicketId,
    pub question: Digest,
    /// The clock that runs on the question, and when it was started.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<(String, Moment)>,
}

/// A live game holds all of its events, so the large kinds are boxed and no list has room to spare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event<Step, Fact> {
    /// A step was started in a new lane: the game's first, or a seat's action.
    Started(Box<Step>),
    Answered(Box<Answered>),
    Rolled(Box<Rolled>),
    Concluded(Concluded<Step, Fact>),
    Proposed {
        by: Seat,
        motion: Motion,
        text: String,
        /// Whether it stays open while play goes on. In format 1, the next move ended a proposal.
        #[serde(default)]
        outlasts_play: bool,
    },
    /// A seat answered a proposal. The proposer's own "no" withdraws it.
    Voted {
        by: Seat,
        agrees: bool,
    },
    /// The events from `to` until this one no longer count.
    Rewound {
        to: EventIndex,
        why: Rewind,
    },
    /// A private answer no longer counts, and nobody else need know.
    Retracted {
        event: EventIndex,
    },
    Noted(Notice),
}

/// Something that bears on who can see a seat's secrets. Everyone is told, and no undo removes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Notice {
    /// Another seat, or with none the server's own machine, invited a new phone to a seat.
    Invited { seat: Seat, by: Option<Seat> },
    /// A seat is now on another phone.
    Moved(Seat),
    /// Its player's personal code opened a seat on one more device.
    Restored(Seat),
    /// A seat agreed that the game so far be saved with all of its secrets.
    Released(Seat),
    /// The game was deleted on a shared phone, which opened the lists that it had sealed there.
    Unsealed,
}

/// A choice that a step asked for or offered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answered {
    pub step: StepId,
    pub key: String,
    pub question: Digest,
    pub value: Value,
    pub private: bool,
}

/// A roll that a step called for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rolled {
    pub step: StepId,
    pub key: String,
    pub by: Seat,
    pub title: String,
    pub rule: Option<String>,
    pub roll: RollShape,
    pub faces: Vec<u8>,
    /// One count for each of the roll's classes.
    pub counts: Vec<u16>,
    pub manner: Manner,
    pub seen_by: SeenBy,
}

/// Where a roll's result came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Manner {
    App,
    Faces,
    Outcome,
    Overruled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeenBy {
    Everyone,
    Roller,
    Nobody,
}

/// The end of a step, which never runs again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Concluded<Step, Fact> {
    pub step: StepId,
    pub facts: Box<[Fact]>,
    pub then: Box<[Step]>,
    /// Whether an option was still lit, which may yet take this conclusion back.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lit: bool,
}

/// A change that needs everyone's consent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Undo { to: EventIndex },
    Overrule { roll: EventIndex, counts: Vec<u16> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rewind {
    Undo(Seat),
    Overrule,
    /// A lit option was taken after its step had ended.
    Option,
}

impl Reply {
    /// What anyone may call it.
    pub(crate) fn in_public(&self) -> String {
        match self.private {
            true => "a private answer".into(),
            false => format!("the answer to “{}”", self.question),
        }
    }
}

impl<Step, Fact> Event<Step, Fact> {
    /// Whether it is a move in the game, and not a vote, an undo or a notice.
    pub(crate) fn is_play(&self) -> bool {
        matches!(self, Self::Started(_) | Self::Answered(_) | Self::Rolled(_) | Self::Concluded(_))
    }

    /// Whether the other seats must not be able to tell that it happened.
    pub(crate) fn is_private(&self) -> bool {
        match self {
            Self::Answered(answered) => answered.private,
            Self::Rolled(rolled) => rolled.seen_by == SeenBy::Roller,
            Self::Retracted { .. } => true,
            _ => false,
        }
    }
}
