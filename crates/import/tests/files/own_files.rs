//! Our TOML and JSON, and their schema.

use std::path::Path;

use crate::common::{cards, fixture, imported, rejection, roster};
use serde_json::{Value, json};

const BY_HAND: &str = r#"
[[cards]]
name = 101
category = "HS"
points = "135 pts"
force = "Aux"

[[cards.units]]
name = "Guns"
models = [{ name = "Gun", stats = { ws = 3, SV = "4+" } }]
weapons = [{ name = "Gun", range = 48, count = 1.0, strength = 7 }]
rules = ["Scout"]
"#;

fn document(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(path);
    std::fs::read_to_string(path).unwrap_or_default()
}

#[test]
fn hand_written_toml_may_be_brief_and_loose() {
    let roster = roster(BY_HAND);
    let guns = &roster.cards[0].units[0];
    assert_eq!(cards(&roster), ["101 | heavy_support | 135 | aux | scouts"]);
    assert_eq!((guns.model_count(), guns.weapons[0].count), (1, 1));
    assert_eq!(guns.models[0].stats.to_string(), "WS3 Sv4+");
}

#[test]
fn a_stated_scouts_mark_outranks_the_rules_and_survives_saving() {
    let unmarked = roster(BY_HAND.replace("force =", "scouts = false\nforce ="));
    assert!(!unmarked.cards[0].scouts);
    assert_eq!(roster(import::to_toml(&unmarked)), unmarked);
}

#[test]
fn every_mistake_is_reported_with_its_line_and_the_nearest_key() {
    let toml = BY_HAND
        .replace("points", "pionts")
        .replace("\"Aux\"", "\"side\"")
        .replace("ws = 3", "wz = 3")
        .replace("range", "rnage")
        .replace("1.0", "-1");
    let problems = rejection(format!("facton = 1{toml}"));
    let expected = [
        (1, "\"faction\""),
        (5, "\"points\""),
        (6, "side"),
        (10, "wz"),
        (11, "whole number"),
        (11, "\"range\""),
    ];
    assert_eq!(problems.lines().count(), expected.len(), "{problems}");
    for (problem, (line, cause)) in problems.lines().zip(expected) {
        assert!(
            problem.starts_with(&format!("Line {line}: ")) && problem.contains(cause),
            "{problems}"
        );
    }
}

#[test]
fn broken_toml_is_reported_with_its_line() {
    assert!(rejection("[[cards]]\nname = Marshal Orlo\n").starts_with("Line 2: "));
    assert!(rejection("[[cards]]\nname = “Marshal”\n").contains("curly quotes"));
}

#[test]
fn a_slot_that_looks_misspelt_draws_a_warning() {
    assert!(imported(BY_HAND.replace("HS", "trops")).warnings[0].message.contains("Troops"));
}

#[test]
fn json_always_has_the_fixed_fields_and_ignores_what_commands_print_beside_them() {
    let bare = roster(r#"{"cards": [{"name": "A"}], "warnings": [], "totals": {"main": 0}}"#);
    let card = json!({ "name": "A", "category": "unknown", "points": null, "force": "main", "scouts": false });
    assert_eq!(json!(bare), json!({ "name": "", "cards": [card] }));
}

#[test]
fn a_mistake_in_json_names_its_card() {
    assert!(
        rejection(r#"{"cards": [{"name": "A"}, {"name": "B", "points": "lots"}]}"#)
            .starts_with("Card 2 (B): ")
    );
}

#[test]
fn the_schema_accepts_and_refuses_what_the_reader_does() {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:roster", import::schema()).unwrap();
    let schema = compiler.compile("urn:roster", &mut schemas).unwrap();
    let verdicts = |toml: &str| {
        let value: Value = toml::from_str(toml).unwrap();
        (schemas.validate(&value, schema).is_ok(), import::read(toml.as_bytes(), None).is_ok())
    };

    let samples = import::samples().iter().map(|sample| import::to_toml(&sample.roster));
    for toml in
        samples.chain([BY_HAND.to_owned(), String::from_utf8(fixture("wardens.toml")).unwrap()])
    {
        assert_eq!(verdicts(&toml), (true, true), "{toml}");
    }
    for (right, wrong) in [
        ("[[cards]]", "title = 1\n[[cards]]"),
        ("points", "cost"),
        ("\"135 pts\"", "-1"),
        ("\"135 pts\"", "\"lots\""),
        ("Aux", "side"),
        ("name = 101", ""),
        ("ws =", "wz ="),
        ("1.0", "1.5"),
        ("\"Scout\"", "{ text = \"x\" }"),
    ] {
        assert_eq!(verdicts(&BY_HAND.replace(right, wrong)), (false, false), "{wrong}");
    }
}

#[test]
fn the_published_schema_is_current() {
    let current = format!("{:#}\n", import::schema());
    let published: Value = serde_json::from_str(&document("roster.schema.json")).unwrap();
    assert!(published == import::schema(), "docs/roster.schema.json should be:\n{current}");
}

#[test]
fn the_manuals_examples_can_be_read() {
    let manual = document("rosters.md");
    let examples: Vec<_> =
        manual.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect();
    assert_eq!(examples.len(), 5);
    for (_, example) in examples {
        assert!(roster(example).cards.iter().all(|card| card.points.is_some()));
    }
}
