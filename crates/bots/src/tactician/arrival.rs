//! Where to put things down: units, markers and objectives.

use board::{Disc, Inches, Point, Rect, Zone};
use effects::Ability;
use engine::{Request, Shape};
use rules::kr::{Going, Unit, screen::Situation};
use serde_json::{Value, json};

use super::{
    Mind,
    appraisal::Foe,
    best,
    force::{apart, length},
};
use crate::odds::Mode;

/// A Deep Strike is aimed at least this far from any edge, which most scatters stay within.
const MARGIN: Inches = Inches::whole(8);

/// Spots spread evenly over a rectangle, edges included, about `step` inches apart. There are no
/// more than `most` steps to a side.
fn lattice(bounds: Rect, step: i64, most: i64) -> impl Iterator<Item = Point> {
    let parts = |side: Inches| (side.hundredths() / 100 / step).clamp(1, most);
    let (across, down) = (parts(bounds.width()), parts(bounds.depth()));
    (0..=across).flat_map(move |x| {
        (0..=down).map(move |y| {
            bounds.min()
                + Point::from_hundredths(
                    bounds.width().hundredths() * x / across,
                    bounds.depth().hundredths() * y / down,
                )
        })
    })
}

impl<'a> Mind<'a> {
    fn shelters(self) -> impl Iterator<Item = Point> {
        let pieces = self
            .view
            .features()
            .iter()
            .filter(|piece| piece.is_shelter() && piece.going < Going::Dangerous);
        pieces.map(|piece| piece.middle())
    }

