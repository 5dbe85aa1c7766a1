//! What the names of selections give away.

use std::collections::BTreeSet;

use crate::spelling;

/// The words of a name, without plural endings.
pub(super) fn stems(name: &str) -> BTreeSet<String> {
    let stem = |word: String| match word.strip_suffix("ies") {
        Some(start) => format!("{start}y"),
        None => word.trim_end_matches('s').to_owned(),
    };
    spelling::words(name).into_iter().map(stem).filter(|stem| !stem.is_empty()).collect()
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

/// The count that a selection has only in its name, as "2x Crew" and "Two Drones" do, and the rest.
pub(super) fn count_in_name(name: &str) -> (u16, &str) {
    const NUMBERS: [(&str, u16); 5] =
        [("two", 2), ("three", 3), ("four", 4), ("five", 5), ("six", 6)];
    let in_words = name.split_once(' ').and_then(|(first, rest)| {
        let (_, count) = NUMBERS.iter().find(|(word, _)| word.eq_ignore_ascii_case(first))?;
        rest.ends_with('s').then_some((*count, rest))
    });
    let (count, rest) = split_count(name);
    in_words.unwrap_or((count.unwrap_or(1), rest))
}

/// Whether it is only a heading over other choices, such as "Additional Wargear".
pub(crate) fn is_group(name: &str) -> bool {
    spelling::words(name).last().is_some_and(|last| {
        matches!(last.as_str(), "wargear" | "equipment" | "options" | "upgrades")
    })
}

/// Whether it heads what every model of a squad carries.
pub(super) fn is_standard_issue(name: &str) -> bool {
    is_group(name) && ["standard", "default", "basic"].iter().any(|word| covers(name, word))
}

/// Whether it turns one of the squad into something else, and adds no model.
pub(super) fn is_promotion(name: &str) -> bool {
    spelling::words(name)
        .first()
        .is_some_and(|first| matches!(first.as_str(), "upgrade" | "promote" | "replace"))
}
