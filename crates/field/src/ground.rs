//! Where every model stands, and how far apart they are.

use std::{fmt, sync::OnceLock};

use board::{Disc, Hour, Inches, Point, Table};

use crate::{Cover, Features, Member, Spot, Stand, Unit, UnitId, Units, Who};

#[derive(Clone, Debug)]
pub struct Ground {
    pub table: Table,
    pub features: Features,
    /// By unit.
    stands: Vec<Stand>,
    /// By unit, and then by the unit that it looks at.
    views: Vec<View>,
}

/// What terrain does between two units. It is measured when it is first wanted, and kept until one
/// of them moves or loses a model.
#[derive(Clone, Default)]
pub(crate) struct View {
    pub(crate) sees: OnceLock<bool>,
    pub(crate) cover: OnceLock<Cover>,
}

/// Whether it has been measured yet is no part of a game's state.
impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("_")
    }
}

/// The units of a battle, on its ground. A unit here includes the characters who have joined it.
pub struct Field<'a, U> {
    pub units: &'a Units<U>,
    pub ground: &'a Ground,
}

impl<U> Clone for Field<'_, U> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<U> Copy for Field<'_, U> {}

impl Default for Ground {
    fn default() -> Self {
        Self::new(Table::STANDARD, Features::default(), Vec::new())
    }
}

impl Ground {
    /// It takes a stand for each unit, in order.
    pub fn new(table: Table, features: Features, stands: Vec<Stand>) -> Self {
        Self { table, features, views: vec![View::default(); stands.len().pow(2)], stands }
    }

    pub fn set_features(&mut self, features: Features) {
        self.features = features;
        self.views.fill(View::default());
    }

    #[inline]
    pub fn stand(&self, unit: UnitId) -> &Stand {
        static NOWHERE: Stand = Stand::nowhere();
        self.stands.get(usize::from(unit.0)).unwrap_or(&NOWHERE)
    }

    pub fn stand_mut(&mut self, unit: UnitId) -> Option<&mut Stand> {
        let (at, units) = (usize::from(unit.0), self.stands.len());
        let stand = self.stands.get_mut(at)?;
        for other in 0..units {
            self.views[at * units + other] = View::default();
            self.views[other * units + at] = View::default();
        }
        Some(stand)
    }

    #[inline]
    pub(crate) fn view(&self, unit: UnitId, other: UnitId) -> Option<&View> {
        let row = self.views.get(usize::from(unit.0) * self.stands.len()..)?;
        row.get(..self.stands.len())?.get(usize::from(other.0))
    }

    /// Every unit that has models on the table.
    pub fn stands(&self) -> impl Iterator<Item = (UnitId, &Stand)> + Clone {
        (0..).map(UnitId).zip(&self.stands).filter(|(_, stand)| stand.is_down())
    }

    pub fn base(&self, Who(unit, model): Who) -> Option<Disc> {
        let stand = self.stand(unit);
        stand.spots.iter().find(|spot| spot.0 == model).map(|spot| Disc::new(spot.1, stand.radius))
    }

    /// Stands a unit's living models on some spots.
    pub fn place(&mut self, unit: &Unit, spots: &[Spot], facing: Hour) {
        let Some(stand) = self.stand_mut(unit.id) else { return };
        let was = stand.is_down().then_some(stand.middle());
        stand.spots.clear();
        stand.spots.extend(spots.iter().filter(|spot| unit.wounds(spot.0) > 0));
        stand.measure();
        (stand.facing, stand.was) = (facing, was.unwrap_or(stand.middle()));
    }

    /// Takes a unit's dead off the table.
    pub fn bury(&mut self, unit: &Unit) {
        let Some(stand) = self.stand_mut(unit.id) else { return };

        stand.spots.retain(|spot| unit.wounds(spot.0) > 0);
        stand.measure();
    }
}

impl<'a, U: Member> Field<'a, U> {
    /// The stands of a unit's characters, and then its own.
    #[inline]
    pub(crate) fn stands(self, unit: &Unit) -> impl DoubleEndedIterator<Item = &'a Stand> + Clone {
        let company = unit.characters.iter().chain([&unit.id]);
        company.map(move |member| self.ground.stand(*member))
    }

    /// Whether any model of a unit is within a gap of any of another's.
    #[inline]
    pub fn is_within(self, unit: &Unit, gap: Inches, other: &Unit) -> bool {
        if unit.characters.is_empty() && other.characters.is_empty() {
            return self.ground.stand(unit.id).is_within(gap, self.ground.stand(other.id));
        }
        self.stands(unit).rev().any(|own| self.stands(other).rev().any(|it| own.is_within(gap, it)))
    }

    /// About how far apart two units' nearest bases are: never less than they are.
    pub fn gap(self, unit: &Unit, other: &Unit) -> Inches {
        let pairs =
            self.stands(unit).flat_map(|own| self.stands(other).map(move |theirs| own.gap(theirs)));
        pairs.min().unwrap_or(Inches::MAX)
    }

    /// Whether any model of a unit is within a gap of a disc.
    pub fn is_by(self, unit: &Unit, gap: Inches, disc: Disc) -> bool {
        self.stands(unit).any(|it| it.is_near(gap, disc))
    }

    /// Whether any model of a unit is within a gap of one model.
    pub fn is_near(self, unit: &Unit, gap: Inches, who: Who) -> bool {
        self.ground.base(who).is_some_and(|base| self.is_by(unit, gap, base))
    }

    /// The circle that a unit stays within, if no model moves more than `allowance`.
    pub fn range_of(self, unit: &Unit, allowance: Inches) -> Disc {
        let Disc { centre, radius } = self.ground.stand(unit.id).hull;
        let hulls = unit.characters.iter().map(|member| self.ground.stand(*member).hull);
        let spread = hulls.map(|hull| hull.centre.distance(centre) + hull.radius);
        Disc::new(centre, spread.fold(radius, Inches::max) + allowance)
    }

    /// The middle of each enemy unit on the table.
    pub(crate) fn enemies(self, of: &Unit) -> impl Iterator<Item = Point> {
        let stands = self.units.enemies(of.side).map(move |enemy| self.ground.stand(enemy.id));
        stands.filter(|stand| stand.is_down()).map(Stand::middle)
    }

    /// The middle of the enemy unit that is nearest to a spot.
    pub fn nearest_enemy(self, unit: &Unit, to: Point) -> Option<Point> {
        self.enemies(unit).min_by_key(|middle| middle.distance_squared(to))
    }
}
