//! Stat lines, typed and taken from lists.

use proptest::prelude::*;
use rules::{
    HouseRules,
    attack::{Charts, Circumstances},
    combat::StatLines,
    odds::{Band, Unanswerable, Volley},
};
use serde_json::json;

use crate::stats;

#[test]
fn a_stat_line_is_words_in_any_order_and_letter_case() {
    assert_eq!(
        stats("Captain: sv3+, FEARLESS t4 ws5").line(crate::sixth()),
        "WS5 T4 Sv3+ fearless"
    );
}

#[test]
fn a_stat_line_takes_values_as_lists_write_them() {
    for (typed, read) in [
        ("T4 Sv3+/4++", "T4 Sv3+ Inv4+"),
        ("Sv3+ / 4++ T4", "T4 Sv3+ Inv4+"),
        ("Sv3+ 4++", "Sv3+ Inv4+"),
        ("Save 2+ (5+ inv)", "Sv2+ Inv5+"),
        (r#"Sv="3+ / 5+" W2"#, "W2 Sv3+ Inv5+"),
        ("Sv4++", "Inv4+"),
        ("Sv-/5++", "Inv5+"),
        ("T4(5)", "T5 BaseT4"),
        ("T4 (5) S4(8)", "S8 T5 BaseT4"),
        ("Squad A: 5x WS 4, BS: 3 | T=4", "WS4 BS3 T4"),
        (r#"M6" A=D6 S4* I2+1"#, "M6 S4 I3 AD6"),
        ("WS- T- Ld– Sv-", "WS0 Sv-"),
    ] {
        assert_eq!(stats(typed).line(crate::sixth()), read, "{typed}");
    }
}

/// One shot at BS3 hits half the time. Strength 1 to 6 wounds Toughness 4 on 1, 1, 2, 3, 4 and 5
/// faces, and D6 shots are three and a half.
#[test]
fn rolled_shots_and_strength_are_worked_out_exactly() {
    let house = HouseRules::default();
    for (weapon, mean) in [("S4 ShotsD6", 3.5 / 4.0), ("SD6", 16.0 / 72.0), ("S4 Shots2D6+1", 2.0)]
    {
        let volley = Volley::read(
            Charts::sixth(&HouseRules::default()),
            "BS3",
            weapon,
            "20x T4",
            Circumstances::default(),
        )
        .unwrap();
        let odds = rules::odds::shoot(Charts::sixth(&house), &volley).unwrap();
        assert!((odds.casualties.mean() - mean).abs() < 1e-12, "{weapon}");
    }
}

#[test]
fn a_bad_stat_line_points_at_the_word_and_says_what_was_expected() {
    for (line, word, expected) in [
        ("10x T4 Sv7+", "Sv7+", "Armour save from 2 to 6, as in Sv4+"),
        ("10x T Sv3+", "T", "Toughness from 1 to 10"),
        ("0x T4", "0x", "a count from 1x to 1000x"),
        ("T4 é t5", "é", "a stat such as WS4"),
        ("T4 t5", "t5", "Toughness is given twice"),
        ("S4 twinlinked", "twinlinked", "did you mean twin-linked?"),
        ("S4 Mod-1", "Mod-1", "41kR"),
    ] {
        let fault = crate::read(line).unwrap_err();
        assert_eq!(fault.word(), word);
        assert!(fault.expected.contains(expected), "{fault}");
    }
}

#[test]
fn a_stat_that_the_question_needs_is_named_when_it_is_missing() {
    let fault = Volley::read(
        Charts::sixth(&HouseRules::default()),
        "BS4",
        "S4",
        "5x T4;2x Sv3+",
        Circumstances::default(),
    )
    .unwrap_err();
    assert_eq!(fault.to_string(), "“2x Sv3+”: Toughness is missing; add it, as in T4.");
}

#[test]
fn a_listed_squad_gives_its_leader_the_rare_weapon_and_fires_no_pistol_beside_a_rifle() {
    let house = HouseRules::default();
    let lines =
        StatLines::of(Charts::sixth(&house), &import::samples()[0].roster.cards[1].units[0]);
    assert_eq!(lines.champion, "Head Keeper: WS4 S5 T4 W1 I3 A2 Ld9 Sv3+ AP3 two-weapons stubborn");
    assert_eq!(lines.squad, "Keeper: 9x WS4 S4 T4 W1 I3 A1 Ld8 Sv3+ stubborn");
    assert_eq!(lines.target, "Keeper: 10x T4 W1 Sv3+");
    assert!(lines.weapons.starts_with("Arc rifle: 8x S4 AP5 Shots1 rapid-fire\nFocus lens: 1x"));
}

/// A game stores a unit as stat lines, so one that read back as a vehicle would change on a restart.
#[test]
fn a_listed_model_with_a_toughness_is_no_vehicle_whatever_else_its_entry_says() {
    let stats = "WS4 S6 T6 Front12 W3 I3 A2 Ld9 Sv3+";
    let models = json!([{ "name": "Idol", "type": "Walker", "stats": stats }]);
    let units = json!([{ "name": "Idol", "models": models }]);
    let card = json!({ "name": "Idol", "category": "troops", "points": 100, "units": units });
    let list = json!({ "name": "An army", "cards": [card] }).to_string();
    let roster = import::read(list.as_bytes(), None).unwrap().roster;
    let lines = StatLines::of(Charts::sixth(&HouseRules::default()), &roster.cards[0].units[0]);
    assert_eq!(lines.champion, "Idol: WS4 S6 T6 W3 I3 A2 Ld9 Sv3+");
}

#[test]
fn every_sample_unit_can_be_shot_at_and_every_one_on_foot_can_fight() {
    let house = HouseRules::default();
    let cards = import::samples().iter().flat_map(|sample| &sample.roster.cards);
    for unit in cards.flat_map(army::Card::all_units) {
        let lines = StatLines::of(Charts::sixth(&house), unit);
        assert_eq!(
            Volley::read(
                Charts::sixth(&HouseRules::default()),
                &lines.firers,
                "S4",
                &lines.target,
                Circumstances::default()
            )
            .err(),
            None
        );
        let fighting: Option<Unanswerable> =
            Band::read(Charts::sixth(&HouseRules::default()), &lines.champion, &lines.squad, false)
                .err();
        assert!(fighting.is_none() || unit.is_vehicle(), "{}: {fighting:?}", unit.name);
    }
}

proptest! {
    #[test]
    fn any_text_is_read_back_as_it_prints_or_is_blamed_within_its_bounds(
        text in "((WS|s|Sv|AP|hp|Front|İ|x|:|;|×|walker)?[0-9+-]{0,2}x?[ ,\n\u{a0}]?){0,6}",
    ) {
        match crate::read(&text) {
            Ok(line) => prop_assert_eq!(stats(&line.stats.line(crate::sixth())), line.stats),
            Err(fault) => prop_assert!(fault.line.get(fault.span).is_some()),
        }
    }
}
