//! Tables as spreadsheets save them: any encoding, separator and column order, with titles above
//! the headings and blank rows anywhere.
//!
//! ```
//! use import::sheet::{self, Column, Sheet};
//!
//! const PLAYER: Column = Column(&["player", "name"]);
//! const VP: Column = Column(&["vp", "victory points"]);
//!
//! let text = sheet::decode(b"Club night\r\n\r\nVictory Points;Name\r\n12;Zo\xeb\r\n").unwrap();
//! let sheet = Sheet::find(&text, &[PLAYER, VP]).unwrap();
//! let row = &sheet.rows[0];
//! assert_eq!((row.line, sheet.cell(row, PLAYER), sheet.cell(row, VP)), (4, "Zoë", "12"));
//! ```

pub use crate::encoding::decode;
use crate::{limits::MAX_ENTRIES, problem::Lines, spelling};

const SEPARATORS: [u8; 4] = *b",;\t|";

/// A column, as the headings that it may go by, the likeliest first. Letter case, spaces,
/// punctuation and a remark in brackets do not matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Column(pub &'static [&'static str]);

impl Column {
    /// How good a heading for this column the cell is: 0 is best.
    fn rank(self, cell: &str) -> Option<usize> {
        let heading = spelling::key(cell.split(['(', '[']).next().unwrap_or(cell));
        self.0.iter().position(|known| spelling::key(known) == heading)
    }
}

/// A row that has something in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The line of the file on which it starts, from 1.
    pub line: usize,
    /// Its cells, trimmed.
    pub cells: Vec<String>,
}

impl Row {
    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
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
}

impl Sheet {
    /// Finds the separator and the row that together give the most of `columns`, if that is two
    /// or more. The caller checks for those that it cannot do without.
    pub fn find(text: &str, columns: &[Column]) -> Option<Self> {
        const ROWS_ABOVE_HEADER: usize = 50;
        let candidates = SEPARATORS.into_iter().flat_map(|separator| {
            let top = rows(text, separator).take(ROWS_ABOVE_HEADER).enumerate();
            top.map(move |(index, row)| (places(&row, columns), index, separator))
        });
        let (places, index, separator) = candidates
            .filter(|(places, ..)| places.len() > 1)
            .min_by_key(|(places, ..)| std::cmp::Reverse(places.len()))?;
        let mut rest = rows(text, separator);
        let titles = rest.by_ref().take(index).collect();
        let header = rest.next()?;
        let rows = rest.filter(|row| !row.filled().eq(header.filled())).collect();
        Some(Self { titles, header: Some(header), rows, places })
    }

    /// A table without headings, whose columns the caller has told from what they hold.
    pub fn headless(rows: Vec<Row>, places: Vec<(Column, usize)>) -> Self {
        Self { titles: Vec::new(), header: None, rows, places }
    }

    /// Where the column is, from 0.
    pub fn place(&self, column: Column) -> Option<usize> {
        self.places.iter().find(|(known, _)| *known == column).map(|(_, place)| *place)
    }

    /// The row's cell in that column: blank if the row is short or the table has no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.place(column).and_then(|place| row.cells.get(place)).map_or("", String::as_str)
    }
}

fn places(header: &Row, columns: &[Column]) -> Vec<(Column, usize)> {
    let place = |column: &Column| {
        let ranked =
            header.cells.iter().enumerate().filter_map(|(at, cell)| Some((column.rank(cell)?, at)));
        ranked.min().map(|(_, at)| (*column, at))
    };
    columns.iter().filter_map(place).collect()
}

/// The text split into rows by each separator that spreadsheets use.
pub fn splittings(text: &str) -> impl Iterator<Item = Vec<Row>> {
    SEPARATORS.into_iter().map(|separator| rows(text, separator).collect())
}

/// The rows that hold more than blanks and rules, up to one more than [`MAX_ENTRIES`].
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let lines = Lines::of(text);
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let row = move |record: csv::StringRecord| {
        // A record's position is that of the blank lines before it.
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let blanks =
            text.bytes().skip(from).take_while(|byte| matches!(byte, b'\n' | b'\r')).count();
        Row { line: lines.at(from + blanks), cells: record.iter().map(cell).collect() }
    };
    let is_content = |row: &Row| {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:+".contains(c));
        !row.filled().all(is_rule)
            && !row.filled().next().is_some_and(|cell| cell.starts_with("sep="))
    };
    let records = reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    records.map(row).filter(is_content).take(MAX_ENTRIES + 1)
}

/// A cell without its padding, or the marks that make a spreadsheet treat it as text.
fn cell(raw: &str) -> String {
    let cell =
        raw.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let forced = cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"'));
    let padded = || cell.strip_prefix('"')?.strip_suffix('"').filter(|_| raw.starts_with(' '));
    let guarded = || cell.strip_prefix('\'').filter(|cell| needs_guard(cell));
    forced.or_else(padded).or_else(guarded).unwrap_or(cell).to_owned()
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

/// Rows as the text of a CSV file.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| cells.into_iter().map(quoted).collect::<Vec<_>>().join(",");
    let text: String = rows.into_iter().map(|cells| line(cells) + "\n").collect();
    // Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// Quotes a cell that holds any separator, since a spreadsheet may split on another than ours.
fn quoted(cell: String) -> String {
    if cell.contains([',', ';', '\t', '|', '"', '\n', '\r']) {
        format!("\"{}\"", cell.replace('"', "\"\""))
    } else {
        cell
    }
}

/// `text` as a cell that no spreadsheet takes for a formula, and that is read back unchanged.
pub fn as_text(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}
