//! The next round, while only the organiser can see it.

use axum::response::Response;
use maud::{Markup, html};
use tournament::{Command, Pairing, PlayerId, Role, View};

use super::{Organiser, Page, Subject, Visit, mission};
use crate::{Fault, guard::Posted, pages::layout::notices};

/// On the desk: the draft, or the button that makes one.
pub(super) fn section(visit: &Visit, view: View<'_>) -> Markup {
    let number = view.ledger.rounds.len() + 1;
    let is_due = view.is_between_rounds();
    let (warnings, form) = (view.draft_warnings(), visit.controls());
    html! {
        @if let Some(draft) = view.draft {
            section.ticket id={ "draft-" (number) } {
                h2 { "Round " (number) " " small { "a draft, which only you can see" } }
                (notices(&warnings))
                (visit.form_on(Subject::Draft, view, Page::Desk, "swap", html! {
                    (picks(view, &draft.pairing))
                    div.options.two-up {
                        button name="do" value="swap" { "Swap two ticked" }
                        a.button href=(visit.link(Page::Public).join("draft")) { "Edit by hand" }
                        button name="do" value="pair" { "Pair again" }
                        button name="do" value="discard" { "Discard" }
                    }
                }))
                (visit.form_on(Subject::Draft, view, Page::Desk, "publish", html! {
                    (mission::controls(form, view.terms))
                    (form.text("note", "A note for every table"))
                    div.options { button.primary name="do" value="publish" { "Publish round " (number) } }
                }))
            }
        } @else if view.has_rounds_left() && view.ledger.active().count() > 1 {
            (visit.form_on(Subject::Draft, view, Page::Desk, "pair", html! {
                div.options { button.primary[is_due] name="do" value="pair" { "Pair round " (number) @if !is_due { " early" } } }
            }))
        }
    }
}

/// Each player, with their points or before round one their club, to tick for a swap.
fn picks(view: View<'_>, pairing: &Pairing) -> Markup {
    let standings = view.ledger.standings();
    let pick = |player: PlayerId| {
        let row = standings.iter().find(|row| row.id == player);
        html! {
            label.pick id={ "pick-" (player) } {
                input type="checkbox" name="player" value=(player);
                span {
                    (view.ledger.name(player))
                    @if let Some(row) = row {
                        small { @if view.ledger.rounds.is_empty() { (row.club) } @else { "on " (row.points) } }
                    }
                }
            }
        }
    };
    html! {
        div.draft {
            @for (number, players) in (1..).zip(&pairing.tables) { b { (number) } (pick(players[0])) (pick(players[1])) }
            @for player in &pairing.byes { b { "Bye" } (pick(*player)) span {} }
        }
    }
}

pub(super) async fn show(Organiser(visit): Organiser) -> Result<Response, Fault> {
    render(visit)
}

pub(super) async fn save(Organiser(visit): Organiser) -> Result<Response, Fault> {
    let command = Command::Draft { tables: typed(&visit.posted) };
    let taken = visit.command_on(Subject::Draft, Role::Organiser, command);
    visit.conclude(taken, Page::Desk, render)
}

fn typed(posted: &Posted) -> Vec<[String; 2]> {
    let rows = posted.all("player").zip(posted.all("opponent"));
    rows.map(|(player, opponent)| [player.into(), opponent.into()]).collect()
}

/// The draft's names, and then those of anyone who has entered since.
fn drafted(view: View<'_>) -> Vec<[String; 2]> {
    let pairing = view.draft.map(|draft| draft.pairing.clone()).unwrap_or_default();
    let name = |player| view.ledger.name(player).to_owned();
    let missing = view.ledger.active().filter(|player| pairing.players().all(|it| it != *player));
    let alone = pairing.byes.iter().copied().chain(missing);
    let tables = pairing.tables.iter().map(|players| players.map(name));
    tables.chain(alone.map(|player| [name(player), String::new()])).collect()
}

fn render(visit: Visit) -> Result<Response, Fault> {
    let content = visit.look(Role::Organiser, |view| {
        let was_typed = visit.posted.has("player");
        let rows = if was_typed { typed(&visit.posted) } else { drafted(view) };
        let spare = (!was_typed).then(<[String; 2]>::default);
        html! {
            (visit.back_to_desk())
            h1 { "Round " (view.ledger.rounds.len() + 1) ", by hand" }
            p.help { "A name alone has a bye. Empty rows are left out." }
            (visit.problems())
            form method="post" {
                (visit.device.key_field())
                (Subject::Draft.field(view))
                div.draft {
                    @for (number, names) in (1..).zip(rows.into_iter().chain(spare)) {
                        b { (number) }
                        @for (field, name) in ["player", "opponent"].into_iter().zip(names) {
                            input type="text" name=(field) value=(name) list="names" autocomplete="off" aria-label={ "Table " (number) ", " (field) };
                        }
                    }
                }
                datalist #names { @for player in view.ledger.active() { option value=(view.ledger.name(player)) {} } }
                div.submit { button.primary { "Save the draft" } }
            }
        }
    })?;
    Ok(visit.page("The draft", content))
}
