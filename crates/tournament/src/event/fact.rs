//! What is kept on disk of an event: its first [`Settings`], and these.
//!
//! Nothing here, nor in the types that it holds, may change its meaning once released. Add variants
//! and optional fields, or raise [`VERSION`] and migrate.

use std::sync::Arc;

use army::Roster;
use rules::{HouseRules, Prescribed};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Clock, Settings};
use crate::{Pairing, Penalty, Place, PlayerId, Score, Source};

/// The version of the stored form.
pub const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Amended(Settings),
    Entered {
        player: PlayerId,
        name: String,
        club: String,
    },
    Renamed {
        player: PlayerId,
        name: String,
        club: String,
    },
    Rated {
        player: PlayerId,
        rating: Option<u8>,
    },
    Listed {
        player: PlayerId,
        roster: Arc<Roster>,
    },
    Dropped(PlayerId),
    Returned(PlayerId),
    /// An entry that never played is struck out.
    Removed(PlayerId),
    /// A removed entry is put back, with its list.
    Reinstated(PlayerId),
    /// The organiser reads a player's list.
    Opened(PlayerId),
    /// The organiser makes a player a new private link.
    Relinked(PlayerId),
    Penalised {
        player: PlayerId,
        penalty: Penalty,
    },
    /// All of a player's penalties are lifted.
    Pardoned(PlayerId),
    Drafted(Pairing),
    DraftDiscarded,
    /// The next round begins, with a game for each table. A blank id is a table with no game.
    Published {
        pairing: Pairing,
        brief: Brief,
        games: Vec<String>,
    },
    /// The latest round, which has no results, is a draft again.
    TakenBack,
    /// Two players who have no table in the latest round get one, in place of any bye.
    Seated {
        players: [PlayerId; 2],
        game: String,
    },
    /// A table's result is given, corrected or withdrawn.
    Scored {
        place: Place,
        score: Option<Score>,
        by: Source,
    },
    /// One of its players says that a table's result is wrong.
    Disputed {
        place: Place,
        by: PlayerId,
    },
    Clocked(Clock),
}

/// What every table of a round is told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Brief {
    pub mission: Prescribed,
    /// In the organiser's words.
    pub note: String,
}

impl Brief {
    /// "Cleanse, Gamma. Lunch follows.", or nothing.
    pub fn text(&self, house: &HouseRules) -> String {
        let mission = self.mission.names(house).collect::<Vec<_>>().join(", ");
        let stop = if mission.is_empty() || self.note.is_empty() { "" } else { ". " };
        format!("{mission}{stop}{}", self.note)
    }
}
