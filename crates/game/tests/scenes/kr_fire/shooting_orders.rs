//! What each shooting Order does.

use super::*;

fn ordered(anns: Squad, bos: &[Squad], order: &str) -> Field {
    let mut field = Field::of(&game(&[anns], bos));
    field.readies(ANN, "Pikes").say(ANN, "plan", order);
    field
}

fn rapid() -> Squad {
    pikes().special("Rapid fire").rule("Rapid Fire")
}

/// Ann's Pikes are on Overwatch, in Bo's Movement phase.
fn watching() -> Field {
    let mut field = facing(pikes(), mob());
    field.moves(ANN, "Pikes", "overwatch").next_turn(BO);
    field
}

/// Bo's Mob has been suppressed, and is about to walk.
fn suppressed() -> Field {
    let mut field = ordered(pikes().stat("BS3", "BS4"), &[mob()], "suppressing-fire");
    assert!(
        !field.pick(ANN, "plan", "Suppress Mob").say(ANN, "within", "yes").offers(ANN, "shooting")
    );
    field.next_turn(BO).moves(BO, "Mob", "walk");
    field
}

/// KR-30
#[test]
fn under_pick_your_targets_each_6_goes_on_a_model_of_the_shooters_choice() {
    let mut field = ordered(pikes(), &[mob().led("T3", "T4")], "pick-your-targets");
    field.aims(ANN, "Mob").sees(ANN, LONG, "open").roll(ANN, "to-hit", &[6, 5, 4, 1]);
    field.pick(ANN, "pick-model", "Boss").rolls(ANN, "to-wound", (1, "5+"), 1);
    field.rolls(BO, "save", (1, "5+"), 0).rolls(ANN, "to-wound", (2, "4+"), 0);
    field.shows("Mob", "10 of 11");
}

/// KR-30
#[test]
fn pick_your_targets_does_not_go_with_rapid_or_sustained_fire() {
    let mut field = ordered(rapid(), &[mob()], "pick-your-targets");
    field.aims(ANN, "Mob").sees(ANN, LONG, "open").roll(ANN, "to-hit", &[6, 6, 4, 1]);
    field.needs(ANN, "to-wound", 3, "4+");
    let sustained = pikes().special("Sustained fire 1");
    let mut field = ordered(sustained, &[mob().led("T3", "T4")], "pick-your-targets");
    field.aims(ANN, "Mob").sees(ANN, LONG, "open").roll(ANN, "to-hit", &[6, 1, 1, 1]);
    field.roll(ANN, "sustained-fire", &[3]).needs(ANN, "to-wound", 2, "4+");
}

/// KR-31
#[test]
fn a_suppressed_unit_must_test_to_advance_next_turn_and_then_draws_fire_at_half_bs() {
    let mut field = suppressed();
    field.pick(BO, "advances", "Yes").rolls(BO, "suppression-test", (1, "7 or less"), 1);
    field.say(BO, "ground", "open").sees(ANN, LONG, "open").rolls(ANN, "to-hit", (4, "5+"), 0);
    assert!(field.next_turn(BO).moves(BO, "Mob", "walk").offers(BO, "ground"));

    let mut field = suppressed();
    field.pick(BO, "advances", "Yes").roll(BO, "suppression-test", &[4, 4]);
    assert_eq!(field.options(BO, "movement"), ["end"]);
    assert!(suppressed().pick(BO, "advances", "No").offers(BO, "ground"));
}

/// KR-31
#[test]
fn monsters_and_the_heaviest_armour_cannot_be_suppressed() {
    let bos = [squad("Ogre", 1).rule("Monster"), squad("Brutes", 3).rule("Heavy Armour"), mob()];
    let field = ordered(pikes(), &bos, "suppressing-fire");
    assert_eq!(field.options(ANN, "plan"), ["shoot-3", "back"]);
    let mut field = Field::of(&game(&[pikes()], &bos[..2]));
    says(&field.readies(ANN, "Pikes").refusal(ANN, "plan", "suppressing-fire"), "immune");
}

/// KR-32
#[test]
fn under_split_fire_a_weapon_that_held_its_fire_takes_another_target() {
    let mut start = ordered(pikes().with_cannon(), &[mob(), squad("Brutes", 5)], "split-fire");
    start.aims(ANN, "Mob").say(ANN, "weapons", json!(["0"]));
    let (mut in_range, mut out_of_range) = (start.clone(), start);
    in_range.sees(ANN, LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 0);
    out_of_range.say(ANN, "range", "out");
    for mut field in [in_range, out_of_range] {
        field.readies(ANN, "Pikes").aims(ANN, "Brutes").sees(ANN, "to-40", "open");
        assert!(!field.rolls(ANN, "to-hit", (1, "4+"), 0).offers(ANN, "shooting"));
    }
}

