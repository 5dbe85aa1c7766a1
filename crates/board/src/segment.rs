//! Straight lines between two spots: lines of sight, and the paths of moves.

use crate::{Disc, Inches, Point, Rect, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segment {
    pub from: Point,
    pub to: Point,
}

/// Where a spot lies against a segment, each part multiplied by the segment's length.
#[derive(Clone, Copy)]
struct Offset {
    along: i64,
    across: i64,
}

impl Segment {
    pub const fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    #[inline]
    pub fn length(self) -> Inches {
        self.from.distance(self.to)
    }

    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::new(self.from, self.to)
    }

    /// Whether some part of it is less than a disc's radius from the disc's centre.
    #[inline]
    pub fn cuts(self, disc: Disc) -> bool {
        let (Offset { along, across }, (x, y)) =
            (self.offset(disc.centre), self.from.vector_to(self.to));
        // Most discs are plainly too far to one side, since it is no longer than x and y together.
        if across.abs() > disc.radius.hundredths().abs() * (x.abs() + y.abs()) {
            return false;
        }
        let squared = x * x + y * y;
        if along <= 0 {
            self.from.distance_squared(disc.centre) < disc.radius.squared()
        } else if along >= squared {
            self.to.distance_squared(disc.centre) < disc.radius.squared()
        } else {
            i128::from(across).pow(2) < i128::from(disc.radius.squared()) * i128::from(squared)
        }
    }

    /// Whether it passes through the inside of a shape. Grazing the border is not enough.
    #[inline(always)]
    pub fn crosses(self, shape: Shape) -> bool {
        match shape {
            Shape::Circle(disc) => self.cuts(disc),
            Shape::Rectangle(rect) => {
                self.bounds().overlaps(rect) && self.passes(rect, Inches::ZERO)
            }
        }
    }

    /// Whether its line, drawn on without end, goes through a rectangle that has a margin round it.
    #[inline]
    pub fn passes(self, rect: Rect, margin: Inches) -> bool {
        let ((x, y), margins) = (self.from.vector_to(self.to), 2 * margin.hundredths());
        let (width, depth) = rect.min().vector_to(rect.max());
        // Twice how far the rectangle's middle is off the line, against how far it spreads.
        let off = self.offset(rect.min()).across + self.offset(rect.max()).across;
        off.abs() < x.abs() * (depth + margins) + y.abs() * (width + margins)
    }

    /// How far it runs before it enters a shape, if it does.
    pub fn entry(self, shape: Shape) -> Option<Inches> {
        if shape.contains(self.from) {
            return Some(Inches::ZERO);
        }
        if !self.crosses(shape) {
            return None;
        }
        let length = self.length().hundredths().max(1);
        let hundredths = match shape {
            Shape::Circle(disc) => {
                let Offset { along, across } = self.offset(disc.centre);
                let half_chord = Inches::root_up(disc.radius.squared() - (across / length).pow(2));
                along / length - half_chord.hundredths()
            }
            Shape::Rectangle(rect) => {
                let (gap, run) =
                    (self.from.vector_to(rect.nearest(self.from)), self.from.vector_to(self.to));
                let reaches = |gap: i64, run: i64| (gap * length).checked_div(run).unwrap_or(0);
                reaches(gap.0, run.0).max(reaches(gap.1, run.1))
            }
        };
        Some(Inches::from_hundredths(hundredths.clamp(0, length)))
    }

    /// How far along its line a spot is, and how far to its right.
    #[inline]
    pub fn locate(self, point: Point) -> (Inches, Inches) {
        let (Offset { along, across }, length) =
            (self.offset(point), self.length().hundredths().max(1));
        (Inches::from_hundredths(along / length), Inches::from_hundredths(across / length))
    }

    #[inline]
    fn offset(self, point: Point) -> Offset {
        let (run, to) = (self.from.vector_to(self.to), self.from.vector_to(point));
        Offset { along: run.0 * to.0 + run.1 * to.1, across: run.0 * to.1 - run.1 * to.0 }
    }
}
