//! Reading the values of stat lines and weapons, however lists spell them.

use army::{
    Amount, Model, Points, Profile, Range,
    Reading::{self, Unclear, Value},
    Stat, Strength, Weapon, WeaponClass,
};
use proptest::{collection::btree_map, prelude::*, sample::select};

const D6: Amount = Amount::Rolled { dice: 1, sides: 6, plus: 0 };

fn column(stat: Stat, text: &str) -> Profile {
    Profile::from_iter([(stat, text)])
}

/// A weapon with `text` in every column.
fn weapon(text: &str) -> Weapon {
    Weapon {
        range: text.into(),
        strength: text.into(),
        ap: text.into(),
        kind: text.into(),
        ..Weapon::default()
    }
}

#[test]
fn a_stat_is_a_number_a_dash_or_unclear_and_never_a_silent_zero() {
    let number = |text| column(Stat::A, text).number(Stat::A);
    assert_eq!(["4", " 4*", "4.", "3+1"].map(number), [Value(4); 4]);
    assert_eq!(["-", "–", "n/a"].map(number), [Reading::None; 3]);
    assert_eq!(["", "*", "X", "4(5)", "8/5", "D6", "999"].map(number), [Unclear; 7]);
    assert_eq!(
        column(Stat::A, "D6+2").amount(Stat::A),
        Value(Amount::Rolled { dice: 1, sides: 6, plus: 2 })
    );
}

#[test]
fn a_missing_stat_is_unclear_unless_that_kind_of_model_has_none() {
    assert_eq!(column(Stat::WS, "4").number(Stat::T), Unclear);
    assert_eq!(column(Stat::Front, "12").number(Stat::T), Reading::None);
    assert_eq!(column(Stat::WS, "4").saves().armour, Reading::None);
    assert_eq!(Profile::default().saves().armour, Unclear);
}

#[test]
fn one_column_may_hold_both_saves() {
    let saves = |text| {
        let saves = column(Stat::Sv, text).saves();
        (saves.armour, saves.invulnerable)
    };
    let both = [
        "3+/5++",
        "3+ / 5++",
        "3+/5++*",
        "3+ 5++",
        "3+/5+",
        "3/5+",
        "3+/5",
        "3+ (5+ Invulnerable)",
    ];
    assert_eq!(both.map(saves), [(Value(3), Value(5)); 8]);
    assert_eq!(
        ["-/4++", "4++", "-/4+", "4+ Invulnerable Save"].map(saves),
        [(Reading::None, Value(4)); 4]
    );
    assert_eq!(["2+", "2", "2+*"].map(saves), [(Value(2), Reading::None); 3]);
    assert_eq!(["45", "2)", "", "(cover 4+)", "3+ on 2D6"].map(|text| saves(text).0), [Unclear; 5]);
}

#[test]
fn an_inv_column_outranks_the_save_column() {
    let mut profile = column(Stat::Sv, "2+/5++");
    profile.set(Stat::Inv, "4+");
    assert_eq!((profile.number(Stat::Sv), profile.number(Stat::Inv)), (Value(2), Value(4)));
}

#[test]
fn ranges_are_read_with_or_without_their_marks() {
    let range = |text| weapon(text).range();
    assert_eq!(
        ["18\"", "18", "Up to 18\"", "< 18”"].map(range),
        [Value(Range::Inches { min: 0, max: 18 }); 4]
    );
    assert_eq!(
        ["12-48", "12\" – 48\"", "G12-48\"", "12-48\" G"].map(range),
        [Value(Range::Inches { min: 12, max: 48 }); 4]
    );
    let others = [Range::Template, Range::Melee, Range::Unlimited { min: 0 }, Range::Rolled(D6)];
    assert_eq!(["Template", "Melee", "Infinite", "D6\""].map(range), others.map(Value));
    assert_eq!(["-", "far", "24/12"].map(range), [Reading::None, Unclear, Unclear]);
}

#[test]
fn strength_is_fixed_or_builds_on_the_wielder() {
    let wielded =
        |text| weapon(text).strength().value().and_then(|strength| strength.wielded_by(4));
    assert_eq!(["4", "User", "As User", "S"].map(wielded), [Some(4); 4]);
    assert_eq!(["+2", "+ 2", "User +2", "S+2"].map(wielded), [Some(6); 4]);
    assert_eq!(["x2", "X2", "User x2", "2x"].map(wielded), [Some(8); 4]);
    assert_eq!(weapon("D").strength(), Value(Strength::Destroyer));
    assert_eq!(["X", "User/+1", "4+", ""].map(|text| weapon(text).strength()), [Unclear; 4]);
}

