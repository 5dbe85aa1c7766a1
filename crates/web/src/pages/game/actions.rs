//! Where each optional move goes on the page. One about a card goes on that card.

use engine::Shape;
use maud::{Markup, html};

use super::{Desk, Open};
use crate::pages::{prompt, rulebook};

/// Options that go out at the next die, which stay beside the question. One for anyone shows once.
pub(super) fn lit(desk: &Desk<'_>) -> Markup {
    let mut lit: Vec<&Open<'_>> = Vec::new();
    for open in desk.actions.iter().filter(|open| open.ask().lit) {
        if lit.iter().all(|shown| shown.prompt.request != open.prompt.request) {
            lit.push(open);
        }
    }
    let asked = desk.prompts.first().and_then(|open| open.ask().seat);
    let (bright, quiet): (Vec<_>, Vec<_>) = lit.into_iter().partition(|open| open.ask().prominent);
    html! {
        div.chips.lit {
            @for moves in bright.chunk_by(|a, b| a.seat == b.seat) {
                @if desk.is_communal() && asked != Some(moves[0].seat) { span.owner data-seat=(moves[0].seat.0) { (desk.name(moves[0].seat)) } }
                @for open in moves { (chip(desk, open)) }
            }
        }
        div.chips.quiet { @for open in quiet { (chip(desk, open)) } }
    }
}

/// Further prompts, and the moves that are part of play.
pub(super) fn at_hand(desk: &Desk<'_>, current: Option<&Open<'_>>) -> Markup {
    let further = desk
        .prompts
        .iter()
        .filter(|open| current.is_none_or(|current| current.prompt.id != open.prompt.id));
    let prominent: Vec<_> = desk.actions.iter().filter(|open| is_at_hand(open)).collect();
    html! {
        div #at-hand {
            @for open in further { (drawer(desk, open, &format!("Also for {}: ", desk.name(open.seat)))) }
            @for moves in prominent.chunk_by(|a, b| a.seat == b.seat) {
                div.chips id={ "chips-" (moves[0].seat.0) } {
                    @if desk.is_communal() { span.owner data-seat=(moves[0].seat.0) { (desk.name(moves[0].seat)) } }
                    @for open in moves { (chip(desk, open)) }
                }
            }
        }
    }
}

/// Everything else, put away.
pub(super) fn others(desk: &Desk<'_>) -> Markup {
    let is_other = |open: &&Open<'_>| {
        !is_main_undo(desk, open)
            && !is_at_hand(open)
            && !open.ask().lit
            && open.ask().card.is_none()
    };
    let others: Vec<_> = desk.actions.iter().filter(is_other).collect();
    html! {
        @for moves in others.chunk_by(|a, b| a.seat == b.seat) {
            details.drawer id={ "moves-" (moves[0].seat.0) } {
                summary { "More moves" @if desk.is_communal() { " for " (desk.name(moves[0].seat)) } }
                @for open in moves { (drawer(desk, open, "")) }
            }
        }
    }
}

/// On a shared phone every seat has an undo, so only that of the latest answer stands out.
fn is_main_undo(desk: &Desk<'_>, open: &Open<'_>) -> bool {
    open.ask().key == "undo" && (!desk.is_communal() || open.ask().prominent)
}

pub(super) fn undo(desk: &Desk<'_>) -> Markup {
    html! { @for open in desk.actions.iter().filter(|open| is_main_undo(desk, open)) { (prompt::form(desk, open)) } }
}

fn is_at_hand(open: &Open<'_>) -> bool {
    let ask = open.ask();
    ask.prominent && ask.key != "undo" && !ask.lit && ask.card.is_none()
}

/// One tap, if that is all that it takes.
fn chip(desk: &Desk<'_>, open: &Open<'_>) -> Markup {
    match open.prompt.request.shape {
        Shape::Confirm { .. } => prompt::form(desk, open),
        _ => drawer(desk, open, ""),
    }
}

fn drawer(desk: &Desk<'_>, open: &Open<'_>, prefix: &str) -> Markup {
    let retried = desk.visit.retry.as_ref().is_some_and(|retry| retry.prompt == open.prompt.id);
    html! {
        details.action id={ "action-" (open.prompt.id) } open[retried] {
            summary { (prefix) (open.ask().text) }
            (prompt::help(open.ask()))
            (prompt::form(desk, open))
            p.help { (rulebook::link(open.ask().rule)) }
        }
    }
}
