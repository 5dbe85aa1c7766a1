//! The public record of an event.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{PairedTable, Place, Round, Scoring, name};

/// Players are numbered from 1, in the order in which they entered.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    derive_more::Display,
)]
pub struct PlayerId(pub u32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    /// Blank for none.
    pub club: String,
    /// One who has dropped out stays in the standings, and is not paired.
    pub dropped: bool,
    pub penalties: Vec<Penalty>,
}

/// Tournament points taken away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Penalty {
    pub points: u8,
    pub reason: String,
}

/// "2-point penalty: Late back from lunch".
impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.reason.is_empty() { "" } else { ": " };
        write!(f, "{}-point penalty{colon}{}", self.points, self.reason)
    }
}

impl Player {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn penalty(&self) -> i32 {
        self.penalties.iter().map(|penalty| i32::from(penalty.points)).sum()
    }
}

/// Who is playing, who has met whom, and with what result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub scoring: Scoring,
    pub players: BTreeMap<PlayerId, Player>,
    pub rounds: Vec<Round>,
}

impl Ledger {
    pub const MOST_PLAYERS: usize = 1024;
    pub const MOST_ROUNDS: usize = 99;

    pub fn name(&self, player: PlayerId) -> &str {
        self.players.get(&player).map_or("Nobody", |player| &player.name)
    }

    /// Whoever goes by this name, in any letter case.
    pub fn find(&self, wanted: &str) -> Option<PlayerId> {
        let wanted = name::key(wanted);
        self.players.iter().find(|(_, player)| name::key(&player.name) == wanted).map(|(id, _)| *id)
    }

    /// Those who are to be paired.
    pub fn active(&self) -> impl Iterator<Item = PlayerId> {
        self.players.iter().filter(|(_, player)| !player.dropped).map(|(id, _)| *id)
    }

    /// Whether a player has had a table or a bye.
    pub fn has_played(&self, player: PlayerId) -> bool {
        self.rounds.iter().any(|round| round.players().any(|other| other == player))
    }

    /// A round by its number, from 1.
    pub fn round(&self, number: usize) -> Option<&Round> {
        self.rounds.get(number.checked_sub(1)?)
    }

    pub fn table(&self, place: Place) -> Option<&PairedTable> {
        self.round(place.round)?.tables.get(place.table.checked_sub(1)?)
    }

    pub(crate) fn table_mut(&mut self, place: Place) -> Option<&mut PairedTable> {
        let round = self.rounds.get_mut(place.round.checked_sub(1)?)?;
        round.tables.get_mut(place.table.checked_sub(1)?)
    }

    /// Every table of every round, in order.
    pub fn tables(&self) -> impl Iterator<Item = (Place, &PairedTable)> {
        (1..).zip(&self.rounds).flat_map(|(round, played)| {
            (1..).zip(&played.tables).map(move |(table, at)| (Place { round, table }, at))
        })
    }

    /// The table at which a game is played, unless its round was taken back.
    pub fn table_with(&self, game: &str) -> Option<(Place, &PairedTable)> {
        self.tables().find(|(_, table)| table.game.as_deref() == Some(game))
    }

    /// "Before round 1", "During round 1" or "After round 1".
    pub fn progress(&self) -> String {
        match self.rounds.last().map(Round::awaited) {
            None => "Before round 1".into(),
            Some(0) => format!("After round {}", self.rounds.len()),
            Some(_) => format!("During round {}", self.rounds.len()),
        }
    }

    /// A warning, if some who are to be paired had no table or bye in the latest round.
    pub fn absences(&self) -> Option<String> {
        let present: BTreeSet<_> = self.rounds.last()?.players().collect();
        let absent = self.active().filter(|player| !present.contains(player));
        let (names, round) = (absent.map(|player| self.name(player)).join(", "), self.rounds.len());
        (!names.is_empty()).then(|| {
            format!(
                "Missed round {round}, and paired all the same: {names}. For anyone who has left, \
                 put yes under \"dropped\" on their row in round 0."
            )
        })
    }

    /// A warning, if so many rounds would run the players out of new opponents.
    pub fn too_many_rounds(&self, rounds: usize) -> Option<String> {
        let players = self.active().count();
        // In an odd field, the bye is one more thing to meet.
        let fresh = (players + players % 2).checked_sub(1).filter(|_| players > 1)?;
        (rounds > fresh).then(|| {
            format!(
                "There are more rounds than opponents: {players} players have new ones for only \
                 {fresh} of {rounds} rounds, so some will meet again."
            )
        })
    }
}
