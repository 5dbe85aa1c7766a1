//! The columns of a roster's spreadsheet, and finding them.

use army::{Category, Force, Points};

use crate::sheet::{self, Column, Row, Sheet, yes_or_no};

pub(super) const NAME: Column = Column(&[
    "name",
    "unit name",
    "card name",
    "unit",
    "units",
    "card",
    "selection",
    "squad",
    "entry",
]);
pub(super) const CATEGORY: Column = Column(&[
    "category",
    "slot",
    "force org",
    "force org slot",
    "force organisation",
    "force organization",
    "foc",
    "foc slot",
    "battlefield role",
    "role",
    "cat",
    "type",
]);
pub(super) const POINTS: Column = Column(&[
    "total points",
    "total cost",
    "total pts",
    "points",
    "pts",
    "points cost",
    "point cost",
    "cost",
    "point",
    "points value",
    "total",
]);
pub(super) const FORCE: Column =
    Column(&["force", "main/aux", "main/auxiliary", "main or aux", "main or auxiliary"]);
/// The force again, as a column of yes and no.
pub(super) const AUXILIARY: Column = Column(&["auxiliary", "aux"]);
pub(super) const SCOUTS: Column = Column(&["scouts", "scout", "has scouts"]);
pub(super) const DETACHMENT: Column = Column(&["detachment"]);
pub(super) const NOTES: Column =
    Column(&["notes", "note", "comments", "comment", "wargear", "equipment"]);

pub(super) const ALL: [Column; 8] =
    [NAME, CATEGORY, POINTS, FORCE, AUXILIARY, SCOUTS, DETACHMENT, NOTES];

/// The roster's table, if the text is one.
pub(super) fn find(text: &str) -> Option<Sheet> {
    let is_roster = |sheet: &Sheet| {
        [CATEGORY, POINTS, FORCE].iter().any(|column| sheet.place(*column).is_some())
    };
    Sheet::find(text, &ALL)
        .filter(is_roster)
        .or_else(|| sheet::splittings(text).find_map(without_headings))
}

/// Tells the columns from their cells, if most rows have a name and a standard slot.
fn without_headings(rows: Vec<Row>) -> Option<Sheet> {
    let width = rows.iter().map(|row| row.cells.len()).max()?.min(ALL.len());
    let mut places = Vec::new();
    let mut claim = |column, fits: &dyn Fn(&str) -> bool, needed: usize| {
        let count = |place: &usize| {
            rows.iter()
                .filter_map(|row| row.cells.get(*place))
                .filter(|cell| !cell.is_empty() && fits(cell))
                .count()
        };
        let free = (0..width).filter(|place| places.iter().all(|(_, taken)| taken != place));
        let place = free.rev().max_by_key(count).filter(|place| count(place) >= needed)?;
        places.push((column, place));
        Some(())
    };
    let most = rows.len() / 2 + 1;
    claim(CATEGORY, &|cell| Category::STANDARD.contains(&Category::named(cell)), most)?;
    claim(
        POINTS,
        &|cell| cell.parse::<Points>().is_ok_and(|points| points > Points::whole(20)),
        most,
    );
    claim(
        NAME,
        &|cell| {
            cell.parse::<Force>().is_err()
                && yes_or_no(cell).is_none()
                && cell.contains(char::is_alphabetic)
        },
        most,
    )?;
    claim(FORCE, &|cell| cell.parse::<Force>().is_ok(), 1);
    claim(SCOUTS, &|cell| yes_or_no(cell).is_some() && cell.parse::<Points>().is_err(), 1);
    Some(Sheet::headless(rows, places))
}
