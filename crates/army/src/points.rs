//! What a selection costs.

use std::{borrow::Cow, fmt, iter::Sum, ops};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};

/// A cost, exact to a hundredth of a point: old lists have half-point models and refunds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(i64);

impl Points {
    pub const ZERO: Self = Self(0);
    /// The largest cost that a file may state, which keeps every sum far from overflow.
    pub const LIMIT: u32 = 1_000_000;

    pub const fn whole(points: u32) -> Self {
        Self(points as i64 * 100)
    }

    pub fn as_f64(self) -> f64 {
        self.0 as f64 / 100.0
    }

    /// `numerator / denominator` of this cost, to the hundredth below.
    pub fn share(self, numerator: u32, denominator: u32) -> Self {
        Self(self.0 * i64::from(numerator) / i64::from(denominator.max(1)))
    }

    /// The whole points in it, or none if it is negative.
    pub fn floor(self) -> u32 {
        u32::try_from(self.0 / 100).unwrap_or(0)
    }
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if points.abs() <= f64::from(Self::LIMIT) {
            Ok(Self((points * 100.0).round() as i64))
        } else {
            Err(format!("{points} points is more than the limit of {}", Self::LIMIT))
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_f64().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 100 {
            0 => serializer.serialize_i64(self.0 / 100),
            _ => serializer.serialize_f64(self.as_f64()),
        }
    }
}

impl JsonSchema for Points {
    fn schema_name() -> Cow<'static, str> {
        "Points".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "maximum": Self::LIMIT })
    }
}

impl ops::Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl ops::Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::ZERO, ops::Add::add)
    }
}
