//! The schema of settings, held against the rules that are read.

use rules::{
    HouseRules,
    house::{Kind, Setting},
    rulebook,
};
use serde_json::json;

#[test]
fn every_key_has_a_setting_with_a_label_of_its_own_and_a_real_rule() {
    for (key, _) in HouseRules::default().settings() {
        assert!(Setting::find(&key).is_some_and(|it| it.kind != Kind::Section), "{key}");
    }
    let is_single = |it: &&Setting| !matches!(it.kind, Kind::Section | Kind::Definitions);
    let singles = Vec::from_iter(Setting::all().iter().filter(is_single));
    for Setting { key, label, .. } in &singles {
        assert!(!label.starts_with(char::is_lowercase), "{key}");
        assert_eq!(singles.iter().filter(|it| it.label == *label).count(), 1, "{key}");
    }
    for Setting { key, rule, .. } in Setting::all() {
        assert!(rule.is_empty() || rulebook::page_of(rule).is_some(), "{key}");
    }
}

#[test]
fn a_number_is_taken_just_within_the_range_that_the_schema_gives() {
    for Setting { key, kind, .. } in Setting::all() {
        let Kind::Number(least, most, _) = *kind else { continue };
        let takes = |number| HouseRules::default().with_values(&json!({ key: number })).is_ok();
        let taken = [least - 1, least, most, most + 1].map(takes);
        assert_eq!(taken, [false, true, true, false], "{key}");
    }
}

/// 4E-4
#[test]
fn the_template_and_a_refusal_say_what_a_setting_takes() {
    let comment = "# Turns in 4th edition (4E-4): a whole number from 1 to 20\nturns = 6\n";
    assert!(HouseRules::template().contains(comment));
    let refusal = HouseRules::default().with_settings(&["fourth.turns=many"]).err();
    let said = refusal.map(|it| it.to_string()).unwrap_or_default();
    assert!(said.ends_with("give a whole number from 1 to 20."), "{said}");
}
