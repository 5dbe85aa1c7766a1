//! The random-play harness, over every combination of edition and modules that is allowed.

use engine::harness;
use rules::{Edition, Module, Stage};
use serde_json::{Value, json};

use super::State;
use crate::Setup;

/// The keys that lead into a Combat and through it.
pub(super) const FIGHTING: [&str; 21] = [
    "agree",
    "against-the-rules",
    "morale",
    "fall-back",
    "sweep",
    "consolidate",
    "to-",
    "tactical-roll",
    "boss-reroll",
    "save",
    "dog-pile",
    "answer-",
    "duel",
    "challenge",
    "numbers",
    "describe",
    "wounds",
    "blows",
    "target",
    "fight-",
    "charge",
];

/// Every subset of the modules.
pub(super) fn module_sets() -> impl Iterator<Item = Vec<Module>> {
    (0..1 << Module::ALL.len()).map(|bits: usize| {
        Module::ALL
            .into_iter()
            .enumerate()
            .filter(|(n, _)| bits >> n & 1 == 1)
            .map(|(_, module)| module)
            .collect()
    })
}

/// The options and switches vary with the seed.
pub(super) fn setup(edition: Edition, modules: &[Module], players: u64, seed: u64) -> Value {
    let on = |bit: u64| seed >> bit & 1 == 1;
    let team = |n: u64| (players > 3 && on(2)).then(|| (n % 2).to_string());
    json!({
        "edition": edition,
        "modules": modules,
        "points": if seed % 5 == 4 { 600 } else { 1500 },
        "players": (0..players).map(|n| json!({ "name": format!("Player {n}"), "team": team(n) })).collect::<Value>(),
        "map": on(0),
        "app_rolls": on(1),
        "lists": seed.is_multiple_of(3),
        "rules": if on(2) { "club" } else { "as-written" },
        "set": { "fog_bank.random_turn_order": on(1), "fog_bank.hit_stays": !on(2) },
        "table": (seed % 7 == 5).then(|| json!({ "width": 44, "depth": 40 })),
    })
}

/// Plays a game if it is allowed, and says whether it was.
fn play(setup: &Value, seed: u64) -> bool {
    let Ok(founding) = serde_json::from_value::<Setup>(setup.clone()).unwrap().check() else {
        return false;
    };
    let state = State::new(founding.terms(), founding.armies(), ::bots::new);
    assert_eq!(
        harness::play(state, Stage::Opening.into(), seed, &[]).err(),
        None,
        "seed {seed} of {setup}"
    );
    true
}

/// Set `SANDTABLE_SEEDS` for a longer search.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("SANDTABLE_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

fn two_players(edition: Edition) -> usize {
    let allowed =
        |modules: &Vec<Module>| seeds(8).all(|seed| play(&setup(edition, modules, 2, seed), seed));
    module_sets().filter(allowed).count()
}

#[test]
fn every_allowed_game_of_4th_edition_plays_to_its_end() {
    assert_eq!(two_players(Edition::Fourth), 6);
}

#[test]
fn every_allowed_game_of_6th_edition_plays_to_its_end() {
    assert_eq!(two_players(Edition::Sixth), 16);
}

#[test]
fn every_allowed_game_of_41kr_plays_to_its_end() {
    assert_eq!(two_players(Edition::Kr), 3);
}

/// Left to chance, a turn would end before most Combats were fought.
#[test]
fn challenges_play_to_the_end_with_master_roster_and_rules_of_engagement() {
    let mut told = String::new();
    for seed in seeds(12) {
        let modules = [Module::MasterRoster, Module::Engagement, Module::Challenges];
        let setup = setup(Edition::Sixth, &modules, 2, seed);
        let founding = serde_json::from_value::<Setup>(setup).unwrap().check().unwrap();
        let state = State::new(founding.terms(), founding.armies(), ::bots::new);
        let game = harness::play(state, Stage::Opening.into(), seed, &FIGHTING);
        let game = game.unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
        told.extend(game.journal().log(None).map(|line| line.text.as_str()));
    }
    for reached in ["refuses.", "its Champion is slain", "agree to a Duel", "Tactical Reroll, "] {
        assert!(told.contains(reached), "no game got as far as “{reached}”");
    }
}

