//! The moves that nobody steers: fleeing, being pushed back, and the Reactions.

use board::{Edge, Hour, Inches, Point};

use crate::{Field, March, Member, Party, Unit, party::STAND_OFF};

/// How far off a fleeing unit looks for cover.
const REFUGE: Inches = Inches::whole(14);

impl<U: Member> Field<'_, U> {
    /// 2E-6: a unit after it has fled towards cover that is away from the enemy, or else towards
    /// its edge of the table. There is none if it has left the table.
    pub fn flee(self, unit: &Unit, home: Edge, inches: Inches) -> Option<Party> {
        let (party, table) = (self.party(unit), self.ground.table);
        let from = party.middle();
        let threat = self.nearest_enemy(unit, from);
        let is_away = |to: &Point| {
            threat.is_none_or(|threat| from.hour_towards(*to).apart(from.hour_towards(threat)) > 3)
        };
        let shelters = self.ground.features.iter().filter(|feature| feature.is_shelter());
        let refuge = shelters
            .filter(|feature| !feature.contains(from))
            .map(|feature| feature.middle())
            .filter(|middle| from.is_within(REFUGE, *middle) && is_away(middle))
            .min_by_key(|middle| middle.distance_squared(from));
        let to = refuge.map(|refuge| from.step_towards(refuge, inches)).unwrap_or_else(|| {
            let home = from.towards(home.hour(), inches);
            let away = threat.map(|threat| from.along(threat, -inches));
            Some(home).filter(is_away).or(away).unwrap_or(home)
        });
        if !table.bounds().contains(to) {
            return None;
        }
        let march = March { allowance: inches, ..March::default() };
        let drawn_up = self.draw_up(unit, &party, (to, party.facing), inches, march);
        Some(
            drawn_up
                .map_or_else(|| self.shift(unit, to - from, inches, |_| true), |(party, _)| party),
        )
    }

    /// 4E-11, 6E-5: a unit after it has fallen back towards an edge. There is none if it gets there.
    pub fn fall_back(self, unit: &Unit, edge: Edge, inches: Inches) -> Option<Party> {
        let reaches = |base: board::Disc| {
            self.ground.table.distance_from(edge, base.centre) - base.radius <= inches
        };
        let is_gone = self.figures(unit).any(|figure| reaches(figure.base));
        (!is_gone).then(|| self.scramble(unit, edge.hour(), inches))
    }

    /// Straight back from a spot, as when it is pushed or walks out of a fight.
    pub fn back_off(self, unit: &Unit, from: Point, inches: Inches) -> Party {
        let middle = self.ground.stand(unit.id).middle();
        self.shift(unit, middle.along(from, -inches) - middle, inches, |_| true)
    }

    /// KR-28: back from the mover, but not out of the terrain.
    pub fn stay_back(self, unit: &Unit, from: Point, inches: Inches) -> Party {
        let stand = self.ground.stand(unit.id);
        let features = &self.ground.features;
        let piece =
            stand.points().find_map(|at| features.at(at).filter(|piece| piece.is_shelter()));
        let within = |at| piece.is_some_and(|piece| piece.contains(at));
        self.shift(unit, stand.middle().along(from, -inches) - stand.middle(), inches, within)
    }

    /// All in one direction.
    pub fn scramble(self, unit: &Unit, hour: Hour, inches: Inches) -> Party {
        self.shift(unit, Point::whole(0, 0).towards(hour, inches), inches, |_| true)
    }

    /// Every model makes the same move, or half of it, if that ends somewhere `allowed`.
    fn shift(
        self,
        unit: &Unit,
        by: Point,
        inches: Inches,
        allowed: impl Fn(Point) -> bool,
    ) -> Party {
        let crowd = self.crowd(unit, self.range_of(unit, inches), |_| STAND_OFF.half());
        let party = self.party(unit);
        let far_ahead = party.middle().along(party.middle() + by, Inches::whole(1000));
        party.shuffled(
            crowd,
            inches,
            |at| at.distance_squared(far_ahead),
            |crowd, mover| {
                let (from, to) = (mover.base.centre, mover.base.centre + by);
                let goals = [to, from.step_towards(to, inches.half())];
                goals
                    .into_iter()
                    .filter_map(|goal| crowd.approach(mover, goal))
                    .find(|to| allowed(*to))
            },
        )
    }
}
