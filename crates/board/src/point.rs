//! Spots on the table.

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

    pub const fn whole(x: i32, y: i32) -> Self {
        Self::new(Inches::whole(x), Inches::whole(y))
    }

    pub const fn from_hundredths(x: i64, y: i64) -> Self {
        Self::new(Inches::from_hundredths(x), Inches::from_hundredths(y))
    }

    /// To the nearest hundredth of an inch.
    pub fn distance(self, other: Self) -> Inches {
        Inches::root(self.distance_squared(other))
    }

    /// The spot `distance` away towards `hour`, whatever is in the way.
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

    /// In square hundredths, and exact.
    pub(crate) fn distance_squared(self, other: Self) -> i64 {
        let x = self.x.hundredths() - other.x.hundredths();
        let y = self.y.hundredths() - other.y.hundredths();
        x * x + y * y
    }
}
