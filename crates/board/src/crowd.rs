//! Moving one base at a time, among terrain and other bases.

use crate::{Disc, Inches, Point, Rect, Room, Segment, Shape, Table};

/// What is in the way.
#[derive(Clone, Debug)]
pub struct Crowd {
    table: Rect,
    /// Impassable terrain.
    walls: Vec<Shape>,
    /// Bases that may be passed but not stood on.
    friends: Vec<Disc>,
    /// Bases that may not be passed, each with the gap that must be left to it.
    foes: Vec<(Disc, Inches)>,
}

/// A base, and how far it may go.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub base: Disc,
    pub allowance: Inches,
    /// Whether it passes over whatever is in its way.
    pub leaps: bool,
}

/// Rounding may cost a move this much, so obstacles are given this much more room.
const SLACK: Inches = Inches::from_hundredths(3);

impl Crowd {
    pub fn new(table: Table, walls: impl IntoIterator<Item = Shape>) -> Self {
        let (friends, foes) = (Vec::with_capacity(32), Vec::new());
        Self { table: table.bounds(), walls: walls.into_iter().collect(), friends, foes }
    }

    pub fn add_friend(&mut self, base: Disc) {
        self.friends.push(base);
    }

    pub fn remove_friend(&mut self, base: Disc) {
        self.friends.retain(|friend| *friend != base);
    }

    pub fn add_foe(&mut self, base: Disc, gap: Inches) {
        self.foes.push((base, gap));
    }

    /// Whether a base may stand there.
    pub fn fits(&self, base: Disc) -> bool {
        self.table.holds(base)
            && !self.friends.iter().rev().any(|friend| friend.overlaps(base))
            && !self.foes.iter().any(|(foe, gap)| foe.grown(*gap).overlaps(base))
            && !self.walls.iter().any(|wall| wall.overlaps(base))
    }

    /// The room that it leaves for setting down bases of one radius.
    pub fn room_for(self, radius: Inches) -> Room {
        let mut room = Room::new(self.table, self.walls, radius);
        let foes = self.foes.into_iter().map(|(foe, gap)| foe.grown(gap));
        self.friends.into_iter().chain(foes).for_each(|disc| room.take(disc));
        room
    }

    /// Where a mover ends on its way to a goal: there, or short of it, or a little to one side.
    /// There is none if it finds no room, even where it started.
    pub fn approach(&self, mover: Mover, goal: Point) -> Option<Point> {
        let Disc { centre: start, radius } = mover.base;
        let fits = |spot: &Point| self.fits(Disc::new(*spot, radius));
        let wanted = self.walk(mover, self.table.grown(-radius).nearest(goal));
        if fits(&wanted) {
            return Some(wanted);
        }
        let back = start.hour_towards(wanted).turned(6);
        let around = |centre: Point| {
            let turns = [0, 2, 10, 3, 9, 4, 8, 6];
            let rings = [1, 2, 4].map(|halves| radius * halves + SLACK);
            rings
                .into_iter()
                .flat_map(move |out| turns.map(|turn| centre.towards(back.turned(turn), out)))
        };
        let midway = Point::mean([start, wanted]).unwrap_or(start);
        let spots = around(wanted)
            .chain([midway])
            .chain(around(midway))
            .chain([start])
            .chain(around(start));
        spots.filter(fits).find(|spot| self.can_reach(mover, *spot))
    }

    /// Whether a mover can get all the way to a spot.
    pub fn can_reach(&self, mover: Mover, spot: Point) -> bool {
        mover.base.centre.is_within(mover.allowance, spot) && self.walk(mover, spot) == spot
    }

    /// How far a mover gets towards a goal, going round impassable terrain and stopping at a foe.
    pub fn walk(&self, mover: Mover, goal: Point) -> Point {
        let Mover { base: Disc { centre: mut at, radius }, allowance: mut left, leaps } = mover;
        if leaps {
            return at.step_towards(goal, left);
        }
        let detour = self.detour(Segment::new(at, goal), radius);
        for waypoint in detour.into_iter().flatten().chain([goal]) {
            let leg = Segment::new(at, at.step_towards(waypoint, left));
            let foes = self.foes.iter().map(|(foe, gap)| foe.grown(radius + *gap).into());
            let stops = foes.chain(self.walls.iter().copied()).filter_map(|shape: Shape| {
                // One that starts too close may always walk out.
                leg.crosses(shape)
                    .then(|| leg.entry(shape))
                    .flatten()
                    .filter(|_| !shape.contains(at))
            });
            if let Some(stop) = stops.min() {
                return at.step_towards(leg.to, (stop - SLACK).max(Inches::ZERO));
            }
            (at, left) = (leg.to, left - leg.length());
            if at != waypoint {
                break;
            }
        }
        at
    }

    /// The corners by which to go round the first wall in the way.
    fn detour(&self, path: Segment, radius: Inches) -> [Option<Point>; 2] {
        let in_the_way =
            self.walls.iter().filter(|wall| path.crosses(**wall) && !wall.contains(path.to));
        let Some(&wall) = in_the_way.min_by_key(|wall| path.entry(**wall)) else {
            return [None; 2];
        };
        let corners = wall.bounds().grown(radius + SLACK).corners();
        let clear = |from, to| !Segment::new(from, to).crosses(wall);
        let ways = (0..4)
            .flat_map(|first| [0, 1, 3].map(|next| [corners[first], corners[(first + next) % 4]]));
        ways.filter(|[first, last]| clear(path.from, *first) && clear(*last, path.to))
            .min_by_key(|[first, last]| {
                path.from.distance(*first) + first.distance(*last) + last.distance(path.to)
            })
            .map_or([None; 2], |way| way.map(Some))
    }
}
