//! Pairs in hand-to-hand.

use super::*;

/// KR-39
#[test]
fn a_score_is_the_best_die_ws_the_opponents_1s_and_the_charge() {
    let mut scene = fighting(red("A2 WS4"), blue("A3"));
    scene.throws(&[2, 4], &[1, 1, 5]).logs("Red lands 2 hits on Blue, 11 to 8.");
    scene.round().throws(&[2, 4], &[1, 1, 5]).logs("Red lands 2 hits on Blue, 10 to 8.");
}

/// KR-39
#[test]
fn every_6_adds_1_or_with_the_switch_off_only_those_after_the_first() {
    for (every, scores) in [(true, "12 to 5."), (false, "11 to 5.")] {
        let plan = game(&[red("A2")], &[blue("")]).set("41kr.every_six_counts", every);
        begun(&plan).declare(0, "charge").arrive().round().throws(&[6, 6], &[2]).logs(scores);
    }
}

/// KR-40
#[test]
fn a_tie_goes_to_initiative_which_a_charge_raises_for_one_round() {
    let mut scene = fighting(red(""), blue(""));
    scene.throws(&[3], &[4]).logs("Red lands 1 hit on Blue, 7 to 7.");
    scene.round().throws(&[3], &[3]).logs("Red and Blue draw, 6 to 6.");
    assert!(!scene.awaits("to-wound"));
    fighting(red(""), blue("I4")).throws(&[3], &[4]).logs("Red and Blue draw, 7 to 7.");
    fighting(red(""), blue("I5")).throws(&[3], &[4]).logs("Blue lands 1 hit on Red, 7 to 7.");
}

/// KR-41
#[test]
fn hits_are_the_margin_capped_at_attacks_and_one_more_for_each_6() {
    let scene = fighting(red(""), blue(""));
    assert_eq!(scene.clone().throws(&[5], &[2]).wants(ANN, "to-wound"), "1 × 4+");
    assert_eq!(scene.clone().throws(&[6], &[4]).wants(ANN, "to-wound"), "2 × 4+");
    let mut scene = fighting(red("A3"), blue(""));
    scene.throws(&[2, 2, 4], &[3]).roll(ANN, "to-wound", &[4, 3]).logs("Blue loses 1 Wound.");
}

/// KR-41, 2E-5
#[test]
fn two_hand_weapons_add_an_attack_unless_something_larger_is_carried() {
    let pistol =
        json!({ "name": "Pistol", "range": "6/12", "strength": 3, "special": "Close combat" });
    let both = red("").armed(sword()).armed(pistol);
    fighting(both.clone(), blue("")).throws(&[5, 2], &[2]).logs("Red lands 2 hits");
    assert_eq!(fighting(both.armed(rifle()), blue("")).wants(ANN, "attack-dice"), "1 × any");
}

/// KR-42, 2E-5
#[test]
fn a_parry_rerolls_the_highest_die_and_opposing_parries_cancel() {
    let mut scene = fighting(red("A2"), blue("").armed(sword()));
    assert!(!scene.clone().throws(&[3, 2], &[2]).awaits("parried"));
    scene.throws(&[6, 3], &[5]).roll(ANN, "parried", &[1]).logs("Blue lands 1 hit on Red, 9 to 7.");
    let mut scene = fighting(red("").armed(sword()), blue("").armed(sword()));
    scene.throws(&[5], &[5]).logs("Red lands 1 hit on Blue, 9 to 8.");
}

/// KR-42
#[test]
fn a_blow_of_double_the_defenders_strength_cannot_be_parried() {
    for (strength, parried) in [("S5", true), ("S6", false)] {
        let mut scene = fighting(red(strength), blue("").armed(sword()));
        assert_eq!(scene.throws(&[5], &[2]).awaits("parried"), parried);
    }
}

/// KR-43
#[test]
fn only_a_monster_or_a_walker_takes_a_save_modifier_from_its_strength() {
    let axe =
        json!({ "name": "Axe", "range": "close combat", "strength": "user", "save_modifier": -1 });
    let hull = json!([{ "name": "Hull", "roll": "1-6", "front": 15, "side": 15 }]);
    for (attacker, save) in [
        (red("S6"), "1 × 3+"),
        (red("S6").armed(axe), "1 × 4+"),
        (red("S6").rule("Monster"), "1 × 6+"),
        (troop("Walker", 1, "S6").with("locations", hull), "1 × 6+"),
        (red("S6").rule("Greater Daemon"), "1 × 6+"),
    ] {
        let mut scene = fighting(attacker, blue("Sv3+"));
        assert_eq!(scene.throws(&[5], &[2]).roll(ANN, "to-wound", &[2]).wants(BO, "save"), save);
    }
}

/// 2E-5
#[test]
fn each_further_opponent_has_one_more_die_and_one_more_on_his_score() {
    let mut scene = fighting(troop("Reds", 3, ""), blue(""));
    scene.throws(&[2], &[2]).logs("6 to 5.").roll(ANN, "to-wound", &[1]);
    scene.throws(&[2, 2], &[2]).logs("2 hits on Blue, 7 to 5.").roll(ANN, "to-wound", &[1, 1]);
    scene.throws(&[2, 2, 2], &[2]).logs("3 hits on Blue, 8 to 5.");
}

