//! Giving each game a table.

use dice::Seeded;

use super::{History, matching};
use crate::PlayerId;

/// Puts games, given from the leaders down, in the order of their tables. As few players as
/// possible return to a table, and otherwise each game stays as near its place as it can.
pub(super) fn assign(
    games: Vec<[PlayerId; 2]>,
    history: &History,
    dice: &mut Seeded,
) -> Vec<[PlayerId; 2]> {
    let count = games.len();
    let returning = (count as i128).pow(3);
    // Games are numbered first, and tables after them.
    let cost = |game: usize, table: usize| {
        let (players, table) = (games.get(game)?, table.checked_sub(count)?);
        let distance = Some(game.abs_diff(table)).filter(|it| *it <= history.reach())?;
        let visits: usize = players.iter().map(|player| history.visits(*player, table + 1)).sum();
        Some(returning * visits as i128 + (distance as i128).pow(2))
    };
    let mut matched = matching::cheapest(2 * count, cost, dice);
    matched.sort_unstable_by_key(|(_, table)| *table);
    matched.into_iter().map(|(game, _)| games[game]).collect()
}
