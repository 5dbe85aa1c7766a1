//! What each of two whole units loses in one round of a Combat, with no challenge.

use super::tested;
use super::{Band, Counts, Unanswerable, exchange::Exchange};
use crate::attack::Target;
use crate::{
    attack::{Charts, Harm, Part, Side},
    counts::LossCounts,
    house::Challenges,
};
use dice::Seat;

/// By side, from the blows alone. A vehicle that is no walker is taken to have stood still.
pub fn losses(
    charts: Charts<'_>,
    house: &Challenges,
    bands: &[Band; 2],
) -> Result<[LossCounts; 2], Unanswerable> {
    let ways = Band::tested(charts, bands, true)?;
    let harm = tested::mixed(ways.iter().map(|(bands, chance)| {
        let mut exchange = Exchange::new(charts, house, bands, None, [Part::Everyone; 2])?;
        Ok((exchange.round([Harm::default(); 2])?, *chance))
    }))?;
    let target =
        |side: Side, harm| Target { harm, ..Target::new(Seat::BOTH[side], &bands[side].ranks) };
    Ok(Side::BOTH.map(|side| LossCounts {
        casualties: Counts::of(&harm.map(|harm| target(side, harm[side]).casualties())),
        wounds: Counts::of(&harm.map(|harm| harm[side].lost)),
    }))
}
