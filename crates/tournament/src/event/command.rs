//! What people ask of an event, from a page or a program.

use std::sync::Arc;

use dice::Seeded;
use engine::{Refusal, record::Moment};
use rules::{Prescribed, battle::score::Vp};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{
    Brief, Clock, Denied, Event, Fact, Proposal, Role,
    permit::{NOT_A_PARTY, ORGANISER_ONLY},
};
use crate::{Pairing, Penalty, Place, PlayerId, Score, name::tidy};

/// A player may send `hand_in`, `drop_out`, `score` and `dispute`, for themselves. The rest are the
/// organiser's.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    /// Changes the settings. The rules and the scoring are fixed once round one has begun.
    Amend {
        settings: Proposal,
    },
    Rename {
        player: PlayerId,
        name: String,
        #[serde(default)]
        club: String,
    },
    /// Sets a Strategy Rating, which outranks the roster's, or with none leaves it to the roster.
    Rate {
        player: PlayerId,
        rating: Option<u8>,
    },
    /// Hands in the JSON of `roster show`, or a file's text.
    HandIn {
        player: PlayerId,
        roster: Value,
    },
    /// Lets the organiser read a player's list, and tells the player so.
    OpenList {
        player: PlayerId,
    },
    /// The player stays in the standings, and is paired no more.
    DropOut {
        player: PlayerId,
    },
    /// Undoes `drop_out` or `remove`.
    Readmit {
        player: PlayerId,
    },
    /// Strikes out an entry that has not been in a round.
    Remove {
        player: PlayerId,
    },
    /// Takes tournament points away.
    Penalise {
        player: PlayerId,
        points: u8,
        #[serde(default)]
        reason: String,
    },
    /// Lifts all of a player's penalties.
    Pardon {
        player: PlayerId,
    },
    /// Makes a draft of the next round, in place of any other.
    Pair,
    /// Puts each of two players where the other is in the draft.
    Swap {
        players: [PlayerId; 2],
    },
    /// Gives the whole draft by name, from table 1. A player with a blank opponent has a bye.
    Draft {
        tables: Vec<[String; 2]>,
    },
    DiscardDraft,
    /// Makes the draft the next round, with a game for each table. 4th edition's standard missions
    /// are played at one level on every table, which is Gamma unless another is given.
    Publish {
        #[serde(default)]
        mission: Prescribed,
        #[serde(default)]
        note: String,
    },
    /// Makes the latest round a draft again, if it has no results. Its games are abandoned.
    TakeBack,
    /// Gives two players who have no table in the latest round one, in place of any bye.
    AddTable {
        players: [PlayerId; 2],
    },
    /// Gives or corrects a result. More VP wins, unless there is a `winner` or it is a `draw`.
    Score {
        round: usize,
        table: usize,
        /// In the order of the table's players.
        vp: [Vp; 2],
        winner: Option<PlayerId>,
        #[serde(default)]
        draw: bool,
        /// Whether the `winner`'s opponent gave the game up.
        #[serde(default)]
        conceded: bool,
    },
    /// A player tells the organiser that their table's result is wrong.
    Dispute {
        round: usize,
        table: usize,
    },
    /// Withdraws a result. A game that has finished then reports its own again.
    ClearScore {
        round: usize,
        table: usize,
    },
    StartClock,
    StopClock,
    /// Adds minutes to the round's clock, or takes them off.
    ExtendClock {
        minutes: i16,
    },
}

