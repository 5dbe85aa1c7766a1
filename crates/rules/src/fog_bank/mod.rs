//! The Fog Bank: two to eight patrols, scattered among each other.

mod drops;
mod early_moves;
mod facing;
mod landing;
mod objectives;
mod on_screen;
mod system;
mod tasks;

use dice::{Purpose, Seat};
pub use drops::Drop;
pub use early_moves::EarlyMove;
use engine::{Ask, Input, Line, Refusal, Table};
pub use facing::Heading;
pub use landing::Landed;
use serde::{Deserialize, Serialize};
pub(crate) use system::Rules;
pub use tasks::tasks;

use crate::{
    Edition, Item, Outcome, Parts, Played, Section, Terms,
    battle::{
        Battle, RollOff,
        turns::{self, Length},
    },
    sixth,
};

#[derive(Clone, Debug, Default)]
pub struct FogBank {
    /// Every drop so far. Those that have a spot are the map's units, in the same order.
    drops: Vec<Landed>,
    /// The players who have no more.
    done: Vec<Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Objectives,
    PlaceObjective(Seat),
    ScatterObjective(u8),
    MoveObjectives,
    DropOrder,
    /// The next drop, by this seat or by the first after it with any left.
    Drop(Seat),
    /// With a tape measure: the chosen spot can't hold this seat's formation.
    Relocate(Seat),
    Land(Seat, Drop),
    /// This seat has no more to drop.
    Finish(Seat),
    /// With the units on the map that have made this kind of move already.
    EarlyMoves(EarlyMove, Vec<usize>),
    /// At the start of a game turn.
    TurnOrder,
    Reckon,
    /// An action: a roll-off for a dispute, or to pick "the opponent".
    Dispute(Seat),
    /// An action: the owner of a drop, by its position among all drops, rolls for its facing.
    Face(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Relocated { owner: Seat, by: Seat },
    Landed(Landed),
    Done(Seat),
    Settled { winner: Seat },
    Faced { drop: usize, heading: Heading },
}

/// FB-12.
fn length(terms: &Terms) -> Length<'_> {
    let house = &terms.house;
    match terms.edition {
        Edition::Fourth => Length { turns: house.fourth.turns.get(), goes_on: &[] },
        Edition::Sixth => sixth::length(terms),
        Edition::Kr => crate::kr::length(terms),
    }
}

impl FogBank {
    pub fn run<T: Table>(
        &self,
        battle: &Battle,
        parts: &Parts,
        step: &Step,
        table: &mut T,
    ) -> Played<T> {
        match step {
            Step::Objectives => objectives::order(battle, table),
            Step::PlaceObjective(seat) => objectives::place(battle, *seat, table),
            Step::ScatterObjective(number) => {
                let rule = landing::scatter_rule(battle);
                battle.scatter_marker(*number, objectives::RADIUS, &rule, table)
            }
            Step::MoveObjectives => battle.move_markers(table),
            Step::DropOrder => {
                const ORDER: Purpose =
                    Purpose::new("drop-order", "Roll off for the order of deployment").rule("FB-3");
                let order = RollOff::new(battle, &ORDER, battle.seats()).order(table)?;
                let first = order.first().copied().map(Step::Drop);
                Ok(Outcome::of(turns::Fact::Order(order)).then_all(first))
            }
            Step::Drop(seat) => self.drop(battle, *seat, table),
            Step::Relocate(seat) => landing::relocate(battle, *seat, table),
            Step::Land(seat, drop) => on_screen::measure_drop(battle, parts, *seat, drop)
                .map_or_else(|| landing::land(battle, *seat, drop, table), Ok),
            Step::Finish(seat) => drops::finish(battle, *seat, table),
            Step::EarlyMoves(kind, moved) => self.early_moves(battle, *kind, moved, table),
            Step::TurnOrder => turn_order(battle, table),
            Step::Reckon if battle.terms.screen => Ok(on_screen::reckon(battle, parts)),
            Step::Reckon => objectives::reckon(battle, table),
            Step::Dispute(seat) => dispute(battle, *seat, table),
            Step::Face(drop) => self.face(battle, *drop, table),
        }
    }

