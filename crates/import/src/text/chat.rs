//! Tells what people and forums write around a list from the list itself.

use super::{phrase::Phrase, words};
use crate::spelling;

/// Whether it reads as a sentence. A remark after a unit's name and cost does not make it one.
pub(super) fn is_chat(text: &str, phrase: &Phrase) -> bool {
    let name = &phrase.name;
    let (length, in_name) = (name.split(' ').count(), words::chat_words(name));
    let is_titled = length > 1
        && name.split(' ').all(|word| !word.starts_with(char::is_lowercase))
        && name.contains(char::is_lowercase);
    let is_unpriced = phrase.figures.is_empty() && phrase.counts.is_empty();
    let before_numbers = text.split(|c: char| c.is_ascii_digit()).next().unwrap_or(text);
    text.starts_with("Created with")
        || text.contains("://")
        || is_stamp(text)
        || words::is_in(words::STATISTICS, &spelling::key(name))
        || words::is_in(words::NOTHING, &spelling::key(text))
        || text.starts_with("Models in Army")
        || in_name > usize::from(is_titled && !is_unpriced)
        || words::chat_words(before_numbers) > 1 && phrase.counts.is_empty() && !text.contains('(')
        || length > 9
        || is_unpriced
            && (words::chat_words(text) > 1
                || text.ends_with('?')
                || length > 4 && text.ends_with(['.', '!']))
        || name.is_empty() && words::chat_words(text) > 0
}

/// Whether it is punctuated as prose, with nothing that sets off a count or a cost.
pub(super) fn is_sentence(text: &str, phrase: &Phrase) -> bool {
    let lower_case = text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    text.ends_with(['.', '!', '?'])
        && lower_case > 3
        && phrase.counts.is_empty()
        && !text.contains(['-', '–', '(', '[', '=', ':', '@', '\t'])
}

/// Whether it has a date, a time of day or a record of games, as a post's header or signature has.
fn is_stamp(text: &str) -> bool {
    let numbers = |word: &str, mark: char| -> Vec<u16> {
        let parts = word.trim_matches([',', '[', ']', '(', ')']).split(mark);
        parts.map(|part| part.parse().ok()).collect::<Option<_>>().unwrap_or_default()
    };
    let is_date = |word: &str| {
        ['/', '-', '.'].into_iter().any(|mark| {
            let parts = numbers(word, mark);
            matches!(parts[..], [1990..=2099, 1..=12, 1..=31] | [1..=31, 1..=31, 1990..=2099])
        })
    };
    let is_time = |word: &str| matches!(numbers(word, ':')[..], [0..=23, 0..=59, ..]);
    let lower = text.to_lowercase();
    lower.split(' ').any(is_date)
        || lower.split(' ').any(is_time) && words::mentions(text, "at am pm today yesterday")
        || lower.contains("w/l/d")
        || lower.contains("w/d/l")
}
