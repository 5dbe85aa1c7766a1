//! Writing a table as CSV.

use csv::{QuoteStyle, WriterBuilder};

/// Rows as the text of a CSV file.
pub fn write(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let text: String = rows.into_iter().map(|cells| line(&cells)).collect();
    // Excel takes a file for UTF-8 only if it starts with a byte-order mark.
    if text.is_ascii() { text } else { format!("\u{feff}{text}") }
}

/// One row. A spreadsheet may split on another separator than ours, so a row that holds one has all
/// its text quoted.
pub fn line(cells: &[String]) -> String {
    let could_split = cells.iter().any(|cell| cell.contains([';', '\t', '|']));
    let quoting = if could_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
    let mut writer = WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
    // Writing to memory can't fail.
    let bytes = writer.write_record(cells).ok().and_then(|()| writer.into_inner().ok());
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// `text` as a cell that no spreadsheet takes for a formula, and that is read back unchanged.
pub fn as_text(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

pub(super) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}
