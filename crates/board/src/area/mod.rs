//! Where something may be placed.
//!
//! Each [`Limit`] comes down to a few [`Bound`]s. Checking, searching, outlining and scattering all
//! ask those same bounds, so they cannot disagree.

mod bound;
mod breach;
mod limit;
mod outline;
mod scatter;
mod search;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::bound::{Bound, Patch};
pub use self::{
    breach::{Breach, Fault},
    limit::Limit,
    scatter::{Landing, Stop},
};
use crate::{Disc, Edge, Inches, Point, Table, Terrain, Zone, shape::not_negative};

/// The spots where the centre of a disc may go: those that leave it wholly on the table and keep
/// every one of a list of limits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Area {
    table: Table,
    /// The radius of the thing to be placed.
    #[serde(deserialize_with = "not_negative")]
    radius: Inches,
    limits: Vec<Limit>,
}

impl Area {
    /// Anywhere that a disc of `radius` is wholly on the table.
    pub fn new(table: Table, radius: Inches) -> Self {
        Self { table, radius: radius.max(Inches::ZERO), limits: Vec::new() }
    }

    /// Its centre must be more than `distance` from every edge.
    pub fn away_from_edges(self, distance: Inches) -> Self {
        self.and(Limit::AwayFromEdges { distance })
    }

    /// Its centre must be at least `distance` from a point, named as in a sentence: `marker 1`.
    pub fn away_from(self, name: impl Into<String>, point: Point, distance: Inches) -> Self {
        self.and(Limit::AwayFrom { name: name.into(), point, distance })
    }

    /// Its centre must be no more than `distance` from a point, named as in a sentence.
    pub fn within(self, name: impl Into<String>, point: Point, distance: Inches) -> Self {
        self.and(Limit::Within { name: name.into(), point, distance })
    }

    /// Its centre must be in `zone`.
    pub fn inside(self, zone: Zone) -> Self {
        self.and(Limit::Inside { zone })
    }

    /// Its centre must be in No Man's Land, which is outside all of `zones`.
    pub fn outside(self, zones: impl IntoIterator<Item = Zone>) -> Self {
        self.and(Limit::Outside { zones: zones.into_iter().collect() })
    }

    /// It may touch the impassable pieces among `terrain`, but not overlap them.
    pub fn clear_of_impassable(self, terrain: &[Terrain]) -> Self {
        let terrain: Vec<_> = terrain.iter().filter(|piece| piece.impassable).cloned().collect();
        if terrain.is_empty() { self } else { self.and(Limit::ClearOfImpassable { terrain }) }
    }

    /// Its rim must be more than `gap` from the rim of `disc`. With no gap they may touch.
    pub fn clear_of(self, name: impl Into<String>, disc: Disc, gap: Inches) -> Self {
        self.and(Limit::ClearOf { name: name.into(), disc, gap })
    }

    pub const fn table(&self) -> Table {
        self.table
    }

    pub const fn radius(&self) -> Inches {
        self.radius
    }

    /// Whether the disc may be centred on `point`.
    pub fn allows(&self, point: Point) -> bool {
        self.rules().all(|(bound, _)| bound.allows(point))
    }

    /// As [`Self::allows`], with everything that is wrong with the spot.
    pub fn check(&self, point: Point) -> Result<(), Vec<Breach>> {
        let broken = self.rules().filter(|(bound, _)| !bound.allows(point));
        let mut breaches: Vec<_> =
            broken.map(|(bound, fault)| Breach { fault, by: bound.shortfall(point) }).collect();
        breach::drop_implied(&mut breaches);
        if breaches.is_empty() { Ok(()) } else { Err(breaches) }
    }

    /// The limits in words, each of which completes "It must be …".
    ///
    /// Limits that differ only in what they keep it from share a line.
    pub fn describe(&self) -> Vec<String> {
        limit::describe(&self.limits, self.table, self.radius)
    }

    fn and(mut self, limit: Limit) -> Self {
        self.limits.push(limit);
        self
    }

    /// The same disc and table under only some of the limits.
    fn keeping(&self, keep: impl Fn(&Limit) -> bool) -> Self {
        Self { limits: self.limits.iter().filter(|limit| keep(limit)).cloned().collect(), ..*self }
    }

    /// Every bound, with what it means to break it.
    fn rules(&self) -> impl Iterator<Item = (Bound, Fault)> {
        let on_table = Edge::ALL.map(|edge| {
            let this_side = self.table.behind(edge.opposite(), self.table.span(edge) - self.radius);
            (Bound::In(Patch::filling(this_side)), Fault::OffTable { edge })
        });
        let limits = self.limits.iter().flat_map(|limit| limit.rules(self.table, self.radius));
        on_table.into_iter().chain(limits)
    }

    fn bounds(&self) -> Vec<Bound> {
        self.rules().map(|(bound, _)| bound).collect()
    }
}
