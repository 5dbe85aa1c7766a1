//! Quick play: a round is one card.

use super::*;

/// Some of Ann's models have charged some of Bo's.
fn about_to_fight(quick: bool, anns: u8, bos: u8) -> Scene {
    let mut scene =
        begun(&game(&[troop("Red", anns, "")], &[troop("Blue", bos, "")]).with("quick", quick));
    scene.declare(0, "charge").arrive().until(if quick { "round" } else { "contact" });
    scene
}

/// KR-39, 2E-5. The second to fight a model has one more die, and 1 more on its score.
#[test]
fn the_card_has_a_line_for_each_pair() {
    let lines = about_to_fight(true, 2, 1).to_roll(BO, "round");
    assert_eq!(lines.len(), 2);
    crate::scene::says(&lines[0], "One of Red 1 1 die +4\nwound 4+, save –, One of Blue 1 die +3");
    crate::scene::says(&lines[1], "One of Red 2 2 dice +5");
}

/// KR-41, 2E-6
#[test]
fn the_same_dice_leave_the_same_state_on_a_card_as_die_by_die() {
    let mut slow = about_to_fight(false, 2, 2);
    slow.round().throws(&[5], &[2]).roll(ANN, "to-wound", &[4]).throws(&[2], &[5]).roll(
        BO,
        "to-wound",
        &[1],
    );
    let mut quick = about_to_fight(true, 2, 2);
    quick.say(BO, "round", json!({ "pair-1": "other-1" }));
    assert_eq!(quick.stands().0, slow.stands().0);
    assert_eq!((slow.asked("break-test"), quick.asked("break-test")), (vec![BO], vec![ANN, BO]));
}

/// 2E-5
#[test]
fn a_model_that_has_fallen_can_t_fight_a_later_pair() {
    let refusal = about_to_fight(true, 2, 1).refusal(
        ANN,
        "round",
        json!({ "pair-1": "other-1", "pair-2": "charger-1" }),
    );
    crate::scene::says(&refusal, "has already fallen");
}

/// KR-39
#[test]
fn the_app_rolls_every_pair_when_it_is_asked_to() {
    let mut scene = about_to_fight(true, 3, 3);
    scene.say(ANN, "round", json!({ "then": "app" }));
    assert_eq!(scene.log(None).matches("Attack dice").count(), 6);
    assert!(!scene.awaits("attack-dice") && !scene.awaits("to-wound"));
}
