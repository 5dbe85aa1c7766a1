//! Questions: who is asked what, in which shape, and how the answer is read.

mod advice;
mod card;
mod fields;
mod input;
mod roll;
mod shape;

use std::cell::RefCell;

use dice::Seat;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

pub use advice::{Advice, Chance, Outlook, Preview};
pub use card::{Card, Figure, Filled, Settings, Then, ToRoll};
pub use fields::Fields;
pub use input::Input;
pub(crate) use roll::RollAnswer;
pub use roll::{RollClass, RollShape};
pub use shape::{Choice, Field, Meter, Preset, Role, Shape};

/// The wording of a question, and whom it is for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Ask {
    /// What kind of question it is. Unlike the text, this does not change between releases.
    pub key: String,
    pub text: String,
    /// More about it, a paragraph at a time.
    pub help: Vec<String>,
    /// The rules that could bear on this roll, and that the players must apply themselves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<Reminder>,
    /// In quick play, everything to roll for the attack.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<ToRoll>,
    /// The rule that calls for it, such as `MR-14`.
    pub rule: Option<&'static str>,
    /// Whether the question or its answer holds a secret.
    pub private: bool,
    /// For an action, whether it is part of play and so belongs under the thumb.
    pub prominent: bool,
    /// For an action, whether it is the likeliest next move, and so is shown open.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub likely: bool,
    /// For an action, whether it is open only until the next die is rolled.
    pub lit: bool,
    /// Whether advice on it can be asked for.
    pub advised: bool,
    /// The id of the card in the view that it is about, if it is about one.
    pub card: Option<String>,
    /// The id of the squad on the map that it is about, if it is about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<u16>,
    /// Who may answer. With none, any one seat answers for all.
    #[serde(skip)]
    pub seat: Option<Seat>,
    /// For a roll of a specially marked die: its faces, and what stands for the first of `help`.
    #[serde(skip)]
    pub marked: Option<Box<crate::Marked>>,
    /// What the other seats are told while they wait, in place of the text.
    #[serde(skip)]
    pub(crate) cover: Option<String>,
    #[serde(skip)]
    pub(crate) clock: Option<Clock>,
    #[serde(skip)]
    pub(crate) between_rolls: bool,
}

/// Time allowed for a run of questions. Everyone sees it, and running out forfeits nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// It keeps running for as long as the seat's questions name it.
    pub name: &'static str,
    pub seconds: u32,
}

/// A rule in a list that is not worked out.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Reminder {
    /// As the list names it.
    pub rule: String,
    /// The unit or the weapon that has it.
    pub of: String,
    /// The list's words for it, if it has any.
    pub text: String,
}

impl Ask {
    pub fn reminding(mut self, reminders: impl IntoIterator<Item = Reminder>) -> Self {
        self.reminders.extend(reminders);
        self
    }

    pub fn rolling(self, rolls: Vec<ToRoll>) -> Self {
        Self { rolls, ..self }
    }

    /// A question for one seat.
    pub fn seat(seat: Seat, key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { seat: Some(seat), ..Self::anyone(key, text) }
    }

    /// A question about the table, which whoever is nearest a phone can answer.
    pub fn anyone(key: impl Into<String>, text: impl Into<String>) -> Self {
        Self { key: key.into(), text: text.into(), ..Self::default() }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        self.help_all([help])
    }

    pub fn help_all(mut self, help: impl IntoIterator<Item: Into<String>>) -> Self {
        self.help.extend(help.into_iter().map(Into::into));
        self
    }

