//! The odds of a Deep Strike.

use std::collections::BTreeMap;

use board::{Inches, Point, Table};
use dice::{Distribution, Seat};
use serde::Serialize;

use crate::{
    house::Kr,
    kr::{Mishap, descend},
    odds::Unanswerable,
};

/// The point that a unit aims for.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    table: Table,
    point: Point,
}

/// The first three add up to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DeepStrikeOdds {
    pub on_target: f64,
    pub scatters: f64,
    pub mishap: f64,
    /// The part of `mishap` in which it leaves the table.
    pub off_table: f64,
    /// The chance of each result on the mishap table. A second scatter is not followed.
    pub mishaps: BTreeMap<Mishap, f64>,
}

impl Aim {
    /// Reads a table such as `72x48`, and a point such as `6,24` in whole inches from a corner.
    /// Left blank, they are the usual table and its centre.
    pub fn read(table: &str, point: &str) -> Result<Self, Unanswerable> {
        let size = two_numbers(if table.trim().is_empty() { "72x48" } else { table });
        let table = size
            .and_then(|[width, depth]| Table::new(Inches::whole(width), Inches::whole(depth)).ok())
            .ok_or(Unanswerable::Unfit(
                "Expected a table of a playable size in inches, as in 72x48.",
            ))?;
        let point = match point.trim() {
            "" => Some(table.centre()),
            point => two_numbers(point).map(|[x, y]| Point::whole(x, y)),
        };
        let point = point.filter(|point| is_on(table, *point)).ok_or(Unanswerable::Unfit(
            "Expected a point on the table, in whole inches along and across it, as in 6,24.",
        ))?;
        Ok(Self { table, point })
    }
}

fn two_numbers(text: &str) -> Option<[i32; 2]> {
    let (first, second) = text.split_once([',', 'x', 'X', '×'])?;
    let number = |text: &str| text.trim().parse::<u8>().ok().map(i32::from);
    Some([number(first)?, number(second)?])
}

fn is_on(table: Table, point: Point) -> bool {
    let mut edges = table.long_edges().into_iter().chain(table.short_edges());
    edges.all(|edge| table.distance_from(edge, point) >= Inches::whole(0))
}

pub fn deep_strike(rules: &Kr, aim: Aim) -> DeepStrikeOdds {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Landing {
        drifted: bool,
        off_table: bool,
        mishap: Option<Mishap>,
    }
    let landings = Distribution::of(|dice| {
        let lands = |(hour, inches): (_, u8)| {
            is_on(aim.table, aim.point.towards(hour, Inches::whole(inches.into())))
        };
        let (descent, on_table, mishap) =
            descend(dice, rules, Seat::FIRST, |_, drift| Ok(drift.is_none_or(lands)))?;
        Ok(Landing { drifted: descent.drift.is_some(), off_table: !on_table, mishap })
    });
    let safe = |drifted| landings.chance(|it| it.mishap.is_none() && it.drifted == drifted);
    let mishaps = landings.map(|landing| landing.mishap);
    DeepStrikeOdds {
        on_target: safe(false),
        scatters: safe(true),
        mishap: mishaps.chance(Option::is_some),
        off_table: landings.chance(|landing| landing.off_table),
        mishaps: mishaps.iter().filter_map(|(mishap, chance)| Some(((*mishap)?, chance))).collect(),
    }
}

impl DeepStrikeOdds {
    /// Each chance, with its label.
    pub fn rows(&self) -> Vec<(&'static str, f64)> {
        let label = |mishap| match mishap {
            Mishap::Lost => "… and the unit is lost",
            Mishap::ModelLost => "… and a model is lost",
            Mishap::Dazed => "… and it can't act",
            Mishap::Misplaced => "… and the opponent places it",
            Mishap::ScattersAgain => "… and it scatters again",
            Mishap::Blessed => "… and it gains a save",
        };
        let mut rows = vec![
            ("It lands on the spot", self.on_target),
            ("It scatters safely", self.scatters),
            ("A mishap", self.mishap),
            ("… off the table", self.off_table),
        ];
        rows.extend(self.mishaps.iter().map(|(mishap, chance)| (label(*mishap), *chance)));
        rows
    }
}
