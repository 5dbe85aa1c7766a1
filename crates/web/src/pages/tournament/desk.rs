//! The organiser's desk: the round in hand, the next one, the players and the paperwork.

use axum::response::Response;
use host::LinkMaker;
use maud::{Markup, html};
use tournament::{
    Clock, Command, PlayerId, Role, View,
    spreadsheet::{self, Read},
};

use super::{
    Organiser, Page, Subject, Visit, draft, links, mission, player, rounds, standings,
    visit::heading,
};
use crate::{
    Fault,
    guard::Posted,
    pages::controls::{card_links, unprintable},
};

pub(super) async fn show(Organiser(visit): Organiser) -> Result<Response, Fault> {
    render(visit)
}

pub(super) async fn act(Organiser(visit): Organiser) -> Result<Response, Fault> {
    let taken = take(&visit);
    visit.conclude(taken, Page::Desk, render)
}

fn take(visit: &Visit) -> Result<(), Fault> {
    let (host, id, role) = (&visit.device.host, &visit.id, Role::Organiser);
    let posted = &visit.posted;
    let maker = LinkMaker::Organiser(&visit.device.secret);
    match posted.text("do") {
        "enter" => {
            Ok(host.enter(id, role, posted.text("name"), posted.text("club"), maker).map(drop)?)
        }
        "renew" => links::renew(visit, role),
        "open-lists" => {
            Ok(host.open_lists(id, role, &visit.look(role, |view| view.unopened())?)?)
        }
        "restore" => {
            let player = posted.parsed("restore").map(PlayerId).ok_or_else(Fault::not_found)?;
            visit.command(role, Command::Readmit { player })
        }
        "carry-on" => {
            let file = posted
                .file("results")
                .ok_or_else(|| Fault::refused(["Choose a results file first."]))?;
            let Read { ledger, warnings, .. } = spreadsheet::read(&file.bytes)?;
            if !warnings.is_empty() && !posted.has("anyway") {
                let advice = "Mend the file, or tick to use it as it is.".to_owned();
                return Err(Fault::refused(
                    warnings.iter().map(ToString::to_string).chain([advice]),
                ));
            }
            Ok(host.carry_on(id, role, &ledger, maker)?)
        }
        _ => {
            let (subject, command) = command(posted)?;
            visit.command_on(subject, role, command)
        }
    }
}

fn command(posted: &Posted) -> Result<(Subject, Command), Fault> {
    let two = || {
        let picked: Vec<_> = posted.all("player").flat_map(str::parse).map(PlayerId).collect();
        <[_; 2]>::try_from(picked).map_err(|_| Fault::refused(["Tick exactly two players."]))
    };
    Ok(match posted.text("do") {
        "pair" => (Subject::Draft, Command::Pair),
        "swap" => (Subject::Draft, Command::Swap { players: two()? }),
        "discard" => (Subject::Draft, Command::DiscardDraft),
        "publish" => (
            Subject::Draft,
            Command::Publish { mission: mission::read(posted)?, note: posted.text("note").into() },
        ),
        "take-back" => (Subject::Round, Command::TakeBack),
        "add-table" => (Subject::Round, Command::AddTable { players: two()? }),
        "start" => (Subject::Round, Command::StartClock),
        "stop" => (Subject::Round, Command::StopClock),
        _ => {
            let minutes = posted.parsed("minutes").ok_or_else(Fault::not_found)?;
            (Subject::Round, Command::ExtendClock { minutes })
        }
    })
}

