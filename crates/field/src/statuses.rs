//! What holds of a unit for a time.

use std::ops::Deref;

use smallvec::SmallVec;

/// Each status, with a time `T` from which its edition tells when it ends. They are in the order
/// that they began, and can be read as a slice.
#[derive(Clone, Debug)]
pub struct Statuses<S, T>(SmallVec<[(S, T); 8]>);

impl<S, T> Default for Statuses<S, T> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<S, T> Deref for Statuses<S, T> {
    type Target = [(S, T)];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<S: Copy + PartialEq, T: Copy + PartialEq> Statuses<S, T> {
    pub fn has(&self, status: S) -> bool {
        self.iter().any(|(held, _)| *held == status)
    }

    pub fn begin(&mut self, status: S, time: T) {
        if !self.contains(&(status, time)) {
            self.0.push((status, time));
        }
    }

    pub fn end(&mut self, has_ended: impl Fn(S, T) -> bool) {
        self.0.retain(|(status, time)| !has_ended(*status, *time));
    }

    /// Gives those that have one time another.
    pub fn retime(&mut self, from: T, to: T) {
        self.0.iter_mut().filter(|(_, time)| *time == from).for_each(|(_, time)| *time = to);
    }
}
