//! The Challenge, and the two states of morale.

use super::*;
use crate::{engagement, scene::says};

fn even() -> Plan {
    brink(&[pikes()], &[mob()])
}

fn against_fearless() -> Plan {
    brink(&[pikes()], &[mob().rule("Fearless")])
}

/// Bo's Boss is slain. Alone that is worth 6 to Ann, whose squad loses so many.
fn boss_slain(plan: &Plan, pikes_lost: u8) -> Scene {
    let mut scene = challenged(plan);
    scene.wounds(json!({ "d1-champion": "slain", "a1-2": pikes_lost }));
    scene
}

/// Both Champions are slain, and Bo's squad loses two.
fn both_slain(plan: &Plan) -> Scene {
    let mut scene = challenged(plan);
    scene.wounds(json!({ "a1-champion": "slain", "d1-champion": "slain", "d1-2": 2 }));
    scene
}

/// Bo's Boss has refused, and thrown these dice.
fn refused(plan: &Plan, dice: &[u8]) -> Scene {
    let mut scene = charged(plan);
    scene.say(ANN, "challenge", "challenge-1").say(BO, "answer-challenge", "refuse-1");
    scene.checks_on(BO, 5).roll(BO, "morale", dice);
    scene
}

#[test]
fn challenges_are_refused_outside_6th_edition_with_the_reason() {
    says(&plan("4th", &["challenges"]).refusal(), "4th edition, which has no challenges");
    says(&plan("41kr", &["challenges", "fog-bank"]).refusal(), "no Initiative steps");
}

/// CH-1, CH-5
#[test]
fn a_failed_refusal_leaves_the_unit_at_weapon_skill_1_though_it_knows_no_fear() {
    let mut scene =
        refused(&brink(&[pikes()], &[mob().rule("And They Shall Know No Fear")]), &[3, 3]);
    says(&scene.state_of("Mob"), "Demoralized until Combat 1 ends");
    says(&scene.cards(ANN, BO)[0].states[0], "Demoralized until Combat 1 ends");
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 0);
    // He fights all the same, but WS3 is now more than double his.
    scene.needs(BO, "to-hit", 2, "5+");
}

/// CH-5
#[test]
fn a_refusal_that_passes_costs_nothing() {
    let scene = refused(&even(), &[2, 3]);
    assert_eq!(scene.spirits("Mob"), STEADY);
    assert_eq!((scene.asked("blows").len(), scene.state_of("Champions")), (2, String::new()));
}

/// CH-3, CH-5
#[test]
fn the_fearless_refuse_without_a_check() {
    let mut scene = charged(&against_fearless());
    scene.say(ANN, "challenge", "challenge-1").say(BO, "answer-challenge", "refuse-1");
    assert!(scene.asked("morale").is_empty());
    assert_eq!(scene.spirits("Mob"), STEADY);
}

/// CH-5
#[test]
fn a_lone_model_cannot_refuse() {
    let mut scene = charged(&brink(&[pikes()], &[squad("Mob", "Boss", 0)]));
    scene.say(ANN, "challenge", "challenge-1").logs("Boss is alone, and so must accept");
    assert_eq!(scene.asked("duel"), [ANN, BO]);
}

/// CH-4
#[test]
fn the_attacker_may_challenge_first_and_then_the_defender() {
    let mut scene = charged(&even());
    assert_eq!(scene.asked("challenge"), [ANN]);
    scene.say(ANN, "challenge", "no").say(BO, "challenge", "challenge-1");
    assert_eq!(scene.asked("answer-challenge"), [ANN]);
}

/// CH-4
#[test]
fn nobody_is_asked_if_one_side_has_no_character() {
    assert!(charged(&brink(&[pikes()], &[squad("Mob", "", 9)])).asked("challenge").is_empty());
}

/// CH-4
#[test]
fn nobody_challenges_in_a_later_round_not_even_a_unit_that_joins() {
    let mut scene = charged(&brink(&[pikes()], &[mob(), squad("Brutes", "Chief", 4)]));
    scene.say(ANN, "challenge", "no").say(BO, "challenge", "no").wounds(json!({})).turn_of(BO);
    scene.charge(BO, "Brutes", "Pikes").say(BO, "fight-1", true);
    assert!(scene.asked("challenge").is_empty() && scene.offers(BO, "blows"));
}

