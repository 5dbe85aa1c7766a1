//! Playtests: many battles between two bots, and what they come to.

mod change;
mod design;
mod estimate;
mod findings;
mod ground;
mod missions;
mod pool;
mod price;
mod report;
mod sheets;
mod sweep;
mod tally;
mod trust;

use std::ops::Range;

use bots::Simulation;
pub use change::{Change, Verdict};
pub use design::Design;
pub use estimate::Estimate;
pub use findings::Part;
use game::{Chronicle, Refused, Stalled};
pub use ground::Ground;
pub use missions::{ArmyMission, MissionReport, Missions};
use pool::{Pool, Seeds};
pub use pool::{Progress, Watcher};
pub use price::{Price, Pricing};
use rayon::ThreadPool;
pub use report::{ArmyReport, DrillReport, Example, Figures, Going, Report, UnitReport};
use rules::{Bot, Edition};
pub use sheets::Sheet;
pub use sweep::{Fair, Sweep, Swept, Tried};
use tally::Tallies;
pub use trust::Check;

/// The most games in one playtest. A game's seed is the playtest's times this, plus its number.
pub const MOST_GAMES: u32 = 1_000_000;

/// How many games are played between one look at an interval and the next.
const BATCH: u32 = 200;

/// About how many battles the deep bot plays in its head for each that it fights.
const DEEP_WORK: u64 = 600;

/// A design that can be played.
pub struct Playtest {
    design: Design,
    usual: Simulation,
    /// The other half of a comparison.
    changed: Option<(Design, Simulation)>,
    /// One for each value of a sweep, and one for each bot that checks the finding.
    values: Vec<Playtest>,
    checks: Vec<Playtest>,
}

fn skirmish() -> Edition {
    Edition::Kr
}

impl Playtest {
    pub fn new(design: Design) -> Result<Self, Refused> {
        if !(1..=MOST_GAMES).contains(&design.games) {
            return Err(Refused(vec![format!("A playtest is of 1 to {MOST_GAMES} games.")]));
        }
        if design.within.is_some_and(|it| !(0.001..=0.5).contains(&it)) {
            return Err(Refused(vec![
                "An interval reaches from 0.1 to 50 points each way.".into(),
            ]));
        }
        let changed = (!design.changes().is_empty()).then(|| design.changed()).transpose()?;
        let usual = design.simulation()?;
        let changed =
            changed.map(|it| it.simulation().map(|simulation| (it, simulation))).transpose()?;
        design.price.iter().try_for_each(|it| it.check(&design))?;
        let values = design.sweep.as_ref().map_or(Ok(Vec::new()), |it| it.playtests(&design))?;
        Ok(Self { checks: trust::playtests(&design)?, design, usual, changed, values })
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    /// The most games that it plays, counting those with one seed as one.
    pub fn games(&self) -> u32 {
        let own = 1
            + self.values.len() as u32
            + 2 * u32::from(self.design.sweep.is_some())
            + 2 * u32::from(self.design.price.is_some());
        self.design.games * own + self.checks.iter().map(Self::games).sum::<u32>()
    }

    pub fn title(&self) -> String {
        let names = self.design.names();
        findings::title(
            names.each_ref().map(String::as_str),
            &self.design.changes(),
            self.design.seed,
        )
    }

    /// How many battles it fights, times the models in each: a rough measure of its work.
    pub fn work(&self) -> u64 {
        let design = &self.design;
        let models: u32 = self.usual.units().iter().flatten().map(|unit| unit.models).sum();
        // A model of the later editions takes about three times the work.
        let each = if design.edition == Edition::Kr { 1 } else { 3 };
        let thinking =
            1 + DEEP_WORK * design.bots.iter().filter(|it| **it == Bot::Deep).count() as u64;
        let others = self.values.len()
            + 2 * usize::from(design.sweep.is_some())
            + 6 * usize::from(design.price.is_some());
        let battles =
            u64::from(design.games) * (1 + u64::from(self.changed.is_some()) + others as u64);
        u64::from(models) * each * thinking * battles
            + self.checks.iter().map(Self::work).sum::<u64>()
    }

    /// Plays every game, or those that it can before it is stopped. The report is the same on any
    /// number of threads, since all that is added up is whole numbers.
    pub fn run(&self, threads: &ThreadPool, progress: &Progress) -> Result<Report, Stalled> {
        let (design, pool, mut tallies) =
            (&self.design, Pool { threads, progress }, self.tallies());
        let batch = if design.within.is_some() { BATCH } else { design.games };
        for first in (0..design.games).step_by(batch as usize) {
            self.play(first..design.games.min(first + batch), &mut tallies, pool)?;
            let Estimate { rate, interval: [low, high] } = self.finding(&tallies);
            if progress.is_stopped()
                || design.within.is_some_and(|it| (rate - low).max(high - rate) <= it)
            {
                break;
            }
        }
        let mut report = Report::new(self, &tallies);
        if design.within.is_some() && !progress.is_stopped() {
            report.games_asked = report.figures.games as u32;
        }
        report.swept = design.sweep.as_ref().map(|it| it.run(&self.values, pool)).transpose()?;
        report.price = design.price.as_ref().map(|it| it.run(self, pool)).transpose()?;
        report.checks = self.check(&tallies, pool)?;
        report.warnings = [self.idle_rules(pool)?, trust::warnings(&report, design)].concat();
        Ok(report)
    }

    fn simulations(&self) -> Vec<&Simulation> {
        [&self.usual].into_iter().chain(self.changed.iter().map(|it| &it.1)).collect()
    }

    fn tallies(&self) -> Tallies {
        let both = [&self.usual, self.changed.as_ref().map_or(&self.usual, |it| &it.1)];
        Tallies::new(both.map(|it| it.units().map(|units| units.len())))
    }

    /// The seeds of the games with some numbers.
    fn seeds(&self, numbers: Range<u32>) -> Seeds {
        Seeds { first: self.design.seed.wrapping_mul(MOST_GAMES.into()), numbers }
    }

    fn play(
        &self,
        numbers: Range<u32>,
        tallies: &mut Tallies,
        pool: Pool<'_>,
    ) -> Result<(), Stalled> {
        pool.play(&self.simulations(), self.seeds(numbers), tallies, |tallies, seed, games| {
            tallies.add(seed, &games[0], games.get(1));
        })
    }

    /// What it finds, as a difference from nothing: the shift in a comparison, or else the first army's lead.
    fn finding(&self, tallies: &Tallies) -> Estimate {
        if self.changed.is_some() {
            return tallies.differences.shift();
        }
        let share = Estimate::of_results(tallies.usual.results);
        Estimate { rate: share.rate - 0.5, interval: share.interval.map(|it| it - 0.5) }
    }

    /// The story of the game with a seed, under the changed rules if asked and there are any.
    pub fn replay(&self, seed: u64, changed: bool) -> Result<Chronicle, Stalled> {
        self.changed.as_ref().filter(|_| changed).map_or(&self.usual, |it| &it.1).replay(seed)
    }
}
