//! Undo and overruling: what a seat may ask for, and when the others must agree.

use dice::Seat;
use serde_json::{Value, json};

use super::{
    Referee, Route, Slot,
    journal::{EventOf, Proposal},
};
use crate::{
    Ask, Input, Refusal, Request, Ruleset, Shape,
    question::RollAnswer,
    record::{Event, EventIndex, Manner, Motion, Reply, Rewind, Rolled, SeenBy},
};

/// How many more answers may be given before a roll is too old to overrule.
const ANSWERS_SINCE_ROLL: usize = 2;
/// How many of the latest rolls can be overruled: enough for to hit, to wound and to save.
const LATEST_ROLLS: usize = 3;

/// An answer that still counts, and the events that came of it.
struct Move<'a, R: Ruleset> {
    reply: &'a Reply,
    events: Vec<(EventIndex, &'a EventOf<R>)>,
}

impl<R: Ruleset> Move<'_, R> {
    fn is_private(&self) -> bool {
        self.events.iter().all(|(_, event)| event.is_private())
    }

    fn is_private_choice(&self) -> bool {
        self.is_private() && !self.rolled_or_revealed()
    }

    fn rolled_or_revealed(&self) -> bool {
        self.events.iter().any(|(_, event)| match event {
            Event::Rolled(_) => true,
            Event::Concluded(end) => end.facts.iter().any(R::reveals),
            _ => false,
        })
    }
}

