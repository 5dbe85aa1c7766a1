//! Reading one entry of any definition's `effects` or `next_turn`.

use serde_json::{Map, Value};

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

/// A value in which each dotted key is replaced by that setting.
pub fn with_settings(value: &Value, settings: &Value) -> Result<Value, String> {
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
