//! The tests that every limit is made from: is a point within some distance of a rectangle, or past a line?

use crate::{Disc, Inches, Point, Rect, Shape, zone::Slant};

/// The points near a rectangle. Round a single point that is a circle, and with no reach it is the
/// rectangle itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    core: Rect,
    reach: Inches,
    /// The greatest squared distance from the core that is in the patch, which settles its border.
    farthest: i64,
}

impl Patch {
    pub(super) const fn filling(core: Rect) -> Self {
        Self { core, reach: Inches::ZERO, farthest: 0 }
    }

    /// The points no more than `reach` from `core`.
    pub(super) fn within(reach: Inches, core: Rect) -> Self {
        Self { core, reach, farthest: reach.squared() * reach.hundredths().signum() }
    }

    /// The points less than `reach` from `core`.
    pub(super) fn nearer_than(reach: Inches, core: Rect) -> Self {
        let closed = Self::within(reach, core);
        Self { farthest: closed.farthest - 1, ..closed }
    }

    pub(super) fn of(disc: Disc) -> Self {
        Self::within(disc.radius, Rect::at(disc.centre))
    }

    /// The centres of the discs of `radius` that overlap `shape`.
    pub(super) fn overlapping(shape: Shape, radius: Inches) -> Self {
        match shape {
            Shape::Circle(disc) => Self::nearer_than(disc.radius + radius, Rect::at(disc.centre)),
            Shape::Rectangle(rect) if radius == Inches::ZERO => Self::filling(rect),
            Shape::Rectangle(rect) => Self::nearer_than(radius, rect),
        }
    }

    fn covers(&self, cell: Rect) -> Extent {
        match cell.reach_to(self.core) {
            (nearest, _) if nearest > self.farthest => Extent::Nowhere,
            (_, farthest) if farthest <= self.farthest => Extent::Everywhere,
            _ => Extent::Partly,
        }
    }

    /// How far a point outside it is from its border, rounded up.
    fn way_in(&self, point: Point) -> Inches {
        Inches::root_up(point.distance_squared(self.core.nearest(point))) - self.reach
    }

    /// How far a point inside it is from its border, rounded up.
    fn way_out(&self, point: Point) -> Inches {
        let (min, max) = (self.core.min(), self.core.max());
        match point.distance_squared(self.core.nearest(point)) {
            0 => {
                let across = (point.x - min.x).min(max.x - point.x);
                self.reach + across.min(point.y - min.y).min(max.y - point.y)
            }
            squared => self.reach - Inches::from_hundredths(squared.isqrt()),
        }
    }
}

/// How much of a cell something is true of. Only `Partly` may be too cautious, and it is never the
/// answer for a single point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Extent {
    Nowhere,
    Partly,
    Everywhere,
}

impl Extent {
    const fn inverse(self) -> Self {
        match self {
            Self::Nowhere => Self::Everywhere,
            Self::Partly => Self::Partly,
            Self::Everywhere => Self::Nowhere,
        }
    }
}

/// A condition on a point.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bound {
    In(Patch),
    Out(Patch),
    /// Outside the first patch, or else inside the second.
    OutOrIn(Patch, Patch),
    /// On the side of a line that it names, or else on the other.
    Past(Slant),
    ShortOf(Slant),
}

impl Bound {
    pub(super) fn allows(&self, point: Point) -> bool {
        self.holds(Rect::at(point)) == Extent::Everywhere
    }

    /// How far a point that it does not allow is from the line that it has crossed: zero if it is
    /// on a line that it must be past.
    pub(super) fn shortfall(&self, point: Point) -> Inches {
        match self {
            Self::In(patch) => patch.way_in(point),
            Self::Out(patch) => patch.way_out(point),
            Self::OutOrIn(patch, hole) => patch.way_out(point).min(hole.way_in(point)),
            Self::Past(slant) | Self::ShortOf(slant) => slant.distance(point),
        }
    }

    fn holds(&self, cell: Rect) -> Extent {
        match self {
            Self::In(patch) => patch.covers(cell),
            Self::Out(patch) => patch.covers(cell).inverse(),
            Self::OutOrIn(patch, hole) => patch.covers(cell).inverse().max(hole.covers(cell)),
            Self::Past(slant) => match cell.corners().map(|corner| slant.excess(corner) >= 0) {
                [true, true, true, true] => Extent::Everywhere,
                [false, false, false, false] => Extent::Nowhere,
                _ => Extent::Partly,
            },
            Self::ShortOf(slant) => Self::Past(*slant).holds(cell).inverse(),
        }
    }
}

/// The bounds that are still in doubt somewhere in `cell`, or `None` if one rules it all out.
pub(super) fn in_doubt<'a>(bounds: &[&'a Bound], cell: Rect) -> Option<Vec<&'a Bound>> {
    let mut doubtful = Vec::new();
    for &bound in bounds {
        match bound.holds(cell) {
            Extent::Nowhere => return None,
            Extent::Partly => doubtful.push(bound),
            Extent::Everywhere => {}
        }
    }
    Some(doubtful)
}
