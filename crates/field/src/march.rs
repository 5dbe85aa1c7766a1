//! A unit's own move: in ranks that face the enemy, and in one piece.

use board::{Disc, Hour, Inches, Mover, Point, Ranks, Segment};

use crate::{Field, Member, Party, Unit, is_coherent, party::STAND_OFF};

/// Between the bases in a rank.
pub(crate) const ELBOW_ROOM: Inches = Inches::from_hundredths(60);
/// A move shorter than this is no move.
const NO_MOVE: Inches = Inches::from_hundredths(25);

impl Party {
    pub(crate) fn ranks(&self) -> Ranks {
        let widest = self.bases().map(|base| base.radius).max().unwrap_or_default();
        Ranks { models: self.figures.len(), pitch: widest * 2 + ELBOW_ROOM }
    }

    /// Each model, by position, with its place in some ranks. Those in front stay in front, and
    /// those on the left stay on the left.
    pub(crate) fn places(&self, ranks: Ranks, middle: Point, facing: Hour) -> Vec<(usize, Point)> {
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

impl<U: Member> Field<'_, U> {
    /// A unit after it has marched to a spot, if it moves. If that would split it, it goes less far.
    /// One that `drives` ends facing the way that it went.
    pub fn march(self, unit: &Unit, to: Point, allowance: Inches, drives: bool) -> Option<Party> {
        let from = self.ground.stand(unit.id).middle();
        if from.is_within(NO_MOVE, to) {
            return None;
        }
        let party = self.party(unit);
        let facing =
            if drives { from.hour_towards(to) } else { self.face_enemy(unit, to, party.facing) };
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
    pub fn face_enemy(self, unit: &Unit, at: Point, facing: Hour) -> Hour {
        let (mut least, mut nearest) = (i64::MAX, None);
        for enemy in self.enemies(unit) {
            let squared = enemy.distance_squared(at);
            let is_seen = || self.ground.features.is_clear(Segment::new(at, enemy));
            if squared < least {
                let rank = if is_seen() { squared } else { squared * 4 };
                if rank < least {
                    (least, nearest) = (rank, Some(enemy));
                }
            }
        }
        nearest.map_or(facing, |enemy| at.hour_towards(enemy))
    }

    /// Each model makes for its place in the ranks. Also says whether they end in coherency.
    pub(crate) fn draw_up(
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
            let mover = Mover { base: *base, allowance, leaps: self.ground.stand(unit.id).leaps };
            *base = Disc::new(crowd.approach(mover, place)?, base.radius);
            in_place &= base.centre.is_within(ELBOW_ROOM, place);
            crowd.add_friend(*base);
        }
        let together = in_place || is_coherent(moved.bases());
        Some((moved, together))
    }
}
