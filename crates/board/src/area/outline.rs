//! Tracing the border of an area, by marching squares.

use std::collections::BTreeMap;

use super::{Area, Bound, bound::in_doubt};
use crate::{Point, Rect};

/// The number of squares along the table's longer side: a quarter of an inch each on six feet.
const SQUARES: i64 = 288;

impl Area {
    /// Its border as closed polygons, for drawing. Holes wind the other way from what holds them.
    ///
    /// Every vertex is a legal spot. Detail finer than 1/288 of the table's length may be lost.
    pub fn outline(&self) -> Vec<Vec<Point>> {
        let pitch = (self.table.long_side().hundredths() / SQUARES).max(1);
        let centre = self.table.centre();
        // A power of two squares each way from the centre, and more than reach the table's edge.
        let mut reach = pitch;
        while reach <= self.table.long_side().half().hundredths() {
            reach *= 2;
        }
        let bounds = self.bounds();
        let mut border = Border { pitch, links: BTreeMap::new() };
        let corner = (centre.x.hundredths() - reach, centre.y.hundredths() - reach);
        border.trace(corner, 2 * reach, &bounds.iter().collect::<Vec<_>>());

        let tolerance = (pitch / 6).max(1);
        let loops = std::iter::from_fn(|| border.take_loop());
        loops.map(|ring| simplified(&ring, tolerance)).filter(|ring| ring.len() > 2).collect()
    }
}

/// A side of a square that the border crosses: its legal end, then its illegal end.
type Crossing = (Point, Point);

struct Border {
    pitch: i64,
    /// For each crossing, just where it is and the crossing that follows it.
    links: BTreeMap<Crossing, (Point, Crossing)>,
}

impl Border {
    /// Links all the crossings in the square whose first corner is `(x, y)`.
    fn trace(&mut self, (x, y): (i64, i64), side: i64, bounds: &[&Bound]) {
        let corners = |side| [(x, y), (x + side, y), (x + side, y + side), (x, y + side)];
        let square = corners(side).map(|(x, y)| Point::from_hundredths(x, y));
        match in_doubt(bounds, Rect::new(square[0], square[2])) {
            Some(bounds) if bounds.is_empty() => {}
            Some(bounds) if side == self.pitch => self.link(square, &bounds),
            Some(bounds) => {
                for corner in corners(side / 2) {
                    self.trace(corner, side / 2, &bounds);
                }
            }
            None => {}
        }
    }

    /// Going clockwise round a square, links each side that leaves the area to the next that enters.
    fn link(&mut self, square: [Point; 4], bounds: &[&Bound]) {
        let allowed = |point| bounds.iter().all(|bound| bound.allows(point));
        let legal = square.map(allowed);
        for last in (0..4).filter(|&corner| legal[corner] && !legal[(corner + 1) % 4]) {
            let next = (last + 1..last + 4).find(|corner| legal[corner % 4]).unwrap_or(last + 4);
            let leaving = (square[last], square[(last + 1) % 4]);
            let entering = (square[next % 4], square[(next - 1) % 4]);
            self.links.insert(leaving, (last_legal(leaving, allowed), entering));
        }
    }

    fn take_loop(&mut self) -> Option<Vec<Point>> {
        let (_, (first, mut next)) = self.links.pop_first()?;
        let mut ring = vec![first];
        while let Some((point, after)) = self.links.remove(&next) {
            ring.push(point);
            next = after;
        }
        Some(ring)
    }
}

/// The legal spot on a crossing that is next to an illegal one.
fn last_legal((mut legal, mut illegal): Crossing, allowed: impl Fn(Point) -> bool) -> Point {
    while legal.distance_squared(illegal) > 1 {
        let middle = Point::new((legal.x + illegal.x).half(), (legal.y + illegal.y).half());
        *(if allowed(middle) { &mut legal } else { &mut illegal }) = middle;
    }
    legal
}

/// `ring` without the vertices that stray less than `tolerance` from a straight line
/// (Douglas-Peucker).
fn simplified(ring: &[Point], tolerance: i64) -> Vec<Point> {
    let vertex = |index: usize| ring[index % ring.len()];
    let mut kept = Vec::new();
    let mut stretches = vec![(0, ring.len())];
    while let Some((from, to)) = stretches.pop() {
        let strays = (from + 1..to).map(|at| (stray(vertex(at), vertex(from), vertex(to)), at));
        match strays.max() {
            Some((stray, at)) if stray > tolerance => stretches.extend([(at, to), (from, at)]),
            _ => kept.push(vertex(from)),
        }
    }
    kept
}

/// How many hundredths `point` is from the line through `from` and `to`.
fn stray(point: Point, from: Point, to: Point) -> i64 {
    let offset = |end: Point| ((end.x - from.x).hundredths(), (end.y - from.y).hundredths());
    let (line, point_at) = (offset(to), offset(point));
    let twice_area = (line.0 * point_at.1 - line.1 * point_at.0).abs();
    twice_area
        .checked_div(from.distance(to).hundredths())
        .unwrap_or_else(|| from.distance(point).hundredths())
}
