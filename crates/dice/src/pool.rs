//! The dice that are thrown together to make one score.

use std::{fmt, ops::RangeInclusive};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One more than the highest score that any pool can make.
pub(crate) const SCORES: usize = 21;

/// A kind of die.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Die {
    D3,
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
    /// Faces 1 to 12 are an arrow to that hour. The other six of its 18 are a Hit, which keeps
    /// the real die's two faces in six.
    Scatter,
}

impl Die {
    /// The lowest face of the scatter die that is a Hit.
    pub const HIT: u8 = 13;

    /// The smallest real die with this many sides, or else the largest that there is.
    pub fn with_at_least(sides: u8) -> Self {
        let dice = [Self::D3, Self::D4, Self::D6, Self::D8, Self::D10, Self::D12];
        dice.into_iter().find(|die| die.sides() >= sides).unwrap_or(Self::D20)
    }

    pub const fn sides(self) -> u8 {
        match self {
            Self::D3 => 3,
            Self::D4 => 4,
            Self::D6 => 6,
            Self::D8 => 8,
            Self::D10 => 10,
            Self::D12 => 12,
            Self::D20 => 20,
            Self::Scatter => 18,
        }
    }
}

/// How a pool's faces become its score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Sum,
    Best,
}

/// Dice that make one score: a D6, 2D6 added up, the best of three D6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pool {
    dice: u8,
    die: Die,
    keep: Keep,
}

impl Pool {
    pub const D6: Self = Self::one(Die::D6);
    pub const TWO_D6: Self = Self { dice: 2, die: Die::D6, keep: Keep::Sum };
    pub const THREE_D6: Self = Self { dice: 3, die: Die::D6, keep: Keep::Sum };

    pub const fn one(die: Die) -> Self {
        Self { dice: 1, die, keep: Keep::Sum }
    }

    /// The best of some D6, and never of fewer than one.
    pub fn best_of(dice: u8) -> Self {
        Self { dice: dice.max(1), die: Die::D6, keep: Keep::Best }
    }

    pub fn dice(self) -> u8 {
        self.dice
    }

    pub fn die(self) -> Die {
        self.die
    }

    pub fn keep(self) -> Keep {
        self.keep
    }

    /// The scores that it can make.
    pub fn scores(self) -> RangeInclusive<u8> {
        match self.keep {
            Keep::Sum => self.dice..=self.dice * self.die.sides(),
            Keep::Best => 1..=self.die.sides(),
        }
    }

    /// The score made by one face for each die.
    pub(crate) fn score(self, faces: impl Iterator<Item = u8>) -> u8 {
        faces.fold(0, |score, face| self.keep.add(score, face))
    }

    /// The chance of each score.
    pub(crate) fn chances(self) -> [f64; SCORES] {
        let sides = self.die.sides();
        let mut chances = [0.0; SCORES];
        chances[0] = 1.0;
        for _ in 0..self.dice {
            let before = std::mem::replace(&mut chances, [0.0; SCORES]);
            for (score, chance) in (0..).zip(before).filter(|&(_, chance)| chance > 0.0) {
                for face in 1..=sides {
                    chances[usize::from(self.keep.add(score, face))] += chance / f64::from(sides);
                }
            }
        }
        chances
    }
}

impl Keep {
    /// The score so far, with one more face.
    pub fn add(self, score: u8, face: u8) -> u8 {
        match self {
            Self::Sum => score + face,
            Self::Best => score.max(face),
        }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.die.sides();
        match (self.die, self.dice, self.keep) {
            (Die::Scatter, ..) => write!(f, "scatter die"),
            (_, 1, _) => write!(f, "D{sides}"),
            (_, dice, Keep::Sum) => write!(f, "{dice}D{sides}"),
            (_, dice, Keep::Best) => write!(f, "best of {dice}D{sides}"),
        }
    }
}
