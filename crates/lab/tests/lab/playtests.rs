//! What playtests show of the bots and the board.

use lab::playtest::{Design, Playtest, Progress, Report, Verdict};
use rules::{Bot, HouseRules, Module};

const ARMIES: [&str; 4] = ["comet", "fenwick", "harrowgate", "undergrowth"];

pub(crate) fn design(armies: [&str; 2], games: u32) -> Design {
    let sample = |key| {
        import::samples_41kr()
            .iter()
            .chain(import::samples())
            .find(|sample| sample.key == key)
            .unwrap()
            .roster
            .clone()
    };
    Design { games, ..Design::new(armies.map(sample)) }
}

pub(crate) fn run_on(threads: usize, design: Design, progress: &Progress) -> Report {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    Playtest::new(design).unwrap().run(&threads, progress).unwrap()
}

pub(crate) fn run(design: Design) -> Report {
    run_on(0, design, &Progress::default())
}

#[test]
fn the_same_seed_gives_the_same_report_on_any_number_of_threads() {
    let design = Design { bots: [Bot::Bold, Bot::Random], ..design(["comet", "undergrowth"], 18) };
    let [one, three] = [1, 3].map(|threads| run_on(threads, design.clone(), &Progress::default()));
    assert_eq!(one, three);
    assert_ne!(one.figures.armies, run(Design { seed: 2, ..design }).figures.armies);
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

/// Neither the Levy nor the Foundry Guard has a psyker.
#[test]
fn a_change_that_could_not_matter_says_why_and_changes_no_game() {
    let elsewhere = [
        "challenges.duel_vp=3",
        "attacks.instant_death=3",
        "fourth.turns=1",
        "sixth.night=1",
        "41kr.armies.vehicles=9",
        "41kr.psychic.nullify=2",
    ];
    let engagement = ["engagement.objective_vp=1", "sixth.turns=1", "sixth.seize=1"];
    let fog_bank = ["fog_bank.hit_stays=false", "fog_bank.objective_vp=1"];
    let straight = ["41kr.points_per_vp=1", "41kr.armies_apart=12"];
    let scenarios = [
        (None, [&engagement[..], &fog_bank].concat()),
        (Some(Module::Engagement), [&straight[..], &fog_bank, &["41kr.turns=1"]].concat()),
        (Some(Module::FogBank), [&straight[..], &engagement].concat()),
    ];
    for (scenario, settings) in scenarios {
        let compare: Vec<_> = settings.into_iter().chain(elsewhere).map(String::from).collect();
        let design = Design { scenario, compare, ..design(["fenwick", "harrowgate"], 4) };
        let change = run(design).change.unwrap();
        assert_eq!((change.verdict, change.games_differing), (Verdict::CouldNotMatter, 0));
        assert_eq!(change.idle.len(), change.settings.len(), "{:?}", change.idle);
        assert!(change.idle.iter().any(|why| why.contains("neither army has a psyker")));
    }
}

#[test]
fn a_comparison_has_the_figures_that_each_set_of_rules_gives_by_itself() {
    let (usual, compare) = (design(["fenwick", "comet"], 6), vec!["41kr.turns=2".to_owned()]);
    let changed = HouseRules::default().with_settings(&compare).unwrap();
    let both = run(Design { compare, ..usual.clone() });
    assert_eq!(both.figures, run(usual.clone()).figures);
    assert_eq!(both.change.unwrap().after, run(Design { rules: changed, ..usual }).figures);
}

/// An army of the first card of the Levy, which plays quickly. Every casualty can score.
pub(crate) fn skirmish(games: u32) -> Design {
    let mut design = design(["fenwick"; 2], games);
    design.armies.iter_mut().for_each(|army| army.cards.truncate(1));
    design.rules = design.rules.with_settings(&["41kr.points_per_vp=1"]).unwrap();
    design
}

#[test]
fn a_change_has_a_plain_verdict() {
    let verdict = |setting: &str, design: Design| {
        let report = run(Design { compare: vec![setting.into()], ..design });
        let change = report.change.as_ref().unwrap();
        (change.verdict, change.interval, report.verdict(change).0)
    };
    let (rare, interval, _) = verdict("41kr.terror_reach=20", skirmish(6));
    assert!(rare == Verdict::NeverMattered && interval[0] < -0.1 && interval[1] > 0.1);
    assert_eq!(verdict("41kr.turns=1", skirmish(6)).0, Verdict::Mirror);

    // A whole army against one squad, where a single turn is too short for it to win.
    let mut uneven = skirmish(30);
    uneven.armies[1] = design(["harrowgate"; 2], 1).armies[0].clone();
    let (shorter, _, said) = verdict("41kr.turns=1", uneven);
    assert_eq!(shorter, Verdict::FavoursFirst);
    assert_eq!(said, "The change favours Fenwick Home Levy.");
}

/// Two squads mostly beat one whoever starts, and their ratings say who mostly does.
#[test]
fn the_first_turn_is_not_credited_with_the_strength_of_the_army_that_has_it() {
    for ratings in [[5, 2], [2, 5]] {
        let mut design = skirmish(400);
        let squad = design.armies[0].cards[0].clone();
        design.armies[0].cards.push(squad);
        for (army, rating) in design.armies.iter_mut().zip(ratings) {
            army.strategy_rating = Some(rating);
        }
        let figures = run(design).figures;
        let [strong, weak] = figures.armies.each_ref().map(|army| army.going_first);
        assert!(strong.games.abs_diff(weak.games) > 240, "{strong:?} {weak:?}");
        assert!(figures.armies[0].share.rules_out(0.5), "{:?}", figures.armies[0].share);
        assert_eq!(figures.first_turn.rate, (strong.share.rate + weak.share.rate) / 2.0);
        let pooled =
            (strong.share.rate * strong.games as f64 + weak.share.rate * weak.games as f64) / 400.0;
        assert!(figures.first_turn.rules_out(pooled), "{:?} {pooled}", figures.first_turn);
    }
}

#[test]
fn the_first_turn_has_no_figure_if_one_army_always_has_it() {
    let mut design = skirmish(8);
    design.armies[0].strategy_rating = Some(9);
    design.armies[1].strategy_rating = Some(1);
    let report = run(design);
    assert_eq!(report.figures.first_turn.interval, [0.0, 1.0]);
    assert!(report.parts()[0].findings[1].contains("(B) never had it"));
}

/// An army's true share against itself is a half. If each interval held it 19 times in 20, more
/// than 12 misses in 100 would come up about once in 700 tries.
#[test]
fn the_intervals_of_short_mirror_playtests_hold_an_even_share() {
    let threads = rayon::ThreadPoolBuilder::new().build().unwrap();
    let design = skirmish(1);
    let misses = (0..100).filter(|&seed| {
        let design = Design { seed, games: 2 + seed as u32 % 5, ..design.clone() };
        let report = Playtest::new(design).unwrap().run(&threads, &Progress::default()).unwrap();
        report.figures.armies[0].share.rules_out(0.5)
    });
    assert!(misses.count() <= 12);
}

#[test]
fn an_army_against_itself_wins_half_of_the_decided_games() {
    /// The normal deviate of a 99.9% interval.
    const Z: f64 = 3.2905;
    let [first, second] = run(design(["fenwick"; 2], 160)).figures.wins.map(|wins| wins as f64);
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
        assert!(
            report.figures.wins[0] * 10 >= report.figures.games * 9,
            "{}: {:?}",
            report.title(),
            report.figures.wins
        );
    }
    for (nth, drill) in HouseRules::default().kr.drills.entries().iter().enumerate() {
        assert!(
            reports.iter().any(|report| report.figures.drills[nth].got != [0, 0]),
            "nobody got {}",
            drill.name
        );
    }
}

