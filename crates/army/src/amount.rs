//! Numbers that may have to be rolled for.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::reading::digits;

/// A number of attacks, shots or inches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Amount {
    Fixed(u8),
    /// 2D6+1 is two dice of six sides, plus one.
    Rolled {
        dice: u8,
        sides: u8,
        plus: i8,
    },
}

impl Amount {
    /// The number, if it takes no roll.
    pub fn fixed(self) -> Option<u8> {
        match self {
            Self::Fixed(number) => Some(number),
            Self::Rolled { .. } => None,
        }
    }

    /// Reads "3", "2+1", "d6", "2d6-1" or "4+d6".
    pub fn parse(text: &str) -> Option<Self> {
        let Some(at) = text.find(['+', '-']) else { return Self::term(text) };
        let sign = if text[at..].starts_with('-') { -1 } else { 1 };
        match (Self::term(&text[..at])?, Self::term(&text[at + 1..])?) {
            (first, Self::Fixed(more)) => first.plus(i8::try_from(more).ok()? * sign),
            (Self::Fixed(more), rolled) if sign == 1 => rolled.plus(i8::try_from(more).ok()?),
            _ => None,
        }
    }

    fn term(text: &str) -> Option<Self> {
        let Some((dice, sides)) = text.split_once('d') else {
            return digits(text).map(Self::Fixed);
        };
        let dice = if dice.is_empty() { 1 } else { digits(dice)? };
        let sides = digits(sides)?;
        (dice > 0 && sides > 1).then_some(Self::Rolled { dice, sides, plus: 0 })
    }

    fn plus(self, plus: i8) -> Option<Self> {
        match self {
            Self::Fixed(number) => number.checked_add_signed(plus).map(Self::Fixed),
            Self::Rolled { dice, sides, .. } => Some(Self::Rolled { dice, sides, plus }),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fixed(number) => write!(f, "{number}"),
            Self::Rolled { dice: 1, sides, plus: 0 } => write!(f, "D{sides}"),
            Self::Rolled { dice: 1, sides, plus } => write!(f, "D{sides}{plus:+}"),
            Self::Rolled { dice, sides, plus: 0 } => write!(f, "{dice}D{sides}"),
            Self::Rolled { dice, sides, plus } => write!(f, "{dice}D{sides}{plus:+}"),
        }
    }
}
