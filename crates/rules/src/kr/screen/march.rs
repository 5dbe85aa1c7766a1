//! A unit's own move: in ranks that face the enemy, through the terrain, and in one piece.

use army::second::Special;
use board::{Disc, Hour, Inches, Mover, Point, Ranks, Segment};

use super::{
    Screen, Stretch, is_coherent,
    party::{Party, STAND_OFF},
};
use crate::kr::{Going, Path, State, Stride, Unit};

/// Between the bases in a rank.
pub(super) const ELBOW_ROOM: Inches = Inches::from_hundredths(60);
/// A move shorter than this is no move.
const NO_MOVE: Inches = Inches::from_hundredths(25);
/// 2E-7: how many hours a vehicle may turn at slow, combat and fast speed.
const TURNS: [u8; 3] = [6, 3, 1];

impl Party {
    pub(super) fn ranks(&self) -> Ranks {
        let widest = self.bases().map(|base| base.radius).max().unwrap_or_default();
        Ranks { models: self.figures.len(), pitch: widest * 2 + ELBOW_ROOM }
    }

    /// Each model, by position, with its place in some ranks. Those in front stay in front, and
    /// those on the left stay on the left.
    pub(super) fn places(&self, ranks: Ranks, middle: Point, facing: Hour) -> Vec<(usize, Point)> {
        let axis = Segment::new(middle, middle.towards(facing, Inches::whole(10)));
        let mut order: Vec<_> =
            self.bases().map(|base| axis.locate(base.centre)).enumerate().collect();
        order.sort_unstable_by_key(|&(nth, (ahead, _))| (-ahead, nth));
        for rank in order.chunks_mut(ranks.wide()) {
            rank.sort_unstable_by_key(|&(nth, (_, right))| (right, nth));
        }
        order.into_iter().map(|(nth, _)| nth).zip(ranks.spots(middle, facing)).collect()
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
        self.ground.features.stretch(line, stride)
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
    pub(super) fn path_along(self, unit: &Unit, line: Segment, going: Going) -> Path {
        let crosses = |from: &Point| {
            self.ground.features.going(Segment::new(*from, *from + (line.to - line.from))) == going
        };
        let crossing = || {
            self.ground.stand(unit.id).points().filter(crosses).count().min(u8::MAX.into()) as u8
        };
        Path { going, crossing: (going >= Going::Dangerous).then(crossing), ..Path::default() }
    }

    /// A unit after it has marched to a spot, if it moves. If that would split it, it goes less far.
    pub(super) fn march(
        self,
        unit: &Unit,
        stride: Stride,
        to: Point,
        allowance: Inches,
    ) -> Option<Party> {
        let from = self.ground.stand(unit.id).middle();
        if from.is_within(NO_MOVE, to) {
            return None;
        }
        let party = self.party(unit);
        let facing = match Self::speed(unit, stride) {
            Some(1..) => from.hour_towards(to),
            _ => self.face_enemy(unit, to, party.facing),
        };
        let whole = self.draw_up(unit, &party, to, facing, allowance);
        if whole.as_ref().is_some_and(|(_, together)| *together) {
            return whole.map(|(party, _)| party);
        }
        let shorter = [2, 1].into_iter().find_map(|thirds| {
            let inches = Inches::from_hundredths(from.distance(to).hundredths() * thirds / 3);
            self.draw_up(unit, &party, from.step_towards(to, inches), facing, allowance)
                .filter(|(_, together)| *together)
        });
        // One that was split already is at least closing up.
        shorter.or(whole.filter(|_| !is_coherent(party.bases()))).map(|(party, _)| party)
    }

    /// Towards the nearest enemy, counting one that is out of sight as twice as far.
    pub(super) fn face_enemy(self, unit: &Unit, at: Point, facing: Hour) -> Hour {
        let stands = self.skirmish.enemies(unit.owner()).map(|enemy| self.ground.stand(enemy.id));
        let middles = stands.filter(|stand| stand.is_down()).map(|stand| stand.middle());
        let rank = |to: &Point| {
            to.distance_squared(at)
                * if self.ground.features.is_clear(Segment::new(at, *to)) { 1 } else { 4 }
        };
        middles.min_by_key(rank).map_or(facing, |enemy| at.hour_towards(enemy))
    }

    /// Each model makes for its place in the ranks. Also says whether they end in coherency.
    pub(super) fn draw_up(
        self,
        unit: &Unit,
        party: &Party,
        middle: Point,
        facing: Hour,
        allowance: Inches,
    ) -> Option<(Party, bool)> {
        let mut crowd = self.crowd(unit, self.range_of(unit, allowance), |_| STAND_OFF);
        let (mut moved, mut in_place) = (Party { facing, ..party.clone() }, true);
        for (nth, place) in party.places(party.ranks(), middle, facing) {
            let base = &mut moved.figures[nth].base;
            let mover = Mover { base: *base, allowance, leaps: unit.has(Special::JumpPack) };
            *base = Disc::new(crowd.approach(mover, place)?, base.radius);
            in_place &= base.centre.is_within(ELBOW_ROOM, place);
            crowd.add_friend(*base);
        }
        let together = in_place || is_coherent(moved.bases());
        Some((moved, together))
    }
}
