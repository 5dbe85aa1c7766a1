//! Assault Orders, Reactions to a charge, and the special rules.

use super::*;
use crate::scene::says;

/// Bo's unit has reacted to a plain charge.
#[track_caller]
fn met(anns: Troop, bos: Troop, reaction: &str) -> Scene {
    let mut scene = battle(&[anns], &[bos]);
    scene.declare(0, "charge").reacts(&format!("{reaction}-1"));
    scene
}

/// KR-44
#[test]
fn no_mercy_makes_6s_worth_2_and_1s_cost_2_for_one_round() {
    let mut scene = charged(red("A3"), blue(""), "no-mercy");
    scene.round().clone().throws(&[1, 1, 4], &[2]).logs("Blue lands 1 hit on Red, 5 to 4.");
    scene.throws(&[6, 6, 1], &[2]).logs("Red lands 5 hits on Blue, 12 to 5.");
    scene.round().throws(&[6, 6, 1], &[2]).logs("11 to 6.");
}

/// KR-45
#[test]
fn kill_their_leader_rerolls_1s_against_the_leader_alone_for_one_round() {
    let stats = "M4 WS3 BS3 S3 T3 W9 I3 A1 Ld7";
    let models = json!([{ "name": "Chief", "stats": stats }, { "name": "Lad", "stats": stats }]);
    let blues = troop("Blues", 2, "").with("models", models);
    let mut scene = charged(troop("Reds", 2, "W9"), blues, "kill-their-leader");
    scene.round().throws(&[1], &[2]).roll(ANN, "attack-dice-again", &[5]);
    scene.logs("lands 1 hit on Chief of Blues, 9 to 5.").roll(ANN, "to-wound", &[1]);
    scene.throws(&[1], &[2]).logs("Lad of Blues lands 1 hit on One of Reds, 6 to 5.");
    scene.round().throws(&[1], &[2]).logs("Chief of Blues lands 1 hit on One of Reds, 6 to 4.");
}

/// KR-46
#[test]
fn push_them_back_needs_more_casualties_in_the_first_round_and_parts_the_units() {
    let mut scene = charged(red(""), troop("Blues", 5, ""), "push-them-back");
    let duel = |scene: &mut Scene, seat, wound| {
        scene.until("contact").say(seat, "contact", json!({ "1": 1 }));
        scene.throws(&[5], &[2]).roll(ANN, "to-wound", &[wound]).log(None)
    };
    let mut pushed = scene.clone();
    says(&duel(&mut pushed, ANN, 4), "Blues is pushed back 2\"");
    assert_eq!(pushed.standing(BO), "4 of 5, Veteran");
    duel(&mut scene, ANN, 3);
    assert!(!duel(&mut scene, BO, 4).contains("pushed back"));
}

/// KR-47
#[test]
fn stand_your_ground_passes_fear_and_break_tests_for_one_round() {
    let mut scene = met(red("").rule("Fear"), troop("Blues", 4, ""), "stand-your-ground");
    assert!(!scene.arrive().awaits("fear"));
    for (seat, tests) in [(ANN, false), (BO, true)] {
        scene.until("contact").say(seat, "contact", json!({ "1": 1 }));
        scene.throws(&[5], &[2]).roll(ANN, "to-wound", &[4]);
        assert_eq!(scene.awaits("break-test"), tests);
    }
}

/// KR-47
#[test]
fn stand_your_ground_is_over_by_the_psychic_phase() {
    let mut scene = met(red("").psyker(1, &[bolt()]), troop("Blues", 4, ""), "stand-your-ground");
    scene.arrive().until("contact").say(ANN, "contact", json!({ "1": 1 }));
    scene.throws(&[5], &[2]).roll(ANN, "to-wound", &[1]);
    scene.wills("cast-0-0").roll(ANN, "cast", &[2, 2]).roll(BO, "resist", &[1, 1]);
    assert_eq!(scene.roll(ANN, "to-wound", &[4, 1]).asked("break-test"), [BO]);
}

/// KR-48
#[test]
fn hold_them_back_gives_a_parry_and_a_better_save_but_no_hits_for_one_round() {
    let mut scene = met(red(""), blue("Sv5+"), "hold-them-back");
    scene.arrive().round();
    assert!(!scene.clone().throws(&[2], &[6]).logs("10 to 6.").awaits("to-wound"));
    scene.throws(&[5], &[2]).roll(ANN, "parried", &[4]).roll(ANN, "to-wound", &[4]);
    assert_eq!(scene.wants(BO, "save"), "1 × 4+");
    scene.round().clone().throws(&[2], &[5]).logs("Blue lands 1 hit on Red, 8 to 5.");
    assert_eq!(scene.throws(&[5], &[2]).roll(ANN, "to-wound", &[4]).wants(BO, "save"), "1 × 5+");
}

