//! The attack rules with scripted dice, and their exact odds.

#![cfg(test)]

mod attacks;
mod built_in_rules;
mod invented;
mod kr_odds;
mod lines;
mod morale;
mod odds;
mod sampled;
mod special_rules;

use effects::{Edition, SpecialRules};
use rules::attack::{BadLine, Rank, StatLine, Stats};

fn sixth() -> &'static SpecialRules {
    SpecialRules::built_in(Edition::Sixth)
}

fn read(line: &str) -> Result<StatLine, BadLine> {
    StatLine::read(sixth(), line, |_| &[])
}

fn stats(line: &str) -> Stats {
    read(line).unwrap().stats
}

fn ranks(lines: &str) -> Vec<Rank> {
    StatLine::read_all(sixth(), lines, |_| &[]).unwrap().into_iter().map(Rank::from).collect()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
}
