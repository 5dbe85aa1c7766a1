//! The deep bot's search. As each of its turns begins, it plays the rest of the battle many times to
//! find the best stance for each of its units.
//!
//! Every trial gives each unit a stance at random, so one trial says a little about all of them. The
//! trials of one batch have the same dice.

use dice::{Seeded, mix};
use rules::{Future, Stance, combat::UnitId};

const STANCES: usize = Stance::ALL.len();
/// However small the battle, more trials than this tell little more.
const MOST_TRIALS: u32 = 1200;
/// What another stance must seem to gain over the usual one, in standard errors.
const DOUBT: f32 = 0.5;

/// `budget` is in the units of [`Future::work`].
pub(crate) fn stances(future: &dyn Future, budget: u32) -> Vec<(UnitId, Stance)> {
    let (units, trials) =
        (future.units(), (budget / future.work().max(1)).min(MOST_TRIALS) as usize);
    let mut search =
        Search { future, units: &units, random: Seeded::new(future.moment()), batches: 0 };

    // Half of the trials find each unit's best other stance, and the rest try that against the usual.
    let all = search.compare(&vec![Stance::ALL; units.len()], trials / 2 / STANCES);
    let rival = |gains: &[Gain; STANCES]| {
        (1..STANCES).max_by(|a, b| gains[*a].mean().total_cmp(&gains[*b].mean())).unwrap_or(0)
    };
    let rivals: Vec<_> = all.iter().map(rival).collect();
    let pairs =
        rivals.iter().map(|it| [Stance::Usual, Stance::ALL[*it], Stance::Usual, Stance::ALL[*it]]);
    let finals = search.compare(&Vec::from_iter(pairs), trials / 2 / 4);

    let choose = |nth: usize| {
        let gain = [all[nth][rivals[nth]], finals[nth][1], finals[nth][3]]
            .into_iter()
            .fold(Gain::default(), Gain::and);
        if gain.mean() > DOUBT * gain.error() { Stance::ALL[rivals[nth]] } else { Stance::Usual }
    };
    units.iter().enumerate().map(|(nth, unit)| (*unit, choose(nth))).collect()
}

struct Search<'a> {
    future: &'a dyn Future,
    units: &'a [UnitId],
    random: Seeded,
    batches: u64,
}

impl Search<'_> {
    /// For each unit, what each of its options gains over the usual stance, which is its first and,
    /// of four options, its third too.
    fn compare<const N: usize>(
        &mut self,
        options: &[[Stance; N]],
        batches: usize,
    ) -> Vec<[Gain; N]> {
        let mut gains = vec![[Gain::default(); N]; options.len()];
        for _ in 0..batches {
            self.batches += 1;
            let dice = mix(self.future.moment(), self.batches);
            // Each unit has each of its options in one trial of the batch.
            let orders: Vec<[usize; N]> = options.iter().map(|_| self.shuffled()).collect();
            let worths: [f32; N] = std::array::from_fn(|trial| {
                let picked =
                    options.iter().zip(&orders).map(|(options, order)| options[order[trial]]);
                self.future.play(self.units.iter().copied().zip(picked).collect(), dice)
            });
            for ((gains, order), options) in gains.iter_mut().zip(&orders).zip(options) {
                let mut by_option = [0.0; N];
                order.iter().zip(worths).for_each(|(option, worth)| by_option[*option] = worth);
                for (option, gain) in gains.iter_mut().enumerate() {
                    let usual =
                        options[..=option].iter().rposition(|it| *it == Stance::Usual).unwrap_or(0);
                    gain.add(by_option[option] - by_option[usual]);
                }
            }
        }
        gains
    }

    fn shuffled<const N: usize>(&mut self) -> [usize; N] {
        let mut order = std::array::from_fn(|nth| nth);
        (1..N).for_each(|last| order.swap(last, self.random.below(last as u32 + 1) as usize));
        order
    }
}

/// Some measured differences.
#[derive(Clone, Copy, Default)]
struct Gain {
    count: f32,
    sum: f32,
    squares: f32,
}

impl Gain {
    fn add(&mut self, gain: f32) {
        *self = self.and(Self { count: 1.0, sum: gain, squares: gain * gain });
    }

    fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    fn mean(self) -> f32 {
        self.sum / self.count.max(1.0)
    }

    /// The standard error of the mean.
    fn error(self) -> f32 {
        self.squares.sqrt() / self.count.max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first unit gains by being wary and the second by pressing. The third loses by any change.
    struct Planted;

    impl Future for Planted {
        fn units(&self) -> Vec<UnitId> {
            (0..3).map(UnitId).collect()
        }

        fn work(&self) -> u32 {
            1
        }

        fn moment(&self) -> u64 {
            7
        }

        fn play(&self, stances: Vec<(UnitId, Stance)>, dice: u64) -> f32 {
            let best = [Stance::Wary, Stance::Pressing, Stance::Usual];
            let right = stances.iter().zip(best).filter(|(given, best)| given.1 == *best).count();
            (dice % 100) as f32 + 0.1 * right as f32
        }
    }

    #[test]
    fn it_finds_each_unit_s_best_stance_under_dice_that_matter_far_more() {
        let found = Vec::from_iter(stances(&Planted, 400).into_iter().map(|it| it.1));
        assert_eq!(found, [Stance::Wary, Stance::Pressing, Stance::Usual]);
    }
}
