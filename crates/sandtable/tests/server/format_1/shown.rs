//! The facts in a view, without its wording or what it offers, which a later build may change.

use dice::Seat;
use game::Game;
use serde_json::{Value, json};

use super::each;

/// The words in a unit's states that say how it stands.
const STATES: [&str; 22] = [
    "destroyed",
    "locked",
    "fighting",
    "falling back",
    "inspired",
    "demoralized",
    "broken",
    "hidden",
    "detected",
    "overwatch",
    "dispersed",
    "immobilised",
    "suppressed",
    "ducking",
    "taking cover",
    "unable to",
    "in reserve",
    "jammed",
    "conscript",
    "soldier",
    "veteran",
    "elite",
];

/// A viewer's view as the fixtures keep it, with every die that the viewer has seen.
pub(super) fn view(game: &Game, viewer: Option<Seat>) -> Value {
    let throws = game.log(viewer).filter_map(|line| {
        let (dice, undone) = (line.dice.as_ref()?, if line.struck { "~" } else { "" });
        let faces: Vec<_> = dice.faces.iter().map(u8::to_string).collect();
        Some(format!("{undone}{}:{}", json!(dice.die).as_str()?, faces.join(",")))
    });
    let mut view = json!(game.view(viewer));
    view["dice"] = json!(throws.collect::<Vec<_>>().join(" "));
    view
}

/// The facts in a view.
pub(super) fn facts(view: &Value) -> Value {
    let card = |card: &Value| {
        let keys = ["id", "category", "scouts", "force", "face", "status", "glimpsed", "front"];
        json!([pick(card, &keys), standing(&card["states"])])
    };
    let player = |player: &Value| {
        let keys = ["seat", "name", "bot", "side", "vp", "rerolls", "strategy_rating"];
        json!([pick(player, &keys), each(&player["cards"], card)])
    };
    let map = &view["map"];
    let squads = map["squads"].as_array().into_iter().flatten();
    json!({
        "game": pick(view, &["edition", "modules", "points", "phase", "finished", "turn", "dice"]),
        "players": each(&view["players"], player),
        "awards": each(&view["awards"], |award| pick(award, &["seat", "vp"])),
        "winners": view["result"]["winners"],
        "map": pick(map, &["table", "terrain", "markers", "units", "seen_from"]),
        "zones": each(&map["zones"], |zone| pick(zone, &["zone", "seat"])),
        "squads": Value::from_iter(squads.map(|squad| {
            json!([pick(squad, &["id", "name", "seat", "models", "facing"]), standing(&squad["states"])])
        })),
    })
}

fn pick(object: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|key| (*key, object[key].clone())).collect()
}

/// The counts, such as "3 of 5" for models or wounds, and the states in some sentences.
fn standing(sentences: &Value) -> Value {
    let text = sentences.to_string().to_lowercase();
    let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).collect();
    let is_count = |words: &&[&str]| words[1] == "of" && words[0].parse::<u16>().is_ok();
    let counts: Vec<_> = words.windows(3).filter(is_count).map(|words| words.join(" ")).collect();
    let states: Vec<_> = STATES.iter().filter(|state| text.contains(*state)).collect();
    json!({ "counts": counts, "states": states })
}

/// Where `now` lacks or changes something in `then`, if it does. It may have more fields.
pub(super) fn difference(then: &Value, now: &Value) -> Option<String> {
    match (then, now) {
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .find_map(|(key, then)| Some(format!(".{key}{}", difference(then, &now[key])?))),
        (Value::Array(thens), Value::Array(nows)) if thens.len() == nows.len() => {
            let mut pairs = thens.iter().zip(nows).enumerate();
            pairs.find_map(|(at, (then, now))| Some(format!("[{at}]{}", difference(then, now)?)))
        }
        _ => (then != now).then(|| format!(" was {then}, and is {now}")),
    }
}
