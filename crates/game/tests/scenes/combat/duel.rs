//! The Duel and the Dog Pile.

use super::*;
use crate::scene::says;

fn even() -> Plan {
    brink(&[pikes(), squad("Bows", "", 5)], &[mob(), squad("Brutes", "", 5)])
}

fn with_rule(anns: &str, bos: &str) -> Plan {
    brink(&[pikes().rule(anns)], &[mob().rule(bos)])
}

fn duelling(plan: &Plan) -> Scene {
    let mut scene = charged(plan);
    scene.accept(ANN, "challenge").on_to("duel").say(ANN, "duel", "yes").say(BO, "duel", "yes");
    scene
}

/// The second round, in Bo's turn, has been called.
fn second_round(plan: &Plan) -> Scene {
    let mut scene = duelling(plan);
    assert!(scene.asked("dog-pile").is_empty());
    scene.wounds(json!({})).turn_of(BO).say(BO, "fight-1", true);
    scene
}

/// Bo has piled in, and Ann's Sergeant stands alone.
fn last_stand(plan: &Plan) -> Scene {
    let mut scene = second_round(plan);
    scene.say(BO, "dog-pile", "yes").say(ANN, "answer-dog-pile", "alone");
    scene
}

/// CH-14
#[test]
fn neither_player_can_force_a_duel() {
    for (keen, loath) in [(ANN, BO), (BO, ANN)] {
        let mut scene = charged(&even());
        scene.on_to("duel").say(keen, "duel", "yes").say(loath, "duel", "no");
        says(&scene.state_of("Champions"), "strike only each other");
    }
}

/// CH-15
#[test]
fn only_the_champions_fight_a_duel_with_no_tally_and_no_check() {
    let mut scene = duelling(&even());
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 3).passes(ANN, "to-wound", 2);
    scene.passes(BO, "save", 0).passes(BO, "to-hit", 0).logs("the Duel goes on");
    assert!(scene.is_idle());
    says(&scene.state_of("Mob"), "Boss on 1 of 3 wounds. Locked in Combat 1");
}

/// CH-15
#[test]
fn a_duel_can_be_neither_shot_at_nor_charged() {
    let mut scene = duelling(&even());
    scene.wounds(json!({})).turn_of(BO);
    assert_eq!(scene.labels(BO, "shoot"), ["Brutes", "Another unit"]);
    for deed in ["shoot", "charge"] {
        assert_eq!(
            scene.clone().pick(BO, deed, "Brutes").labels(BO, "target"),
            ["Bows", "Another unit"]
        );
    }
}

/// CH-15
#[test]
fn a_duel_in_which_neither_can_hurt_the_other_is_called_endless_and_the_game_goes_on() {
    let granite = "WS4 BS4 S3 T8 W3 I5 A2 Ld9";
    let mut scene = duelling(&brink(&[pikes().stats(0, granite)], &[mob().stats(0, granite)]));
    scene.say(ANN, "blows", "dice").logs("the Duel is endless").finish();
    // CH-17: the game ended first.
    assert_eq!((scene.vp(ANN), scene.vp(BO)), (0.0, 0.0));
}

/// CH-16, CH-17
#[test]
fn the_winner_scores_and_consolidates_on_two_dice_and_the_losers_unit_falls_back_unswept() {
    let mut scene = duelling(&even());
    scene.wounds(json!({ "d1-champion": "slain" }));
    assert_eq!((scene.vp(ANN), scene.vp(BO)), (1.0, 0.0));
    assert!(scene.asked("morale").is_empty() && scene.asked("sweep").is_empty());
    scene.roll(BO, "fall-back", &[1, 2]).roll(ANN, "consolidate", &[6, 1]).logs("consolidate 6\"");
    assert!(!scene.offers(BO, "rally-2"));
    scene.turn_of(BO).say(BO, "rally-2", true).needs(BO, "regroup", 1, "9 or less");
    assert_eq!(scene.roll(BO, "regroup", PASS).state_of("Mob"), "9 of 10 models. Has regrouped.");
}

/// CH-16
#[test]
fn a_unit_that_falls_back_off_the_table_is_lost() {
    let mut scene = duelling(&even());
    scene.wounds(json!({ "d1-champion": "slain" })).turn_of(ANN);
    scene.pick(BO, "update", "Mob").say(BO, "change", "gone");
    assert_eq!(scene.cards(None, BO)[0].status, Some(rules::battle::Status::Destroyed));
}

