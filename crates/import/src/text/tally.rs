//! The cost of one unit, from its first line and those beneath.

use army::Points;

use super::readings::{Reading, Role};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tally {
    own: Option<Points>,
    added: Option<Points>,
}

impl Tally {
    pub(super) fn of(own: Option<Points>) -> Self {
        Self { own, added: None }
    }

    /// The cost that is given for the unit itself.
    pub(super) fn own(self) -> Option<Points> {
        self.own
    }

    pub(super) fn cost(self) -> Option<Points> {
        self.own.into_iter().chain(self.added).reduce(|own, added| own + added)
    }

    /// Counts a line beneath the unit's first.
    pub(super) fn take(&mut self, reading: &Reading) {
        match (reading.role, reading.price.cost) {
            (Role::Cost { added }, Some(cost)) => self.take_cost(cost, added),
            (Role::Part { added: true } | Role::Transport { added: true }, Some(cost)) => {
                self.take_cost(cost, true);
            }
            _ => {}
        }
    }

    /// Adds a cost, or takes it for the whole unit's so far.
    pub(super) fn take_cost(&mut self, cost: Points, added: bool) {
        match added {
            true => self.added = Some(self.added.unwrap_or_default() + cost),
            false => *self = Self::of(Some(cost)),
        }
    }
}
