//! Where one unit's models stand.

use army::second::Height;
use board::{Disc, Hour, Inches, Point};
use serde::{Deserialize, Serialize};

/// 2E-1: the widest gap that holds a unit together.
const COHERENCY: Inches = Inches::whole(2);
/// Bases this near are in contact.
pub const CONTACT: Inches = Inches::from_hundredths(10);

/// A model, by its position in its unit, and the centre of its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub usize, pub Point);

#[derive(Clone, Debug)]
pub struct Stand {
    /// The radius of each base.
    pub radius: Inches,
    pub height: Height,
    /// Whether its models pass over whatever is in their way.
    pub(crate) leaps: bool,
    /// Its living models, in order. There are none while it is off the table.
    pub spots: Vec<Spot>,
    pub facing: Hour,
    /// A circle round its middle that holds every base.
    pub hull: Disc,
    /// Its middle before it last moved.
    pub was: Point,
    /// The point that it has named for a Deep Strike.
    pub beacon: Point,
    pub infiltrated: bool,
}

impl Stand {
    /// A unit that is not yet on the table.
    pub fn new(base_mm: u8, height: Height, leaps: bool) -> Self {
        Self { radius: Inches::from_mm(base_mm.into()).half(), height, leaps, ..Self::nowhere() }
    }

    pub(crate) const fn nowhere() -> Self {
        let nowhere = Point::whole(0, 0);
        Self {
            radius: Inches::ZERO,
            height: Height::Usual,
            leaps: false,
            spots: Vec::new(),
            facing: Hour::TWELVE,
            hull: Disc::new(nowhere, Inches::ZERO),
            was: nowhere,
            beacon: nowhere,
            infiltrated: false,
        }
    }

    #[inline]
    pub fn is_down(&self) -> bool {
        !self.spots.is_empty()
    }

    #[inline]
    pub fn middle(&self) -> Point {
        self.hull.centre
    }

    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.spots.iter().map(|spot| spot.1)
    }

    #[inline]
    pub fn bases(&self) -> impl Iterator<Item = Disc> + Clone {
        self.points().map(|centre| Disc::new(centre, self.radius))
    }

    /// Whether a spot is within an hour of straight ahead.
    pub fn faces(&self, point: Point) -> bool {
        self.middle().hour_towards(point).apart(self.facing) <= 1
    }

    /// Its base that is nearest to a spot.
    pub fn nearest(&self, point: Point) -> Option<Disc> {
        self.bases().min_by_key(|base| base.centre.distance_squared(point))
    }

    /// Whether any base is within a gap of a disc.
    #[inline]
    pub fn is_near(&self, gap: Inches, disc: Disc) -> bool {
        self.hull.is_within(gap, disc) && self.bases().any(|base| base.is_within(gap, disc))
    }

    /// Whether any base is within a gap of any of another's.
    #[inline]
    pub fn is_within(&self, gap: Inches, other: &Self) -> bool {
        self.hull.is_within(gap, other.hull) && self.bases().any(|base| other.is_near(gap, base))
    }

    /// About how far apart their nearest bases are: never less than they are.
    pub fn gap(&self, other: &Self) -> Inches {
        let theirs = other.nearest(self.middle());
        let gap = |theirs: Disc| Some(self.nearest(theirs.centre)?.gap(theirs));
        theirs.and_then(gap).unwrap_or(Inches::MAX)
    }

    pub(crate) fn measure(&mut self) {
        let middle = Point::mean(self.points()).unwrap_or(self.middle());
        let farthest = self.points().max_by_key(|point| point.distance_squared(middle));
        let spread = farthest.map_or(Inches::ZERO, |point| point.distance(middle));
        self.hull = Disc::new(middle, spread + self.radius + Inches::from_hundredths(1));
    }
}

/// KR-18 and KR-37: whether there are several bases, and each is at least `gap` from the next.
pub(crate) fn is_spread(bases: impl Iterator<Item = Disc> + Clone, gap: Inches) -> bool {
    let apart = |(nth, base): (usize, Disc)| {
        bases.clone().take(nth).all(|other| !base.grown(gap).overlaps(other))
    };
    bases.clone().nth(1).is_some() && bases.clone().enumerate().all(apart)
}

/// 2E-1: whether some bases make one chain, with no gap wider than coherency.
pub fn is_coherent(bases: impl Iterator<Item = Disc>) -> bool {
    is_linked(bases, COHERENCY)
}

/// Whether some bases make one chain, with no link longer than `gap`.
pub(crate) fn is_linked(bases: impl Iterator<Item = Disc>, gap: Inches) -> bool {
    let mut bases: Vec<_> = bases.collect();
    let (mut linked, mut searched) = (1, 0);
    while searched < linked && linked < bases.len() {
        let unlinked = linked..bases.len();
        for other in unlinked {
            if bases[searched].is_within(gap, bases[other]) {
                bases.swap(linked, other);
                linked += 1;
            }
        }
        searched += 1;
    }
    linked >= bases.len()
}