/// CH-6
#[test]
fn champions_strike_only_each_other_and_no_wound_spills_over() {
    let mut scene = challenged(&brink(&[pikes().stats(0, "WS4 BS4 S4 T4 W3 I6 A5 Ld9")], &[mob()]));
    scene.say(ANN, "blows", "dice");
    says(&scene.request(ANN, "to-hit").ask.text, "Sergeant at Boss");
    scene.passes(ANN, "to-hit", 6).passes(ANN, "to-wound", 6).passes(BO, "save", 0);
    says(&scene.state_of("Mob"), "9 of 10 models");
    scene.passes(ANN, "to-hit", 0);
    says(&scene.request(BO, "to-hit").ask.text, "Mob at Pikes");
    // CH-10: the step was still fought.
    scene.passes(BO, "to-hit", 0).logs("Champions 3-0, squads 0-0. The tally is 6-0 to Ann");
}

/// CH-8, CH-9
#[test]
fn champions_2_1_and_squads_1_4_lose_the_first_side_the_round_by_one() {
    let mut scene = challenged(&even());
    scene.wounds(json!({ "a1-champion": "1", "d1-champion": "2", "a1-2": 4, "d1-2": 1 }));
    scene
        .logs("Champions 2-1, squads 1-4. The tally is 4-3 to Bo")
        .checks_on(ANN, 8)
        .roll(ANN, "morale", PASS);
    assert!(scene.is_idle() && !scene.offers(ANN, "fight-1"));
    scene.turn_of(BO).say(BO, "fight-1", true);
    says(&scene.state_of("Champions"), "strike only each other");
}

/// CH-8
#[test]
fn instant_death_counts_all_the_wounds_that_the_victim_had_left() {
    let mut scene = challenged(&brink(&[pikes().stats(0, "WS4 BS4 S8 T4 W3 I6 A1 Ld9")], &[mob()]));
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1);
    scene
        .passes(BO, "save", 0)
        .passes(ANN, "to-hit", 0)
        .passes(BO, "to-hit", 0)
        .logs("Champions 3-0");
}

/// CH-9
#[test]
fn a_demoralized_loser_takes_the_margin_off_its_halved_leadership() {
    refused(&even(), FAIL).wounds(json!({ "d1-2": 2 })).checks_on(BO, 3);
}

/// CH-10, CH-11, CH-12
#[test]
fn with_its_champion_slain_a_unit_that_is_ahead_checks_as_if_stubborn_and_is_then_demoralized() {
    let mut scene = boss_slain(&even(), 7);
    scene.logs("7-6 to Bo. Ann wins the round").checks_on(BO, 9);
    assert_eq!((scene.spirits("Pikes"), scene.spirits("Mob")), (INSPIRED, STEADY));
    scene.roll(BO, "morale", &[4, 5]);
    assert!(scene.is_idle());
    assert_eq!(scene.spirits("Mob"), DEMORALIZED);
}

/// CH-11
#[test]
fn a_club_can_spare_the_unit_that_was_ahead() {
    let plan = even().set("challenges.tally_winner_demoralized", false);
    assert_eq!(boss_slain(&plan, 7).roll(BO, "morale", PASS).spirits("Mob"), STEADY);
    assert_eq!(boss_slain(&plan, 6).roll(BO, "morale", PASS).spirits("Mob"), DEMORALIZED);
}

/// CH-10
#[test]
fn level_or_behind_by_eight_it_is_demoralized_at_once_and_checks_on_5() {
    let mut behind = challenged(&even());
    behind.wounds(json!({ "d1-champion": "slain", "d1-2": 2 })).logs("8-0 to Ann");
    for mut scene in [boss_slain(&even(), 6), behind] {
        scene
            .checks_on(BO, 5)
            .logs("Bo's Mob must check on 5 (half Leadership), because its Champion is slain");
        assert_eq!(scene.spirits("Mob"), DEMORALIZED);
    }
}

/// CH-10
#[test]
fn the_check_is_on_the_best_leadership_that_survives() {
    let rabble = mob().stats(1, "WS3 BS3 S3 T3 W1 I3 A1 Ld7");
    boss_slain(&brink(&[pikes()], &[rabble]), 0).checks_on(BO, 4);
}

/// CH-1, CH-2, CH-10
#[test]
fn a_unit_that_fails_may_be_swept_and_the_inspired_consolidate_on_the_best_of_two() {
    let mut scene = boss_slain(&even(), 0);
    scene.roll(BO, "morale", FAIL).roll(ANN, "sweep", &[2]).roll(BO, "sweep", &[4]);
    scene.logs("caught by 7 to 7, and destroyed").roll(ANN, "consolidate", &[2, 5]);
    scene.logs("Pikes may consolidate 5\"").logs("Combat 1 is over");
    assert_eq!((scene.spirits("Pikes"), scene.state_of("Mob")), (STEADY, "Destroyed.".into()));
}

