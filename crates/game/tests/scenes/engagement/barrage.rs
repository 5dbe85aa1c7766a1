//! Ann's barrage on Bo.

use serde_json::{Value, json};

use super::*;
use crate::{
    lists::{list, patrol},
    scene::says,
};

/// Bo has just deployed one card.
fn shelling(entry: &str, status: &str) -> Scene {
    let mut scene = ordered(&game().player(BO, "roster", list(&[entry])), BOMBARDMENT, FIREBASE);
    scene.until("deploy").accept(ANN, "deploy").say(BO, "deploy", json!({ "b1": status }));
    scene
}

/// RE-22
#[test]
fn a_6_deals_d6_wounds_against_the_better_save_and_a_failed_test_pins() {
    let mut scene = shelling("Guard: elites 90 x5 Ld8 Sv5+ Inv4+", "deployed");
    assert_eq!(scene.clone().roll(ANN, "barrage", &[5]).asked("seize"), [BO]);
    scene.roll(ANN, "barrage", &[6]).roll(ANN, "barrage-wounds", &[3]);
    scene.roll(BO, "barrage-saves", &[3, 4, 1]);
    scene.clone().roll(BO, "barrage-pinning", &[4, 4]).logs("2 unsaved wounds and is not pinned");
    scene.roll(BO, "barrage-pinning", &[4, 5]).logs("2 unsaved wounds and is pinned in its first");
}

/// RE-22
#[test]
fn an_unhurt_unit_still_tests_and_a_fearless_one_passes() {
    for (rule, next) in [("", "barrage-pinning"), ("+Fearless", "seize")] {
        let mut scene = shelling(&format!("Guard: elites 90 x5 Ld8 Sv3+ {rule}"), "deployed");
        scene.roll(ANN, "barrage", &[6]).roll(ANN, "barrage-wounds", &[1]);
        assert_eq!(scene.roll(BO, "barrage-saves", &[6]).asked(next), [BO]);
    }
}

/// RE-22
#[test]
fn passengers_are_shelled_but_vehicles_and_reserves_are_not() {
    let mut scene = shelling("Guard: elites 90 x5 in:Wagon", "embarked");
    assert_eq!(scene.roll(ANN, "barrage", &[1]).asked("seize"), [BO]);
    assert_eq!(shelling("Tank: heavy 90 vehicle", "deployed").asked("seize"), [BO]);
    assert_eq!(shelling("Guard: elites 90 x5", "reserve").asked("seize"), [BO]);
}

/// RE-22
#[test]
fn without_a_list_the_barrage_asks_only_about_a_unit_that_it_hits() {
    let mut scene = ordered(&game(), BOMBARDMENT, FIREBASE);
    scene.until("barrage-units").say(BO, "barrage-units", 2).roll(ANN, "barrage", &[2]);
    scene.roll(ANN, "barrage", &[6]).roll(ANN, "barrage-wounds", &[4]);
    scene.say(BO, "barrage-stats", json!({ "save": "none", "fearless": true }));
    assert_eq!(scene.logs("Bo's unit 2, which takes 4 unsaved wounds").asked("seize"), [BO]);
}

/// RE-22, MR-19
#[test]
fn the_owner_rolls_for_hidden_passengers_and_only_the_result_is_public() {
    let bos: Value = patrol(&["Guard: fast 90 x5 Ld8 Sv3+ in:Wagon"]);
    let plan = plan("6th", &["master-roster", "engagement"]).lists(patrol(&[]), bos);
    let mut scene = ordered(&plan, BOMBARDMENT, FIREBASE);
    scene.won_by(BO).roll(ANN, "intelligence", &[1]).until("barrage-hidden");
    scene.say(BO, "barrage-hidden", true);
    scene.clone().roll(BO, "barrage", &[5]).logs("The barrage misses Bo's passengers (Wagon).");
    let before = scene.log(ANN);
    scene.roll(BO, "barrage", &[6]).roll(BO, "barrage-wounds", &[2]);
    scene.roll(BO, "barrage-saves", &[2, 3]).roll(BO, "barrage-pinning", &[6, 6]);
    let result = "The barrage hits Bo's unit in Wagon, which takes 1 unsaved wound and is pinned \
                  in its first turn.";
    assert_eq!(scene.log(ANN), format!("{before}\n{result}"));
    says(&scene.log(BO), "Saves");
}

/// Two of Bo's five Guard have just been killed by the barrage, and the rest pinned.
fn two_killed(status: &str) -> Scene {
    let entry = "Guard: elites 90 x5 WS3 BS3 S3 T3 W1 I3 A1 Ld8 Sv5+";
    let mut scene = shelling(entry, status);
    scene.roll(ANN, "barrage", &[6]).roll(ANN, "barrage-wounds", &[2]);
    scene.roll(BO, "barrage-saves", &[1, 1]).roll(BO, "barrage-pinning", &[6, 6]).until("turn");
    scene
}

/// RE-22
#[test]
fn its_wounds_reach_the_unit_which_is_pinned_for_its_first_turn() {
    let mut scene = two_killed("deployed");
    let states = |scene: &Scene| scene.cards(None, BO)[0].states.clone();
    assert_eq!(states(&scene), ["Guard: 3 of 5 models. Pinned."]);
    scene.play_while(|scene| scene.asked("turn") != [BO]);
    assert_eq!(states(&scene), ["Guard: 3 of 5 models. Pinned."]);
    assert_eq!(states(scene.say(BO, "turn", true)), ["Guard: 3 of 5 models."]);
}
