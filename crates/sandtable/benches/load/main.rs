//! The real server under a hall's worth of games, on loopback. It fails if a target is missed.

#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

#[path = "../../tests/server/client.rs"]
mod client;
mod hall;
mod long_game;
#[path = "../../tests/server/process.rs"]
mod process;
mod times;

use std::{fs, process::ExitCode};

use hall::Run;
use tempfile::TempDir;

const RUNS: usize = 3;
const MOST_MEGABYTES: f64 = 200.0;
/// The 99th percentile under load, over the median at rest.
const MOST_SLOWDOWN: f64 = 10.0;
/// A long game's last answers, over its first.
const MOST_GROWTH: f64 = 1.5;

/// A folder on the disk that the build is on, since the system's temporary one may be in memory.
fn data_folder() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn main() -> ExitCode {
    // `cargo test --benches` runs this too, without the flag.
    if !std::env::args().any(|arg| arg == "--bench") {
        return ExitCode::SUCCESS;
    }
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_default();
    println!("Load average beforehand: {}", load.split(' ').next().unwrap_or_default());

    let growth = long_game::run();
    let mut runs: Vec<_> =
        (0..RUNS).map(|_| hall::run()).inspect(|run| println!("{run}")).collect();
    runs.sort_by(|a, b| a.slowdown().total_cmp(&b.slowdown()));
    let within_memory = |run: &Run| run.megabytes.is_none_or(|peak| peak < MOST_MEGABYTES);
    let targets = [
        ("no errors", runs.iter().all(|run| run.errors == 0)),
        ("under 200 MB", runs.iter().all(within_memory)),
        (
            "the middle run within 10 times the idle median",
            runs[RUNS / 2].slowdown() <= MOST_SLOWDOWN,
        ),
        ("a long game's last answers about as quick as its first", growth <= MOST_GROWTH),
    ];
    for (target, is_met) in targets {
        println!("{}: {target}", if is_met { "Met" } else { "MISSED" });
    }
    ExitCode::from(u8::from(targets.iter().any(|(_, is_met)| !is_met)))
}