/// CH-3, CH-16, CH-17
#[test]
fn the_fearless_fall_back_from_a_duel_and_regroup_unasked_and_consolidate_on_one_die() {
    for losers in ["Fearless", "And They Shall Know No Fear"] {
        let mut scene = duelling(&with_rule("Fearless", losers));
        scene.wounds(json!({ "d1-champion": "slain" })).roll(BO, "fall-back", &[1, 2]).roll(
            ANN,
            "consolidate",
            &[4],
        );
        assert_eq!(scene.vp(ANN), 1.0);
        scene.turn_of(BO).say(BO, "rally-2", true).logs("Bo's Mob regrouped");
    }
}

/// CH-17
#[test]
fn if_both_duellists_die_nobody_scores_and_both_units_fall_back() {
    let mut scene = duelling(&even());
    scene.wounds(json!({ "a1-champion": "slain", "d1-champion": "slain" }));
    assert!(scene.accept(ANN, "fall-back").accept(BO, "fall-back").is_idle());
    assert_eq!((scene.vp(ANN), scene.vp(BO)), (0.0, 0.0));
}

/// CH-17
#[test]
fn two_duels_run_at_once_and_each_scores() {
    let mut scene = battle(&brink(
        &[pikes(), squad("Bows", "Reeve", 5)],
        &[mob(), squad("Brutes", "Chief", 5)],
    ));
    scene.charge(ANN, "Pikes", "Mob").charge(ANN, "Bows", "Brutes");
    scene.say(ANN, "fight-1", true).say(ANN, "fight-2", true);
    assert_eq!(scene.asked("challenge"), [ANN, ANN]);
    for _ in 0..2 {
        scene
            .accept(ANN, "challenge")
            .accept(BO, "answer-challenge")
            .say(ANN, "duel", "yes")
            .say(BO, "duel", "yes");
        scene
            .wounds(json!({ "d1-champion": "slain" }))
            .accept(BO, "fall-back")
            .accept(ANN, "consolidate");
    }
    assert_eq!(scene.vp(ANN), 2.0);
}

/// CH-18
#[test]
fn from_the_second_round_the_player_whose_turn_it_is_may_pile_in_first() {
    let mut scene = second_round(&even());
    assert_eq!(scene.asked("dog-pile"), [BO]);
    assert_eq!(scene.say(BO, "dog-pile", "no").asked("dog-pile"), [ANN]);
    says(&scene.say(ANN, "dog-pile", "no").state_of("Champions"), "duel to the death");
}

/// CH-18, CH-19
#[test]
fn an_answered_dog_pile_is_an_ordinary_combat_and_the_shame_outlasts_it() {
    let mut scene = second_round(&even());
    scene.say(BO, "dog-pile", "yes").say(ANN, "answer-dog-pile", "join");
    scene.wounds(json!({ "d1-1": 3, "a1-2": 1 })).logs("The tally is 3-1 to Ann").checks_on(BO, 3);
    scene
        .roll(BO, "morale", FAIL)
        .roll(ANN, "sweep", &[1])
        .roll(BO, "sweep", &[6])
        .turn_of(BO)
        .logs("Combat 1 is over");
    says(&scene.state_of("Mob"), "Demoralized for the rest of the game");
    assert_eq!((scene.spirits("Pikes"), scene.vp(ANN)), (STEADY, 0.0));
}

/// CH-3, CH-18, CH-19
#[test]
fn the_fearless_pile_in_and_are_answered_at_no_cost_to_anyone() {
    let mut scene = second_round(&with_rule("Fearless", "Fearless"));
    scene
        .say(BO, "dog-pile", "yes")
        .say(ANN, "answer-dog-pile", "join")
        .wounds(json!({ "d1-1": 3 }));
    assert!(scene.is_idle());
    assert_eq!((scene.spirits("Mob"), scene.vp(ANN)), (STEADY, 0.0));
}

/// CH-18, CH-20
#[test]
fn a_champion_with_no_onlookers_cannot_pile_in_and_must_stand_alone() {
    let mut scene = second_round(&brink(&[squad("Pikes", "Sergeant", 0)], &[mob()]));
    assert!(scene.clone().say(BO, "dog-pile", "no").asked("dog-pile").is_empty());
    scene.say(BO, "dog-pile", "yes").logs("Sergeant stands alone");
}

