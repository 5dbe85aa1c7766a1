//! What a playtest found. This is also its JSON, which has no timings in it.

use rules::{Bot, Module, engagement::Mission, kr::Drill};
use serde::Serialize;

use super::{
    Estimate, Playtest,
    tally::{Results, Tally},
    unmodelled::unmodelled,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// How many were played, which is fewer than were asked for if it was stopped.
    pub games: u64,
    pub games_asked: u32,
    pub wins: [u64; 2],
    pub draws: u64,
    pub seed: u64,
    /// `straight`, `engagement` or `fog-bank`.
    pub scenario: &'static str,
    pub rules: String,
    /// Where they differ from the rules as written, as `KEY = VALUE`.
    pub rules_changed: Vec<String>,
    pub mean_turns: f64,
    pub armies: [ArmyReport; 2],
    /// The share of the games that went to whoever had the first turn, with a draw as half.
    pub first_turn: Estimate,
    pub drills: Vec<DrillReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missions: Option<Missions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// Games worth a look, which can be replayed from their seeds.
    pub examples: Vec<Example>,
    pub caveat: &'static str,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ArmyReport {
    pub name: String,
    pub bot: Bot,
    pub win_rate: Estimate,
    /// With a draw as half.
    pub share: Estimate,
    pub mean_vp: f64,
    pub units: Vec<UnitReport>,
    pub unmodelled: Vec<String>,
}

/// Each figure but its cost is a mean for one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DrillReport {
    pub drill: Drill,
    pub tried: [u64; 2],
    pub got: [u64; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Missions {
    pub each: Vec<MissionReport>,
    /// RE-20: the share of a mission with one objective, against one with two.
    pub one_objective: Estimate,
    /// How far a mission's share is from a half, on average over those that were rolled.
    pub mean_gap: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MissionReport {
    pub mission: Mission,
    /// How often either army had it.
    pub games: u64,
    pub share: Estimate,
    /// How often it scored all that it offers.
    pub achieved: u64,
    /// Against each mission, in the same order: the games, and its share if there were any.
    pub against: Vec<(u64, Option<f64>)>,
}

/// The changed rules less the unchanged, seed by seed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    pub settings: Vec<String>,
    /// The difference in the first army's share of the games, with a draw as half.
    pub win_rate: f64,
    pub interval: [f64; 2],
    /// How many games ended with another score.
    pub games_changed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Example {
    pub what: String,
    pub seed: u64,
    /// Whether it is the change that makes it worth a look.
    pub changed: bool,
}

impl Report {
    pub(super) fn new(playtest: &Playtest, tally: &Tally) -> Self {
        let (design, games, [lost, draws, won]) = (&playtest.design, tally.games(), tally.results);
        let (names, units) = (design.names(), playtest.usual.units());
        let mean = |total: u64| total as f64 / games.max(1) as f64;
        let armies = [(0, [lost, draws, won]), (1, [won, draws, lost])].map(|(army, results)| {
            let unit = |((unit, points), totals): (&(&rules::kr::Unit, f64), &[u64; 5])| {
                let [models_killed, killed, models_lost, lost, destroyed] = totals.map(mean);
                UnitReport {
                    name: unit.name().to_owned(),
                    points: *points,
                    models_killed,
                    points_killed: killed / 100.0,
                    models_lost,
                    points_lost: lost / 100.0,
                    destroyed,
                }
            };
            ArmyReport {
                name: names[army].clone(),
                bot: design.bots[army],
                win_rate: Estimate::of_count(results[2], games),
                share: Estimate::of_results(results),
                mean_vp: mean(tally.vp[army]) / 100.0,
                units: units[army].iter().zip(&tally.units[army]).map(unit).collect(),
                unmodelled: unmodelled(&design.armies[army]),
            }
        });
        let drill = |drill: Drill| {
            let [tried, got] =
                [0, 1].map(|which| tally.drills.each_ref().map(|army| army[drill as usize][which]));
            DrillReport { drill, tried, got }
        };
        let whats = [
            format!("{} wins", names[1]),
            "A draw".into(),
            format!("{} wins", names[0]),
            "The change alters the result".into(),
        ];
        let examples = [2, 0, 1, 3].into_iter().filter_map(|nth| {
            Some(Example {
                what: whats[nth].clone(),
                seed: tally.examples[nth]?,
                changed: nth == 3,
            })
        });
        Self {
            games,
            games_asked: design.games,
            wins: [won, lost],
            draws,
            seed: design.seed,
            scenario: design.scenario.map_or("straight", Module::key),
            rules: design.rules.name.clone(),
            rules_changed: design
                .rules
                .changes()
                .into_iter()
                .map(|(key, value)| format!("{key} = {value}"))
                .collect(),
            mean_turns: mean(tally.turns),
            armies,
            first_turn: Estimate::of_results(tally.first_turn),
            drills: Drill::ALL.map(drill).into(),
            missions: (design.scenario == Some(Module::Engagement)).then(|| Missions::new(tally)),
            change: playtest.changed.is_some().then(|| Change::new(design.compare.clone(), tally)),
            examples: examples.collect(),
            caveat: "This measures these bots, not people. Check a finding with another bot, and then at the table.",
        }
    }
}

impl Change {
    fn new(settings: Vec<String>, tally: &Tally) -> Self {
        let shifts =
            std::array::from_fn::<_, 5, _>(|nth| (nth as f64 / 2.0 - 1.0, tally.shifts[nth]));
        let Estimate { rate, interval } = Estimate::of_mean(shifts, [-1.0, 1.0]);
        Self { settings, win_rate: rate, interval, games_changed: tally.games_changed }
    }
}

fn pooled<'a>(all: impl IntoIterator<Item = &'a Results>) -> Results {
    all.into_iter().fold([0; 3], |sum, results| [0, 1, 2].map(|nth| sum[nth] + results[nth]))
}

impl Missions {
    fn new(tally: &Tally) -> Self {
        let games = |results: Results| results.iter().sum::<u64>();
        let each = Mission::ALL.map(|mission| {
            let row = &tally.missions[mission as usize];
            let cell = |results: &Results| {
                (
                    games(*results),
                    (games(*results) > 0).then(|| Estimate::of_results(*results).rate),
                )
            };
            MissionReport {
                mission,
                games: games(pooled(row)),
                share: Estimate::of_results(pooled(row)),
                achieved: tally.achieved[mission as usize],
                against: row.iter().map(cell).collect(),
            }
        });
        let (ones, twos): (Vec<_>, Vec<_>) =
            Mission::ALL.into_iter().partition(|it| it.has_one_objective());
        let uneven = ones
            .iter()
            .flat_map(|one| twos.iter().map(|two| &tally.missions[*one as usize][*two as usize]));
        let gaps: f64 = each.iter().map(|it| (it.share.rate - 0.5).abs() * it.games as f64).sum();
        Self {
            one_objective: Estimate::of_results(pooled(uneven)),
            mean_gap: gaps / (2 * tally.games()).max(1) as f64,
            each: each.into(),
        }
    }
}
