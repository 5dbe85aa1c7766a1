//! Reading one entry of any definition's `effects` or `next_turn`.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{Lasts, Status, vocabulary::Effect};

/// The one condition that is tested in play. Any other names a switch in the rules.
const AGAINST_LEADER: &str = "against-leader";

/// One pair of braces, with the value of each setting that it names.
pub(crate) struct Written<'a> {
    pub(crate) verb: &'a str,
    pub(crate) value: Value,
    /// Those of its `if` that are tested in play.
    pub(crate) conditions: Vec<Value>,
    /// Whether every switch in its `if` is on.
    pub(crate) is_on: bool,
    pub(crate) unless: Vec<Value>,
    pub(crate) until: Option<Value>,
}

impl<'a> Written<'a> {
    /// `settings` is the JSON of all the rules.
    pub(crate) fn read(fields: &'a Map<String, Value>, settings: &Value) -> Result<Self, String> {
        let field = |key| fields.get(key).map(|it| with_settings(it, settings)).transpose();
        let mut effects =
            fields.iter().filter(|(key, _)| !["if", "unless", "until"].contains(&key.as_str()));
        let (Some((verb, value)), None) = (effects.next(), effects.next()) else {
            return Err("write one effect in each pair of braces".into());
        };
        let [mut conditions, mut unless] = [field("if")?, field("unless")?].map(|it| match it {
            Some(Value::Array(all)) => all,
            one => Vec::from_iter(one),
        });
        let is_on =
            !conditions.contains(&Value::Bool(false)) && !unless.contains(&Value::Bool(true));
        unless.retain(|it| !it.is_boolean());
        conditions.retain(|it| !it.is_boolean());
        let (value, until) = (with_settings(value, settings)?, field("until")?);
        Ok(Self { verb, value, conditions, unless, is_on, until })
    }
}

/// An effect of an Order or a Reaction.
pub(crate) struct Clause {
    pub(crate) effect: Effect,
    pub(crate) against_leader: bool,
    pub(crate) until: Option<Lasts>,
}

impl Clause {
    /// There is none if it depends on a switch that is off.
    pub(crate) fn read(written: Written<'_>) -> Result<Option<Self>, String> {
        let Written { verb, value, conditions, unless, is_on, until } = written;
        let effect = Effect::deserialize(json!({ verb: value })).map_err(|it| it.to_string())?;
        let until = until.map(Lasts::deserialize).transpose().map_err(|it| it.to_string())?;
        if let Some([number, least, most]) = effect.number()
            && !(least..=most).contains(&number)
        {
            return Err(format!("{verb} is from {least} to {most}"));
        }
        let can_last = matches!(
            effect,
            Effect::Status(Status::Ducking | Status::TakingCover | Status::Overwatch)
        );
        if until.is_some() && !can_last {
            return Err("only ducking, taking-cover and overwatch take an until".into());
        }

        let is_tested =
            |word: &Value| word == AGAINST_LEADER && matches!(effect, Effect::Reroll(_));
        if let Some(other) = conditions.iter().find(|word| !is_tested(word)).or(unless.first()) {
            return Err(format!("{verb} can't depend on {other}"));
        }
        Ok(is_on.then_some(Self { effect, against_leader: !conditions.is_empty(), until }))
    }
}

/// A value in which each dotted key is replaced by that setting.
pub(crate) fn with_settings(value: &Value, settings: &Value) -> Result<Value, String> {
    match value {
        Value::String(key) if key.contains('.') => {
            let setting = key.split('.').try_fold(settings, |table, name| table.get(name));
            let single = setting.filter(|it| !it.is_object() && !it.is_array());
            single.cloned().ok_or_else(|| format!("there is no setting {value}"))
        }
        Value::Array(values) => values.iter().map(|it| with_settings(it, settings)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, it)| Ok((key, with_settings(it, settings)?))).collect()
        }
        other => Ok(other.clone()),
    }
}
