//! Reactions to moves and to shooting.

use super::*;

fn mortar() -> Squad {
    squad("Pikes", 1).special("Blast 2\"")
}

/// Bo's Mob passes its test for a Reaction.
fn react<'a>(field: &'a mut Field, reaction: &str) -> &'a mut Field {
    field.say(BO, "react", format!("{reaction}-1")).roll(BO, "reaction-test", &[1])
}

/// Ann's Pikes have walked into sight, and Bo's Mob has got down.
fn got_down(anns: Squad, bos: Squad) -> Field {
    let mut field = facing(anns, bos);
    react(field.walks(ANN, "Pikes"), "get-down");
    field
}

fn scramble(field: &mut Field) -> &mut Field {
    react(field.fire(LONG, "open"), "incoming").roll(BO, "scramble", &[9]).roll(BO, "shift", &[2])
}

/// KR-24
#[test]
fn react_offers_just_the_legal_reactions_and_never_holds_up_play() {
    let mut field = facing(pikes(), mob());
    assert!(field.reactions(BO).is_empty());
    assert_eq!(field.walks(ANN, "Pikes").reactions(BO), ["stay-back-1", "get-down-1"]);
    assert_eq!(field.prompts(), [(ANN, "movement".to_owned())]);
    assert_eq!(field.clone().fire(LONG, "light").reactions(BO), ["take-cover-1"]);
    assert_eq!(field.fire(LONG, "open").reactions(BO), ["take-cover-1", "disperse-1"]);
    assert_eq!(field.prompts(), [(ANN, "to-hit".to_owned())]);
    assert!(field.rolls(ANN, "to-hit", (4, "4+"), 1).reactions(BO).is_empty());
    let mut field = facing(mortar(), mob());
    assert_eq!(field.fire(LONG, "light").reactions(BO), ["take-cover-1", "incoming-1"]);
}

/// KR-24
#[test]
fn a_reaction_tests_the_best_initiative_once_a_game_turn_pass_or_fail() {
    let mut field = facing(pikes(), mob().led("I3", "I6"));
    field.walks(ANN, "Pikes").say(BO, "react", "get-down-1");
    field.rolls(BO, "reaction-test", (1, "5 or less"), 0);
    assert!(field.fire(LONG, "open").reactions(BO).is_empty());
    field.rolls(ANN, "to-hit", (4, "4+"), 0).next_turn(ANN).fire(LONG, "open");
    assert!(field.offers(BO, "react"));
}

/// KR-24
#[test]
fn nobody_reacts_to_a_hidden_shooter_and_neither_do_monsters_or_the_broken() {
    let mut field = facing(pikes(), mob());
    assert!(field.moves(ANN, "Pikes", "hide").fire(LONG, "open").reactions(BO).is_empty());
    assert!(facing(pikes(), mob().rule("Monster")).fire(LONG, "open").reactions(BO).is_empty());
    let mut field = facing(pikes(), mob());
    field.say(BO, "update-1", json!({ "states": ["broken"] }));
    assert!(field.fire(LONG, "open").reactions(BO).is_empty());
}

/// KR-24
#[test]
fn quality_applies_to_reactions_only_if_they_are_orders() {
    let under_fire = |are_orders: bool, quality| {
        let target = mob().quality(quality);
        let mut field = with_rule("41kr.reactions_are_orders", are_orders, pikes(), target);
        field.fire(LONG, "open");
        field
    };
    assert!(under_fire(false, "conscript").offers(BO, "react"));
    assert!(!under_fire(true, "conscript").offers(BO, "react"));
    under_fire(true, "veteran").say(BO, "react", "take-cover-1").needs(ANN, "to-hit", 4, "5+");
    for mut field in [under_fire(false, "veteran"), under_fire(true, "soldier")] {
        field.say(BO, "react", "take-cover-1").needs(BO, "reaction-test", 1, "3 or less");
    }
}

/// KR-28
#[test]
fn stay_back_shifts_a_unit_up_to_d3_inches_within_its_terrain() {
    let mut field = facing(pikes(), mob());
    assert_eq!(react(field.walks(ANN, "Pikes"), "stay-back").dice(BO, "shift").die.sides(), 3);
    field.roll(BO, "shift", &[2]).logs("Mob shifts up to 2\" within its terrain");
}

/// KR-29
#[test]
fn an_enemy_that_fails_its_test_cannot_target_a_unit_that_got_down_that_turn() {
    let mut field = got_down(pikes().stat("I3", "I4"), mob());
    assert!(!field.rolls(ANN, "spot-test", (1, "4 or less"), 0).can_shoot(ANN));
    assert!(field.next_turn(ANN).can_shoot(ANN));
}

/// KR-29
#[test]
fn an_enemy_that_passes_may_fire_at_once_at_half_bs_in_place_of_its_shooting() {
    let mut field = got_down(pikes().stat("BS3", "BS4"), mob());
    let mut waiting = field.roll(ANN, "spot-test", &[1]).clone();
    field.pick(ANN, "snap", "Fire at half BS").sees(ANN, LONG, "open");
    assert!(!field.rolls(ANN, "to-hit", (4, "5+"), 0).can_shoot(ANN));
    waiting.pick(ANN, "snap", "Keep its shots").fire(LONG, "open").needs(ANN, "to-hit", 4, "3+");
    let mut field = got_down(pikes().stat("BS3", "BS1"), mob());
    assert!(!field.roll(ANN, "spot-test", &[1]).offers(ANN, "snap"));
}

/// KR-29
#[test]
fn a_unit_that_got_down_cannot_run_next_turn_and_counts_as_having_moved() {
    let mut field = got_down(pikes(), mob().special("Move or fire"));
    field.roll(ANN, "spot-test", &[6]);
    for is_free in [false, true] {
        field.next_turn(BO).pick(BO, "movement", "Mob");
        assert_eq!([field.allows(BO, "plan", "run"), field.can_shoot(BO)], [is_free; 2]);
    }
}

