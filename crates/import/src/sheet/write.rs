//! Writing a table as CSV.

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

pub(super) fn needs_guard(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}
