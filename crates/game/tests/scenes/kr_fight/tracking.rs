//! Keeping track of a unit by hand.

use super::*;
use crate::scene::says;

#[test]
fn a_units_owner_sets_its_strength_order_and_states() {
    let mut scene = battle(&[troop("Reds", 5, "").armed(rifle())], &[blue("")]);
    assert!(!scene.offers(BO, "update-0"));
    scene.say(ANN, "update-0", json!({ "left-0": 3, "order": "overwatch", "states": ["pinned"] }));
    for words in ["3 of 5", "On Overwatch until its next turn", "Pinned"] {
        says(&scene.standing(ANN), words);
    }
    assert!(scene.next_turn().options(ANN, "react").contains(&"overwatch-0".into()));
    assert_eq!(scene.next_turn().next_turn().standing(ANN), "3 of 5, Veteran");
}

#[test]
fn a_unit_that_is_removed_by_mistake_can_be_put_back() {
    let mut scene = battle(&[troop("Reds", 5, "")], &[blue("")]);
    says(&scene.refusal(ANN, "update-0", json!({ "left-0": 6 })), "5");
    assert_eq!(scene.say(ANN, "update-0", json!({ "left-0": 0 })).vp(BO), 1.0);
    assert_eq!(scene.say(ANN, "update-0", json!({ "left-0": 5 })).vp(BO), 0.0);
    assert_eq!(scene.options(ANN, "movement"), ["0", "end"]);
}

#[test]
fn an_update_leaves_wounds_where_they_are_and_can_end_a_combat() {
    let mut scene = fighting(troop("Reds", 2, "W2"), troop("Blues", 2, ""));
    for _ in 0..2 {
        scene.throws(&[2], &[5]).roll(BO, "to-wound", &[4]);
    }
    scene.say(ANN, "update-0", json!({ "fighting": [] }));
    assert_eq!(scene.standing(ANN), "2 of 2, Veteran");
}

#[test]
fn players_who_roll_a_fight_themselves_enter_its_casualties() {
    let mut scene = charged(troop("Reds", 5, ""), troop("Blues", 5, ""), "charge");
    scene.until("contact").say(ANN, "enter-casualties", json!({ "0": 1, "1": 2 }));
    scene.logs("Reds loses 1 model, and has 4 left.").logs("Blues loses 2 models, and has 3 left.");
    assert_eq!(scene.prompts(), [(BO, "break-test".to_owned())]);
}
