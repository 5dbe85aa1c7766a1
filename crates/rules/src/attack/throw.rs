//! A handful of dice, none of which is ever rerolled twice.

use derive_more::Add;
use dice::{Dice, Distribution, Pool, Purpose, Roll, Seat, Tally};

/// What each die of a throw needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub needs: u8,
    pub again: Again,
    pub(super) handful: Handful,
    /// Whether just making the score differs from beating it.
    pub(super) narrowly: bool,
}

/// The dice that are rerolled as a matter of course.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Again {
    #[default]
    Never,
    Ones,
    Failures,
    /// Failures, which then need this instead.
    Needing(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Handful {
    #[default]
    One,
    BestOfTwo,
    SumOfTwo,
}

impl Test {
    /// What a D6 needs when it can't pass.
    pub const NEVER: u8 = 7;

    pub fn needing(needs: u8) -> Self {
        Self { needs, ..Self::default() }
    }

    /// The same roll with a modifier, which makes nothing certain or impossible that was not.
    pub(super) fn modified(self, by: i8) -> Self {
        let needs = self.needs.saturating_sub_signed(by).clamp(2, 6);
        if (2..=6).contains(&self.needs) { Self { needs, ..self } } else { self }
    }

    pub(super) fn is_possible(self) -> bool {
        self.needs <= *self.pool().scores().end()
    }

    /// The chance that one die passes at its first throw.
    pub fn chance(self) -> f64 {
        let roll = Self { narrowly: false, ..self }.roll(&TACTICAL, Seat::FIRST, 1);
        Distribution::of(|dice| Ok(dice.roll(roll)?.passed())).chance(|passed| *passed)
    }

    fn pool(self) -> Pool {
        match self.handful {
            Handful::One => Pool::D6,
            Handful::BestOfTwo => Pool::best_of(2),
            Handful::SumOfTwo => Pool::TWO_D6,
        }
    }

    fn roll(self, purpose: &'static Purpose, by: Seat, times: u16) -> Roll {
        let roll = Roll::of(self.pool(), purpose, by).times(times).at_least(self.needs);
        if self.narrowly { roll.noting(self.needs) } else { roll }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add)]
struct Count {
    passes: u16,
    /// Those of the passes that only just made it, where that matters.
    narrow: u16,
    failures: u16,
}

impl Count {
    fn of(tally: &Tally, test: Test) -> Self {
        let narrow = if test.narrowly { tally.count(test.needs) } else { 0 };
        Self { passes: tally.passes(), narrow, failures: tally.failures() }
    }
}

/// Dice as they lie on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    by: Seat,
    test: Test,
    /// The dice that have been thrown once.
    fresh: Count,
    rerolled: Count,
}

const BOSS_REROLL: Purpose = Purpose::new("boss-reroll", "Get 'im Boss").rule("6E-6");
const TACTICAL: Purpose = Purpose::new("tactical-roll", "Tactical Reroll").rule("MR-6");

impl Throw {
    /// No dice yet.
    pub(super) fn none(by: Seat) -> Self {
        Self { by, test: Test::default(), fresh: Count::default(), rerolled: Count::default() }
    }

    /// Throws some dice, and then those that the test rerolls.
    pub(super) fn make<D: Dice>(
        dice: &mut D,
        [first, second]: &'static [Purpose; 2],
        by: Seat,
        test: Test,
        times: u16,
    ) -> Result<Self, D::Wait> {
        let roll = test.roll(first, by, times);
        let ones = test.again == Again::Ones && test.needs > 1;
        let tally = dice.roll(if ones { roll.noting(1) } else { roll })?;
        let mut throw = Self { test, fresh: Count::of(&tally, test), ..Self::none(by) };
        match test.again {
            Again::Ones if ones => throw.retry(dice, second, test, tally.count(1))?,
            Again::Failures => throw.retry(dice, second, test, tally.failures())?,
            Again::Needing(needs) => {
                throw.retry(dice, second, Test { needs, ..test }, tally.failures())?;
            }
            Again::Never | Again::Ones => {}
        }
        Ok(throw)
    }

    pub(super) fn by(&self) -> Seat {
        self.by
    }

    pub fn passes(&self) -> u16 {
        (self.fresh + self.rerolled).passes
    }

    pub(super) fn narrow_passes(&self) -> u16 {
        (self.fresh + self.rerolled).narrow
    }

    pub(super) fn failures(&self) -> u16 {
        (self.fresh + self.rerolled).failures
    }

    /// Whether a failed die is left that could pass if it were rerolled.
    pub(super) fn has_a_die_to_reroll(&self) -> bool {
        self.fresh.failures > 0 && self.test.is_possible()
    }

    /// CH-7: rerolls one failed die.
    pub(super) fn reroll_one<D: Dice>(&mut self, dice: &mut D) -> Result<(), D::Wait> {
        self.retry(dice, &BOSS_REROLL, self.test, 1)
    }

    /// How many dice a Tactical Reroll would take up: those really thrown, and only once (MR-7).
    pub fn loose_dice(&self) -> u16 {
        let thrown = self.test.roll(&TACTICAL, self.by, 1).classes().count() > 1;
        if thrown { self.fresh.passes + self.fresh.failures } else { 0 }
    }

    /// MR-6, MR-7: throws again every die that has not been rerolled, pass or fail.
    pub(super) fn take_up<D: Dice>(&mut self, dice: &mut D) -> Result<(), D::Wait> {
        let fresh = std::mem::take(&mut self.fresh);
        self.rerolled = self.rerolled + self.again(dice, fresh.passes + fresh.failures)?;
        Ok(())
    }

    /// The passes that a Tactical Reroll would leave alone.
    pub(crate) fn safe_passes(&self) -> u16 {
        if self.loose_dice() > 0 { self.rerolled.passes } else { self.passes() }
    }

    /// Whether one die of a Tactical Reroll passes.
    pub(crate) fn one_again<D: Dice>(&self, dice: &mut D) -> Result<u16, D::Wait> {
        Ok(self.again(dice, 1)?.passes)
    }

    fn again<D: Dice>(&self, dice: &mut D, times: u16) -> Result<Count, D::Wait> {
        Ok(Count::of(&dice.roll(self.test.roll(&TACTICAL, self.by, times))?, self.test))
    }

    fn retry<D: Dice>(
        &mut self,
        dice: &mut D,
        purpose: &'static Purpose,
        test: Test,
        failures: u16,
    ) -> Result<(), D::Wait> {
        let tally = dice.roll(test.roll(purpose, self.by, failures))?;
        self.fresh.failures -= failures;
        self.rerolled = self.rerolled + Count::of(&tally, test);
        Ok(())
    }
}
