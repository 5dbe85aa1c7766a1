//! Numbers that a rules file can't make absurd.

use board::Inches;
use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Kind, schema::Described};

/// A whole number from `MIN` to `MAX`, which people write with `SIGN` after it.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Within<const MIN: u8, const MAX: u8, const SIGN: char = ' '>(u8);

/// What a D6 needs: 1 always passes, and 7 never does.
pub type Needs = Within<1, 7, '+'>;
pub type Percent = Within<0, 100, '%'>;
pub type Inch = Within<0, 120, '"'>;

impl<const MIN: u8, const MAX: u8, const SIGN: char> Within<MIN, MAX, SIGN> {
    pub fn get(self) -> u8 {
        self.0
    }
}

impl<const MIN: u8, const MAX: u8, const SIGN: char> Described for Within<MIN, MAX, SIGN> {
    const KIND: Kind = Kind::Number(MIN as i64, MAX as i64, SIGN);
}

impl Inch {
    pub fn inches(self) -> Inches {
        Inches::whole(self.0.into())
    }
}

impl Percent {
    pub fn of(self, points: army::Points) -> army::Points {
        points.share(self.0.into(), 100)
    }
}

impl<const MIN: u8, const MAX: u8, const SIGN: char> TryFrom<i64> for Within<MIN, MAX, SIGN> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fits = u8::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
        fits.map(Self).ok_or_else(|| format!("{number} is not from {MIN} to {MAX}"))
    }
}

/// The least and the most of something, written `[1, 2]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[Within<0, 20>; 2]", into = "[usize; 2]")]
pub struct Span {
    pub least: usize,
    pub most: usize,
}

impl TryFrom<[Within<0, 20>; 2]> for Span {
    type Error = String;

    fn try_from([least, most]: [Within<0, 20>; 2]) -> Result<Self, String> {
        if least > most {
            return Err(format!("the least, {least}, is more than the most, {most}"));
        }
        Ok(Self { least: least.0.into(), most: most.0.into() })
    }
}

impl From<Span> for [usize; 2] {
    fn from(span: Span) -> Self {
        [span.least, span.most]
    }
}
