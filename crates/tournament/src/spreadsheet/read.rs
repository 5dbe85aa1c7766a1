//! Reads a spreadsheet of results as a ledger.

use std::collections::{BTreeMap, BTreeSet};

use army::Points;
use import::{
    Problem, Rejected,
    limits::MAX_FILE_BYTES,
    sheet::{self, Sheet, Tab},
};

use super::{
    columns::{self, ADVICE, PLAYERS, ROUND},
    line::{Line, numbered, round_heading, round_named},
    outcome::RowResult,
    rows::Rows,
};
use crate::{Ledger, PairedTable, Player, PlayerId, Report, Round, Source, name};

/// A ledger, and warnings about how it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Read {
    pub ledger: Ledger,
    pub warnings: Vec<Problem>,
}

/// Reads results from a workbook, or from text with any separator, in any order of columns or rows.
/// Or else it gives all that is wrong with them. The ledger has room for one more round.
pub fn read(bytes: &[u8]) -> Result<Read, Rejected> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Rejected::because(format!("The file is over {} MB.", MAX_FILE_BYTES >> 20)));
    }
    if let Some(tabs) = sheet::read_workbook(bytes) {
        return read_tabs(&tabs?);
    }
    let not_text =
        "This file is not text or a workbook. Save the results as .xlsx, .ods or UTF-8 CSV.";
    let decoded = sheet::decode(bytes).filter(|_| !bytes.starts_with(b"PK\x03\x04"));
    let decoded = decoded.ok_or_else(|| Rejected::because(not_text))?;
    if decoded.text.trim().is_empty() {
        return Err(Rejected::because("The file is empty."));
    }
    let sheet = columns::find(&sheet::Source::text(&decoded.text));
    let mut reader = Reader { warnings: Vec::from_iter(decoded.guess), ..Reader::default() };
    reader.take(&sheet.ok_or_else(|| Rejected::because(ADVICE))?, None, None)?;
    reader.finish()
}

/// Every sheet of games is read, since a workbook may have one for each round.
fn read_tabs(tabs: &[Tab]) -> Result<Read, Rejected> {
    let round_of = |tab: &Tab| round_named(&tab.name).or(numbered(&tab.name, &["rd", "r"]));
    let has_games = |tab: &Tab, sheet: &Sheet| {
        let mut rows = sheet.titles.iter().chain(&sheet.rows);
        let has_rounds = sheet.has(ROUND)
            || round_of(tab).is_some()
            || rows.any(|row| round_heading(row).is_some());
        tabs.len() == 1 || (has_rounds && sheet.has(PLAYERS[0]))
    };
    let (mut reader, mut others) = (Reader::default(), Vec::new());
    for tab in tabs {
        match columns::find(&tab.source).filter(|sheet| has_games(tab, sheet)) {
            Some(sheet) => reader.take(&sheet, round_of(tab), (tabs.len() > 1).then_some(tab))?,
            None => others.push(tab.name.as_str()),
        }
    }
    if others.len() == tabs.len() {
        return Err(Rejected::because(ADVICE));
    } else if !others.is_empty() {
        let others = others.join(", ");
        let warning = format!("These sheets have no rounds of games, and were left out: {others}.");
        reader.warnings.push(Problem::new(warning));
    }
    reader.finish()
}

/// A row, with its sheet if the file has several.
#[derive(Clone, Copy)]
struct RowPosition<'a> {
    line: usize,
    tab: Option<&'a Tab>,
}

impl RowPosition<'_> {
    fn problem(self, message: impl Into<String>) -> Problem {
        Problem::at(self.line, message).in_sheet(self.tab)
    }
}

