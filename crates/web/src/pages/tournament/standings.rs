//! The standings, and how they are worked out.

use maud::{Markup, html};
use tournament::{SCORING_DISCLAIMER, TieBreak, View};

/// The standings, or before round one those who have entered.
pub(super) fn section(view: View<'_>) -> Markup {
    html! {
        section #standings {
            @if view.ledger.rounds.is_empty() { (entered(view)) } @else { (title(view)) (table(view)) }
            (explanation(view))
        }
    }
}

pub(super) fn title(view: View<'_>) -> Markup {
    html! { h2 { @if view.is_over() { "Final standings" } @else { "Standings" } } }
}

pub(super) fn entered(view: View<'_>) -> Markup {
    let players = view.ledger.players.values().filter(|player| !player.dropped);
    html! {
        h2 { "Entered so far: " (view.ledger.active().count()) }
        ul.entered { @for player in players { li { (player.name) " " small { (player.club) } } } }
    }
}

pub(super) fn table(view: View<'_>) -> Markup {
    let tie_breaks = view.ledger.scoring.tie_breaks();
    html! {
        table.standings {
            thead { tr {
                th aria-label="Rank" { "#" } th { "Player" } th { abbr title="Won, drawn and lost" { "W-D-L" } } th { abbr title="Points" { "Pts" } }
                @for by in tie_breaks { th { abbr title=(by.name()) { (short(by)) } } }
            } }
            tbody {
                @for row in view.ledger.standings() {
                    tr.own[view.role.player() == Some(row.id)] {
                        td { (row.rank) }
                        th scope="row" { (row.name) " " small { (row.about()) } }
                        td { (row.record()) }
                        td { b { (row.points) } }
                        @for by in tie_breaks { td { (row.tie_break(by)) } }
                    }
                }
            }
        }
    }
}

fn short(by: TieBreak) -> &'static str {
    match by {
        TieBreak::Strength => "Opp.",
        TieBreak::Vp => "VP",
    }
}

fn explanation(view: View<'_>) -> Markup {
    html! {
        div.ranking {
            h3 { "Players are ranked by" }
            ol { @for (name, meaning) in view.ledger.scoring.explained() { li { b { (name) ". " } (meaning) } } }
            p {
                "Each round pairs the closest scores, with no rematch while one can be avoided. "
                "The bye goes to the lowest player who has not had one. " (SCORING_DISCLAIMER)
            }
        }
    }
}