/// KR-32
#[test]
fn under_split_fire_models_that_could_not_see_one_target_take_another() {
    let mut field = ordered(pikes(), &[mob(), squad("Brutes", 5)], "split-fire");
    field.aims(ANN, "Mob").sees(ANN, LONG, "more").say(ANN, "sight", json!({ "seeing": 2 }));
    field.rolls(ANN, "to-hit", (2, "4+"), 0).readies(ANN, "Pikes").aims(ANN, "Brutes");
    field.sees(ANN, LONG, "more").say(ANN, "sight", json!({ "seeing": 1 }));
    field.needs(ANN, "to-hit", 1, "4+");
}

/// KR-33
#[test]
fn overwatch_gives_up_moving_and_shooting_to_fire_once_as_the_enemy_moves() {
    let mut field = facing(pikes(), mob());
    assert_eq!(field.moves(ANN, "Pikes", "overwatch").options(ANN, "movement"), ["end"]);
    assert!(!field.can_shoot(ANN));
    field.next_turn(BO).walks(BO, "Mob").say(ANN, "react", "overwatch-0").sees(ANN, LONG, "open");
    field.rolls(ANN, "to-hit", (4, "4+"), 0);
    assert!(!field.allows(ANN, "react", "overwatch-0"));
}

/// KR-33
#[test]
fn overwatch_that_is_not_used_ends_with_the_units_next_turn() {
    let mut field = watching();
    assert_eq!(field.reactions(ANN), ["overwatch-0"]);
    assert!(field.next_turn(ANN).next_turn(BO).reactions(ANN).is_empty());
}

/// KR-33, 2E-3
#[test]
fn overwatch_is_minus_1_at_a_unit_that_charges_the_firer() {
    let mut field = watching();
    field.moves(BO, "Mob", "charge").say(BO, "plan", "charge").say(ANN, "react", "overwatch-0");
    field.clone().sees(ANN, LONG, "open").needs(ANN, "to-hit", 4, "5+");
    field.sees(ANN, LONG, "more").say(ANN, "sight", json!({})).needs(ANN, "to-hit", 4, "5+");
}

/// 2E-3
#[test]
fn a_unit_on_overwatch_that_is_hit_must_pass_a_leadership_test_to_stay_on_it() {
    for passes in [0, 1] {
        let mut field = watching();
        field.fire_back().rolls(BO, "to-hit", (10, "4+"), 1).roll(BO, "to-wound", &[1]);
        field.rolls(ANN, "overwatch-test", (1, "7 or less"), passes);
        assert_eq!(field.standing("Pikes").contains("On Overwatch"), passes == 1);
    }
}

/// KR-34
#[test]
fn blind_fire_is_at_bs_1_without_rapid_fire_or_heavy_weapons_and_counts_as_taking_cover() {
    let mut field = ordered(rapid().with_cannon(), &[mob()], "blind-fire");
    field.aims(ANN, "Mob").sees(ANN, LONG, "open").rolls(ANN, "to-hit", (4, "6+"), 0);
    assert!(field.offers(ANN, "turn"));
    field.next_turn(BO).fire_back().rolls(BO, "to-hit", (10, "5+"), 0);
    field.next_turn(ANN).fire(LONG, "open").rolls(ANN, "to-hit", (4, "4+"), 0);
    field.next_turn(BO).fire_back().needs(BO, "to-hit", 10, "4+");
}

/// KR-35
#[test]
fn volley_fire_stands_still_fires_twice_at_minus_1_and_cannot_fire_next_turn() {
    let mut field = facing(pikes(), mob());
    assert_eq!(field.moves(ANN, "Pikes", "volley-fire").options(ANN, "movement"), ["end"]);
    field.fire(LONG, "open").rolls(ANN, "to-hit", (8, "5+"), 0);
    assert!(!field.next_turn(ANN).can_shoot(ANN));
    says(&field.pick(ANN, "movement", "Pikes").refusal(ANN, "plan", "overwatch"), "can't fire");
    assert!(field.next_turn(ANN).can_shoot(ANN));
}

/// KR-35
#[test]
fn under_volley_fire_a_weapon_that_already_fired_twice_has_sustained_fire_1_instead() {
    let mut field = facing(rapid(), mob());
    field.moves(ANN, "Pikes", "volley-fire").fire(LONG, "open").rolls(ANN, "to-hit", (4, "5+"), 2);
    field.roll(ANN, "sustained-fire", &[1, 5]).needs(ANN, "to-wound", 4, "4+");
}

/// KR-31
#[test]
fn suppressing_fire_reaches_no_farther_than_the_longest_weapon_and_is_spent_if_it_falls_short() {
    let mut field = ordered(pikes().with_cannon(), &[mob()], "suppressing-fire");
    says(&field.pick(ANN, "plan", "Suppress Mob").request(ANN, "within").ask.text, "within 40\"");
    assert!(!field.say(ANN, "within", "no").offers(ANN, "shooting"));
    assert_eq!(field.standing("Mob"), "10 of 10, Veteran");
}
