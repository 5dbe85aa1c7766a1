//! What the names of selections give away.

use std::collections::BTreeSet;

use crate::spelling;

/// What the singular and the plural of a lower-case word have in common.
fn stem(word: &str) -> String {
    let irregular = [("ies", "y"), ("knives", "knife"), ("men", "man")]
        .into_iter()
        .find_map(|(plural, singular)| Some(format!("{}{singular}", word.strip_suffix(plural)?)));
    irregular.as_deref().unwrap_or(word).trim_end_matches(['s', 'z', 'e']).to_owned()
}

/// The words of a name, without plural endings.
pub(super) fn stems(name: &str) -> BTreeSet<String> {
    spelling::words(name).iter().map(|word| stem(word)).filter(|stem| !stem.is_empty()).collect()
}

/// Whether a name has any of `words`, in the singular or the plural.
pub(super) fn has_any(name: &str, words: &[&str]) -> bool {
    let stems = stems(name);
    words.iter().any(|word| stems.contains(&stem(word)))
}

/// What comes before the first of `marks`, and what comes after it, whatever their case.
pub(super) fn split_at_first<'a>(name: &'a str, marks: &[&str]) -> Option<(&'a str, &'a str)> {
    let lower = name.to_ascii_lowercase();
    let (at, mark) = marks.iter().filter_map(|mark| Some((lower.find(mark)?, mark))).min()?;
    Some((name[..at].trim(), name[at + mark.len()..].trim()))
}

/// A name without what qualifies it: "Warden" of "Warden w/ rifle", "Mortar" of "Mortar (Frag)".
pub(crate) fn head(name: &str) -> &str {
    const MARKS: [&str; 9] = ["(", "[", ",", ":", " - ", " – ", " w/", " with ", " armed "];
    split_at_first(name, &MARKS).map(|(head, _)| head).filter(|it| !it.is_empty()).unwrap_or(name)
}

/// The stem of the word that says what a thing is: the last of its [`head`].
pub(super) fn noun(name: &str) -> String {
    spelling::words(head(name)).last().map(|word| stem(word)).unwrap_or_default()
}

/// Whether its [`noun`] is one of `words`.
pub(super) fn is_a(name: &str, words: &[&str]) -> bool {
    let noun = noun(name);
    words.iter().any(|word| stem(word) == noun)
}

/// Whether its [`noun`] is written in the plural.
pub(super) fn is_plural(name: &str) -> bool {
    spelling::words(head(name)).last().is_some_and(|word| {
        word.ends_with(['s', 'z']) && !["ss", "us", "is"].iter().any(|end| word.ends_with(end))
    })
}

/// How many words two names share.
pub(crate) fn resemblance(one: &str, other: &str) -> usize {
    stems(one).intersection(&stems(other)).count()
}

/// Whether every word of `part` is in `whole`.
pub(crate) fn covers(whole: &str, part: &str) -> bool {
    stems(whole).is_superset(&stems(part))
}

/// Takes the count off "4x Rifle", "4 x Rifle" or "Rifle x4".
pub(crate) fn split_count(label: &str) -> (Option<u16>, &str) {
    let label = label.trim();
    let leading = label.split_once(['x', 'X', '×']).filter(|(_, name)| name.starts_with(' '));
    let trailing = || {
        let (name, count) = label.rsplit_once(['x', 'X', '×'])?;
        name.ends_with(' ').then_some((count, name))
    };
    let counted =
        |(count, name): (&str, _)| Some((Some(count.trim().parse().ok()?), str::trim(name)));
    leading.and_then(counted).or_else(|| trailing().and_then(counted)).unwrap_or((None, label))
}

