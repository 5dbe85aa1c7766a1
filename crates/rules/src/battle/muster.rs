//! Handing in lists.

use std::sync::Arc;

use army::{Force, Roster};
use dice::Seat;
use engine::{Ask, Choice, Input, Refusal, Shape, Table};
use serde_json::{Value, json};

use super::{Battle, Terms, forces::Fact};
use crate::{Outcome, Played};

pub(super) fn muster<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let terms = &battle.terms;
    let wanted = terms.lists || terms.needs_lists();
    let missing = battle.seats().filter(|seat| wanted && battle.army(*seat).roster.is_none());
    // A bot takes its army once the people have theirs, so that it can take another.
    let (bots, people): (Vec<_>, Vec<_>) = missing.partition(|seat| terms.bot(*seat).is_some());
    let waits = !people.is_empty() && !bots.is_empty();
    let lists: Vec<_> = (if people.is_empty() { bots } else { people })
        .into_iter()
        .map(|seat| {
            let mut ask = Ask::seat(seat, "roster", "Hand in your army list")
                .help(format!("{} points, {}.", terms.points, terms.edition))
                .private("Choosing an army list");
            ask.rule = terms.secrecy().map(|secrecy| secrecy.list_rule);
            let roster = table.ask(ask.with(roster_input(battle, seat)))?;
            Ok(roster.map(|roster| Fact::Mustered { seat, roster: Arc::new(roster) }))
        })
        .collect();
    Ok(Outcome::nothing()
        .and_all(lists.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten())
        .then_all(waits.then_some(super::forces::Step::Muster)))
}

/// A roster as JSON or as a file's text. Where a list is optional, `null` does without.
fn roster_input(battle: &Battle, seat: Seat) -> Input<'_, Option<Roster>> {
    let terms = &*battle.terms;
    let optional = !terms.needs_lists();
    let is_taken = |sample: &&Roster| {
        terms.bot(seat).is_some()
            && battle.seats().any(|other| {
                battle.army(other).roster.as_ref().is_some_and(|it| it.name == sample.name)
            })
    };
    let mut samples = (seat.0..=Terms::MOST_PLAYERS as u8)
        .filter_map(|nth| terms.lists_from.sample(terms.edition, Seat(nth)));
    let sample = samples
        .clone()
        .find(|it| !is_taken(it))
        .or_else(|| samples.next())
        .map(|it| terms.fit_sample(it));
    Input::new(Shape::Document { kind: "roster", optional }, json!(sample), move |answer| {
        match answer {
            Value::Null if optional => Ok(None),
            _ => terms.admit(answer).map(Some).map_err(Refusal),
        }
    })
}

/// MR-12: a player whose roster states no Strategy Rating is asked, once.
pub(super) fn ratings<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let terms = &battle.terms;
    let ask = |seat, table: &mut T| {
        if let Some(rating) = terms.modules.iter().find_map(|system| system.usual_rating(terms)) {
            return Ok(rating);
        }
        let ask = Ask::seat(seat, "rating", "What is your army's Strategy Rating?")
            .help("It is in your codex.")
            .rule("4E-2");
        table.ask(ask.with(Input::one((1..=6).map(|n| (n, Choice::new(n, n)))).suggest("2")))
    };
    let unrated = battle.seats().filter(|seat| battle.army(*seat).rating.is_none());
    let rated: Vec<_> =
        unrated.map(|seat| Ok(Fact::Rated { seat, rating: ask(seat, table)? })).collect();
    Ok(Outcome::nothing().and_all(rated.into_iter().collect::<Result<Vec<_>, _>>()?))
}

/// Lays each Main Force face up, and notes what is irregular about it.
pub(super) fn lay_open(battle: &Battle) -> Outcome {
    let terms = &battle.terms;
    let listed = battle.seats().filter(|seat| battle.army(*seat).roster.is_some());
    listed.fold(Outcome::nothing(), |outcome, seat| {
        let main = battle.army(seat).unlaid().filter(|(_, card)| card.force == Force::Main);
        let (cards, force): (Vec<_>, Vec<_>) = main.unzip();
        let places = battle.forces.next_places(seat).take(cards.len()).collect();
        let faults = terms.list_rules.irregularities(terms, &force);
        let irregular = (!faults.is_empty()).then_some(Fact::Irregular { seat, faults });
        outcome.and(Fact::Laid { seat, cards }).and(Fact::Shown(places)).and_all(irregular)
    })
}

pub(super) fn open_lists<T: Table>(battle: &Battle, seat: Seat, table: &mut T) -> Played<T> {
    let ask = Ask::seat(seat, "open-lists", "Show both lists whole").help(
        "If you both agree, every card and Auxiliary shows here, in the report and in the \
             game's file.",
    );
    table.ask(ask.with(Input::confirm("Ask to show them")))?;
    let text = format!("{} asks that you both show your whole lists.", battle.name(seat));
    let agreed = table.agree(battle.others(seat), &text)?;
    Ok(Outcome::nothing().and_all(agreed.then_some(Fact::ListsOpened)))
}
