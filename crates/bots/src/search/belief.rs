//! What a search believes that each of its options gains over usual play.
//!
//! It is a Bayesian linear regression, brought up to date trial by trial as a Kalman filter is. Gains
//! are on a scale where to turn a loss into a win is worth about 1. The figures that it starts from
//! were measured, in trials with stances given at random.

use std::mem::discriminant;

use rules::{Outset, Stance, combat::UnitId};

/// What an option gains before any trial, and what one gains that the last turn's search took.
const UNTRIED: f32 = -0.015;
const KEPT: f32 = 0.04;
/// The standard deviation of options' true gains.
const SPREAD: f32 = 0.07;
/// The correlation between two units' gains from the same kind of stance.
const KINSHIP: f32 = 0.15;

pub(super) struct Belief {
    means: Vec<f32>,
    /// The covariance of each pair of gains, row by row.
    doubts: Vec<f32>,
    /// The standard deviation of one trial among others with the same dice.
    noise: f32,
}

impl Belief {
    /// Before any trial.
    pub(super) fn new(options: &[(UnitId, Stance)], outset: &Outset) -> Self {
        let correlation = |one: &(UnitId, Stance), other: &(UnitId, Stance)| match () {
            () if one == other => 1.0,
            () if discriminant(&one.1) == discriminant(&other.1) => KINSHIP,
            () => 0.0,
        };
        let row = |one| options.iter().map(move |other| SPREAD * SPREAD * correlation(one, other));
        let mean = |option| if outset.stances.contains(option) { KEPT } else { UNTRIED };
        Self {
            means: options.iter().map(mean).collect(),
            doubts: options.iter().flat_map(row).collect(),
            noise: 0.14 + 0.07 * f32::from(outset.turns_left),
        }
    }

    pub(super) fn mean(&self, option: usize) -> f32 {
        self.means[option]
    }

    /// The standard deviation of an option's gain.
    pub(super) fn doubt(&self, option: usize) -> f32 {
        self.doubts[option * self.means.len() + option].max(0.0).sqrt()
    }

    /// Learns from some trials with the same dice, each of which is the options taken and the result.
    /// Each is set against the mean of those before it, so that what the dice did to all drops out.
    pub(super) fn learn(&mut self, trials: &[(Vec<usize>, f32)]) {
        for (nth, (taken, worth)) in trials.iter().enumerate().skip(1) {
            let (mut contrast, mut gain) = (vec![0.0; self.means.len()], *worth);
            taken.iter().for_each(|it| contrast[*it] = 1.0);
            for (taken, worth) in &trials[..nth] {
                taken.iter().for_each(|it| contrast[*it] -= 1.0 / nth as f32);
                gain -= worth / nth as f32;
            }
            self.observe(&contrast, gain, self.noise * self.noise * (1.0 + 1.0 / nth as f32));
        }
    }

    /// The sum of the gains, each times its part in `contrast`, was seen to be `gain`, with some variance.
    fn observe(&mut self, contrast: &[f32], gain: f32, variance: f32) {
        let weigh = |row: &[f32]| row.iter().zip(contrast).map(|(a, b)| a * b).sum::<f32>();
        let links = Vec::from_iter(self.doubts.chunks(contrast.len()).map(weigh));
        let (surprise, variance) = (gain - weigh(&self.means), variance + weigh(&links));
        let rows = self.means.iter_mut().zip(self.doubts.chunks_mut(contrast.len()));
        for ((mean, row), link) in rows.zip(&links) {
            *mean += link / variance * surprise;
            row.iter_mut().zip(&links).for_each(|(it, other)| *it -= link / variance * other);
        }
    }
}
