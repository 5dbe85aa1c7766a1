//! A squad and its dedicated transport share a card, and score apart.

use engine::Shape;
use serde_json::json;

use crate::{
    fourth::deploying,
    lists::patrol,
    scene::{ANN, BO, Plan, Scene, plan, says},
};

/// A squad of 160 points with a transport of 40.
const GUARD: &str = "Guard: elites 200 x10 WS3 BS3 S3 T3 W1 I3 A1 Ld7 in:Wagon =40";

/// Ann's fourth card is this one. Both have three more, of 100 points each.
fn game(card: &str) -> Plan {
    plan("4th", &[]).with("points", 1000).lists(patrol(&[card]), patrol(&[]))
}

fn ended(plan: &Plan, mission: &str) -> Scene {
    let mut scene = deploying(plan, mission, "gamma");
    scene.say(ANN, "time", true).until("casualties").accept(BO, "casualties");
    scene
}

fn labels(shape: &Shape) -> Vec<&str> {
    match shape {
        Shape::Many { options, .. } => options.iter().map(|it| it.label.as_str()).collect(),
        Shape::Form { fields, .. } => labels(&fields[0].shape),
        shape => panic!("there are no options in {shape:?}"),
    }
}

/// 4E-6
#[test]
fn each_unit_on_a_card_gives_away_its_own_cost() {
    let cases = [
        (json!({ "a4": "destroyed" }), 160.0),
        (json!({ "a4-2": "destroyed" }), 40.0),
        (json!({ "a4": "weakened", "a4-2": "destroyed" }), 120.0),
        (json!({ "a4": "destroyed", "a4-2": "weakened" }), 180.0),
        (json!({ "a4": "weakened", "a4-2": "weakened" }), 100.0),
        (json!({ "a4": "destroyed", "a4-2": "destroyed" }), 200.0),
    ];
    for (fates, vp) in cases {
        let mut scene = ended(&game(GUARD), "cleanse");
        assert_eq!(scene.say(ANN, "casualties", fates.clone()).finish().vp(BO), vp, "{fates}");
    }
}

/// 4E-6
#[test]
fn a_unit_can_be_marked_apart_during_the_battle() {
    let mut scene = deploying(&game(GUARD), "cleanse", "gamma");
    scene.until("turn").say(ANN, "mark-a4", "destroyed-1").logs("Ann's Guard: now destroyed.");
    assert_eq!(scene.vp(BO), 160.0);
    assert_eq!(scene.cards(BO, ANN)[3].states, ["Guard destroyed"]);
    assert_eq!(scene.clone().finish().vp(BO), 160.0, "the last form remembers it");
    assert_eq!(scene.say(ANN, "mark-a4", "destroyed-2").vp(BO), 200.0);
    assert_eq!(scene.say(ANN, "mark-a4", "intact-1").vp(BO), 40.0);
}

/// 4E-6
#[test]
fn the_losses_of_a_tracked_squad_score_though_its_transport_lives() {
    for (lost, running, vp) in [(5, 0.0, 0.0), (6, 0.0, 80.0), (10, 160.0, 160.0)] {
        let mut scene = deploying(&game(GUARD), "cleanse", "gamma");
        scene.until("turn").say(ANN, "casualties", "a4u1");
        scene.say(ANN, "losses", json!({ "lost-1": lost }));
        assert_eq!(scene.vp(BO), running);
        scene.say(ANN, "time", true).play_while(|scene| !scene.log(None).contains("The reckoning"));
        assert_eq!(scene.finish().vp(BO), vp, "{lost} lost");
    }
}

/// 4E-6
#[test]
fn the_owner_gives_a_cost_that_the_list_does_not_split_if_it_matters() {
    let unsplit = game("Guard: elites 200 x10 in:Wagon");
    let mut whole = ended(&unsplit, "cleanse");
    whole.say(ANN, "casualties", json!({ "a4": "destroyed", "a4-2": "destroyed" }));
    assert_eq!((whole.asked("unit-costs"), whole.vp(BO)), (vec![], 200.0));

    let mut scene = ended(&unsplit, "cleanse");
    scene.say(ANN, "casualties", json!({ "a4": "destroyed" }));
    assert_eq!(scene.asked("unit-costs"), [ANN]);
    says(&scene.refusal(ANN, "unit-costs", json!({ "a4-2": 201 })), "Wagon");
    assert_eq!(scene.say(ANN, "unit-costs", json!({ "a4-2": 55 })).finish().vp(BO), 145.0);
}

/// 4E-6
#[test]
fn a_squad_scores_without_its_transport_and_a_transport_never_does() {
    let cases = [
        (json!({}), vec!["Captain", "Rifles", "Pikes", "Guard"], 360.0),
        (json!({ "a4-2": "destroyed" }), vec!["Captain", "Rifles", "Pikes", "Guard"], 360.0),
        (json!({ "a4": "destroyed" }), vec!["Captain", "Rifles", "Pikes"], 200.0),
    ];
    for (fates, offered, vp) in cases {
        let mut scene = ended(&game(GUARD), "seek-and-destroy");
        scene.say(ANN, "casualties", fates);
        assert_eq!(labels(&scene.request(ANN, "reckon").shape), offered);
        assert_eq!(scene.finish().vp(ANN), vp);
    }
}

/// 4E-6
#[test]
fn an_independent_character_is_not_offered_as_a_scoring_unit() {
    let mut scene = ended(&game("Seer: elites 60 +Independent_Character"), "take-and-hold");
    scene.accept(ANN, "casualties");
    assert_eq!(labels(&scene.request(ANN, "reckon").shape), ["Captain", "Rifles", "Pikes"]);
}

/// 4E-6, MR-19
#[test]
fn hidden_passengers_score_under_their_own_name_which_only_their_owner_sees() {
    let plan = game(GUARD).with("modules", json!(["master-roster"]));
    let mut scene = plan.start();
    scene.say(ANN, "mission", "take-and-hold").say(ANN, "level", "gamma");
    let guard = scene.until("roll-off").won_by(ANN).id(ANN, "Guard");
    // Troops outrank Elites, so a roll of 1 spies one of those.
    scene.roll(BO, "intelligence", &[1]).until("deploy").say(ANN, "time", true).until("casualties");
    scene.say(ANN, "casualties", json!({ format!("{guard}-2"): "weakened" })).until("scorers");

    assert_eq!(scene.asked("scorers"), [ANN]);
    let request = scene.request(ANN, "scorers");
    assert!(
        labels(&request.shape).contains(&"Guard") && !labels(&request.shape).contains(&"Wagon")
    );
    assert!(!json!(scene.view(BO)).to_string().contains("Guard"));
    scene.say(ANN, "scorers", json!([guard])).finish().logs("Wagon weakened");
    assert_eq!([scene.vp(ANN), scene.vp(BO)], [160.0, 20.0]);
    assert!(!(json!(scene.view(BO)).to_string() + &scene.log(BO)).contains("Guard"));
}
