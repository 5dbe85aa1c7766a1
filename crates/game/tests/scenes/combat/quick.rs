//! Quick play: a shot or a round is one card.

use super::*;
use crate::scene::says;

fn rifles(kind: &str) -> Squad {
    squad("Pikes", "", 4).weapon("Rifle", 4, "4", "-", kind)
}

fn game(edition: &str, quick: bool, anns: &[Squad], bos: &[Squad]) -> Scene {
    battle(&plan(edition, &[]).lists(army(anns), army(bos)).with("quick", quick))
}

fn aimed(edition: &str, quick: bool, anns: Squad, bos: Squad) -> Scene {
    let mut scene = game(edition, quick, &[anns], &[bos]);
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
    scene
}

/// 4E-9, 6E-3
#[test]
fn the_card_has_each_gun_s_numbers_and_remembers_the_range_and_cover() {
    for edition in ["4th", "6th"] {
        let mut scene = aimed(edition, true, rifles("Rapid Fire"), mob());
        assert_eq!(scene.to_roll(ANN, "shot"), ["Rifle: Dice 4, Hit 4+, Wound 3+, Save 5+"]);
        scene.say(ANN, "shot", json!({ "close": true, "cover": "4", "lost": 1 })).next_round();
        scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
        assert_eq!(scene.to_roll(ANN, "shot"), ["Rifle: Dice 8, Hit 4+, Wound 3+, Save 4+"]);
    }
}

/// 6E-3, 6E-5
#[test]
fn the_same_dice_leave_the_same_state_on_a_card_as_die_by_die() {
    type Dice = fn(&mut Scene);
    let kills: Dice =
        |scene| _ = scene.passes(ANN, "to-hit", 4).passes(ANN, "to-wound", 4).passes(BO, "save", 1);
    let burns: Dice =
        |scene| _ = scene.roll(ANN, "to-hit", &[1, 2, 2, 3]).passes(ANN, "overheat-save", 0);
    let cases = [
        ("Assault 1", json!({ "lost": 3 }), kills),
        ("Assault 1, Pinning", json!({ "lost": 3 }), kills),
        ("Assault 1, Gets Hot", json!({ "burns-1": 1 }), burns),
    ];
    for (kind, results, dice) in cases {
        let [mut slow, mut quick] =
            [false, true].map(|quick| aimed("6th", quick, rifles(kind), mob()));
        dice(slow.say(ANN, "aim", json!({})));
        let mut by_die = quick.clone();
        dice(by_die.say(ANN, "shot", json!({ "then": "dice" })));
        quick.say(ANN, "shot", results);
        assert_eq!(quick.stands(), slow.stands(), "{kind}");
        assert_eq!(by_die.stands(), slow.stands(), "{kind}");
    }
}

/// 6E-7
#[test]
fn a_card_says_what_glances_and_what_penetrates_and_so_do_the_dice() {
    let cannon = squad("Pikes", "", 1).weapon("Cannon", 1, "8", "3", "Assault 1");
    let mut scene = aimed("6th", true, cannon, tank("Mob"));
    assert_eq!(scene.to_roll(ANN, "shot"), ["Cannon: Dice 1, Hit 4+, Glance 4+, Penetrate 5+"]);
    let mut by_die = scene.clone();
    by_die.say(ANN, "shot", json!({ "then": "dice" })).passes(ANN, "to-hit", 1).roll(
        ANN,
        "penetrate",
        &[4],
    );
    scene.say(ANN, "shot", json!({ "glancing-1": 1 }));
    assert_eq!(scene.stands(), by_die.logs("glancing on 4").stands());
    says(&scene.state_of("Mob"), "2 of 3 Hull Points");
}

/// 6E-4
#[test]
fn a_round_is_one_card_of_initiative_steps_that_either_player_fills_in() {
    let mut scene = game("6th", true, &[squad("Pikes", "", 5)], &[squad("Mob", "Boss", 4)]);
    scene.charge(ANN, "Pikes", "Mob").say(ANN, "fight-1", true).on_to("round");
    let lines = [
        "Initiative 5: Boss at Pikes: Dice 2, Hit 3+, Wound 3+, Save 5+",
        "Initiative 3: Pikes at Mob: Dice 10, Hit 4+, Wound 4+, Save 5+",
        "Initiative 3: Mob at Pikes: Dice 4, Hit 4+, Wound 4+, Save 5+",
    ];
    assert_eq!(scene.to_roll(BO, "round"), lines);
    scene.clone().say(BO, "round", json!({ "a1-1": 2 })).checks_on(ANN, 7);
    scene.say(BO, "round", json!({ "then": "app" })).logs("Initiative 3");
    assert!(scene.asked("to-hit").is_empty());
}

