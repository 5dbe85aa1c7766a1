//! A club's limits on armies, and what is said of its rules file.

use army::Roster;
use rules::{Edition, HouseRules};
use serde_json::json;

#[test]
fn combat_patrol_bars_what_is_too_dear_too_tough_or_named() {
    let rules = HouseRules::preset("examples").unwrap();
    let problems = |points: u32, stats: &str, kind: &str| {
        let unit = json!({ "name": "Line", "models": [{ "name": "Ogre", "stats": stats }], "weapons": [{ "name": "Gun", "type": kind }] });
        let list = json!({ "cards": [{ "name": "Line", "category": "troops", "points": points, "units": [unit] }] });
        let list: Roster = serde_json::from_value(list).unwrap();
        rules
            .limits_in(Edition::Fourth)
            .flat_map(|it| it.problems(&list, &rules))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(problems(400, "W2 Sv3+", "Heavy 1"), "");
    assert_eq!(problems(400, "Front11 Side11 Rear11", "Heavy 1"), "");
    for (found, words) in [
        (problems(401, "W2 Sv3+", ""), "allows 400 points"),
        (problems(400, "W3 Sv3+", ""), "3 Wounds"),
        (problems(400, "W1 Sv2+", ""), "a 2+ save"),
        (problems(400, "Front12 Side12 Rear10", ""), "armour of 34"),
        (problems(400, "W1", "Ordnance 1, Blast"), "Ordnance is not allowed"),
    ] {
        assert!(found.contains(words), "{found}");
    }
    assert_eq!(rules.limits_in(Edition::Sixth).count(), 0);
}

#[test]
fn only_a_rule_that_could_never_do_anything_is_warned_of() {
    assert_eq!(HouseRules::preset("examples").unwrap().warnings(), [""; 0]);
    for (file, words) in [
        ("[limits.none]\nname = 'None'", "limits nothing"),
        (
            "[missions.ours]\nname = 'Ours'\nobjectives = [{ control = 3, of = 'any', vp = 8 }]",
            "never rolled",
        ),
    ] {
        let warnings = HouseRules::default().with_file(file).unwrap().warnings();
        assert!(warnings.len() == 1 && warnings[0].contains(words), "{warnings:?}");
    }
}

#[test]
fn changes_are_worded_with_no_keys_or_arrays() {
    let changes = HouseRules::preset("examples").unwrap().worded_changes();
    let said: String = changes.iter().flat_map(|it| [&*it.label, ": ", &it.change, "\n"]).collect();
    assert!(
        ["Targeter", "+1 to hit", "Last Stand", "Combat Patrol"].iter().all(|it| said.contains(it)),
        "{said}"
    );
    assert!(!said.contains(['[', '{', '_']), "{said}");
}
