//! Which models on the board take the hits.

use board::TerrainKind;
use engine::Ruleset;
use rules::kr::{Fact, Phase, Trigger, UnitAct, UnitId};
use serde_json::{Value, json};

use super::bench::*;

const GUNS: UnitId = UnitId(0);
const MOB: UnitId = UnitId(1);

fn facing(guns: Value, mob: Value) -> Bench {
    Bench::with([&[guns], &[mob]], &[], Phase::Shooting)
}

fn fire(bench: &mut Bench, faces: &[u8]) -> Vec<String> {
    let asked = bench.play(does(GUNS, UnitAct::Aim(MOB, Trigger::Turn)), [], faces);
    asked.into_iter().map(|request| request.ask.key).collect()
}

fn wounds(bench: &Bench) -> Vec<u8> {
    let mob = bench.unit(MOB);
    (0..mob.sheet.models.len()).map(|model| mob.wounds(model)).collect()
}

/// KR-12
#[test]
fn a_model_out_of_range_is_never_a_casualty() {
    let mut bench = facing(unit("Guns", 3, 1, "", &[]), unit("Mob", 3, 1, "", &["Fearless"]));
    bench.stand(GUNS, &[(28, 10), (30, 10), (32, 10)]).stand(MOB, &[(30, 22), (31, 24), (29, 24)]);
    let aim = bench.aim(GUNS, MOB);
    let odds = bench.0.screen().losses(aim, &bench.0.screen().sight_with_marks(aim).unwrap());
    // Each of three shots hits and wounds one time in four, and only one model can fall.
    let chances = odds.unwrap().casualties.0;
    assert!(chances.len() == 2 && (chances[0] - 27.0 / 64.0).abs() < 1e-12, "{chances:?}");
    fire(&mut bench, &[6; 6]);
    assert_eq!(bench.spots(MOB), [(31.0, 24.0), (29.0, 24.0)]);
}

/// KR-12
#[test]
fn a_nearer_model_behind_a_hill_is_spared_and_one_in_sight_falls() {
    let mut bench = Bench::new(Phase::Shooting, [block(TerrainKind::Sight, (25, 20), (31, 22))]);
    bench
        .stand(POACHERS, &[(30, 10)])
        .stand(APPRENTICES, &[(30, 23), (33, 25), (29, 24), (28, 23), (27, 24)]);
    bench.play(does(POACHERS, UnitAct::Aim(APPRENTICES, Trigger::Turn)), [], &[6, 6, 1]);
    assert_eq!(bench.spots(APPRENTICES), [(30.0, 23.0), (29.0, 24.0), (28.0, 23.0), (27.0, 24.0)]);
}

/// KR-30
#[test]
fn pick_your_targets_offers_only_models_in_range() {
    for (depth, offered) in [(22, true), (24, false)] {
        let mut mob = unit("Mob", 2, 1, "", &["Fearless"]);
        let boss = json!({ "name": "Boss", "stats": "M4 WS3 BS3 S3 T3 W1 I3 A1 Ld9" });
        mob["models"].as_array_mut().unwrap().push(boss);
        let mut bench = facing(unit("Guns", 1, 1, "", &[]), mob);
        bench.stand(GUNS, &[(30, 10)]).stand(MOB, &[(32, depth), (30, 22), (28, 22)]);
        bench.0.apply(&Fact::Ordered(GUNS, "pick-your-targets".parse().ok()).into());
        assert_eq!(fire(&mut bench, &[6, 1]).contains(&"pick-model".into()), offered);
    }
}

/// 2E-4
#[test]
fn a_blast_hits_just_the_models_under_it_once_each() {
    let mut bench = facing(unit("Guns", 1, 1, "Blast 3\"", &[]), unit("Mob", 5, 3, "", &[]));
    bench.stand(GUNS, &[(30, 10)]).stand(MOB, &[(25, 20), (28, 20), (30, 20), (32, 20), (35, 20)]);
    let aim = bench.aim(GUNS, MOB);
    let odds = bench.0.screen().losses(aim, &bench.0.screen().sight_with_marks(aim).unwrap());
    assert_eq!(odds.unwrap().casualties.0.len(), 1);
    fire(&mut bench, &[6; 4]);
    assert_eq!(wounds(&bench), [3, 2, 2, 2, 3]);
}

/// 2E-4
#[test]
fn a_small_blast_that_hits_a_monster_needs_no_second_roll() {
    let mut bench =
        facing(unit("Guns", 1, 1, "Blast 1\"", &[]), unit("Mob", 1, 3, "", &["Monster"]));
    bench.stand(GUNS, &[(30, 10)]).stand(MOB, &[(30, 20)]);
    fire(&mut bench, &[6, 6]);
    assert_eq!(wounds(&bench), [2]);
}

/// 2E-4
#[test]
fn each_blast_is_aimed_at_a_model_that_still_stands_and_their_odds_are_estimated() {
    let mut bench =
        facing(unit("Guns", 2, 1, "Blast 1\"", &[]), unit("Mob", 3, 1, "", &["Fearless"]));
    bench.stand(GUNS, &[(29, 10), (31, 10)]).stand(MOB, &[(27, 20), (30, 20), (33, 20)]);
    let (screen, aim) = (bench.0.screen(), bench.aim(GUNS, MOB));
    let sight = screen.sight_with_marks(aim).unwrap();
    assert_eq!(screen.losses(aim, &sight), None);
    // Each lands on target 23 times in 36 and wounds half the time. A drift seldom finds anyone.
    let mean = screen.estimate(aim, &sight).casualties.mean();
    assert!((23.0 / 36.0 - 0.1..23.0 / 36.0 + 0.15).contains(&mean), "{mean}");
    fire(&mut bench, &[6; 4]);
    assert_eq!(bench.unit(MOB).strength(), 1);
}

/// KR-57
#[test]
fn a_power_falls_only_on_models_in_its_range() {
    let mut seer = unit("Seer", 1, 1, "", &[]);
    seer["models"][0]["mastery"] = json!(1);
    seer["powers"] = json!([{ "name": "Bolt", "range": 12, "hits": "3", "strength": 3 }]);
    let mut bench = facing(seer, unit("Mob", 3, 1, "", &["Fearless"]));
    bench.stand(GUNS, &[(30, 10)]).stand(MOB, &[(30, 22), (31, 24), (29, 24)]);
    bench.play(does(GUNS, UnitAct::Cast { model: 0, power: 0 }), [], &[2, 2, 1, 6, 6, 6]);
    assert_eq!(bench.spots(MOB), [(31.0, 24.0), (29.0, 24.0)]);
}
