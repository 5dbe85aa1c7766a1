//! Setting down many bases of one size, each on the nearest spot that is free.

use std::iter::successors;

use crate::{Disc, Hour, Inches, Point, Rect, Shape};

/// The side of one square of the grid.
const SQUARE: Inches = Inches::whole(3);
/// The grid has this many squares each way, and repeats across a larger table.
const SQUARES: i64 = 24;
/// The spots that are tried are at least this far apart.
const FINEST_STEP: Inches = Inches::from_hundredths(50);

/// The room that a [`Crowd`](crate::Crowd) leaves for bases of one size. What is in the way is
/// filed by the squares of a grid, so a spot is as quick to try among a thousand bases as among ten.
#[derive(Clone, Debug)]
pub struct Room {
    table: Rect,
    walls: Vec<Shape>,
    radius: Inches,
    /// For each square, the last of its entries.
    squares: Vec<Option<u32>>,
    /// A disc that a base in some square could overlap, with that square's entry before it.
    entries: Vec<(Disc, Option<u32>)>,
}

impl Room {
    pub(crate) fn new(table: Rect, walls: Vec<Shape>, radius: Inches) -> Self {
        let squares = vec![None; (SQUARES * SQUARES) as usize];
        Self { table, walls, radius, squares, entries: Vec::with_capacity(128) }
    }

    /// No base may overlap this disc from now on.
    pub fn take(&mut self, disc: Disc) {
        let bounds = disc.grown(self.radius).bounds();
        let (first, last) = (square_of(bounds.min()), square_of(bounds.max()));
        for column in first.0..=last.0 {
            for row in first.1..=last.1 {
                let before = self.squares[index((column, row))].replace(self.entries.len() as u32);
                self.entries.push((disc, before));
            }
        }
    }

    /// The centre for a base, as near to where it is wanted as can be found. It is in `region`, is
    /// `allowed`, and is no more than `farthest` from where it is wanted.
    pub fn spot_near(
        &self,
        wanted: Point,
        farthest: Inches,
        region: Rect,
        allowed: impl Fn(Point) -> bool,
    ) -> Option<Point> {
        let is_good =
            |spot: &Point| region.contains(*spot) && self.is_free(*spot) && allowed(*spot);
        let start = self.table.grown(-self.radius).nearest(wanted);
        if is_good(&start) {
            return Some(start);
        }
        // A ring has twelve straight sides, whose middles are less than a twentieth nearer than its corners.
        let to_far_corner = Inches::root_up(region.reach_to(Rect::at(start)).1).hundredths();
        let farthest = farthest.min(Inches::from_hundredths(to_far_corner * 21 / 20));
        let step = self.radius.max(FINEST_STEP);
        let rings = (1..).map(|ring| step * ring).take_while(|out| *out <= farthest);
        rings.flat_map(|out| ring(start, out, step, region)).find(is_good)
    }

    fn is_free(&self, spot: Point) -> bool {
        let (base, entry) = (Disc::new(spot, self.radius), |at: u32| self.entries[at as usize]);
        let last = self.squares[index(square_of(spot))].map(entry);
        !successors(last, |(_, before)| before.map(entry)).any(|(disc, _)| disc.overlaps(base))
            && self.table.holds(base)
            && !self.walls.iter().any(|wall| wall.overlaps(base))
    }
}

/// The column and row of the square that a spot is in.
fn square_of(spot: Point) -> (i64, i64) {
    let along = |inches: Inches| inches.hundredths().div_euclid(SQUARE.hundredths());
    (along(spot.x), along(spot.y))
}

fn index((column, row): (i64, i64)) -> usize {
    (row.rem_euclid(SQUARES) * SQUARES + column.rem_euclid(SQUARES)) as usize
}

/// Spots round a centre, about `step` apart, on those sides of the ring that come near a region.
fn ring(centre: Point, out: Inches, step: Inches, region: Rect) -> impl Iterator<Item = Point> {
    let parts = (out.hundredths() / step.hundredths() / 2).max(1) as i32;
    Hour::all()
        .map(move |hour| (centre.towards(hour, out), centre.towards(hour.turned(1), out)))
        .filter(move |&(from, to)| Rect::new(from, to).grown(step).overlaps(region))
        .flat_map(move |(from, to)| (0..parts).map(move |part| from.step_towards(to, step * part)))
}
