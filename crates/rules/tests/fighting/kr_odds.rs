//! 41kR's odds beyond plain shots, and its units as stat lines.

use rules::{
    HouseRules,
    kr::Cover,
    odds::{
        ShootOdds, Unanswerable,
        kr::{self, Attempt, Listed, Pair, Shot, Volley},
    },
};

use super::assert_close;

const TANK: &str = "Tracks: Roll1 Front15; Hull: Roll2-5 Front14 Side11; Turret: Roll6 Front15";

fn shoot(weapons: &str, target: &str, shot: Shot) -> Result<ShootOdds, Unanswerable> {
    Ok(kr::shoot(&HouseRules::default().kr, &Volley::read("BS3", weapons, target, shot)?))
}

fn slain(weapons: &str, target: &str) -> Vec<f64> {
    shoot(weapons, target, Shot::default()).unwrap().casualties.0
}

fn listed(name: &str) -> Listed {
    let mut cards = import::samples_41kr().iter().flat_map(|sample| &sample.roster.cards);
    let unit = &cards.find(|card| card.name == name).unwrap().units[0];
    Listed::of(&HouseRules::default().kr, unit).unwrap()
}

/// 2E-4. Half the shots hit, the die gives 1, 1, 2, 2, 3 or a jam, and half the hits wound.
#[test]
fn one_hit_of_sustained_fire_becomes_as_many_as_its_die_shows() {
    let chances = slain("S3 Sustained1", "5x T3");
    assert_eq!(chances.len(), 4);
    assert_close(chances[3], 0.5 / 6.0 / 8.0);
    assert_close(chances[2], 0.5 * (2.0 / 6.0 / 4.0 + 3.0 / 6.0 / 8.0));
    let volley = shoot("4x S3 SF2", "30x T3", Shot::default()).unwrap();
    assert_close(volley.casualties.mean(), 4.0 * 0.5 * 2.0 * 1.5 * 0.5);
}

/// 2E-4
#[test]
fn a_blast_hits_all_that_it_covers_or_none_and_a_template_needs_no_roll() {
    assert_close(slain("S3 Covers2", "5x T3")[2], 0.5 / 4.0);
    assert_close(slain("S3 Covers2 template", "5x T3")[2], 1.0 / 4.0);
}

/// KR-13, KR-17. In heavy cover BS3 needs a 6, and a 5+ save becomes 3+.
#[test]
fn a_weapon_may_have_its_own_skill_ignore_cover_or_allow_no_save() {
    let heavy = Shot { cover: Cover::Heavy, ..Shot::default() };
    let slain = |weapon| shoot(weapon, "T3 Sv5+", heavy).unwrap().casualties.0[1];
    assert_close(slain("S3"), 1.0 / 6.0 * 0.5 * 2.0 / 6.0);
    assert_close(slain("S3 BS4"), 2.0 / 6.0 * 0.5 * 2.0 / 6.0);
    assert_close(slain("S3 ignores-cover"), 1.0 / 6.0 * 0.5 * 4.0 / 6.0);
    assert_close(slain("S3 no-save"), 1.0 / 6.0 * 0.5);
}

/// 2E-7, KR-17. Only the hull can be holed, on four faces. Three of its six results destroy it.
#[test]
fn a_vehicle_is_holed_by_facing_range_and_cover() {
    let destroyed = |weapon, shot| shoot(weapon, TANK, shot).unwrap().vehicle.unwrap().destroyed;
    let holed_on = |faces: f64| 0.5 * 4.0 / 6.0 * faces / 6.0 * 0.5;
    let flank = Shot { flank: true, ..Shot::default() };
    assert_close(destroyed("S8", Shot::default()), holed_on(1.0));
    assert_close(destroyed("S8", flank), holed_on(4.0));
    assert_close(destroyed("S8", Shot { inches: 23, ..flank }), holed_on(4.0));
    assert_close(destroyed("S8", Shot { inches: 48, ..flank }), holed_on(2.0));
    assert_close(
        destroyed("S8", Shot { cover: Cover::Medium, modifier: 1, ..flank }),
        holed_on(3.0),
    );
    assert_close(destroyed("S1 PenD4+10", flank), holed_on(6.0));
    assert_close(destroyed("S8 Covers5", flank), holed_on(4.0));
}

