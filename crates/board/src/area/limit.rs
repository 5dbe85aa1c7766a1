//! The limits that rules put on a placement, as geometry and in words.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Bound, Fault, Patch};
use crate::{Disc, Edge, Inches, Point, Rect, Shape, Table, Terrain, Zone};

/// One condition on where a disc goes. Names are written as they would be in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "limit", rename_all = "snake_case")]
pub enum Limit {
    /// Its centre is more than `distance` from every edge.
    AwayFromEdges { distance: Inches },
    /// Its centre is at least `distance` from a point.
    AwayFrom { name: String, point: Point, distance: Inches },
    /// Its centre is no more than `distance` from a point.
    Within { name: String, point: Point, distance: Inches },
    /// Its centre is in a zone.
    Inside { zone: Zone },
    /// Its centre is in none of these zones.
    Outside { zones: Vec<Zone> },
    /// It overlaps none of these pieces.
    ClearOfImpassable { terrain: Vec<Terrain> },
    /// Its rim is more than `gap` from another disc's. With no gap they may touch.
    ClearOf { name: String, disc: Disc, gap: Inches },
}

impl Limit {
    /// Its bounds on the centre of a disc of `radius`, with what it means to break each.
    pub(super) fn rules(&self, table: Table, radius: Inches) -> Vec<(Bound, Fault)> {
        match *self {
            Self::AwayFromEdges { distance } => {
                let rule = |edge| {
                    let margin = Patch::filling(table.behind(edge, distance));
                    (Bound::Out(margin), Fault::NearEdge { edge, distance })
                };
                Edge::ALL.map(rule).into()
            }
            Self::AwayFrom { ref name, point, distance } => vec![(
                Bound::Out(Patch::nearer_than(distance, Rect::at(point))),
                Fault::TooClose { name: name.clone(), distance },
            )],
            Self::Within { ref name, point, distance } => vec![(
                Bound::In(Patch::within(distance, Rect::at(point))),
                Fault::TooFar { name: name.clone(), distance },
            )],
            Self::Inside { zone } => {
                let extent = zone
                    .slant(table)
                    .map_or(Bound::In(Patch::filling(zone.extent(table))), Bound::Past);
                let hole = zone.hole(table).map(|hole| {
                    (Bound::Out(Patch::of(hole)), Fault::NearCentre { distance: hole.radius })
                });
                [(extent, Fault::OutsideZone { zone })].into_iter().chain(hole).collect()
            }
            Self::Outside { ref zones } => {
                let rule = |&zone: &Zone| {
                    let extent = Patch::filling(zone.extent(table));
                    let bound = match zone.hole(table) {
                        Some(hole) => Bound::OutOrIn(extent, Patch::of(hole)),
                        None => zone.slant(table).map_or(Bound::Out(extent), Bound::ShortOf),
                    };
                    (bound, Fault::InsideZone { zone })
                };
                zones.iter().map(rule).collect()
            }
            Self::ClearOfImpassable { ref terrain } => {
                let rule = |piece: &Terrain| {
                    let blocked = Patch::overlapping(piece.shape, radius);
                    (Bound::Out(blocked), Fault::InImpassable { name: piece.name.clone() })
                };
                terrain.iter().map(rule).collect()
            }
            Self::ClearOf { ref name, disc, gap } if gap > Inches::ZERO => vec![(
                Bound::Out(Patch::within(disc.radius + gap + radius, Rect::at(disc.centre))),
                Fault::WithinGap { name: name.clone(), gap },
            )],
            Self::ClearOf { ref name, disc, .. } => vec![(
                Bound::Out(Patch::overlapping(Shape::Circle(disc), radius)),
                Fault::Overlaps { name: name.clone() },
            )],
        }
    }

    /// The limit in words, up to the name that ends them if there is one.
    fn words(&self, table: Table) -> (String, Option<&str>) {
        match self {
            Self::AwayFromEdges { distance } => {
                (format!("more than {distance} from every edge"), None)
            }
            Self::AwayFrom { name, distance, .. } => {
                (format!("at least {distance} from"), Some(name))
            }
            Self::Within { name, distance, .. } => (format!("within {distance} of"), Some(name)),
            Self::Inside { zone } => {
                (format!("in {}: {}", zone.name(), zone.measurements(table)), None)
            }
            Self::Outside { zones } => {
                let names: Vec<_> = zones.iter().map(|zone| zone.name()).collect();
                let outside = if names.is_empty() { "" } else { ", outside " };
                (format!("in No Man's Land{outside}{}", list(&names)), None)
            }
            Self::ClearOfImpassable { .. } => ("clear of impassable terrain".into(), None),
            Self::ClearOf { name, gap, .. } if *gap > Inches::ZERO => {
                (format!("more than {gap} from"), Some(name))
            }
            Self::ClearOf { name, .. } => ("clear of".into(), Some(name)),
        }
    }
}

/// A line for each limit, with those that differ only in a name run together.
pub(super) fn describe(limits: &[Limit], table: Table, radius: Inches) -> Vec<String> {
    let keeps_it_on_table =
        |limit: &Limit| matches!(limit, Limit::AwayFromEdges { distance } if *distance >= radius);
    let mut lines: Vec<(String, Vec<String>)> = Vec::new();
    if !limits.iter().any(keeps_it_on_table) {
        lines.push(("wholly on the table".into(), Vec::new()));
    }
    for limit in limits {
        let (words, name) = limit.words(table);
        let name = name.map(String::from);
        match lines.iter_mut().find(|(earlier, _)| *earlier == words) {
            Some((_, names)) => names.extend(name.filter(|name| !names.contains(name))),
            None => lines.push((words, name.into_iter().collect())),
        }
    }
    let line = |(words, names): (String, Vec<String>)| {
        if names.is_empty() { words } else { format!("{words} {}", list(&names)) }
    };
    lines.into_iter().map(line).collect()
}

/// `a, b and c`.
fn list(names: &[String]) -> String {
    match names {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => names.concat(),
    }
}
