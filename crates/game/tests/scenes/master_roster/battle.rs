//! Tactical Rerolls as tokens, and the cards during the battle.

use serde_json::json;

use super::{game, seen_by_bo, spying};
use crate::{
    lists::patrol,
    scene::{ANN, BO, Scene, plan, says},
};

/// Bo has seen only the Gun, and Ann is about to deploy.
fn deploying() -> Scene {
    let mut scene = spying(&game(patrol(&["Gun: heavy 50", "Guard: elites 90 x5 in:Wagon"])));
    scene.roll(BO, "intelligence", &[1]).until("deploy");
    scene
}

fn deployed(statuses: &[(&str, &str)]) -> Scene {
    let mut scene = deploying();
    let form: serde_json::Map<_, _> =
        statuses.iter().map(|(name, status)| (scene.id(ANN, name), json!(status))).collect();
    scene.say(ANN, "deploy", form).until("turn");
    scene
}

fn mark(scene: &mut Scene, name: &str, status: &str) {
    let key = format!("mark-{}", scene.id(ANN, name));
    scene.say(ANN, &key, status);
}

/// MR-5
#[test]
fn each_army_has_three_rerolls_of_its_own() {
    let mut scene = deployed(&[]);
    for left in [2, 1, 0] {
        scene.say(ANN, "spend-reroll", "to-hit");
        let counts: Vec<_> = scene.view(None).players.iter().map(|p| p.rerolls).collect();
        assert_eq!(counts, [Some(left), Some(3)]);
    }
    assert!(!scene.offers(ANN, "spend-reroll"));
    assert_eq!(plan("4th", &[]).start().view(ANN).players[0].rerolls, None);
}

/// MR-6
#[test]
fn a_reroll_is_spent_only_on_a_roll_to_hit_wound_or_penetrate() {
    let mut scene = deployed(&[]);
    assert_eq!(scene.options(BO, "spend-reroll"), ["to-hit", "to-wound", "to-penetrate"]);
    scene.say(BO, "spend-reroll", "to-wound").logs("on a roll to wound. The new result stands.");
}

/// MR-7, MR-8, MR-9
#[test]
fn a_reroll_is_to_hand_for_both_players_all_turn_with_its_conditions() {
    assert!(!deploying().offers(ANN, "spend-reroll"));
    let scene = deployed(&[]);
    for seat in [ANN, BO] {
        let help = scene.request(seat, "spend-reroll").ask.help.join(" ");
        says(&help, "leave any that were rerolled already");
        says(&help, "one Initiative step");
        says(&help, "before any other die is rolled");
    }
}

/// MR-19
#[test]
fn deployed_cards_open_while_reserves_and_passengers_stay_hidden() {
    let mut scene = deployed(&[("Pikes", "reserve"), ("Gun", "reserve"), ("Guard", "embarked")]);
    assert_eq!(seen_by_bo(&scene), ["Captain", "Gun", "Rifles", "Wagon"]);
    assert!(!json!(scene.view(BO)).to_string().contains("Guard"));

    mark(&mut scene, "Guard", "deployed");
    mark(&mut scene, "Guard", "embarked");
    assert_eq!(seen_by_bo(&scene), ["Captain", "Guard", "Gun", "Rifles"], "once seen, it is known");
}

/// MR-19
#[test]
fn a_character_may_hide_in_another_cards_transport() {
    let scene = deployed(&[("Captain", "embarked")]);
    assert_eq!(seen_by_bo(&scene), ["Gun", "Pikes", "Rifles", "Wagon"]);
}

/// MR-19
#[test]
fn a_reserve_opens_as_it_arrives_but_its_passengers_do_not() {
    let mut scene = deployed(&[("Pikes", "reserve"), ("Guard", "reserve")]);
    scene.until("reserves").roll(ANN, "reserves", &[4]).roll(ANN, "reserves", &[4]);
    assert_eq!(seen_by_bo(&scene), ["Captain", "Gun", "Pikes", "Rifles", "Wagon"]);
}

/// MR-19
#[test]
fn a_card_seen_before_an_undo_stays_known_and_is_listed_once() {
    let mut scene = deployed(&[("Pikes", "reserve")]);
    let before = seen_by_bo(&scene);
    mark(&mut scene, "Pikes", "deployed");
    let opened = seen_by_bo(&scene);
    assert_ne!(opened, before);
    scene.say(ANN, "undo", true).say(BO, "consent", "yes");
    assert_eq!(seen_by_bo(&scene), opened);
    mark(&mut scene, "Pikes", "deployed");
    assert_eq!(seen_by_bo(&scene), opened);
}

/// MR-11
#[test]
fn auxiliaries_stay_hidden_after_the_game_unless_both_agree() {
    let mut scene = game(patrol(&["Spare: elites 50 aux"])).start();
    scene.until("turn").say(ANN, "concede", true);
    let spare = |scene: &Scene| seen_by_bo(scene).contains(&"Spare".into());
    assert!(!spare(scene.say(BO, "open-lists", true).say(ANN, "agree", "no")));
    assert!(spare(scene.say(BO, "open-lists", true).say(ANN, "agree", "yes")));
}
