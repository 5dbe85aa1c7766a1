//! The `odds` commands, as a script would run them.

use std::{
    fs,
    io::{self, Write},
    path::Path,
    process::Output,
};

use serde_json::Value;

fn odds(arguments: &[&str]) -> Output {
    assert_cmd::cargo::cargo_bin_cmd!("sandtable").arg("odds").args(arguments).output().unwrap()
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_slice(&odds(&[arguments, &["--json"]].concat()).stdout).unwrap()
}

fn text(arguments: &[&str]) -> String {
    String::from_utf8(odds(arguments).stdout).unwrap()
}

/// Trailing zeros may be left out of a list.
#[track_caller]
fn assert_close(found: &Value, expected: &Value, question: &[&str]) {
    let numbers = |value: &Value| match value {
        Value::Array(numbers) => numbers.iter().map(|number| number.as_f64().unwrap()).collect(),
        number => vec![number.as_f64().unwrap()],
    };
    let (found, expected): (Vec<_>, Vec<_>) = (numbers(found), numbers(expected));
    for n in 0..found.len().max(expected.len()) {
        let [found, expected] =
            [&found, &expected].map(|numbers| numbers.get(n).copied().unwrap_or(0.0));
        assert!((found - expected).abs() < 1e-9, "{found} is not {expected}: {question:?}");
    }
}

#[test]
fn the_answers_agree_with_icepool_to_nine_places() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/cases/odds.json");
    let Ok(file) = fs::read(&path) else {
        // Written past the test harness, which would hide it.
        _ = writeln!(
            io::stderr(),
            "SKIPPED the reference odds: ../shared/cases/odds.json is not there"
        );
        return;
    };
    let mut checked = 0;
    for case in serde_json::from_slice::<Vec<Value>>(&file).unwrap() {
        let words = case["arguments"].as_array().unwrap().iter().skip(1);
        let question: Vec<_> = words.map(|word| word.as_str().unwrap()).collect();
        let found = json(&question);
        case["answer"]
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(field, expected)| assert_close(&found[field], expected, &question));
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn a_volley_is_a_chart_for_people_and_a_list_for_scripts() {
    let question = ["shoot", "2x BS3", "5x T4 Sv3+", "--weapon", "S4 AP3", "--cover", "4+"];
    assert_close(
        &json(&question)["casualties"],
        &[49.0, 14.0, 1.0].map(|ways| ways / 64.0).into(),
        &question,
    );
    let chart = text(&question);
    assert!(
        chart.contains("At least") && chart.contains("23.4%") && chart.contains("██"),
        "{chart}"
    );
}

#[test]
fn several_targets_stand_side_by_side() {
    let question = ["shoot", "BS3", "T4", "T6", "--weapon", "S4"];
    assert_close(&json(&question)["targets"][1]["casualties"][1], &(1.0 / 12.0).into(), &question);
    assert!(text(&question).lines().any(|row| row.contains("25.0%") && row.contains("8.3%")));
}

/// CH-5
#[test]
fn a_challenge_can_be_refused_and_house_rules_apply() {
    let harmless = "WS4 S1 T9 I4 A1 Ld9";
    let question = ["challenge", harmless, harmless, "--second-squad", harmless, "--refused"];
    assert_close(&json(&question)["second"]["demoralized"], &(26.0 / 36.0).into(), &question);
    let duel = ["duel", harmless, harmless];
    assert!(text(&duel).contains("Endless"));
    assert_eq!(
        json(&[&duel[..], &["--set", "attacks.to_wound=[6,6,6,5,4,3,2]"]].concat())["endless"],
        0.0
    );
}

#[test]
fn a_challenge_is_brink_s_unless_the_rulebook_s_is_asked_for() {
    let question = ["challenge", "WS5 S4 T4 W2 I5 A3 Ld9 Sv3+", "WS4 S4 T4 W1 I4 A2 Ld8 Sv4+"];
    let by = |method| json(&[&question[..], &["--method", method]].concat());
    assert_eq!(json(&question), by("brink"));
    assert_ne!(by("rulebook"), by("brink"));
}

