//! How large an army may be on screen, so that it has room to stand and its battle takes seconds.
//!
//! Each player has an equal share of each limit, so a list can be judged without seeing the others.

use army::{
    Card, Force, Roster,
    second::{Height, Sheet},
};
use effects::Ability;

use crate::Terms;

/// The most models in one battle.
const MOST_MODELS: usize = 1000;
/// The most units in one battle. Each one weighs every other, so they cost more than models do.
pub(super) const MOST_UNITS: usize = 120;
/// The most weapons in one battle, as [`weapons`] counts them. A bot works out the odds of each
/// against every enemy unit.
const MOST_WEAPONS: usize = 2000;
/// The square inches that each army's bases must be allowed, which is enough for one squad.
const LEAST_ROOM: usize = 10;

/// The square inches that one army's bases may cover. All together may cover a third of the table.
fn room(terms: &Terms) -> usize {
    let table = terms.table.width().hundredths() * terms.table.depth().hundredths() / 10_000;
    table as usize / 3 / terms.players.len().max(1)
}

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

/// The square inches that some units' bases cover, rounded up.
fn footprint(units: &[Sheet]) -> usize {
    let of_base = |unit| std::f64::consts::PI * (f64::from(base_size(unit)) / 2.0 / 25.4).powi(2);
    units.iter().map(|unit| of_base(unit) * unit.models.len() as f64).sum::<f64>().ceil() as usize
}

/// A unit's weapons, counting each once for each kind of model that carries it.
fn weapons(unit: &Sheet) -> usize {
    unit.models.chunk_by(|a, b| a == b).map(|alike| alike[0].weapons.len()).sum()
}

/// Whether the table has room for even a small army for each player.
pub(crate) fn check_room(terms: &Terms) -> Result<(), String> {
    match room(terms) < LEAST_ROOM {
        true => Err(format!("on screen each player needs {} square inches", LEAST_ROOM * 3)),
        false => Ok(()),
    }
}

/// Each limit that an army is past, as a sentence. There are none in a game with miniatures.
pub(crate) fn size_problems(roster: &Roster, terms: &Terms) -> Vec<String> {
    if !terms.screen {
        return Vec::new();
    }
    let units = roster.force(Force::Main).flat_map(Card::all_units);
    let units: Vec<_> =
        units.filter_map(|unit| Sheet::read(unit, &terms.house.kr.special_rules).ok()).collect();
    let players = terms.players.len().max(1);
    let too_many = |(count, what, most): (usize, &str, usize)| {
        let share = most / players;
        (count > share).then(|| {
            format!(
                "The army has {count} {what}; on screen the limit is {share} for each of {players} players."
            )
        })
    };
    let (covered, room) = (footprint(&units), room(terms));
    let crowded = (covered > room).then(|| {
        format!(
            "The army's bases cover {covered} square inches; on a table {} the limit is {room} for \
             each of {players} players. Use a larger table, or fewer models.",
            terms.table
        )
    });
    let counts = [
        (units.iter().map(|unit| unit.models.len()).sum(), "models", MOST_MODELS),
        (units.len(), "units", MOST_UNITS),
        (
            units.iter().map(weapons).sum(),
            "weapons, counting each once for each kind of model that carries it",
            MOST_WEAPONS,
        ),
    ];
    counts.into_iter().filter_map(too_many).chain(crowded).collect()
}
