//! A handful of dice, none of which is ever rerolled twice.

use dice::{Dice, Purpose, Seat};

use super::test::Count;
use super::{Again, Test};

/// Dice as they lie on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    by: Seat,
    test: Test,
    /// The dice that have been thrown once.
    fresh: Count,
    rerolled: Count,
    /// Whether the test's one more reroll has been taken.
    pub(super) took_one_more: bool,
}

const BOSS_REROLL: Purpose = Purpose::new("boss-reroll", "Get 'im Boss").rule("6E-6");
const TACTICAL: Purpose = Purpose::new("tactical-roll", "Tactical Reroll").rule("MR-6");

impl Throw {
    /// No dice yet.
    pub(super) fn none(by: Seat) -> Self {
        let (test, fresh, rerolled) = Default::default();
        Self { by, test, fresh, rerolled, took_one_more: false }
    }

    /// Throws some dice, and then those that the test rerolls.
    pub(super) fn make<D: Dice>(
        dice: &mut D,
        [first, second]: &'static [Purpose; 2],
        by: Seat,
        test: Test,
        times: u16,
    ) -> Result<Self, D::Wait> {
        let mut throw = Self { test, fresh: test.roll(dice, first, by, times)?, ..Self::none(by) };
        let again = Test { again: Again::Never, ..test };
        match test.again {
            Again::Ones => throw.retry(dice, second, again, throw.fresh.ones)?,
            Again::Failures => throw.retry(dice, second, again, throw.fresh.failures)?,
            Again::Glances => {
                let glances = std::mem::take(&mut throw.fresh.glances);
                throw.fresh.passes -= glances;
                throw.fresh.failures += glances;
                throw.retry(dice, second, again, throw.fresh.failures)?;
            }
            Again::Never | Again::Needing(_) => {}
        }
        if test.one_more && throw.has_a_die_to_reroll() {
            throw.took_one_more = true;
            throw.retry(dice, second, again, 1)?;
        }
        if let Again::Needing(needs) = test.again {
            throw.retry(dice, second, Test { needs, ..again }, throw.fresh.failures)?;
        }
        Ok(throw)
    }

    pub(super) fn by(&self) -> Seat {
        self.by
    }

    pub(super) fn count(&self) -> Count {
        self.fresh + self.rerolled
    }

    /// The passes that its dice would give on average.
    pub fn mean(self) -> f64 {
        f64::from(self.loose_dice()) * self.test.chance()
    }

    pub fn passes(&self) -> u16 {
        self.count().passes
    }

    /// Whether a failed die is left that could pass if it were rerolled.
    pub(super) fn has_a_die_to_reroll(&self) -> bool {
        self.fresh.failures > 0 && self.test.is_possible()
    }

    /// CH-7: rerolls one failed die.
    pub(super) fn reroll_one<D: Dice>(&mut self, dice: &mut D) -> Result<(), D::Wait> {
        self.retry(dice, &BOSS_REROLL, self.for_a_reroll(), 1)
    }

    /// How many dice a Tactical Reroll would take up: those really thrown, and only once (MR-7).
    pub fn loose_dice(&self) -> u16 {
        let loose = self.fresh.passes + self.fresh.failures;
        if loose > 0 && self.test.is_in_doubt() { loose } else { 0 }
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

    fn for_a_reroll(&self) -> Test {
        Test { again: Again::Never, ..self.test }
    }

    fn again<D: Dice>(&self, dice: &mut D, times: u16) -> Result<Count, D::Wait> {
        self.for_a_reroll().roll(dice, &TACTICAL, self.by, times)
    }

    /// Rerolls some failures, the lowest first.
    fn retry<D: Dice>(
        &mut self,
        dice: &mut D,
        purpose: &'static Purpose,
        test: Test,
        failures: u16,
    ) -> Result<(), D::Wait> {
        self.rerolled = self.rerolled + test.roll(dice, purpose, self.by, failures)?;
        self.fresh.failures -= failures;
        self.fresh.hot_failures = self.fresh.hot_failures.saturating_sub(failures);
        Ok(())
    }
}
