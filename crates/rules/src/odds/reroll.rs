//! The odds of a Tactical Reroll.

use dice::{Chain, Distribution};

use crate::attack::Throw;

/// How many of a unit's dice pass once a Tactical Reroll has taken up all that it may (MR-7).
pub fn tactical_reroll(throws: &[Throw]) -> Distribution<u32> {
    let safe = throws.iter().map(|throw| u32::from(throw.safe_passes())).sum();
    throws.iter().fold(Distribution::certain(safe), |passes, throw| {
        let die = Distribution::of(|dice| throw.one_again(dice));
        let add = |&so_far: &u32| die.map(|passed| so_far + u32::from(*passed));
        Chain::default().repeat(&passes, throw.loose_dice().into(), add)
    })
}
