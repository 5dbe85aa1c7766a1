//! Digests of whole games, which change whenever play does. A commit that moves one says which rule
//! moved it. `INSTA_UPDATE=always cargo test -p sandtable-game pinned` takes the new ones.

use std::fmt::Write;

use engine::{harness, record::Digest};
use rules::{Edition, Module, Stage};
use serde_json::{Value, json};

use super::{
    State,
    random_play::{module_sets, setup},
};
use crate::{Setup, Summary, simulation::tests::Simulation};

/// Left to chance, a turn would end before anything was shot at or fought.
const KEEN: [&str; 12] = [
    "agree",
    "morale",
    "to-",
    "save",
    "challenge",
    "aim",
    "blows",
    "target",
    "fight",
    "charge",
    "order",
    "shoot",
];

/// A line for a game that random players play to its end, if it is allowed.
fn at_the_table(setup: &Value, seed: u64, keen: &[&str]) -> Option<String> {
    let founding = serde_json::from_value::<Setup>(setup.clone()).unwrap().check().ok()?;
    let state = State::new(founding.terms(), founding.armies(), ::bots::new);
    let game = harness::play(state, Stage::Opening.into(), seed, keen).unwrap();
    let log: Vec<_> = game.journal().log(None).map(|line| &line.text).collect();
    let (edition, modules) = (&setup["edition"], &setup["modules"]);
    Some(format!(
        "{edition} {modules} seed {seed}: {} lines, {}\n",
        log.len(),
        json!(Digest::of(&json!(log)))
    ))
}

#[test]
fn games_at_the_table() {
    let mut lines = String::new();
    for edition in Edition::ALL {
        for (seed, modules) in (0..).zip(module_sets()) {
            lines.extend(at_the_table(&setup(edition, &modules, 2, seed), seed, &[]));
        }
        for seed in [0, 3, 6, 15] {
            lines.extend(at_the_table(&setup(edition, &[], 2, seed), seed, &KEEN));
        }
    }
    insta::assert_snapshot!(lines);
}

/// All the numbers in a summary, with none of its names.
fn figures(summary: &Summary) -> Value {
    let armies = summary.armies.each_ref().map(|army| {
        let units = army
            .units
            .iter()
            .map(|it| (it.models_killed, it.points_killed, it.models_lost, it.points_lost));
        let drills = rules::HouseRules::default().kr.drills;
        let uses = drills
            .entries()
            .iter()
            .map(|it| army.drills.get(&it.id).map_or(&[0; 2][..], |it| &it[..2]));
        json!((army.vp, army.achieved, units.collect::<Vec<_>>(), uses.collect::<Vec<_>>()))
    });
    json!((summary.winner, summary.went_first, summary.turns, armies))
}

#[test]
fn battles_in_later_editions() {
    let (samples, mut lines) = (import::samples(), String::new());
    let games = [
        ("6th", vec![], [4, 5]),
        ("6th", vec![Module::Engagement, Module::MasterRoster, Module::Challenges], [6, 7]),
        ("6th", vec![Module::FogBank], [0, 1]),
        ("4th", vec![], [5, 6]),
        ("4th", vec![Module::MasterRoster], [2, 3]),
    ];
    for (edition, modules, armies) in games {
        let players = armies.map(|army| json!({ "name": samples[army].key, "roster": samples[army].roster, "bot": "steady" }));
        let setup = json!({ "edition": edition, "modules": modules, "points": 1500, "screen": true, "players": players });
        let simulation = Simulation::new(&serde_json::from_value(setup).unwrap()).unwrap();
        for seed in 0..6 {
            let summary = simulation.play_unless(seed, || false).unwrap().unwrap();
            let (modules, digest) = (json!(modules), json!(Digest::of(&figures(&summary))));
            writeln!(lines, "{edition} {modules} {armies:?} seed {seed}: {digest}").unwrap();
        }
    }
    insta::assert_snapshot!(lines);
}

#[test]
fn battles_between_bots() {
    let (samples, mut lines) = (import::samples_41kr(), String::new());
    let sides = [
        [(0, "steady"), (3, "steady")],
        [(1, "bold"), (2, "steady")],
        [(2, "bold"), (3, "bold")],
        [(0, "random"), (1, "random")],
    ];
    for modules in [&[][..], &[Module::Engagement], &[Module::FogBank]] {
        for side in sides {
            let players = side.map(|(army, bot)| json!({ "name": samples[army].key, "roster": samples[army].roster, "bot": bot }));
            let setup = json!({ "edition": "41kr", "modules": modules, "screen": true, "players": players });
            let simulation = Simulation::new(&serde_json::from_value(setup).unwrap()).unwrap();
            for seed in 0..17 {
                let summary = simulation.play_unless(seed, || false).unwrap().unwrap();
                let (modules, digest) = (json!(modules), json!(Digest::of(&figures(&summary))));
                writeln!(lines, "{modules} {side:?} seed {seed}: {digest}").unwrap();
            }
        }
    }
    insta::assert_snapshot!(lines);
}