    /// The enemy that a unit could do most to, and soonest, from a deployment zone.
    fn quarry(self, unit: &'a Unit, zone: Rect) -> Option<Point> {
        let appeal = |foe: &Foe<'_>| {
            let at = foe.force.middle;
            (at, foe.appeal() / (apart(at, zone.nearest(at)) - 5.0).max(5.0))
        };
        best(self.appraise(unit).foes.iter().map(appeal)).map(|(at, _)| at)
    }

    /// As far forward as is useful, near what it has to do, not far out on a flank, and with a clear
    /// way ahead. A character stands with the unit that needs him.
    pub(super) fn deploy(self, unit: &'a Unit, zone: Zone) -> Point {
        let (view, table, own) = (self.view, self.view.table(), self.force(unit));
        if unit.has(Ability::Independent) {
            let hosts = view.friends().filter(|it| {
                it.is_infantry()
                    && !it.has(Ability::Independent)
                    && !it.has(Ability::Infiltrates)
                    && !it.has(Ability::Ambushes)
            });
            let near = hosts.filter(|host| zone.contains(table, view.stand(host).middle()));
            if let Some((host, _)) = best(near.map(|host| (host, self.need_of_a_leader(host)))) {
                return view.stand(host).middle();
            }
        }
        let post = self.post(unit, &view.goals(view.seat)).map(|post| post.at);
        let focus =
            post.or_else(|| self.quarry(unit, zone.bounds(table))).unwrap_or(table.centre());
        let (bounds, stays) = (zone.bounds(table).grown(-length(1.3)), own.reach > 30.0);
        let hulls = view.friends().map(|friend| view.stand(friend).hull);
        let hulls: Vec<_> = hulls.map(|hull| (hull.centre, hull.radius.as_f64() as f32)).collect();
        let score = |at: Point| {
            let room = hulls.iter().map(|(middle, radius)| apart(at, *middle) - radius);
            let crowding = (1.0 + own.models.sqrt() - room.fold(f32::MAX, f32::min)).max(0.0);
            let ground = |at| {
                view.features().at(at).map_or(0.0_f32, |piece| match piece.going {
                    _ if piece.impassable => -12.0,
                    Going::Open => 0.0,
                    Going::Difficult if stays => 4.0,
                    Going::Difficult => -3.0,
                    Going::Dangerous | Going::Deadly => -8.0,
                })
            };
            let open = view.features().is_clear(board::Segment::new(at, focus));
            ground(at) + ground(at.step_towards(focus, length(5.0))).min(0.0)
                - apart(at, focus)
                - 0.3 * apart(at, table.centre())
                - 5.0 * crowding
                + if open { 5.5 } else { 0.0 }
        };
        // A wide table needs more spots, or its units would all be piled on a few.
        let most = (table.long_side().hundredths() / 600).max(12);
        let spots = lattice(bounds, 5, most)
            .chain(self.shelters())
            .filter(|at| zone.contains(table, *at) && bounds.contains(*at));
        best(spots.map(|at| (at, score(at)))).map_or(bounds.centre(), |(at, _)| at)
    }

    /// Where it stands, if nowhere else is better.
    pub(super) fn infiltrate(self, unit: &'a Unit) -> Point {
        let (view, appraisal) = (self.view, self.appraise(unit));
        let (here, radius) = (appraisal.own.middle, length(appraisal.own.radius * 0.6));
        let lairs = view
            .features()
            .iter()
            .filter(|piece| view.suits_ambush(unit, piece))
            .map(|piece| (piece.middle(), appraisal.own.worth * 0.05));
        let anywhere =
            self.shelters().chain(lattice(view.table().bounds().grown(-length(5.0)), 7, 12));
        let spots =
            lairs.chain(anywhere.filter(|_| unit.has(Ability::Infiltrates)).map(|at| (at, 0.0)));
        let legal = spots.filter(|(at, _)| {
            self.is_firm(*at) && view.may_infiltrate(unit, Disc::new(*at, radius))
        });
        let rated = [(here, 0.0)]
            .into_iter()
            .chain(legal)
            .map(|(at, bonus)| (at, appraisal.rate(at, Some(Mode::STILL)).total() + bonus));
        best(rated).map_or(here, |(at, _)| at)
    }

    pub(super) fn deep_strike(self, unit: &'a Unit) -> Point {
        let (table, appraisal) = (self.view.table(), self.appraise(unit));
        let safe = table.bounds().grown(-MARGIN.min(table.short_side().half()));
        // It will scatter, so it aims right at a foe, whom it may then charge.
        let marks = appraisal.foes.iter().map(|foe| (foe.force.middle, foe.prize.max(0.0)));
        let spots = appraisal.post.map(|post| (post.at, 0.0)).into_iter().chain(marks);
        let rated = spots.map(|(wanted, prize)| {
            let at = safe.nearest(wanted);
            let charge = prize * 0.5 / (1.0 + apart(at, wanted) / appraisal.own.run);
            (at, appraisal.rate(at, Some(Mode::MOVED)).total() + charge)
        });
        best(rated).map_or(table.centre(), |(at, _)| at)
    }

    /// KR-10: the corner that is farthest from its own army.
    pub(super) fn misplace(self) -> Point {
        let (view, table) = (self.view, self.view.table());
        let army = Point::mean(view.friends().map(|unit| view.stand(unit).middle()))
            .unwrap_or(table.centre());
        table
            .bounds()
            .corners()
            .into_iter()
            .max_by_key(|corner| corner.distance_squared(army))
            .unwrap_or(army)
    }

    fn is_firm(self, at: Point) -> bool {
        self.view
            .features()
            .at(at)
            .is_none_or(|piece| !piece.impassable && piece.going < Going::Dangerous)
    }
}

/// Its markers go as near to home as they may, and its drops on the objectives.
pub(super) fn answer(view: Situation<'_>, request: &Request) -> Option<Value> {
    let Shape::Spot { area, .. } = &request.shape else { return None };
    let table = view.table();
    let near = match request.ask.key.as_str() {
        "marker-spot" => view.zone(view.seat)?.bounds(table).centre(),
        "drop-spot" => {
            view.markers().nth(view.friends().count() % view.markers().count().max(1))?
        }
        "relocate" => table.bounds().min(),
        _ => return None,
    };
    area.legal_spot_near(near).map(|spot| json!(spot))
}
