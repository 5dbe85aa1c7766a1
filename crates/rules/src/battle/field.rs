//! The table: its terrain, zones, markers and units.

use board::{Area, Deployment, Disc, Hour, Inches, Point, Terrain, Zone};
use dice::{Purpose, Seat};
use engine::{Ask, Choice, Input, Line, Table};
use serde::{Deserialize, Serialize};

use super::{Battle, Conventions, RollOff, terrain};
use crate::{
    Item, Outcome, Played,
    scatter::{self, Scatter},
};

#[derive(Clone, Debug, Default)]
pub struct Field {
    pub terrain: Vec<Terrain>,
    pub(super) deployment: Option<Deployment>,
    /// Who won the roll-off for zones, and the one that they picked.
    pub(super) picked: Option<(Seat, Zone)>,
    pub(crate) markers: Vec<Marker>,
    /// The units whose places are known.
    pub(crate) units: Vec<Unit>,
}

/// A marker or an objective. They are numbered as placed, from 1.
#[derive(Clone, Debug)]
pub(crate) struct Marker {
    pub(crate) number: u8,
    pub(crate) owner: Seat,
    /// Where it was put, before any scatter. With a tape measure, nobody says.
    pub(crate) put: Option<Point>,
    pub(crate) scatter: Option<Scatter>,
    pub(crate) removed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub seat: Seat,
    pub name: String,
    pub disc: Disc,
    /// Where it scattered or moved from.
    pub from: Point,
    pub facing: Option<Hour>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Terrain,
    MarkImpassable,
    /// The winner of a roll-off picks a zone.
    Zones,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// The terrain on the map is now this.
    Terrain(Vec<Terrain>),
    TerrainSet,
    Deployment(Deployment),
    ZonePicked {
        seat: Seat,
        zone: Zone,
    },
    MarkerPlaced {
        owner: Seat,
        at: Option<Point>,
    },
    MarkerScattered {
        number: u8,
        scatter: Option<Scatter>,
    },
    MarkerRemoved {
        number: u8,
    },
    /// Somebody has carried it.
    MarkerMoved {
        number: u8,
        to: Point,
    },
    UnitPlaced(Unit),
    UnitMoved {
        index: usize,
        to: Point,
    },
    UnitTurned {
        index: usize,
        to: Hour,
    },
}

impl Marker {
    pub(crate) fn at(&self) -> Option<Point> {
        scatter::destination(self.put, self.scatter.as_ref())
    }
}

impl Field {
    pub fn zone(&self, seat: Seat) -> Option<Zone> {
        self.picked.map(|(picker, zone)| if seat == picker { zone } else { zone.opposite() })
    }

    /// Who won the roll-off for zones.
    pub(crate) fn picker(&self) -> Seat {
        self.picked.map_or(Seat::FIRST, |(seat, _)| seat)
    }

    pub(crate) fn marker(&self, number: u8) -> Option<&Marker> {
        self.markers.iter().find(|marker| marker.number == number)
    }

    /// Anywhere that something of this size can stand.
    pub(crate) fn ground(&self, battle: &Battle, radius: Inches) -> Area {
        Area::new(battle.terms.table, radius).clear_of_impassable(&self.terrain)
    }

    pub(crate) fn zone_advice(&self, battle: &Battle, seat: Seat) -> Option<String> {
        let zone = self.zone(seat)?;
        Some(format!("Your zone is {}: {}.", zone.name(), zone.measurements(battle.terms.table)))
    }

    /// Each player's zone, for a briefing.
    pub(crate) fn zone_items(&self, battle: &Battle) -> impl Iterator<Item = Item> {
        Seat::BOTH.into_iter().filter_map(|seat| {
            let measurements = self.zone(seat)?.measurements(battle.terms.table);
            Some(Item::new(format!("{}'s zone", battle.name(seat)), measurements))
        })
    }

