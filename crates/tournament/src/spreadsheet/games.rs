//! Joins the two rows of a game, in results that have a row for each player.

use std::collections::BTreeMap;

use import::Problem;

use super::line::Line;
use crate::name;

/// What the two rows of a game have in common, with its round.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum GameKey {
    Of([String; 2]),
    AtTable(usize),
}

/// Gives one line for each game. Two rows are one game if each names the other's player as its
/// opponent, or where no opponents are named, if they are at one table. A player alone has a bye.
pub(super) fn joined(
    lines: Vec<(usize, Line)>,
    problems: &mut Vec<Problem>,
    warnings: &mut Vec<Problem>,
) -> Vec<(usize, Line)> {
    let (mut joined, mut waiting) = (Vec::<(usize, Line)>::new(), BTreeMap::new());
    for (at, line) in lines {
        let Line::Game { round, table, players, result } = &line else {
            joined.push((at, line));
            continue;
        };
        let [own, other] = players.each_ref().map(|player| name::key(player));
        let (meeting, mirrored) = match *table {
            _ if !other.is_empty() => {
                (GameKey::Of([own.clone(), other.clone()]), GameKey::Of([other, own]))
            }
            Some(table) => (GameKey::AtTable(table), GameKey::AtTable(table)),
            None => {
                let problem = format!("{} has no table. Give one, or \"bye\".", players[0]);
                problems.push(Problem::at(at, problem));
                continue;
            }
        };
        let earlier = waiting.get(&(*round, mirrored)).and_then(|place| joined.get_mut(*place));
        let Some((first_at, Line::Game { players: seated, result: first, .. })) = earlier else {
            waiting.insert((*round, meeting), joined.len());
            joined.push((at, line));
            continue;
        };
        let problem = match first.with_opponents(*result) {
            _ if players[1].is_empty() && !seated[1].is_empty() => {
                format!(
                    "{} is a third player at the table of {} and {}.",
                    players[0], seated[0], seated[1]
                )
            }
            Some(both) => {
                (*first, seated[1]) = (both, players[0].clone());
                continue;
            }
            None => {
                seated[1].clone_from(&players[0]);
                format!(
                    "This row and line {first_at} give different results for {} against {}.",
                    seated[0], seated[1]
                )
            }
        };
        problems.push(Problem::at(at, problem));
    }
    let mut alone = BTreeMap::new();
    for (at, line) in &mut joined {
        if let Line::Game { round, players: [player, opponent], .. } = line
            && opponent.is_empty()
        {
            if let Some(other) = alone.insert(*round, player.clone()) {
                let warning = format!(
                    "{player} and {other} are each alone at a table in round {round}, so both have a bye."
                );
                warnings.push(Problem::at(*at, warning));
            }
            *line = Line::Bye { round: *round, player: player.clone() };
        }
    }
    joined
}
