//! A character who has joined a unit moves, shoots and is shot at as part of it.

use super::*;

/// Ann's Captain, unit 1, has just joined her Pikes in her first Movement phase.
fn joined(pikes: Squad, captain: Squad, mob: Squad) -> Field {
    let mut field = Field::of(&game(&[pikes, captain], &[mob]));
    field.moves(ANN, "Captain", "join-0");
    field
}

/// KR-21
#[test]
fn a_joined_character_moves_with_his_unit_at_the_pace_of_the_slower() {
    let mut field = joined(pikes(), captain().stat("M4", "M3"), mob());
    assert_eq!(field.options(ANN, "movement"), ["0", "end"]);
    field.moves(ANN, "Pikes", "run").pick(ANN, "ground", "Open: 6\"");
    assert!(!field.can_shoot(ANN));
}

/// KR-21
#[test]
fn a_character_may_start_the_battle_in_a_unit() {
    let mut field = Field(game(&[pikes()], &[mob(), captain()]).start());
    field.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &[6]);
    field.roll(BO, "first-turn-roll", &[1]).pick(BO, "attach", "Join Mob").readies(ANN, "Pikes");
    assert!(field.allows(ANN, "plan", "shoot-1") && !field.allows(ANN, "plan", "shoot-2"));
}

/// KR-21
#[test]
fn he_may_leave_before_it_moves_but_not_in_the_turn_that_he_joined() {
    let mut field = joined(pikes(), captain(), mob());
    assert!(!field.pick(ANN, "movement", "Pikes").allows(ANN, "plan", "detach-1"));
    field.next_turn(ANN);
    assert_eq!(field.clone().walks(ANN, "Pikes").options(ANN, "movement"), ["end"]);
    assert_eq!(field.moves(ANN, "Pikes", "detach-1").options(ANN, "movement"), ["0", "1", "end"]);
}

/// KR-21
#[test]
fn a_unit_stays_put_once_a_character_has_run_over_to_it_and_fires_without_him() {
    let mut field = Field::of(&game(&[pikes(), captain()], &[mob()]));
    field.moves(ANN, "Captain", "run").say(ANN, "ground", "open").moves(ANN, "Captain", "join-0");
    assert_eq!(field.options(ANN, "movement"), ["end"]);
    assert!(field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 0).offers(ANN, "turn"));
}

/// KR-12, KR-26
#[test]
fn he_fires_at_his_units_target_and_under_its_order() {
    let mut field = joined(pikes().stat("BS3", "BS4"), captain().stat("BS3", "BS6"), mob());
    field.moves(ANN, "Pikes", "duck-and-cover").shows("Captain", "Duck & Cover");
    field.fire(LONG, "open").rolls(ANN, "to-hit", (4, "5+"), 0).rolls(ANN, "to-hit", (1, "4+"), 0);
    assert!(field.offers(ANN, "turn"));
}

/// KR-5
#[test]
fn he_takes_his_own_terrain_test() {
    let mut field = joined(pikes(), captain().stat("I3", "I5"), mob());
    field.moves(ANN, "Pikes", "walk").say(ANN, "ground", "dangerous");
    field.rolls(ANN, "terrain-test", (4, "3 or less"), 4).needs(
        ANN,
        "terrain-test",
        1,
        "5 or less",
    );
}

/// KR-12
#[test]
fn hits_reach_him_only_when_the_rest_have_fallen() {
    let mut field = joined(squad("Pikes", 2), captain().stat("T3", "T4").stat("W1", "W3"), mob());
    field.next_turn(BO).fire_back().rolls(BO, "to-hit", (10, "4+"), 3);
    field.rolls(BO, "to-wound", (2, "4+"), 2).rolls(ANN, "save", (2, "5+"), 0);
    field.rolls(BO, "to-wound", (1, "5+"), 1).rolls(ANN, "save", (1, "5+"), 0);
    field.shows("Pikes", "Destroyed").rolls(ANN, "break-test", (1, "7 or less"), 1);
    assert_eq!(field.standing("Captain"), "2 of 3 Wounds");
    assert_eq!(field.next_turn(ANN).options(ANN, "movement"), ["1", "end"]);
}

/// KR-30
#[test]
fn pick_your_targets_can_put_a_6_on_him() {
    let mut field = joined(pikes(), captain().stat("T3", "T4"), squad("Mob", 1));
    field.next_turn(BO).readies(BO, "Mob").say(BO, "plan", "pick-your-targets");
    field.aims(BO, "Pikes").sees(BO, LONG, "open").roll(BO, "to-hit", &[6]);
    field.say(BO, "pick-model", "1-0").rolls(BO, "to-wound", (1, "5+"), 1).rolls(
        ANN,
        "save",
        (1, "5+"),
        0,
    );
    field.shows("Captain", "Destroyed").shows("Pikes", "4 of 4");
}

/// 2E-6
#[test]
fn he_counts_towards_its_break_test_and_flees_and_rallies_with_it() {
    let mut field = joined(pikes(), captain().stat("Ld7", "Ld9"), mob());
    field.next_turn(BO).fire_back();
    assert!(
        !field.clone().say(BO, "enter-casualties", json!({ "0": 1 })).offers(ANN, "break-test")
    );
    field.say(BO, "enter-casualties", json!({ "0": 2 })).rolls(
        ANN,
        "break-test",
        (1, "9 or less"),
        0,
    );
    field.roll(ANN, "flee", &[2, 3]).shows("Captain", "Broken");
    field.on_to(ANN, "rally").rolls(ANN, "rally", (1, "9 or less"), 1);
    assert!(!field.standing("Captain").contains("Broken") && field.offers(ANN, "turn"));
}