/// KR-49
#[test]
fn shoot_shoot_shoot_fires_twice_at_half_bs_and_then_fights_one_round_at_ws1() {
    let mut scene = met(red(""), blue("BS4 WS5").armed(rifle()), "shoot-shoot-shoot");
    assert_eq!(scene.until("to-hit").wants(BO, "to-hit"), "2 × 5+");
    scene.roll(BO, "to-hit", &[2, 2]).arrive().round();
    scene.throws(&[2], &[6]).logs("Blue lands 1 hit on Red, 7 to 6.");
    scene.round().throws(&[2], &[6]).logs("Blue lands 2 hits on Red, 12 to 5.");
}

/// KR-49
#[test]
fn a_template_fired_at_a_charger_hits_even_a_covered_model_only_on_a_4() {
    let torch = json!({ "name": "Torch", "range": "template", "strength": 4 });
    let mut scene = met(red(""), blue("").armed(torch), "shoot-shoot-shoot");
    scene.until("covered").say(BO, "covered", json!({ "wholly": 1, "partly": 0 }));
    scene.say(BO, "covered", json!({ "wholly": 0, "partly": 0 }));
    assert_eq!(scene.wants(BO, "partly-covered"), "1 × 4+");
}

/// KR-49
#[test]
fn a_heavy_weapon_that_fired_in_its_last_shooting_phase_cannot_meet_a_charge() {
    for (special, may) in [("", true), ("Move or fire", false)] {
        let gun = json!({ "name": "Gun", "range": "12/24", "strength": 3, "special": special });
        let mut scene = battle(&[red("")], &[blue("").armed(gun)]);
        scene.next_turn().until("shooting").say(BO, "shooting", "1").say(BO, "plan", "shoot-0");
        scene.next_turn().declare(0, "charge");
        assert_eq!(scene.options(BO, "react").contains(&"shoot-shoot-shoot-1".into()), may);
    }
}

/// KR-49
#[test]
fn a_unit_that_shoots_down_one_charger_meets_the_next_at_full_ws() {
    let mut scene = battle(&[troop("Pink", 1, ""), red("")], &[blue("BS4").armed(rifle())]);
    scene.declare(0, "charge").reacts("shoot-shoot-shoot-2").until("to-hit");
    scene.roll(BO, "to-hit", &[5, 2]).roll(BO, "to-wound", &[4]).logs("Pink is wiped out.");
    scene.declare(1, "charge").arrive().round().throws(&[2], &[5]).logs("8 to 6.");
}

/// KR-50
#[test]
fn the_slow_and_purposeful_never_run_or_react_and_charge_m_and_a_die() {
    let slow = "Slow & Purposeful";
    let mut scene = battle(&[red("M5").rule(slow)], &[blue("").rule(slow)]);
    let mut planning = scene.clone();
    assert!(!planning.say(ANN, "movement", "0").options(ANN, "plan").contains(&"run".into()));
    says(&planning.refusal(ANN, "plan", "move"), slow);
    assert!(!scene.declare(0, "charge").offers(BO, "react"));
    scene.roll(ANN, "extra-move", &[6]).say(ANN, "ground", "open");
    says(&scene.request(ANN, "reach").ask.text, "charges 11\"");
}

/// KR-51
#[test]
fn ambushers_start_hidden_and_on_overwatch_until_their_own_turn() {
    let mut scene = battle(&[red("")], &[blue("").armed(rifle()).rule("Ambush (woods)")]);
    says(&scene.request(BO, "ambush").ask.text, "in woods");
    assert!(!scene.clone().say(BO, "ambush", "no").standing(BO).contains("Hidden"));
    scene.say(BO, "ambush", "yes");
    assert!(scene.options(BO, "react").contains(&"overwatch-1".into()));
    assert!(!scene.say(ANN, "movement", "0").options(ANN, "plan").contains(&"charge".into()));
    let standing = scene.next_turn().standing(BO);
    assert!(standing.contains("Hidden") && !standing.contains("Overwatch"), "{standing}");
}
