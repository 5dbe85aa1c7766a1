//! After the blows: following up, and breaking.

use super::*;
use crate::scene::says;

/// One of Ann's four has been killed by Bo's lone model, and the rest have failed their test.
fn broken() -> Scene {
    let mut scene = charged(troop("Reds", 4, ""), blue(""), "charge");
    scene.until("contact").say(ANN, "contact", json!({ "0": 1 }));
    scene.throws(&[2], &[5]).roll(BO, "to-wound", &[4]).roll(ANN, "break-test", &[6, 6]);
    scene
}

/// 2E-5, 2E-6
#[test]
fn a_unit_that_breaks_fights_a_round_at_ws0_with_no_charge_and_cannot_rally_that_turn() {
    let mut scene = broken();
    scene.say(ANN, "contact", json!({ "0": 1 })).throws(&[3], &[2]).logs("5 to 3.");
    scene.roll(BO, "to-wound", &[4]).logs("Reds loses 1 model, and has 2 left.");
    assert_eq!(scene.roll(ANN, "flee", &[1, 1]).prompts(), [(ANN, "turn".to_owned())]);
    says(&scene.standing(ANN), "Broken");
    assert!(!scene.standing(BO).contains("Fighting"));
}

/// 2E-5, 2E-6
#[test]
fn when_both_sides_break_neither_stays_for_a_last_round() {
    let mut scene = charged(troop("Reds", 4, ""), troop("Blues", 4, ""), "charge");
    scene.until("contact").say(ANN, "enter-casualties", json!({ "0": 1, "1": 2 }));
    scene.roll(ANN, "break-test", &[6, 6]).roll(BO, "break-test", &[6, 6]);
    scene.roll(ANN, "flee", &[1, 1]).roll(BO, "flee", &[1, 2]).logs("Blues flees 3\"");
    says(&scene.standing(BO), "2 of 4");
}

/// 2E-5
#[test]
fn a_killer_may_follow_up_into_another_unit_which_is_fought_next_turn_with_no_charge() {
    let mut scene = battle(&[red("")], &[troop("Grey", 1, ""), blue("")]);
    scene.say(ANN, "movement", "0").say(ANN, "plan", "charge").say(ANN, "charge-target", "1");
    scene.say(ANN, "plan", "charge").arrive().round().throws(&[5], &[2]);
    assert!(!scene.clone().roll(ANN, "to-wound", &[3]).offers(ANN, "follow-up"));
    scene.roll(ANN, "to-wound", &[4]).logs("Red may follow up 2\"").say(ANN, "follow-up", true);
    assert_eq!(scene.prompts(), [(ANN, "turn".to_owned())]);
    scene.round().throws(&[2], &[2]).logs("Red and Blue draw, 5 to 5.");
}

/// 2E-5
#[test]
fn a_units_card_can_start_a_combat_and_end_it() {
    let mut scene = battle(&[red("")], &[blue("")]);
    scene.say(ANN, "update-0", json!({ "fighting": ["1"] }));
    scene.clone().round().throws(&[2], &[2]).logs("Red and Blue draw, 5 to 5.");
    scene.say(BO, "update-1", json!({ "fighting": [] }));
    assert!(!scene.say(ANN, "movement", "end").awaits("contact"));
}
