//! The examples in the rules, and their thresholds.

use army::{
    Amount,
    second::{Arm, Reach},
};
use board::Inches;
use dice::{Distribution, Script, Seat};

use field::Path;

use super::*;
use crate::{HouseRules, house::Kr};

fn as_written() -> Kr {
    HouseRules::default().kr
}

fn with(setting: &str) -> Kr {
    HouseRules::default().with_settings(&[format!("41kr.{setting}")]).unwrap().kr
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

fn to_hit(rules: &Kr, bs: u8, cover: Cover, modifier: i8) -> f64 {
    Needs::of(rules, bs, cover, modifier).map_or(0.0, |needs| {
        Distribution::of(|dice| needs.roll(dice, Seat::FIRST, 1, Watch::default()))
            .chance(|shot| shot.hits == 1)
    })
}

fn stride(m: u8, pace: Pace) -> Stride {
    let multiple = if pace == Pace::Walk { 1 } else { 2 };
    Stride {
        m,
        pace,
        multiple,
        extra: 0,
        lumbers: false,
        leap: None,
        fleet: false,
        moves_through_cover: false,
    }
}

fn rifle() -> Arm {
    Arm {
        name: "Rifle".into(),
        reach: Reach::Bands { short: 12, long: 24, short_modifier: 0, long_modifier: 0 },
        strength: Some(3),
        damage: Amount::Fixed(1),
        save_modifier: Some(0),
        penetration: None,
        sustained: 0,
        blast: None,
        marks: Default::default(),
        instead_of: None,
    }
}

/// KR-4
#[test]
fn m5_running_through_dangerous_terrain_moves_three_inches() {
    assert_eq!(stride(5, Pace::Run).inches(Path { going: Going::Dangerous, ..Path::default() }), 3);
}

/// KR-6
#[test]
fn i3_fails_half_the_time_walking_and_three_times_in_four_running() {
    for (pace, fails) in [(Pace::Walk, 0.5), (Pace::Run, 0.75)] {
        let stumbles = Distribution::of(|dice| stride(4, pace).stumbles(dice, Seat::FIRST, 3, 1));
        assert_near(stumbles.chance(|models| *models == 1), fails);
    }
}

/// KR-9
#[test]
fn a_deep_strike_in_mid_table_goes_wrong_once_in_twelve_with_either_dice() {
    for rules in [as_written(), with("deep_strike_dice=2d6")] {
        let botched = Distribution::of(|dice| {
            Ok(descend(dice, &rules, Seat::FIRST, |_, _| Ok(true))?.0.botched)
        });
        assert_near(botched.chance(|botched| *botched), 1.0 / 12.0);
    }
}

/// KR-13, KR-15, KR-16
#[test]
fn every_cell_of_the_table_has_its_printed_chance() {
    let percents = [
        [16.7, 33.3, 50.0, 66.7, 86.1, 88.9, 91.7, 94.4, 97.2, 97.2],
        [0.0, 16.7, 33.3, 50.0, 69.4, 72.2, 77.8, 83.3, 88.9, 88.9],
        [0.0, 16.7, 33.3, 50.0, 69.4, 69.4, 77.8, 83.3, 88.9, 88.9],
        [0.0, 0.0, 16.7, 33.3, 52.8, 58.3, 58.3, 66.7, 75.0, 75.0],
    ];
    for (cover, row) in Cover::ALL.into_iter().zip(percents) {
        for (bs, percent) in (1..).zip(row) {
            assert_near((to_hit(&as_written(), bs, cover, 0) * 1000.0).round() / 10.0, percent);
        }
    }
}

/// KR-14
#[test]
fn a_bonus_never_takes_the_first_number_below_two_and_can_bring_back_a_dash() {
    assert_near(to_hit(&as_written(), 4, Cover::Open, 3), 5.0 / 6.0);
    assert_near(to_hit(&as_written(), 1, Cover::Heavy, 2), 1.0 / 6.0);
}

/// KR-15
#[test]
fn a_second_number_of_seven_can_be_made_impossible() {
    assert_near(to_hit(&with("reroll_above_six=impossible"), 5, Cover::Light, 0), 4.0 / 6.0);
}

/// KR-16
#[test]
fn bs9_in_the_open_hits_31_in_36_at_minus_four_and_55_in_216_at_minus_five() {
    assert_near(to_hit(&as_written(), 9, Cover::Open, -4), 31.0 / 36.0);
    assert_near(to_hit(&as_written(), 9, Cover::Open, -5), 55.0 / 216.0);
}

/// KR-16
#[test]
fn bs5_is_the_least_that_can_hit_on_seven() {
    assert_near(to_hit(&as_written(), 5, Cover::Open, -5), 1.0 / 36.0);
    assert_near(to_hit(&with("to_hit.open.4=3/6"), 4, Cover::Open, -4), 0.0);
}

/// KR-18
#[test]
fn short_range_is_strictly_under_half_and_fast_is_from_12_to_24_inches() {
    let modifier = |hundredths, moved| -> i8 {
        let (range, target) =
            (Inches::from_hundredths(hundredths), Exposure { moved, ..Exposure::default() });
        Stance::default().modifiers(&as_written(), &rifle(), range, target).map(|it| it.1).sum()
    };
    assert_eq!([1199, 1200].map(|range| modifier(range, 0)), [1, 0]);
    assert_eq!([11, 12, 24, 25].map(|moved| modifier(1200, moved)), [0, -1, -1, -2]);
}

/// KR-35
#[test]
fn volley_fire_lands_one_hit_in_two_turns_against_one_and_a_third() {
    let rules = as_written();
    let rifle = rifle();
    let hits = |order| {
        let stance = Stance { order, ..Stance::default() };
        let modifiers = stance.modifiers(&rules, &rifle, Inches::whole(18), Exposure::default());
        let fire = stance.fire(4, &rifle).unwrap();
        f64::from(fire.shots) * to_hit(&rules, fire.bs, Cover::Open, modifiers.map(|it| it.1).sum())
    };
    assert_near(hits(rules.drills.get("volley-fire")), 1.0);
    assert_near(2.0 * hits(None), 4.0 / 3.0);
}

/// KR-41
#[test]
fn with_one_attack_a_margin_of_four_lands_one_hit_or_two_on_a_six() {
    let fighter = |ws| Fighter { ws, attacks: 1, ..Fighter::default() };
    let die = |best| Throw { best, ones: 0, sixes: (best == 6).into() };
    for (own, other, hits) in [(5, 2, 1), (6, 4, 2)] {
        let against = (&fighter(3), die(other));
        assert_eq!(fighter(4).margin(&as_written(), die(own), against), 4);
        assert_eq!(fighter(4).hits(&as_written(), die(own), against), hits);
    }
}

/// KR-42, KR-45
#[test]
fn a_parry_is_spent_on_a_4_or_more_but_not_on_a_die_that_has_been_rerolled() {
    let best = |faces: &[u8]| {
        let plain = Fighter { attacks: 1, strength: 3, blow_strength: 3, ..Fighter::default() };
        let drill = as_written().drills.get("kill-their-leader").unwrap().effects.melee;
        let killer = Fighter { drill, faces_leader: true, ..plain };
        let mut dice = Script::new(faces.iter().copied());
        killer.throw(&mut dice, Seat::FIRST, &Fighter { parries: 1, ..plain }).unwrap().best
    };
    assert_eq!([best(&[3]), best(&[4, 2]), best(&[1, 6])], [3, 2, 6]);
}

/// KR-56
#[test]
fn an_unhurt_ld10_psyker_gets_past_an_unhurt_rival_17_times_in_36() {
    let works = Distribution::of(|dice| {
        Ok(match cast(dice, Seat::FIRST, 10)? {
            Cast::Passed => !nullifies(dice, Seat::SECOND, nullify_needs(&as_written(), 0), false)?,
            other => other == Cast::UltimateForce,
        })
    });
    assert_near(works.chance(|works| *works), 17.0 / 36.0);
}

/// KR-58
#[test]
fn equal_levels_draw_a_mind_war_6_times_in_36() {
    let (rules, psyker) =
        (as_written(), Fighter { ws: 2, initiative: 2, attacks: 1, ..Fighter::default() });
    let margins = Distribution::of(|dice| {
        let a = psyker.throw(dice, Seat::FIRST, &psyker)?;
        let b = psyker.throw(dice, Seat::SECOND, &psyker)?;
        Ok([psyker.margin(&rules, a, (&psyker, b)), psyker.margin(&rules, b, (&psyker, a))])
    });
    assert_near(margins.chance(|margins| *margins == [0, 0]), 6.0 / 36.0);
}
