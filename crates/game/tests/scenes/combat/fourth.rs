//! Where 4th edition's attacks differ from 6th's.

use super::*;
use crate::scene::says;

fn rabble(models: u16) -> Squad {
    squad("Mob", "", models)
}

/// 4E-10
#[test]
fn blows_fall_on_the_side_of_a_vehicle_that_the_attackers_stand_at() {
    let brutes = squad("Pikes", "", 1).stats(0, "WS3 BS3 S8 T3 W1 I3 A1 Ld9");
    for (facing, needs) in [("front", "4+"), ("side", "3+"), ("rear", "2+")] {
        let mut scene = fighting("4th", brutes.clone(), tank("Mob"));
        scene.say(ANN, "blows", "dice").say(ANN, "pace", "still").say(ANN, "facing", facing);
        scene.needs(ANN, "penetrate", 2, needs);
    }
}

/// 4E-10
#[test]
fn a_skimmer_that_can_move_is_struck_only_on_a_6_and_so_is_a_walker_by_a_grenade() {
    let bombers = squad("Pikes", "", 3).carried("", "Crack Grenades", 3, ["-", "6", "-", "-"]);
    let mut skimmer = tank("Mob");
    skimmer.0["units"][0]["models"][0]["type"] = json!("Skimmer");
    let mut scene = fighting("4th", bombers.clone(), skimmer);
    scene.say(ANN, "blows", "dice").say(ANN, "facing", "rear").needs(ANN, "to-hit", 3, "6+");
    let walker = tank("Mob").stats(0, "WS3 BS3 S6 Front12 Side12 Rear10 I1 A2");
    fighting("4th", bombers, walker).say(ANN, "blows", "dice").needs(ANN, "to-hit", 3, "6+");
}

/// 4E-9
#[test]
fn rapid_fire_on_the_move_reaches_only_12_inches() {
    let rifles = squad("Pikes", "", 5).weapon("Rifle", 5, "4", "5", "Rapid Fire");
    for (moved, close, dice) in [(false, false, 5), (false, true, 10), (true, true, 10)] {
        let mut scene = facing("4th", rifles.clone(), rabble(8));
        scene.shoot(ANN, "Pikes", "Mob", json!({ "moved": moved, "close": close }));
        scene.needs(ANN, "to-hit", dice, "4+");
    }
    let mut scene = facing("4th", rifles, rabble(8));
    assert!(scene.shoot(ANN, "Pikes", "Mob", json!({ "moved": true })).logs("only 12\"").is_idle());
}

/// 4E-9
#[test]
fn a_pistol_fires_twice_if_its_unit_stands_still_and_then_there_is_no_charge() {
    for (moved, dice) in [(true, 5), (false, 10)] {
        let mut scene =
            facing("4th", squad("Pikes", "", 5).weapon("Pistol", 5, "4", "5", "Pistol"), rabble(8));
        scene
            .shoot(ANN, "Pikes", "Mob", json!({ "moved": moved }))
            .needs(ANN, "to-hit", dice, "4+");
        assert_eq!(
            scene.passes(ANN, "to-hit", 0).charge(ANN, "Pikes", "Mob").offers(ANN, "fight-1"),
            moved
        );
    }
}

/// 4E-11
#[test]
fn a_loser_that_will_not_run_takes_wounds_by_the_odds_against_it() {
    // The Mob loses one model. The Pikes count as their ten models' twelve Wounds.
    for rule in ["Fearless", "Stubborn"] {
        for (left, wounds) in [(11, 1), (6, 2), (4, 3), (3, 4)] {
            let mut scene = fighting("4th", pikes(), rabble(left + 1).rule(rule));
            scene.wounds(json!({ "d1-1": 1 })).needs(BO, "save", wounds, "5+").passes(
                BO,
                "save",
                wounds - 1,
            );
            says(&scene.logs("No Retreat!").state_of("Mob"), &format!("{} of", left - 1));
        }
    }
    assert!(
        fighting("4th", pikes(), rabble(13).rule("Fearless"))
            .wounds(json!({ "d1-1": 1 }))
            .is_idle()
    );
    assert!(
        fighting("6th", pikes(), rabble(4).rule("Fearless")).wounds(json!({ "d1-1": 1 })).is_idle()
    );
}

