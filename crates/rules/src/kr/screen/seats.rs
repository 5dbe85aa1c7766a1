//! The table of a battle on screen: whom each question goes to, and which steps the board takes over.

use dice::{Dice, Roll, Seat, Tally};
use engine::{Hand, Question, Table};
use field::Party;

use super::{Captain, Captains, Fact, Screen, Situation, Step, march::Advance};
use crate::{
    Outcome, Played,
    battle::{self, Moment, forces, turns},
    kr::{self, Act, Phase, Tabletop, UnitId},
};

/// Plays one step.
pub struct OnScreen<'a, T> {
    pub(super) screen: Screen<'a>,
    pub(super) table: &'a mut T,
    captains: &'a mut Captains,
    pub(super) act: Option<&'a Act>,
    /// What the board has concluded in this step. It follows the rules' own facts.
    pub(super) facts: Vec<Fact>,
    /// A unit that is following up, where it will end.
    pub(super) moving: Option<Party>,
    /// The move of its own that a unit is making.
    pub(super) advance: Option<Advance>,
    /// What the board has still to do of that move.
    pub(super) onward: Vec<Step>,
    /// KR-31: the enemies that it has said it will not advance on.
    pub(super) shunned: Vec<UnitId>,
}

impl<'a, T: Table> OnScreen<'a, T> {
    pub fn new(screen: Screen<'a>, table: &'a mut T, captains: &'a mut Captains) -> Self {
        let (act, facts, moving, advance, onward, shunned) = Default::default();
        Self { screen, table, captains, act, facts, moving, advance, onward, shunned }
    }

    /// Runs a step that goes differently on screen. Any other can be run with this as its table.
    pub fn take_over(&mut self, step: &'a crate::Step) -> Option<Played<T>> {
        use crate::Step as Any;
        let played = match step {
            Any::Kr(kr::Step::Play(act)) => self.play(act),
            Any::Screen(step) => self.run(step),
            Any::Field(battle::field::Step::Terrain) => self.set_out_terrain(),
            Any::Forces(forces::Step::Deploy { seats, .. }) => {
                Ok(Outcome::nothing().then_all(seats.iter().copied().map(Step::Deploy)))
            }
            Any::Turns(turns::Step::Play(_)) => Ok(Outcome::nothing()),
            _ => return None,
        };
        Some(
            played.map(|outcome| {
                outcome.and_all(self.facts.drain(..)).then_all(self.onward.drain(..))
            }),
        )
    }

    fn run(&mut self, step: &Step) -> Played<T> {
        let screen = self.screen;
        let id = match *step {
            Step::Deploy(seat) => return self.hold_reserves(seat),
            Step::Unpack(patrol) => return Ok(screen.unpack(patrol)),
            Step::Pass(id, ref ends, march) => return self.pass(id, ends, march),
            Step::PlaceModels(id, ref starts, march) => {
                return self.place_models(id, starts, march);
            }
            Step::Infiltrators => return Ok(screen.infiltrators()),
            Step::SetDown(id) | Step::Infiltrate(id) | Step::CloseIn(id) => id,
        };
        match (screen.skirmish.unit(id), step) {
            (Some(unit), Step::SetDown(_)) => self.deploy(unit)?,
            (Some(unit), Step::Infiltrate(_)) => self.infiltrate(unit)?,
            (Some(unit), _) => self.stand(screen.join_the_fight(unit)),
            (None, _) => {}
        }
        Ok(Outcome::nothing())
    }

    fn play(&mut self, act: &'a Act) -> Played<T> {
        let screen = self.screen;
        if let Act::Activate(..) = act
            && let Some(outcome) = screen.upkeep()
        {
            return Ok(outcome.then(act.clone()));
        }
        self.act = Some(act);
        let outcome = screen.skirmish.play(act, self)?;
        Ok(match *act {
            Act::Terror(seat) => {
                let engaged =
                    screen.skirmish.army(seat).filter(|unit| screen.skirmish.is_engaged(unit));
                outcome.then_all(engaged.map(|unit| Step::CloseIn(unit.id)))
            }
            Act::Scan(seat) => screen.observe(Moment::MovementEnded(seat), outcome),
            Act::Begin(seat, Phase::Psychic) => {
                screen.observe(Moment::HandToHandEnded(seat), outcome)
            }
            Act::EndTurn => screen.observe(Moment::TurnEnded, outcome),
            _ => outcome,
        })
    }

    /// The captain of a seat with its view, unless a person plays it.
    pub(super) fn captain(&mut self, seat: Seat) -> Option<(&mut dyn Captain, Situation<'a>)> {
        let captain = self.captains.get_mut(seat.index())?.as_mut()?;
        Some((captain.as_mut(), Situation::new(self.screen, seat, self.act)))
    }

    /// For the questions that are put just as they are with miniatures.
    pub(super) fn tabletop(&mut self) -> Tabletop<'_, T> {
        Tabletop::new(self.screen.skirmish, self.table)
    }

    pub(super) fn stand(&mut self, party: Option<Party>) {
        self.facts.extend(party.iter().flat_map(Fact::stood));
    }
}

impl<T: Table> Dice for OnScreen<'_, T> {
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

impl<T: Table> Table for OnScreen<'_, T> {
    /// A question for anyone is about the real table, and there is none.
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, T::Wait> {
        let request = question.request();
        let given = match request.ask.seat.map(|seat| self.captain(seat)) {
            Some(None) => return self.table.ask(question),
            Some(Some((captain, view))) => captain.answer(view, request),
            None => None,
        };
        question.read_or_suggested(given).map_or_else(|| self.table.ask(question), Ok)
    }

    /// Nothing is left lit on screen: whoever has a choice is asked.
    fn offer<A>(&mut self, _: Question<'_, A>) -> Option<A> {
        None
    }

    fn hand(&mut self, hand: Hand) -> Hand {
        self.table.hand(hand)
    }
}
