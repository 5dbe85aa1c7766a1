//! What is open to a seat, and where its answer goes.

use dice::Seat;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Referee,
    journal::EventOf,
    runner::{Mode, OpenQuestion, StepRunner},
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

/// A prompt or an action that is open to one seat.
#[derive(Clone)]
pub(super) struct Slot<R: Ruleset> {
    pub(super) seat: Seat,
    pub(super) request: Request,
    /// Whether the game awaits it.
    pub(super) required: bool,
    pub(super) route: Route<R>,
    /// Stays the same for as long as the question does.
    pub(super) question: Digest,
}

/// Where a slot's answer goes.
#[derive(Clone)]
pub(super) enum Route<R: Ruleset> {
    /// To the question with this key in a step.
    Step(Target<R::Step>, String),
    /// It is one button, which adds this event.
    Confirm(EventOf<R>),
    Overrule(EventIndex),
    Vote,
}

/// The step that an answer is for.
#[derive(Clone)]
pub(super) enum Target<Step> {
    Open(StepId),
    /// It has just ended with an option lit.
    Ended(StepId),
    /// The answer starts it.
    New(Step),
}

impl<R: Ruleset> Slot<R> {
    /// `place` distinguishes it from the same question asked elsewhere in the game.
    pub(super) fn prompt(seat: Seat, request: Request, place: &Value, route: Route<R>) -> Self {
        let question =
            Digest::of(&json!([place, request.ask.text, request.shape.without_wording()]));
        Self { seat, request, required: true, route, question }
    }

    pub(super) fn action(seat: Seat, request: Request, place: &Value, route: Route<R>) -> Self {
        Self { required: false, ..Self::prompt(seat, request, place, route) }
    }
}

impl<R: Ruleset> Referee<R> {
    /// Everything that is open now, with the most pressing first.
    pub(super) fn open_slots(&self) -> Vec<Slot<R>> {
        let play = self.play_slots();
        let in_private = |slot: &&Slot<R>| slot.required && slot.request.ask.private;
        let motions = self.seats().flat_map(|seat| {
            self.motion_slots(seat, play.iter().filter(in_private).any(|slot| slot.seat != seat))
        });
        let (votes, others): (Vec<_>, Vec<_>) = motions.partition(|slot| slot.required);
        votes.into_iter().chain(play).chain(others).collect()
    }

    fn play_slots(&self) -> Vec<Slot<R>> {
        let now = &self.journal.now;
        let mut slots = Vec::new();
        let mut add = |step: StepId, posed: Vec<OpenQuestion>, required, target: Target<_>| {
            for OpenQuestion { key, request } in posed {
                let place = json!([step, key]);
                let route = Route::Step(target.clone(), key);
                let slot = |seat| Slot::prompt(seat, request.clone(), &place, route.clone());
                let asked = self.seats().filter(|seat| request.ask.is_for(*seat));
                slots.extend(asked.map(|seat| Slot { required, ..slot(seat) }));
            }
        };
        for ended in &self.journal.reopenable {
            let Some(pending) = ended.before.agenda.find(ended.step) else { continue };
            let run = StepRunner::run(&ended.before.state, pending, Mode::Preview);
            add(ended.step, run.options, false, Target::Ended(ended.step));
        }
        for pending in self.quick_steps() {
            let run = StepRunner::run(&now.state, pending, Mode::Preview);
            add(pending.id, run.questions, true, Target::Open(pending.id));
            add(pending.id, run.options, false, Target::Open(pending.id));
        }
        for seat in self.seats() {
            let in_a_roll = slots.iter().any(|Slot { request, seat: held_by, .. }| {
                matches!(request.shape, Shape::Roll(_))
                    || (*held_by == seat && request.ask.lit && request.ask.prominent)
            });
            slots.extend(now.state.actions(seat).into_iter().filter_map(|step| {
                let draft = now.agenda.draft(step);
                let run = StepRunner::run(&now.state, &draft, Mode::Preview);
                let first = run.questions.into_iter().next();
                let OpenQuestion { key, request } =
                    first.filter(|it| !(in_a_roll && it.request.ask.between_rolls))?;
                let place = json!(key);
                Some(Slot::action(seat, request, &place, Route::Step(Target::New(draft.step), key)))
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

    /// Who holds a prompt or is thinking, with the most pressing first, and without anything private.
    pub fn waiting(&self) -> impl Iterator<Item = Waiting<'_>> {
        let mut seats: Vec<_> = self.seats().collect();
        seats
            .sort_by_key(|seat| self.slots.iter().position(|(_, s)| s.required && s.seat == *seat));
        let asked = seats.into_iter().filter_map(|seat| {
            let (ticket, slot) = self.held_by(seat, true).next()?;
            let ask = &slot.request.ask;
            let clock = ticket.clock.as_ref().zip(ask.clock);
            let deadline =
                clock.map(|((_, since), clock)| since.saturating_add(clock.seconds.into()));
            Some(Waiting { seat, text: ask.cover.as_ref().unwrap_or(&ask.text), deadline })
        });
        asked.chain(self.thinker().map(|seat| Waiting { seat, text: "Thinking", deadline: None }))
    }

    fn held_by(&self, seat: Seat, required: bool) -> impl Iterator<Item = &(Ticket, Slot<R>)> {
        self.slots.iter().filter(move |(_, slot)| slot.seat == seat && slot.required == required)
    }
}

fn prompt<R: Ruleset>((ticket, slot): &(Ticket, Slot<R>)) -> Prompt<'_> {
    Prompt { id: ticket.id.to_string(), request: &slot.request }
}
