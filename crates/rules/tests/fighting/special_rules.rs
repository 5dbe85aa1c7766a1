//! Special rules that a club writes or changes.

use rules::{
    Edition, HouseRules,
    attack::{Charts, Circumstances},
    odds::{self, Volley, kr},
};

use crate::assert_close;

const CLUB: &str = r#"
[special_rules.heavy-shells]
name = "Heavy Shells"
text = "Its shots are one Strength higher."
effects = [{ strength = 1 }]

[special_rules.steady-aim]
name = "Steady Aim"
effects = [{ to_hit = 1, if = ["stationary"] }]

[special_rules.veteran-gunner]
name = "Veteran Gunner"
effects = [{ grant = "steady-aim" }]

[special_rules.veteran-gunner.4th]
effects = [{ grant = "heavy-shells" }]
"#;

fn club(more: &str) -> HouseRules {
    HouseRules::default().with_file(&format!("{CLUB}{more}")).unwrap()
}

/// The chance that one shot kills an unarmoured model of Toughness 4.
fn kills(house: &HouseRules, edition: Edition, [firer, gun]: [&str; 2], moved: bool) -> f64 {
    let odds = match Charts::of(edition, house) {
        Some(charts) => {
            let circumstances = Circumstances { moved, ..Circumstances::default() };
            odds::shoot(charts, &Volley::read(charts, firer, gun, "T4", circumstances).unwrap())
        }
        None => {
            let volley = kr::Volley::read(&house.kr, firer, gun, "T4", kr::Shot::default());
            kr::shoot(&house.kr, &volley.unwrap())
        }
    };
    odds.unwrap().casualties.mean()
}

/// 4E-9, 6E-3, KR-13
#[test]
fn a_club_s_rule_is_a_word_of_a_stat_line_in_every_edition() {
    let house = club("");
    for edition in Edition::ALL {
        let kills = |lines| kills(&house, edition, lines, false);
        assert_close(kills(["BS3", "S4"]), 3.0 / 6.0 * 3.0 / 6.0);
        assert_close(kills(["BS3", "S4 heavy-shells"]), 3.0 / 6.0 * 4.0 / 6.0);
        assert_close(kills(["BS3 steady-aim", "S4 heavy-shells"]), 4.0 / 6.0 * 4.0 / 6.0);
    }
}

/// 6E-3
#[test]
fn a_condition_that_does_not_hold_switches_its_effect_off() {
    assert_close(kills(&club(""), Edition::Sixth, ["BS3", "S4 steady-aim"], true), 0.25);
}

/// 4E-9, 6E-3
#[test]
fn an_edition_s_own_effects_replace_the_rule_s_and_a_rule_brings_what_it_grants() {
    let kills = |edition| kills(&club(""), edition, ["BS1 veteran-gunner", "S4"], false);
    assert_close(kills(Edition::Sixth), 2.0 / 6.0 * 3.0 / 6.0);
    assert_close(kills(Edition::Fourth), 1.0 / 6.0 * 4.0 / 6.0);
}

/// 6E-3
#[test]
fn a_built_in_rule_does_what_a_club_changes_it_to() {
    let house = club("[special_rules.twin-linked]\neffects = [{ reroll = 'wounds' }]");
    assert_close(kills(&house, Edition::Sixth, ["BS1", "S4 twin-linked"], false), 1.0 / 6.0 * 0.75);
    assert_eq!(HouseRules::default().with_file(&house.file()).unwrap().kr, house.kr);
}

#[test]
fn a_rule_that_an_edition_cannot_play_is_a_reminder_there() {
    let house = club("[special_rules.lucky]\nname = 'Lucky'\neffects = [{ reroll = 'misses' }]");
    let reminds = |rules: &effects::SpecialRules| rules.get("lucky").unwrap().needs_a_reminder;
    assert!(reminds(&house.kr.special_rules) && !reminds(Charts::sixth(&house).special_rules()));
}

#[test]
fn a_definition_that_could_not_be_played_as_written_is_refused() {
    let cases = [
        ("ours", "{ strenght = 1 }", "the nearest is strength"),
        ("ours", "{ reroll = 'mises' }", "the nearest is \"misses\""),
        ("ours", "{ strength = 7 }", "from -6 to 6"),
        ("ours", "{ strength = 1, to_hit = 1 }", "one effect in each"),
        ("ours", "{ pass = 'morale', if = ['charging'] }", "can't depend on"),
        ("ours", "{ strength = 1, if = ['charging', 'half-range'] }", "both a shot and a blow"),
        ("ours", "{ grant = 'fearles' }", "the nearest is \"fearless\""),
        ("ours", "{ grant = 'ours' }", "grant each other for ever"),
        ("walker", "{ strength = 1 }", "already a word of a stat line"),
        ("s4", "{ strength = 1 }", "already a word of a stat line"),
    ];
    for (id, effect, fault) in cases {
        let file = format!("\n[special_rules.{id}]\nname = 'Ours'\neffects = [{effect}]");
        let said = HouseRules::default().with_file(&file).unwrap_err().to_string();
        assert!(said.starts_with("Line ") && said.contains(fault), "{effect}: {said}");
    }
}
