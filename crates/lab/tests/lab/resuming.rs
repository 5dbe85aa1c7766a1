//! A playtest that is cut off goes on from its bookmarks.

use std::sync::{Arc, Mutex};

use lab::playtest::{Design, Fair, Pricing, Progress, Report, Sweep, Watcher};
use rules::{Bot, Module};

use crate::playtests::{design, run, run_on, skirmish};

/// Cuts a playtest off after every fifth game. It gives the report, and how many games were played in all.
fn in_fives(design: &Design) -> (Report, u32) {
    let kept = Arc::new(Mutex::new((Vec::new(), 0)));
    loop {
        let (bookmarks, told) = (kept.lock().unwrap().0.clone(), Arc::clone(&kept));
        let tell = Box::new(move |games, stint: usize, bookmark: &str| {
            let (bookmarks, played) = &mut *told.lock().unwrap();
            bookmarks.resize(stint + 1, String::new());
            bookmarks[stint] = bookmark.to_owned();
            *played += 1;
            assert_eq!(games, *played);
            games % 5 == 0
        });
        let progress = Progress::watched(Watcher { bookmarks, tell });
        let report = run_on(1, design.clone(), &progress);
        if !progress.is_stopped() {
            return (report, kept.lock().unwrap().1);
        }
    }
}

#[test]
fn it_plays_no_game_twice_and_gives_the_report_that_it_would_have() {
    let squad = "Dyke Road Platoon".to_owned();
    let price = Some(Pricing { card: squad.clone(), yardstick: squad });
    let designs = [
        Design { compare: vec!["41kr.turns=2".into()], check: vec![Bot::Bold], ..skirmish(12) },
        Design { scenario: Some(Module::Engagement), ..skirmish(12) },
        Design { sweep: Sweep::read("41kr.turns=2,3", Fair::Armies).ok(), ..skirmish(3) },
        Design { price, ..design(["fenwick"; 2], 6) },
    ];
    for (design, games) in designs.into_iter().zip([24, 12, 15, 18]) {
        assert_eq!(in_fives(&design), (run(design), games));
    }
}
