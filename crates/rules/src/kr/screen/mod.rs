//! 41kR on screen: every model has a place, and the board answers what players would measure.
//!
//! [`Board`] is where the models stand, and [`Screen`] reads it. [`OnScreen`] stands behind the
//! rules' traits: the board for [`super::Space`], and for each seat a [`Captain`] or a person.

mod action;
mod board;
mod captain;
mod commanders;
mod deploy;
mod march;
mod missions;
mod needs;
mod onward;
mod outlook;
mod person;
mod scene;
mod seats;
mod set_up;
mod sight;
mod size;
mod space;
mod upkeep;

use std::ops::Deref;

use ::board::Point;
pub use action::{Action, Loss};
pub use captain::{Captain, Captains, Situation};
pub use deploy::Placing;
use dice::Seat;
use engine::Line;
use field::{Field, March};
pub use seats::OnScreen;
use serde::{Deserialize, Serialize};
pub use size::base_size;
pub(crate) use size::size_problems;

pub use self::board::{Board, Fact, Formation};
use super::{Skirmish, Unit, UnitId, Who};
use crate::{
    Parts,
    battle::{Battle, Patrol},
};

/// What a battle on screen does besides the rules' own steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// A seat says what starts in reserve, and then sets the rest down.
    Deploy(Seat),
    SetDown(UnitId),
    /// The models of the drop that has just landed take their places.
    Unpack(Patrol),
    Infiltrators,
    Infiltrate(UnitId),
    /// Those of an engaged unit who touch nobody walk into the fight.
    CloseIn(UnitId),
    /// A unit has stopped where Overwatch can see it. Once that has fired or held, its models go on to these spots.
    Pass(UnitId, Vec<(Who, Point)>, March),
    /// Its player places single models. They started its march from these spots.
    PlaceModels(UnitId, Vec<(Who, Point)>, March),
}

/// All that the board reads of a game. It can be used as its [`Field`].
#[derive(Clone, Copy)]
pub struct Screen<'a> {
    pub skirmish: Skirmish<'a>,
    field: Field<'a, Unit>,
    board: &'a Board,
    parts: &'a Parts,
}

impl<'a> Deref for Screen<'a> {
    type Target = Field<'a, Unit>;

    fn deref(&self) -> &Self::Target {
        &self.field
    }
}

impl<'a> Screen<'a> {
    #[inline]
    pub fn new(battle: &'a Battle, parts: &'a Parts) -> Self {
        let field = Field { units: &parts.kr.units, ground: &parts.board.ground };
        Self { skirmish: Skirmish { battle, kr: &parts.kr }, field, board: &parts.board, parts }
    }

    pub fn tell(self, fact: &Fact) -> Option<Line> {
        let name = |unit| self.skirmish.name(unit);
        let (text, rule) = match *fact {
            Fact::Surveyed => {
                return Some(Line::new("The terrain is set out at random, alike for both sides."));
            }
            Fact::Stood { unit, .. }
                if self.skirmish.battle.turns.round == 0 && !self.ground.stand(unit).is_down() =>
            {
                return Some(Line::new(format!("{} takes the field.", name(unit))));
            }
            Fact::Infiltrated(unit) => (format!("{} infiltrates.", name(unit)), "KR-11"),
            Fact::HeldUp(unit) => (
                format!("{} is held up by models or impassable terrain in its way.", name(unit)),
                "2E-1",
            ),
            Fact::Spotted { unit, by } => (format!("{} spots {}.", name(by), name(unit)), "2E-2"),
            _ => return None,
        };
        Some(Line::new(text).rule(rule))
    }

    /// The units that one is locked in hand-to-hand with.
    fn opponents(self, unit: UnitId) -> impl Iterator<Item = &'a Unit> {
        let melees =
            self.skirmish.kr.melees.iter().filter(move |melee| melee.units.contains(&unit));
        let others = melees.flat_map(|melee| melee.units).filter(move |other| *other != unit);
        others.filter_map(move |other| self.skirmish.unit(other))
    }
}
