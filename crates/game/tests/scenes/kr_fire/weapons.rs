//! Weapons that overheat, jam, blast and burn, and the armour that they meet.

use super::*;

fn gunner(special: &str) -> Squad {
    squad("Pikes", 1).special(special)
}

/// Whether Ann may shoot in each of her next three turns.
fn later_shots(field: &mut Field) -> [bool; 3] {
    [(); 3].map(|()| field.next_turn(ANN).can_shoot(ANN))
}

/// A Strength 8 gun has hit Bo's tank.
fn hitting_a_tank(range: &str, cover: &str, side: &str, location: u8) -> Field {
    let mut field = facing(gunner("").gun("strength", 8), tank("Mob"));
    field.fire(range, cover).pick(ANN, "facing", side).roll(ANN, "to-hit", &[6]);
    field.roll(ANN, "location", &[location]);
    field
}

/// KR-19
#[test]
fn a_1_with_gets_hot_hits_the_firer_with_no_save_modifier_and_costs_the_next_turn() {
    let plasma = gunner("Gets Hot!").gun("strength", 5).gun("save_modifier", -3);
    let mut field = facing(plasma, mob());
    field.fire(LONG, "open").roll(ANN, "to-hit", &[1]).rolls(ANN, "to-wound", (1, "2+"), 1);
    field.rolls(ANN, "save", (1, "5+"), 1).logs("one Rifle out of action for its next turn");
    assert_eq!(later_shots(&mut field), [false, true, true]);
}

/// KR-19
#[test]
fn only_a_final_1_gets_hot() {
    for (again, overheats) in [(2, false), (1, true)] {
        let mut field = facing(gunner("Gets Hot!").stat("BS3", "BS6"), mob());
        field.fire(LONG, "open").roll(ANN, "to-hit", &[1]).roll(ANN, "to-hit-again", &[again]);
        assert_eq!(field.offers(ANN, "to-wound"), overheats);
    }
}

/// 2E-4
#[test]
fn rapid_fire_is_two_shots_and_a_heavy_weapon_fires_only_if_the_unit_stood_still() {
    let start = facing(pikes().special("Rapid fire").rule("Rapid Fire"), mob());
    start.clone().fire(LONG, "open").needs(ANN, "to-hit", 8, "4+");
    start.clone().walks(ANN, "Pikes").fire(LONG, "open").needs(ANN, "to-hit", 4, "4+");
    let mut field = facing(gunner("Move or fire"), mob());
    assert!(field.can_shoot(ANN) && !field.walks(ANN, "Pikes").can_shoot(ANN));
}

/// 2E-4
#[test]
fn sustained_fire_rolls_its_dice_for_a_hit_and_hits_count_beside_a_jam() {
    let mut field = facing(gunner("Sustained fire 3"), mob());
    field.fire(LONG, "open").rolls(ANN, "to-hit", (1, "4+"), 1);
    field.roll(ANN, "sustained-fire", &[3, 5, 6]).rolls(ANN, "to-wound", (5, "4+"), 0);
    assert_eq!(later_shots(&mut field), [false, true, true]);
}

/// 2E-4
#[test]
fn each_jam_costs_a_turn_and_falls_on_a_weapon_that_hit() {
    let mut field = facing(squad("Pikes", 2).special("Sustained fire 2"), mob());
    field.fire(LONG, "open").rolls(ANN, "to-hit", (2, "4+"), 1);
    field.roll(ANN, "sustained-fire", &[6, 6]).logs("for its next 2 turns");
    for shots in [1, 1, 2] {
        field.next_turn(ANN).fire(LONG, "open").rolls(ANN, "to-hit", (shots, "4+"), 0);
    }
}

/// 2E-4
#[test]
fn a_blast_hits_those_wholly_under_it_and_those_partly_under_it_on_4_plus() {
    let mut field = facing(gunner("Blast 2\""), mob());
    field.fire(LONG, "open").rolls(ANN, "to-hit", (1, "4+"), 1);
    says(&field.refusal(ANN, "covered", json!({ "wholly": 6, "partly": 5 })), "only 10 models");
    field.say(ANN, "covered", json!({ "wholly": 2, "partly": 3 }));
    field.rolls(ANN, "partly-covered", (3, "4+"), 1).needs(ANN, "to-wound", 3, "4+");
}

