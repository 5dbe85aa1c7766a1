//! FB-3: whose drop is next, and what they drop.

use army::{Role, Unit};
use dice::Seat;
use engine::{Ask, Choice, Input, Table};
use serde::{Deserialize, Serialize};

use super::{Fact, FogBank, Step};
use crate::{
    Outcome, Played,
    battle::{Battle, Face, Place, Placed, Status},
};

/// More drops than any army has.
const MOST_DROPS: usize = 50;
/// How many drops are suggested to a player who has no list.
const USUAL_DROPS: usize = 3;

/// What is put down in one drop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drop {
    /// What anyone may call it once it is down.
    pub name: String,
    /// Whether it has a facing. A list of names and points does not say.
    pub vehicle: Option<bool>,
    pub models: Option<u16>,
    pub patrol: Option<Patrol>,
}

/// One of the drops on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patrol(pub Place, pub usize);

impl FogBank {
    pub(super) fn drop<T: Table>(&self, battle: &Battle, from: Seat, table: &mut T) -> Played<T> {
        let order = &battle.turns.order;
        let mut round = order
            .iter()
            .cycle()
            .skip(order.iter().position(|seat| *seat == from).unwrap_or(0))
            .take(order.len());
        let Some(&seat) = round.find(|seat| !self.done.contains(seat)) else {
            return Ok(Outcome::nothing());
        };
        let next = order
            .iter()
            .cycle()
            .skip_while(|other| **other != seat)
            .nth(1)
            .map(|next| Step::Drop(*next));

        let made = self.drops.iter().filter(|(by, _)| *by == seat).count();
        let listed = battle.army(seat).roster.is_some();
        let mut options =
            if listed { self.listed_drops(battle, seat) } else { unlisted_drops(made) };
        if options.is_empty() || made >= MOST_DROPS {
            return Ok(finish(battle, seat).then_all(next));
        }
        let done = Choice::new("done", "I'm done");
        options.push((
            None,
            if listed { done.detail("The rest have joined units that are down") } else { done },
        ));
        let input = Input::one(options);
        let input = if !listed && made >= USUAL_DROPS { input.suggest("done") } else { input };
        let how = match battle.terms.map {
            true => "Pick it, then place it on the map.",
            false => "Put it down anywhere, in Deep Strike formation, then tap for its scatter.",
        };
        let ask = Ask::seat(seat, "drop", format!("{}'s drop", battle.name(seat)))
            .help_all([
                how,
                "A transport and its passengers, or a squad and its character, are one drop.",
            ])
            .rule("FB-3")
            .private_if(battle.forces.has_secrets(seat), "Choosing a drop");

        match table.ask(ask.with(input)) {
            Ok(Some(drop)) => Ok(Outcome::nothing().then(Step::Land(seat, drop)).then_all(next)),
            Ok(None) => Ok(finish(battle, seat).then_all(next)),
            Err(wait) if battle.terms.map => Err(wait),
            Err(wait) => {
                let label = "The formation doesn't fit there";
                let cramped = Ask::seat(seat, "cramped", label)
                    .rule("FB-9")
                    .prominent()
                    .with(Input::confirm(label));
                table.offer(cramped).ok_or(wait)?;
                Ok(Outcome::nothing().then_all([Step::Relocate(seat), Step::Drop(seat)]))
            }
        }
    }

    fn listed_drops(&self, battle: &Battle, seat: Seat) -> Vec<(Option<Drop>, Choice)> {
        let all = battle.forces.fielded(seat).flat_map(drops_on);
        let left =
            all.filter(|(drop, _)| self.drops.iter().all(|(_, made)| made.patrol != drop.patrol));
        left.map(|(drop, choice)| (Some(drop), choice)).collect()
    }
}

fn unlisted_drops(made: usize) -> Vec<(Option<Drop>, Choice)> {
    let drop = |kind: &str, vehicle| Drop {
        name: format!("{kind} {}", made + 1),
        vehicle: Some(vehicle),
        models: None,
        patrol: None,
    };
    vec![
        (Some(drop("unit", false)), Choice::new("unit", "A unit")),
        (
            Some(drop("vehicle", true)),
            Choice::new("vehicle", "A vehicle").detail("or anything else with a facing"),
        ),
    ]
}

/// A card's drops: one for each unit, with the transports carrying the first of them.
fn drops_on(placed: Placed<'_>) -> Vec<(Drop, Choice)> {
    let (transports, units): (Vec<&Unit>, Vec<_>) =
        placed.card.all_units().partition(|unit| unit.role != Role::Unit);
    let hidden = status_once_down(&placed) == Status::Embarked;
    let cover = Placed { face: Face::Transport, ..placed }.public_name();
    let drop = |index: usize| {
        let (unit, transport) = (units.get(index), transports.get(index));
        let name = match (unit, transport) {
            (Some(unit), Some(transport)) => format!("{} in {}", unit.name, transport.name),
            (Some(only), None) | (None, Some(only)) => only.name.clone(),
            (None, None) => placed.card.name.clone(),
        };
        let outside = transport.or(unit);
        let drop = Drop {
            name: if hidden { cover.clone() } else { name.clone() },
            vehicle: outside.map(|unit| unit.is_vehicle()),
            models: outside
                .and_then(|unit| u16::try_from(unit.model_count()).ok())
                .filter(|models| *models > 0),
            patrol: Some(Patrol(placed.place, index)),
        };
        (drop, Choice::new(format!("{}.{index}", placed.place), name))
    };
    (0..units.len().max(transports.len()).max(1)).map(drop).collect()
}

/// How a card stands once one of its drops is down: hidden only if all of it is in transports.
pub(super) fn status_once_down(placed: &Placed<'_>) -> Status {
    let (transports, units): (Vec<&Unit>, Vec<_>) =
        placed.card.all_units().partition(|unit| unit.role != Role::Unit);
    if units.len() <= transports.len() { placed.on_arrival() } else { Status::Deployed }
}

/// There are no Reserves, so whatever was not dropped by itself is on the table with something else.
fn finish(battle: &Battle, seat: Seat) -> Outcome {
    let joined = battle.forces.fielded(seat).filter(|placed| placed.status.is_none());
    Outcome::nothing()
        .and_all(joined.flat_map(|placed| placed.becomes(Status::Deployed)))
        .and(Fact::Done(seat))
}
