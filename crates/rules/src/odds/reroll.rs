//! The odds of a Tactical Reroll.

use dice::{Chain, Distribution};

use super::{Unanswerable, limits};
use crate::attack::Throw;

/// How many of a unit's dice pass once a Tactical Reroll has taken up all that it may (MR-7).
pub fn tactical_reroll(throws: &[Throw]) -> Result<Distribution<u32>, Unanswerable> {
    let dice = throws.iter().map(|throw| u32::from(throw.loose_dice())).sum();
    Unanswerable::unless_within(dice, limits::REROLLED, "dice")?;
    let safe = throws.iter().map(|throw| u32::from(throw.safe_passes())).sum();
    Ok(throws.iter().fold(Distribution::certain(safe), |passes, throw| {
        let die = Distribution::of(|dice| throw.one_again(dice));
        let add = |&so_far: &u32| die.map(|passed| so_far + u32::from(*passed));
        Chain::default().repeat(&passes, throw.loose_dice().into(), add)
    }))
}
