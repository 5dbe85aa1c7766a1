//! The same chance, taken many times over.

use std::collections::BTreeMap;

use crate::Distribution;

/// Folds a step over some states many times. It works out the step from each state only once, so
/// each further repeat costs one multiplication for each way from one state to another.
///
/// ```
/// # use dice::{Chain, Distribution};
/// let toss = |&heads: &u8| [(heads, 0.5), (heads + 1, 0.5)].into_iter().collect();
/// let heads = Chain::default().repeat(&Distribution::certain(0), 3, toss);
/// assert_eq!(heads.chance(|&heads| heads == 2), 0.375);
/// ```
#[derive(Clone, Debug)]
pub struct Chain<T> {
    positions: BTreeMap<T, usize>,
    /// Each state met, with where it leads once that is known.
    states: Vec<(T, Vec<(usize, f64)>)>,
}

impl<T> Default for Chain<T> {
    fn default() -> Self {
        Self { positions: BTreeMap::new(), states: Vec::new() }
    }
}

impl<T: Ord + Clone> Chain<T> {
    /// Where `start` ends up after `times` steps. A chain must always be given the same step.
    ///
    /// A chance too small for a normal `f64`, under 1e-307, is dropped.
    pub fn repeat(
        &mut self,
        start: &Distribution<T>,
        times: u32,
        mut step: impl FnMut(&T) -> Distribution<T>,
    ) -> Distribution<T> {
        let start = self.place(start);
        let (mut now, mut next) = (vec![0.0; self.states.len()], Vec::new());
        start.into_iter().for_each(|(position, chance)| now[position] = chance);
        for _ in 0..times {
            next.clear();
            next.resize(self.states.len(), 0.0);
            for (from, &chance) in now.iter().enumerate().filter(|(_, chance)| chance.is_normal()) {
                if self.states[from].1.is_empty() {
                    self.states[from].1 = self.place(&step(&self.states[from].0));
                    next.resize(self.states.len(), 0.0);
                }
                self.states[from].1.iter().for_each(|&(to, given)| next[to] += chance * given);
            }
            std::mem::swap(&mut now, &mut next);
        }
        let reached = self.states.iter().zip(now).filter(|(_, chance)| chance.is_normal());
        reached.map(|((state, _), chance)| (state.clone(), chance)).collect()
    }

    /// How many states it has met.
    pub fn size(&self) -> usize {
        self.states.len()
    }

    /// Some outcomes by position, giving one to each that is new.
    fn place(&mut self, outcomes: &Distribution<T>) -> Vec<(usize, f64)> {
        let mut position = |state: &T| {
            *self.positions.entry(state.clone()).or_insert_with(|| {
                self.states.push((state.clone(), Vec::new()));
                self.states.len() - 1
            })
        };
        outcomes.iter().map(|(state, chance)| (position(state), chance)).collect()
    }
}
