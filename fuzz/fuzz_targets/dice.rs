//! Dice, and the columns of a weapon that may hold them: one on each line.

#![no_main]

use army::{Amount, Model, Unit, Weapon, second::Sheet};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for amount in text.lines().filter_map(Amount::parse) {
        assert_eq!(Amount::parse(&amount.to_string().to_lowercase()), Some(amount));
    }
    let mut lines = text.lines();
    let mut next = || lines.next().unwrap_or_default().to_owned();
    let weapon = Weapon {
        name: "Gun".into(),
        count: 1,
        range: next(),
        strength: next(),
        ap: next(),
        kind: next(),
        to_hit: next(),
        damage: next(),
        save_modifier: next(),
        penetration: next(),
        special: next(),
        ..Weapon::default()
    };
    let _ = (weapon.range(), weapon.strength(), weapon.ap(), weapon.kind());
    let stats = "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld7".parse().unwrap();
    let models = vec![Model { count: 1, stats, ..Model::default() }];
    let _ = Sheet::read(
        &Unit { models, weapons: vec![weapon], ..Unit::default() },
        effects::SpecialRules::built_in(effects::Edition::Kr),
    );
});
