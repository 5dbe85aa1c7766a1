//! The `playtest` command.

use std::{fs, path::Path};

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use serde_json::Value;

fn playtest(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("sandtable");
    command.current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../import/samples/41kr"));
    command.arg("playtest").args(arguments.split(' '));
    command
}

fn printed(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn refusal(command: &mut Command) -> String {
    String::from_utf8(command.assert().code(2).get_output().stderr.clone()).unwrap()
}

#[test]
fn its_json_has_the_fixed_fields_and_is_the_same_on_any_number_of_threads() {
    let ask = "fenwick.toml comet.toml --games 4 --seed 7 --bots steady,random --compare 41kr.incoming_pins=true --json --threads";
    let [one, two] = [1, 2].map(|threads| printed(&mut playtest(&format!("{ask} {threads}"))));
    assert_eq!(one, two);
    let report: Value = serde_json::from_str(&one).unwrap();
    let results = [&report["wins"][0], &report["wins"][1], &report["draws"]]
        .map(|count| count.as_u64().unwrap());
    assert_eq!((results.iter().sum::<u64>(), &report["games"]), (4, &4.into()));
    let change = &report["change"];
    assert_eq!(
        serde_json::json!([change["win_rate"], change["interval"], change["games_changed"]]),
        serde_json::json!([0.0, [0.0, 0.0], 0])
    );
}

#[test]
fn a_comparison_gives_a_verdict_and_says_which_rules_each_table_shows() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("report.html");
    let ask = "fenwick comet --games 2 --scenario engagement --compare sixth.turns=1";
    let text = printed(playtest(ask).arg("--html").arg(&page));
    for shown in [text, fs::read_to_string(page).unwrap()] {
        assert!(shown.contains("The change alters games, but is not shown to favour either army."));
        for table in ["Results", "Missions", "Fenwick Home Levy", "Orders and Reactions"] {
            assert!(shown.contains(&format!("{table}, without the change")), "{table}");
            assert!(shown.contains(&format!("{table}, with the change")), "{table}");
        }
    }

    let report: Value = serde_json::from_str(&printed(playtest(ask).arg("--json"))).unwrap();
    assert_eq!(report["change"]["verdict"], "no-shift-shown");
    for figures in [&report, &report["change"]["after"]] {
        let missions = figures["missions"]["each"].as_array().unwrap();
        for army in 0..2 {
            let games = missions.iter().map(|it| it["by_army"][army]["games"].as_u64().unwrap());
            assert_eq!(games.sum::<u64>(), 2);
        }
    }

    let idle =
        printed(&mut playtest("fenwick comet --games 1 --compare engagement.objective_vp=9"));
    assert!(idle.contains("could not have had any effect"), "{idle}");
    assert!(idle.contains("the scenario is not Rules of Engagement"), "{idle}");
}

#[test]
fn its_page_holds_everything_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let (list, page) = (folder.path().join("list.toml"), folder.path().join("report.html"));
    let sample = fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../import/samples/41kr/fenwick.toml"),
    )
    .unwrap();
    fs::write(
        &list,
        sample.replace("Fenwick Home Levy", "<script>Levy").replace("Aunt Agatha", "<img src=x>"),
    )
    .unwrap();
    let text = printed(
        playtest("--games 2 --scenario engagement comet").arg(&list).arg("--html").arg(&page),
    );
    let page = fs::read_to_string(page).unwrap();
    for said in ["the steady bot", "not people", "Mission against mission", "Far Sight"] {
        assert!(text.contains(said) && page.contains(said), "{said}");
    }
    assert!(page.contains("<svg") && page.contains("&lt;script&gt;Levy"));
    assert!(!page.contains("<script") && !page.contains("<img") && !page.contains("://"));
}

#[test]
fn a_replay_is_told_and_saved_as_a_game_file() {
    let story = printed(&mut playtest("fenwick harrowgate --replay 1000003"));
    assert!(story.contains("Turn 4") && story.contains("To hit"));
    let file = printed(&mut playtest("fenwick harrowgate --replay 1000003 --json"));
    assert!(story.contains(&game::Chronicle::read(file.as_bytes()).unwrap().result.unwrap().text));
}

#[test]
fn a_list_for_another_edition_is_refused_in_one_sentence() {
    let list = tempfile::Builder::new().suffix(".json").tempfile().unwrap();
    fs::write(&list, serde_json::to_string(&import::samples()[0].roster).unwrap()).unwrap();
    let said = refusal(playtest("comet").arg(list.path()));
    assert_eq!(said.lines().count(), 1, "{said}");
    assert!(
        said.contains("It is written for 3rd to 7th edition, and this game is of 41kR."),
        "{said}"
    );
}

#[test]
fn an_army_that_cannot_fight_is_refused_with_the_unit_and_what_it_lacks() {
    let folder = tempfile::tempdir().unwrap();
    let (sample, list) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../import/samples/41kr/fenwick.toml"),
        folder.path().join("list.toml"),
    );
    fs::write(&list, fs::read_to_string(sample).unwrap().replace("quality = \"veteran\"", ""))
        .unwrap();
    assert!(
        refusal(playtest("comet").arg(list)).contains("Sergeant Pell's Old Hands has no quality")
    );
    assert!(refusal(&mut playtest("comet comet --bots steady,clever")).contains("no bot “clever”"));
    assert!(
        refusal(&mut playtest("comet comet --compare 41kr.incoming_pin=false"))
            .contains("41kr.incoming_pins")
    );
    assert!(refusal(&mut playtest("comet comet --games 0")).contains("1 to 1000000 games"));
    assert!(refusal(&mut playtest("comet comet --table 30x20")).contains("too small"));
    assert!(
        refusal(&mut playtest("undergrowth comet --scenario fog-bank --table 12x12"))
            .contains("the limit is 24 for each of 2 players")
    );
}
