//! 6th edition's own challenges, in a game without the Brink Method.

use super::*;
use crate::scene::says;

fn issued(anns: Squad, bos: Squad) -> Scene {
    let mut scene = fighting("6th", anns, bos);
    scene.say(ANN, "challenge", "challenge-1");
    scene
}

fn accepted() -> Scene {
    let mut scene = issued(pikes(), mob());
    scene.say(BO, "answer-challenge", "accept-1");
    scene
}

/// 6E-6
#[test]
fn the_player_whose_turn_it_is_has_the_first_option_in_any_round_and_4th_edition_has_none() {
    let mut scene = fighting("6th", pikes(), mob());
    scene.say(ANN, "challenge", "no").say(BO, "challenge", "no").wounds(json!({}));
    assert_eq!(scene.turn_of(BO).say(ANN, "fight-1", true).asked("challenge"), [BO]);
    assert_eq!(scene.say(BO, "challenge", "no").asked("challenge"), [ANN]);
    assert!(fighting("4th", pikes(), mob()).asked("challenge").is_empty());
}

/// 6E-6
#[test]
fn the_pair_strike_only_each_other_and_no_wound_spills_over() {
    let mut scene = issued(pikes(), mob().stats(0, "WS4 BS4 S4 T4 W1 I1 A2 Ld10"));
    assert!(scene.say(BO, "answer-challenge", "accept-1").asked("duel").is_empty());
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 3).passes(ANN, "to-wound", 3);
    scene.passes(ANN, "to-hit", 0).passes(BO, "to-hit", 0).logs("The tally is 1-0 to Ann");
    says(&scene.checks_on(BO, 8).state_of("Mob"), "9 of 10 models");
}

/// 6E-6
#[test]
fn their_wounds_count_once_and_a_slain_champion_does_not_decide_the_round() {
    let mut scene = accepted();
    scene.wounds(json!({ "d1-champion": "slain", "a1-2": 5 })).logs("The tally is 5-3 to Bo");
    scene.checks_on(ANN, 7).roll(ANN, "morale", PASS);
    assert_eq!([scene.spirits("Pikes"), scene.spirits("Mob")], [STEADY; 2]);
}

/// 6E-6
#[test]
fn one_who_refuses_makes_no_attacks_and_lends_no_leadership_for_that_round() {
    let cowards = mob().stats(1, "WS3 BS3 S3 T3 W1 I3 A1 Ld6");
    let mut scene = issued(pikes(), cowards);
    scene.say(BO, "answer-challenge", "refuse-1").say(ANN, "blows", "dice");
    scene.passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1).passes(ANN, "to-hit", 0);
    scene
        .needs(BO, "to-hit", 8, "4+")
        .passes(BO, "to-hit", 0)
        .checks_on(BO, 5)
        .roll(BO, "morale", PASS);
    scene.turn_of(BO).say(BO, "fight-1", true).say(BO, "challenge", "no").say(
        ANN,
        "challenge",
        "no",
    );
    scene.wounds(json!({ "d1-2": 1 })).checks_on(BO, 8);
}

/// 6E-6
#[test]
fn the_challenger_names_who_sits_out_and_a_lone_character_cannot_refuse() {
    let mut two = mob();
    let second = json!({ "name": "Shaman", "type": "Character", "stats": LEADER });
    two.0["units"][0]["models"].as_array_mut().unwrap().push(second);
    let mut scene = issued(pikes(), two);
    scene
        .say(BO, "answer-challenge", "refuse-1")
        .say(ANN, "sit-out", "sit-out-2")
        .logs("Shaman makes no attacks");
    issued(pikes(), squad("Mob", "Boss", 0)).logs("is alone, and so must accept");
}

/// 6E-6
#[test]
fn five_onlookers_give_a_reroll_against_a_lone_enemy() {
    let mut scene = issued(pikes(), squad("Mob", "Boss", 0));
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 0);
    assert_eq!(scene.request(ANN, "get-im-boss").ask.rule, Some("6E-6"));
}

/// 6E-6
#[test]
fn a_glorious_intervention_costs_the_one_replaced_nothing() {
    let mut two = mob();
    let second = json!({ "name": "Shaman", "type": "Character", "stats": LEADER });
    two.0["units"][0]["models"].as_array_mut().unwrap().push(second);
    let mut scene = issued(pikes(), two);
    scene
        .say(BO, "answer-challenge", "accept-1")
        .wounds(json!({}))
        .turn_of(BO)
        .say(BO, "fight-1", true);
    scene.say(BO, "intervene", "step-in-1").roll(BO, "initiative-test", &[5]);
    assert_eq!(scene.logs("Shaman takes the place of Boss").asked("blows"), [ANN, BO]);
}
