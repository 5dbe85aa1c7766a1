//! Special rules at the table: what is asked, what is rolled, and what is left behind.

use super::*;
use crate::scene::says;

fn gunners(kind: &str) -> Squad {
    squad("Pikes", "", 3).weapon("Gun", 2, "6", "2", kind)
}

fn reminders(scene: &Scene, key: &str) -> Vec<String> {
    scene.request(ANN, key).ask.reminders.into_iter().map(|it| it.rule).collect()
}

fn fields(scene: &Scene, key: &str) -> Vec<String> {
    scene.request(ANN, key).suggestion.as_object().unwrap().keys().cloned().collect()
}

/// 6E-3
#[test]
fn a_gun_that_overheats_wounds_its_own_firer_once_at_most() {
    let mut scene = facing("6th", gunners("Assault 2, Gets Hot"), mob());
    scene.shoot(ANN, "Pikes", "Mob", json!({})).roll(ANN, "to-hit", &[1, 1]).roll(
        ANN,
        "to-hit",
        &[2, 3],
    );
    scene.needs(ANN, "overheat-save", 2, "5+").passes(ANN, "overheat-save", 0);
    says(&scene.logs("Gets Hot · Ann's Pikes").state_of("Pikes"), "2 of 3 models");
}

/// 6E-3
#[test]
fn the_6s_of_a_rending_gun_allow_no_armour_save() {
    let rifles = squad("Pikes", "", 3).weapon("Gun", 3, "3", "-", "Assault 1, Rending");
    let mut scene = facing("6th", rifles, squad("Mob", "", 20));
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 3).roll(
        ANN,
        "to-wound",
        &[6, 4, 1],
    );
    scene.needs(BO, "save", 1, "5+").passes(BO, "save", 1).logs("1 × Mob removed");
}

/// 6E-3
#[test]
fn what_only_the_players_know_is_asked_when_it_matters_and_not_otherwise() {
    let jinking = squad("Mob", "", 9).stats(0, "WS3 BS3 S3 T3 W1 I3 A1 Ld9").rule("Jink");
    let mut scene = facing("6th", gunners("Assault 1").rule("Hatred (Mobs)"), jinking);
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    let rules: Vec<_> =
        fields(&scene, "aim").into_iter().filter(|it| it.starts_with("rule-")).collect();
    assert_eq!(rules, ["rule-2-jink", "rule-2-jink-flat-out"]);
    for (ticked, save) in [("rule-2-jink", "5+"), ("rule-2-jink-flat-out", "4+")] {
        let mut scene = scene.clone();
        scene
            .say(ANN, "aim", json!({ ticked: true }))
            .passes(ANN, "to-hit", 1)
            .passes(ANN, "to-wound", 1);
        scene.needs(BO, "save", 1, save);
    }
}

/// 6E-4
#[test]
fn fear_and_counter_attack_are_tested_before_the_first_blow() {
    let (anns, bos) =
        (squad("Pikes", "", 2).rule("Fear"), squad("Mob", "", 3).rule("Counter-attack"));
    let mut scene = fighting("6th", anns, bos);
    scene.say(ANN, "blows", "dice").roll(BO, "leadership-test", &[6, 6]).roll(
        BO,
        "leadership-test",
        &[1, 1],
    );
    scene.logs("Bo's Mob: Afraid.").logs("Bo's Mob: Counter-attack.");
    scene.needs(ANN, "to-hit", 4, "3+").passes(ANN, "to-hit", 0).needs(BO, "to-hit", 6, "5+");
}

/// 6E-4
#[test]
fn a_model_that_is_concussed_after_it_has_struck_does_not_strike_again_and_is_slow_next_round() {
    let maul =
        squad("Pikes", "", 1).weapon("Maul", 1, "5", "2", "Melee, Concussive").rule("Fearless");
    let mut scene = fighting("6th", maul, squad("Mob", "Boss", 0).rule("Fearless"));
    scene
        .say(ANN, "blows", "dice")
        .passes(BO, "to-hit", 0)
        .passes(ANN, "to-hit", 1)
        .passes(ANN, "to-wound", 1);
    assert!(scene.asked("to-hit").is_empty());
    says(&scene.state_of("Mob"), "Boss: Concussed");
    scene.say(ANN, "turn", true).say(BO, "fight-1", true).say(ANN, "blows", "dice");
    assert_eq!(scene.asked("to-hit"), [ANN]);
    scene.passes(ANN, "to-hit", 0).passes(BO, "to-hit", 0);
    assert!(!scene.turn_of(ANN).state_of("Mob").contains("Concussed"));
}

