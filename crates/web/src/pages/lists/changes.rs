//! What the forms on a list's page do to the list.

use army::{Card, Edition, Force, Roster, Unit};
use host::SavedList;

use super::{card_editor, read, reading, within_limits};
use crate::{Fault, guard::Posted};

/// The list as a form leaves it, or why the form is refused.
pub(super) fn apply(mut list: SavedList, posted: &Posted) -> Result<SavedList, Fault> {
    let roster = &mut list.roster;
    for (field, force) in [("to-main", Force::Main), ("to-auxiliary", Force::Auxiliary)] {
        let moved = posted.parsed(field).and_then(|index: usize| roster.cards.get_mut(index));
        if let Some(card) = moved {
            card.force = force;
        }
    }
    reading::settle(roster, posted)?;
    match posted.text("do") {
        "add" => {
            let card = card_editor::read_heading(posted, Card::default());
            roster.cards.push(card.map_err(Fault::refused)?);
        }
        "rename" => {
            roster.strategy_rating = rating(posted.text("rating"))?;
            posted.text("title").clone_into(&mut roster.name);
        }
        "edition" if posted.text("edition") == "2nd" => roster.adopt_second_edition(),
        "edition" => leave_second_edition(roster)?,
        "qualities" => roster.adopt_suggested_qualities(),
        "auxiliaries" => {
            let file = read(posted.file("auxiliaries"), "").map_err(Fault::refused)?;
            let (auxiliaries, remarks) =
                file.ok_or_else(|| Fault::refused(["Choose a file first."]))?;
            roster.add_auxiliaries(auxiliaries);
            list.remarks.extend(remarks);
        }
        "noted" => list.remarks.clear(),
        _ => {}
    }
    within_limits(&list.roster).map(|()| list)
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