/// KR-36
#[test]
fn take_cover_is_a_further_minus_1_for_that_attack_with_no_save_bonus() {
    let mut field = Field::of(&game(&[pikes(), squad("Bows", 2)], &[mob()]));
    field.fire(LONG, "light").say(BO, "react", "take-cover-2").roll(BO, "reaction-test", &[3]);
    field.rolls(ANN, "to-hit", (4, "6+"), 1).roll(ANN, "to-wound", &[6]);
    field.rolls(BO, "save", (1, "5+"), 1);
    field.readies(ANN, "Bows").aims(ANN, "Mob").sees(ANN, LONG, "light");
    field.needs(ANN, "to-hit", 2, "5+");
}

/// KR-36
#[test]
fn a_unit_that_took_cover_has_no_rapid_fire_or_overwatch_in_its_next_turn() {
    let mut field = facing(pikes(), mob().special("Rapid fire").rule("Rapid Fire"));
    react(field.fire(LONG, "open"), "take-cover").rolls(ANN, "to-hit", (4, "5+"), 0);
    for (watches, shots) in [(false, 10), (true, 20)] {
        field.next_turn(BO).pick(BO, "movement", "Mob");
        assert_eq!(field.allows(BO, "plan", "overwatch"), watches);
        field.fire_back().rolls(BO, "to-hit", (shots, "4+"), 0);
    }
}

/// KR-37
#[test]
fn disperse_moves_up_to_m_and_is_minus_1_but_not_on_top_of_being_dispersed() {
    for dispersed in [false, true] {
        let mut field = facing(pikes(), mob().stat("M4", "M5"));
        field.fire(LONG, "more").say(ANN, "sight", json!({ "dispersed": dispersed }));
        react(&mut field, "disperse").logs("4\" apart, up to 5\" each");
        field.needs(ANN, "to-hit", 4, "5+");
    }
}

/// KR-38
#[test]
fn incoming_shifts_at_random_adds_1_to_the_save_and_catches_the_partly_covered_on_5_plus() {
    let mut field = facing(mortar(), mob());
    scramble(&mut field).logs("scrambles 2\" towards 9 o'clock").roll(ANN, "to-hit", &[6]);
    field.say(ANN, "covered", json!({ "wholly": 0, "partly": 2 }));
    field.rolls(ANN, "partly-covered", (2, "5+"), 1).roll(ANN, "to-wound", &[6]);
    field.needs(BO, "save", 1, "4+");
}

/// KR-38
#[test]
fn incoming_can_take_a_lone_model_out_of_the_blast_and_pins_unless_the_club_says_not() {
    for pins in [true, false] {
        let mut field = with_rule("41kr.incoming_pins", pins, mortar(), squad("Mob", 1));
        scramble(&mut field).roll(ANN, "to-hit", &[6]).say(ANN, "covered", json!({ "wholly": 0 }));
        field.next_turn(BO).pick(BO, "movement", "Mob");
        assert_eq!(field.allows(BO, "plan", "run"), !pins);
        assert!(field.next_turn(BO).pick(BO, "movement", "Mob").allows(BO, "plan", "run"));
    }
}

/// KR-38
#[test]
fn incoming_tests_a_quicker_character_or_else_the_lower_of_the_mean_and_the_leader() {
    for (leader, character, needs) in [("I5", "I1", 3), ("I2", "I1", 2), ("I2", "I4", 4)] {
        let bos = [mob().led("I3", leader), captain().stat("I3", character)];
        let mut field = Field::of(&game(&[mortar()], &bos));
        field.next_turn(BO).moves(BO, "Captain", "join-1").next_turn(ANN).fire(LONG, "open");
        field.say(BO, "react", "incoming-1");
        field.needs(BO, "reaction-test", 1, &format!("{needs} or less"));
    }
}

/// KR-29
#[test]
fn a_unit_that_got_down_charges_only_its_m_with_no_die() {
    let mut field = got_down(pikes(), mob());
    field.roll(ANN, "spot-test", &[6]);
    for inches in [4, 8] {
        field.next_turn(BO).moves(BO, "Mob", "charge").say(BO, "plan", "charge");
        field.say(BO, "ground", "open");
        says(&field.request(BO, "reach").ask.text, &format!("charges {inches}\""));
        field.say(BO, "reach", "no");
    }
}

/// KR-37
#[test]
fn a_lone_model_cannot_disperse() {
    assert_eq!(facing(pikes(), squad("Mob", 1)).fire(LONG, "open").reactions(BO), ["take-cover-1"]);
}

/// KR-49
#[test]
fn a_heavy_weapon_that_fired_on_overwatch_cannot_fire_at_a_charger_for_a_game_turn() {
    let mut field =
        Field::of(&game(&[pikes(), squad("Bows", 4)], &[mob().special("Move or fire")]));
    let may_shoot = |field: &Field| {
        let mut field = field.clone();
        field.moves(ANN, "Pikes", "charge").say(ANN, "plan", "charge");
        field.reactions(BO).contains(&"shoot-shoot-shoot-2".into())
    };
    field.next_turn(BO).moves(BO, "Mob", "overwatch").next_turn(ANN);
    assert!(may_shoot(&field));
    field.walks(ANN, "Bows").say(BO, "react", "overwatch-2").pick(BO, "mover", "Bows");
    field.sees(BO, LONG, "open").rolls(BO, "to-hit", (10, "4+"), 0);
    assert!(!may_shoot(&field));
    assert!(!may_shoot(field.next_turn(ANN)));
    assert!(may_shoot(field.next_turn(ANN)));
}
