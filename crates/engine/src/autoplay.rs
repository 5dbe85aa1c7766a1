//! Play with nobody to wait for: dice from any source, and choices from a policy.

use dice::{Dice, Roll, Tally};
use serde_json::Value;

use crate::{Hand, Question, Refusal, Request, Ruleset, Table};

/// Makes the players' choices.
pub trait Policy {
    fn answer(&mut self, request: &Request) -> Value {
        request.suggestion.clone()
    }

    /// The answer to an option, if it is taken.
    fn take(&mut self, _option: &Request) -> Option<Value> {
        None
    }
}

/// Follows every suggestion, and takes no option.
#[derive(Clone, Copy, Debug)]
pub struct Suggestions;

impl Policy for Suggestions {}

/// A [`Table`] that answers every question at once, from its policy.
#[derive(Debug)]
pub struct Autoplay<'a, D, P> {
    pub dice: &'a mut D,
    pub policy: P,
}

/// Why play without people could not go on.
#[derive(Debug, PartialEq, Eq)]
pub enum Stall<Wait> {
    Dice(Wait),
    Refused(Refusal),
}

impl<D: Dice, P> Dice for Autoplay<'_, D, P> {
    type Wait = Stall<D::Wait>;

    fn throw(&mut self, roll: Roll) -> Result<Tally, Self::Wait> {
        self.dice.throw(roll).map_err(Stall::Dice)
    }
}

impl<D: Dice, P: Policy> Table for Autoplay<'_, D, P> {
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, Self::Wait> {
        question.read(&self.policy.answer(&question.request)).map_err(Stall::Refused)
    }

    fn offer<A>(&mut self, question: Question<'_, A>) -> Option<A> {
        question.read(&self.policy.take(&question.request)?).ok()
    }

    fn hand(&mut self, hand: Hand) -> Hand {
        hand
    }
}

/// Runs a step and all that follows from it, one after another, and keeps no record.
pub fn play_out<R: Ruleset, T: Table>(
    state: &mut R,
    first: R::Step,
    table: &mut T,
) -> Result<(), T::Wait> {
    let mut agenda = vec![first];
    while let Some(step) = agenda.pop().filter(|_| !state.finished()) {
        let outcome = state.run(&step, table)?;
        outcome.facts.iter().for_each(|fact| state.apply(fact));
        agenda.extend(outcome.then.into_iter().rev());
    }
    Ok(())
}