/// CH-1
#[test]
fn a_unit_that_gets_away_ends_the_combat_and_with_it_its_shame() {
    let mut scene = boss_slain(&even(), 0);
    scene.roll(BO, "morale", FAIL).roll(ANN, "sweep", &[2]).roll(BO, "sweep", &[5]);
    scene.roll(BO, "fall-back", &[3, 4]).logs("Mob must fall back 7\"").accept(ANN, "consolidate");
    assert_eq!(scene.state_of("Mob"), "9 of 10 models. Falling back.");
}

/// CH-3, CH-10
#[test]
fn a_fearless_unit_whose_champion_is_slain_neither_checks_nor_is_demoralized() {
    for pikes_lost in [7, 6, 0] {
        let mut scene = boss_slain(&against_fearless(), pikes_lost);
        assert!(scene.logs("Ann wins the round").is_idle());
        assert_eq!((scene.spirits("Pikes"), scene.spirits("Mob")), (INSPIRED, STEADY));
    }
}

/// CH-3, CH-8, CH-12
#[test]
fn a_fearless_killer_doubles_his_wounds_and_inspires_nobody() {
    let mut scene = boss_slain(&brink(&[pikes().rule("Fearless")], &[mob()]), 0);
    assert_eq!(scene.logs("6-0 to Ann").spirits("Pikes"), STEADY);
}

/// CH-2
#[test]
fn the_inspired_reroll_a_failed_check_and_a_second_failure_ends_it() {
    let mut scene = boss_slain(&brink(&[pikes().rule("And They Shall Know No Fear")], &[mob()]), 0);
    scene
        .roll(BO, "morale", PASS)
        .turn_of(BO)
        .say(BO, "fight-1", true)
        .wounds(json!({ "a1-2": 1 }));
    scene.roll(ANN, "morale", FAIL).needs(ANN, "morale-again", 1, "8 or less");
    assert_eq!(scene.clone().roll(ANN, "morale-again", PASS).spirits("Pikes"), INSPIRED);
    scene.roll(ANN, "morale-again", FAIL).roll(BO, "sweep", &[6]).roll(ANN, "sweep", &[1]);
    assert_eq!(scene.logs("still locked").spirits("Pikes"), STEADY);
}

/// CH-12
#[test]
fn states_go_to_the_champions_units_and_allies_check_at_the_margin_or_unmodified() {
    let plan = brink(&[pikes(), squad("Bows", "", 5)], &[mob(), squad("Brutes", "", 5)]);
    for (pikes_lost, brutes_need) in [(4, 7), (7, 9)] {
        let mut scene = battle(&plan);
        scene.charge(ANN, "Pikes", "Mob").charge(ANN, "Pikes", "Brutes").charge(ANN, "Bows", "Mob");
        scene
            .say(ANN, "fight-1", true)
            .accept(ANN, "challenge")
            .accept(BO, "answer-challenge")
            .accept(BO, "duel");
        scene.wounds(json!({ "d1-champion": "slain", "a1-2": pikes_lost }));
        scene.roll(BO, "morale", PASS).checks_on(BO, brutes_need).roll(BO, "morale", PASS);
        assert!(scene.is_idle());
        let spirits = ["Pikes", "Bows", "Mob", "Brutes"].map(|unit| scene.spirits(unit));
        assert_eq!(spirits, [INSPIRED, STEADY, DEMORALIZED, STEADY]);
    }
}

/// CH-13
#[test]
fn if_both_champions_fall_each_side_checks_and_if_both_flee_nobody_sweeps() {
    let mut scene = both_slain(&even());
    scene.checks_on(ANN, 9).roll(ANN, "morale", FAIL).checks_on(BO, 5);
    assert_eq!((scene.spirits("Pikes"), scene.spirits("Mob")), (DEMORALIZED, DEMORALIZED));
    scene.roll(BO, "morale", FAIL).accept(ANN, "fall-back").accept(BO, "fall-back");
    assert!(scene.logs("Combat 1 is over").is_idle());
}

/// CH-13
#[test]
fn if_both_champions_fall_and_one_side_flees_the_other_may_sweep() {
    let mut scene = both_slain(&even());
    scene.roll(ANN, "morale", FAIL).roll(BO, "morale", PASS);
    assert_eq!(scene.asked("sweep"), [ANN, BO]);
}

/// CH-3, CH-13
#[test]
fn if_both_champions_fall_the_fearless_side_alone_is_unmoved() {
    let mut scene = both_slain(&against_fearless());
    assert!(scene.checks_on(ANN, 9).roll(ANN, "morale", PASS).is_idle());
    assert_eq!((scene.spirits("Pikes"), scene.spirits("Mob")), (DEMORALIZED, STEADY));
}

