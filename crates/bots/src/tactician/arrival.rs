//! Where to put things down: units, markers and objectives.

use board::{Disc, Inches, Point, Zone};
use effects::Ability;
use engine::{Request, Shape};
use rules::kr::{Going, Unit, screen::Situation};
use serde_json::{Value, json};

use super::Mind;
use crate::{
    judgement::{self, apart, best, lattice, length},
    odds::Mode,
};

/// A Deep Strike is aimed at least this far from any edge, which most scatters stay within.
const MARGIN: Inches = Inches::whole(8);

impl<'a> Mind<'a> {
    pub(super) fn waits(self, unit: &'a Unit) -> bool {
        let view = self.view;
        let post = self.post(unit, &view.goals(view.seat), &[]);
        let drops = unit.has(Ability::DeepStrikes);
        let zone = view.zone(view.seat).filter(|_| !unit.has(Ability::Independent) || drops);
        zone.is_some_and(|zone| {
            judgement::waits(&self.force(unit), drops, post, (zone, view.table()))
        })
    }

    /// A character stands with the unit that needs him.
    pub(super) fn deploy(self, unit: &'a Unit, zone: Zone) -> Point {
        let (view, table) = (self.view, self.view.table());
        if unit.has(Ability::Independent) {
            let hosts = view.friends().filter(|it| {
                it.is_infantry()
                    && !it.has(Ability::Independent)
                    && !it.has(Ability::Infiltrates)
                    && !it.has(Ability::Ambushes)
            });
            let near = hosts.filter(|host| zone.contains(table, view.stand(host).middle()));
            let crowding = |host: &Unit| {
                view.friends()
                    .filter(|it| {
                        it.has(Ability::Independent)
                            && view.stand(it).hull.overlaps(view.stand(host).hull)
                    })
                    .count()
            };
            let mut hosts = Vec::from_iter(near);
            hosts.sort_by(|a, b| self.need_of_a_leader(b).total_cmp(&self.need_of_a_leader(a)));
            if let Some(host) = hosts.iter().find(|it| crowding(it) == 0).or(hosts.first()) {
                return view.stand(host).middle();
            }
        }
        let friends = Vec::from_iter(view.friends().map(|it| view.stand(it).hull));
        // It looks at the enemy from a place of its own in the line.
        let own = self.force(unit).at(zone.vacancy(table, friends.len()));
        self.appraise_at(own).start_in(zone, &friends)
    }

    /// Where it stands, if nowhere else is better.
    pub(super) fn infiltrate(self, unit: &'a Unit) -> Point {
        let (view, it) = (self.view, self.appraise(unit));
        let (here, radius) = (it.own.middle, length(it.own.radius * 0.6));
        let lairs = view.features().iter().filter(|piece| view.suits_ambush(unit, piece));
        let lairs = lairs.map(|piece| (piece.middle(), it.own.worth * 0.05));
        let shelters = view.features().iter().filter(|it| it.is_shelter()).map(|it| it.middle());
        let anywhere = shelters.chain(lattice(view.table().bounds().grown(-length(5.0)), 7, 12));
        let spots =
            lairs.chain(anywhere.filter(|_| unit.has(Ability::Infiltrates)).map(|at| (at, 0.0)));
        // Only the nearest enemies have been weighed, so it keeps to their part of a large table.
        let legal = spots.filter(|(at, _)| {
            apart(*at, here) < 48.0
                && self.is_firm(*at)
                && view.may_infiltrate(unit, Disc::new(*at, radius))
        });
        let rated = [(here, 0.0)]
            .into_iter()
            .chain(legal)
            .map(|(at, bonus)| (at, it.rate(at, Some(Mode::STILL)).total() + bonus));
        best(rated).map_or(here, |(at, _)| at)
    }

    pub(super) fn deep_strike(self, unit: &'a Unit) -> Point {
        let table = self.view.table();
        let it = self.appraise_at(self.force(unit).at(table.centre()));
        let safe = table.bounds().grown(-MARGIN.min(table.short_side().half()));
        // It will scatter, so it aims right at a foe, whom it may then charge.
        let marks = it.foes.iter().map(|foe| (foe.enemy.force.middle, foe.prize.max(0.0)));
        let spots = it.post.map(|post| (post.at, 0.0)).into_iter().chain(marks);
        let rated = spots.map(|(wanted, prize)| {
            let at = safe.nearest(wanted);
            let charge = prize * 0.5 / (1.0 + apart(at, wanted) / it.own.run);
            (at, it.rate(at, Some(Mode::MOVED)).total() + charge)
        });
        best(rated).map_or(table.centre(), |(at, _)| at)
    }

    /// KR-10.
    pub(super) fn misplace(self) -> Point {
        let view = self.view;
        let army = view.friends().map(|unit| view.stand(unit).middle());
        judgement::out_of_the_way(view.table(), army.chain(view.markers()))
    }

    fn is_firm(self, at: Point) -> bool {
        self.view
            .features()
            .at(at)
            .is_none_or(|piece| !piece.impassable && piece.going < Going::Dangerous)
    }
}

/// Its drops go on the objectives in turn.
pub(super) fn answer(view: Situation<'_>, request: &Request) -> Option<Value> {
    let Shape::Spot { area, .. } = &request.shape else { return None };
    let spot = match request.ask.key.as_str() {
        "marker-spot" => judgement::marker_spot(
            area,
            view.zone(view.seat)?,
            view.features(),
            view.marker_stakes(),
        ),
        "drop-spot" => area.legal_spot_near(
            view.markers().nth(view.friends().count() % view.markers().count().max(1))?,
        ),
        "relocate" => area.legal_spot_near(view.table().bounds().min()),
        _ => None,
    };
    spot.map(|spot| json!(spot))
}
