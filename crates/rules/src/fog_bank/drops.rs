//! FB-3: whose drop is next, and what they drop.

use army::{Model, Role, Unit};
use board::Inches;
use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Table};
use serde::{Deserialize, Serialize};

use super::{Fact, FogBank, Step};
use crate::{
    Outcome, Played,
    battle::{Battle, Patrol, Placed, Status},
};

const ONE_DROP: &str =
    "A transport and its passengers, or a squad and its character, are one drop.";
/// More drops than any army has.
const MOST_DROPS: usize = 50;
/// How many drops are suggested to a player who has no list.
const USUAL_DROPS: usize = 3;

/// What is put down in one drop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drop {
    /// What anyone may call it once it is down.
    pub name: String,
    /// Whether it is a vehicle. A list of names and points does not say.
    pub vehicle: Option<bool>,
    pub models: Option<u16>,
    pub patrol: Option<Patrol>,
    /// How wide each base is, if that is known without asking.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<Inches>,
}

impl Drop {
    /// The listed unit that stands on the table for it: its transport, if it has one.
    pub(super) fn outside<'a>(&self, battle: &'a Battle) -> Option<&'a Unit> {
        let patrol = self.patrol?;
        let card = battle.forces.card(patrol.0)?.card;
        card.all_units().nth(patrol.members(card).next()?)
    }
}

/// Whether a word of a model's type starts with one of these: "bike" finds "Bikes (Character)".
pub(super) fn is_of_type(model: &Model, types: &[&str]) -> bool {
    let mut words = model.kind.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
    words.any(|word| types.iter().any(|kind| word.starts_with(kind)))
}

/// A drop that a player may make, and the status that it gives its card.
#[derive(Clone)]
struct Pick<'a> {
    drop: Drop,
    card: Option<(Placed<'a>, Status)>,
}

impl FogBank {
    pub(super) fn drop<T: Table>(&self, battle: &Battle, from: Seat, table: &mut T) -> Played<T> {
        let round_from = |first: Seat| {
            let order = &battle.turns.order;
            let (before, rest) =
                order.split_at(order.iter().position(|s| *s == first).unwrap_or(0));
            rest.iter().chain(before).copied()
        };
        let Some(seat) = round_from(from).find(|seat| !self.done.contains(seat)) else {
            return Ok(Outcome::nothing());
        };
        let next = Step::Drop(round_from(seat).nth(1).unwrap_or(seat));
        let finish = || Outcome::nothing().then(Step::Finish(seat)).then(next.clone());

        let made = self.drops.iter().filter(|landed| landed.seat == seat).count();
        let listed = battle.army(seat).roster.is_some();
        let picks = if listed { self.listed_picks(battle, seat) } else { unlisted_picks(made) };
        // A player with secrets is asked regardless, or the others could count the passengers.
        let secret = battle.forces.has_secrets(seat);
        if (picks.is_empty() && !secret) || made >= MOST_DROPS {
            return Ok(finish());
        }
        let mut done = Choice::new("done", "I'm done");
        if listed && !picks.is_empty() {
            done = done.detail("The rest have joined units that are down");
        }
        let done = (!listed || (made > 0 && !battle.terms.screen)).then_some((None, done));
        let mut input =
            Input::one(picks.into_iter().map(|(p, choice)| (Some(p), choice)).chain(done));
        if !listed && made >= USUAL_DROPS {
            input = input.suggest("done");
        }
        let how = match battle.terms.map {
            true => "Pick it, then place it on the map.",
            false => "Put it down anywhere, in Deep Strike formation, then tap for its scatter.",
        };
        let ask = Ask::seat(seat, "drop", format!("{}'s drop", battle.name(seat)))
            .help(how)
            .help_all((made == 0).then_some(ONE_DROP))
            .rule("FB-3")
            .private_if(secret, "Choosing a drop");

        match table.ask(ask.with(input)) {
            // The card opens now, since the questions that follow name it.
            Ok(Some(Pick { drop, card })) => Ok(Outcome::nothing()
                .and_all(card.into_iter().flat_map(|(placed, status)| placed.becomes(status)))
                .then_all([Step::Land(seat, drop), next])),
            Ok(None) => Ok(finish()),
            Err(wait) if battle.terms.map => Err(wait),
            Err(wait) => {
                let label = "The formation doesn't fit there";
                let cramped = Ask::seat(seat, "cramped", label).rule("FB-9").prominent();
                table.offer(cramped.with(Input::confirm(label))).ok_or(wait)?;
                Ok(Outcome::nothing().then_all([Step::Relocate(seat), Step::Drop(seat)]))
            }
        }
    }

