//! What one of a club's special rules, powers or missions comes to, as exact odds.

use army::Amount;
use dice::{Distribution, Seat};
use effects::{Bolt, Power, RuleId, Working};
use rules::attack::{Charts, Circumstances};
use rules::kr::{self, Blow, Cast};
use rules::odds::{self, Band, Unanswerable, Volley};
use rules::{Edition, HouseRules};

use crate::Subject;

/// One figure, without a rule and with it.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub what: String,
    pub without: f64,
    pub with: f64,
}

/// Who and what the figures of [`special_rule`] are for.
pub const YARDSTICKS: &str = "Each is the mean for ten models of WS3 BS3 S3 T3 and a 5+ save. Their rifles are S4, and \
    stand still at half range. Armoured troops are T4 with a 3+ save. A tank has armour 11, and is shot at with S7.";

const TROOPER: &str = "WS3 BS3 S3 T3 I3 A1 Ld7 Sv5+";
const ARMOURED: &str = "WS4 BS4 S4 T4 I3 A1 Ld8 Sv3+";

/// The figures that a special rule changes. Its needs are taken as met.
pub fn special_rule(house: &HouseRules, edition: Edition, id: RuleId) -> Vec<Comparison> {
    type Figure<'a> = &'a dyn Fn(&str) -> Result<f64, Unanswerable>;
    let charts = Charts::of(edition, house);
    let shots = |firer: &str, gun: &str, target: &str, cover: bool| match charts {
        Some(charts) => {
            let sight =
                Circumstances { close: true, cover: cover.then_some(5), ..Default::default() };
            Ok(odds::shoot(charts, &Volley::read(charts, firer, gun, target, sight)?)?
                .wounds
                .mean())
        }
        None => {
            let cover = if cover { rules::house::Cover::Light } else { Default::default() };
            let volley = odds::kr::Volley::read(
                &house.kr,
                firer,
                gun,
                target,
                odds::kr::Shot { cover, ..Default::default() },
            )?;
            Ok(odds::kr::shoot(&house.kr, &volley)?.wounds.mean())
        }
    };
    // What the chargers lose, and what those whom they charge do.
    let blows = |first: &str, second: &str| match charts {
        Some(charts) => {
            let bands = [
                Band::unit(charts, &format!("10x {first}"), true)?,
                Band::unit(charts, &format!("10x {second}"), false)?,
            ];
            Ok(odds::losses(charts, &house.challenges, &bands)?.map(|it| it.wounds.mean()))
        }
        None => {
            let hits =
                odds::kr::melee(&house.kr, &odds::kr::Bout::read(&house.kr, first, second, true)?);
            Ok::<_, Unanswerable>(
                [hits.second_hits.mean(), hits.first_hits.mean()].map(|it| it * 10.0),
            )
        }
    };
    let (firers, blow) =
        (format!("10x {TROOPER}"), if charts.is_some() { "Kills" } else { "Hits" });
    let (wrecks, cannon, tank) = match charts {
        Some(_) => ("Hull Points off a tank", "2x S7 AP4", "Front11 Side11 HP3"),
        None => ("Tanks destroyed", "2x S7", "Hull: Roll1-6 Front11 Side11"),
    };
    let rifles = |target: &'static str, cover| {
        move |rule: &str| {
            shots(&format!("10x {TROOPER}"), &format!("S4 {rule}"), &format!("40x {target}"), cover)
        }
    };
    let shot_at = |cover| {
        move |rule: &str| {
            shots(&format!("10x {TROOPER}"), "S4", &format!("40x {TROOPER} {rule}"), cover)
        }
    };
    let figures: [(String, Figure<'_>); 10] = [
        ("Rifles' kills of like troops".into(), &rifles(TROOPER, false)),
        ("The same, in cover".into(), &rifles(TROOPER, true)),
        ("Rifles' kills of armoured troops".into(), &rifles(ARMOURED, false)),
        (format!("{wrecks}, to two shots"), &|rule| {
            shots(&firers, &format!("{cannon} {rule}"), tank, false)
        }),
        ("Losses to rifles, in the open".into(), &shot_at(false)),
        ("Losses to rifles, in cover".into(), &shot_at(true)),
        (format!("{blow} on the charge, against like troops"), &|rule| {
            Ok(blows(&format!("{TROOPER} {rule}"), TROOPER)?[1])
        }),
        (format!("{blow} on the charge, against armoured troops"), &|rule| {
            Ok(blows(&format!("{TROOPER} {rule}"), ARMOURED)?[1])
        }),
        (format!("{blow} when it is charged"), &|rule| {
            Ok(blows(TROOPER, &format!("{TROOPER} {rule}"))?[0])
        }),
        (format!("{blow} taken when it is charged"), &|rule| {
            Ok(blows(TROOPER, &format!("{TROOPER} {rule}"))?[1])
        }),
    ];
    let compare = |(what, figure): (String, Figure<'_>)| {
        Some(Comparison { what, without: figure("").ok()?, with: figure(&id).ok()? })
    };
    figures
        .into_iter()
        .filter_map(compare)
        .filter(|it| (it.with - it.without).abs() > 1e-9)
        .collect()
}

