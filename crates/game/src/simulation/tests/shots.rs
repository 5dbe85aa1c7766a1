//! What the board says of sight, cover, blasts and hiding.

use board::{Inches, TerrainKind};
use dice::Seat;
use engine::{Ruleset, Shape};
use rules::kr::{Act, Cover, Gun, Phase, State, Trigger, UnitAct, UnitId, Who};
use serde_json::json;

use super::bench::*;

fn duel(terrain: impl Into<Vec<board::Terrain>>) -> Bench {
    let mut bench = Bench::new(Phase::Shooting, terrain);
    bench.stand(POACHERS, &[(30, 10)]).stand(APPRENTICES, &[(30, 30)]);
    bench
}

/// KR-12
#[test]
fn sight_runs_into_a_wood_but_not_through_it() {
    assert_eq!(duel([wood(30, 20, 4)]).sight(POACHERS, APPRENTICES), None);
    assert_eq!(duel([wood(30, 29, 4)]).sight(POACHERS, APPRENTICES).unwrap().cover, Cover::Light);
    assert_eq!(duel([wood(30, 11, 4)]).sight(POACHERS, APPRENTICES).unwrap().cover, Cover::Open);
    assert_eq!(duel([wood(40, 20, 4)]).sight(POACHERS, APPRENTICES).unwrap().cover, Cover::Open);
}

/// KR-13
#[test]
fn cover_is_that_of_a_ruin_stood_in_or_of_rubble_shot_over() {
    let cover =
        |kind, from, to| duel([block(kind, from, to)]).sight(POACHERS, APPRENTICES).unwrap().cover;
    assert_eq!(cover(TerrainKind::SightAndCover, (28, 28), (33, 33)), Cover::Heavy);
    assert_eq!(cover(TerrainKind::Cover, (28, 22), (33, 26)), Cover::Light);
}

/// KR-12
#[test]
fn nobody_shoots_through_a_model_but_a_turret_shoots_over_friends() {
    let mut bench = duel([]);
    bench
        .stand(POACHERS, &[(30, 10), (33, 10)])
        .stand(PLATOON, &[(30, 12)])
        .stand(TANK, &[(30, 4)]);
    assert_eq!(bench.sight(POACHERS, APPRENTICES).unwrap().blocked, [Who(POACHERS, 4)]);
    assert_eq!(bench.sight(TANK, APPRENTICES).unwrap().masked, [Gun(TANK, 1)]);
}

/// KR-18
#[test]
fn each_model_has_its_own_range_from_base_to_base() {
    let mut bench = duel([]);
    bench.stand(POACHERS, &[(30, 15), (45, 10)]);
    let ranges = bench.sight(POACHERS, APPRENTICES).unwrap().ranges;
    // 15" and 25" between centres, less a 25 mm base.
    assert_eq!(
        ranges.iter().map(|(_, range)| range.on_tape()).collect::<Vec<_>>(),
        [14, 24].map(Inches::whole)
    );
}

/// KR-13, KR-18
#[test]
fn the_odds_on_a_target_are_exact() {
    let mut bench = duel([]);
    bench
        .stand(POACHERS, &[(30, 15), (45, 10)])
        .stand(APPRENTICES, &[(30, 30), (32, 30), (34, 30)]);
    let losses = bench
        .0
        .screen()
        .losses(bench.aim(POACHERS, APPRENTICES), &bench.sight(POACHERS, APPRENTICES).unwrap());
    // BS4 hits on 2+ under half range and 3+ beyond. S4 wounds on 3+, and a 5+ save at -1 fails five times in six.
    let [near, far] = [5.0 / 6.0, 4.0 / 6.0].map(|hit| hit * 4.0 / 6.0 * 5.0 / 6.0);
    let expected = [(1.0 - near) * (1.0 - far), near + far - 2.0 * near * far, near * far];
    assert!(
        losses
            .unwrap()
            .casualties
            .0
            .iter()
            .zip(expected)
            .all(|(chance, expected)| (chance - expected).abs() < 1e-12)
    );
}

/// KR-24
#[test]
fn a_defender_who_can_react_is_asked_and_the_nearest_model_falls() {
    let mut bench = duel([]);
    bench.stand(APPRENTICES, &[(30, 28), (32, 30), (34, 31), (36, 31), (38, 31)]);
    let asked = bench.play(
        does(POACHERS, UnitAct::Aim(APPRENTICES, Trigger::Turn)),
        [("react", json!("none"))],
        &[6, 6, 1],
    );
    let Shape::One { options } = &asked[0].shape else { panic!() };
    assert_eq!(asked[0].ask.seat, Some(Seat::SECOND));
    assert_eq!(
        options.iter().map(|it| it.label.as_str()).collect::<Vec<_>>(),
        ["No Reaction", "Take Cover!", "Disperse!"]
    );
    assert!(
        bench.spots(APPRENTICES).len() == 4 && !bench.spots(APPRENTICES).contains(&(30.0, 28.0))
    );
}