/// The count that a selection has only in its name, and the rest: "2x Crew", "Two Drones",
/// "Pair of Claws", "Rocket pod (2)".
pub(super) fn count_in_name(name: &str) -> (u16, &str) {
    if let (Some(count), rest) = split_count(name) {
        return (count, rest);
    }
    let bracketed = || {
        let (rest, count) = name.strip_suffix(')')?.rsplit_once('(')?;
        let is_marked = count.contains(['x', 'X', '×']) || is_plural(rest);
        let count = number(&count.trim_matches(['x', 'X', '×', ' ']).to_lowercase())?;
        is_marked.then_some((count, rest.trim()))
    };
    leading_count(name)
        .filter(|(_, rest)| is_plural(rest) || has_any(rest, &["mounted", "sponson", "crew"]))
        .or_else(bracketed)
        .unwrap_or((1, name))
}

/// The number that a name starts with, and the rest, unless it is a measure as in "Two Handed".
pub(super) fn leading_count(name: &str) -> Option<(u16, &str)> {
    const MEASURES: [&str; 8] = ["handed", "hand", "man", "stage", "shot", "barrel", "inch", "mm"];
    let name = name.strip_prefix("A ").unwrap_or(name);
    let (first, rest) = name.split_once(' ')?;
    let count = number(&first.to_lowercase())?;
    let rest = rest.strip_prefix("of ").or(rest.strip_prefix("Of ")).unwrap_or(rest);
    let next = spelling::words(rest).into_iter().next()?;
    (!MEASURES.contains(&next.as_str())).then_some((count, rest))
}

/// A count from 2 to 12, in digits or in words.
fn number(word: &str) -> Option<u16> {
    const WORDS: [&str; 11] = [
        "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    ];
    match word {
        "pair" | "paired" | "brace" | "both" => Some(2),
        _ => (2..).zip(WORDS).find(|(n, it)| *it == word || n.to_string() == word).map(|it| it.0),
    }
}

/// What an option gives and what it takes away, if its name says that it is an exchange: "Replace
/// Rifle with Torch", "Torch (instead of Rifle)". A heading such as "Replace Rifle" gives nothing.
pub(super) fn exchange(name: &str) -> Option<(&str, &str)> {
    const VERBS: [&str; 6] =
        ["replaces ", "replacing ", "instead of ", "replace ", "exchange ", "swap "];
    let (before, after) = split_at_first(name, &VERBS)?;
    let before = before.trim_end_matches(['(', ',', '-', ' ']);
    Some(match split_at_first(after, &[" with", " for"]) {
        Some((old, new)) => (new.trim_start_matches([':', ' ']), old),
        None => (before, after),
    })
}

/// Whether it is only a heading over other choices, such as "Additional Wargear".
pub(crate) fn is_group(name: &str) -> bool {
    spelling::words(name).last().is_some_and(|last| {
        matches!(last.as_str(), "wargear" | "equipment" | "options" | "upgrades" | "weapons")
    })
}

/// Whether it is, or heads, what every model of a squad carries.
pub(super) fn is_standard_issue(name: &str) -> bool {
    let is_for_all = has_any(name, &["entire", "whole", "each", "every", "everyone"])
        || (has_any(name, &["all", "for"]) && has_any(name, &["model", "squad", "unit"]));
    is_for_all || (is_group(name) && has_any(name, &["standard", "default", "basic"]))
}

/// Whether it turns one of the squad into something else, and adds no model.
pub(super) fn is_promotion(name: &str) -> bool {
    spelling::words(name)
        .first()
        .is_some_and(|first| matches!(first.as_str(), "upgrade" | "promote" | "replace"))
}

/// Whether an entry is named for the troopers who have the stat line called `line`: "Warden w/
/// rifle", "Additional Wardens" or "Warden Gunner", but not "Warden Banner". One that `is_armed`
/// may be any kind of them, such as a "Torch Warden".
pub(super) fn is_trooper(name: &str, line: &str, is_armed: bool) -> bool {
    const KINDS: &str = "add additional extra more standard basic heavy special weapon gun";
    const JOBS: [&str; 5] = ["gunner", "trooper", "specialist", "marksman", "model"];
    let name = head(count_in_name(name).1);
    let (own, theirs) = (noun(name), noun(line));
    if own != theirs {
        return is_armed && JOBS.contains(&own.as_str()) && stems(name).contains(&theirs);
    }
    is_armed || covers(&format!("{line} {KINDS}"), name)
}
