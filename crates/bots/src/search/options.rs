//! The stances that a search chooses among.

use board::Point;
use rules::{Outset, Stance, battle::Goal, combat::UnitId};

use crate::judgement::{apart, inside, length};

/// How many of the mission's spots a unit considers making for.
const SPOTS: usize = 3;
/// No unit is taken to go farther than this in a turn.
const FASTEST: f32 = 18.0;

/// Every stance but the usual, for each unit in turn.
pub(super) fn options(outset: &Outset) -> Vec<(UnitId, Stance)> {
    let own = outset.friends.iter().flat_map(|&(unit, at)| {
        let moods = [Stance::Pressing, Stance::Wary, Stance::Holding, Stance::Dutiful];
        let spots = at.map(|at| spots(outset, at)).unwrap_or_default();
        let mut all =
            Vec::from_iter(moods.into_iter().chain(spots.into_iter().map(Stance::MakingFor)));
        // The spot that it set off for may no longer be among the nearest.
        let last = outset.stances.iter().find(|it| it.0 == unit).map(|it| it.1);
        all.extend(last.filter(|it| *it != Stance::Usual && !all.contains(it)));
        all.into_iter().map(move |it| (unit, it))
    });
    own.chain(outset.enemies.iter().map(|it| (*it, Stance::Hunted))).collect()
}

/// The nearest spots that either side's mission turns on, of those that a unit might get to.
fn spots(outset: &Outset, from: Point) -> Vec<Point> {
    let within = |zone| inside(zone, outset.table, from, length(3.0));
    let mut spots = Vec::new();
    for goal in &outset.goals {
        match goal {
            Goal::Control { markers, .. }
            | Goal::Demolish { markers, .. }
            | Goal::Rescue { markers, .. }
            | Goal::Fetch { markers, .. } => spots.extend(markers),
            Goal::Occupy { zone, .. } | Goal::Raid { zone, .. } | Goal::Defend { zone, .. } => {
                spots.push(within(*zone));
            }
            Goal::Slay { .. } | Goal::Cripple { .. } | Goal::Casualties(_) => {}
        }
    }
    spots.extend(outset.enemy_zone.map(within));
    spots.retain(|it| apart(from, *it) < FASTEST * (f32::from(outset.turns_left) + 0.5));
    spots.sort_by_key(|it| (it.distance_squared(from), it.x, it.y));
    spots.dedup();
    spots.truncate(SPOTS);
    spots
}