impl Event {
    /// The fact that a command stands for, which is still to be [checked](Self::check).
    /// New tables have no games in it yet.
    pub fn decide(
        &self,
        role: Role,
        command: Command,
        now: Moment,
        dice: &mut Seeded,
    ) -> Result<Fact, Denied> {
        let is_for_players = matches!(
            command,
            Command::HandIn { .. }
                | Command::DropOut { .. }
                | Command::Score { .. }
                | Command::Dispute { .. }
        );
        if role != Role::Organiser && !is_for_players {
            return Err(Denied::Forbidden(ORGANISER_ONLY));
        }
        Ok(match command {
            Command::Amend { settings } => Fact::Amended(self.settings.clone().with(settings)?),
            Command::Rename { player, name, club } => {
                Fact::Renamed { player, name: tidy(&name), club: tidy(&club) }
            }
            Command::Rate { player, rating } => Fact::Rated { player, rating },
            Command::HandIn { player, roster } => Fact::Listed {
                player,
                roster: Arc::new(self.terms.admit(&roster).map_err(Refusal)?),
            },
            Command::DropOut { player } => Fact::Dropped(player),
            Command::OpenList { player } => Fact::Opened(player),
            Command::Readmit { player } if self.removed.contains_key(&player) => {
                Fact::Reinstated(player)
            }
            Command::Readmit { player } => Fact::Returned(player),
            Command::Remove { player } => Fact::Removed(player),
            Command::Penalise { player, points, reason } => {
                Fact::Penalised { player, penalty: Penalty { points, reason: tidy(&reason) } }
            }
            Command::Pardon { player } => Fact::Pardoned(player),
            Command::Pair => Fact::Drafted(self.ledger.pair(dice)),
            Command::Swap { players } => Fact::Drafted(self.drafted()?.swapped(players)),
            Command::Draft { tables } => {
                let rows = tables.iter().map(|[one, other]| [one.as_str(), other.as_str()]);
                Fact::Drafted(self.ledger.read_pairing(rows)?)
            }
            Command::DiscardDraft => Fact::DraftDiscarded,
            Command::Publish { mission, note } => {
                let brief =
                    Brief { mission: self.terms.scenario.on_one_scale(mission), note: tidy(&note) };
                Fact::Published { pairing: self.drafted()?, brief, games: Vec::new() }
            }
            Command::TakeBack => Fact::TakenBack,
            Command::AddTable { players } => Fact::Seated { players, game: String::new() },
            Command::Score { round, table, vp, winner, draw, conceded } => {
                let (place, by) = (Place { round, table }, role.source()?);
                Refusal::unless(vp.iter().all(|vp| *vp >= Vp::ZERO), "VP can't be negative.")?;
                Refusal::unless(!conceded || winner.is_some(), "A concession needs a winner.")?;
                let score = Score { conceded, ..self.score(place, vp, winner, draw)? };
                Fact::Scored { place, score: Some(score), by }
            }
            Command::Dispute { round, table } => {
                let by = role.player().ok_or(Denied::Forbidden(NOT_A_PARTY))?;
                Fact::Disputed { place: Place { round, table }, by }
            }
            Command::ClearScore { round, table } => {
                Fact::Scored { place: Place { round, table }, score: None, by: role.source()? }
            }
            Command::StartClock => Fact::Clocked(self.round_clock()?.started(now)),
            Command::StopClock => Fact::Clocked(self.round_clock()?.stopped(now)),
            Command::ExtendClock { minutes } => {
                Fact::Clocked(self.round_clock()?.extended(minutes))
            }
        })
    }

    fn drafted(&self) -> Result<Pairing, Refusal> {
        let pairing = self.draft.as_ref().map(|draft| draft.pairing.clone());
        pairing.ok_or_else(|| Refusal::new("There is no draft. Pair the round first."))
    }

    fn score(
        &self,
        place: Place,
        vp: [Vp; 2],
        winner: Option<PlayerId>,
        draw: bool,
    ) -> Result<Score, Refusal> {
        let table =
            self.ledger.table(place).ok_or_else(|| Refusal::new("There is no such table."))?;
        let [first, second] = table.players.map(|player| self.ledger.name(player));
        match (winner.map(|winner| table.seat_of(winner)), draw) {
            (None, false) => Ok(Score::by_vp(vp)),
            (None, true) => Ok(Score { vp, winner: None, conceded: false }),
            (Some(_), true) => Err(Refusal::new("A draw has no winner.")),
            (Some(None), _) => {
                Err(Refusal::new(format!("The winner must be {first} or {second}.")))
            }
            (Some(winner), _) => Ok(Score { vp, winner, conceded: false }),
        }
    }

    fn round_clock(&self) -> Result<Clock, Refusal> {
        self.clock().ok_or_else(|| Refusal::new("This tournament has no clock."))
    }
}