/// 6E-3
#[test]
fn a_unit_that_fails_its_test_against_a_blinding_hit_shoots_at_bs1_in_its_next_turn() {
    let bos = squad("Mob", "", 9).weapon("Gun", 2, "3", "-", "Assault 1");
    let mut scene = facing("6th", gunners("Assault 1, Blind"), bos);
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 0);
    scene.roll(BO, "initiative-test", &[4]).turn_of(BO).shoot(BO, "Mob", "Pikes", json!({}));
    scene
        .needs(BO, "to-hit", 2, "6+")
        .passes(BO, "to-hit", 0)
        .turn_of(ANN)
        .logs("no longer Blinded");
}

/// 6E-3
#[test]
fn split_fire_allows_one_more_target_after_its_test() {
    let mut scene = facing("6th", gunners("Assault 1").rule("Split Fire"), mob());
    scene.shoot(ANN, "Pikes", "Mob", json!({ "gun-1": 1, "rule-1-split-fire": true }));
    scene.roll(ANN, "leadership-test", &[1, 1]).passes(ANN, "to-hit", 0);
    scene.shoot(ANN, "Pikes", "Brutes", json!({ "gun-1": 1 })).passes(ANN, "to-hit", 0);
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    assert_eq!(scene.asked("against-the-rules"), [ANN]);
}

/// 6E-7
#[test]
fn a_vehicle_shrugs_off_a_stun_repairs_itself_and_regains_a_hull_point() {
    let cart = tank("Mob").rule("Extra Armour").rule("Repair").rule("It Will Not Die");
    let lances = squad("Pikes", "", 3).weapon("Gun", 2, "9", "4", "Assault 1");
    let mut scene = facing("6th", lances, cart);
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 2).roll(
        ANN,
        "penetrate",
        &[6, 6],
    );
    scene.roll(BO, "damage", &[3]).roll(BO, "damage", &[5]);
    says(&scene.state_of("Mob"), "1 of 3 Hull Points. Immobilised. Shaken");
    scene.turn_of(BO).say(BO, "repair-2", true).roll(BO, "repair", &[6]).logs("can move again");
    scene.say(BO, "turn", true).roll(BO, "regain", &[5]);
    says(&scene.state_of("Mob"), "on 2 of 3 Hull Points");
}

/// 6E-7
#[test]
fn passengers_charge_only_from_an_assault_vehicle() {
    for (cart, may_charge) in [(tank("Cart"), false), (tank("Cart").rule("Assault Vehicle"), true)]
    {
        let mut scene = battle(&plan("6th", &[]).lists(army(&[pikes(), cart]), army(&[mob()])));
        scene.pick(ANN, "update", "Pikes").say(ANN, "change", "board").pick(ANN, "board", "Cart");
        scene
            .pick(ANN, "update", "Pikes")
            .say(ANN, "change", "get-out")
            .charge(ANN, "Pikes", "Mob");
        assert_eq!(scene.asked("against-the-rules").is_empty(), may_charge);
    }
}

#[test]
fn a_reminder_is_shown_only_where_it_could_bear_on_the_roll() {
    let worded = |squad: Squad| {
        let rules = [
            ("Keen", "It may fire twice."),
            ("Brutal", "It has +1 Strength in close combat."),
            ("Veiled", "It has a 5+ cover save."),
            ("Rare", "An army may have only one."),
        ];
        let squad = rules
            .iter()
            .fold(squad, |it, (name, text)| it.add("rules", json!({ "name": name, "text": text })));
        squad.rule("Compulsory").rule("Power Armour").rule("Stubborn").rule("Deep Strike")
    };
    let anns = worded(gunners("Assault 1, Venom, Twin-linked")).weapon(
        "Axe",
        1,
        "4",
        "-",
        "Melee, Cleave",
    );
    let mut scene = facing("6th", anns, worded(squad("Mob", "", 9)));
    let mut shooting = scene.clone();
    shooting.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    assert_eq!(reminders(&shooting, "aim"), ["Venom", "Keen", "Veiled"]);
    scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true);
    assert_eq!(reminders(&scene, "blows"), ["Brutal", "Cleave", "Brutal"]);
}

