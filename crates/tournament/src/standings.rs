//! Ranking the players.

use std::{cmp::Ordering, collections::BTreeMap};

use rules::battle::score::Vp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Ledger, Outcome, PlayerId, Scoring, TieBreak};

/// A row of the standings. A table without a result counts for nothing yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Standing<'a> {
    /// From 1. Players whom nothing separates share one.
    pub rank: usize,
    pub id: PlayerId,
    pub name: &'a str,
    pub club: &'a str,
    /// With the penalty taken off.
    pub points: i32,
    pub strength: Strength,
    pub vp_difference: Vp,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub byes: u32,
    pub penalty: i32,
    pub dropped: bool,
}

/// The mean of each opponent's points per round, to the nearest hundredth. It is a mean and not a
/// sum, so that nobody is marked down for a bye, or for an opponent who came late or left early.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    JsonSchema,
    derive_more::Display,
)]
#[display("{}.{:02}", _0 / 100, _0 % 100)]
#[serde(into = "f64")]
#[schemars(with = "f64")]
pub struct Strength(u32);

impl From<Strength> for f64 {
    fn from(Strength(hundredths): Strength) -> Self {
        Self::from(hundredths) / 100.0
    }
}

/// What one player has done.
#[derive(Default)]
struct Tally {
    earned: u32,
    outcomes: Vec<Outcome>,
    byes: u32,
    vp_difference: Vp,
    opponents: Vec<PlayerId>,
}

/// Every count of rounds up to 16 divides it, so that rates are exact in all but the longest events.
const RATE_SCALE: u64 = 720_720;

impl Tally {
    fn count(&self, wanted: Outcome) -> u32 {
        self.outcomes.iter().map(|outcome| u32::from(*outcome == wanted)).sum()
    }

    /// Points per round, in parts of [`RATE_SCALE`].
    fn rate(&self) -> u64 {
        let rounds = self.outcomes.len() as u64 + u64::from(self.byes);
        (u64::from(self.earned) * RATE_SCALE).checked_div(rounds).unwrap_or(0)
    }

    fn strength(&self, everyone: &BTreeMap<PlayerId, Self>) -> Strength {
        let rates: u64 =
            self.opponents.iter().filter_map(|id| everyone.get(id)).map(Self::rate).sum();
        let parts = RATE_SCALE * self.opponents.len() as u64;
        Strength((100 * rates + parts / 2).checked_div(parts).unwrap_or(0) as u32)
    }
}

impl Ledger {
    /// Everyone who has entered, best first. Those who share a rank are in order of name.
    pub fn standings(&self) -> Vec<Standing<'_>> {
        let (tallies, idle) = (self.tallies(), Tally::default());
        let rows = self.players.iter().map(|(id, player)| {
            let tally = tallies.get(id).unwrap_or(&idle);
            Standing {
                rank: 0,
                id: *id,
                name: &player.name,
                club: &player.club,
                points: tally.earned as i32 - player.penalty(),
                strength: tally.strength(&tallies),
                vp_difference: tally.vp_difference,
                wins: tally.count(Outcome::Win),
                draws: tally.count(Outcome::Draw),
                losses: tally.count(Outcome::Loss),
                byes: tally.byes,
                penalty: player.penalty(),
                dropped: player.dropped,
            }
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_cached_key(|row| row.name.to_lowercase());
        rows.sort_by(|a, b| b.against(a, self.scoring));

        let mut rank = 1;
        for level in rows.chunk_by_mut(|a, b| a.against(b, self.scoring).is_eq()) {
            level.iter_mut().for_each(|row| row.rank = rank);
            rank += level.len();
        }
        rows
    }

    fn tallies(&self) -> BTreeMap<PlayerId, Tally> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for player in self.rounds.iter().flat_map(|round| &round.byes) {
            let tally = tallies.entry(*player).or_default();
            tally.earned += u32::from(self.scoring.bye);
            tally.byes += 1;
        }
        for (table, score) in self.tables().filter_map(|(_, table)| Some((table, table.score()?))) {
            for (seat, player) in table.seats() {
                let (tally, outcome) = (tallies.entry(player).or_default(), score.outcome(seat));
                let lead = score.vp[seat.index()] - score.vp[seat.opponent().index()];
                tally.earned += u32::from(self.scoring.points(outcome));
                tally.outcomes.push(outcome);
                tally.vp_difference = tally.vp_difference + lead;
                tally.opponents.push(table.opponent_of(seat));
            }
        }
        tallies
    }
}

impl Standing<'_> {
    /// "2-1-0": wins and byes, draws, and losses.
    pub fn record(&self) -> String {
        format!("{}-{}-{}", self.wins + self.byes, self.draws, self.losses)
    }

    pub fn tie_break(&self, by: TieBreak) -> String {
        match by {
            TieBreak::Strength => self.strength.to_string(),
            TieBreak::Vp => self.vp_difference.signed(),
        }
    }

    /// Remarks on the row: "bye, 2-point penalty, dropped out, Owls".
    pub fn about(&self) -> String {
        let remarks = [
            (self.byes == 1).then(|| "bye".to_owned()),
            (self.byes > 1).then(|| format!("{} byes", self.byes)),
            (self.penalty > 0).then(|| format!("{}-point penalty", self.penalty)),
            self.dropped.then(|| "dropped out".to_owned()),
            (!self.club.is_empty()).then(|| self.club.to_owned()),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Greater if it ranks higher.
    fn against(&self, other: &Self, scoring: Scoring) -> Ordering {
        let compare = |by| match by {
            TieBreak::Strength => self.strength.cmp(&other.strength),
            TieBreak::Vp => self.vp_difference.cmp(&other.vp_difference),
        };
        let [first, second] = scoring.tie_breaks().map(compare);
        self.points.cmp(&other.points).then(first).then(second)
    }
}
