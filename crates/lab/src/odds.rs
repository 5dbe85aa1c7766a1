//! The plain odds of the rules, with no Order given.

use dice::Distribution;
use rules::{
    house::Kr,
    kr::{Blow, Body, Cover, Fighter, Test, Watch},
    odds::kr::{self, Aim, Attempt, Pair, Rival},
};

use crate::{
    Figure::{self, Blank, Chance, Gain},
    Grid, Subject,
    grid::{covers, numbers},
};

/// Tables for hitting, wounding, saving, hand-to-hand, Orders, casting and Deep Strike.
pub fn odds(rules: &Kr) -> Vec<Grid> {
    let tables = [cells, hitting, modified, wounding, saving, fighting, ordering, casting, landing];
    tables.iter().map(|table| table(rules)).collect()
}

/// The chance that one shot hits.
pub(crate) fn to_hit(rules: &Kr, bs: u8, cover: Cover, modifier: i8) -> f64 {
    kr::hits(rules, bs, cover, modifier, Watch::default()).chance(|shot| shot.hits > 0)
}

/// The chance that some hits fell a model.
pub(crate) fn to_fell(rules: &Kr, blow: Blow, hits: u16, body: Body) -> f64 {
    kr::wounds_left(rules, blow, hits, body).chance(|left| *left == 0)
}

fn blow(strength: u8) -> Blow {
    Blow::of(&Subject::default().rifle(), strength)
}

fn cells(rules: &Kr) -> Grid {
    let cell =
        |bs: u8, cover| Figure::Text(rules.to_hit.row(cover)[usize::from(bs - 1)].to_string());
    Grid::of("BS", numbers("", 1..=10), covers(), cell).named(
        "to-hit-table",
        "The to-hit table",
        "The roll needed, and any second number for a miss (KR-13).",
    )
}

fn hitting(rules: &Kr) -> Grid {
    Grid::of("BS", numbers("", 1..=10), covers(), |bs, cover| Chance(to_hit(rules, bs, cover, 0)))
        .named("to-hit", "Hitting", "The chance that a shot hits, with no modifier.")
}

fn modified(rules: &Kr) -> Grid {
    let by = &rules.modifiers;
    let modifiers = [
        ("Large", by.large),
        ("Massed", by.massed),
        ("Pinned", by.pinned),
        ("Short range", by.short_range),
        ("Dispersed", by.dispersed),
        ("Fast", by.fast),
        ("Very fast", by.very_fast),
        ("Fleeting", by.fleeting),
        ("Ducking", by.duck_and_cover),
    ];
    let rows = modifiers.map(|(name, by)| (name.to_owned(), by.get())).into();
    Grid::of("Target", rows, numbers("BS", 2..=5), |by, bs| {
        Chance(to_hit(rules, bs, Cover::Open, by))
    })
    .named(
        "modifiers",
        "Modifiers",
        "The chance that a shot hits in the open, with one modifier.",
    )
}

fn wounding(rules: &Kr) -> Grid {
    let chance = |strength, toughness| {
        Chance(to_fell(rules, blow(strength), 1, Body { toughness, armour: None, ..Subject::BODY }))
    };
    Grid::of("S", numbers("", 1..=10), numbers("T", 3..=6), chance).named(
        "to-wound",
        "Wounding",
        "The chance that a hit wounds.",
    )
}

fn saving(rules: &Kr) -> Grid {
    let saves =
        (2..=6).map(|needs| (format!("{needs}+"), Some(needs))).chain([("None".into(), None)]);
    let chance = |needs: Option<u8>, cover: Cover| {
        let armour = needs.map(|needs| army::second::Armour { needs, on_two_dice: false });
        let blow = blow(Subject::BODY.toughness).against_bonus(rules.cover_bonus(cover));
        Chance(to_fell(rules, blow, 1, Body { armour, ..Subject::BODY }))
    };
    Grid::of("Save", saves.collect(), covers(), chance).named(
        "saves",
        "Armour and cover",
        "The chance that a hit of the target's own Toughness wounds and is not saved.",
    )
}

fn fighting(rules: &Kr) -> Grid {
    let leads = (-3..=3).map(|lead: i8| (format!("{lead:+}"), lead)).collect();
    let net_hits = |lead, attacks| {
        let enemy = Fighter { ws: 4, initiative: 3, attacks, ..Fighter::default() };
        let pair = Pair([
            Fighter { ws: enemy.ws.saturating_add_signed(lead), charging: true, ..enemy },
            enemy,
        ]);
        let hits: Distribution<_> = kr::exchange(rules, &pair, &kr::throws(&pair));
        Gain(hits.mean(|&[landed, taken]| f64::from(landed) - f64::from(taken)))
    };
    Grid::of("WS lead", leads, numbers("A", 1..=4), net_hits).named(
        "hand-to-hand",
        "Hand-to-hand",
        "Hits that a charger lands, less those it takes, with equal Initiative and Attacks.",
    )
}

fn ordering(rules: &Kr) -> Grid {
    let losses = ["None lost", "¼ lost", "½ lost", "¾ lost"].map(String::from).into_iter().zip(0..);
    let chance = |leadership, quarters| {
        // Any Order that is not banned has the same test.
        let orders = rules.drills.all().filter(|drill| !drill.is_reaction());
        let soldiers = Subject { leadership, ..Subject::default() };
        let test = orders.filter_map(|order| soldiers.test(rules, order, quarters).ok()).next();
        Chance(test.map_or(0.0, Test::chance))
    };
    Grid::of("Ld", numbers("", 5..=10), losses.collect(), chance).named(
        "orders",
        "Getting an Order",
        "The chance that Soldiers pass the test.",
    )
}

fn casting(rules: &Kr) -> Grid {
    let rival = |wounds_lost| Some(Rival { wounds_lost, rerolls: false });
    let rivals = vec![
        ("No rival".into(), None),
        ("Rival".into(), rival(0)),
        ("Hurt rival".into(), rival(1)),
    ];
    let chance = |leadership, rival| {
        Chance(kr::cast(rules, Attempt { leadership, rival, ..Attempt::default() }).affects_model)
    };
    Grid::of("Ld", numbers("", 5..=10), rivals, chance).named(
        "casting",
        "Casting",
        "The chance that a first try is cast, not nullified, and not resisted by an enemy model.",
    )
}

fn landing(rules: &Kr) -> Grid {
    let gaps = [1, 3, 6, 9, 12].map(|gap| (format!("{gap}\""), gap)).into();
    let columns = vec![("One edge".into(), false), ("Two edges".into(), true)];
    let chance = |gap: u8, cornered| {
        let aim = Aim::read("72x48", &format!("{gap},{}", if cornered { gap } else { 24 }));
        aim.map_or(Blank, |aim| Chance(kr::deep_strike(rules, aim).mishap))
    };
    Grid::of("Distance", gaps, columns, chance).named(
        "deep-strike",
        "Deep Strike",
        "The chance of a mishap, aiming near the table's edges.",
    )
}
