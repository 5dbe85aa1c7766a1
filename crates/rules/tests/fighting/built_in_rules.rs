//! What the built-in special rules of 4th and 6th edition do, as exact chances.

use dice::{Distribution, Seat};
use rules::attack::{Charts, Circumstances, Dealt, Harm, Posture, Rank, Stance, StatLine, Target};
use rules::house::Damage;
use rules::odds::{self, Band, ShootOdds, Volley};
use rules::{Edition, HouseRules};

use crate::assert_close;
use Edition::{Fourth, Sixth};

const MARINE: &str = "T4 Sv3+";
const FORTRESS: &str = "Front14 Side14 Rear14 HP4";
const CLOSE: Circumstances = Circumstances {
    close: true,
    moved: false,
    snap: false,
    overwatch: false,
    cover: None,
    facing: rules::attack::Facing::Front,
    skimming: false,
    first_turn: false,
};

fn shoot(edition: Edition, firers: &str, guns: &str, target: &str) -> ShootOdds {
    let house = HouseRules::default();
    let charts = Charts::of(edition, &house).unwrap();
    odds::shoot(charts, &Volley::read(charts, firers, guns, target, CLOSE).unwrap()).unwrap()
}

fn rank(charts: Charts<'_>, line: &str) -> Rank {
    StatLine::read(charts.special_rules(), line, |_| &[]).unwrap().into()
}

/// The hits, wounds and glances of some attacks, their harm, and whether the target is destroyed.
struct Outcomes(Distribution<([u16; 3], Harm, bool)>);

impl Outcomes {
    fn of(charts: Charts<'_>, attacks: &[rules::attack::Attack], target: Target<'_>) -> Self {
        let batches: Vec<_> =
            attacks.iter().map(|it| charts.aim(Seat::FIRST, *it, 0, target)).collect();
        Self(Distribution::of(|dice| {
            let mut targets = [target];
            let dealt = charts.resolve(dice, &mut (), &batches, &mut targets)?;
            let sum = |part: fn(&Dealt) -> u16| dealt.iter().map(part).sum();
            let counts =
                [sum(|it| it.hits), sum(|it| it.wounds), sum(|it| it.waiting[1] + it.waiting[3])];
            Ok((counts, targets[0].harm, targets[0].front().is_none()))
        }))
    }

    /// One shot that has hit.
    fn of_a_hit(edition: Edition, gun: &str, target: &str) -> Self {
        let house = HouseRules::default();
        let charts = Charts::of(edition, &house).unwrap();
        let ([firer, gun], ranks) =
            (["BS4", gun].map(|it| rank(charts, it).stats), [rank(charts, target)]);
        let target = Target::new(Seat::SECOND, &ranks);
        let mut attack = charts.shots(&firer, &gun, 1, CLOSE, target);
        attack.hit.needs = 1;
        Self::of(charts, &[attack], target)
    }

    /// The attacks of some models at one Initiative step.
    fn of_blows(edition: Edition, step: u8, models: &str, stance: Stance, target: &str) -> Self {
        let house = HouseRules::default();
        let charts = Charts::of(edition, &house).unwrap();
        let ranks = [rank(charts, target)];
        let target = Target::new(Seat::SECOND, &ranks);
        Self::of(
            charts,
            &charts.attacks_at(step, &rank(charts, models), stance, target, Posture::default()),
            target,
        )
    }

    fn hits(&self) -> f64 {
        self.0.mean(|([hits, ..], ..)| (*hits).into())
    }

    fn wounds_for_a_hit(&self) -> f64 {
        self.0.mean(|([_, wounds, _], ..)| (*wounds).into()) / self.hits()
    }

    /// Of each hit on a vehicle.
    fn assert_glances_and_penetrates(&self, glances: f64, penetrates: f64) {
        let found = self.0.mean(|([.., glances], ..)| (*glances).into()) / self.hits();
        assert_close(found, glances);
        assert_close(self.wounds_for_a_hit() - found, penetrates);
    }

    fn destroyed(&self) -> f64 {
        self.0.chance(|(.., is_dead)| *is_dead)
    }
}

fn standing(edition: Edition, models: &str, target: &str) -> Outcomes {
    Outcomes::of_blows(edition, 4, models, Stance::default(), target)
}

const CHARGING: Stance = Stance {
    charged: true,
    disordered: false,
    through_cover: false,
    was_charged: false,
    is_fresh: true,
    outnumbered: false,
    outnumbering: false,
    first_turn: false,
};

