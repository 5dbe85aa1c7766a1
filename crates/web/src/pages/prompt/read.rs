//! From a posted form to an answer. Whatever makes no sense is passed on for the game to refuse.

use engine::{RollShape, Shape};
use rules::Terms;
use serde_json::{Value, json};

use super::{ANSWER, document};
use crate::{Fault, guard::Posted, pages::game::Visit};

pub(in crate::pages) fn read(
    shape: &Shape,
    posted: &Posted,
    visit: &Visit<'_>,
    terms: &Terms,
) -> Result<Value, Fault> {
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
            let counts = roll
                .classes
                .iter()
                .map(|class| (&class.id, posted.text(&format!("count-{}", class.id))));
            json!({ "outcome": counts.filter(|(_, n)| !n.is_empty()).map(|(id, n)| (id, number(n))).collect::<Value>() })
        }
        (_, "faces") => json!({ "faces": faces(posted.text("faces"), roll.die.sides()) }),
        (_, "app") => json!("roll"),
        _ => Value::Null,
    }
}

/// Faces with anything between them, or on a die of fewer than ten sides, with nothing.
fn faces(text: &str, sides: u8) -> Vec<Value> {
    let words = text.split([' ', ',', ';']).filter(|word| !word.is_empty());
    match sides {
        ..10 => words.flat_map(str::chars).map(|digit| number(&digit.to_string())).collect(),
        _ => words.map(number).collect(),
    }
}
