//! KR-20 to KR-24: the test to get an Order or a Reaction.

use army::second::Quality;
use dice::{Dice, Distribution, Pool, Purpose, Roll, Seat};
use effects::Drill;
use effects::DrillTest;

use crate::house::Kr;

/// A roll that a unit must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    Automatic,
    /// 2D6 at or under it.
    Leadership(u8),
    /// A D6 at or under it, on which a 6 always fails.
    Characteristic(u8),
}

impl Test {
    pub fn take<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
    ) -> Result<bool, D::Wait> {
        Ok(self.passes(dice, purpose, by, 1)? == 1)
    }

    /// How many of some models pass.
    pub fn passes<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        models: u16,
    ) -> Result<u16, D::Wait> {
        let roll = match self {
            Self::Automatic => return Ok(models),
            Self::Leadership(value) => Roll::of(Pool::TWO_D6, purpose, by).at_most(value),
            Self::Characteristic(value) => Roll::d6(purpose, by).at_most(value.min(5)),
        };
        Ok(dice.roll(roll.times(models))?.passes())
    }

    pub fn chance(self) -> f64 {
        const ANY: Purpose = Purpose::new("test", "Test");
        Distribution::of(|dice| self.take(dice, &ANY, Seat::FIRST)).chance(|passed| *passed)
    }
}

/// All that decides a unit's test for a drill.
#[derive(Clone, Copy, Debug)]
pub struct Discipline {
    pub quality: Quality,
    /// Whether an Independent Character leads it.
    pub led: bool,
    pub just_rallied: bool,
    pub broken: bool,
    /// Its best, or a Commander's.
    pub leadership: u8,
    /// The Initiative that it would test for this drill.
    pub initiative: u8,
    /// How many full quarters of it have been lost.
    pub quarters_lost: u8,
}

impl Discipline {
    /// The test for a drill, or why the unit may not try.
    pub fn test(self, rules: &Kr, drill: Drill) -> Result<Test, &'static str> {
        if drill.banned {
            return Err("The house rules switch it off.");
        }
        let grade = self.grade();
        if self.broken && (drill.is_reaction() || grade != Quality::Elite) {
            return Err(if drill.is_reaction() {
                "A Broken unit can't react."
            } else {
                "Only Elites take Orders while Broken."
            });
        }
        let penalty = if rules.casualty_penalty { self.quarters_lost } else { 0 };
        let initiative = Test::Characteristic(self.initiative);
        let leadership = Test::Leadership(self.leadership.saturating_sub(penalty));
        let usual = match grade {
            _ if drill.is_reaction() && !rules.reactions_are_orders => Ok(initiative),
            Quality::Conscript if !self.led => Err("Conscripts need an Independent Character."),
            Quality::Veteran | Quality::Elite => Ok(Test::Automatic),
            _ if drill.is_reaction() => Ok(initiative),
            _ => Ok(leadership),
        }?;
        Ok(match drill.test {
            None => usual,
            Some(DrillTest::None) => Test::Automatic,
            Some(DrillTest::Leadership) => leadership,
            Some(DrillTest::Initiative) => initiative,
        })
    }

    /// KR-22.
    fn grade(self) -> Quality {
        match (self.just_rallied, self.quality) {
            (false, quality) => quality,
            (true, Quality::Elite) => Quality::Veteran,
            (true, Quality::Veteran) => Quality::Soldier,
            (true, Quality::Soldier | Quality::Conscript) => Quality::Conscript,
        }
    }
}
