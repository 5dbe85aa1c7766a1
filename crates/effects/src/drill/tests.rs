use serde_json::{Value, json};

use crate::{Cost, Definitions, Drills, Lasts, Need, Status};

fn order(changes: &Value) -> Result<Drills, String> {
    let mut order = json!({ "name": "Aim", "when": "before-firing", "effects": [] });
    order.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let orders: Definitions =
        serde_json::from_value(json!({ "aim": order })).map_err(|it| it.to_string())?;
    let settings = json!({ "club": { "aim": 2, "on": true, "off": false, "lasts": "game-turn" } });
    Drills::resolve([&orders, &Definitions::default()], &[], &settings)
}

#[test]
fn effects_add_up_and_may_name_settings() {
    let drills = order(&json!({
        "needs": ["stationary"],
        "effects": [
            { "to_hit": "club.aim" },
            { "to_hit": 1, "if": ["club.on"] },
            { "to_hit": -4, "if": ["club.on", "club.off"] },
            { "status": "ducking", "until": "club.lasts" },
            { "status": "taking-cover" },
        ],
        "next_turn": [{ "forbid": "shoot" }, { "status": "pinned", "if": ["club.off"] }],
    }));
    let entry = drills.unwrap().entry("aim").unwrap().clone();
    assert_eq!(entry.drill.effects.firing.to_hit, 3);
    assert!(entry.drill.needs(Need::Stationary) && !entry.drill.needs(Need::InCover));
    assert_eq!(
        entry.lasting,
        [(Status::Ducking, Lasts::GameTurn), (Status::TakingCover, Lasts::UntilOwnTurn)]
    );
    assert_eq!(entry.next_turn, [Cost::CantFire]);
}

#[test]
fn a_definition_that_could_not_be_played_as_written_is_refused() {
    let cases = [
        (json!({ "effects": [{ "to_hti": 1 }] }), "to_hti"),
        (json!({ "effects": [{ "to_hit": 7 }] }), "to_hit is from -6 to 6"),
        (json!({ "effects": [{ "to_hit": 1, "shots": "x2" }] }), "one effect in each"),
        (json!({ "effects": [{ "to_hit": "club.none" }] }), "there is no setting"),
        (json!({ "effects": [{ "to_hit": 1, "if": ["against-leader"] }] }), "can't depend on"),
        (json!({ "effects": [{ "to_hit": 1, "until": "game-turn" }] }), "take an until"),
        (json!({ "effects": [{ "parries": 1 }] }), "does nothing \"before-firing\""),
        (json!({ "effects": [{ "does": "suppress" }, { "does": "split-fire" }] }), "more than one"),
        (json!({ "effects": vec![json!({ "to_hit": 6 }); 13] }), "at most 12 effects"),
        (json!({ "next_turn": [{ "to_hit": 1 }] }), "`next_turn` can forbid"),
        (json!({ "needs": ["under-blast"] }), "can't need \"under-blast\""),
        (json!({ "when": "enemy-shoots" }), "is for Reactions"),
        (json!({ "name": " " }), "needs a name"),
        (json!({ "name": "A\u{1b}[2J" }), "one line"),
        (json!({ "effect": [] }), "unknown field"),
    ];
    for (changes, fault) in cases {
        let said = order(&changes).unwrap_err();
        assert!(said.contains(fault), "{changes}: {said}");
    }
}
