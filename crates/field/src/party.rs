//! A unit and its characters, picked up to be moved.

use board::{Crowd, Disc, Hour, Inches, Mover, Point};

use crate::{Field, Member, Spot, Unit, UnitId, Who};

/// No model ends this near to an enemy, unless it means to fight.
pub(crate) const STAND_OFF: Inches = Inches::whole(1);

/// A model in the hand.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub who: Who,
    pub base: Disc,
}

/// Models that move together.
#[derive(Clone, Debug)]
pub struct Party {
    pub(crate) figures: Vec<Figure>,
    pub facing: Hour,
}

impl Party {
    pub fn middle(&self) -> Point {
        Point::mean(self.figures.iter().map(|figure| figure.base.centre))
            .unwrap_or(Point::whole(0, 0))
    }

    /// Where each of its models stands.
    pub fn centres(&self) -> Vec<(Who, Point)> {
        self.figures.iter().map(|figure| (figure.who, figure.base.centre)).collect()
    }

    pub fn bases(&self) -> impl Iterator<Item = Disc> + Clone {
        self.figures.iter().map(|figure| figure.base)
    }

    /// Where each of its units now stands.
    pub fn spots(&self) -> impl Iterator<Item = (UnitId, Vec<Spot>)> {
        let spot = |figure: &Figure| Spot(figure.who.1, figure.base.centre);
        let units = self.figures.chunk_by(|a, b| a.who.0 == b.who.0);
        units.map(move |unit| (unit[0].who.0, unit.iter().map(spot).collect()))
    }

    /// Moves each model in turn, in order of `first`, to wherever `step` finds for it. The others
    /// are in its way wherever they are, so one that finds nowhere can always stay.
    pub(crate) fn shuffled<K: Ord>(
        mut self,
        mut crowd: Crowd,
        allowance: Inches,
        first: impl Fn(Point) -> K,
        mut step: impl FnMut(&Crowd, Mover) -> Option<Point>,
    ) -> Self {
        self.bases().for_each(|base| crowd.add_friend(base));
        let mut order: Vec<_> = self.figures.iter_mut().map(|figure| &mut figure.base).collect();
        order.sort_by_cached_key(|base| first(base.centre));
        for base in order {
            crowd.remove_friend(*base);
            let mover = Mover { base: *base, allowance, leaps: false };
            base.centre = step(&crowd, mover).unwrap_or(base.centre);
            crowd.add_friend(*base);
        }
        self
    }
}

impl<U: Member> Field<'_, U> {
    /// The models of a unit and of the characters who have joined it, as they stand.
    pub fn figures(self, unit: &Unit) -> impl Iterator<Item = Figure> + Clone {
        self.units.company(unit.id).flat_map(move |member| {
            let stand = self.ground.stand(member.id);
            stand.spots.iter().map(|&Spot(model, centre)| Figure {
                who: Who(member.id, model),
                base: Disc::new(centre, stand.radius),
            })
        })
    }

    pub(crate) fn party(self, unit: &Unit) -> Party {
        let stand = self.ground.stand(unit.id);
        let mut figures = Vec::with_capacity(stand.spots.len() + 1);
        self.figures(unit).for_each(|figure| figures.push(figure));
        Party { figures, facing: stand.facing }
    }

    /// All that could be in a unit's way within a circle. `gap` is what must be left to each enemy.
    pub(crate) fn crowd(self, unit: &Unit, within: Disc, gap: impl Fn(UnitId) -> Inches) -> Crowd {
        let within = within.grown(STAND_OFF);
        let walls = self
            .ground
            .features
            .near(within.bounds())
            .filter(|f| f.impassable && f.shape.overlaps(within));
        let mut crowd = Crowd::new(self.ground.table, walls.map(|feature| feature.shape));
        for other in self.units.iter() {
            let stand = self.ground.stand(other.id);
            if !stand.hull.overlaps(within) || other.id == unit.id || other.joined == Some(unit.id)
            {
                continue;
            }
            let bases = stand.bases().filter(|base| base.overlaps(within));
            if other.side == unit.side {
                bases.for_each(|base| crowd.add_friend(base));
            } else {
                bases.for_each(|base| crowd.add_foe(base, gap(other.id)));
            }
        }
        crowd
    }
}
