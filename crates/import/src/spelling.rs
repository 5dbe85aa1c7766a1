//! Comparing words that people spell loosely.

use army::Category;
use itertools::Itertools;

/// Only the letters and digits, in lower case.
pub(crate) fn key(text: &str) -> String {
    words(text).concat()
}

/// Whether `key` is the [`key`] of `text`, without making that.
pub(crate) fn has_key(text: &str, key: &str) -> bool {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).eq(key.chars())
}

/// The runs of letters and digits, in lower case.
pub(crate) fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// The text on one line, with single spaces and none at the ends.
pub(crate) fn tidy(text: &str) -> String {
    text.split_whitespace().join(" ")
}

/// Each line made [`tidy`], without those that are blank.
pub(crate) fn tidy_lines(text: &str) -> impl Iterator<Item = String> {
    text.lines().map(tidy).filter(|line| !line.is_empty())
}

/// The candidate that `word` is most likely a misspelling of, if any is close.
pub(crate) fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = key(word);
    let scored =
        candidates.into_iter().map(|known| (strsim::jaro_winkler(&word, &key(known)), known));
    scored
        .filter(|(score, _)| *score >= 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

/// The standard slot that another slot's name is a slip of the finger away from.
pub(crate) fn misspelt_slot(category: &Category) -> Option<Category> {
    let Category::Other(name) = category else { return None };
    let is_near = |slot: &Category| strsim::osa_distance(name, slot.key()) <= slot.key().len() / 5;
    Category::STANDARD.into_iter().find(is_near)
}
