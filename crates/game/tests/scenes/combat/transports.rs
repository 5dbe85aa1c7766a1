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
fn passengers_get_out_of_a_wreck() {
    let mut scene = aboard();
    scene.pick(ANN, "casualties", "Cart").say(ANN, "losses", json!({ "lost-1": 3 }));
    assert!(!scene.logs("got out of Ann's Cart").state_of("Pikes").contains("Aboard"));
}
