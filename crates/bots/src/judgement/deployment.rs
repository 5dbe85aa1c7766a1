//! Where a unit starts, and whether it waits in reserve.

use board::{Disc, Inches, Point, Segment, Table, Zone};
use field::Going;

use super::{Appraisal, Body, Enemy, Post, apart, best, inches, length};

/// The spots that are tried along the front of a zone are this far apart.
const FRONTAGE: i32 = 5;
/// An army with more units than this can't all stand near to what it wants.
const USUAL_UNITS: usize = 15;

impl<E: Enemy> Appraisal<'_, E> {
    /// Guns look for cover and a view. The rest stand as far forward as is useful, with a clear way
    /// ahead. All keep clear of the `friends` who are down already.
    pub(crate) fn start_in(&self, zone: Zone, friends: &[Disc]) -> Point {
        let (table, features, own) = (self.setting.table, self.setting.features, &self.body);
        let (bounds, heart) = (zone.bounds(table).grown(-length(1.3)), zone.heart(table));
        let focus = self.ahead;
        let is_a_gun = own.is_a_gun() && self.rider.is_none();
        let stays = self.destination().map_or(is_a_gun, |at| zone.contains(table, at));
        let enemy = self.foes.iter().map(|it| it.enemy.body().middle);
        let view = if stays && self.post.is_some() {
            Point::mean(enemy).unwrap_or(table.centre())
        } else {
            focus
        };

        // A larger army needs a wider front.
        let (across, steps) =
            (heart.hour_towards(table.centre()).turned(3), 3 + friends.len() as i32 / 3);
        let front = inside(zone, table, focus, length(1.3));
        let line =
            (-steps..=steps).map(|step| front.towards(across, Inches::whole(step * FRONTAGE)));
        let line = line
            .filter(|at| table.bounds().contains(*at))
            .map(|at| inside(zone, table, at, length(1.3)));
        let second = [front.step_towards(heart, Inches::whole(FRONTAGE))];
        let shelters =
            features.near(bounds).filter(|it| it.is_shelter() && it.going < Going::Dangerous);
        let shelters =
            shelters.map(|it| bounds.nearest(it.middle())).filter(|at| zone.contains(table, *at));

        // It must also go farther for room.
        let elbows = if friends.len() > USUAL_UNITS { friends.len() as f32 } else { 3.0 };
        let worth = |at: Point| {
            let room = friends.iter().map(|it| apart(at, it.centre) - inches(it.radius));
            let crowding = (0.5 + own.models.sqrt() - room.fold(f32::MAX, f32::min)).max(0.0);
            let ground = features.at(at).map_or(0.0, |piece| match piece.going {
                _ if piece.impassable => -12.0,
                Going::Dangerous | Going::Deadly => -8.0,
                _ if own.is_vehicle => -4.0,
                _ if piece.is_shelter() && stays => 8.0,
                _ => 0.0,
            });
            let ahead = Segment::new(at, at.step_towards(focus, length(own.run * 1.5)));
            let drag = if stays || self.setting.is_open(ahead) { 0.0 } else { own.drag + 1.0 };
            let sees = is_a_gun && features.is_clear(Segment::new(at, view));
            let distance =
                apart(at, focus) * if is_a_gun && self.post.is_none() { 0.5 } else { 1.0 };
            ground + if sees { 8.0 } else { 0.0 } - drag - distance - elbows * crowding
        };
        best(line.chain(second).chain(shelters).map(|at| (at, worth(at)))).map_or(heart, |it| it.0)
    }
}

/// The spot that is nearest to another, of those that are some `margin` inside a zone.
pub(crate) fn inside(zone: Zone, table: Table, wanted: Point, margin: Inches) -> Point {
    let (bounds, heart) = (zone.bounds(table).grown(-margin), zone.heart(table));
    let inwards = std::iter::successors(Some(bounds.nearest(wanted)), |at| {
        Some(at.step_towards(heart, Inches::whole(2)))
    });
    let is_inside = |at: &Point| {
        zone.contains(table, *at) && zone.contains(table, at.step_towards(wanted, margin.half()))
    };
    inwards.take(20).find(is_inside).unwrap_or(heart)
}

/// Whether a unit does better in reserve. One that `drops` does if it could not walk to its work in
/// two turns. Any other does if its post is at home, and it could only be shot at there.
pub(crate) fn waits(
    own: &Body,
    drops: bool,
    post: Option<Post>,
    (zone, table): (Zone, Table),
) -> bool {
    let is_at_home = post.is_some_and(|it| zone.contains(table, it.at));
    if is_at_home {
        return own.reach < 18.0;
    }
    let work = post.map_or(zone.opposite().heart(table), |it| it.at);
    let way = apart(inside(zone, table, work, Inches::ZERO), work);
    drops && way > own.run * 2.0 + if post.is_some() { 0.0 } else { own.reach / 2.0 }
}

/// For an enemy after a mishap: the corner that is farthest from all that `matters`.
pub(crate) fn out_of_the_way(table: Table, matters: impl Iterator<Item = Point>) -> Point {
    let (corners, matters) =
        (table.bounds().grown(-Inches::whole(4)).corners(), Vec::from_iter(matters));
    let lonely = |at: Point| matters.iter().map(|it| apart(at, *it)).fold(f32::MAX, f32::min);
    best(corners.map(|at| (at, lonely(at)))).map_or(corners[0], |it| it.0)
}
