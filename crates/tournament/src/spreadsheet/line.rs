//! What one row of the results says, taken by itself.

use army::Points;
use dice::Seat;
use import::sheet::{Column, Row, Sheet, yes_or_no};
use itertools::Itertools;

use super::{
    columns::{CLUB, DROPPED, PENALTY, PLAYERS, REASON, RESULT, ROUND, SURNAMES, TABLE},
    outcome::RowResult,
};
use crate::{Ledger, Penalty, Player, name};

/// The most that all of a player's penalties may add up to in a file.
const MOST_PENALTY: usize = 9999;

pub(super) enum Line {
    /// A row of round 0.
    Entry(Player),
    Bye {
        round: usize,
        player: String,
    },
    /// In a table without opponents the second player is blank, until the table's other row is met.
    Game {
        round: usize,
        table: Option<usize>,
        players: [String; 2],
        result: RowResult,
    },
}

impl Line {
    /// Its round, and its table if it has one.
    pub(super) fn place(&self) -> (usize, Option<usize>) {
        match *self {
            Self::Entry(_) => (0, None),
            Self::Bye { round, .. } => (round, None),
            Self::Game { round, table, .. } => (round, table),
        }
    }

    pub(super) fn names(&self) -> &[String] {
        match self {
            Self::Entry(Player { name: player, .. }) | Self::Bye { player, .. } => {
                std::slice::from_ref(player)
            }
            Self::Game { players, .. } => players,
        }
    }
}

/// What a row shares with those above it if it leaves that blank, as under merged cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Inherited {
    pub(super) round: Option<usize>,
    pub(super) table: Option<usize>,
}

/// A row, and the table that it is in.
#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) row: &'a Row,
}

impl Cells<'_> {
    pub(super) fn cell(&self, column: Column) -> &str {
        self.sheet.cell(self.row, column)
    }

    /// The round in its own column, or in a subheading such as "Round 2".
    pub(super) fn round(&self) -> Option<usize> {
        numbered(self.cell(ROUND), &["round", "rd", "r"]).or(round_heading(self.row))
    }

    pub(super) fn table(&self) -> Option<usize> {
        numbered(self.cell(TABLE), &["table", "t", "#"])
    }

    pub(super) fn names(&self) -> [String; 2] {
        [0, 1].map(|side| {
            name::tidy(&format!("{} {}", self.cell(PLAYERS[side]), self.cell(SURNAMES[side])))
        })
    }

    /// Nothing, for a subheading, a total or a remark. `is_nobody` tells a word for a bye from a name.
    pub(super) fn read(
        &self,
        above: Inherited,
        is_nobody: impl Fn(&str) -> bool,
        warn: &mut impl FnMut(String),
    ) -> Result<Option<Line>, String> {
        let (stated, [first, second]) = (self.cell(ROUND), self.names());
        let nameless = first.is_empty() && second.is_empty();
        let is_subheading = round_heading(self.row).is_some();
        if is_subheading || (nameless && (self.round().is_none() || self.row.filled().count() == 1))
        {
            return Ok(None);
        }
        if self.sheet.overflows(self.row)
            || (self.sheet.header.is_none()
                && self.row.cells.iter().skip(5).any(|it| !it.is_empty()))
        {
            return Err("This row has more cells than there are headings. Put quotes round a name that holds a separator.".into());
        }
        let has_opponents = self.sheet.has(PLAYERS[1]);
        // A name on its own, with no round, may as well be an entry as a bye.
        let shares_round = !first.is_empty() && !second.is_empty()
            || !has_opponents
            || !self.sheet.has(ROUND)
            || self.sheet.is_merged(self.row, ROUND);
        let round = match self.round() {
            None if !stated.is_empty() => {
                return Err(format!("\"{stated}\" is not a round's number."));
            }
            round => round
                .or(above.round.filter(|_| shares_round))
                .ok_or("This row has no round. Give one, or 0 only to enter a player.")?,
        };
        if round >= Ledger::MOST_ROUNDS {
            return Err(format!("An event has at most {} rounds.", Ledger::MOST_ROUNDS));
        }
        let says_bye = [RESULT, TABLE].iter().any(|it| self.cell(*it).eq_ignore_ascii_case("bye"));
        Ok(Some(match (round, is_nobody(&first), is_nobody(&second)) {
            (0, ..) if !first.is_empty() && is_nobody(&second) => Line::Entry(self.player(first)?),
            (0, ..) => {
                return Err("Round 0 only enters players: one to a row, under player1.".into());
            }
            (_, true, true) if !has_opponents && !first.is_empty() => return Ok(None),
            (_, true, true) => return Err("This row names no player.".into()),
            (_, false, true) if has_opponents || says_bye => {
                self.bye(round, first, Seat::SECOND)?
            }
            (_, true, false) => self.bye(round, second, Seat::FIRST)?,
            (_, false, _) => {
                let is_merged = !has_opponents && self.cell(TABLE).is_empty();
                let (players, table) =
                    ([first, second], if is_merged { above.table } else { self.table() });
                Line::Game { round, table, result: self.result(&players, warn)?, players }
            }
        }))
    }

    /// A player, with the club, penalty and dropping out that the row gives.
    pub(super) fn player(&self, name: String) -> Result<Player, String> {
        let [club, penalty, reason, dropped] =
            [CLUB, PENALTY, REASON, DROPPED].map(|it| self.cell(it));
        let points = match penalty.trim_start_matches(['-', '−']) {
            "" => Some(0),
            size => whole(size).filter(|size| *size <= MOST_PENALTY),
        };
        let points = points.ok_or_else(|| {
            format!("{name}'s penalty, \"{penalty}\", should be from 0 to {MOST_PENALTY} points.")
        })?;
        // One penalty is at most 255 points, and the cell has the sum of them all.
        let parts = (0..points).step_by(u8::MAX.into()).map(|given| Penalty {
            points: u8::try_from(points - given).unwrap_or(u8::MAX),
            reason: if given == 0 { name::tidy(reason) } else { String::new() },
        });
        Ok(Player {
            club: name::tidy(club),
            dropped: yes_or_no(dropped)
                .ok_or_else(|| format!("\"{dropped}\" under dropped should be yes or no."))?,
            penalties: parts.collect(),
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
}

/// The number of a row that says only "Round 2", perhaps with a remark after it.
pub(super) fn round_heading(row: &Row) -> Option<usize> {
    round_named(row.filled().exactly_one().ok()?)
}

/// Reads "Round 2" and "Round 2: Cleanse".
pub(super) fn round_named(text: &str) -> Option<usize> {
    let lower = text.to_lowercase();
    let rest = lower.strip_prefix("round")?.trim_start();
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// Whether a cell is empty, or has what people type in one that they mean to be.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(cell.to_lowercase().as_str(), "" | "-" | "–" | "—" | "n/a" | "#n/a" | "null")
}

/// A count, which may follow one of some words.
pub(super) fn numbered(cell: &str, words: &[&str]) -> Option<usize> {
    let cell = cell.to_lowercase();
    whole(words.iter().find_map(|word| cell.strip_prefix(word)).unwrap_or(&cell))
}

/// A count, which a spreadsheet may have given decimals.
fn whole(cell: &str) -> Option<usize> {
    let number: Points = cell.parse().ok()?;
    (Points::whole(number.floor()) == number).then(|| number.floor() as usize)
}
