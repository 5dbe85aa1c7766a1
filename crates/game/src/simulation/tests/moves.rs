//! How the board moves models.

use board::{Point, Terrain, TerrainKind};
use dice::Seat;
use engine::{Ruleset, Shape};
use rules::{
    battle::{Goal, field},
    engagement,
    kr::{self, Act, Pace, Phase, State, Trigger, UnitAct, UnitId, screen},
};
use serde_json::json;

use super::bench::*;

/// Where one Private ends, who walks or runs from (30, 10) towards 6 o'clock.
fn end_of(
    pace: Pace,
    inches: i32,
    terrain: impl Into<Vec<Terrain>>,
    faces: &[u8],
) -> Vec<(f64, f64)> {
    let mut bench = Bench::new(Phase::Movement, terrain);
    bench.stand(PLATOON, &[(30, 10)]);
    bench.play(
        does(PLATOON, UnitAct::Move(pace, None)),
        [("move", json!({ "x": 30, "y": 10 + inches }))],
        faces,
    );
    bench.spots(PLATOON)
}

/// KR-3, KR-4
#[test]
fn difficult_ground_halves_a_move_and_a_unit_too_slow_for_it_halts_at_its_edge() {
    assert_eq!(end_of(Pace::Run, 8, [], &[]), [(30.0, 18.0)]);
    assert_eq!(end_of(Pace::Run, 8, [wood(30, 15, 4)], &[]), [(30.0, 14.0)]);
    assert_eq!(end_of(Pace::Run, 8, [wood(30, 20, 4)], &[]), [(30.0, 15.95)]);
}

/// KR-4, KR-5
#[test]
fn dangerous_ground_quarters_a_move_and_tests_whoever_crosses_it() {
    let rubble = || [block(TerrainKind::Cover, (25, 5), (35, 20))];
    assert_eq!(end_of(Pace::Walk, 4, rubble(), &[3]), [(30.0, 11.0)]);
    assert_eq!(end_of(Pace::Walk, 4, rubble(), &[4, 4]), []);
}

/// KR-36
#[test]
fn a_unit_that_goes_nowhere_has_not_moved() {
    let mut bench = Bench::new(Phase::Movement, []);
    bench.stand(PLATOON, &[(30, 10)]).play(does(PLATOON, UnitAct::Move(Pace::Walk, None)), [], &[]);
    assert!(bench.unit(PLATOON).is(State::Settled) && !bench.unit(PLATOON).is(State::Moved));
}

/// 2E-1
#[test]
fn a_unit_that_casualties_have_split_closes_up_as_it_moves() {
    let mut bench = Bench::new(Phase::Movement, []);
    bench.stand(PLATOON, &[(26, 10), (34, 10)]);
    bench.play(
        does(PLATOON, UnitAct::Move(Pace::Run, None)),
        [("move", json!({ "x": 30, "y": 13 }))],
        &[],
    );
    let [(x1, y1), (x2, y2)] = bench.spots(PLATOON)[..] else { panic!() };
    assert!((x1 - x2).hypot(y1 - y2) <= 2.0 + 0.98);
}

/// 2E-1, KR-4
#[test]
fn a_charge_reaches_twice_m_in_the_open_and_half_that_into_a_wood() {
    let engages = |y, terrain: Vec<_>| {
        let mut bench = Bench::new(Phase::Movement, terrain);
        bench.stand(PLATOON, &[(30, 10)]).stand(APPRENTICES, &[(30, y)]);
        bench.play(does(PLATOON, UnitAct::ChargeHome(APPRENTICES)), [], &[]);
        bench.0.skirmish().is_engaged(bench.unit(PLATOON))
    };
    assert_eq!([18, 20].map(|y| engages(y, Vec::new())), [true, false]);
    assert_eq!([14, 16].map(|y| engages(y, vec![wood(30, 16, 4)])), [true, false]);
}

