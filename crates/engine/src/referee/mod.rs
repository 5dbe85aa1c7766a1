//! The table for people: a missing answer becomes the next prompt.

mod journal;
mod motions;
mod sitting;
mod slot;
mod tickets;

use dice::{Seat, Seeded};
use serde_json::Value;

pub use journal::{Corrupt, Journal};
use journal::{EventOf, RecordOf};
use sitting::{Run, RunFor, Sitting};
pub use slot::{Prompt, Waiting};
use slot::{Route, Slot};
use tickets::Tickets;

use crate::{
    Advice, Ask, Input, Outcome, Refusal, Ruleset,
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
    slots: Vec<(Ticket, Slot<R::Step>)>,
}

/// An answer that was not refused.
#[derive(Debug)]
pub enum Accepted<Record> {
    New(Record),
    /// It had been accepted before, and nothing has changed.
    Repeat,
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
        let record = referee.commit(vec![Event::Started(first)], None, dice, at)?;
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

    /// Takes a seat's answer to a prompt or an action. One that is refused changes nothing.
    pub fn answer(
        &mut self,
        seat: Seat,
        id: &str,
        answer: &Value,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<Accepted<RecordOf<R>>, AnswerError> {
        let id = id.parse().ok().filter(|id: &TicketId| id.0 == seat).ok_or(AnswerError::Stale)?;
        let digest = Digest::of(answer);
        if self.tickets.answer_given(id) == Some(digest) {
            return Ok(Accepted::Repeat);
        }
        let (_, slot) = self.slots.iter().find(|(t, _)| t.id == id).ok_or(AnswerError::Stale)?;
        let events = self.events_for(slot, answer, dice)?;
        let Ask { text, private, .. } = &slot.request.ask;
        let reply = Reply { ticket: id, answer: digest, question: text.clone(), private: *private };
        Ok(Accepted::New(self.commit(events, Some(reply), dice, at)?))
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

    /// Advice on one of a seat's open prompts or actions, if it has any. It changes nothing.
    pub fn advice(&self, seat: Seat, id: &str) -> Option<Advice> {
        let id = id.parse().ok().filter(|id: &TicketId| id.0 == seat)?;
        let (_, slot) = self.slots.iter().find(|(ticket, _)| ticket.id == id)?;
        let consult =
            |state, pending, key| Sitting::run(state, pending, RunFor::Consult(key)).advice;
        let now = &self.journal.now;
        match &slot.route {
            Route::Open { step, key } => consult(&now.state, now.agenda.find(*step)?, key),
            Route::Start { step, key } => consult(&now.state, &now.agenda.draft(step.clone()), key),
            Route::Afterglow { step, key } => {
                let glow = self.journal.afterglow(*step)?;
                consult(&glow.before.state, glow.before.agenda.find(glow.step)?, key)
            }
            Route::Undo(_) | Route::Overrule(_) | Route::Vote | Route::Withdraw => None,
        }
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
        slot: &Slot<R::Step>,
        answer: &Value,
        dice: &mut Seeded,
    ) -> Result<Vec<EventOf<R>>, AnswerError> {
        let now = &self.journal.now;
        let mut tell =
            |first: Option<EventOf<R>>, state, pending: Option<&Pending<R::Step>>, key| {
                let pending = pending.ok_or(AnswerError::Stale)?;
                let run = Sitting::run(state, pending, RunFor::Answer { dice, key, answer });
                match run.refusal {
                    Some(refusal) => Err(AnswerError::Illegal(refusal)),
                    None => Ok(first.into_iter().chain(run.events).collect()),
                }
            };
        let confirmed = || slot.request.ask.clone().with(Input::confirm("")).read(answer);
        match &slot.route {
            Route::Open { step, key } => tell(None, &now.state, now.agenda.find(*step), key),
            Route::Start { step, key } => {
                let draft = now.agenda.draft(step.clone());
                tell(Some(Event::Started(step.clone())), &now.state, Some(&draft), key)
            }
            Route::Afterglow { step, key } => {
                let glow = self.journal.afterglow(*step).ok_or(AnswerError::Stale)?;
                let rewind = Event::Rewound { to: glow.concluded, why: Rewind::Option };
                tell(Some(rewind), &glow.before.state, glow.before.agenda.find(glow.step), key)
            }
            Route::Undo(undo) => {
                Ok(confirmed().map(|()| vec![Self::undo(slot.seat, undo.clone())])?)
            }
            Route::Overrule(roll) => Ok(vec![self.overrule(slot.seat, *roll, answer)?]),
            Route::Withdraw => Ok(confirmed().map(|()| self.vote(slot.seat, false))?),
            Route::Vote => {
                let agrees = slot.request.ask.clone().with(Input::vote()).read(answer)?;
                Ok(self.vote(slot.seat, agrees))
            }
        }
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
        events.into_iter().try_for_each(|event| self.journal.push(event))?;
        self.settle(dice)?;

        let events = self.journal.since(first).cloned().collect();
        let mut record = Record { at, reply, events, issued: Vec::new(), withdrawn: Vec::new() };
        let slots = self.open_slots();
        let wanted: Vec<_> = slots.iter().map(Slot::wanted).collect();
        self.slots = self.tickets.assign(&wanted, &mut record).into_iter().zip(slots).collect();
        self.tickets.read(&record);
        Ok(record)
    }

    fn settle(&mut self, dice: &mut Seeded) -> Result<(), Corrupt> {
        for _ in 0..STEPS_PER_ANSWER {
            let (now, lit) = (&self.journal.now, !self.journal.afterglows.is_empty());
            let progress = now.agenda.open().find_map(|pending| {
                let Run { outcome, mut events, options, .. } =
                    Sitting::run(&now.state, pending, RunFor::Advance { dice, lit });
                events.extend(outcome.map(|Outcome { facts, then }| {
                    let lit = !options.is_empty();
                    Event::Concluded(Concluded { step: pending.id, facts, then, lit })
                }));
                (!events.is_empty()).then_some(events)
            });
            match progress {
                Some(events) => {
                    events.into_iter().try_for_each(|event| self.journal.push(event))?;
                }
                None => return Ok(()),
            }
        }
        Err(Corrupt(self.journal.len()))
    }
}
