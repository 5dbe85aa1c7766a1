//! Where one unit's models stand.

use army::second::{Height, Sheet, Special};
use board::{Disc, Hour, Inches, Point, Rect};
use serde::{Deserialize, Serialize};

use crate::kr::Unit;

/// 2E-1: the widest gap that holds a unit together.
const COHERENCY: Inches = Inches::whole(2);
/// Bases this near are in contact.
pub(super) const CONTACT: Inches = Inches::from_hundredths(10);

/// A model, by its position in its unit's sheet, and the centre of its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spot(pub usize, pub Point);

#[derive(Clone, Debug)]
pub struct Stand {
    /// The radius of each base.
    pub radius: Inches,
    pub height: Height,
    /// Its living models, in order. There are none while it is off the table.
    pub spots: Vec<Spot>,
    pub facing: Hour,
    /// A circle round its middle that holds every base.
    pub hull: Disc,
    /// Its middle before it last moved.
    pub(super) was: Point,
    /// The point that it has named for a Deep Strike.
    pub(super) beacon: Point,
    pub(super) infiltrated: bool,
}

impl Stand {
    /// A unit that is not yet on the table.
    pub(super) fn new(sheet: &Sheet) -> Self {
        let radius = Inches::from_mm(base_size(sheet).into()).half();
        Self { radius, height: sheet.height(), ..Self::nowhere() }
    }

    pub(super) const fn nowhere() -> Self {
        let nowhere = Point::whole(0, 0);
        Self {
            radius: Inches::ZERO,
            height: Height::Usual,
            spots: Vec::new(),
            facing: Hour::TWELVE,
            hull: Disc::new(nowhere, Inches::ZERO),
            was: nowhere,
            beacon: nowhere,
            infiltrated: false,
        }
    }

    pub fn is_down(&self) -> bool {
        !self.spots.is_empty()
    }

    pub fn middle(&self) -> Point {
        self.hull.centre
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + Clone {
        self.spots.iter().map(|spot| spot.1)
    }

    pub fn bases(&self) -> impl Iterator<Item = Disc> + Clone {
        self.points().map(|centre| Disc::new(centre, self.radius))
    }

    pub(super) fn bounds(&self) -> Rect {
        self.hull.bounds()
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

    /// 2E-4: each of the dead trades places with the like model that is nearest to the attack.
    pub(super) fn fall_nearest(&mut self, impact: Point, unit: &Unit) {
        let lives = |spot: Spot| unit.wounds(spot.0) > 0;
        for dead in 0..self.spots.len() {
            let fallen = self.spots[dead];
            if lives(fallen) {
                continue;
            }
            let (mut nearest, kind) = (dead, &unit.sheet.models[fallen.0]);
            for (other, &spot) in self.spots.iter().enumerate() {
                let is_nearer = spot.1.distance_squared(impact)
                    < self.spots[nearest].1.distance_squared(impact);
                if is_nearer && lives(spot) && unit.sheet.models[spot.0] == *kind {
                    nearest = other;
                }
            }
            self.spots[dead].1 = std::mem::replace(&mut self.spots[nearest].1, fallen.1);
        }
    }

    pub(super) fn measure(&mut self) {
        let middle = Point::mean(self.points()).unwrap_or(self.middle());
        let farthest = self.points().max_by_key(|point| point.distance_squared(middle));
        let spread = farthest.map_or(Inches::ZERO, |point| point.distance(middle));
        self.hull = Disc::new(middle, spread + self.radius + Inches::from_hundredths(1));
    }
}

/// The millimetres across each of a unit's bases. They are round, and go by its kind.
pub fn base_size(sheet: &Sheet) -> u8 {
    let large = sheet.height() == Height::Towering;
    match &sheet.vehicle {
        _ if sheet.has(Special::Bike) || (sheet.has(Special::HeavyArmour) && !large) => 40,
        Some(vehicle) if vehicle.speeds.is_some() => 90,
        _ if large => 60,
        _ => 25,
    }
}

/// KR-18 and KR-37: whether there are several bases, and each is at least `gap` from the next.
pub(super) fn is_spread(bases: impl Iterator<Item = Disc> + Clone, gap: Inches) -> bool {
    let apart = |(nth, base): (usize, Disc)| {
        bases.clone().take(nth).all(|other| !base.grown(gap).overlaps(other))
    };
    bases.clone().nth(1).is_some() && bases.clone().enumerate().all(apart)
}

/// 2E-1: whether some bases make one chain, with no gap wider than coherency.
pub fn is_coherent(bases: impl Iterator<Item = Disc>) -> bool {
    let mut bases: Vec<_> = bases.collect();
    let (mut linked, mut searched) = (1, 0);
    while searched < linked && linked < bases.len() {
        let unlinked = linked..bases.len();
        for other in unlinked {
            if bases[searched].is_within(COHERENCY, bases[other]) {
                bases.swap(linked, other);
                linked += 1;
            }
        }
        searched += 1;
    }
    linked >= bases.len()
}
