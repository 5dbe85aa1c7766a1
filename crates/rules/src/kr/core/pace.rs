//! KR-3 to KR-10: how far a unit goes, what the ground does to it, and Deep Strike.

use board::Hour;
use dice::{Dice, Die, Pool, Purpose, Roll, Seat};
use field::Path;
use serde::{Deserialize, Serialize};

use crate::house::{DeepStrikeDice, Going, Mishap};

use super::Test;
use crate::house::Kr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    Walk,
    Run,
    Charge,
}

/// How a unit is moving.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// Its base M.
    pub m: u8,
    pub pace: Pace,
    /// How many times its M it covers.
    pub multiple: u8,
    /// Inches added after any doubling, as by Move!, or taken off, as by Duck & Cover.
    pub extra: i8,
    /// KR-50: whether it is a charge of M and a die.
    pub lumbers: bool,
    /// 2E-1: how far a jump pack takes it whatever the ground, if it is using one.
    pub leap: Option<u8>,
    pub fleet: bool,
    pub moves_through_cover: bool,
}

impl Stride {
    /// KR-25: the die that adds to a move.
    pub fn extra_die(m: u8) -> Pool {
        Pool::one(Die::with_at_least(m.max(4)))
    }

    /// Whether its jump packs take it at least as far as running would.
    pub fn outleaps_a_run(self) -> bool {
        self.leap >= Some(self.m.saturating_mul(2))
    }

    /// The most that it could cover over open ground, before KR-50's die is rolled.
    pub fn farthest(self) -> u8 {
        let die = if self.lumbers { *Self::extra_die(self.m).scores().end() } else { 0 };
        self.inches(Path::default()).saturating_add(die)
    }

    /// KR-3, KR-4, KR-7 and KR-8: the inches left to move along the ground.
    pub fn inches(self, path: Path) -> u8 {
        self.whole_move(path) - self.climb(path)
    }

    fn whole_move(self, path: Path) -> u8 {
        let divisor = match (path.going, self.moves_through_cover) {
            (Going::Open, _) | (Going::Difficult, true) => 1,
            (Going::Difficult, false) | (_, true) => 2,
            (_, false) => 4,
        };
        let full = self.m.saturating_mul(self.multiple).saturating_add_signed(self.extra);
        let leap = self.leap.map_or(0, |leap| leap.saturating_add_signed(self.extra));
        full.div_ceil(divisor).max(leap)
    }

    /// KR-8: how much of a path's height it climbs this turn.
    pub fn climb(self, path: Path) -> u8 {
        path.height.min(self.m).min(self.whole_move(path))
    }

    /// KR-5 to KR-7: how many of some models fail the terrain test.
    pub fn stumbles<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        initiative: u8,
        models: u16,
    ) -> Result<u16, D::Wait> {
        const TERRAIN: Purpose = Purpose::new("terrain-test", "Terrain test").rule("KR-5");
        const AGAIN: Purpose =
            Purpose::new("terrain-test-again", "Terrain test, rerolled").rule("KR-6");
        let test = Test::Characteristic(initiative.saturating_add(self.moves_through_cover.into()));
        let passed = test.passes(dice, &TERRAIN, by, models)?;
        let (kept, again) = match (self.pace == Pace::Run, self.fleet) {
            (false, false) => (passed, 0),
            (true, false) => (0, passed),
            (false, true) => (passed, models - passed),
            (true, true) => (0, models),
        };
        Ok(models - kept - test.passes(dice, &AGAIN, by, again)?)
    }
}

impl DeepStrikeDice {
    pub fn pool(self) -> Pool {
        match self {
            Self::D12 => Pool::one(Die::D12),
            Self::TwoD6 => Pool::TWO_D6,
        }
    }

    /// The highest score that is a mishap.
    pub fn botch(self) -> u8 {
        match self {
            Self::D12 => 1,
            Self::TwoD6 => 3,
        }
    }
}

/// How a Deep Strike comes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Descent {
    /// Which way and how many inches it misses by. A Hit has none.
    pub drift: Option<(Hour, u8)>,
    /// Whether the dice make it a mishap. Leaving the table does too.
    pub botched: bool,
}

/// How a Deep Strike comes down, whether that is on the table, and any mishap. `land` moves the unit
/// by its drift, and says whether it is on the table.
pub fn descend<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    by: Seat,
    land: impl FnOnce(&mut D, Option<(Hour, u8)>) -> Result<bool, D::Wait>,
) -> Result<(Descent, bool, Option<Mishap>), D::Wait> {
    const MISHAP: Purpose = Purpose::new("mishap", "Mishap").rule("KR-10");
    const SCATTER: Purpose = Purpose::new("deep-strike", "Deep Strike").rule("KR-9");
    const INCHES: Purpose =
        Purpose::new("deep-strike-distance", "Inches of Deep Strike scatter").rule("KR-9");
    let (pool, botch) = (rules.deep_strike_dice.pool(), rules.deep_strike_dice.botch());
    let hour = Hour::new(dice.roll(Roll::of(Pool::one(Die::Scatter), &SCATTER, by))?.score()).ok();
    let inches = dice.roll(Roll::of(pool, &INCHES, by))?.score();
    let descent = Descent { drift: hour.map(|hour| (hour, inches)), botched: inches <= botch };
    let on_table = land(dice, descent.drift)?;
    let mishap =
        (descent.botched || !on_table).then(|| dice.roll_on(Roll::d6(&MISHAP, by), &rules.mishaps));
    Ok((descent, on_table, mishap.transpose()?.copied()))
}
