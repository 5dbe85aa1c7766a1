//! The lab's figures, against sums done from the rules.

use lab::{Flaw, Grid, Subject};
use rules::{HouseRules, house::Kr};

/// The chance of passing on Ld8.
const ORDER: f64 = 26.0 / 36.0;
/// The chance of passing on I3.
const REACTION: f64 = 0.5;
/// The chance that an S3 hit fells a T3 model with a 5+ save.
const FELLS: f64 = 1.0 / 3.0;

fn with(settings: &[&str]) -> Kr {
    let settings: Vec<_> = settings.iter().map(|setting| format!("41kr.{setting}")).collect();
    HouseRules::default().with_settings(&settings).unwrap().kr
}

fn cells(rules: &Kr, flaw: Flaw) -> Vec<String> {
    let found = lab::findings(rules).into_iter().filter(|finding| finding.flaw == flaw);
    found.flat_map(|finding| finding.cells).map(|key| key.replace("41kr.to_hit.", "")).collect()
}

fn table(rules: &Kr, unit: &str, key: &str) -> Grid {
    let tables = lab::tables(rules, Subject::read(unit).unwrap());
    tables.into_iter().find(|table| table.key == key).unwrap()
}

/// Checks the figure for a BS or WS, in a column counted from 0.
#[track_caller]
fn assert_worth(unit: &str, key: &str, (skill, column): (usize, usize), expected: f64) {
    let found = table(&with(&[]), unit, key).rows[skill - 1].cells[column].number().unwrap();
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

/// KR-13
#[test]
fn the_two_bs6_cells_are_irregular_as_written_but_not_at_the_club() {
    assert_eq!(cells(&with(&[]), Flaw::Irregular), ["medium.6", "heavy.6"]);
    assert!(lab::findings(&with(&[]))[0].message.ends_with("implies 3/6."));
    let club = HouseRules::preset("club").unwrap().kr;
    assert!(cells(&club, Flaw::Irregular).is_empty() && cells(&club, Flaw::Backwards).is_empty());
}

#[test]
fn a_slip_anywhere_in_a_regular_table_is_found_and_no_other_cell_is_blamed() {
    for cover in ["open", "light", "medium", "heavy"] {
        for bs in 1..=10 {
            let slip = format!("41kr.to_hit.{cover}.{bs}=11");
            let rules = HouseRules::preset("club").unwrap().with_settings(&[slip]).unwrap();
            assert_eq!(cells(&rules.kr, Flaw::Irregular), [format!("{cover}.{bs}")]);
        }
    }
}

#[test]
fn a_whole_row_that_is_easier_than_lighter_cover_is_backwards() {
    let rules = with(&[r#"to_hit.heavy=["6","5","4","3","2/6","2/5","2/4","2/3","2/2","2/2"]"#]);
    assert!(cells(&rules, Flaw::Backwards).contains(&"heavy.3".into()));
}

/// KR-16
#[test]
fn four_cells_can_never_hit() {
    assert_eq!(cells(&with(&[]), Flaw::NeverHits), ["light.1", "medium.1", "heavy.1", "heavy.2"]);
}

/// KR-35
#[test]
fn volley_fire_is_reported_to_lose_hits_until_its_penalty_goes() {
    let report =
        |rules| lab::findings(&rules).into_iter().find(|it| it.flaw == Flaw::VolleyLosesHits);
    assert!(report(with(&[])).unwrap().message.contains("1.00 with it and 1.33 without"));
    assert_eq!(report(with(&["modifiers.volley_fire=0"])), None);
}

/// KR-21, KR-35
#[test]
fn a_drill_is_worth_its_gain_times_the_chance_of_getting_it() {
    for (unit, chance) in [("veteran", 1.0), ("soldier", ORDER), ("conscript", 0.0)] {
        assert_worth(unit, "volley-fire", (4, 0), chance * (1.0 - 4.0 / 3.0));
    }
}

/// KR-30, KR-31, KR-33, KR-34, KR-37
#[test]
fn shooting_drills_are_worth_what_their_rules_say() {
    assert_worth("", "pick-your-targets", (4, 0), ORDER / 6.0);
    assert_worth("", "suppressing-fire", (4, 0), ORDER * (ORDER * 2.0 / 6.0 - 4.0 / 6.0));
    assert_worth("", "overwatch", (4, 3), ORDER * (3.0 - 2.0) / 6.0);
    assert_worth("", "blind-fire", (4, 1), ORDER * (1.0 - 4.0 + 1.0) / 6.0);
    assert_worth("", "disperse", (4, 0), REACTION / 6.0);
}

/// KR-36
#[test]
fn taking_cover_costs_rapid_fire_next_turn() {
    assert_worth("", "take-cover", (4, 0), REACTION / 6.0);
    assert_worth("rapid-fire", "take-cover", (4, 0), REACTION * (2.0 - 4.0) / 6.0);
}

/// KR-38
#[test]
fn incoming_saves_wounds_from_the_blast_and_costs_some_while_pinned() {
    let blast = 4.0 / 6.0 * (FELLS / 2.0 - 0.25 / 3.0);
    assert_worth("", "incoming", (4, 0), REACTION * (blast - FELLS / 6.0));
}

/// KR-46. WS10 always beats WS2, and lands a second hit on a 6.
#[test]
fn a_far_better_fighter_pushes_whenever_its_hits_tell() {
    let slays = 5.0 / 6.0 * FELLS + (1.0 - (1.0 - FELLS).powi(2)) / 6.0;
    assert_worth("elite", "push-them-back", (10, 0), slays);
}

#[test]
fn every_shooting_and_assault_drill_has_a_table() {
    let studies = lab::worth(&with(&[]), Subject::default());
    let rules: Vec<_> = studies.iter().map(|study| study.rule.clone()).collect();
    assert_eq!(
        rules,
        (25..=26).chain(30..=38).chain(44..=49).map(|n| format!("KR-{n}")).collect::<Vec<_>>()
    );
    assert!(studies.iter().all(|study| !study.tables.is_empty()));
}

/// KR-32. BS4 hits on 4+ in light cover.
#[test]
fn split_fire_gains_the_shot_that_would_be_wasted_if_its_test_is_passed() {
    assert_worth("soldier Ld8", "split-fire", (4, 1), ORDER * 0.5);
}

#[test]
fn these_switches_each_change_some_table() {
    for switch in [
        "reroll_above_six=impossible",
        "deep_strike_dice=2d6",
        "casualty_penalty=false",
        "reactions_are_orders=true",
        "incoming_pins=false",
        "every_six_counts=false",
        r#"banned=["overwatch"]"#,
    ] {
        let veterans = Subject::read("veteran").unwrap();
        assert!(!lab::compare(&with(&[]), &with(&[switch]), veterans).is_empty(), "{switch}");
    }
}

#[test]
fn a_comparison_exports_with_before_and_after() {
    let changed = lab::compare(&with(&[]), &with(&["to_hit.open.3=3"]), Subject::default());
    assert!(lab::csv(&changed).contains("\nBS,Open before,Open after,Light before,"));
    assert!(lab::csv(&changed).contains("\n3,0.5,0.666666667,0.333333333,0.333333333,"));
    assert!(lab::bbcode(&changed).contains("[tr][td]3[/td][td]50.0% → 66.7%[/td][td]33.3%[/td]"));
}

#[test]
fn edits_make_a_rules_file_that_reads_back() {
    let edits =
        [("to_hit.open.3", "3/5"), ("banned", "overwatch, hide"), ("cover_saves", "0, 1, 1, 2")];
    let edits = edits.map(|(key, text)| (format!("41kr.{key}"), text.to_owned())).into();
    let rules = lab::with_edits(&HouseRules::preset("club").unwrap(), &edits).unwrap();
    assert_eq!(rules.kr.banned.len(), 2);
    assert_eq!(HouseRules::default().with_file(&rules.file()), Ok(rules));
}

#[test]
fn every_setting_takes_its_own_text_and_each_of_its_words() {
    let rules = HouseRules::default();
    for (key, text) in lab::texts(&rules) {
        let with = |text: &str| lab::with_edits(&rules, &[(key.clone(), text.into())].into());
        assert_eq!(with(&text).as_ref(), Ok(&rules), "{key}");
        for word in rules::house::Setting::find(&key).unwrap().kind.words() {
            assert!(with(word.key).is_ok(), "{key} = {}", word.key);
        }
    }
}

#[test]
fn a_wrong_key_a_ragged_table_and_an_impossible_value_are_refused_with_their_lines() {
    let file =
        "[41kr]\nevery_six_count = true\n[41kr.to_hit]\nopen = [6, 5, 4]\nheavy.2 = \"1/99\"";
    let problems = HouseRules::default().with_file(file).unwrap_err().0;
    assert_eq!(problems.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(2), Some(4), Some(5)]);
}

/// KR-13, KR-21
#[test]
fn an_order_that_a_club_defines_is_priced_and_shown_in_a_comparison() {
    let rules = with(&[
        "orders.aimed-fire.name=Aimed Fire",
        "orders.aimed-fire.when=before-firing",
        "orders.aimed-fire.effects=[{ to_hit = 1 }]",
    ]);
    let gain = table(&rules, "", "aimed-fire").rows[3].cells[0].number().unwrap();
    assert!((gain - ORDER * (5.0 - 4.0) / 6.0).abs() < 1e-12, "{gain}");
    let changed = lab::compare(&with(&[]), &rules, Subject::default());
    assert!(changed.iter().map(|table| &table.key).eq(["aimed-fire", "aimed-fire-2"]));
}
