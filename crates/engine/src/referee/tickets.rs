//! Ids for prompts and actions. Each belongs to one seat, is answered once, and is never used again.

use std::{collections::BTreeMap, fmt, str::FromStr};

use dice::Seat;

use super::{Slot, journal::RecordOf};
use crate::{
    Ruleset,
    record::{Digest, Moment, Record, Ticket, TicketId},
};

/// The ids that are open, and those that were spent.
#[derive(Clone, Debug, Default)]
pub(super) struct Tickets {
    open: Vec<Ticket>,
    /// The answer that each spent id was given.
    spent: BTreeMap<TicketId, Digest>,
    last_issued: BTreeMap<Seat, u32>,
}

impl Tickets {
    pub(super) fn read<S, F>(&mut self, record: &Record<S, F>) {
        let spent = record.reply.as_ref().map(|reply| (reply.ticket, reply.answer));
        self.spent.extend(spent);
        let closed = |id| record.withdrawn.contains(&id) || self.spent.contains_key(&id);
        self.open.retain(|ticket| !closed(ticket.id));
        self.open.extend(record.issued.iter().cloned());
        self.last_issued.extend(record.issued.iter().map(|ticket| (ticket.id.0, ticket.id.1)));
    }

    pub(super) fn answer_given(&self, id: TicketId) -> Option<Digest> {
        self.spent.get(&id).copied()
    }

    /// Gives a ticket for each question, and notes in `record` what that changes. A question that
    /// was open already keeps its id.
    pub(super) fn assign<R: Ruleset>(
        &self,
        slots: &[Slot<R>],
        record: &mut RecordOf<R>,
    ) -> Vec<Ticket> {
        let spent = record.reply.as_ref().map(|reply| reply.ticket);
        let mut unclaimed: Vec<_> = self.open.iter().filter(|t| Some(t.id) != spent).collect();
        let mut last_issued = self.last_issued.clone();
        let mut ticket_for = |slot: &Slot<R>| {
            let same = |t: &&Ticket| t.id.0 == slot.seat && t.question == slot.question;
            if let Some(position) = unclaimed.iter().position(same) {
                return unclaimed.remove(position).clone();
            }
            let serial = last_issued.entry(slot.seat).or_default();
            *serial = serial.saturating_add(1);
            let started = |name| self.started(slot.seat, name).unwrap_or(record.at);
            let clock =
                slot.request.ask.clock.map(|clock| (clock.name.to_owned(), started(clock.name)));
            let id = TicketId(slot.seat, *serial);
            let ticket = Ticket { id, question: slot.question, clock };
            record.issued.push(ticket.clone());
            ticket
        };
        let tickets = slots.iter().map(&mut ticket_for).collect();
        record.withdrawn = unclaimed.iter().map(|ticket| ticket.id).collect();
        tickets
    }

    /// When a seat's clock was started, if it is running.
    fn started(&self, seat: Seat, clock: &str) -> Option<Moment> {
        let own = self.open.iter().filter(|ticket| ticket.id.0 == seat);
        own.filter_map(|ticket| ticket.clock.as_ref()).find(|(name, _)| name == clock).map(|c| c.1)
    }
}

impl fmt::Display for TicketId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "s{}q{}", self.0.0, self.1)
    }
}

impl FromStr for TicketId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let parse = || {
            let (seat, serial) = text.strip_prefix('s')?.split_once('q')?;
            Some(Self(Seat(seat.parse().ok()?), serial.parse().ok()?))
        };
        parse().ok_or(())
    }
}
