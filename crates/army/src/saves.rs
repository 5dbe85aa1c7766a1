//! Armour and invulnerable saves, which lists pack into one column in many ways.

use crate::{
    Reading,
    reading::{digits, plain},
};

/// The rolls that a model's saves need: 3 is a 3+.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saves {
    pub armour: Reading<u8>,
    pub invulnerable: Reading<u8>,
}

impl Saves {
    const NONE: Self = Self { armour: Reading::None, invulnerable: Reading::None };
    pub(crate) const UNCLEAR: Self =
        Self { armour: Reading::Unclear, invulnerable: Reading::Unclear };

    /// An `Inv` column outranks an invulnerable save in the `Sv` column.
    pub(crate) fn read(sv: Option<&str>, inv: Option<&str>) -> Self {
        let saves = sv.map_or(Self::NONE, Self::read_column);
        match inv.map(roll) {
            None | Some(Reading::None) => saves,
            Some(invulnerable) => Self { invulnerable, ..saves },
        }
    }

    /// Of two saves the second is the invulnerable one. One alone is armour unless it is marked.
    fn read_column(text: &str) -> Self {
        if roll(text) == Reading::None {
            return Self::NONE;
        }
        if text.matches('(').count() != text.matches(')').count() {
            return Self::UNCLEAR;
        }
        let lower = text.to_lowercase();
        let marked = lower.contains("++") || lower.contains("inv");
        let is_filler = |word: &str| word.is_empty() || word.starts_with("inv") || word == "save";
        let words = lower.split(|c: char| c.is_whitespace() || "/,()".contains(c));
        match words.filter(|word| !is_filler(&plain(word))).collect::<Vec<_>>()[..] {
            [only] if marked => Self { armour: Reading::None, invulnerable: roll(only) },
            [only] => Self { armour: roll(only), invulnerable: Reading::None },
            [first, second] if !first.contains("++") && !roll(first).is_unclear() => {
                Self { armour: roll(first), invulnerable: roll(second) }
            }
            [first, _, _, ..] if marked && !first.contains("++") => {
                Self { armour: roll(first), invulnerable: Reading::Unclear }
            }
            _ => Self::UNCLEAR,
        }
    }
}

fn roll(text: &str) -> Reading<u8> {
    Reading::of(text, |text| {
        let number = text.split_once("inv").map_or(text, |(number, _)| number);
        digits(number.trim_end_matches('+')).filter(|roll| (2..=6).contains(roll))
    })
}