/// MR-13
#[test]
fn intel_gives_each_card_of_the_main_force_its_chance() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("list.csv");
    fs::write(
        &list,
        "name,category,points,force\nGun,HS,1,main\nLord,HQ,1,main\nSpare,Troops,1,auxiliary\n",
    )
    .unwrap();
    let cards = json(&["intel", list.to_str().unwrap(), "--scouts", "1"])["cards"].take();
    assert_eq!(cards.as_array().unwrap().len(), 2);
    assert_close(&cards[1]["seen"], &(35.0 / 36.0).into(), &[]);
}

#[test]
fn bad_input_exits_with_2_and_points_at_the_word() {
    let said = |arguments: &[&str]| {
        let Output { status, stdout, stderr } = odds(arguments);
        assert_eq!((status.code(), stdout.len()), (Some(2), 0));
        String::from_utf8(stderr).unwrap()
    };
    assert!(
        said(&["shoot", "BS4", "5x T44 Sv3+", "--weapon", "S4"])
            .ends_with("as in T4.\n  5x T44 Sv3+\n     ^^^\n")
    );
    assert!(said(&["duel", "WS4 S4 T4 I4", "WS4 S4 T4 I4 A1"]).contains("Attacks is missing"));
    assert!(said(&["shoot", "1000x BS4", "T4", "--weapon", "S4 Shots100"]).contains("10000 shots"));
    assert!(
        said(&["shoot", "BS4", "T4", "--weapon", "S4", "--cover", "heavy"]).contains("2+ to 6+")
    );
}

/// KR-17. Four shots in six hit, five in six wound, and 2D6 makes 9 ten times in 36.
#[test]
fn armour_on_two_dice_takes_the_weapons_modifier() {
    let question = ["shoot", "BS4", "T4 sv3+/2D6", "--weapon", "S9 Mod-6", "--edition", "41kr"];
    let slain = 4.0 / 6.0 * 5.0 / 6.0 * 26.0 / 36.0;
    assert_close(&json(&question)["casualties"][1], &slain.into(), &question);
}

/// KR-9, KR-56
#[test]
fn casting_and_deep_strike_agree_with_the_rulebooks_examples() {
    assert_close(&json(&["cast", "Ld10", "--rival"])["works"], &(17.0 / 36.0).into(), &[]);
    assert_close(&json(&["deep-strike"])["mishap"], &(1.0 / 12.0).into(), &[]);
    assert!(json(&["deep-strike", "--at", "1,1"])["off_table"].as_f64() > Some(0.25));
}

#[test]
fn a_bad_41kr_word_is_pointed_at_and_a_huge_melee_is_refused() {
    let said = |arguments: &[&str]| String::from_utf8(odds(arguments).stderr).unwrap();
    let shoot = |weapon| said(&["shoot", "BS4", "T4", "--weapon", weapon, "--edition", "41kr"]);
    assert!(shoot("Mod-1 S4 DamD7").contains("  Mod-1 S4 DamD7\n           ^^^^^"));
    assert!(shoot("Mod-1 S44").contains("“S44”") && shoot("S4 AP3").contains("41kR has no AP"));
    assert!(said(&["melee", "WS4 S4 I4 A30", "WS4 S4 I4 A1 Parry5"]).contains("too large"));
}

/// 2E-7. Half the shots hit. At 24" the side is holed on 4+, and half of the hull's results wreck it.
#[test]
fn a_41kr_vehicle_has_a_facing_and_a_range() {
    let question = ["shoot", "BS3", "Front14 Side11", "--weapon", "S8", "--edition", "41kr"];
    let question = [&question[..], &["--facing", "rear", "--range", "24"]].concat();
    assert_close(&json(&question)["vehicle"]["destroyed"], &0.125.into(), &question);
    assert!(text(&question).lines().any(|row| row.contains("Destroyed") && row.contains("12.5%")));
}
