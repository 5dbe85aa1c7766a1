//! The words and numbers that 41kR's settings take.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Kind,
    schema::{choices, kinds},
};

choices! {
    /// KR-15: what a second number over 6 means.
    pub enum AboveSix {
        Ladder = "ladder", "Needs a 6, and a further roll",
            "A second number of 7 is a 6 then 4+, and 8 is a 6 then 5+.";
        Impossible = "impossible", "Can't be made", "A second number over 6 can't be made.";
    }

    /// KR-9.
    pub enum DeepStrikeDice {
        D12 = "d12", "D12";
        TwoD6 = "2d6", "2D6";
    }

    /// KR-10.
    pub enum Mishap {
        Lost = "lost", "Lost", "the unit is lost";
        ModelLost = "model-lost", "Model Lost", "a model is lost";
        Dazed = "dazed", "Dazed", "it can't act";
        Misplaced = "misplaced", "Misplaced", "the opponent places it";
        ScattersAgain = "scatters-again", "Scatters Again", "it scatters again";
        Blessed = "blessed", "Blessed", "it has an invulnerable save this turn";
    }

    /// KR-55.
    pub enum Peril {
        Eaten = "eaten", "Eaten", "eaten";
        Wounded = "wounded", "Wounded", "a Wound";
        Silenced = "silenced", "Silenced", "no casting next turn";
        PowerLocked = "power-locked", "Power Locked", "a power locked";
        Shaken = "shaken", "Shaken", "one less Ld";
        Dulled = "dulled", "Dulled", "nullifies one worse";
    }
}

kinds! {
    Cell => Kind::Text;
    Shift => Kind::Number(-Self::MOST, Self::MOST, ' ');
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
        let shift = (-Self::MOST..=Self::MOST).contains(&by).then_some(Self(by as i8));
        shift.ok_or_else(|| format!("{by} is not from -{0} to {0}", Self::MOST))
    }
}

impl Shift {
    const MOST: i64 = 6;

    pub fn get(self) -> i8 {
        self.0
    }
}