/// 2E-5
#[test]
fn a_lone_model_is_outnumbered_by_two_units_afresh_in_each_round() {
    let mut scene = battle(&[red(""), troop("Pink", 1, "W9")], &[blue("")]);
    scene.declare(0, "charge").arrive().declare(1, "charge").arrive();
    scene.round().throws(&[2], &[2]).round().throws(&[2, 2], &[2]);
    scene.logs("Pink lands 2 hits on Blue, 7 to 5.");
    assert_eq!(scene.round().wants(ANN, "attack-dice"), "1 × any");
}

/// 2E-5
#[test]
fn nobody_fights_a_model_that_has_already_fallen() {
    let mut scene = fighting(troop("Reds", 3, ""), troop("Blue", 1, ""));
    scene.throws(&[5], &[2]).roll(ANN, "to-wound", &[4]).logs("Blue is wiped out.");
    assert_eq!(scene.prompts(), [(ANN, "turn".to_owned())]);
}

/// 2E-5
#[test]
fn breaking_off_is_a_round_at_ws0_and_then_flight_with_no_test_or_rally() {
    let mut scene = fighting(red(""), blue(""));
    scene.throws(&[2], &[2]).until("contact").say(BO, "break-off", true).round();
    scene.throws(&[2], &[4]).logs("Red lands 1 hit on Blue, 5 to 4.").roll(ANN, "to-wound", &[1]);
    scene.roll(BO, "flee", &[3, 4]).logs("Blue is Broken").logs("Blue flees 7\"");
    assert_eq!(scene.prompts(), [(BO, "turn".to_owned())]);
}

/// 2E-5
#[test]
fn a_monster_walks_away_unbroken() {
    let mut scene = fighting(red(""), blue("").rule("Monster"));
    scene.throws(&[2], &[2]).until("contact").say(BO, "break-off", true).round();
    scene.throws(&[2], &[5]);
    assert_eq!(scene.logs("Blue is out of hand-to-hand.").prompts(), [(BO, "turn".to_owned())]);
}

/// 2E-5
#[test]
fn higher_ground_adds_1_and_charging_over_an_obstacle_takes_1_off() {
    for (ground, scores) in [
        (json!({ "higher": "0" }), "10 to 5."),
        (json!({ "higher": "1" }), "9 to 6."),
        (json!({ "obstacle": true }), "8 to 5."),
    ] {
        let mut scene = charged(red(""), blue(""), "charge");
        scene.until("contact").say(ANN, "contact", ground).throws(&[5], &[2]).logs(scores);
    }
}

/// 2E-5
#[test]
fn a_heavy_weapon_takes_1_off_its_bearers_score() {
    let gun = json!({ "name": "Gun", "range": "20/40", "strength": 8, "special": "Move or fire" });
    fighting(red(""), blue("").armed(gun)).throws(&[5], &[2]).logs("9 to 4.");
}

/// 2E-5
#[test]
fn two_profiles_of_one_weapon_are_not_two_weapons() {
    let edge = json!({ "name": "Edge", "range": "close combat", "strength": 4 });
    let flat = json!({ "name": "Flat", "count": 0, "range": "close combat", "strength": 3 });
    let scene = fighting(red("").with("weapons", json!([edge, flat])), blue(""));
    assert_eq!(scene.wants(ANN, "attack-dice"), "1 × any");
}

/// 2E-7
#[test]
fn every_attack_hits_a_tank_and_needs_its_strength_and_a_d6_or_two_if_the_tank_stood_still() {
    let tank = troop("Tank", 1, "")
        .with("models", json!([{ "name": "Tank", "type": "Tank", "stats": "Ld7" }]))
        .with("speeds", "6/11/18")
        .with("locations", json!([{ "name": "Hull", "roll": "1-6", "front": 10, "side": 10 }]));
    let mut scene = battle(&[red("A2 S5")], std::slice::from_ref(&tank));
    scene.next_turn().say(BO, "movement", "1").say(BO, "plan", "slow").say(BO, "ground", "open");
    scene.next_turn().declare(0, "charge").arrive().round().logs("Red lands 2 hits on Tank.");
    scene.roll(ANN, "penetrate", &[4]).roll(ANN, "penetrate", &[5]);
    scene.roll(ANN, "vehicle-damage", &[4]).logs("it holds").logs("it is destroyed");

    // Numbers add no Attacks against it.
    let mut scene = fighting(troop("Reds", 2, ""), tank);
    scene.roll(ANN, "penetrate", &[3]).roll(ANN, "penetrate", &[3]).logs("it holds");
    scene.roll(ANN, "penetrate", &[3]).roll(ANN, "penetrate", &[4]);
    scene.roll(ANN, "vehicle-damage", &[4]).logs("it is destroyed");
    assert!(!scene.log(None).contains("lands 2 hits"));
}
