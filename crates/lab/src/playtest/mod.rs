//! Playtests: many battles between two bots, and what they come to.

mod change;
mod estimate;
mod findings;
mod missions;
mod report;
mod sheets;
mod tally;

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicBool, AtomicU32, Ordering},
};

use army::{Force, Roster};
use bots::Simulation;
pub use change::{Change, Verdict};
pub use estimate::Estimate;
pub use findings::Part;
use game::{Chronicle, PlayerSetup, Refused, Setup, Stalled, TableSize};
pub use missions::{ArmyMission, MissionReport, Missions};
use rayon::{ThreadPool, prelude::*};
pub use report::{ArmyReport, DrillReport, Example, Figures, Going, Report, UnitReport};
use rules::{Bot, Edition, HouseRules, Module};
use serde::{Deserialize, Serialize};
use serde_json::json;
pub use sheets::Sheet;
use tally::Tallies;

/// The most games in one playtest. A game's seed is the playtest's times this, plus its number.
pub const MOST_GAMES: u32 = 1_000_000;

/// The longest that a player's name may be, less room to tell two apart.
const LONGEST_NAME: usize = 36;

/// What somebody wants tried. Nothing in it has been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    pub armies: [Roster; 2],
    pub bots: [Bot; 2],
    /// One that was stored without it is of 41kR.
    #[serde(default = "skirmish")]
    pub edition: Edition,
    /// With none, it is the edition's own: the straight fight, or the standard missions.
    pub scenario: Option<Module>,
    /// The other systems that are played.
    #[serde(default)]
    pub with: Vec<Module>,
    /// Unless given, it is whatever the dearer Main Force costs.
    #[serde(default)]
    pub points: Option<u32>,
    pub rules: HouseRules,
    /// Changes, as `KEY=VALUE`. With any, each game is played again under them.
    pub compare: Vec<String>,
    /// With any, each game is played again with these systems added.
    #[serde(default)]
    pub compare_with: Vec<Module>,
    pub table: Option<TableSize>,
    pub games: u32,
    pub seed: u64,
}

/// A design that can be played.
pub struct Playtest {
    design: Design,
    usual: Simulation,
    changed: Option<Simulation>,
}

/// How far a playtest has got, and the way to stop it.
#[derive(Debug, Default)]
pub struct Progress {
    games: AtomicU32,
    stop: AtomicBool,
}

impl Progress {
    pub fn games(&self) -> u32 {
        self.games.load(Ordering::Relaxed)
    }

    /// The games that are under way are dropped at their next step, and no more are begun.
    pub fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

fn skirmish() -> Edition {
    Edition::Kr
}

impl Design {
    /// A thousand games from seed 1 between two steady bots, in the edition that the first army is written for.
    pub fn new(armies: [Roster; 2]) -> Self {
        let edition = if armies[0].is_second_edition() { Edition::Kr } else { Edition::Sixth };
        let (scenario, with, points, rules, compare, compare_with, table) = Default::default();
        Self {
            armies,
            bots: [Bot::Steady; 2],
            edition,
            scenario,
            with,
            points,
            rules,
            compare,
            compare_with,
            table,
            games: 1000,
            seed: 1,
        }
    }

    /// What each game is played again with, in words. It is empty unless this is a comparison.
    fn changes(&self) -> Vec<String> {
        self.compare
            .iter()
            .cloned()
            .chain(self.compare_with.iter().map(|it| format!("{it} added")))
            .collect()
    }

    /// The armies' names, made fit to be players'.
    fn names(&self) -> [String; 2] {
        let [first, second] = self.armies.each_ref().map(|army| {
            let name: String =
                army.name.chars().filter(|c| !c.is_control()).take(LONGEST_NAME).collect();
            if name.trim().is_empty() { "Army".into() } else { name.trim().to_owned() }
        });
        match first.to_lowercase() == second.to_lowercase() {
            true => [format!("{first} (A)"), format!("{second} (B)")],
            false => [first, second],
        }
    }

    /// Whether the two sides differ in nothing but their names.
    fn is_mirror(&self) -> bool {
        let [first, second] = &self.armies;
        self.bots[0] == self.bots[1]
            && *first == Roster { name: first.name.clone(), ..second.clone() }
    }