#[test]
fn ap_left_out_is_none() {
    let expected = [Value(Amount::Fixed(2)), Value(D6), Reading::None, Reading::None, Unclear];
    assert_eq!(["AP2", "D6", "-", "", "3/2*"].map(|text| weapon(text).ap()), expected);
}

#[test]
fn a_type_gives_the_class_the_shots_and_the_rules() {
    let kind = |text| {
        weapon(text)
            .kind()
            .value()
            .map(|kind| (kind.class, kind.shots.to_string(), kind.rules.join("; ")))
    };
    for (text, class, shots, rules) in [
        ("Rapid Fire", WeaponClass::RapidFire, "1", ""),
        ("assault 2D6", WeaponClass::Assault, "2D6", ""),
        ("Heavy 2/Blast", WeaponClass::Heavy, "2", "Blast"),
        ("Heavy 2 Blast", WeaponClass::Heavy, "2", "Blast"),
        ("Heavy 1, 3\" Blast, Poisoned (4+)", WeaponClass::Heavy, "1", "3\" Blast; Poisoned (4+)"),
        ("Ordnance Blast", WeaponClass::Ordnance, "1", "Blast"),
        ("Salvo 2/4, Pinning", WeaponClass::Salvo { moving: 2 }, "4", "Pinning"),
        ("Two-handed, Melee", WeaponClass::Melee, "1", "Two-handed"),
    ] {
        assert_eq!(kind(text), Some((class, shots.to_owned(), rules.to_owned())), "{text}");
    }
    assert_eq!(
        ["Assault 2/Heavy 3", "Heavy X", "Heavy 1/3", "Loud"].map(kind),
        [None, None, None, None]
    );
    assert!(weapon("Pistol, Gets Hot!").kind().value().unwrap().has_rule("gets hot"));
}

#[test]
fn a_character_is_known_by_its_type() {
    let is_character = |kind: &str| Model { kind: kind.into(), ..Model::default() }.is_character();
    assert_eq!(
        ["Infantry (Character)", "Infantry, Char", "Bike (ch)", "Chariot", ""].map(is_character),
        [true, true, true, false, false]
    );
}

#[test]
fn costs_are_read_as_people_write_them() {
    let points = |text: &str| text.parse::<Points>().ok().map(Points::as_f64);
    assert_eq!(
        ["1200", "1,200", "1.200", "1 200", "1,200.00", "1.200,0", "1200pts", "1.2E+03"]
            .map(points),
        [Some(1200.0); 8]
    );
    assert_eq!(["", "NaN", "1e3", "12,34,5", "135.000", "2000000"].map(points), [None; 6]);
}

#[test]
fn a_stat_line_is_read_in_any_order_case_and_spacing() {
    for line in ["sv3+ / 4++ ad6 t4 (5) SIDE10", "T: 4 (5), Side 10, A=d6, Save 3+ / 4++"] {
        assert_eq!(
            line.parse::<Profile>().unwrap().to_string(),
            r#"T="4 (5)" Side10 A=d6 Sv="3+ / 4++""#
        );
    }
}

#[test]
fn a_faulty_stat_line_says_what_is_wrong() {
    for (line, fault) in [
        ("WS4 AP3", "AP3"),
        ("WS BS4", "WS has no value"),
        ("S4 s5", "twice"),
        ("A=\"2", "never closed"),
    ] {
        assert!(line.parse::<Profile>().unwrap_err().to_string().contains(fault), "{line}");
    }
}

const AWKWARD: &str = "[-+*/()\"'=:,;| \n\u{a0}“”é0-9dDsSxX]{0,8}|\\PC{0,6}";

proptest! {
    #[test]
    fn a_stat_line_reads_back_whatever_its_values(columns in btree_map(select(&Stat::ALL[..]), AWKWARD, 0..6)) {
        let profile = Profile::from_iter(columns);
        prop_assert_eq!(profile.to_string().parse(), Ok(profile));
    }

    #[test]
    fn no_text_makes_a_reader_panic(start in "(Heavy|Salvo|User|WS)?", rest in AWKWARD) {
        let text = start + &rest;
        let weapon = weapon(&text);
        let _ = (weapon.range(), weapon.strength(), weapon.ap(), weapon.kind());
        let _ = (column(Stat::Sv, &text).saves(), text.parse::<Profile>(), text.parse::<Points>());
    }
}
