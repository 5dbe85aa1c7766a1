//! The words and numbers that 41kR's settings take.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// KR-15: what a second number over 6 means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AboveSix {
    /// A 6, and then a 4+ for 7, a 5+ for 8 or a 6 for 9.
    Ladder,
    Impossible,
}

/// A cell of the table, written "4" or "3/6".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "String")]
pub struct Cell {
    pub first: u8,
    pub second: Option<u8>,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first)?;
        self.second.iter().try_for_each(|second| write!(f, "/{second}"))
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

impl TryFrom<Value> for Cell {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let number = |part: &str| {
            part.trim().trim_end_matches(['+', '*']).parse().ok().filter(|n| (2..=12).contains(n))
        };
        let cell = match text.split_once('/') {
            None => number(&text).map(|first| Self { first, second: None }),
            Some((first, second)) => number(first)
                .zip(number(second))
                .map(|(first, second)| Self { first, second: Some(second) }),
        };
        cell.ok_or_else(|| {
            format!("“{text}” is not a cell such as 4 or 3/6, with numbers from 2 to 12")
        })
    }
}

/// A modifier to hit in a rules file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Shift(i8);

impl TryFrom<i64> for Shift {
    type Error = String;

    fn try_from(by: i64) -> Result<Self, String> {
        let shift = i8::try_from(by).ok().filter(|by| (-6..=6).contains(by));
        shift.map(Self).ok_or_else(|| format!("{by} is not from -6 to 6"))
    }
}

impl Shift {
    pub fn get(self) -> i8 {
        self.0
    }
}

/// KR-9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DeepStrikeDice {
    #[serde(rename = "d12")]
    D12,
    #[serde(rename = "2d6")]
    TwoD6,
}

/// KR-10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mishap {
    Lost,
    ModelLost,
    /// It can't act this turn, but defends itself.
    Dazed,
    /// The opponent picks the spot.
    Misplaced,
    ScattersAgain,
    /// It has an invulnerable save this turn.
    Blessed,
}

/// KR-55.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Peril {
    Eaten,
    Wounded,
    /// As if he lost a Mind War.
    Silenced,
    /// As if he lost Destroy Power.
    PowerLocked,
    /// -1 Leadership for the battle.
    Shaken,
    /// He nullifies one worse for the battle.
    Dulled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum VehicleDamage {
    /// It can't shoot in its next turn.
    Shaken,
    WeaponLost,
    Immobilised,
    Destroyed,
    Explodes,
}
