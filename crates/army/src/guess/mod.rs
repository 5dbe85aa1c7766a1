//! How a list was read: what each line of its source became, and where the reader had to guess.

mod change;
mod readings;

use std::fmt;

pub use change::Change;
pub use readings::{OtherReading, TooManyReadings};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Card, Roster};

/// A line of a typed list, a row of a spreadsheet, or an entry of a list builder's file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a line of the source")]
pub struct SourceLine {
    /// Its number in the file, from 1, if the file is one that people read by lines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What the source says.
    pub text: String,
    /// What it was taken for, such as "Gear" or "Left out". Blank if its card says it all.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub read_as: String,
    /// The place in `cards`, from zero, of the card that it went into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<usize>,
}

impl SourceLine {
    pub fn new(line: impl Into<Option<usize>>, text: &str, read_as: &str) -> Self {
        Self { line: line.into(), text: text.into(), read_as: read_as.into(), card: None }
    }
}

/// A place where the source can be read in several ways. The cards hold the likeliest, and the
/// guess stays with the list until its owner settles it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a guess")]
pub struct Guess {
    /// The place in `cards`, from zero, of the card that it is about. A line that was left out has
    /// none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub card: Option<usize>,
    /// The line of the source that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// What is in doubt: "Is Mule the transport of Wardens?"
    pub question: String,
    /// The answer that was taken, short enough for a button: "Their transport".
    pub taken: String,
    /// The other answers, likeliest first.
    #[serde(default)]
    pub others: Vec<Alternative>,
}

/// An answer that a guess passed over.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "another answer")]
pub struct Alternative {
    /// Short enough for a button: "A Troops choice".
    pub answer: String,
    /// What it would do to the guess's card, in order.
    pub changes: Vec<Change>,
}

impl Guess {
    pub fn new(question: impl Into<String>, taken: impl Into<String>) -> Self {
        Self { question: question.into(), taken: taken.into(), ..Self::default() }
    }

    #[must_use]
    pub fn at(self, line: impl Into<Option<usize>>) -> Self {
        Self { line: line.into(), ..self }
    }

    /// Adds another answer.
    #[must_use]
    pub fn or(mut self, answer: impl Into<String>, changes: impl Into<Vec<Change>>) -> Self {
        self.others.push(Alternative { answer: answer.into(), changes: changes.into() });
        self
    }

    /// The answer that was taken, then the others. [`Roster::settle`] counts them in this order.
    pub fn answers(&self) -> impl Iterator<Item = &str> {
        [self.taken.as_str()].into_iter().chain(self.others.iter().map(|other| &*other.answer))
    }

    /// Takes the mark of a guess off the values that it is about.
    fn confirm(&self, cards: &mut [Card]) {
        if let Some(card) = self.card.and_then(|place| cards.get_mut(place)) {
            self.changes().for_each(|change| change.confirm(card));
        }
    }

    fn changes(&self) -> impl Iterator<Item = &Change> {
        self.others.iter().flat_map(|other| &other.changes)
    }
}

/// As a warning: "Line 6: Is Mule the transport of Wardens? Guessed: Their transport."
impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "Line {line}: ")?;
        }
        write!(f, "{} Guessed: {}.", self.question, self.taken)
    }
}

/// Why a guess is still open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettleError {
    #[error("The list has no such guess.")]
    NoSuchGuess,
    #[error("That guess has no such answer.")]
    NoSuchAnswer,
    #[error("That answer no longer fits the list. Correct the card itself.")]
    DoesNotFit,
}

impl Roster {
    /// Gives a guess its owner's answer, where 0 is the one that was taken. On an error nothing
    /// changes.
    pub fn settle(&mut self, guess: usize, answer: usize) -> Result<(), SettleError> {
        *self = self.settled(guess, answer)?;
        Ok(())
    }

    fn settled(&self, guess: usize, answer: usize) -> Result<Self, SettleError> {
        let open = self.guesses.get(guess).ok_or(SettleError::NoSuchGuess)?;
        let mut roster = self.clone();
        roster.guesses.remove(guess);
        open.confirm(&mut roster.cards);
        if let Some(other) = answer.checked_sub(1) {
            let other = open.others.get(other).ok_or(SettleError::NoSuchAnswer)?;
            let is_its = |source: &SourceLine| (source.card, source.line) == (open.card, open.line);
            let line = open.line.and_then(|_| roster.reading.iter().position(is_its));
            if let Some(line) = line {
                roster.reading[line].read_as.clone_from(&other.answer);
            }
            for change in &other.changes {
                change.apply(&mut roster, open.card, line).ok_or(SettleError::DoesNotFit)?;
            }
        }
        Ok(roster)
    }

    /// Settles every guess with the answer that was taken.
    pub fn keep_guesses(&mut self) {
        for guess in std::mem::take(&mut self.guesses) {
            guess.confirm(&mut self.cards);
        }
    }

    /// Just the list, without its source or its guesses.
    #[must_use]
    pub fn without_reading(self) -> Self {
        Self { reading: Vec::new(), guesses: Vec::new(), ..self }
    }

    /// Puts a card as its owner corrected it in place of the one at `index`. That settles each
    /// guess about a value that he changed, and no other.
    pub fn correct_card(&mut self, index: usize, card: Card) {
        let Some(old) = self.cards.get_mut(index) else { return };
        self.guesses.retain(|guess| {
            guess.card != Some(index) || !guess.changes().any(|it| it.is_overtaken(old, &card))
        });
        *old = card;
    }

    /// Takes out a card and its guesses. Its lines stay in the reading, as left out.
    pub fn remove_card(&mut self, index: usize) -> Option<Card> {
        let card = (index < self.cards.len()).then(|| self.cards.remove(index))?;
        self.guesses.retain(|guess| guess.card != Some(index));
        for source in self.reading.iter_mut().filter(|source| source.card == Some(index)) {
            (source.card, source.read_as) = (None, "Left out".into());
        }
        self.card_places().filter(|place| **place > index).for_each(|place| *place -= 1);
        Some(card)
    }

    fn insert_card(&mut self, index: usize, card: Card) {
        let later = self.card_places().filter(|place| **place >= index);
        later.for_each(|place| *place = place.saturating_add(1));
        self.cards.insert(index, card);
    }

    /// Each place in `cards` that the reading or a guess points to.
    pub(crate) fn card_places(&mut self) -> impl Iterator<Item = &mut usize> {
        let of_lines = self.reading.iter_mut().map(|source| &mut source.card);
        of_lines.chain(self.guesses.iter_mut().map(|guess| &mut guess.card)).flatten()
    }
}
