//! How a list was read: its guesses with a button for each answer, and its source beside its cards.

use army::{Card, Guess, Role, Roster, SourceLine, Unit};
use itertools::Itertools;
use maud::{Markup, html};

use crate::{Address, Fault, guard::Posted};

/// The controls of the form that [`settle`] reads.
pub(super) fn guesses(roster: &Roster) -> Markup {
    html! {
        h2 { "Guesses to check: " (roster.guesses.len()) }
        @for (number, guess) in roster.guesses.iter().enumerate() {
            fieldset.guess id={ "guess-" (number) } {
                legend { @if let Some(place) = whereabouts(roster, guess) { small { (place) } } (guess.question) }
                div.options {
                    @for (answer, text) in guess.answers().enumerate() {
                        button name="settle" value={ (number) "." (answer) } {
                            (text) @if answer == 0 { small { "The guess. Tap to keep it." } }
                        }
                    }
                }
            }
        }
        @if roster.guesses.len() > 1 { div.options { button name="settle" value="all" { "Every guess is right" } } }
    }
}

fn whereabouts(roster: &Roster, guess: &Guess) -> Option<String> {
    let card = || Some(roster.cards.get(guess.card?)?.name.clone());
    guess.line.map(|line| format!("Line {line}")).or_else(card)
}

/// Takes the answer that was tapped.
pub(super) fn settle(roster: &mut Roster, posted: &Posted) -> Result<(), Fault> {
    let tapped = posted.text("settle");
    if tapped == "all" {
        roster.keep_guesses();
    } else if let Some((guess, answer)) = tapped.split_once('.')
        && let (Ok(guess), Ok(answer)) = (guess.parse(), answer.parse())
    {
        roster.settle(guess, answer).map_err(|error| Fault::refused([error.to_string()]))?;
    }
    Ok(())
}

/// The source on the left, and what was made of it on the right. `edit` gives a card's address.
pub(super) fn side_by_side(roster: &Roster, edit: impl Fn(usize) -> Address) -> Markup {
    let runs = roster.reading.chunk_by(|one, next| one.card.is_some() && one.card == next.card);
    html! {
        table.reading {
            thead { tr { th { "Your list says" } th { "It was read as" } } }
            @for run in runs {
                @let card = run[0].card.and_then(|place| Some((place, roster.cards.get(place)?)));
                tbody.aside[card.is_none()] {
                    @if run.iter().all(|source| source.read_as.is_empty()) {
                        tr {
                            td { @for source in run { (written(source)) } }
                            td {
                                @if let Some((place, card)) = card { (heading(card, &edit(place))) (contents(card)) }
                                (marks(roster, |guess| guess.card == run[0].card))
                            }
                        }
                    } @else {
                        @for source in run {
                            tr {
                                td { (written(source)) }
                                td {
                                    @match card.filter(|(place, _)| is_first_of(roster, *place, source)) {
                                        Some((place, card)) => (heading(card, &edit(place))),
                                        None => (source.read_as),
                                    }
                                    (marks(roster, |guess| guess.line.is_some() && (guess.card, guess.line) == (source.card, source.line)))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Whether it is the first line that went into the card.
fn is_first_of(roster: &Roster, place: usize, source: &SourceLine) -> bool {
    let first = roster.reading.iter().find(|line| line.card == Some(place));
    first.is_some_and(|first| std::ptr::eq(first, source))
}

fn written(source: &SourceLine) -> Markup {
    html! { div.written { @if let Some(line) = source.line { small { (line) " " } } (source.text) } }
}

fn heading(card: &Card, address: &Address) -> Markup {
    let models = crate::pages::card::summary(card);
    html! {
        a href=(address) { strong { (card.name) } }
        div {
            (card.category) " · "
            @match card.points { Some(points) => { (points) " pts" }, None => "no cost" }
            @if !models.is_empty() { " · " (models) }
        }
    }
}

fn contents(card: &Card) -> Markup {
    let counted = |count: u16, name: &str| {
        if count == 1 { name.to_owned() } else { format!("{count} × {name}") }
    };
    let weapons =
        |unit: &Unit| unit.weapons.iter().map(|it| counted(it.count, &it.name)).join(", ");
    html! {
        @for unit in card.all_units() {
            @for model in &unit.models {
                div.model {
                    (counted(model.count, &model.name)) @if unit.role != Role::Unit { " (transport)" }
                    small { (model.stats.to_string()) }
                }
            }
            @if !unit.weapons.is_empty() { div.model { small { (weapons(unit)) } } }
        }
    }
}

/// A link to each guess that `is_here`.
fn marks(roster: &Roster, is_here: impl Fn(&Guess) -> bool) -> Markup {
    html! {
        @for (number, _) in roster.guesses.iter().enumerate().filter(|(_, guess)| is_here(guess)) {
            " " a.guessed href={ "#guess-" (number) } { "Guess" }
        }
    }
}