    pub fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Landed(landed) => self.drops.push(landed.clone()),
            Fact::Faced { drop, heading } => {
                if let Some(landed) = self.drops.get_mut(*drop) {
                    landed.heading = Some(*heading);
                }
            }
            Fact::Done(seat) => self.done.push(*seat),
            Fact::Relocated { .. } | Fact::Settled { .. } => {}
        }
    }

    pub fn tell(&self, battle: &Battle, fact: &Fact) -> Vec<Line> {
        let (text, rule) = match *fact {
            Fact::Relocated { owner, by } => (
                format!(
                    "The spot can't hold {}'s formation, so {} picks one that can.",
                    battle.name(owner),
                    battle.name(by)
                ),
                "FB-9",
            ),
            Fact::Landed(ref landed) => return landed.tell(battle),
            Fact::Faced { drop, heading } => {
                let Some(landed) = self.drops.get(drop) else { return Vec::new() };
                let (owner, name) = (battle.name(landed.seat), &landed.drop.name);
                (
                    format!("{owner} rolls for the facing of {name}. {}", heading.describe(owner)),
                    "FB-7",
                )
            }
            Fact::Done(seat) => (format!("{} has no more to drop.", battle.name(seat)), "FB-3"),
            Fact::Settled { winner } => {
                (format!("{} wins the roll-off.", battle.name(winner)), "FB-10")
            }
        };
        vec![Line::new(text).rule(rule)]
    }

    fn brief(&self, battle: &Battle) -> Section {
        let house = &battle.terms.house.fog_bank;
        let aim = format!(
            "Each objective is {} VP to whoever alone has a scoring model within {} at the end.",
            house.objective_vp,
            house.objective_reach.inches()
        );
        let order = battle.turns.order.iter().map(|seat| battle.name(*seat)).collect::<Vec<_>>();
        let order = (!order.is_empty()).then(|| Item::new("Order", order.join(", then ")));
        let teams = battle.sides().filter(|side| battle.team(*side).count() > 1);
        let crowd = (battle.terms.players.len() > 2).then(|| {
            Item::new("Combats", "Fought only in the turns of those in them, with one tally each.")
        });
        let objectives = battle.field.markers.iter().filter_map(|marker| {
            Some(Item::new(
                format!("Objective {}", marker.number),
                battle.terms.table.locate(marker.at()?),
            ))
        });
        Section::new("Fog Bank", "FB-12")
            .item("Aim", aim)
            .item("Length", length(&battle.terms).describe())
            .items(order)
            .items(teams.map(|side| Item::new("Team", battle.team_name(side))))
            .item("Falling back", "Towards the nearest edge.")
            .items(crowd)
            .items(objectives)
    }
}

/// FB-11: turns go in the order of deployment, unless it is rolled for each round.
fn turn_order<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const ORDER: Purpose =
        Purpose::new("turn-order", "Roll off for the order of turns").rule("FB-11");
    if !battle.terms.house.fog_bank.random_turn_order {
        return Ok(Outcome::nothing());
    }
    let (playing, out): (Vec<_>, Vec<_>) =
        battle.seats().partition(|seat| battle.takes_turns(*seat));
    let order = RollOff::new(battle, &ORDER, playing).order(table)?;
    Ok(Outcome::of(turns::Fact::Order([order, out].concat())))
}

fn dispute<T: Table>(battle: &Battle, seat: Seat, table: &mut T) -> Played<T> {
    const DISPUTE: Purpose = Purpose::new("dispute-roll", "Roll off").rule("FB-10");
    let ask = Ask::seat(seat, "dispute", "Roll off")
        .help("For a dispute, or to pick “the opponent”.")
        .rule("FB-10");
    let parties = match battle.terms.players.len() {
        2 => Input::confirm("Roll off").map(|()| Seat::BOTH.to_vec()),
        _ => Input::many(battle.seats().map(|seat| battle.choice(seat)), "Roll off")
            .suggest(battle.seats().map(|seat| seat.0.to_string()).collect::<Vec<_>>())
            .and_then(|parties| {
                Refusal::unless(parties.len() >= 2, "Pick at least two players.").map(|()| parties)
            }),
    };
    let parties = table.ask(ask.with(parties))?;
    Ok(Outcome::of(Fact::Settled {
        winner: RollOff::new(battle, &DISPUTE, parties).winner(table)?,
    }))
}
