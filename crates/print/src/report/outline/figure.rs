//! Which maps a report shows, and their keys.

use board::{Edge, Scene, SceneArrow, SceneMarker, SceneSquad, SceneUnit, SceneZone, Terrain};
use dice::Seat;
use draw::{Ink, map, svg};
use rules::words;

use super::{Teams, phrase};

const MOST_MAPS: usize = 10;
const MOST_ZONES: usize = 4;
const MOST_TERRAIN: usize = 128;
const MOST_MARKERS: usize = 16;
const MOST_UNITS: usize = 400;
/// On one map of a battle on screen, all units together.
const MOST_MODELS: usize = 1000;

/// A map that is small enough to draw.
pub(in crate::report) struct Figure {
    pub(in crate::report) scene: Scene,
    pub(in crate::report) seen_from: Edge,
    pub(in crate::report) caption: String,
    /// The players who have anything on it.
    pub(in crate::report) key: Vec<KeyEntry>,
}

pub(in crate::report) struct KeyEntry {
    pub(in crate::report) seat: Seat,
    /// Their name, and which markers they placed.
    pub(in crate::report) text: String,
}

impl Figure {
    pub(in crate::report) fn svg(&self) -> String {
        svg(&map(&self.scene, self.seen_from), &self.caption)
    }

    /// The key, unless the drawing itself says whose everything is.
    pub(in crate::report) fn needed_key(&self) -> &[KeyEntry] {
        let named =
            |entry: &KeyEntry| self.scene.zones.iter().any(|z| z.seat == Some(entry.seat.0));
        let has_units = !(self.scene.units.is_empty() && self.scene.squads.is_empty());
        if !has_units && self.key.iter().all(named) { &[] } else { &self.key }
    }
}

impl KeyEntry {
    /// The name of the colour that the player's things are drawn in.
    pub(in crate::report) fn colour(&self) -> &'static str {
        Ink::seat_colour(self.seat.0)
    }
}

/// The maps of one report.
pub(super) struct Maps {
    seen_from: Edge,
    /// The last one shown, without its arrows.
    last: Option<Scene>,
    shown: usize,
    incomplete: bool,
}

impl Maps {
    pub(super) fn new(seen_from: Edge) -> Self {
        Self { seen_from, last: None, shown: 0, incomplete: false }
    }

    /// Whether a map, or anything on one, was one too many.
    pub(super) fn is_incomplete(&self) -> bool {
        self.incomplete
    }

    /// The map at the end of a chapter, unless it is bare or shows nothing new.
    pub(super) fn figure(&mut self, scene: &Scene, chapter: &str, teams: &Teams) -> Option<Figure> {
        let scene = self.bounded(scene);
        let still = Scene { arrows: Vec::new(), ..scene.clone() };
        if still == Scene::new(scene.table) || self.last.as_ref() == Some(&still) {
            return None;
        }
        if self.shown == MOST_MAPS {
            self.incomplete = true;
            return None;
        }
        (self.last, self.shown) = (Some(still), self.shown + 1);
        Some(Figure {
            key: teams.seats().filter_map(|seat| key_entry(&scene, seat, teams)).collect(),
            caption: format!("{chapter}: the table, seen from {}", self.seen_from),
            seen_from: self.seen_from,
            scene,
        })
    }

    fn bounded(&mut self, scene: &Scene) -> Scene {
        let zone = |it: &SceneZone| SceneZone { label: phrase(&it.label), ..*it };
        let piece = |it: &Terrain| Terrain { name: String::new(), ..*it };
        let marker = |it: &SceneMarker| SceneMarker { label: phrase(&it.label), ..*it };
        let unit = |it: &SceneUnit| SceneUnit { label: phrase(&it.label), ..*it };
        let arrow = |it: &SceneArrow| SceneArrow { label: phrase(&it.label), ..*it };
        // On screen every move and shot is an arrow. Elsewhere only a scatter is.
        let most_arrows = if scene.squads.is_empty() { MOST_MARKERS } else { MOST_UNITS };
        Scene {
            zones: self.first(MOST_ZONES, &scene.zones).map(zone).collect(),
            terrain: self.first(MOST_TERRAIN, &scene.terrain).map(piece).collect(),
            markers: self.first(MOST_MARKERS, &scene.markers).map(marker).collect(),
            units: self.first(MOST_UNITS, &scene.units).map(unit).collect(),
            squads: self.squads(&scene.squads),
            arrows: self.first(most_arrows, &scene.arrows).map(arrow).collect(),
            ..Scene::new(scene.table)
        }
    }

    fn squads(&mut self, all: &[SceneSquad]) -> Vec<SceneSquad> {
        let (mut squads, mut room) = (Vec::new(), MOST_MODELS);
        for squad in self.first(MOST_UNITS, all) {
            let models: Vec<_> = self.first(room, &squad.models).copied().collect();
            room -= models.len();
            let states = squad.states.iter().map(|state| phrase(state)).collect();
            let counters = squad.counters.iter().take(models.len()).copied().collect();
            squads.push(SceneSquad {
                name: phrase(&squad.name),
                models,
                counters,
                states,
                ..*squad
            });
        }
        squads
    }

    fn first<'a, T>(&mut self, most: usize, all: &'a [T]) -> std::slice::Iter<'a, T> {
        self.incomplete |= all.len() > most;
        all[..most.min(all.len())].iter()
    }
}

fn key_entry(scene: &Scene, seat: Seat, teams: &Teams) -> Option<KeyEntry> {
    let markers = scene.markers.iter().filter(|marker| marker.seat == Some(seat.0));
    let markers: Vec<_> = markers.map(|marker| &marker.label).collect();
    let present = scene.units.iter().any(|unit| unit.seat == seat.0)
        || scene.squads.iter().any(|squad| squad.seat == seat.0)
        || scene.zones.iter().any(|zone| zone.seat == Some(seat.0));
    let name = teams.name(seat);
    let text = match markers.as_slice() {
        [] => present.then(|| name.to_owned())?,
        [only] => format!("{name} (marker {only})"),
        several => format!("{name} (markers {})", words::list(several)),
    };
    Some(KeyEntry { seat, text })
}