/// 2E-4
#[test]
fn a_blast_that_misses_drifts_at_most_half_the_range_or_is_a_dud_or_hits_the_firer() {
    let missing = |scatter, artillery| {
        let mut field = facing(gunner("Blast 2\"").stat("T3", "T4"), mob());
        field.fire(SHORT, "open").rolls(ANN, "to-hit", (1, "3+"), 0);
        field.roll(ANN, "scatter", &[scatter]).roll(ANN, "artillery", &[artillery]);
        field
    };
    let help = |field: Field| field.request(ANN, "covered").ask.help.concat();
    says(&help(missing(3, 2)), "4\" towards 3 o'clock");
    says(&help(missing(3, 5)), "5\" towards 3 o'clock");
    assert_eq!(help(missing(HIT, 2)), "");
    missing(3, 6).logs("scores 0 hits");
    missing(HIT, 6).needs(ANN, "to-wound", 1, "5+");
}

/// 2E-4
#[test]
fn a_template_needs_no_roll_to_hit() {
    let mut field = facing(gunner("").gun("range", "template"), mob());
    field.fire("to-8", "light").say(ANN, "covered", json!({ "wholly": 3, "partly": 2 }));
    field.rolls(ANN, "partly-covered", (2, "4+"), 2).needs(ANN, "to-wound", 5, "4+");
}

/// 2E-4
#[test]
fn the_best_armour_saves_on_2d6_with_the_modifier_on_the_total() {
    let target = mob().stat("Sv5+", "Sv3+ on 2D6");
    let mut field = facing(gunner("").gun("save_modifier", -6), target);
    field.fire(LONG, "open").roll(ANN, "to-hit", &[6]).roll(ANN, "to-wound", &[6]);
    field.needs(BO, "save", 1, "9+").roll(BO, "save", &[4, 4]).shows("Mob", "9 of 10");
}

/// 2E-4
#[test]
fn damage_beyond_one_models_wounds_is_lost() {
    let mut field = facing(gunner("").gun("damage", "D6"), mob().stat("W1", "W2"));
    field.fire(LONG, "open").roll(ANN, "to-hit", &[6]).roll(ANN, "to-wound", &[6]);
    field.roll(BO, "save", &[1]).roll(ANN, "damage", &[6]).shows("Mob", "9 of 10");
}

/// 2E-7, KR-17
#[test]
fn a_hit_penetrates_if_it_equals_the_armour_of_its_location_and_facing_with_cover() {
    let cases = [
        ("open", "The front", 3, 6),
        ("open", "Side or rear", 3, 3),
        ("open", "The front", 1, 2),
        ("medium", "The front", 1, 3),
        ("heavy", "The front", 6, 6),
    ];
    for (cover, side, location, least) in cases {
        let mut field = hitting_a_tank(SHORT, cover, side, location);
        field.clone().roll(ANN, "penetrate", &[least - 1]).logs("it holds");
        assert!(field.roll(ANN, "penetrate", &[least]).offers(ANN, "vehicle-damage"));
    }
}

/// 2E-7
#[test]
fn penetration_falls_by_1_only_at_a_full_24_inches() {
    for (range, penetrates) in [("under-24", true), ("to-24", false)] {
        let mut field = hitting_a_tank(range, "open", "The front", 3);
        assert_eq!(field.roll(ANN, "penetrate", &[6]).offers(ANN, "vehicle-damage"), penetrates);
    }
}

/// 2E-7
#[test]
fn each_location_has_its_own_damage_table() {
    let damaged = |location, face| {
        let mut field = hitting_a_tank(SHORT, "open", "Side or rear", location);
        field.roll(ANN, "penetrate", &[6]).roll(ANN, "vehicle-damage", &[face]);
        field
    };
    assert_eq!(damaged(1, 4).next_turn(BO).options(BO, "movement"), ["end"]);
    damaged(3, 4).shows("Mob", "Destroyed");
    for (face, shots) in [(1, [false, true]), (4, [false, false])] {
        let mut field = damaged(6, face);
        assert_eq!([(); 2].map(|()| field.next_turn(BO).can_shoot(BO)), shots);
    }
}
