//! Fields that make up a stat line, set out as one.

use engine::{Field, Shape};
use maud::{Markup, html};
use serde_json::Value;

const LONGEST_HEADING: usize = 5;
const MOST_VALUES: i32 = 40;

/// A field's values and their labels, if it is a short heading over one short value.
fn values(field: &Field) -> Option<Vec<(String, String)>> {
    let values = match &field.shape {
        Shape::Number { min, max } if max.saturating_sub(*min) < MOST_VALUES => {
            (*min..=*max).map(|number| (number.to_string(), number.to_string())).collect()
        }
        Shape::One { options } if super::choices::are_brief(options) => {
            options.iter().map(|option| (option.id.clone(), option.label.clone())).collect()
        }
        _ => return None,
    };
    (field.group.is_some() && field.label.chars().count() <= LONGEST_HEADING).then_some(values)
}

/// A row of menus, if every one of the fields fits in one.
pub(super) fn grid(name: &str, fields: &[Field], form: &Value) -> Option<Markup> {
    let menus: Vec<_> =
        fields.iter().map(values).collect::<Option<_>>().filter(|_| fields.len() > 1)?;
    Some(html! {
        div.stat-grid {
            @for (Field { key, label, .. }, values) in fields.iter().zip(menus) {
                @let picked = super::typed(&form[key]);
                label.field {
                    span { (label) }
                    select name={ (name) "." (key) } {
                        @for (value, label) in values { option value=(value) selected[value == picked] { (label) } }
                    }
                }
            }
        }
    })
}
