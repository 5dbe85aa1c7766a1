//! Large armies: which are refused, that the rest find room, and that their battles can be stopped.

use std::cell::Cell;

use dice::{Seat, Seeded};
use serde_json::{Value, json};

use super::bench::unit;
use crate::{
    Game, Setup,
    simulation::{Unattended, tests::Simulation},
};

fn army(units: impl IntoIterator<Item = Value>) -> Value {
    let card =
        |unit| json!({ "name": "Squad", "category": "squads", "points": 5, "units": [unit] });
    json!({ "name": "Host", "edition": "2nd", "cards": Value::from_iter(units.into_iter().map(card)) })
}

fn squads(squads: usize, models: u8) -> Value {
    army(vec![unit("Squad", models, 1, "", &["Veteran Sergeant"]); squads])
}

/// A game on screen in which each player is a bot with the same list, with some fields changed.
fn setup(army: &Value, players: usize, changes: Value) -> Setup {
    let player = |nth| json!({ "name": format!("P{nth}"), "roster": army, "bot": "steady" });
    let players = Value::from_iter((0..players).map(player));
    let mut setup = json!({ "edition": "41kr", "screen": true, "players": players });
    changes.as_object().unwrap().iter().for_each(|(key, value)| setup[key] = value.clone());
    serde_json::from_value(setup).unwrap()
}

fn fog_bank(width: u8, depth: u8) -> Value {
    json!({ "modules": ["fog-bank"], "table": { "width": width, "depth": depth } })
}

fn refusal(setup: Setup) -> String {
    setup.check().unwrap_err().0.remove(0)
}

#[test]
fn the_players_share_a_thousand_models_and_120_units() {
    assert!(setup(&squads(5, 100), 2, json!({})).check().is_ok());
    assert_eq!(
        refusal(setup(&squads(6, 84), 2, json!({}))),
        "P0's list: The army has 504 models; on screen the limit is 500 for each of 2 players."
    );
    assert!(setup(&squads(15, 8), 8, fog_bank(72, 48)).check().is_ok());
    assert!(refusal(setup(&squads(2, 63), 8, fog_bank(72, 48))).contains("limit is 125 for each"));
    assert!(
        refusal(setup(&squads(16, 1), 8, fog_bank(72, 48)))
            .contains("16 units; on screen the limit is 15")
    );
}

#[test]
fn like_models_count_their_weapons_once() {
    let mut squad = unit("Squad", 63, 1, "", &["Veteran Sergeant"]);
    let gun =
        |nth| json!({ "name": format!("Gun {nth}"), "count": 63, "range": 12, "strength": 3 });
    squad["weapons"] = (0..4).map(gun).collect();
    assert!(setup(&army([squad.clone()]), 8, fog_bank(72, 48)).check().is_ok());

    let stats = squad["models"][0]["stats"].clone();
    squad["models"] =
        (0..63).map(|nth| json!({ "name": format!("No. {nth}"), "stats": stats })).collect();
    let refused = refusal(setup(&army([squad]), 8, fog_bank(72, 48)));
    assert!(refused.contains("252 weapons") && refused.contains("limit is 250"), "{refused}");
}

/// A 25 mm base covers 0.76 square inches.
#[test]
fn the_bases_may_cover_a_third_of_the_table() {
    assert!(setup(&squads(2, 63), 2, fog_bank(24, 24)).check().is_ok());
    assert_eq!(
        refusal(setup(&squads(2, 64), 2, fog_bank(24, 24))),
        "P0's list: The army's bases cover 98 square inches; on a table 24\" by 24\" the limit is \
         96 for each of 2 players. Use a larger table, or fewer models."
    );
    assert!(refusal(setup(&Value::Null, 8, fog_bank(12, 12))).contains("needs 30 square inches"));
}

#[test]
fn a_game_with_miniatures_has_no_such_limits() {
    let mut setup = setup(&squads(6, 84), 2, json!({ "screen": false }));
    setup.players.iter_mut().for_each(|player| player.bot = None);
    assert!(setup.check().is_ok());
}

#[test]
fn a_list_that_is_handed_in_is_held_to_the_limits_and_a_sample_is_cut_down_to_them() {
    let (mut setup, dice) = (setup(&Value::Null, 2, fog_bank(12, 12)), &mut Seeded::new(1));
    setup.players[0].bot = None;
    let mut game = Game::open(::bots::new, setup.check().unwrap(), Vec::new(), dice, 0).unwrap();
    let prompt = game.prompts(Seat::FIRST).next().unwrap();
    let (id, sample) = (prompt.id.clone(), prompt.request.suggestion.clone());
    let refused = game.answer(Seat::FIRST, &id, &squads(1, 32), dice, 0).unwrap_err();
    assert!(refused.to_string().contains("the limit is 24"), "{refused}");
    game.answer(Seat::FIRST, &id, &sample, dice, 0).unwrap();
    assert!(game.prompts(Seat::FIRST).all(|prompt| prompt.request.ask.key != "roster"));
}

#[test]
fn a_stored_game_that_is_past_the_limits_still_opens() {
    let mut setup = setup(&squads(6, 84), 2, json!({ "screen": false }));
    setup.players.iter_mut().for_each(|player| player.bot = None);
    let mut founding = setup.check().unwrap();
    (founding.screen, founding.map, founding.app_rolls) = (true, true, true);
    let dice = &mut Seeded::new(1);
    let records =
        Game::open(::bots::new, founding.clone(), Vec::new(), dice, 0).unwrap().records().to_vec();
    let game = Game::open(::bots::new, founding, records, dice, 0).unwrap();
    assert!(Seat::BOTH.into_iter().any(|seat| game.prompts(seat).next().is_some()));
}

/// Each zone is 4" by 32", which is too small for 150 models.
#[test]
fn an_army_that_overflows_its_zone_is_all_set_down() {
    let setup = setup(&squads(15, 10), 2, json!({ "table": { "width": 32, "depth": 32 } }));
    let [mut position, _] = Simulation::new(&setup).unwrap().seatings;
    position.play(&mut Unattended::new(1), &mut (), |state| state.battle.turns.round > 0);
    let stands = position.state.screen().ground.stands();
    let bases: Vec<_> = stands.flat_map(|(_, stand)| stand.bases()).collect();
    assert_eq!(bases.len(), 300);
    for (nth, base) in bases.iter().enumerate() {
        assert!(bases[..nth].iter().all(|other| !other.overlaps(*base)), "{base:?}");
    }
}

#[test]
fn a_battle_that_is_stopped_takes_no_further_step() {
    let (simulation, asked) =
        (Simulation::new(&setup(&squads(5, 100), 2, json!({}))).unwrap(), Cell::new(0));
    let stopped = || asked.replace(asked.get() + 1) >= 5;
    assert!(simulation.play_unless(1, stopped).unwrap().is_none());
    // Five steps, the one that it does not take, and once more to tell a stop from a stall.
    assert_eq!(asked.get(), 7);
}
