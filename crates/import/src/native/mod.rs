//! Sandtable's own roster files, in TOML and JSON.

mod check;
mod named;
mod schema;
mod write;

use std::collections::BTreeMap;

use army::Roster;
use itertools::Itertools;
pub use schema::schema;
use serde::Deserialize;
use serde_json::{Map, Value};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
pub use write::to_toml;

use crate::{Imported, Problem, Rejected, problem::Lines};

/// The line on which each value starts, by its JSON Pointer.
type Positions = BTreeMap<String, usize>;

/// Whether any line is a table header or sets one of a roster's keys.
pub(crate) fn is_toml(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let key = line.split_once('=').map(|(key, _)| key.trim().trim_matches(['"', '\'']));
        (line.starts_with("[[") && line.to_lowercase().contains("card"))
            || matches!(key, Some("name" | "cards" | "faction" | "strategy_rating"))
    })
}

pub(crate) fn read_toml(text: &str) -> Result<Imported, Rejected> {
    let lines = Lines::of(text);
    let (table, errors) = DeTable::parse_recoverable(text);
    let problems = errors.iter().map(|error| syntax_problem(error, text, &lines));
    Rejected::if_any(problems.unique_by(|problem| problem.line).collect())?;

    let mut positions = Positions::new();
    let root = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    let document = to_json(&root, "", &lines, &mut positions);
    read_document(document, &positions)
}

fn syntax_problem(error: &toml::de::Error, text: &str, lines: &Lines) -> Problem {
    let start = error.span().map(|span| span.start);
    let rest_of_line = start.and_then(|start| text.get(start..)?.lines().next());
    let advice = match rest_of_line.is_some_and(|it| it.contains(['“', '”', '‘', '\u{a0}'])) {
        true => " Retype its curly quotes or no-break spaces as plain ones.",
        false => "",
    };
    let message = format!("This is not valid TOML: {}.{advice}", error.message());
    Problem::at(start.map(|start| lines.at(start)), message)
}

/// Reads a roster, ignoring the keys that commands print beside one.
pub(crate) fn read_json(mut roster: Map<String, Value>) -> Result<Imported, Rejected> {
    let known = check::roster_keys();
    roster.retain(|key, _| known.contains(key));
    read_document(Value::Object(roster), &Positions::new())
}

fn read_document(mut document: Value, positions: &Positions) -> Result<Imported, Rejected> {
    normalise(&mut document);
    Rejected::if_any(check::problems(&document, positions))?;
    named::expand(&mut document, positions)?;
    let roster = Roster::deserialize(document)
        .map_err(|error| Rejected::because(format!("This is not a roster: {error}.")))?;
    Ok(Imported { warnings: check::doubts(&roster, positions), roster })
}

/// A null says the same as a key left out, and 3.0 the same as 3.
fn normalise(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Object(table) => {
            table.retain(|_, value| !value.is_null());
            table.values_mut().for_each(normalise);
        }
        Value::Number(number) => {
            if let Ok(whole) = number.to_string().trim_end_matches(".0").parse::<i64>() {
                *number = whole.into();
            }
        }
        _ => {}
    }
}

fn to_json(
    value: &Spanned<DeValue<'_>>,
    pointer: &str,
    lines: &Lines,
    positions: &mut Positions,
) -> Value {
    positions.insert(pointer.to_owned(), lines.at(value.span().start));
    let mut inner =
        |step: &str, value| to_json(value, &format!("{pointer}/{step}"), lines, positions);
    match value.get_ref() {
        DeValue::String(text) => text.as_ref().into(),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Datetime(date) => date.to_string().into(),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.as_str().into(), Value::from),
        DeValue::Float(number) => match number.as_str().parse::<f64>() {
            Ok(finite) if finite.is_finite() => finite.into(),
            _ => number.as_str().into(),
        },
        DeValue::Array(items) => {
            items.iter().enumerate().map(|(index, item)| inner(&index.to_string(), item)).collect()
        }
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), inner(key.get_ref(), value)))
            .collect(),
    }
}
