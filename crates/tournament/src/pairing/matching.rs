//! The cheapest way to pair things off.

use std::convert::Infallible;

use dice::Seeded;
use itertools::Itertools;
use rustworkx_core::{max_weight_matching::max_weight_matching, petgraph::graph::UnGraph};

use crate::Ledger;

/// The sides of the die that is thrown for each possible pair.
const LOTS: u32 = u32::MAX;
/// More than the lots of a whole matching add up to.
const UNIT: i128 = LOTS as i128 * Ledger::MOST_PLAYERS as i128 / 2;
/// A cost stays below this, which leaves room for the algorithm's own sums.
pub(super) const MAX_COST: i128 = i128::MAX / 8 / UNIT;

/// Pairs off `0..count` at the least total cost. `cost(a, b)` is asked with `a < b`, and gives
/// nothing for two that can't be paired. The pairs come in order, each with its lower number first.
///
/// Among equally good matchings the algorithm's choice follows hash order. So each pair also draws
/// a lot, which breaks ties fairly and leaves one best matching for the same dice to find again.
pub(super) fn cheapest(
    count: usize,
    cost: impl Fn(usize, usize) -> Option<i128>,
    dice: &mut Seeded,
) -> Vec<(usize, usize)> {
    let edges = (0..count).tuple_combinations().filter_map(|(a, b)| {
        let weight = (MAX_COST - cost(a, b)?) * UNIT + i128::from(dice.below(LOTS));
        Some((a as u32, b as u32, weight))
    });
    let graph = UnGraph::<(), i128>::from_edges(edges);
    let Ok(matched) =
        max_weight_matching(&graph, true, |edge| Ok::<_, Infallible>(*edge.weight()), false);
    matched.into_iter().map(|(a, b)| (a.min(b), a.max(b))).sorted().collect()
}