    /// An army of any cost may be tried.
    fn simulation(&self, rules: &HouseRules, added: &[Module]) -> Result<Simulation, Refused> {
        let costs = self.armies.iter().map(|army| army.total(Force::Main).as_f64().ceil() as u32);
        let players = self.names().into_iter().zip(&self.armies).zip(self.bots);
        let player = |((name, army), bot)| PlayerSetup {
            name,
            roster: Some(json!(army)),
            bot: Some(bot),
            ..PlayerSetup::default()
        };
        Simulation::new(&Setup {
            modules: self.scenario.iter().chain(&self.with).chain(added).copied().collect(),
            points: self.points.or(costs
                .chain([if self.edition == Edition::Kr {
                    rules.usual_points(Edition::Kr)
                } else {
                    1
                }])
                .max()),
            set: json!(rules).as_object().cloned(),
            table: self.table,
            screen: true,
            ..Setup::new(self.edition, players.map(player).collect())
        })
    }
}

impl Playtest {
    pub fn new(design: Design) -> Result<Self, Refused> {
        if !(1..=MOST_GAMES).contains(&design.games) {
            return Err(Refused(vec![format!("A playtest is of 1 to {MOST_GAMES} games.")]));
        }
        let changed = design.rules.clone().with_settings(&design.compare);
        let changed = changed
            .map_err(|problems| Refused(problems.0.iter().map(ToString::to_string).collect()))?;
        let usual = design.simulation(&design.rules, &[])?;
        let changed = (!design.changes().is_empty())
            .then(|| design.simulation(&changed, &design.compare_with))
            .transpose()?;
        Ok(Self { design, usual, changed })
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn games(&self) -> u32 {
        self.design.games
    }

    pub fn title(&self) -> String {
        findings::title(
            self.design.names().each_ref().map(String::as_str),
            &self.design.changes(),
            self.design.seed,
        )
    }

    /// How many battles it fights, times the models in each: a rough measure of its work.
    pub fn work(&self) -> u64 {
        let models: u32 = self.usual.units().iter().flatten().map(|unit| unit.models).sum();
        // A model of the later editions takes about three times the work.
        let each = if self.design.edition == Edition::Kr { 1 } else { 3 };
        u64::from(models)
            * each
            * u64::from(self.design.games)
            * (1 + u64::from(self.changed.is_some()))
    }

    /// Plays every game, or those that it can before it is stopped. The report is the same on any
    /// number of threads, since all that is added up is whole numbers.
    pub fn run(&self, threads: &ThreadPool, progress: &Progress) -> Result<Report, Stalled> {
        let tallies = Mutex::new(Tallies::new(
            [&self.usual, self.changed.as_ref().unwrap_or(&self.usual)]
                .map(|it| it.units().map(|units| units.len())),
        ));
        let first = self.design.seed.wrapping_mul(MOST_GAMES.into());
        let play = |number: u32| {
            let seed = first.wrapping_add(number.into());
            let fight = |rules: &Simulation| rules.play_unless(seed, || progress.is_stopped());
            let (usual, changed) =
                (fight(&self.usual)?, self.changed.as_ref().map(fight).transpose()?);
            // In a comparison, a game counts only if it was finished under both sets of rules.
            if let Some(usual) = usual.filter(|_| !matches!(changed, Some(None))) {
                let mut tallies = tallies.lock().unwrap_or_else(PoisonError::into_inner);
                tallies.add(seed, &usual, changed.flatten().as_ref());
                progress.games.fetch_add(1, Ordering::Relaxed);
            }
            Ok::<_, Stalled>(())
        };
        let games = (0..self.design.games).into_par_iter().with_max_len(16);
        let games = games.take_any_while(|_| !progress.is_stopped());
        threads.install(|| games.try_for_each(play))?;
        Ok(Report::new(self, &tallies.into_inner().unwrap_or_else(PoisonError::into_inner)))
    }

    /// The story of the game with a seed, under the changed rules if asked and there are any.
    pub fn replay(&self, seed: u64, changed: bool) -> Result<Chronicle, Stalled> {
        self.changed.as_ref().filter(|_| changed).unwrap_or(&self.usual).replay(seed)
    }
}
