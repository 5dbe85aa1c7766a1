//! The odds of a volley.

use dice::{Chain, Distribution, Seat};
use serde::Serialize;

use super::{Counts, Unanswerable, Volley, kr::VehicleOdds, limits};
use crate::attack::{Charts, Harm, Target};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShootOdds {
    /// Models removed.
    pub casualties: Counts,
    /// Wounds or Hull Points lost.
    pub wounds: Counts,
    /// What befalls a vehicle in 41kR.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vehicle: Option<VehicleOdds>,
}

/// What a volley does, with no reroll but those of its weapons.
pub fn shoot(charts: Charts<'_>, volley: &Volley) -> Result<ShootOdds, Unanswerable> {
    let target = Target::new(Seat::SECOND, &volley.target);
    let aim = |(gun, count): &(_, u16)| {
        charts.aim(Seat::FIRST, charts.shots(&volley.firer, gun, *count, volley.sight), 0, target)
    };
    let batches: Vec<_> = volley.guns.iter().map(aim).collect();
    let shots = batches.iter().map(|batch| u32::from(batch.attack.dice)).sum();
    Unanswerable::unless_within(shots, limits::SHOTS, "shots")?;

    let harm = batches.iter().fold(Distribution::certain(Harm::default()), |harm, batch| {
        Chain::default().repeat(&harm, batch.attack.dice.into(), |&harm| {
            Distribution::of(|dice| {
                let mut targets = [Target { harm, ..target }];
                charts.resolve(dice, &mut (), &mut [batch.single()], &mut targets)?;
                Ok(targets[0].harm.lasting())
            })
        })
    });
    Ok(ShootOdds {
        casualties: Counts::of(&harm.map(|&harm| Target { harm, ..target }.casualties())),
        wounds: Counts::of(&harm.map(|harm| harm.lost)),
        vehicle: None,
    })
}
