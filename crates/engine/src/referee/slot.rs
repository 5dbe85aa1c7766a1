//! What is open to a seat, and where its answer goes.

use dice::Seat;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Referee,
    motions::Undo,
    sitting::{Posed, RunFor, Sitting},
    tickets::Wanted,
};
use crate::{
    Request, Ruleset, Shape,
    record::{Digest, EventIndex, Moment, StepId, Ticket},
};

/// A question or an option, with the id to answer it by.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Prompt<'a> {
    pub id: String,
    #[serde(flatten)]
    pub request: &'a Request,
}

/// A seat that the game is waiting for, as anyone may see it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Waiting<'a> {
    pub seat: Seat,
    pub text: &'a str,
    /// When its time is up, in seconds since 1970, if a clock is running.
    pub deadline: Option<Moment>,
}

#[derive(Clone)]
pub(super) struct Slot<Step> {
    pub(super) seat: Seat,
    pub(super) request: Request,
    /// Whether the game awaits it.
    pub(super) required: bool,
    pub(super) route: Route<Step>,
    /// Stays the same for as long as the question does.
    question: Digest,
}

#[derive(Clone)]
pub(super) enum Route<Step> {
    /// To an open step.
    Open {
        step: StepId,
        key: String,
    },
    /// To a step that has just ended with an option lit.
    Afterglow {
        step: StepId,
        key: String,
    },
    /// To a step that it starts.
    Start {
        step: Step,
        key: String,
    },
    Undo(Undo),
    Overrule(EventIndex),
    Vote,
    Withdraw,
}

impl<Step> Slot<Step> {
    /// `place` tells it from a like question elsewhere in the game.
    pub(super) fn prompt(seat: Seat, request: Request, place: &Value, route: Route<Step>) -> Self {
        let question = Digest::of(&json!([place, request.ask.text, request.shape.essence()]));
        Self { seat, request, required: true, route, question }
    }

    pub(super) fn action(seat: Seat, request: Request, place: &Value, route: Route<Step>) -> Self {
        Self { required: false, ..Self::prompt(seat, request, place, route) }
    }

    pub(super) fn wanted(&self) -> Wanted {
        Wanted { seat: self.seat, question: self.question, clock: self.request.ask.clock }
    }
}

impl<R: Ruleset> Referee<R> {
    /// Everything that is open now, with the most pressing first.
    pub(super) fn open_slots(&self) -> Vec<Slot<R::Step>> {
        let play = self.play_slots();
        let in_private = |slot: &&Slot<R::Step>| slot.required && slot.request.ask.private;
        let motions = self.seats().flat_map(|seat| {
            self.motion_slots(seat, play.iter().filter(in_private).any(|slot| slot.seat != seat))
        });
        let (votes, others): (Vec<_>, Vec<_>) = motions.partition(|slot| slot.required);
        votes.into_iter().chain(play).chain(others).collect()
    }

    fn play_slots(&self) -> Vec<Slot<R::Step>> {
        let now = &self.journal.now;
        let mut slots = Vec::new();
        let mut add = |step: StepId, posed: Vec<Posed>, required, ended: bool| {
            for Posed { key, request } in posed {
                let place = json!([step, key]);
                let route =
                    if ended { Route::Afterglow { step, key } } else { Route::Open { step, key } };
                let slot = |seat| Slot::prompt(seat, request.clone(), &place, route.clone());
                let asked = self.seats().filter(|seat| request.ask.is_for(*seat));
                slots.extend(asked.map(|seat| Slot { required, ..slot(seat) }));
            }
        };
        for glow in &self.journal.afterglows {
            let Some(pending) = glow.before.agenda.find(glow.step) else { continue };
            add(
                glow.step,
                Sitting::run(&glow.before.state, pending, RunFor::Look).options,
                false,
                true,
            );
        }
        for pending in now.agenda.open() {
            let run = Sitting::run(&now.state, pending, RunFor::Look);
            add(pending.id, run.questions, true, false);
            add(pending.id, run.options, false, false);
        }
        for seat in self.seats() {
            let in_a_roll = slots.iter().any(|Slot { request, seat: held_by, .. }| {
                matches!(request.shape, Shape::Roll(_))
                    || (*held_by == seat && request.ask.lit && request.ask.prominent)
            });
            slots.extend(now.state.actions(seat).into_iter().filter_map(|step| {
                let draft = now.agenda.draft(step);
                let run = Sitting::run(&now.state, &draft, RunFor::Look);
                let first = run.questions.into_iter().next();
                let Posed { key, request } =
                    first.filter(|it| !(in_a_roll && it.request.ask.between_rolls))?;
                let place = json!(key);
                Some(Slot::action(seat, request, &place, Route::Start { step: draft.step, key }))
            }));
        }
        slots
    }

    /// What the game awaits from a seat, with the most pressing first.
    pub fn prompts(&self, seat: Seat) -> impl Iterator<Item = Prompt<'_>> {
        self.held_by(seat, true).map(prompt)
    }

    /// What a seat may do but need not.
    pub fn actions(&self, seat: Seat) -> impl Iterator<Item = Prompt<'_>> {
        self.held_by(seat, false).map(prompt)
    }

    /// Who holds a prompt, with the most pressing first, and without anything private.
    pub fn waiting(&self) -> impl Iterator<Item = Waiting<'_>> {
        let mut seats: Vec<_> = self.seats().collect();
        seats
            .sort_by_key(|seat| self.slots.iter().position(|(_, s)| s.required && s.seat == *seat));
        seats.into_iter().filter_map(|seat| {
            let (ticket, slot) = self.held_by(seat, true).next()?;
            let ask = &slot.request.ask;
            let clock = ticket.clock.as_ref().zip(ask.clock);
            let deadline =
                clock.map(|((_, since), clock)| since.saturating_add(clock.seconds.into()));
            Some(Waiting { seat, text: ask.cover.as_ref().unwrap_or(&ask.text), deadline })
        })
    }

    fn held_by(
        &self,
        seat: Seat,
        required: bool,
    ) -> impl Iterator<Item = &(Ticket, Slot<R::Step>)> {
        self.slots.iter().filter(move |(_, slot)| slot.seat == seat && slot.required == required)
    }
}

fn prompt<Step>((ticket, slot): &(Ticket, Slot<Step>)) -> Prompt<'_> {
    Prompt { id: ticket.id.to_string(), request: &slot.request }
}
