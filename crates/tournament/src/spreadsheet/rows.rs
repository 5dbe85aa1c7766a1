//! What the rows of one table say: a line for each entry, game and bye.

use std::collections::BTreeSet;

use import::{Problem, Rejected, limits::MAX_ENTRIES, sheet::Sheet};

use super::{
    columns::{self, DROPPED, PENALTY, SCORING},
    games,
    line::{Cells, Inherited, Line, is_blank, round_heading},
    scoring,
};
use crate::{Player, Scoring, name};

/// What stands in for the opponent of a player who has none.
const BYES: [&str; 7] = ["bye", "no opponent", "none", "nobody", "freilos", "exempt", "descanso"];

/// Each line and remark has the number of its row.
#[derive(Default)]
pub(super) struct Rows {
    pub(super) lines: Vec<(usize, Line)>,
    /// What a player's own row in a round says of their club, penalty and dropping out.
    pub(super) remarks: Vec<Player>,
    pub(super) scoring: Option<Scoring>,
    pub(super) problems: Vec<Problem>,
    pub(super) warnings: Vec<Problem>,
}

impl Rows {
    /// `round` is that of any rows that give none, as on a sheet called "Round 2".
    pub(super) fn read(sheet: &Sheet, round: Option<usize>) -> Result<Self, Rejected> {
        if sheet.titles.len() + sheet.rows.len() >= MAX_ENTRIES {
            return Err(Rejected::because(format!("There are more than {MAX_ENTRIES} rows.")));
        }
        Rejected::if_any(sheet.unclosed_quotes())?;
        let round = sheet.titles.iter().rev().find_map(round_heading).or(round);
        columns::check(sheet, round.or(sheet.rows.first().and_then(round_heading)).is_some())?;

        let all = || sheet.rows.iter().map(|row| Cells { sheet, row });
        let entries = all().filter(|cells| cells.round() == Some(0));
        let entered: BTreeSet<_> = entries.map(|cells| name::key(&cells.names()[0])).collect();
        let is_nobody = |cell: &str| {
            let key = name::key(cell);
            let means_nobody =
                is_blank(cell) || BYES.contains(&key.trim_matches(['(', ')', '-', '*', ' ']));
            cell.is_empty() || (means_nobody && !entered.contains(&key))
        };
        let (mut rows, mut above) = (Self::default(), Inherited { round, table: None });
        for cells in all() {
            if cells.round().is_some_and(|round| Some(round) != above.round) {
                above = Inherited { round: cells.round(), table: None };
            }
            if let Err(problem) = rows.add(cells, above, is_nobody) {
                rows.problems.push(Problem::at(cells.row.line, problem));
            }
            // A table has room for one more row under its number.
            above.table = cells.table();
        }
        rows.lines = games::joined(rows.lines, &mut rows.problems, &mut rows.warnings);
        Ok(rows)
    }

    fn add(
        &mut self,
        cells: Cells<'_>,
        above: Inherited,
        is_nobody: impl Fn(&str) -> bool,
    ) -> Result<(), String> {
        let (at, has_scoring) = (cells.row.line, !cells.cell(SCORING).is_empty());
        if has_scoring {
            let scoring = scoring::read(cells.cell(SCORING))?;
            if *self.scoring.get_or_insert(scoring) != scoring {
                return Err("An earlier row gives another scoring. Keep one.".into());
            }
        }
        let mut warn = |warning| self.warnings.push(Problem::at(at, warning));
        let Some(line) = cells.read(above, is_nobody, &mut warn)? else {
            if cells.round().is_none() && !has_scoring && cells.names()[0].is_empty() {
                warn("This row names no player, so it was left out.".into());
            }
            return Ok(());
        };
        match &line {
            Line::Entry(_) => {}
            Line::Bye { player, .. } | Line::Game { players: [player, _], .. }
                if columns::is_by_player(cells.sheet) =>
            {
                self.remarks.push(cells.player(player.clone())?);
            }
            _ if [PENALTY, DROPPED]
                .iter()
                .any(|it| import::sheet::yes_or_no(cells.cell(*it)) != Some(false)) =>
            {
                warn("A penalty or a drop counts only on its player's row in round 0, so this was left out.".into());
            }
            _ => {}
        }
        self.lines.push((at, line));
        Ok(())
    }
}
