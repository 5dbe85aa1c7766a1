//! Odds as tables and charts, for people.

use itertools::{Itertools, chain};
use rules::odds::{Counts, IntelligenceOdds, RoundOdds, ShootOdds, kr::MeleeOdds, percent};

use crate::terminal::table;

/// How long the bar of a certainty is.
const FULL_BAR: f64 = 40.0;

fn bar(chance: f64) -> String {
    "█".repeat((chance * FULL_BAR).round() as usize)
}

/// Their losses, and then each thing that there is to add, once.
pub(super) fn volleys(targets: &[String], odds: &[ShootOdds]) -> String {
    chain([losses(targets, odds)], odds.iter().flat_map(ShootOdds::notes)).unique().join("\n")
}

fn losses(targets: &[String], odds: &[ShootOdds]) -> String {
    if let [ShootOdds { vehicle: Some(vehicle), .. }] = odds {
        return chances(vehicle.rows());
    }
    let columns: Vec<_> = odds.iter().map(|odds| &odds.casualties).collect();
    let rows = Counts::chart(&columns).into_iter();
    if let [only] = odds {
        let rows = rows.flat_map(|row| {
            let (chance, at_least) = *row.cells.first()?;
            Some(vec![row.label, percent(chance), percent(at_least), bar(chance)])
        });
        let (models, wounds) = (only.casualties.mean(), only.wounds.mean());
        let chart = table(["Casualties", "Chance", "At least", ""], rows);
        return format!("{chart}\nOn average: {models:.2} casualties, from {wounds:.2} wounds.");
    }
    let rows = rows.map(|row| {
        chain([row.label], row.cells.iter().map(|(_, at_least)| percent(*at_least))).collect()
    });
    let means = chain(["Average".into()], columns.iter().map(|it| format!("{:.2}", it.mean())));
    let headings = ["Casualties, at least"].into_iter().chain(targets.iter().map(String::as_str));
    table(headings, rows.chain([means.collect()])).to_string()
}

pub(super) fn round(odds: &RoundOdds) -> String {
    let rows = odds
        .rows()
        .map(|(label, [first, second])| vec![label.into(), percent(first), percent(second)]);
    table(["After one round", "First", "Second"], rows).to_string()
}

pub(super) fn intelligence(odds: &IntelligenceOdds) -> String {
    let rows = odds.cards.iter().map(|card| {
        vec![card.name.clone(), card.category.to_string(), percent(card.seen), percent(card.hunted)]
    });
    let cards = table(["Card", "Slot", "Seen, picking at random", "If hunted"], rows);
    format!("{cards}\nThe average roll is {:.2}.", odds.roll.mean())
}

pub(super) fn chances(rows: Vec<(&str, f64)>) -> String {
    let rows =
        rows.into_iter().map(|(label, chance)| vec![label.into(), percent(chance), bar(chance)]);
    table(["Result", "Chance", ""], rows).to_string()
}

pub(super) fn melee(MeleeOdds { first_hits, second_hits }: &MeleeOdds) -> String {
    let rows = Counts::chart(&[first_hits, second_hits]).into_iter().map(|row| {
        let cells = row.cells.iter().flat_map(|&(chance, _)| [percent(chance), bar(chance / 2.0)]);
        [row.label].into_iter().chain(cells).collect()
    });
    let chart = table(["Hits", "First", "", "Second", ""], rows);
    format!("{chart}\nOn average: {:.2} hits against {:.2}.", first_hits.mean(), second_hits.mean())
}