fn render(visit: Visit) -> Result<Response, Fault> {
    let phones = visit.device.host.players_with_phones(&visit.id)?;
    let link = links::shown(&visit, Role::Organiser)?;
    visit.live_page(Role::Organiser, Page::Desk, |view| {
        let latest = view.ledger.rounds.len();
        let next_is_due = view.is_between_rounds();
        html! {
            (heading(view))
            nav.tabs aria-label="Tournament" {
                a.button href=(visit.link(Page::Public)) { "Players' page" }
                a.button href=(visit.link(Page::Screen)) target="_blank" { "Projector" }
                a.button href=(visit.link(Page::Public).join("settings")) { "Settings" }
            }
            (visit.problems())
            (disputes(&visit, view))
            @if let Some(warning) = view.too_many_rounds() { p #crowded .notice { (warning) } }
            @if latest == 0 { (own_link(&visit, link.as_ref())) }
            @if next_is_due { (draft::section(&visit, view)) }
            (round_in_hand(&visit, view))
            @if !next_is_due { (draft::section(&visit, view)) }
            @if latest == 0 {
                (player::all_players(&visit, view, &phones))
                (carrying_on(&visit))
                (paperwork(&visit, view))
            } @else {
                @for number in (1..latest).rev() { (rounds::drawer(&visit, view, number)) }
                (paperwork(&visit, view))
                section #standings { (standings::title(view)) (standings::table(view)) }
                (player::all_players(&visit, view, &phones))
                (own_link(&visit, link.as_ref()))
            }
        }
    })
}

/// It stays shut until asked for, since the laptop may be on the projector.
fn own_link(visit: &Visit, link: Option<&Markup>) -> Markup {
    if crate::address::is_on_device() {
        return html! {};
    }
    html! {
        details #own-link .drawer {
            summary { "Your private link " small { "keep a copy" } }
            p.help { "Whoever opens it can run this tournament, and open any list." }
            @if let Some(link) = link { (link) } @else { p { "It was made on another device, and only that one can show it." } }
            (visit.form(Page::Desk, "renew", html! { button name="do" value="renew" { "Make a new link, and shut out other devices" } }))
        }
    }
}

fn round_in_hand(visit: &Visit, view: View<'_>) -> Markup {
    let number = view.ledger.rounds.len();
    let Some(round) = view.ledger.round(number) else { return html! {} };
    let unseated = view.unseated();
    html! {
        section id={ "in-hand-" (number) } {
            header.round { h2 { "Round " (number) " " small { (rounds::still_playing(round.awaited())) } } (rounds::clock(view.clock, visit.device.host.now())) }
            (rounds::brief(view, number))
            @if let Some(clock) = view.clock { (visit.form_on(Subject::Round, view, Page::Desk, "timing", clock_buttons(clock))) }
            (rounds::tables(visit, view, number))
            @if unseated.len() > 1 {
                details #late .drawer open[visit.tried("add-table")] {
                    summary { "Add a table for a late arrival" }
                    (visit.form_on(Subject::Round, view, Page::Desk, "add-table", html! {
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
                    (visit.form_on(Subject::Round, view, Page::Desk, "take-back", html! { button name="do" value="take-back" { "Take it back" } }))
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

fn disputes(visit: &Visit, view: View<'_>) -> Markup {
    html! {
        @for (place, _) in view.ledger.tables() {
            @if let Some(player) = view.disputed_by(place) {
                p.notice.bad role="alert" {
                    (view.ledger.name(player)) " disputes the result of "
                    a href=(visit.link(Page::Result(place))) { "round " (place.round) ", table " (place.table) }
                    ". Give the result again, changed or not, to settle it."
                }
            }
        }
    }
}

fn carrying_on(visit: &Visit) -> Markup {
    html! {
        details #carry-on .drawer open[visit.tried("carry-on")] {
            summary { "Carry on from a results file" }
            p.help { "Its players, rounds and results come in. Tables that have no result get games." }
            form #results-file method="post" action=(visit.link(Page::Desk)) enctype="multipart/form-data" data-swap {
                (visit.device.key_field())
                (visit.controls().file("results", "A CSV or a spreadsheet"))
                @if visit.tried("carry-on") { (visit.controls().tick("anyway", "on", "Use it in spite of any warnings")) }
                button name="do" value="carry-on" { "Bring it in" }
            }
        }
    }
}

fn paperwork(visit: &Visit, view: View<'_>) -> Markup {
    let (shut, opened) = (view.unopened().len(), view.rosters());
    let players: Vec<_> =
        view.ledger.players.values().map(|player| (&player.name, &player.club)).collect();
    let cards: Vec<_> = opened.iter().map(|roster| &roster.cards).collect();
    html! {
        section #paper {
            h2 { "Paper and spreadsheets" }
            (unprintable((&view.settings.name, players, cards)))
            ul.rows {
                (rounds::files(visit, view))
                @if !opened.is_empty() {
                    (card_links(if shut == 0 { "All cards" } else { "Cards of opened lists" }, &visit.file("cards.pdf")))
                }
            }
            @if shut > 0 {
                details #open-lists .drawer {
                    summary { "Print everyone's cards" }
                    p.help { "That opens their lists to you, and each player is told so." }
                    (visit.form(Page::Desk, "open-all", html! { button name="do" value="open-lists" { "Open every list" } }))
                }
            }
            p.help { "With the CSV, another server can carry on, and so can " code { "sandtable pair results.csv" } "." }
        }
    }
}
