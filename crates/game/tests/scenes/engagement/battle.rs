//! From the Warlords to the result.

use dice::Distribution;
use engine::Shape;
use rules::{HouseRules, battle::turns::Length};
use serde_json::json;

use super::*;
use crate::{
    lists::{list, patrol, skirmishers},
    scene::says,
};

/// Ann's first turn.
fn fighting(plan: &Plan, anns: u8, bos: u8) -> Scene {
    let mut scene = ordered(plan, anns, bos);
    scene.until("seize").say(BO, "seize", "no");
    scene
}

fn result(scene: &Scene) -> String {
    scene.view(None).result.unwrap().text.clone()
}

/// The keys of the questions at the end.
fn reckoning(plan: &Plan, anns: u8, bos: u8) -> Vec<String> {
    let mut scene = fighting(plan, anns, bos);
    match scene.say(ANN, "time", true).until("reckon").request(ANN, "reckon").shape {
        Shape::Form { fields, .. } => fields.into_iter().map(|field| field.key).collect(),
        shape => panic!("the reckoning is a form, and not {shape:?}"),
    }
}

/// RE-21
#[test]
fn traits_night_deployment_the_barrage_and_seizing_come_in_order() {
    let mut scene = ordered(&game(), BOMBARDMENT, FIREBASE);
    for seat in [BO, ANN] {
        scene.say(seat, "trait", "command").roll(seat, "trait-roll", &[1]);
    }
    scene.roll(ANN, "night", &[3]).accept(ANN, "deploy").accept(BO, "deploy");
    scene.say(BO, "barrage-units", 0).say(BO, "seize", "yes");
    assert_eq!(scene.clone().roll(BO, "seize-roll", &[5]).asked("turn"), [ANN]);
    assert_eq!(scene.roll(BO, "seize-roll", &[6]).asked("turn"), [BO]);
}

/// RE-23
#[test]
fn the_game_goes_on_with_a_3_then_a_4_and_turn_7_is_the_last() {
    for (rolls, turns) in [(&[2][..], 5), (&[3, 3], 6), (&[3, 4], 7)] {
        let mut scene = fighting(&game(), FIREBASE, FIREBASE);
        rolls.iter().for_each(|roll| _ = scene.until("go-on").roll(BO, "go-on", &[*roll]));
        scene.play_while(|scene| scene.asked("go-on").is_empty());
        assert!(scene.view(None).finished);
        assert_eq!(scene.view(None).turn.unwrap().number, turns);
    }
}

/// RE-23
#[test]
fn five_six_and_seven_turns_are_equally_likely() {
    let house = HouseRules::default().sixth;
    let length = Length { turns: house.turns.get(), goes_on: &house.goes_on };
    let turns = Distribution::of(|dice| {
        let mut turn = 1;
        while length.goes_on(dice, turn, ANN)? {
            turn += 1;
        }
        Ok(turn)
    });
    for last in 5..=7 {
        assert!((turns.chance(|&turn| turn == last) - 1.0 / 3.0).abs() < 1e-12);
    }
}

/// RE-24
#[test]
fn assassinate_with_the_warlord_dead_and_first_blood_scores_5() {
    let mut scene = fighting(&game(), ASSASSINATE, FIREBASE);
    scene.say(ANN, "first-blood", true).say(ANN, "slay-warlord", true).finish();
    assert_eq!(result(&scene), "Ann wins, 5 to 0 VP.");
}

/// RE-24
#[test]
fn hold_out_with_everything_scores_7_where_a_bare_bridgehead_scores_8() {
    let mut scene = fighting(&game(), HOLD_OUT, BRIDGEHEAD);
    scene.say(ANN, "time", true).until("reckon");
    let mut alone = scene.clone();
    let mut findings = json!({ "warlord-0": true, "first-blood-0": true, "linebreaker-0": true });
    (findings["marker-1"], findings["marker-3"]) = (json!("0"), json!("0"));
    assert_eq!(scene.say(ANN, "reckon", findings).vp(ANN), 7.0);
    assert_eq!(scene.view(None).awards.len(), 4, "every VP is itemised");
    // The two can't happen on one table, since a Bridgehead takes one of Hold Out's markers.
    alone.say(ANN, "reckon", json!({ "marker-1": "1", "marker-2": "1" }));
    assert_eq!(alone.vp(BO), 8.0);
}

/// RE-24
#[test]
fn first_blood_is_shared_only_within_one_turn_and_equal_scores_draw() {
    let mut scene = fighting(&game(), FIREBASE, FIREBASE);
    scene.say(ANN, "first-blood", true);
    assert!(!scene.offers(ANN, "first-blood"));
    assert!(!scene.clone().say(ANN, "turn", true).offers(BO, "first-blood"));
    assert_eq!(result(scene.say(BO, "first-blood", true).finish()), "A draw, 1 to 1 VP.");
}

/// RE-24
#[test]
fn a_warlord_whose_card_is_destroyed_is_slain() {
    let mut scene = fighting(&game().lists(patrol(&[]), patrol(&[])), FIREBASE, FIREBASE);
    let captain = format!("mark-{}", scene.id(BO, "Captain"));
    assert_eq!(scene.say(BO, &captain, "destroyed").vp(ANN), 2.0, "with First Blood");
    assert!(!scene.offers(ANN, "slay-warlord"));
}

