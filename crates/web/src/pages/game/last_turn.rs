//! What the other side has just done in a battle on screen. The scripts play this page back on the board.

use axum::extract::Query;
use game::Showing;
use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::{MapQuery, PhoneView, Visit, back_to};
use crate::{Fault, pages::layout::page};

pub(super) async fn show(visit: Visit, Query(map): Query<MapQuery>) -> Result<Markup, Fault> {
    let viewer = visit.holding.viewer();
    let (playback, own_edge) =
        visit.read(|game| (game.playback(viewer), game.view(viewer).map.seen_from))?;
    let showing = |Showing { sentence, scene }: &Showing| {
        let ends = scene.arrows.iter().flat_map(|arrow| [arrow.from, arrow.to]);
        let spots = Vec::from_iter(ends.chain(scene.fallen.iter().copied()));
        let pieces = draw::moving_part(&draw::map(scene, map.from.unwrap_or(own_edge)), sentence);
        html! { li data-spots=(json!(spots)) { (sentence) template { (PreEscaped(pieces)) } } }
    };
    let content = html! {
        (back_to(&visit.game))
        h1 { "The last turn" }
        @if playback.showings.is_empty() { p { "The other side has done nothing yet." } }
        ol #showings data-turn=(playback.from) { @for it in &playback.showings { (showing(it)) } }
        section #losses {
            @if !playback.losses.is_empty() {
                h2 { "What you lost" }
                ul { @for loss in &playback.losses { li { (loss) } } }
            }
        }
    };
    Ok(page("The last turn", content))
}

/// Changes whenever there may be more to play back. There is none before the first turn.
pub(super) fn moment(phone: &PhoneView<'_>) -> Option<String> {
    let (view, turn) = (&phone.view, phone.view.turn?);
    let is_own = turn.seat == view.seat && !view.finished;
    Some(if is_own {
        format!("turn {} from {}", turn.number, view.map.seen_from)
    } else {
        phone.version.clone()
    })
}

/// The buttons over the board.
pub(super) fn controls(phone: &PhoneView<'_>) -> Markup {
    html! {
        @if phone.view.turn.is_some() {
            div #playback data-keep {
                a.button href=(phone.link("last-turn")) data-play="again" { "Last turn" }
                div.steps {
                    button type="button" data-play="back" aria-label="The action before" { "←" }
                    button type="button" data-play="pause" { "Pause" }
                    button type="button" data-play="next" aria-label="The next action" { "→" }
                    button type="button" data-play="skip" { "Skip" }
                }

            }
        }
    }
}
