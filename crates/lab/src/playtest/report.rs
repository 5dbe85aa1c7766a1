//! What a playtest found. This is also its JSON, which has no timings in it.

use army::{Roster, second::Sheet};
use bots::Simulation;
use effects::{Entry, RuleId};
use rules::{Bot, Edition, HouseRules, Module};
use serde::{Deserialize, Serialize};

use super::{
    Change, Check, Design, Estimate, Ground, Missions, Playtest, Price, Swept,
    tally::{Tallies, Tally},
};

const CAVEAT: &str = "This measures these bots, not people. Check a finding with another bot, and then at the table.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub games_asked: u32,
    pub seed: u64,
    #[serde(default = "super::skirmish")]
    pub edition: Edition,
    /// The systems that were played besides the scenario.
    #[serde(default)]
    pub with: Vec<Module>,
    /// `straight`, `standard`, `engagement` or `fog-bank`.
    pub scenario: String,
    pub rules: String,
    /// Where they differ from the rules as written, as `KEY = VALUE`.
    pub rules_changed: Vec<String>,
    /// Whether both sides have the same list and the same bot.
    pub mirror: bool,
    /// In a comparison, these are without the change.
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    #[serde(flatten)]
    pub swept: Option<Swept>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub price: Option<Price>,
    /// The finding again, with other bots.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<Check>,
    /// The reasons to doubt it.
    #[serde(default)]
    pub warnings: Vec<String>,
    /// Games worth a look, which can be replayed from their seeds.
    pub examples: Vec<Example>,
    pub caveat: String,
}

/// What the games under one set of rules came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figures {
    /// How many were played, which is fewer than were asked for if it was stopped.
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub mean_turns: f64,
    pub armies: [ArmyReport; 2],
    /// The mean of the two armies' shares when they had the first turn. It is a half if the first
    /// turn makes no difference, whichever army is the better or has it more often.
    pub first_turn: Estimate,
    pub drills: Vec<DrillReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missions: Option<Missions>,
    #[serde(default)]
    pub ground: Ground,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmyReport {
    pub name: String,
    pub bot: Bot,
    pub win_rate: Estimate,
    /// With a draw as half.
    pub share: Estimate,
    pub going_first: Going,
    pub going_second: Going,
    pub mean_vp: f64,
    pub units: Vec<UnitReport>,
    pub unmodelled: Vec<String>,
}

/// The games in which an army had the first turn, or the second.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Going {
    pub games: u64,
    pub share: Estimate,
}

/// Each figure but its cost is a mean for one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitReport {
    pub name: String,
    pub points: f64,
    pub models_killed: f64,
    pub points_killed: f64,
    pub models_lost: f64,
    pub points_lost: f64,
    pub destroyed: f64,
}

/// How often each army tried an Order or a Reaction, and got it, over all the games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrillReport {
    pub drill: RuleId,
    pub name: String,
    pub tried: [u64; 2],
    pub got: [u64; 2],
    /// How many of the tries of both were in the last turn that was sure to come, or a later one.
    #[serde(default)]
    pub in_last_turn: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub what: String,
    pub seed: u64,
    /// Whether it is the change that makes it worth a look.
    pub changed: bool,
}

impl Report {
    pub(super) fn new(playtest: &Playtest, tallies: &Tallies) -> Self {
        let (design, [first, second]) = (&playtest.design, playtest.design.names());
        let [lost, drawn, won] = tallies.usual.examples;
        let rules = if playtest.changed.is_some() { ", without the change" } else { "" };
        let examples = [
            (format!("{first} wins{rules}"), won, false),
            (format!("{second} wins{rules}"), lost, false),
            (format!("A draw{rules}"), drawn, false),
            ("The change alters the result".into(), tallies.differences.example, true),
        ];
        let example = |(what, seed, changed): (_, Option<u64>, _)| {
            Some(Example { what, seed: seed?, changed })
        };
        let own = if design.edition == Edition::Kr { "straight" } else { "standard" };
        let settings = design.rules.changes().into_iter();
        Self {
            games_asked: design.games,
            seed: design.seed,
            edition: design.edition,
            with: design.with.clone(),
            scenario: design.scenario.map_or(own, Module::key).into(),
            rules: design.rules.name.clone(),
            rules_changed: settings.map(|(key, value)| format!("{key} = {value}")).collect(),
            mirror: design.is_mirror(),
            figures: Figures::new(design, &playtest.usual, &tallies.usual),
            change: (playtest.changed.as_ref())
                .map(|changed| Change::new(playtest, changed, tallies)),
            swept: None,
            price: None,
            checks: Vec::new(),
            warnings: Vec::new(),
            examples: examples.into_iter().filter_map(example).collect(),
            caveat: CAVEAT.into(),
        }
    }
}

