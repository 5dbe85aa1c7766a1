//! Searching for legal swaps.

use std::cmp::Reverse;

use army::{Card, Points};
use itertools::Itertools;

use crate::chart::{Limits, cost};

/// The most cards that a suggestion takes out for the one that it brings in.
const MOST_OUT: usize = 3;
/// The largest force, and the most Auxiliaries, that are searched for suggestions.
const MOST_SEARCHED: usize = 24;

/// Whether `auxiliaries[wanted]` is in any legal force that takes at most `most` Auxiliaries.
///
/// If it is in any, it is in the cheapest: the chart's minimum of the cheapest cards, with other
/// Auxiliaries in place of those where they save the most.
pub(super) fn could_come_in(
    limits: Limits<'_>,
    main: &[&Card],
    auxiliaries: &[&Card],
    wanted: usize,
    most: usize,
) -> bool {
    let mut others = auxiliaries.to_vec();
    let card = others.remove(wanted);
    let Some(mut spare) = most.checked_sub(1).filter(|_| limits.span(&limits.slot(card)).most > 0)
    else {
        return false;
    };
    let (mut total, mut savings) = (cost(&[card]), Vec::new());
    for slot in limits.slots(&[card]) {
        let cheapest_first = |cards: &[&Card]| {
            let in_slot = cards.iter().filter(|card| limits.slot(card) == slot);
            let mut costs: Vec<_> = in_slot.map(|card| card.points.unwrap_or_default()).collect();
            costs.sort_unstable();
            costs.into_iter()
        };
        let needed = limits.span(&slot).least.saturating_sub((limits.slot(card) == slot).into());
        let kept: Vec<_> = cheapest_first(main).take(needed).collect();
        let mut substitutes = cheapest_first(&others);
        let lacking = needed - kept.len();
        if lacking > spare.min(substitutes.len()) {
            return false;
        }
        spare -= lacking;
        total = total + kept.iter().copied().chain(substitutes.by_ref().take(lacking)).sum();
        savings.extend(kept.into_iter().rev().zip(substitutes).map(|(dear, cheap)| dear - cheap));
    }
    savings.sort_unstable();
    let saved: Points = savings.into_iter().rev().take(spare).filter(|s| *s > Points::ZERO).sum();
    total - saved <= limits.points
}

/// For each Auxiliary that can come in alone, its position and those of the fewest cards that must
/// leave for it. Among equals, it picks the swap that leaves the fewest points unspent.
pub(super) fn suggest(
    limits: Limits<'_>,
    main: &[&Card],
    auxiliaries: &[&Card],
) -> Vec<(usize, Vec<usize>)> {
    if main.len() > MOST_SEARCHED {
        return Vec::new();
    }
    let best_for = |(index, card): (usize, &&Card)| {
        let after = |out: &[usize]| -> Vec<&Card> {
            let staying = main.iter().enumerate().filter(|(position, _)| !out.contains(position));
            staying.map(|(_, card)| *card).chain([*card]).collect()
        };
        let best_of_size = |size| {
            let mut dearest_first = (0..main.len())
                .combinations(size)
                .filter(|out| cost(&after(out)) <= limits.points)
                .sorted_by_cached_key(|out| Reverse(cost(&after(out))));
            dearest_first.find(|out| limits.faults(&after(out)).is_empty())
        };
        Some((index, (0..=MOST_OUT).find_map(best_of_size)?))
    };
    auxiliaries.iter().enumerate().take(MOST_SEARCHED).filter_map(best_for).collect()
}
