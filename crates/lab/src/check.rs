//! What looks wrong in a set of rules, found by computing.

use std::collections::BTreeMap;

use rules::{
    house::Kr,
    kr::{Cell, Cover, Needs},
    odds::percent,
};
use serde::Serialize;

use crate::{Subject, grid::ROUNDING, odds::to_hit, worth::Encounter};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub flaw: Flaw,
    pub rule: &'static str,
    /// The keys of the cells that it is about, such as `41kr.to_hit.medium.6`.
    pub cells: Vec<String>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    /// A cell is not what the rest of the table implies.
    Irregular,
    /// A better shot, or lighter cover, hits less often.
    Backwards,
    NeverHits,
    VolleyLosesHits,
}

/// A cell's place in the to-hit table.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Place {
    cover: Cover,
    bs: u8,
}

impl Place {
    fn all() -> impl Iterator<Item = Self> {
        Cover::ALL.into_iter().flat_map(|cover| (1..=10).map(move |bs| Self { cover, bs }))
    }

    fn cell(self, rules: &Kr) -> Cell {
        rules.to_hit.row(self.cover)[usize::from(self.bs - 1)]
    }

    fn chance(self, rules: &Kr) -> f64 {
        to_hit(rules, self.bs, self.cover, 0)
    }

    fn key(self) -> String {
        format!("41kr.to_hit.{}.{}", self.cover.key(), self.bs)
    }

    fn name(self) -> String {
        match self.cover {
            Cover::Open => format!("BS{} in the open", self.bs),
            cover => format!("BS{} in {} cover", self.bs, cover.key()),
        }
    }
}

/// Everything that looks wrong, the to-hit table first.
pub fn findings(rules: &Kr) -> Vec<Finding> {
    let odd: Vec<_> =
        Place::all().filter(|place| implied(rules, *place) != place.cell(rules)).collect();
    let irregular = odd.iter().map(|&place| {
        let (name, cell, implied) = (place.name(), place.cell(rules), implied(rules, place));
        let message = format!("{name} is {cell}, where the rest of the table implies {implied}.");
        Finding { flaw: Flaw::Irregular, rule: "KR-13", cells: vec![place.key()], message }
    });
    irregular
        .chain(backwards(rules, &odd))
        .chain(never_hit(rules))
        .chain(volley_fire(rules))
        .collect()
}

/// What a cell would be if its row kept the distance from the other rows that it keeps elsewhere.
///
/// Each other cell makes a rectangle with this one, whose three other corners predict it. A number
/// is overruled only if most predictions agree on another.
fn implied(rules: &Kr, place: Place) -> Cell {
    let others = || Place::all().filter(|other| other.cover != place.cover && other.bs != place.bs);
    let predicted = |number: fn(Cell) -> Option<u8>| {
        let at = |cover, bs| number(Place { cover, bs }.cell(rules));
        majority(others().filter_map(|other| {
            let sum = at(place.cover, other.bs)? + at(other.cover, place.bs)?;
            Some(sum.saturating_sub(at(other.cover, other.bs)?).max(2))
        }))
    };
    let cell = place.cell(rules);
    let column = Place::all().filter(|other| other.bs == place.bs && *other != place);
    let seconds = column.filter(|other| other.cell(rules).second.is_some()).count();
    let second = match (cell.second, seconds) {
        (_, 0) | (None, ..3) => None,
        _ => predicted(|cell| cell.second).or(cell.second),
    };
    Cell { first: predicted(|cell| Some(cell.first)).unwrap_or(cell.first), second }
}

fn majority(votes: impl Iterator<Item = u8>) -> Option<u8> {
    let mut tally = BTreeMap::new();
    votes.for_each(|vote| *tally.entry(vote).or_insert(0) += 1);
    let all: usize = tally.values().sum();
    tally.into_iter().find(|(_, count)| count * 2 > all).map(|(vote, _)| vote)
}

/// Neighbours in the wrong order, unless one of them is `excused`.
fn backwards(rules: &Kr, excused: &[Place]) -> Vec<Finding> {
    let pairs = Place::all().flat_map(|harder| {
        let better = (harder.bs < 10).then_some(Place { bs: harder.bs + 1, ..harder });
        let lighter = Cover::ALL.into_iter().rfind(|cover| *cover < harder.cover);
        let easier = better.into_iter().chain(lighter.map(|cover| Place { cover, ..harder }));
        easier.map(move |easier| [easier, harder])
    });
    let finding = |pair: [Place; 2]| {
        let [easier, harder] = pair.map(|place| place.chance(rules));
        let [first, second] = pair.map(Place::name);
        (easier < harder - ROUNDING).then(|| Finding {
            flaw: Flaw::Backwards,
            rule: "KR-13",
            cells: pair.map(Place::key).into(),
            message: format!(
                "{first} hits less often than {second}: {} against {}.",
                percent(easier),
                percent(harder)
            ),
        })
    };
    pairs
        .filter(|pair| !pair.iter().any(|place| excused.contains(place)))
        .filter_map(finding)
        .collect()
}

fn never_hit(rules: &Kr) -> Option<Finding> {
    let places: Vec<_> =
        Place::all().filter(|it| Needs::of(rules, it.bs, it.cover, 0).is_none()).collect();
    let names: Vec<_> =
        places.iter().map(|it| format!("{} ({})", it.name(), it.cell(rules))).collect();
    (!places.is_empty()).then(|| Finding {
        flaw: Flaw::NeverHits,
        rule: "KR-16",
        cells: places.iter().map(|place| place.key()).collect(),
        message: format!(
            "These need 7 or more, and can't hit without a bonus: {}.",
            names.join(", ")
        ),
    })
}

fn volley_fire(rules: &Kr) -> Option<Finding> {
    /// The BS to quote, or else the nearest that loses.
    const TYPICAL: u8 = 4;
    let volley = rules.drills.all().find(|order| order.effects.firing.twice && !order.banned)?;
    let encounter = Encounter::new(rules, Subject::default());
    let hits = |place: Place| encounter.over_two_turns(volley, place.bs, place.cover);
    let loses =
        |place: &Place| matches!(hits(*place), [with, without] if with < without - ROUNDING);
    let losers: Vec<_> = Place::all().filter(loses).collect();
    let example = *losers.iter().min_by_key(|place| (place.cover, place.bs.abs_diff(TYPICAL)))?;
    let ([with, without], losing) = (hits(example), losers.len());
    let able = Place::all().filter(|place| place.chance(rules) > 0.0).count();
    let losing = if losing == able { "all".into() } else { format!("{losing} of the") };
    Some(Finding {
        flaw: Flaw::VolleyLosesHits,
        rule: "KR-35",
        cells: Vec::new(),
        message: format!(
            "{} loses hits over two turns, in {losing} {able} cells that can hit. \
             At {}, a single-shot model lands {with:.2} with it and {without:.2} without.",
            rules.drills[volley].name,
            example.name()
        ),
    })
}
