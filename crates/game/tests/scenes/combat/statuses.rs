//! Falling back, pinned, shaken and stunned.

use super::*;
use crate::scene::says;

fn gunners() -> Squad {
    squad("Pikes", "", 8)
        .weapon("Rifle", 7, "4", "5", "Assault 1")
        .weapon("Cannon", 1, "8", "3", "Heavy 1")
}

fn slingers() -> Squad {
    squad("Mob", "", 8).weapon("Sling", 8, "8", "2", "Assault 1, Pinning")
}

/// Ann's first unit has had this done to it, in her first turn.
fn updated(edition: &str, anns: Squad, change: &str) -> Scene {
    let mut scene = facing(edition, anns, slingers());
    scene.pick(ANN, "update", "Pikes").say(ANN, "change", change);
    scene
}

/// 4E-11, 6E-5
#[test]
fn a_unit_that_is_falling_back_snaps_in_6th_edition_and_counts_as_moved_in_4th() {
    let mut scene = updated("6th", gunners(), "flee");
    scene.shoot(ANN, "Pikes", "Mob", json!({})).needs(ANN, "to-hit", 7, "6+");
    let mut scene = updated("4th", gunners(), "flee");
    scene
        .shoot(ANN, "Pikes", "Mob", json!({}))
        .needs(ANN, "to-hit", 7, "4+")
        .passes(ANN, "to-hit", 0);
    assert!(scene.logs("Cannon can't fire").is_idle());
    assert!(!scene.labels(ANN, "charge").contains(&"Pikes".to_owned()));
}

/// 4E-11, 6E-4
#[test]
fn charged_while_falling_back_it_regroups_however_few_or_is_destroyed() {
    for edition in ["4th", "6th"] {
        let mut scene = updated(edition, squad("Pikes", "", 20), "flee");
        scene.pick(ANN, "casualties", "Pikes").say(ANN, "losses", json!({ "lost-1": 18 }));
        scene.turn_of(BO).charge(BO, "Mob", "Pikes").needs(ANN, "regroup", 1, "9 or less");
        assert_eq!(scene.clone().roll(ANN, "regroup", FAIL).state_of("Pikes"), "Destroyed.");
        scene.roll(ANN, "regroup", &[4, 5]);
        assert_eq!(scene.state_of("Pikes"), "2 of 20 models. Locked in Combat 1.");
    }
}

/// 6E-5
#[test]
fn it_must_try_to_regroup_before_it_shoots_and_then_snaps_and_cannot_charge() {
    let mut scene = updated("6th", gunners(), "flee");
    scene.next_round().pick(ANN, "shoot", "Pikes").needs(ANN, "regroup", 1, "9 or less");
    scene.clone().roll(ANN, "regroup", FAIL).roll(ANN, "fall-back", &[3, 4]).logs("fall back 7\"");
    scene.roll(ANN, "regroup", PASS).pick(ANN, "target", "Mob").accept(ANN, "aim");
    scene.needs(ANN, "to-hit", 7, "6+").passes(ANN, "to-hit", 0).passes(ANN, "to-hit", 0);
    scene.charge(ANN, "Pikes", "Mob").is_forbidden(ANN, "It regrouped");
}

/// 4E-11
#[test]
fn in_4th_edition_it_regroups_only_away_from_the_enemy_and_better_out_of_sight() {
    let mut scene = updated("4th", gunners(), "flee");
    scene.next_round().say(ANN, "rally-1", true);
    scene.clone().say(ANN, "regroup-room", "unseen").needs(ANN, "regroup", 1, "10 or less");
    assert_eq!(scene.say(ANN, "regroup-room", "near").asked("fall-back"), [ANN]);
}

/// 4E-11
#[test]
fn in_4th_edition_the_last_of_a_squad_tests_in_each_of_its_turns() {
    let mut scene = facing("4th", squad("Pikes", "", 2), slingers());
    scene.pick(ANN, "casualties", "Pikes").say(ANN, "losses", json!({ "lost-1": 1 }));
    scene.say(ANN, "turn", true).checks_on(ANN, 9).roll(ANN, "morale", PASS);
    assert_eq!(scene.say(BO, "turn", true).say(ANN, "turn", true).asked("morale"), [ANN]);
}

