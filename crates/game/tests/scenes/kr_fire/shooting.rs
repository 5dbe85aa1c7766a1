//! Picking a target, the roll to hit, and cover.

use super::*;

fn marksmen(bs: u8) -> Squad {
    pikes().stat("BS3", &format!("BS{bs}"))
}

fn firing(anns: Squad, bos: Squad, range: &str, cover: &str) -> Field {
    let mut field = facing(anns, bos);
    field.fire(range, cover);
    field
}

/// Ann's Pikes have wounded one of the Mob.
fn wounding(anns: Squad, bos: Squad, cover: &str) -> Field {
    let mut field = firing(anns, bos, SHORT, cover);
    field.roll(ANN, "to-hit", &[6, 1, 1, 1]).roll(ANN, "to-wound", &[6]);
    field
}

/// KR-12
#[test]
fn a_unit_picks_any_one_target_and_models_that_cannot_see_it_do_not_fire() {
    let mut field = Field::of(&game(&[pikes()], &[mob(), squad("Brutes", 5)]));
    assert!(field.readies(ANN, "Pikes").allows(ANN, "plan", "shoot-1"));
    field.aims(ANN, "Brutes").sees(ANN, LONG, "more").say(ANN, "sight", json!({ "seeing": 3 }));
    assert!(!field.rolls(ANN, "to-hit", (3, "4+"), 0).offers(ANN, "shooting"));
}

/// 2E-4
#[test]
fn a_shot_that_turns_out_to_be_out_of_range_is_spent() {
    let mut field = facing(pikes(), mob());
    field.readies(ANN, "Pikes").aims(ANN, "Mob").say(ANN, "range", "out").logs("scores 0 hits");
    assert!(!field.offers(ANN, "shooting"));
}

#[test]
fn with_the_app_rolling_a_plain_shooting_attack_is_at_most_five_answers() {
    let mut field = Field(game(&[pikes()], &[mob()]).with("app_rolls", true).start());
    field.on_to(ANN, "shooting").pick(ANN, "shooting", "Pikes").aims(ANN, "Mob");
    field.say(ANN, "range", LONG).say(ANN, "cover", "open").say(ANN, "to-hit", "roll");
    assert_eq!(field.logs("Pikes, with Rifle, scores").prompts(), [(ANN, "turn".to_owned())]);
}

/// KR-13
#[test]
fn the_number_to_hit_comes_from_the_table_with_cover_counted() {
    let rows = [
        ("open", [5, 4, 3, 2, 2]),
        ("light", [6, 5, 4, 3, 3]),
        ("medium", [6, 5, 4, 3, 3]),
        ("heavy", [7, 6, 5, 4, 4]),
    ];
    for (column, bs) in [2, 3, 4, 5, 10].into_iter().enumerate() {
        let start = facing(marksmen(bs), mob());
        for (cover, row) in rows {
            let mut field = start.clone();
            match row[column] {
                7 => field.fire(LONG, cover).logs("and can't"),
                needs => field.fire(LONG, cover).needs(ANN, "to-hit", 4, &format!("{needs}+")),
            };
        }
    }
}

/// KR-13
#[test]
fn a_club_can_change_a_cell_of_the_table() {
    let mut field = with_rule("41kr.to_hit.open.3", "2", pikes(), mob());
    field.fire(LONG, "open").needs(ANN, "to-hit", 4, "2+");
}

/// KR-14
#[test]
fn modifiers_are_summed_and_move_only_the_first_number_and_never_below_2() {
    firing(pikes(), squad("Mob", 20), SHORT, "heavy").needs(ANN, "to-hit", 4, "4+");
    let mut field = firing(marksmen(6), squad("Mob", 20), SHORT, "open");
    field.rolls(ANN, "to-hit", (4, "2+"), 3).needs(ANN, "to-hit-again", 1, "5+");
}

/// KR-15
#[test]
fn a_miss_is_rolled_again_and_a_second_number_of_7_or_8_is_a_6_and_then_4_or_5() {
    let mut field = firing(marksmen(7), mob(), LONG, "open");
    field.rolls(ANN, "to-hit", (4, "2+"), 1).rolls(ANN, "to-hit-again", (3, "4+"), 2);
    field.needs(ANN, "to-wound", 3, "4+");
    for (cover, first, then) in [("light", "3+", "4+"), ("heavy", "4+", "5+")] {
        let mut field = firing(marksmen(5), mob(), LONG, cover);
        field.rolls(ANN, "to-hit", (4, first), 1).rolls(ANN, "six-again", (3, "6+"), 2);
        field.rolls(ANN, "then", (2, then), 1).needs(ANN, "to-wound", 2, "4+");
    }
}

/// KR-15
#[test]
fn a_club_can_make_a_second_number_above_6_impossible() {
    let mut field = with_rule("41kr.reroll_above_six", "impossible", marksmen(5), mob());
    field.fire(LONG, "light").rolls(ANN, "to-hit", (4, "3+"), 1).needs(ANN, "to-wound", 1, "4+");
}

