//! The phases of a player's turn, and the tests that are owed when one ends (4E-11, 6E-5).
//!
//! Nobody has to announce a phase. The first shot begins the Shooting phase, and the first charge,
//! overwatch or round of a Combat begins the Assault phase.

use dice::Seat;
use effects::Duration;
use engine::{Ask, Input, Table};

use super::{Event, Fact, Step, Umpire, unit::Footing};
use crate::{Outcome, Played, words};

effects::choices! {
    #[derive(derive_more::Display)]
    pub enum TurnPhase {
        Movement = "movement", "Movement";
        Shooting = "shooting", "Shooting";
        Assault = "assault", "Assault";
    }
}

impl TurnPhase {
    pub(super) fn choice(self) -> (Self, engine::Choice) {
        words::named(self, self.name())
    }
}

impl Umpire<'_> {
    pub(super) fn phase(self) -> TurnPhase {
        match self.state.phase {
            _ if self.battle.terms.one_combat => TurnPhase::Assault,
            Some((turn, phase)) if turn == self.turn() => phase,
            _ => TurnPhase::Movement,
        }
    }

    /// Ends the present phase, and begins a later one. With none, the turn is ending.
    pub(super) fn advance<T: Table>(self, to: Option<TurnPhase>, table: &mut T) -> Played<T> {
        let state = self.state;
        if to.is_some_and(|to| to <= self.phase()) {
            return Ok(Outcome::nothing());
        }
        if state.is_busy() {
            table.wait()?;
        }
        let tests: Vec<_> = state.unit_ids().filter(|unit| self.owes_a_test(*unit)).collect();
        if !tests.is_empty() {
            return Ok(resolving(tests.into_iter().map(Step::Test)).then(Step::Advance(to)));
        }
        Ok(Outcome::nothing().and_all(match to {
            Some(phase) => self.begin_phase(phase),
            None => [self.regain(table)?, self.end_turn()].concat(),
        }))
    }

    /// The facts of a phase beginning, in which losses are counted afresh.
    pub(super) fn begin_phase(self, phase: TurnPhase) -> Vec<crate::Fact> {
        let player = self.battle.turns.active.unwrap_or(Seat::FIRST);
        let began = Fact::PhaseBegan(self.turn(), phase).into();
        self.forget_losses().chain([began, Event::PhaseBegan(player, phase).into()]).collect()
    }

    fn forget_losses(self) -> impl Iterator<Item = crate::Fact> {
        self.state.unit_ids().flat_map(move |id| {
            let condition = &self.state.unit(id).condition;
            let counted = condition.under_fire.map(|_| Fact::UnderFire(id, None));
            let owed = condition.footing == Footing::Wavering;
            counted
                .into_iter()
                .chain(owed.then_some(Fact::Footing(id, Footing::Steady)))
                .map(Into::into)
        })
    }

    /// What was to last to the end of the next turn, or of a unit's own next, ends with that turn.
    fn end_turn(self) -> Vec<crate::Fact> {
        let mut facts: Vec<_> = self.forget_losses().collect();
        for id in self.state.unit_ids() {
            for &(status, since) in self.state.unit(id).condition.statuses.iter() {
                let waits = status.lasts() == Duration::OwnNextTurn && !self.is_own_turn(id);
                if since == self.turn() || !status.is_lasting() || waits {
                    continue;
                }
                facts.push(Fact::StatusEnded(id, status).into());
                if !self.state.unit(id).is_dead() {
                    facts.push(Event::StatusLapsed(id, status).into());
                }
            }
        }
        facts
    }

    /// Going back to an earlier phase needs the others' consent.
    pub(super) fn change_phase<T: Table>(self, seat: Seat, table: &mut T) -> Played<T> {
        let now = self.phase();
        let (later, earlier): (Vec<_>, Vec<_>) = TurnPhase::ALL
            .into_iter()
            .filter(|phase| *phase != now)
            .partition(|phase| *phase > now);
        let back = earlier.into_iter().map(TurnPhase::choice);
        let options = later
            .into_iter()
            .map(TurnPhase::choice)
            .chain(back.map(|(phase, choice)| (phase, choice.group("If everyone agrees"))));
        let ask = Ask::seat(seat, "phase", "Change phase")
            .help(format!("It is the {now} phase. Any test that is owed is taken when it ends."))
            .rule(self.charts.rolls().cites.morale);
        let phase = table.ask(ask.with(Input::one(options)))?;
        if phase > now {
            return Ok(Outcome::nothing().then(Step::Advance(Some(phase))));
        }
        let text = format!("{} asks to go back to the {phase} phase.", self.battle.name(seat));
        let agreed = table.agree(self.battle.others(seat), &text)?;
        Ok(Outcome::nothing().and_all(if agreed { self.begin_phase(phase) } else { Vec::new() }))
    }
}

/// Some steps that the phase and the turn wait for.
pub(super) fn resolving(steps: impl IntoIterator<Item = Step>) -> Outcome {
    Outcome::of(Fact::ResolvingBegan).then_all(steps).then(Step::Resolved)
}
