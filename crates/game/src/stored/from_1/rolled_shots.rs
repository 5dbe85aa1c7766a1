//! In format 1, a gun with D6 shots had `Shots1` in its stat line and its dice in a field beside
//! that. Format 2 has `ShotsD6`.

use serde_json::Value;

use crate::stored::{Unmigrated, Written, migrate::items};

pub(super) fn move_into_stat_lines(game: &mut Written) -> Result<(), Unmigrated> {
    // For each unit that still counts: the event that enlisted it, and each of its guns' dice.
    let mut units: Vec<(u64, Vec<Option<Value>>)> = Vec::new();
    for (number, event) in (0..).zip(game.events()) {
        if let Some(to) = event["rewound"]["to"].as_u64() {
            units.retain(|(enlisted, _)| *enlisted < to);
        }
        for fact in items(event, "/concluded/facts") {
            if let Some(unit) = fact.pointer_mut("/combat/enlisted") {
                let take = |gun: &mut Value| {
                    let dice = gun.as_object_mut()?.remove("rolled")?;
                    rewrite(gun.get_mut("stats")?, &dice);
                    Some(dice)
                };
                units.push((number, items(unit, "/guns").map(take).collect()));
            } else if let Some(Value::Array(restated)) = fact.pointer_mut("/combat/gun_stats")
                && let [id, stats] = &mut restated[..]
                && let [Some(unit), Some(gun)] = [&id[0], &id[1]].map(Value::as_u64)
                && let Some(Some(dice)) =
                    units.get(unit as usize).and_then(|it| it.1.get(gun as usize))
            {
                rewrite(stats, dice);
            }
        }
    }
    Ok(())
}

/// Dice that nobody could roll, such as a D7, are left out, and so are asked for as a number.
fn rewrite(stats: &mut Value, dice: &Value) {
    let (Some(line), Some(dice)) = (stats.as_str(), dice.as_str()) else { return };
    let (count, sides) =
        dice.split(['+', '-']).next().and_then(|it| it.split_once('D')).unwrap_or_default();
    let is_real = ["3", "4", "6", "8", "10", "12", "20"].contains(&sides)
        && (count.is_empty() || count.parse().is_ok_and(|count: u8| (1..=10).contains(&count)));
    let word = |word: &str| match word {
        "Shots1" => is_real.then(|| format!("Shots{dice}")),
        word => Some(word.to_owned()),
    };
    *stats = line.split(' ').filter_map(word).collect::<Vec<_>>().join(" ").into();
}

#[test]
fn a_guns_dice_go_into_its_stat_line_and_stay_there_when_that_is_restated() {
    use serde_json::json;
    let concluded = |fact| json!({ "concluded": { "facts": [{ "combat": fact }] } });
    let enlisted = |rolled: &str| {
        concluded(
            json!({ "enlisted": { "guns": [{ "stats": "Shots1 heavy", "rolled": rolled }] } }),
        )
    };
    let restated = concluded(json!({ "gun_stats": [[0, 0], "S5 Shots1 heavy"] }));
    let events = [enlisted("D7"), json!({ "rewound": { "to": 0 } }), enlisted("2D6+1"), restated];
    let mut game = Written { founding: json!({}), records: vec![json!({ "events": events })] };
    move_into_stat_lines(&mut game).unwrap();
    let facts: Vec<_> = game.facts().map(|fact| fact["combat"].clone()).collect();
    assert_eq!(facts[0]["enlisted"]["guns"], json!([{ "stats": "heavy" }]));
    assert_eq!(facts[1]["enlisted"]["guns"], json!([{ "stats": "Shots2D6+1 heavy" }]));
    assert_eq!(facts[2]["gun_stats"][1], "S5 Shots2D6+1 heavy");
}
