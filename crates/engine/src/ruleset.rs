//! What a game gives the engine, and what the engine gives its steps.

use dice::{Dice, Seat};

use crate::{Ask, Input, Line, Question};

/// A game's state, with the rules that move it on.
pub trait Ruleset: Clone {
    /// Something still to be done, as plain data.
    type Step: Clone;
    /// Something concluded. State is a fold of these.
    type Fact: Clone;

    /// The players' names, in order of seat.
    fn players(&self) -> &[String];

    /// What each face says, from the first, if the roll with this key is made on a marked die.
    fn markings(&self, _key: &str) -> Option<Vec<String>> {
        None
    }

    /// Runs a step. It must ask the same things whenever it has had the same answers, and must
    /// cope with anything that other steps may have concluded since it was put on the agenda.
    fn run<T: Table>(
        &self,
        step: &Self::Step,
        table: &mut T,
    ) -> Result<Outcome<Self::Step, Self::Fact>, T::Wait>;

    /// The steps that a seat may start when it likes. Each is offered as its first question.
    fn actions(&self, seat: Seat) -> Vec<Self::Step>;

    /// The log's lines for a fact that is about to be applied.
    fn tell(&self, fact: &Self::Fact) -> Vec<Line>;

    fn apply(&mut self, fact: &Self::Fact);

    /// Whether a fact shows somebody what they could not see before.
    fn reveals(fact: &Self::Fact) -> bool;

    /// After an undo, takes over what the players had seen in the state that was left.
    fn remember(&mut self, undone: &Self);

    /// Whether the game is over. Its end clears the agenda, and leaves only actions.
    fn finished(&self) -> bool;

    /// The seat that must think at length for a step, if one must. A referee stops before such a step.
    fn thinker(&self, _step: &Self::Step) -> Option<Seat> {
        None
    }
}

/// Dice, and the players' choices.
pub trait Table: Dice {
    /// Asks a question. To ask several players at once, ask them all before using any `?`.
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, Self::Wait>;

    /// Offers an option that never holds up play. It stays lit until the next die is rolled.
    fn offer<A>(&mut self, question: Question<'_, A>) -> Option<A>;

    /// Sets who throws and sees the next rolls, and returns the previous setting.
    fn hand(&mut self, hand: Hand) -> Hand;

    /// Holds a step back, with nothing asked, until another lane has moved on. That lane must be
    /// asking something. Where steps run one at a time there is no other, and this does nothing.
    fn wait(&mut self) -> Result<(), Self::Wait> {
        Ok(())
    }

    /// Makes some rolls with another [`Hand`], and then restores the previous one.
    fn with_hand<A>(&mut self, hand: Hand, rolls: impl FnOnce(&mut Self) -> A) -> A {
        let before = self.hand(hand);
        let result = rolls(self);
        self.hand(before);
        result
    }

    /// Whether all of `seats` agree to something. One refusal settles it.
    fn agree(
        &mut self,
        seats: impl IntoIterator<Item = Seat>,
        text: &str,
    ) -> Result<bool, Self::Wait> {
        let votes: Vec<_> = seats
            .into_iter()
            .map(|seat| self.ask(Ask::seat(seat, "agree", text).with(Input::vote())))
            .collect();
        if votes.iter().any(|vote| matches!(vote, Ok(false))) {
            return Ok(false);
        }
        votes.into_iter().try_for_each(|vote| vote.map(drop)).map(|()| true)
    }
}

/// A step can't go on, because a question of its own has no answer.
#[derive(Debug)]
pub struct Unanswered;

/// Who throws a roll, and who sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hand {
    /// Its player is asked, and everyone sees.
    #[default]
    Player,
    /// Any seat may say how it fell, and everyone sees.
    Anyone,
    /// Its player is asked, and nobody else sees.
    Private,
    /// The app throws it unasked, unless that would put out an option that is lit.
    App,
    /// The app throws it unasked, and nobody sees.
    Blind,
}

impl Hand {
    /// What the other seats are told during a private roll.
    pub const PRIVATE_COVER: &str = "Rolling in private";
}

/// What a step concludes, and what it leaves to do.
#[derive(Clone, Debug)]
pub struct Outcome<Step, Fact> {
    pub(crate) facts: Vec<Fact>,
    pub(crate) then: Vec<Step>,
}

impl<Step, Fact> Outcome<Step, Fact> {
    pub fn nothing() -> Self {
        Self { facts: Vec::new(), then: Vec::new() }
    }

    pub fn of(fact: impl Into<Fact>) -> Self {
        Self::nothing().and(fact)
    }

    /// Its facts, and then its steps in order, for playing one step at a time with no referee.
    pub fn into_parts(self) -> (Vec<Fact>, Vec<Step>) {
        (self.facts, self.then)
    }

    pub fn and(self, fact: impl Into<Fact>) -> Self {
        self.and_all([fact])
    }

    pub fn and_all(mut self, facts: impl IntoIterator<Item: Into<Fact>>) -> Self {
        self.facts.extend(facts.into_iter().map(Into::into));
        self
    }

    /// Adds some facts, ahead of those that it has.
    pub fn after(mut self, facts: impl IntoIterator<Item: Into<Fact>>) -> Self {
        self.facts.splice(..0, facts.into_iter().map(Into::into));
        self
    }

    /// Adds some steps, ahead of those that it has.
    pub fn first(mut self, steps: impl IntoIterator<Item: Into<Step>>) -> Self {
        self.then.splice(..0, steps.into_iter().map(Into::into));
        self
    }

    pub fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// Adds a step to follow this one, ahead of whatever was waiting.
    pub fn then(self, step: impl Into<Step>) -> Self {
        self.then_all([step])
    }

    pub fn then_all(mut self, steps: impl IntoIterator<Item: Into<Step>>) -> Self {
        self.then.extend(steps.into_iter().map(Into::into));
        self
    }
}
