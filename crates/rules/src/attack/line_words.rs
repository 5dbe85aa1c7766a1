//! Splits a stat line into its name and words, however a list would have spaced them.

use std::ops::Range;

use army::Stat;

use super::pieces;

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '|')
}

fn is_count(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(['x', 'X', '×'])
}

/// A line's name, and the position at which its words start. The name is all before the last colon,
/// unless that colon is a label's, as in `BS: 4`.
pub(crate) fn name_of(line: &str) -> (&str, usize) {
    let ends_name = |colon: &usize| {
        let before = line[..*colon].rsplit(is_separator).next().unwrap_or_default();
        let after = line[colon + 1..].split(is_separator).find(|word| !word.is_empty());
        let is_value = |word: &str| !word.starts_with(char::is_alphabetic) && !is_count(word);
        Stat::named(before).is_none() || !after.is_some_and(is_value)
    };
    let colon = line.rmatch_indices(':').map(|(at, _)| at).find(ends_name);
    colon.map_or(("", 0), |colon| (line[..colon].trim(), colon + 1))
}

/// Whether a piece carries on the word before it: `T 4`, `T4 (5)`, `Sv3+ / 4++`, `Sv3+ on 2D6`.
fn carries_on(word: &str, piece: &str) -> bool {
    let is_open = word.matches('(').count() > word.matches(')').count()
        || word.matches('"').count() % 2 == 1 && word.contains("=\"");
    let wants_value =
        word.ends_with(['/', '=', ':']) || word.ends_with(" on") || Stat::named(word).is_some();
    let is_dice =
        piece.strip_prefix('d').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()));
    let is_value = piece.starts_with(|c: char| c.is_ascii_digit() || "-+\"".contains(c)) || is_dice;
    let is_save = word.starts_with("sv") || word.starts_with("save");
    !is_count(piece)
        && (is_open
            || (wants_value && is_value)
            || piece.starts_with(['(', '/', '=', '*'])
            || (is_save && (piece == "on" || (is_value && piece.ends_with("++")))))
}

/// The words after any name in one line, each with its place. A word is in lower case, without
/// spaces, quotes or footnote marks, and with nothing between its label and its value.
pub(crate) fn words_of(line: &str) -> Vec<(Range<usize>, String)> {
    let plain = |span: &Range<usize>| {
        line[span.clone()].to_lowercase().replace(['−', '–', '—'], "-").replace(['“', '”'], "\"")
    };
    let mut spans: Vec<Range<usize>> = Vec::new();
    for piece in pieces(line, name_of(line).1..line.len(), is_separator) {
        match spans.last_mut() {
            Some(word) if carries_on(&plain(word), &plain(&piece)) => word.end = piece.end,
            _ => spans.push(piece),
        }
    }
    let tidy = |span: Range<usize>| {
        let parts = plain(&span).replace(" on ", "/").replace("+ ", "+/");
        let word: String =
            parts.chars().filter(|c| !c.is_whitespace() && !"=:\"*".contains(*c)).collect();
        let word = word.strip_prefix("save").map_or(word.clone(), |value| format!("sv{value}"));
        (span, word.replace("//", "/").replace("/(", "("))
    };
    spans.into_iter().map(tidy).collect()
}
