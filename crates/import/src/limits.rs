//! How much a file may hold. Each limit is far above any real list.

use army::{Card, Change, Points, Roster};

use crate::{Problem, Rejected};

/// The size of a file as it is handed in.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// The size of a file once taken out of a zip.
pub const MAX_UNZIPPED_BYTES: usize = 16 << 20;
/// How many zips may lie one inside another.
pub const MAX_ZIP_DEPTH: usize = 3;
/// How deep forces and selections may nest.
pub const MAX_DEPTH: usize = 32;
/// The selections, profiles and rules of a list builder's file, or the lines of a typed list or
/// spreadsheet.
pub const MAX_ENTRIES: usize = 20_000;
/// The selections that make up one card.
pub const MAX_SELECTIONS: usize = 1000;
/// The different names among those selections and their profiles.
pub const MAX_NAMES: usize = 250;
/// The sheets of a workbook.
pub const MAX_SHEETS: usize = 100;
/// The cells of a workbook, with the blank ones that lie before those in use.
pub const MAX_CELLS: usize = 1_000_000;
/// The words and numbers of a typed or pasted list.
pub const MAX_TEXT_WORDS: usize = 100_000;
/// The profiles of one selection.
pub const MAX_PROFILES: usize = 200;
/// The detachments of one list.
pub const MAX_DETACHMENTS: usize = 100;
/// The cards of one roster, both forces together.
pub const MAX_CARDS: usize = 500;
/// The models of one roster, both forces together.
pub const MAX_MODELS: u32 = 10_000;

pub(crate) fn too_large(what: &str, limit: usize) -> Rejected {
    Rejected::because(format!("{what} is larger than the limit of {} MB.", limit >> 20))
}

pub(crate) fn too_deep() -> Rejected {
    Rejected::because(format!(
        "The list nests its entries more than {MAX_DEPTH} deep, which is the limit."
    ))
}

/// Fails if the list has more than `limit` of `what`.
pub(crate) fn at_most(limit: usize, what: &str, count: usize) -> Result<(), Rejected> {
    if count > limit {
        return Err(Rejected::because(format!(
            "The list has more than {limit} {what}, which is the limit."
        )));
    }
    Ok(())
}

pub(crate) fn check_profiles(count: usize) -> Result<(), Rejected> {
    at_most(MAX_PROFILES, "profiles on one selection", count)
}

/// Checks what every roster must satisfy, whatever it was read from.
pub(crate) fn check(roster: &Roster) -> Result<(), Rejected> {
    let mut problems: Vec<_> = roster.cards.iter().filter_map(impossible_cost).collect();
    let cards = roster.cards.len();
    if cards == 0 {
        problems.push("The list has nothing in it.".to_owned());
    }
    if cards > MAX_CARDS {
        problems.push(format!("The list has {cards} cards; the limit is {MAX_CARDS}."));
    }
    let groups = roster.cards.iter().flat_map(Card::all_units).flat_map(|unit| &unit.models);
    let models: u64 = groups.map(|model| u64::from(model.count.max(1))).sum();
    if models > u64::from(MAX_MODELS) {
        problems.push(format!("The list has {models} models; the limit is {MAX_MODELS}."));
    }
    Rejected::if_any(problems.into_iter().map(Problem::new).collect())
}

/// Says what is wrong with a card's cost, if no card could have it.
pub(crate) fn impossible_cost(card: &Card) -> Option<String> {
    let (name, points) = (&card.name, card.points?);
    let mut shares = card.riders.iter().map(|rider| rider.points).chain([points]);
    if points < Points::ZERO {
        Some(format!("{name} costs {points} points, and a card cannot cost less than nothing."))
    } else if shares.any(|share| Points::try_from(share.as_f64()).is_err()) {
        Some(format!("{name} costs more than the limit of {} points.", Points::LIMIT))
    } else {
        None
    }
}

/// Takes out the answers to guesses that would cost more than any card may.
pub(crate) fn drop_impossible_answers(roster: &mut Roster) {
    let is_too_dear = |points: Points| Points::try_from(points.as_f64()).is_err();
    let is_impossible = |change: &Change| match change {
        Change::AddPoints { points }
        | Change::Cost { points }
        | Change::Detach { points, .. }
        | Change::Move { points, .. } => is_too_dear(*points),
        Change::Add { card } => card.points.is_some_and(is_too_dear),
        _ => false,
    };
    for guess in &mut roster.guesses {
        guess.others.retain(|other| !other.changes.iter().any(is_impossible));
    }
}
