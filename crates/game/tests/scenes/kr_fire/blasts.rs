//! Whom blasts and templates hit.

use super::*;

/// So many mortars have hit, and the first covers three of Bo's models.
fn shelled(mortars: u16, bos: Squad) -> Field {
    let mut field = facing(squad("Pikes", mortars).special("Blast 2\""), bos);
    field.fire(LONG, "open").rolls(ANN, "to-hit", (mortars, "4+"), mortars);
    field.say(ANN, "covered", json!({ "wholly": 3 }));
    field
}

/// 2E-4
#[test]
fn a_blast_over_three_models_of_three_wounds_hits_each_of_them_once() {
    let mut field = shelled(1, squad("Mob", 3).stat("W1", "W3"));
    field.rolls(ANN, "to-wound", (3, "4+"), 3).rolls(BO, "save", (3, "5+"), 0);
    field.logs("Mob loses 3 Wounds").shows("Mob", "3 of 3");
    // Each has two Wounds left, so two more kill one.
    field.next_turn(ANN).fire(LONG, "open").rolls(ANN, "to-hit", (1, "4+"), 1);
    field.say(ANN, "covered", json!({ "wholly": 1 })).rolls(ANN, "to-wound", (1, "4+"), 1);
    field.rolls(BO, "save", (1, "5+"), 0).shows("Mob", "3 of 3");
    field.next_turn(ANN).fire(LONG, "open").rolls(ANN, "to-hit", (1, "4+"), 1);
    field.say(ANN, "covered", json!({ "wholly": 1 })).rolls(ANN, "to-wound", (1, "4+"), 1);
    field.rolls(BO, "save", (1, "5+"), 0).shows("Mob", "2 of 3");
}

/// 2E-4
#[test]
fn a_second_blast_hits_the_same_models_again() {
    let mut field = shelled(2, squad("Mob", 4).stat("W1", "W2"));
    field.say(ANN, "covered", json!({ "wholly": 2 }));
    field.rolls(ANN, "to-wound", (3, "4+"), 3).rolls(BO, "save", (3, "5+"), 0);
    field.rolls(ANN, "to-wound", (2, "4+"), 2).rolls(BO, "save", (2, "5+"), 0);
    field.logs("scores 5 hits").shows("Mob", "2 of 4");
}

/// 2E-4
#[test]
fn blasts_on_enough_like_models_of_one_wound_are_rolled_together() {
    let mut field = shelled(2, mob());
    field.say(ANN, "covered", json!({ "wholly": 2 })).needs(ANN, "to-wound", 5, "4+");
}

/// 2E-4, KR-12
#[test]
fn a_leader_under_a_blast_takes_his_own_hit_even_if_his_men_survive_theirs() {
    let mut field = shelled(1, squad("Mob", 2).led("T3", "T4"));
    field.rolls(ANN, "to-wound", (2, "4+"), 0).rolls(ANN, "to-wound", (1, "5+"), 1);
    field.rolls(BO, "save", (1, "5+"), 0).shows("Mob", "2 of 3");
}

/// 2E-4, 2E-7
#[test]
fn a_blast_over_a_squadron_hits_each_vehicle_once() {
    let models = json!([{ "name": "Wagon", "count": 2, "type": "Tank", "stats": "BS3" }]);
    let plan =
        game(&[squad("Pikes", 1).special("Blast 2\"")], &[tank("Mob").unit("models", models)]);
    let mut field = Field::of(&plan.set("41kr.armies.vehicles", 2));
    field.readies(ANN, "Pikes").aims(ANN, "Mob").on_to(ANN, "to-hit").roll(ANN, "to-hit", &[6]);
    field.say(ANN, "covered", json!({ "wholly": 2 })).on_to(ANN, "turn");
    field.logs("Vehicle 1 of Mob is hit").logs("Vehicle 2 of Mob is hit");
}
