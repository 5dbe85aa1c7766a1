//! Settings as the text of a form's fields, and the rules that edits to that text make.

use std::collections::BTreeMap;

use rules::{
    HouseRules,
    house::{Kind, Problems, Setting},
};
use serde_json::Value;

/// The text of each field, by the key of its setting. A list has commas between its entries.
pub type Texts = BTreeMap<String, String>;

/// The text of each of 41kR's settings. Each entry of a list also has its own, under its place.
pub fn texts(rules: &HouseRules) -> Texts {
    let mut texts = Texts::new();
    for (key, value) in rules.settings() {
        if key.starts_with("41kr.") && HouseRules::definition_in(&key).is_none() {
            let entries = (1..).zip(value.as_array().into_iter().flatten());
            texts.extend(entries.map(|(place, entry)| (format!("{key}.{place}"), text(entry))));
            texts.insert(key, text(&value));
        }
    }
    texts
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(entries) => entries.iter().map(text).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// Some rules with new text for some of their settings, or every fault in it.
pub fn with_edits(rules: &HouseRules, edits: &Texts) -> Result<HouseRules, Problems> {
    // A number or a truth that comes as text is read as it would be from a rules file.
    let entry = |text: &str| Value::from(text.trim().trim_matches(['"', '“', '”']));
    let value = |(key, text): (&String, &String)| {
        let setting = Setting::find(key).filter(|it| it.key == *key);
        let is_list = setting.is_some_and(|it| matches!(it.kind, Kind::List(..)));
        let entries = text.split(',').filter(|entry| !entry.trim().is_empty()).map(entry);
        (key.clone(), if is_list { entries.collect() } else { entry(text) })
    };
    rules.clone().with_values(&edits.iter().map(value).collect())
}
