//! The page of a game: the score, what has just happened, the question, and the table.

use army::Force;
use dice::Seat;
use game::{CardView, Map, PlayerView};
use maud::{Markup, html};
use rules::battle::{Face, turns::Phase};

use super::{Desk, Open, actions, seats};
use crate::pages::{
    card,
    controls::{pdf_links, unprintable},
    layout::problems,
    prompt, replay, rulebook, story,
};

pub(super) fn table(desk: &Desk<'_>) -> Markup {
    let view = &desk.view;
    let current = desk.prompts.first().filter(|_| desk.pass_to.is_none());
    let in_flow = current.filter(|open| !prompt::fits_dock(open.prompt.request));
    let name = |seat| desk.name(seat);
    html! {
        div #game data-events=(desk.path("/events")) data-version=(desk.version) data-near=(view.map.seen_from.hour().get()) {
            (heading(desk))
            (news(desk))
            @if let Some(open) = in_flow { section #question .question.panel { (question(desk, open)) (actions::lit(desk)) } }
            (actions::at_hand(desk, current))
            div #orders { (story::briefing(view.briefing.iter().filter(|section| section.seat.is_some()), name)) }
            @if cards_come_first(desk) {
                (all_cards(desk, current)) (ground(desk, current))
            } @else {
                (ground(desk, current)) (all_cards(desk, current))
            }
            (score(desk))
            (footer(desk))
            @if in_flow.is_none() { (dock(desk, current)) }
        }
    }
}

/// The score, any invitations, anything refused, and the result.
pub(super) fn heading(desk: &Desk<'_>) -> Markup {
    let (view, visit) = (&desk.view, desk.visit);
    html! {
        @if let Some(fixture) = &visit.fixture { (fixture.heading(visit.host.now())) }
        (scoreboard(desk))
        (eyes_only(desk))
        (seats::notices(desk))
        (problems(visit.retry.as_ref().map(|retry| &retry.fault)))
        @if let Some(result) = view.result {
            section #result .result {
                h2 { (result.text) (rulebook::link(result.rule.as_deref())) }
                (story::awards(&view.awards, |seat| desk.name(seat)))
            }
        }
    }
}

pub(super) fn news(desk: &Desk<'_>) -> Markup {
    let view = &desk.view;
    html! {
        @if view.result.is_none() && view.news > 0 {
            section #news .news aria-label="Just now" aria-live="polite" tabindex="0" {
                (story::news(&view.log[view.log.len() - view.news..]))
            }
        }
    }
}

pub(super) fn score(desk: &Desk<'_>) -> Markup {
    html! {
        @if !desk.view.finished && !desk.view.awards.is_empty() {
            section #score { h2 { "The score so far" } (story::awards(&desk.view.awards, |seat| desk.name(seat))) }
        }
    }
}

fn scoreboard(desk: &Desk<'_>) -> Markup {
    let view = &desk.view;
    let active = view.turn.and_then(|turn| turn.seat).filter(|_| !view.finished);
    html! {
        header #status {
            h1.phase {
                @match (view.phase, view.turn) {
                    (Phase::Finished, _) => "Game over",
                    (_, Some(turn)) => { "Turn " (turn.number) @if turn.night { " · night" } @if turn.time_called { " · last turn" } }
                    (Phase::Battle, None) => "Deployment",
                    (Phase::Setup, None) => "Set-up",
                }
                " · " (view.title)
            }
            (actions::undo(desk))
            div.scoreboard {
                @for player in &view.players {
                    div.player.active[active == Some(player.seat)] data-seat=(player.seat.0) {
                        span.name {
                            @if view.players.len() > 2 { span.number { (player.seat.0 + 1) } }
                            (player.name)
                            @if player.side != player.seat { small.team { " with " (desk.name(player.side)) } }
                            @if active == Some(player.seat) { span.hidden { " (whose turn it is)" } }
                        }
                        @if let Some(rerolls) = player.rerolls {
                            span.tokens role="img" aria-label={ (rerolls) " Tactical Rerolls" } { @for _ in 0..rerolls { span.token { "↻" } } }
                        }
                        @if view.turn.is_some() { span.vp { b { (player.vp) } " VP" } }
                    }
                }
            }
        }
    }
}

