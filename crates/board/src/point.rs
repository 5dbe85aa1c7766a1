//! Spots on the table.

use std::ops;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hour, Inches, Mirror, Table};

/// A spot, measured from the corner where the 9 o'clock edge meets the 12 o'clock edge.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
pub struct Point {
    /// Grows towards 3 o'clock.
    pub x: Inches,
    /// Grows towards 6 o'clock.
    pub y: Inches,
}

impl Point {
    pub const fn new(x: Inches, y: Inches) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn whole(x: i32, y: i32) -> Self {
        Self::new(Inches::whole(x), Inches::whole(y))
    }

    #[inline]
    pub const fn from_hundredths(x: i64, y: i64) -> Self {
        Self::new(Inches::from_hundredths(x), Inches::from_hundredths(y))
    }

    /// To the nearest hundredth of an inch.
    #[inline]
    pub fn distance(self, other: Self) -> Inches {
        Inches::root(self.distance_squared(other))
    }

    /// The spot `distance` away towards `hour`, whatever is in the way.
    #[inline]
    pub fn towards(self, hour: Hour, distance: Inches) -> Self {
        // Halves round away from zero, so that mirrored moves are the same length.
        let along = |heading: i64| {
            let scaled = heading * distance.hundredths();
            Inches::from_hundredths((scaled + scaled.signum() * Hour::UNIT / 2) / Hour::UNIT)
        };
        let (x, y) = hour.heading();
        Self::new(self.x + along(x), self.y + along(y))
    }

    pub fn mirrored(self, table: Table, mirror: Mirror) -> Self {
        match mirror {
            Mirror::ThreeAndNine => Self::new(table.width() - self.x, self.y),
            Mirror::TwelveAndSix => Self::new(self.x, table.depth() - self.y),
        }
    }

    /// The middle of some spots, if there are any.
    pub fn mean(points: impl IntoIterator<Item = Self>) -> Option<Self> {
        let add = |(count, x, y): (i64, i64, i64), point: Self| {
            (count + 1, x + point.x.hundredths(), y + point.y.hundredths())
        };
        let (count, x, y) = points.into_iter().fold((0, 0, 0), add);
        (count > 0).then(|| Self::from_hundredths(x / count, y / count))
    }

    /// Whether it is no more than `distance` from another, exactly.
    #[inline]
    pub fn is_within(self, distance: Inches, other: Self) -> bool {
        self.distance_squared(other) <= distance.squared()
    }

    /// The spot `distance` along the line through `other`, and never farther. Negative is away.
    #[inline]
    pub fn along(self, other: Self, distance: Inches) -> Self {
        let (x, y) = self.vector_to(other);
        let length = Inches::root_up(self.distance_squared(other)).hundredths().max(1);
        self.offset(x * distance.hundredths() / length, y * distance.hundredths() / length)
    }

    /// `goal` if that is within `most`, or else as near to it as that goes.
    #[inline]
    pub fn step_towards(self, goal: Self, most: Inches) -> Self {
        let most = most.max(Inches::ZERO);
        if self.is_within(most, goal) { goal } else { self.along(goal, most) }
    }

    /// The hour that is nearest to the direction of another spot.
    pub fn hour_towards(self, other: Self) -> Hour {
        // The tangents of 15, 45 and 75 degrees, in thousandths, part a quarter into hours.
        let (x, y) = self.vector_to(other);
        let off_upright =
            [268, 1000, 3732].into_iter().filter(|tan| x.abs() * 1000 > y.abs() * tan);
        let hours = off_upright.count() as u8;
        Hour::TWELVE.turned(match (x >= 0, y <= 0) {
            (true, true) => hours,
            (true, false) => 6 - hours,
            (false, false) => 6 + hours,
            (false, true) => 12 - hours,
        })
    }

    /// In square hundredths, and exact.
    #[inline]
    pub fn distance_squared(self, other: Self) -> i64 {
        let (x, y) = self.vector_to(other);
        x * x + y * y
    }

    #[inline]
    pub(crate) fn vector_to(self, other: Self) -> (i64, i64) {
        (other.x.hundredths() - self.x.hundredths(), other.y.hundredths() - self.y.hundredths())
    }

    #[inline]
    pub(crate) fn offset(self, x: i64, y: i64) -> Self {
        Self::from_hundredths(self.x.hundredths() + x, self.y.hundredths() + y)
    }
}

/// A spot also serves as a step, from the corner to itself.
impl ops::Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, step: Self) -> Self {
        Self::new(self.x + step.x, self.y + step.y)
    }
}

impl ops::Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}
