//! The first side: the turn, moving, shooting and morale.

use std::iter::chain;

use army::Amount;
use rules::{
    house::Kr,
    kr::{Blow, Cover},
};

use crate::{
    Block,
    handouts::{heading, needs},
};

pub(super) fn blocks(rules: &Kr) -> Vec<Block> {
    let left = [modifiers(rules), moving(rules), deep_strike(rules)].concat();
    let right = [wounding(rules), vehicles(rules), morale(rules)].concat();
    [vec![turn(rules)], to_hit(rules), vec![Block::Columns(vec![left, right])]].concat()
}

fn turn(rules: &Kr) -> Block {
    Block::paragraph(format!(
        "A turn is Movement, Shooting, Hand-to-hand, Psychic, Rally. A straight fight lasts {} turns. \
         A destroyed unit is 1 VP for each {} points or part; half strength, Broken or disabled \
         is half that.",
        rules.turns, rules.points_per_vp
    ))
}

fn morale(rules: &Kr) -> Vec<Block> {
    let breaks = format!("Test Ld on losing {}% in a phase, or flee 2D6\".", rules.break_percent);
    let rally = format!("Test Ld in cover. Not under {}% strength.", rules.rally_percent);
    let terror = format!("Once a battle, also within {}\": test Ld or break.", rules.terror_reach);
    vec![
        heading("Morale", "2E-6"),
        Block::pairs([
            ("Break", breaks.as_str()),
            ("Rally", &rally),
            ("Fear", "Test Ld to charge it, or when charged."),
            ("Terror", &terror),
        ]),
    ]
}

fn to_hit(rules: &Kr) -> Vec<Block> {
    let row = |cover: Cover| {
        let cells = rules.to_hit.row(cover).map(String::from);
        let save = format!("{:+}", rules.cover_bonus(cover));
        chain([cover.name().to_owned()], cells).chain([save])
    };
    let above_six = rules.reroll_above_six.text();
    let columns = (1..=10).map(|bs| format!("BS{bs}")).chain(["Save".into()]);
    vec![
        heading("To hit", "KR-13 to KR-17"),
        Block::figures("Cover", columns, Cover::ALL.map(row)),
        Block::paragraph(format!(
            "Modifiers move the first number, never below 2. Reroll a miss against the second. \
             {above_six} On 7 or more, BS4 or less can't hit; better shots need a 6 and then the \
             second number, and BS8 or more may reroll for that 6."
        )),
    ]
}

fn modifiers(rules: &Kr) -> Vec<Block> {
    let by = &rules.modifiers;
    let massed = format!("{} or more models", by.massed_from);
    let rows = [
        ("Under half range", by.short_range),
        ("Large target", by.large),
        (&massed, by.massed),
        ("Pinned", by.pinned),
        ("Dispersed", by.dispersed),
        ("Moved 12\" to 24\"", by.fast),
        ("Moved over 24\"", by.very_fast),
        ("Charging or dashing, to Overwatch", by.fleeting),
        ("Duck & Cover", by.duck_and_cover),
        ("Taking cover", by.take_cover),
        ("Volley Fire", by.volley_fire),
    ];
    let rows = rows.map(|(when, by)| [when.to_owned(), format!("{:+}", by.get())]);
    vec![heading("Modifiers", "KR-18"), Block::figures("When", ["To hit"], rows)]
}

fn moving(rules: &Kr) -> Vec<Block> {
    let dangerous = format!(
        "A quarter of M. Test Initiative or take an S{} hit with no armour save. Runners reroll passes.",
        rules.terrain_strength
    );
    vec![
        heading("Moving", "KR-3 to KR-8"),
        Block::pairs([
            ("Run, charge", "Double M, before any halving."),
            ("Obstacles", "Take off their height."),
            ("Difficult", "Half M, rounded up."),
            ("Dangerous", &dangerous),
        ]),
    ]
}

fn wounding(rules: &Kr) -> Vec<Block> {
    const TOUGHNESS: u8 = 5;
    let strengths = TOUGHNESS - 4..=TOUGHNESS + 2;
    let leads = strengths
        .clone()
        .map(|strength| format!("{:+}", i16::from(strength) - i16::from(TOUGHNESS)));
    let roll = |strength| {
        let blow = Blow::new(strength, None, Amount::Fixed(1));
        needs(blow.to_wound(rules, TOUGHNESS)).replace("never", "no")
    };
    let faces = rules
        .sustained_fire
        .map(|hits| if hits.get() == 0 { "jam".into() } else { hits.to_string() });
    vec![
        heading("To wound", "2E-4"),
        Block::figures("S−T", leads, [chain(["Roll".into()], strengths.map(roll))]),
        Block::paragraph(format!(
            "A blast hits a partly covered model on {}. A sustained fire die gives {}.",
            needs(rules.partly_covered.get()),
            faces.join(", ")
        )),
    ]
}

fn vehicles(rules: &Kr) -> Vec<Block> {
    let parts = [rules.damage.drive, rules.damage.hull, rules.damage.weapon];
    let rows = (0..6)
        .map(|row| chain([(row + 1).to_string()], parts.map(|part| part[row].name().to_owned())));
    vec![
        heading("Vehicles", "2E-7"),
        Block::paragraph(
            "Roll for location. S + D6 + any Damage dice, less 1 for each full 24\", must reach \
             its armour. Then:",
        ),
        Block::figures("D6", ["Drive", "Hull", "Weapon"], rows),
    ]
}

fn deep_strike(rules: &Kr) -> Vec<Block> {
    let (dice, highest) = (rules.deep_strike_dice.pool(), rules.deep_strike_dice.botch());
    let botch = if highest == 1 { "A 1".into() } else { format!("{highest} or less") };
    let mishaps: Vec<_> =
        (1..).zip(rules.mishaps).map(|(n, it)| format!("{n}\u{a0}{}", it.text())).collect();
    vec![
        heading("Deep Strike", "KR-9, KR-10"),
        Block::paragraph(format!(
            "Scatter {dice} inches. {botch}, even with a Hit, or leaving the table, is a mishap: {}.",
            mishaps.join("; ")
        )),
    ]
}
