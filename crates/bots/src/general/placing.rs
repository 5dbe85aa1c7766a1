//! Where a unit is set down, and where it goes when it has a free move.

use board::{Disc, Inches, Point};
use rules::combat::screen::{Placing, Way};

use super::appraisal::Actor;
use crate::judgement::{Firing, apart, best, length};

/// How far from its prey a unit aims to come down, so that it seldom scatters on to it.
const DROP_GAP: f32 = 9.0;

impl Actor<'_> {
    pub(super) fn spot(&self, placing: Placing) -> Point {
        let (view, here) = (self.view, self.own.middle);
        match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                let down = view.friends().filter(|it| it.is_down && it.transport.is_none());
                self.start_in(
                    zone,
                    &Vec::from_iter(down.map(|it| Disc::new(it.middle, length(it.radius)))),
                )
            }
            Placing::Move(inches) => self.best_move(inches.into(), false).0,
            Placing::GetOut(_) => self.way_out().map_or(here, |it| it.0),
            Placing::Scout(inches) => self.best_move(f32::from(inches) - 1.0, true).0,
            Placing::Redeploy(_) | Placing::Misplace => here,
            Placing::Infiltrate => self.lair(),
            Placing::DeepStrike => self.landing(),
        }
    }

    fn lair(&self) -> Point {
        let (view, here) = (self.view, self.own.middle);
        let shelters = view.features().iter().filter(|it| it.is_shelter()).map(|it| it.middle());
        let is_clear =
            |at: &Point| view.enemies().all(|it| apart(*at, it.middle) > 19.0 + it.radius);
        let spots = [here].into_iter().chain(shelters.chain(self.destination()).filter(is_clear));
        best(spots.map(|at| (at, self.rate(at, Firing::Still).total()))).map_or(here, |it| it.0)
    }

    fn landing(&self) -> Point {
        let (view, table) = (self.view, self.view.table());
        let inside = table.bounds().grown(-Inches::whole(8));
        let prey = self.foes.iter().map(|it| it.enemy.seen);
        let by_prey = prey.map(|it| it.middle.along(table.centre(), length(DROP_GAP + it.radius)));
        let spots = by_prey.chain(self.destination()).chain([inside.centre()]);
        let worth = |at: Point| {
            let others = view.enemies().chain(view.friends());
            let crowding =
                others.filter(|it| it.is_down && apart(at, it.middle) < it.radius + 6.0).count();
            (at, self.rate(at, Firing::Moved).total() - crowding as f32 * self.own.points * 0.1)
        };
        best(spots.map(|at| worth(inside.nearest(at)))).map_or(inside.centre(), |it| it.0)
    }

    /// How much it would like to come on by one way.
    pub(super) fn appeal(&self, way: Way) -> f32 {
        let (view, zone) = (self.view, self.view.zone(self.view.seat));
        let is_at_home = |at| zone.is_some_and(|it| it.contains(view.table(), at));
        match way {
            Way::OwnEdge => 2.0,
            _ if self.destination().map_or(view.usual_reach(&self.own) > 30, is_at_home) => 1.0,
            Way::Flank => 3.0,
            Way::DeepStrike => 4.0,
        }
    }
}
