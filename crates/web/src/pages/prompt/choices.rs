//! Options, as buttons, cards or tick boxes.

use engine::{Choice, Meter, Preset};
use game::PlayerView;
use maud::{Markup, html};
use serde_json::Value;

use super::ANSWER;
use crate::pages::{card, game::PhoneView};

/// Whether options are short enough to stand in a grid.
pub(super) fn are_brief(options: &[Choice]) -> bool {
    options.len() <= 12
        && options.iter().all(|option| option.label.chars().count() <= 3 && option.detail.is_none())
}

fn label(option: &Choice) -> Markup {
    html! { (option.label) @if let Some(detail) = &option.detail { small { (detail) } } }
}

fn grouped(options: &[Choice], each: impl Fn(&Choice) -> Markup) -> Markup {
    html! {
        @for group in options.chunk_by(|a, b| a.group == b.group) {
            @if let Some(heading) = &group[0].group { h3 { (heading) } }
            @for option in group { (each(option)) }
        }
    }
}

/// One tap answers.
pub(super) fn buttons(options: &[Choice]) -> Markup {
    let brief = are_brief(options);
    // A long list, as of units, is worth two columns even if its labels then wrap.
    let (label_room, detail_room) = if options.len() > 8 { (48, 24) } else { (17, 0) };
    let short = options.iter().all(|option| {
        option.label.chars().count() <= label_room
            && option.detail.as_ref().map_or(0, String::len) <= detail_room
    });
    let button = |option: &Choice| html! { button name=(ANSWER) value=(option.id) data-unit=[option.unit] { (label(option)) } };
    html! { div.options.keys[brief].two-up[short && !brief && options.len() > 1] { (grouped(options, button)) } }
}

/// A player's cards, of which those on offer are turned by a tap.
pub(super) fn card_buttons(
    phone: &PhoneView<'_>,
    owner: &PlayerView<'_>,
    options: &[Choice],
) -> Markup {
    html! {
        div.cards data-seat=(owner.seat.0) {
            @for shown in &owner.cards {
                @match options.iter().find(|option| option.card.as_ref() == Some(&shown.id)) {
                    Some(option) => button.card.offered name=(ANSWER) value=(option.id) aria-label={ "Turn over " (option.label) } {
                        (card::tile(shown, false))
                    },
                    None => a.card.barred[shown.front.is_none()] id={ "card-" (shown.id) }
                        href=(phone.link("cards").join(&shown.id)) data-sheet { (card::tile(shown, false)) },
                }
            }
        }
    }
}

/// Radio buttons or tick boxes, with those in `value` picked.
pub(super) fn ticks(name: &str, options: &[Choice], kind: &str, value: &Value) -> Markup {
    grouped(options, |option| {
        let picked = *value == option.id
            || value.as_array().is_some_and(|ids| ids.iter().any(|id| *id == option.id));
        let adds = (!option.adds.is_empty()).then(|| serde_json::json!(option.adds).to_string());
        html! { label.pick { input type=(kind) name=(name) value=(option.id) checked[picked] data-adds=[adds]; span { (label(option)) } } }
    })
}

/// Without scripts a preset answers at once. With them it ticks its boxes.
pub(super) fn presets(presets: &[Preset]) -> Markup {
    html! {
        @if !presets.is_empty() {
            details.drawer.presets {
                summary { "Suggestions that are legal" }
                div.options { @for preset in presets { button name="preset" value=(preset.options.join(" ")) { (preset.label) } } }
            }
        }
    }
}

pub(super) fn meters(meters: &[Meter]) -> Markup {
    html! {
        ul.meters aria-live="polite" {
            @for Meter { label, start, min, max } in meters {
                li data-start=(start) data-min=(min) data-max=(max) {
                    (label) " " b { (start) } small { "/" @if *min > 0.0 && min < max { (min) "–" } (max) }
                }
            }
        }
    }
}
