//! How large an army may be on screen, so that it has room to stand and its battle takes seconds.
//!
//! Each player has an equal share of each limit, so a list can be judged without seeing the others.

use super::Terms;

/// The most models in one battle.
const MOST_MODELS: usize = 1000;
/// The most units in one battle. Each one weighs every other, so they cost more than models do.
pub(crate) const MOST_UNITS: usize = 120;
/// The most weapons in one battle. A bot works out the odds of each against every enemy unit.
const MOST_WEAPONS: usize = 2000;
/// The square inches that each army's bases must be allowed, which is enough for one squad.
const LEAST_ROOM: usize = 10;

/// What one unit takes up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Size {
    pub(crate) models: usize,
    pub(crate) base_mm: u8,
    /// Each is counted once for each kind of model that carries it.
    pub(crate) weapons: usize,
}

impl Size {
    /// The square inches that its bases cover.
    fn footprint(&self) -> f64 {
        std::f64::consts::PI * (f64::from(self.base_mm) / 2.0 / 25.4).powi(2) * self.models as f64
    }
}

/// The square inches that one army's bases may cover. All together may cover a third of the table.
fn room(terms: &Terms) -> usize {
    let table = terms.table.width().hundredths() * terms.table.depth().hundredths() / 10_000;
    table as usize / 3 / terms.players.len().max(1)
}

/// Whether the table has room for even a small army for each player.
pub(crate) fn check_room(terms: &Terms) -> Result<(), String> {
    match room(terms) < LEAST_ROOM {
        true => Err(format!("on screen each player needs {} square inches", LEAST_ROOM * 3)),
        false => Ok(()),
    }
}

/// Each limit that an army of some units is past, as a sentence.
pub(crate) fn problems(units: &[Size], terms: &Terms) -> Vec<String> {
    let players = terms.players.len().max(1);
    let too_many = |(count, what, most): (usize, &str, usize)| {
        let share = most / players;
        (count > share).then(|| {
            format!(
                "The army has {count} {what}; on screen the limit is {share} for each of {players} players."
            )
        })
    };
    let (covered, room) =
        (units.iter().map(Size::footprint).sum::<f64>().ceil() as usize, room(terms));
    let crowded = (covered > room).then(|| {
        format!(
            "The army's bases cover {covered} square inches; on a table {} the limit is {room} for \
             each of {players} players. Use a larger table, or fewer models.",
            terms.table
        )
    });
    let counts = [
        (units.iter().map(|unit| unit.models).sum(), "models", MOST_MODELS),
        (units.len(), "units", MOST_UNITS),
        (
            units.iter().map(|unit| unit.weapons).sum(),
            "weapons, counting each once for each kind of model that carries it",
            MOST_WEAPONS,
        ),
    ];
    counts.into_iter().filter_map(too_many).chain(crowded).collect()
}
