//! KR-37: spreading a unit out to 4" apart.

use board::{Disc, Inches, Mover, Point, Segment};

use crate::{Field, Member, Party, Unit, party::STAND_OFF, stand::is_spread};

/// Between the bases of a unit that has dispersed.
const GAP: Inches = Inches::whole(4);
/// Each push goes this much farther than it must, so that the models soon come to rest.
const OVERSHOOT: Inches = Inches::from_hundredths(20);
/// How many times the models are pushed apart before the board gives up.
const PUSHES: usize = 16;

impl<U: Member> Field<'_, U> {
    /// A unit after it has dispersed, with every model level with or behind where the nearest to
    /// the firer was. There is none if the board finds no way to that within so many inches.
    pub fn disperse(self, unit: &Unit, firer: Point, inches: Inches) -> Option<Party> {
        let mut party = self.party(unit);
        let starts: Vec<_> = party.bases().collect();
        let front = starts.iter().map(|base| base.centre.distance(firer)).min()?;
        let axis = Segment::new(firer, party.middle());
        if !has_room(&starts, axis, front, inches) {
            return None;
        }
        let table = self.ground.table.bounds();
        let confine = |start: &Disc, at: Point| {
            let too_near = front + Inches::from_hundredths(5) - axis.locate(at).0;
            let at = at + (firer.along(axis.to, too_near.max(Inches::ZERO)) - firer);
            let at = table.grown(-start.radius).nearest(at);
            start.centre.step_towards(at, inches - Inches::from_hundredths(2))
        };
        let mut bases = starts.clone();
        // Every other model first steps back, so that one rank can open into two.
        for base in bases.iter_mut().skip(1).step_by(2) {
            base.centre = base.centre.along(firer, -OVERSHOOT);
        }
        for _ in 0..PUSHES {
            push_apart(&mut bases);
            for (base, start) in bases.iter_mut().zip(&starts) {
                base.centre = confine(start, base.centre);
            }
            if is_spread(bases.iter().copied(), GAP) {
                break;
            }
        }
        let crowd = self.crowd(unit, self.range_of(unit, inches), |_| STAND_OFF);
        let is_legal = |(to, from): (&Disc, &Disc)| {
            axis.locate(to.centre).0 >= front
                && crowd.fits(*to)
                && crowd
                    .can_reach(Mover { base: *from, allowance: inches, leaps: false }, to.centre)
        };
        let done = is_spread(bases.iter().copied(), GAP) && bases.iter().zip(&starts).all(is_legal);
        party.figures.iter_mut().zip(bases).for_each(|(figure, base)| figure.base = base);
        done.then_some(party)
    }
}

/// Moves each two bases that are too near away from each other.
fn push_apart(bases: &mut [Disc]) {
    for one in 0..bases.len() {
        for other in 0..one {
            let (a, b) = (bases[one], bases[other]);
            if a.grown(GAP).overlaps(b) {
                let step = (GAP - a.gap(b)).half() + OVERSHOOT;
                bases[one].centre = a.centre.along(b.centre, -step);
                bases[other].centre = b.centre - (bases[one].centre - a.centre);
            }
        }
    }
}

/// A quick test that rules out a large unit: whether the rectangle that its models can reach could
/// hold them all so far apart. It is Oler's bound on packing points in a convex shape.
fn has_room(bases: &[Disc], axis: Segment, front: Inches, inches: Inches) -> bool {
    let places = || bases.iter().map(|base| axis.locate(base.centre));
    let (back, right) = (places().map(|(back, _)| back), places().map(|(_, right)| right));
    let width = right.clone().max().unwrap_or_default() - right.min().unwrap_or_default();
    let width = (width + inches * 2).hundredths();
    let depth = (back.max().unwrap_or_default() + inches - front).hundredths();
    let radius = bases.iter().map(|base| base.radius).min().unwrap_or_default();
    let apart = (GAP + radius * 2).hundredths();
    let hundredths = 116 * width * depth / (apart * apart) + 100 * (width + depth) / apart + 100;
    bases.len() as i64 * 100 <= hundredths
}