pub(super) fn question(desk: &Desk<'_>, open: &Open<'_>) -> Markup {
    let ask = open.ask();
    html! {
        header {
            @if desk.is_communal() && ask.seat.is_some() { p.owner data-seat=(open.seat.0) {
                (desk.name(open.seat)) @for (seat, _) in &open.fellows { ", " (desk.name(*seat)) }
            } }
            h2 { (ask.text) (rulebook::link(ask.rule)) }
            (clock(desk, open.seat))
        }
        (prompt::help(ask))
        (prompt::form(desk, open))
    }
}

/// What stays under the thumb: a short question, a hand-over, or who is being waited for.
pub(super) fn dock(desk: &Desk<'_>, current: Option<&Open<'_>>) -> Markup {
    html! {
        @if let Some(open) = current {
            section #dock .dock.question.yours { (question(desk, open)) (actions::lit(desk)) }
        } @else if let Some(seat) = desk.pass_to {
            section #dock .dock.question.hand-over {
                header { h2 { "Pass the phone to " (desk.name(seat)) } (clock(desk, seat)) }
                p.help { "What comes next is secret." }
                (hand_to(desk, Some(seat), &format!("I am {}", desk.name(seat)), true))
            }
        } @else if !desk.view.waiting.is_empty() {
            section #dock .dock.question.waiting aria-live="polite" {
                @let names: Vec<_> = desk.view.waiting.iter().map(|waiting| desk.name(waiting.seat)).collect();
                header { h2 { "Waiting for " (names.join(", ")) } (clock(desk, desk.view.waiting[0].seat)) }
                p.help { (desk.view.waiting[0].text) }
                div.options.unscripted { a.button href=(desk.path("")) { "Look again" } }
                (actions::lit(desk))
            }
        }
    }
}

/// The time left is counted from the server's clock, since a phone's may be wrong.
fn clock(desk: &Desk<'_>, seat: Seat) -> Markup {
    let deadline = desk
        .view
        .waiting
        .iter()
        .find(|waiting| waiting.seat == seat)
        .and_then(|waiting| waiting.deadline);
    html! {
        @if let Some(deadline) = deadline {
            @let left = deadline as i64 - desk.visit.host.now() as i64;
            span.clock id={ "clock-" (seat.0) "-" (deadline) } role="timer" data-keep data-left=(left) {
                (format!("{}:{:02}", left.max(0) / 60, left.max(0) % 60))
            }
        }
    }
}

fn hand_to(desk: &Desk<'_>, seat: Option<Seat>, label: &str, primary: bool) -> Markup {
    html! {
        form.options method="post" action=(desk.path("/hand")) data-swap data-hand-over {
            (desk.visit.device.key_field())
            button.primary[primary] name="seat" value=[seat.map(|seat| seat.0)] { (label) }
        }
    }
}

fn eyes_only(desk: &Desk<'_>) -> Markup {
    html! {
        @if let Some(seat) = desk.view.seat.filter(|_| desk.visit.holding.is_shared()) {
            div #eyes-only .eyes-only { strong { "For " (desk.name(seat)) "'s eyes only" } (hand_to(desk, None, "Hide", false)) }
        }
    }
}

/// Players watch the cards that are hidden or that track their units, except while deploying.
fn cards_come_first(desk: &Desk<'_>) -> bool {
    let view = &desk.view;
    let laid = view.players.iter().all(|player| !player.cards.is_empty());
    let deploying = view.phase == Phase::Battle && view.turn.is_none();
    let tracked = view.turn.is_some()
        && view.players.iter().flat_map(|player| &player.cards).any(|card| !card.states.is_empty());
    tracked || (laid && desk.terms.hides_lists() && !deploying)
}