/// 4E-11, 6E-5
#[test]
fn bikes_beasts_and_jump_troops_fall_back_on_three_dice() {
    let kinds = [
        ("Bike", 3, 3),
        ("Eldritch Jetbike", 3, 3),
        ("Cavalry", 3, 3),
        ("Beasts", 3, 3),
        ("Jump Infantry", 3, 3),
        ("Jet Pack Infantry", 3, 2),
        ("Infantry", 2, 2),
    ];
    for (kind, in_4th, in_6th) in kinds {
        for (edition, dice) in [("4th", in_4th), ("6th", in_6th)] {
            let mut mob = squad("Mob", "", 4);
            mob.0["units"][0]["models"][0]["type"] = json!(kind);
            let mut scene = facing(edition, gunners(), mob);
            scene.pick(BO, "casualties", "Mob").say(BO, "losses", json!({ "lost-1": 1 }));
            scene.say(ANN, "turn", true).roll(BO, "morale", FAIL).roll(
                BO,
                "fall-back",
                &vec![6; dice],
            );
            scene.logs(&format!("fall back {}\"", 6 * dice));
        }
    }
}

/// Bo's Mob has just pinned Ann's Pikes, and killed two of them.
fn pinned(edition: &str) -> Scene {
    let mut scene = facing(edition, gunners(), slingers());
    scene.turn_of(BO).shoot(BO, "Mob", "Pikes", json!({})).passes(BO, "to-hit", 2);
    scene.passes(BO, "to-wound", 2).roll(ANN, "pinning", FAIL);
    scene
}

/// 6E-3
#[test]
fn gone_to_ground_it_snaps_and_cannot_charge_until_the_end_of_its_next_turn() {
    let mut scene = pinned("6th");
    scene.say(BO, "turn", true).roll(ANN, "morale", PASS);
    scene.clone().charge(ANN, "Pikes", "Mob").is_forbidden(ANN, "It is pinned");
    scene.shoot(ANN, "Pikes", "Mob", json!({})).needs(ANN, "to-hit", 5, "6+");
    scene.next_round().shoot(ANN, "Pikes", "Mob", json!({})).needs(ANN, "to-hit", 5, "4+");
}

/// 6E-3
#[test]
fn going_to_ground_improves_cover() {
    let aims = [
        (json!({}), "6+"),
        (json!({ "cover": "5" }), "4+"),
        (json!({ "cover": "5", "area": true }), "3+"),
    ];
    for (aim, save) in aims {
        let mut scene = facing("6th", gunners(), slingers());
        scene.turn_of(BO).pick(ANN, "update", "Pikes").say(ANN, "change", "pin");
        scene.shoot(BO, "Mob", "Pikes", aim).passes(BO, "to-hit", 1).passes(BO, "to-wound", 1);
        scene.needs(ANN, "save", 1, save);
    }
}

/// 4E-11
#[test]
fn pinned_in_4th_edition_it_takes_no_check_and_does_nothing_unless_it_is_charged() {
    let mut scene = pinned("4th");
    let mut charged = scene.clone();
    assert!(scene.say(BO, "turn", true).asked("morale").is_empty());
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob").is_forbidden(ANN, "It is pinned");
    assert_eq!(
        charged.charge(BO, "Mob", "Pikes").state_of("Pikes"),
        "6 of 8 models. Locked in Combat 1."
    );
}

/// 6E-3
#[test]
fn bikes_are_never_pinned_in_6th_edition() {
    let mut bikes = squad("Pikes", "", 8);
    bikes.0["units"][0]["models"][0]["type"] = json!("Bike");
    let mut scene = facing("6th", bikes, slingers());
    scene.turn_of(BO).shoot(BO, "Mob", "Pikes", json!({})).passes(BO, "to-hit", 1);
    assert!(scene.passes(BO, "to-wound", 1).is_idle());
}

fn gun_tank() -> Squad {
    tank("Pikes")
        .weapon("Cannon", 1, "8", "3", "Heavy 1")
        .weapon("Chaingun", 2, "5", "4", "Heavy 3")
}

