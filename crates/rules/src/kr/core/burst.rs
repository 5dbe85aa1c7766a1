//! 2E-4: how one hit becomes several, by sustained fire or under a blast.

use dice::{Dice, Purpose, Roll, Seat};

use super::Drill;
use crate::house::Kr;

/// What some sustained fire dice come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Burst {
    pub hits: u16,
    pub jams: u16,
}

pub fn sustain<D: Dice>(dice: &mut D, rules: &Kr, by: Seat, count: u16) -> Result<Burst, D::Wait> {
    const SUSTAINED: Purpose = Purpose::new("sustained-fire", "Sustained fire").rule("2E-4");
    let mut burst = Burst::default();
    for (face, dice) in dice.roll(Roll::d6(&SUSTAINED, by).times(count))?.iter() {
        match rules.sustained_fire[usize::from(face) - 1].get() {
            0 => burst.jams += dice,
            hits => burst.hits += u16::from(hits) * dice,
        }
    }
    Ok(burst)
}

/// How many partly covered models are hit, given their Reaction (KR-38).
pub fn partly_hit<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    by: Seat,
    models: u16,
    reaction: Option<Drill>,
) -> Result<u16, D::Wait> {
    const PARTLY: Purpose =
        Purpose::new("partly-covered", "Partly covered").rule("2E-4").verdicts("hit", "missed");
    let needs = match reaction {
        Some(Drill::Incoming) => rules.partly_covered_prone,
        _ => rules.partly_covered,
    };
    Ok(dice.roll(Roll::d6(&PARTLY, by).times(models).at_least(needs.get()))?.passes())
}
