//! Reserves and Deep Strike.

use super::*;

fn with_droppers() -> Plan {
    game(&[pikes(), squad("Droppers", 4).rule("Deep Strike")], &[mob()])
}

/// Ann is about to roll for her Droppers, in her second turn.
fn in_reserve(plan: &Plan) -> Field {
    let mut field = Field(plan.start());
    field.on_to(ANN, "deploy").say(ANN, "deploy", json!({ "a2": "reserve" })).begin();
    field.on_to(ANN, "reserves");
    field
}

fn dropping(plan: &Plan, scatter: u8, distance: &[u8]) -> Field {
    let mut field = in_reserve(plan);
    field.roll(ANN, "reserves", &[3]).pick(ANN, "arrive", "Deep Strike");
    field.roll(ANN, "deep-strike", &[scatter]).roll(ANN, "deep-strike-distance", distance);
    field
}

fn mishap(face: u8) -> Field {
    let mut field = dropping(&with_droppers(), HIT, &[1]);
    field.roll(ANN, "mishap", &[face]);
    field
}

/// KR-9
#[test]
fn a_deep_strike_lands_on_a_hit_and_drifts_a_d12_on_an_arrow() {
    let mut field = dropping(&with_droppers(), HIT, &[2]);
    assert!(field.logs("Deep Strikes on target").offers(ANN, "movement"));
    let mut field = dropping(&with_droppers(), 3, &[12]);
    field.pick(ANN, "on-table", "On the table").logs("12\" towards 3 o'clock");
    assert!(field.offers(ANN, "movement"));
}

/// KR-9
#[test]
fn a_1_on_the_d12_or_3_or_less_on_2d6_is_a_mishap_even_with_a_hit() {
    let two_dice = with_droppers().set("41kr.deep_strike_dice", "2d6");
    assert!(dropping(&with_droppers(), HIT, &[1]).offers(ANN, "mishap"));
    assert!(!dropping(&with_droppers(), HIT, &[3]).offers(ANN, "mishap"));
    assert!(dropping(&two_dice, HIT, &[1, 2]).offers(ANN, "mishap"));
    assert!(!dropping(&two_dice, HIT, &[2, 2]).offers(ANN, "mishap"));
}

/// KR-9, KR-10
#[test]
fn leaving_the_table_is_a_mishap_and_a_survivor_lands_at_the_edge() {
    let mut field = dropping(&with_droppers(), 3, &[9]);
    field.pick(ANN, "on-table", "Off it").roll(ANN, "mishap", &[6]).logs("lands at the edge");
}

/// KR-10
#[test]
fn a_mishap_can_lose_the_unit_or_a_model_or_put_it_somewhere_else() {
    mishap(1).shows("Droppers", "Destroyed");
    mishap(2).roll(ANN, "lost-model", &[1]).shows("Droppers", "3 of 4");
    mishap(4).logs("the opponent picks its spot").accept(ANN, "landing");
    mishap(4).shows("Droppers", "4 of 4");
    assert_eq!(mishap(5).asked("deep-strike"), [ANN]);
}

/// KR-10
#[test]
fn a_mishap_of_3_stops_the_unit_acting_for_that_turn() {
    let mut field = mishap(3);
    assert!(!field.allows(ANN, "movement", "1"));
    assert!(!field.on_to(ANN, "shooting").allows(ANN, "shooting", "1"));
    assert!(field.next_turn(ANN).allows(ANN, "movement", "1"));
}

/// KR-10
#[test]
fn a_mishap_of_6_gives_a_4_plus_invulnerable_save_for_the_game_turn() {
    let mut field = mishap(6);
    for blessed in [true, false] {
        field.next_turn(BO).readies(BO, "Mob").aims(BO, "Droppers").sees(BO, LONG, "open");
        field.rolls(BO, "to-hit", (10, "4+"), 1).rolls(BO, "to-wound", (1, "4+"), 1);
        assert_eq!(field.rolls(ANN, "save", (1, "5+"), 0).offers(ANN, "invulnerable"), blessed);
        if blessed {
            field.rolls(ANN, "invulnerable", (1, "4+"), 1);
        }
    }
}

