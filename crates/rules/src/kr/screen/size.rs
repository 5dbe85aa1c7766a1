//! The room that 41kR's units take up on screen.

use army::{
    Card, Force, Roster,
    second::{Height, Sheet},
};
use effects::Ability;

use crate::{
    Terms,
    battle::size::{self, Size},
};

/// The millimetres across each of a unit's bases. They are round, and go by its kind.
pub fn base_size(sheet: &Sheet) -> u8 {
    let large = sheet.height() == Height::Towering;
    match &sheet.vehicle {
        _ if sheet.has(Ability::Bike) || (sheet.has(Ability::Bulky) && !large) => 40,
        Some(vehicle) if vehicle.speeds.is_some() => 90,
        _ if large => 60,
        _ => 25,
    }
}

/// Each limit that an army is past, as a sentence. There are none in a game with miniatures.
pub(crate) fn size_problems(roster: &Roster, terms: &Terms) -> Vec<String> {
    let size = |unit: Sheet| Size {
        models: unit.models.len(),
        base_mm: base_size(&unit),
        weapons: unit.models.chunk_by(|a, b| a == b).map(|alike| alike[0].weapons.len()).sum(),
    };
    let units = roster.force(Force::Main).flat_map(Card::all_units).filter(|_| terms.screen);
    let units = units.filter_map(|unit| Sheet::read(unit, &terms.house.kr.special_rules).ok());
    size::problems(&Vec::from_iter(units.map(size)), terms)
}
