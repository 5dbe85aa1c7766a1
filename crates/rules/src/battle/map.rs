//! The map of the table. Nothing on it is secret.

use board::{Edge, Point, Scene, Zone};
use dice::Seat;

use super::{
    Battle,
    field::{Field, Marker, Unit},
};

impl Field {
    /// The edge at which a viewer stands.
    pub fn home_edge(&self, battle: &Battle, viewer: Option<Seat>) -> Edge {
        let zone = viewer.and_then(|seat| self.zone(seat));
        zone.map_or(Edge::Six, |zone| zone.home_edge(battle.terms.table))
    }

    pub fn scene(&self, battle: &Battle) -> Scene {
        let table = battle.terms.table;
        let zones: Vec<_> = match (self.picked, self.deployment) {
            (None, Some(deployment)) => {
                deployment.zones(table).into_iter().map(|z| (z, None)).collect()
            }
            _ => Seat::BOTH.into_iter().filter_map(|s| Some((self.zone(s)?, Some(s)))).collect(),
        };
        let zone = |(zone, owner): (Zone, Option<Seat>)| board::SceneZone {
            zone,
            label: owner.map(|seat| battle.name(seat).to_owned()).unwrap_or_default(),
            seat: owner.map(|seat| seat.0),
        };
        let marker = |marker: &Marker| {
            let (label, seat) = (marker.number.to_string(), Some(marker.owner.0));
            Some(board::SceneMarker { at: marker.at()?, label, seat, removed: marker.removed })
        };
        let unit = |Unit { seat, name, disc, facing, .. }: &Unit| board::SceneUnit {
            disc: *disc,
            label: name.clone(),
            seat: seat.0,
            facing: *facing,
        };
        Scene {
            zones: zones.into_iter().map(zone).collect(),
            terrain: self.terrain.clone(),
            markers: self.markers.iter().filter_map(marker).collect(),
            units: self.units.iter().map(unit).collect(),
            arrows: if battle.turns.round == 0 { self.arrows() } else { Vec::new() },
            ..Scene::new(table)
        }
    }

    /// The latest unit's scatter, or until there is one, the markers'.
    fn arrows(&self) -> Vec<board::SceneArrow> {
        let moves: Vec<_> = match self.units.last() {
            Some(unit) => vec![(unit.from, unit.disc.centre)],
            None => self.markers.iter().filter_map(|marker| marker.put.zip(marker.at())).collect(),
        };
        let arrow = |(from, to): (Point, Point)| board::SceneArrow {
            from,
            to,
            label: from.distance(to).to_string(),
        };
        moves.into_iter().filter(|(from, to)| from != to).map(arrow).collect()
    }
}
