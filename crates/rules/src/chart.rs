//! MR-1: whether some cards make a legal detachment.

use std::{collections::BTreeSet, fmt};

use army::{Card, Category, Detachment, Force, Points, Roster};
use derive_more::Display;
use serde::{Deserialize, Serialize};

use crate::{
    Edition, HouseRules,
    house::{Chart, Span},
};

/// The points and slots that a force must keep within.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub(crate) points: Points,
    primary: &'a Chart,
    /// Without one, allies count against the primary chart.
    allied: Option<&'a Chart>,
    /// How many times over each chart may be taken.
    pub(crate) detachments: usize,
}

/// A slot of one chart.
#[derive(Clone, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[display("{}{category}", if *allied { "allied " } else { "" })]
pub struct Slot {
    pub(crate) allied: bool,
    pub(crate) category: Category,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Cost {
        cost: Points,
        limit: Points,
    },
    Count {
        slot: Slot,
        count: usize,
        span: Span,
    },
    /// A sentence, in a game that began in format 1. No rule makes one.
    Written(String),
}

impl<'a> Limits<'a> {
    pub(crate) fn new(edition: Edition, points: Points, house: &'a HouseRules) -> Self {
        let sixth = &house.sixth;
        if edition != Edition::Sixth {
            return Self { points, primary: &house.fourth.chart, allied: None, detachments: 1 };
        }
        let detachments = if points.floor() >= sixth.second_detachment_points { 2 } else { 1 };
        Self { points, primary: &sixth.chart, allied: Some(&sixth.allied_chart), detachments }
    }

    pub(crate) fn slot(&self, card: &Card) -> Slot {
        let allied = self.allied.is_some() && card.detachment == Detachment::Allied;
        Slot { allied, category: card.category.clone() }
    }

    /// What one detachment takes of a slot. One that is not on the chart takes nothing.
    pub(crate) fn span(&self, slot: &Slot) -> Span {
        let chart = self.allied.filter(|_| slot.allied).unwrap_or(self.primary);
        chart.get(&slot.category).copied().unwrap_or_default()
    }

    /// The slots of the charts that these cards use, and any others that they take.
    pub(crate) fn slots(&self, cards: &[&Card]) -> BTreeSet<Slot> {
        let mut slots: BTreeSet<_> = cards.iter().map(|card| self.slot(card)).collect();
        let allies = self.allied.filter(|_| slots.iter().any(|slot| slot.allied));
        for (allied, chart) in [(false, Some(self.primary)), (true, allies)] {
            let categories = chart.into_iter().flat_map(Chart::keys).cloned();
            slots.extend(categories.map(|category| Slot { allied, category }));
        }
        slots.retain(|slot| slot.category != Category::Unknown);
        slots
    }

    pub(crate) fn count(&self, cards: &[&Card], slot: &Slot) -> usize {
        cards.iter().filter(|card| self.slot(card) == *slot).count()
    }

    /// All that is wrong with a force, read as whichever number of detachments suits it best.
    pub(crate) fn faults(&self, cards: &[&Card]) -> Vec<Fault> {
        let counts: Vec<_> =
            self.slots(cards).into_iter().map(|slot| (self.count(cards, &slot), slot)).collect();
        let read_as = |(primaries, allies): (usize, usize)| -> Vec<_> {
            let fault = |(count, slot): &(usize, Slot)| {
                let (one, times) = (self.span(slot), if slot.allied { allies } else { primaries });
                let span = Span { least: one.least * times, most: one.most * times };
                let fits = (span.least..=span.most).contains(count);
                (!fits).then(|| Fault::Count { slot: slot.clone(), count: *count, span })
            };
            counts.iter().filter_map(fault).collect()
        };
        let readings = (1..=self.detachments).flat_map(|p| (1..=p).map(move |allies| (p, allies)));
        let miscounts = readings.map(read_as).min_by_key(Vec::len).unwrap_or_default();
        let cost = cost(cards);
        let overspent = (cost > self.points).then_some(Fault::Cost { cost, limit: self.points });
        overspent.into_iter().chain(miscounts).collect()
    }
}

pub(crate) fn cost(cards: &[&Card]) -> Points {
    cards.iter().filter_map(|card| card.points).sum()
}

/// The most that the Auxiliary Force may cost.
pub(crate) fn auxiliary_limit(points: Points, house: &HouseRules) -> Points {
    house.master_roster.auxiliary_percent.of(points)
}

/// A sample army cut down to a game's points, or bare cards for the chart if it can't be.
pub(crate) fn fit_sample(sample: &Roster, limits: Limits<'_>, house: &HouseRules) -> Roster {
    let main_faults =
        |roster: &Roster| limits.faults(&roster.force(Force::Main).collect::<Vec<_>>());
    let mut roster = sample.clone();
    for index in (0..sample.cards.len()).rev() {
        let mut smaller = roster.clone();
        let goes = match smaller.cards.remove(index).force {
            Force::Main => {
                roster.total(Force::Main) > limits.points
                    && main_faults(&smaller).iter().all(|fault| matches!(fault, Fault::Cost { .. }))
            }
            Force::Auxiliary => {
                roster.total(Force::Auxiliary) > auxiliary_limit(limits.points, house)
            }
        };
        if goes {
            roster = smaller;
        }
    }
    if main_faults(&roster).is_empty() { roster } else { bare_cards(limits) }
}

fn bare_cards(limits: Limits<'_>) -> Roster {
    let slots = limits.slots(&[]);
    let mut needed: Vec<_> = slots
        .iter()
        .flat_map(|slot| (1..=limits.span(slot).least).map(move |n| (slot, n)))
        .collect();
    if needed.is_empty() {
        needed.extend(slots.iter().find(|slot| limits.span(slot).most > 0).map(|slot| (slot, 1)));
    }
    let each = Points::whole(limits.points.floor() / needed.len().max(1) as u32);
    let cards = needed.iter().map(|(slot, n)| Card {
        name: format!("{slot} choice {n}"),
        category: slot.category.clone(),
        points: Some(each),
        ..Card::default()
    });
    Roster { name: "Patrol".into(), cards: cards.collect(), ..Roster::default() }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Written(sentence) => f.write_str(sentence),
            Self::Cost { cost, limit } => {
                write!(f, "The Main Force costs {cost}; the limit is {limit}.")
            }
            Self::Count { slot, count, span } => {
                write!(f, "The Main Force has {count} {slot}; ")?;
                match *span {
                    Span { most: 0, .. } => write!(f, "the chart has no such slot."),
                    Span { least, .. } if *count < least => write!(f, "it needs at least {least}."),
                    Span { most, .. } => write!(f, "the limit is {most}."),
                }
            }
        }
    }
}
