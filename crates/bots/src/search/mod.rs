//! The deep bot's search. As its turn begins, it plays the rest of the battle many times to find the
//! best stance for each of its units, and which enemies they should hunt.
//!
//! Every trial changes several units' stances, so it says a little about each. The likelier a stance
//! is to be the best, the more often it is tried.

mod belief;
mod options;

use belief::Belief;
use dice::{Seeded, mix};
use rules::{Ending, Future, Stance, combat::UnitId};

use crate::judgement::best;

/// However small the battle, more trials than this tell little more.
const MOST_TRIALS: u32 = 900;
/// How many trials have the same dice.
const BATCH: u32 = 6;
/// If this many trials all have one result, the battle is taken to be decided.
const DECIDED: u32 = 36;
/// With more turns left than this, the dice to come drown most of a choice, so it spends less.
const ENDGAME: u8 = 3;

/// `budget` is in the units of [`Future::work`].
pub(crate) fn stances(future: &dyn Future, budget: u32) -> Vec<(UnitId, Stance)> {
    let (outset, moment) = (future.outset(), future.moment());
    let budget = if outset.turns_left > ENDGAME { budget / 4 } else { budget };
    let batches = (budget / future.work().max(1)).min(MOST_TRIALS) / BATCH;
    let options = options::options(outset);
    let plan = |taken: &[usize]| Vec::from_iter(taken.iter().map(|it| options[*it]));
    let (mut belief, mut random) = (Belief::new(&options, outset), Seeded::new(moment));

    let mut losses_draws_and_wins = [0; 3];
    for batch in 1..=batches {
        let trial = |_| {
            let guess = |option| belief.mean(option) + belief.doubt(option) * luck(&mut random);
            let taken = choose(&options, guess);
            let ending = future.play(plan(&taken), mix(moment, batch.into()));
            losses_draws_and_wins[(ending.result + 1.0) as usize] += 1;
            (taken, worth(ending))
        };
        let trials = Vec::from_iter((0..BATCH).map(trial));
        belief.learn(&trials);
        if batch * BATCH >= DECIDED && losses_draws_and_wins.contains(&(batch * BATCH)) {
            break;
        }
    }
    plan(&choose(&options, |option| belief.mean(option)))
}

/// The result counts most. The margins say how safe it was, and vary less.
fn worth(ending: Ending) -> f32 {
    0.5 * ending.result + 0.7 * ending.lead + 0.5 * ending.exchange
}

/// For each unit, the number of its option that gains most, if any gains at all.
fn choose(options: &[(UnitId, Stance)], mut gain: impl FnMut(usize) -> f32) -> Vec<usize> {
    let mut numbers = 0..;
    let best_of = |own: &[_]| best(numbers.by_ref().take(own.len()).map(|it| (it, gain(it))));
    let each = options.chunk_by(|a, b| a.0 == b.0).filter_map(best_of);
    each.filter(|it| it.1 > 0.0).map(|it| it.0).collect()
}

/// A number drawn from about the standard normal distribution.
fn luck(random: &mut Seeded) -> f32 {
    (0..3).map(|_| random.below(2001) as f32 / 1000.0 - 1.0).sum()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use board::{Point, Table};
    use rules::{Outset, battle::Goal};

    use super::*;

    /// Three units and two enemies. Each of the `right` stances gains, and any other loses.
    struct Planted {
        outset: Outset,
        right: Vec<(UnitId, Stance)>,
        is_won: bool,
        trials: Cell<u32>,
    }

    fn planted() -> Planted {
        let (marker, at) = (Point::whole(30, 24), Some(Point::whole(20, 20)));
        let outset = Outset {
            table: Table::STANDARD,
            turns_left: 1,
            friends: (0..3).map(|id| (UnitId(id), at)).collect(),
            enemies: vec![UnitId(3), UnitId(4)],
            goals: vec![Goal::control(vec![marker], 1, 3)],
            enemy_zone: None,
            stances: Vec::new(),
        };
        let right = [(0, Stance::Wary), (1, Stance::MakingFor(marker)), (4, Stance::Hunted)];
        let right = right.map(|(id, stance)| (UnitId(id), stance)).into();
        Planted { outset, right, is_won: false, trials: Cell::new(0) }
    }

    impl Future for Planted {
        fn outset(&self) -> &Outset {
            &self.outset
        }

        fn work(&self) -> u32 {
            1
        }

        fn moment(&self) -> u64 {
            7
        }

        fn play(&self, stances: Vec<(UnitId, Stance)>, dice: u64) -> Ending {
            self.trials.set(self.trials.get() + 1);
            let gains = stances.iter().map(|it| if self.right.contains(it) { 0.1 } else { -0.1 });
            let result = if self.is_won { 1.0 } else { (dice % 3) as f32 - 1.0 };
            Ending { result, lead: gains.sum(), exchange: (dice % 100) as f32 / 10.0 }
        }
    }

    #[test]
    fn it_finds_each_best_stance_under_dice_that_matter_far_more() {
        let future = planted();
        assert_eq!(stances(&future, 400), future.right);
    }

    #[test]
    fn with_no_trials_it_keeps_the_last_turn_s_stances_for_those_who_are_left() {
        let mut future = planted();
        let far = (UnitId(2), Stance::MakingFor(Point::whole(70, 40)));
        future.outset.stances = vec![far, (UnitId(9), Stance::Hunted)];
        assert_eq!(stances(&future, 0), [far]);
    }

    #[test]
    fn it_stops_early_in_a_battle_that_is_decided() {
        let future = Planted { is_won: true, ..planted() };
        stances(&future, 400);
        assert_eq!(future.trials.get(), DECIDED);
    }
}
