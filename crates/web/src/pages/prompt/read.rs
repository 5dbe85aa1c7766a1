//! From a posted form to an answer. Whatever makes no sense is passed on for the game to refuse.

use engine::{Marked, Request, Role, RollShape, Shape};
use rules::Terms;
use serde_json::{Value, json};

use super::{ANSWER, document};
use crate::{Fault, guard::Posted, pages::game::Visit};

pub(in crate::pages) fn read(
    Request { ask, shape, .. }: &Request,
    posted: &Posted,
    visit: &Visit,
    terms: &Terms,
) -> Result<Value, Fault> {
    if let Some(marked) = ask.marked.as_ref().filter(|_| posted.text("way") == "faces") {
        return marked_faces(marked, posted.text("faces"));
    }
    match (shape, posted.get("preset")) {
        (Shape::Document { .. }, _) => document::read(posted, visit, terms),
        (Shape::Many { .. }, Some(preset)) => Ok(preset.split(' ').collect()),
        _ => Ok(part(shape, ANSWER, posted)),
    }
}

fn part(shape: &Shape, name: &str, posted: &Posted) -> Value {
    match shape {
        Shape::Confirm { .. } => json!(true),
        Shape::Toggle => json!(posted.has(name)),
        Shape::One { .. } | Shape::Text { .. } => json!(posted.text(name)),
        Shape::Many { .. } => posted.all(name).collect(),
        Shape::Number { .. } => number(posted.text(name)),
        Shape::Form { fields, .. } => fields
            .iter()
            .filter(|field| {
                field.role != Some(Role::Buttons) || posted.has(&format!("{name}.{}", field.key))
            })
            .map(|field| (&field.key, part(&field.shape, &format!("{name}.{}", field.key), posted)))
            .collect(),
        Shape::Spot { .. } => ["x", "y"]
            .map(|axis| (axis, number(posted.text(&format!("{name}.{axis}")))))
            .into_iter()
            .collect(),
        Shape::Roll(roll) => result(roll, posted),
        Shape::Document { .. } => Value::Null,
    }
}

fn number(text: &str) -> Value {
    let whole = text.parse::<i64>().ok().map(Value::from);
    whole.or_else(|| text.parse::<f64>().ok().map(Value::from)).unwrap_or_else(|| json!(text))
}

fn result(roll: &RollShape, posted: &Posted) -> Value {
    if let Some(face) = posted.get("face") {
        return json!({ "faces": [number(face)] });
    }
    if let Some(class) = posted.get("outcome") {
        return json!({ "outcome": class });
    }
    match (posted.get("passes"), posted.text("way")) {
        (Some(passes), _) => json!({ "outcome": number(passes) }),
        (_, "count") => json!({ "outcome": number(posted.text("count")) }),
        (_, "counts") => {
            let count = |id: &str| posted.text(&format!("count-{id}"));
            let counts = roll.classes.iter().map(|class| (&class.id, count(&class.id)));
            json!({ "outcome": counts.filter(|(_, n)| !n.is_empty()).map(|(id, n)| (id, number(n))).collect::<Value>() })
        }
        (_, "faces") => json!({ "faces": faces(posted.text("faces"), roll.die.sides()) }),
        (_, "app") => json!("roll"),
        _ => Value::Null,
    }
}

/// The faces of a marked die, from what they say. Single characters need nothing between them.
fn marked_faces(Marked { faces, .. }: &Marked, text: &str) -> Result<Value, Fault> {
    let face = |word: &str| {
        let is_it = |mark: &String| {
            let initial = mark.get(..1).filter(|_| mark.starts_with(char::is_alphabetic));
            mark.eq_ignore_ascii_case(word)
                || initial.is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        faces.iter().position(is_it).map(|position| position + 1)
    };
    let words = text.split([' ', ',', ';']).flat_map(|word| match face(word) {
        Some(face) => vec![Some(face)],
        None => word.chars().map(|letter| face(&letter.to_string())).collect(),
    });
    let refusal = || Fault::refused([format!("This die's faces are {}.", faces.join(", "))]);
    Ok(json!({ "faces": words.collect::<Option<Vec<_>>>().ok_or_else(refusal)? }))
}

/// Faces with anything between them, or on a die of fewer than ten sides, with nothing.
fn faces(text: &str, sides: u8) -> Vec<Value> {
    let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
    match sides {
        ..10 => words.flat_map(str::chars).map(|digit| number(&digit.to_string())).collect(),
        _ => words.map(number).collect(),
    }
}
