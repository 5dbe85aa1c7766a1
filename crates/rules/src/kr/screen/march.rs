//! KR-4 and KR-5: how far a unit gets on the board, and over what ground.

use board::{Edge, Inches, Point, Segment};
use field::{March, NEAR_ENOUGH, Party, Stretch};

use super::{Screen, board::Formation};
use crate::kr::{Going, Pace, Path, State, Stride, Trigger, Unit};

/// 2E-7: how many hours a vehicle may turn at slow, combat and fast speed.
const TURNS: [u8; 3] = [6, 3, 1];

/// A move, as it would come out.
pub(super) struct Advance {
    /// The unit afterwards, if it moves.
    pub(super) party: Option<Party>,
    /// Where its middle is making for, as far as the ground allows.
    pub(super) end: Point,
    pub(super) path: Path,
    pub(super) march: March,
}

impl Advance {
    pub(super) fn arrives(&self) -> bool {
        self.party.as_ref().is_some_and(|party| party.middle().is_within(NEAR_ENOUGH, self.end))
    }
}

impl Screen<'_> {
    /// How far a unit's middle would get towards a goal, and over what.
    pub fn stretch(self, unit: &Unit, stride: Stride, goal: Point) -> Stretch {
        let stand = self.ground.stand(unit.id);
        let table = self.skirmish.battle.terms.table.bounds().grown(-stand.radius);
        let (from, inches) = (stand.middle(), Inches::whole(stride.inches(Path::default()).into()));
        let line = Segment::new(
            from,
            table.nearest(from.step_towards(self.steer(unit, stride, goal), inches)),
        );
        if stride.leap.is_some() {
            let landing = self.ground.features.at(line.to).map(|piece| piece.going);
            return Stretch { end: line.to, going: landing.unwrap_or_default() };
        }
        let over = |height| {
            let allowed =
                |going| Inches::whole(stride.inches(Path { going, height, crossing: None }).into());
            self.ground.features.stretch(line, allowed)
        };
        let level = over(0);
        match self.walls(unit, Segment::new(from, level.end)) {
            0 => level,
            height => over(height),
        }
    }

    /// What a unit's own move towards a goal comes to. Previews come from this too.
    pub(super) fn advance(self, unit: &Unit, stride: Stride, goal: Point) -> Advance {
        let stretch = self.stretch(unit, stride, goal);
        let path = self.path(unit, stride, stretch);
        let march = March {
            allowance: Inches::whole(stride.inches(path).into()),
            going: stretch.going,
            drives: Self::speed(unit, stride) > Some(0),
            is_spread: self.board.formation(unit.id) == Formation::Spread,
        };
        Advance { party: self.march(unit, stretch.end, march), end: stretch.end, path, march }
    }

    /// The outline of where a unit's middle can get to.
    pub(super) fn reach(self, unit: &Unit, stride: Stride) -> Vec<Point> {
        let from = self.ground.stand(unit.id).middle();
        let farthest = |ray: Segment| {
            let line = Segment::new(from, self.stretch(unit, stride, ray.to).end);
            let quarters = (1..=4).rev().map(|nth| {
                from.step_towards(
                    line.to,
                    Inches::from_hundredths(line.length().hundredths() * nth / 4),
                )
            });
            let mut ends = quarters.filter(|end| self.advance(unit, stride, *end).arrives());
            ends.next().unwrap_or(from)
        };
        self.rays(from).step_by(3).map(farthest).collect()
    }

    /// A unit after a charge of so many inches, and whether it has made contact. Previews come from this too.
    pub(super) fn charge(self, unit: &Unit, target: &Unit, inches: u8) -> (Party, bool) {
        let party = self.close_in(unit, &[target], Inches::whole(inches.into()), |_| true);
        let arrived = self.touches(&party, target);
        (party, arrived)
    }

    /// 2E-3: the first spot on a unit's way at which an enemy on Overwatch could fire at it, who can't once it has arrived.
    pub(super) fn exposure(self, unit: &Unit, end: Point) -> Option<Point> {
        let from = self.ground.stand(unit.id).middle();
        let watchers = self
            .skirmish
            .enemies(unit.owner())
            .filter(|it| it.is(State::Overwatch) && !unit.is(State::Hidden));
        let spot = |watcher: &Unit| {
            let (eye, range) = (
                self.ground.stand(watcher.id).middle(),
                Inches::whole(self.skirmish.range(watcher, Trigger::Overwatch)?.into()),
            );
            let is_seen = |at: &Point| {
                eye.is_within(range, *at) && self.ground.features.is_clear(Segment::new(eye, *at))
            };
            let steps = (1..)
                .map(|inches| from.step_towards(end, Inches::whole(inches)))
                .take_while(|at| *at != end);
            steps.filter(|_| !is_seen(&end)).find(is_seen)
        };
        watchers.filter_map(spot).min_by_key(|at| at.distance_squared(from))
    }

    /// KR-4: the ground between the nearest models of a charger and its target.
    pub(super) fn charge_path(self, unit: &Unit, target: &Unit) -> Path {
        let (own, theirs) = (self.ground.stand(unit.id), self.ground.stand(target.id));
        let line = own.nearest(theirs.middle()).and_then(|from| {
            let to = theirs.nearest(from.centre)?;
            Some(Segment::new(
                from.centre,
                to.centre.step_towards(from.centre, to.radius + from.radius),
            ))
        });
        let over_ground =
            line.filter(|_| self.skirmish.usual_stride(unit, Pace::Charge, None).leap.is_none());
        over_ground.map_or_else(Path::default, |line| {
            self.path_along(unit, line, self.ground.features.going(line))
        })
    }

    /// FB-13: in the Fog Bank it is the nearest.
    pub(super) fn home_edge(self, unit: &Unit, at: Point) -> Edge {
        let battle = self.skirmish.battle;
        let nearest =
            Edge::ALL.into_iter().min_by_key(|edge| battle.terms.table.distance_from(*edge, at));
        nearest
            .filter(|_| battle.conventions().flee_to_nearest_edge)
            .unwrap_or_else(|| battle.field.home_edge(battle, Some(unit.owner())))
    }

    /// A vehicle's speed band, if it has them.
    fn speed(unit: &Unit, stride: Stride) -> Option<usize> {
        unit.sheet.vehicle.as_ref()?.speeds?.iter().position(|speed| *speed == stride.m)
    }

    /// The nearest thing to a goal that a unit may make for.
    fn steer(self, unit: &Unit, stride: Stride, goal: Point) -> Point {
        let stand = self.ground.stand(unit.id);
        let from = stand.middle();
        if let Some(most) = Self::speed(unit, stride).map(|speed| TURNS[speed])
            && let wanted = from.hour_towards(goal)
            && wanted.apart(stand.facing) > most
        {
            let [right, left] = [most, 12 - most].map(|hours| stand.facing.turned(hours));
            let turned = if right.apart(wanted) <= left.apart(wanted) { right } else { left };
            return from.towards(turned, from.distance(goal));
        }
        // KR-18 and 2E-6: a Pinned, shaken or Broken unit goes no nearer to the enemy.
        let cowed = [State::Pinned, State::Shaken, State::Broken].into_iter().any(|it| unit.is(it));
        let end = || from.step_towards(goal, Inches::whole(stride.inches(Path::default()).into()));
        let gap = |at| self.nearest_enemy(unit, at).map(|enemy| enemy.distance_squared(at));
        if cowed && gap(end()) < gap(from) { from } else { goal }
    }

    pub(super) fn path(self, unit: &Unit, stride: Stride, stretch: Stretch) -> Path {
        let line = Segment::new(self.ground.stand(unit.id).middle(), stretch.end);
        match stride.leap {
            Some(_) => self.landing(unit, line.to - line.from),
            None => self.path_along(unit, line, stretch.going),
        }
    }

    /// KR-5: the worst ground that a unit's models come down on, each so far from where it stands.
    pub(super) fn landing(self, unit: &Unit, offset: Point) -> Path {
        let pieces =
            self.figures(unit).filter_map(|it| self.ground.features.at(it.base.centre + offset));
        let grounds = pieces.map(|piece| piece.going);
        let going = grounds.clone().max().unwrap_or_default();
        let crossing = grounds.filter(|it| *it == going).count().min(u8::MAX.into()) as u8;
        Path { going, height: 0, crossing: Some(crossing) }
    }

    /// KR-5: a way over some ground, with how many models would cross that if each moved alike.
    fn path_along(self, unit: &Unit, line: Segment, going: Going) -> Path {
        let crosses = |from: &Point| {
            self.ground.features.going(Segment::new(*from, *from + (line.to - line.from))) == going
        };
        let crossing = || {
            self.ground.stand(unit.id).points().filter(crosses).count().min(u8::MAX.into()) as u8
        };
        Path {
            going,
            height: self.walls(unit, line),
            crossing: (going >= Going::Dangerous).then(crossing),
        }
    }

    /// KR-3: the inches of low wall that a unit leaps along a line. A vehicle goes through.
    fn walls(self, unit: &Unit, line: Segment) -> u8 {
        let height =
            if unit.is_vehicle() { 0 } else { self.skirmish.rules().terrain.wall_height.get() };
        height * self.ground.features.walls(line)
    }
}
