//! An attack's card: what to roll, the settings that it depends on, and what came of it.

use engine::{Field, Role, Shape, Then, ToRoll};
use maud::{Markup, html};
use serde_json::Value;

use super::{ANSWER, control};
use crate::pages::game::PhoneView;

/// The most casualties for which each number gets a button.
const MOST_BUTTONS: i32 = 23;

pub(super) fn is_a_card(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.role == Some(Role::Buttons))
}

/// A script sends the form whenever a setting changes, with the button that is shown without scripts.
pub(super) fn controls(
    phone: &PhoneView<'_>,
    rolls: &[ToRoll],
    fields: &[Field],
    submit: &str,
    value: &Value,
) -> Markup {
    let is_on_a_line =
        |field: &Field| rolls.iter().any(|line| line.field.as_ref() == Some(&field.key));
    let those = |role| {
        Vec::from_iter(fields.iter().filter(|it| it.role == role && !is_on_a_line(it)).cloned())
    };
    let part = |fields: Vec<Field>| {
        control(phone, ANSWER, "", &Shape::Form { fields, submit: String::new() }, value)
    };
    let (rare_settings, rare_results) =
        (those(Some(Role::RareSetting)), those(Some(Role::RareResult)));
    let buttons = those(Some(Role::Buttons));
    let is_keyed =
        |field: &Field| matches!(field.shape, Shape::Number { max: ..=MOST_BUTTONS, .. });
    html! {
        div.settings { (part(those(Some(Role::Setting)))) }
        ol.to-roll { @for it in rolls { (line(phone, it, fields, value)) } }
        @if !rare_settings.is_empty() || !rare_results.is_empty() {
            details.drawer.rare { summary { "Something else" } div.settings { (part(rare_settings)) } (part(rare_results)) }
        }
        (part(those(None)))
        div.submit {
            @for field @ Field { key, label, shape, .. } in &buttons {
                @let name = format!("{ANSWER}.{key}");
                @match shape {
                    Shape::Number { min, max } if is_keyed(field) => {
                        p.caption { (label) }
                        div.options.keys.losses role="group" aria-label=(label) {
                            @for number in *min..=*max { button name=(name) value=(number) { (number) } }
                        }
                    }
                    Shape::One { options } => {
                        @if !buttons.iter().any(is_keyed) { button.primary { (submit) } }
                        div.ways {
                            @for option in options.iter().skip(1) {
                                @let shows = option.id == Then::SHOW;
                                button.unscripted[shows] data-show[shows] name=(name) value=(option.id) { (option.label) }
                            }
                        }
                    }
                    _ => (control(phone, &name, label, shape, &value[key])),
                }
            }
        }
    }
}

fn line(phone: &PhoneView<'_>, line: &ToRoll, fields: &[Field], value: &Value) -> Markup {
    let own = fields.iter().filter(|field| line.field.as_ref() == Some(&field.key));
    html! {
        li.pair-line[line.field.is_some()] {
            @if line.reasons.is_empty() { h3 { (line.what) } } @else {
                details { summary { h3 { (line.what) } small { "Why?" } } @for reason in &line.reasons { p.help { (reason) } } }
            }
            @if !line.numbers.is_empty() {
                dl { @for figure in &line.numbers { div { dt { (figure.label) } dd.long[figure.value.chars().count() > 6] { (figure.value) } } } }
            }
            @for note in &line.notes { p.note { (note) } }
            @for Field { key, label, shape, .. } in own { (control(phone, &format!("{ANSWER}.{key}"), label, shape, &value[key])) }
        }
    }
}
