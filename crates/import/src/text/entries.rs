//! Gathers the lines of a list, once each has a reading, into an entry for each unit.

use std::ops::Range;

use army::{Category, Points};

use super::{
    line::Line,
    readings::{Reading, Role},
    tally::Tally,
};
use crate::slots;

/// A list with a reading for each line.
#[derive(Clone, Copy)]
pub(super) struct Read<'a> {
    pub(super) lines: &'a [Line<'a>],
    pub(super) readings: &'a [Reading],
    pub(super) is_exported: bool,
}

/// A unit's first line and those that belong to it.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Their places among the lines. Any notes between them are included.
    pub(super) places: Range<usize>,
    pub(super) slot: Category,
    /// The place of the heading that gave it its slot.
    pub(super) heading: Option<usize>,
    /// How many headings of forces and detachments come before it.
    pub(super) group: usize,
    /// For all of its choices.
    pub(super) cost: Option<Points>,
    pub(super) choices: u16,
}

impl Entry {
    pub(super) fn head(&self) -> usize {
        self.places.start
    }

    pub(super) fn cost_of_each(&self) -> Option<Points> {
        self.cost.map(|cost| cost.share(1, self.choices.into()))
    }
}

impl Read<'_> {
    pub(super) fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        let (mut slot, mut before_transports) = (Category::Unknown, Category::Unknown);
        let (mut group, mut heading, mut open) = (0, None, None::<Tally>);
        for (place, (line, reading)) in self.lines.iter().zip(self.readings).enumerate() {
            match reading.role {
                Role::Detachment | Role::Force(_) => {
                    (group, slot, heading, open) = (group + 1, Category::Unknown, None, None);
                }
                Role::Slot => {
                    let named = line.slot_named();
                    if !slots::is_transport(&slot) {
                        before_transports = slot;
                    }
                    (slot, heading, open) = (named, Some(place), None);
                }
                Role::Subtotal | Role::Total | Role::Appendix => open = None,
                Role::Unit => {
                    // A squad is no transport, so the heading was only for the line beneath it.
                    if slots::is_transport(&slot)
                        && (line.traits.is_squad || reading.price.count > Some(4))
                    {
                        (slot, heading) = (before_transports.clone(), None);
                    }
                    if let Some(own) = line.own_slot.as_ref().filter(|_| line.slot_leads) {
                        (slot, heading) = (own.clone(), None);
                    }
                    let as_transport =
                        line.says_transport.then(|| Category::named("Dedicated Transport"));
                    let slot = line
                        .own_slot
                        .clone()
                        .or(as_transport.filter(|_| open.is_some()))
                        .unwrap_or_else(|| slot.clone());
                    let (cost, choices) = (reading.price.cost, reading.price.choices);
                    let places = place..place + 1;
                    entries.push(Entry { places, slot, heading, group, cost, choices });
                    open = Some(Tally::of(cost));
                }
                Role::Part { .. } | Role::Transport { .. } | Role::Cost { .. } | Role::Detail => {
                    if let (Some(tally), Some(entry)) = (&mut open, entries.last_mut()) {
                        tally.take(reading);
                        (entry.places.end, entry.cost) = (place + 1, tally.cost());
                    }
                }
                Role::Title | Role::Note => {}
            }
        }
        for section in entries.chunk_by_mut(|one, other| one.heading == other.heading) {
            if let [only] = section {
                only.cost = only.cost.or_else(|| self.readings[only.heading?].price.cost);
            }
        }
        if self.is_exported {
            entries.iter_mut().for_each(|entry| _ = entry.cost.get_or_insert_default());
        }
        entries
    }
}

/// The entry that a line is in.
pub(super) fn entry_at(entries: &[Entry], place: usize) -> Option<usize> {
    let index = entries.partition_point(|entry| entry.places.end <= place);
    entries.get(index).filter(|entry| entry.places.contains(&place)).map(|_| index)
}
