//! The straight fight, and 41kR under each scenario module.

use super::*;
use crate::{
    engagement::{HOLD_OUT, ordered},
    scene::says,
};

const BOMBARDMENT: u8 = 12;

/// KR-60
#[test]
fn the_lower_rating_deploys_first_and_a_die_plus_the_rating_starts() {
    let mut scene = game(&[red("")], &[blue("")]).player(ANN, "strategy_rating", 5).start();
    assert_eq!(scene.until("deploy").asked("deploy"), [BO]);
    says(&format!("{:?}", scene.request(BO, "deploy").ask), "at least 24");
    scene.until("first-turn-roll");
    for (anns, bos) in [(2, 4), (3, 4)] {
        scene.roll(ANN, "first-turn-roll", &[anns]).roll(BO, "first-turn-roll", &[bos]);
    }
    assert_eq!(scene.asked("movement"), [ANN]);
}

/// KR-60
#[test]
fn the_game_is_four_turns_each_and_more_vp_wins() {
    let mut scene = battle(&[red("")], &[blue(""), troop("Greys", 1, "")]);
    scene.say(BO, "update-2", json!({ "left-0": 0 }));
    for _ in 0..7 {
        assert!(!scene.next_turn().view(None).finished);
    }
    says(&scene.next_turn().view(None).result.unwrap().text, "Ann wins");
}

/// KR-60
#[test]
fn a_unit_is_worth_1_vp_a_hundred_points_or_part_and_half_that_if_mauled() {
    let scene = battle(&[red("")], &[troop("Blues", 6, "").costing(201)]);
    let vp = |update| scene.clone().say(BO, "update-1", update).vp(ANN);
    assert_eq!([4, 3, 0].map(|left| vp(json!({ "left-0": left }))), [0.0, 1.0, 3.0]);
    assert_eq!(vp(json!({ "states": ["broken"] })), 1.0);
    for (points, worth) in [(49, 0.0), (50, 1.0)] {
        let mut scene =
            battle(&[red("")], &[blue("").rule("Independent Character").costing(points)]);
        assert_eq!(scene.say(BO, "update-1", json!({ "left-0": 0 })).vp(ANN), worth);
    }
}

/// RE-22
#[test]
fn the_barrage_of_rules_of_engagement_kills_and_pins_tracked_models() {
    let lists =
        leaderless(&["engagement"]).lists(army(&[red("")]), army(&[troop("Blues", 6, "Sv5+")]));
    let mut scene = ordered(&lists, BOMBARDMENT, HOLD_OUT);
    scene.until("barrage").roll(ANN, "barrage", &[6]).roll(ANN, "barrage-wounds", &[3]);
    scene.roll(BO, "barrage-saves", &[5, 4, 1]).roll(BO, "barrage-pinning", &[4, 4]);
    says(&scene.standing(BO), "4 of 6, Veteran, Pinned");
    scene.play_while(|scene| scene.asked("movement") != [BO]).say(BO, "movement", "1");
    assert!(!scene.options(BO, "plan").contains(&"charge".into()));
    assert_eq!(scene.next_turn().standing(BO), "4 of 6, Veteran");
    assert!(scene.finish().view(None).result.is_some());
}

/// RE-22
#[test]
fn the_barrage_falls_on_the_unit_that_it_hit_and_not_on_its_namesake() {
    let twins = army(&[troop("Blues", 6, ""), troop("Blues", 5, "")]);
    let mut scene =
        ordered(&leaderless(&["engagement"]).lists(army(&[red("")]), twins), BOMBARDMENT, HOLD_OUT);
    scene.until("barrage").roll(ANN, "barrage", &[1]).roll(ANN, "barrage", &[6]);
    scene.roll(ANN, "barrage-wounds", &[2]).roll(BO, "barrage-pinning", &[1, 1]);
    let strengths: Vec<_> =
        scene.cards(None, BO).iter().map(|card| card.states[0].clone()).collect();
    assert_eq!(strengths, ["6 of 6", "3 of 5"]);
}

/// FB-13
#[test]
fn in_the_fog_bank_a_combat_is_fought_only_in_the_turns_of_those_in_it() {
    let cy = crate::scene::CY;
    let lists = leaderless(&["fog-bank"]).players(3).lists(army(&[red("")]), army(&[blue("")]));
    let mut scene = lists.player(cy, "roster", army(&[troop("Green", 1, "")])).start();
    scene.play_while(|scene| scene.asked("movement") != [ANN]);
    scene.say(ANN, "movement", "0").say(ANN, "plan", "charge").say(ANN, "charge-target", "1");
    scene.say(ANN, "plan", "charge").arrive().round().throws(&[5], &[2]).logs("9 to 5.");
    for _ in 0..2 {
        let seat = scene.next_turn().asked("movement")[0];
        assert_eq!(scene.say(seat, "movement", "end").awaits("contact"), seat == BO);
    }
    assert!(scene.finish().view(None).result.is_some());
}

/// The barrage has just dealt three wounds to Bo's six models.
fn shelled(blues: Troop) -> Scene {
    let lists = leaderless(&["engagement"]).lists(army(&[red("")]), army(&[blues]));
    let mut scene = ordered(&lists, BOMBARDMENT, HOLD_OUT);
    scene.until("barrage").roll(ANN, "barrage", &[6]).roll(ANN, "barrage-wounds", &[3]);
    scene
}

/// RE-22, KR-17
#[test]
fn against_the_barrage_the_best_armour_saves_on_2d6_and_a_field_is_taken_as_well() {
    let model = json!({ "name": "One", "count": 6, "stats": "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7 Sv3+ on 2D6 Inv5+" });
    let mut scene = shelled(troop("Blues", 6, "").with("models", json!([model])));
    scene.roll(BO, "barrage-saves", &[1, 2, 1, 1, 1, 1]).roll(BO, "barrage-saves", &[5, 4]);
    says(&scene.roll(BO, "barrage-pinning", &[1, 1]).standing(BO), "5 of 6");
}

/// RE-22, 2E-4
#[test]
fn the_barrage_is_a_blast_to_flak_armour() {
    assert_eq!(shelled(troop("Blues", 6, "Sv6+/5+")).wants(BO, "barrage-saves"), "3 × 5+");
}

/// RE-22
#[test]
fn a_unit_with_no_list_may_say_that_it_saves_on_2d6() {
    let mut scene = ordered(&leaderless(&["engagement"]), BOMBARDMENT, HOLD_OUT);
    scene.until("barrage-units").say(BO, "barrage-units", 1).roll(ANN, "barrage", &[6]);
    scene.roll(ANN, "barrage-wounds", &[2]);
    scene.say(BO, "barrage-stats", json!({ "save": "3-on-2d6", "fearless": true }));
    scene.roll(BO, "barrage-saves", &[1, 2, 1, 1]).logs("takes 1 unsaved wound");
}
