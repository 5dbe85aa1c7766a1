//! Running totals of any number of games, in a fixed amount of memory.

use std::collections::BTreeMap;

use effects::RuleId;
use game::Summary;
use serde::{Deserialize, Serialize};

use super::{Estimate, Ground, estimate::Results};

type ByRule<const COUNTS: usize> = BTreeMap<RuleId, [u64; COUNTS]>;

/// All that a playtest adds up.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Tallies {
    pub(super) usual: Tally,
    /// The same seeds under the changed rules. Without a comparison it stays empty.
    pub(super) changed: Tally,
    pub(super) differences: Differences,
}

/// The games under one set of rules. Points and VP are in hundredths, so that the order of adding
/// can't matter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    /// The first army's.
    pub(super) results: Results,
    /// Each army's results in the games where it had the first turn.
    pub(super) first_turn: [Results; 2],
    pub(super) turns: u64,
    pub(super) vp: [u64; 2],
    /// By army and unit: models and points killed, models and points lost, and games destroyed.
    pub(super) units: [Vec<[u64; 5]>; 2],
    /// By army and drill: tried, got, and tried in the last turn.
    pub(super) drills: [ByRule<3>; 2],
    pub(super) ground: Ground,
    /// By army, its mission and the enemy's: its [`Results`], and how often it scored all it could.
    pub(super) missions: [BTreeMap<RuleId, ByRule<4>>; 2],
    /// The lowest seed with each of the first army's results.
    pub(super) examples: [Option<u64>; 3],
}

/// How the two games with each seed differed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Differences {
    /// How often the change moved the first army's result by each number of halves, from -2.
    pub(super) shifts: [u64; 5],
    pub(super) other_score: u64,
    /// The games that differ in anything that is counted: score, casualties, Orders or length.
    pub(super) other_course: u64,
    /// The lowest seed with another winner.
    pub(super) example: Option<u64>,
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

fn keep_lowest(example: &mut Option<u64>, seed: Option<u64>) {
    *example = example.iter().copied().chain(seed).min();
}

impl Tallies {
    /// For armies of so many units, without any change and with it.
    pub(super) fn new(units: [[usize; 2]; 2]) -> Self {
        let [usual, changed] = units.map(|units| Tally {
            units: units.map(|units| vec![[0; 5]; units]),
            ..Tally::default()
        });
        Self { usual, changed, differences: Differences::default() }
    }

    pub(super) fn add(&mut self, seed: u64, usual: &Summary, changed: Option<&Summary>) {
        self.usual.add(seed, usual);
        if let Some(changed) = changed {
            self.changed.add(seed, changed);
            self.differences.add(seed, usual, changed);
        }
    }
}

impl Tally {
    pub(super) fn games(&self) -> u64 {
        self.results.iter().sum()
    }

    fn add(&mut self, seed: u64, game: &Summary) {
        self.results[result(game, 0)] += 1;
        self.first_turn[game.went_first][result(game, game.went_first)] += 1;
        self.ground.add(game);
        self.turns += u64::from(game.turns);
        keep_lowest(&mut self.examples[result(game, 0)], Some(seed));
        for (army, conduct) in game.armies.iter().enumerate() {
            self.vp[army] += hundredths(conduct.vp);
            for (totals, record) in self.units[army].iter_mut().zip(&conduct.units) {
                let killed = [record.models_killed.into(), hundredths(record.points_killed)];
                let lost = [
                    record.models_lost.into(),
                    hundredths(record.points_lost),
                    record.destroyed.into(),
                ];
                add_all(totals, killed.iter().chain(&lost));
            }
            for (drill, uses) in &conduct.drills {
                add_all(self.drills[army].entry(*drill).or_default(), &uses.map(u64::from));
            }
            if let Some((own, enemy)) = conduct.mission.zip(game.armies[1 - army].mission) {
                let totals = self.missions[army].entry(own).or_default().entry(enemy).or_default();
                totals[result(game, army)] += 1;
                totals[3] += u64::from(conduct.achieved);
            }
        }
    }
}

impl Differences {
    /// What the change adds to the first army's share.
    pub(super) fn shift(&self) -> Estimate {
        Estimate::of_mean(&Vec::from_iter([-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(self.shifts)))
    }

    fn add(&mut self, seed: u64, usual: &Summary, changed: &Summary) {
        let score =
            |game: &Summary| (game.armies.each_ref().map(|army| hundredths(army.vp)), game.winner);
        self.shifts[2 + result(changed, 0) - result(usual, 0)] += 1;
        self.other_score += u64::from(score(usual) != score(changed));
        self.other_course += u64::from(usual != changed);
        keep_lowest(&mut self.example, (usual.winner != changed.winner).then_some(seed));
    }
}
