//! The odds of the intelligence roll (MR-13, MR-14).

use army::{Card, Category};
use dice::{Chain, Distribution, Seat};
use serde::Serialize;

use super::{Counts, Unanswerable, limits};
use crate::{
    HouseRules,
    master_roster::{Piles, intelligence_roll},
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct IntelligenceOdds {
    /// The chance of each roll, from 0.
    pub roll: Counts,
    pub cards: Vec<CardOdds>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CardOdds {
    pub name: String,
    pub category: Category,
    /// Its chance of being seen if each pick is any of the cards that may be turned.
    pub seen: f64,
    /// Its chance if the opponent does all that he can to turn over cards with its back.
    pub hunted: f64,
}

/// What an opponent with so many Scouts cards will see of a Main Force.
pub fn intelligence(
    house: &HouseRules,
    force: &[&Card],
    scouts: usize,
) -> Result<IntelligenceOdds, Unanswerable> {
    let piles = Piles::new(force.iter().map(|card| (&card.category, false)), house);
    Unanswerable::unless_within(piles.0.len(), limits::CATEGORIES, "kinds of slot")?;
    Unanswerable::unless_within(scouts, limits::SCOUTS, "Scouts cards")?;
    let rolls = Distribution::of(|dice| intelligence_roll(dice, Seat::FIRST, scouts));
    let (start, mut chain) = (Distribution::certain(piles.clone()), Chain::default());
    let ways = rolls.and_then(|&roll| {
        chain.repeat(&start, roll.into(), any_pick).map(|way| (roll, way.clone()))
    });

    // For each pile: the cards that it is expected to lose, and the most that each roll can take.
    let exposure = |pile: usize| {
        let most = |roll: &u8| {
            let after = ways.iter().filter(|((rolled, _), _)| rolled == roll);
            after.map(|((_, way), _)| way.0[pile].turned).max().unwrap_or(0)
        };
        (ways.mean(|(_, way)| way.0[pile].turned as f64), rolls.map(most))
    };
    let exposures: Vec<_> = (0..piles.0.len()).map(exposure).collect();
    let odds = |card: &&Card| {
        let (pile, (turned, most)) =
            piles.0.iter().zip(&exposures).find(|(pile, _)| pile.category == card.category)?;
        let alike = force.iter().filter(|other| other.back() == card.back()).count();
        Some(CardOdds {
            name: card.name.clone(),
            category: card.category.clone(),
            seen: turned / pile.cards as f64,
            hunted: most.mean(|&most| most.min(alike) as f64 / alike as f64),
        })
    };
    Ok(IntelligenceOdds {
        roll: Counts::of(&rolls.map(|roll| u32::from(*roll))),
        cards: force.iter().filter_map(odds).collect(),
    })
}

/// Turns one card, with each that may be turned as likely as the next.
fn any_pick(piles: &Piles) -> Distribution<Piles> {
    let face_down = |pile: usize| (piles.0[pile].cards - piles.0[pile].turned) as f64;
    let legal: f64 = piles.open().map(face_down).sum();
    match piles.open().next() {
        Some(_) => {
            piles.open().map(|pile| (piles.turning(pile), face_down(pile) / legal)).collect()
        }
        None => Distribution::certain(piles.clone()),
    }
}
