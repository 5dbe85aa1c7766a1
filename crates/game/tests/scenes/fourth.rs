//! 4th edition's five standard missions.

use serde_json::{Value, json};

use crate::{
    lists::patrol,
    scene::{ANN, BO, Plan, Scene, plan, says},
};

const MISSIONS: [&str; 5] =
    ["cleanse", "secure-and-control", "seek-and-destroy", "recon", "take-and-hold"];

/// At 1200 points. In each list the Rifles and Pikes cost 100 and the Gun 250.
fn game() -> Plan {
    let army = || patrol(&["Gun: heavy 250 vehicle"]);
    plan("4th", &[]).with("points", 1200).lists(army(), army())
}

/// Ann has picked her zone. In Secure and Control there are five loot counters.
pub(crate) fn deploying(plan: &Plan, mission: &str, level: &str) -> Scene {
    let mut scene = plan.start();
    scene.say(BO, "mission", mission).say(ANN, "level", level).say(ANN, "terrain", "done");
    if mission == "secure-and-control" {
        scene.roll(ANN, "loot", &[3]).accept(BO, "place-loot").logs("5 loot counters");
    }
    scene.won_by(ANN).accept(ANN, "zone");
    scene
}

fn result(scene: &mut Scene, counts: Value) -> String {
    scene.until("reckon").say(ANN, "reckon", counts).view(None).result.unwrap().text.clone()
}

#[test]
fn a_d6_picks_the_mission_and_another_the_level() {
    let names = ["Cleanse", "Secure and Control", "Seek and Destroy", "Recon", "Take and Hold"];
    for (roll, (name, level)) in
        (1..).zip(names.iter().zip(["Alpha", "Alpha", "Gamma", "Gamma", "Omega"]))
    {
        let mut scene = game().start();
        scene.say(ANN, "mission", "roll").roll(ANN, "mission-roll", &[roll]);
        scene.say(ANN, "level", "roll").roll(ANN, "level-roll", &[roll]);
        scene.logs(&format!("The mission is {name}.")).logs(&format!("The level is {level}."));
    }
}

#[test]
fn on_a_6_the_winner_of_a_strategy_roll_picks_the_mission() {
    let mut scene = game().start();
    scene.say(ANN, "mission", "roll").roll(ANN, "mission-roll", &[6]).won_by(BO);
    assert_eq!(scene.asked("mission"), [BO]);
    assert_eq!(scene.options(BO, "mission"), MISSIONS);
}

