//! A roll, and the classes of score that matter to it.

use std::ops::RangeInclusive;

use crate::{Die, Pool, Seat, Tally, pool::SCORES};

/// What a roll is for. Each is a constant beside the rule that makes the roll.
#[derive(Debug, PartialEq, Eq)]
pub struct Purpose {
    /// The name under which its result is stored. It never changes.
    pub key: &'static str,
    pub title: &'static str,
    /// The rule that calls for it.
    pub rule: Option<&'static str>,
    /// What a pass and a failure are called, as in "7 hit, 3 missed".
    pub verdicts: [&'static str; 2],
    /// What a lesser and a greater pass are called, in a roll that is [graded](Roll::graded).
    pub grades: [&'static str; 2],
}

impl Purpose {
    pub const fn new(key: &'static str, title: &'static str) -> Self {
        Self { key, title, rule: None, verdicts: ["passed", "failed"], grades: ["passed"; 2] }
    }

    pub const fn rule(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    pub const fn grades(self, lesser: &'static str, greater: &'static str) -> Self {
        Self { grades: [lesser, greater], ..self }
    }

    pub const fn verdicts(self, pass: &'static str, fail: &'static str) -> Self {
        Self { verdicts: [pass, fail], ..self }
    }
}

/// A pool thrown some number of times, and read by classes of score.
///
/// The classes are all that a rule learns of the dice, so they are all that a player need report
/// and all that exact odds need enumerate. Until some are declared, each score is its own class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub purpose: &'static Purpose,
    /// Who throws it.
    pub by: Seat,
    pub pool: Pool,
    pub times: u16,
    /// One bit for each score that starts a class.
    starts: u32,
    /// One bit for each score that passes, if the roll is a test.
    passing: Option<u32>,
    /// The least score that is a greater pass, or 0 if all passes are alike.
    greater_from: u8,
}

/// Scores that a roll does not tell apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class {
    pub scores: RangeInclusive<u8>,
    /// Whether they pass, if the roll is a test.
    pub passes: Option<bool>,
}

/// Why some faces are not a result of a roll.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadFaces {
    #[error("This roll takes {needed} {}, not {given}.", if *needed == 1 { "die" } else { "dice" })]
    Count { needed: usize, given: usize },
    #[error("The die has no face {face}: its faces run from 1 to {sides}.")]
    NoSuchFace { face: u8, sides: u8 },
}

/// One bit for `score`, and for no score if it is out of any pool's reach.
fn bit(score: u8) -> u32 {
    1_u32.checked_shl(score.into()).unwrap_or(0)
}

impl Roll {
    /// Tells the passes of this score or more from the rest.
    pub fn graded(self, greater_from: u8) -> Self {
        Self { greater_from, ..self }
    }

    /// What it is called when a score passes, or fails.
    pub fn verdict(self, score: u8, passes: bool) -> &'static str {
        match self.greater_from {
            1.. if passes => self.purpose.grades[usize::from(score >= self.greater_from)],
            _ => self.purpose.verdicts[usize::from(!passes)],
        }
    }

    const EVERY_SCORE: u32 = u32::MAX;

    pub fn of(pool: Pool, purpose: &'static Purpose, by: Seat) -> Self {
        let roll = Self {
            greater_from: 0,
            purpose,
            by,
            pool,
            times: 1,
            starts: Self::EVERY_SCORE,
            passing: None,
        };
        if pool.die() == Die::Scatter { roll.banded(1..=Die::HIT) } else { roll }
    }

    pub fn d6(purpose: &'static Purpose, by: Seat) -> Self {
        Self::of(Pool::D6, purpose, by)
    }

    pub fn times(self, times: u16) -> Self {
        Self { times, ..self }
    }

    /// Makes it a test that passes on `score` or more.
    pub fn at_least(self, score: u8) -> Self {
        Self { starts: bit(score), passing: Some(!bit(score).wrapping_sub(1)), ..self }
    }

    /// Makes it a test that passes on `score` or less.
    pub fn at_most(self, score: u8) -> Self {
        let above = bit(score.saturating_add(1));
        Self { starts: above, passing: Some(above.wrapping_sub(1)), ..self }
    }

    /// Reads it from a table whose rows start at these scores.
    pub fn banded(self, starts: impl IntoIterator<Item = u8>) -> Self {
        Self { starts: starts.into_iter().map(bit).fold(0, |all, start| all | start), ..self }
    }

    /// Gives one score a class of its own, as when 6s matter.
    pub fn noting(self, score: u8) -> Self {
        Self { starts: self.starts | bit(score) | bit(score.saturating_add(1)), ..self }
    }

    /// Its classes, lowest first.
    pub fn classes(self) -> impl Iterator<Item = Class> {
        let highest = *self.pool.scores().end();
        self.pool.scores().filter(move |&score| self.class_of(score) == score).map(move |low| {
            let high = (low..=highest).take_while(|&score| self.class_of(score) == low).last();
            let passes = self.passing.map(|passing| passing & bit(low) != 0);
            Class { scores: low..=high.unwrap_or(low), passes }
        })
    }

    /// How many dice it takes in all.
    pub fn dice(self) -> usize {
        usize::from(self.times) * usize::from(self.pool.dice())
    }

    /// Reads faces, given pool by pool.
    pub fn read(self, faces: &[u8]) -> Result<Tally, BadFaces> {
        let sides = self.pool.die().sides();
        if let Some(&face) = faces.iter().find(|face| !(1..=sides).contains(face)) {
            return Err(BadFaces::NoSuchFace { face, sides });
        }
        if faces.len() != self.dice() {
            return Err(BadFaces::Count { needed: self.dice(), given: faces.len() });
        }
        let pools = faces.chunks(self.pool.dice().into());
        Ok(self.tally(pools.map(|faces| (self.pool.score(faces.iter().copied()), 1))))
    }

    /// The result with this count in each class, lowest class first.
    pub fn counted(self, counts: impl IntoIterator<Item = u16>) -> Tally {
        self.tally(self.classes().map(|class| *class.scores.start()).zip(counts))
    }

    /// The result, if there is only one that it could have.
    #[inline]
    pub(crate) fn foregone(self) -> Option<Tally> {
        let scores = self.pool.scores();
        let one_class = self.class_of(*scores.end()) == *scores.start();
        (self.times == 0 || one_class).then(|| self.tally([(*scores.start(), self.times)]))
    }

    /// The result in which each score came up so many times.
    #[inline]
    pub(crate) fn tally(self, scores: impl IntoIterator<Item = (u8, u16)>) -> Tally {
        let mut counts = [0; SCORES];
        for (score, count) in scores {
            counts[usize::from(self.class_of(score))] += count;
        }
        Tally::new(counts, self.passing.unwrap_or(0))
    }

    /// The lowest score in the class of `score`.
    #[inline]
    fn class_of(self, score: u8) -> u8 {
        let lowest = *self.pool.scores().start();
        let at_or_below = self.starts & (bit(score + 1) - 1);
        (at_or_below.checked_ilog2().unwrap_or(0) as u8).max(lowest)
    }
}