/// RE-9, RE-10, RE-11, RE-12, RE-13, RE-14, RE-15, RE-16, RE-17, RE-18, RE-19
#[test]
fn every_mission_is_sometimes_achieved() {
    for (nth, mission) in HouseRules::default().missions.all().iter().enumerate() {
        let always = format!("engagement.missions={}", serde_json::json!(vec![mission.id; 11]));
        let design = Design {
            scenario: Some(Module::Engagement),
            bots: [Bot::Steady, Bot::Random],
            rules: HouseRules::default().with_settings(&[always]).unwrap(),
            ..design(["comet", "fenwick"], 4)
        };
        let achieved = |seed| {
            run(Design { seed, ..design.clone() }).figures.missions.unwrap().each[nth].achieved > 0
        };
        assert!((0..12).any(achieved), "{mission:?}");
    }
}

/// RE-8, RE-12: the bots read a mission's objectives, and not its name.
#[test]
fn a_club_s_copy_of_a_mission_is_played_and_reported_as_the_original_is() {
    let report = |id: &str| {
        let file = format!(
            "[missions.toehold]\nname = 'Toehold'\nobjectives = [{{ control = 2, of = 'enemy' }}]\n\
             [engagement]\nmission_dice = 'D12'\nmissions = {:?}",
            [[id; 6], ["hold-out"; 6]].concat()
        );
        let rules = HouseRules::default().with_file(&file).unwrap();
        let scenario = Some(Module::Engagement);
        let figures = run(Design { scenario, rules, ..design(["comet", "fenwick"], 6) }).figures;
        let mut each = figures.missions.unwrap().each.into_iter();
        (figures.armies, each.find(|it| *it.mission == *id).unwrap())
    };
    let [(armies, original), (copy_s_armies, copy)] = ["foothold", "toehold"].map(report);
    assert!(copy.games > 0 && copy.name == "Toehold");
    assert_eq!((armies, original.by_army), (copy_s_armies, copy.by_army));
}

