//! The odds of a volley.

use dice::{Chain, Distribution, Seat};
use serde::Serialize;

use super::{
    Counts, Unanswerable, Volley,
    kr::{Remarks, VehicleOdds},
    limits, rolled,
};
use crate::attack::{Charts, Harm, Key, Stats, Target};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShootOdds {
    /// Models removed.
    pub casualties: Counts,
    /// Wounds or Hull Points lost.
    pub wounds: Counts,
    /// What befalls a vehicle in 41kR.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<VehicleOdds>,
    /// In 41kR, the risks to the firers, and what the answer assumes.
    #[serde(flatten)]
    pub remarks: Remarks,
}

/// What a volley does, with no reroll but those of its weapons.
pub fn shoot(charts: Charts<'_>, volley: &Volley) -> Result<ShootOdds, Unanswerable> {
    let target = Target::new(Seat::SECOND, &volley.target);
    let attack = |(gun, count): &(Stats, u16)| {
        let firer = volley.firer.with(Key::Bs, gun.known(Key::Bs).or(volley.firer.known(Key::Bs)));
        charts.shots(&firer, gun, *count, volley.sight)
    };
    let attacks: Vec<_> = volley.guns.iter().map(attack).collect();
    let shots = attacks.iter().map(|attack| attack.most_dice()).sum();
    Unanswerable::unless_within(shots, limits::SHOTS, "shots")?;

    let harm = attacks.iter().fold(Distribution::certain(Harm::default()), |harm, attack| {
        rolled::strengths(*attack).and_then(|attack| {
            let shot = charts.aim(Seat::FIRST, *attack, 0, target).single();
            rolled::repeat(&mut Chain::default(), &harm, *attack, |&harm| {
                Distribution::of(|dice| {
                    let mut targets = [Target { harm, ..target }];
                    charts.resolve(dice, &mut (), &mut [shot], &mut targets)?;
                    Ok(targets[0].harm.lasting())
                })
            })
        })
    });
    Ok(ShootOdds {
        casualties: Counts::of(&harm.map(|&harm| Target { harm, ..target }.casualties())),
        wounds: Counts::of(&harm.map(|harm| harm.lost)),
        vehicle: None,
        remarks: Remarks { assumptions: volley.notes.clone(), ..Remarks::default() },
    })
}
