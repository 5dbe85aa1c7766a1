//! 6th edition's army, Warlords, night and reserves.

use serde_json::json;

use crate::{
    engagement::{HOLD_OUT, game, ordered},
    lists::patrol,
    scene::{ANN, BO, Plan, Scene, plan, says},
};

fn mustering(points: u32, more: &[&str]) -> Plan {
    plan("6th", &["master-roster"]).with("points", points).lists(patrol(more), patrol(&[]))
}

/// Ann has rolled this Strategic trait, and Bo one that changes no roll.
fn with_strategic_trait(roll: u8) -> Scene {
    let mut scene = ordered(&game().lists(patrol(&[]), patrol(&[])), HOLD_OUT, HOLD_OUT);
    scene.say(ANN, "trait", "strategic").roll(ANN, "trait-roll", &[roll]);
    scene.say(BO, "trait", "personal").roll(BO, "trait-roll", &[1]);
    scene
}

/// Both players' Pikes are in reserve, and Ann goes first.
fn with_reserves(anns_trait: u8) -> Scene {
    let mut scene = with_strategic_trait(anns_trait);
    scene.until("deploy").say(ANN, "deploy", json!({ "a3": "reserve" }));
    scene.say(BO, "deploy", json!({ "b3": "reserve" })).say(BO, "seize", "no");
    scene
}

/// MR-1
#[test]
fn allies_need_an_hq_and_troops_of_their_own_and_keep_to_a_smaller_chart() {
    let allies = ["Seer: hq 50 allied", "Bows: troops 50 allied"];
    let with = |more: &[&str]| mustering(1500, &[&allies, more].concat());
    with(&["Lord: hq 50", "Monks: elites 50 allied", "Wall: fortification 50"]).start();
    says(&mustering(1500, &allies[..1]).refusal(), "0 allied Troops; it needs at least 1");
    says(&mustering(1500, &allies[1..]).refusal(), "0 allied HQ; it needs at least 1");
    says(&with(&[allies[0]]).refusal(), "2 allied HQ; the limit is 1");
    says(&with(&[allies[1]; 2]).refusal(), "3 allied Troops; the limit is 2");
    says(&with(&["Gun: heavy 50 allied"; 2]).refusal(), "2 allied Heavy Support; the limit is 1");
    says(&with(&["Wall: fortification 50"; 2]).refusal(), "2 Fortification; the limit is 1");
}

/// MR-1
#[test]
fn from_2000_points_a_second_detachment_is_allowed_if_its_own_minimum_is_met() {
    let guns = ["Gun: heavy 50"; 4];
    let second = [&guns[..], &["Lord: hq 50", "Bows: troops 50", "Slings: troops 50"]].concat();
    mustering(2000, &second).start();
    says(&mustering(1999, &second).refusal(), "4 Heavy Support; the limit is 3");
    says(&mustering(2000, &guns).refusal(), "4 Heavy Support; the limit is 3");
}

#[test]
fn the_warlord_is_the_primary_hq_with_the_highest_leadership() {
    let naming = |hqs: &[&str]| {
        ordered(&game().player(ANN, "roster", crate::lists::list(hqs)), HOLD_OUT, HOLD_OUT)
    };
    let ally = "Seer: hq 50 Ld10 allied";
    naming(&["Aide: hq 50 Ld8", "Lord: hq 50 Ld9", ally]).logs("Ann's Warlord is Lord.");
    let tied = naming(&["Aide: hq 50 Ld9", "Lord: hq 50 Ld9", ally]);
    assert_eq!(tied.options(ANN, "warlord"), ["a1", "a2"]);
}

#[test]
fn each_table_of_traits_has_its_six() {
    let tables = [
        ("command", ["Inspiring", "Intimidating", "Dust", "Vanguard", "Target", "Coordinated"]),
        ("personal", ["Defence", "Offence", "Manoeuvre", "Legendary", "Tenacity", "Immovable"]),
        ("strategic", ["Conqueror", "Night Attacker", "Ambush", "Genius", "Divide", "Princeps"]),
    ];
    let mut scene = ordered(&game(), HOLD_OUT, HOLD_OUT);
    scene.say(BO, "trait", "command").roll(BO, "trait-roll", &[1]);
    for (table, traits) in tables {
        for (roll, name) in (1..).zip(traits) {
            let log =
                scene.clone().say(ANN, "trait", table).roll(ANN, "trait-roll", &[roll]).log(None);
            says(log.lines().find(|line| line.starts_with("Ann's Warlord has")).unwrap(), name);
        }
    }
}

#[test]
fn night_comes_on_a_4_for_the_first_turn_or_else_for_good_from_the_fifth() {
    let is_night = |scene: &mut Scene| scene.until("turn").view(None).turn.unwrap().night;
    let mut dawn = with_strategic_trait(1);
    let mut dusk = dawn.clone();
    assert!(is_night(dawn.roll(ANN, "night", &[4])));
    dawn.play_while(|scene| scene.asked("night").is_empty());
    assert!(dawn.view(None).turn.is_some_and(|turn| !turn.night) && dawn.view(None).finished);

    assert!(!is_night(dusk.roll(ANN, "night", &[3])));
    assert_eq!(dusk.until("night").view(None).turn.unwrap().number, 5);
    assert!(is_night(dusk.roll(ANN, "night", &[4])));
    let roller = dusk.until("go-on").asked("go-on")[0];
    assert!(is_night(dusk.roll(roller, "go-on", &[6])));
}

#[test]
fn a_night_attacker_needs_no_roll() {
    with_strategic_trait(2)
        .say(ANN, "night-attack", "yes")
        .logs("The first turn is fought at night");
}

#[test]
fn reserves_arrive_on_a_3_in_turns_2_and_3_and_unasked_in_turn_4() {
    let mut scene = with_reserves(1);
    scene.until("reserves").roll(ANN, "reserves", &[2]);
    scene.until("reserves").roll(BO, "reserves", &[3]).logs("Bo's Pikes: now on the table");
    scene.until("reserves").roll(ANN, "reserves", &[2]).say(ANN, "turn", true);
    assert!(!scene.log(None).contains("Ann's Pikes: now"));
    scene.say(BO, "turn", true).logs("Turn 4").logs("Ann's Pikes: now on the table");
}

#[test]
fn divide_to_conquer_hinders_enemy_reserves_while_the_warlord_lives() {
    let mut scene = with_reserves(5);
    scene.until("reserves").roll(ANN, "reserves", &[3]);
    let needs =
        |scene: &mut Scene| scene.until("reserves").request(BO, "reserves").ask.help.concat();
    says(&needs(&mut scene.clone()), "4+");
    says(&needs(scene.say(BO, "slay-warlord", true)), "3+");
}

#[test]
fn a_strategic_genius_may_reroll_reserves_once() {
    let mut scene = with_reserves(4);
    scene.until("reserves").roll(ANN, "reserves", &[1]).say(ANN, "reroll-reserves", "reroll");
    scene.roll(ANN, "reserves-again", &[3]).logs("Ann's Pikes: now on the table");
    assert_eq!(scene.asked("turn"), [ANN]);
}

#[test]
fn in_a_mission_of_their_own_the_players_enter_the_points() {
    let mut scene = plan("6th", &[]).start();
    scene.until("turn").say(BO, "claim", json!({ "vp": 3, "for": "The relic" }));
    scene.until("reckon").say(ANN, "reckon", json!({ "0": 2 })).logs("Bo wins, 3 to 2 VP.");
}