#[test]
fn one_combat_plays_to_its_end_with_challenges_and_without() {
    let games = [
        (Edition::Sixth, &[Module::Challenges][..]),
        (Edition::Sixth, &[]),
        (Edition::Fourth, &[]),
    ];
    for (seed, (edition, modules)) in seeds(30).flat_map(|seed| games.map(|game| (seed, game))) {
        let mut setup = setup(edition, modules, 2, seed);
        setup["one_combat"] = json!(true);
        assert!(play(&setup, seed));
    }
}

#[test]
fn each_pair_of_41kr_samples_fights_to_the_end_in_some_scenario() {
    let samples = import::samples_41kr();
    let scenarios = [&[][..], &[Module::Engagement], &[Module::FogBank]];
    for seed in seeds(16) {
        let mut setup = setup(Edition::Kr, scenarios[seed as usize % 3], 2, seed);
        for (seat, sample) in [seed, seed / 4].into_iter().enumerate() {
            setup["players"][seat]["roster"] =
                json!(samples[sample as usize % samples.len()].roster);
        }
        assert!(play(&setup, seed));
    }
}

#[test]
fn a_battle_on_screen_plays_to_its_end_between_people_and_against_bots() {
    let scenarios = [&[][..], &[Module::Engagement], &[Module::FogBank]];
    for seed in seeds(6) {
        let mut setup = setup(
            Edition::Kr,
            scenarios[seed as usize % 3],
            if seed % 6 == 5 { 3 } else { 2 },
            seed,
        );
        (setup["screen"], setup["points"]) = (json!(true), json!(600));
        setup["players"][1]["bot"] = json!([None, Some("steady")][seed as usize % 2]);
        assert!(play(&setup, seed));
    }
}

#[test]
fn a_battle_on_screen_plays_to_its_end_in_4th_and_6th_edition() {
    let games = [
        (Edition::Fourth, &[][..]),
        (Edition::Sixth, &[Module::Engagement]),
        (Edition::Sixth, &[Module::MasterRoster, Module::Challenges]),
    ];
    for (seed, (edition, modules)) in seeds(3).zip(games.into_iter().cycle()) {
        let mut setup = setup(edition, modules, 2, seed * 8);
        (setup["screen"], setup["points"]) = (json!(true), Value::Null);
        setup["players"][1]["bot"] = json!("bold");
        assert!(play(&setup, seed));
    }
}

#[test]
fn the_fog_bank_plays_to_its_end_with_three_to_eight() {
    for seed in seeds(12) {
        let edition = Edition::ALL[seed as usize % Edition::ALL.len()];
        assert!(play(&setup(edition, &[Module::FogBank], 3 + seed / 2 % 6, seed), seed));
    }
}

#[test]
fn quick_play_ends_and_reloads_in_every_edition() {
    let keen = [
        "agree", "describe", "numbers", "shot", "round", "morale", "to-", "save", "target",
        "fight", "plan", "shoot", "charge",
    ];
    let mut told = String::new();
    for (seed, edition) in seeds(3).flat_map(|seed| Edition::ALL.map(|edition| (3 * seed, edition)))
    {
        let mut setup = setup(edition, &[Module::Engagement][..seed as usize % 2], 2, seed);
        setup["quick"] = json!(true);
        let checked = serde_json::from_value::<Setup>(setup).unwrap().check().unwrap();
        let state = State::new(checked.terms(), checked.armies(), ::bots::new);
        let game = harness::play(state, Stage::Opening.into(), seed, &keen);
        let game = game.unwrap_or_else(|fault| panic!("{edition}, seed {seed}: {fault}"));
        told.extend(game.journal().log(None).map(|line| line.text.as_str()));
    }
    for reached in ["To hit", " scores "] {
        assert!(told.contains(reached), "no game got as far as “{reached}”");
    }
}
