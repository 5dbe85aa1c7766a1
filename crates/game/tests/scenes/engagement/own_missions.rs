//! Missions that a club has written, at the table. Ann has the club's, and Bo has Firebase.

use serde_json::{Value, json};

use super::*;
use crate::scene::says;

/// The missions have just been rolled on a D12.
fn playing(objectives: Value) -> Scene {
    let mut table = vec!["firebase"; 12];
    table[11] = "last-stand";
    let plan = game()
        .set("missions.last-stand", json!({ "name": "Last Stand", "objectives": objectives }))
        .set("engagement.mission_dice", "D12")
        .set("engagement.missions", table);
    let mut scene = plan.start();
    scene.until("roll-off").won_by(ANN).until("mission-roll");
    scene.roll(ANN, "mission-roll", &[12]).roll(BO, "mission-roll", &[1]);
    scene
}

fn anns_vp(scene: &Scene, findings: Value) -> f64 {
    let mut scene = scene.clone();
    scene.until("turn").say(ANN, "time", true).until("reckon");
    scene.say(BO, "reckon", findings).finish().vp(ANN)
}

/// RE-8, RE-20
#[test]
fn a_twelfth_mission_is_rolled_briefed_and_scored() {
    let mut scene = playing(json!([{ "control": 3, "of": "any", "vp": 8 }]));
    scene.logs("Ann's mission is Last Stand.").logs("Bo's mission is Firebase.");
    says(&orders(&scene, ANN), "Last Stand: up to 8 VP\nControl any three markers: 8 VP.");
    assert_eq!(anns_vp(&scene, json!({ "marker-1": "0", "marker-2": "0" })), 0.0);
    assert_eq!(anns_vp(&scene, json!({ "marker-1": "0", "marker-2": "0", "marker-4": "0" })), 8.0);
}

/// RE-9, RE-11, RE-18: the Warlord is not paid for again as a secondary.
#[test]
fn each_feat_of_a_mission_is_asked_about_and_paid() {
    let scene = playing(json!([
        { "achieve": "raid", "vp": 2 },
        { "achieve": "outnumber", "vp": 5 },
        { "achieve": "slay-warlord", "vp": 10 },
    ]));
    assert_eq!(anns_vp(&scene, json!({ "raiders-0": 2, "defenders-0": 1, "attackers-0": 1 })), 2.0);
    assert_eq!(anns_vp(&scene, json!({ "defenders-0": 1, "warlord-0": true })), 15.0);
}

/// RE-10
#[test]
fn a_mission_destroys_no_more_markers_than_it_asks_for() {
    let mut scene = playing(json!([{ "demolish": 1 }, { "control": 1, "of": "enemy" }]));
    scene.until("turn").say(ANN, "demolish-2", true);
    assert!(!scene.offers(ANN, "demolish-4"));
    assert_eq!(anns_vp(&scene, json!({ "marker-4": "0" })), 8.0);
}

/// RE-17
#[test]
fn a_die_is_rolled_for_each_target_marker() {
    let mut scene = playing(json!([{ "control": 3, "of": "targets" }]));
    for face in [4, 4, 1, 2] {
        scene.roll(ANN, "target-roll", &[face]);
    }
    scene.logs("Ann must control markers 1, 2 and 4.");
}
