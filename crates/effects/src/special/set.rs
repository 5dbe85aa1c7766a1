//! The special rules that one model, unit or weapon has.

use std::ops::BitOr;

use crate::{Abilities, Ability};

const WORDS: usize = 8;

/// A bit for each of some [`crate::SpecialRules`], with the abilities that they always give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RuleSet {
    bits: [u64; WORDS],
    abilities: Abilities,
}

impl RuleSet {
    pub(super) const MOST_RULES: usize = 64 * WORDS;

    pub(super) fn new(position: Option<usize>, abilities: Abilities) -> Self {
        let mut bits = [0; WORDS];
        position.into_iter().for_each(|position| bits[position / 64] = 1 << (position % 64));
        Self { bits, abilities }
    }

    #[inline]
    pub(super) fn positions(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let (word, bits) = self.bits.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
            let position = word * 64 + bits.trailing_zeros() as usize;
            *bits &= *bits - 1;
            Some(position)
        })
    }

    /// These, without the rules of another set.
    #[inline]
    pub(super) fn less(self, other: Self) -> Self {
        Self { bits: std::array::from_fn(|word| self.bits[word] & !other.bits[word]), ..self }
    }

    #[inline]
    pub fn abilities(self) -> Abilities {
        self.abilities
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// These, and of one more kind if `wanted`.
    pub fn with_if(self, wanted: bool, kind: Ability) -> Self {
        Self { abilities: self.abilities.with_if(wanted, kind), ..self }
    }

    /// These, but not of some kinds.
    pub fn without(self, kinds: &[Ability]) -> Self {
        Self { abilities: self.abilities.without(kinds), ..self }
    }
}

impl BitOr for RuleSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let bits = std::array::from_fn(|word| self.bits[word] | other.bits[word]);
        Self { bits, abilities: self.abilities | other.abilities }
    }
}

impl FromIterator<RuleSet> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}

/// Of some kinds, and with no rules.
impl FromIterator<Ability> for RuleSet {
    fn from_iter<I: IntoIterator<Item = Ability>>(kinds: I) -> Self {
        Self::new(None, kinds.into_iter().collect())
    }
}
