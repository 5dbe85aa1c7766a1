//! Morale checks, and the moves that follow them (4E-11, 6E-4, 6E-5, CH-1 to CH-3).

use dice::{Dice, Pool, Purpose, Roll, Seat};
use serde::{Deserialize, Serialize};

use super::{Abilities, Ability, Charts, Key, Stats};

/// The lowest score of two dice, which always passes.
const INSANE_HEROISM: u8 = 2;

/// What a Morale check is taken on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    /// Leadership less this, unless the unit is Stubborn.
    Less(u32),
    Unmodified,
    /// Half Leadership, which is never halved twice.
    Half,
}

/// What the best of some models bring to a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Nerve {
    /// As things stand, which is halved for the Demoralized.
    leadership: u8,
    half: u8,
    /// Whether that is a Demoralized model's.
    pub halved: bool,
    pub initiative: u8,
    abilities: Abilities,
}

/// How strong a unit that has lost a round is, and its side against the other.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    pub models: u32,
    pub at_the_start: u32,
    /// The wounds left to its side, and to the enemy.
    pub wounds: [u32; 2],
}

impl Nerve {
    /// There is none if there are no models.
    pub fn of(models: impl IntoIterator<Item = Stats>) -> Option<Self> {
        models.into_iter().map(Self::from).reduce(Self::with)
    }

    pub fn with(self, other: Self) -> Self {
        let best = if other.leadership > self.leadership { other } else { self };
        Self {
            halved: best.halved,
            leadership: self.leadership.max(other.leadership),
            half: self.half.max(other.half),
            initiative: self.initiative.max(other.initiative),
            abilities: self.abilities | other.abilities,
        }
    }

    /// That of one of its models, who checks on his own Leadership (CH-5, CH-21).
    pub fn on_his_own(self, model: Stats) -> Self {
        Self { abilities: self.abilities, ..model.into() }
    }

    /// Whether being caught destroys it. One that knows no fear stays locked instead.
    pub fn can_be_swept(self) -> bool {
        !self.has(Ability::NoFear)
    }

    pub fn has(self, ability: Ability) -> bool {
        self.abilities.has(ability)
    }

    /// CH-3. A vehicle has no morale either.
    pub fn is_fearless(self) -> bool {
        self.has(Ability::Fearless) || self.has(Ability::Vehicle)
    }

    pub fn is_inspired(self) -> bool {
        self.has(Ability::Inspired) && !self.is_fearless()
    }

    /// The most that two dice may score to pass.
    pub fn needs(self, check: Check) -> u8 {
        let needs = match check {
            Check::Less(_) if self.has(Ability::Stubborn) => self.leadership,
            Check::Less(less) => self.leadership.saturating_sub(less.try_into().unwrap_or(u8::MAX)),
            Check::Unmodified => self.leadership,
            Check::Half => self.half,
        };
        needs.max(INSANE_HEROISM)
    }

    fn test<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        needs: u8,
    ) -> Result<bool, D::Wait> {
        Ok(self.is_fearless()
            || dice.roll(Roll::of(Pool::TWO_D6, purpose, by).at_most(needs))?.passed())
    }
}

impl From<Stats> for Nerve {
    fn from(model: Stats) -> Self {
        use Ability::{Fearless, Inspired, Jump, NoFear, Stubborn, Vehicle};
        let half = model.get(Key::Ld).div_ceil(2);
        Self {
            leadership: if model.has(Ability::Demoralized) { half } else { model.get(Key::Ld) },
            half,
            halved: model.has(Ability::Demoralized),
            initiative: model.get(Key::I),
            abilities: model
                .abilities
                .among(&[Fearless, Stubborn, NoFear, Inspired, Vehicle, Jump]),
        }
    }
}

