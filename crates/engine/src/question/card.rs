//! Cards: forms that show everything to roll for an attack, and take what came of it.
//!
//! A card has settings, such as range and cover, which its numbers depend on. A step that is asked
//! to show other settings ends, and puts itself back on the agenda with them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::{Choice, Fields, Input, Refusal, Role, Shape};

/// One line of a card: a weapon, an Initiative step or a pair of fighters.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct ToRoll {
    pub what: String,
    pub numbers: Vec<Figure>,
    /// What else the players must know to roll it, a sentence each.
    pub notes: Vec<String>,
    /// Where the numbers come from, a sentence each.
    pub reasons: Vec<String>,
    /// The key of the field that takes its result, if it has one to itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
}

/// A number to roll, with what it is for: "Hit" and "3+".
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct Figure {
    pub label: String,
    pub value: String,
}

impl ToRoll {
    pub fn new(what: impl ToString) -> Self {
        Self { what: what.to_string(), ..Self::default() }
    }

    pub fn number(mut self, label: impl ToString, value: impl ToString) -> Self {
        self.numbers.push(Figure { label: label.to_string(), value: value.to_string() });
        self
    }

    pub fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub fn reasons(mut self, reasons: impl IntoIterator<Item = String>) -> Self {
        self.reasons.extend(reasons);
        self
    }
}

/// How a card's settings stand, by their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Settings(BTreeMap<String, Setting>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Setting {
    Toggle(bool),
    Number(i64),
    Choice(String),
}

impl Settings {
    /// Those of them whose keys are `wanted`.
    pub fn only(&self, wanted: impl Fn(&str) -> bool) -> Self {
        Self(self.0.clone().into_iter().filter(|(key, _)| wanted(key)).collect())
    }

    /// These, with some others in the place of any that have the same keys.
    pub fn and(mut self, others: Self) -> Self {
        self.0.extend(others.0);
        self
    }
}

impl Setting {
    fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(is_on) => Some(Self::Toggle(*is_on)),
            Value::Number(number) => number.as_i64().map(Self::Number),
            Value::String(id) => Some(Self::Choice(id.clone())),
            _ => None,
        }
    }

    /// It as an answer, if a field of this shape takes it.
    fn answer(&self, shape: &Shape) -> Option<Value> {
        match (self, shape) {
            (Self::Toggle(is_on), Shape::Toggle) => Some(json!(is_on)),
            (Self::Number(number), Shape::Number { min, max }) => {
                (i64::from(*min)..=i64::from(*max)).contains(number).then(|| json!(number))
            }
            (Self::Choice(id), Shape::One { options }) => {
                options.iter().any(|it| it.id == *id).then(|| json!(id))
            }
            _ => None,
        }
    }
}

/// What the players do with a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Then {
    /// They have rolled it all, and the results are on the card.
    Enter,
    RollForMe,
    DieByDie,
    /// They want the numbers for other settings.
    Show,
}

impl Then {
    /// The id of the option for [`Self::Show`].
    pub const SHOW: &str = "show";
}

/// A card as it was sent.
pub struct Filled<S, R> {
    /// What its settings come to, and the settings themselves.
    pub measured: S,
    pub settings: Settings,
    pub results: R,
    pub then: Then,
}

/// A card's settings, which are read together as an `S`.
pub struct Card<'a, S> {
    fields: Fields<'a, S>,
}

impl<'a, S: 'a> Card<'a, S> {
    /// Its settings start from those that were `kept`, as far as they still fit.
    pub fn new(mut fields: Fields<'a, S>, kept: &Settings) -> Self {
        let mut suggestions = fields.suggestions.clone();
        for field in &mut fields.fields {
            field.role = field.role.or(Some(Role::Setting));
            let kept = kept.0.get(&field.key).and_then(|it| it.answer(&field.shape));
            suggestions.extend(kept.map(|answer| (field.key.clone(), answer)));
        }
        if (fields.read)(&Value::Object(suggestions.clone())).is_ok() {
            fields.suggestions = suggestions;
        }
        Self { fields }
    }

    /// What the settings come to as they stand.
    pub fn now(&self) -> Result<S, Refusal> {
        (self.fields.read)(&Value::Object(self.fields.suggestions.clone()))
    }

    /// Its settings alone.
    pub fn into_fields(self) -> Fields<'a, S> {
        self.fields
    }

    /// The whole form. With no `results`, the app rolls unless it is told otherwise.
    pub fn with<R: Clone + Default + 'a>(
        self,
        results: Option<Fields<'a, R>>,
        submit: &str,
    ) -> Input<'a, Filled<S, R>> {
        let Fields { fields, suggestions, read } = self.fields;
        let standing = suggestions.clone();
        let read = move |form: &Value| {
            let given = |(key, usual): (&String, &Value)| {
                (key.clone(), form.get(key).unwrap_or(usual).clone())
            };
            let all: Map<_, _> = standing.iter().map(given).collect();
            let settings = all.iter().filter_map(|(key, it)| Some((key.clone(), Setting::of(it)?)));
            let settings = Settings(settings.collect());
            Ok((read(&Value::Object(all))?, settings))
        };
        let ways = [
            (Then::Enter, Choice::new("enter", submit)),
            (Then::RollForMe, Choice::new("app", "Roll it for me")),
            (Then::DieByDie, Choice::new("dice", "Die by die")),
            (Then::Show, Choice::new(Then::SHOW, "Show the numbers for these")),
        ];
        let ways: Vec<_> = ways.into_iter().skip(results.is_none().into()).collect();
        let submit = ways[0].1.label.clone();
        Fields { fields, suggestions, read: Box::new(read) }
            .and(results.unwrap_or_else(|| Fields::known(R::default())))
            .and(Input::one(ways).field("then", "Then").playing(Role::Buttons))
            .submit(submit)
            .map(|(((measured, settings), results), then)| Filled {
                measured,
                settings,
                results,
                then,
            })
    }
}
