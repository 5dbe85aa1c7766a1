//! The odds of a Duel to the death.

use super::tested;
use crate::attack::Target;
use dice::Distribution;
use dice::Seat;
use serde::Serialize;

use super::{Band, Unanswerable, exchange::Exchange};
use crate::{
    HouseRules,
    attack::{Charts, Contest, Harm, Part, Side},
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct DuelOdds {
    pub first_wins: f64,
    pub second_wins: f64,
    pub both_fall: f64,
    /// The chance that they come to where neither can hurt the other.
    pub endless: f64,
}

impl DuelOdds {
    /// Each chance with its label. That it is endless is left out unless it can be.
    pub fn rows(&self) -> Vec<(&'static str, f64)> {
        let endless =
            (self.endless > 0.0).then_some(("Endless: neither can hurt the other", self.endless));
        let ends = [
            ("The first wins", self.first_wins),
            ("The second wins", self.second_wins),
            ("Both fall", self.both_fall),
        ];
        ends.into_iter().chain(endless).collect()
    }
}

/// How a Duel ends if nobody piles in (CH-15). The stances hold for its first round only.
pub fn duel(house: &HouseRules, bands: &[Band; 2]) -> Result<DuelOdds, Unanswerable> {
    let (charts, parts) = (Charts::sixth(house), [Part::Champion; 2]);
    let rounds = |first| {
        let ways = Band::tested(charts, bands, first)?.into_iter();
        let exchange =
            |bands| Exchange::new(charts, &house.challenges, &bands, Some(Contest::Duel), parts);
        ways.map(|(bands, chance)| Ok((exchange(bands)?, chance)))
            .collect::<Result<Vec<_>, Unanswerable>>()
    };
    let fight = |ways: &mut [(Exchange<'_>, f64)], harm| {
        tested::mixed(
            ways.iter_mut().map(|(exchange, chance)| Ok((exchange.round(harm)?, *chance))),
        )
    };
    let champions = bands.each_ref().map(|band| Vec::from_iter(band.part(Part::Champion)));
    let alive = |harm: &[Harm; 2]| {
        Side::BOTH.map(|side| {
            Target { harm: harm[side], ..Target::new(Seat::FIRST, &champions[side]) }
                .front()
                .is_some()
        })
    };
    let (opening, mut later) = (fight(&mut rounds(true)?, Default::default())?, rounds(false)?);
    let ends = opening.settle(|harm| match alive(harm) {
        [true, true] => fight(&mut later, *harm),
        _ => Ok(Distribution::certain(*harm)),
    })?;
    let chance = |standing| ends.chance(|harm| alive(harm) == standing);
    Ok(DuelOdds {
        first_wins: chance([true, false]),
        second_wins: chance([false, true]),
        both_fall: chance([false, false]),
        endless: chance([true, true]),
    })
}
