//! Numbers that are rolled for each time they are used, such as D6 shots.

use std::fmt;

use army::Amount;
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};

use super::Attack;

const NUMBER: Purpose = Purpose::new("how-many", "How many attacks");
const STRENGTH: Purpose = Purpose::new("how-strong", "Strength");

/// Some like dice added up, with a modifier: 2D6+1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rolled {
    dice: u8,
    sides: u8,
    plus: i8,
}

impl Rolled {
    pub const D3: Self = Self { dice: 1, sides: 3, plus: 0 };
    const MOST_DICE: u8 = 10;

    /// There is none for a fixed number, for a die that does not exist, or for over ten dice.
    pub fn of(amount: Amount) -> Option<Self> {
        let Amount::Rolled { dice, sides, plus } = amount else { return None };
        let real = Die::with_at_least(sides).sides() == sides;
        (real && (1..=Self::MOST_DICE).contains(&dice)).then_some(Self { dice, sides, plus })
    }

    pub(super) fn plus(self, more: i8) -> Self {
        Self { plus: self.plus.saturating_add(more), ..self }
    }

    /// The most that it can come to.
    pub fn most(self) -> u16 {
        (u16::from(self.dice) * u16::from(self.sides)).saturating_add_signed(self.plus.into())
    }

    /// The total of rolling it some times.
    fn roll<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        times: u16,
    ) -> Result<u16, D::Wait> {
        let roll = Roll::of(Pool::one(Die::with_at_least(self.sides)), purpose, by);
        let sum = dice.roll(roll.times(times.saturating_mul(self.dice.into())))?.sum();
        let total = sum.saturating_add_signed(i32::from(self.plus) * i32::from(times));
        Ok(total.try_into().unwrap_or(u16::MAX))
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Amount::Rolled { dice: self.dice, sides: self.sides, plus: self.plus }.fmt(f)
    }
}

impl Attack {
    /// Rolls for its number of dice, once for each weapon or model, and then once for its Strength.
    pub fn settle<D: Dice>(self, dice: &mut D, by: Seat) -> Result<Self, D::Wait> {
        self.settle_dice(dice, by)?.settle_strength(dice, by)
    }

    pub(crate) fn settle_dice<D: Dice>(self, dice: &mut D, by: Seat) -> Result<Self, D::Wait> {
        let Some((rolled, times)) = self.rolled_dice else { return Ok(self) };
        let more = rolled.roll(dice, &NUMBER, by, times)?;
        Ok(Self { dice: self.dice.saturating_add(more), rolled_dice: None, ..self })
    }

    pub(crate) fn settle_strength<D: Dice>(self, dice: &mut D, by: Seat) -> Result<Self, D::Wait> {
        let Some(rolled) = self.rolled_strength.filter(|_| self.most_dice() > 0) else {
            return Ok(self);
        };
        let strength = rolled.roll(dice, &STRENGTH, by, 1)?.clamp(1, 10) as u8;
        Ok(Self { strength, rolled_strength: None, ..self })
    }

    /// The most dice that it can come to.
    pub fn most_dice(self) -> u32 {
        let rolled = self.rolled_dice.map(|(rolled, times)| [rolled.most(), times].map(u32::from));
        u32::from(self.dice) + rolled.map_or(0, |[most, times]| most * times)
    }
}
