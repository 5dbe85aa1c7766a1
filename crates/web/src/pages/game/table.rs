//! The page of a game: the score, what has just happened, the question, and the table.

use army::Force;
use dice::Seat;
use game::{CardView, Map, PlayerView};
use maud::{Markup, html};
use rules::battle::{Face, turns::Phase};

use super::{PhoneView, SeatPrompt, actions, seats};
use crate::pages::{
    card,
    controls::{pdf_links, unprintable},
    layout::problems,
    prompt, replay, rulebook, story,
};

/// On screen, more lines than this are a whole turn, which the board plays back.
const MOST_NEWS_ON_SCREEN: usize = 25;

pub(super) fn table(phone: &PhoneView<'_>) -> Markup {
    let view = &phone.view;
    let current = phone.prompts.first().filter(|_| phone.pass_to.is_none());
    let in_flow = current.filter(|open| !prompt::fits_dock(open.prompt.request));
    let name = |seat| phone.name(seat);
    html! {
        div #game data-events=(phone.link("events")) data-version=(phone.version) data-near=(view.map.seen_from.hour().get()) {
            (heading(phone))
            (news(phone))
            @if let Some(open) = in_flow { section #question .question.panel { (question(phone, open)) (actions::lit(phone)) } }
            (actions::at_hand(phone, current))
            div #orders { (story::briefing(&phone.link("rules"), view.briefing.iter().filter(|section| section.seat.is_some()), name)) }
            @if cards_come_first(phone) {
                (all_cards(phone, current)) (map_and_briefing(phone, current))
            } @else {
                (map_and_briefing(phone, current)) (all_cards(phone, current))
            }
            (score(phone))
            (footer(phone))
            @if in_flow.is_none() { (dock(phone, current)) }
        }
    }
}

/// The score, any invitations, anything refused, and the result.
pub(super) fn heading(phone: &PhoneView<'_>) -> Markup {
    let (view, visit) = (&phone.view, phone.visit);
    html! {
        @if let Some(banner) = &visit.banner { (banner.heading(visit.device.host.now())) }
        (scoreboard(phone))
        (eyes_only(phone))
        (seats::notices(phone))
        (problems(visit.retry.as_ref().map(|retry| &retry.fault)))
        @if let Some(result) = view.result {
            section #result .result {
                h2 { (result.text) (rulebook::link_in(&phone.link("rules"), result.rule.as_deref())) }
                (story::awards(&phone.link("rules"), &view.awards, |seat| phone.name(seat)))
            }
        }
    }
}

pub(super) fn news(phone: &PhoneView<'_>) -> Markup {
    let view = &phone.view;
    let latest = &view.log[view.log.len() - view.news..];
    html! {
        @if view.screen && view.news > MOST_NEWS_ON_SCREEN {
            details #news .news { summary { "Just now, roll by roll" } (story::lines(&phone.link("rules"), latest.iter().copied())) }
        } @else if view.result.is_none() && view.news > 0 {
            section #news .news aria-label="Just now" aria-live="polite" tabindex="0" {
                (story::news(&phone.link("rules"), latest))
            }
        }
    }
}

pub(super) fn score(phone: &PhoneView<'_>) -> Markup {
    html! {
        @if !phone.view.finished && !phone.view.awards.is_empty() {
            section #score { h2 { "The score so far" } (story::awards(&phone.link("rules"), &phone.view.awards, |seat| phone.name(seat))) }
        }
    }
}