/// A game of Rules of Engagement in Ann's first turn. She has rolled a Warlord Trait, and night has
/// its roll.
fn engaged(table: &str, traits_roll: u8, night_roll: u8) -> Scene {
    let list = |name: &str| {
        let lord = squad("Lord", "Lord", 0).slot("hq").stats(0, "WS4 BS4 S4 T4 W3 I5 A2 Ld10 Sv4+");
        let troops = squad(name, "", 4).stats(0, "WS3 BS3 S3 T3 W1 I3 A1 Ld6").weapon(
            "Gun",
            2,
            "6",
            "-",
            "Assault 1",
        );
        army(&[lord, troops.slot("troops"), squad("Brutes", "", 5).slot("troops")])
    };
    let plan = plan("6th", &["engagement"]).lists(list("Pikes"), list("Mob"));
    let mut scene = crate::engagement::ordered(&plan, 6, 6);
    scene.say(ANN, "trait", table).roll(ANN, "trait-roll", &[traits_roll]);
    scene.say(BO, "trait", "personal").roll(BO, "trait-roll", &[3]);
    scene
        .until("night")
        .roll(ANN, "night", &[night_roll])
        .until("seize")
        .say(BO, "seize", "no")
        .until("turn");
    scene
}

/// 6E-9
#[test]
fn warlord_traits_change_the_rolls_of_those_who_are_near() {
    let mut scene = engaged("command", 5, 1);
    scene.shoot(ANN, "Pikes", "Mob", json!({ "rule-1-target-priority": true })).roll(
        ANN,
        "to-hit",
        &[1, 2],
    );
    scene.needs(ANN, "to-hit-again", 1, "4+");

    let mut scene = engaged("command", 1, 1);
    scene
        .turn_of(BO)
        .shoot(BO, "Mob", "Pikes", json!({}))
        .passes(BO, "to-hit", 2)
        .passes(BO, "to-wound", 2);
    scene
        .say(ANN, "rally-2", true)
        .say(ANN, "rules", json!({ "rule-2-inspiring-presence": true }))
        .checks_on(ANN, 10);
}

/// 6E-10
#[test]
fn at_night_a_distant_target_has_stealth_or_is_shrouded() {
    for (darkness, save) in [("dim", "6+"), ("dark", "5+")] {
        let mut scene = engaged("personal", 3, 6);
        scene.shoot(ANN, "Pikes", "Mob", json!({ "darkness": darkness }));
        scene.passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1).needs(BO, "save", 1, save);
    }
}

/// 6E-8
#[test]
fn the_holder_of_a_scatterfield_has_better_cover() {
    let mut scene = engaged("personal", 3, 1);
    scene.say(ANN, "identify", "1").roll(ANN, "mystery", &[5]);
    scene.shoot(ANN, "Pikes", "Mob", json!({ "cover": "5", "rule-2-scatterfield": true }));
    scene.passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1).needs(BO, "save", 1, "4+");
}

/// 6E-3
#[test]
fn a_rule_that_is_taught_in_play_is_applied_once_the_opponent_agrees() {
    let rule = json!({ "name": "Keen Eyes", "effects": [{ "to_hit": 1 }] }).to_string();
    let rifles = || gunners("Assault 1").stats(0, "WS3 BS3 S3 T3 W1 I3 A1 Ld7").rule("Keen Eyes");
    for (agrees, needs, left) in [("yes", "3+", 0), ("no", "4+", 1)] {
        let mut scene = facing("6th", rifles(), mob());
        scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
        scene.say(ANN, "teach", &*rule).say(BO, "agree", agrees);
        assert_eq!(reminders(&scene, "aim").len(), left);
        scene.say(ANN, "aim", json!({})).needs(ANN, "to-hit", 2, needs);
    }
}
