//! What a psyker does for his army.

use super::*;
use crate::scene::says;

/// Ann's Soldiers are about to test for an Order.
fn ordering() -> Scene {
    let seer = troop("Seer", 1, "Ld9").psyker(1, &[bolt()]);
    let soldiers = |name| troop(name, 3, "").with("quality", "soldier");
    let mut scene = battle(&[seer, soldiers("Reds"), soldiers("Pinks")], &[blue("")]);
    scene.say(ANN, "movement", "1").say(ANN, "plan", "move");
    scene
}

/// KR-59
#[test]
fn a_psyker_detects_hidden_units_as_a_scanner_does() {
    let mut scene = battle(&[red("").psyker(1, &[bolt()])], &[blue("")]);
    scene.say(BO, "update-1", json!({ "states": ["hidden"] })).say(ANN, "movement", "end");
    says(&scene.request(ANN, "near").ask.text, "within 24\" of Red");
    says(&scene.say(ANN, "near", json!(["1"])).standing(BO), "Detected");
    assert!(!scene.next_turn().standing(BO).contains("Detected"));
}

/// KR-59
#[test]
fn relaying_an_order_uses_his_leadership_and_costs_a_cast_that_turn() {
    let mut scene = ordering();
    assert_eq!(scene.wants(ANN, "order-test"), "1 × 7 or less");
    scene.say(ANN, "relay", true).roll(ANN, "order-test", &[4, 5]).logs("takes the Order Move!");
    assert!(scene.until("movement").say(ANN, "movement", "end").awaits("turn"));
    assert!(scene.next_turn().next_turn().say(ANN, "movement", "end").awaits("psychic"));
}

/// KR-59
#[test]
fn he_repeats_one_failed_order_a_game_turn_and_then_casts_at_1_less() {
    let mut scene = ordering();
    scene.roll(ANN, "order-test", &[4, 4]).say(ANN, "repeat", true);
    scene.roll(ANN, "order-repeated", &[4, 5]).logs("Reds takes the Order Move!");
    scene.until("movement").say(ANN, "movement", "2").say(ANN, "plan", "move");
    assert!(!scene.roll(ANN, "order-test", &[6, 6]).offers(ANN, "repeat"));
    assert_eq!(scene.wills("cast-0-0").wants(ANN, "cast"), "1 × 8 or less");
    scene.roll(ANN, "cast", &[5, 5]).next_turn().next_turn();
    assert_eq!(scene.wills("cast-0-0").wants(ANN, "cast"), "1 × 9 or less");
}
