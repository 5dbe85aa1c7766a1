//! Reports and handouts, made from games that are really played.
//!
//! Set `SANDTABLE_KEEP` to a folder to have what they print written there.

#![cfg(test)]

mod handouts;
mod reports;
mod untrusted;

use dice::{Seat, Seeded};
use engine::{Request, Shape};
use game::{Game, Setup, View};
use serde_json::{Value, json};

const NAMES: [&str; 8] = ["Ann", "Bo", "Cy", "Dagny", "Emeka", "Fen", "Gudrun", "Hal"];

/// A set-up for some named players, with sample armies if it has Master Roster.
fn setup(edition: &str, modules: &[&str], names: &[impl AsRef<str>], map: bool) -> Value {
    let players = names.iter().zip(import::samples().iter().cycle()).map(|(name, sample)| {
        let roster = modules.contains(&"master-roster").then_some(&sample.roster);
        json!({ "name": name.as_ref(), "roster": roster })
    });
    let players: Value = players.collect();
    json!({ "edition": edition, "modules": modules, "players": players, "map": map, "app_rolls": true })
}

/// Follows suggestions until `stop` holds or the game ends. In battle, each player takes some of
/// the actions that they are offered.
fn play(setup: &Value, seed: u64, stop: impl Fn(&View<'_>) -> bool) -> Game {
    const NEVER: [&str; 6] = ["concede", "time", "wipe-out", "undo", "overrule", "adjust-rerolls"];
    let founding = serde_json::from_value::<Setup>(setup.clone()).unwrap().check().unwrap();
    let (mut dice, mut whims) = (Seeded::new(seed), Seeded::new(!seed));
    let mut game = Game::open(bots::new, founding, Vec::new(), &mut dice, 0).unwrap();
    loop {
        let public = game.view(None);
        if public.finished || stop(&public) {
            return game;
        }
        let seat: Seat = public.waiting.last().unwrap().seat;
        let view = game.view(Some(seat));
        let prompt = view.other_prompts.last().or(view.prompt.as_ref()).unwrap();
        let actions = view.actions.iter().filter(|it| !NEVER.contains(&&*it.request.ask.key));
        let actions: Vec<_> = actions.filter(|_| prompt.request.ask.key == "turn").collect();
        let pick = whims.below(2 * actions.len() as u32 + 1) as usize;
        let taken = actions.get(pick).copied().unwrap_or(prompt);
        let (id, answer) = (taken.id.clone(), taken.request.suggestion.clone());
        let whim = whim(taken.request, &view, &mut whims);
        if whim.is_none_or(|whim| game.answer(seat, &id, &whim, &mut dice, 0).is_err()) {
            game.answer(seat, &id, &answer, &mut dice, 0).unwrap();
        }
    }
}

/// Something livelier than the suggestion: terrain on the map, and forms that score points.
fn whim(request: &Request, view: &View<'_>, whims: &mut Seeded) -> Option<Value> {
    let mut any = |shape: &Shape| match shape {
        Shape::One { options } => {
            Some(json!(options[whims.below(options.len() as u32) as usize].id))
        }
        Shape::Number { .. } => Some(json!(1 + whims.below(2))),
        _ => None,
    };
    match &request.shape {
        Shape::Form { fields, .. } if view.turn.is_some() => {
            Some(fields.iter().filter_map(|it| Some((it.key.clone(), any(&it.shape)?))).collect())
        }
        Shape::One { options } if options.iter().any(|option| option.id == "impassable") => {
            view.map.scene.terrain.is_empty().then(|| json!("suggest"))
        }
        _ => None,
    }
}

fn played_out(setup: &Value, seed: u64) -> Game {
    play(setup, seed, |_| false)
}

fn keep(name: &str, bytes: impl AsRef<[u8]>) {
    if let Some(folder) = std::env::var_os("SANDTABLE_KEEP") {
        std::fs::write(std::path::Path::new(&folder).join(name), bytes).unwrap();
    }
}