/// KR-16
#[test]
fn on_7_or_more_only_bs_5_can_hit_and_bs_8_rolls_again_for_its_6() {
    let wild = |bs| firing(marksmen(bs).gun("to_hit", "0/-5"), mob(), LONG, "open");
    wild(4).logs("would need 7 or more");
    let mut field = wild(7);
    field.rolls(ANN, "six", (4, "6+"), 2).rolls(ANN, "then", (2, "4+"), 1);
    field.needs(ANN, "to-wound", 1, "4+");
    let mut field = wild(8);
    field.rolls(ANN, "six", (4, "6+"), 1).rolls(ANN, "six-again", (3, "6+"), 2);
    field.needs(ANN, "then", 3, "3+");
}

/// KR-17
#[test]
fn medium_and_heavy_cover_improve_the_save_netted_against_the_weapon() {
    for (cover, needs) in [("light", "6+"), ("medium", "5+"), ("heavy", "4+")] {
        wounding(pikes().gun("save_modifier", -1), mob(), cover).needs(BO, "save", 1, needs);
    }
    wounding(pikes(), mob().stat(" Sv5+", ""), "medium").needs(BO, "save", 1, "6+");
    let mut field = wounding(pikes(), mob().stat("Sv5+", "Sv2+ Inv5+"), "heavy");
    field.rolls(BO, "save", (1, "2+"), 0).rolls(BO, "invulnerable", (1, "5+"), 0);
    field.shows("Mob", "9 of 10");
}

/// KR-17
#[test]
fn ignore_cover_takes_away_the_save_bonus_and_leaves_the_roll_to_hit() {
    let mut field = firing(pikes().special("Ignores cover"), mob(), LONG, "heavy");
    field.rolls(ANN, "to-hit", (4, "6+"), 1).rolls(ANN, "to-wound", (1, "4+"), 1);
    field.needs(BO, "save", 1, "5+");
}

/// KR-18
#[test]
fn short_range_and_large_or_massed_targets_are_plus_1_and_each_is_named() {
    firing(pikes(), squad("Mob", 19), LONG, "open").needs(ANN, "to-hit", 4, "4+");
    let cases = [
        (mob(), SHORT, "short range +1"),
        (squad("Mob", 20), LONG, "massed target +1"),
        (squad("Mob", 1).rule("Monster"), LONG, "large target +1"),
    ];
    for (target, range, named) in cases {
        let mut field = firing(pikes(), target, range, "open");
        says(&field.needs(ANN, "to-hit", 4, "3+").request(ANN, "to-hit").ask.text, named);
    }
}

/// KR-18
#[test]
fn a_tank_is_a_large_target_and_a_bike_is_not() {
    for (target, needs) in [(tank("Mob"), "3+"), (tank("Mob").rule("Bike"), "4+")] {
        let mut field = firing(pikes(), target, LONG, "open");
        field.pick(ANN, "facing", "The front").needs(ANN, "to-hit", 4, needs);
    }
}

/// KR-18
#[test]
fn under_half_range_replaces_a_weapons_short_band_unless_it_is_an_exception() {
    let pistols = || pikes().gun("range", "8/24").gun("to_hit", "+2/-1");
    firing(pistols(), mob(), SHORT, "open").needs(ANN, "to-hit", 4, "3+");
    firing(pistols(), mob(), LONG, "open").needs(ANN, "to-hit", 4, "5+");
    firing(pistols().special("Own short range"), mob(), "to-8", "open")
        .needs(ANN, "to-hit", 4, "2+");
}

/// KR-18
#[test]
fn a_dispersed_target_is_minus_1() {
    let mut field = firing(pikes(), mob(), LONG, "more");
    field.say(ANN, "sight", json!({ "dispersed": true })).needs(ANN, "to-hit", 4, "5+");
}

/// KR-18
#[test]
fn a_target_that_last_moved_fast_is_harder_to_hit_unless_it_has_jump_packs() {
    let swift = || pikes().stat("M4", "M13");
    let cases = [
        (swift(), Some("0"), "4+"),
        (swift(), Some("12"), "5+"),
        (swift(), Some("25"), "6+"),
        (swift().rule("Jump Pack"), None, "4+"),
    ];
    for (unit, distance, needs) in cases {
        let mut field = facing(unit, mob());
        field.moves(ANN, "Pikes", "run").say(ANN, "ground", "open");
        if let Some(distance) = distance {
            field.say(ANN, "distance", distance);
        }
        field.next_turn(BO).fire_back().rolls(BO, "to-hit", (10, needs), 0);
        field.next_turn(BO).fire_back().needs(BO, "to-hit", 10, "4+");
    }
}

/// KR-18
#[test]
fn a_pinned_unit_is_plus_1_to_hit_and_cannot_advance_until_the_end_of_its_next_turn() {
    let mut field = facing(pikes(), mob());
    field.say(BO, "update-1", json!({ "states": ["pinned"] }));
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "3+"), 0);
    field.next_turn(BO).pick(BO, "movement", "Mob");
    assert!(!field.allows(BO, "plan", "run") && !field.allows(BO, "plan", "charge"));
    field.next_turn(ANN).fire(LONG, "open").needs(ANN, "to-hit", 4, "4+");
}

/// KR-18
#[test]
fn a_greater_daemon_is_a_large_target_and_a_lesser_one_is_not() {
    for (rule, needs) in [("Greater Daemon", "3+"), ("Daemon", "4+")] {
        let mut field = facing(pikes(), squad("Mob", 1).rule(rule));
        field.fire(LONG, "open").needs(ANN, "to-hit", 4, needs);
    }
}
