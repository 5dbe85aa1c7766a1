//! Setting up with a tape measure.

use serde_json::json;

use super::{dropping, game};
use crate::{
    lists::{list, patrol},
    scene::{ANN, BO, CY, HIT, says},
};

/// FB-1
#[test]
fn twelve_oclock_is_named_before_anything_else() {
    let scene = game().players(3).start();
    assert_eq!(scene.prompts(), [ANN, BO, CY].map(|seat| (seat, "terrain".to_owned())));
    says(&scene.request(CY, "terrain").ask.text, "12 o'clock");
}

/// FB-2
#[test]
fn each_player_places_an_objective_and_none_scatters_until_all_are_down() {
    let mut scene = game().players(3).start();
    scene.until("objective-order").say(BO, "objective-order", "roll").won_by(CY);
    scene.say(ANN, "next-in-order", "0");
    for seat in [CY, ANN, BO] {
        assert_eq!(scene.prompts(), [(seat, "objective".to_owned())]);
        scene.say(seat, "objective", true);
    }
    scene.roll(CY, "scatter", &[7]).roll(CY, "scatter-distance", &[6, 5]);
    scene.logs("Objective 1 moves 11 inches towards 7 o'clock.");
}

/// FB-3
#[test]
fn a_roll_off_sets_the_order_with_only_those_tied_rolling_again() {
    let mut scene = game().players(3).start();
    scene.until("roll-off").say(ANN, "roll-off", "dice");
    scene.roll(ANN, "drop-order", &[2]).roll(BO, "drop-order", &[2]).roll(CY, "drop-order", &[3]);
    scene.roll(ANN, "drop-order", &[5]).roll(BO, "drop-order", &[6]);
    assert_eq!(scene.logs("The order is Cy, then Bo, then Ann.").asked("drop"), [CY]);
}

/// FB-3
#[test]
fn players_take_turns_to_drop_and_one_with_none_left_is_skipped() {
    let mut scene = dropping(&game().players(3));
    assert_eq!(scene.options(ANN, "drop"), ["unit", "vehicle", "done"]);
    scene.say(ANN, "drop", "unit").roll(ANN, "scatter", &[HIT]).say(BO, "drop", "done");
    for seat in [CY, ANN, CY] {
        scene.say(seat, "drop", "unit").roll(seat, "scatter", &[HIT]);
    }
    scene.say(ANN, "drop", "done").say(CY, "drop", "unit").roll(CY, "scatter", &[HIT]);
    assert_eq!(scene.say(CY, "drop", "done").asked("infiltrators").len(), 3);
}

/// FB-3
#[test]
fn a_transport_and_its_passengers_are_one_drop_and_nothing_waits_in_reserve() {
    let anns = list(&["Guard: elites 90 x5 in:Wagon", "Captain: hq 50 W3"]);
    let mut scene = dropping(&game().player(ANN, "roster", anns));
    assert_eq!(scene.options(ANN, "drop"), ["a1.0", "a2.0"]);
    scene.say(ANN, "drop", "a1.0").roll(ANN, "scatter", &[HIT]).roll(ANN, "facing-scatter", &[HIT]);
    scene.logs("Ann's Guard in Wagon stays").say(BO, "drop", "done").say(ANN, "drop", "done");
    let statuses: Vec<_> = scene.cards(BO, ANN).iter().map(|card| json!(card.status)).collect();
    assert_eq!(statuses, ["deployed", "deployed"]);
    assert_eq!(scene.options(ANN, "mark-a2"), ["weakened", "destroyed"]);
}

/// FB-3, MR-19
#[test]
fn a_hidden_card_opens_as_soon_as_its_drop_is_named() {
    let plan = game().with("modules", json!(["fog-bank", "master-roster"]));
    let mut scene = plan.lists(patrol(&[]), patrol(&[])).start();
    for _ in [ANN, BO] {
        let seat = scene.until("intelligence").asked("intelligence")[0];
        scene.roll(seat, "intelligence", &[1]);
    }
    scene.until("roll-off").won_by(ANN).say(ANN, "drop", "a3.0");
    says(scene.view(BO).waiting[0].text, "Captain");
    assert_eq!(scene.cards(BO, ANN)[2].front.as_ref().unwrap().name, "Captain");
    assert_eq!(scene.request(ANN, "undo").ask.text, "Ask to undo");
}

