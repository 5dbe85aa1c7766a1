//! Tactical Rerolls and Get 'im Boss, as buttons that light up.

use super::*;

/// Ann's Pikes, under Master Roster, face a Mob with no armour.
pub(super) fn with_rerolls(pikes: Squad) -> Plan {
    let force =
        |first, second| army(&[first, squad(second, "", 5), squad("Lord", "Lord", 0).slot("hq")]);
    let mob = squad("Mob", "", 30).stats(0, "WS3 BS3 S3 T3 W1 I1 A1 Ld9");
    plan("4th", &["master-roster"]).lists(force(pikes, "Bows"), force(mob, "Brutes"))
}

pub(super) fn gunners(kind: &str) -> Squad {
    squad("Pikes", "", 6)
        .weapon("Rifle", 4, "3", "-", kind)
        .weapon("Cannon", 2, "5", "-", "Heavy 1")
}

fn rerolls(scene: &Scene) -> Option<u8> {
    scene.view(None).players[0].rerolls
}

/// MR-5, MR-6
#[test]
fn a_tactical_reroll_takes_up_every_die_of_the_units_roll_and_the_new_result_stands() {
    let mut scene = battle(&with_rerolls(gunners("Assault 1")));
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 3).passes(ANN, "to-hit", 0);
    assert!(!scene.offers(BO, "tactical-to-hit"));
    scene.say(ANN, "tactical-to-hit", true).needs(ANN, "tactical-roll", 4, "4+").passes(
        ANN,
        "tactical-roll",
        1,
    );
    scene.needs(ANN, "tactical-roll", 2, "4+").passes(ANN, "tactical-roll", 0);
    assert!(!scene.offers(ANN, "tactical-to-hit"));
    scene.needs(ANN, "to-wound", 1, "4+").passes(ANN, "to-wound", 1);
    assert_eq!(rerolls(&scene), Some(2));
}

/// MR-7
#[test]
fn dice_that_were_rerolled_stay_and_no_reroll_follows() {
    let mut scene = battle(&with_rerolls(gunners("Assault 1, Twin-linked")));
    scene.shoot(ANN, "Pikes", "Mob", json!({ "gun-2": 0 })).passes(ANN, "to-hit", 1).passes(
        ANN,
        "to-hit-again",
        2,
    );
    scene.say(ANN, "tactical-to-hit", true).needs(ANN, "tactical-roll", 1, "4+").passes(
        ANN,
        "tactical-roll",
        0,
    );
    scene.needs(ANN, "to-wound", 2, "4+");
}

/// MR-8
#[test]
fn in_an_assault_it_covers_one_initiative_step() {
    let mut scene = charged(&with_rerolls(pikes()));
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 0).say(ANN, "tactical-to-hit", true);
    scene
        .needs(ANN, "tactical-roll", 3, "3+")
        .passes(ANN, "tactical-roll", 0)
        .needs(ANN, "to-hit", 18, "4+");
    assert_eq!(rerolls(&scene), Some(2));
}

/// MR-9
#[test]
fn it_stays_lit_past_the_end_of_the_attack_and_goes_out_at_the_next_die() {
    let mut scene = battle(&with_rerolls(gunners("Assault 1")));
    scene
        .shoot(ANN, "Pikes", "Mob", json!({ "gun-2": 0 }))
        .passes(ANN, "to-hit", 4)
        .passes(ANN, "to-wound", 1);
    assert!(scene.is_idle() && !scene.offers(ANN, "tactical-to-hit"));
    assert_eq!(scene.state_of("Mob"), "29 of 30 models.");
    scene.say(ANN, "tactical-to-wound", true).passes(ANN, "tactical-roll", 3);
    assert_eq!(scene.state_of("Mob"), "27 of 30 models.");
}