/// 4E-9, 4E-10, 6E-3, 6E-7
#[test]
fn rending() {
    let gun = "S6 AP4 rending";
    assert_close(shoot(Sixth, "BS4", gun, MARINE).casualties.mean(), 7.0 / 27.0);
    assert_close(shoot(Fourth, "BS4", gun, MARINE).casualties.mean(), 11.0 / 36.0);
    Outcomes::of_a_hit(Sixth, gun, FORTRESS).assert_glances_and_penetrates(1.0 / 18.0, 1.0 / 18.0);
    Outcomes::of_a_hit(Fourth, gun, FORTRESS).assert_glances_and_penetrates(1.0 / 36.0, 1.0 / 9.0);
}

/// 4E-9, 6E-4
#[test]
fn poisoned() {
    for (edition, strength, wounds) in
        [(Sixth, 3, 0.5), (Sixth, 4, 0.75), (Fourth, 3, 0.5), (Fourth, 4, 0.5), (Fourth, 6, 0.5)]
    {
        let blows = standing(edition, &format!("WS4 S{strength} I4 A1 poisoned4+"), "WS4 T4");
        assert_close(blows.wounds_for_a_hit(), wounds);
    }
    assert_close(shoot(Sixth, "BS3", "S1 poisoned", "T9").casualties.mean(), 0.25);
    assert_close(shoot(Sixth, "BS3", "S1 poisoned2+", "T9").casualties.mean(), 5.0 / 12.0);
}

/// 4E-9, 6E-3
#[test]
fn sniper() {
    assert_close(shoot(Sixth, "BS4", "AP6 sniper", MARINE).casualties.mean(), 5.0 / 27.0);
    assert_close(shoot(Fourth, "BS4", "AP6 sniper", MARINE).casualties.mean(), 5.0 / 36.0);
    Outcomes::of_a_hit(Fourth, "AP6 sniper", "Front10 HP1")
        .assert_glances_and_penetrates(3.0 / 36.0, 3.0 / 36.0);
}

/// 4E-9, 6E-3
#[test]
fn gets_hot() {
    let dies = |edition, firer, gun| {
        shoot(edition, firer, gun, MARINE).remarks.firers_lost.map_or(0.0, |it| it.chance)
    };
    assert_close(dies(Sixth, "BS4 Sv3+", "S7 AP2 rapid-fire gets-hot"), 35.0 / 324.0);
    assert_close(dies(Fourth, "BS4 Sv3+", "S7 AP2 rapid-fire gets-hot"), 17.0 / 81.0);
    assert_close(dies(Sixth, "BS4", "S7 gets-hot twin-linked"), 1.0 / 3.0 / 6.0);
    assert_close(dies(Sixth, "BS4 vehicle HP1", "S7 gets-hot"), 1.0 / 12.0);
    assert_close(dies(Fourth, "BS4 vehicle HP1", "S7 gets-hot"), 0.0);
    assert_close(
        shoot(Sixth, "BS4", "3x S7 AP2 blast gets-hot", "9x T4").casualties.mean(),
        3.0 * 25.0 / 36.0,
    );
}

/// 4E-9, 6E-4
#[test]
fn master_crafted() {
    for edition in [Fourth, Sixth] {
        let blows = standing(edition, "WS4 S4 I4 A3 master-crafted", "5x WS4 T4");
        assert_close(blows.hits(), 31.0 / 16.0);
        assert_close(blows.0.chance(|([hits, ..], ..)| *hits == 3), 5.0 / 16.0);
        assert_close(
            standing(edition, "2x WS4 S4 I4 A3 master-crafted", "WS4 T4").hits(),
            31.0 / 8.0,
        );
    }
    assert_close(
        shoot(Sixth, "2x BS3", "S4 Shots3 master-crafted", "9x T4").casualties.mean(),
        31.0 / 16.0,
    );
}

/// 4E-10, 6E-7
#[test]
fn lance() {
    for (edition, destroyed) in [(Sixth, 1.0 / 9.0), (Fourth, 7.0 / 36.0)] {
        let hit = Outcomes::of_a_hit(edition, "S8 AP2 lance", FORTRESS);
        hit.assert_glances_and_penetrates(1.0 / 6.0, 1.0 / 3.0);
        assert_close(hit.destroyed(), destroyed);
    }
}