/// CH-13
#[test]
fn a_club_can_let_two_slain_champions_cancel_out() {
    let mut scene = both_slain(&even().set("challenges.both_slain", "cancel"));
    assert!(scene.checks_on(BO, 7).roll(BO, "morale", PASS).is_idle());
    assert_eq!((scene.spirits("Pikes"), scene.spirits("Mob")), (STEADY, STEADY));
    assert!(both_slain(&against_fearless().set("challenges.both_slain", "cancel")).is_idle());
}

/// In Ann's second turn, her Captain may take the Sergeant's place.
fn intervening(duel: &str) -> Scene {
    let mut scene = battle(&brink(&[pikes(), squad("Captain", "Captain", 0)], &[mob()]));
    scene.pick(ANN, "update", "Captain").say(ANN, "change", "join").pick(ANN, "host", "Pikes");
    scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true).pick(
        ANN,
        "challenge",
        "Sergeant challenges",
    );
    scene
        .accept(BO, "answer-challenge")
        .say(ANN, "duel", "yes")
        .say(BO, "duel", duel)
        .wounds(json!({}));
    scene.turn_of(BO).say(BO, "fight-1", true);
    assert!(scene.asked("intervene").is_empty());
    scene.on_to("blows").wounds(json!({})).turn_of(ANN).say(ANN, "fight-1", true);
    scene.say(ANN, "intervene", "step-in-1").needs(ANN, "initiative-test", 1, "5 or less");
    scene
}

/// CH-21
#[test]
fn a_replaced_champion_checks_at_half_leadership_and_is_demoralized_alone() {
    let mut scene = intervening("no");
    scene.roll(ANN, "initiative-test", &[5]).checks_on(ANN, 5).roll(ANN, "morale", FAIL);
    says(&scene.state_of("Pikes"), "Sergeant only: Demoralized until Combat 1 ends");
    says(&scene.state_of("Champions"), "Ann's Captain and Bo's Boss");
}

/// CH-21
#[test]
fn the_newcomer_inherits_the_stakes_and_the_count_of_rounds() {
    let mut scene = intervening("yes");
    scene.roll(ANN, "initiative-test", &[1]).roll(ANN, "morale", PASS);
    scene
        .say(ANN, "dog-pile", "no")
        .say(BO, "dog-pile", "no")
        .wounds(json!({ "d1-champion": "slain" }));
    assert_eq!(scene.logs("A True Champion: Captain").vp(ANN), 1.0);
}

/// CH-21
#[test]
fn a_failed_intervention_changes_nothing_and_cannot_be_tried_again() {
    let mut scene = intervening("no");
    scene.roll(ANN, "initiative-test", &[6]).wounds(json!({}));
    says(&scene.state_of("Champions"), "Ann's Sergeant and Bo's Boss");
    assert!(scene.turn_of(BO).turn_of(ANN).say(ANN, "fight-1", true).asked("intervene").is_empty());
}

#[test]
fn a_state_of_morale_changes_only_if_both_players_agree() {
    let mut scene = refused(&even(), FAIL);
    scene.pick(BO, "update", "Mob").say(BO, "change", "not-demoralized");
    assert_eq!(scene.clone().say(ANN, "agree", "no").spirits("Mob"), DEMORALIZED);
    assert_eq!(scene.say(ANN, "agree", "yes").spirits("Mob"), STEADY);
}

/// 6E-9
#[test]
fn a_legendary_fighter_scores_for_the_character_he_slays_and_a_slain_warlord_is_noted() {
    for (anns_warlord, scores) in [("Pikes", true), ("Lord", false)] {
        let slot = |name| if name == anns_warlord { "hq" } else { "troops" };
        let anns = [pikes().slot(slot("Pikes")), squad("Lord", "Lord", 0).slot(slot("Lord"))];
        let plan =
            brink(&anns, &[mob().slot("hq")]).with("modules", json!(["engagement", "challenges"]));
        let mut scene = engagement::ordered(&plan, engagement::HOLD_OUT, engagement::HOLD_OUT);
        scene
            .say(ANN, "trait", "personal")
            .roll(ANN, "trait-roll", &[4])
            .until("turn")
            .turn_of(ANN);
        scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true).on_to("blows");
        scene
            .wounds(json!({ "d1-champion": "slain" }))
            .roll(BO, "morale", PASS)
            .logs("Bo's Warlord is slain");
        assert_eq!(scene.log(None).contains("Ann: 1 VP. Legendary Fighter: slew Boss"), scores);
    }
}
