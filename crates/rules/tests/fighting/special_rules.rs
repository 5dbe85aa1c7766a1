//! Special rules that a club writes or changes.

use rules::{
    Edition, HouseRules,
    attack::{Charts, Circumstances},
    combat::StatLines,
    odds::{self, Volley, kr},
};
use serde_json::{Value, json};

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
    let reminds = |rules: &effects::SpecialRules| !rules.get("lucky").unwrap().reminders.is_empty();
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
        ("ours", "{ strength = 1, if = ['chargin'] }", "the nearest is \"charging\""),
        ("ours", "{ inflict = 'blinded' }", "needs an if"),
        ("ours", "{ inflict = 'blindedd', if = ['hit'] }", "the nearest is \"blinded\""),
        ("ours", "{ ap = 2, unless = ['six-to-hit'] }", "not in an unless"),
        ("ours", "{ grant = 'fearles' }", "the nearest is \"fearless\""),
        ("ours", "{ grant = 'ours' }", "grant each other for ever"),
        ("walker", "{ strength = 1 }", "already a word of a stat line"),
        ("on", "{ strength = 1 }", "already a word of a stat line"),
        ("ours", "{ strength = 1, until = 'game-turn' }", "takes an until"),
        ("s4", "{ strength = 1 }", "already a word of a stat line"),
    ];
    for (id, effect, fault) in cases {
        let file = format!("\n[special_rules.{id}]\nname = 'Ours'\neffects = [{effect}]");
        let said = HouseRules::default().with_file(&file).unwrap_err().to_string();
        assert!(said.starts_with("Line ") && said.contains(fault), "{effect}: {said}");
    }
}

/// One model of BS3 and Strength 3 with some rules and one weapon, as 6th edition's stat lines.
fn listed(house: &HouseRules, rules: &[&str], weapon: Value) -> StatLines {
    let models = json!([{ "name": "Guard", "stats": "WS3 BS3 S3 T3 W1 I3 A1 Ld7" }]);
    let unit = json!({ "name": "Watch", "models": models, "rules": rules, "weapons": [weapon] });
    StatLines::of(Charts::sixth(house), &serde_json::from_value(unit).unwrap())
}

fn rifle(kind: &str) -> Value {
    json!({ "name": "Rifle", "range": 24, "strength": 4, "type": kind })
}

fn listed_kills(house: &HouseRules, lines: &StatLines) -> f64 {
    kills(house, Edition::Sixth, [&lines.firers, &lines.weapons], false)
}

/// 6E-3
#[test]
fn a_rule_whose_name_begins_as_a_class_of_weapon_does_is_read_from_a_list() {
    let house = club("");
    let lines = listed(&house, &[], rifle("Assault 1, Heavy Shells"));
    assert_close(listed_kills(&house, &lines), 3.0 / 6.0 * 4.0 / 6.0);
}

/// 6E-3
#[test]
fn a_unit_s_rule_can_grant_one_that_is_for_weapons() {
    let house =
        club("[special_rules.crack]\nname = 'Crack'\neffects = [{ grant = 'twin-linked' }]");
    let lines = listed(&house, &["Crack"], rifle("Assault 1"));
    assert_close(listed_kills(&house, &lines), 3.0 / 4.0 * 3.0 / 6.0);
}

/// 6E-3
#[test]
fn rules_whose_names_differ_only_in_a_number_are_told_apart() {
    let house = club(
        "[special_rules.hot-one]\nname = 'Hot (1)'\neffects = [{ strength = 1 }]
         [special_rules.hot-two]\nname = 'Hot (2)'\neffects = [{ strength = 2 }]",
    );
    let lines = listed(&house, &[], rifle("Assault 1, Hot (2)"));
    assert_close(listed_kills(&house, &lines), 3.0 / 6.0 * 5.0 / 6.0);
}

/// 6E-4
#[test]
fn a_rule_that_takes_both_hands_keeps_its_other_effects() {
    let effects = "[{ forbid = 'second-weapon' }, { strength = 2 }]";
    let house = club(&format!("[special_rules.great]\nname = 'Great'\neffects = {effects}"));
    let axe =
        json!({ "name": "Axe", "range": "Melee", "strength": "User", "type": "Melee, Great" });
    assert_eq!(listed(&house, &[], axe).champion, "Guard: WS3 S3 T3 W1 I3 A1 Ld7 great");
}

/// 6E-3. A Heavy weapon that has moved would otherwise hit only on a 6.
#[test]
fn a_gun_s_own_rule_can_let_it_fire_on_the_move() {
    let house = club("[special_rules.slung]\nname = 'Slung'\neffects = [{ ignore = 'moving' }]");
    assert_close(kills(&house, Edition::Sixth, ["BS3", "S4 heavy slung"], true), 0.25);
}

/// A game stores a unit as stat lines, so one that was not read back would lose all its numbers.
#[test]
fn an_id_may_begin_as_a_label_does() {
    let house = club(
        "[special_rules.save-shots]\nname = 'Save Shots'\neffects = [{ strength = 1 }]
         [special_rules.front-rank]\nname = 'Front Rank'\neffects = []",
    );
    for edition in Edition::ALL {
        assert_close(
            kills(&house, edition, ["BS3", "S4 save-shots"], false),
            3.0 / 6.0 * 4.0 / 6.0,
        );
    }
    assert!(kr::Volley::read(&house.kr, "BS3", "S4", "T4 front-rank", kr::Shot::default()).is_ok());
}

#[test]
fn the_odds_say_that_a_rule_is_not_worked_out() {
    let house = club("[special_rules.hot]\nname = 'Hot'\neffects = [{ does = 'recharge' }]");
    let charts = Charts::sixth(&house);
    let volley = Volley::read(charts, "BS3", "S4 hot", "T4", Circumstances::default()).unwrap();
    assert!(
        odds::shoot(charts, &volley).unwrap().notes().concat().contains("Hot is not worked out")
    );
}