/// 4E-10, 6E-7
#[test]
fn melta() {
    let cases =
        [(Sixth, 5.0 / 36.0, 7.0 / 12.0, 7.0 / 24.0), (Fourth, 0.0, 13.0 / 18.0, 13.0 / 36.0)];
    for (edition, glances, penetrates, destroyed) in cases {
        let hit = Outcomes::of_a_hit(edition, "S8 AP1 melta", FORTRESS);
        hit.assert_glances_and_penetrates(glances, penetrates);
        assert_close(hit.destroyed(), destroyed);
    }
}

/// 4E-10, 6E-7
#[test]
fn gauss_and_haywire() {
    for edition in [Fourth, Sixth] {
        Outcomes::of_a_hit(edition, "S4 AP5 gauss", FORTRESS)
            .assert_glances_and_penetrates(1.0 / 6.0, 0.0);
        let hit = Outcomes::of_a_hit(edition, "S2 haywire", FORTRESS);
        hit.assert_glances_and_penetrates(4.0 / 6.0, 1.0 / 6.0);
        assert_close(
            hit.0.chance(|(_, harm, _)| harm.results().any(|it| it == Damage::Explodes)),
            1.0 / 36.0,
        );
    }
    assert_close(shoot(Sixth, "BS4", "S4 AP5 gauss", FORTRESS).wounds.mean(), 1.0 / 9.0);
    assert_close(
        shoot(Sixth, "BS4", "S4 AP5 Shots4 gauss", FORTRESS).wounds.0[3..].iter().sum(),
        11.0 / 2187.0,
    );
}

/// 4E-10, 6E-7
#[test]
fn smash() {
    let (monster, tank) = ("WS4 S6 I4 A4 monstrous", "Front12 Side12 Rear12 HP9");
    standing(Sixth, &format!("{monster} smash"), tank)
        .assert_glances_and_penetrates(1.0 / 6.0, 0.0);
    let smashing = standing(Sixth, &format!("{monster} smash-attack"), tank);
    assert_close(smashing.hits(), 2.0);
    smashing.assert_glances_and_penetrates(1.0 / 18.0, 8.0 / 9.0);
    standing(Fourth, monster, tank).assert_glances_and_penetrates(5.0 / 36.0, 7.0 / 12.0);
}

/// 6E-4
#[test]
fn hammer_of_wrath() {
    let kills = |bikers: &str, stance| {
        let line = format!("{bikers} WS4 S8 BaseS4 AP2 I4 A1 hammer-of-wrath");
        Outcomes::of_blows(Sixth, 10, &line, stance, "9x WS4 T4 Sv6+")
            .0
            .chance(|(_, harm, _)| harm.lost > 0)
    };
    assert_close(kills("1x", CHARGING), 5.0 / 12.0);
    assert_close(kills("3x", CHARGING), 1385.0 / 1728.0);
    assert_close(kills("3x", Stance::default()), 0.0);
}

