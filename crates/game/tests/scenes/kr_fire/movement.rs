//! How far a unit goes, and what the ground does to it.

use super::*;

/// Ann's Pikes cross some ground.
fn crossing(pikes: Squad, pace: &str, ground: &str) -> Field {
    let mut field = facing(pikes, mob());
    field.moves(ANN, "Pikes", pace).say(ANN, "ground", ground);
    field
}

fn taking(pace: &str, path: Value) -> Field {
    let mut field = crossing(pikes(), pace, "more");
    field.say(ANN, "path", path);
    field
}

/// KR-3
#[test]
fn open_ground_is_free_and_a_leap_takes_its_height_off_the_move() {
    crossing(pikes(), "walk", "open").logs("Pikes moves up to 4\".");
    crossing(pikes(), "run", "open").logs("Pikes runs up to 8\".");
    taking("run", json!({ "height": 2 })).logs("runs up to 6\", and up or over 2\"");
}

/// 2E-1
#[test]
fn a_unit_moves_once_a_turn_and_cannot_shoot_in_a_turn_that_it_runs() {
    let mut field = crossing(pikes(), "run", "open");
    assert_eq!(field.options(ANN, "movement"), ["end"]);
    assert!(!field.can_shoot(ANN));
    assert!(field.next_turn(ANN).can_shoot(ANN));
}

/// KR-4
#[test]
fn bad_ground_halves_or_quarters_a_move_after_any_doubling_and_rounds_up() {
    let quick = || pikes().stat("M4", "M5");
    crossing(quick(), "walk", "difficult").logs("moves up to 3\"");
    crossing(quick(), "run", "difficult").logs("runs up to 5\"");
    crossing(quick(), "walk", "dangerous").on_to(ANN, "movement").logs("moves up to 2\"");
    crossing(quick(), "run", "dangerous").on_to(ANN, "movement").logs("runs up to 3\"");
    let mut field = facing(quick(), mob());
    field.moves(ANN, "Pikes", "charge").say(ANN, "plan", "charge").say(ANN, "ground", "difficult");
    says(&field.request(ANN, "reach").ask.text, "charges 5\"");
}

/// KR-5
#[test]
fn a_model_that_fails_its_terrain_test_takes_a_strength_3_hit_with_no_armour_save() {
    let mut field = crossing(pikes().stat("T3", "T4"), "walk", "dangerous");
    field.rolls(ANN, "terrain-test", (4, "3 or less"), 2);
    field.rolls(ANN, "to-wound", (1, "5+"), 1).rolls(ANN, "to-wound", (1, "5+"), 0);
    field.shows("Pikes", "3 of 4");
}

/// KR-5
#[test]
fn only_those_who_cross_deadly_ground_test_and_a_failure_is_death() {
    let mut field = taking("walk", json!({ "ground": "deadly", "crossing": 3 }));
    field.rolls(ANN, "terrain-test", (3, "3 or less"), 1).shows("Pikes", "2 of 4");
}

/// KR-6
#[test]
fn a_runner_rerolls_passes_a_fleet_model_failures_and_a_fleet_runner_both() {
    let fleet = || pikes().rule("Fleet");
    for (unit, pace, again) in [(pikes(), "run", 3), (fleet(), "walk", 1), (fleet(), "run", 4)] {
        let mut field = crossing(unit, pace, "dangerous");
        field.rolls(ANN, "terrain-test", (4, "3 or less"), 3);
        field.needs(ANN, "terrain-test-again", again, "3 or less");
    }
}

/// KR-7
#[test]
fn move_through_cover_eases_bad_ground_by_a_step_and_adds_1_to_the_test() {
    let scouts = || pikes().rule("Move Through Cover");
    crossing(scouts(), "walk", "difficult").logs("moves up to 4\"");
    let mut field = crossing(scouts(), "walk", "dangerous");
    field.rolls(ANN, "terrain-test", (4, "4 or less"), 4).logs("moves up to 2\"");
}

/// KR-8
#[test]
fn nobody_climbs_more_than_its_base_move_or_than_the_ground_allows() {
    taking("run", json!({ "height": 7 })).logs("up or over 4\"");
    taking("walk", json!({ "ground": "difficult", "height": 4 })).logs("up or over 2\"");
}

/// KR-25
#[test]
fn move_adds_a_die_of_m_sides_after_any_doubling_and_a_runner_cannot_shoot() {
    for (m, sides, inches) in [("M3", 4, 8), ("M5", 6, 12), ("M7", 8, 16)] {
        let mut field = facing(pikes().stat("M4", m), mob());
        field.moves(ANN, "Pikes", "move");
        assert!(!field.allows(ANN, "plan", "charge"));
        field.say(ANN, "plan", "run");
        assert_eq!(field.dice(ANN, "extra-move").die.sides(), sides);
        field.roll(ANN, "extra-move", &[2]).on_to(ANN, "movement");
        assert!(!field.logs(&format!("runs up to {inches}\"")).can_shoot(ANN));
    }
}

