//! FB-10: Infiltrators, and then Scouts.

use engine::{Ask, Choice, Input, Table};
use serde::{Deserialize, Serialize};

use super::{Step, landing};
use crate::{
    Edition, Outcome, Played,
    battle::{Battle, field},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EarlyMove {
    Infiltrate,
    Scout,
}

pub(super) fn make<T: Table>(
    battle: &Battle,
    kind: EarlyMove,
    moved: &[usize],
    table: &mut T,
) -> Played<T> {
    let house = &battle.terms.house.fog_bank;
    let (unseen, seen) = (house.infiltrate_gap.inches(), house.infiltrate_gap_in_sight.inches());
    let scout_gap = match battle.terms.edition {
        Edition::Sixth => battle.terms.house.sixth.scout_gap.inches(),
        Edition::Fourth | Edition::Kr => house.enemy_gap.inches(),
    };
    let (ask, next) = match kind {
        EarlyMove::Infiltrate => (
            Ask::anyone("infiltrators", "Infiltrators set up again").help(format!(
                "More than {unseen} from every enemy if unseen, and otherwise more than {seen}."
            )),
            Some(Step::EarlyMoves(EarlyMove::Scout, Vec::new())),
        ),
        EarlyMove::Scout => (
            Ask::anyone("scouts", "Scouts make their early moves").help(format!(
                "Where the usual conditions are met, ending more than {scout_gap} from every enemy."
            )),
            None,
        ),
    };
    let units = &battle.field.units;
    let movers = units.iter().enumerate().filter(|(index, _)| !moved.contains(index)).map(
        |(index, unit)| {
            (
                Some((index, unit)),
                Choice::new(index, format!("Move {}", unit.name)).group(battle.name(unit.seat)),
            )
        },
    );
    let options =
        [(None, Choice::new("done", "Done, or there are none"))].into_iter().chain(movers);
    let Some((index, unit)) = table.ask(ask.rule("FB-10").with(Input::one(options)))? else {
        return Ok(Outcome::nothing().then_all(next));
    };

    let (start, radius) = (unit.disc.centre, unit.disc.radius);
    let room = |gap| landing::room(battle, unit.seat, radius, gap, Some(index));
    let area = match kind {
        EarlyMove::Infiltrate => room(unseen),
        EarlyMove::Scout => {
            room(scout_gap).within("where it stands", start, house.scout_move.inches())
        }
    };
    let ask = Ask::seat(unit.seat, "early-move", format!("Move {}", unit.name)).rule("FB-10");
    let to = match area.legal_spot_near(start) {
        Some(_) => Some(table.ask(ask.with(Input::spot(area, start)))?),
        None => table.ask(
            ask.help("No spot is far enough from the enemy.")
                .with(Input::confirm("It stays").map(|()| None)),
        )?,
    };
    Ok(Outcome::nothing()
        .and_all(to.map(|to| field::Fact::UnitMoved { index, to }))
        .then(Step::EarlyMoves(kind, [moved, &[index]].concat())))
}
