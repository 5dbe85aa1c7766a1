//! The odds of a volley.

use std::collections::BTreeMap;

use dice::{Distribution, Seat};
use effects::RuleSet;
use serde::Serialize;

use super::attack::{AtStake, Dealing};
use super::kr::{Remarks, Risk, VehicleOdds};
use super::{Counts, Unanswerable, Volley, limits, rolled, tested};
use crate::attack::{Attack, Charts, Harm, Key, Occasion, Stats, Target};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShootOdds {
    /// Models removed.
    pub casualties: Counts,
    /// Wounds or Hull Points lost.
    pub wounds: Counts,
    /// What befalls a vehicle in 41kR.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<VehicleOdds>,
    /// The risks to the firers, and what the answer assumes.
    #[serde(flatten)]
    pub remarks: Remarks,
}

/// The most shots that one gun can have if it may overheat.
const MOST_HOT_SHOTS: u32 = 12;

/// What a volley does, with no reroll but those of its weapons.
pub fn shoot(charts: Charts<'_>, volley: &Volley) -> Result<ShootOdds, Unanswerable> {
    let of_guns = volley.guns.iter().map(|(gun, _)| gun.rules).collect();
    let firers = tested::tests(charts, &[volley.firer], of_guns, Occasion::SHOOTING)?;
    let targets = tested::ranks(charts, &volley.target, RuleSet::default(), Occasion::BEING_SHOT)?;
    let target = Target::new(Seat::SECOND, &volley.target);

    let ways = firers.iter().flat_map(|firers| targets.iter().map(move |target| (firers, target)));
    let harm = tested::mixed(ways.map(|((open, one), (ranks, other))| {
        let target = Target::new(Seat::SECOND, ranks);
        Ok((harm(charts, &volley.attacks(charts, open, target), target)?, one * other))
    }))?;
    let mut risks = [Risk::default(); 2];
    for (open, chance) in firers.iter() {
        let given = risks_to_firers(charts, &volley.attacks(charts, open, target), target)?;
        for (risk, given) in risks.iter_mut().zip(given.map(Option::unwrap_or_default)) {
            *risk = Risk {
                chance: risk.chance + chance * given.chance,
                mean: risk.mean + chance * given.mean,
            };
        }
    }
    let [overheats, firers_lost] = risks.map(|risk| (risk.mean > 0.0).then_some(risk));
    Ok(ShootOdds {
        casualties: Counts::of(&harm.map(|&harm| Target { harm, ..target }.casualties())),
        wounds: Counts::of(&harm.map(|harm| harm.lost)),
        vehicle: None,
        remarks: Remarks {
            overheats,
            firers_lost,
            assumptions: volley.notes.clone(),
            ..Remarks::default()
        },
    })
}

impl Volley {
    /// Its shots, once the gates that some words name have opened.
    pub fn attacks(&self, charts: Charts<'_>, open: &[String], target: Target<'_>) -> Vec<Attack> {
        let attack = |(gun, count): &(Stats, u16)| {
            let firer = self.firer.with(Key::Bs, gun.known(Key::Bs).or(self.firer.known(Key::Bs)));
            let [firer, gun] = [firer, *gun].map(|stats| charts.with_open(stats, open));
            charts.shots(&firer, &gun, *count, self.sight, target).apart()
        };
        self.guns.iter().flat_map(attack).collect()
    }
}

fn harm(
    charts: Charts<'_>,
    attacks: &[Attack],
    target: Target<'_>,
) -> Result<Distribution<Harm>, Unanswerable> {
    let shots = attacks.iter().map(|attack| attack.most_dice()).sum();
    Unanswerable::unless_within(shots, limits::SHOTS, "shots")?;
    let (mut states, mut kinds) = (Distribution::certain(AtStake::default()), BTreeMap::new());
    for attack in attacks {
        states = tested::mixed(rolled::strengths(*attack).iter().map(|(attack, chance)| {
            let batch = charts.aim(Seat::FIRST, *attack, 0, target);
            let kind = kinds
                .entry(batch.single())
                .or_insert_with(|| Dealing::new(charts, batch, target, false));
            Ok((kind.deal(charts, batch, target, states.clone())?, chance))
        }))?;
    }
    Ok(states.map(|state| state.harm))
}

/// How often the guns overheat, and how many of their firers die of it.
fn risks_to_firers(
    charts: Charts<'_>,
    attacks: &[Attack],
    target: Target<'_>,
) -> Result<[Option<Risk>; 2], Unanswerable> {
    let mut guns = Vec::new();
    for attack in attacks.iter().filter(|attack| attack.can_overheat()) {
        let batch = charts.aim(Seat::FIRST, *attack, 0, target).harmless();
        let (one, times) = match attack.by_model().next().filter(|_| attack.models > 0) {
            Some(own) => (batch.of(own), attack.models),
            None => (batch.single(), attack.dice),
        };
        let rolled = if one.attack.hit.needs > 1 { one.attack.most_dice() } else { 0 };
        Unanswerable::unless_within(rolled, MOST_HOT_SHOTS, "shots from a gun that overheats")?;
        let dealt = Distribution::of(|dice| {
            let one = one.of(one.attack.settle_dice(dice, Seat::FIRST)?);
            let dealt = charts.roll_attacks(dice, &mut (), &[one])?[0];
            Ok([dealt.overheats, dealt.firers_lost])
        });
        guns.push((dealt, u32::from(times)));
    }
    Ok([0, 1]
        .map(|at| Risk::of(guns.iter().map(|(dealt, times)| (dealt.map(|it| it[at]), *times)))))
}
