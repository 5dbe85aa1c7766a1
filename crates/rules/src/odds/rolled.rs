//! Attacks whose number or Strength is rolled for.

use dice::{Chain, Distribution, Seat};

use crate::attack::Attack;

/// An attack with each Strength that it can have.
pub(super) fn strengths(attack: Attack) -> Distribution<Attack> {
    Distribution::of(|dice| attack.settle_strength(dice, Seat::FIRST))
}

/// Where `start` ends up after all of an attack's dice, each of which is one `step` of the chain.
pub(super) fn repeat<T: Ord + Clone>(
    chain: &mut Chain<T>,
    start: &Distribution<T>,
    attack: Attack,
    mut step: impl FnMut(&T) -> Distribution<T>,
) -> Distribution<T> {
    let mut states = chain.repeat(start, attack.dice.into(), &mut step);
    let Some((rolled, times)) = attack.rolled_dice else { return states };
    let mut once = attack;
    (once.dice, once.rolled_dice) = (0, Some((rolled, 1)));
    let counts = Distribution::of(|dice| Ok(once.settle_dice(dice, Seat::FIRST)?.dice));
    for _ in 0..times {
        // The counts come in rising order, so each carries on from the one before.
        let mut taken = 0;
        let mut after = states;
        states = counts.and_then(|&count| {
            after = chain.repeat(&after, (count - taken).into(), &mut step);
            taken = count;
            after.clone()
        });
    }
    states
}
