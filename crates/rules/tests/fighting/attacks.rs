//! Shots and blows, with the dice as a script gives them.

use dice::{Script, Seat};
use rules::{
    Edition::{self, Fourth, Sixth},
    HouseRules,
    attack::{Again, Charts, Circumstances, Crippled, Harm, Pace, Posture, Stance, Target},
    house::Damage,
};

use crate::{ranks, stats};

/// What BS4 firers do. The faces must be exactly those that the rules call for.
#[track_caller]
fn fire_in(edition: Edition, sight: Circumstances, guns: &str, target: &str, faces: &[u8]) -> Harm {
    let (house, ranks, guns) = (HouseRules::default(), ranks(target), crate::read(guns).unwrap());
    let (charts, mut targets) =
        (Charts::of(edition, &house).unwrap(), [Target::new(Seat::SECOND, &ranks)]);
    let attack =
        charts.shots(&stats("BS4"), &guns.stats, guns.count.unwrap_or(1), sight, targets[0]);
    let (batches, mut dice) =
        ([charts.aim(Seat::FIRST, attack, 0, targets[0])], Script::new(faces.to_vec()));
    charts.resolve(&mut dice, &mut (), &batches, &mut targets).unwrap();
    assert!(dice.is_spent());
    targets[0].harm
}

#[track_caller]
fn fire(edition: Edition, guns: &str, target: &str, faces: &[u8]) -> Harm {
    fire_in(edition, Circumstances::default(), guns, target, faces)
}

fn in_cover(save: u8) -> Circumstances {
    Circumstances { cover: Some(save), ..Circumstances::default() }
}

fn results(harm: Harm) -> Vec<Damage> {
    harm.results().collect()
}

/// 4E-9, 6E-3
#[test]
fn ballistic_skill_above_5_rerolls_a_miss_only_in_6th_edition() {
    let house = HouseRules::default();
    let hit = |edition, skill: u8| {
        let shots = Charts::of(edition, &house).unwrap().shots(
            &stats(&format!("BS{skill}")),
            &stats("S4"),
            1,
            Circumstances::default(),
            Target::new(Seat::SECOND, &[]),
        );
        (shots.hit.needs, shots.hit.again)
    };
    assert_eq!([0, 1, 2, 3, 4, 5].map(|skill| hit(Sixth, skill).0), [7, 6, 5, 4, 3, 2]);
    assert_eq!(
        [6, 10].map(|skill| hit(Sixth, skill)),
        [(2, Again::Needing(6)), (2, Again::Needing(2))]
    );
    assert_eq!(hit(Fourth, 10), (2, Again::Never));
}

/// 6E-3, 6E-4
#[test]
fn a_move_or_a_snap_shot_changes_how_many_shots_there_are_and_what_they_need() {
    let house = HouseRules::default();
    let shots = |gun, sight| {
        let attack = Charts::sixth(&house).shots(
            &stats("BS4"),
            &stats(gun),
            1,
            sight,
            Target::new(Seat::SECOND, &[]),
        );
        (attack.dice > 0).then_some((attack.dice, attack.hit.needs))
    };
    let still = Circumstances::default();
    let (moved, snap) =
        (Circumstances { moved: true, ..still }, Circumstances { snap: true, ..still });
    for (gun, expected) in [
        ("S4 Shots2", [Some((2, 3)), Some((2, 3)), Some((2, 6))]),
        ("S4 Shots2 heavy", [Some((2, 3)), Some((2, 6)), Some((2, 6))]),
        ("S4 Shots4 Salvo2", [Some((4, 3)), Some((2, 3)), Some((4, 6))]),
        ("S4 heavy blast", [Some((1, 1)), None, None]),
        ("S4 ordnance blast", [Some((1, 1)), None, None]),
        ("S4 heavy template", [Some((1, 1)), None, None]),
    ] {
        assert_eq!([still, moved, snap].map(|sight| shots(gun, sight)), expected, "{gun}");
    }
}

/// 4E-9, 6E-3
#[test]
fn the_wound_table_runs_from_2_to_impossible() {
    let house = HouseRules::default();
    let needs = (1..=10).map(|strength| Charts::sixth(&house).to_wound(strength, 6));
    assert_eq!(needs.collect::<Vec<_>>(), [7, 7, 6, 6, 5, 4, 3, 2, 2, 2]);
}

