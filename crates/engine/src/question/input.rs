//! Typed answers, one constructor for each shape.

use std::ops::RangeInclusive;

use board::{Area, Point};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Reader;
use crate::{Choice, Meter, Preset, Refusal, Shape};

/// A shape, a suggested answer, and the way to read any answer as an `A`.
pub struct Input<'a, A> {
    pub(super) shape: Shape,
    pub(super) suggestion: Value,
    pub(super) read: Reader<'a, A>,
}

impl<'a, A: 'a> Input<'a, A> {
    /// An input that checks its answers itself.
    pub fn new(
        shape: Shape,
        suggestion: impl Into<Value>,
        read: impl Fn(&Value) -> Result<A, Refusal> + 'a,
    ) -> Self {
        Self { shape, suggestion: suggestion.into(), read: Box::new(read) }
    }

    /// Suggests another answer, written as a player would send it.
    pub fn suggest(self, answer: impl Into<Value>) -> Self {
        Self { suggestion: answer.into(), ..self }
    }

    /// Gives the reason why each of some ids is not on offer, to whoever sends it anyway.
    pub fn barring(self, barred: impl IntoIterator<Item = (String, String)>) -> Self {
        let (Self { shape, suggestion, read }, barred) = (self, Vec::from_iter(barred));
        Self::new(shape, suggestion, move |answer| {
            Refusal::if_any(barred.iter().filter(|(id, _)| answer == id).map(|(_, why)| why))?;
            read(answer)
        })
    }

    /// Turns the answer into something else, or refuses it.
    pub fn and_then<B: 'a>(self, next: impl Fn(A) -> Result<B, Refusal> + 'a) -> Input<'a, B> {
        let Self { shape, suggestion, read } = self;
        Input::new(shape, suggestion, move |answer| read(answer).and_then(&next))
    }

    pub fn map<B: 'a>(self, convert: impl Fn(A) -> B + 'a) -> Input<'a, B> {
        self.and_then(move |answer| Ok(convert(answer)))
    }
}

impl<'a, A: Clone + 'a> Input<'a, A> {
    /// One of some options. The first is suggested.
    pub fn one(options: impl IntoIterator<Item = (A, Choice)>) -> Self {
        let menu = Menu::new(options);
        let first = menu.choices.first().map(|choice| choice.id.clone());
        Self::new(Shape::One { options: menu.choices.clone() }, first, move |answer| {
            menu.position(answer).map(|picked| menu.values[picked].clone())
        })
    }
}

impl<'a, A: Clone + 'a> Input<'a, Vec<A>> {
    /// Any number of some options, read in the order that they were offered. None is suggested.
    pub fn many(options: impl IntoIterator<Item = (A, Choice)>, submit: impl Into<String>) -> Self {
        let menu = Menu::new(options);
        let shape = Shape::Many {
            options: menu.choices.clone(),
            submit: submit.into(),
            meters: Vec::new(),
            presets: Vec::new(),
        };
        Self::new(shape, json!([]), move |answer| {
            let ids = answer.as_array().ok_or_else(|| Refusal::new("Give a list of options."))?;
            let mut picked: Vec<_> =
                ids.iter().map(|id| menu.position(id)).collect::<Result<_, _>>()?;
            picked.sort_unstable();
            picked.dedup();
            Ok(picked.into_iter().map(|position| menu.values[position].clone()).collect())
        })
    }

    /// Adds running totals and ready-made picks. They guide the player and decide nothing.
    pub fn guided(mut self, totals: Vec<Meter>, picks: Vec<Preset>) -> Self {
        if let Shape::Many { meters, presets, .. } = &mut self.shape {
            (*meters, *presets) = (totals, picks);
        }
        self
    }
}

impl Input<'_, ()> {
    /// A single button.
    pub fn confirm(label: impl Into<String>) -> Self {
        Self::new(Shape::Confirm { label: label.into() }, true, |answer| {
            Refusal::unless(*answer == json!(true), "The only answer to this is true.")
        })
    }
}

impl Input<'_, bool> {
    /// A tick box.
    pub fn toggle(ticked: bool) -> Self {
        Self::new(Shape::Toggle, ticked, |answer| {
            answer.as_bool().ok_or_else(|| Refusal::new("Answer true or false."))
        })
    }

    /// Two buttons, with the ids `yes` and `no`.
    pub fn either(yes: &str, no: &str) -> Self {
        Self::one([(true, Choice::new("yes", yes)), (false, Choice::new("no", no))])
    }

    pub(crate) fn vote() -> Self {
        Self::either("Agree", "Refuse")
    }
}

impl<'a, N: Copy + Into<i32> + TryFrom<i64> + 'a> Input<'a, N> {
    /// A whole number in a range. The one nearest to `usual` is suggested.
    pub fn number(range: RangeInclusive<N>, usual: N) -> Self {
        let (min, max): (i32, i32) = ((*range.start()).into(), (*range.end()).into());
        Self::new(Shape::Number { min, max }, usual.into().min(max).max(min), move |answer| {
            let number = answer.as_i64().filter(|n| (min.into()..=max.into()).contains(n));
            number
                .and_then(|number| N::try_from(number).ok())
                .ok_or_else(|| Refusal::new(format!("Give a whole number from {min} to {max}.")))
        })
    }
}

impl Input<'_, String> {
    /// A line of text, trimmed, which may be empty.
    pub fn text(max_length: usize) -> Self {
        Self::new(Shape::Text { max_length }, "", move |answer| {
            let text = answer.as_str().ok_or_else(|| Refusal::new("Give some text."))?.trim();
            let fits = text.chars().count() <= max_length && !text.contains(char::is_control);
            Refusal::unless(fits, format!("Keep it to one line of {max_length} characters."))?;
            Ok(text.to_owned())
        })
    }
}

impl Input<'_, Point> {
    /// A point in an area. The legal one nearest to `near` is suggested.
    pub fn spot(area: Area, near: Point) -> Self {
        Self::spot_within(area.clone(), area, near)
    }

    /// Adds the outline of how far a move to it can get.
    pub fn reaching(mut self, outline: Vec<Point>) -> Self {
        if let Shape::Spot { reach, .. } = &mut self.shape {
            *reach = outline;
        }
        self
    }

    /// A point in `allowed`, with only the part of it that is `advised` shown and suggested.
    pub fn spot_within(allowed: Area, advised: Area, near: Point) -> Self {
        let suggestion = json!(advised.legal_spot_near(near).unwrap_or(near));
        Self::new(Shape::Spot { area: advised, reach: Vec::new() }, suggestion, move |answer| {
            let point = Point::deserialize(answer)
                .map_err(|_| Refusal::new("Give a spot as x and y, in inches."))?;
            let breaches = allowed.check(point).err().unwrap_or_default();
            Refusal::if_any(breaches.iter().map(|breach| format!("That spot is {breach}.")))?;
            Ok(point)
        })
    }
}

/// Options, and what each stands for.
struct Menu<A> {
    values: Vec<A>,
    choices: Vec<Choice>,
}

impl<A> Menu<A> {
    fn new(options: impl IntoIterator<Item = (A, Choice)>) -> Self {
        let (values, choices) = options.into_iter().unzip();
        Self { values, choices }
    }

    fn position(&self, id: &Value) -> Result<usize, Refusal> {
        self.choices.iter().position(|choice| id.as_str() == Some(&choice.id)).ok_or_else(|| {
            let ids: Vec<_> = self.choices.iter().map(|choice| choice.id.as_str()).collect();
            Refusal::new(format!("That is not on offer. The options are: {}.", ids.join(", ")))
        })
    }
}
