//! Who sees whom, model by model, where only terrain and large models block a line (4E-9, 6E-3).

use board::{Disc, Inches, Point, Segment};
use smallvec::SmallVec;

use crate::{Cover, Field, Figure, Member, Unit, UnitId};

/// How near a line must pass to a model for his unit to be in the way.
const JOSTLE: Inches = Inches::from_hundredths(50);

/// What some models see of a target.
#[derive(Clone, Debug, Default)]
pub struct Lookout {
    /// Each who sees any of it, with the gap to the nearest that he sees.
    pub firers: Vec<(Figure, Inches)>,
    /// Each of its models that is seen, with the gap to the nearest firer. The nearest comes first.
    pub marks: Vec<(Figure, Inches)>,
    /// What terrain gives to at least half of it.
    pub cover: Cover,
    /// Whether a third unit stands in between.
    pub is_screened: bool,
}

impl<U: Member> Field<'_, U> {
    /// `eyes` stand on the base of the unit `from`, or of its characters. Units that are `solid`
    /// can't be seen through, and with `None`, nothing at all blocks a line.
    pub fn lookout(
        self,
        (from, eyes): (UnitId, &[Figure]),
        target: &Unit,
        solid: Option<&dyn Fn(&U) -> bool>,
    ) -> Lookout {
        let Some(middle) = Point::mean(eyes.iter().map(|it| it.base.centre)) else {
            return Lookout::default();
        };
        let (own, theirs) = (self.units.unit(from), self.range_of(target, Inches::ZERO));
        let own = own.map_or(theirs, |own| self.range_of(own, Inches::ZERO));
        let (axis, spread) = (Segment::new(middle, theirs.centre), own.radius.max(theirs.radius));
        let (mut walls, mut is_screened) = (SmallVec::<[Disc; 8]>::new(), false);
        for unit in self.units.iter().filter(|it| it.host() != from && it.host() != target.id) {
            let stand = self.ground.stand(unit.id);
            if stand.is_down() && axis.cuts(stand.hull.grown(spread)) {
                is_screened |= stand.bases().any(|base| axis.cuts(base.grown(JOSTLE)));
                if solid.is_some_and(|is_solid| is_solid(unit)) {
                    let radius = Inches::from_hundredths(stand.radius.hundredths() * 3 / 4);
                    walls.extend(stand.points().map(|at| Disc::new(at, radius)));
                }
            }
        }
        let screens = self.ground.features.between(own, theirs);
        let sees = |eye: &Figure, mark: &Figure| {
            let line = Segment::new(eye.base.centre, mark.base.centre);
            solid.is_none() || (screens.leave_open(line) && !walls.iter().any(|it| line.cuts(*it)))
        };
        let nearest = |one: Figure, others: &[Figure], is_clear: &dyn Fn(&Figure) -> bool| {
            let apart = |other: &&Figure| other.base.centre.distance_squared(one.base.centre);
            let first = others.iter().min_by_key(apart).filter(|it| is_clear(it));
            let seen = first.or_else(|| others.iter().filter(|it| is_clear(it)).min_by_key(apart));
            Some((one, seen?.base.gap(one.base).max(Inches::ZERO)))
        };

        let figures: SmallVec<[Figure; 32]> = self.figures(target).collect();
        let mut marks: Vec<_> = figures
            .iter()
            .filter_map(|mark| nearest(*mark, eyes, &|eye| sees(eye, mark)))
            .collect();
        marks.sort_by_key(|(_, gap)| *gap);
        let seen: SmallVec<[Figure; 32]> = marks.iter().map(|(mark, _)| *mark).collect();
        let firers = eyes.iter().filter_map(|eye| nearest(*eye, &seen, &|mark| sees(eye, mark)));
        Lookout {
            firers: firers.collect(),
            cover: self.cover_from(middle, target),
            marks,
            is_screened,
        }
    }

    /// The cover that terrain gives to at least half of a unit, from a spot.
    pub fn cover_from(self, at: Point, target: &Unit) -> Cover {
        let stand = self.stands(target).rfind(|stand| stand.is_down());
        stand.map_or(Cover::Open, |stand| self.ground.features.cover_of(stand, at))
    }
}