/// KR-11
#[test]
fn reserves_arrive_on_3_plus_in_turns_2_and_3_and_for_certain_in_turn_4() {
    let mut field = in_reserve(&with_droppers());
    field.logs("Turn 2").rolls(ANN, "reserves", (1, "3+"), 0);
    assert!(!field.allows(ANN, "movement", "1"));
    field.on_to(ANN, "reserves").rolls(ANN, "reserves", (1, "3+"), 0);
    field.on_to(BO, "turn").say(BO, "turn", true);
    assert_eq!(field.asked("arrive"), [ANN]);
}

/// KR-11
#[test]
fn a_unit_that_lands_acts_normally_but_has_no_order_or_reaction_that_game_turn() {
    let mut field = dropping(&with_droppers(), HIT, &[5]);
    field.pick(ANN, "movement", "Droppers");
    assert_eq!(field.options(ANN, "plan"), ["walk", "run", "charge", "back"]);
    field.next_turn(BO).readies(BO, "Mob").aims(BO, "Droppers").sees(BO, LONG, "open");
    assert!(field.reactions(ANN).is_empty());
    field.rolls(BO, "to-hit", (10, "4+"), 0).next_turn(ANN).pick(ANN, "movement", "Droppers");
    assert!(field.allows(ANN, "plan", "overwatch"));
}

/// KR-11
#[test]
fn a_unit_that_walks_on_has_moved_and_cannot_charge_that_turn() {
    let mut field = in_reserve(&with_droppers());
    field.roll(ANN, "reserves", &[3]).pick(ANN, "arrive", "Walk on");
    assert!(!field.pick(ANN, "movement", "Droppers").allows(ANN, "plan", "charge"));
    says(&field.refusal(ANN, "plan", "overwatch"), "having moved");
    assert!(field.next_turn(ANN).pick(ANN, "movement", "Droppers").allows(ANN, "plan", "charge"));
}

/// KR-11
#[test]
fn up_to_half_the_cards_rounded_up_may_be_in_reserve() {
    let mut field = Field(game(&[pikes(), squad("Bows", 4), squad("Bills", 4)], &[mob()]).start());
    field.on_to(ANN, "deploy");
    let all = json!({ "a1": "reserve", "a2": "reserve", "a3": "reserve" });
    says(&field.refusal(ANN, "deploy", all), "half the army may be in reserve: 2 cards");
    field.say(ANN, "deploy", json!({ "a1": "reserve", "a2": "reserve" })).logs("keeping 2 cards");
}

/// KR-11, KR-51
#[test]
fn a_unit_that_infiltrates_or_lies_in_ambush_cannot_charge_in_its_first_turn() {
    let may_charge =
        |field: &Field| field.clone().pick(BO, "movement", "Mob").allows(BO, "plan", "charge");
    for (rule, key) in [("Infiltrate", "infiltrated"), ("Ambush", "ambush")] {
        for (answer, at_once) in [("yes", false), ("no", true)] {
            let mut field = Field(game(&[pikes()], &[mob().rule(rule)]).start());
            field.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &[6]);
            field.roll(BO, "first-turn-roll", &[1]).say(BO, key, answer);
            assert_eq!(may_charge(field.next_turn(BO)), at_once);
            assert!(may_charge(field.next_turn(BO)));
        }
    }
}

/// KR-5, KR-10
#[test]
fn a_unit_that_its_opponent_sets_down_on_dangerous_ground_tests_for_it() {
    assert!(mishap(4).say(ANN, "landing", json!({ "ground": "open" })).offers(ANN, "movement"));
    let mut field = mishap(4);
    field.say(ANN, "landing", json!({ "ground": "dangerous", "crossing": 3 }));
    field.rolls(ANN, "terrain-test", (3, "3 or less"), 2).rolls(ANN, "to-wound", (1, "4+"), 1);
    field.shows("Droppers", "3 of 4");
}

/// KR-5, KR-9
#[test]
fn a_unit_that_scatters_onto_dangerous_ground_may_say_so() {
    let mut field = dropping(&with_droppers(), 3, &[12]);
    field.pick(ANN, "on-table", "On the table").say(ANN, "landing", json!({ "ground": "deadly" }));
    field.rolls(ANN, "terrain-test", (4, "3 or less"), 1).shows("Droppers", "1 of 4");
}
