//! A round, its tables and their results.

use std::cmp::Ordering;

use dice::Seat;
use rules::battle::score::Vp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Pairing, PlayerId};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Round {
    /// From table 1.
    pub tables: Vec<PairedTable>,
    /// Pairing gives at most one. An organiser may give more.
    pub byes: Vec<PlayerId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairedTable {
    /// In the order of their seats.
    pub players: [PlayerId; 2],
    /// The id of its game, if it has one. It opens the game to a spectator, so it is shown only
    /// as [`View::game`](crate::View::game) allows.
    pub game: Option<String>,
    pub report: Option<Report>,
}

/// One table of one round. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Place {
    pub round: usize,
    pub table: usize,
}

/// A result, and who reported it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Report {
    #[serde(flatten)]
    pub score: Score,
    pub by: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Game,
    Player(PlayerId),
    Organiser,
}

/// The winner need not have more VP: a player may concede, and a narrow lead may be a draw (4E-6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Score {
    pub vp: [Vp; 2],
    /// Nobody, in a draw.
    pub winner: Option<Seat>,
    /// Whether the loser gave the game up.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub conceded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

impl Score {
    /// The result in which more VP wins.
    pub fn by_vp(vp: [Vp; 2]) -> Self {
        let winner = match vp[0].cmp(&vp[1]) {
            Ordering::Greater => Some(Seat::FIRST),
            Ordering::Equal => None,
            Ordering::Less => Some(Seat::SECOND),
        };
        Self { vp, winner, conceded: false }
    }

    /// How a game of two players ended, if it has.
    pub fn of(game: &game::Game) -> Option<Self> {
        let (verdict, view) = (game.result()?, game.view(None));
        let [first, second] = &view.players[..] else { return None };
        let winner = verdict.winners.first().copied().filter(|_| !verdict.draw);
        let conceded = winner.is_some_and(|winner| game.has_conceded(winner.opponent()));
        Some(Self { vp: [first.vp, second.vp], winner, conceded })
    }

    pub fn outcome(self, seat: Seat) -> Outcome {
        match self.winner {
            None => Outcome::Draw,
            Some(winner) if winner == seat => Outcome::Win,
            Some(_) => Outcome::Loss,
        }
    }
}

impl PairedTable {
    pub fn new(players: [PlayerId; 2]) -> Self {
        Self { players, game: None, report: None }
    }

    pub fn score(&self) -> Option<Score> {
        self.report.map(|report| report.score)
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, PlayerId)> + use<> {
        Seat::BOTH.into_iter().zip(self.players)
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.seats().find(|(_, seated)| *seated == player).map(|(seat, _)| seat)
    }

    pub fn opponent_of(&self, seat: Seat) -> PlayerId {
        self.players[seat.opponent().index()]
    }
}

impl Round {
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.tables.iter().flat_map(|table| table.players).chain(self.byes.iter().copied())
    }

    /// A player's table, with its number, and their seat at it.
    pub fn table_of(&self, player: PlayerId) -> Option<(usize, &PairedTable, Seat)> {
        (1..).zip(&self.tables).find_map(|(number, at)| Some((number, at, at.seat_of(player)?)))
    }

    /// How many tables have no result.
    pub fn awaited(&self) -> usize {
        self.tables.iter().filter(|table| table.report.is_none()).count()
    }
}

impl From<Pairing> for Round {
    fn from(Pairing { tables, byes }: Pairing) -> Self {
        Self { tables: tables.into_iter().map(PairedTable::new).collect(), byes }
    }
}
