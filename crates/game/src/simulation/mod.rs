//! A battle on screen that bots play on, with nobody to wait for and no record kept.

mod future;
mod summary;
mod table;
#[cfg(test)]
pub(crate) mod tests;

use dice::Seat;
use engine::{AnyTable, Ruleset};
pub(crate) use future::Imagined;
use rules::{Fact, NewBots, Stage, Step, Terms, kr::Act};
pub use summary::{Conduct, Entrant, Kill, Summary, UnitRecord};
use table::Unattended;

use crate::{Chronicle, chronicle::Frames, state::State, stored::CheckedSetup};

/// Far more steps than any battle takes.
const ENDLESS: usize = 5_000_000;

/// A fault in the rules or the board: the battle with this seed could not be finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The game with seed {0} could not be finished. That is a fault in Sandtable.")]
pub struct Stalled(pub u64);

/// A battle and all that is still to happen in it. A clone can be played on with other dice.
#[derive(Clone)]
pub struct Position {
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

impl Position {
    /// A battle between bots, as it is once their armies are known.
    pub fn new(setup: &CheckedSetup, bots: NewBots) -> Self {
        Self::mustered(State::new(setup.terms(), setup.armies(), bots))
    }

    /// Seats other bots, who know nothing of the battle yet.
    pub fn seat(&mut self, bots: std::sync::Arc<dyn rules::Bots>) {
        self.state.bots = bots;
    }

    pub fn terms(&self) -> &Terms {
        &self.state.battle.terms
    }

    /// A seat's units, in the order that a [`Summary`] has them.
    pub fn units(&self, seat: Seat) -> Vec<Entrant> {
        summary::entrants(&self.state, seat)
    }

    /// Plays on to the end with a seed's dice, unless it is `stopped`, which it asks before every
    /// step. The summary has the army in the `first` seat first.
    pub fn play_unless(
        &mut self,
        seed: u64,
        first: Seat,
        stopped: impl Fn() -> bool,
    ) -> Result<Option<Summary>, Stalled> {
        let mut scorer = summary::Scorer::new(&self.state);
        self.play(&mut Unattended::new(seed), &mut scorer, |state| state.finished() || stopped());
        match self.state.finished() {
            true => Ok(Some(scorer.summary(&self.state, [first, first.opponent()]))),
            false if stopped() => Ok(None),
            false => Err(Stalled(seed)),
        }
    }

    /// The same battle as [`Self::play_unless`] plays, with its story and maps.
    pub fn replay(mut self, seed: u64) -> Result<Chronicle, Stalled> {
        let mut chronicler = Chronicler::default();
        self.play(&mut Unattended::new(seed).telling(), &mut chronicler, State::finished);
        chronicler.frames.take(&self.state, chronicler.lines);
        self.state
            .finished()
            .then(|| Chronicle::new(&self.state, chronicler.frames, None))
            .ok_or(Stalled(seed))
    }

    /// A game that has not begun, played as far as its armies' being known.
    fn mustered(state: State) -> Self {
        let mut position = Self { state, agenda: vec![Stage::Opening.into()] };
        position.play(&mut Unattended::new(0), &mut (), |state| {
            state.skirmish().is_on() || state.parts.fighting.is_listed()
        });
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
        let mut bots = state.seat_bots();

        for _ in 0..ENDLESS {
            let Some(step) = agenda.pop_if(|_| !done(state)) else { return };
            table.begin(state, &step);
            let played = state.run_on_screen(&step, &mut AnyTable::new(table), &mut bots);
            let Ok(outcome) = played else { return };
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
        let lines = state.tell(fact);
        // A chapter ends on the map as it was before the next began.
        if lines.iter().any(|line| line.heading) {
            self.frames.take(state, std::mem::take(&mut self.lines));
        }
        self.lines.extend(lines);
    }

    fn step(&mut self, state: &State, table: &mut Unattended, applied: bool) {
        self.lines.extend(table.told(state.players()));
        if applied && !self.lines.is_empty() && self.frames.would_show(state) {
            self.frames.take(state, std::mem::take(&mut self.lines));
        }
    }
}