#[test]
fn each_mission_has_its_zones_and_says_who_places_first() {
    let advice = [
        [r#"more than 6" from the centre"#, "Bo first", r#"18" from the enemy"#],
        [r#"within 12" of"#, "Ann first", "Heavy Support, Troops, Elites, HQ, then Fast Attack"],
        [r#"within 15" of"#, "Bo first", r#"24" from the enemy"#],
        [r#"within 15" of"#, "Bo first", r#"18" from the enemy"#],
        [r#"within 12" of"#, "Ann first", "Take turns"],
    ];
    for (mission, advice) in MISSIONS.into_iter().zip(advice) {
        let help = deploying(&game(), mission, "alpha").request(BO, "deploy").ask.help.join(" ");
        advice.iter().for_each(|words| says(&help, words));
    }
}

#[test]
fn at_alpha_the_objective_alone_decides_after_six_turns() {
    for mission in MISSIONS {
        let mut scene = deploying(&game(), mission, "alpha");
        scene.until("turn").say(ANN, "mark-a4", "destroyed").until("reckon");
        assert_eq!(scene.view(None).turn.unwrap().number, 6);
        assert!(!scene.log(None).contains("Dusk"));
        says(&result(&mut scene.clone(), json!({ "0": 2, "1": 1 })), "Ann wins, 2 to 1");
        says(&result(&mut scene, json!({ "0": 2, "1": 2 })), "A draw");
    }
}

#[test]
fn above_alpha_the_score_is_casualties_plus_the_missions_bonus() {
    let gun_and_rifles = || json!({ "0": ["a2", "a4"], "1": [] });
    let bonuses = [
        (json!({ "0": 3 }), 900.0),
        (json!({ "0": 2 }), 480.0),
        (gun_and_rifles(), 350.0),
        (gun_and_rifles(), 350.0),
        (gun_and_rifles(), 350.0),
    ];
    for level in ["gamma", "omega"] {
        for (mission, (counts, bonus)) in MISSIONS.into_iter().zip(bonuses.clone()) {
            let mut scene = deploying(&game(), mission, level);
            scene.say(ANN, "time", true).until("casualties");
            scene.say(BO, "casualties", json!({ "b2": "destroyed", "b4": "weakened" }));
            result(scene.say(ANN, "casualties", json!({ "a1": "weakened" })), counts);
            assert_eq!([scene.vp(ANN), scene.vp(BO)], [100.0 + 125.0 + bonus, 50.0], "{mission}");
        }
    }
}

#[test]
fn a_lead_under_a_tenth_of_the_points_is_a_draw() {
    for (losses, verdict) in [(149, "A draw"), (150, "Ann wins"), (151, "Ann wins")] {
        let mut scene = deploying(&plan("4th", &[]), "cleanse", "gamma");
        scene.say(ANN, "time", true).until("casualties");
        says(&result(scene.say(BO, "casualties", json!({ "vp": losses })), json!({})), verdict);
    }
}

#[test]
fn no_more_quarters_can_be_held_than_there_are() {
    let mut scene = deploying(&game(), "cleanse", "alpha");
    scene.say(ANN, "time", true).until("reckon");
    says(&scene.refusal(ANN, "reckon", json!({ "0": 3, "1": 2 })), "there are only 4");
}

#[test]
fn only_omega_runs_on_with_a_4_then_a_5_then_a_6() {
    let cases = [("gamma", &[][..], 6), ("omega", &[3], 6), ("omega", &[4, 4], 7)];
    for (level, rolls, turns) in
        cases.into_iter().chain([("omega", &[4, 5, 5][..], 8), ("omega", &[4, 5, 6], 9)])
    {
        let mut scene = deploying(&game(), "recon", level);
        for roll in rolls {
            let roller = scene.until("go-on").asked("go-on")[0];
            scene.roll(roller, "go-on", &[*roll]);
        }
        let view = scene.play_while(|scene| scene.asked("go-on").is_empty()).view(None);
        assert_eq!((view.finished, view.turn.unwrap().number), (true, turns));
    }
}

#[test]
fn dusk_and_dawn_darkens_the_first_turn_on_a_1_and_the_sixth_on_a_6() {
    for (roll, expected) in [(1, vec![1]), (2, vec![]), (5, vec![]), (6, vec![6])] {
        let (mut scene, mut nights) = (deploying(&game(), "recon", "gamma"), Vec::new());
        scene.until("dusk-and-dawn").roll(ANN, "dusk-and-dawn", &[roll]).play_while(|scene| {
            nights.extend(scene.view(None).turn.filter(|turn| turn.night).map(|turn| turn.number));
            true
        });
        nights.dedup();
        assert_eq!(nights, expected);
    }
}

#[test]
fn reserves_need_a_4_on_turn_2_a_3_on_turn_3_and_a_2_after() {
    let mut scene = deploying(&game(), "recon", "omega");
    scene.say(ANN, "deploy", json!({ "a4": "reserve" }));
    for (turn, needs) in [(2, 4), (3, 3), (4, 2), (5, 2)] {
        assert_eq!(scene.until("reserves").view(None).turn.unwrap().number, turn);
        scene.clone().roll(ANN, "reserves", &[needs]).logs("Gun: now on the table");
        assert!(!scene.roll(ANN, "reserves", &[needs - 1]).log(None).contains("now on the table"));
    }
}
