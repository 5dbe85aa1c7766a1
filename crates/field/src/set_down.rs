//! Setting a unit down on the table, wherever there is room.

use board::{Disc, Formation, Hour, Inches, Point, Rect, Room};

use crate::{Field, Figure, Member, Party, Unit, Who, is_coherent, party::STAND_OFF};

/// Most units find room this near to where they are sent, and then the rest of the table is not looked at.
const NEARBY: Inches = Inches::whole(4);

impl<U: Member> Field<'_, U> {
    /// A unit set down in ranks, and together if it can be. Each model is in `region`, is `allowed`
    /// there, and is no more than `farthest` from its place in the ranks.
    pub fn set_down_in_ranks(
        self,
        unit: &Unit,
        (middle, facing): (Point, Hour),
        farthest: Inches,
        region: Rect,
        allowed: impl Fn(Point) -> bool,
    ) -> Option<Party> {
        let (party, table) = (self.unboxed(unit, facing), self.ground.table.bounds());
        let places = party.ranks().spots(middle, facing).map(|at| table.nearest(at));
        let spread = places.map(|at| at.distance(middle)).max().unwrap_or_default();
        let room = self.room_for(unit, Disc::new(middle, spread + NEARBY + self.widest(unit) * 2));
        let places = party.ranks().spots(middle, facing);
        let near = party.clone().fitted(room, places, farthest.min(NEARBY), region, &allowed);
        if let Some(party) = near.filter(|it| is_coherent(it.bases())) {
            return Some(party);
        }

        let room = self.room_for(unit, self.whole_table());
        let set = |middle| {
            let places = party.ranks().spots(middle, facing);
            party.clone().fitted(room.clone(), places, farthest, region, &allowed)
        };
        let nudged = [2, 4, 7].into_iter().flat_map(|inches| {
            (0..6).map(move |sixth| {
                middle.towards(Hour::TWELVE.turned(sixth * 2), Inches::whole(inches))
            })
        });
        let mut tries = [middle].into_iter().chain(nudged).filter_map(set);
        let (first, is_whole) = (tries.next()?, |party: &Party| is_coherent(party.bases()));
        Some(if is_whole(&first) { first } else { tries.find(is_whole).unwrap_or(first) })
    }

    /// Passengers set down round a hull, on the side of a spot. They keep within the first of some
    /// gaps of it that has room.
    pub fn set_down_beside(
        self,
        unit: &Unit,
        hull: Disc,
        side: Point,
        gaps: [u8; 2],
    ) -> Option<Party> {
        let middle = hull.centre.along(side, hull.radius + Inches::whole(1));
        let facing = self.face_enemy(unit, middle, Hour::TWELVE);
        gaps.into_iter().find_map(|gap| {
            let ring = hull.grown(Inches::whole(gap.into()));
            let is_inside = |at| ring.centre.is_within(ring.radius, at);
            self.set_down_in_ranks(unit, (middle, facing), Inches::MAX, ring.bounds(), is_inside)
        })
    }

    /// The spot opposite the nearest enemy, as seen from a hull.
    pub fn lee(self, unit: &Unit, hull: Disc) -> Point {
        let enemy = self.nearest_enemy(unit, hull.centre).unwrap_or(self.ground.table.centre());
        hull.centre.along(enemy, -hull.radius)
    }

    /// FB-8: a unit set down in rings round its first model.
    pub fn set_down_in_rings(
        self,
        unit: &Unit,
        first: Point,
        facing: Option<Hour>,
    ) -> Option<Party> {
        let party = self
            .unboxed(unit, facing.unwrap_or_else(|| self.face_enemy(unit, first, Hour::TWELVE)));
        let rings = Formation::new(party.figures.len() as u16, self.widest(unit) * 2);
        let table = self.ground.table.bounds();
        party.fitted(
            self.room_for(unit, self.whole_table()),
            rings.positions(first),
            Inches::MAX,
            table,
            |_| true,
        )
    }

    /// The models of a unit and its characters, not yet anywhere.
    fn unboxed(self, unit: &Unit, facing: Hour) -> Party {
        let base = |who: Who| Disc::new(Point::whole(0, 0), self.ground.stand(who.0).radius);
        let models = self.units.company(unit.id).flat_map(|member| member.survivors());
        Party { figures: models.map(|who| Figure { who, base: base(who) }).collect(), facing }
    }

    fn widest(self, unit: &Unit) -> Inches {
        self.stands(unit).map(|stand| stand.radius).max().unwrap_or_default()
    }

    fn whole_table(self) -> Disc {
        Disc::new(self.ground.table.centre(), self.ground.table.long_side())
    }

    /// Wherever in a circle a unit's models could stand.
    fn room_for(self, unit: &Unit, within: Disc) -> Room {
        self.crowd(unit, within, |_| STAND_OFF).room_for(self.widest(unit))
    }
}

impl Party {
    /// With each model on the free spot nearest to its place, if they all find one.
    fn fitted(
        mut self,
        mut room: Room,
        places: impl IntoIterator<Item = Point>,
        farthest: Inches,
        region: Rect,
        allowed: impl Fn(Point) -> bool,
    ) -> Option<Self> {
        for (figure, place) in self.figures.iter_mut().zip(places) {
            figure.base.centre = room.spot_near(place, farthest, region, &allowed)?;
            room.take(figure.base);
        }
        Some(self)
    }
}