    pub fn apply(&mut self, fact: &Fact) {
        let mut change_marker = |number: u8, change: &dyn Fn(&mut Marker)| {
            self.markers.iter_mut().filter(|marker| marker.number == number).for_each(change);
        };
        match fact {
            Fact::MarkerScattered { number, scatter } => {
                change_marker(*number, &|marker| marker.scatter.clone_from(scatter));
            }
            Fact::MarkerRemoved { number } => {
                change_marker(*number, &|marker| marker.removed = true);
            }
            Fact::MarkerMoved { number, to } => {
                change_marker(*number, &|marker| (marker.put, marker.scatter) = (Some(*to), None));
            }
            &Fact::MarkerPlaced { owner, at } => {
                let number = self.markers.last().map_or(1, |last| last.number.saturating_add(1));
                self.markers.push(Marker { number, owner, put: at, scatter: None, removed: false });
            }
            Fact::Terrain(terrain) => self.terrain.clone_from(terrain),
            Fact::TerrainSet => {}
            Fact::Deployment(deployment) => self.deployment = Some(*deployment),
            Fact::ZonePicked { seat, zone } => self.picked = Some((*seat, *zone)),
            Fact::UnitPlaced(unit) => self.units.push(unit.clone()),
            Fact::UnitTurned { index, to } => {
                if let Some(unit) = self.units.get_mut(*index) {
                    unit.facing = Some(*to);
                }
            }
            Fact::UnitMoved { index, to } => {
                if let Some(unit) = self.units.get_mut(*index) {
                    unit.from = std::mem::replace(&mut unit.disc.centre, *to);
                }
            }
        }
    }
}

pub fn run<T: Table>(battle: &Battle, step: &Step, table: &mut T) -> Played<T> {
    match step {
        Step::Terrain => terrain::set_up(battle, table),
        Step::MarkImpassable => terrain::mark_impassable(battle, table),
        Step::Zones => pick_zones(battle, table),
    }
}

fn pick_zones<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const ZONES: Purpose = Purpose::new("zones", "Roll off for zones");
    let Some(deployment) = battle.field.deployment else { return Ok(Outcome::nothing()) };
    let seat = RollOff::new(battle, &ZONES, Seat::BOTH).winner(table)?;
    let size = battle.terms.table;
    let options = (1..).zip(deployment.zones(size)).map(|(id, zone): (u8, _)| {
        (zone, Choice::new(id, format!("Take {}", zone.name())).detail(zone.measurements(size)))
    });
    let ask = Ask::seat(seat, "zone", "You won the roll-off. Pick your zone")
        .rule(battle.conventions().zones_rule);
    Ok(Outcome::of(Fact::ZonePicked { seat, zone: table.ask(ask.with(Input::one(options)))? }))
}

pub fn tell(battle: &Battle, fact: &Fact) -> Option<Line> {
    let located = |at: Point| battle.terms.table.locate(at);
    let Conventions { marker, placing_rule, scatter_rule, .. } = *battle.conventions();
    Some(match fact {
        Fact::TerrainSet => Line::new("12 o'clock is agreed, and the terrain is set."),
        Fact::ZonePicked { seat, zone } => Line::new(format!(
            "{} takes {}, which leaves {} {}.",
            battle.name(*seat),
            zone.name(),
            battle.name(seat.opponent()),
            zone.opposite().name()
        ))
        .rule(battle.conventions().zones_rule),
        Fact::MarkerPlaced { owner, at } => {
            let spot = at.map(|at| format!(", {}", located(at))).unwrap_or_default();
            let (name, number) = (battle.name(*owner), battle.field.markers.len() + 1);
            Line::new(format!("{name} places {} {number}{spot}.", marker.to_lowercase()))
                .rule(placing_rule)
        }
        Fact::MarkerScattered { number, scatter } => {
            Line::new(format!("{marker} {number} {}.", scatter::describe(scatter.as_ref())))
                .rule(scatter_rule)
        }
        Fact::UnitMoved { index, to } => {
            let unit = battle.field.units.get(*index)?;
            let owner = battle.name(unit.seat);
            Line::new(format!("{owner}'s {} is now {}.", unit.name, located(*to))).rule("FB-10")
        }
        Fact::Terrain(_)
        | Fact::Deployment(_)
        | Fact::MarkerRemoved { .. }
        | Fact::MarkerMoved { .. }
        | Fact::UnitTurned { .. }
        | Fact::UnitPlaced(_) => {
            return None;
        }
    })
}
