//! Dice from a seed: the same faces on every platform.

use std::{convert::Infallible, iter};

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::{Dice, Roll, Tally};

/// ChaCha8, with a mapping to faces that no dependency can change.
#[derive(Clone, Debug)]
pub struct Seeded(ChaCha8Rng);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_key(key)
    }

    /// Dice that are as hard to predict as `key` is.
    pub fn from_key(key: [u8; 32]) -> Self {
        Self(ChaCha8Rng::from_seed(key))
    }

    /// A number below `bound`, each as likely as the next, or 0 if there is none.
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        let biased = bound.wrapping_neg().checked_rem(bound).unwrap_or(0);
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(bound);
            if scaled as u32 >= biased {
                return (scaled >> 32) as u32;
            }
        }
    }

    /// Throws a roll and keeps its faces, pool by pool.
    pub fn faces(&mut self, roll: Roll) -> Vec<u8> {
        iter::repeat_with(|| self.face(roll)).take(roll.dice()).collect()
    }

    #[inline]
    fn face(&mut self, roll: Roll) -> u8 {
        self.below(roll.pool.die().sides().into()) as u8 + 1
    }
}

impl Dice for Seeded {
    type Wait = Infallible;

    #[inline]
    fn throw(&mut self, roll: Roll) -> Result<Tally, Infallible> {
        let mut score = || roll.pool.score((0..roll.pool.dice()).map(|_| self.face(roll)));
        Ok(roll.tally((0..roll.times).map(|_| (score(), 1))))
    }
}
