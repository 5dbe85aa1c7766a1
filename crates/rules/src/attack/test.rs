//! What each die of a throw needs, and how a handful is rolled and counted.

use derive_more::Add;
use dice::{Dice, Die, Distribution, Pool, Purpose, Roll, Seat, Tally};

const REND: Purpose = Purpose::new("rend", "Rending").verdicts("through", "bounced");

/// What each die of a throw needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Test {
    pub needs: u8,
    pub again: Again,
    /// Whether one more failure is rerolled.
    pub one_more: bool,
    /// Whether its 6s do more than its other passes.
    pub(super) counts_sixes: bool,
    /// A die of this or less overheats the gun.
    pub(super) overheats_on: u8,
    pub(super) piercing: Option<Piercing>,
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
    /// Failures, and glancing hits too.
    Glances,
}

/// What sets a roll to penetrate apart. The test's `needs` is the score that glances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Piercing {
    pub(super) handful: Handful,
    /// The score that penetrates.
    pub(super) solid: u8,
    /// The die that each 6 adds to the score.
    pub(super) rend: Option<Die>,
    /// The faces that glance and that penetrate, whatever the score.
    pub(super) faces: [u8; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Handful {
    One,
    BestOfTwo,
    SumOfTwo,
}

/// What some dice have come to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add)]
pub(super) struct Count {
    pub(super) passes: u16,
    pub(super) failures: u16,
    /// Those of the passes that only glance, and those that are 6s, where that matters.
    pub(super) glances: u16,
    pub(super) sixes: u16,
    /// Those of the failures that are 1s, if they are to be rerolled.
    pub(super) ones: u16,
    /// Those of the passes and of the failures that overheat the gun.
    pub(super) hot_passes: u16,
    pub(super) hot_failures: u16,
}

/// How many of some dice show one of these scores, each end of which starts a class of the roll.
fn within(tally: &Tally, scores: std::ops::Range<u8>) -> u16 {
    tally.iter().filter(|(score, _)| scores.contains(score)).map(|(_, count)| count).sum()
}

impl Test {
    /// What a D6 needs when it can't pass.
    pub const NEVER: u8 = 7;
    /// A score that no roll to penetrate reaches.
    pub(super) const BEYOND_ANY_ROLL: u8 = 30;

    pub fn needing(needs: u8) -> Self {
        Self { needs, ..Self::default() }
    }

    /// The same roll with a modifier, which makes nothing certain or impossible that was not.
    pub(super) fn modified(self, by: i8) -> Self {
        let needs = self.needs.saturating_sub_signed(by).clamp(2, 6);
        if (2..=6).contains(&self.needs) { Self { needs, ..self } } else { self }
    }

    pub(super) fn is_possible(self) -> bool {
        let Some(Piercing { handful, rend, faces, .. }) = self.piercing else {
            return self.needs < Self::NEVER;
        };
        let most = 6 + rend.map_or(0, Die::sides);
        self.needs <= if handful == Handful::SumOfTwo { 2 * most } else { most }
            || faces.iter().any(|face| *face < Self::NEVER)
    }

    /// Whether any die has to be thrown to know the result.
    pub(super) fn is_in_doubt(self) -> bool {
        self.once().iter().len() > 1
    }

    /// The chance that one die passes at its first throw.
    pub fn chance(self) -> f64 {
        self.once().chance(|(passed, _)| *passed)
    }

    /// Whether it is likelier to penetrate than to fail, so that a glance is worth rerolling.
    pub(super) fn mostly_penetrates(self) -> bool {
        let once = self.once();
        once.chance(|it| *it == (true, false)) > once.chance(|(passed, _)| !passed)
    }

    /// Whether one die passes, and whether it only glances.
    fn once(self) -> Distribution<(bool, bool)> {
        Distribution::of(|dice| {
            let count = self.roll(dice, &REND, Seat::FIRST, 1)?;
            Ok((count.passes > 0, count.glances > 0))
        })
    }

    /// Rolls some dice once. Faces are told apart only where that makes a difference.
    pub(super) fn roll<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        times: u16,
    ) -> Result<Count, D::Wait> {
        if let Some(piercing) = self.piercing {
            return piercing.roll(dice, purpose, by, self.needs, times);
        }
        let is_rolled = self.needs > 1;
        let (ones, sixes) =
            (is_rolled && self.again == Again::Ones, is_rolled && self.counts_sixes);
        let cool = if is_rolled { self.overheats_on + 1 } else { 1 };
        let starts = [self.needs, cool, if ones { 2 } else { 1 }, if sixes { 6 } else { 1 }];
        let tally =
            dice.roll(Roll::d6(purpose, by).times(times).at_least(self.needs).banded(starts))?;
        Ok(Count {
            passes: tally.passes(),
            failures: tally.failures(),
            glances: 0,
            sixes: if sixes && self.is_possible() { tally.count(6) } else { 0 },
            ones: if ones { tally.count(1) } else { 0 },
            hot_passes: within(&tally, self.needs..cool),
            hot_failures: within(&tally, 1..cool.min(self.needs)),
        })
    }
}

