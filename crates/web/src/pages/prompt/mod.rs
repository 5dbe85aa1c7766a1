//! A form for each shape of answer, and the answer that each form stands for.

mod card;
mod choices;
pub(super) mod document;
mod read;
mod roll;
mod stat_grid;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use engine::{Ask, Field, Request, Shape};
use game::PlayerView;
use itertools::Itertools;
use maud::{Markup, html};
pub(super) use read::read;
use serde_json::Value;

use super::{
    game::{PhoneView, SeatPrompt},
    lists::Destination,
    story,
};

/// The name of the control that holds an answer. A form's fields add their keys to it.
const ANSWER: &str = "answer";
/// The widest range of numbers that is shown as buttons.
const MOST_NUMBER_BUTTONS: i32 = 12;

pub(super) fn help(ask: &Ask) -> Markup {
    let marked = ask.marked.iter().map(|marked| &marked.text);
    let rest = ask.help.iter().skip(marked.len());
    html! { @for paragraph in marked.chain(rest) { p.help { (paragraph) } } }
}

/// Whether a question is short enough to stay at the foot of the screen.
pub(super) fn fits_dock(request: &Request) -> bool {
    match &request.shape {
        Shape::Confirm { .. } | Shape::Toggle | Shape::Number { .. } | Shape::Roll(_) => true,
        Shape::One { options } => {
            let rows: usize = options
                .iter()
                .map(|option| 2 + option.detail.as_ref().map_or(0, |d| d.len().div_ceil(45)))
                .sum();
            options.iter().all(|option| option.card.is_none())
                && (rows <= 10 || choices::are_brief(options))
        }
        Shape::Form { fields, .. } => fields.is_empty(),
        _ => false,
    }
}

pub(super) fn draws_map(shape: &Shape) -> bool {
    match shape {
        Shape::Form { fields, .. } => fields.iter().any(|field| draws_map(&field.shape)),
        shape => matches!(shape, Shape::Spot { .. }),
    }
}

/// The player whose cards are the question's buttons, if it picks one of somebody else's.
pub(super) fn owner_of_offered_cards<'a, 'v>(
    phone: &'a PhoneView<'v>,
    open: &SeatPrompt<'_>,
) -> Option<&'a PlayerView<'v>> {
    let Shape::One { options } = &open.prompt.request.shape else { return None };
    let owners = options.iter().map(|option| Some(phone.view.card(option.card.as_ref()?)?.0));
    let owners: Vec<_> = owners.collect::<Option<_>>()?;
    let owner = owners.iter().map(|owner| owner.seat).all_equal_value().ok()?;
    (owner != open.seat).then(|| owners[0])
}

/// On a player's own card, a button for each option of a question that stands for that card.
pub(super) fn pick_card(phone: &PhoneView<'_>, open: &SeatPrompt<'_>, card: &str) -> Markup {
    let Shape::One { options } = &open.prompt.request.shape else { return html! {} };
    let own = phone.view.card(card).is_some_and(|(owner, _)| owner.seat == open.seat);
    html! {
        @for option in options.iter().filter(|option| own && option.card.as_deref() == Some(card)) {
            form.options.pick-card method="post" action=(phone.link("answer")) data-swap {
                (phone.visit.device.key_field())
                input type="hidden" name="prompt" value=(open.prompt.id);
                button.primary name=(ANSWER) value=(option.id) { "Pick " (option.label) small { (open.ask().text) } }
            }
        }
    }
}

