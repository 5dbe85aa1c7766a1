//! Tables as spreadsheets save them: a workbook, or text with any separator. Columns may come in
//! any order, with titles above the headings and blank rows anywhere.
//!
//! ```
//! use import::sheet::{Column, Sheet, Source};
//!
//! const PLAYER: Column = Column(&["player", "name"]);
//! const VP: Column = Column(&["vp", "victory points"]);
//!
//! let source = Source::text("Club night\n\nVictory Points;Name\n12;Zoë\n");
//! let sheet = Sheet::find(&source, &[PLAYER, VP]).unwrap();
//! let row = &sheet.rows[0];
//! assert_eq!((row.line, sheet.cell(row, PLAYER), sheet.cell(row, VP)), (4, "Zoë", "12"));
//! ```

mod csv;
mod headings;
mod ods;
mod workbook;
mod write;

pub use headings::Column;
pub use workbook::{Tab, read_workbook};
pub use write::{as_text, line, write};

use crate::Problem;
pub use crate::encoding::{Decoded, decode};

/// A row that has something in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line of the file on which it starts, or its number in a workbook, from 1.
    pub line: usize,
    /// Its cells, trimmed.
    pub cells: Vec<String>,
    /// The places of the cells that a workbook says are merged with those above. They are blank.
    merged: Vec<usize>,
    has_unclosed_quote: bool,
}

impl Row {
    fn new(line: usize, cells: Vec<String>) -> Self {
        Self { line, cells, merged: Vec::new(), has_unclosed_quote: false }
    }

    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn has_content(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:+".contains(c));
        !self.filled().all(is_rule)
            && !self.filled().next().is_some_and(|it| it.starts_with("sep="))
    }
}

/// Rows in which a table may be found.
#[derive(Clone, Debug)]
pub struct Source {
    /// Text is split by each separator that spreadsheets use. A workbook's cells are known.
    splittings: Vec<(Option<char>, Vec<Row>)>,
}

impl Source {
    pub fn text(text: &str) -> Self {
        let used = csv::SEPARATORS.into_iter().filter(|it| text.as_bytes().contains(it));
        Self { splittings: used.map(|it| (Some(it.into()), csv::rows(text, it))).collect() }
    }

    /// Each way of making rows of it.
    pub fn splittings(&self) -> impl Iterator<Item = &[Row]> {
        self.splittings.iter().map(|(_, rows)| &rows[..])
    }
}

/// A table whose columns are known.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The rows above the headings.
    pub titles: Vec<Row>,
    /// The row of headings, if the table has one.
    pub header: Option<Row>,
    /// The rows below the headings, less any that repeat them.
    pub rows: Vec<Row>,
    places: Vec<(Column, usize)>,
    /// What stands between the cells, if it is text with headings.
    separator: Option<char>,
}

impl Sheet {
    /// Finds the separator and the headings that together give the most of `columns`, if that is
    /// two or more. The caller checks for those that it cannot do without.
    pub fn find(source: &Source, columns: &[Column]) -> Option<Self> {
        let known = headings::Known::new(columns);
        let candidates = source
            .splittings
            .iter()
            .filter_map(|(separator, rows)| Some((known.best_in(rows)?, *separator, rows)));
        let (found, separator, rows) =
            candidates.min_by_key(|(found, ..)| std::cmp::Reverse(found.places.len()))?;
        let headings: Vec<Vec<_>> =
            rows[found.at.clone()].iter().map(|it| it.filled().collect()).collect();
        let repeats = |row: &Row| headings.iter().any(|it| row.filled().eq(it.iter().copied()));
        Some(Self {
            titles: rows[..found.at.start].to_vec(),
            rows: rows[found.at.end..].iter().filter(|row| !repeats(row)).cloned().collect(),
            header: Some(found.header),
            places: found.places,
            separator,
        })
    }

    /// A table without headings, whose columns the caller has told from what they hold.
    pub fn headless(rows: &[Row], places: Vec<(Column, usize)>) -> Self {
        Self { titles: Vec::new(), header: None, rows: rows.to_vec(), places, separator: None }
    }