/// 4E-11
#[test]
fn a_unit_that_knows_no_fear_takes_those_wounds_when_it_is_caught() {
    let mut scene = fighting("4th", pikes(), rabble(7).rule("And They Shall Know No Fear"));
    scene.wounds(json!({ "d1-1": 1 })).roll(BO, "morale", FAIL);
    scene.roll(ANN, "sweep", &[6]).roll(BO, "sweep", &[1]).needs(BO, "save", 2, "5+");
}

/// 4E-11
#[test]
fn a_check_says_what_lowered_it_and_a_monster_counts_as_ten() {
    let mut scene = fighting("4th", pikes(), rabble(10));
    scene.wounds(json!({ "d1-1": 6 })).checks_on(BO, 5);
    scene.logs("Ld 9 less 3 for being outnumbered 3 to 1 and 1 for being below half strength");
    let mut monster = squad("Pikes", "", 1);
    monster.0["units"][0]["models"][0]["type"] = json!("Monstrous Creature");
    fighting("4th", monster, rabble(6)).wounds(json!({ "d1-1": 1 })).checks_on(BO, 7);
}

/// 4E-11
#[test]
fn a_unit_sweeps_on_the_initiative_that_most_of_it_has() {
    for (edition, told) in [("4th", "got away, by 7 to 6"), ("6th", "caught by 8 to 7")] {
        let mut scene = fighting(edition, pikes(), rabble(8));
        scene.wounds(json!({ "d1-1": 1 })).roll(BO, "morale", FAIL);
        scene.roll(ANN, "sweep", &[3]).roll(BO, "sweep", &[4]).turn_of(ANN).logs(told);
    }
}

/// 4E-9, 6E-3
#[test]
fn feel_no_pain_is_no_help_against_a_power_weapon_as_it_is_in_6th_edition() {
    let listed = squad("Pikes", "", 1).weapon("Sword", 1, "User", "3", "Melee");
    let named = squad("Pikes", "", 1).carried("", "Power weapon", 1, [""; 4]);
    for (edition, swords, feels) in
        [("4th", &listed, false), ("4th", &named, false), ("6th", &listed, true)]
    {
        let mut scene = fighting(edition, swords.clone(), rabble(6).rule("Feel No Pain"));
        scene.say(ANN, "blows", "dice").passes(ANN, "to-hit", 1).passes(ANN, "to-wound", 1);
        assert_eq!((scene.offers(BO, "save"), scene.offers(BO, "feel-no-pain")), (false, feels));
    }
}

/// 4E-9, 6E-3
#[test]
fn a_bikes_toughness_counts_against_instant_death_only_in_6th_edition() {
    let biker = squad("Mob", "Boss", 0).stats(0, "WS4 BS4 S4 T4(5) W3 I5 A2 Ld9");
    for (edition, told) in [("4th", "Boss slain"), ("6th", "1 wound off Boss")] {
        let mut scene = facing(
            edition,
            squad("Pikes", "", 1).weapon("Lance", 1, "8", "2", "Heavy 1"),
            biker.clone(),
        );
        scene.shoot(ANN, "Pikes", "Mob", json!({})).passes(ANN, "to-hit", 1);
        scene.needs(ANN, "to-wound", 1, "2+").passes(ANN, "to-wound", 1).logs(told);
    }
}

/// 4E-9, 6E-3
#[test]
fn of_two_toughnesses_as_common_4th_edition_takes_the_lower_and_6th_the_higher() {
    for (edition, needs) in [("4th", "3+"), ("6th", "4+")] {
        let rifle = squad("Pikes", "", 1).weapon("Rifle", 1, "4", "-", "Assault 1");
        let mut scene = facing(edition, rifle, squad("Mob", "Boss", 1));
        scene
            .shoot(ANN, "Pikes", "Mob", json!({}))
            .passes(ANN, "to-hit", 1)
            .needs(ANN, "to-wound", 1, needs);
    }
}