/// MR-5, MR-6
#[test]
fn it_never_lights_up_for_a_save_or_with_none_left() {
    let plan = with_rerolls(gunners("Assault 1"));
    let mut scene = battle(&plan);
    scene
        .shoot(ANN, "Pikes", "Brutes", json!({ "gun-2": 0 }))
        .passes(ANN, "to-hit", 4)
        .passes(ANN, "to-wound", 1)
        .passes(BO, "save", 0);
    assert!(
        [ANN, BO].iter().all(|seat| scene
            .view(*seat)
            .actions
            .iter()
            .all(|action| !action.request.ask.lit))
    );
    let mut scene = battle(&plan.set("master_roster.tactical_rerolls", 0));
    assert!(
        !scene
            .shoot(ANN, "Pikes", "Mob", json!({ "gun-2": 0 }))
            .passes(ANN, "to-hit", 1)
            .offers(ANN, "tactical-to-hit")
    );
}

/// MR-9
#[test]
fn when_the_app_rolls_it_waits_after_the_declaration_and_while_a_reroll_is_lit() {
    let mut scene = battle(
        &with_rerolls(squad("Pikes", "", 30).weapon("Rifle", 30, "3", "-", "Assault 1"))
            .with("app_rolls", true),
    );
    scene.shoot(ANN, "Pikes", "Mob", json!({})).accept(ANN, "to-hit");
    assert!(scene.offers(ANN, "tactical-to-hit") && scene.offers(ANN, "to-wound"));

    let mut scene = charged(
        &with_rerolls(squad("Pikes", "", 1).stats(0, "WS3 BS3 S3 T7 W1 I3 A1 Ld9"))
            .with("app_rolls", true),
    );
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 0);
    assert!(scene.offers(ANN, "tactical-to-hit"));
}

fn cheered(onlookers: u16) -> Scene {
    let mut scene =
        charged(&brink(&[squad("Pikes", "Sergeant", onlookers)], &[squad("Mob", "Boss", 0)]));
    scene.on_to("blows").say(ANN, "blows", "dice").passes(ANN, "to-hit", 0);
    scene
}

/// CH-7
#[test]
fn nine_onlookers_give_one_reroll_a_round_and_four_give_none() {
    assert!(!cheered(4).offers(ANN, "get-im-boss"));
    let mut scene = cheered(9);
    scene.say(ANN, "get-im-boss", true).needs(ANN, "boss-reroll", 1, "4+").passes(
        ANN,
        "boss-reroll",
        0,
    );
    assert!(!scene.offers(ANN, "get-im-boss"));
    scene.passes(BO, "to-hit", 0).turn_of(BO).say(BO, "fight-1", true).say(BO, "blows", "dice");
    assert!(scene.passes(ANN, "to-hit", 0).offers(ANN, "get-im-boss"));
}

/// CH-7
#[test]
fn a_reroll_that_is_kept_can_save_the_champion() {
    let mut scene = cheered(10);
    scene.say(ANN, "get-im-boss", true).passes(ANN, "boss-reroll", 0);
    scene
        .passes(BO, "to-hit", 1)
        .passes(BO, "to-wound", 1)
        .passes(ANN, "save", 0)
        .checks_on(ANN, 7);
    scene
        .say(ANN, "get-im-boss", true)
        .passes(ANN, "boss-reroll", 1)
        .logs("The tally is level at 0");
    assert!(scene.is_idle());
}

/// CH-7
#[test]
fn a_unit_with_somebody_to_fight_does_not_cheer() {
    let mut scene = challenged(&brink(&[pikes()], &[squad("Mob", "Boss", 1)]));
    assert!(!scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 0).offers(ANN, "get-im-boss"));
}

/// MR-6, MR-9
#[test]
fn the_reroll_for_dice_that_the_app_did_not_see_is_not_offered_during_an_attack_that_it_does() {
    let mut scene = battle(&with_rerolls(gunners("Assault 1")));
    scene.shoot(ANN, "Pikes", "Mob", json!({ "gun-2": 0 }));
    assert!(scene.clone().say(ANN, "skip", true).offers(ANN, "spend-reroll"));
    assert!(!scene.offers(ANN, "spend-reroll"));
    assert!(!scene.clone().passes(ANN, "to-hit", 1).offers(ANN, "spend-reroll"));
    // With no hit the attack is over, but its own reroll is still lit.
    assert!(!scene.passes(ANN, "to-hit", 0).offers(ANN, "spend-reroll"));
    assert!(scene.next_round().offers(ANN, "spend-reroll"));
}
