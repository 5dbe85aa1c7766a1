//! Tells the columns of a table without headings from their cells.

use std::ops::Range;

use army::{Category, Force, Points};

use super::columns::{CATEGORY, FORCE, NAME, POINTS, QUANTITY, SCOUTS, TOTAL};
use crate::sheet::{Row, Sheet, yes_or_no};

/// Such a table is only looked at so far across.
const WIDEST: usize = 8;

/// The table, if most rows have a name and a standard slot.
pub(super) fn table(rows: &[Row]) -> Option<Sheet> {
    let width = rows.iter().map(|row| row.cells.len()).max()?.min(WIDEST);
    let mut places = Vec::new();
    let mut claim = |column, among: Range<usize>, fits: fn(&str) -> bool, needed: usize| {
        let count = |place: &usize| {
            let cells = rows.iter().filter_map(|row| row.cells.get(*place));
            cells.filter(|cell| !cell.is_empty() && fits(cell)).count()
        };
        let free = among.filter(|place| places.iter().all(|(_, taken)| taken != place));
        let place = free.rev().max_by_key(count).filter(|place| count(place) >= needed)?;
        places.push((column, place));
        Some(place)
    };
    let most = rows.len() / 2 + 1;
    claim(CATEGORY, 0..width, |cell| Category::STANDARD.contains(&Category::named(cell)), most)?;
    if let Some(points) = claim(POINTS, 0..width, is_cost, most) {
        claim(TOTAL, points + 1..width, is_cost, most);
        claim(QUANTITY, 0..points, |cell| matches!(cell.parse(), Ok(1..=50_u8)), most);
    }
    claim(NAME, 0..width, is_name, most)?;
    claim(FORCE, 0..width, |cell| cell.parse::<Force>().is_ok(), 1);
    claim(SCOUTS, 0..width, |cell| yes_or_no(cell).is_some() && cell.parse::<Points>().is_err(), 1);
    Some(Sheet::headless(rows, places))
}

fn is_cost(cell: &str) -> bool {
    cell.parse::<Points>().is_ok_and(|points| points > Points::whole(20))
}

fn is_name(cell: &str) -> bool {
    cell.parse::<Force>().is_err()
        && yes_or_no(cell).is_none()
        && cell.contains(char::is_alphabetic)
}
