//! The table of a battle with no people at it.

use dice::{Dice, Roll, Streams, Tally};
use engine::{Hand, Line, Question, Table, Unanswered};
use rules::{Step, kr::Act};

use super::act;
use crate::state::State;

/// Rolls from the seed's streams, and makes no text unless it is telling the story.
pub(super) struct Unattended {
    dice: Streams,
    hand: Hand,
    story: Option<Story>,
}

#[derive(Default)]
struct Story {
    caption: String,
    rolls: Vec<(Roll, String, Vec<u8>)>,
}

impl Unattended {
    pub(super) fn new(seed: u64) -> Self {
        Self { dice: Streams::new(seed), hand: Hand::App, story: None }
    }

    pub(super) fn telling(self) -> Self {
        Self { story: Some(Story::default()), ..self }
    }

    /// A step's rolls are filed under its turn, and the unit that acts.
    pub(super) fn begin(&mut self, state: &State, step: &Step) {
        let turns = &state.battle.turns;
        let turn =
            u64::from(turns.round) << 8 | turns.active.map_or(0, |seat| u64::from(seat.0) + 1);
        let actor = match act(step) {
            Some(Act::Unit(unit, _)) => Some(unit.0),
            Some(Act::Bout { fighters: [by, _], .. } | Act::Blows { by, .. }) => Some(by.0.0),
            Some(_) => None,
            None => state.umpire().and_then(|umpire| umpire.actor(step)),
        };
        self.dice.enter(turn, actor.map_or(0, |unit| u64::from(unit) + 1));
        self.about(0, String::new);
    }

    /// The lines for the rolls since it was last asked.
    pub(super) fn told(&mut self, names: &[String]) -> impl Iterator<Item = Line> {
        let rolls = self.story.iter_mut().flat_map(|story| story.rolls.drain(..));
        rolls.map(|(roll, caption, faces)| {
            Line::of_throw(&names[roll.by.index()], roll, &caption, faces)
        })
    }
}

impl Dice for Unattended {
    type Wait = Unanswered;

    fn throw(&mut self, roll: Roll) -> Result<Tally, Unanswered> {
        let mut stream = self.dice.stream(roll);
        if let Some(story) = self.story.as_mut().filter(|_| self.hand != Hand::Blind) {
            story.rolls.push((roll, story.caption.clone(), stream.clone().faces(roll)));
        }
        let Ok(tally) = stream.throw(roll);
        Ok(tally)
    }

    #[inline]
    fn about(&mut self, _: u32, caption: impl FnOnce() -> String) {
        if let Some(story) = &mut self.story {
            story.caption = caption();
        }
    }
}

impl Table for Unattended {
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, Unanswered> {
        question.read_or_suggested(None).ok_or(Unanswered)
    }

    fn offer<A>(&mut self, _: Question<'_, A>) -> Option<A> {
        None
    }

    fn hand(&mut self, hand: Hand) -> Hand {
        std::mem::replace(&mut self.hand, hand)
    }
}
