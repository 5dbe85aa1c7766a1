//! On screen, the board answers what players with miniatures are asked.

use dice::Seat;

use super::{Drop, Step, objectives};
use crate::{
    Outcome,
    kr::screen::{self, Screen},
};

/// FB-8: a drop whose size is not yet known is landed again with that, and then unpacked.
pub(super) fn measure_drop(screen: Screen<'_>, seat: Seat, drop: &Drop) -> Option<Outcome> {
    let patrol = drop.patrol.filter(|_| drop.base.is_none())?;
    let outside = screen.members(patrol).next()?;
    let (models, base) = (outside.strength() as u16, screen.ground.stand(outside.id).radius * 2);
    let measured = Drop { models: Some(models), base: Some(base), ..drop.clone() };
    Some(Outcome::nothing().then(Step::Land(seat, measured)).then(screen::Step::Unpack(patrol)))
}

/// FB-12.
pub(super) fn reckon(screen: Screen<'_>) -> Outcome {
    let battle = screen.skirmish.battle;
    let holder = |(number, at)| {
        let squads = screen.around(at, battle.terms.house.fog_bank.objective_reach.inches());
        let mut sides = squads
            .filter(|unit| unit.scores() && battle.takes_turns(unit.owner()))
            .map(|unit| battle.side(unit.owner()));
        (number, sides.next().filter(|first| sides.all(|side| side == *first)))
    };
    objectives::conclude(battle, battle.markers_in_play().map(holder))
}
