//! Running totals of any number of games, in a fixed amount of memory.

use game::Summary;
use rules::{engagement::Mission, kr::Drill};

const MISSIONS: usize = Mission::ALL.len();

/// Games lost, drawn and won.
pub(super) type Results = [u64; 3];

/// Points and VP are in hundredths, so that the order of adding can't matter.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    /// The first army's.
    pub(super) results: Results,
    pub(super) first_turn: Results,
    pub(super) turns: u64,
    pub(super) vp: [u64; 2],
    /// By army and unit: models and points killed, models and points lost, and games destroyed.
    pub(super) units: [Vec<[u64; 5]>; 2],
    /// By army and drill: tried, and got.
    pub(super) drills: [[[u64; 2]; Drill::ALL.len()]; 2],
    /// By a player's mission, and then the enemy's.
    pub(super) missions: [[Results; MISSIONS]; MISSIONS],
    pub(super) achieved: [u64; MISSIONS],
    /// How often the change moved the first army's result by each number of halves, from -2.
    pub(super) shifts: [u64; 5],
    pub(super) games_changed: u64,
    /// The lowest seed with each of the first army's results, and then with a changed result.
    pub(super) examples: [Option<u64>; 4],
}

/// An army's result, as a position in [`Results`].
fn result(game: &Summary, army: usize) -> usize {
    game.winner.map_or(1, |winner| if winner == army { 2 } else { 0 })
}

fn hundredths(number: f64) -> u64 {
    (number * 100.0).round() as u64
}

fn add_all<'a>(
    totals: impl IntoIterator<Item = &'a mut u64>,
    more: impl IntoIterator<Item = &'a u64>,
) {
    totals.into_iter().zip(more).for_each(|(total, more)| *total += more);
}

impl Tally {
    pub(super) fn new(units: [usize; 2]) -> Self {
        Self { units: units.map(|units| vec![[0; 5]; units]), ..Self::default() }
    }

    pub(super) fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    pub(super) fn add(&mut self, seed: u64, game: &Summary, changed: Option<&Summary>) {
        self.results[result(game, 0)] += 1;
        self.first_turn[result(game, game.went_first)] += 1;
        self.turns += u64::from(game.turns);
        self.note(result(game, 0), Some(seed));
        for (army, conduct) in game.armies.iter().enumerate() {
            self.vp[army] += hundredths(conduct.vp);
            for (totals, toll) in self.units[army].iter_mut().zip(&conduct.units) {
                let killed = [toll.models_killed.into(), hundredths(toll.points_killed)];
                let lost =
                    [toll.models_lost.into(), hundredths(toll.points_lost), toll.destroyed.into()];
                add_all(totals, killed.iter().chain(&lost));
            }
            add_all(
                self.drills[army].as_flattened_mut(),
                conduct.drills.map(|uses| uses.map(u64::from)).as_flattened(),
            );
            if let Some((own, other)) = conduct.mission.zip(game.armies[1 - army].mission) {
                self.missions[own as usize][other as usize][result(game, army)] += 1;
                self.achieved[own as usize] += u64::from(conduct.achieved);
            }
        }
        if let Some(changed) = changed {
            let score = |game: &Summary| game.armies.each_ref().map(|army| hundredths(army.vp));
            self.shifts[2 + result(changed, 0) - result(game, 0)] += 1;
            self.games_changed +=
                u64::from((score(game), game.winner) != (score(changed), changed.winner));
            self.note(3, (game.winner != changed.winner).then_some(seed));
        }
    }

    fn note(&mut self, example: usize, seed: Option<u64>) {
        self.examples[example] = self.examples[example].into_iter().chain(seed).min();
    }

    pub(super) fn merged(mut self, other: &Self) -> Self {
        add_all(&mut self.results, &other.results);
        add_all(&mut self.first_turn, &other.first_turn);
        add_all([&mut self.turns, &mut self.games_changed], [&other.turns, &other.games_changed]);
        add_all(&mut self.vp, &other.vp);
        add_all(self.units.iter_mut().flatten().flatten(), other.units.iter().flatten().flatten());
        add_all(
            self.drills.as_flattened_mut().as_flattened_mut(),
            other.drills.as_flattened().as_flattened(),
        );
        add_all(
            self.missions.as_flattened_mut().as_flattened_mut(),
            other.missions.as_flattened().as_flattened(),
        );
        add_all(&mut self.achieved, &other.achieved);
        add_all(&mut self.shifts, &other.shifts);
        other.examples.iter().enumerate().for_each(|(example, seed)| self.note(example, *seed));
        self
    }
}