/// 2E-5
#[test]
fn no_rule_takes_a_blow_above_strength_10() {
    let pair = kr::Bout::read(&club("").kr, "WS4 S10 I4 A1 heavy-shells", "WS4 I4 A1", false);
    assert_eq!(pair.unwrap().0[0].0.0[0].blow_strength, 10);
}

/// KR-52
#[test]
fn a_power_has_a_club_s_rule_and_keeps_it_when_it_is_stored() {
    use army::second::{Effect, Sheet};
    let house = club("");
    let seer = json!({ "name": "Seer", "stats": "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7", "mastery": 1 });
    let bolt = json!({ "name": "Bolt", "range": 18, "strength": 5, "special": "Heavy Shells" });
    let unit = json!({ "name": "Seer", "quality": "elite", "models": [seer], "powers": [bolt] });
    let read = Sheet::read(&serde_json::from_value(unit).unwrap(), &house.kr.special_rules);
    let mut sheet: Sheet = serde_json::from_value(json!(read.unwrap())).unwrap();
    sheet.resolve(&house.kr.special_rules);
    let effect = &sheet.models[0].psyker.as_ref().unwrap().powers[0].effect;
    assert!(
        matches!(effect, Effect::Attack { arm, .. } if rules::kr::Blow::of(arm, 3).strength == 6)
    );
}

/// 6E-3
#[test]
fn a_gun_s_rule_on_the_firers_line_applies_to_their_guns() {
    assert_close(kills(&club(""), Edition::Sixth, ["BS3 twin-linked", "S4"], false), 0.75 * 0.5);
}

/// KR-13
#[test]
fn the_41kr_odds_count_what_they_can_of_a_rule_and_refuse_one_that_they_would_drop() {
    let house = club(
        "[special_rules.hot]\nname = 'Hot'\neffects = [{ strength = 1 }]\nremind = ['shooting']",
    );
    assert_close(kills(&house, Edition::Kr, ["BS3", "S4 hot"], false), 3.0 / 6.0 * 4.0 / 6.0);
    let read = kr::Volley::read(&house.kr, "BS3", "S4 rapid-fire", "T4", kr::Shot::default());
    assert!(read.is_err_and(|why| why.to_string().contains("not worked out")));
}

/// 6E-4
#[test]
fn a_unit_s_rule_that_gives_a_second_weapon_stays_whatever_it_strikes_with() {
    let house = club("[special_rules.ambi]\nname = 'Ambi'\neffects = [{ is = 'two-weapons' }]");
    assert!(listed(&house, &["Ambi"], rifle("Assault 1")).champion.contains(" two-weapons"));
}

/// 6E-4. The runner escapes only if its die and Initiative beat the chaser's.
#[test]
fn a_rule_s_initiative_counts_in_a_sweep() {
    let house = club("[special_rules.quick]\nname = 'Quick'\neffects = [{ initiative = 6 }]");
    let band = |line| odds::Band::unit(Charts::sixth(&house), line, false).unwrap();
    let bands = [band("WS4 S10 T10 I4 A1 Ld10 quick"), band("5x WS1 S1 T1 I4 A0 Ld2")];
    let endings = odds::round(&house, &bands, None).unwrap();
    assert_close(endings.chance(|it| it.fates[1].falls_back), 0.0);
    assert!(endings.chance(|it| it.fates[1].destroyed) > 0.5);
}

/// KR-13, KR-17
#[test]
fn the_41kr_odds_take_needs_as_met_and_weigh_each_way_that_a_test_can_go() {
    let house = club(
        "[special_rules.keen]\nname = 'Keen'\nneeds = ['chosen']\neffects = [{ to_hit = 1 }]
        [special_rules.lucky]\nname = 'Lucky'\ntest = '5+'\neffects = [{ to_hit = 2 }]
        [special_rules.brave]\nname = 'Brave'\ntest = 'leadership'\neffects = [{ to_hit = 1 }]
        [special_rules.hunter]\nname = 'Hunter'\neffects = [{ strength = 1, if = ['against-infantry'] }]",
    );
    let kills = |firer| kills(&house, Edition::Kr, [firer, "S4"], false);
    assert_close(kills("BS3 keen"), 4.0 / 6.0 * 0.5);
    assert_close(kills("BS3 keen?"), 3.0 / 6.0 * 0.5);
    assert_close(kills("BS3 lucky"), (2.0 / 6.0 * 5.0 / 6.0 + 4.0 / 6.0 * 0.5) * 0.5);
    assert_close(kills("BS3 Ld7 brave"), (21.0 / 36.0 * 4.0 / 6.0 + 15.0 / 36.0 * 0.5) * 0.5);
    assert_close(kills("BS3 hunter"), 0.5 * 4.0 / 6.0);
    let read = kr::Volley::read(&house.kr, "BS3 brave", "S4", "T4", kr::Shot::default());
    assert!(read.is_err_and(|why| why.to_string().contains("Brave takes a test on Leadership")));
}

/// KR-41. A model with no Attacks can't fight back, so every attack on it hits.
#[test]
fn the_41kr_odds_of_a_bout_count_a_rule_for_the_charge_only_on_the_charge() {
    let house =
        club("[special_rules.wild]\nname = 'Wild'\neffects = [{ attacks = 1, if = ['charging'] }]");
    for (charged, hits) in [(true, 2.0), (false, 1.0)] {
        let bout = kr::Bout::read(&house.kr, "WS3 I3 A1 wild", "WS3 I3 A0", charged).unwrap();
        assert_close(kr::melee(&house.kr, &bout).first_hits.mean(), hits);
    }
}
