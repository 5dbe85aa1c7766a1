//! Break tests, flight, rallying, fear and terror.

use super::*;
use crate::scene::says;

/// Ann's rifle has just killed one of Bo's first unit.
#[track_caller]
fn sniped(bos: &[Troop]) -> Scene {
    let mut scene = battle(&[red("").armed(rifle())], bos);
    snipe(&mut scene);
    scene
}

#[track_caller]
fn snipe(scene: &mut Scene) {
    scene.until("shooting").say(ANN, "shooting", "0").say(ANN, "plan", "shoot-1");
    scene.until("to-hit").roll(ANN, "to-hit", &[5]).roll(ANN, "to-wound", &[4]);
}

/// KR-60, 2E-6
#[test]
fn losing_a_quarter_calls_for_a_break_test_unless_fearless() {
    assert!(!sniped(&[troop("Blues", 5, "")]).awaits("break-test"));
    assert!(!sniped(&[troop("Blues", 4, "").rule("Fearless")]).awaits("break-test"));
    let mut scene = sniped(&[troop("Blues", 4, "")]);
    assert_eq!(scene.clone().roll(BO, "break-test", &[3, 4]).standing(BO), "3 of 4, Veteran");
    scene.roll(BO, "break-test", &[4, 4]).roll(BO, "flee", &[2, 3]).logs("Blues flees 5\"");
    says(&scene.standing(BO), "Broken");
}

/// 2E-6
#[test]
fn a_commander_within_12_inches_lends_his_leadership() {
    let scene = sniped(&[troop("Blues", 4, ""), blue("Ld9").rule("Commander")]);
    assert_eq!(scene.clone().say(BO, "within", "yes").wants(BO, "break-test"), "1 × 9 or less");
    assert_eq!(scene.clone().say(BO, "within", "no").wants(BO, "break-test"), "1 × 7 or less");
}

/// KR-60, 2E-6
#[test]
fn a_broken_unit_flees_until_it_is_in_cover_and_only_there_may_rally() {
    let mut scene = sniped(&[troop("Blues", 4, "").armed(rifle())]);
    scene.roll(BO, "break-test", &[6, 6]).next_turn();
    assert!(!scene.clone().say(BO, "in-cover", "yes").awaits("flee"));
    scene.say(BO, "in-cover", "no").roll(BO, "flee", &[6, 5]).logs("Blues flees 11\"");
    assert_eq!(scene.say(BO, "movement", "end").asked("fit-to-rally"), [BO]);
    assert_eq!(scene.clone().say(BO, "fit-to-rally", "no").asked("turn"), [BO]);
    scene.say(BO, "fit-to-rally", "yes");
    says(&scene.clone().roll(BO, "rally", &[4, 4]).standing(BO), "Broken");
    assert!(
        !scene.roll(BO, "rally", &[3, 4]).logs("Blues rallies.").standing(BO).contains("Broken")
    );
}

/// 2E-6
#[test]
fn a_unit_below_a_quarter_of_its_size_cannot_rally() {
    for (left, may) in [(2, true), (1, false)] {
        let mut scene = battle(&[troop("Reds", 8, "")], &[blue("")]);
        scene.say(ANN, "update-0", json!({ "left-0": left, "states": ["broken"] }));
        assert_eq!(scene.say(ANN, "movement", "end").awaits("fit-to-rally"), may);
    }
}

/// 2E-6
#[test]
fn a_steadfast_unit_is_first_shaken_and_then_broken() {
    let mut scene = sniped(&[troop("Blues", 4, "").rule("Steadfast")]);
    assert!(!scene.roll(BO, "break-test", &[6, 6]).logs("Blues is shaken").awaits("flee"));
    let plans = scene.next_turn().say(BO, "movement", "1").options(BO, "plan");
    assert!(plans.contains(&"walk".into()) && !plans.contains(&"charge".into()));
    scene.until("fit-to-rally").say(BO, "fit-to-rally", "yes");
    scene.clone().roll(BO, "rally", &[1, 2]).logs("Blues is no longer shaken.");
    snipe(scene.roll(BO, "rally", &[6, 6]).next_turn());
    scene.roll(BO, "break-test", &[6, 6]).logs("Blues is Broken");
}

/// 2E-6
#[test]
fn a_unit_that_dares_not_charge_stands_still_and_may_shoot() {
    let mut scene = battle(&[red("").armed(rifle())], &[blue("").rule("Fear")]);
    scene.declare(0, "charge");
    assert!(scene.clone().roll(ANN, "fear", &[3, 4]).awaits("ground"));
    assert_eq!(scene.roll(ANN, "fear", &[4, 4]).options(ANN, "movement"), ["end"]);
    assert_eq!(scene.say(ANN, "movement", "end").options(ANN, "shooting"), ["0", "end"]);
}

/// 2E-6
#[test]
fn fear_of_a_charger_halves_ws_for_a_round_or_breaks_the_outnumbered() {
    let mut scene = charged(red("").rule("Fear"), blue("WS5"), "charge");
    scene.roll(BO, "fear", &[4, 4]).round().throws(&[2], &[4]).logs("7 to 6.");
    scene.round().throws(&[2], &[4]).logs("9 to 5.");
    let mut scene = charged(troop("Reds", 2, "").rule("Fear"), blue(""), "charge");
    assert!(scene.roll(BO, "fear", &[4, 4]).logs("Blue is Broken").awaits("flee"));
}

/// 2E-6
#[test]
fn overwatch_at_a_fearsome_charger_needs_the_fear_test_first_and_only_once() {
    let mut scene = battle(&[red("").rule("Fear")], &[blue("").armed(rifle())]);
    scene.say(BO, "update-1", json!({ "states": ["overwatch"] }));
    scene.declare(0, "charge").say(BO, "react", "overwatch-1");
    let mut afraid = scene.clone();
    assert!(afraid.roll(BO, "fear", &[4, 4]).awaits("ground"));
    assert!(!afraid.standing(BO).contains("Overwatch"));
    scene.roll(BO, "fear", &[3, 4]).until("to-hit").roll(BO, "to-hit", &[1]);
    assert!(scene.arrive().awaits("movement"));
}

/// 2E-6
#[test]
fn terror_is_tested_once_a_battle_and_failure_breaks() {
    let mut scene = battle(&[red("")], &[blue("").rule("Terror")]);
    says(&scene.request(ANN, "near").ask.text, "within 8\"");
    scene.say(ANN, "near", json!(["0"]));
    let mut failed = scene.clone();
    failed.roll(ANN, "fear", &[4, 4]).roll(ANN, "flee", &[1, 2]).logs("Red is Broken");
    assert!(failed.awaits("movement"));
    assert_eq!(scene.roll(ANN, "fear", &[3, 4]).next_turn().next_turn().asked("movement"), [ANN]);
    let mut scene = charged(red("").rule("Terror"), troop("Blues", 5, ""), "charge");
    scene.roll(BO, "fear", &[4, 4]).logs("Blues is Broken");
}

/// 2E-6
#[test]
fn immune_to_psychology_ignores_fear_and_terror_but_takes_break_tests() {
    let immune = troop("Blues", 4, "").rule("Immune to Psychology");
    let mut scene = charged(red("").rule("Terror"), immune, "charge");
    assert!(!scene.awaits("fear"));
    scene.until("contact").say(ANN, "enter-casualties", json!({ "1": 1 }));
    assert_eq!(scene.wants(BO, "break-test"), "1 × 7 or less");
}
