//! Quick play: a volley is one card.

use super::*;

/// Ann's Pikes have picked Bo's Mob to shoot at.
fn aimed(quick: bool, anns: Squad, bos: Squad) -> Field {
    let mut field = Field::of(&game(&[anns], &[bos]).with("quick", quick));
    field.readies(ANN, "Pikes").aims(ANN, "Mob");
    field
}

/// KR-13, KR-17, KR-18
#[test]
fn the_card_has_each_weapon_s_numbers_for_its_range_and_cover() {
    let mut field = aimed(true, pikes().with_cannon(), mob());
    field.say(ANN, "shot", json!({ "range": LONG, "then": "show" }));
    let lines = field.to_roll(ANN, "shot");
    assert!(lines.contains(&"4 × Rifle: Dice 4, Hit 4+, Wound 4+, Save 5+".into()), "{lines:?}");
    assert!(lines.contains(&"1 × Cannon: Dice 1, Hit 4+, Wound 2+, Save 5+".into()), "{lines:?}");
    field.say(ANN, "shot", json!({ "cover": "medium", "walked": true, "then": "show" }));
    assert_eq!(field.to_roll(ANN, "shot"), ["4 × Rifle: Dice 4, Hit 5+, Wound 4+, Save 4+"]);
}

/// KR-12
#[test]
fn range_and_cover_are_remembered_from_last_time() {
    let mut field = aimed(true, pikes(), mob());
    field
        .say(ANN, "shot", json!({ "range": SHORT, "cover": "heavy", "lost": 1 }))
        .shows("Mob", "9 of 10");
    field.next_turn(ANN).readies(ANN, "Pikes").aims(ANN, "Mob");
    let usual = field.request(ANN, "shot").suggestion;
    assert_eq!((&usual["range"], &usual["cover"]), (&json!(SHORT), &json!("heavy")));
}

/// 2E-4, 2E-6, KR-19
#[test]
fn the_same_dice_leave_the_same_state_on_a_card_as_die_by_die() {
    type Dice = fn(&mut Field);
    let cases: [(Squad, Value, Dice); 3] =
        [
            (pikes(), json!({ "lost": 3 }), |field| {
                field
                    .rolls(ANN, "to-hit", (4, "4+"), 4)
                    .rolls(ANN, "to-wound", (4, "4+"), 4)
                    .rolls(BO, "save", (4, "5+"), 1);
            }),
            (pikes().special("Gets Hot"), json!({ "hot-0-0": 1, "burns-0-0": 1 }), |field| {
                field
                    .roll(ANN, "to-hit", &[1, 2, 2, 3])
                    .rolls(ANN, "to-wound", (1, "4+"), 1)
                    .rolls(ANN, "save", (1, "5+"), 0);
            }),
            (pikes().special("Sustained fire"), json!({ "jams-0-0": 1, "lost": 1 }), |field| {
                field.rolls(ANN, "to-hit", (4, "4+"), 2).roll(ANN, "sustained-fire", &[1, 6]);
                field.rolls(ANN, "to-wound", (1, "4+"), 1).rolls(BO, "save", (1, "5+"), 0);
            }),
        ];
    for (firers, mut results, dice) in cases {
        let [mut slow, mut quick] = [false, true].map(|quick| aimed(quick, firers.clone(), mob()));
        dice(slow.sees(ANN, LONG, "open"));
        let mut by_die = quick.clone();
        dice(by_die.say(ANN, "shot", json!({ "range": LONG, "then": "dice" })));
        results["range"] = json!(LONG);
        quick.say(ANN, "shot", results);
        assert_eq!(quick.stands(), slow.stands());
        assert_eq!(by_die.stands(), slow.stands());
    }
}

/// KR-24, KR-34
#[test]
fn a_reaction_is_offered_beside_the_card_and_changes_its_numbers() {
    let mut field = aimed(true, pikes(), mob());
    field.say(ANN, "shot", json!({ "range": LONG, "then": "show" }));
    field.pick(BO, "react", "Take Cover!").roll(BO, "reaction-test", &[1]);
    says(&field.to_roll(ANN, "shot")[0], "Hit 5+");
    field.say(ANN, "shot", json!({}));
    assert_eq!(field.reactions(BO), [""; 0]);
}

/// KR-13
#[test]
fn the_app_rolls_the_whole_volley_when_it_is_asked_to() {
    let mut field = aimed(true, pikes(), mob());
    field.say(ANN, "shot", json!({ "then": "app" })).logs("Pikes, with Rifle, scores");
    assert!(field.asked("to-hit").is_empty() && field.asked("save").is_empty());
}

/// 2E-7
#[test]
fn hits_on_a_vehicle_are_entered_and_then_rolled_for() {
    let mut field = aimed(true, pikes(), tank("Mob"));
    field.say(ANN, "shot", json!({ "hits-0-0": 1 }));
    assert_eq!(field.prompts(), [(ANN, "location".to_owned())]);
}

/// 2E-4
#[test]
fn a_blast_can_catch_a_second_unit() {
    let plan =
        game(&[pikes().special("Blast 2\"")], &[mob(), squad("Brutes", 3)]).with("quick", true);
    let mut field = Field::of(&plan);
    field.readies(ANN, "Pikes").aims(ANN, "Mob").say(ANN, "shot", json!({ "lost": 1 }));
    field.pick(ANN, "also-caught", "Brutes").say(ANN, "caught", json!({ "wholly": 2 }));
    field.rolls(ANN, "to-wound", (2, "4+"), 1).rolls(BO, "save", (1, "5+"), 0);
    field.shows("Brutes", "2 of 3").shows("Mob", "9 of 10");
}

/// KR-13
#[test]
fn a_rule_s_needs_and_its_test_are_ticked_on_the_card() {
    let rules =
        "[special_rules.ours]\nname = 'Ours'\nneeds = ['in-ruins']\neffects = [{ to_hit = 1 }]";
    let mut field = Field::of(
        &game(&[pikes().rule("Ours")], &[mob()]).with("quick", true).with("rules", rules),
    );
    field.readies(ANN, "Pikes").aims(ANN, "Mob");
    field.say(ANN, "shot", json!({ "range": LONG, "rule-0-ours?": true, "then": "show" }));
    says(&field.to_roll(ANN, "shot")[0], "Hit 3+");
    field.say(ANN, "shot", json!({ "then": "dice" })).needs(ANN, "to-hit", 4, "3+");
}

#[test]
fn namesakes_are_numbered() {
    let field = Field::of(&game(&[pikes(), pikes()], &[pikes()]));
    assert_eq!(field.choice(ANN, "movement", "Pikes 2").id, "1");
    says(&field.stands().0[1].join(", "), "Called Pikes 2");
    assert!(!field.stands().0[2].join(", ").contains("Called"));
}
