//! The text of stat lines in any edition: lines, names and words, however a list spaced them.

use std::ops::Range;

use army::Stat;
use itertools::Itertools;

use super::{BadLine, StatLine};

/// The bytes of one line that are at fault, and what was expected.
pub(crate) type Fault = (Range<usize>, String);

/// Reads each of some lines that have semicolons or line breaks between them.
pub(crate) fn read_each<T>(
    text: &str,
    read: impl Fn(&str) -> Result<T, Fault>,
) -> Result<Vec<T>, BadLine> {
    if text.len() > StatLine::LONGEST {
        let line: String = text.chars().take(20).chain(['…']).collect();
        let expected = format!("a stat line is at most {} characters long.", StatLine::LONGEST);
        return Err(BadLine { span: 0..line.len(), line, expected });
    }
    let mut parts = pieces(text, 0..text.len(), |c| matches!(c, ';' | '\n'));
    parts.retain(|part| !text[part.clone()].trim().is_empty());
    if parts.is_empty() {
        parts.push(0..0);
    }
    let read = |part: Range<usize>| {
        read(&text[part.clone()]).map_err(|(span, expected)| BadLine {
            line: text.to_owned(),
            span: part.start + span.start..part.start + span.end,
            expected,
        })
    };
    parts.into_iter().map(read).collect()
}

/// The one line that was read from `text`, where only one will do.
pub(crate) fn only_line<T>(text: &str, lines: Vec<T>) -> Result<T, BadLine> {
    lines.into_iter().exactly_one().map_err(|_| {
        let span = text.find([';', '\n']).map_or(0..0, |at| at..at + 1);
        BadLine {
            line: text.to_owned(),
            span,
            expected: "expected just one stat line here.".into(),
        }
    })
}

pub(crate) fn named_line(name: &str, words: &str) -> String {
    format!("{}: {words}", name.replace([';', '\n'], " "))
}

/// Given some things' names, counts and words, a line for each run with the same words. It has the
/// name of the first.
pub(crate) fn counted_lines(things: impl Iterator<Item = (String, u16, String)>) -> String {
    let things: Vec<_> = things.filter(|(_, count, _)| *count > 0).collect();
    let line = |run: &[(String, u16, String)]| {
        let ((name, _, words), count) = (&run[0], run.iter().map(|it| it.1).sum::<u16>());
        named_line(name, format!("{count}x {words}").trim())
    };
    things.chunk_by(|one, next| one.2 == next.2).map(line).join("\n")
}

/// The non-empty stretches of `text[within]` between separators.
fn pieces(text: &str, within: Range<usize>, separator: fn(char) -> bool) -> Vec<Range<usize>> {
    let mut end = within.start;
    let piece = |piece: &str| {
        let start = end;
        end += piece.len();
        start..start + piece.trim_end_matches(separator).len()
    };
    text[within].split_inclusive(separator).map(piece).filter(|span| !span.is_empty()).collect()
}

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
        // A special rule's id may begin with "save" too.
        let is_value = |rest: &&str| !rest.trim_start_matches('-').starts_with(char::is_alphabetic);
        let word = word
            .strip_prefix("save")
            .filter(is_value)
            .map_or(word.clone(), |value| format!("sv{value}"));
        (span, word.replace("//", "/").replace("/(", "("))
    };
    spans.into_iter().map(tidy).collect()
}
