//! MR-11: laying cards so that their order reveals nothing.

use std::collections::BTreeMap;

use army::{Card, Force};
use dice::{Die, Pool, Purpose, Roll, Seat};
use engine::{Hand, Table};

use super::{Fact, intelligence::rank};
use crate::{
    Outcome, Played,
    battle::{Battle, forces},
};

pub(super) fn cards_down<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let mut outcome = Outcome::nothing();
    for seat in Seat::BOTH {
        let main = battle.army(seat).unlaid().filter(|(_, card)| card.force == Force::Main);
        outcome =
            outcome.and(forces::Fact::Laid { seat, cards: arrange(battle, seat, main, table)? });
    }
    Ok(outcome.and(Fact::CardsDown))
}

/// Puts cards in order of their backs, and like backs in an order that nobody knows.
pub(super) fn arrange<'a, T: Table>(
    battle: &Battle,
    seat: Seat,
    cards: impl IntoIterator<Item = (usize, &'a Card)>,
    table: &mut T,
) -> Result<Vec<usize>, T::Wait> {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (index, card) in cards {
        alike
            .entry((rank(&card.category, &battle.terms.house), card.back()))
            .or_default()
            .push(index);
    }
    table.with_hand(Hand::Blind, |table| shuffle_each(alike.into_values(), seat, table))
}

/// Shuffles each pile by rolling for each card and sorting, with ties shuffled again.
fn shuffle_each<T: Table>(
    piles: impl Iterator<Item = Vec<usize>>,
    seat: Seat,
    table: &mut T,
) -> Result<Vec<usize>, T::Wait> {
    const SHUFFLE: Purpose = Purpose::new("shuffle", "Shuffle");
    let mut order = Vec::new();
    for pile in piles {
        if pile.len() < 2 {
            order.extend(pile);
            continue;
        }
        let mut by_score = BTreeMap::<_, Vec<_>>::new();
        for card in pile {
            let score = table.roll(Roll::of(Pool::one(Die::D20), &SHUFFLE, seat))?.score();
            by_score.entry(score).or_default().push(card);
        }
        order.extend(shuffle_each(by_score.into_values(), seat, table)?);
    }
    Ok(order)
}
