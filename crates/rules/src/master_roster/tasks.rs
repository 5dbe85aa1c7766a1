//! Its steps as a checklist words them.

use super::Step;
use crate::{
    Terms,
    battle::task::{Task, task},
    words,
};

#[rustfmt::skip]
pub fn tasks(terms: &Terms, step: &Step) -> Vec<Task> {
    let house = &terms.house.master_roster;
    let ranking = words::list(&house.ranking);
    let (looking, swapping) = (house.intelligence_minutes, house.substitution_minutes);
    match step {
        Step::CardsDown => vec![task!("Cards down", "MR-12", "Lay each Main Force face down. Roll \
            a D6 per point of Strategy Rating and keep the best: the loser starts the next two \
            steps.")],
        Step::Strategy => vec![
            task!("Intelligence", "MR-13", "Roll a D6 and one per Scouts card, and keep the best. \
                Turn over that many enemy cards, never more of a slot than of one before it that \
                has any left: {ranking}. Allow {looking} min."),
            task!("Substitution", "MR-16", "Bring in Auxiliaries, up to your Strategy Rating, at \
                one Tactical Reroll each, and stay legal. Show one for each face-up card that \
                left. Allow {swapping} min."),
        ],
        _ => Vec::new(),
    }
}

#[rustfmt::skip]
pub(super) fn rerolls(terms: &Terms) -> Task {
    let house = &terms.house.master_roster;
    task!("Tactical Rerolls", "MR-6", "Each army has {}, less its swaps. One rerolls all of a \
        unit's dice to hit, wound or penetrate.", house.tactical_rerolls)
}
