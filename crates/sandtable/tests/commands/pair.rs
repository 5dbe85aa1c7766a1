//! The `pair` command, as a script would run it.

use std::{fs, path::Path, process::Output};

use serde_json::{Value, json};
use tempfile::TempDir;

fn pair(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("sandtable");
    command.current_dir(folder).arg("pair").args(arguments).output().unwrap()
}

fn results(rows: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("results.csv"), format!("round,player1,player2,vp1,vp2\n{rows}"))
        .unwrap();
    folder
}

fn json_of(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn it_gives_the_next_round_and_the_standings() {
    let folder = results("1,Ann,Bo,9,2\n1,Cy,,,\n");
    let output = pair(folder.path(), &["results.csv", "--json"]);
    let next = json_of(&output);
    assert_eq!((&next["pairings"], &next["bye"]), (&json!([["Ann", "Cy"]]), &json!("Bo")));
    let last = &next["standings"][2];
    assert_eq!(
        json!([last["name"], last["points"], last["strength"], last["vp_difference"]]),
        json!(["Bo", 0, 3.0, -7])
    );
    assert!(output.stderr.is_empty());
}

#[test]
fn a_rematch_that_cannot_be_avoided_is_warned_of() {
    let output = pair(results("1,Ann,Bo,9,2\n").path(), &["results.csv", "--json"]);
    assert!(output.status.success() && json_of(&output)["bye"].is_null());
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        said.contains("more rounds than opponents") && said.contains("A rematch: Ann and Bo"),
        "{said}"
    );
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_nothing_is_written() {
    let folder = results("1,Ann,Bo,9,2\n1,Ann,Cy,1,1\n");
    let output = pair(folder.path(), &["results.csv", "-o", "next.csv"]);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8(output.stderr).unwrap().contains("Line 3: Ann is in round 1 twice"));
    assert!(!folder.path().join("next.csv").exists());
}

#[test]
fn an_event_is_carried_on_from_file_to_file_and_on_paper() {
    let folder = results("0,Ann\n0,Bo\n0,Cy\n0,Di\n");
    let (mut from, mut met) = ("results.csv".to_owned(), Vec::new());
    for round in 1..=3 {
        let to = format!("round-{round}.csv");
        let paper = ["--pairings", "p.pdf", "--slips", "s.pdf", "--standings", "t.pdf"];
        let next =
            json_of(&pair(folder.path(), &[&[&*from, "--json", "-o", &to], &paper[..]].concat()));
        assert_eq!((&next["round"], &next["warnings"]), (&json!(round), &json!([])));
        for mut table in
            serde_json::from_value::<Vec<[String; 2]>>(next["pairings"].clone()).unwrap()
        {
            table.sort();
            met.push(table.join("-"));
        }
        let blank = fs::read_to_string(folder.path().join(&to)).unwrap();
        let fill = |row: &str| {
            if row.starts_with('0') { row.to_owned() } else { row.replace(",,", ",5,3") }
        };
        fs::write(folder.path().join(&to), blank.lines().map(fill).collect::<Vec<_>>().join("\n"))
            .unwrap();
        from = to;
    }
    met.sort();
    assert_eq!(met, ["Ann-Bo", "Ann-Cy", "Ann-Di", "Bo-Cy", "Bo-Di", "Cy-Di"]);
    for file in ["p.pdf", "s.pdf", "t.pdf"] {
        assert!(fs::read(folder.path().join(file)).unwrap().starts_with(b"%PDF"));
    }
}

#[test]
fn the_file_carries_the_scoring_on_unless_a_flag_changes_it() {
    let folder = results("1,Ann,Bo,9,2\n1,Cy,,,\n");
    let points = |arguments: &[&str]| {
        let standings = json_of(&pair(folder.path(), arguments))["standings"].take();
        [0, 1].map(|rank| standings[rank]["points"].as_i64().unwrap())
    };
    assert_eq!(
        points(&["results.csv", "--json", "--win", "5", "--bye", "4", "-o", "next.csv"]),
        [5, 4]
    );
    assert_eq!(points(&["next.csv", "--json"]), [5, 4]);
    assert_eq!(points(&["next.csv", "--json", "--bye", "2"]), [5, 2]);
}

#[test]
fn a_player_who_missed_the_last_round_is_warned_of() {
    let folder = results("1,Ann,Bo,9,2\n1,Cy,Di,3,1\n2,Ann,Cy,1,0\n2,Bo,,,\n");
    let warnings = json_of(&pair(folder.path(), &["results.csv", "--json"]))["warnings"].take();
    assert!(warnings[0].as_str().unwrap().contains("round 2, and paired all the same: Di."));
}
