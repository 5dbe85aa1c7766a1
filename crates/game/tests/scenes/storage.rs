//! A game is put away and taken up again.

use game::Game;
use serde_json::json;

use crate::{
    lists::{patrol, skirmishers},
    scene::{ANN, BO, Scene, plan},
};

fn reopened(scene: &Scene) -> Game {
    let stored = json!([scene.game.setup(), scene.game.records()]).to_string();
    let (founding, records) = serde_json::from_str(&stored).unwrap();
    Game::open(bots::new, founding, records, &mut scene.dice.clone(), scene.now).unwrap()
}

#[test]
fn a_stored_game_reopens_the_same_at_any_point() {
    let army = || patrol(&["Guard: elites 90 x5 Ld8 Sv3+ in:Wagon", "Gun: heavy 80 vehicle aux"]);
    for (edition, modules) in [
        ("4th", ["master-roster"].as_slice()),
        ("6th", &["master-roster", "engagement"]),
        ("41kr", &["fog-bank"]),
    ] {
        let army = || if edition == "41kr" { skirmishers() } else { army() };
        let mut answers = 0;
        let mut scene = plan(edition, modules).with("map", true).lists(army(), army()).start();
        let check = |scene: &Scene| {
            let game = reopened(scene);
            assert_eq!(game.records(), scene.game.records());
            for viewer in [None, Some(ANN), Some(BO)] {
                assert_eq!(json!(game.view(viewer)), json!(scene.view(viewer)));
                assert_eq!(game.chronicle(viewer), scene.game.chronicle(viewer));
            }
        };
        scene.play_while(|scene| {
            answers += 1;
            if answers % 4 == 0 {
                check(scene);
            }
            true
        });
        check(&scene);
    }
}
