//! What the forms on a list's page do to the list.

use army::{Card, Edition, Force, Roster, Unit};
use host::SavedList;
use serde_json::{Value, json};

use super::{card_editor, editor::OpenList, read, reading, stock::Stock, within_limits};
use crate::{Fault, guard::Posted};

/// The part of a list that must not have changed since a form's page was shown. Some forms need none.
pub(super) fn state_seen(list: &SavedList, what: &str) -> Value {
    let roster = list.roster();
    match what {
        "settle" => json!((&roster.guesses, roster.cards.len())),
        "rename" => json!((&roster.name, roster.strategy_rating)),
        "noted" => json!(list.remarks),
        "restore" => json!(list.deleted_cards()),
        _ => Value::Null,
    }
}

/// The list as a form leaves it, or why the form is refused.
pub(super) fn apply(open: &OpenList, posted: &Posted) -> Result<SavedList, Fault> {
    let mut list = open.list.clone();
    posted.must_be_current(state_seen(&list, posted.text("do")))?;
    match posted.text("do") {
        "move" => {
            let force = if posted.has("to-main") { Force::Main } else { Force::Auxiliary };
            let card = posted.parsed("to-main").or(posted.parsed("to-auxiliary"));
            let position = card.and_then(|card| list.position(card)).ok_or_else(Fault::late)?;
            list.change(|roster| roster.cards[position].force = force);
        }
        "settle" => list.change(|roster| reading::settle(roster, posted))?,
        "add" => {
            let card =
                card_editor::read_heading(posted, Card::default()).map_err(Fault::refused)?;
            list.change(|roster| roster.cards.push(card));
        }
        "copy" => {
            let card =
                Stock::around(open)?.cards.get(posted.text("card")).ok_or_else(Fault::late)?;
            list.change(|roster| roster.cards.push(Card { force: Force::Main, ..card }));
        }
        "restore" => list.restore_card(posted.parsed("restore").ok_or_else(Fault::not_found)?),
        "rename" => {
            let (name, rating) = (posted.text("title").to_owned(), rating(posted.text("rating"))?);
            list.change(|roster| (roster.name, roster.strategy_rating) = (name, rating));
        }
        "edition" if posted.text("edition") == "2nd" => list.change(Roster::adopt_second_edition),
        "edition" => list.change(leave_second_edition)?,
        "qualities" => list.change(Roster::adopt_suggested_qualities),
        "auxiliaries" => {
            let file = read(posted.file("auxiliaries"), "").map_err(Fault::refused)?;
            let (auxiliaries, remarks) =
                file.ok_or_else(|| Fault::refused(["Choose a file first."]))?;
            list.change(|roster| roster.add_auxiliaries(auxiliaries));
            list.remarks.extend(remarks);
        }
        "noted" => list.remarks.clear(),
        _ => return Err(Fault::not_found()),
    }
    within_limits(list.roster()).map(|()| list)
}

fn rating(text: &str) -> Result<Option<u8>, Fault> {
    match text.parse() {
        _ if text.is_empty() => Ok(None),
        Ok(rating @ 1..=9) => Ok(Some(rating)),
        _ => Err(Fault::refused(["A Strategy Rating is from 1 to 9."])),
    }
}

fn leave_second_edition(roster: &mut Roster) -> Result<(), Fault> {
    let needs_it = |card: &&Card| card.all_units().any(Unit::is_second_edition);
    if let Some(Card { name, .. }) = roster.cards.iter().find(needs_it) {
        return Err(Fault::refused([format!("{name} has values that only 2nd edition uses.")]));
    }
    roster.edition = Edition::Later;
    for card in &mut roster.cards {
        card.category = card.category.standard_counterpart().clone();
    }
    Ok(())
}
