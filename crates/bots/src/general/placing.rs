//! Where a unit is set down, and where it goes when it has a free move.

use board::{Inches, Point, Zone};
use rules::combat::screen::{Placing, Situation, Way};

use super::{appraisal::Appraisal, best};
use crate::tactician::apart;

/// How far from its prey a unit aims to come down, so that it seldom scatters on to it.
const DROP_GAP: Inches = Inches::whole(9);

pub(super) fn spot(it: &Appraisal<'_>, placing: Placing) -> Point {
    let (view, here) = (it.view, it.own.middle);
    match placing {
        Placing::Deploy(zone) | Placing::WalkOn(zone) => in_zone(it, zone),
        Placing::Move(inches) => it.best_move(inches.into(), false).0,
        Placing::GetOut(_) => it.way_out().map_or(here, |it| it.0),
        Placing::Scout(inches) => it.best_move(f32::from(inches) - 1.0, true).0,
        Placing::Redeploy(_) | Placing::Misplace => here,
        Placing::Infiltrate => {
            let shelters = view
                .features()
                .iter()
                .filter(|piece| piece.is_shelter())
                .map(|piece| piece.middle());
            let is_clear = |at: &Point| {
                view.enemies().all(|enemy| apart(*at, enemy.middle) > 19.0 + enemy.radius)
            };
            let spots = shelters.chain(it.destination()).filter(is_clear);
            best([here].into_iter().chain(spots).map(|at| (at, it.score(at, false, true))))
                .map_or(here, |it| it.0)
        }
        Placing::DeepStrike => {
            let inside = view.table().bounds().grown(-Inches::whole(8));
            let by_prey = it.lures().map(|(enemy, _)| {
                enemy
                    .middle
                    .along(view.table().centre(), DROP_GAP + Inches::whole(enemy.radius as i32))
            });
            let spots = by_prey
                .chain(it.destination())
                .chain([inside.centre()])
                .map(|at| inside.nearest(at));
            let crowding = |at: Point| {
                view.enemies()
                    .chain(view.friends())
                    .filter(|other| other.is_down && apart(at, other.middle) < other.radius + 6.0)
                    .count() as f32
            };
            best(
                spots.map(|at| (at, it.score(at, true, true) - crowding(at) * it.own.points * 0.1)),
            )
            .map_or(inside.centre(), |it| it.0)
        }
    }
}

/// Guns look for cover and a view, and the rest stand forward. All keep clear of their friends.
fn in_zone(it: &Appraisal<'_>, zone: Zone) -> Point {
    let (view, table) = (it.view, it.view.table());
    let (bounds, heart) = (zone.bounds(table).grown(-Inches::whole(2)), zone.heart(table));
    let enemy = view.zone(view.seat.opponent()).map_or(table.centre(), |it| it.heart(table));
    let goal = it.destination().or(best(it.lures()).map(|it| it.0.middle)).unwrap_or(enemy);
    let inside = |wanted: Point| {
        let steps = std::iter::successors(Some(bounds.nearest(wanted)), |at| {
            Some(at.step_towards(heart, Inches::whole(2)))
        });
        steps.take(20).find(|at| zone.contains(table, *at)).unwrap_or(heart)
    };
    let across = heart.hour_towards(enemy).turned(3);
    let line = [0, 8, -8, 16, -16, 24, -24]
        .map(|inches| inside(goal.towards(across, Inches::whole(inches))));
    let shelters = view.features().iter().filter(|piece| {
        piece.is_shelter() && !it.own.is_vehicle && zone.contains(table, piece.middle())
    });
    let friends: Vec<_> =
        view.friends().filter(|other| other.is_down && other.transport.is_none()).collect();
    let is_a_gun = it.is_a_gun() && it.destination().is_none_or(|at| zone.contains(table, at));
    let worth = |at: Point| {
        let crowding: f32 = friends
            .iter()
            .map(|other| (other.radius + 4.0 - apart(at, other.middle)).max(0.0))
            .sum();
        let cover = match view.features().at(at) {
            Some(piece) if piece.is_shelter() => {
                if it.own.is_vehicle {
                    -6.0
                } else {
                    4.0
                }
            }
            _ => 0.0,
        };
        let seen =
            [table.centre(), enemy].into_iter().filter(|to| view.is_clear(at, *to)).count() as f32;
        let place = if is_a_gun {
            seen * 6.0 + cover * 1.5 - apart(at, goal) * 0.1
        } else {
            cover * 0.5 - apart(at, goal)
        };
        (at, place - crowding * 4.0)
    };
    best(line.into_iter().chain(shelters.map(|piece| piece.middle())).map(worth))
        .map_or(heart, |it| it.0)
}

/// How much a unit would like to come on by one way.
pub(super) fn appeal(it: &Appraisal<'_>, way: Way) -> f32 {
    match way {
        Way::OwnEdge => 2.0,
        _ if it.is_a_gun() => 1.0,
        Way::Flank => 3.0,
        Way::DeepStrike => 4.0,
    }
}

/// For an enemy after a mishap: the corner that is farthest from its own army and the markers.
pub(super) fn out_of_the_way(view: Situation<'_>) -> Point {
    let corners = view.table().bounds().grown(-Inches::whole(4)).corners();
    let lonely = |at: Point| {
        view.friends()
            .filter(|it| it.is_down)
            .map(|it| it.middle)
            .chain(view.markers())
            .map(|it| apart(at, it))
            .fold(f32::MAX, f32::min)
    };
    best(corners.map(|at| (at, lonely(at)))).map_or(corners[0], |it| it.0)
}
