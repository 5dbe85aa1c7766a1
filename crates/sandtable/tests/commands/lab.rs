//! The `lab` commands, as a script would run them.

use std::{fs, process::Output};

use serde_json::Value;

fn lab(arguments: &[&str]) -> Output {
    assert_cmd::cargo::cargo_bin_cmd!("sandtable").arg("lab").args(arguments).output().unwrap()
}

fn text(arguments: &[&str]) -> String {
    String::from_utf8(lab(arguments).stdout).unwrap()
}

#[test]
fn findings_come_unasked_with_any_table() {
    let said = text(&["odds", "to-wound"]);
    for finding in ["BS6 in medium", "BS6 in heavy", "can't hit", "Volley Fire loses hits"] {
        assert!(said.contains(finding), "{said}");
    }
    assert!(!text(&["check", "--rules", "club"]).contains("BS6"));
}

/// KR-15. Four in six hit at once, and of the rest one in twelve, or one in six.
#[test]
fn one_cell_is_compared_before_and_after() {
    let question = ["compare", "to-hit", "--set", "41kr.to_hit.medium.6=3/6"];
    assert!(text(&question).contains("69.4% → 72.2%"));
    let json: Value = serde_json::from_str(&text(&[&question[..], &["--json"]].concat())).unwrap();
    let row = &json["tables"][0]["rows"][5];
    assert!((row["before"][2].as_f64().unwrap() - 25.0 / 36.0).abs() < 1e-12);
    assert!((row["cells"][2].as_f64().unwrap() - 26.0 / 36.0).abs() < 1e-12);
}

#[test]
fn a_ragged_table_is_refused_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ours.toml");
    fs::write(&file, "[41kr.to_hit]\nopen = [6, 5, 4]").unwrap();
    let Output { status, stderr, .. } = lab(&["check", "--rules", file.to_str().unwrap()]);
    assert_eq!(status.code(), Some(2));
    assert!(String::from_utf8(stderr).unwrap().contains("Line 2"));
}

#[test]
fn the_rules_file_and_the_quick_reference_report_to_scripts() {
    let folder = tempfile::tempdir().unwrap();
    let (file, pdf) = (folder.path().join("ours.toml"), folder.path().join("ours.pdf"));
    let json = |arguments: &[&str]| -> Value {
        serde_json::from_str(&text(&[arguments, &["--json"]].concat())).unwrap()
    };
    let made = json(&["file", "--set", "41kr.incoming_pins=false"]);
    assert_eq!(made["changes"], serde_json::json!({ "41kr.incoming_pins": false }));
    fs::write(&file, made["file"].as_str().unwrap()).unwrap();

    let printed =
        json(&["reference", "--rules", file.to_str().unwrap(), "-o", pdf.to_str().unwrap()]);
    assert_eq!(printed["changes"]["41kr.incoming_pins"], false);
    assert!(fs::read(printed["output"].as_str().unwrap()).unwrap().starts_with(b"%PDF"));
}
