//! Mending what people, editors and forums do to a rules file.

use serde_json::Value;

use super::{HouseRules, Setting};

/// A file that is not valid TOML as it stands, made likelier to be. Each line keeps its number.
pub(super) fn file(typed: &str) -> String {
    let plain = typed.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    let plain = plain.replace('\u{a0}', " ").replace(['“', '”'], "\"");
    plain.lines().map(line).collect::<Vec<_>>().join("\n")
}

fn line(typed: &str) -> String {
    let (before_comment, _) = typed.split_once('#').unwrap_or((typed, ""));
    match before_comment.split_once('=') {
        _ if typed.starts_with("```") => String::new(),
        Some((key, value)) if truth(value).is_some() => format!("{key}={}", value.to_lowercase()),
        _ => typed.to_owned(),
    }
}

fn truth(word: &str) -> Option<bool> {
    word.trim().to_lowercase().parse().ok()
}

/// A dotted key as the built-in file spells it.
pub(super) fn key(typed: &str) -> String {
    let part = |part: &str| part.trim().to_lowercase().replace([' ', '-'], "_");
    let key = typed.split('.').map(part).collect::<Vec<_>>().join(".");
    match HouseRules::definition_in(&key).and_then(|definition| definition.rsplit_once('.')) {
        // An id has hyphens where a setting has underscores.
        Some((table, id)) => {
            format!("{table}.{}{}", id.replace('_', "-"), &key[table.len() + 1 + id.len()..])
        }
        None => key,
    }
}

/// What a key's value may have meant, if it won't do: one of the key's words, a word in lower
/// case, or a number without quotes.
pub(super) fn value(key: &str, typed: &Value) -> Value {
    let text = typed.to_string();
    let words = Setting::find(key).map(|it| it.kind.words()).unwrap_or_default();
    let word = words.iter().find(|it| it.key.eq_ignore_ascii_case(text.trim_matches(['"', ' '])));
    match (word, key.rsplit('.').next()) {
        (Some(word), _) => truth(word.key).map_or(word.key.into(), Value::Bool),
        (_, Some("name" | "text" | "rule")) => typed.clone(),
        _ => plain(typed),
    }
}

fn plain(typed: &Value) -> Value {
    match typed {
        Value::String(text) => {
            let number = text.trim().parse::<i64>().ok().map(Value::from);
            let word = || text.trim().to_lowercase().into();
            number.or(truth(text).map(Value::Bool)).unwrap_or_else(word)
        }
        Value::Array(entries) => entries.iter().map(plain).collect(),
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), plain(it))).collect(),
        other => other.clone(),
    }
}
