//! Units that ride in transports.

use super::*;
use crate::scene::says;

/// Ann's Pikes, with her Captain, have boarded her Cart.
fn aboard() -> Scene {
    let anns = [pikes(), squad("Captain", "Captain", 0), tank("Cart"), squad("Bows", "", 5)];
    let mut scene = battle(&brink(&anns, &[mob()]));
    scene.pick(ANN, "update", "Captain").say(ANN, "change", "join").pick(ANN, "host", "Pikes");
    scene.pick(ANN, "update", "Pikes").say(ANN, "change", "board");
    assert_eq!(scene.labels(ANN, "board"), ["Cart", "Another unit"]);
    scene.pick(ANN, "board", "Cart").logs("boarded Ann's Cart");
    scene
}

/// 6E-7
#[test]
fn passengers_are_no_target_and_must_get_out_to_charge() {
    let mut scene = aboard();
    says(&scene.state_of("Pikes"), "Aboard Cart");
    scene.clone().charge(ANN, "Pikes", "Mob").is_forbidden(ANN, "must get out");
    let targets =
        |scene: &Scene| scene.clone().turn_of(BO).pick(BO, "shoot", "Mob").labels(BO, "target");
    assert_eq!(targets(&scene), ["Cart", "Bows", "Another unit"]);
    scene.pick(ANN, "update", "Pikes").say(ANN, "change", "get-out").logs("got out of Ann's Cart");
    assert!(targets(&scene).contains(&"Pikes".to_owned()));
}

/// 6E-7
#[test]
fn passengers_get_out_of_a_wreck_and_test_for_pinning_after_a_hit_each_if_it_exploded() {
    let mut scene = aboard();
    scene.pick(ANN, "casualties", "Cart").say(ANN, "losses", json!({ "lost-1": 3 }));
    let mut exploded = scene.clone();
    scene.say(ANN, "wreck", "wrecked").logs("got out of Ann's Cart");
    assert!(!scene.state_of("Pikes").contains("Aboard") && scene.offers(ANN, "pinning"));
    let models = exploded.say(ANN, "wreck", "exploded").request(ANN, "to-wound");
    assert!(matches!(models.shape, engine::Shape::Roll(roll) if roll.times > 1));
}

/// Ann's Cart has some gear, and her Bows are asked to board it.
fn boarding(gear: &[&str]) -> Scene {
    let mut cart = tank("Cart");
    cart.0["units"][0]["gear"] = json!(gear);
    let bows = squad("Bows", "", 5).weapon("Bow", 5, "3", "-", "Assault 1");
    let mut scene = battle(&brink(&[bows, cart], &[mob()]));
    scene.pick(ANN, "update", "Bows").say(ANN, "change", "board").pick(ANN, "board", "Cart");
    scene
}

/// 6E-7
#[test]
fn a_transport_holds_only_its_capacity_and_only_its_fire_points_fire() {
    boarding(&["Capacity: 4"]).is_forbidden(ANN, "holds 4");
    let mut scene = boarding(&["Capacity: 5", "Fire Points: 2"]);
    scene.shoot(ANN, "Bows", "Mob", json!({})).needs(ANN, "to-hit", 2, "4+");
    let mut scene = boarding(&["Fire Points: 0"]);
    scene.pick(ANN, "shoot", "Bows").pick(ANN, "target", "Mob").is_forbidden(ANN, "no fire point");
}
