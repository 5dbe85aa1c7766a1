//! Advice on request.

use engine::Advice;

use super::{
    rerolls::{gunners, with_rerolls},
    *,
};
use crate::scene::says;

#[track_caller]
fn advice(scene: &Scene, seat: Seat, key: &str) -> Advice {
    let view = scene.view(seat);
    let asked =
        view.prompt.iter().chain(&view.actions).find(|open| open.request.ask.key == key).unwrap();
    assert!(asked.request.ask.advised);
    assert_eq!(scene.game.advice(seat.opponent(), &asked.id), None);
    scene.game.advice(seat, &asked.id).unwrap()
}

#[track_caller]
fn assert_chance(advice: &Advice, title: &str, label: &str, expected: f64) {
    let outlook = advice.outlooks.iter().find(|outlook| outlook.title.starts_with(title)).unwrap();
    let chance = outlook.chances.iter().find(|chance| chance.label == label).unwrap().chance;
    assert!((chance - expected).abs() < 1e-12, "{title}, {label}: {chance}, not {expected}");
}

/// Only Ann's Sergeant can hurt anyone. Each of his blows kills the Boss with a chance of 1 in 4.
fn one_sided() -> Plan {
    let harmless = "WS3 BS3 S1 T8 W1 I3 A1 Ld9";
    let sergeant =
        squad("Pikes", "Sergeant", 2).stats(0, "WS4 BS4 S5 T8 W1 I5 A1 Ld9").stats(1, harmless);
    let boss = squad("Mob", "Boss", 2)
        .stats(0, "WS4 BS4 S1 T5 W1 I4 A1 Ld9")
        .stats(1, "WS3 BS3 S1 T9 W1 I3 A1 Ld9");
    brink(&[sergeant], &[boss])
}

/// CH-5, CH-10
#[test]
fn the_challenged_player_is_told_the_chances_of_dying_and_of_ending_demoralized() {
    let mut scene = charged(&one_sided());
    let advice = advice(scene.accept(ANN, "challenge"), BO, "answer-challenge");
    assert_chance(&advice, "Boss accepts", "Yours dies", 7.0 / 16.0);
    assert_chance(&advice, "Boss accepts", "You end Demoralized", 7.0 / 16.0);
    assert_chance(&advice, "Boss accepts", "You flee or are destroyed", 7.0 / 16.0 * 26.0 / 36.0);
    assert_chance(&advice, "Boss accepts", "You win the round", 0.0);
    assert_chance(&advice, "Boss refuses", "Yours dies", 0.0);
    assert_chance(&advice, "Boss refuses", "You end Demoralized", 26.0 / 36.0);
}

/// CH-14, CH-18, CH-19
#[test]
fn each_decision_in_a_duel_has_advice_from_the_deciders_side() {
    let mut scene = charged(&one_sided());
    scene.on_to("duel");
    assert_chance(&advice(&scene, ANN, "duel"), "A Duel", "You win the Duel", 1.0);
    assert_chance(&advice(&scene, BO, "duel"), "A Duel", "You win the Duel", 0.0);
    scene
        .say(ANN, "duel", "yes")
        .say(BO, "duel", "yes")
        .wounds(json!({}))
        .turn_of(BO)
        .say(BO, "fight-1", true);
    let piling = advice(&scene, BO, "dog-pile");
    assert_chance(&piling, "Let them duel", "You lose it", 1.0);
    assert_chance(&piling, "Dog Pile, and he stands alone", "You end Demoralized", 1.0);
    assert_chance(
        &advice(scene.say(BO, "dog-pile", "yes"), ANN, "answer-dog-pile"),
        "He stands",
        "Yours dies",
        0.0,
    );
}

/// MR-6
#[test]
fn one_hit_from_four_dice_is_beaten_11_times_in_16() {
    let mut scene = battle(&with_rerolls(gunners("Assault 1")));
    scene.shoot(ANN, "Pikes", "Mob", json!({ "gun-2": 0 })).passes(ANN, "to-hit", 1);
    let advice = advice(&scene, ANN, "tactical-to-hit");
    assert_chance(&advice, "If you reroll", "Better", 11.0 / 16.0);
    assert_chance(&advice, "If you reroll", "Worse", 1.0 / 16.0);
}

#[test]
fn without_numbers_the_advice_says_how_to_give_them() {
    let mut scene = plan("6th", &["challenges"]).with("one_combat", true).start();
    says(
        &advice(scene.until("answer-challenge"), BO, "answer-challenge").notes[0],
        "Give the numbers",
    );
    scene.say(BO, "numbers-1", true).accept(ANN, "numbers").accept(BO, "numbers");
    assert_eq!(advice(&scene, BO, "answer-challenge").outlooks.len(), 2);
}

/// CH-8, CH-10
#[test]
fn rounds_played_out_by_the_referee_end_as_often_as_the_advice_says() {
    const ROUNDS: u64 = 200;
    let frail = |squad: Squad| squad.stats(0, "WS4 BS4 S4 T3 W2 I4 A3 Ld8");
    let mut scene =
        charged(&brink(&[frail(squad("Pikes", "Sergeant", 4))], &[frail(squad("Mob", "Boss", 7))]));
    let advice = advice(scene.accept(ANN, "challenge"), BO, "answer-challenge");
    scene.on_to("blows");
    let logs: Vec<_> = (0..ROUNDS)
        .map(|seed| {
            let mut scene = Scene { dice: dice::Seeded::new(seed), ..scene.clone() };
            scene.turn_of(ANN).log(None)
        })
        .collect();
    let told = [
        ("You win the round", "Bo wins the round"),
        ("Yours dies", "Boss slain"),
        ("You end Demoralized", "Bo's Mob: Demoralized"),
    ];
    for (label, words) in told {
        let chance =
            advice.outlooks[0].chances.iter().find(|chance| chance.label == label).unwrap().chance;
        let times = logs.iter().filter(|log| log.contains(words)).count() as f64;
        let expected = ROUNDS as f64 * chance;
        assert!(
            (times - expected).abs() < 4.0 * (expected * (1.0 - chance)).sqrt(),
            "{label}: {times}, not {expected}"
        );
    }
}
