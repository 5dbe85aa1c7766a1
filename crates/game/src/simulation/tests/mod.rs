mod bench;
mod bots;
mod casualties;
mod moves;
mod new_scenario;
mod properties;
mod shots;
mod size;

use serde_json::{Value, json};

use crate::Setup;

fn sample(key: &str) -> Value {
    json!(import::samples_41kr().iter().find(|sample| sample.key == key).unwrap().roster)
}

fn setup(armies: [&str; 2], bots: [Option<&str>; 2], modules: &[&str]) -> Setup {
    let player = |seat: usize| json!({ "name": (["Ann", "Bo"][seat]), "roster": sample(armies[seat]), "bot": bots[seat] });
    let setup = json!({ "edition": "41kr", "modules": modules, "screen": true, "players": [player(0), player(1)] });
    serde_json::from_value(setup).unwrap()
}