impl Charts<'_> {
    /// Whether a Morale check is passed. The Inspired reroll a failure (CH-2).
    pub fn holds<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        nerve: Nerve,
        check: Check,
    ) -> Result<bool, D::Wait> {
        const INSPIRED: Purpose = Purpose::new("morale-again", "Inspired reroll").rule("CH-2");
        let needs = nerve.needs(check);
        Ok(nerve.test(dice, &self.rolls().morale, by, needs)?
            || (nerve.is_inspired() && nerve.test(dice, &INSPIRED, by, needs)?))
    }

    /// What comes off Leadership for losing by `margin`, or for casualties if that is 0. In 4th
    /// edition numbers count, and the margin does not.
    pub fn penalty(self, margin: u32, numbers: Numbers) -> u32 {
        if !self.fourth {
            return margin;
        }
        let (tables, [own, enemy]) = (&self.tables.fourth, numbers.wounds);
        let odds = (enemy / own.max(1)).clamp(1, 4) as usize;
        let outnumbered = if enemy > own { tables.outnumbered[odds - 1].get() } else { 0 };
        let weak = numbers.models * 2 < numbers.at_the_start;
        u32::from(outnumbered + if weak { tables.below_half.get() } else { 0 })
    }

    /// Whether a unit's losses in one phase call for a check.
    pub fn is_mauled(self, before: u32, now: u32) -> bool {
        now < before
            && (before - now) * 100 >= before * u32::from(self.tables.casualty_percent.get())
    }

    pub fn is_pinned<D: Dice>(self, dice: &mut D, by: Seat, nerve: Nerve) -> Result<bool, D::Wait> {
        Ok(!nerve.test(dice, &self.rolls().pinning, by, nerve.needs(Check::Unmodified))?)
    }

    pub fn regroups<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        nerve: Nerve,
        numbers: Numbers,
    ) -> Result<bool, D::Wait> {
        let (fourth, sixth) = (&self.tables.fourth, &self.tables.sixth);
        let least = if self.fourth { fourth.regroup_percent } else { sixth.regroup_percent };
        let needs = match numbers.models * 100 < numbers.at_the_start * u32::from(least.get()) {
            true if self.fourth => 0,
            true => INSANE_HEROISM,
            false => nerve.needs(Check::Unmodified),
        };
        Ok(nerve.has(Ability::NoFear) || nerve.test(dice, &self.rolls().regroup, by, needs)?)
    }

    /// How many inches a unit falls back.
    pub fn fall_back<D: Dice>(self, dice: &mut D, by: Seat, nerve: Nerve) -> Result<u8, D::Wait> {
        let pool = if nerve.has(Ability::Jump) { Pool::THREE_D6 } else { Pool::TWO_D6 };
        Ok(dice.roll(Roll::of(pool, &self.rolls().fall_back, by))?.score())
    }

    /// A unit's score in a sweeping advance, whether it chases or runs.
    pub fn speed<D: Dice>(self, dice: &mut D, by: Seat, nerve: Nerve) -> Result<u8, D::Wait> {
        Ok(dice.roll(Roll::d6(&self.rolls().sweep, by))?.score() + nerve.initiative)
    }

    /// Whether the chasers catch those who run. They win a tie.
    pub fn catches(chasing: u8, running: u8) -> bool {
        chasing >= running
    }

    /// How many inches a unit consolidates. An `elated` one takes the best of two dice, unless it
    /// is Fearless (CH-2, CH-17).
    pub fn consolidation<D: Dice>(
        self,
        dice: &mut D,
        by: Seat,
        nerve: Nerve,
        elated: bool,
        enemy_escaped: bool,
    ) -> Result<u8, D::Wait> {
        if self.fourth && enemy_escaped {
            return Ok(self.tables.fourth.consolidation.get());
        }
        let two = nerve.is_inspired() || (elated && !nerve.is_fearless());
        let pool = if two { Pool::best_of(2) } else { Pool::D6 };
        Ok(dice.roll(Roll::of(pool, &self.rolls().consolidate, by))?.score())
    }
}