/// 4E-9, 6E-3. Each is one shot at BS3, which hits half of the time.
#[test]
fn rules_that_change_what_a_shot_does() {
    let cases = [
        (Sixth, "S4 tesla", "9x T4", (1.0 / 2.0 + 2.0 / 6.0) / 2.0),
        (Sixth, "S1 fleshbane", "T8", 5.0 / 12.0),
        (Sixth, "AP2 graviton", "T9 Sv2+", 5.0 / 12.0),
        (Sixth, "AP2 graviton", "T1", 1.0 / 12.0),
        (Sixth, "AP2 graviton", FORTRESS, 1.0 / 12.0),
        (Sixth, "S4 bladestorm", "T4 Sv2+", (2.0 / 36.0 + 1.0 / 6.0) / 2.0),
        (Fourth, "S3 gauss", "T9", 1.0 / 12.0),
        (Sixth, "S4 skyfire", "T4", 1.0 / 12.0),
        (Sixth, "S4 skyfire interceptor", "T4", 0.25),
        (Sixth, "S4 skyfire", "T4 skimmer", 0.25),
        (Sixth, "S4 monster-hunter", "T4 monstrous", 3.0 / 8.0),
        (Sixth, "S4 preferred-enemy", "T4", 49.0 / 144.0),
        (Sixth, "S4 strafing-run", "T4", 1.0 / 3.0),
        (Sixth, "S4 template twin-linked", "T4", 0.75),
        (Sixth, "S4 blast", "T4 W3 swarms", 1.0),
        (Sixth, "S4 AP1", "T4 daemon", 1.0 / 6.0),
        (Sixth, "S4 AP3", "T4 terminator-armour", 1.0 / 24.0),
        (Sixth, "S4 AP2", "T4 storm-shield", 1.0 / 12.0),
        (Fourth, "S4 AP2", "T4 storm-shield", 0.25),
        (Sixth, "S4", "T4 feel-no-pain", 1.0 / 6.0),
        (Fourth, "S4", "T4 feel-no-pain", 1.0 / 8.0),
        (Sixth, "S4", "T4 feel-no-pain6+", 5.0 / 24.0),
        (Sixth, "S4", "T4 jink", 1.0 / 6.0),
        (Sixth, "S4", "T4 jink?", 0.25),
        (Sixth, "S4", "T4 jink-flat-out stealth", 1.0 / 12.0),
        (Fourth, "S4 AP1", "T4 Sv3+ turbo-boosters", 1.0 / 12.0),
        (Sixth, "S4", "T4; T4 shrouded", 1.0 / 6.0),
        (Sixth, "S4 barrage blast", "Front14 Side10 HP9 smoke-launchers", 1.0 / 6.0 * 2.0 / 3.0),
    ];
    for (edition, gun, target, wounds) in cases {
        let found = shoot(edition, "BS3", gun, target).wounds.mean();
        assert!(
            (found - wounds).abs() < 1e-9,
            "{edition}: {gun} at {target}: {found}, not {wounds}"
        );
    }
}

/// 4E-11, 6E-4. Each attack hits half of the time, unless a rule says otherwise.
#[test]
fn rules_that_change_how_many_blows_hit() {
    let cases = [
        (Sixth, "rage", 1.5),
        (Sixth, "hatred", 1.5),
        (Sixth, "two-weapons storm-shield", 1.0),
        (Fourth, "true-grit", 1.0),
        (Fourth, "slow-and-purposeful", 0.5),
        (Fourth, "preferred-enemy", 4.0 / 3.0),
    ];
    for (edition, rule, hits) in cases {
        let blows =
            Outcomes::of_blows(edition, 4, &format!("WS4 S4 I4 A1 {rule}"), CHARGING, "9x WS4 T4");
        assert!((blows.hits() - hits).abs() < 1e-9, "{rule}: {}", blows.hits());
    }
}

/// 6E-4. Leadership 7 passes 21 times in 36.
#[test]
fn the_odds_of_a_round_count_the_tests_that_rules_take() {
    let house = HouseRules::default();
    let charts = Charts::sixth(&house);
    let lost = |first: &str, second: &str| {
        let bands = [(first, true), (second, false)]
            .map(|(line, charged)| Band::unit(charts, line, charged).unwrap());
        odds::losses(charts, &house.challenges, &bands).unwrap()[0].wounds.mean()
    };
    let (ogre, guard) = ("WS4 S1 T4 W9 I1 A0 Ld7", "WS5 S4 T10 I4 A1 Ld7");
    let passes = 21.0 / 36.0;
    assert_close(lost(ogre, &format!("{guard} counter-attack")), (1.0 + passes) / 3.0);
    assert_close(
        lost(&format!("{ogre} fear"), guard),
        (passes * 2.0 / 3.0 + (1.0 - passes) / 3.0) / 2.0,
    );
    assert_close(lost(&format!("{ogre} fear"), &format!("{guard} no-fear")), 1.0 / 3.0);
    assert_close(lost(&format!("2x {ogre}"), &format!("{guard} rampage")), 3.0 / 3.0);
}

/// 6E-3. The wounds that ignore armour come last, when the armoured model may be next in line.
#[test]
fn pools_of_wounds_are_taken_in_turn() {
    let odds = shoot(Sixth, "BS4", "2x S4 blast bladestorm", "T4; T4 Sv2+");
    let (plain, six) = (1.0 / 3.0, 1.0 / 6.0);
    assert_close(odds.casualties.0[2], plain * plain / 6.0 + 2.0 * plain * six + six * six);
}

#[test]
fn a_rule_that_an_edition_lacks_is_accepted_and_the_answer_says_so() {
    let odds = shoot(Fourth, "BS3", "S4 tesla", "T4");
    assert_close(odds.casualties.mean(), 0.25);
    assert!(odds.notes().concat().contains("Tesla does nothing in this edition."));
}
