//! What a row says of how its game went.

use army::Points;
use dice::Seat;
use import::sheet::yes_or_no;

use super::{
    columns::{LOSER, POINTS, RESULT, TICKS, VP, WINNER, heading},
    line::{Cells, is_blank},
};
use crate::{Outcome, Score, name};

/// How a draw is written under `winner`.
pub(super) const DRAW: &str = "draw";

/// As much of a result as one row gives, from the side of its first player.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RowResult {
    pub(super) vp: [Option<Points>; 2],
    pub(super) outcome: Option<Outcome>,
}

impl RowResult {
    /// This and the opponent's own row together, if they agree.
    pub(super) fn with_opponents(self, theirs: Self) -> Option<Self> {
        fn agreed<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<Option<T>> {
            (one.is_none() || other.is_none() || one == other).then(|| one.or(other))
        }
        let reversed = theirs.outcome.map(|outcome| match outcome {
            Outcome::Win => Outcome::Loss,
            Outcome::Draw => Outcome::Draw,
            Outcome::Loss => Outcome::Win,
        });
        let vp = [agreed(self.vp[0], theirs.vp[1])?, agreed(self.vp[1], theirs.vp[0])?];
        Some(Self { vp, outcome: agreed(self.outcome, reversed)? })
    }

    /// Nothing, for a game that is still being played.
    pub(super) fn score(self) -> Result<Option<Score>, &'static str> {
        let vp = match (self.vp, self.outcome) {
            ([None, None], None) => return Ok(None),
            ([None, None], Some(_)) => [Points::ZERO; 2],
            ([Some(first), Some(second)], _) => [first, second],
            _ => return Err("Give both players' VP, or neither for a game that is not over."),
        };
        let winner = match self.outcome {
            None => Score::by_vp(vp).winner,
            Some(Outcome::Win) => Some(Seat::FIRST),
            Some(Outcome::Draw) => None,
            Some(Outcome::Loss) => Some(Seat::SECOND),
        };
        Ok(Some(Score { vp, winner, conceded: false }))
    }
}

impl Cells<'_> {
    pub(super) fn vp(&self, seat: Seat) -> Result<Option<Points>, String> {
        let column = VP[seat.index()];
        match self.cell(column) {
            cell if is_blank(cell) => Ok(None),
            cell => {
                cell.parse().map(Some).map_err(|why| format!("Under {}, {why}.", heading(column)))
            }
        }
    }

    /// Where the VP are all there, a `result` that can't be read is only a warning.
    pub(super) fn result(
        &self,
        players: &[String; 2],
        warn: &mut impl FnMut(String),
    ) -> Result<RowResult, String> {
        let (winner, result) = (self.cell(WINNER), self.cell(RESULT));
        let vp = match both_scores(self.cell(VP[0])).filter(|_| !self.sheet.has(VP[1])) {
            Some(vp) => vp.map(Some),
            None => [self.vp(Seat::FIRST)?, self.vp(Seat::SECOND)?],
        };
        let [first, second] = players;
        let outcome =
            match (won_by(winner, players), outcome_in(result, players), both_scores(result)) {
                (Some(outcome), ..) => Some(outcome),
                (None, ..) if !is_blank(winner) => {
                    return Err(format!(
                        "The winner is \"{winner}\". Give {first}, {second} or \"{DRAW}\"."
                    ));
                }
                (None, Some(outcome), _) => Some(outcome),
                (None, None, Some(scores)) if vp == [None; 2] => {
                    return Ok(RowResult { vp: scores.map(Some), outcome: None });
                }
                (None, None, None) if !is_blank(result) => {
                    let fault = format!(
                        "The result is \"{result}\". Give win, loss, draw or a score such as 12-8."
                    );
                    if vp.contains(&None) {
                        return Err(fault);
                    }
                    warn(fault + " The VP decided it.");
                    None
                }
                _ => None,
            };
        let ticked = TICKS.into_iter().find(|(_, it)| yes_or_no(self.cell(*it)) == Some(true));
        let ticked = ticked.map(|(outcome, _)| outcome);
        // Under "Winner" and "Loser" the players of a drawn game have nowhere else to go.
        let is_sorted = self.sheet.has(LOSER);
        let outcome = if is_sorted { ticked.or(outcome) } else { outcome.or(ticked) };
        if let [Some(own), Some(other)] = vp
            && is_sorted
            && own <= other
            && (outcome, won_by(winner, players)) == (Some(Outcome::Win), Some(Outcome::Win))
        {
            warn(format!(
                "{first} was taken as the winner, with {own} VP to {other}. For a draw, put yes in a column headed \"{DRAW}\"."
            ));
        }
        Ok(RowResult {
            vp,
            outcome: outcome.or(self.is_level_on_points().then_some(Outcome::Draw)),
        })
    }

    /// Whether both players earned the same few points, as for a draw with a narrow lead in VP.
    fn is_level_on_points(&self) -> bool {
        let [own, other] = POINTS.map(|column| self.cell(column).parse::<Points>().ok());
        own == other && own.is_some_and(|it| it > Points::ZERO && it <= Points::whole(10))
    }
}

/// A winner by name or by side, or a draw.
fn won_by(cell: &str, players: &[String; 2]) -> Option<Outcome> {
    let key = Some(name::key(cell)).filter(|key| !key.is_empty())?;
    let named = |key: &str| players.iter().position(|player| name::key(player) == key);
    let who = [" won", " win"].iter().find_map(|it| key.rsplit_once(it)).map_or(&*key, |it| it.0);
    match (named(&key).or(named(who)), who.replace([' ', '(', ')'], "").as_str()) {
        (Some(0), _) | (None, "1" | "1.0" | "p1" | "player1" | "playera" | "home") => {
            Some(Outcome::Win)
        }
        (Some(_), _) | (None, "2" | "2.0" | "p2" | "player2" | "playerb" | "away") => {
            Some(Outcome::Loss)
        }
        (None, DRAW | "drawn" | "tie" | "tied") => Some(Outcome::Draw),
        _ => None,
    }
}

/// A bare number is not one, since 1 may be the first player or the points for a draw.
fn outcome_in(cell: &str, players: &[String; 2]) -> Option<Outcome> {
    const MARGINS: [&str; 7] =
        ["major", "minor", "crushing", "decisive", "solid", "marginal", "narrow"];
    let lower = cell.to_lowercase().replace('–', "-");
    let words: String = lower.split(' ').filter(|word| !MARGINS.contains(word)).collect();
    match words.as_str() {
        "w" | "win" | "won" | "victory" | "1-0" => Some(Outcome::Win),
        "l" | "loss" | "lost" | "lose" | "defeat" | "0-1" => Some(Outcome::Loss),
        "d" | "t" | "drew" | "½-½" | "1/2-1/2" | "0.5-0.5" => Some(Outcome::Draw),
        _ if cell.parse::<Points>().is_ok() => None,
        _ => won_by(cell, players),
    }
}

/// Reads "12-8" or "12 : 8".
fn both_scores(cell: &str) -> Option<[Points; 2]> {
    let (first, second) = cell.split_once(['-', '–', ':'])?;
    Some([first.parse().ok()?, second.parse().ok()?])
}
