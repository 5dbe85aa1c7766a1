//! Models packed round the first one placed.

use crate::{Inches, Point};

/// Rings of round bases in contact round the first model (FB-8).
///
/// The rings hold 6, 12, 18 and so on, packed like a honeycomb, so that every model touches one in
/// the ring inside it. An unfinished ring takes its innermost places first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Formation {
    pub models: u16,
    /// The diameter of one base.
    pub base: Inches,
}

/// The steps from a place in a honeycomb to its six neighbours, in half bases across and rows down.
const NEIGHBOURS: [(i64, i64); 6] = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

impl Formation {
    pub const fn new(models: u16, base: Inches) -> Self {
        Self { models, base }
    }

    /// The centre of each base, starting with the first model at `first`.
    pub fn positions(self, first: Point) -> Vec<Point> {
        let half_base = self.base_radius();
        let row = Inches::root_up(3 * half_base.squared());
        let place = |(across, down): (i64, i64)| {
            Point::from_hundredths(
                first.x.hundredths() + across * half_base.hundredths(),
                first.y.hundredths() + down * row.hundredths(),
            )
        };
        let places = [(0, 0)].into_iter().chain((1..).flat_map(ring));
        places.take(self.models.into()).map(place).collect()
    }

    /// The radius of the smallest circle round the first model that holds every base.
    pub fn radius(self) -> Inches {
        let first = Point::whole(0, 0);
        let farthest = self.positions(first).into_iter().map(|at| at.distance_squared(first)).max();
        farthest.map_or(Inches::ZERO, |squared| Inches::root_up(squared) + self.base_radius())
    }

    fn base_radius(self) -> Inches {
        self.base - self.base.half()
    }
}

/// The places in the ring that is `number` steps from the first model, innermost first.
fn ring(number: i64) -> Vec<(i64, i64)> {
    let side = |side: usize| {
        let (corner, along) = (NEIGHBOURS[side], NEIGHBOURS[(side + 2) % 6]);
        (0..number).map(move |step| {
            (corner.0 * number + along.0 * step, corner.1 * number + along.1 * step)
        })
    };
    let mut places: Vec<_> = (0..6).flat_map(side).collect();
    places.sort_by_key(|(across, down)| across * across + 3 * down * down);
    places
}
