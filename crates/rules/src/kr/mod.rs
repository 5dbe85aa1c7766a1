//! 41kR: 2nd-edition play with Orders, Reactions, and its own shooting, hand-to-hand and psykers.
//!
//! `core` is its arithmetic, and `play` its steps. The steps reach the table only through
//! [`Space`] and the players only through [`Commanders`]. With miniatures, `tabletop` stands
//! behind both, and turns each call into a question. In `screen`, the board answers.

mod brief;
mod company;
mod core;
mod facts;
mod fold;
mod legality;
mod play;
mod players;
mod scenario;
pub mod screen;
mod state;
mod tabletop;
mod tell;
mod unit;

use dice::Seat;
use effects::Entry;
use engine::{Settings, Table};
pub use facts::{Contest, Disability, Fact, Kr, Melee, Phase};
pub use field::{
    Covered, Gun, Marks, Pairing, Path, Sight, Space, Travel, Travelled, Trigger, UnitId, Who,
};
pub(crate) use legality::fit_sample;
pub use legality::{check, powers_cost};
pub use play::{Act, GunResults, Results, UnitAct, Volley, reach};
pub use players::{
    Aim, AreaShot, Chance, Commanders, Condition, Decision, Menu, Needed, Pick, Plan, Players,
    Response,
};
pub(crate) use scenario::{Armies, StraightFight, length};
use serde::{Deserialize, Serialize};
pub use state::{State, Until};
pub use tabletop::{Carded, ShotCard, Tabletop};
pub use unit::Unit;

pub use self::core::*;
use crate::{Outcome, Played, battle::Battle, house};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Makes units of the cards that have been laid.
    Enlist,
    /// The straight fight's deployment.
    Deploy,
    FirstTurn,
    Reckon,
    /// Part of the battle itself, which any [`Players`] can play.
    Play(Act),
    /// In quick play, a volley's card.
    Shot(Box<ShotCard>),
    /// In quick play, the card for a round between two units.
    Round([UnitId; 2], Settings),
    /// Part of an attack whose card has been filled in, and whose dice have yet to be rolled.
    Carded(Box<Carded>),
    /// An action: a unit's owner says how it stands.
    Update(UnitId),
}

/// All that 41kR reads of a game.
#[derive(Clone, Copy)]
pub struct Skirmish<'a> {
    pub battle: &'a Battle,
    pub kr: &'a Kr,
}

impl From<Act> for crate::Step {
    fn from(act: Act) -> Self {
        Step::Play(act).into()
    }
}

impl<'a> Skirmish<'a> {
    /// Runs a step for players with miniatures.
    pub fn run<T: Table>(self, step: &Step, table: &mut T) -> Played<T> {
        match step {
            Step::Play(act) if self.battle.terms.quick => Tabletop::new(self, table).quickly(act),
            Step::Play(act) => self.play(act, &mut Tabletop::new(self, table)),
            Step::Shot(card) => Tabletop::new(self, table).shot_card(card),
            Step::Round(units, settings) => Tabletop::new(self, table).round_card(*units, settings),
            Step::Carded(carded) => Tabletop::new(self, table).carry_out(carded),
            Step::Update(unit) => Tabletop::new(self, table).update(*unit),
            _ => self.run_scenario(step, table),
        }
    }

    /// Runs a step that needs nothing measured.
    pub fn run_scenario<T: Table>(self, step: &Step, table: &mut T) -> Played<T> {
        match step {
            Step::Enlist => Ok(self.enlist()),
            Step::Deploy => self.deploy(table),
            Step::FirstTurn => self.first_turn(table),
            Step::Reckon => Ok(self.reckon()),
            Step::Play(_) | Step::Shot(_) | Step::Round(..) | Step::Carded(_) | Step::Update(_) => {
                Ok(Outcome::nothing())
            }
        }
    }

    pub fn actions(self, seat: Seat) -> impl Iterator<Item = Step> {
        let own = self.kr.units.iter().filter(move |unit| unit.owner() == seat);
        own.filter(move |_| self.battle.turns.round > 0).map(|unit| Step::Update(unit.id))
    }

    fn rules(self) -> &'a house::Kr {
        &self.battle.terms.house.kr
    }

    /// A drill's id, name and wording, and what it leaves behind.
    fn entry(self, drill: Drill) -> &'a Entry {
        &self.rules().drills[drill]
    }

    /// A unit, if it is alive and on the table.
    pub fn unit(self, id: UnitId) -> Option<&'a Unit> {
        self.kr.unit(id).filter(|unit| unit.is_present())
    }

    /// The units that are alive and on the table.
    pub fn units(self) -> impl Iterator<Item = &'a Unit> + Clone {
        self.kr.units.iter().filter(|unit| unit.is_present())
    }

    /// A seat's units, less the characters who are part of one.
    pub fn army(self, seat: Seat) -> impl Iterator<Item = &'a Unit> + Clone {
        self.kr.units.hosts(move |unit| unit.owner() == seat)
    }

    /// As [`Self::army`], for all who are against a seat.
    pub fn enemies(self, seat: Seat) -> impl Iterator<Item = &'a Unit> + Clone {
        self.kr.units.enemies(self.battle.side(seat))
    }

    #[inline]
    pub fn is_engaged(self, unit: &Unit) -> bool {
        let id = unit.host();
        self.kr.melees.iter().any(|melee| melee.units.contains(&id))
    }

    fn are_fighting(self, units: [UnitId; 2]) -> bool {
        self.kr.melees.iter().any(|melee| melee.is_between(units))
    }
}