/// 2E-7. Two hits are certain to go through, and a drive's results are 2 shaken, 3 stopped, 1 lost.
#[test]
fn a_vehicles_odds_are_of_the_worst_that_befalls_it() {
    let odds = shoot("2x S10 template", "Tracks: Front5", Shot::default()).unwrap();
    let vehicle = odds.vehicle.unwrap();
    assert_close(vehicle.unharmed + vehicle.weapon_lost, 0.0);
    assert_close(vehicle.shaken, 4.0 / 36.0);
    assert_close(vehicle.immobilised, 21.0 / 36.0);
    assert_close(odds.casualties.0[1], 11.0 / 36.0);
}

#[test]
fn a_bad_vehicle_or_too_much_work_is_refused() {
    let refusal = |weapon, target| shoot(weapon, target, Shot::default()).unwrap_err().to_string();
    assert!(refusal("S8", "Roll1-5 Front12").contains("each roll from 1 to 6"));
    assert!(refusal("S8", "Front99").contains("from 1 to 40"));
    assert!(refusal("S8", "Front12; 5x T4").starts_with("“5x”"));
    assert!(refusal("S8 PenD7", TANK).contains("PenD6+D20+8"));
    assert!(refusal("S8 Pen4D20+4D20", TANK).contains("too large"));
    // 160,000 falls of its dice, for each of 36 rolls to hit and for location, is over 2,000,000.
    assert!(refusal("S8 Pen4D20", TANK).contains("too large"));
    assert!(refusal("S8 Sustained6 Covers20", "1000x T4").contains("too large"));
}

/// KR-39, KR-42
#[test]
fn a_fighter_may_have_a_blow_too_heavy_to_parry_and_a_change_to_his_score() {
    let hits = |first, second| {
        kr::melee(&HouseRules::default().kr, &Pair::read(first, second, false).unwrap()).first_hits
    };
    let plain = hits("WS3 I3 A1", "WS3 I3 A1");
    assert_eq!(hits("WS3 S3 I3 A1 Blow6", "WS3 S3 I3 A1 Parry1"), plain);
    assert!(hits("WS3 S3 I3 A1 Blow5", "WS3 S3 I3 A1 Parry1").mean() < plain.mean());
    assert_eq!(hits("WS4 I3 A1 Score-1", "WS3 I3 A1"), plain);
}

#[test]
fn a_listed_unit_is_written_as_its_entry_has_it() {
    let outriders = listed("Meteor Outriders");
    assert_eq!(outriders.firers, "Meteor Outriders: 3x BS4");
    assert_eq!(outriders.weapons, "Spark thrower: 3x S5 Mod-1 Sustained1");
    assert_eq!(outriders.target, "Outrider: 3x T4 W1 Sv4+");
    let seer = listed("Ilvane the Far-Sighted");
    assert_eq!(seer.fighter, "Ilvane: WS5 S3 I6 A3 Blow5 Parry1");
    assert_eq!((seer.psyker.as_str(), outriders.psyker.as_str()), ("Ilvane: Ld10", ""));
    assert_eq!(listed("Cold Lights").weapons, "");
}

#[test]
fn every_sample_unit_can_be_asked_about_against_every_other() {
    let cards = import::samples_41kr().iter().flat_map(|sample| &sample.roster.cards);
    let units: Vec<_> = cards.map(|card| listed(&card.name)).collect();
    for (unit, other) in units.iter().flat_map(|unit| units.iter().map(move |other| (unit, other)))
    {
        if !unit.weapons.is_empty() {
            let volley = Volley::read(&unit.firers, &unit.weapons, &other.target, Shot::default());
            assert_eq!(volley.err(), None);
        }
        if !unit.fighter.is_empty() && !other.fighter.is_empty() {
            assert_eq!(Pair::read(&unit.fighter, &other.fighter, true).err(), None);
        }
        assert!(unit.psyker.is_empty() || Attempt::read(&unit.psyker).is_ok());
    }
    assert_eq!(units.iter().filter(|unit| unit.target.contains("Front")).count(), 2);
}
