//! The table of a battle on screen: whom each question goes to, and which steps the board takes over.

use board::Point;
use dice::{Dice, Roll, Seat, Tally};
use engine::{Advice, Hand, Question, Request, Table};
use serde_json::Value;

use super::{Placing, Plan, Situation, Step};
use crate::{
    Outcome, Played,
    battle::{self, fair_terrain, forces, turns},
    combat::{self, TurnPhase, Umpire, UnitId},
    sixth,
};

/// Makes one seat's decisions. It may remember its sums, but must manage without: a live game has a
/// new one for each run of each step.
pub trait Leader {
    /// The next unit to act, or none to end the phase.
    fn activate(
        &mut self,
        view: Situation<'_>,
        phase: TurnPhase,
        ready: &[UnitId],
    ) -> Option<UnitId>;

    /// With [`Plan::Stay`] or anything that is not on offer, the unit does nothing.
    fn plan(&mut self, view: Situation<'_>, unit: UnitId, plans: &[Plan]) -> Plan;

    /// Where a unit's middle is to go.
    fn place(&mut self, view: Situation<'_>, unit: UnitId, placing: Placing) -> Point;

    /// Whether a unit that may wait in reserve does. It `drops` if it could Deep Strike from there.
    fn waits(&mut self, _view: Situation<'_>, _unit: UnitId, _drops: bool) -> bool {
        false
    }

    fn goes_to_ground(&mut self, view: Situation<'_>, unit: UnitId, firer: UnitId) -> bool;

    /// Any other question, as any seat would be shown it. With no answer, or an illegal one, the
    /// suggestion stands.
    fn answer(
        &mut self,
        view: Situation<'_>,
        request: &Request,
        advice: &dyn Fn() -> Option<Advice>,
    ) -> Option<Value>;
}

/// A leader for each seat, or none where a person plays.
pub type Leaders = [Option<Box<dyn Leader>>];

/// Plays one step.
pub struct Seats<'a, T> {
    pub(super) umpire: Umpire<'a>,
    table: &'a mut T,
    leaders: &'a mut Leaders,
    in_hand: &'a crate::Step,
}

impl<'a, T: Table> Seats<'a, T> {
    pub fn new(
        umpire: Umpire<'a>,
        in_hand: &'a crate::Step,
        table: &'a mut T,
        leaders: &'a mut Leaders,
    ) -> Self {
        Self { umpire, table, leaders, in_hand }
    }

    /// Runs its step, and adds whatever follows on the board. A step that goes the same way as with
    /// miniatures is left to `usual`, with this as its table.
    pub fn play(mut self, usual: impl FnOnce(&mut Self) -> Played<T>) -> Played<T> {
        use crate::Step as Any;
        let (umpire, nothing) = (self.umpire, Outcome::nothing());
        let outcome = match self.in_hand {
            Any::Combat(combat::Step::Screen(step)) => self.run(step)?,
            Any::Combat(combat::Step::TrackBombarded) => umpire.shell_those_in_view(),
            Any::Combat(step) => umpire.run_informed(step, &mut self)?,
            Any::Field(battle::field::Step::Terrain) => {
                Outcome::of(fair_terrain(umpire.battle, self.table)?)
                    .then(Step::Observe(battle::Moment::TerrainSet))
            }
            &Any::Forces(forces::Step::Deploy { ref seats, reserves }) => nothing
                .then_all(seats.iter().map(|&seat| Step::Muster { seat, reserves }))
                .then(Step::LineUp(seats.clone())),
            &Any::Forces(forces::Step::Reserves { seat, needs, may_reroll }) => {
                self.roll_for_reserves(seat, needs, may_reroll)?
            }
            Any::Sixth(sixth::Step::Seize) | Any::Turns(turns::Step::FirstTurn)
                if !umpire.state.board.has_had_early_moves =>
            {
                nothing.then(Step::EarlyMoves).then(self.in_hand.clone())
            }
            &Any::Turns(turns::Step::Play(seat)) => nothing.then(Step::Turn(seat)),
            _ => usual(&mut self)?,
        };
        Ok(umpire.with_its_aftermath(outcome))
    }

    fn run(&mut self, step: &Step) -> Played<T> {
        let umpire = self.umpire;
        match *step {
            Step::Read => Ok(umpire.read_lists()),
            Step::Enlist => Ok(umpire.enlist_all()),
            Step::Muster { seat, reserves } => self.muster(seat, reserves),
            Step::LineUp(ref seats) => Ok(umpire.line_up(seats)),
            Step::SetDown(unit) => self.deploy(unit),
            Step::Unpack(patrol) => Ok(umpire.unpack(patrol)),
            Step::EarlyMoves => Ok(umpire.early_moves()),
            Step::EarlyMove(unit, placing) => self.move_early(unit, placing),
            Step::Redeploy(seat) => self.redeploy(seat),
            Step::Turn(seat) => Ok(umpire.turn_of(seat)),
            Step::Arrivals(seat) => Ok(umpire.arrivals(seat)),
            Step::Arrive(unit) => self.arrive(unit),
            Step::Activate(seat, phase) => self.activate(seat, phase),
            Step::TakeCover { firer, target } => self.take_cover(firer, target),
            Step::Shoot { firer, target, then_charges } => self.shoot(firer, target, then_charges),
            Step::Hits(hits) => umpire.take_hits(hits, self),
            Step::ChargeHome { charger, target } => self.charge_home(charger, target),
            Step::Fights => Ok(umpire.next_fight()),
            Step::PileIn(unit) => Ok(umpire.pile_in(unit)),
            Step::FallBack(unit, inches) => Ok(umpire.run_away(unit, inches)),
            Step::Consolidate(unit, inches) => self.consolidate(unit, inches),
            Step::Wreck { vehicle, hull, end } => umpire.wreck(vehicle, hull, end, self),
            Step::Bail(unit, hull) => Ok(umpire.bail(unit, hull)),
            Step::LoseWeapon(unit) => umpire.lose_weapon(unit, self),
            Step::Upkeep => Ok(umpire.upkeep()),
            Step::Observe(moment) => Ok(umpire.observe(moment)),
        }
    }

    /// The leader of a seat with its view, unless a person plays it.
    pub(super) fn leader(&mut self, seat: Seat) -> Option<(&mut dyn Leader, Situation<'a>)> {
        let leader = self.leaders.get_mut(seat.index())?.as_mut()?;
        Some((leader.as_mut(), Situation::new(self.umpire, seat, self.in_hand)))
    }

    pub(super) fn is_a_person(&self, seat: Seat) -> bool {
        self.leaders.get(seat.index()).is_none_or(Option::is_none)
    }
}

impl<T: Table> Dice for Seats<'_, T> {
    type Wait = T::Wait;

    #[inline]
    fn throw(&mut self, roll: Roll) -> Result<Tally, T::Wait> {
        self.table.throw(roll)
    }

    #[inline]
    fn about(&mut self, subject: u32, caption: impl FnOnce() -> String) {
        self.table.about(subject, caption);
    }
}

impl<T: Table> Table for Seats<'_, T> {
    /// A question for anyone is about the real table, and there is none.
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, T::Wait> {
        let given = match question.request().ask.seat.map(|seat| self.leader(seat)) {
            Some(None) => return self.table.ask(question),
            Some(Some((leader, view))) => {
                leader.answer(view, question.request(), &|| question.advice())
            }
            None => None,
        };
        question.read_or_suggested(given).map_or_else(|| self.table.ask(question), Ok)
    }

    /// Nothing is left lit on screen: whoever has a choice is asked.
    fn offer<A>(&mut self, _: Question<'_, A>) -> Option<A> {
        None
    }

    /// The app throws every die, even one that only its player sees.
    fn hand(&mut self, hand: Hand) -> Hand {
        self.table.hand(if hand == Hand::Private { Hand::Blind } else { hand })
    }
}
