//! Battles on screen in 4th and 6th edition.

mod mustering;
mod properties;
mod sense;
mod stage;
mod staged;

use serde_json::{Value, json};

use crate::Setup;

const ARMIES: [&str; 6] = ["redoubt", "stampede", "convoy", "paragons", "glasswing", "tessaly"];

fn sample(key: &str) -> Value {
    json!(import::samples().iter().find(|sample| sample.key == key).unwrap().roster)
}

fn setup(edition: &str, modules: &[&str], rosters: [Value; 2], bots: [&str; 2]) -> Setup {
    let player = |seat: usize| json!({ "name": (["Ann", "Bo"][seat]), "roster": rosters[seat], "bot": bots[seat] });
    let players = [player(0), player(1)];
    let setup = json!({ "edition": edition, "modules": modules, "screen": true, "points": 1500, "players": players });
    serde_json::from_value(setup).unwrap()
}
