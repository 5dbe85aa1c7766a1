//! Ordinary Combats, and the game that is just one.

use super::*;
use crate::scene::{CY, says};

fn plain(edition: &str, anns: Squad, bos: Squad) -> Plan {
    plan(edition, &[]).lists(army(&[anns, squad("Bows", "", 5)]), army(&[bos]))
}

fn rabble() -> Squad {
    squad("Mob", "", 6)
}

/// 6E-4
#[test]
fn blows_fall_by_initiative_and_those_who_fall_at_a_step_still_strike_in_it() {
    let mut scene = charged(&plain("6th", pikes(), rabble()));
    scene.say(ANN, "blows", "dice").needs(ANN, "to-hit", 3, "3+").passes(ANN, "to-hit", 3);
    scene
        .needs(ANN, "to-wound", 3, "3+")
        .passes(ANN, "to-wound", 2)
        .needs(BO, "save", 2, "5+")
        .passes(BO, "save", 0);
    scene
        .needs(ANN, "to-hit", 18, "4+")
        .passes(ANN, "to-hit", 9)
        .passes(ANN, "to-wound", 3)
        .passes(BO, "save", 0);
    scene
        .needs(BO, "to-hit", 4, "4+")
        .passes(BO, "to-hit", 1)
        .passes(BO, "to-wound", 1)
        .passes(ANN, "save", 0);
    scene.logs("The tally is 5-1 to Ann").checks_on(BO, 5);
}

/// 6E-4
#[test]
fn mixed_weapons_strike_apart_and_an_unwieldy_one_strikes_last() {
    let armed = squad("Pikes", "Sergeant", 2)
        .weapon("Maul", 1, "x2", "2", "Melee, Unwieldy, Specialist Weapon")
        .weapon("Knife", 2, "User", "-", "Melee")
        .weapon("Pistol", 3, "3", "-", "Pistol");
    let mut scene = charged(&plain("6th", armed, rabble()));
    scene
        .say(ANN, "blows", "dice")
        .needs(ANN, "to-hit", 6, "4+")
        .passes(ANN, "to-hit", 0)
        .passes(BO, "to-hit", 0);
    scene
        .needs(ANN, "to-hit", 3, "3+")
        .passes(ANN, "to-hit", 2)
        .needs(ANN, "to-wound", 2, "2+")
        .passes(ANN, "to-wound", 2);
    scene.logs("Initiative 1 · Bo's Mob: 2 × Mob removed");
}

/// 6E-4, 4E-11
#[test]
fn cover_slows_the_chargers_in_6th_edition_and_hastens_the_charged_in_4th() {
    for (edition, step) in [("6th", 3), ("4th", 10)] {
        let mut scene = charged(&plain(edition, pikes(), rabble()));
        scene
            .say(ANN, "blows", "cover")
            .passes(BO, "to-hit", 0)
            .logs(&format!("Initiative {step} · Ann's Pikes"));
    }
}

/// 4E-11
#[test]
fn in_4th_edition_numbers_count_against_the_loser_and_the_margin_does_not() {
    let mut scene = charged(&plain("4th", pikes(), rabble()));
    // Two models of six are left, against twelve wounds: below half, and more than 4 to 1.
    scene.wounds(json!({ "d1-1": 4 })).checks_on(BO, 4).roll(BO, "morale", FAIL);
    scene
        .roll(ANN, "sweep", &[1])
        .roll(BO, "sweep", &[6])
        .accept(BO, "fall-back")
        .logs("Pikes may consolidate 3\"");
}

/// 6E-4, 6E-5
#[test]
fn the_stubborn_ignore_the_margin_and_a_double_1_always_passes() {
    charged(&plain("6th", pikes(), rabble().rule("Stubborn")))
        .wounds(json!({ "d1-1": 4 }))
        .checks_on(BO, 9);
    charged(&plain("6th", pikes(), squad("Mob", "", 20)))
        .wounds(json!({ "d1-1": 15 }))
        .checks_on(BO, 2);
}

/// 6E-4
#[test]
fn winners_who_are_still_locked_cannot_sweep() {
    let mut scene = battle(&plain("6th", pikes(), rabble()));
    scene.charge(ANN, "Pikes", "Mob").charge(ANN, "Bows", "Mob").say(BO, "fight-1", true);
    scene.wounds(json!({ "a2-1": 2 })).roll(ANN, "morale", PASS).roll(ANN, "morale", FAIL);
    assert!(scene.accept(ANN, "fall-back").is_idle());
    assert_eq!(scene.state_of("Locked"), "Ann's Pikes against Bo's Mob.");
}

/// FB-13
#[test]
fn with_three_players_a_combat_is_fought_only_in_the_turns_of_those_in_it() {
    let fog = plan("6th", &["fog-bank"]).players(3);
    let mut scene = battle(&fog.lists(army(&[pikes()]), army(&[rabble()])));
    scene.charge(ANN, "Pikes", "Mob");
    for (seat, due) in [(ANN, true), (CY, false), (BO, true)] {
        scene.turn_of(seat);
        assert_eq!([ANN, BO].map(|fighter| scene.offers(fighter, "fight-1")), [due; 2]);
    }
}

