//! Directions, as hours on a clock face laid on the table.

use derive_more::Display;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One of the twelve directions.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[display("{_0} o'clock")]
#[serde(try_from = "u8")]
#[schemars(extend("minimum" = 1, "maximum" = 12))]
pub struct Hour(u8);

/// A number that is not on a clock face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no {0} o'clock: hours run from 1 to 12")]
pub struct NoSuchHour(u8);

/// A reflection of the table, named for the edges that swap places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    ThreeAndNine,
    TwelveAndSix,
}

impl Hour {
    pub const THREE: Self = Self(3);
    pub const SIX: Self = Self(6);
    pub const NINE: Self = Self(9);
    pub const TWELVE: Self = Self(12);

    /// The length of [`Self::heading`].
    pub(crate) const UNIT: i64 = 1_000_000_000;

    pub fn new(hour: u8) -> Result<Self, NoSuchHour> {
        if (1..=12).contains(&hour) { Ok(Self(hour)) } else { Err(NoSuchHour(hour)) }
    }

    /// From 1 o'clock to 12.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..=12).map(Self)
    }

    pub const fn get(self) -> u8 {
        self.0
    }

    pub fn mirrored(self, mirror: Mirror) -> Self {
        let sum = match mirror {
            Mirror::ThreeAndNine => 24,
            Mirror::TwelveAndSix => 18,
        };
        Self((sum - self.0 - 1) % 12 + 1)
    }

    /// So many hours on, clockwise.
    pub const fn turned(self, hours: u8) -> Self {
        Self((self.0 - 1 + hours % 12) % 12 + 1)
    }

    /// The hours between two, the short way round.
    pub fn apart(self, other: Self) -> u8 {
        let hours = self.0.abs_diff(other.0);
        hours.min(12 - hours)
    }

    /// A step of [`Self::UNIT`] this way, along `x` and `y`.
    pub(crate) fn heading(self) -> (i64, i64) {
        const SINES: [i64; 6] = [0, 500_000_000, 866_025_404, Hour::UNIT, 866_025_404, 500_000_000];
        let sine = |hour: u8| SINES[usize::from(hour % 6)] * if hour % 12 < 6 { 1 } else { -1 };
        (sine(self.0), -sine(self.0 + 3))
    }
}

impl TryFrom<u8> for Hour {
    type Error = NoSuchHour;

    fn try_from(hour: u8) -> Result<Self, NoSuchHour> {
        Self::new(hour)
    }
}

/// A side of the table, shown as `the 12 o'clock edge`.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[display("the {} edge", self.hour())]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    Twelve,
    Three,
    Six,
    Nine,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::Twelve, Self::Three, Self::Six, Self::Nine];

    pub const fn hour(self) -> Hour {
        match self {
            Self::Twelve => Hour::TWELVE,
            Self::Three => Hour::THREE,
            Self::Six => Hour::SIX,
            Self::Nine => Hour::NINE,
        }
    }

    pub const fn opposite(self) -> Self {
        match self {
            Self::Twelve => Self::Six,
            Self::Three => Self::Nine,
            Self::Six => Self::Twelve,
            Self::Nine => Self::Three,
        }
    }

    pub fn mirrored(self, mirror: Mirror) -> Self {
        if self.hour().mirrored(mirror) == self.hour() { self } else { self.opposite() }
    }
}

/// Where two edges meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Corner {
    TwelveThree,
    ThreeSix,
    SixNine,
    NineTwelve,
}

impl Corner {
    pub const ALL: [Self; 4] = [Self::TwelveThree, Self::ThreeSix, Self::SixNine, Self::NineTwelve];

    /// The edges that meet here, clockwise.
    pub const fn edges(self) -> [Edge; 2] {
        match self {
            Self::TwelveThree => [Edge::Twelve, Edge::Three],
            Self::ThreeSix => [Edge::Three, Edge::Six],
            Self::SixNine => [Edge::Six, Edge::Nine],
            Self::NineTwelve => [Edge::Nine, Edge::Twelve],
        }
    }

    pub const fn opposite(self) -> Self {
        Self::clockwise_of(self.edges()[0].opposite())
    }

    pub fn mirrored(self, mirror: Mirror) -> Self {
        Self::clockwise_of(self.edges()[1].mirrored(mirror))
    }

    /// Corners are declared in the same order as the edges that they follow.
    const fn clockwise_of(edge: Edge) -> Self {
        Self::ALL[edge as usize]
    }
}