impl Piercing {
    /// `needs` is the score that glances.
    fn roll<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        needs: u8,
        times: u16,
    ) -> Result<Count, D::Wait> {
        let reads_faces = self.rend.is_some() || self.faces != [Test::NEVER; 2];
        let (pool, [glancing, solid]) = match self.handful {
            Handful::SumOfTwo if reads_faces => {
                return (0..times).try_fold(Count::default(), |all, _| {
                    Ok(all + self.roll_a_pair(dice, purpose, by, needs)?)
                });
            }
            Handful::SumOfTwo => (Pool::TWO_D6, [Test::BEYOND_ANY_ROLL; 2]),
            Handful::BestOfTwo => (Pool::best_of(2), self.faces),
            Handful::One => (Pool::D6, self.faces),
        };
        let pierces_on = self.solid.min(solid);
        let passes_on = needs.min(glancing).min(pierces_on);
        // A 6 adds its die only if that could make it glance or penetrate when it has not.
        let rend = self.rend.filter(|die| {
            let reach = 6 + die.sides();
            pierces_on > 6 && (self.solid <= reach || (passes_on > 6 && needs <= reach))
        });
        let (least, top) =
            if rend.is_some() { (passes_on.min(6), 6) } else { (passes_on, pierces_on) };
        let roll = Roll::of(pool, purpose, by).times(times).at_least(least).banded([least, top]);
        let tally = dice.roll(if rend.is_some() { roll } else { roll.graded(top.max(1)) })?;
        let (glances, failures) =
            (within(&tally, 0..top).saturating_sub(tally.failures()), tally.failures());
        let Some(die) = rend else {
            return Ok(Count { passes: tally.passes(), failures, glances, ..Count::default() });
        };
        let (least, top) = (if passes_on > 6 { needs - 6 } else { 1 }, self.solid - 6);
        let roll = Roll::of(Pool::one(die), &REND, by).times(tally.count(6));
        let more = dice.roll(roll.at_least(least).banded([least, top]))?;
        Ok(Count {
            passes: glances + more.passes(),
            failures: failures + more.failures(),
            glances: glances + within(&more, least..top),
            ..Count::default()
        })
    }

    /// One hit's two dice, where it matters what each shows.
    fn roll_a_pair<D: Dice>(
        self,
        dice: &mut D,
        purpose: &'static Purpose,
        by: Seat,
        needs: u8,
    ) -> Result<Count, D::Wait> {
        let pair = dice.roll(Roll::d6(purpose, by).times(2))?;
        let more = match self.rend {
            Some(die) => dice.roll(Roll::of(Pool::one(die), &REND, by).times(pair.count(6)))?.sum(),
            None => 0,
        };
        let reaches =
            |score: u8, face: u8| pair.sum() + more >= score.into() || pair.score() >= face;
        let penetrates = reaches(self.solid, self.faces[1]);
        let passes = penetrates || reaches(needs, self.faces[0]);
        Ok(Count {
            passes: passes.into(),
            failures: (!passes).into(),
            glances: (passes && !penetrates).into(),
            ..Count::default()
        })
    }
}
