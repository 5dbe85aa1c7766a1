//! How a roll came out.

use crate::pool::SCORES;

/// How many of a roll's pools fell in each class. A class goes by its lowest score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally {
    counts: [u16; SCORES],
    passing: u32,
}

impl Tally {
    pub(crate) fn new(counts: [u16; SCORES], passing: u32) -> Self {
        Self { counts, passing }
    }

    /// Each class that came up, with how often, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u8, u16)> {
        (0..SCORES as u8).zip(self.counts).filter(|&(_, count)| count > 0)
    }

    /// How many fell in the class that starts at `score`.
    pub fn count(&self, score: u8) -> u16 {
        self.counts.get(usize::from(score)).copied().unwrap_or(0)
    }

    /// The highest class that came up: for a single pool, its score.
    pub fn score(&self) -> u8 {
        self.iter().next_back().map_or(0, |(score, _)| score)
    }

    /// All the scores, added up.
    pub fn sum(&self) -> u32 {
        self.iter().map(|(score, count)| u32::from(score) * u32::from(count)).sum()
    }

    pub fn passes(&self) -> u16 {
        self.total(self.passing)
    }

    pub fn failures(&self) -> u16 {
        self.total(!self.passing)
    }

    /// Whether a single test passed.
    pub fn passed(&self) -> bool {
        self.passes() > 0
    }

    fn total(&self, scores: u32) -> u16 {
        self.iter().filter(|&(score, _)| scores >> score & 1 == 1).map(|(_, count)| count).sum()
    }
}
