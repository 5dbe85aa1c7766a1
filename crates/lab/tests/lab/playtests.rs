//! What playtests show of the bots and the board.

use lab::playtest::{Design, Playtest, Progress, Report};
use rules::{Bot, HouseRules, Module, kr::Drill};

const ARMIES: [&str; 4] = ["comet", "fenwick", "harrowgate", "undergrowth"];

fn design(armies: [&str; 2], games: u32) -> Design {
    let sample = |key| {
        import::samples_41kr().iter().find(|sample| sample.key == key).unwrap().roster.clone()
    };
    let (bots, rules) = ([Bot::Steady; 2], HouseRules::default());
    Design {
        armies: armies.map(sample),
        bots,
        scenario: None,
        rules,
        compare: Vec::new(),
        table: None,
        games,
        seed: 1,
    }
}

fn run_on(threads: usize, design: Design, progress: &Progress) -> Report {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    Playtest::new(design).unwrap().run(&threads, progress).unwrap()
}

fn run(design: Design) -> Report {
    run_on(0, design, &Progress::default())
}

#[test]
fn the_same_seed_gives_the_same_report_on_any_number_of_threads() {
    let design = Design { bots: [Bot::Bold, Bot::Random], ..design(["comet", "undergrowth"], 18) };
    let [one, three] = [1, 3].map(|threads| run_on(threads, design.clone(), &Progress::default()));
    assert_eq!(one, three);
    assert_ne!(one.armies, run(Design { seed: 2, ..design }).armies);
}

#[test]
fn a_switch_against_its_own_value_changes_no_game_and_against_another_changes_some() {
    let change = |setting: &str| {
        run(Design { compare: vec![setting.into()], ..design(["fenwick", "harrowgate"], 12) })
            .change
            .unwrap()
    };
    let same = change("41kr.incoming_pins=true");
    assert_eq!((same.games_changed, same.win_rate, same.interval), (0, 0.0, [0.0, 0.0]));
    assert!(change("41kr.turns=1").games_changed > 6);
}

/// The Foundry Guard has no psyker, and the Levy none either, so nobody nullifies.
#[test]
fn a_rule_that_never_comes_up_changes_no_game() {
    let design = Design {
        compare: vec!["41kr.psychic.nullify=2".into()],
        ..design(["fenwick", "harrowgate"], 6)
    };
    assert_eq!(run(design).change.unwrap().games_changed, 0);
}

#[test]
fn an_army_against_itself_wins_half_of_the_decided_games() {
    /// The normal deviate of a 99.9% interval.
    const Z: f64 = 3.2905;
    let [first, second] = run(design(["fenwick"; 2], 160)).wins.map(|wins| wins as f64);
    assert!(
        first + second > 80.0 && (first - second).abs() <= Z * (first + second).sqrt(),
        "{first} to {second}"
    );
}

#[test]
fn steady_beats_random_nine_times_in_ten_and_between_them_they_use_every_drill() {
    let reports = ARMIES
        .map(|army| run(Design { bots: [Bot::Steady, Bot::Random], ..design([army; 2], 80) }));
    for report in &reports {
        assert!(report.wins[0] * 10 >= report.games * 9, "{}: {:?}", report.title(), report.wins);
    }
    for (nth, drill) in Drill::ALL.into_iter().enumerate() {
        assert!(
            reports.iter().any(|report| report.drills[nth].got != [0, 0]),
            "nobody got {drill:?}"
        );
    }
}

/// RE-9, RE-10, RE-11, RE-12, RE-13, RE-14, RE-15, RE-16, RE-17, RE-18, RE-19
#[test]
fn every_mission_is_sometimes_achieved() {
    for (nth, mission) in rules::engagement::Mission::ALL.into_iter().enumerate() {
        let always = format!("engagement.missions={}", serde_json::json!(vec![mission; 11]));
        let design = Design {
            scenario: Some(Module::Engagement),
            bots: [Bot::Steady, Bot::Random],
            rules: HouseRules::default().with_settings(&[always]).unwrap(),
            ..design(["comet", "fenwick"], 4)
        };
        let achieved =
            |seed| run(Design { seed, ..design.clone() }).missions.unwrap().each[nth].achieved > 0;
        assert!((0..12).any(achieved), "{mission:?}");
    }
}

/// FB-12
#[test]
fn steady_takes_the_objectives_in_the_fog_bank() {
    let report = run(Design {
        scenario: Some(Module::FogBank),
        bots: [Bot::Steady, Bot::Random],
        ..design(["fenwick"; 2], 10)
    });
    assert!(report.wins[0] >= 8 && report.armies[0].mean_vp > 3.0, "{:?}", report.wins);
}

#[test]
fn a_playtest_that_is_stopped_reports_the_games_so_far() {
    let progress = Progress::default();
    let report = std::thread::scope(|scope| {
        let running = scope.spawn(|| run_on(1, design(["comet"; 2], 100_000), &progress));
        while progress.games() < 2 && !running.is_finished() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        progress.stop();
        running.join().unwrap()
    });
    assert!((2..100_000).contains(&report.games) && report.games == u64::from(progress.games()));
    assert_eq!(report.wins.iter().sum::<u64>() + report.draws, report.games);
}

#[test]
fn the_report_names_what_was_not_modelled() {
    let report = run(design(["undergrowth", "harrowgate"], 1));
    let notes = report.unmodelled().join("\n");
    assert!(
        notes.contains("Mother Mycel: Sudden Thicket")
            && notes.contains("Thistle Swarm: It is always Soldier"),
        "{notes}"
    );
    assert_eq!(report.armies[1].unmodelled, [""; 0]);
}