#[derive(Default)]
struct Reader<'a> {
    lines: Vec<(RowPosition<'a>, Line)>,
    remarks: Vec<Player>,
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

impl<'a> Reader<'a> {
    fn take(
        &mut self,
        sheet: &Sheet,
        round: Option<usize>,
        tab: Option<&'a Tab>,
    ) -> Result<(), Rejected> {
        let located = |problems: Vec<Problem>| problems.into_iter().map(|it| it.in_sheet(tab));
        let rows = Rows::read(sheet, round)
            .map_err(|it| Rejected { problems: located(it.problems).collect() })?;
        self.lines
            .extend(rows.lines.into_iter().map(|(line, said)| (RowPosition { line, tab }, said)));
        self.remarks.extend(rows.remarks);
        self.ledger.scoring = rows.scoring.unwrap_or(self.ledger.scoring);
        self.problems.extend(located(rows.problems));
        self.warnings.extend(located(rows.warnings));
        Ok(())
    }

    fn finish(mut self) -> Result<Read, Rejected> {
        self.lines.sort_by_key(|(_, line)| line.place());
        self.has_roll = self.lists_the_field();
        self.warnings.extend(self.unplayed_round());
        for (at, line) in std::mem::take(&mut self.lines) {
            self.add(at, line);
            if self.known.len() > Ledger::MOST_PLAYERS {
                let most = Ledger::MOST_PLAYERS;
                return Err(at.problem(format!("An event has at most {most} players.")).into());
            }
        }
        std::mem::take(&mut self.remarks).into_iter().for_each(|remark| self.note(remark));
        Rejected::if_any(self.problems)?;
        if self.ledger.players.is_empty() {
            return Err(Rejected::because("There are no players. Enter each on a row of round 0."));
        }
        let empty =
            (1..).zip(&self.ledger.rounds).filter(|(_, round)| round.players().count() == 0);
        self.warnings.extend(empty.map(|(n, _)| Problem::new(format!("Round {n} has no rows."))));
        Ok(Read { ledger: self.ledger, warnings: self.warnings })
    }

    /// A warning if every game of the last round is 0-0, as some tools write games not yet played.
    fn unplayed_round(&self) -> Option<Problem> {
        let last = self.lines.last()?.1.place().0;
        let mut results = self.lines.iter().filter_map(|(_, line)| match line {
            Line::Game { round, result, .. } if *round == last => Some(*result),
            _ => None,
        });
        let goalless = RowResult { vp: [Some(Points::ZERO); 2], outcome: None };
        let is_unplayed = results.clone().count() > 1 && results.all(|it| it == goalless);
        is_unplayed.then(|| {
            Problem::new(format!(
                "Every game of round {last} is 0-0, and counts as a draw. Clear the VP of any that is not over."
            ))
        })
    }

    /// Whether round 0 has at least half of those who play the first round.
    fn lists_the_field(&self) -> bool {
        let first = self.lines.iter().map(|(_, line)| line.place().0).find(|round| *round > 0);
        let keys_in = |round| {
            let lines = self.lines.iter().filter(move |(_, line)| Some(line.place().0) == round);
            lines.flat_map(|(_, line)| line.names()).map(|name| name::key(name))
        };
        let entered: BTreeSet<_> = keys_in(Some(0)).collect();
        2 * keys_in(first).filter(|key| entered.contains(key)).count() >= keys_in(first).count()
    }

    fn add(&mut self, at: RowPosition<'a>, line: Line) {
        match line {
            Line::Entry(player) => self.enter(player, at),
            Line::Bye { round, player } => {
                let player = self.appear(player, round, at);
                self.round(round).byes.push(player);
            }
            Line::Game { round, players, result, .. } => {
                let players = players.map(|player| self.appear(player, round, at));
                let score = result.score().map_err(|fault| self.problems.push(at.problem(fault)));
                let report =
                    score.unwrap_or(None).map(|score| Report { score, by: Source::Organiser });
                self.round(round).tables.push(PairedTable { report, ..PairedTable::new(players) });
            }
        }
    }

    /// Adds what one of a player's own rows says of them.
    fn note(&mut self, remark: Player) {
        let id = self.known.get(&name::key(&remark.name)).map(|(id, _)| id);
        let Some(player) = id.and_then(|id| self.ledger.players.get_mut(id)) else { return };
        player.dropped |= remark.dropped;
        player.penalties.extend(remark.penalties);
        if !remark.club.is_empty() {
            player.club = remark.club;
        }
    }

    fn round(&mut self, number: usize) -> &mut Round {
        let rounds = &mut self.ledger.rounds;
        rounds.resize_with(number.max(rounds.len()), Round::default);
        &mut rounds[number - 1]
    }

    fn enter(&mut self, player: Player, at: RowPosition<'a>) {
        let Some((_, line)) = self.known.get(&name::key(&player.name)) else {
            self.admit(player, at);
            return;
        };
        let problem = format!(
            "{} is entered on line {line} too. Two players can't have one name: add an initial.",
            player.name
        );
        self.problems.push(at.problem(problem));
    }

    fn admit(&mut self, player: Player, at: RowPosition<'a>) -> PlayerId {
        let id = PlayerId(self.known.len() as u32 + 1);
        self.known.insert(name::key(&player.name), (id, at.line));
        self.ledger.players.insert(id, player);
        id
    }

    /// Whom a name in a round stands for.
    fn appear(&mut self, given: String, round: usize, at: RowPosition<'a>) -> PlayerId {
        let known = self.known.get(&name::key(&given)).map(|(id, _)| *id);
        let id = known.unwrap_or_else(|| self.newcomer(given, round, at));
        if let Some(line) = self.seen.insert((round, id), at.line) {
            let other = match line == at.line {
                true => "on both sides".into(),
                false => format!("here and on line {line}"),
            };
            let problem = format!(
                "{} is in round {round} twice, {other}. If two players have one name, add an initial.",
                self.ledger.name(id)
            );
            self.problems.push(at.problem(problem));
        }
        id
    }

    /// Someone who is not in round 0, nor in any earlier round.
    fn newcomer(&mut self, given: String, round: usize, at: RowPosition<'a>) -> PlayerId {
        let is_late = self.seen.first_key_value().is_some_and(|((first, _), _)| *first < round);
        let hint = || name::hint(&given, self.ledger.players.values().map(|it| it.name.as_str()));
        if self.has_roll {
            let problem = format!(
                "Nobody called {given} has entered.{} A new player needs a row in round 0.",
                hint()
            );
            self.problems.push(at.problem(problem));
        } else if is_late {
            let warning = format!(
                "{given} is new in round {round}, and was taken for a late entry.{}",
                hint()
            );
            self.warnings.push(at.problem(warning));
        }
        self.admit(Player::named(given), at)
    }
}