    fn listed_picks<'a>(&self, battle: &'a Battle, seat: Seat) -> Vec<(Pick<'a>, Choice)> {
        let is_down = |drop: &Drop| self.drops.iter().any(|made| made.drop.patrol == drop.patrol);
        let all = battle.forces.fielded(seat).flat_map(picks_on);
        all.filter(|(pick, _)| !is_down(&pick.drop)).collect()
    }
}

fn unlisted_picks<'a>(made: usize) -> Vec<(Pick<'a>, Choice)> {
    let pick = |kind: &str, vehicle| {
        let name = format!("{kind} {}", made + 1);
        Pick {
            drop: Drop { name, vehicle: Some(vehicle), models: None, patrol: None, base: None },
            card: None,
        }
    };
    let vehicle = Choice::new("vehicle", "A vehicle").detail("or anything else with a facing");
    vec![(pick("unit", false), Choice::new("unit", "A unit")), (pick("vehicle", true), vehicle)]
}

/// A card's drops: one for each unit, with the transports carrying the first of them. The card
/// stays hidden until one comes down outside a closed transport (MR-19).
fn picks_on(placed: Placed<'_>) -> Vec<(Pick<'_>, Choice)> {
    let (transports, units): (Vec<&Unit>, Vec<_>) =
        placed.card.all_units().partition(|unit| unit.role != Role::Unit);
    let pick = |index: usize| {
        let (unit, transport) = (units.get(index), transports.get(index));
        let name = match (unit, transport) {
            (Some(unit), Some(transport)) => format!("{} in {}", unit.name, transport.name),
            (Some(only), None) | (None, Some(only)) => only.name.clone(),
            (None, None) => placed.card.name.clone(),
        };
        let hidden = placed.is_hidden() && transport.is_some_and(|t| t.role == Role::Transport);
        let status = if hidden { Status::Embarked } else { Status::Deployed };
        let outside = transport.or(unit);
        let models = outside.and_then(|unit| u16::try_from(unit.model_count()).ok());
        let drop = Drop {
            name: if hidden { placed.with(status).public_name() } else { name.clone() },
            vehicle: outside.map(|unit| unit.is_vehicle()),
            models: models.filter(|models| *models > 0),
            patrol: Some(Patrol(placed.place, index)),
            base: None,
        };
        let card = (placed.status != Some(status)).then_some((placed, status));
        (Pick { drop, card }, Choice::new(format!("{}.{index}", placed.place), name))
    };
    (0..units.len().max(transports.len()).max(1)).map(pick).collect()
}

/// There are no Reserves, so whatever was not dropped by itself came down with something else.
/// Its owner says whether a hidden card did so inside a closed transport.
pub(super) fn finish<T: Table>(battle: &Battle, seat: Seat, table: &mut T) -> Played<T> {
    let joined: Vec<_> = battle.forces.fielded(seat).filter(|p| p.status.is_none()).collect();
    let statuses = if joined.iter().any(Placed::is_hidden) {
        let ask = Ask::seat(seat, "joined", "Where are the rest?")
            .help("Cards on the table open to your opponent. Passengers stay hidden.")
            .rule("MR-19")
            .private("Choosing a drop");
        let fields = Fields::all(joined.iter().map(|placed| placed.start(false)));
        table.ask(ask.with(fields.submit("My army is down")))?
    } else {
        vec![Status::Deployed; joined.len()]
    };
    let facts = joined.iter().zip(statuses).flat_map(|(placed, status)| placed.becomes(status));
    Ok(Outcome::nothing().and_all(facts).and(Fact::Done(seat)))
}
