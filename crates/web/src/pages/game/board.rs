//! The page of a battle on screen: the board, with the question beside it.

use board::Scene;
use engine::Shape;
use maud::{Markup, html};
use serde_json::json;

use super::{Desk, Open, actions, table};
use crate::pages::{prompt, story};

pub(super) fn battle(desk: &Desk<'_>) -> Markup {
    let (view, current) = (&desk.view, desk.prompts.first().filter(|_| desk.pass_to.is_none()));
    html! {
        div #game .on-screen data-events=(desk.link("events")) data-version=(desk.version) data-near=(view.map.seen_from.hour().get()) {
            (table::heading(desk))
            div #field {
                (board(desk, current))
                aside #side aria-label="Your move" {
                    @match current {
                        Some(open) => section #question .question.panel { (table::question(desk, open)) },
                        None => (table::dock(desk, None)),
                    }
                    (actions::at_hand(desk, current))
                    (table::news(desk))
                }
            }
            div #briefing { (story::briefing(&view.briefing, |seat| desk.name(seat))) }
            (table::all_cards(desk, current))
            (table::score(desk))
            (table::footer(desk))
        }
    }
}

/// The scripts draw on it what the question is about: who can be picked, and a unit's reach and sight.
fn board(desk: &Desk<'_>, current: Option<&Open<'_>>) -> Markup {
    let (legal, reach) = match current.map(|open| &open.prompt.request.shape) {
        Some(Shape::Spot { area, reach }) => {
            (reach.is_empty().then(|| area.clone()), reach.as_slice())
        }
        _ => (None, &[][..]),
    };
    let is_placing = current.is_some_and(|open| prompt::draws_map(&open.prompt.request.shape));
    let scene = Scene { legal, ..desk.view.map.scene.clone() };
    html! {
        figure #board .map .placing[is_placing] data-squads=(json!(scene.squads)) data-reach=(json!(reach))
            data-unit=[current.and_then(|open| open.ask().unit)] data-sight=(desk.link("sight"))
            data-width=(scene.table.width().as_f64()) data-depth=(scene.table.depth().as_f64()) {
            output #readout .reading aria-live="polite" {}
            (story::map(&scene, desk.view.map.seen_from))
            (desk.turn_map())
        }
    }
}
