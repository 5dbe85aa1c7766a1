//! Each model fires and strikes with what it carries.

use super::*;
use crate::scene::says;

/// Nine troopers and a Sergeant, armed as a list builder writes it.
fn tacticals() -> Squad {
    squad("Pikes", "Sergeant", 9)
        .carried("Pikes", "Rifle", 9, ["24\"", "4", "5", "Rapid Fire"])
        .carried("Pikes", "Pistol", 9, ["12\"", "4", "5", "Pistol"])
        .carried("Sergeant", "Pistol", 1, ["12\"", "4", "5", "Pistol"])
        .carried("Sergeant", "Fist", 1, ["-", "x2", "2", "Melee, Specialist Weapon, Unwieldy"])
        .carried("Sergeant", "Claw", 1, ["-", "User", "3", "Melee, Shred, Specialist Weapon"])
        .carried("Sergeant", "Fuse Bombs", 1, ["-", "8", "1", "Armourbane, Unwieldy"])
        .carried("", "Frag Grenades", 10, ["8\"", "3", "-", "Assault 1, Blast"])
        .carried("", "Crack Grenade (Shooting)", 10, ["8\"", "6", "4", "Assault 1"])
        .carried("", "Crack Grenade (Assault)", 10, ["-", "6", "4", "-"])
}

fn rabble() -> Squad {
    squad("Mob", "", 30).stats(0, "WS3 BS3 S3 T4 W1 I1 A1 Ld9 Sv3+")
}

/// 6E-3
#[test]
fn models_fire_their_main_guns_and_no_grenade_or_bomb() {
    let mut scene = facing("6th", tacticals(), rabble());
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    let aim = scene.request(ANN, "aim").suggestion;
    assert_eq!(["gun-1", "gun-2", "gun-3", "gun-4"].map(|gun| aim[gun].clone()), [9, 1, 0, 0]);
    assert!(aim.get("gun-5").is_none(), "bombs are not fired");
    // The troopers are BS3, and the Sergeant fires his pistol on his own BS4.
    scene.accept(ANN, "aim").needs(ANN, "to-hit", 9, "4+").passes(ANN, "to-hit", 0);
    scene.needs(ANN, "to-hit", 1, "3+");
}

/// 6E-3
#[test]
fn one_model_may_throw_a_grenade_in_place_of_its_shot() {
    let mut scene = facing("6th", tacticals(), rabble());
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    says(&scene.refusal(ANN, "aim", json!({ "gun-1": 7, "gun-4": 2 })), "from 0 to 1");
    says(&scene.refusal(ANN, "aim", json!({ "gun-4": 1 })), "can fire 10 of their weapons");
    scene.say(ANN, "aim", json!({ "gun-1": 0, "gun-2": 0, "gun-4": 1 }));
    scene.passes(ANN, "to-hit", 1).needs(ANN, "to-wound", 1, "2+");
}

/// 6E-3
#[test]
fn a_gun_is_lost_with_the_model_that_carries_it() {
    let gunners = squad("Pikes", "", 6)
        .weapon("Rifle", 5, "4", "5", "Assault 1")
        .weapon("Cannon", 1, "8", "3", "Heavy 2");
    let mut scene = facing("6th", gunners.rule("Fearless"), rabble());
    scene.pick(ANN, "casualties", "Pikes").say(ANN, "losses", json!({ "lost-1": 1 }));
    scene.logs("Pikes with Cannon slain").shoot(ANN, "Pikes", "Mob", json!({}));
    assert!(scene.needs(ANN, "to-hit", 5, "4+").passes(ANN, "to-hit", 0).is_idle());
}

/// 6E-3
#[test]
fn a_weapon_fires_one_profile_and_one_that_fires_once_waits_to_be_chosen() {
    let mut tank = tank("Pikes")
        .carried("", "Shell", 1, ["48", "8", "3", "Heavy 1"])
        .carried("", "Shrapnel", 1, ["48", "4", "-", "Heavy 3"])
        .carried("", "Rocket", 1, ["48", "9", "3", "Heavy 1, One Use Only"]);
    for profile in 0..2 {
        tank.0["units"][0]["weapons"][profile]["profile_of"] = json!("Launcher");
    }
    let mut scene = facing("6th", tank, rabble());
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    let aim = scene.request(ANN, "aim").suggestion;
    assert_eq!(["gun-1", "gun-2", "gun-3"].map(|gun| aim[gun].clone()), [1, 0, 0]);
    scene.say(ANN, "aim", json!({ "gun-1": 0, "gun-3": 1 })).passes(ANN, "to-hit", 0).next_round();
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    assert!(scene.request(ANN, "aim").suggestion.get("gun-3").is_none());
}