/// The map, unless the question has its own, and what the briefing says of the whole table.
fn ground(desk: &Desk<'_>, current: Option<&Open<'_>>) -> Markup {
    let Map { scene, seen_from } = &desk.view.map;
    let in_question = current.is_some_and(|open| prompt::draws_map(&open.prompt.request.shape));
    let general = desk.view.briefing.iter().filter(|section| section.seat.is_none());
    html! {
        @if story::is_worth_drawing(scene) && !in_question {
            figure #map .map { (story::map(scene, *seen_from)) (desk.turn_map()) }
        }
        div #briefing { (story::briefing(general, |seat| desk.name(seat))) }
    }
}

/// The others' cards come before the viewer's own. Any that the question shows are left to it.
pub(super) fn all_cards(desk: &Desk<'_>, current: Option<&Open<'_>>) -> Markup {
    let in_question = current.and_then(|open| prompt::flips(desk, open)).map(|player| player.seat);
    let mut players: Vec<_> = desk.view.players.iter().collect();
    players.retain(|player| !player.cards.is_empty() && Some(player.seat) != in_question);
    players.sort_by_key(|player| Some(player.seat) == desk.view.seat);
    html! { @for player in players { (cards(desk, player)) } }
}

fn cards(desk: &Desk<'_>, player: &PlayerView<'_>) -> Markup {
    let own = desk.view.seat == Some(player.seat);
    let (main, spare): (Vec<_>, Vec<_>) =
        player.cards.iter().partition(|card| card.force == Force::Main || card.glimpsed);
    let hidden = player.cards.iter().any(|card| card.face != Face::Front);
    let grid = |cards: &[&CardView<'_>]| {
        html! {
            div.cards data-seat=(player.seat.0) {
                @for shown in cards {
                    a.card.out[card::is_out(shown)] id={ "card-" (shown.id) } href=(desk.path(&format!("/cards/{}", shown.id))) data-sheet {
                        (card::tile(shown, own && desk.terms.hides_lists()))
                    }
                }
            }
        }
    };
    html! {
        section id={ "cards-" (player.seat.0) } {
            h2 { @if own { "Your cards" } @else { (player.name) "'s cards" } }
            (grid(&main))
            @if !spare.is_empty() { h3 { "Auxiliaries" } (grid(&spare)) }
            @if desk.is_communal() && hidden && desk.visit.holding.seats.contains(&player.seat) {
                (hand_to(desk, Some(player.seat), &format!("I am {}: show me mine", player.name), false))
            }
        }
    }
}

pub(super) fn footer(desk: &Desk<'_>) -> Markup {
    html! {
        footer #more {
            (actions::others(desk))
            details #log .drawer {
                summary { "Log" }
                (story::lines(desk.view.log.iter().copied()))
                p { a href=(desk.path("/log")) { "The whole log" } }
            }
            details id={ "keep-" (desk.view.finished) } .drawer open[desk.view.finished] {
                summary { "Share, replay and print" }
                ul.rows {
                    li { a href=(desk.path("/share")) { "Invite spectators, or change phone" } }
                    li { a href=(desk.path("/share")) { "Invite back a player who has lost their phone" } }
                    li { a href=(desk.path("/replay")) { "Step through the game" } }
                    (replay::report_links(desk.visit.game))
                    @if desk.view.has_missions { (pdf_links("Scenario sheet", &desk.path("/scenario.pdf"))) }
                    (pdf_links("House rules", &desk.path("/house-rules.pdf")))
                }
                (unprintable((&desk.terms.players, &desk.terms.house.name)))
            }
            @if !desk.visit.holding.seats.is_empty() && !desk.view.finished {
                p.help { "In case this phone dies, keep a note of " a href="/me" { "your personal code" } "." }
            }
        }
    }
}
