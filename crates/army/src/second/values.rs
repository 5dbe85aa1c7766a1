//! Numbers, distances and dice, as 2nd-edition lists spell them.

use crate::{
    Amount, Reading,
    reading::{digits, plain, spaced_words},
};

const REAL_DICE: [u8; 7] = [3, 4, 6, 8, 10, 12, 20];
const MOST_DICE: u8 = 6;
const LARGEST_NUMBER: u8 = 30;

/// Whether the text is empty, or a dash.
pub(super) fn is_nothing(text: &str) -> bool {
    plain(text).is_empty() || Reading::of(text, |_| Some(())) == Reading::None
}

/// Reads "24" or "24"".
pub(super) fn inches(text: &str) -> Option<u8> {
    digits(plain(text).trim_end_matches(['"', '”', '“', '″', '\'']))
}

/// Reads a modifier from -12 to +12. Nothing is 0.
pub(super) fn modifier(text: &str) -> Option<i8> {
    if is_nothing(text) {
        return Some(0);
    }
    plain(text).parse().ok().filter(|modifier| (-12..=12).contains(modifier))
}

/// Reads a number above zero, or a handful of real dice of one kind.
pub(super) fn amount(text: &str) -> Option<Amount> {
    Amount::parse(&plain(text)).filter(|amount| match *amount {
        Amount::Fixed(number) => (1..=LARGEST_NUMBER).contains(&number),
        Amount::Rolled { dice, sides, plus } => {
            dice <= MOST_DICE && REAL_DICE.contains(&sides) && plus.unsigned_abs() <= LARGEST_NUMBER
        }
    })
}

/// Reads a sum such as "D6+D4+5", in which "S" stands for `strength`.
pub(super) fn sum(text: &str, strength: u8) -> Option<Vec<Amount>> {
    let term = |term| if term == "s" { Some(Amount::Fixed(strength)) } else { amount(term) };
    let text = plain(text);
    let terms: Vec<_> = text.split('+').map(term).collect::<Option<_>>()?;
    (terms.len() <= usize::from(MOST_DICE)).then_some(terms)
}

/// The [words](spaced_words) of some text, without its numbers.
pub(super) fn words(text: &str) -> String {
    spaced_words(text, char::is_alphabetic)
}

/// Whether `text` has any of the phrases as whole words, in the singular or the plural.
pub(super) fn mentions(text: &str, phrases: &[&str]) -> bool {
    let text = words(text);
    let has = |phrase| ["", "s", "z"].iter().any(|end| text.contains(&format!(" {phrase}{end} ")));
    phrases.iter().any(has)
}
