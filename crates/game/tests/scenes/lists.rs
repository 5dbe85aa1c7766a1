//! Small army lists, written tersely.

use serde_json::{Value, json};

/// A list with a card for each entry, as [`card`] reads it.
pub(crate) fn list(cards: &[&str]) -> Value {
    list_of(cards.iter().map(|entry| card(entry)))
}

pub(crate) fn list_of(cards: impl IntoIterator<Item = Value>) -> Value {
    json!({ "name": "An army", "strategy_rating": 3, "cards": Value::from_iter(cards) })
}

/// The least that the chart allows, for 300 points, and then some more cards.
pub(crate) fn patrol(more: &[&str]) -> Value {
    list(&[&["Captain: hq 100", "Rifles: troops 100", "Pikes: troops 100"], more].concat())
}

/// A patrol for 41kR, where every unit needs a profile and a quality: two characters and a squad.
pub(crate) fn skirmishers() -> Value {
    let cards = ["Captain: characters 100", "Seer: characters 50", "Rifles: squads 150 x5"];
    list_of(cards.map(|entry| {
        let mut card = card(&format!("{entry} M4 WS3 BS3 S3 T3 W1 I3 A1 Ld8"));
        card["units"][0]["quality"] = json!("veteran");
        card
    }))
}

/// Reads `"Name: slot points"` and any of these words: `aux`, `allied`, `scouts`, `vehicle`,
/// `x5` for its models, `Ld8` or `Sv3+` for a stat, `in:Wagon` for a closed transport,
/// `on:Cart` for an open one, `=35` for that transport's cost, `as:Jump_Infantry` for a type, and
/// `+Fearless` for a special rule (with `_` for a space).
pub(crate) fn card(entry: &str) -> Value {
    let (name, rest) = entry.split_once(": ").expect("an entry is `Name: slot points`");
    let mut words = rest.split_whitespace();
    let (slot, points) = (words.next().unwrap(), words.next().unwrap());
    let mut card = json!({ "name": name, "category": slot, "points": points });
    let (mut model, mut rules, mut transports) = (json!({ "name": name }), Vec::new(), Vec::new());
    let transport = |name: &str, role| {
        let hull = json!({ "name": name, "stats": { "Front": 11 } });
        json!({ "name": name, "role": role, "models": [hull] })
    };
    for word in words {
        match word.split_at(word.find(|c: char| !c.is_alphabetic()).unwrap_or(word.len())) {
            ("aux", "") => card["force"] = json!("auxiliary"),
            ("allied", "") => card["detachment"] = json!("allied"),
            ("scouts", "") => rules.push("Scouts".to_owned()),
            ("vehicle", "") => model["stats"]["Front"] = json!(12),
            ("x", count) => model["count"] = json!(count.parse::<u16>().unwrap()),
            ("in", name) => transports.push(transport(&name[1..], "transport")),
            ("on", name) => transports.push(transport(&name[1..], "open_transport")),
            ("as", kind) => model["type"] = json!(kind[1..].replace('_', " ")),
            ("", cost) if cost.starts_with('=') => {
                transports.last_mut().unwrap()["points"] = json!(cost[1..]);
            }
            ("", rule) => rules.push(rule[1..].replace('_', " ")),
            (stat, value) => model["stats"][stat] = json!(value),
        }
    }
    if model != json!({ "name": name }) || !rules.is_empty() || !transports.is_empty() {
        let unit = json!({ "name": name, "models": [model], "rules": rules });
        card["units"] = [unit].into_iter().chain(transports).collect();
    }
    card
}
