//! Its steps as a checklist words them.

use super::Step;
use crate::{
    Terms,
    battle::task::{Task, on, task},
};

#[rustfmt::skip]
pub fn tasks(terms: &Terms, step: &Step) -> Vec<Task> {
    let sixth = &terms.house.sixth;
    let night = on(sixth.night);
    match step {
        Step::Night => vec![task!("Night Fighting", "6E-10", "Turn 1 is at night {night}.")],
        Step::Nightfall => vec![task!("Nightfall", "6E-10", "If turn 1 was by day, roll at the \
            start of each turn from turn {}: night falls for good {night}.", sixth.nightfall_turn)],
        Step::Seize => vec![task!("Seize", "RE-21", "After Scout moves, the second player may take \
            the first turn {}.", on(sixth.seize))],
        _ => Vec::new(),
    }
}

pub(crate) fn mysteries_task(terms: &Terms) -> Task {
    let rows = (1..).zip(&terms.house.sixth.mysteries);
    let rules = terms.house.special_rules_of(effects::Edition::Sixth);
    let rows =
        rows.filter_map(|(score, id)| Some(format!("{score}\u{a0}{}", rules.as_held(id)?.name())));
    let rows = rows.collect::<Vec<_>>().join(", ");
    task!("Mysterious Objectives", "6E-8", "Roll for each marker when first reached: {rows}.")
}
