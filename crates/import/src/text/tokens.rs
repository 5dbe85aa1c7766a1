//! Cuts a typed line into words, numbers and marks.

use std::ops::Range;

use army::Points;

use super::words::{self, is_in};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// In lower case.
    Word(String),
    Number(Points),
    /// The x of "3x", "x3" or "3 × 10".
    Times,
    Mark(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) span: Range<usize>,
}

impl Token {
    pub(super) fn is_word_in(&self, list: &str) -> bool {
        matches!(&self.kind, Kind::Word(word) if is_in(list, word))
    }

    pub(super) fn is_mark_in(&self, marks: &str) -> bool {
        matches!(self.kind, Kind::Mark(mark) if marks.contains(mark))
    }
}

pub(super) fn tokens(text: &str) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let follows_number = tokens
            .last()
            .is_some_and(|last| matches!(last.kind, Kind::Number(_)) && last.span.end == at);
        let after_x = rest.strip_prefix(['x', 'X', '×', '*']);
        let is_times = after_x.is_some_and(|after| match after.chars().next() {
            Some(next) if next.is_alphabetic() => follows_number && next.is_uppercase(),
            Some('-') => false,
            _ => first != '*' || after.trim_start().starts_with(|c: char| c.is_ascii_digit()),
        });
        let (kind, length) = match number(rest) {
            Some((points, length)) => (Kind::Number(points), length),
            None if is_times => (Kind::Times, first.len_utf8()),
            None if first.is_alphanumeric() => {
                let word = word(rest);
                (Kind::Word(word.to_lowercase()), word.len())
            }
            None => (Kind::Mark(first), first.len_utf8()),
        };
        if !first.is_whitespace() || first == '\t' {
            tokens.push(Token { kind, span: at..at + length });
        }
        at += length;
    }
    tokens
}

/// The word that starts the text, with its accents and any hyphen or apostrophe before a letter.
fn word(text: &str) -> &str {
    let joins = |at: usize, c: char| {
        "-'’".contains(c) && text[at + c.len_utf8()..].starts_with(char::is_alphabetic)
            || text[at..].starts_with(",000")
            || ('\u{300}'..='\u{36f}').contains(&c)
    };
    let end = text.char_indices().find(|(at, c)| !c.is_alphanumeric() && !joins(*at, *c));
    let word = &text[..end.map_or(text.len(), |(at, _)| at)];
    // "Wardensx10" has a count run on to it, and "Vox2" has none.
    let before_count = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let name = before_count.strip_suffix('x').filter(|_| before_count != word);
    let ends_in_consonant = |c: char| c.is_ascii_lowercase() && !"aeiouy".contains(c);
    name.filter(|name| name.len() > 3 && name.ends_with(ends_in_consonant)).unwrap_or(word)
}

/// The number that starts the text, and its length. "2nd", "3D6" and "40,000" are words.
fn number(text: &str) -> Option<(Points, usize)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = Some(digits(text)).filter(|length| *length > 0)?;
    if text[end..].starts_with(",000") && end == 2 {
        return None;
    }
    let mut plain = text[..end].to_owned();
    let group = |end: usize, marks: &[char]| {
        let rest = text[end..].strip_prefix(marks)?;
        Some((&rest[..digits(rest)], text.len() - rest.len() + digits(rest)))
    };
    // Only a list's total runs to thousands, so "10,170" is two numbers.
    if let Some((thousands, after)) = group(end, &[',', '.', '\'', '’', '\u{a0}', '\u{202f}'])
        && (end, thousands.len()) == (1, 3)
    {
        plain.push_str(thousands);
        end = after;
    }
    if let Some((fraction, after)) = group(end, &['.', ','])
        && (matches!(fraction, "5" | "50" | "0" | "00")
            || text[end..].starts_with('.') && (1..=2).contains(&fraction.len()))
    {
        plain = format!("{plain}.{fraction}");
        end = after;
    }
    let suffix: String = text[end..].chars().take_while(|c| c.is_alphabetic()).collect();
    let lower = suffix.to_lowercase();
    let is_times =
        suffix.strip_prefix(['x', 'X']).is_some_and(|rest| !rest.starts_with(char::is_lowercase));
    let is_name = suffix.starts_with(char::is_uppercase) && suffix.len() > 3;
    let stands_alone = suffix.is_empty()
        || is_times
        || is_name
        || [words::POINTS, words::EACH, words::HEADS, "pl cp"]
            .iter()
            .any(|list| is_in(list, &lower));
    Some((plain.parse().ok().filter(|_| stands_alone)?, end))
}
