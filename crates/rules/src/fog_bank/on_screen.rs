//! On screen, the board answers what players with miniatures are asked.

use dice::Seat;

use super::{Drop, Step, objectives};
use crate::{Outcome, Parts, battle::Battle};

/// FB-8: a drop whose size is not yet known is landed again with that, and then unpacked.
pub(super) fn measure_drop(
    battle: &Battle,
    parts: &Parts,
    seat: Seat,
    drop: &Drop,
) -> Option<Outcome> {
    let patrol = drop.patrol.filter(|_| battle.terms.screen && drop.base.is_none())?;
    let (models, base, unpack) = parts.drop_of(battle, patrol)?;
    let measured = Drop { models: Some(models), base: Some(base), ..drop.clone() };
    Some(Outcome::nothing().then(Step::Land(seat, measured)).then(unpack))
}

/// FB-12.
pub(super) fn reckon(battle: &Battle, parts: &Parts) -> Outcome {
    let board = parts.survey(battle);
    let holder = |(number, at)| {
        let near = board.around(at, battle.terms.house.fog_bank.objective_reach.inches());
        let mut sides = near
            .filter(|it| it.scores && battle.takes_turns(it.owner))
            .map(|it| battle.side(it.owner));
        (number, sides.next().filter(|first| sides.all(|side| side == *first)))
    };
    objectives::conclude(battle, battle.markers_in_play().map(holder))
}
