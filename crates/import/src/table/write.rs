//! A roster as a spreadsheet.

use army::{Card, Detachment, Roster};

use crate::sheet::{self, as_text};

/// A row for each card, with its name, slot, cost, force and Scouts mark. Detachments and notes
/// get a column if any card has one. Units and riders are left out; their points are not.
///
/// A name that starts like a formula stays text in a spreadsheet, and reads back unchanged.
pub fn to_csv(roster: &Roster) -> String {
    type Cell = fn(&Card) -> String;
    let always: [(&str, Cell); 5] = [
        ("name", |card| as_text(&card.name)),
        ("category", |card| card.category.to_string()),
        ("points", |card| card.points.map(|points| points.to_string()).unwrap_or_default()),
        ("force", |card| card.force.key().to_owned()),
        ("scouts", |card| if card.scouts { "yes" } else { "" }.to_owned()),
    ];
    let if_used: [(&str, Cell); 2] = [
        ("detachment", |card| {
            if card.detachment == Detachment::Allied { "allied" } else { "" }.to_owned()
        }),
        ("notes", |card| as_text(&card.notes)),
    ];
    let is_used = |(_, cell): &(&str, Cell)| roster.cards.iter().any(|card| !cell(card).is_empty());
    let columns: Vec<_> = always.into_iter().chain(if_used.into_iter().filter(is_used)).collect();

    let header = columns.iter().map(|(heading, _)| (*heading).to_owned()).collect();
    let rows = roster.cards.iter().map(|card| columns.iter().map(|(_, cell)| cell(card)).collect());
    sheet::write([header].into_iter().chain(rows))
}
