//! Morale at its thresholds.

use dice::{Script, Seat};
use rules::{
    Edition::{Fourth, Sixth},
    HouseRules,
    attack::{Charts, Nerve, Numbers},
};

use crate::stats;

/// So many models are left of twenty.
fn left(models: u32, wounds: [u32; 2]) -> Numbers {
    Numbers { models, at_the_start: 20, wounds }
}

/// 4E-11
#[test]
fn in_4th_edition_each_step_of_the_odds_and_being_below_half_take_1_off() {
    let house = HouseRules::default();
    let penalty = |numbers| Charts::of(Fourth, &house).unwrap().penalty(7, numbers).total();
    let outnumbered = [10, 11, 19, 20, 29, 30, 40, 90].map(|enemy| penalty(left(10, [10, enemy])));
    assert_eq!(outnumbered, [0, 1, 1, 2, 2, 3, 4, 4]);
    assert_eq!(penalty(left(9, [9, 9])), 1);
}

/// 4E-11, 6E-5
#[test]
fn a_unit_cannot_regroup_below_half_in_4th_edition_and_needs_a_double_1_below_a_quarter_in_6th() {
    let house = HouseRules::default();
    let regroups = |edition, models, faces: [u8; 2]| {
        let (charts, nerve) = (Charts::of(edition, &house).unwrap(), nerve("Ld8"));
        let too_few = charts.is_too_few(nerve, left(models, [0; 2]));
        charts.regroups(&mut Script::new(faces), Seat::FIRST, nerve, too_few, 0).unwrap()
    };
    assert!(regroups(Fourth, 10, [4, 4]) && !regroups(Fourth, 10, [4, 5]));
    assert!(!regroups(Fourth, 9, [1, 1]));
    assert!(regroups(Sixth, 5, [4, 4]) && !regroups(Sixth, 5, [4, 5]));
    assert!(regroups(Sixth, 4, [1, 1]) && !regroups(Sixth, 4, [1, 2]));
}

/// 6E-5
#[test]
fn jump_troops_fall_back_on_three_dice() {
    let house = HouseRules::default();
    let inches = ["Ld8", "Ld8 jump"].map(|line| {
        Charts::sixth(&house).fall_back(&mut Script::new([1, 2, 4]), Seat::FIRST, nerve(line))
    });
    assert_eq!(inches, [Ok(3), Ok(7)]);
}

fn nerve(line: &str) -> Nerve {
    Charts::sixth(&HouseRules::default()).nerve_of(&stats(line))
}
