//! Names with costs, as list builders write them: "Wardens [4 PL, 75pts]".

use army::{Points, SpecialRule};

use super::words;
use crate::{listing::Selection, spelling};

/// Text, and the cost that was taken out of it.
#[derive(Debug, Default)]
pub(crate) struct Priced {
    pub(crate) text: String,
    pub(crate) points: Option<Points>,
    /// Whether the cost also gave Power Levels or Command Points.
    pub(crate) has_later_costs: bool,
}

impl Priced {
    /// Takes out the last bracket that holds costs with their units: "[75pts]" or "(75 points)".
    pub(crate) fn bracketed(text: &str) -> Self {
        let costs_in = |inside: &str| inside.split(", ").map(cost).collect::<Option<Vec<_>>>();
        let mut from_last = brackets(text).into_iter().rev();
        match from_last.find_map(|(before, it, after)| Some((before, costs_in(it)?, after))) {
            Some((before, costs, after)) => Self {
                text: joined(before, after),
                points: costs.iter().find_map(|points| *points),
                has_later_costs: costs.contains(&None),
            },
            None => Self { text: text.trim().to_owned(), ..Self::default() },
        }
    }
}

/// One cost with its unit: the points, or `Some(None)` for a cost in something else.
fn cost(text: &str) -> Option<Option<Points>> {
    let (number, unit) = text.trim().split_at(text.trim().find(char::is_alphabetic)?);
    number.contains(|c: char| c.is_ascii_digit()).then_some(())?;
    if words::is_in(words::POINTS, &spelling::key(unit)) {
        Some(Some(number.parse().ok()?))
    } else {
        matches!(unit, "PL" | "CP").then_some(None)
    }
}

/// What is left on either side of a cost, without the marks that set the cost off.
fn joined(before: &str, after: &str) -> String {
    let is_filler = |c: char| c.is_whitespace() || "-–—=@,:.|…".contains(c);
    let (before, after) = (before.trim_end_matches(is_filler), after.trim());
    let rest = after.trim_start_matches(is_filler);
    match (before, rest) {
        ("", only) | (only, "") => only.to_owned(),
        _ if after.starts_with([':', ',', '-', '–']) => format!("{before}: {rest}"),
        _ => format!("{before} {after}"),
    }
}

/// The text before, inside and after each outermost pair of brackets.
pub(crate) fn brackets(text: &str) -> Vec<(&str, &str, &str)> {
    let (mut found, mut depth, mut start) = (Vec::new(), 0_usize, 0);
    for (at, c) in text.char_indices() {
        match (c, depth) {
            ('(' | '[', 0) => (start, depth) = (at, 1),
            ('(' | '[', _) => depth += 1,
            (')' | ']', 1) => {
                found.push((&text[..start], &text[start + 1..at], &text[at + 1..]));
                depth = 0;
            }
            (')' | ']', _) => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    found
}

/// The pieces of `text` between the `separator`s that are outside brackets.
pub(crate) fn split_outside_brackets(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0_usize;
    let is_separator = |c| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == separator && depth == 0
    };
    text.split(is_separator).collect()
}

/// The upgrades in "4x Rifle, Scope [5pts]". Their costs are dropped, since their unit's has them.
pub(crate) fn items(list: &str) -> Vec<Selection> {
    let labels =
        split_outside_brackets(list, ',').into_iter().map(|item| Priced::bracketed(item).text);
    labels.filter(|label| !label.is_empty()).map(|label| Selection::labelled(&label)).collect()
}

/// The rules in "Fleet, Scouts".
pub(crate) fn rules(list: &str) -> Vec<SpecialRule> {
    items(list).into_iter().map(|rule| SpecialRule::named(rule.name)).collect()
}

/// Splits "Name (Remark)" at its last bracket. The remark is blank if there is none.
pub(crate) fn with_remark(text: &str) -> (&str, &str) {
    match brackets(text).pop() {
        Some((before, inside, after)) if after.trim().is_empty() => (before.trim(), inside.trim()),
        _ => (text.trim(), ""),
    }
}
