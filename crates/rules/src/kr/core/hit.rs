//! KR-13 to KR-16: the roll to hit.

use std::fmt;

use dice::{Dice, Purpose, Roll, Seat, Tally};

use crate::house::{AboveSix, Cover, Kr};

const TO_HIT: Purpose = Purpose::new("to-hit", "To hit").rule("KR-13").verdicts("hit", "missed");
const AGAIN: Purpose =
    Purpose::new("to-hit-again", "Misses again").rule("KR-15").verdicts("hit", "missed");
const SIX: Purpose = Purpose::new("six", "For a 6").rule("KR-16");
const SIX_AGAIN: Purpose = Purpose::new("six-again", "For a 6, again").rule("KR-16");
const THEN: Purpose = Purpose::new("then", "After the 6").rule("KR-16").verdicts("hit", "missed");

/// KR-16: the least BS that can hit on 7 or more, and the least that may roll again for its 6.
const PRECISE: u8 = 5;
const VERY_PRECISE: u8 = 8;

/// What a shot needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// With every modifier counted.
    pub first: u8,
    /// There is none if it could never be made.
    pub second: Option<u8>,
    retries_six: bool,
}

/// Which natural rolls matter, beyond hitting and missing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    pub ones: bool,
    pub sixes: bool,
}

/// How some shots fared. The 1s and 6s are counted only if they were watched for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hits {
    pub hits: u16,
    /// Hits that were natural 6s.
    pub sixes: u16,
    /// Misses whose final roll was a natural 1.
    pub ones: u16,
}

impl Kr {
    /// KR-17: what cover adds to an armour save, or to a vehicle's armour.
    pub fn cover_bonus(&self, cover: Cover) -> u8 {
        self.cover_saves[cover as usize].get()
    }
}

impl Needs {
    /// What a BS needs, with the sum of the other modifiers. There is none if it can't hit.
    pub fn of(rules: &Kr, bs: u8, cover: Cover, modifier: i8) -> Option<Self> {
        let cell = rules.to_hit.row(cover)[usize::from(bs.min(10).checked_sub(1)?)];
        let first = cell.first.saturating_add_signed(modifier.saturating_neg()).max(2);
        let highest = if rules.reroll_above_six == AboveSix::Ladder { 9 } else { 6 };
        let second = cell.second.filter(|second| *second <= highest);
        let can_hit = first <= 6 || (bs >= PRECISE && second.is_some());
        can_hit.then_some(Self { first, second, retries_six: bs >= VERY_PRECISE })
    }

    pub fn roll<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        shots: u16,
        watch: Watch,
    ) -> Result<Hits, D::Wait> {
        // A 1 that will be rolled again is not final.
        let throw = |dice: &mut D, purpose, shots, needs, is_final: bool| {
            let roll = Roll::d6(purpose, by).times(shots).at_least(needs);
            let roll = if watch.ones && is_final { roll.noting(1) } else { roll };
            dice.roll(if watch.sixes { roll.noting(6) } else { roll })
        };
        let sixes = |tally: Tally| if watch.sixes { tally.count(6) } else { 0 };
        let ones = |tally: Tally| if watch.ones { tally.count(1) } else { 0 };

        let Some(second) = self.second else {
            let tally = throw(dice, &TO_HIT, shots, self.first, true)?;
            return Ok(Hits { hits: tally.passes(), sixes: sixes(tally), ones: ones(tally) });
        };
        if self.first <= 6 {
            let first = throw(dice, &TO_HIT, shots, self.first, false)?;
            let purpose = if second > 6 { &SIX_AGAIN } else { &AGAIN };
            let again = throw(dice, purpose, first.failures(), second.min(6), true)?;
            let more = ladder(dice, by, again.passes(), second)?;
            return Ok(Hits {
                hits: first.passes() + more,
                sixes: sixes(first) + sixes(again).min(more),
                ones: ones(again),
            });
        }
        let mut last = throw(dice, &SIX, shots, 6, !self.retries_six)?;
        let mut through = last.passes();
        if self.retries_six {
            last = throw(dice, &SIX_AGAIN, last.failures(), 6, true)?;
            through += last.passes();
        }
        let followed =
            dice.roll(Roll::d6(&THEN, by).times(through).at_least(second.min(6)))?.passes();
        let hits = ladder(dice, by, followed, second)?;
        Ok(Hits { hits, sixes: if watch.sixes { hits } else { 0 }, ones: ones(last) })
    }
}

/// How many of some dice that have reached a 6 go on to make a number above it.
fn ladder<D: Dice>(dice: &mut D, by: Seat, reached: u16, needs: u8) -> Result<u16, D::Wait> {
    match needs {
        ..=6 => Ok(reached),
        _ => Ok(dice.roll(Roll::d6(&THEN, by).times(reached).at_least(needs - 3))?.passes()),
    }
}

/// "4+", "3+, then 6+ on a miss", "a 6, then 4+".
impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.first, self.second) {
            (first, None) => write!(f, "{first}+"),
            (first @ ..=6, Some(second)) => write!(f, "{first}+, then {second}+ on a miss"),
            (_, Some(second)) => write!(f, "a 6, then {second}+"),
        }
    }
}
