//! Finding the row of headings, and which column each heads.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use itertools::Itertools;

use super::Row;
use crate::spelling;

const ROWS_ABOVE_HEADER: usize = 50;
const WIDEST_TABLE: usize = 256;
const LONGEST_HEADING: usize = 200;

/// A column, as the headings that it may go by, the likeliest first. Letter case, spaces and
/// punctuation do not matter, nor does a remark in brackets unless a heading includes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub &'static [&'static str]);

/// The headings of some columns.
pub(super) struct Known<'a> {
    columns: &'a [Column],
    /// For each heading's key: how likely it is, from 0, and its place in `columns`.
    ranks: BTreeMap<String, (usize, usize)>,
}

/// A table's headings.
pub(super) struct Found {
    /// Which rows they take up.
    pub(super) at: Range<usize>,
    pub(super) header: Row,
    pub(super) places: Vec<(Column, usize)>,
}

impl<'a> Known<'a> {
    pub(super) fn new(columns: &'a [Column]) -> Self {
        let ranks = columns.iter().enumerate().flat_map(|(index, column)| {
            column.0.iter().enumerate().map(move |(rank, heading)| (key(heading), (rank, index)))
        });
        Self { columns, ranks: ranks.collect() }
    }

    /// The first row, or pair of rows, that heads the most columns, if that is two or more.
    pub(super) fn best_in(&self, rows: &[Row]) -> Option<Found> {
        let top = &rows[..rows.len().min(ROWS_ABOVE_HEADER)];
        let found = |at, header| Found { at, places: self.places(&header), header };
        let single = top.iter().enumerate().map(|(at, row)| found(at..at + 1, row.clone()));
        let double = top.windows(2).enumerate();
        let double =
            double.filter_map(|(at, it)| Some(found(at..at + 2, self.stacked(&it[0], &it[1])?)));
        let candidates = single.chain(double).filter(|found| found.places.len() > 1);
        candidates.min_by_key(|found| Reverse(found.places.len()))
    }

    /// Two rows of headings as one, as when "Points" is merged over "Each" and "Total".
    fn stacked(&self, upper: &Row, lower: &Row) -> Option<Row> {
        let cell = |row: &Row, at| row.cells.get(at).cloned().unwrap_or_default();
        let (mut over, mut cells, mut known) = (String::new(), Vec::new(), 0);
        for at in 0..upper.cells.len().max(lower.cells.len()).min(WIDEST_TABLE) {
            let (above, below) = (cell(upper, at), cell(lower, at));
            if (1..=LONGEST_HEADING).contains(&above.len()) {
                over.clone_from(&above);
            }
            let both = format!("{over} {below}");
            let heading = [both, below.clone()].into_iter().find(|it| self.rank(it).is_some());
            let heading = heading.filter(|_| !below.is_empty());
            known += usize::from(heading.is_some());
            cells.push(heading.unwrap_or(if above.is_empty() { below } else { above }));
        }
        // Under headings that are merged downwards, the lower row has little else in it.
        let is_headings = known > 1 && known * 2 > lower.filled().count();
        let has_unclosed_quote = upper.has_unclosed_quote || lower.has_unclosed_quote;
        (is_headings && lower.line == upper.line + 1 && upper.filled().count() > 1)
            .then(|| Row { has_unclosed_quote, ..Row::new(upper.line, cells) })
    }

    fn rank(&self, cell: &str) -> Option<(usize, usize)> {
        let cell = Some(cell).filter(|cell| (1..=LONGEST_HEADING).contains(&cell.len()))?;
        let without_remark = || key(cell.split(['(', '[']).next().unwrap_or(cell));
        self.ranks.get(&key(cell)).or_else(|| self.ranks.get(&without_remark())).copied()
    }

    fn places(&self, header: &Row) -> Vec<(Column, usize)> {
        let cells = header.cells.iter().take(WIDEST_TABLE).enumerate();
        let ranked =
            cells.filter_map(|(at, cell)| self.rank(cell).map(|(rank, it)| (it, rank, at)));
        let likeliest = ranked.sorted().unique_by(|(column, ..)| *column);
        likeliest.map(|(column, _, at)| (self.columns[column], at)).collect()
    }
}

fn key(heading: &str) -> String {
    spelling::key(&heading.replace('#', "no"))
}
