//! Forms: several inputs answered at once.

use serde_json::{Map, Value};

use super::Reader;
use crate::{Ask, Field, Input, Refusal, Role, Shape, Table};

/// Some fields of a form, which are read together as an `A`.
pub struct Fields<'a, A> {
    pub(super) fields: Vec<Field>,
    pub(super) suggestions: Map<String, Value>,
    pub(super) read: Reader<'a, A>,
}

impl<'a, A: 'a> Input<'a, A> {
    /// Makes this input a field of a form.
    pub fn field(self, key: impl Into<String>, label: impl Into<String>) -> Fields<'a, A> {
        let Self { shape, suggestion, read } = self;
        let (key, label) = (key.into(), label.into());
        Fields {
            fields: vec![Field {
                key: key.clone(),
                label: label.clone(),
                group: None,
                role: None,
                shape,
            }],
            suggestions: Map::from_iter([(key.clone(), suggestion.clone())]),
            read: Box::new(move |form| {
                read(form.get(&key).unwrap_or(&suggestion)).map_err(|Refusal(reasons)| {
                    Refusal(reasons.iter().map(|reason| format!("{label}: {reason}")).collect())
                })
            }),
        }
    }
}

impl<'a, A: 'a> Fields<'a, A> {
    /// No field at all, for a value that is known already.
    pub fn known(value: A) -> Self
    where
        A: Clone,
    {
        Self {
            fields: Vec::new(),
            suggestions: Map::new(),
            read: Box::new(move |_| Ok(value.clone())),
        }
    }

    /// These fields and then some more. Faults in both are reported together.
    pub fn and<B: 'a>(mut self, more: Fields<'a, B>) -> Fields<'a, (A, B)> {
        self.fields.extend(more.fields);
        self.suggestions.extend(more.suggestions);
        let (first, second) = (self.read, more.read);
        let read = move |form: &Value| match (first(form), second(form)) {
            (Err(first), Err(second)) => Err(Refusal([first.0, second.0].concat())),
            (first, second) => Ok((first?, second?)),
        };
        Fields { fields: self.fields, suggestions: self.suggestions, read: Box::new(read) }
    }

    /// Any number of like parts, one after another.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Fields<'a, Vec<A>> {
        let (mut fields, mut suggestions, mut readers) = (Vec::new(), Map::new(), Vec::new());
        for part in parts {
            fields.extend(part.fields);
            suggestions.extend(part.suggestions);
            readers.push(part.read);
        }
        let read = move |form: &Value| {
            let (mut values, mut reasons) = (Vec::new(), Vec::new());
            for read in &readers {
                read(form).map_or_else(|refusal| reasons.extend(refusal.0), |v| values.push(v));
            }
            Refusal::if_any(reasons).map(|()| values)
        };
        Fields { fields, suggestions, read: Box::new(read) }
    }

    pub fn map<B: 'a>(self, convert: impl Fn(A) -> B + 'a) -> Fields<'a, B> {
        self.and_then(move |answer| Ok(convert(answer)))
    }

    /// Checks the fields together, once each has been read.
    pub fn and_then<B: 'a>(self, next: impl Fn(A) -> Result<B, Refusal> + 'a) -> Fields<'a, B> {
        let Self { fields, suggestions, read } = self;
        Fields { fields, suggestions, read: Box::new(move |form| read(form).and_then(&next)) }
    }

    /// Has the form filled in, unless no field needs asking.
    pub fn fill_in<T: Table>(self, table: &mut T, ask: Ask, submit: &str) -> Result<A, T::Wait> {
        match self.fields.is_empty().then(|| (self.read)(&Value::Null)) {
            Some(Ok(known)) => Ok(known),
            _ => table.ask(ask.with(self.submit(submit))),
        }
    }

    /// Puts a heading over them.
    pub fn under(mut self, heading: impl ToString) -> Self {
        self.fields.iter_mut().for_each(|field| field.group = Some(heading.to_string()));
        self
    }

    /// Gives them a role on a card.
    pub fn playing(mut self, role: Role) -> Self {
        self.fields.iter_mut().for_each(|field| field.role = Some(role));
        self
    }

    /// Finishes the form with its button.
    pub fn submit(self, label: impl Into<String>) -> Input<'a, A> {
        let Self { fields, suggestions, read } = self;
        let keys: Vec<_> = fields.iter().map(|field| field.key.clone()).collect();
        Input::new(Shape::Form { fields, submit: label.into() }, suggestions, move |answer| {
            let given = answer.as_object();
            let fits = given.is_some_and(|given| given.keys().all(|key| keys.contains(key)));
            Refusal::unless(fits, format!("Give an object with these keys: {}.", keys.join(", ")))?;
            read(answer)
        })
    }
}
