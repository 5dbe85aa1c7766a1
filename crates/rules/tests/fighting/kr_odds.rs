//! 41kR's odds beyond plain shots, and its units as stat lines.

use rules::{
    HouseRules,
    kr::Cover,
    odds::{
        ShootOdds, Unanswerable,
        kr::{self, Attempt, Bout, Listed, Shot, Volley},
    },
};

use super::assert_close;

const TANK: &str = "Tracks: Roll1 Front15; Hull: Roll2-5 Front14 Side11; Turret: Roll6 Front15";

fn shoot(weapons: &str, target: &str, shot: Shot) -> Result<ShootOdds, Unanswerable> {
    kr::shoot(
        &HouseRules::default().kr,
        &Volley::read(&HouseRules::default().kr, "BS3", weapons, target, shot)?,
    )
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
fn a_blast_on_target_hits_all_that_it_covers_and_a_template_needs_no_roll() {
    // Within 1" a blast can't drift, so it is on target unless it misses and then misfires.
    let point_blank = shoot("S3 Covers2", "5x T3", Shot { inches: 1, ..Shot::default() });
    assert_close(point_blank.unwrap().casualties.0[2], (0.5 + 0.5 * 5.0 / 6.0) / 4.0);
    assert_close(slain("S3 Covers2 template", "5x T3")[2], 1.0 / 4.0);
}

/// 2E-4
#[test]
fn a_blast_over_three_models_of_three_wounds_kills_none_and_a_third_may_kill_them_all() {
    let odds = shoot("S3 Covers3 template", "3x T3 W3", Shot::default()).unwrap();
    assert_eq!(odds.casualties.0.len(), 1);
    assert_close(odds.wounds.0[3], 1.0 / 8.0);
    // Each dies only if all three wound it.
    let chances = slain("3x S3 Covers3 template", "3x T3 W3");
    assert_close(chances[3], 1.0 / 512.0);
    assert_close(chances[0], 343.0 / 512.0);
    // Each of two takes its own Damage, and dies of a 3 or more.
    assert_close(slain("S3 DamD6 Covers2 template", "T3 W3; T3 W3")[2], 1.0 / 9.0);
}

/// 2E-4. Of the misses, 5 in 18 land on target, and 1 in 9 drift 2", where a 2" blast partly covers
/// a lone model. One that drifts 4" or more covers nothing.
#[test]
fn a_blast_that_misses_scatters_and_the_answer_says_over_what() {
    let odds = shoot("S3 Blast2", "T3", Shot::default()).unwrap();
    assert_close(odds.casualties.0[1], (0.5 + 0.5 * (5.0 / 18.0 + 1.0 / 9.0 / 2.0)) / 2.0);
    assert_close(odds.remarks.misfires.unwrap().chance, 0.5 / 18.0);
    assert!(odds.notes().concat().contains("scatters over one model on a 25 mm base"));
    let notes = shoot("S3 Covers3", "10x T3", Shot::default()).unwrap().notes().concat();
    assert!(notes.contains("board's own ranks, 5 wide") && notes.contains("radius"), "{notes}");
    assert!(shoot("S3", "10x T3", Shot::default()).unwrap().notes().is_empty());
}

/// 2E-4. One that can't hit is not fired, and so does not scatter.
#[test]
fn a_blast_that_cannot_hit_harms_nobody() {
    let odds = shoot("S3 Blast2", "5x T3", Shot { modifier: -3, ..Shot::default() }).unwrap();
    assert_eq!((odds.casualties.0, odds.remarks.misfires), (vec![1.0], None));
}

/// 2E-4. Half the shots hit, and each die then jams one time in six.
#[test]
fn the_odds_count_jams() {
    let jams = shoot("2x S3 Sustained2", "5x T3", Shot::default()).unwrap().remarks.jams.unwrap();
    assert_close(jams.chance, 1.0 - (0.5 + 0.5 * 25.0 / 36.0_f64).powi(2));
    assert_close(jams.mean, 2.0 * 0.5 * 2.0 / 6.0);
}

/// KR-19. S7 wounds the firer on 2+, and his 3+ save takes no modifier.
#[test]
fn the_odds_count_gets_hot_and_the_firers_that_it_kills() {
    let volley = Volley::read(
        &HouseRules::default().kr,
        "2x BS3 T4 Sv3+",
        "S7 Mod-3 gets-hot",
        "5x T3",
        Shot::default(),
    );
    let remarks = kr::shoot(&HouseRules::default().kr, &volley.unwrap()).unwrap().remarks;
    assert_close(remarks.overheats.unwrap().chance, 11.0 / 36.0);
    assert_close(remarks.firers_lost.unwrap().mean, 2.0 / 6.0 * 5.0 / 6.0 * 2.0 / 6.0);
}

/// 2E-4
#[test]
fn a_target_may_have_a_better_save_against_blasts_and_templates() {
    assert_close(slain("S3 template", "T3 Sv6+ BlastSv5+")[1], 0.5 * 4.0 / 6.0);
    assert_close(slain("S3", "T3 Sv6+ BlastSv5+")[1], 0.25 * 5.0 / 6.0);
}

/// 2E-7
#[test]
fn what_has_no_attacks_is_hit_by_every_attack_and_lands_none() {
    let pair = Bout::read(&HouseRules::default().kr, "WS1 I1 A3", "WS9 I9 A0", false).unwrap();
    let odds = kr::melee(&HouseRules::default().kr, &pair);
    assert_eq!((odds.first_hits.0, odds.second_hits.0), (vec![0.0, 0.0, 0.0, 1.0], vec![1.0]));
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
    assert_close(destroyed("S8 Covers5 template", flank), 2.0 * holed_on(4.0));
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
    assert!(refusal("S8 Blast9", "T4").contains("Blast1.5"));
    assert!(refusal("30x S8 DamD6 Blast6", "60x T4 W9").contains("too large"));
    assert!(refusal("S8 Sustained6 Covers20", "1000x T4").contains("too large"));
}

/// KR-39, KR-42
#[test]
fn a_fighter_may_have_a_blow_too_heavy_to_parry_and_a_change_to_his_score() {
    let hits = |first, second| {
        kr::melee(
            &HouseRules::default().kr,
            &Bout::read(&HouseRules::default().kr, first, second, false).unwrap(),
        )
        .first_hits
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
    assert_eq!(outriders.target, "Outrider: 3x T4 W1 Sv4+ Base40");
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
            let volley = Volley::read(
                &HouseRules::default().kr,
                &unit.firers,
                &unit.weapons,
                &other.target,
                Shot::default(),
            );
            assert_eq!(volley.err(), None);
        }
        if !unit.fighter.is_empty() && !other.fighter.is_empty() {
            assert_eq!(
                Bout::read(&HouseRules::default().kr, &unit.fighter, &other.fighter, true).err(),
                None
            );
        }
        assert!(unit.psyker.is_empty() || Attempt::read(&unit.psyker).is_ok());
    }
    assert_eq!(units.iter().filter(|unit| unit.target.contains("Front")).count(), 2);
}
