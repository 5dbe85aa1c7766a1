//! Shooting.

use super::*;
use crate::scene::says;

fn rifles() -> Squad {
    squad("Pikes", "", 6)
        .weapon("Rifle", 5, "4", "5", "Rapid Fire")
        .weapon("Cannon", 1, "8", "3", "Heavy 2")
}

fn armed(kind: &str) -> Squad {
    squad("Pikes", "", 2).weapon("Gun", 2, "8", "2", kind)
}

/// 6E-3
#[test]
fn mixed_weapons_all_roll_to_hit_and_then_to_wound_and_each_meets_its_own_save() {
    let mut scene =
        facing("6th", rifles(), squad("Mob", "", 20).stats(0, "WS3 BS3 S3 T4 W1 I3 A1 Ld7 Sv4+"));
    scene.shoot(ANN, "Pikes", "Mob", json!({ "close": true, "moved": true, "cover": "5" }));
    scene
        .needs(ANN, "to-hit", 10, "4+")
        .passes(ANN, "to-hit", 6)
        .needs(ANN, "to-hit", 2, "6+")
        .passes(ANN, "to-hit", 1);
    scene
        .needs(ANN, "to-wound", 6, "4+")
        .passes(ANN, "to-wound", 3)
        .needs(ANN, "to-wound", 1, "2+")
        .passes(ANN, "to-wound", 1);
    scene
        .needs(BO, "save", 3, "4+")
        .passes(BO, "save", 1)
        .needs(BO, "save", 1, "5+")
        .passes(BO, "save", 0);
    assert_eq!(scene.state_of("Mob"), "17 of 20 models.");
}

/// 4E-9
#[test]
fn in_4th_edition_a_heavy_weapon_that_moved_does_not_fire() {
    let mut scene = facing("4th", rifles(), mob());
    assert!(
        scene
            .shoot(ANN, "Pikes", "Mob", json!({ "moved": true, "close": true }))
            .passes(ANN, "to-hit", 0)
            .is_idle()
    );
}

/// 6E-3, 6E-5
#[test]
fn a_quarter_lost_in_a_phase_calls_for_a_check_which_can_be_taken_at_once() {
    let mut scene = facing("6th", rifles(), squad("Mob", "", 8));
    for owes in [false, true] {
        scene.pick(BO, "casualties", "Mob").say(BO, "losses", json!({ "lost-1": 1 }));
        assert_eq!((scene.offers(BO, "rally-1"), scene.is_idle()), (owes, true));
    }
    scene
        .say(BO, "rally-1", true)
        .checks_on(BO, 9)
        .roll(BO, "morale", FAIL)
        .accept(BO, "fall-back");
    assert_eq!(scene.state_of("Mob"), "6 of 8 models. Falling back.");
}

/// 6E-3
#[test]
fn a_wound_from_a_pinning_weapon_forces_a_test() {
    let mut scene = facing("6th", armed("Heavy 1, Pinning"), mob());
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1);
    scene.roll(BO, "pinning", FAIL).logs("Bo's Mob: pinned");
}

/// 6E-3
#[test]
fn a_wound_from_another_weapon_in_the_same_volley_pins_nobody() {
    let pikes = squad("Pikes", "", 2)
        .weapon("Mortar", 1, "8", "2", "Heavy 1, Pinning")
        .weapon("Lance", 1, "8", "2", "Heavy 1");
    for (mortar, lance, tests) in [(0, 1, false), (1, 0, true)] {
        let mut scene = facing("6th", pikes.clone(), mob());
        scene.shoot(ANN, "Pikes", "Mob", json!({}));
        scene.passes(ANN, "to-hit", mortar).passes(ANN, "to-hit", lance).passes(ANN, "to-wound", 1);
        assert_eq!(scene.offers(BO, "pinning"), tests);
    }
}

/// 6E-3
#[test]
fn the_nearest_model_takes_wounds_first() {
    let mut scene = facing("6th", armed("Heavy 1"), mob());
    scene
        .shoot(ANN, "Pikes", "Mob", json!({ "nearest": "2" }))
        .passes(ANN, "to-hit", 2)
        .passes(ANN, "to-wound", 2);
    scene.logs("Boss slain and 1 × Mob removed");
}

/// 6E-7
#[test]
fn a_melta_at_half_range_throws_two_dice_and_a_wreck_is_marked_on_its_card() {
    let mut scene = facing("6th", armed("Assault 1, Melta"), tank("Mob"));
    scene
        .shoot(ANN, "Pikes", "Mob", json!({ "close": true, "facing": "side" }))
        .passes(ANN, "to-hit", 1);
    scene.roll(ANN, "penetrate", &[1, 3]).roll(BO, "damage", &[5]).logs("It explodes");
    assert_eq!(scene.cards(None, BO)[0].status, Some(rules::battle::Status::Destroyed));
}

/// 4E-10
#[test]
fn damage_to_a_vehicle_is_remembered() {
    let mut scene = facing("4th", armed("Heavy 1"), tank("Mob"));
    for state in ["1 model. Immobilised.", "Destroyed."] {
        scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 1);
        assert_eq!(
            scene.roll(ANN, "penetrate", &[4]).roll(BO, "damage", &[5]).state_of("Mob"),
            state
        );
        scene.next_round();
    }
}

