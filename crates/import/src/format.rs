//! Tells a text's format, and hands it to the right reader.

use serde_json::{Map, Value};

use crate::{Imported, Problem, Rejected, builder, html, limits, native, table, text};

pub(crate) fn read(text: &str) -> Result<Imported, Rejected> {
    let text = &as_pasted(text);
    let start = text.trim_start();
    let mut marks = start.chars().filter(|c| !c.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('{'), _) | (Some('['), Some('{' | '"' | ']')) => read_json(text),
        (Some('<'), _) if html::is_html(start) => html::read(text)?.into_roster(),
        (Some('<'), _) if !text::starts_with_tag(start) => builder::read_xml(text)?.into_roster(),
        _ if native::is_toml(text) => native::read_toml(text),
        _ => table::read(text).unwrap_or_else(|| text::read(text)?.into_roster()),
    }
}

/// The text without what copying it from a chat or a terminal adds: a code fence, a comment above
/// it, colour codes. Every line keeps its number.
fn as_pasted(text: &str) -> String {
    let mut pieces = text.split("\u{1b}[");
    let first = pieces.next().unwrap_or_default();
    let uncoloured = pieces.map(|piece| {
        let after_numbers = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        after_numbers.strip_prefix('m').unwrap_or(piece)
    });
    let plain: String = [first].into_iter().chain(uncoloured).collect();

    let mut lines: Vec<_> = plain.split('\n').collect();
    let is_fence = |line: &str| {
        line.trim()
            .strip_prefix("```")
            .is_some_and(|language| language.chars().all(char::is_alphabetic))
    };
    let is_margin =
        |line: &&mut &str| line.trim().is_empty() || is_fence(line) || line.starts_with("//");
    lines.iter_mut().take_while(is_margin).for_each(|line| *line = "");
    lines.iter_mut().rev().take_while(is_margin).for_each(|line| *line = "");
    lines.join("\n")
}

fn read_json(text: &str) -> Result<Imported, Rejected> {
    let document = match serde_json::from_str(text).map_err(damaged_json)? {
        Value::Object(document) => document,
        cards => Map::from_iter([("cards".to_owned(), cards)]),
    };
    if document.contains_key("cards") {
        return native::read_json(document);
    }
    if let Some(Value::Object(ours)) =
        document.get("roster").filter(|roster| roster.get("cards").is_some())
    {
        return native::read_json(ours.clone());
    }
    builder::read_json(&Value::Object(document))?.into_roster()
}

fn damaged_json(error: serde_json::Error) -> Rejected {
    let description = error.to_string();
    let fault = description.split(" at line ").next().unwrap_or_default();
    let message = match fault {
        "recursion limit exceeded" => return limits::too_deep(),
        _ if error.is_eof() => "The JSON is damaged: it was cut short.".to_owned(),
        _ => format!("The JSON is damaged at column {}: {fault}.", error.column()),
    };
    Problem::at(error.line(), message).into()
}
