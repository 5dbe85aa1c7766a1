//! A joined character in hand-to-hand.

use super::*;
use crate::scene::says;

fn hero(stats: &str) -> Troop {
    troop("Hero", 1, &format!("W9 {stats}")).rule("Independent Character")
}

/// KR-39
#[test]
fn a_character_charges_and_fights_with_his_unit() {
    let mut scene = battle(&[red(""), hero("WS6")], &[troop("Blues", 2, "W9")]);
    scene.say(ANN, "attach", "join-0").declare(0, "charge").arrive();
    says(&scene.cards(None, ANN)[1].states.join(", "), "Fighting Blues");
    scene.round().throws(&[2], &[2]).logs("Hero lands 1 hit on One of Blues, 9 to 5.");
    scene
        .roll(ANN, "to-wound", &[1])
        .throws(&[2], &[2])
        .logs("Red lands 1 hit on One of Blues, 6 to 5.");
}

/// KR-45
#[test]
fn kill_their_leader_rerolls_1s_against_a_joined_character() {
    let mut scene = battle(&[red("")], &[troop("Blues", 3, ""), hero("")]);
    scene.say(BO, "attach", "join-1").declare(0, "kill-their-leader").arrive().until("contact");
    says(&scene.refusal(ANN, "contact", json!({ "1": 0, "2": false })), "needs a model");
    scene.say(ANN, "contact", json!({ "1": 0 })).throws(&[1], &[2]);
    scene.roll(ANN, "attack-dice-again", &[5]).logs("Red lands 1 hit on Hero, 9 to 5.");
}

/// 2E-5
#[test]
fn a_character_who_outlives_his_unit_fights_on() {
    let mut scene = battle(&[red("")], &[troop("Blue", 1, ""), hero("")]);
    scene.say(BO, "attach", "join-1").declare(0, "charge").arrive().until("contact");
    scene.say(ANN, "contact", json!({ "2": false })).throws(&[5], &[2]).roll(ANN, "to-wound", &[4]);
    scene.logs("Blue is wiped out.").roll(BO, "break-test", &[1, 2]);
    scene.round().throws(&[2], &[5]).logs("Hero lands 1 hit on Red, 8 to 5.");
}

/// 2E-6
#[test]
fn a_fearsome_character_makes_his_unit_fearsome() {
    let mut scene = battle(&[red("")], &[blue(""), hero("").rule("Fear")]);
    assert_eq!(scene.say(BO, "attach", "join-1").declare(0, "charge").asked("fear"), [ANN]);
}
