//! How long pairing a round takes, standings and tables included, and how much memory.

use army::Points;
use dice::Seeded;
use divan::{AllocProfiler, Bencher};
use tournament::{Ledger, Player, PlayerId, Report, Round, Score, Source};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

const FIELDS: [u32; 5] = [50, 128, 256, 512, 1024];

fn main() {
    divan::main();
}

#[divan::bench(args = FIELDS, sample_count = 5)]
fn round_1(bencher: Bencher<'_, '_>, players: u32) {
    pair(bencher, players, 1, |player| player / 8);
}

/// The hardest draw to keep club-mates apart in.
#[divan::bench(args = FIELDS, sample_count = 5)]
fn round_1_of_two_clubs(bencher: Bencher<'_, '_>, players: u32) {
    pair(bencher, players, 1, |player| player % 2);
}

#[divan::bench(args = FIELDS, sample_count = 5)]
fn round_2(bencher: Bencher<'_, '_>, players: u32) {
    pair(bencher, players, 2, |player| player / 8);
}

#[divan::bench(args = FIELDS, sample_count = 5)]
fn round_9(bencher: Bencher<'_, '_>, players: u32) {
    pair(bencher, players, 9, |player| player / 8);
}

/// Each player scores 0 to 9 VP in a game.
fn pair(bencher: Bencher<'_, '_>, players: u32, round: usize, club: fn(u32) -> u32) {
    let player =
        |n| Player { club: format!("Club {}", club(n)), ..Player::named(format!("Player {n}")) };
    let players = (1..=players).map(|n| (PlayerId(n), player(n))).collect();
    let (mut ledger, mut dice) = (Ledger { players, ..Ledger::default() }, Seeded::new(1));
    for _ in 1..round {
        let mut played = Round::from(ledger.pair(&mut dice));
        for table in &mut played.tables {
            let score = Score::by_vp([(); 2].map(|()| Points::whole(dice.below(10))));
            table.report = Some(Report { score, by: Source::Game });
        }
        ledger.rounds.push(played);
    }
    bencher.bench_local(|| ledger.pair(&mut dice));
}
