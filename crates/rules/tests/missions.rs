//! Missions in a club's rules file.
#![allow(clippy::unwrap_used)]

use effects::Mission;
use rules::HouseRules;
use serde_json::json;

const FILE: &str = r#"[missions.last-stand]
name = "Last Stand"
objectives = [{ control = 3, of = "any", vp = 8 }]

[engagement]
mission_dice = "D12"
missions = ["assassinate", "sabotage", "lightning-raid", "foothold", "hold-out", "firebase",
  "bridgehead", "rescue", "unconventional-warfare", "hold-the-line", "bombardment", "last-stand"]
"#;

fn read(file: &str) -> Result<HouseRules, String> {
    HouseRules::default().with_file(file).map_err(|problems| problems.to_string())
}

fn last_stand(rules: &HouseRules) -> &Mission {
    rules.missions.get("last-stand".parse().unwrap()).unwrap()
}

/// RE-8
#[test]
fn a_twelfth_mission_on_a_d12_is_read_stored_and_written_back() {
    let rules = read(FILE).unwrap();
    assert_eq!(rules.engagement.mission_dice.pool().scores(), 1..=12);
    assert_eq!(rules.missions.all().last(), Some(last_stand(&rules)));
    assert_eq!(last_stand(&rules).objectives[0].aim.name(), "Control any three markers");
    assert_eq!(serde_json::from_value::<HouseRules>(json!(rules)).unwrap(), rules);
    assert_eq!(read(&rules.file()).unwrap().changes(), rules.changes());
    let typed = FILE.replace("D12", "d12").replace("\"any\"", "\"Any\"");
    assert_eq!(read(&typed.replace("missions.last-stand", "Missions.Last_Stand")), Ok(rules));
}

/// RE-20
#[test]
fn an_objective_s_own_vp_is_what_it_pays_whatever_the_switch_says() {
    for (switch, usual) in [("4", [0, 4]), ("8", [0, 8]), ("4-per-marker", [8, 12])] {
        let pays = |vp: &str| {
            let file = format!("{}single_objective = '{switch}'", FILE.replace(", vp = 8", vp));
            let objective = last_stand(&read(&file).unwrap()).objectives[0];
            [2, 3].map(|held| objective.worth(held))
        };
        assert_eq!(pays(", vp = 7"), [0, 7]);
        assert_eq!(pays(", vp = 'fog_bank.objective_vp'"), [0, 3]);
        assert_eq!(pays(""), usual);
    }
}

/// RE-5, RE-8
#[test]
fn a_mission_that_could_not_be_rolled_or_scored_is_refused_with_its_line() {
    let objective = r#"{ control = 3, of = "any", vp = 8 }"#;
    for (clean, typed, line, said) in [
        ("control", "contol", 3, "Did you mean `control`?"),
        ("\"any\"", "\"enemey\"", 3, "Did you mean `enemy`?"),
        ("objectives", "objective", 3, "Did you mean `objectives`?"),
        (objective, "{ achieve = 'rade' }", 3, "Did you mean `raid`?"),
        ("\"any\"", "\"own\"", 3, "control is from 1 to 2."),
        ("control = 3", "control = 0", 3, "control is from 1 to 4."),
        ("control = 3", "control = -1", 3, "give a whole number"),
        ("vp = 8", "vp = 0", 3, "vp is from 1 to 40."),
        (", of = \"any\"", "", 3, "a control with its of"),
        (objective, "", 3, "give from 1 to 6."),
        (objective, "{ demolish = 2 }, { control = 1, of = 'enemy' }", 3, "must also control."),
        (objective, "{ demolish = 1 }, { demolish = 1, vp = 2 }", 3, "given twice."),
        ("Last Stand", " ", 2, "it needs a name."),
        ("D12", "D13", 6, "there is no `D13`"),
        ("D12", "D10", 7, "D10 has 10 scores, and `missions` lists 12."),
        ("\"last-stand\"]", "\"last-stnad\"]", 7, "Did you mean `last-stand`?"),
    ] {
        let refusal = read(&FILE.replace(clean, typed)).err().unwrap_or_default();
        let first = refusal.lines().next().unwrap_or_default();
        assert!(first.starts_with(&format!("Line {line}: ")) && first.contains(said), "{refusal}");
    }
    let refusal = read("[engagement]\nmission_dice = 'D6'").unwrap_err();
    assert!(refusal.starts_with("Line 2: ") && refusal.ends_with("lists 11."), "{refusal}");
}
