//! Splitting text into rows and cells.

use super::{Row, write::needs_guard};
use crate::{limits::MAX_ENTRIES, problem::Lines};

pub(super) const SEPARATORS: [u8; 4] = *b",;\t|";

/// The rows that hold more than blanks and rules, up to one more than [`MAX_ENTRIES`]. A quote that
/// is never closed marks its row, and leaves the later rows as they are.
pub(super) fn rows(text: &str, separator: u8) -> Vec<Row> {
    let (lines, unclosed) = (Lines::of(text), unclosed_quotes(text.as_bytes(), separator));
    let mut bytes = text.as_bytes().to_vec();
    unclosed.iter().for_each(|at| bytes[*at] = b' ');

    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    let row = |record: csv::StringRecord| {
        // A record's position is that of the blank lines before it.
        let from = record.position().map_or(0, |position| position.byte() as usize);
        let blanks = text.bytes().skip(from).take_while(|byte| matches!(byte, b'\n' | b'\r'));
        Row::new(lines.at(from + blanks.count()), record.iter().map(cell).collect())
    };
    let records = reader.from_reader(&bytes[..]).into_records().map_while(Result::ok);
    let mut rows: Vec<_> =
        records.map(row).filter(Row::has_content).take(MAX_ENTRIES + 1).collect();
    for line in unclosed.into_iter().map(|at| lines.at(at)) {
        let its_row = rows.partition_point(|row| row.line <= line).saturating_sub(1);
        rows.get_mut(its_row).into_iter().for_each(|row| row.has_unclosed_quote = true);
    }
    rows
}

/// Where a cell opens with a quote that nothing closes. A quote on a later line closes it only if a
/// cell ends there, since otherwise it opens a cell of its own.
fn unclosed_quotes(text: &[u8], separator: u8) -> Vec<usize> {
    let ends_cell = |byte: &u8| *byte == separator || *byte == b'\n';
    let (mut unclosed, mut at) = (Vec::new(), 0);
    while at < text.len() {
        if text[at] == b'"' {
            let fits = |close: &usize| {
                let next = text[close + 1..].iter().find(|byte| **byte != b' ');
                next.is_none_or(ends_cell) || !text[at..*close].contains(&b'\n')
            };
            match closing_quote(text, at).filter(fits) {
                Some(close) => at = close,
                None => unclosed.push(at),
            }
        }
        at += text[at..].iter().position(ends_cell).map_or(text.len(), |end| end + 1);
    }
    unclosed
}

/// The first quote after `open` that is not doubled.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        at += text[at..].iter().position(|byte| *byte == b'"')?;
        if text.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// A cell without its padding, or the marks that make a spreadsheet treat it as text.
pub(super) fn cell(raw: &str) -> String {
    let cell =
        raw.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
    let forced = cell.strip_prefix("=\"").and_then(|cell| cell.strip_suffix('"'));
    let padded = || cell.strip_prefix('"')?.strip_suffix('"').filter(|_| raw.starts_with(' '));
    let guarded = || cell.strip_prefix('\'').filter(|cell| needs_guard(cell));
    forced.or_else(padded).or_else(guarded).unwrap_or(cell).to_owned()
}