/// KR-25
#[test]
fn a_unit_that_walks_under_move_shoots_at_half_bs_for_that_turn() {
    let mut field = facing(pikes().stat("BS3", "BS4"), mob());
    field.moves(ANN, "Pikes", "move").say(ANN, "plan", "walk").roll(ANN, "extra-move", &[3]);
    field.say(ANN, "ground", "open").logs("moves up to 7\"");
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "5+"), 0);
    field.next_turn(ANN).fire(LONG, "open").needs(ANN, "to-hit", 4, "3+");
}

/// KR-26
#[test]
fn duck_and_cover_costs_an_inch_and_half_the_bs_and_is_minus_1_to_be_hit_for_the_game_turn() {
    let mut field = facing(pikes().stat("BS3", "BS4"), mob());
    field.moves(ANN, "Pikes", "duck-and-cover");
    assert_eq!(field.options(ANN, "plan"), ["walk", "back"]);
    field.say(ANN, "plan", "walk").say(ANN, "ground", "open").logs("moves up to 3\"");
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "5+"), 0);
    field.next_turn(BO).fire_back().rolls(BO, "to-hit", (10, "5+"), 0);
    field.next_turn(BO).fire_back().needs(BO, "to-hit", 10, "4+");
}

/// KR-26
#[test]
fn duck_and_cover_helps_the_second_player_only_if_it_lasts_until_their_own_turn() {
    for (lasts, needs) in [("game-turn", "4+"), ("until-own-turn", "5+")] {
        let mut field = with_rule("41kr.duck_and_cover_lasts", lasts, pikes(), mob());
        field.next_turn(BO).moves(BO, "Mob", "duck-and-cover");
        field.next_turn(ANN).fire(LONG, "open").rolls(ANN, "to-hit", (4, needs), 0);
        field.next_turn(ANN).fire(LONG, "open").needs(ANN, "to-hit", 4, "4+");
    }
}

/// KR-27
#[test]
fn a_hidden_unit_cannot_be_shot_or_charged_until_it_shoots_or_runs() {
    let mut field = facing(pikes(), mob());
    field.moves(ANN, "Pikes", "hide");
    assert_eq!(field.options(ANN, "plan"), ["walk", "back"]);
    field.next_turn(BO).pick(BO, "movement", "Mob");
    assert!(!field.allows(BO, "plan", "charge") && !field.can_shoot(BO));
    field.next_turn(ANN);
    assert!(!field.clone().walks(ANN, "Pikes").next_turn(BO).can_shoot(BO));
    let mut running = field.clone();
    running.moves(ANN, "Pikes", "run").say(ANN, "ground", "open");
    assert!(running.next_turn(BO).can_shoot(BO));
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 0);
    assert!(field.next_turn(BO).can_shoot(BO));
}

/// 2E-2
#[test]
fn a_hidden_unit_that_a_scanner_detects_is_open_only_to_blasts_and_templates() {
    for (special, exposed) in [("", false), ("Blast 2\"", true)] {
        let mut field = facing(pikes(), mob().rule("Scanner").special(special));
        field.moves(ANN, "Pikes", "hide").next_turn(BO).say(BO, "movement", "end");
        assert_eq!(field.say(BO, "near", json!(["0"])).offers(BO, "shooting"), exposed);
    }
}

/// KR-18
#[test]
fn a_charger_is_a_fast_target_only_if_it_went_12_inches() {
    for (went, needs) in [("0", "4+"), ("12", "5+")] {
        let bos = [squad("Bait", 1), mob()];
        let mut field = Field::of(&game(&[pikes().stat("M4", "M8")], &bos));
        field.moves(ANN, "Pikes", "charge").pick(ANN, "charge-target", "Bait");
        field.say(ANN, "plan", "charge").say(ANN, "ground", "open").say(ANN, "reach", "yes");
        field.say(ANN, "distance", went).say(BO, "update-1", json!({ "left-0": 0 }));
        field.next_turn(BO).fire_back().needs(BO, "to-hit", 10, needs);
    }
}

/// 2E-1
#[test]
fn a_jump_pack_leaps_18_inches_whatever_the_ground_and_a_charger_adds_4() {
    let start = facing(pikes().rule("Jump Pack"), mob());
    let mut field = start.clone();
    field.moves(ANN, "Pikes", "walk").say(ANN, "ground", "difficult").logs("moves up to 18\"");
    assert!(field.can_shoot(ANN));
    let mut field = start.clone();
    field.moves(ANN, "Pikes", "charge").say(ANN, "plan", "charge").say(ANN, "ground", "open");
    says(&field.request(ANN, "reach").ask.text, "charges 22\"");
}