/// For each of some Leaderships, the chance that a power is cast, and if it attacks, the mean of
/// its kills in a large squad of T3 with a 5+ save. Nobody nullifies it, and each model may resist.
pub fn power(house: &HouseRules, power: &Power) -> Vec<(u8, f64, Option<f64>)> {
    const HITS: dice::Purpose = dice::Purpose::new("hits", "Hits");
    let kills = |bolt: &Bolt| {
        let amount = |text: &str| Amount::parse(text).unwrap_or(Amount::Fixed(1));
        let hits =
            Distribution::of(|dice| kr::roll_amount(dice, &HITS, Seat::FIRST, amount(&bolt.hits)));
        let blow = Blow::new(bolt.strength, bolt.save_modifier, amount(&bolt.damage));
        hits.mean(|hits| (*hits).into()) * crate::odds::to_fell(&house.kr, blow, 1, Subject::BODY)
    };
    let unresisted = f64::from(kr::resist_needs(&house.kr, None, 0).min(7) - 1) / 6.0;
    let row = |leadership| {
        let cast = Distribution::of(|dice| kr::cast(dice, Seat::FIRST, leadership));
        let [passed, ultimate] =
            [Cast::Passed, Cast::UltimateForce].map(|result| cast.chance(|it| *it == result));
        let attack =
            if let Working::Attack(bolt) = &power.working { Some(kills(bolt)) } else { None };
        (
            leadership,
            passed + ultimate,
            attack.map(|kills| kills * (passed * unresisted + ultimate)),
        )
    };
    (7..=10).map(row).collect()
}

/// A mission's exact odds on the table that rolls it (RE-8, RE-20).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MissionOdds {
    /// The chance that one player rolls it, and that at least one of the two does.
    pub rolled: f64,
    pub in_a_game: f64,
    /// The most VP that it can earn.
    pub ceiling: u8,
    /// The chances that the opponent's mission can earn less than that, and more.
    pub opponent_has_less: f64,
    pub opponent_has_more: f64,
}

pub fn mission(house: &HouseRules, id: RuleId) -> Option<MissionOdds> {
    let ceiling_of = |id: &RuleId| house.missions.get(*id).map(effects::Mission::ceiling);
    let ceiling = ceiling_of(&id)?;
    let both = Distribution::of(|dice| {
        Ok([
            house.engagement.roll_mission(dice, Seat::FIRST)?,
            house.engagement.roll_mission(dice, Seat::SECOND)?,
        ])
    });
    Some(MissionOdds {
        rolled: both.chance(|[own, _]| *own == id),
        in_a_game: both.chance(|both| both.contains(&id)),
        ceiling,
        opponent_has_less: both.chance(|[_, theirs]| ceiling_of(theirs) < Some(ceiling)),
        opponent_has_more: both.chance(|[_, theirs]| ceiling_of(theirs) > Some(ceiling)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// RE-8, RE-20
    #[test]
    fn a_missions_odds_are_those_of_its_scores_on_the_table() {
        let house = HouseRules::default();
        let on_a_seven = house.engagement.missions[5];
        let odds = mission(&house, on_a_seven).unwrap();
        assert!((odds.rolled - 6.0 / 36.0).abs() < 1e-12);
        assert!((odds.in_a_game - 11.0 / 36.0).abs() < 1e-12);
        let level = house.with_settings(&["engagement.single_objective=8".to_owned()]).unwrap();
        let odds = mission(&level, on_a_seven).unwrap();
        assert_eq!((odds.ceiling, odds.opponent_has_less, odds.opponent_has_more), (8, 0.0, 0.0));
    }
}
