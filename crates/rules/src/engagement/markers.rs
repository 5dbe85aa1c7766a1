//! RE-3 to RE-6: the deployment, and placing and scattering the markers.

use std::ops::RangeInclusive;

use board::{Area, Inches, NoRoom, Point};
use dice::{Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Fields, Input, Table};

use super::{Engaged, Fact};
use crate::{Outcome, Played, Terms, battle::field, scatter::ScatterRule, words};

/// The markers' numbers.
pub(super) const MARKERS: RangeInclusive<u8> = 1..=4;

pub(super) const SCATTER: ScatterRule = ScatterRule {
    direction: &Purpose::new("scatter", "Scatter").rule("RE-6"),
    distance: &Purpose::new("scatter-distance", "Inches of scatter").rule("RE-6"),
    inches: Pool::D6,
    hit_stays: true,
};

/// "marker 1", or "markers 2 and 4".
pub(super) fn numbered(markers: &[u8]) -> String {
    format!("marker{} {}", if markers.len() == 1 { "" } else { "s" }, words::list(markers))
}

pub(super) fn radius(terms: &Terms) -> Inches {
    Inches::from_mm(terms.house.engagement.marker_base_mm.get().into()).half()
}

/// Where any marker could go on a bare table.
fn inland(terms: &Terms) -> Area {
    Area::new(terms.table, radius(terms))
        .away_from_edges(terms.house.engagement.marker_edge_gap.inches())
}

/// Whether, in each deployment that can come up, each zone and No Man's Land have room for a marker.
pub(super) fn check_table(terms: &Terms) -> Result<(), String> {
    let house = &terms.house.engagement;
    let prescribed = terms.prescribed.deployment.as_ref().map(std::slice::from_ref);
    prescribed.unwrap_or(&house.deployments).iter().try_for_each(|pattern| {
        let room = pattern.deployment(house).check_room(&inland(terms));
        room.map_err(|why: NoRoom| format!("in {} {why} for a marker", pattern.name()))
    })
}