/// RE-24
#[test]
fn conceding_loses_whatever_the_score() {
    let mut scene = fighting(&game(), FIREBASE, FIREBASE);
    scene.say(ANN, "first-blood", true).say(ANN, "concede", true);
    assert_eq!(result(&scene), "Bo wins, as Ann conceded.");
}

/// RE-24
#[test]
fn having_no_models_loses_only_at_the_end_of_a_game_turn() {
    let mut scene = fighting(&game(), FIREBASE, FIREBASE);
    scene.say(BO, "first-blood", true).say(BO, "wipe-out", true).say(ANN, "turn", true);
    let mut reinforced = scene.clone();
    assert_eq!(reinforced.say(BO, "wipe-out", true).say(BO, "turn", true).asked("turn"), [ANN]);
    says(&result(scene.say(BO, "turn", true)), "Ann wins, as Bo has no models on the table");
}

#[test]
fn the_end_asks_only_what_the_missions_and_secondaries_need() {
    let secondaries =
        |seat| ["warlord", "first-blood", "linebreaker"].map(|k| format!("{k}-{seat}"));
    let markers = ["marker-1", "marker-3"].map(String::from);
    let expected = [&markers[..], &secondaries(0), &secondaries(1)].concat();
    assert_eq!(reckoning(&game(), HOLD_OUT, FOOTHOLD), expected);
    assert_eq!(reckoning(&game().with("edition", "4th"), HOLD_OUT, FOOTHOLD), markers);
}

#[test]
fn the_bridges_leave_out_what_their_editions_lack() {
    for (edition, night) in [("4th", true), ("41kr", false)] {
        let army = || if edition == "41kr" { skirmishers() } else { patrol(&["Seer: hq 50"]) };
        let plan = game().with("edition", edition).lists(army(), army());
        let mut scene = ordered(&plan, ASSASSINATE, FIREBASE);
        assert_eq!(scene.asked("warlord"), [BO], "only a hunted Warlord need be named");
        scene.until("turn");
        assert!(!scene.offers(ANN, "identify") && !scene.offers(ANN, "first-blood"));
        assert!(!scene.offers(BO, "slay-warlord"));
        assert_eq!(scene.say(ANN, "slay-warlord", true).finish().vp(ANN), 4.0);
        assert!(!scene.log(None).contains("Warlord Trait"));
        assert_eq!(scene.log(None).contains("Night Fighting"), night);
    }
}

/// RE-24, 6E-8
#[test]
fn a_warlord_and_his_transport_are_lost_apart() {
    let army = list(&["Captain: hq 150 Ld9 in:Wagon", "Rifles: troops 100", "Pikes: troops 100"]);
    let mut scene = fighting(&game().lists(patrol(&[]), army), FIREBASE, FIREBASE);
    assert_eq!(scene.clone().say(BO, "mark-b1", "destroyed-2").vp(ANN), 1.0, "First Blood alone");
    assert_eq!(scene.say(BO, "mark-b1", "destroyed-1").vp(ANN), 2.0);

    scene.say(BO, "mark-b2", "destroyed").say(BO, "mark-b3", "destroyed");
    scene.say(ANN, "turn", true).say(BO, "turn", true);
    assert!(!scene.view(None).finished, "the Wagon is still on the table");
}

/// RE-24, 6E-8
#[test]
fn a_warlord_who_never_arrives_is_slain() {
    let mut scene = ordered(&game().lists(patrol(&[]), patrol(&[])), FIREBASE, FIREBASE);
    scene.until("deploy").accept(ANN, "deploy").say(BO, "deploy", json!({ "b1": "reserve" }));
    assert_eq!(result(scene.say(ANN, "time", true).finish()), "Ann wins, 1 to 0 VP.");
}

/// RE-11, RE-18, RE-24
#[test]
fn the_finished_game_shows_what_was_scored_as_done() {
    let done = |scene: &Scene, seat| {
        let mut briefing = scene.view(None).briefing.into_iter();
        let items = briefing.find(|section| section.seat == Some(seat)).unwrap().items;
        Vec::from_iter(items.into_iter().filter(|it| it.done == Some(true)).map(|it| it.label))
    };
    let mut scene = fighting(&game(), LIGHTNING_RAID, HOLD_THE_LINE);
    let anns = json!({ "raiders-0": 2, "warlord-0": true, "linebreaker-0": true });
    let mut findings = json!({ "defenders-1": 3, "first-blood-1": true, "marker-2": "1" });
    findings.as_object_mut().unwrap().extend(anns.as_object().unwrap().clone());
    scene.say(ANN, "time", true).until("reckon").say(ANN, "reckon", findings);
    assert_eq!(done(&scene, ANN), ["Raid the enemy zone", "Slay the Warlord", "Linebreaker"]);
    let bos = ["Outnumber the enemy in the home zone", "Control an own marker", "First Blood"];
    assert_eq!(done(&scene, BO), bos);

    let mut scene = fighting(&game(), ASSASSINATE, FIREBASE);
    scene.say(ANN, "time", true).until("reckon").say(ANN, "reckon", json!({ "warlord-0": true }));
    assert_eq!(done(&scene, ANN), ["Destroy the enemy Warlord"]);
}