/// 4E-9, 6E-4
#[test]
fn a_blow_needs_3_with_the_higher_skill_and_5_against_more_than_double() {
    let house = HouseRules::default();
    let needs = |against: u8| {
        let enemy = ranks(&format!("WS{against}"));
        let target = Target::new(Seat::SECOND, &enemy);
        Charts::sixth(&house)
            .blows(&ranks("WS3 S3 A1")[0], Stance::default(), target, Posture::default())
            .hit
            .needs
    };
    assert_eq!([0, 2, 3, 6, 7].map(needs), [1, 3, 4, 4, 5]);
}

/// 4E-11, 6E-7
#[test]
fn a_tank_is_harder_to_strike_once_it_has_moved() {
    let (house, tank) = (HouseRules::default(), ranks("Rear10"));
    let needs = |edition| {
        let (charts, target) =
            (Charts::of(edition, &house).unwrap(), Target::new(Seat::SECOND, &tank));
        [Pace::Still, Pace::Slow, Pace::Fast].map(|pace| {
            charts
                .blows(
                    &ranks("WS3 S4 A1")[0],
                    Stance::default(),
                    target,
                    Posture { pace, ..Posture::default() },
                )
                .hit
                .needs
        })
    };
    assert_eq!([needs(Fourth), needs(Sixth)], [[1, 4, 6], [1, 3, 3]]);
}

/// 6E-4
#[test]
fn an_unwieldy_weapon_slows_all_but_monsters_and_walkers() {
    let house = HouseRules::default();
    let steps = ["", "monstrous", "walker"].map(|kind| {
        Charts::sixth(&house).initiative(&stats(&format!("I4 unwieldy {kind}")), Stance::default())
    });
    assert_eq!(steps, [1, 4, 4]);
}

/// 6E-4, 4E-11
#[test]
fn charging_several_units_loses_the_extra_attack_and_the_fury_only_in_6th_edition() {
    let (house, enemy) = (HouseRules::default(), ranks("WS3"));
    let blows = |edition, disordered| {
        let (charts, stance) = (
            Charts::of(edition, &house).unwrap(),
            Stance { charged: true, disordered, ..Stance::default() },
        );
        let line = "5x WS3 S3 I3 A1 two-weapons furious-charge";
        let rank =
            rules::attack::StatLine::read(charts.special_rules(), line, |_| &[]).unwrap().into();
        let attack =
            charts.blows(&rank, stance, Target::new(Seat::SECOND, &enemy), Posture::default());
        (attack.dice, attack.strength, charts.initiative(&rank.stats, stance))
    };
    assert_eq!(
        [blows(Sixth, false), blows(Sixth, true), blows(Fourth, true)],
        [(15, 4, 3), (10, 3, 3), (15, 4, 4)]
    );
}

/// 6E-3
#[test]
fn only_the_best_save_is_taken_and_ap_denies_armour_that_is_no_better() {
    let lost = |ap, cover, save| {
        fire_in(Sixth, in_cover(cover), &format!("S4 AP{ap}"), "T4 Sv3+ Inv5+", &[3, 4, save]).lost
    };
    assert_eq!([lost(4, 6, 3), lost(3, 6, 4), lost(3, 6, 5), lost(3, 4, 4)], [0, 1, 0, 0]);
}

/// 6E-3
#[test]
fn stealth_and_shrouded_add_up_to_2_at_best_and_a_template_ignores_cover() {
    assert_eq!(fire(Sixth, "S4", "T4 stealth shrouded", &[3, 4, 4]).lost, 0);
    assert_eq!(fire_in(Sixth, in_cover(3), "S4", "T4 shrouded", &[3, 4, 1]).lost, 1);
    assert_eq!(fire_in(Sixth, in_cover(3), "2x S4 template", "5x T4 stealth", &[4, 4]).lost, 2);
}

