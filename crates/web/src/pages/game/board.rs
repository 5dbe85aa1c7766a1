//! The page of a battle on screen: the board, with the question beside it.

use board::Scene;
use engine::Shape;
use maud::{Markup, html};
use serde_json::json;

use super::{PhoneView, SeatPrompt, actions, table};
use crate::pages::{prompt, story};

pub(super) fn battle(phone: &PhoneView<'_>) -> Markup {
    let (view, current) = (&phone.view, phone.prompts.first().filter(|_| phone.pass_to.is_none()));
    html! {
        div #game .on-screen data-events=(phone.link("events")) data-version=(phone.version) data-near=(view.map.seen_from.hour().get()) {
            (table::heading(phone))
            div #field {
                (board(phone, current))
                aside #side aria-label="Your move" {
                    @match current {
                        Some(open) => section #question .question.panel { (table::question(phone, open)) },
                        None => (table::dock(phone, None)),
                    }
                    (actions::at_hand(phone, current))
                    (table::news(phone))
                }
            }
            div #briefing { (story::briefing(&phone.link("rules"), &view.briefing, |seat| phone.name(seat))) }
            (table::all_cards(phone, current))
            (table::score(phone))
            (table::footer(phone))
        }
    }
}

/// The scripts draw on it what the question is about: who can be picked, and a unit's reach and sight.
fn board(phone: &PhoneView<'_>, current: Option<&SeatPrompt<'_>>) -> Markup {
    let (legal, reach) = match current.map(|open| &open.prompt.request.shape) {
        Some(Shape::Spot { area, reach }) => {
            (reach.is_empty().then(|| area.clone()), reach.as_slice())
        }
        _ => (None, &[][..]),
    };
    let is_placing = current.is_some_and(|open| prompt::draws_map(&open.prompt.request.shape));
    let scene = Scene { legal, ..phone.view.map.scene.clone() };
    html! {
        figure #board .map .placing[is_placing] data-squads=(json!(scene.squads)) data-reach=(json!(reach))
            data-unit=[current.and_then(|open| open.ask().unit)] data-sight=(phone.link("sight"))
            data-width=(scene.table.width().as_f64()) data-depth=(scene.table.depth().as_f64()) {
            output #readout .reading aria-live="polite" {}
            (story::map(&scene, phone.view.map.seen_from))
            (phone.turn_map())
        }
    }
}