/// CH-20
#[test]
fn all_of_them_may_strike_the_one_who_stands_alone_and_his_unit_keeps_cheering() {
    let mut scene = last_stand(&even());
    says(&scene.state_of("Pikes"), "Sergeant only: Inspired for the rest of the game");
    scene.say(ANN, "blows", "dice").needs(ANN, "to-hit", 2, "3+").passes(ANN, "to-hit", 0);
    assert!(scene.offers(ANN, "get-im-boss"));
    assert!(!scene.passes(BO, "to-hit", 0).offers(BO, "get-im-boss"));
    says(&scene.request(BO, "to-hit").ask.text, "Mob at Sergeant");
    assert!(scene.needs(BO, "to-hit", 9, "5+").passes(BO, "to-hit", 0).is_idle());
}

/// CH-20
#[test]
fn he_scores_2_if_the_enemy_flees_or_is_destroyed_and_nothing_while_it_holds() {
    let mut scene = last_stand(&even());
    scene.wounds(json!({ "d1-2": 2 })).logs("The tally is 2-0").checks_on(BO, 3);
    assert_eq!(scene.clone().roll(BO, "morale", PASS).vp(ANN), 0.0);
    for runs in [1, 6] {
        let mut scene = scene.clone();
        scene
            .roll(BO, "morale", FAIL)
            .roll(ANN, "sweep", &[1])
            .roll(BO, "sweep", &[runs])
            .turn_of(BO);
        assert_eq!((scene.vp(ANN), scene.spirits("Pikes")), (2.0, INSPIRED));
    }
}

/// CH-3, CH-20
#[test]
fn a_fearless_champion_stands_alone_uninspired_and_must_destroy_a_fearless_enemy() {
    let mut scene = last_stand(&with_rule("Fearless", "Fearless"));
    assert_eq!(scene.spirits("Pikes"), STEADY);
    assert_eq!(scene.wounds(json!({ "d1-champion": "slain" })).vp(ANN), 0.0);
    scene.turn_of(ANN).say(ANN, "fight-1", true).wounds(json!({ "d1-1": 9 }));
    assert_eq!(scene.roll(ANN, "consolidate", &[3]).vp(ANN), 2.0);
}

/// CH-20
#[test]
fn he_stays_inspired_though_he_fails_a_check() {
    let mut scene = last_stand(&even());
    scene.wounds(json!({ "a1-champion": "2" })).checks_on(ANN, 7).roll(ANN, "morale", FAIL);
    scene
        .roll(ANN, "morale-again", FAIL)
        .roll(BO, "sweep", &[1])
        .roll(ANN, "sweep", &[6])
        .turn_of(BO);
    assert_eq!((scene.spirits("Pikes"), scene.vp(ANN), scene.vp(BO)), (INSPIRED, 0.0, 0.0));
}

/// CH-20
#[test]
fn if_he_dies_nobody_scores_and_his_unit_falls_back_fearless_or_not() {
    for plan in [even(), with_rule("Fearless", "Fearless")] {
        let mut scene = last_stand(&plan);
        scene
            .wounds(json!({ "a1-champion": "slain", "d1-2": 5 }))
            .accept(ANN, "fall-back")
            .accept(BO, "consolidate");
        assert_eq!(scene.state_of("Pikes"), "9 of 10 models. Falling back.");
        assert_eq!((scene.vp(ANN), scene.vp(BO)), (0.0, 0.0));
    }
}

/// CH-20
#[test]
fn after_a_last_stand_the_heros_inspiration_is_not_his_units() {
    let mut scene = last_stand(&even());
    let mut beaten = scene.clone();
    beaten.wounds(json!({ "a1-champion": "1" })).roll(ANN, "morale", FAIL);
    assert_eq!(beaten.asked("morale-again"), [ANN]);

    scene.wounds(json!({ "d1-champion": "slain", "d1-2": 9 })).turn_of(BO);
    scene.turn_of(ANN).turn_of(BO);
    scene.pick(ANN, "casualties", "Pikes").say(ANN, "losses", json!({ "lost-2": 3 }));
    scene.say(BO, "turn", true).roll(ANN, "morale", FAIL);
    assert_eq!(scene.asked("fall-back"), [ANN]);
}