/// 6E-3
#[test]
fn instant_death_takes_every_wound_and_denies_feel_no_pain_but_spares_an_eternal_warrior() {
    assert_eq!(fire(Sixth, "S7", "T4 W3 FNP5+", &[3, 2, 5]).lost, 0);
    assert_eq!(fire(Sixth, "S8", "T4 W3 FNP5+", &[3, 2]).lost, 3);
    assert_eq!(fire(Sixth, "S8", "T4 W3 FNP5+ eternal-warrior", &[3, 2]).lost, 1);
    assert_eq!(fire(Sixth, "S4 instant-death", "T4 W3", &[3, 4]).lost, 3);
}

/// 6E-3
#[test]
fn wounds_are_rolled_against_the_majority_and_saved_by_whoever_is_next() {
    // Three 4s wound T4. The first two models fail on 4s, and the last saves on a 2.
    assert_eq!(fire(Sixth, "3x S4", "2x T4 Sv5+; T9 Sv2+", &[3, 3, 3, 4, 4, 4, 4, 4, 2]).lost, 2);
}

/// 6E-3, 6E-4
#[test]
fn no_die_is_rerolled_twice() {
    assert_eq!(fire(Sixth, "2x S4 twin-linked shred", "5x T4", &[1, 2, 1, 3, 1, 4]).lost, 1);
    assert_eq!(fire(Sixth, "2x S4 reroll-ones", "5x T4", &[1, 2, 1]).lost, 0);
}

/// 6E-7
#[test]
fn a_glancing_hit_takes_a_hull_point_and_only_a_penetrating_one_rolls_for_damage() {
    let tank = "Front12 HP3";
    assert_eq!(fire(Sixth, "S8", tank, &[3, 3]).lost, 0);
    assert_eq!(fire(Sixth, "S8", tank, &[3, 4]).lost, 1);
    assert_eq!(results(fire(Sixth, "S8", tank, &[3, 5, 3])), [Damage::Stunned]);
    assert_eq!(results(fire(Sixth, "S8 AP2", tank, &[3, 5, 3])), [Damage::WeaponLost]);
    assert_eq!(fire(Sixth, "S8 AP1", "Front12 HP3 open-topped", &[3, 5, 3]).lost, 3);
    assert_eq!(fire_in(Sixth, in_cover(4), "S8", tank, &[3, 5, 4]).lost, 0);
}

/// 6E-7
#[test]
fn a_second_immobilisation_costs_another_hull_point() {
    let harm = fire(Sixth, "2x S8", "Front12 HP4", &[3, 3, 5, 5, 5, 5]);
    assert_eq!((harm.lost, harm.crippled.immobilised), (3, true));
}

/// 4E-10
#[test]
fn in_4th_edition_the_kind_of_hit_picks_the_table() {
    use Damage::{Annihilated, Destroyed, Stunned, WeaponLost};
    let (tank, skimming) =
        ("Front12", Circumstances { skimming: true, ..Circumstances::default() });
    assert_eq!(results(fire(Fourth, "S8 AP3", tank, &[3, 4, 4])), [WeaponLost]);
    assert_eq!(results(fire(Fourth, "S8 AP3", tank, &[3, 5, 2])), [Stunned, WeaponLost]);
    assert_eq!(results(fire(Fourth, "S8 AP1", tank, &[3, 4, 4])), [Destroyed]);
    assert_eq!(results(fire(Fourth, "S8", tank, &[3, 6, 4])), [WeaponLost]);
    assert_eq!(results(fire(Fourth, "S8 AP3 ordnance", tank, &[3, 1, 5, 6])), [Annihilated]);
    assert_eq!(results(fire_in(Fourth, skimming, "S8 AP1", tank, &[3, 6, 4])), [WeaponLost]);
    assert_eq!(results(fire_in(Fourth, in_cover(5), "S8 AP3", tank, &[3, 6, 4, 4])), [WeaponLost]);
}

/// 4E-10
#[test]
fn a_second_immobilisation_takes_a_weapon_and_a_third_finds_nothing_left() {
    let immobilised = |times: usize| {
        let faces = [vec![3; times], vec![4; times], vec![5; times]].concat();
        fire(Fourth, &format!("{times}x S8"), "Front12 Guns1", &faces)
    };
    assert_eq!(immobilised(2).crippled, Crippled { immobilised: true, weapons_lost: 1 });
    assert_eq!([2, 3].map(|times| immobilised(times).lost), [0, 1]);
}