/// 6E-3
#[test]
fn rapid_fire_and_melta_each_have_their_own_half_range() {
    let mixed = squad("Pikes", "", 2)
        .carried("", "Rifle", 1, ["24", "7", "5", "Rapid Fire"])
        .carried("", "Burner", 1, ["12", "8", "1", "Assault 1, Melta"]);
    for (within, dice) in [(json!({ "close": true }), 1), (json!({ "within-6": true }), 2)] {
        let mut scene = facing("6th", mixed.clone(), tank("Mob"));
        scene.shoot(ANN, "Pikes", "Mob", within).needs(ANN, "to-hit", 2, "4+");
        scene.passes(ANN, "to-hit", 0).passes(ANN, "to-hit", 1);
        let engine::Shape::Roll(roll) = scene.request(ANN, "penetrate").shape else { panic!() };
        assert_eq!(roll.dice, dice);
    }
}

/// 6E-3
#[test]
fn shots_and_strength_that_are_rolled_for_are_asked_for() {
    let zappers = squad("Pikes", "", 2).weapon("Zapper", 2, "2D6", "2", "Heavy D6");
    let mut scene = facing("6th", zappers, rabble());
    scene.shoot(ANN, "Pikes", "Mob", json!({})).roll(ANN, "how-many", &[2, 5]);
    scene.roll(ANN, "how-strong", &[1, 2]).needs(ANN, "to-hit", 7, "4+").passes(ANN, "to-hit", 1);
    scene.needs(ANN, "to-wound", 1, "5+");
}

/// 6E-4
#[test]
fn attacks_that_are_rolled_for_are_rolled_in_each_round() {
    let spawn = squad("Pikes", "", 2).stats(0, "WS3 BS0 S5 T5 W3 I3 A=D6 Ld10");
    let mut scene = fighting("6th", spawn, rabble());
    scene.say(ANN, "blows", "dice").roll(ANN, "how-many", &[1, 4]).needs(ANN, "to-hit", 7, "4+");
}

/// 6E-4
#[test]
fn a_sergeant_strikes_with_his_own_claw_or_if_he_prefers_his_fist() {
    let mut scene = fighting("6th", tacticals(), rabble());
    let mut with_fist = scene.clone();
    // 2 Attacks, 1 for charging and 1 for a second Specialist Weapon, at his own Initiative.
    scene.say(ANN, "blows", "dice").needs(ANN, "to-hit", 4, "3+");
    says(&scene.request(ANN, "to-hit").ask.text, "Sergeant with Claw");
    scene.passes(ANN, "to-hit", 2).passes(ANN, "to-wound", 1).passes(ANN, "to-wound-again", 1);
    scene.logs("Initiative 5 · Bo's Mob: 2 × Mob removed");

    with_fist.say(ANN, "weapons-1", json!({ "models-1": "spare-1" })).say(ANN, "blows", "dice");
    with_fist.needs(ANN, "to-hit", 18, "4+").passes(ANN, "to-hit", 0).passes(ANN, "to-hit", 4);
    with_fist.needs(ANN, "to-wound", 4, "2+");
}

/// 6E-4
#[test]
fn a_weapon_that_the_list_gives_to_a_trooper_is_not_the_leaders() {
    let squad = squad("Pikes", "Sergeant", 2).carried(
        "Pikes",
        "Maul",
        1,
        ["-", "x2", "2", "Melee, Unwieldy"],
    );
    let mut scene = fighting("6th", squad, rabble());
    scene.say(ANN, "blows", "dice").needs(ANN, "to-hit", 3, "3+").passes(ANN, "to-hit", 1);
    scene.needs(ANN, "to-wound", 1, "4+");
}

/// 6E-4
#[test]
fn against_a_vehicle_each_model_plants_one_grenade_if_that_is_its_best_chance() {
    let mut scene =
        fighting("6th", tacticals(), tank("Mob").stats(0, "BS3 Front14 Side14 Rear12 HP9"));
    scene.say(ANN, "blows", "dice").say(ANN, "pace", "still").needs(ANN, "penetrate", 9, "6+");
    says(&scene.request(ANN, "penetrate").ask.text, "Pikes with Crack Grenade");
    // Four blows of the fist that need 4+ are better than one bomb.
    scene.roll(ANN, "penetrate", &[1; 9]).needs(ANN, "penetrate", 4, "4+");
}

