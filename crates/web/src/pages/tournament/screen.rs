//! The view for a projector. It shows only what is public, whoever's laptop it is on.

use axum::response::Response;
use maud::html;
use tournament::{Role, SCORING_DISCLAIMER};

use super::{Page, Visit, rounds, standings, visit::heading};
use crate::{Fault, pages::join::qr_link};

pub(super) async fn show(visit: Visit) -> Result<Response, Fault> {
    visit.live_page(Role::Visitor, Page::Screen, |view| {
        let latest = view.ledger.rounds.len();
        let [first, second] = view.ledger.scoring.tie_breaks().map(|by| by.name());
        html! {
            div #screen {
                header { (heading(view)) (rounds::clock(view.clock, visit.device.host.now())) }
                @if latest == 0 {
                    @if !crate::address::is_on_device() {
                        section #door .invitation {
                            h2 { @if view.takes_entries() { "Scan this to enter" } @else { "Scan this to follow" } }
                            (qr_link(&visit.device, &visit.link(Page::Public)))
                        }
                    }
                    section #entered { div data-pages { (standings::entered(view)) } }
                } @else {
                    section id={ "round-" (latest) } {
                        h2 { "Round " (latest) }
                        (rounds::brief(view, latest))
                        div data-pages { (rounds::tables(&visit, view, latest)) }
                    }
                    section #standings { (standings::title(view)) div data-pages { (standings::table(view)) } }
                }
                footer { "Ranked by Points, then " (first) ", then " (second) ". " (SCORING_DISCLAIMER) }
            }
        }
    })
}