    /// Where the column is, from 0.
    pub fn place(&self, column: Column) -> Option<usize> {
        self.places.iter().find(|(known, _)| *known == column).map(|(_, place)| *place)
    }

    pub fn has(&self, column: Column) -> bool {
        self.place(column).is_some()
    }

    /// Says where a column is, or that there is none, when its heading alone can't tell.
    pub fn put(&mut self, column: Column, place: Option<usize>) {
        self.places.retain(|(known, _)| *known != column);
        self.places.extend(place.map(|place| (column, place)));
    }

    /// The heading of a column, as it is written.
    pub fn heading(&self, column: Column) -> &str {
        self.header.as_ref().map_or("", |header| self.cell(header, column))
    }

    /// Another place that has the same heading as a column.
    pub fn twin_of(&self, column: Column) -> Option<usize> {
        let (own, cells) = (self.place(column)?, &self.header.as_ref()?.cells);
        (0..cells.len()).find(|at| *at != own && cells[*at].eq_ignore_ascii_case(&cells[own]))
    }

    /// The headings that are of no column.
    pub fn unused_headings(&self) -> impl Iterator<Item = &str> {
        let cells = self.header.iter().flat_map(|header| header.cells.iter().enumerate());
        let is_used = |at| self.places.iter().any(|(_, place)| *place == at);
        cells.filter(move |(at, cell)| !cell.is_empty() && !is_used(*at)).map(|(_, it)| it.as_str())
    }

    /// The row's cell in that column: blank if the row is short or the table has no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.place(column).and_then(|place| row.cells.get(place)).map_or("", String::as_str)
    }

    /// Whether a row has more cells than there are headings, as when text has a separator too many.
    /// In a workbook, whatever is beside the table is just that.
    pub fn overflows(&self, row: &Row) -> bool {
        let width = self.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        self.separator.is_some() && row.cells.iter().skip(width).any(|cell| !cell.is_empty())
    }

    /// Whether all that a workbook's row has is to the right of the headings.
    pub fn is_beside(&self, row: &Row) -> bool {
        let width = self.header.as_ref().map_or(usize::MAX, |header| header.cells.len());
        self.separator.is_none() && row.cells.iter().take(width).all(String::is_empty)
    }

    /// Whether the file says that the cell is merged with the one above. Only a workbook can.
    pub fn is_merged(&self, row: &Row, column: Column) -> bool {
        self.place(column).is_some_and(|place| row.merged.contains(&place))
    }

    /// A problem for each quote that is never closed. One that a stray quote closes some rows later
    /// shows as a cell with a whole row inside it.
    pub fn unclosed_quotes(&self) -> Vec<Problem> {
        let separators = self.header.as_ref().map_or(0, |header| header.cells.len() - 1);
        let is_a_row = |line: &str| {
            let cells: Vec<_> = self.separator.iter().flat_map(|it| line.split(*it)).collect();
            let is_number = |cell: &&str| cell.parse::<f64>().is_ok();
            cells.len() == separators + 1 && cells.iter().any(is_number)
        };
        let holds_a_row = |cell: &str| cell.lines().skip(1).any(is_a_row);
        let rows = self.titles.iter().chain(&self.header).chain(&self.rows);
        let faulty = rows.filter(|row| row.has_unclosed_quote || row.filled().any(holds_a_row));
        let message = "A quote (\") opens here and is not closed. Close it, or take it out.";
        faulty.map(|row| Problem::at(row.line, message)).collect()
    }
}

/// What a tick box or a yes-or-no cell says. A blank one says no.
pub fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "t" | "1" | "1.0" | "x" | "✓" | "✔" | "☑" | "scout" | "scouts"
        | "aux" | "auxiliary" | "wahr" | "ja" | "vrai" | "oui" | "verdadero" | "sí" | "si"
        | "vero" | "waar" | "истина" | "да" => Some(true),
        "" | "no" | "n" | "false" | "f" | "0" | "0.0" | "-" | "–" | "—" | "☐" | "n/a" | "none"
        | "falsch" | "nein" | "faux" | "non" | "falso" | "onwaar" | "nee" | "ложь" | "нет" => {
            Some(false)
        }
        _ => None,
    }
}
