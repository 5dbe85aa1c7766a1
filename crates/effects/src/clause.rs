//! Reading one entry of a definition's `effects` or `next_turn`.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::{Lasts, Status, vocabulary::Effect};

/// The one condition that is tested in play. Any other names a switch in the rules.
const AGAINST_LEADER: &str = "against-leader";

/// An effect, with its `if` and its `until`.
pub(crate) struct Clause {
    pub(crate) effect: Effect,
    pub(crate) against_leader: bool,
    pub(crate) until: Option<Lasts>,
}

impl Clause {
    /// There is none if it depends on a switch that is off. `settings` is the JSON of all the rules.
    pub(crate) fn read(
        written: &Map<String, Value>,
        settings: &Value,
    ) -> Result<Option<Self>, String> {
        let mut fields = Map::new();
        for (key, value) in written {
            fields.insert(key.clone(), with_settings(value, settings)?);
        }
        let (conditions, until) = (fields.remove("if"), fields.remove("until"));
        if fields.len() != 1 {
            return Err("write one effect in each pair of braces".into());
        }
        let name = fields.keys().next().cloned().unwrap_or_default();
        let effect = Effect::deserialize(Value::Object(fields)).map_err(|it| it.to_string())?;
        let until = until.map(Lasts::deserialize).transpose().map_err(|it| it.to_string())?;
        if let Some([number, least, most]) = effect.number()
            && !(least..=most).contains(&number)
        {
            return Err(format!("{name} is from {least} to {most}"));
        }
        let can_last = matches!(
            effect,
            Effect::Status(Status::Ducking | Status::TakingCover | Status::Overwatch)
        );
        if until.is_some() && !can_last {
            return Err("only ducking, taking-cover and overwatch take an until".into());
        }

        let conditions = match conditions {
            Some(Value::Array(all)) => all,
            one => Vec::from_iter(one),
        };
        let (mut is_on, mut against_leader) = (true, false);
        for condition in conditions {
            match (condition, effect) {
                (Value::Bool(on), _) => is_on &= on,
                (word, Effect::Reroll(_)) if word == AGAINST_LEADER => against_leader = true,
                (other, _) => return Err(format!("{name} can't depend on {other}")),
            }
        }
        Ok(is_on.then_some(Self { effect, against_leader, until }))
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
