//! Reads a spreadsheet of results as a ledger.

use std::collections::{BTreeMap, BTreeSet};

use import::{
    Problem, Rejected,
    limits::{MAX_ENTRIES, MAX_FILE_BYTES},
    sheet::{self, Sheet},
};

use super::{
    columns,
    line::{Cells, Line, is_blank},
};
use crate::{Ledger, Player, PlayerId, Report, Round, Source, Table, name};

/// A ledger, and what its keeper should know about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    pub ledger: Ledger,
    pub warnings: Vec<Problem>,
}

/// Reads results in any encoding, separator and order of columns or rows, or gives all that is
/// wrong with them. The ledger has the usual scoring, and room for one more round.
pub fn read(bytes: &[u8]) -> Result<Read, Rejected> {
    let sheet = columns::find(&text_of(bytes)?)?;
    if sheet.titles.len() + sheet.rows.len() >= MAX_ENTRIES {
        return Err(Rejected::because(format!("There are more than {MAX_ENTRIES} rows.")));
    }
    let mut reader = Reader::default();
    let lines = reader.lines(&sheet);
    reader.ledger_of(lines)?;
    Rejected::if_any(reader.problems)?;
    if reader.ledger.players.is_empty() {
        return Err(Rejected::because("There are no players. Enter each on a row of round 0."));
    }
    Ok(Read { ledger: reader.ledger, warnings: reader.warnings })
}

fn text_of(bytes: &[u8]) -> Result<String, Rejected> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Rejected::because(format!("The file is over {} MB.", MAX_FILE_BYTES >> 20)));
    }
    match sheet::decode(bytes).filter(|_| !bytes.starts_with(b"PK\x03\x04")) {
        Some(text) if text.trim().is_empty() => Err(Rejected::because("The file is empty.")),
        Some(text) => Ok(text),
        None => Err(Rejected::because("This file is not text. Save the results as CSV.")),
    }
}

#[derive(Default)]
struct Reader {
    ledger: Ledger,
    /// By the key of the name: the player, and the line that first named them.
    known: BTreeMap<String, (PlayerId, usize)>,
    /// Whether round 0 is meant to name everyone, and not only those who came late.
    has_roll: bool,
    /// The line on which each player appears in each round.
    seen: BTreeMap<(usize, PlayerId), usize>,
    problems: Vec<Problem>,
    warnings: Vec<Problem>,
}

impl Reader {
    /// What each row says, with its line, in order of round and table.
    fn lines(&mut self, sheet: &Sheet) -> Vec<(usize, Line)> {
        let rows = || sheet.rows.iter().map(|row| Cells { sheet, row });
        let entries = rows().filter(|cells| cells.round() == Some(0));
        let entered: BTreeSet<_> = entries.map(|cells| name::key(&cells.names()[0])).collect();
        let is_nobody = |cell: &str| {
            let key = name::key(cell);
            let means_nobody = is_blank(cell) || key.trim_matches(['(', ')']) == "bye";
            cell.is_empty() || (means_nobody && !entered.contains(&key))
        };

        let first = rows().filter_map(|cells| cells.round()).filter(|round| *round > 0).min();
        let starters = rows().filter(|cells| first.is_some() && cells.round() == first);
        let (on_roll, off_roll): (Vec<_>, Vec<_>) = starters
            .flat_map(|cells| cells.names())
            .filter(|name| !is_nobody(name))
            .partition(|name| entered.contains(&name::key(name)));
        self.has_roll = on_roll.len() >= off_roll.len();

        let (mut lines, mut above) = (Vec::new(), None);
        for cells in rows() {
            let at = cells.row.line;
            match cells.read(above, is_nobody) {
                Ok(Line::Note) if cells.round().is_some() => {}
                Ok(Line::Note) => {
                    self.warnings
                        .push(Problem::at(at, "This row names no player, so it was left out."));
                }
                Ok(line) => lines.push((at, line)),
                Err(problem) => self.problems.push(Problem::at(at, problem)),
            }
            above = cells.round().or(above);
        }
        lines.sort_by_key(|(_, line)| match *line {
            Line::Entry(_) | Line::Note => (0, None),
            Line::Bye { round, .. } => (round, None),
            Line::Game { round, table, .. } => (round, table),
        });
        lines
    }

    fn ledger_of(&mut self, lines: Vec<(usize, Line)>) -> Result<(), Rejected> {
        for (at, line) in lines {
            match line {
                Line::Entry(player) => self.enter(player, at),
                Line::Bye { round, player } => {
                    let player = self.appear(player, round, at);
                    self.round(round).byes.push(player);
                }
                Line::Game { round, players, score, .. } => {
                    let players = players.map(|player| self.appear(player, round, at));
                    let report = score.map(|score| Report { score, by: Source::Organiser });
                    self.round(round).tables.push(Table { report, ..Table::new(players) });
                }
                Line::Note => {}
            }
            if self.known.len() > Ledger::MOST_PLAYERS {
                let most = Ledger::MOST_PLAYERS;
                return Err(Problem::at(at, format!("An event has at most {most} players.")).into());
            }
        }
        let empty =
            (1..).zip(&self.ledger.rounds).filter(|(_, round)| round.players().count() == 0);
        self.warnings.extend(empty.map(|(n, _)| Problem::new(format!("Round {n} has no rows."))));
        Ok(())
    }

    fn round(&mut self, number: usize) -> &mut Round {
        let rounds = &mut self.ledger.rounds;
        rounds.resize_with(number.max(rounds.len()), Round::default);
        &mut rounds[number - 1]
    }

    fn enter(&mut self, player: Player, at: usize) {
        let Some((_, line)) = self.known.get(&name::key(&player.name)) else {
            self.admit(player, at);
            return;
        };
        let problem = format!(
            "{} is entered on line {line} too. Two players can't have one name: add an initial.",
            player.name
        );
        self.problems.push(Problem::at(at, problem));
    }

    fn admit(&mut self, player: Player, at: usize) -> PlayerId {
        let id = PlayerId(self.known.len() as u32 + 1);
        self.known.insert(name::key(&player.name), (id, at));
        self.ledger.players.insert(id, player);
        id
    }

    /// Whom a name in a round stands for.
    fn appear(&mut self, given: String, round: usize, at: usize) -> PlayerId {
        let known = self.known.get(&name::key(&given)).map(|(id, _)| *id);
        let id = known.unwrap_or_else(|| self.stranger(given, round, at));
        if let Some(line) = self.seen.insert((round, id), at) {
            let other = if line == at {
                "on both sides".into()
            } else {
                format!("here and on line {line}")
            };
            let problem = format!(
                "{} is in round {round} twice, {other}. If two players have one name, add an initial.",
                self.ledger.name(id)
            );
            self.problems.push(Problem::at(at, problem));
        }
        id
    }

    /// Someone who is not in round 0, nor in any earlier round.
    fn stranger(&mut self, given: String, round: usize, at: usize) -> PlayerId {
        let is_late = self.seen.first_key_value().is_some_and(|((first, _), _)| *first < round);
        let hint = || name::hint(&given, self.ledger.players.values().map(|it| it.name.as_str()));
        if self.has_roll {
            let problem = format!(
                "Nobody called {given} has entered.{} A new player needs a row in round 0.",
                hint()
            );
            self.problems.push(Problem::at(at, problem));
        } else if is_late {
            let warning = format!(
                "{given} is new in round {round}, and was taken for a late entry.{}",
                hint()
            );
            self.warnings.push(Problem::at(at, warning));
        }
        self.admit(Player::named(given), at)
    }
}
