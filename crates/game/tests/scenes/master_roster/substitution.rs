//! Swapping Auxiliaries in.

use serde_json::Value;

use super::{game, seen_by_bo, spying};
use crate::{
    lists::patrol,
    scene::{ANN, BO, Plan, Scene, says},
};

/// 800 points, of which Bo will see both guns.
fn army() -> Plan {
    let main = ["Gun: heavy 100", "Cannon: heavy 100", "Guard: elites 100", "Bikes: fast 200"];
    let spare = ["Bows: troops 90 aux", "Monks: elites 90 aux", "Hawks: fast 110 aux scouts"];
    game(patrol(&[&main[..], &spare, &["Mortar: heavy 10 aux"]].concat())).with("points", 800)
}

/// Ann is about to substitute, and Bo has.
fn benched(plan: &Plan) -> Scene {
    let mut scene = spying(plan);
    let (gun, cannon) = (scene.id(ANN, "Gun"), scene.id(ANN, "Cannon"));
    scene.roll(BO, "intelligence", &[2]).say(BO, "flip", gun).say(BO, "flip", cannon);
    scene.until("substitute").accept(BO, "substitute");
    scene
}

fn ids(scene: &Scene, names: &[&str]) -> Value {
    names.iter().map(|name| scene.id(ANN, name)).collect()
}

/// Ann moves these cards, in or out.
fn swap(plan: &Plan, names: &[&str]) -> Scene {
    let mut scene = benched(plan);
    let moved = ids(&scene, names);
    scene.say(ANN, "substitute", moved);
    scene
}

fn refusal(plan: &Plan, names: &[&str]) -> String {
    let mut scene = benched(plan);
    let moved = ids(&scene, names);
    scene.refusal(ANN, "substitute", moved)
}

fn rerolls(scene: &Scene) -> Option<u8> {
    scene.view(BO).players[0].rerolls
}

/// MR-16
#[test]
fn each_card_brought_in_costs_a_reroll_and_leaving_is_free() {
    assert_eq!(rerolls(&swap(&army(), &["Bikes", "Bows", "Monks"])), Some(1));
    assert_eq!(rerolls(swap(&army(), &["Bikes", "Guard"]).logs("Ann takes out")), Some(3));
}

/// MR-16
#[test]
fn no_more_come_in_than_the_rating_or_the_rerolls_allow() {
    let rated = |rating| army().player(ANN, "strategy_rating", rating);
    says(&refusal(&rated(1), &["Bikes", "Bows", "Monks"]), "your Strategy Rating is 1");
    let four = ["Bikes", "Guard", "Bows", "Monks", "Hawks", "Mortar"];
    says(&refusal(&rated(4), &four), "your Tactical Rerolls pay for 3");
}

/// MR-16
#[test]
fn the_force_is_checked_once_and_whole() {
    says(&refusal(&army(), &["Guard", "Hawks"]), "costs 810; the limit is 800");
    says(&refusal(&army(), &["Rifles"]), "1 Troops; it needs at least 2");
    assert_eq!(rerolls(&swap(&army(), &["Rifles", "Bows"])), Some(2));
}

/// MR-17
#[test]
fn when_two_of_four_leave_face_up_and_two_come_in_both_are_shown() {
    let scene = swap(&army(), &["Gun", "Cannon", "Guard", "Bikes", "Bows", "Monks"]);
    assert_eq!(seen_by_bo(&scene), ["Bows", "Cannon", "Gun", "Monks"]);
}

/// MR-17
#[test]
fn when_three_come_in_the_owner_picks_the_one_that_stays_hidden() {
    let mut scene = swap(&army(), &["Gun", "Cannon", "Guard", "Bikes", "Bows", "Monks", "Hawks"]);
    let (one, two) = (ids(&scene, &["Hawks"]), ids(&scene, &["Monks", "Hawks"]));
    says(&scene.refusal(ANN, "show", one), "exactly 2");
    assert_eq!(seen_by_bo(scene.say(ANN, "show", two)), ["Cannon", "Gun", "Hawks", "Monks"]);
}

/// MR-17
#[test]
fn fewer_coming_in_than_left_face_up_are_all_shown() {
    assert_eq!(seen_by_bo(&swap(&army(), &["Gun", "Cannon", "Bows"])), ["Bows", "Cannon", "Gun"]);
}

/// MR-18
#[test]
fn the_opponent_sees_the_backs_that_moved_and_new_scouts_spy_no_further() {
    let mut scene = swap(&army(), &["Bikes", "Hawks"]);
    scene.logs("takes out Fast Attack card 7, and brings in Fast Attack (Scouts) card 8, for 1 ");
    assert_eq!(seen_by_bo(&scene), ["Cannon", "Gun"]);
    assert_eq!(scene.asked("roll-off"), [ANN, BO], "neither replies, and zones come next");
}

/// MR-18
#[test]
fn the_second_player_decides_knowing_what_the_first_did() {
    let mut scene = army().start();
    scene.say(ANN, "mission", "recon").until("roll-off").won_by(BO).until("substitute");
    let moved = ids(&scene, &["Mortar", "Bikes"]);
    assert_eq!(scene.say(ANN, "substitute", moved).asked("substitute"), [BO]);
    assert_eq!(rerolls(&scene), Some(2));
    assert_eq!(scene.cards(BO, ANN).len(), 8);
}
