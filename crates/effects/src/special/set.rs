//! The special rules that one model, unit or weapon has.

use std::ops::BitOr;

use serde::{Deserialize, Serialize};

use super::{Condition, Number, Rule, SpecialRules};
use crate::{Abilities, Ability, RuleId};

/// A bit for each of some [`SpecialRules`], with the abilities that they always give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleSet {
    bits: [u64; 4],
    abilities: Abilities,
}

impl RuleSet {
    pub(super) const MOST_RULES: usize = 256;

    pub(super) fn new(position: Option<usize>, abilities: Abilities) -> Self {
        let mut bits = [0; 4];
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

/// The rules of a 41kR unit or weapon. Only their ids are stored, and [`Self::resolve`] works out
/// the rest.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Held {
    ids: Vec<RuleId>,
    #[serde(skip)]
    abilities: Abilities,
    /// What they add to the Strength of a shot, and of a blow.
    #[serde(skip)]
    pub strength: [i8; 2],
    /// What they add to a shot's roll to hit after a move, and without one.
    #[serde(skip)]
    pub to_hit: [i8; 2],
}

impl PartialEq for Held {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl Held {
    pub fn ids(&self) -> &[RuleId] {
        &self.ids
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// A weapon also has whatever the rules of its `unit` do to attacks.
    pub fn resolve(&mut self, rules: &SpecialRules, unit: Option<&Self>) {
        use Condition::{Melee, Shooting, Stationary};
        let set = |held: &Self| held.ids.iter().map(|id| rules.set(id)).collect::<RuleSet>();
        let (own, lent) = (set(self), unit.map(set).unwrap_or_default());
        let sum = |shot: bool, still| {
            rules.sum(own | lent, &[(Shooting, shot), (Melee, !shot), (Stationary, still)])
        };
        self.abilities = own.abilities | lent.abilities.among(Ability::OF_ATTACKS);
        self.strength = [true, false].map(|shot| sum(shot, false).by(Number::Strength));
        self.to_hit = [false, true].map(|still| sum(true, still).by(Number::ToHit));
    }
}

impl<'a> Extend<&'a Rule> for Held {
    fn extend<I: IntoIterator<Item = &'a Rule>>(&mut self, rules: I) {
        for rule in rules {
            self.abilities = self.abilities | rule.set.abilities;
            if let Err(position) = self.ids.binary_search(&rule.id) {
                self.ids.insert(position, rule.id);
            }
        }
    }
}

impl<'a> FromIterator<&'a Rule> for Held {
    fn from_iter<I: IntoIterator<Item = &'a Rule>>(rules: I) -> Self {
        let mut held = Self::default();
        held.extend(rules);
        held
    }
}