#[test]
fn a_number_that_the_list_leaves_unclear_is_asked_for_once() {
    let mut scene = facing(
        "6th",
        armed("Heavy 1"),
        squad("Mob", "", 20).stats(0, "WS3 BS3 S3 T=X W1 I3 A1 Ld7"),
    );
    scene.shoot(ANN, "Pikes", "Mob", json!({}));
    assert_eq!(scene.request(BO, "numbers").suggestion, json!({ "0-t": 4 }));
    scene.say(BO, "numbers", json!({ "0-t": 8 })).passes(ANN, "to-hit", 0).next_round();
    scene
        .shoot(ANN, "Pikes", "Mob", json!({}))
        .passes(ANN, "to-hit", 2)
        .needs(ANN, "to-wound", 2, "4+");
}

#[test]
fn with_no_lists_a_unit_and_its_weapon_are_described_once() {
    let mut scene = battle(&plan("6th", &[]));
    scene.accept(ANN, "shoot").say(ANN, "describe", json!({ "name": "Pikes", "kind": "squad" }));
    scene
        .say(BO, "describe", json!({ "name": "Mob" }))
        .say(ANN, "weapon", json!({ "s": 6 }))
        .on_to("to-hit");
    scene
        .passes(ANN, "to-hit", 0)
        .next_round()
        .shoot(ANN, "Pikes", "Mob", json!({}))
        .needs(ANN, "to-hit", 10, "3+");
}

#[test]
fn a_weapons_other_rules_are_reminders_and_the_attacks_can_be_changed_for_them() {
    let mut scene = facing(
        "6th",
        squad("Pikes", "", 2).weapon("Needler", 2, "1", "-", "Heavy 1, Venom"),
        mob(),
    );
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    let reminder = &scene.request(ANN, "aim").ask.reminders[0];
    assert_eq!([&reminder.rule, &reminder.of], ["Venom", "Needler"]);
    scene.accept(ANN, "aim").say(ANN, "adjust", json!({ "0-poison": "4" }));
    scene.passes(ANN, "to-hit", 2).needs(ANN, "to-wound", 2, "4+");
}

#[test]
fn an_attack_can_be_skipped_by_entering_its_casualties() {
    let mut scene = facing("6th", rifles(), mob());
    scene.shoot(ANN, "Pikes", "Mob", json!({})).say(BO, "skip", true).say(
        BO,
        "losses",
        json!({ "lost-2": 2 }),
    );
    assert_eq!(scene.state_of("Mob"), "8 of 10 models.");
}

#[test]
fn a_stat_line_can_be_corrected_and_a_bad_one_is_refused_at_the_word() {
    let mut scene = facing("6th", armed("Heavy 1"), squad("Mob", "", 20));
    scene.pick(BO, "update", "Mob").say(BO, "change", "numbers");
    says(
        &scene.refusal(BO, "stat-lines", json!({ "model-1": "T5 FNP9+" })),
        "“FNP9+”: expected Feel No Pain from 2 to 6",
    );
    scene.say(BO, "stat-lines", json!({ "model-1": "T5 W1 Sv- Inv- FNP4+" }));
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 2).passes(ANN, "to-wound", 2);
    scene.needs(BO, "feel-no-pain", 2, "4+");
}

/// MR-19
#[test]
fn shooting_at_a_closed_transport_tells_nothing_of_its_passengers_or_of_reserves() {
    let seen = |passengers: &str, reserve: &str| {
        let anns =
            army(&[armed("Heavy 1"), squad("Bows", "", 5), squad("Lord", "Lord", 0).slot("hq")]);
        let bos = crate::lists::patrol(&[&format!("{passengers} in:Wagon"), reserve]);
        let mut scene = plan("6th", &["master-roster", "challenges"]).lists(anns, bos).start();
        scene
            .until("roll-off")
            .won_by(ANN)
            .roll(BO, "intelligence", &[1])
            .until("intelligence")
            .roll(ANN, "intelligence", &[1]);
        let (carried, held) = (scene.id(BO, &passengers[..5]), scene.id(BO, &reserve[..5]));
        scene
            .until("deploy")
            .say(BO, "deploy", json!({ carried: "embarked", held: "reserve" }))
            .turn_of(ANN);
        scene.pick(ANN, "shoot", "Pikes");
        let targets = scene.request(ANN, "target");
        // The wagon must stand, since passengers who leave a wreck are seen.
        scene.pick(ANN, "target", "Wagon").until("to-hit").passes(ANN, "to-hit", 1);
        scene.roll(ANN, "penetrate", &[1]).turn_of(ANN);
        json!([targets, scene.view(ANN)]).to_string()
    };
    let first = seen("Monks: elites 50 x5 T3", "Hawks: fast 50 x3");
    assert_eq!(first, seen("Ogres: elites 90 x2 T6 +Fearless", "Bikes: fast 70 x8"));
    assert!(first.contains("Wagon") && !first.contains("Monks") && !first.contains("Hawks"));
}
