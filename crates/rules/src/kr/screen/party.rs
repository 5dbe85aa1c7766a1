//! A unit and its characters, picked up to be moved.

use board::{Crowd, Disc, Hour, Inches, Mover, Point};

use super::{Fact, Screen, Spot};
use crate::kr::{Unit, UnitId, Who};

/// No model ends this near to an enemy, unless it means to fight.
pub(super) const STAND_OFF: Inches = Inches::whole(1);

/// A model in the hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub(super) who: Who,
    pub(super) base: Disc,
}

/// Models that move together.
#[derive(Clone, Debug)]
pub(super) struct Party {
    pub(super) figures: Vec<Figure>,
    pub(super) facing: Hour,
}

impl Party {
    pub(super) fn middle(&self) -> Point {
        Point::mean(self.figures.iter().map(|figure| figure.base.centre))
            .unwrap_or(Point::whole(0, 0))
    }

    pub(super) fn bases(&self) -> impl Iterator<Item = Disc> + Clone {
        self.figures.iter().map(|figure| figure.base)
    }

    /// Where each of its units now stands.
    pub(super) fn facts(&self) -> impl Iterator<Item = Fact> {
        self.figures.chunk_by(|a, b| a.who.0 == b.who.0).map(|unit| Fact::Stood {
            unit: unit[0].who.0,
            spots: unit.iter().map(|figure| Spot(figure.who.1, figure.base.centre)).collect(),
            facing: self.facing,
        })
    }

    /// Moves each model in turn, in order of `first`, to wherever `step` finds for it. The others
    /// are in its way wherever they are, so one that finds nowhere can always stay.
    pub(super) fn shuffled<K: Ord>(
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

impl<'a> Screen<'a> {
    /// The models of a unit and of the characters who have joined it, as they stand.
    pub(super) fn figures(self, unit: &'a Unit) -> impl Iterator<Item = Figure> + Clone {
        self.skirmish.company(unit).flat_map(move |member| {
            let stand = self.ground.stand(member.id);
            stand.spots.iter().map(|&Spot(model, centre)| Figure {
                who: Who(member.id, model),
                base: Disc::new(centre, stand.radius),
            })
        })
    }

    pub(super) fn party(self, unit: &Unit) -> Party {
        let stand = self.ground.stand(unit.id);
        let mut figures = Vec::with_capacity(stand.spots.len() + 1);
        self.figures(unit).for_each(|figure| figures.push(figure));
        Party { figures, facing: stand.facing }
    }

    /// All that could be in a unit's way within a circle. `gap` is what must be left to each enemy.
    pub(super) fn crowd(self, unit: &Unit, within: Disc, gap: impl Fn(UnitId) -> Inches) -> Crowd {
        let (battle, within) = (self.skirmish.battle, within.grown(STAND_OFF));
        let walls =
            self.ground.features.iter().filter(|f| f.impassable && f.shape.overlaps(within));
        let mut crowd = Crowd::new(battle.terms.table, walls.map(|feature| feature.shape));
        for other in &self.skirmish.kr.units {
            let stand = self.ground.stand(other.id);
            if other.id == unit.id || other.joined == Some(unit.id) || !stand.hull.overlaps(within)
            {
                continue;
            }
            let bases = stand.bases().filter(|base| base.overlaps(within));
            if battle.side(other.owner()) == battle.side(unit.owner()) {
                bases.for_each(|base| crowd.add_friend(base));
            } else {
                bases.for_each(|base| crowd.add_foe(base, gap(other.id)));
            }
        }
        crowd
    }

    /// The circle that a unit and its characters stay within, if none moves more than `allowance`.
    pub(super) fn range_of(self, unit: &Unit, allowance: Inches) -> Disc {
        let middle = self.ground.stand(unit.id).middle();
        let hulls = self.skirmish.company(unit).map(|member| self.ground.stand(member.id).hull);
        let spread = hulls.map(|hull| hull.centre.distance(middle) + hull.radius).max();
        Disc::new(middle, spread.unwrap_or_default() + allowance)
    }

    /// The middle of the enemy unit that is nearest to a spot.
    pub(super) fn nearest_enemy(self, unit: &Unit, to: Point) -> Option<Point> {
        let stands = self.skirmish.enemies(unit.owner()).map(|enemy| self.ground.stand(enemy.id));
        let middles = stands.filter(|stand| stand.is_down()).map(|stand| stand.middle());
        middles.min_by_key(|middle| middle.distance_squared(to))
    }
}
