//! Dice that a rule can throw without knowing who holds them. Internal to Sandtable.
//!
//! A rule is a function over [`Dice`]. Give it [`Seeded`] dice and it plays, give it a [`Script`]
//! and it is a test, hand it to [`Distribution::of`] and it yields exact odds.
//!
//! ```
//! use dice::{Dice, Distribution, Purpose, Roll, Script, Seat};
//!
//! const TO_HIT: Purpose = Purpose::new("to-hit", "To hit");
//!
//! fn hits<D: Dice>(dice: &mut D, shots: u16) -> Result<u16, D::Wait> {
//!     Ok(dice.roll(Roll::d6(&TO_HIT, Seat::FIRST).times(shots).at_least(4))?.passes())
//! }
//!
//! assert_eq!(hits(&mut Script::new([6, 1, 4]), 3), Ok(2));
//! assert_eq!(Distribution::of(|dice| hits(dice, 3)).chance(|&hits| hits == 3), 0.125);
//! ```

mod chain;
mod distribution;
mod enumerated;
mod pool;
mod roll;
mod script;
mod seat;
mod seeded;
mod streams;
mod tally;

pub use chain::Chain;
pub use distribution::Distribution;
pub use enumerated::Enumerated;
pub use pool::{Die, Keep, Pool};
pub use roll::{BadFaces, Class, Purpose, Roll};
pub use script::{Script, ScriptError};
pub use seat::Seat;
pub use seeded::Seeded;
pub use streams::{Streams, mix};
pub use tally::Tally;

/// A source of dice.
pub trait Dice {
    /// Why a throw has no result yet. A source that always has one uses `Infallible`.
    type Wait;

    /// Throws a roll that has at least two possible results. Rules call [`Dice::roll`].
    fn throw(&mut self, roll: Roll) -> Result<Tally, Self::Wait>;

    /// Makes a roll. One that can come out only one way troubles nobody.
    #[inline]
    fn roll(&mut self, roll: Roll) -> Result<Tally, Self::Wait> {
        roll.foregone().map_or_else(|| self.throw(roll), Ok)
    }

    /// Makes a roll on a table that has one row for each score. Like rows are not told apart.
    fn roll_on<'a, Row: PartialEq>(
        &mut self,
        roll: Roll,
        rows: &'a [Row],
    ) -> Result<&'a Row, Self::Wait> {
        let lowest = *roll.pool.scores().start();
        let changes = (lowest + 1..).zip(rows.windows(2)).filter(|(_, pair)| pair[0] != pair[1]);
        let score = self.roll(roll.banded(changes.map(|(score, _)| score)))?.score();
        Ok(&rows[usize::from(score - lowest).min(rows.len() - 1)])
    }

    /// Says what the next rolls are about. `subject` tells them from like rolls in the same step,
    /// and `caption` is called only if somebody will read it.
    #[inline]
    fn about(&mut self, _subject: u32, _caption: impl FnOnce() -> String) {}
}
