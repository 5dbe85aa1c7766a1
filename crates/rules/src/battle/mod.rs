//! What every game has, whichever systems are in it. It names none of them: they answer its
//! questions through [`System`], [`Scenario`] and [`ListRules`].

mod army;
pub(crate) mod deploy;
mod draw;
mod fate;
pub mod field;
pub mod forces;
mod goal;
mod lists;
mod map;
mod markers;
mod measures;
mod muster;
mod reason;
mod roll_off;
mod scenario;
pub mod score;
pub(crate) mod size;
mod stance;
mod survey;
mod system;
pub mod task;
mod terms;
mod terrain;
pub mod turns;

pub(crate) use draw::draw;
pub(crate) use measures::Measures;
use std::{collections::BTreeMap, sync::Arc};

use dice::Seat;
use engine::Choice;
pub use fate::{Bombarded, Fate};
pub use goal::{Bounty, Goal};
pub use lists::{ListRules, ListSource};
pub use scenario::{Conventions, Moment, Scenario, Scoring, Staging, WipeOut};
pub use stance::Stance;
pub(crate) use survey::{Piece, Survey};
pub use system::{About, Players, Secrecy, System};
pub use task::Task;
pub use terms::{Bot, Terms};

pub use self::army::{Army, Face, Patrol, Place, Placed, Status, unlaid_id};
pub(crate) use self::{lists::AnyList, roll_off::RollOff, terrain::fair_terrain};
use crate::{Parts, words};

#[derive(Clone, Debug)]
pub struct Battle {
    pub terms: Arc<Terms>,
    pub forces: forces::Forces,
    pub field: field::Field,
    pub turns: turns::Turns,
    pub score: score::Score,
    /// What each seat's search last settled on.
    stances: BTreeMap<Seat, Vec<(::field::UnitId, Stance)>>,
}

impl Battle {
    /// A game that has not begun, with an army for each player.
    pub fn new(terms: Terms, armies: Vec<Army>) -> Self {
        let (field, turns, score, stances) = Default::default();
        Self {
            terms: Arc::new(terms),
            forces: forces::Forces(armies),
            field,
            turns,
            score,
            stances,
        }
    }

    /// Gives every seat to one kind of bot, with no stances, to imagine how the game goes on.
    pub fn play_with(&mut self, bot: Bot) {
        Arc::make_mut(&mut self.terms).bots = vec![Some(bot); self.terms.players.len()];
        self.stances.clear();
    }

    pub fn take_stances(&mut self, seat: Seat, stances: Vec<(::field::UnitId, Stance)>) {
        self.stances.insert(seat, stances);
    }

    pub(crate) fn stances(&self, seat: Seat) -> &[(::field::UnitId, Stance)] {
        self.stances.get(&seat).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn stance(&self, seat: Seat, unit: ::field::UnitId) -> Stance {
        self.stances(seat).iter().find(|it| it.0 == unit).map(|it| it.1).unwrap_or_default()
    }

    pub fn conventions(&self) -> &'static Conventions {
        self.terms.scenario.conventions()
    }

    /// The rerolls of attacks that a seat has left, in a game that has them.
    pub fn rerolls(&self, parts: &Parts, seat: Seat) -> Option<u8> {
        self.terms.modules.iter().find_map(|system| system.rerolls(self, parts, seat))
    }

    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.terms.players.len())
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.terms.players.get(seat.index()).map_or("Nobody", String::as_str)
    }

    pub fn army(&self, seat: Seat) -> &Army {
        self.forces.of(seat)
    }

    /// The first seat on a seat's team.
    pub fn side(&self, seat: Seat) -> Seat {
        self.terms.sides.get(seat.index()).copied().unwrap_or(seat)
    }

    /// The first seat of each team.
    pub(crate) fn sides(&self) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(|seat| self.side(*seat) == *seat)
    }

    pub(crate) fn team(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(move |other| self.side(*other) == self.side(seat))
    }

    /// "Ann", or "Ann and Cy".
    pub(crate) fn team_name(&self, seat: Seat) -> String {
        words::list(self.team(seat).map(|member| self.name(member)))
    }

    pub(crate) fn others(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone + use<> {
        self.seats().filter(move |other| *other != seat)
    }

    pub(crate) fn enemies(&self, seat: Seat) -> impl Iterator<Item = Seat> + Clone {
        self.seats().filter(move |other| self.side(*other) != self.side(seat))
    }

    /// A player as an option.
    pub(crate) fn choice(&self, seat: Seat) -> (Seat, Choice) {
        (seat, Choice::new(seat.0, self.name(seat)))
    }

    /// Options for who holds something: nobody, or a side that is still in the game.
    fn holders(&self) -> impl Iterator<Item = (Option<Seat>, Choice)> {
        let sides = self.sides().filter(|side| self.team(*side).any(|seat| self.takes_turns(seat)));
        let sides = sides.map(|side| (Some(side), Choice::new(side.0, self.team_name(side))));
        [(None, Choice::new("nobody", "Nobody"))].into_iter().chain(sides)
    }
}
