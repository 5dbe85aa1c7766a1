//! How long whole battles between two `steady` bots take, on one thread.

use divan::counter::ItemsCount;
use game::TableSize;
use lab::playtest::{Design, Playtest, Progress};
use rules::HouseRules;

const GAMES: u32 = 50;

fn main() {
    divan::main();
}

fn fight(bencher: divan::Bencher<'_, '_>, keys: [&str; 2], times: usize) -> Option<()> {
    let army = |key| {
        let sample = import::samples_41kr()
            .iter()
            .chain(import::samples())
            .find(|sample| sample.key == key)?;
        let mut roster = sample.roster.clone();
        let cards = roster.cards.len() * times;
        roster.cards = roster.cards.iter().cycle().take(cards).cloned().collect();
        Some(roster)
    };
    // The table grows with the armies, so that the models are as thick on it.
    let side = |inches: f64| (inches * (times as f64).sqrt()).round().try_into().ok();
    let design = Design {
        rules: HouseRules::default()
            .with_settings(&[format!("41kr.armies.vehicles={times}")])
            .ok()?,
        table: Some(TableSize { width: side(72.0)?, depth: side(48.0)? }),
        games: GAMES,
        ..Design::new([army(keys[0])?, army(keys[1])?])
    };
    let playtest = Playtest::new(design).ok()?;
    let thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok()?;
    bencher.counter(ItemsCount::new(GAMES)).bench(|| playtest.run(&thread, &Progress::default()));
    Some(())
}

#[divan::bench(args = [1, 3, 10], sample_count = 5)]
fn thirty_models_a_side_times(bencher: divan::Bencher<'_, '_>, times: usize) {
    assert!(fight(bencher, ["fenwick", "harrowgate"], times).is_some(), "it was refused");
}

#[divan::bench(sample_count = 5)]
fn a_horde_of_sixty(bencher: divan::Bencher<'_, '_>) {
    assert!(fight(bencher, ["undergrowth", "harrowgate"], 1).is_some(), "it was refused");
}

#[divan::bench(sample_count = 5)]
fn a_gun_line_and_a_horde_in_6th_edition(bencher: divan::Bencher<'_, '_>) {
    assert!(fight(bencher, ["redoubt", "stampede"], 1).is_some(), "it was refused");
}
