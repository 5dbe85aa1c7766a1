//! Runs steps for people. An answer that a step lacks becomes the next prompt.

mod journal;
mod motions;
mod runner;
mod slot;
mod tickets;

use dice::{Seat, Seeded};
use serde_json::Value;

pub use journal::{Corrupt, Journal};
use journal::{EventOf, RecordOf};
use runner::{Mode, Run, StepRunner};
pub use slot::{Prompt, Waiting};
use slot::{Route, Slot, Target};
use tickets::Tickets;

use crate::{
    Advice, Ask, Input, Outcome, Preview, Refusal, Ruleset,
    agenda::Pending,
    record::{Concluded, Digest, Event, Moment, Notice, Record, Reply, Rewind, Ticket, TicketId},
};

/// More steps than any one answer leads to, even among bots. It stops a damaged record from
/// running for ever.
const STEPS_PER_ANSWER: usize = 200_000;

/// A game in play. It does no I/O: each change comes back as a record for the caller to store.
#[derive(Clone)]
pub struct Referee<R: Ruleset> {
    journal: Journal<R>,
    tickets: Tickets,
    slots: Vec<(Ticket, Slot<R>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    /// The id is spent, withdrawn or not this seat's.
    #[error("That question is no longer open. The game has moved on.")]
    Stale,
    #[error(transparent)]
    Illegal(#[from] Refusal),
    /// The referee must not be used again: load the game afresh.
    #[error(transparent)]
    Corrupt(#[from] Corrupt),
}

impl<R: Ruleset> Referee<R> {
    /// Starts a game, and gives its first record.
    pub fn start(
        state: R,
        first: R::Step,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<(Self, RecordOf<R>), Corrupt> {
        let mut referee = Self::unplayed(state);
        let record = referee.commit(vec![Event::Started(Box::new(first))], None, dice, at)?;
        Ok((referee, record))
    }

    /// Takes up a game from its records. If the rules have changed what its open steps ask, there
    /// is one more record to store.
    pub fn resume<'a>(
        state: R,
        records: impl IntoIterator<Item = &'a RecordOf<R>>,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<(Self, Option<RecordOf<R>>), Corrupt>
    where
        R: 'a,
    {
        let mut referee = Self::unplayed(state);
        for record in records {
            referee.journal.read(record)?;
            referee.tickets.read(record);
        }
        let record = referee.commit(Vec::new(), None, dice, at)?;
        let changed = record.events.len() + record.issued.len() + record.withdrawn.len() > 0;
        Ok((referee, changed.then_some(record)))
    }

    pub fn state(&self) -> &R {
        self.journal.state()
    }

    pub fn journal(&self) -> &Journal<R> {
        &self.journal
    }

    /// Takes a seat's answer to a prompt or an action. One that is refused changes nothing. Nor
    /// does one that was accepted before, which gives no record.
    pub fn answer(
        &mut self,
        seat: Seat,
        id: &str,
        answer: &Value,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<Option<RecordOf<R>>, AnswerError> {
        let id = id.parse().ok().filter(|id: &TicketId| id.0 == seat).ok_or(AnswerError::Stale)?;
        let digest = Digest::of(answer);
        if self.tickets.answer_given(id) == Some(digest) {
            return Ok(None);
        }
        let (_, slot) = self.slots.iter().find(|(t, _)| t.id == id).ok_or(AnswerError::Stale)?;
        let events = self.events_for(slot, answer, dice)?;
        let Ask { text, private, .. } = &slot.request.ask;
        let reply = Reply { ticket: id, answer: digest, question: text.clone(), private: *private };
        Ok(Some(self.commit(events, Some(reply), dice, at)?))
    }

    /// Tells everyone of something that happened outside the game.
    pub fn note(
        &mut self,
        notice: Notice,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<RecordOf<R>, Corrupt> {
        self.commit(vec![Event::Noted(notice)], None, dice, at)
    }

    /// The seat whose long thought the game has stopped for, if there is one.
    pub fn thinker(&self) -> Option<Seat> {
        self.journal.now.agenda.open().find_map(|pending| self.state().thinker(&pending.step))
    }

    /// Has that seat think, and plays on until the next such stop or question.
    pub fn think(&mut self, dice: &mut Seeded, at: Moment) -> Result<RecordOf<R>, Corrupt> {
        let now = &self.journal.now;
        let slow = now.agenda.open().find(|it| now.state.thinker(&it.step).is_some());
        let events = slow.map(|pending| self.advance(pending, dice)).unwrap_or_default();
        self.commit(events, None, dice, at)
    }

    /// Advice on one of a seat's open prompts or actions, if it has any. It changes nothing.
    pub fn advice(&self, seat: Seat, id: &str) -> Option<Advice> {
        let (target, key) = self.question(seat, id)?;
        self.run_step(target, Mode::Advise(key))?.advice
    }

    /// What an answer to one of a seat's prompts would do, if that can be shown. It changes nothing.
    pub fn preview(&self, seat: Seat, id: &str, answer: &Value) -> Option<Preview> {
        let (target, key) = self.question(seat, id)?;
        self.run_step(target, Mode::Foresee(key, answer))?.preview
    }

    /// The step that asks one of a seat's open prompts or actions, and its key there.
    fn question(&self, seat: Seat, id: &str) -> Option<(&Target<R::Step>, &str)> {
        let id = id.parse().ok().filter(|id: &TicketId| id.0 == seat)?;
        let (_, slot) = self.slots.iter().find(|(ticket, _)| ticket.id == id)?;
        let Route::Step(target, key) = &slot.route else { return None };
        Some((target, key))
    }

    fn unplayed(state: R) -> Self {
        Self { journal: Journal::new(state), tickets: Tickets::default(), slots: Vec::new() }
    }

    fn seats(&self) -> impl Iterator<Item = Seat> + use<R> {
        Seat::all(self.state().players().len())
    }

    /// What an answer would add to the journal.
    fn events_for(
        &self,
        slot: &Slot<R>,
        answer: &Value,
        dice: &mut Seeded,
    ) -> Result<Vec<EventOf<R>>, AnswerError> {
        let ask = || slot.request.ask.clone();
        Ok(match &slot.route {
            Route::Step(target, key) => {
                let run = self.run_step(target, Mode::Answer { dice, key, answer });
                let Run { refusal, events, .. } = run.ok_or(AnswerError::Stale)?;
                refusal.map_or(Ok(events), Err)?
            }
            Route::Confirm(event) => {
                ask().with(Input::confirm("")).read(answer)?;
                vec![event.clone()]
            }
            Route::Overrule(roll) => vec![self.overrule(slot.seat, *roll, answer)?],
            Route::Vote => self.vote(slot.seat, ask().with(Input::vote()).read(answer)?),
        })
    }

    /// Runs a step, if it is still there. The run's events begin with any that starts or reopens it.
    fn run_step(&self, target: &Target<R::Step>, mode: Mode<'_>) -> Option<Run<R>> {
        let now = &self.journal.now;
        let (position, pending, opening) = match target {
            Target::Open(step) => (now, now.agenda.find(*step)?, None),
            Target::New(step) => {
                (now, &now.agenda.draft(step.clone()), Some(Event::Started(Box::new(step.clone()))))
            }
            Target::Ended(step) => {
                let ended = self.journal.reopenable.iter().find(|ended| ended.step == *step)?;
                let rewind = Event::Rewound { to: ended.concluded, why: Rewind::Option };
                (&ended.before, ended.before.agenda.find(*step)?, Some(rewind))
            }
        };
        let mut run = StepRunner::run(&position.state, pending, mode);
        run.events.splice(..0, opening);
        Some(run)
    }

    /// Adds events, runs every step that can run, and asks for what is missing.
    fn commit(
        &mut self,
        events: Vec<EventOf<R>>,
        reply: Option<Reply>,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<RecordOf<R>, Corrupt> {
        let first = self.journal.start_record(reply.clone());
        events.into_iter().try_for_each(|event| self.journal.push(event.into()))?;
        self.run_open_steps(dice)?;

        let events = self.journal.since(first).cloned().collect();
        let mut record = Record { at, reply, events, issued: Vec::new(), withdrawn: Vec::new() };
        let slots = self.open_slots();
        self.slots = self.tickets.assign(&slots, &mut record).into_iter().zip(slots).collect();
        self.tickets.read(&record);
        record.issued.shrink_to_fit();
        record.withdrawn.shrink_to_fit();
        Ok(record)
    }

    fn run_open_steps(&mut self, dice: &mut Seeded) -> Result<(), Corrupt> {
        for _ in 0..STEPS_PER_ANSWER {
            let mut runs = self.quick_steps().map(|pending| self.advance(pending, dice));
            let progress = runs.find(|events| !events.is_empty());
            drop(runs);
            match progress {
                Some(events) => {
                    events.into_iter().try_for_each(|event| self.journal.push(event.into()))?;
                }
                None => return Ok(()),
            }
        }
        Err(Corrupt(self.journal.len()))
    }

    /// The open steps that need no long thought.
    fn quick_steps(&self) -> impl Iterator<Item = &Pending<R::Step>> {
        self.journal.now.agenda.open().filter(|it| self.state().thinker(&it.step).is_none())
    }

    /// What comes of taking a step as far as it can go.
    fn advance(&self, pending: &Pending<R::Step>, dice: &mut Seeded) -> Vec<EventOf<R>> {
        let lit = !self.journal.reopenable.is_empty();
        let Run { outcome, mut events, options, .. } =
            StepRunner::run(self.state(), pending, Mode::Advance { dice, lit });
        events.extend(outcome.map(|Outcome { facts, then }| {
            let (facts, then) = (facts.into(), then.into());
            Event::Concluded(Concluded { step: pending.id, facts, then, lit: !options.is_empty() })
        }));
        events
    }
}
