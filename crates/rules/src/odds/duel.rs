//! The odds of a Duel to the death.

use dice::Distribution;
use serde::Serialize;

use super::{Band, Unanswerable, exchange::Exchange};
use crate::{
    HouseRules,
    attack::{Charts, Contest, Harm, Part, Side, Stance},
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
    let mut exchange = Exchange::new(charts, &house.challenges, bands, Some(Contest::Duel), parts)?;
    let alive = |exchange: &Exchange<'_>, harm: &[Harm; 2]| {
        Side::BOTH.map(|side| exchange.target(side, harm[side]).front().is_some())
    };
    let opening = exchange.round(Default::default(), bands.each_ref().map(|band| band.stance))?;
    let ends = opening.settle(|harm| match alive(&exchange, harm) {
        [true, true] => exchange.round(*harm, [Stance::default(); 2]),
        _ => Ok(Distribution::certain(*harm)),
    })?;
    let chance = |standing| ends.chance(|harm| alive(&exchange, harm) == standing);
    Ok(DuelOdds {
        first_wins: chance([true, false]),
        second_wins: chance([false, true]),
        both_fall: chance([false, false]),
        endless: chance([true, true]),
    })
}
