//! FB-2 and FB-12: placing the objectives, and scoring them.

use board::Inches;
use dice::{Purpose, Seat};
use engine::{Ask, Choice, Input, Table};

use super::{Step, landing};
use crate::{
    Outcome, Played,
    battle::{
        Battle, RollOff, field,
        score::{Award, Reason, Vp},
    },
};

/// An objective is taken to stand on a 40 mm base.
pub(super) const RADIUS: Inches = Inches::from_mm(20);

pub(super) fn order<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const ORDER: Purpose =
        Purpose::new("objective-order", "Roll off for the order of objectives").rule("FB-2");
    let ask = Ask::anyone("objective-order", "Each player places an objective").rule("FB-2");
    let options = [
        (false, Choice::new("listed", "In the order listed")),
        (true, Choice::new("roll", "Roll off for the order")),
    ];
    let order = match battle.terms.screen || table.ask(ask.with(Input::one(options)))? {
        true => RollOff::new(battle, &ORDER, battle.seats()).order(table)?,
        false => battle.seats().collect(),
    };
    let scatters = (1..=order.len() as u8).map(Step::ScatterObjective);
    Ok(Outcome::nothing()
        .then_all(order.into_iter().map(Step::PlaceObjective).chain(scatters))
        .then(Step::MoveObjectives))
}

pub(super) fn place<T: Table>(battle: &Battle, owner: Seat, table: &mut T) -> Played<T> {
    let (size, reach) = (battle.terms.table, battle.terms.house.fog_bank.objective_radius.inches());
    let placed = battle.field.markers.len();
    let ask = Ask::seat(owner, "objective", format!("Place objective {}", placed + 1))
        .help(format!("Within {reach} of the centre, and as near to the others as you like."))
        .rule("FB-2");
    // If impassable terrain fills the middle of the table, any open ground will do.
    let ground = battle.field.ground(battle, RADIUS);
    let areas = [ground.clone().within("the centre", size.centre(), reach), ground];
    let at = match areas.into_iter().find(|area| battle.terms.map && area.has_room()) {
        Some(area) => Some(table.ask(ask.with(Input::spot(area, landing::spread(size, placed))))?),
        None => table.ask(ask.with(Input::confirm("It is placed").map(|()| None)))?,
    };
    Ok(Outcome::of(field::Fact::MarkerPlaced { owner, at }))
}

pub(super) fn reckon<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let house = &battle.terms.house.fog_bank;
    let fields = battle.holder_fields(battle.field.markers.iter().map(|it| (it.number, None)));
    let ask = Ask::anyone("reckon", "Who holds each objective?")
        .help(format!(
            "Whoever alone has a scoring model within {}.",
            house.objective_reach.inches()
        ))
        .rule("FB-12");
    Ok(conclude(battle, table.ask(ask.with(fields.submit("Finish the game")))?))
}

/// Ends the game, given who holds each objective.
pub(super) fn conclude(
    battle: &Battle,
    held: impl IntoIterator<Item = (u8, Option<Seat>)>,
) -> Outcome {
    let vp = Vp::whole(battle.terms.house.fog_bank.objective_vp.get().into());
    let award = |(number, by): (u8, Option<Seat>)| {
        Some(Award::new(by?, vp, Reason::Marker(number), "FB-12"))
    };
    Outcome::of(battle.verdict(held.into_iter().filter_map(award).collect(), Vp::ZERO, "FB-12"))
}