/// Bo's Mob has just penetrated Ann's tank, or in 4th edition glanced it, with this result.
fn damaged(edition: &str, anns: Squad, face: u8) -> Scene {
    let mob = squad("Mob", "", 1).weapon("Sling", 1, "8", "3", "Assault 1");
    let mut scene = facing(edition, anns, mob);
    scene.turn_of(BO).shoot(BO, "Mob", "Pikes", json!({})).passes(BO, "to-hit", 1);
    scene.roll(BO, "penetrate", &[if edition == "4th" { 4 } else { 6 }]).roll(
        ANN,
        "damage",
        &[face],
    );
    scene.turn_of(ANN);
    scene
}

/// 4E-10, 6E-7
#[test]
fn shaken_or_stunned_it_snaps_in_6th_edition_and_does_not_fire_in_4th_for_one_turn() {
    for face in [1, 3] {
        let mut scene = damaged("6th", gun_tank(), face);
        scene.shoot(ANN, "Pikes", "Mob", json!({})).needs(ANN, "to-hit", 1, "6+");
        scene.passes(ANN, "to-hit", 0).passes(ANN, "to-hit", 0).next_round();
        scene.shoot(ANN, "Pikes", "Mob", json!({})).needs(ANN, "to-hit", 1, "4+");
        let mut scene = damaged("4th", gun_tank(), face);
        scene
            .pick(ANN, "shoot", "Pikes")
            .pick(ANN, "target", "Mob")
            .is_forbidden(ANN, "shaken or stunned");
    }
}

/// 6E-7
#[test]
fn a_stunned_walker_cannot_charge() {
    let walker = tank("Pikes").stats(0, "WS4 BS4 S6 Front12 Side12 Rear10 I4 A2 HP3");
    damaged("6th", walker.clone(), 1).charge(ANN, "Pikes", "Mob").logs("a charge by");
    damaged("6th", walker, 3).charge(ANN, "Pikes", "Mob").is_forbidden(ANN, "stunned");
}

/// 4E-10, 6E-7
#[test]
fn a_weapon_that_is_destroyed_fires_no_more_and_an_unarmed_vehicle_is_immobilised_instead() {
    for edition in ["4th", "6th"] {
        says(&damaged(edition, tank("Pikes"), 4).state_of("Pikes"), "Immobilised");
        let mut scene = damaged(edition, gun_tank(), 4);
        scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob").say(
            BO,
            "weapon-lost",
            "gun-2",
        );
        scene.accept(ANN, "aim").passes(ANN, "to-hit", 0).needs(ANN, "to-hit", 3, "4+");
    }
}

/// The dice and the scores of each roll to hit, for a vehicle of some type that has moved so.
fn on_the_move(edition: &str, kind: &str, pace: &str) -> Vec<(u16, String)> {
    let mut tank = gun_tank().weapon("Lance", 1, "7", "3", "Heavy 2");
    tank.0["units"][0]["models"][0]["type"] = json!(kind);
    let mut scene = facing(edition, tank, slingers());
    scene.shoot(ANN, "Pikes", "Mob", json!({ "pace": pace }));
    let mut rolls = Vec::new();
    while scene.offers(ANN, "to-hit") {
        let engine::Shape::Roll(roll) = scene.request(ANN, "to-hit").shape else { panic!() };
        rolls.push((roll.times, roll.needs().unwrap()));
        scene.passes(ANN, "to-hit", 0);
    }
    rolls
}

/// 4E-10, 6E-7
#[test]
fn a_vehicle_that_has_moved_fires_only_some_of_its_weapons_in_full() {
    let cases: [(_, _, _, &[(u16, &str)]); 7] = [
        ("6th", "Tank", "slow", &[(1, "4+"), (6, "6+"), (2, "6+")]),
        ("6th", "Tank", "fast", &[(1, "6+"), (6, "6+"), (2, "6+")]),
        ("6th", "Tank, Fast", "fast", &[(1, "4+"), (6, "6+"), (2, "4+")]),
        ("4th", "Tank", "still", &[(1, "4+"), (6, "4+"), (2, "4+")]),
        ("4th", "Tank", "slow", &[(1, "4+"), (6, "4+")]),
        ("4th", "Tank", "fast", &[]),
        ("4th", "Tank, Fast", "fast", &[(1, "4+"), (6, "4+")]),
    ];
    for (edition, kind, pace, expected) in cases {
        let expected: Vec<_> =
            expected.iter().map(|(dice, needs)| (*dice, needs.to_string())).collect();
        assert_eq!(on_the_move(edition, kind, pace), expected, "{edition} {kind} {pace}");
    }
}