/// 2E-4
#[test]
fn a_blast_that_strays_hits_whoever_it_lands_on() {
    let mut bench = Bench::new(Phase::Shooting, []);
    bench.stand(MORTARS, &[(30, 2)]).stand(APPRENTICES, &[(30, 30)]).stand(POACHERS, &[(36, 30)]);
    // A miss, towards 3 o'clock, by twice 3 inches. It wounds the unarmoured friend who is there.
    bench.play(does(MORTARS, UnitAct::Aim(APPRENTICES, Trigger::Turn)), [], &[1, 3, 3, 6]);
    assert_eq!([APPRENTICES, POACHERS].map(|unit| bench.unit(unit).strength()), [1, 0]);
}

/// 2E-4, KR-17
#[test]
fn a_unit_under_a_stray_blast_keeps_its_cover() {
    let ruin = block(TerrainKind::SightAndCover, (34, 28), (39, 33));
    let mut bench = Bench::new(Phase::Shooting, [ruin]);
    bench.stand(TANK, &[(3, 30)]).stand(APPRENTICES, &[(30, 30)]).stand(VETERANS, &[(36, 30)]);
    // It strays as above. A 4+ save at -3 is a 5+ in heavy cover, and otherwise none.
    bench.play(does(TANK, UnitAct::Aim(APPRENTICES, Trigger::Turn)), [], &[1, 3, 3, 6, 5]);
    assert_eq!(bench.unit(VETERANS).strength(), 1);
}

/// 2E-4
#[test]
fn a_flame_burns_whoever_stands_behind_its_target() {
    let mut bench = Bench::new(Phase::Shooting, []);
    bench
        .stand(APPRENTICES, &[(30, 30); 14])
        .stand(POACHERS, &[(30, 27)])
        .stand(MORTARS, &[(30, 24)]);
    let has_hose =
        bench.unit(APPRENTICES).sheet.models.iter().map(|it| it.weapons.contains(&1).into());
    bench.0.apply(&rules::kr::Fact::Wounds(APPRENTICES, has_hose.collect()).into());
    // Every roll to catch or wound is a 6, and the one save is a 1.
    bench.play(does(APPRENTICES, UnitAct::Aim(POACHERS, Trigger::Turn)), [], &[6, 6, 6, 1]);
    assert_eq!([POACHERS, MORTARS].map(|unit| bench.unit(unit).strength()), [0, 0]);
}

/// KR-27, 2E-2
#[test]
fn a_hidden_unit_is_spotted_in_the_open_or_from_within_the_enemys_initiative() {
    let stays_hidden = |terrain: Vec<_>, from| {
        let mut bench = duel(terrain);
        bench.stand(POACHERS, &[from]).set(APPRENTICES, State::Hidden);
        bench.play(Act::Activate(Seat::FIRST, Phase::Rally), [], &[]);
        bench.unit(APPRENTICES).is(State::Hidden)
    };
    // The Poachers have Initiative 4.
    assert!(stays_hidden(vec![wood(30, 30, 3)], (30, 24)));
    assert!(!stays_hidden(vec![wood(30, 30, 3)], (30, 26)));
    assert!(!stays_hidden(Vec::new(), (30, 10)));
}

/// Whether Ann's first unit sees Bo's first, with one more unit of either side between them.
fn sees_past(shooter: &[&str], between: (usize, &str, &[&str]), target: &[&str]) -> bool {
    let mut units = [vec![unit("Guns", 1, 1, "", shooter)], vec![unit("Mob", 1, 1, "", target)]];
    let (side, name, rules) = between;
    units[side].push(unit(name, 1, 1, "", rules));
    let mut bench = Bench::with([&units[0], &units[1]], &[], Phase::Shooting);
    let [target, between] = if side == 0 { [2, 1] } else { [1, 2] }.map(UnitId);
    bench.stand(UnitId(0), &[(30, 10)]).stand(between, &[(30, 14)]).stand(target, &[(30, 20)]);
    bench.sight(UnitId(0), target).is_some()
}

/// KR-12
#[test]
fn a_man_shoots_through_neither_friend_nor_foe_even_at_a_monster() {
    assert!(!sees_past(&[], (1, "Screen", &[]), &["Monster"]));
    assert!(!sees_past(&[], (0, "Screen", &[]), &["Monster"]));
}

/// KR-12
#[test]
fn the_taller_shoot_over_shorter_friends_but_not_over_enemies() {
    assert!(sees_past(&["Tall"], (0, "Screen", &[]), &[]));
    assert!(sees_past(&[], (0, "Screen", &["Short"]), &[]));
    assert!(sees_past(&[], (0, "Gretchin", &[]), &[]));
    assert!(sees_past(&["Monster"], (0, "Screen", &["Tall"]), &[]));
    assert!(!sees_past(&["Tall"], (0, "Screen", &["Tall"]), &[]));
    assert!(!sees_past(&["Tall"], (1, "Screen", &["Short"]), &[]));
}
