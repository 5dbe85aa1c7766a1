//! Whole battles between bots, with nobody to wait for and no record kept.

mod summary;
mod table;
#[cfg(test)]
mod tests;

use dice::Seat;
use engine::Ruleset;
use rules::{Fact, Stage, Step, kr::Act};
pub use summary::{Conduct, Summary, UnitRecord};
use table::Unattended;

use crate::{Chronicle, Refused, Setup, chronicle::Frames, state::State};

/// Far more steps than any battle takes.
const ENDLESS: usize = 5_000_000;

/// Two armies and their bots, ready to fight any number of times.
#[derive(Clone)]
pub struct Simulation {
    /// With the armies in their seats, and then swapped.
    seatings: [Position; 2],
}

/// A fault in the rules or the board: the battle with this seed could not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The game with seed {0} could not be finished. That is a fault in Sandtable.")]
pub struct Stalled(pub u64);

#[derive(Clone)]
struct Position {
    state: State,
    agenda: Vec<Step>,
}

/// Looks on as a battle is played.
trait Onlooker {
    /// A fact that is about to be applied, with the step that concluded it.
    fn fact(&mut self, state: &State, step: &Step, fact: &Fact);

    /// A step has been run. `applied` says whether its facts are in the state yet.
    fn step(&mut self, _state: &State, _table: &mut Unattended, _applied: bool) {}
}

impl Simulation {
    /// The setup must be for a battle on screen between two bots.
    pub fn new(setup: &Setup) -> Result<Self, Refused> {
        if setup.players.len() != 2 || setup.players.iter().any(|player| player.bot.is_none()) {
            return Err(Refused(vec!["A playtest is between two bots.".into()]));
        }
        let mut founding = setup.check()?;
        let mut muster = || {
            let position = Position::mustered(State::new(founding.terms(), founding.armies()));
            founding.swap_players();
            Ok(position)
        };
        Ok(Self { seatings: [muster()?, muster()?] })
    }

    /// The armies swap seats from one seed to the next.
    fn seat_of_first_army(seed: u64) -> Seat {
        Seat((seed % 2) as u8)
    }

    fn run(
        &self,
        seed: u64,
        mut table: Unattended,
        onlooker: &mut impl Onlooker,
    ) -> Result<State, Stalled> {
        let mut position = self.seatings[Self::seat_of_first_army(seed).index()].clone();
        position.play(&mut table, onlooker, State::finished);
        Some(position.state).filter(State::finished).ok_or(Stalled(seed))
    }

    /// Each army's units, with their points, in the order that a [`Summary`] has them.
    pub fn units(&self) -> [Vec<(&rules::kr::Unit, f64)>; 2] {
        let skirmish = self.seatings[0].state.skirmish();
        Seat::BOTH.map(|seat| {
            let units = skirmish.kr.units.iter().filter(|unit| unit.owner() == seat);
            units.map(|unit| (unit, skirmish.points(unit))).collect()
        })
    }

    pub fn terms(&self) -> &rules::Terms {
        &self.seatings[0].state.battle.terms
    }

    /// Plays one battle, unless it is `stopped`, which it asks before every step.
    pub fn play_unless(
        &self,
        seed: u64,
        stopped: impl Fn() -> bool,
    ) -> Result<Option<Summary>, Stalled> {
        let first = Self::seat_of_first_army(seed);
        let mut position = self.seatings[first.index()].clone();
        let mut scorer = summary::Scorer::new(&position.state);
        position
            .play(&mut Unattended::new(seed), &mut scorer, |state| state.finished() || stopped());
        match position.state.finished() {
            true => Ok(Some(scorer.summary(&position.state, [first, first.opponent()]))),
            false if stopped() => Ok(None),
            false => Err(Stalled(seed)),
        }
    }

    /// The same battle as [`Self::play_unless`] plays, with its story and maps.
    pub fn replay(&self, seed: u64) -> Result<Chronicle, Stalled> {
        let mut chronicler = Chronicler::default();
        let state = self.run(seed, Unattended::new(seed).telling(), &mut chronicler)?;
        chronicler.frames.take(&state, chronicler.lines);
        Ok(Chronicle::new(&state, chronicler.frames, None))
    }
}

impl Position {
    /// A game that has not begun, played as far as its armies' being known.
    fn mustered(state: State) -> Self {
        let mut position = Self { state, agenda: vec![Stage::Opening.into()] };
        position.play(&mut Unattended::new(0), &mut (), |state| state.skirmish().is_on());
        position
    }

    /// Plays until `done`, or until it can't go on.
    fn play(
        &mut self,
        table: &mut Unattended,
        onlooker: &mut impl Onlooker,
        done: impl Fn(&State) -> bool,
    ) {
        let Self { state, agenda } = self;
        let mut captains = state.captains();

        for _ in 0..ENDLESS {
            let Some(step) = agenda.pop_if(|_| !done(state)) else { return };
            table.begin(state, &step);
            let Ok(outcome) = state.run_on_screen(&step, table, &mut captains) else { return };
            let (facts, then) = outcome.into_parts();
            onlooker.step(state, table, false);
            for fact in &facts {
                onlooker.fact(state, &step, fact);
                state.apply(fact);
            }
            onlooker.step(state, table, true);
            agenda.extend(then.into_iter().rev());
        }
    }
}

/// The part of a battle that a step is, if it is one.
fn act(step: &Step) -> Option<&Act> {
    match step {
        Step::Kr(rules::kr::Step::Play(act)) => Some(act),
        _ => None,
    }
}

impl Onlooker for () {
    fn fact(&mut self, _: &State, _: &Step, _: &Fact) {}
}

/// Takes a frame whenever something has been told and the map has changed.
#[derive(Default)]
struct Chronicler {
    frames: Frames,
    lines: Vec<engine::Line>,
}

impl Onlooker for Chronicler {
    fn fact(&mut self, state: &State, _: &Step, fact: &Fact) {
        self.lines.extend(state.tell(fact));
    }

    fn step(&mut self, state: &State, table: &mut Unattended, applied: bool) {
        self.lines.extend(table.told(state.players()));
        if applied && !self.lines.is_empty() && self.frames.would_show(state) {
            self.frames.take(state, std::mem::take(&mut self.lines));
        }
    }
}