/// 6E-4, 4E-11
#[test]
fn grenades_make_up_for_a_charge_through_cover() {
    for (edition, step) in [("6th", 5), ("4th", 10)] {
        let mut scene = fighting(edition, tacticals(), rabble());
        scene
            .say(ANN, "blows", "cover")
            .play_while(|scene| !scene.log(None).contains("Initiative"));
        scene.logs(&format!("Initiative {step} · Bo's Mob"));
    }
}

/// 6E-3
#[test]
fn a_hero_takes_his_invulnerable_save_against_what_beats_his_armour() {
    let hero = squad("Mob", "Boss", 0).stats(0, "WS6 BS5 S4 T4 W3 I5 A3 Ld10 Sv2+ Inv4+");
    let mut scene =
        facing("6th", squad("Pikes", "", 1).weapon("Lance", 1, "7", "2", "Heavy 1"), hero);
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1);
    scene.needs(BO, "save", 1, "4+");
}

/// 6E-4, 4E-9
#[test]
fn a_monsters_blows_allow_no_armour_save_and_it_fires_two_guns() {
    let mut monster = squad("Pikes", "", 1)
        .stats(0, "WS3 BS3 S6 T6 W4 I3 A2 Ld10 Sv3+")
        .weapon("Spitter", 2, "5", "-", "Heavy 1")
        .weapon("Sting", 3, "3", "-", "Assault 1");
    monster.0["units"][0]["models"][0]["type"] = json!("Monstrous Creature");
    for edition in ["4th", "6th"] {
        let mut scene =
            facing(edition, monster.clone(), rabble().stats(0, "WS3 BS3 S3 T4 W1 I1 A1 Ld9 Sv2+"));
        scene
            .shoot(ANN, "Pikes", "Mob", json!({}))
            .needs(ANN, "to-hit", 2, "4+")
            .passes(ANN, "to-hit", 0);
        scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true).say(ANN, "blows", "dice");
        if edition == "6th" {
            // It need not smash, its foes keep their nerve, and its Hammer of Wrath does no harm.
            scene
                .accept(ANN, "rules")
                .roll(BO, "leadership-test", &[1, 1])
                .passes(ANN, "to-wound", 0);
        }
        scene.passes(ANN, "to-hit", 3).passes(ANN, "to-wound", 3).logs("3 × Mob removed");
    }
}

#[test]
fn a_stat_line_that_is_a_guess_is_said_to_be_one_where_it_is_used() {
    let mut guessed = rabble();
    guessed.0["units"][0]["models"][0]["guessed_from"] = json!("Brutes");
    let mut scene = facing("6th", tacticals(), guessed);
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    says(&scene.request(ANN, "aim").ask.help.join(" "), "Mob: The stat line is a guess");
}

/// 6E-4
#[test]
fn a_lance_has_its_better_values_only_in_the_round_of_its_charge() {
    let lancer = squad("Pikes", "", 1).weapon("Lance", 1, "+1/User*", "3/4*", "Melee");
    let mut scene = fighting("6th", lancer, rabble().rule("Fearless"));
    scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 1).needs(ANN, "to-wound", 1, "4+");
    scene.passes(ANN, "to-wound", 1).logs("1 × Mob removed").passes(BO, "to-hit", 0);
    scene.turn_of(BO).say(BO, "fight-1", true).say(BO, "blows", "dice").passes(ANN, "to-hit", 1);
    scene.needs(ANN, "to-wound", 1, "5+").passes(ANN, "to-wound", 1).needs(BO, "save", 1, "3+");
}

/// Ann's five riflemen face the Mob, with a club's rule that has these effects.
fn drilled(effects: &str) -> Scene {
    let rules = format!("[special_rules.drilled]\nname = 'Drilled'\neffects = [{effects}]");
    let rifles = squad("Pikes", "", 5).weapon("Rifle", 5, "4", "5", "Assault 1").rule("Drilled");
    let bos = army(&[rabble(), squad("Brutes", "", 5)]);
    battle(&plan("6th", &[]).with("rules", rules).lists(army(&[rifles]), bos))
}

/// 6E-3
#[test]
fn a_unit_s_rule_grants_its_guns_a_weapon_s_rule() {
    let mut scene = drilled("{ grant = 'twin-linked' }");
    scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 2);
    scene.needs(ANN, "to-hit-again", 3, "4+");
}

/// 6E-3
#[test]
fn firers_are_asked_if_they_moved_when_that_matters_only_at_half_range() {
    for (moved, needs) in [(false, "3+"), (true, "4+")] {
        let mut scene = drilled("{ to_hit = 1, if = ['stationary', 'half-range'] }");
        scene.shoot(ANN, "Pikes", "Mob", json!({ "close": true, "moved": moved }));
        scene.needs(ANN, "to-hit", 5, needs);
    }
}
