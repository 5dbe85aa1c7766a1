//! Every unit of every 2nd-edition sample and fixture, through the odds, a volley and a fight.

use army::{
    Edition, Unit,
    second::{Quality, Reach, Sheet},
};
use rules::{
    HouseRules,
    odds::{
        Counts,
        kr::{self, Bout, Listed, Shot, Volley},
    },
};

use super::*;

fn every_unit() -> Vec<Unit> {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../import/tests/fixtures");
    let files = std::fs::read_dir(fixtures)
        .unwrap()
        .filter_map(|it| std::fs::read(it.unwrap().path()).ok());
    let listed = files.filter_map(|bytes| Some(import::read(&bytes, None).ok()?.roster));
    let fixtures: Vec<_> = listed.filter(|roster| roster.edition == Edition::Second).collect();
    assert!(!fixtures.is_empty());
    let rosters = import::samples_41kr().iter().map(|sample| &sample.roster).chain(&fixtures);
    let units = rosters.flat_map(|roster| &roster.cards).flat_map(|card| card.all_units());
    let answered =
        |unit: &Unit| Unit { quality: unit.quality.or(Some(Quality::Soldier)), ..unit.clone() };
    units.map(answered).collect()
}

fn has_a_gun(unit: &Unit) -> bool {
    let sheet = Sheet::read(unit, effects::SpecialRules::built_in(effects::Edition::Kr)).unwrap();
    let is_gun = |arm: &usize| sheet.weapons[*arm].reach != Reach::HandToHand;
    sheet.models.iter().any(|model| model.stats.bs > 0 && model.weapons.iter().any(is_gun))
}

/// Ann has the unit, in the open and not hidden, and Bo a mob that nothing frightens.
fn fielded(unit: &Unit) -> Field {
    let card = json!({ "name": unit.name, "category": "squads", "points": 100, "units": [unit] });
    let plan = game(&[Squad(card)], &[squad("Mob", 30).stat("BS3", "BS5").rule("Fearless")]);
    let mut field = Field(plan.set("41kr.armies.vehicles", 9).start());
    field.on_to(ANN, "first-turn-roll").roll(ANN, "first-turn-roll", &[6]);
    field.roll(BO, "first-turn-roll", &[1]);
    if field.offers(ANN, "ambush") {
        field.say(ANN, "ambush", "no");
    }
    field.on_to(ANN, "movement");
    field
}

#[track_caller]
fn assert_whole(Counts(chances): &Counts, what: &str) {
    assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{what}: {chances:?}");
}

/// 2E-4, KR-39
#[test]
fn every_unit_has_odds_against_every_other() {
    let (rules, units) = (HouseRules::default().kr, every_unit());
    let lines: Vec<_> =
        units.iter().map(|unit| Listed::of(&rules, unit).expect(&unit.name)).collect();
    for (unit, own) in units.iter().zip(&lines) {
        assert_eq!(!own.weapons.is_empty(), has_a_gun(unit), "{}", unit.name);
        for (enemy, other) in units.iter().zip(&lines) {
            let what = format!("{} at {}", unit.name, enemy.name);
            if has_a_gun(unit) {
                let volley = Volley::read(
                    &HouseRules::default().kr,
                    &own.firers,
                    &own.weapons,
                    &other.target,
                    Shot::default(),
                );
                let odds = kr::shoot(&rules, &volley.expect(&what)).expect(&what);
                assert_whole(&odds.casualties, &what);
                assert!(
                    enemy.is_vehicle() || odds.wounds.mean() > 0.0 || other.target.contains("T6"),
                    "{what}"
                );
            }
            let odds = kr::melee(
                &rules,
                &Bout::read(&HouseRules::default().kr, &own.fighter, &other.fighter, true)
                    .expect(&what),
            );
            assert_whole(&odds.first_hits, &what);
            assert_eq!(odds.first_hits.mean() > 0.0, !own.fighter.contains(" A0"), "{what}");
        }
    }
}

/// 2E-4
#[test]
fn every_unit_fires_a_volley_and_takes_one() {
    for unit in every_unit() {
        let (mut field, name) = (fielded(&unit), &unit.name);
        field
            .clone()
            .next_turn(BO)
            .readies(BO, "Mob")
            .aims(BO, name)
            .on_to(BO, "turn")
            .logs(&format!("hits on {name}"));
        assert_eq!(field.can_shoot(ANN), has_a_gun(&unit), "{name}");
        if has_a_gun(&unit) {
            field.readies(ANN, name).aims(ANN, "Mob").on_to(ANN, "turn");
            field.logs(&format!("{name}, with")).logs(" on Mob.");
        }
    }
}

/// 2E-5
#[test]
fn every_unit_fights_a_round_of_hand_to_hand() {
    for unit in every_unit() {
        let mut field = fielded(&unit);
        field.next_turn(BO).moves(BO, "Mob", "charge").say(BO, "plan", "charge").on_to(BO, "turn");
        let log = field.log(None);
        let is_bout = |line: &str| line.contains(" lands ") || line.contains(" draw, ");
        assert!(log.lines().any(|line| is_bout(line) && line.contains(&unit.name)), "{log}");
    }
}
