//! Where each optional move goes on the page. One about a card goes on that card.

use engine::Shape;
use maud::{Markup, html};

use super::{PhoneView, SeatPrompt};
use crate::pages::{prompt, rulebook};

/// Options that last until the next die, shown beside the question. One that any seat may take shows once.
pub(super) fn lit(phone: &PhoneView<'_>) -> Markup {
    let mut lit: Vec<&SeatPrompt<'_>> = Vec::new();
    for open in phone.actions.iter().filter(|open| open.ask().lit) {
        if lit.iter().all(|shown| shown.prompt.request != open.prompt.request) {
            lit.push(open);
        }
    }
    let asked = phone.prompts.first().and_then(|open| open.ask().seat);
    let (bright, quiet): (Vec<_>, Vec<_>) = lit.into_iter().partition(|open| open.ask().prominent);
    html! {
        div.chips.lit {
            @for moves in bright.chunk_by(|a, b| a.seat == b.seat) {
                @if phone.shows_several_seats() && asked != Some(moves[0].seat) { span.owner data-seat=(moves[0].seat.0) { (phone.name(moves[0].seat)) } }
                @for open in moves { (chip(phone, open)) }
            }
        }
        div.chips.quiet { @for open in quiet { (chip(phone, open)) } }
    }
}

/// Further prompts, and the moves that are part of play.
pub(super) fn at_hand(phone: &PhoneView<'_>, current: Option<&SeatPrompt<'_>>) -> Markup {
    let is_current =
        |open: &SeatPrompt<'_>| current.is_some_and(|it| it.prompt.id == open.prompt.id);
    let further = phone.prompts.iter().filter(|open| !is_current(open));
    let prominent: Vec<_> = phone.actions.iter().filter(|open| is_at_hand(open)).collect();
    html! {
        div #at-hand {
            @for open in further { (drawer(phone, open, &format!("Also for {}: ", phone.name(open.seat)))) }
            @for moves in prominent.chunk_by(|a, b| a.seat == b.seat) {
                div.chips id={ "chips-" (moves[0].seat.0) } {
                    @if phone.shows_several_seats() { span.owner data-seat=(moves[0].seat.0) { (phone.name(moves[0].seat)) } }
                    @for open in moves { (chip(phone, open)) }
                }
            }
        }
    }
}

/// The remaining actions, in a closed drawer.
pub(super) fn others(phone: &PhoneView<'_>) -> Markup {
    let is_other = |open: &&SeatPrompt<'_>| {
        // A rule is taught from its reminder.
        open.ask().key != rules::teaching::TEACH
            && !is_main_undo(phone, open)
            && !is_at_hand(open)
            && !open.ask().lit
            && open.ask().card.is_none()
    };
    let others: Vec<_> = phone.actions.iter().filter(is_other).collect();
    html! {
        @for moves in others.chunk_by(|a, b| a.seat == b.seat) {
            details.drawer id={ "moves-" (moves[0].seat.0) } {
                summary { "More moves" @if phone.shows_several_seats() { " for " (phone.name(moves[0].seat)) } }
                @for open in moves { (drawer(phone, open, "")) }
            }
        }
    }
}

/// On a shared phone every seat has an undo, so only that of the latest answer stands out.
fn is_main_undo(phone: &PhoneView<'_>, open: &SeatPrompt<'_>) -> bool {
    open.ask().key == "undo" && (!phone.shows_several_seats() || open.ask().prominent)
}

pub(super) fn undo(phone: &PhoneView<'_>) -> Markup {
    html! { @for open in phone.actions.iter().filter(|open| is_main_undo(phone, open)) { (prompt::form(phone, open)) } }
}

fn is_at_hand(open: &SeatPrompt<'_>) -> bool {
    let ask = open.ask();
    ask.prominent && ask.key != "undo" && !ask.lit && ask.card.is_none()
}

/// A button for an action that needs only confirming, or else a drawer with its form.
fn chip(phone: &PhoneView<'_>, open: &SeatPrompt<'_>) -> Markup {
    match open.prompt.request.shape {
        Shape::Confirm { .. } => prompt::form(phone, open),
        _ => drawer(phone, open, ""),
    }
}

fn drawer(phone: &PhoneView<'_>, open: &SeatPrompt<'_>, prefix: &str) -> Markup {
    let retried = phone.visit.retry.as_ref().is_some_and(|retry| retry.prompt == open.prompt.id);
    // The likeliest move stands open while nothing else is under way.
    let is_next = open.ask().likely
        && phone.prompts.len() == 1
        && phone.prompts.iter().all(|it| it.ask().key == "turn");
    html! {
        details.action id={ "action-" (open.prompt.id) @if is_next { "-next" } } open[retried || is_next] {
            summary { (prefix) (open.ask().text) }
            (prompt::help(open.ask())) (super::reminders::reminders(phone, open.ask()))
            (prompt::form(phone, open))
            p.help { (rulebook::link_in(&phone.link("rules"), open.ask().rule)) }
        }
    }
}
