//! What each of two whole units loses in one round of a Combat, with no challenge.

use super::{Band, Counts, Unanswerable, exchange::Exchange};
use crate::{
    attack::{Charts, Harm, Part, Side},
    counts::LossCounts,
    house::Challenges,
};

/// By side, from the blows alone. A vehicle that is no walker is taken to have stood still.
pub fn losses(
    charts: Charts<'_>,
    house: &Challenges,
    bands: &[Band; 2],
) -> Result<[LossCounts; 2], Unanswerable> {
    let mut exchange = Exchange::new(charts, house, bands, None, [Part::Everyone; 2])?;
    let harm = exchange.round([Harm::default(); 2], bands.each_ref().map(|band| band.stance))?;
    Ok(Side::BOTH.map(|side| LossCounts {
        casualties: Counts::of(&harm.map(|harm| exchange.target(side, harm[side]).casualties())),
        wounds: Counts::of(&harm.map(|harm| harm[side].lost)),
    }))
}