fn scoreboard(phone: &PhoneView<'_>) -> Markup {
    let view = &phone.view;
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
            (actions::undo(phone))
            div.scoreboard {
                @for player in &view.players {
                    div.player.active[active == Some(player.seat)] data-seat=(player.seat.0) {
                        span.name {
                            @if view.players.len() > 2 { span.number { (player.seat.0 + 1) } }
                            (player.name)
                            @if player.side != player.seat { small.team { " with " (phone.name(player.side)) } }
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

pub(super) fn question(phone: &PhoneView<'_>, open: &SeatPrompt<'_>) -> Markup {
    let ask = open.ask();
    html! {
        header {
            @if phone.shows_several_seats() && ask.seat.is_some() { p.owner data-seat=(open.seat.0) {
                (phone.name(open.seat)) @for (seat, _) in &open.co_voters { ", " (phone.name(*seat)) }
            } }
            h2 { (ask.text) (rulebook::link_in(&phone.link("rules"), ask.rule)) }
            (clock(phone, open.seat))
        }
        (prompt::help(ask)) (super::reminders::reminders(phone, ask))
        (prompt::form(phone, open))
    }
}

/// The bar at the foot of the screen: a short question, a hand-over, or who is being waited for.
pub(super) fn dock(phone: &PhoneView<'_>, current: Option<&SeatPrompt<'_>>) -> Markup {
    html! {
        @if let Some(open) = current {
            section #dock .dock.question.yours { (question(phone, open)) (actions::lit(phone)) }
        } @else if let Some(seat) = phone.pass_to {
            section #dock .dock.question.hand-over {
                header { h2 { "Pass the phone to " (phone.name(seat)) } (clock(phone, seat)) }
                p.help { "What comes next is secret." }
                (hand_to(phone, Some(seat), &format!("I am {}", phone.name(seat)), true))
            }
        } @else if !phone.view.waiting.is_empty() {
            section #dock .dock.question.waiting aria-live="polite" {
                @let names: Vec<_> = phone.view.waiting.iter().map(|waiting| phone.name(waiting.seat)).collect();
                header { h2 { "Waiting for " (names.join(", ")) } (clock(phone, phone.view.waiting[0].seat)) }
                p.help { (phone.view.waiting[0].text) }
                @if phone.visit.holding.is_shared() && phone.visit.holding.seats.contains(&phone.view.waiting[0].seat) {
                    (hand_to(phone, None, "Put my cards away, and pass the phone", true))
                }
                div.options.unscripted { a.button href=(phone.visit.address()) { "Look again" } }
                (actions::lit(phone))
            }
        }
    }
}

/// The time left is counted from the server's clock, since a phone's may be wrong.
fn clock(phone: &PhoneView<'_>, seat: Seat) -> Markup {
    let waiting = phone.view.waiting.iter().find(|waiting| waiting.seat == seat);
    html! {
        @if let Some(deadline) = waiting.and_then(|waiting| waiting.deadline) {
            @let left = deadline as i64 - phone.visit.device.host.now() as i64;
            span.clock id={ "clock-" (seat.0) "-" (deadline) } role="timer" data-keep data-left=(left) {
                (format!("{}:{:02}", left.max(0) / 60, left.max(0) % 60))
            }
        }
    }
}

fn hand_to(phone: &PhoneView<'_>, seat: Option<Seat>, label: &str, primary: bool) -> Markup {
    html! {
        form.options method="post" action=(phone.link("hand")) data-swap data-hand-over {
            (phone.visit.device.key_field())
            button.primary[primary] name="seat" value=[seat.map(|seat| seat.0)] { (label) }
        }
    }
}

fn eyes_only(phone: &PhoneView<'_>) -> Markup {
    html! {
        @if let Some(seat) = phone.view.seat.filter(|_| phone.visit.holding.is_shared()) {
            div #eyes-only .eyes-only { strong { "For " (phone.name(seat)) "'s eyes only" } (hand_to(phone, None, "Hide", false)) }
        }
    }
}

/// Players watch the cards that are hidden or that track their units, except while deploying.
fn cards_come_first(phone: &PhoneView<'_>) -> bool {
    let view = &phone.view;
    let laid = view.players.iter().all(|player| !player.cards.is_empty());
    let deploying = view.phase == Phase::Battle && view.turn.is_none();
    let tracked = view.turn.is_some()
        && view.players.iter().flat_map(|player| &player.cards).any(|card| !card.states.is_empty());
    tracked || (laid && phone.terms.hides_lists() && !deploying)
}

/// The map, unless the question has its own, and what the briefing says of the whole table.
fn map_and_briefing(phone: &PhoneView<'_>, current: Option<&SeatPrompt<'_>>) -> Markup {
    let Map { scene, seen_from } = &phone.view.map;
    let in_question = current.is_some_and(|open| prompt::draws_map(&open.prompt.request.shape));
    let general = phone.view.briefing.iter().filter(|section| section.seat.is_none());
    html! {
        @if story::is_worth_drawing(scene) && !in_question {
            figure #map .map { (story::map(scene, *seen_from)) (phone.turn_map()) }
        }
        div #briefing { (story::briefing(&phone.link("rules"), general, |seat| phone.name(seat))) }
    }
}

/// The others' cards come before the viewer's own. Any that the question shows are left to it.
pub(super) fn all_cards(phone: &PhoneView<'_>, current: Option<&SeatPrompt<'_>>) -> Markup {
    let in_question = current
        .and_then(|open| prompt::owner_of_offered_cards(phone, open))
        .map(|player| player.seat);
    let mut players: Vec<_> = phone.view.players.iter().collect();
    players.retain(|player| !player.cards.is_empty() && Some(player.seat) != in_question);
    players.sort_by_key(|player| Some(player.seat) == phone.view.seat);
    html! { @for player in players { (cards(phone, player)) } }
}

fn cards(phone: &PhoneView<'_>, player: &PlayerView<'_>) -> Markup {
    let own = phone.view.seat == Some(player.seat);
    let (main, spare): (Vec<_>, Vec<_>) =
        player.cards.iter().partition(|card| card.force == Force::Main || card.glimpsed);
    let hidden = player.cards.iter().any(|card| card.face != Face::Front);
    let grid = |cards: &[&CardView<'_>]| {
        html! {
            div.cards data-seat=(player.seat.0) {
                @for shown in cards {
                    a.card.out[card::is_out(shown)] id={ "card-" (shown.id) } href=(phone.link("cards").join(&shown.id)) data-sheet {
                        (card::tile(shown, own && phone.terms.hides_lists()))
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
            @if phone.shows_several_seats() && hidden && phone.visit.holding.seats.contains(&player.seat) {
                (hand_to(phone, Some(player.seat), &format!("I am {}: show me mine", player.name), false))
            }
        }
    }
}

pub(super) fn footer(phone: &PhoneView<'_>) -> Markup {
    html! {
        footer #more {
            (actions::others(phone))
            details #log .drawer {
                summary { "Log" }
                (story::lines(&phone.link("rules"), phone.view.log.iter().copied()))
                p { a href=(phone.link("log")) { "The whole log" } }
            }
            details id={ "keep-" (phone.view.finished) } .drawer open[phone.view.finished] {
                summary { "Share, replay and print" }
                ul.rows {
                    @if crate::address::is_on_device() {
                        li { a href=(phone.link("share")) { "Play on with another Sandtable" } }
                    } @else {
                        li { a href=(phone.link("share")) { "Invite spectators, or change phone" } }
                        li { a href=(phone.link("share")) { "Invite back a player who has lost their phone" } }
                    }
                    li { a href=(phone.link("replay")) { "Step through the game" } }
                    (replay::report_links(&phone.visit.game))
                    @if phone.view.has_missions { (pdf_links("Scenario sheet", &phone.link("scenario.pdf"))) }
                    (pdf_links("House rules", &phone.link("house-rules.pdf")))
                }
                (unprintable((&phone.terms.players, &phone.terms.house.name)))
            }
            @if !phone.visit.holding.seats.is_empty() && !phone.view.finished {
                p.help { (crate::pages::layout::in_case_it_dies()) }
            }
        }
    }
}
