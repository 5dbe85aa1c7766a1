//! Weapons that overheat, jam, blast and burn, and the armour that they meet.

use super::*;

fn gunner(special: &str) -> Squad {
    squad("Pikes", 1).special(special)
}

/// Whether Ann may shoot in each of her next three turns.
fn later_shots(field: &mut Field) -> [bool; 3] {
    [(); 3].map(|()| field.next_turn(ANN).can_shoot(ANN))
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

/// 2E-4
#[test]
fn a_blast_can_cover_every_model_of_a_large_unit() {
    let mut field = facing(gunner("Blast 3\""), squad("Mob", 15));
    field.fire(LONG, "open").rolls(ANN, "to-hit", (1, "4+"), 1);
    field.say(ANN, "covered", json!({ "wholly": 15 })).needs(ANN, "to-wound", 15, "4+");
}

/// 2E-4
#[test]
fn survivors_of_a_flame_catch_fire_on_4_plus_and_burn_without_shooting_until_a_6() {
    let mut field =
        facing(gunner("Sets alight").gun("range", "template").gun("strength", 5), mob());
    field.fire("to-8", "open").say(ANN, "covered", json!({ "wholly": 4 }));
    field.rolls(ANN, "to-wound", (4, "2+"), 1).rolls(BO, "save", (1, "5+"), 0);
    field.rolls(ANN, "catch-fire", (3, "4+"), 2).shows("Mob", "2 on fire");
    field.on_to(BO, "fire-goes-out").roll(BO, "fire-goes-out", &[6]).roll(
        BO,
        "fire-goes-out",
        &[5],
    );
    field.rolls(BO, "to-wound", (1, "2+"), 0).shows("Mob", "1 on fire");
    field.clone().fire_back().needs(BO, "to-hit", 8, "4+");
    field.say(BO, "update-1", json!({ "doused": true })).fire_back().needs(BO, "to-hit", 9, "4+");
}

/// 2E-4
#[test]
fn a_weapon_that_recharges_sits_out_the_turn_after_it_fires() {
    let mut field = facing(gunner("Recharges"), mob());
    field.fire(LONG, "open").rolls(ANN, "to-hit", (1, "4+"), 0);
    assert_eq!(later_shots(&mut field), [false, true, true]);
}

/// KR-38
#[test]
fn ordnance_can_be_met_with_incoming_though_it_has_no_blast() {
    for (special, may) in [("Ordnance", true), ("", false)] {
        let mut field = facing(gunner(special), mob());
        assert_eq!(field.fire(LONG, "open").reactions(BO).contains(&"incoming-1".into()), may);
    }
}

/// 2E-4, KR-32
#[test]
fn weapons_that_are_not_chosen_hold_their_fire_and_without_split_fire_get_no_other_target() {
    let mut field = facing(pikes().with_cannon(), mob());
    field.readies(ANN, "Pikes").aims(ANN, "Mob");
    says(&field.refusal(ANN, "weapons", json!([])), "at least one");
    field.say(ANN, "weapons", json!(["1"])).sees(ANN, "to-40", "open");
    assert!(field.rolls(ANN, "to-hit", (1, "4+"), 0).logs("with Cannon").offers(ANN, "turn"));
}

/// 2E-6
#[test]
fn entered_casualties_skip_the_dice_but_not_the_break_test_or_the_cost_of_firing() {
    let mut field = facing(gunner("Recharges"), mob());
    field
        .fire(LONG, "open")
        .say(ANN, "enter-casualties", json!({ "1": 3 }))
        .shows("Mob", "7 of 10");
    field.rolls(BO, "break-test", (1, "7 or less"), 1);
    assert_eq!(later_shots(&mut field), [false, true, true]);
}

/// 2E-4
#[test]
fn a_weapon_with_several_sustained_fire_dice_keeps_its_own_jams() {
    let mut field = facing(squad("Pikes", 2).special("Sustained fire 2"), mob());
    field.fire(LONG, "open").rolls(ANN, "to-hit", (2, "4+"), 2);
    field.roll(ANN, "sustained-fire", &[6, 6]).roll(ANN, "sustained-fire", &[1, 5]);
    field.rolls(ANN, "to-wound", (4, "4+"), 0);
    for shots in [1, 1, 2] {
        field.next_turn(ANN).fire(LONG, "open").rolls(ANN, "to-hit", (shots, "4+"), 0);
    }
}

/// KR-19
#[test]
fn two_1s_from_one_weapon_both_fall_on_its_firer() {
    let plasma = squad("Pikes", 2).special("Gets Hot!, Rapid fire").rule("Rapid Fire");
    let mut field = facing(plasma, mob());
    field.fire(LONG, "open").roll(ANN, "to-hit", &[1, 1]).roll(ANN, "to-wound", &[6]);
    field.roll(ANN, "save", &[1]).roll(ANN, "to-hit", &[2, 2]).shows("Pikes", "1 of 2");
}