impl Engaged<'_> {
    pub(super) fn roll_pattern<T: Table>(self, table: &mut T) -> Played<T> {
        const PATTERN: Purpose = Purpose::new("deployment", "Deployment").rule("RE-3");
        let house = &self.battle.terms.house.engagement;
        let pattern = match self.battle.terms.prescribed.deployment {
            Some(pattern) => pattern,
            None => *table.roll_on(Roll::d6(&PATTERN, Seat::FIRST), &house.deployments)?,
        };
        Ok(Outcome::of(Fact::Pattern(pattern))
            .and(field::Fact::Deployment(pattern.deployment(house))))
    }

    /// Where a seat's marker may go, terrain aside: in its own zone, or else in No Man's Land.
    fn marker_area(self, seat: Seat, at_home: bool) -> Area {
        let (terms, field) = (&self.battle.terms, &self.battle.field);
        let area = match field.zone(seat) {
            Some(zone) if at_home => inland(terms).inside(zone),
            zone => {
                inland(terms).outside(zone.into_iter().flat_map(|zone| [zone, zone.opposite()]))
            }
        };
        self.spaced(area)
    }

    /// The part of an area that is far enough from the markers that are down.
    fn spaced(self, area: Area) -> Area {
        let spacing = self.battle.terms.house.engagement.marker_spacing.inches();
        self.battle.markers_in_play().fold(area, |area, (number, at)| {
            area.away_from(format!("marker {number}"), at, spacing)
        })
    }

    pub(super) fn place_marker<T: Table>(self, table: &mut T) -> Played<T> {
        let (terms, field) = (&self.battle.terms, &self.battle.field);
        let placed = field.markers.len();
        if placed >= MARKERS.len() {
            return Ok(Outcome::nothing());
        }
        if placed == 0 && self.sets_markers_at_once() {
            return self.place_all_markers(table);
        }
        let owner = if placed % 2 == 0 { field.picker() } else { field.picker().opponent() };
        // A player's second marker goes wherever their first did not.
        let due =
            placed.checked_sub(2).and_then(|first| self.state.at_home.get(first)).map(|was| !was);
        let ask = |key| Ask::seat(owner, key, format!("Place marker {}", placed + 1)).rule("RE-5");
        let zone = field.zone(owner).map(|zone| zone.measurements(terms.table)).unwrap_or_default();
        let areas = [
            (true, Choice::new("zone", "In my zone").detail(zone)),
            (false, Choice::new("no-mans-land", "In No Man's Land").detail("outside both zones")),
        ];
        let areas = Input::one(
            areas.into_iter().filter(|(at_home, _)| due.is_none_or(|due| due == *at_home)),
        );

        let (at_home, at, forced) = if terms.map {
            let at_home = match due {
                Some(at_home) => at_home,
                None => {
                    table.ask(ask("marker-area").help("One of yours goes in each.").with(areas))?
                }
            };
            let area = self.marker_area(owner, at_home).clear_of_impassable(&field.terrain);
            let (at, forced) = match area.has_room() {
                true => {
                    let ask = ask("marker-spot").help(if at_home {
                        "In your zone."
                    } else {
                        "In No Man's Land."
                    });
                    (Some(table.ask(ask.with(Input::spot(area, terms.table.centre())))?), false)
                }
                false => (self.last_resort(&area), true),
            };
            (at_home, at, forced)
        } else {
            (table.ask(ask("marker").help(self.marker_limits()).with(areas))?, None, false)
        };
        Ok(Outcome::of(field::Fact::MarkerPlaced { owner, at })
            .and(Fact::Placed { at_home, forced }))
    }

    fn marker_limits(self) -> String {
        let house = &self.battle.terms.house.engagement;
        format!(
            "More than {} from every edge, and at least {} from every other marker. \
             If there is no such spot, as far from the others as you can.",
            house.marker_edge_gap.inches(),
            house.marker_spacing.inches()
        )
    }

    /// In quick play with a tape measure, the players place and scatter all the markers on one prompt.
    pub(super) fn sets_markers_at_once(self) -> bool {
        let terms = &self.battle.terms;
        terms.quick && !terms.map && !terms.app_rolls
    }

    fn place_all_markers<T: Table>(self, table: &mut T) -> Played<T> {
        let (battle, first) = (self.battle, self.battle.field.picker());
        let owners = [first, first.opponent()];
        let fields = (1..).zip(owners).map(|(number, seat): (u8, _)| {
            let areas = [
                (true, Choice::new("zone", "In their zone")),
                (false, Choice::new("no-mans-land", "In No Man's Land")),
            ];
            Input::one(areas).field(
                format!("marker-{number}"),
                format!("Marker {number}, by {}", battle.name(seat)),
            )
        });
        let ask = Ask::anyone("markers", "Place the four markers, and scatter them").help_all([
format!("Take turns, {} first. One of each player's goes in their own zone, and the other in No Man's Land.", battle.name(first)),
self.marker_limits(),
"Then roll the scatter die for each. On an arrow it moves D6\" that way, but never off the table.".to_owned(),
]);
        let at_home = table.ask(
            ask.rule("RE-5").with(Fields::all(fields).submit("They are placed and scattered")),
        )?;
        let all = owners
            .into_iter()
            .cycle()
            .zip(at_home.iter().copied().chain(at_home.iter().map(|it| !it)));
        Ok(all.fold(Outcome::nothing(), |outcome, (owner, at_home)| {
            outcome
                .and(field::Fact::MarkerPlaced { owner, at: None })
                .and(Fact::Placed { at_home, forced: false })
        }))
    }

    /// The spot farthest from the other markers: in the area, or if terrain fills that, on any
    /// open ground. With none, the map does not say where it goes.
    fn last_resort(self, area: &Area) -> Option<Point> {
        let ground =
            || self.spaced(self.battle.field.ground(self.battle, radius(&self.battle.terms)));
        area.farthest_spot().or_else(|| ground().farthest_spot())
    }
}