/// KR-28, KR-29
#[test]
fn only_a_move_into_sight_draws_a_reaction_and_it_is_asked_about_once() {
    let reactions = |from| {
        let mut bench =
            Bench::new(Phase::Movement, [block(TerrainKind::Sight, (20, 15), (30, 20))]);
        bench.stand(PLATOON, &[from]).stand(VETERANS, &[(30, 30)]);
        bench.play(
            does(PLATOON, UnitAct::Move(Pace::Walk, None)),
            [("move", json!({ "x": 32, "y": 10 }))],
            &[],
        );
        let asked =
            [(); 2].map(|()| bench.play(Act::Activate(Seat::FIRST, Phase::Movement), [], &[]));
        asked.iter().flatten().filter(|request| request.ask.key == "react").count()
    };
    assert_eq!([(28, 10), (35, 10)].map(reactions), [1, 0]);
}

/// KR-37
#[test]
fn a_unit_that_disperses_ends_four_inches_apart_and_no_nearer_the_firer() {
    let mut bench = Bench::new(Phase::Shooting, []);
    bench.stand(POACHERS, &[(30, 10)]).stand(VETERANS, &[(29, 30), (31, 30)]);
    bench.play(
        does(VETERANS, UnitAct::React { drill: "disperse".parse().unwrap(), against: POACHERS }),
        [],
        &[1],
    );
    let [(x1, y1), (x2, y2)] = bench.spots(VETERANS)[..] else { panic!() };
    assert!((x1 - x2).hypot(y1 - y2) >= 4.0 + 0.98 && y1.min(y2) >= 30.0);
}

/// 2E-6
#[test]
fn a_broken_unit_flees_to_cover_and_without_any_may_run_off_the_table() {
    let after_fleeing = |terrain: Vec<_>| {
        let mut bench = Bench::new(Phase::Shooting, terrain);
        bench
            .stand(POACHERS, &[(30, 20)])
            .stand(APPRENTICES, &[(30, 42)])
            .set(APPRENTICES, State::Broken);
        bench.play(does(APPRENTICES, UnitAct::Flee), [], &[6, 4]);
        bench.spots(APPRENTICES)
    };
    assert_eq!(after_fleeing(vec![wood(36, 45, 2)]), [(36.0, 45.0)]);
    assert_eq!(after_fleeing(Vec::new()), []);
}

/// KR-37
#[test]
fn disperse_is_offered_only_to_a_unit_that_can_open_every_gap_to_four_inches() {
    let ranks = [
        (27, 30),
        (29, 30),
        (31, 30),
        (28, 32),
        (30, 32),
        (33, 30),
        (32, 32),
        (35, 30),
        (34, 32),
        (36, 32),
    ];
    for (models, can) in [(3, true), (5, true), (10, false)] {
        let mut bench = Bench::new(Phase::Shooting, []);
        bench.stand(POACHERS, &[(30, 10)]).stand(VETERANS, &ranks[..models]);
        let asked = bench.play(does(POACHERS, UnitAct::Aim(VETERANS, Trigger::Turn)), [], &[1]);
        let Shape::One { options } = &asked[0].shape else { panic!() };
        assert_eq!(options.iter().any(|it| it.label == "Disperse!"), can, "{models}");

        let mut bench = Bench::new(Phase::Shooting, []);
        bench.stand(POACHERS, &[(30, 10)]).stand(VETERANS, &ranks[..models]);
        bench.play(
            does(
                VETERANS,
                UnitAct::React { drill: "disperse".parse().unwrap(), against: POACHERS },
            ),
            [],
            &[1],
        );
        let spots = bench.spots(VETERANS);
        let apart = |(nth, a): (usize, &(f64, f64))| {
            spots[..nth].iter().all(|b| (a.0 - b.0).hypot(a.1 - b.1) >= 4.98)
        };
        assert_eq!(
            [spots.iter().enumerate().all(apart), bench.unit(VETERANS).reaction.is_some()],
            [can; 2]
        );
    }
}

