//! The organiser's desk: the round in hand, the next one, the players and the paperwork.

use axum::response::Response;
use maud::{Markup, html};
use tournament::{Clock, Command, PlayerId, Role, View};

use super::{Organiser, Visit, draft, links, mission, player, rounds, standings, visit::heading};
use crate::{Fault, guard::Posted, pages::controls::card_links};

/// Where its forms go.
pub(super) const DESK: &str = "/desk";

pub(super) async fn show(Organiser(visit): Organiser) -> Result<Response, Fault> {
    render(visit)
}

pub(super) async fn act(Organiser(visit): Organiser, posted: Posted) -> Result<Response, Fault> {
    let (host, id, device) = (&visit.app.host, &visit.id, &visit.device.secret);
    let taken = match posted.text("do") {
        "enter" => {
            let (name, club) = (posted.text("name"), posted.text("club"));
            host.enter(id, Role::Organiser, name, club, device).map(drop).map_err(Fault::from)
        }
        "renew" => links::renew(&visit, Role::Organiser),
        _ => command(&posted).and_then(|command| visit.command(Role::Organiser, command)),
    };
    visit.conclude(taken, DESK, posted, render)
}

fn command(posted: &Posted) -> Result<Command, Fault> {
    let two = || {
        let picked: Vec<_> = posted.all("player").flat_map(str::parse).map(PlayerId).collect();
        <[_; 2]>::try_from(picked).map_err(|_| Fault::refused(["Tick exactly two players."]))
    };
    Ok(match posted.text("do") {
        "pair" => Command::Pair,
        "swap" => Command::Swap { players: two()? },
        "discard" => Command::DiscardDraft,
        "publish" => {
            Command::Publish { mission: mission::read(posted)?, note: posted.text("note").into() }
        }
        "take-back" => Command::TakeBack,
        "add-table" => Command::AddTable { players: two()? },
        "start" => Command::StartClock,
        "stop" => Command::StopClock,
        _ => {
            Command::ExtendClock { minutes: posted.parsed("minutes").ok_or_else(Fault::not_found)? }
        }
    })
}

fn render(visit: Visit) -> Result<Response, Fault> {
    let phones = visit.app.host.players_with_phones(&visit.id)?;
    let link = links::shown(&visit, Role::Organiser)?;
    visit.live_page(Role::Organiser, DESK, |view| {
        let latest = view.ledger.rounds.len();
        let next_is_due = view.is_between_rounds();
        html! {
            (heading(view))
            nav.tabs aria-label="Tournament" {
                a.button href=(visit.path("")) { "Players' page" }
                a.button href=(visit.path("/screen")) target="_blank" { "Projector" }
                a.button href=(visit.path("/settings")) { "Settings" }
            }
            (visit.problems())
            @if let Some(warning) = view.too_many_rounds() { p #crowded .notice { (warning) } }
            @if latest == 0 { (own_link(&visit, link.as_ref())) }
            @if next_is_due { (draft::section(&visit, view)) }
            (round_in_hand(&visit, view))
            @if !next_is_due { (draft::section(&visit, view)) }
            @if latest == 0 {
                (player::roll(&visit, view, &phones))
                (paperwork(&visit, view))
            } @else {
                @for number in (1..latest).rev() { (rounds::drawer(&visit, view, number)) }
                (paperwork(&visit, view))
                section #standings { (standings::title(view)) (standings::table(view)) }
                (player::roll(&visit, view, &phones))
                (own_link(&visit, link.as_ref()))
            }
        }
    })
}

/// It stays shut until asked for, since the laptop may be on the projector.
fn own_link(visit: &Visit, link: Option<&Markup>) -> Markup {
    html! {
        details #own-link .drawer {
            summary { "Your private link " small { "keep a copy" } }
            p.help { "Whoever opens it can run this tournament, and read every list." }
            @if let Some(link) = link { (link) } @else { p { "It was made on another device, and only that one can show it." } }
            (visit.form(DESK, "renew", html! { button name="do" value="renew" { "Make a new link, and shut out other devices" } }))
        }
    }
}

fn round_in_hand(visit: &Visit, view: View<'_>) -> Markup {
    let number = view.ledger.rounds.len();
    let Some(round) = view.ledger.round(number) else { return html! {} };
    let unseated = view.unseated();
    html! {
        section id={ "in-hand-" (number) } {
            header.round { h2 { "Round " (number) " " small { (rounds::still_playing(round.awaited())) } } (rounds::clock(visit, view)) }
            (rounds::brief(view, number))
            @if let Some(clock) = view.clock { (visit.form(DESK, "timing", clock_buttons(clock))) }
            (rounds::tables(visit, view, number))
            @if unseated.len() > 1 {
                details #late .drawer open[visit.tried("add-table")] {
                    summary { "Add a table for a late arrival" }
                    (visit.form(DESK, "add-table", html! {
                        fieldset.segments {
                            legend { "Tick two. One who has the bye gives it up." }
                            @for player in unseated { (visit.controls().tick("player", &player.to_string(), view.ledger.name(player))) }
                        }
                        button name="do" value="add-table" { "Give them a table" }
                    }))
                }
            }
            @if round.awaited() == round.tables.len() {
                details #mistake .drawer {
                    summary { "Take this round back" }
                    p.help { "It becomes a draft again, and anything played in its games is left behind." }
                    (visit.form(DESK, "take-back", html! { button name="do" value="take-back" { "Take it back" } }))
                }
            }
        }
    }
}

fn clock_buttons(clock: Clock) -> Markup {
    html! {
        div.options.timing {
            @match clock {
                Clock::Stopped(_) => button.primary name="do" value="start" { "Start the clock" },
                Clock::Running(_) => button name="do" value="stop" { "Stop the clock" },
            }
            button name="minutes" value="-5" { "−5 min" }
            button name="minutes" value="5" { "+5 min" }
        }
    }
}

fn paperwork(visit: &Visit, view: View<'_>) -> Markup {
    html! {
        section #paper {
            h2 { "Paper and spreadsheets" }
            ul.rows { (rounds::files(visit, view)) (card_links("All cards", &visit.path("/files/cards.pdf"))) }
            p.help { "With the CSV, " code { "sandtable pair results.csv" } " carries on with no server." }
        }
    }
}
