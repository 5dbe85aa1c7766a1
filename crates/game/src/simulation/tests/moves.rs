//! How the board moves models.

use board::{Terrain, TerrainKind};
use dice::Seat;
use rules::kr::{Act, Deed, Pace, Phase, State};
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
        does(PLATOON, Deed::Move(pace, None)),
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
    bench.stand(PLATOON, &[(30, 10)]).play(does(PLATOON, Deed::Move(Pace::Walk, None)), [], &[]);
    assert!(bench.unit(PLATOON).is(State::Settled) && !bench.unit(PLATOON).is(State::Moved));
}

/// 2E-1
#[test]
fn a_unit_that_casualties_have_split_closes_up_as_it_moves() {
    let mut bench = Bench::new(Phase::Movement, []);
    bench.stand(PLATOON, &[(26, 10), (34, 10)]);
    bench.play(
        does(PLATOON, Deed::Move(Pace::Run, None)),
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
        bench.play(does(PLATOON, Deed::ChargeHome(APPRENTICES)), [], &[]);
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
            does(PLATOON, Deed::Move(Pace::Walk, None)),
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
        does(VETERANS, Deed::React { drill: rules::kr::Drill::Disperse, against: POACHERS }),
        [],
        &[1],
    );
    let [(x1, y1), (x2, y2)] = bench.spots(VETERANS)[..] else { panic!() };
    assert!(((x1 - x2).hypot(y1 - y2) - 0.98 - 4.0).abs() < 0.1 && y1.min(y2) >= 30.0);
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
        bench.play(does(APPRENTICES, Deed::Flee), [], &[6, 4]);
        bench.spots(APPRENTICES)
    };
    assert_eq!(after_fleeing(vec![wood(36, 45, 2)]), [(36.0, 45.0)]);
    assert_eq!(after_fleeing(Vec::new()), []);
}
