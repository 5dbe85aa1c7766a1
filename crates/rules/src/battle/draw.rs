//! Picking one of several things at random, where no rule names a die.

use dice::{Die, Pool, Purpose, Roll, Seat};
use engine::{Hand, Table};

/// A position below `count`, which nobody sees rolled. The sum of five D12 is even to within a
/// thousandth over any count up to twelve.
pub(crate) fn draw<T: Table>(
    table: &mut T,
    purpose: &'static Purpose,
    seat: Seat,
    count: usize,
) -> Result<usize, T::Wait> {
    let roll = Roll::of(Pool::one(Die::D12), purpose, seat).times(5);
    Ok(table.with_hand(Hand::Blind, |it| it.roll(roll))?.sum() as usize % count.max(1))
}
