//! A club's special rules in hand-to-hand.

use super::*;

/// How many attack dice Ann's charger and Bo's model throw, when both have a rule.
fn dice(effect: &str) -> [u16; 2] {
    let rules = format!("[special_rules.ours]\nname = 'Ours'\neffects = [{effect}]");
    let plan = game(&[red("").rule("Ours")], &[blue("").rule("Ours")]).with("rules", rules);
    let mut scene = begun(&plan);
    scene.declare(0, "charge").arrive().round();
    [ANN, BO].map(|seat| match scene.request(seat, "attack-dice").shape {
        engine::Shape::Roll(roll) => roll.times,
        _ => 0,
    })
}

/// KR-39
#[test]
fn an_effect_can_depend_on_who_charged_and_on_the_round() {
    assert_eq!(dice("{ attacks = 1, if = ['charging'] }"), [2, 1]);
    assert_eq!(dice("{ attacks = 1, if = ['charged'] }"), [1, 2]);
    assert_eq!(dice("{ attacks = 1, unless = ['first-round'] }"), [1, 1]);
    assert_eq!(dice("{ attacks = 1, if = ['outnumbered'] }"), [1, 1]);
}

/// 2E-5
#[test]
fn a_hatred_of_one_foe_rerolls_low_dice_only_when_the_players_say_that_it_is_that_foe() {
    for is_the_foe in [true, false] {
        let mut scene = begun(&game(&[red("").rule("Hatred (Raiders)")], &[blue("")]));
        scene.say(ANN, "rules", json!({ "rule-0-hatred-of-a-foe": is_the_foe }));
        scene.declare(0, "charge").arrive().round();
        scene.roll(ANN, "attack-dice", &[2]).roll(BO, "attack-dice", &[4]);
        assert_eq!(scene.offers(ANN, "hatred"), is_the_foe);
    }
}
