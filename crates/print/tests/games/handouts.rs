use game::{Game, View};
use print::{Paper, Pdf, PrintError, house_rules_sheet, scenario_sheet};
use rules::{HouseRules, rulebook};
use serde_json::{Value, json};

use super::{NAMES, keep, play, setup};

fn assert_one_page(name: &str, print: impl Fn(Paper) -> Result<Pdf, PrintError>) {
    for paper in Paper::ALL {
        let pdf = print(paper).unwrap();
        keep(&format!("{name}-{}.pdf", paper.key()), &pdf.bytes);
        assert_eq!(pdf.warnings, [""; 0], "{name} on {paper:?}");
        let text = String::from_utf8_lossy(&pdf.bytes).replace(' ', "");
        assert_eq!(text.matches("/Type/Page").count() - text.matches("/Type/Pages").count(), 1);
    }
}

fn deployed(setup: &Value, seed: u64) -> Game {
    play(setup, seed, |view: &View<'_>| view.turn.is_some())
}

fn assert_scenario_fits(name: &str, game: &Game) {
    assert_one_page(name, |paper| scenario_sheet(game, paper));
    for (_, tasks) in game.checklist().stages {
        assert!(!tasks.is_empty());
        assert!(tasks.iter().all(|task| rulebook::page_of(task.rule).is_some()), "{tasks:?}");
    }
}

fn steps(game: &Game) -> String {
    let checklist = game.checklist();
    checklist.stages.iter().flat_map(|it| &it.1).map(|task| task.text.as_str()).collect()
}

/// A 4th-edition game that can only roll this mission and level, bar a 6.
fn standard(mission: &str, level: &str, modules: &[&str]) -> Value {
    let mut setup = setup("4th", modules, &NAMES[..2], false);
    setup["set"] = json!({ "fourth.missions": vec![mission; 5], "fourth.levels": vec![level; 6] });
    setup
}

const MISSIONS: [&str; 5] =
    ["cleanse", "secure-and-control", "seek-and-destroy", "recon", "take-and-hold"];

#[test]
fn every_scenario_fits_one_page_with_and_without_master_roster() {
    for edition in ["4th", "6th", "41kr"] {
        for scenario in [None, Some("engagement"), Some("fog-bank")] {
            for extra in [None, Some("master-roster")] {
                let modules: Vec<_> = extra.into_iter().chain(scenario).collect();
                if edition != "41kr" || (scenario.is_some() && extra.is_none()) {
                    let game = deployed(&setup(edition, &modules, &NAMES[..2], extra.is_some()), 1);
                    assert_scenario_fits(&format!("{edition}-{}", modules.join("-")), &game);
                }
            }
        }
    }
}

#[test]
fn every_standard_mission_fits_one_page_at_omega() {
    for mission in MISSIONS {
        assert_scenario_fits(
            mission,
            &deployed(&standard(mission, "omega", &["master-roster"]), 1),
        );
    }
}

#[test]
fn the_wordiest_missions_fit_one_page_with_long_names_on_a_deep_table() {
    let names = NAMES.map(|name| format!("{name} Featherstonehaugh-Cholmondeley III"));
    let mut setup = setup("6th", &["master-roster", "engagement"], &names[..2], true);
    setup["table"] = json!({ "width": 48, "depth": 72 });
    setup["set"] = json!({
        "engagement.missions": vec!["bombardment"; 11],
        "engagement.deployments": vec!["spearhead"; 6],
    });
    assert_scenario_fits("wordy", &deployed(&setup, 1));
}

#[test]
fn eight_players_in_the_fog_fit_one_page() {
    assert_scenario_fits("eight", &deployed(&setup("6th", &["fog-bank"], &NAMES, false), 1));
    let names = NAMES.map(|name| format!("{name} Featherstonehaugh-Cholmondeley"));
    let mut teams = setup("6th", &["fog-bank"], &names, true);
    (0..8).for_each(|seat| teams["players"][seat]["team"] = json!(format!("{}", seat % 4)));
    assert_scenario_fits("eight-teams", &deployed(&teams, 1));
}

#[test]
fn there_is_no_sheet_before_the_missions_are_rolled() {
    for modules in [&["engagement"][..], &[]] {
        let game = play(&setup("4th", modules, &NAMES[..2], false), 1, |_| true);
        let sheet = scenario_sheet(&game, Paper::A4);
        assert_eq!(sheet, Err(PrintError::NoScenario));
    }
}

#[test]
fn the_checklist_takes_its_numbers_from_the_house_rules() {
    let mut setup = setup("6th", &["engagement"], &NAMES[..2], false);
    setup["set"] =
        json!({ "engagement.marker_spacing": 14, "sixth.seize": 5, "sixth.goes_on": [2] });
    let steps = steps(&play(&setup, 1, |_| true));
    for words in ["14\" apart", "first turn on a 5+", "after turn 5 on a 2+. Turn 6 is the last"] {
        assert!(steps.contains(words), "{words} is not in {steps}");
    }
}

/// 4E-4
#[test]
fn the_checklist_and_the_referee_agree_on_who_deploys_first() {
    for mission in MISSIONS {
        let zoned = |view: &View<'_>| view.map.scene.zones.iter().any(|zone| zone.seat.is_some());
        let game = play(&standard(mission, "gamma", &[]), 1, zoned);
        let picked = game.log(None).find_map(|line| line.text.split_once(" takes the ")).unwrap();
        let view = game.view(Some(dice::Seat::FIRST));
        let advice = view.prompt.unwrap().request.ask.help.concat();
        let winner_starts = advice.contains(&format!("{} first", picked.0));
        assert_eq!(steps(&game).contains("winner starts"), winner_starts, "{mission}");
        assert!(steps(&game).contains("Deep Strikers") && !steps(&game).contains("no transport"));
    }
}

#[test]
fn each_preset_fits_one_page() {
    for (name, _) in rules::house::PRESETS {
        let rules = HouseRules::preset(name).unwrap();
        assert_one_page(name, |paper| house_rules_sheet(&rules, paper));
    }
}

#[test]
fn house_rules_with_forty_changes_fit_one_page() {
    let mut rules = HouseRules::default();
    for (key, value) in rules.settings() {
        let other = match value {
            Value::Bool(on) => json!(!on),
            Value::Number(number) => json!(number.as_i64().unwrap_or(0) + 1),
            _ => continue,
        };
        if rules.changes().len() < 40 {
            rules = rules.clone().with_values(&json!({ key: other })).unwrap_or(rules);
        }
    }
    assert_eq!(rules.changes().len(), 40);
    assert_one_page("forty", |paper| house_rules_sheet(&rules, paper));
}