    pub fn rule(self, rule: impl Into<Option<&'static str>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Hides it from the others, who see only `cover`. A run of private questions shares one
    /// cover, and its first is always asked, so that nobody can count them.
    pub fn private(self, cover: impl Into<String>) -> Self {
        Self { private: true, cover: Some(cover.into()), ..self }
    }

    /// As [`Ask::private`], if there is a secret to keep.
    pub fn private_if(self, secret: bool, cover: impl Into<String>) -> Self {
        if secret { self.private(cover) } else { self }
    }

    pub fn likely_if(self, likely: bool) -> Self {
        Self { likely, ..self }
    }

    pub fn prominent(self) -> Self {
        Self { prominent: true, ..self }
    }

    /// For an action: it is not offered while a die is awaited, or while its seat has a prominent
    /// option lit, since it would be taken for part of that roll.
    pub fn between_rolls(self) -> Self {
        Self { between_rolls: true, ..self }
    }

    pub fn card(self, card: impl ToString) -> Self {
        Self { card: Some(card.to_string()), ..self }
    }

    pub fn unit(self, unit: u16) -> Self {
        Self { unit: Some(unit), ..self }
    }

    pub fn timed(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    pub fn with<A>(self, input: Input<'_, A>) -> Question<'_, A> {
        let Input { shape, suggestion, read } = input;
        Question {
            request: Request { ask: self, shape, suggestion },
            read,
            adviser: None,
            previewer: None,
        }
    }

    pub(crate) fn is_for(&self, seat: Seat) -> bool {
        self.seat.is_none_or(|asked| asked == seat)
    }
}

/// A question as its seat is shown it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Request {
    #[serde(flatten)]
    pub ask: Ask,
    #[serde(flatten)]
    pub shape: Shape,
    /// A legal answer that moves the game on.
    pub suggestion: Value,
}

type Reader<'a, A> = Box<dyn Fn(&Value) -> Result<A, Refusal> + 'a>;

/// A request, and the way to turn its answer into an `A`.
pub struct Question<'a, A> {
    pub(crate) request: Request,
    read: Reader<'a, A>,
    adviser: Option<Box<dyn Fn() -> Advice + 'a>>,
    previewer: Option<Box<dyn Fn(A) -> Preview + 'a>>,
}

impl<'a, A> Question<'a, A> {
    /// Adds advice, which is worked out only on request. It must rest on nothing that the seat
    /// which is asked may not see.
    pub fn advised(mut self, adviser: impl Fn() -> Advice + 'a) -> Self {
        self.request.ask.advised = true;
        Self { adviser: Some(Box::new(adviser)), ..self }
    }

    /// Adds a way to show what an answer would do, before it is sent.
    pub fn previewed(self, previewer: impl Fn(A) -> Preview + 'a) -> Self {
        Self { previewer: Some(Box::new(previewer)), ..self }
    }

    /// The same question, which puts each answer that it reads in a list, and gives its place there.
    pub(crate) fn numbering(self, answers: &'a RefCell<Vec<A>>) -> Question<'a, usize> {
        let Self { request, read, adviser, previewer } = self;
        let read = Box::new(move |answer: &Value| {
            let answer = read(answer)?;
            answers.borrow_mut().push(answer);
            Ok(answers.borrow().len() - 1)
        });
        let question = Question { request, read, adviser, previewer: None };
        match previewer {
            Some(show) => question.previewed(move |at| show(answers.borrow_mut().swap_remove(at))),
            None => question,
        }
    }

    /// An answer that would be refused shows nothing, and says why.
    pub(crate) fn preview(&self, answer: &Value) -> Option<Preview> {
        let refused = |why: Refusal| Preview { models: Vec::new(), text: why.to_string() };
        Some(self.read(answer).map_or_else(refused, self.previewer.as_ref()?))
    }

    pub fn advice(&self) -> Option<Advice> {
        self.adviser.as_ref().map(|adviser| adviser())
    }

    /// An answer if there is one and it is legal, or else the suggestion.
    pub fn read_or_suggested(&self, answer: Option<Value>) -> Option<A> {
        answer.iter().chain([&self.request.suggestion]).find_map(|it| self.read(it).ok())
    }

    pub fn request(&self) -> &Request {
        &self.request
    }

    pub fn read(&self, answer: &Value) -> Result<A, Refusal> {
        (self.read)(answer)
    }
}

/// Everything that is wrong with an answer, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join(" "))]
pub struct Refusal(pub Vec<String>);

impl Refusal {
    pub fn new(reason: impl ToString) -> Self {
        Self(vec![reason.to_string()])
    }

    /// Refuses if there is any reason to.
    pub fn if_any(reasons: impl IntoIterator<Item: ToString>) -> Result<(), Self> {
        let reasons: Vec<_> = reasons.into_iter().map(|reason| reason.to_string()).collect();
        if reasons.is_empty() { Ok(()) } else { Err(Self(reasons)) }
    }

    /// Refuses unless something holds.
    pub fn unless(holds: bool, reason: impl ToString) -> Result<(), Self> {
        Self::if_any((!holds).then_some(reason))
    }
}
