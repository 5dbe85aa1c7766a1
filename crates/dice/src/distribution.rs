//! Exact odds.

use std::{collections::BTreeMap, convert::Infallible};

use crate::Enumerated;

/// Every outcome of something with its chance, in order, each outcome once.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution<T>(Vec<(T, f64)>);

impl<T: Ord> Distribution<T> {
    pub fn certain(outcome: T) -> Self {
        Self(vec![(outcome, 1.0)])
    }

    /// Runs a rule once for each way that its dice can fall.
    ///
    /// The work is the product of its rolls' results, so enumerate something small and fold it
    /// with [`Distribution::and_then`]. The rule must end whatever it rolls.
    pub fn of(mut rule: impl FnMut(&mut Enumerated) -> Result<T, Infallible>) -> Self {
        let mut dice = Enumerated::default();
        let mut more = true;
        std::iter::from_fn(|| {
            more.then(|| {
                let Ok(outcome) = rule(&mut dice);
                let chance = dice.weight();
                more = dice.advance();
                (outcome, chance)
            })
        })
        .collect()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&T, f64)> + Clone {
        self.0.iter().map(|(outcome, chance)| (outcome, *chance))
    }

    pub fn map<U: Ord>(&self, mut convert: impl FnMut(&T) -> U) -> Distribution<U> {
        self.iter().map(|(outcome, chance)| (convert(outcome), chance)).collect()
    }

    /// Follows each outcome with something more, and merges the results that are equal.
    pub fn and_then<U: Ord>(&self, mut next: impl FnMut(&T) -> Distribution<U>) -> Distribution<U> {
        self.iter()
            .flat_map(|(outcome, chance)| {
                next(outcome).0.into_iter().map(move |(after, given)| (after, chance * given))
            })
            .collect()
    }

    /// Takes a step again and again, for ever, and gives the states in which things come to rest:
    /// those that lead only to themselves. The step must never lead to a lesser state.
    pub fn settle<E>(self, mut step: impl FnMut(&T) -> Result<Self, E>) -> Result<Self, E> {
        let (mut moving, mut at_rest) = (BTreeMap::from_iter(self.0), Vec::new());
        while let Some((state, chance)) = moving.pop_first() {
            let mut onward = step(&state)?.0;
            onward.retain(|(next, _)| *next > state);
            if onward.is_empty() {
                at_rest.push((state, chance));
            }
            // However long it stays, it leaves by each way in proportion to that way's chance.
            let leaves: f64 = onward.iter().map(|(_, given)| given).sum();
            for (next, given) in onward {
                *moving.entry(next).or_insert(0.0) += chance * given / leaves;
            }
        }
        Ok(Self(at_rest))
    }

    /// The chance that the outcome is one of those picked.
    pub fn chance(&self, mut picked: impl FnMut(&T) -> bool) -> f64 {
        self.mean(|outcome| if picked(outcome) { 1.0 } else { 0.0 })
    }

    pub fn mean(&self, mut value: impl FnMut(&T) -> f64) -> f64 {
        self.iter().fold(0.0, |sum, (outcome, chance)| sum + value(outcome) * chance)
    }
}

impl<T: Ord> FromIterator<(T, f64)> for Distribution<T> {
    fn from_iter<I: IntoIterator<Item = (T, f64)>>(outcomes: I) -> Self {
        let mut merged = BTreeMap::new();
        for (outcome, chance) in outcomes {
            *merged.entry(outcome).or_insert(0.0) += chance;
        }
        Self(merged.into_iter().collect())
    }
}
