//! The page of a battle on screen: the board, with the question beside it.

use board::Scene;
use engine::Shape;
use maud::{Markup, html};
use serde_json::json;

use super::{PhoneView, SeatPrompt, actions, guide::guide, last_turn, table};
use crate::pages::{prompt, story};

/// `is_first` says whether it is the only game that the device has.
pub(super) fn battle(phone: &PhoneView<'_>, is_first: bool) -> Markup {
    let (view, current) = (&phone.view, phone.prompts.first().filter(|_| phone.pass_to.is_none()));
    let moment = last_turn::moment(phone);
    html! {
        div #game .on-screen data-events=(phone.link("events")) data-version=(phone.version) data-near=(view.map.seen_from.hour().get())
            data-playback=[moment.as_ref().map(|_| phone.link("last-turn"))] data-moment=[&moment] {
            (table::heading(phone))
            (guide(phone, current, is_first))
            div #field {
                (board(phone, current))
                aside #side aria-label="Your move" {
                    @match current {
                        Some(open) => section #question .question.panel { (table::question(phone, open)) (actions::lit(phone)) },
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
    let moving = current.filter(|open| ["move", "place-model"].contains(&open.ask().key.as_str()));
    let scene = Scene { legal, ..phone.view.map.scene.clone() };
    html! {
        figure #board .map .placing[is_placing] data-squads=(json!(scene.squads)) data-reach=(json!(reach))
            data-unit=[current.and_then(|open| open.ask().unit)] data-sight=(phone.link("sight"))
            data-preview=[moving.map(|open| phone.link("preview").join(&open.prompt.id))]
            data-width=(scene.table.width().as_f64()) data-depth=(scene.table.depth().as_f64()) {
            div #losses data-keep {}
            output #readout .reading aria-live="polite" {}
            div.tools {
                button.scripted-only type="button" data-zoom="1.6" aria-label="Zoom in" { "+" }
                button.scripted-only type="button" data-zoom="0.5" aria-label="Zoom out" { "−" }
                (last_turn::controls(phone))
                (phone.turn_map())
            }
            (story::map(&scene, phone.view.map.seen_from))
        }
    }
}
