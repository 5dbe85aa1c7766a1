//! A share of some games, with a 95% interval that holds however few they are.
//!
//! Every interval is a score interval with a continuity correction. For wins and losses alone that
//! is Wilson's. Its spread is the one that the games would have if the bound were the truth, so it
//! does not shrink to nothing when a few games all end alike.

use serde::{Deserialize, Serialize};

/// The normal deviate that leaves 2.5% in each tail.
pub(super) const Z: f64 = 1.959_963_984_540_054;

/// Games lost, drawn and won.
pub(crate) type Results = [u64; 3];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub rate: f64,
    pub interval: [f64; 2],
}

impl Estimate {
    /// A share that the games say nothing about.
    const UNKNOWN: Self = Self { rate: 0.5, interval: [0.0, 1.0] };

    pub(super) fn of_count(count: u64, games: u64) -> Self {
        Self::of_mean(&[(0.0, games - count), (1.0, count)])
    }

    /// A share of the games, with a draw as half.
    pub(crate) fn of_results([lost, drawn, won]: Results) -> Self {
        Self::of_mean(&[(0.0, lost), (0.5, drawn), (1.0, won)])
    }

    /// The share that goes with something that either army may have, such as the first turn, from
    /// each army's results when it had it. The two armies count equally. If their games were pooled,
    /// the thing would be credited with the strength of whichever army has it more often.
    pub(super) fn within_armies(by_army: [Results; 2]) -> Self {
        if by_army.contains(&[0; 3]) {
            return Self::UNKNOWN;
        }
        let armies = by_army.map(Self::of_results);
        let rate = (armies[0].rate + armies[1].rate) / 2.0;
        // The two margins on each side add as independent errors do. That shrinks their continuity
        // corrections too much when the games are very few, so the sum has one of its own.
        let correction = 0.25 / by_army.as_flattened().iter().sum::<u64>() as f64;
        let margin = |side: usize| {
            let [first, second] = armies.map(|army| army.interval[side] - army.rate);
            (first * first + second * second).sqrt() / 2.0 + correction
        };
        Self { rate, interval: [(rate - margin(0)).max(0.0), (rate + margin(1)).min(1.0)] }
    }

    /// The mean of a figure, given every value that it can have, lowest first, with how often that
    /// came up.
    pub(super) fn of_mean(values: &[(f64, u64)]) -> Self {
        let (least, most) = (values[0].0, values[values.len() - 1].0);
        let games: f64 = values.iter().map(|(_, count)| *count as f64).sum();
        if games == 0.0 {
            return Self { rate: 0.0, interval: [least, most] };
        }
        let total: f64 = values.iter().map(|(value, count)| value * *count as f64).sum();
        // Adding 0 turns -0 into 0.
        let rate = total / games + 0.0;
        let correction = (most - least) / 2.0 / games;
        let is_plausible = |truth: f64| {
            let gap = (rate - truth).abs() - correction;
            let variance = || (rate - truth) / tilt(values, truth);
            gap <= 0.0 || gap * gap * games <= Z * Z * variance()
        };
        let bound = |limit: f64| match (limit - rate).abs() <= correction {
            true => limit,
            false => last_that_holds(rate, limit, is_plausible),
        };
        Self { rate, interval: [bound(least), bound(most)] }
    }

    /// Whether the games say anything about it.
    pub fn is_known(self) -> bool {
        self != Self::UNKNOWN
    }

    /// Whether the interval leaves out a value.
    pub fn rules_out(self, value: f64) -> bool {
        !(self.interval[0]..=self.interval[1]).contains(&value)
    }
}

/// Of all distributions with the mean `truth`, the one likeliest to give these counts divides each
/// value's frequency by `1 + tilt × (value - truth)`. Its variance is `(mean - truth) / tilt`.
fn tilt(values: &[(f64, u64)], truth: f64) -> f64 {
    let (least, most) = (values[0].0, values[values.len() - 1].0);
    last_that_holds(-1.0 / (most - truth), 1.0 / (truth - least), |tilt| {
        let mut pull = 0.0;
        for &(value, count) in values {
            pull += count as f64 * (value - truth) / (1.0 + tilt * (value - truth));
        }
        pull > 0.0
    })
}

/// Where, on the way from one number to another, a condition stops holding.
fn last_that_holds(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = (from + to) / 2.0;
        if holds(middle) { from = middle } else { to = middle }
    }
    (from + to) / 2.0
}

#[cfg(test)]
mod tests;