impl<R: Ruleset> Referee<R> {
    /// The moves that still count, latest first, of one seat or of them all.
    fn moves(&self, by: Option<Seat>) -> impl Iterator<Item = Move<'_, R>> {
        let mut end = self.journal.len();
        self.journal.replies.iter().rev().filter_map(move |(first, reply)| {
            let span = *first..std::mem::replace(&mut end, *first);
            if by.is_some_and(|seat| seat != reply.ticket.0) {
                return None;
            }
            let standing = span.filter_map(|index| Some((index, self.journal.standing(index)?)));
            let events: Vec<_> = standing.filter(|(_, event)| event.is_play()).collect();
            (!events.is_empty()).then_some(Move { reply, events })
        })
    }

    /// A seat's prompts and actions for undoing, overruling and voting on either.
    pub(super) fn motion_slots(&self, seat: Seat, others_in_private: bool) -> Vec<Slot<R>> {
        match &self.journal.proposal {
            Some(proposal) => Vec::from_iter(Self::vote_slot(seat, proposal)),
            None => {
                let rolls = self.rolls_to_overrule(seat).into_iter();
                let overrules =
                    rolls.map(|(index, rolled)| self.overrule_slot(seat, index, rolled));
                self.undo_slot(seat, others_in_private).into_iter().chain(overrules).collect()
            }
        }
    }

    fn vote_slot(seat: Seat, proposal: &Proposal) -> Option<Slot<R>> {
        let place = json!(["vote", proposal.event]);
        if seat == proposal.by {
            let ask = Ask::seat(seat, "withdraw", "Withdraw your request").prominent();
            let request = ask.with(Input::confirm("Withdraw")).request;
            let withdrawal = Event::Voted { by: seat, agrees: false };
            return Some(Slot::action(seat, request, &place, Route::Confirm(withdrawal)));
        }
        let request = Ask::seat(seat, "consent", &proposal.text).with(Input::vote()).request;
        let undecided = !proposal.agreed.contains(&seat);
        undecided.then(|| Slot::prompt(seat, request, &place, Route::Vote))
    }

    /// While another seat holds a private prompt, a public answer is never free to undo: if it
    /// were until that seat's first answer, the change would give the answer away.
    fn undo_slot(&self, seat: Seat, others_in_private: bool) -> Option<Slot<R>> {
        let own = self.moves(Some(seat)).next()?;
        let (to, _) = *own.events.first()?;
        let later = || self.moves(None).take_while(|it| it.reply.ticket.0 != seat);
        let crosses = others_in_private
            || self.state().finished()
            || own.rolled_or_revealed()
            || later().next().is_some();
        let is_latest = later().all(|it| it.is_private());
        let all_private = own.is_private_choice() && later().all(|it| it.is_private_choice());
        let Reply { question, private, .. } = own.reply;
        let undo = match (all_private, crosses) {
            // Nobody has acted on a private answer, so nobody is told.
            (true, _) => Event::Retracted { event: to },
            (false, false) => Event::Rewound { to, why: Rewind::Undo(seat) },
            (false, true) => {
                let (name, what) = (self.journal.name(seat), own.reply.in_public());
                let text = format!("{name} asks to undo {what} and all since.");
                Event::Proposed { by: seat, motion: Motion::Undo { to }, text, outlasts_play: true }
            }
        };
        let by_consent = matches!(undo, Event::Proposed { .. });
        let label = if by_consent { "Ask to undo" } else { "Undo" };
        let mut ask = Ask::seat(seat, "undo", label).help(format!("Takes back “{question}”."));
        (ask.private, ask.prominent) = (*private, is_latest);
        let request = ask.with(Input::confirm(label)).request;
        Some(Slot::action(seat, request, &json!(["undo", to, by_consent]), Route::Confirm(undo)))
    }

    /// The latest public rolls, latest first, and the seat's own latest even if more have followed it.
    fn rolls_to_overrule(&self, seat: Seat) -> Vec<(EventIndex, &Rolled)> {
        let recent = self.moves(None).filter(|m| !m.is_private()).take(ANSWERS_SINCE_ROLL + 1);
        let mut rolls =
            recent.flat_map(|m| m.events.into_iter().rev()).filter_map(|event| match event {
                (index, Event::Rolled(r)) if r.seen_by == SeenBy::Everyone => Some((index, &**r)),
                _ => None,
            });
        let mut latest: Vec<_> = rolls.by_ref().take(LATEST_ROLLS).collect();
        if latest.iter().all(|(_, rolled)| rolled.by != seat) {
            latest.extend(rolls.find(|(_, rolled)| rolled.by == seat));
        }
        latest
    }

    fn overrule_slot(&self, seat: Seat, index: EventIndex, rolled: &Rolled) -> Slot<R> {
        let was = format!("{}: {}.", rolled.title, rolled.roll.describe(&rolled.counts));
        let text = format!("Overrule {}'s roll: {}", self.journal.name(rolled.by), rolled.title);
        let mut ask = Ask::seat(seat, "overrule", text)
            .help_all([was, "Give the outcome that should stand. Everyone must agree.".into()]);
        let markings = self.journal.markings(rolled);
        ask.marked =
            markings.map(|faces| crate::Marked::result(faces, &rolled.title, &rolled.counts));
        let ids = rolled.roll.classes.iter().map(|class| class.id.clone());
        let as_rolled: Value = ids.zip(rolled.counts.iter().copied()).collect();
        let suggestion = json!({ "outcome": as_rolled });
        let request = Request { ask, shape: Shape::Roll(rolled.roll.clone()), suggestion };
        Slot::action(seat, request, &json!(["overrule", index]), Route::Overrule(index))
    }

    pub(super) fn overrule(
        &self,
        by: Seat,
        roll: EventIndex,
        answer: &Value,
    ) -> Result<EventOf<R>, Refusal> {
        let rolled = self.rolled(roll).ok_or_else(|| Refusal::new("That roll was undone."))?;
        let counts = match rolled.roll.read(answer)? {
            RollAnswer::Counts(counts) => counts,
            RollAnswer::Faces(faces) => rolled.roll.count_faces(&faces)?,
            RollAnswer::App => return Err(Refusal::new("Give the outcome that should stand.")),
        };
        let (name, outcome) = (self.journal.name(by), rolled.roll.describe(&counts));
        let text = format!(
            "{name} asks to overrule {}'s roll “{}” with {outcome}, and play on from there.",
            self.journal.name(rolled.by),
            rolled.title
        );
        let motion = Motion::Overrule { roll, counts };
        Ok(Event::Proposed { by, motion, text, outlasts_play: true })
    }

    /// A vote, and if it is the last one needed, the motion's effect.
    pub(super) fn vote(&self, by: Seat, agrees: bool) -> Vec<EventOf<R>> {
        let mut events = vec![Event::Voted { by, agrees }];
        let last = |proposal: &&Proposal| proposal.agreed.len() + 1 >= self.state().players().len();
        let Some(proposal) = self.journal.proposal.as_ref().filter(|_| agrees).filter(last) else {
            return events;
        };
        match proposal.motion.clone() {
            Motion::Undo { to } => {
                events.push(Event::Rewound { to, why: Rewind::Undo(proposal.by) });
            }
            Motion::Overrule { roll, counts } => {
                let agreed =
                    |old| Rolled { faces: Vec::new(), counts, manner: Manner::Overruled, ..old };
                events.push(Event::Rewound { to: roll, why: Rewind::Overrule });
                events.extend(
                    self.rolled(roll).cloned().map(agreed).map(Box::new).map(Event::Rolled),
                );
            }
        }
        events
    }

    fn rolled(&self, index: EventIndex) -> Option<&Rolled> {
        match self.journal.standing(index)? {
            Event::Rolled(rolled) => Some(rolled),
            _ => None,
        }
    }
}