/// 6E-7
#[test]
fn a_tank_is_struck_on_its_rear_armour_and_is_never_locked() {
    let tank = squad("Mob", "", 1).stats(0, "BS3 Front14 Side12 Rear10 HP3");
    let mut scene = charged(&plain("6th", pikes(), tank));
    scene.say(ANN, "blows", "dice").say(ANN, "pace", "still").needs(ANN, "penetrate", 3, "6+");
    scene.roll(ANN, "penetrate", &[6, 5, 1]).logs("Pikes cannot hurt Mob").logs("Combat 1 is over");
    says(&scene.state_of("Mob"), "on 2 of 3 Hull Points");
}

#[test]
fn a_rule_that_is_not_worked_out_is_named_and_its_effect_can_be_entered() {
    let mut scene = charged(&plain("6th", squad("Pikes", "", 1).rule("Berserk"), rabble()));
    assert_eq!(scene.request(ANN, "blows").ask.reminders[0].rule, "Berserk");
    scene
        .say(ANN, "blows", "dice")
        .passes(ANN, "to-hit", 1)
        .passes(ANN, "to-wound", 1)
        .passes(BO, "save", 0)
        .passes(BO, "to-hit", 0);
    assert_eq!(scene.request(ANN, "wounds").suggestion["d1-1"], 1);
    scene.say(ANN, "wounds", json!({ "d1-1": 2 })).logs("The tally is 2-0");
}

#[test]
fn a_round_that_was_begun_with_dice_can_be_finished_by_entering_its_wounds() {
    let mut scene = charged(&plain("6th", pikes(), rabble()));
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 0).say(BO, "skip", true);
    scene.say(BO, "wounds", json!({ "a1-2": 3 })).checks_on(ANN, 6);
}

#[test]
fn one_combat_starts_at_the_charge_asks_only_what_it_needs_and_ends_with_the_combat() {
    let mut scene = plan("6th", &["challenges"]).with("one_combat", true).start();
    scene.say(ANN, "describe", json!({ "name": "Pikes" })).say(
        BO,
        "describe",
        json!({ "name": "Mob" }),
    );
    scene.say(ANN, "assault", "fight");
    assert_eq!(
        scene.request(ANN, "numbers").suggestion,
        json!({ "0-w": 1, "0-ld": 8, "1-w": 1, "1-ld": 8 })
    );
    scene.on_to("blows").wounds(json!({})).say(BO, "assault", "fight");
    assert!(scene.asked("numbers").is_empty());
    scene.wounds(json!({ "d1-champion": "slain", "d1-2": 9 })).accept(ANN, "consolidate");
    assert_eq!(scene.view(None).result.unwrap().text, "Ann holds the field.");
}

#[test]
fn suggestions_finish_one_combat_even_if_nobody_can_be_hurt() {
    let granite = |squad: Squad| army(&[squad.stats(0, "WS4 BS4 S3 T8 W3 I5 A2 Ld9")]);
    let plan = plan("6th", &["challenges"]).with("one_combat", true);
    let mut scene = plan
        .lists(granite(squad("Pikes", "Sergeant", 0)), granite(squad("Mob", "Boss", 0)))
        .start();
    assert_eq!(scene.finish().view(None).result.unwrap().text, "The Combat is left undecided.");
}

#[test]
fn one_combat_takes_no_mission_and_is_not_for_41kr() {
    says(&plan("41kr", &[]).with("one_combat", true).refusal(), "for 4th and 6th edition");
    says(&plan("6th", &["engagement"]).with("one_combat", true).refusal(), "the only module");
}

/// 6E-7
#[test]
fn a_glancing_hit_on_a_walker_counts_as_one_wound_and_a_penetrating_hit_as_two() {
    let walker = tank("Mob").stats(0, "WS3 BS3 S6 Front12 Side12 Rear10 I1 A2 HP3");
    let brute = squad("Pikes", "", 5).stats(0, "WS3 BS3 S8 T3 W1 I3 A1 Ld9");
    let mut scene = fighting("6th", brute, walker);
    let mut entered = scene.clone();
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 2).roll(ANN, "penetrate", &[4, 5]);
    scene.roll(BO, "damage", &[1]).passes(BO, "to-hit", 2).passes(BO, "to-wound", 2);
    scene.logs("The tally is 3-2 to Ann");
    entered.wounds(json!({ "d1-1": 2, "d1-1-hits": 3, "a1-1": 2 })).logs("The tally is 3-2 to Ann");
}

/// 6E-4
#[test]
fn cover_is_no_help_to_a_unit_that_is_locked_already() {
    let mut scene =
        charged(&plain("6th", pikes(), rabble().stats(0, "WS3 BS3 S3 T3 W1 I2 A1 Ld9")));
    scene.wounds(json!({})).turn_of(BO).say(BO, "fight-1", true).wounds(json!({})).turn_of(ANN);
    scene.pick(ANN, "charge", "Bows").pick(ANN, "target", "Mob").say(ANN, "fight-1", true);
    scene.say(ANN, "blows", "cover").passes(ANN, "to-hit", 0).passes(ANN, "to-hit", 0);
    scene.needs(ANN, "to-hit", 10, "4+");
}
