//! Lengths.

use std::{borrow::Cow, fmt, ops};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

/// A length or a coordinate, exact to a hundredth of an inch.
///
/// Arithmetic stops at plus or minus [`Inches::MAX`], so it cannot overflow. It is stored as a
/// number of inches, and shown with its mark: `4.5"`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Inches(i32);

/// A number that is no length on any table.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{0} inches is not a usable length: the limit is {max}", max = Inches::MAX)]
pub struct AbsurdLength(f64);

impl Inches {
    pub const ZERO: Self = Self(0);
    pub const MAX: Self = Self(1_000_000);

    #[inline]
    pub const fn whole(inches: i32) -> Self {
        Self::from_hundredths(inches as i64 * 100)
    }

    /// To the nearest hundredth of an inch.
    pub const fn from_mm(mm: u32) -> Self {
        Self::from_hundredths((mm as i64 * 1000 + 127) / 254)
    }

    #[inline]
    pub const fn from_hundredths(hundredths: i64) -> Self {
        let max = Self::MAX.0;
        Self(if hundredths > max as i64 {
            max
        } else if hundredths < -max as i64 {
            -max
        } else {
            hundredths as i32
        })
    }

    /// Wide enough to be squared.
    pub const fn hundredths(self) -> i64 {
        self.0 as i64
    }

    /// For drawing and storing, never for deciding.
    pub fn as_f64(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// Half, rounded towards zero.
    #[inline]
    pub const fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// To the nearest tenth, which is as fine as a tape measure is read.
    pub const fn on_tape(self) -> Self {
        Self((self.0 + 5 * self.0.signum()) / 10 * 10)
    }

    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// The length nearest to the root of `squared` square hundredths.
    #[inline]
    pub(crate) fn root(squared: i64) -> Self {
        let below = floor_root(squared);
        Self::from_hundredths(below + i64::from(squared > below * (below + 1)))
    }

    /// The shortest length whose square is at least `squared` square hundredths.
    #[inline]
    pub(crate) fn root_up(squared: i64) -> Self {
        let below = floor_root(squared);
        Self::from_hundredths(below + i64::from(squared > below * below))
    }

    pub(crate) const fn squared(self) -> i64 {
        self.0 as i64 * self.0 as i64
    }
}

/// Exact, and the same everywhere: IEEE 754 fixes a square root to the last bit, and no square on
/// a table is near the 2^52 at which that stops being enough.
#[inline]
fn floor_root(squared: i64) -> i64 {
    (squared.max(0) as f64).sqrt() as i64
}

impl TryFrom<f64> for Inches {
    type Error = AbsurdLength;

    fn try_from(inches: f64) -> Result<Self, AbsurdLength> {
        if inches.abs() <= Self::MAX.as_f64() {
            Ok(Self((inches * 100.0).round() as i32))
        } else {
            Err(AbsurdLength(inches))
        }
    }
}

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.as_f64())
    }
}

impl fmt::Debug for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Inches {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_i32(self.0 / 100),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl JsonSchema for Inches {
    fn schema_name() -> Cow<'static, str> {
        "Inches".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Inches, kept to two decimal places.",
            "type": "number",
            "minimum": -Self::MAX,
            "maximum": Self::MAX,
        })
    }
}

impl ops::Add for Inches {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_hundredths(self.hundredths() + other.hundredths())
    }
}

impl ops::Sub for Inches {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_hundredths(self.hundredths() - other.hundredths())
    }
}

impl ops::Neg for Inches {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl ops::Mul<i32> for Inches {
    type Output = Self;

    #[inline]
    fn mul(self, times: i32) -> Self {
        Self::from_hundredths(self.hundredths() * i64::from(times))
    }
}
