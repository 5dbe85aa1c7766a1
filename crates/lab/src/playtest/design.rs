//! What somebody wants tried.

use army::{Force, Roster};
use bots::Simulation;
use game::{PlayerSetup, Refused, Setup, TableSize};
use rules::{Bot, Edition, HouseRules, Module};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Pricing, Sweep};

/// The longest that a player's name may be, less room to tell two apart.
const LONGEST_NAME: usize = 36;

/// Nothing in it has been checked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    pub armies: [Roster; 2],
    pub bots: [Bot; 2],
    /// One that was stored without it is of 41kR.
    #[serde(default = "super::skirmish")]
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
    /// Changes, as `KEY=VALUE`. With any of these or the next three, each game is played again under them all.
    pub compare: Vec<String>,
    /// Systems to add.
    #[serde(default)]
    pub compare_with: Vec<Module>,
    /// Another set of rules.
    #[serde(default)]
    pub compare_rules: Option<HouseRules>,
    /// Another first army.
    #[serde(default)]
    pub versus: Option<Roster>,
    #[serde(default)]
    pub sweep: Option<Sweep>,
    #[serde(default)]
    pub price: Option<Pricing>,
    /// The other bots that the finding is repeated with.
    #[serde(default)]
    pub check: Vec<Bot>,
    /// It ends early once the finding's interval reaches no farther than this each way, as a share.
    #[serde(default)]
    pub within: Option<f64>,
    pub table: Option<TableSize>,
    pub games: u32,
    pub seed: u64,
}

impl Design {
    /// Whether each army has a mission of its own.
    pub(super) fn is_engagement(&self) -> bool {
        self.scenario == Some(Module::Engagement)
    }

    /// A thousand games from seed 1 between two steady bots, in the edition that the first army is written for.
    pub fn new(armies: [Roster; 2]) -> Self {
        let edition = if armies[0].is_second_edition() { Edition::Kr } else { Edition::Sixth };
        let (scenario, with, points, rules, table) = Default::default();
        let (compare, compare_with, compare_rules, versus, sweep, price, check, within) =
            Default::default();
        let (bots, games, seed) = ([Bot::Steady; 2], 1000, 1);
        Self {
            armies,
            bots,
            edition,
            scenario,
            with,
            points,
            rules,
            compare,
            compare_with,
            compare_rules,
            versus,
            sweep,
            price,
            check,
            within,
            table,
            games,
            seed,
        }
    }

    /// The same games, with no further question asked of them.
    pub(super) fn plain(&self) -> Self {
        Self { sweep: None, price: None, check: Vec::new(), within: None, ..self.clone() }
    }

    /// The same, and with no comparison either.
    pub(super) fn alone(&self) -> Self {
        Self {
            compare: Vec::new(),
            compare_with: Vec::new(),
            compare_rules: None,
            versus: None,
            ..self.plain()
        }
    }

    /// What each game is played again with, in words. It is empty unless this is a comparison.
    pub(super) fn changes(&self) -> Vec<String> {
        let rules = self.compare_rules.iter().map(|it| format!("the rules {}", it.name));
        let systems = self.compare_with.iter().map(|it| format!("{it} added"));
        let army = self.versus.iter().map(|it| format!("{} as the first army", it.name));
        rules.chain(self.compare.iter().cloned()).chain(systems).chain(army).collect()
    }

    /// The other half of a comparison.
    pub(super) fn changed(&self) -> Result<Self, Refused> {
        let first = self.versus.as_ref().unwrap_or(&self.armies[0]).clone();
        let rules = self.compare_rules.as_ref().unwrap_or(&self.rules).clone();
        let armies = [first, self.armies[1].clone()];
        let with = [&self.with[..], &self.compare_with].concat();
        Self { armies, rules, with, ..self.alone() }.with_settings(&self.compare)
    }

    pub(super) fn with_settings(self, settings: &[String]) -> Result<Self, Refused> {
        let rules = self.rules.clone().with_settings(settings);
        let rules = rules.map_err(|it| Refused(it.0.iter().map(ToString::to_string).collect()))?;
        Ok(Self { rules, ..self })
    }

    /// The armies' names, made fit to be players'.
    pub(super) fn names(&self) -> [String; 2] {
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
    pub(super) fn is_mirror(&self) -> bool {
        let [first, second] = &self.armies;
        self.bots[0] == self.bots[1]
            && *first == Roster { name: first.name.clone(), ..second.clone() }
    }

    /// An army of any cost may be tried.
    pub(crate) fn simulation(&self) -> Result<Simulation, Refused> {
        let costs = self.armies.iter().map(|army| army.total(Force::Main).as_f64().ceil() as u32);
        let players = self.names().into_iter().zip(&self.armies).zip(self.bots);
        let player = |((name, army), bot)| PlayerSetup {
            name,
            roster: Some(json!(army)),
            bot: Some(bot),
            ..PlayerSetup::default()
        };
        let least =
            if self.edition == Edition::Kr { self.rules.usual_points(Edition::Kr) } else { 1 };
        Simulation::new(&Setup {
            modules: self.scenario.iter().chain(&self.with).copied().collect(),
            points: self.points.or(costs.chain([least]).max()),
            set: json!(self.rules).as_object().cloned(),
            table: self.table,
            screen: true,
            ..Setup::new(self.edition, players.map(player).collect())
        })
    }
}
