//! Dice that fall every way in turn.

use std::convert::Infallible;

use crate::{Dice, Roll, Tally};

/// One path through a rule's rolls. [`crate::Distribution::of`] walks them all.
#[derive(Debug, Default)]
pub struct Enumerated {
    path: Vec<Fork>,
    /// How many rolls of the path the rule has made on this run.
    depth: usize,
}

/// A roll on the path: its results not yet finished with, the present one last.
#[derive(Debug)]
struct Fork(Vec<(Tally, f64)>);

impl Enumerated {
    /// The chance of the path just taken.
    pub(crate) fn weight(&self) -> f64 {
        self.path.iter().filter_map(|fork| fork.0.last()).map(|(_, chance)| chance).product()
    }

    /// Moves to the next path, if there is one.
    pub(crate) fn advance(&mut self) -> bool {
        self.depth = 0;
        while let Some(Fork(results)) = self.path.last_mut() {
            results.pop();
            if !results.is_empty() {
                return true;
            }
            self.path.pop();
        }
        false
    }
}

impl Dice for Enumerated {
    type Wait = Infallible;

    fn throw(&mut self, roll: Roll) -> Result<Tally, Infallible> {
        if self.depth == self.path.len() {
            self.path.push(Fork(results(roll)));
        }
        self.depth += 1;
        Ok(self.path[self.depth - 1].0.last().map_or_else(|| roll.tally([]), |&(tally, _)| tally))
    }
}

/// Every way to share a roll's pools among its classes, with its multinomial chance.
fn results(roll: Roll) -> Vec<(Tally, f64)> {
    let chances = roll.pool.chances();
    let classes: Vec<(u8, f64)> = roll
        .classes()
        .map(|class| (*class.scores.start(), class.scores.map(|s| chances[usize::from(s)]).sum()))
        .collect();
    let mut results = Vec::new();
    share(&classes, roll.times, 1.0, &mut Vec::new(), &mut |counts, chance| {
        results.push((roll.tally(counts.iter().copied()), chance));
    });
    results
}

/// Gives the first of `classes` each possible part of `pools`, and shares out the rest.
fn share(
    classes: &[(u8, f64)],
    pools: u16,
    chance: f64,
    counts: &mut Vec<(u8, u16)>,
    found: &mut impl FnMut(&[(u8, u16)], f64),
) {
    let Some((&(class, each), others)) = classes.split_first() else {
        return found(counts, chance);
    };
    // The chance of `taken` pools in this class, times the ways to pick which ones.
    let mut weight = chance;
    for taken in 0..=pools {
        if taken == pools || !others.is_empty() {
            counts.push((class, taken));
            share(others, pools - taken, weight, counts, found);
            counts.pop();
        }
        weight *= each * f64::from(pools - taken) / (f64::from(taken) + 1.0);
    }
}