/// FB-12
#[test]
fn steady_takes_the_objectives_in_the_fog_bank() {
    let report = run(Design {
        scenario: Some(Module::FogBank),
        bots: [Bot::Steady, Bot::Random],
        ..design(["fenwick"; 2], 10)
    });
    assert!(
        report.figures.wins[0] >= 8 && report.figures.armies[0].mean_vp > 3.0,
        "{:?}",
        report.figures.wins
    );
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
    assert!(
        (2..100_000).contains(&report.figures.games)
            && report.figures.games == u64::from(progress.games())
    );
    assert_eq!(
        report.figures.wins.iter().sum::<u64>() + report.figures.draws,
        report.figures.games
    );
}

#[test]
fn a_playtest_that_is_stopped_before_any_game_ends_claims_nothing() {
    let progress = Progress::default();
    progress.stop();
    let design = Design { compare: vec!["41kr.turns=1".into()], ..skirmish(1_000_000) };
    let report = run_on(1, design, &progress);
    let change = report.change.as_ref().unwrap();
    assert_eq!((report.figures.games, change.verdict), (0, Verdict::NoShiftShown));
    assert_eq!(report.verdict(change).0, "There is no verdict on the change.");
    assert_eq!(report.parts()[0].findings, ["It was stopped before any game had ended."]);
}

#[test]
fn one_drawn_game_is_no_finding() {
    let mut design = skirmish(1);
    design.rules = design.rules.with_settings(&["41kr.turns=1", "41kr.armies_apart=40"]).unwrap();
    let report = run(design);
    assert_eq!(report.figures.draws, 1);
    assert_eq!(report.parts()[0].findings[0], "One drawn game says nothing of either army.");
}

#[test]
fn the_report_names_what_was_not_modelled() {
    let report = run(design(["undergrowth", "harrowgate"], 1));
    let notes = report.unmodelled().join("\n");
    assert!(notes.contains("Mother Mycel: Sudden Thicket"), "{notes}");
    assert_eq!(report.figures.armies[1].unmodelled, [""; 0]);
}

fn with_rules(file: &str) -> Report {
    let rules = HouseRules::default().with_file(file).unwrap();
    // Few of these games have a charge.
    run(Design { rules, ..design(["fenwick", "harrowgate"], 32) })
}

fn tries(report: &Report, id: &str) -> [u64; 2] {
    report.figures.drills.iter().find(|it| *it.drill == *id).unwrap().tried
}

/// KR-35
#[test]
fn a_copy_of_an_order_is_used_as_often_and_to_the_same_effect() {
    let copy = "[41kr]\nbanned = ['volley-fire']\n[41kr.orders.fusillade]\nname = 'Fusillade'
        when = 'before-moving'\nneeds = ['stationary', 'able-to-fire']
        effects = [{ forbid = 'move' }, { shots = 'x2' }, { to_hit = -1 }]
        next_turn = [{ forbid = 'shoot' }]";
    let (original, copied) = (with_rules(""), with_rules(copy));
    assert_ne!(tries(&original, "volley-fire"), [0, 0]);
    assert_eq!(tries(&copied, "fusillade"), tries(&original, "volley-fire"));
    assert_eq!(copied.figures.armies, original.figures.armies);
}

/// KR-20
#[test]
fn steady_uses_a_plainly_good_order_and_not_a_plainly_bad_one() {
    let cases = [
        ("before-firing", "to_hit"),
        ("before-firing", "strength"),
        ("before-firing", "to_wound"),
        ("before-moving", "to_hit"),
        ("with-the-charge", "score"),
        ("with-the-charge", "strength"),
    ];
    for (when, verb) in cases {
        let order = |id, by| {
            format!(
                "[41kr.orders.{id}]\nname = '{id}'\nwhen = '{when}'\neffects = [{{ {verb} = {by} }}]\n"
            )
        };
        let report = with_rules(&(order("good", 3) + &order("bad", -3)));
        assert_ne!(tries(&report, "good"), [0, 0], "{verb} {when}");
        assert_eq!(tries(&report, "bad"), [0, 0], "{verb} {when}");
    }
}
