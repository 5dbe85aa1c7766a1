//! Names with costs, as exports and people write them: "Wardens [4 PL, 75pts]", "Wardens - 75".

use army::Points;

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
        match cost_brackets(text).last() {
            Some((before, costs, after)) => Self::between(before, &costs, after),
            None => Self { text: text.trim().to_owned(), ..Self::default() },
        }
    }

    /// Takes out a cost however a person might type it. Of several it takes the largest, since a
    /// unit costs no less than anything that it carries.
    pub(crate) fn typed(text: &str) -> Self {
        let largest =
            cost_brackets(text).max_by_key(|(_, costs, _)| costs.iter().flatten().max().copied());
        let bracketed = largest.map(|(before, costs, after)| Self::between(before, &costs, after));
        let loose = [bare(text), with_unit(text)].into_iter().flatten();
        let loose =
            loose.map(|(text, points)| Self { text, points: Some(points), has_later_costs: false });
        loose
            .chain(bracketed)
            .max_by_key(|priced| priced.points)
            .unwrap_or_else(|| Self::bracketed(text))
    }

    fn between(before: &str, costs: &[Option<Points>], after: &str) -> Self {
        Self {
            text: joined(before, after),
            points: costs.iter().find_map(|points| *points),
            has_later_costs: costs.contains(&None),
        }
    }
}

/// Each bracket that holds nothing but costs, between the text before and after it.
fn cost_brackets(text: &str) -> impl Iterator<Item = (&str, Vec<Option<Points>>, &str)> {
    brackets(text).into_iter().filter_map(|(before, inside, after)| {
        Some((before, inside.split(", ").map(cost).collect::<Option<_>>()?, after))
    })
}

/// One cost with its unit: the points, or `Some(None)` for a cost in something else.
fn cost(text: &str) -> Option<Option<Points>> {
    let (number, unit) = text.trim().split_at(text.trim().find(char::is_alphabetic)?);
    number.contains(|c: char| c.is_ascii_digit()).then_some(())?;
    if is_points_unit(unit) {
        Some(Some(number.parse().ok()?))
    } else {
        matches!(unit, "PL" | "CP").then_some(None)
    }
}

fn is_points_unit(word: &str) -> bool {
    matches!(spelling::key(word).as_str(), "pts" | "pt" | "points" | "point" | "p")
}

/// The largest "75 pts" or "75pts" outside brackets.
fn with_unit(text: &str) -> Option<(String, Points)> {
    let words: Vec<_> = text.split_whitespace().collect();
    let ending_at = |last: usize| {
        let word = words[last].trim_end_matches([',', ':', ';']);
        let first = if is_points_unit(word) { last.checked_sub(1)? } else { last };
        let number = if first < last { words[first] } else { "" };
        let points =
            cost(&format!("{number}{word}")).flatten().filter(|_| !word.ends_with([')', ']']))?;
        Some((points, first, last, &words[last][word.len()..]))
    };
    let (points, first, last, mark) = (0..words.len()).filter_map(ending_at).max()?;
    let after = format!("{mark} {}", words[last + 1..].join(" "));
    Some((joined(&words[..first].join(" "), &after), points))
}

/// A number too large to be a count, alone in brackets or at the end or start of the line.
fn bare(text: &str) -> Option<(String, Points)> {
    const LARGEST_COUNT: u32 = 20;
    let number = |word: &str| {
        word.parse::<Points>().ok().filter(|_| word.starts_with(|c: char| c.is_ascii_digit()))
    };
    let large = |word| number(word).filter(|points| *points > Points::whole(LARGEST_COUNT));
    let bracketed = brackets(text)
        .into_iter()
        .rev()
        .find_map(|(before, inside, after)| Some((joined(before, after), large(inside)?)));
    let trailing = || {
        let (before, last) = text.trim().rsplit_once(char::is_whitespace)?;
        let points = if before.trim_end().ends_with(['-', '–', '=', '@']) {
            number(last)
        } else {
            large(last)
        };
        Some((joined(before, ""), points.filter(|_| !before.ends_with(" x"))?))
    };
    let leading = || {
        let (first, after) = text.split_once(" - ")?;
        Some((joined("", after), large(first)?))
    };
    bracketed.or_else(trailing).or_else(leading)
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

/// Splits "Name (Remark)" at its last bracket. The remark is blank if there is none.
pub(crate) fn with_remark(text: &str) -> (&str, &str) {
    match brackets(text).pop() {
        Some((before, inside, after)) if after.trim().is_empty() => (before.trim(), inside.trim()),
        _ => (text.trim(), ""),
    }
}