/// 6E-4
#[test]
fn a_charge_at_a_second_unit_that_is_locked_makes_one_combat_of_two() {
    let (anns, bos) = (
        [squad("Pikes", "", 5), squad("Horse", "", 5)],
        [squad("Mob", "", 5), squad("Brutes", "", 5)],
    );
    let mut scene = game("6th", false, &anns, &bos);
    scene.charge(ANN, "Pikes", "Mob").charge(ANN, "Horse", "Brutes").charge(ANN, "Horse", "Mob");
    assert_eq!(
        scene.state_of("Locked"),
        "Ann's Pikes and Ann's Horse against Bo's Mob and Bo's Brutes."
    );
    assert!(scene.offers(ANN, "fight-1") && !scene.offers(ANN, "fight-2"));
}

#[test]
fn namesakes_are_numbered_and_the_briefing_says_who_has_yet_to_shoot() {
    let mut scene = game("6th", true, &[rifles("Assault 1"), rifles("Assault 1")], &[mob()]);
    assert_eq!(scene.state_of("Yet to shoot"), "Pikes and Pikes 2.");
    scene.pick(ANN, "shoot", "Pikes 2").pick(ANN, "target", "Mob").say(
        ANN,
        "shot",
        json!({ "lost": 3 }),
    );
    assert_eq!(scene.state_of("Yet to shoot"), "Pikes.");
    says(&scene.state_of("Owed"), "Bo's Mob");
}

/// RE-19, RE-24
#[test]
fn first_blood_and_half_strength_are_known_from_the_casualties() {
    let plan = crate::engagement::game()
        .with("quick", true)
        .lists(army(&[rifles("Assault 1")]), army(&[squad("Mob", "", 2), squad("Brutes", "", 3)]));
    let mut scene = crate::engagement::ordered(&plan, 12, 6);
    scene.until("turn").turn_of(ANN);
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob").say(
        ANN,
        "shot",
        json!({ "lost": 2 }),
    );
    scene.logs("Ann draws First Blood.").next_round();
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Brutes").say(
        ANN,
        "shot",
        json!({ "lost": 2 }),
    );
    scene.until("reckon");
    assert!(scene.asked("crippled").is_empty());
    assert!(
        scene
            .finish()
            .view(None)
            .awards
            .iter()
            .any(|it| it.seat == ANN && it.rule.as_deref() == Some("RE-19"))
    );
}

/// MR-6
#[test]
fn a_tactical_reroll_is_spent_beside_the_card() {
    let plan = super::rerolls::with_rerolls(rifles("Assault 1")).with("quick", true);
    let mut scene = battle(&plan);
    let held = |scene: &Scene| scene.view(None).players[0].rerolls.unwrap();
    let before = held(&scene);
    scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob").accept(ANN, "spend-reroll");
    scene.say(ANN, "shot", json!({ "lost": 2 })).logs("2 × ");
    assert_eq!(held(&scene), before - 1);
}

/// 4E-9, 6E-3
#[test]
fn a_blast_catches_a_second_unit_of_either_side_even_if_it_misses_its_target() {
    for (edition, quick) in [("4th", true), ("6th", true), ("6th", false)] {
        let mortar = squad("Pikes", "", 1).weapon("Mortar", 1, "4", "-", "Heavy 1, Blast");
        let mut scene = game(edition, quick, &[mortar, squad("Drums", "", 8)], &[mob()]);
        let card = if quick { "shot" } else { "aim" };
        scene.pick(ANN, "shoot", "Pikes").pick(ANN, "target", "Mob");
        scene.say(ANN, card, json!({ "gun-1": 0, "catches": true }));
        scene.pick(ANN, "also-caught", "Drums");
        if quick {
            assert_eq!(scene.to_roll(ANN, card), ["Mortar: Dice 1, Hit auto, Wound 3+, Save 5+"]);
            scene.say(ANN, card, json!({ "gun-1": 3, "then": "dice" }));
        } else {
            scene.say(ANN, card, json!({ "gun-1": 3 }));
        }
        scene.passes(ANN, "to-wound", 2).passes(ANN, "save", 1).logs("Drums");
        let stands = format!("{:?}", scene.stands());
        assert!(stands.contains("7 of 8") && stands.contains("Has shot"), "{stands}");
    }
}
