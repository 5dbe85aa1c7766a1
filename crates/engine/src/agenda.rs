//! The steps still to be done.

use std::collections::BTreeMap;

use crate::record::{Answered, Concluded, Rolled, StepId};

/// Lanes of steps. Each lane is a stack whose top step is open, so several can be open at once.
#[derive(Clone, Debug)]
pub(crate) struct Agenda<Step> {
    /// Oldest first. None is empty.
    lanes: Vec<Vec<Pending<Step>>>,
    next: StepId,
}

/// A step, with what it has been told so far, by key.
#[derive(Clone, Debug)]
pub(crate) struct Pending<Step> {
    pub(crate) id: StepId,
    pub(crate) step: Step,
    pub(crate) answers: BTreeMap<String, Answered>,
    pub(crate) rolls: BTreeMap<String, Rolled>,
}

impl<Step: Clone> Agenda<Step> {
    pub(crate) fn new() -> Self {
        Self { lanes: Vec::new(), next: 0 }
    }

    /// The open steps, from the newest lane to the oldest.
    pub(crate) fn open(&self) -> impl Iterator<Item = &Pending<Step>> {
        self.lanes.iter().rev().filter_map(|lane| lane.last())
    }

    pub(crate) fn find(&self, id: StepId) -> Option<&Pending<Step>> {
        self.open().find(|pending| pending.id == id)
    }

    pub(crate) fn find_mut(&mut self, id: StepId) -> Option<&mut Pending<Step>> {
        self.lanes.iter_mut().filter_map(|lane| lane.last_mut()).find(|pending| pending.id == id)
    }

    /// A step as it would be if it were the next one added.
    pub(crate) fn draft(&self, step: Step) -> Pending<Step> {
        Pending { id: self.next, step, answers: BTreeMap::new(), rolls: BTreeMap::new() }
    }

    /// Opens a lane.
    pub(crate) fn start(&mut self, step: Step) {
        let pending = self.number(step);
        self.lanes.push(vec![pending]);
    }

    /// Ends a step, and adds what it left to do. Gives nothing if it was not open.
    pub(crate) fn conclude<Fact>(&mut self, end: &Concluded<Step, Fact>) -> Option<()> {
        let is_open = |lane: &Vec<Pending<Step>>| lane.last().is_some_and(|top| top.id == end.step);
        let lane = self.lanes.iter().position(is_open)?;
        self.lanes[lane].pop()?;
        for step in end.then.iter().rev() {
            let pending = self.number(step.clone());
            self.lanes[lane].push(pending);
        }
        self.lanes.retain(|lane| !lane.is_empty());
        Some(())
    }

    pub(crate) fn clear(&mut self) {
        self.lanes.clear();
    }

    fn number(&mut self, step: Step) -> Pending<Step> {
        let pending = self.draft(step);
        self.next += 1;
        pending
    }
}
