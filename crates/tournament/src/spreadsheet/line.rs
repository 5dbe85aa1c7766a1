//! What one row of the results says, taken by itself.

use army::Points;
use dice::Seat;
use import::sheet::{Row, Sheet, yes_or_no};

use super::columns::{CLUB, DROPPED, PENALTY, PLAYERS, ROUND, TABLE, VP, WINNER, heading};
use crate::{Ledger, Penalty, Player, Score, name};

/// How a draw is written under `winner`.
pub(super) const DRAW: &str = "draw";

pub(super) enum Line {
    /// A row of round 0.
    Entry(Player),
    Bye {
        round: usize,
        player: String,
    },
    Game {
        round: usize,
        table: Option<usize>,
        players: [String; 2],
        score: Option<Score>,
    },
    /// A subheading, a total or a remark.
    Note,
}

/// A row, and the table that it is in.
pub(super) struct Cells<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) row: &'a Row,
}

impl Cells<'_> {
    pub(super) fn round(&self) -> Option<usize> {
        let cell = self.sheet.cell(self.row, ROUND).to_lowercase();
        whole(["round", "rd", "r"].iter().find_map(|word| cell.strip_prefix(word)).unwrap_or(&cell))
    }

    pub(super) fn names(&self) -> [String; 2] {
        PLAYERS.map(|column| name::tidy(self.sheet.cell(self.row, column)))
    }

    /// `above` is the round of the row before, which a game with no round of its own shares, as
    /// under merged cells. `is_nobody` tells a word for a bye from a name.
    pub(super) fn read(
        &self,
        above: Option<usize>,
        is_nobody: impl Fn(&str) -> bool,
    ) -> Result<Line, String> {
        let (stated, [first, second]) = (self.sheet.cell(self.row, ROUND), self.names());
        let nameless = first.is_empty() && second.is_empty();
        if nameless && (self.round().is_none() || self.row.filled().count() == 1) {
            return Ok(Line::Note);
        }
        self.check_width()?;
        let round = match self.round() {
            Some(round) if round < Ledger::MOST_ROUNDS => round,
            Some(_) => return Err(format!("An event has at most {} rounds.", Ledger::MOST_ROUNDS)),
            None if !stated.is_empty() => {
                return Err(format!("\"{stated}\" is not a round's number."));
            }
            None => above
                .filter(|_| !first.is_empty() && !second.is_empty())
                .ok_or("This row has no round. Give one, or 0 only to enter a player.")?,
        };
        match (round, is_nobody(&first), is_nobody(&second)) {
            (0, ..) if !first.is_empty() && is_nobody(&second) => {
                self.entry(first).map(Line::Entry)
            }
            (0, ..) => Err("Round 0 only enters players: one to a row, under player1.".into()),
            (_, true, true) => Err("This row names no player.".into()),
            (_, false, true) => self.bye(round, first, Seat::SECOND),
            (_, true, false) => self.bye(round, second, Seat::FIRST),
            (_, false, false) => {
                let (players, table) = ([first, second], whole(self.sheet.cell(self.row, TABLE)));
                Ok(Line::Game { round, table, score: self.score(&players)?, players })
            }
        }
    }

    fn check_width(&self) -> Result<(), &'static str> {
        let width = self.sheet.header.as_ref().map_or(5, |header| header.cells.len());
        if self.row.cells.iter().skip(width).all(String::is_empty) {
            return Ok(());
        }
        Err(
            "This row has more cells than there are headings. Put quotes round a name that holds a separator.",
        )
    }

    fn entry(&self, name: String) -> Result<Player, String> {
        let [club, penalty, dropped] =
            [CLUB, PENALTY, DROPPED].map(|column| self.sheet.cell(self.row, column));
        let points = match penalty.trim_start_matches(['-', '−']) {
            "" => Some(0),
            size => whole(size).and_then(|size| u8::try_from(size).ok()),
        };
        let points = points.ok_or_else(|| {
            format!("{name}'s penalty, \"{penalty}\", should be from 0 to 255 points.")
        })?;
        Ok(Player {
            club: name::tidy(club),
            dropped: yes_or_no(dropped)
                .ok_or_else(|| format!("\"{dropped}\" under dropped should be yes or no."))?,
            penalties: Vec::from_iter(
                (points > 0).then(|| Penalty { points, reason: String::new() }),
            ),
            name,
        })
    }

    fn bye(&self, round: usize, player: String, empty: Seat) -> Result<Line, String> {
        match self.vp(empty)? {
            Some(vp) if vp != Points::ZERO => Err(format!(
                "{player}'s opponent has {vp} VP and no name. Give one, or clear the VP for a bye."
            )),
            _ => Ok(Line::Bye { round, player }),
        }
    }

    fn vp(&self, seat: Seat) -> Result<Option<Points>, String> {
        let column = VP[seat.index()];
        match self.sheet.cell(self.row, column) {
            cell if is_blank(cell) => Ok(None),
            cell => {
                cell.parse().map(Some).map_err(|why| format!("Under {}, {why}.", heading(column)))
            }
        }
    }

    /// Nothing, for a game that is still being played.
    fn score(&self, players: &[String; 2]) -> Result<Option<Score>, String> {
        let winner = self.sheet.cell(self.row, WINNER);
        let vp = match [self.vp(Seat::FIRST)?, self.vp(Seat::SECOND)?] {
            [None, None] if winner.is_empty() => return Ok(None),
            [None, None] => [Points::ZERO; 2],
            [Some(first), Some(second)] => [first, second],
            _ => {
                return Err("Give both players' VP, or neither for a game that is not over.".into());
            }
        };
        let is_named = |seat: &Seat| name::key(&players[seat.index()]) == name::key(winner);
        let winner = match Seat::BOTH.into_iter().find(is_named) {
            Some(seat) => Some(seat),
            None if winner.is_empty() => Score::by_vp(vp).winner,
            None if [DRAW, "tie"].contains(&name::key(winner).trim_matches(['(', ')'])) => None,
            None => {
                let [first, second] = players;
                return Err(format!(
                    "The winner is \"{winner}\". Give {first}, {second} or \"{DRAW}\"."
                ));
            }
        };
        Ok(Some(Score { vp, winner }))
    }
}

/// Whether a cell is empty, or has what people type in one that they mean to be.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell.to_lowercase().as_str(), "" | "-" | "–" | "—" | "n/a" | "#n/a" | "null")
}

/// A count, which a spreadsheet may have given decimals.
fn whole(cell: &str) -> Option<usize> {
    let number: Points = cell.parse().ok()?;
    (Points::whole(number.floor()) == number).then(|| number.floor() as usize)
}
