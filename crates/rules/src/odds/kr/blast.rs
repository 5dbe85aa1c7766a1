//! How many models one blast hits, on target and after a miss.

use board::{Hour, Inches};
use dice::{Distribution, Seat};
use effects::Defence;
use field::InRanks;

use crate::{
    house::Kr,
    kr::{Stray, partly_hit},
};

/// The radii that a blast may be taken to have, in tenths of an inch.
const RADII: [u8; 12] = [5, 10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60];

/// The models that one blast hits.
#[derive(Clone, Debug)]
pub struct Spread {
    pub on_target: Distribution<u16>,
    /// After it has missed and scattered.
    pub astray: Distribution<u16>,
}

impl Spread {
    /// A blast with a radius in tenths of an inch, fired from a range.
    pub fn of(rules: &Kr, target: &InRanks, radius: u8, range: Inches) -> Self {
        Self::covering(rules, target, radius, range, None)
    }

    /// The same, for one that may be known to hit so many `models` on target, and never more.
    pub(super) fn covering(
        rules: &Kr,
        target: &InRanks,
        radius: u8,
        range: Inches,
        models: Option<u16>,
    ) -> Self {
        let hit = |drift| match (models, drift) {
            (None, _) => caught(rules, target, radius, drift),
            (Some(models), None | Some((_, 0))) => Distribution::certain(models),
            (Some(models), _) => caught(rules, target, radius, drift).map(|it| models.min(*it)),
        };
        let astray = strays(range).and_then(|stray| match *stray {
            Stray::Lands(drift) => hit(drift),
            Stray::Detonates | Stray::Dud => Distribution::certain(0),
        });
        Self { on_target: hit(None), astray }
    }
}

/// The radius, in half inches, that comes nearest to hitting so many models.
pub(super) fn radius_covering(rules: &Kr, target: &InRanks, models: u16) -> u8 {
    let off_by = |radius: &u8| {
        let mean = caught(rules, target, *radius, None).mean(|hits| (*hits).into());
        ((mean - f64::from(models)).abs() * 100.0).round() as u32
    };
    RADII.into_iter().min_by_key(off_by).unwrap_or(RADII[0])
}

pub(super) fn strays(range: Inches) -> Distribution<Stray> {
    Distribution::of(|dice| Stray::roll(dice, Seat::FIRST, range))
}

fn caught(
    rules: &Kr,
    target: &InRanks,
    radius: u8,
    drift: Option<(Hour, u8)>,
) -> Distribution<u16> {
    let [wholly, partly] = target.covered(radius, drift);
    Distribution::of(|dice| {
        Ok(wholly + partly_hit(dice, rules, Seat::FIRST, partly, Defence::default())?)
    })
}
