//! KR-53 to KR-57: casting a power, and stopping one.

use dice::{Dice, Pool, Purpose, Roll, Seat};
use serde::{Deserialize, Serialize};

use crate::house::Kr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cast {
    /// A double 6.
    Perils,
    Failed,
    Passed,
    /// A double 1.
    UltimateForce,
}

/// A casting test, on Leadership with every penalty counted.
pub fn cast<D: Dice>(dice: &mut D, by: Seat, leadership: u8) -> Result<Cast, D::Wait> {
    const CAST: Purpose = Purpose::new("cast", "Casting").rule("KR-53");
    let tally = dice.roll(
        Roll::of(Pool::TWO_D6, &CAST, by).at_most(leadership.clamp(2, 11)).noting(2).noting(12),
    )?;
    Ok(match tally.score() {
        2 => Cast::UltimateForce,
        12 => Cast::Perils,
        _ if tally.passed() => Cast::Passed,
        _ => Cast::Failed,
    })
}

/// KR-56: what a psyker needs to nullify, with so many Wounds lost and other penalties.
pub fn nullify_needs(rules: &Kr, penalty: u8) -> u8 {
    let usual = rules.psychic.nullify.get();
    usual.saturating_add(penalty).min(usual.max(6))
}

pub fn nullifies<D: Dice>(
    dice: &mut D,
    by: Seat,
    needs: u8,
    may_reroll: bool,
) -> Result<bool, D::Wait> {
    const NULLIFY: Purpose = Purpose::new("nullify", "Nullify").rule("KR-56");
    const AGAIN: Purpose = Purpose::new("nullify-again", "Nullify, rerolled").rule("KR-56");
    let mut passes = |purpose| Ok(dice.roll(Roll::d6(purpose, by).at_least(needs))?.passed());
    Ok(passes(&NULLIFY)? || (may_reroll && passes(&AGAIN)?))
}

/// KR-57: what a model needs to resist, with what its entry gives and the psykers joined to it.
pub fn resist_needs(rules: &Kr, own: Option<u8>, psykers: u8) -> u8 {
    own.unwrap_or(rules.psychic.resist.get()).saturating_sub(psykers).max(2)
}

/// KR-57: how many of some models fail to resist.
pub fn unresisted<D: Dice>(dice: &mut D, by: Seat, needs: u8, models: u16) -> Result<u16, D::Wait> {
    const RESIST: Purpose =
        Purpose::new("resist", "Resist").rule("KR-57").verdicts("resisted", "affected");
    Ok(dice.roll(Roll::d6(&RESIST, by).times(models).at_least(needs))?.failures())
}