#[test]
fn with_the_app_rolling_and_no_map_a_drop_is_one_answer() {
    let mut scene = game().players(4).with("app_rolls", true).start();
    scene.until("drop");
    for (made, kind) in (1..).zip(["unit", "vehicle"].repeat(6)) {
        let seat = scene.asked("drop")[0];
        assert_eq!(scene.say(seat, "drop", kind).prompts().len(), 1);
        assert_ne!(scene.asked("drop")[0], seat);
        let landed = |line: &&str| line.contains("'s unit") || line.contains("'s vehicle");
        assert_eq!(scene.log(None).lines().filter(landed).count(), made);
    }
}

/// FB-4
#[test]
fn a_unit_scatters_a_full_2d6_or_stays_on_a_hit() {
    let mut scene = dropping(&game());
    scene.say(ANN, "drop", "unit").roll(ANN, "scatter", &[4]);
    says(&scene.refusal(ANN, "scatter-distance", json!({ "faces": [7, 1] })), "no face 7");
    scene.roll(ANN, "scatter-distance", &[3, 6]).logs("unit 1 moves 9 inches towards 4 o'clock.");
    scene
        .say(BO, "drop", "unit")
        .roll(BO, "scatter", &[HIT])
        .logs("Bo's unit 1 stays where it is.");
}

/// FB-4
#[test]
fn with_hit_stays_off_every_unit_moves() {
    for stays in [true, false] {
        let plan = game().players(8).with("app_rolls", true).set("fog_bank.hit_stays", stays);
        let log = plan.start().until("infiltrators").log(None);
        assert_eq!(log.contains("stays where it is"), stays);
    }
}

/// FB-7
#[test]
fn a_vehicle_faces_the_hour_rolled_or_on_a_hit_as_its_owner_likes() {
    let mut scene = dropping(&game());
    scene.say(ANN, "drop", "vehicle").roll(ANN, "scatter", &[HIT]);
    scene.clone().roll(ANN, "facing-scatter", &[HIT]).logs("Ann picks which way it faces.");
    scene
        .roll(ANN, "facing-scatter", &[3])
        .roll(ANN, "facing", &[6, 2])
        .logs("It faces 8 o'clock.");
}

/// FB-7
#[test]
fn two_dice_never_face_1_oclock_and_favour_5_to_9_but_a_d12_is_even() {
    let hours = |switch, throws: Vec<Vec<u8>>| -> Vec<u8> {
        let mut scene = dropping(&game().set("fog_bank.facing", switch));
        scene.say(ANN, "drop", "vehicle").roll(ANN, "scatter", &[HIT]);
        scene.roll(ANN, "facing-scatter", &[3]);
        let faced = |faces: &Vec<u8>| {
            let log = scene.clone().roll(ANN, "facing", faces).log(None);
            (1..=12).find(|hour| log.contains(&format!("It faces {hour} o'clock"))).unwrap()
        };
        throws.iter().map(faced).collect()
    };
    let two_dice = hours("2d6", (0..36).map(|n| vec![n / 6 + 1, n % 6 + 1]).collect());
    assert!(!two_dice.contains(&1));
    assert_eq!(two_dice.iter().filter(|hour| (5..=9).contains(*hour)).count(), 24);
    assert_eq!(hours("d12", (1..=12).map(|face| vec![face]).collect()), Vec::from_iter(1..=12));
}

/// FB-9
#[test]
fn with_a_tape_measure_the_opponents_roll_off_to_place_a_formation_that_does_not_fit() {
    let mut scene = dropping(&game().players(3));
    scene.say(ANN, "cramped", true);
    assert_eq!(scene.options(BO, "roll-off"), ["app", "1", "2", "dice"]);
    scene.won_by(CY).say(CY, "relocate", true).say(ANN, "drop", "unit");
    assert_eq!(scene.asked("scatter"), [ANN]);
}
