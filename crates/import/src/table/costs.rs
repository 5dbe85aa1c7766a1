//! What each row costs. A price may be for one model or for all, and a total may be the row's own
//! or add up several, so the table's own arithmetic decides.

use army::{Change, Guess, Points};

use super::entry::Entry;
use crate::text::words::is_gear;

/// No model costs less, so a price that is lower for each must be that of one.
const CHEAPEST_MODEL: u32 = 3;
/// Hardly any unit of three models or more costs less.
const CHEAPEST_SQUAD: u32 = 25;

/// What a row costs, with how that was worked out if it is not simply written there.
#[derive(Default)]
pub(super) struct Cost {
    pub(super) points: Option<Points>,
    pub(super) working: Option<String>,
    pub(super) guess: Option<Guess>,
}

/// What a price is the price of.
#[derive(Clone, Copy, PartialEq)]
enum Per {
    Row,
    /// One of several units that are alike.
    Unit,
    Model,
}

impl Per {
    fn times(self, entry: &Entry<'_>) -> u32 {
        match self {
            Self::Row => 1,
            Self::Unit => entry.copies.into(),
            Self::Model => u32::from(entry.copies) * u32::from(entry.models.unwrap_or(1)),
        }
    }

    fn cost(self, entry: &Entry<'_>) -> Option<Points> {
        let extras = entry.extras.share(if self == Self::Row { 1 } else { entry.copies.into() }, 1);
        Some(entry.price?.share(self.times(entry), 1) + extras)
    }

    fn costs(self, entries: &[Entry<'_>]) -> Vec<Points> {
        entries.iter().map(|it| self.cost(it).or(it.total).unwrap_or_default()).collect()
    }
}

/// A cost for each entry. `stated` has the numbers in the table's rows of totals.
pub(super) fn of(entries: &[Entry<'_>], is_headed_each: bool, stated: &[Points]) -> Vec<Cost> {
    let readings = match is_headed_each {
        true => &[Per::Model][..],
        false => &[Per::Unit, Per::Row, Per::Model],
    };
    let has_totals = entries.iter().any(|entry| entry.price.is_some() && entry.total.is_some());
    let is_borne_out = |per: &&Per| match has_totals {
        true => explains_totals(entries, &per.costs(entries)),
        false => stated.contains(&per.costs(entries).into_iter().sum()),
    };
    if let Some(per) = readings.iter().find(is_borne_out) {
        return entries.iter().map(|entry| priced(entry, *per)).collect();
    }
    let per = if is_headed_each || looks_like_each(entries) { Per::Model } else { Per::Unit };
    let cost = |entry: &Entry<'_>| match (entry.total, priced(entry, per)) {
        (Some(total), by_price) => totalled(entry, total, by_price),
        (None, cost) if is_headed_each || per.times(entry) == 1 => cost,
        (None, cost) if per == Per::Unit && entry.copies == 1 => cost,
        (None, cost) => Cost { guess: doubt_price(entry, per), ..cost },
    };
    entries.iter().map(cost).collect()
}

/// Whether every total is its row's cost, or adds up rows: all of them, those so far, or those
/// between it and the total before or after it.
fn explains_totals(entries: &[Entry<'_>], costs: &[Points]) -> bool {
    let sums = costs.iter().scan(Points::ZERO, |sum, cost| {
        *sum = *sum + *cost;
        Some(*sum)
    });
    let before: Vec<_> = [Points::ZERO].into_iter().chain(sums).collect();
    let totals: Vec<_> = (0..).zip(entries).filter_map(|(at, it)| Some((at, it.total?))).collect();
    totals.iter().enumerate().all(|(nth, &(at, total))| {
        let earlier = nth.checked_sub(1).map(|nth| totals[nth]);
        let from = earlier.map_or(0, |(at, _)| at + 1);
        let until = totals.get(nth + 1).map_or(entries.len(), |(at, _)| *at);
        let spans = [at..at + 1, from..at + 1, at..until, 0..entries.len()];
        let runs_on = earlier.is_some_and(|(_, sum)| sum + before[at + 1] - before[from] == total);
        runs_on || spans.into_iter().any(|span| before[span.end] - before[span.start] == total)
    })
}

/// Whether a total or a very low price shows that prices are for one model.
fn looks_like_each(entries: &[Entry<'_>]) -> bool {
    entries.iter().any(|entry| {
        let Some((models, price)) = entry.models.filter(|it| *it > 1).zip(entry.price) else {
            return false;
        };
        let for_squad = if models > 2 && !is_gear(&entry.name) { CHEAPEST_SQUAD } else { 0 };
        let least = Points::whole(for_squad.max(CHEAPEST_MODEL * u32::from(models)));
        price > Points::ZERO
            && entry.total.map_or(price < least, |total| Some(total) >= Per::Model.cost(entry))
    })
}

fn priced(entry: &Entry<'_>, per: Per) -> Cost {
    let (Some(price), Some(points)) = (entry.price, per.cost(entry)) else {
        return Cost { points: entry.total, ..Cost::default() };
    };
    let times = per.times(entry);
    let extras = points - price.share(times, 1);
    let working = match (times, extras == Points::ZERO) {
        (1, true) => None,
        (1, false) => Some(format!("{price} + {extras}")),
        (_, true) => Some(format!("{times} × {price}")),
        (_, false) => Some(format!("{times} × {price} + {extras}")),
    };
    Cost { points: Some(points), working, guess: None }
}

/// A total above the price has upgrades in it. One below may be a slip.
fn totalled(entry: &Entry<'_>, total: Points, by_price: Cost) -> Cost {
    let guess = by_price.points.filter(|points| *points > total).map(|points| {
        let working = by_price.working.map(|it| format!(" ({it})")).unwrap_or_default();
        let question =
            format!("Does {} cost its total of {total}, or {points}{working}?", entry.subject());
        let more = Change::AddPoints { points: points - total };
        Guess::new(question, format!("{total} points")).or(format!("{points} points"), [more])
    });
    Cost { points: Some(total), working: None, guess }
}

fn doubt_price(entry: &Entry<'_>, per: Per) -> Option<Guess> {
    let (price, taken, for_all) = (entry.price?, per.cost(entry)?, Per::Row.cost(entry)?);
    let one = if per == Per::Model { "model" } else { "unit" };
    let question = format!("Is {price} the price of one {one} of {}, or of all?", entry.subject());
    let guess = Guess::new(question, format!("One: {taken} in all"));
    Some(guess.or(format!("{for_all} in all"), [Change::AddPoints { points: for_all - taken }]))
}