impl Figures {
    pub(super) fn new(design: &Design, simulation: &Simulation, tally: &Tally) -> Self {
        let (games, [lost, draws, won]) = (tally.games(), tally.results);
        let (names, units, terms) = (design.names(), simulation.units(), simulation.terms());
        let (rules, is_kr) = (&terms.house, design.edition == Edition::Kr);
        let mean = |total: u64| total as f64 / games.max(1) as f64;
        let going = |results: [u64; 3]| Going {
            games: results.iter().sum(),
            share: Estimate::of_results(results),
        };
        let unit = |(unit, totals): (&game::Entrant, &[u64; 5])| {
            let [models_killed, killed, models_lost, lost, destroyed] = totals.map(mean);
            UnitReport {
                name: unit.name.clone(),
                points: unit.points,
                models_killed,
                points_killed: killed / 100.0,
                models_lost,
                points_lost: lost / 100.0,
                destroyed,
            }
        };
        let armies = [(0, [lost, draws, won]), (1, [won, draws, lost])].map(|(army, results)| {
            let [enemy_lost, drawn, enemy_won] = tally.first_turn[1 - army];
            ArmyReport {
                name: names[army].clone(),
                bot: design.bots[army],
                win_rate: Estimate::of_count(results[2], games),
                share: Estimate::of_results(results),
                going_first: going(tally.first_turn[army]),
                going_second: going([enemy_won, drawn, enemy_lost]),
                mean_vp: mean(tally.vp[army]) / 100.0,
                units: units[army].iter().zip(&tally.units[army]).map(unit).collect(),
                unmodelled: if is_kr {
                    unmodelled(&design.armies[army], &design.rules)
                } else {
                    rules::combat::screen::assumptions(&design.armies[army], design.edition, rules)
                },
            }
        });
        let drill = |Entry { id, name, .. }: &Entry| {
            let uses =
                tally.drills.each_ref().map(|army| army.get(id).copied().unwrap_or_default());
            let [tried, got] = [0, 1].map(|which| uses.map(|army| army[which]));
            DrillReport {
                drill: *id,
                name: name.clone(),
                tried,
                got,
                in_last_turn: uses[0][2] + uses[1][2],
            }
        };
        Self {
            games,
            wins: [won, lost],
            draws,
            mean_turns: mean(tally.turns),
            ground: tally.ground.clone(),
            armies,
            first_turn: Estimate::within_armies(tally.first_turn),
            drills: rules.kr.drills.entries().iter().filter(|_| is_kr).map(drill).collect(),
            missions: match design.is_engagement() {
                true => Some(Missions::new(rules.missions.all(), tally)),
                false => Missions::shared(&terms.scenario.shared_missions(), tally),
            },
        }
    }
}

/// What an army has that a battle on screen leaves out: a sentence for each, which names its unit.
fn unmodelled(army: &Roster, rules: &HouseRules) -> Vec<String> {
    let units = army.force(army::Force::Main).flat_map(|card| card.all_units());
    let notes = units.flat_map(|unit| {
        let Ok(sheet) = Sheet::read(unit, &rules.kr.special_rules) else { return Vec::new() };
        let unmeasured = sheet
            .other_quality
            .iter()
            .filter(|(_, when)| army::second::Tether::read(when).is_none());
        let quality = unmeasured.map(|(other, when)| {
            format!("It is always {}, and never {other} {when}.", sheet.quality)
        });
        let notes = sheet.reminders.iter().cloned().chain(quality);
        notes.map(|note| format!("{}: {note}", unit.name)).collect()
    });
    notes.collect()
}