/// KR-27, 2E-2
#[test]
fn a_unit_may_walk_into_cover_and_hide_there() {
    for (y, hides) in [(12, true), (9, false)] {
        let mut bench = Bench::new(Phase::Movement, [wood(30, 14, 3)]);
        bench.stand(POACHERS, &[(30, 10)]).stand(APPRENTICES, &[(50, 10)]);
        let answers = [("plan", json!("hide"))];
        bench.play(does(POACHERS, UnitAct::Plan(Phase::Movement)), answers, &[1, 1]);
        assert!(!bench.unit(POACHERS).is(State::Hidden));
        bench.play(
            does(POACHERS, UnitAct::Move(Pace::Walk, None)),
            [("move", json!({ "x": 30, "y": y }))],
            &[],
        );
        bench.play(Act::Begin(Seat::FIRST, Phase::Shooting), [], &[]);
        assert_eq!(bench.unit(POACHERS).is(State::Hidden), hides);
    }
}

/// KR-5, KR-10
#[test]
fn a_unit_that_its_opponent_sets_down_in_rubble_tests_for_it() {
    let mut bench = Bench::new(Phase::Movement, [block(TerrainKind::Cover, (10, 10), (20, 20))]);
    bench
        .stand(PLATOON, &[(40, 30)])
        .0
        .apply(&screen::Fact::Aimed(PLATOON, Point::whole(40, 30)).into());
    // A Hit and a 1, the fourth mishap, a failed test and a wound.
    let spot = [("misplace", json!({ "x": 15, "y": 15 }))];
    bench.play(does(PLATOON, UnitAct::Descend), spot, &[dice::Die::HIT, 1, 4, 6, 6]);
    assert_eq!(bench.unit(PLATOON).strength(), 0);
}

/// RE-10
#[test]
fn a_marker_is_destroyed_only_once_its_saboteurs_have_given_up_the_hand_to_hand_phase() {
    let stands = |bench: &Bench| {
        let goals = bench.0.screen().goals(Seat::FIRST);
        matches!(&goals[..], [Goal::Demolish { markers, .. }] if !markers.is_empty())
    };
    for survives in [true, false] {
        let units = [&[unit("Sappers", 1, 1, "", &[])][..], &[unit("Mob", 1, 1, "", &[])]];
        let mut bench = Bench::with(units, &["engagement"], Phase::Movement);
        let marker =
            field::Fact::MarkerPlaced { owner: Seat::SECOND, at: Some(Point::whole(30, 30)) };
        bench.0.apply(&marker.into());
        bench.0.apply(
            &engagement::Fact::Mission { seat: Seat::FIRST, mission: "sabotage".parse().unwrap() }
                .into(),
        );
        bench.stand(UnitId(0), &[(30, 29)]).stand(UnitId(1), &[(60, 5)]);
        for phase in [Phase::Shooting, Phase::HandToHand] {
            bench.play(Act::Begin(Seat::FIRST, phase), [], &[]);
            assert!(stands(&bench));
        }
        bench.0.apply(&kr::Fact::Wounds(UnitId(0), vec![survives.into()]).into());
        bench.play(Act::Begin(Seat::FIRST, Phase::Psychic), [], &[]);
        assert_eq!(stands(&bench), !survives);
    }
}

/// 2E-3. The runner is behind one hill at its start, and behind another at its end.
#[test]
fn overwatch_fires_at_a_unit_that_is_seen_only_on_its_way() {
    let hills = [
        block(TerrainKind::Sight, (20, 12), (28, 14)),
        block(TerrainKind::Sight, (32, 12), (40, 14)),
    ];
    let mut bench = Bench::new(Phase::Movement, hills);
    bench
        .stand(PLATOON, &[(26, 10)])
        .stand(APPRENTICES, &[(30, 22)])
        .set(APPRENTICES, State::Overwatch);
    let run = [("move", json!({ "x": 34, "y": 10 }))];
    let asked = bench.play(does(PLATOON, UnitAct::Move(Pace::Run, None)), run, &[]);
    assert!(
        asked
            .iter()
            .any(|it| it.ask.key == "react" && format!("{:?}", it.shape).contains("Overwatch"))
    );
    assert_eq!(bench.spots(PLATOON), [(34.0, 10.0)]);
}

/// 2E-1
#[test]
fn a_unit_goes_round_what_it_cannot_cross() {
    let wall = Terrain { impassable: true, ..block(TerrainKind::Sight, (29, 12), (31, 13)) };
    assert_eq!(end_of(Pace::Run, 5, [wall], &[]), [(30.0, 15.0)]);
}
