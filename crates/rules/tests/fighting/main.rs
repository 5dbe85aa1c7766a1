//! The attack rules with scripted dice, and their exact odds.

#![cfg(test)]

mod attacks;
mod kr_odds;
mod lines;
mod morale;
mod odds;
mod sampled;

use rules::attack::{Rank, StatLine, Stats};

fn stats(line: &str) -> Stats {
    line.parse::<StatLine>().unwrap().stats
}

fn ranks(lines: &str) -> Vec<Rank> {
    StatLine::read_all(lines, |_| &[]).unwrap().into_iter().map(Rank::from).collect()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