/// The form that answers a prompt or an action. A live update leaves it as the player has it.
pub(super) fn form(phone: &PhoneView<'_>, open: &SeatPrompt<'_>) -> Markup {
    let Request { ask, shape, suggestion } = open.prompt.request;
    let retry = phone.visit.retry.as_ref();
    let retried = retry.filter(|retry| retry.prompt == open.prompt.id && !retry.answer.is_null());
    let value = retried.map_or(suggestion, |retry| &retry.answer);
    let has_state = !matches!(shape, Shape::Confirm { .. } | Shape::One { .. });
    let submit = |label: &str| html! { div.submit { button.primary { (label) } } };
    // A form is drawn afresh when its numbers change, or its map turns.
    let numbers = if !ask.rolls.is_empty() {
        format!("-{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(&ask.rolls))
    } else {
        Default::default()
    };
    let angle = if draws_map(shape) { phone.view.map.seen_from.hour().get() } else { 0 };
    html! {
        form.answer id={ "form-" (open.prompt.id) "-" (angle) (numbers) } method="post"
            action=(phone.link("answer")) data-key=(ask.key) data-swap data-keep[has_state] novalidate {
            (phone.visit.device.key_field())
            input type="hidden" name="prompt" value=(open.prompt.id);
            @match shape {
                Shape::Confirm { label } => div.options { button.primary { (label) } },
                Shape::One { options } => @match owner_of_offered_cards(phone, open) {
                    Some(owner) => (choices::card_buttons(phone, owner, options)),
                    None => (choices::buttons(options)),
                },
                Shape::Many { options, submit: label, meters, presets } => {
                    (choices::presets(presets))
                    (choices::ticks(ANSWER, options, "checkbox", value))
                    div.submit { (choices::meters(meters)) button.primary { (label) } }
                }
                Shape::Roll(roll) => (roll::controls(roll, ask.marked.as_deref(), suggestion == "roll")),
                Shape::Document { optional, .. } => (document::controls(phone.terms, *optional)),
                Shape::Form { fields, submit } if card::is_a_card(fields) => (card::controls(phone, &ask.rolls, fields, submit, value)),
                Shape::Form { submit: label, .. } => { (control(phone, ANSWER, &ask.text, shape, value)) (submit(label)) }
                Shape::Spot { .. } => { (control(phone, ANSWER, &ask.text, shape, value)) (submit("Place it here")) }
                Shape::Toggle | Shape::Number { .. } | Shape::Text { .. } => {
                    (control(phone, ANSWER, "Your answer", shape, value)) (submit("Done"))
                }
            }
        }
        @if ask.advised {
            a.button.advice href=(phone.link("advice").join(&open.prompt.id)) data-sheet { "The odds" }
        }
        @if let Shape::Document { .. } = shape { (document::own_lists(&phone.visit.device, &Destination::game(&phone.visit.game), phone.terms)) }
    }
}

/// A value as a control holds it.
fn typed(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// The controls for one part of an answer, which send nothing by themselves.
fn control(phone: &PhoneView<'_>, name: &str, label: &str, shape: &Shape, value: &Value) -> Markup {
    html! {
        @match shape {
            Shape::Toggle => label.pick { input type="checkbox" name=(name) checked[value.as_bool() == Some(true)]; span { (label) } },
            Shape::One { options } => fieldset.segments { legend { (label) } (choices::ticks(name, options, "radio", value)) },
            Shape::Many { options, .. } => fieldset { legend { (label) } (choices::ticks(name, options, "checkbox", value)) },
            Shape::Number { min, max } if max.saturating_sub(*min) < MOST_NUMBER_BUTTONS => fieldset.segments.numbers {
                legend { (label) }
                @for number in *min..=*max {
                    label.pick { input type="radio" name=(name) value=(number) checked[*value == number]; span { (number) } }
                }
            },
            Shape::Number { min, max } => div.counter {
                label.field { span { (label) } input type="number" name=(name) min=(min) max=(max) value=(typed(value)); }
                button type="button" data-step="-1" aria-label="One fewer" { "−" }
                button type="button" data-step="1" aria-label="One more" { "+" }
            },
            Shape::Text { max_length } => label.field {
                span { (label) } input type="text" name=(name) maxlength=(max_length) value=(typed(value)) autocomplete="off";
            },
            Shape::Form { fields, .. } => @for group in fields.chunk_by(|a, b| a.group == b.group) {
                @if let Some(heading) = &group[0].group { h3 { (heading) } }
                @if let Some(grid) = stat_grid::grid(name, group, value) { (grid) } @else {
                    @for Field { key, label, shape, .. } in group { (control(phone, &format!("{name}.{key}"), label, shape, &value[key])) }
                }
            },
            Shape::Spot { area, .. } => div.spot data-radius=(area.radius().as_f64()) data-width=(area.table().width().as_f64())
                data-depth=(area.table().depth().as_f64()) {
                @let scene = board::Scene { legal: Some(area.clone()), arrows: Vec::new(), ..phone.view.map.scene.clone() };
                output.reading { "Give its distances below." }
                @if !phone.view.screen {
                    figure.map { (story::map(&scene, phone.view.map.seen_from)) }
                    (phone.turn_map())
                }
                details.drawer {
                    summary { "Limits, and exact distances" }
                    ul { @for limit in area.describe() { li { "It must be " (limit) "." } } }
                    div.pair {
                        @for (axis, edge) in [("x", 9), ("y", 12)] {
                            label.field {
                                span { "Inches from " (edge) " o'clock" }
                                input type="number" step="any" name={ (name) "." (axis) } data-axis=(axis) value=(typed(&value[axis]));
                            }
                        }
                    }
                }
            },
            Shape::Confirm { .. } | Shape::Roll(_) | Shape::Document { .. } => {}
        }
    }
}
