//! What a selection costs.

use std::{borrow::Cow, str::FromStr};

use derive_more::{Add, Display, Sub, Sum};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{reading::digits, written};

/// A cost, exact to a hundredth of a point: old lists have half-point models and refunds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Add, Sub, Sum, Display)]
#[display("{}", self.as_f64())]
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

    /// This and a sign, as a lead is written: "+120", "0", "-7.5".
    pub fn signed(self) -> String {
        if self > Self::ZERO { format!("+{self}") } else { self.to_string() }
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

/// Why some text is not a cost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParsePointsError {
    #[error("\"{0}\" is not a number of points")]
    NotANumber(String),
    #[error("\"{0}\" could be thousands or decimals; write it without the separator")]
    Ambiguous(String),
    #[error("{0} is more than the limit of {limit} points", limit = Points::LIMIT)]
    TooLarge(String),
}

/// Reads a cost as people and spreadsheets write it.
///
/// ```
/// # use army::Points;
/// assert_eq!("1,200 pts".parse(), Ok(Points::whole(1200)));
/// assert_eq!("7,5".parse::<Points>().unwrap().as_f64(), 7.5);
/// assert!("96.000".parse::<Points>().is_err());
/// ```
impl FromStr for Points {
    type Err = ParsePointsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shown = || text.trim().to_owned();
        let lower = text.trim().to_lowercase().replace(['−', '–'], "-");
        let number = ["points", "point", "pts.", "pts", "pt", "p"]
            .into_iter()
            .find_map(|unit| lower.strip_suffix(unit))
            .unwrap_or(&lower)
            .trim_end();
        let (sign, number) = match number.strip_prefix('-') {
            Some(number) => (-1.0, number),
            None => (1.0, number.strip_prefix('+').unwrap_or(number)),
        };
        let too_large = |_| ParsePointsError::TooLarge(shown());
        if number.contains("e+")
            && let Ok(scientific) = number.replace(',', ".").parse::<f64>()
        {
            return Self::try_from(sign * scientific).map_err(too_large);
        }
        let (whole, fraction) = match number.rsplit_once(['.', ',']) {
            Some((whole, last)) if last.len() != 3 || whole == "0" => (whole, last),
            Some((whole, _)) if whole.len() > 1 && digits::<u64>(whole).is_some() => {
                return Err(ParsePointsError::Ambiguous(shown()));
            }
            _ => (number, "0"),
        };
        let size = ungrouped(whole)
            .filter(|_| fraction.bytes().all(|byte| byte.is_ascii_digit()))
            .and_then(|whole| format!("{whole}.{fraction}").parse::<f64>().ok())
            .ok_or_else(|| ParsePointsError::NotANumber(shown()))?;
        Self::try_from(sign * size).map_err(too_large)
    }
}

/// The digits of a whole number, if any separators in it stand between groups of three.
fn ungrouped(whole: &str) -> Option<String> {
    let groups: Vec<_> = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let digits = groups.concat();
    let regular = groups.iter().skip(1).all(|group| group.len() == 3);
    (regular && !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit())).then_some(digits)
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match written::Scalar::deserialize(deserializer)? {
            written::Scalar::Number(points) => points.try_into().map_err(de::Error::custom),
            written::Scalar::Text(text) => text.parse().map_err(de::Error::custom),
        }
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
        json_schema!({
            "description": "A cost: a number, or text such as \"135 pts\".",
            "type": ["number", "string"],
            "pattern": "[0-9]",
            "minimum": -i64::from(Self::LIMIT),
            "maximum": Self::LIMIT,
        })
    }
}
