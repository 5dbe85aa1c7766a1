//! A round's tables, mission, clock and paperwork.

use army::Points;
use dice::Seat;
use engine::record::Moment;
use maud::{Markup, html};
use tournament::{Clock, PairedTable, Place, Role, View};

use super::{Page, Visit};
use crate::pages::controls::pdf_links;

/// The organiser's rows lead to their results.
pub(super) fn tables(visit: &Visit, view: View<'_>, number: usize) -> Markup {
    let Some(round) = view.ledger.round(number) else { return html! {} };
    let me = view.role.player();
    html! {
        table.fixtures {
            thead { tr { th { "Table" } th { "Player" } th { "Result" } th { "Opponent" } } }
            tbody {
                @for (place, table) in (1..).map(|table| Place { round: number, table }).zip(&round.tables) {
                    tr.own[me.is_some_and(|me| table.players.contains(&me))] {
                        th scope="row" { (place.table) }
                        (side(view, table, Seat::FIRST))
                        td {
                            @if view.role == Role::Organiser {
                                a.button.awaited[table.report.is_none()] href=(visit.link(Page::Result(place))) { (score(table, "Enter")) }
                            } @else { (score(table, "v")) }
                        }
                        (side(view, table, Seat::SECOND))
                    }
                }
                @for player in &round.byes {
                    tr.own[me == Some(*player)] { th scope="row" { "–" } td { (view.ledger.name(*player)) } td { "bye" } td {} }
                }
            }
        }
    }
}

fn side(view: View<'_>, table: &PairedTable, seat: Seat) -> Markup {
    let has_won = table.score().is_some_and(|score| score.winner == Some(seat));
    let name = view.ledger.name(table.players[seat.index()]);
    html! { td.won[has_won] { (name) @if has_won { span.hidden { " (won)" } } } }
}

fn score(table: &PairedTable, otherwise: &str) -> Markup {
    html! {
        @match table.score() {
            Some(score) if score.conceded && score.vp == [Points::ZERO; 2] => "conceded",
            Some(score) => span {
                (score.vp[0]) "–" (score.vp[1])
                @if score.winner.is_none() { small { " draw" } } @else if score.conceded { small { " conceded" } }
            },
            None => (otherwise),
        }
    }
}

pub(super) fn brief(view: View<'_>, number: usize) -> Markup {
    let text =
        view.brief(number).map(|it| it.text(&view.terms.house)).filter(|text| !text.is_empty());
    html! { @if let Some(text) = text { p.brief { (text) } } }
}

pub(super) fn drawer(visit: &Visit, view: View<'_>, number: usize) -> Markup {
    let awaited = view.ledger.round(number).map_or(0, tournament::Round::awaited);
    let is_latest = number == view.ledger.rounds.len();
    html! {
        details.drawer id={ "round-" (number) "-" (is_latest) } open[awaited > 0] {
            summary { "Round " (number) " " small { (still_playing(awaited)) } }
            (brief(view, number))
            (tables(visit, view, number))
        }
    }
}

pub(super) fn still_playing(tables: usize) -> String {
    match tables {
        0 => "all results in".into(),
        1 => "1 table to report".into(),
        _ => format!("{tables} tables to report"),
    }
}

/// The time left is counted from the server's clock, since a phone's may be wrong.
pub(super) fn clock(clock: Option<Clock>, now: Moment) -> Markup {
    let Some(clock) = clock else { return html! {} };
    let left = clock.left(now);
    let (sign, seconds) = (if left < 0 { "+" } else { "" }, left.unsigned_abs());
    let reading = match seconds / 3600 {
        0 => format!("{sign}{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{sign}{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    };
    html! {
        @match clock {
            Clock::Running(end) => span.clock.over[left < 0] id={ "clock-" (end) } role="timer" data-keep data-left=(left) { (reading) },
            Clock::Stopped(_) => span.clock.stopped role="timer" { (reading) small { "stopped" } },
        }
    }
}

/// Rows of links to what anyone may print or save.
pub(super) fn files(visit: &Visit, view: View<'_>) -> Markup {
    let latest = view.ledger.rounds.len();
    html! {
        @if latest > 0 {
            (pdf_links(&format!("Round {latest} pairings"), &visit.file("pairings.pdf")))
            (pdf_links(&format!("Round {latest} result slips"), &visit.file("slips.pdf")))
            (pdf_links("Standings", &visit.file("standings.pdf")))
        }
        li { span { "Players and results" } a href=(visit.file("results.csv")) { "CSV" } }
    }
}
