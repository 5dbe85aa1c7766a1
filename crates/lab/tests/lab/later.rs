//! Playtests in 4th and 6th edition.

use lab::playtest::{Design, Progress};
use rules::{Bot, Edition, Module};

use crate::playtests::{design, run, run_on};

#[test]
fn the_same_seed_gives_the_same_report_on_any_number_of_threads() {
    let design = Design {
        scenario: Some(Module::Engagement),
        with: vec![Module::MasterRoster, Module::Challenges],
        ..design(["convoy", "paragons"], 6)
    };
    let [one, three] = [1, 3].map(|threads| run_on(threads, design.clone(), &Progress::default()));
    assert_eq!(one, three);
    assert_ne!(one.figures.armies, run(Design { seed: 2, ..design }).figures.armies);
}

#[test]
fn an_army_against_itself_wins_half_of_the_decided_games() {
    /// The normal deviate of a 99.9% interval.
    const Z: f64 = 3.2905;
    for edition in [Edition::Sixth, Edition::Fourth] {
        let report = run(Design { edition, ..design(["paragons"; 2], 100) });
        let [first, second] = report.figures.wins.map(|wins| wins as f64);
        assert!(first + second > 40.0, "{first} to {second}");
        assert!((first - second).abs() <= Z * (first + second).sqrt(), "{first} to {second}");
    }
}

#[test]
fn steady_beats_random_with_every_kind_of_army() {
    for army in ["redoubt", "stampede", "convoy", "paragons"] {
        let report = run(Design { bots: [Bot::Steady, Bot::Random], ..design([army; 2], 20) });
        assert!(report.figures.wins[0] >= 15, "{army}: {:?}", report.figures.wins);
    }
}
