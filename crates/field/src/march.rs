//! A unit's own move: in ranks that face the enemy, and in one piece.

use board::{Disc, Hour, Inches, Mover, Point, Ranks, Segment};

use serde::{Deserialize, Serialize};

use crate::{
    Field, Going, Member, Party, Unit, Who, is_coherent, party::STAND_OFF, stand::is_linked,
};

/// Between the bases in a rank.
pub(crate) const ELBOW_ROOM: Inches = Inches::from_hundredths(60);
/// A move shorter than this is no move.
const NO_MOVE: Inches = Inches::from_hundredths(25);

/// A unit whose middle ends this near to where it was sent has got there.
pub const NEAR_ENOUGH: Inches = Inches::whole(1);
/// KR-18: between the bases of a unit that is spread out, and so is Dispersed.
const SPREAD: Inches = Inches::from_hundredths(330);
/// KR-37: the widest gap that holds such a unit together.
const SPREAD_COHERENCY: Inches = Inches::from_hundredths(450);

/// How a unit makes a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct March {
    pub allowance: Inches,
    /// The worst ground that the allowance is for.
    pub going: Going,
    /// Whether it ends facing the way that it went.
    pub drives: bool,
    pub is_spread: bool,
}

/// Why a model can't be put on a spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Obstruction {
    TooFar,
    Ground,
    NoRoom,
    Coherency,
}

impl March {
    fn holds_together(self, bases: impl Iterator<Item = Disc>) -> bool {
        if self.is_spread { is_linked(bases, SPREAD_COHERENCY) } else { is_coherent(bases) }
    }
}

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
    /// A unit after it has marched to a spot, if it moves. It goes round what is in its way if it
    /// can, and if it would be split, it goes less far.
    pub fn march(self, unit: &Unit, to: Point, march: March) -> Option<Party> {
        let from = self.ground.stand(unit.id).middle();
        if from.is_within(NO_MOVE, to) && !march.is_spread {
            return None;
        }
        let party = self.party(unit);
        let facing = if march.drives {
            from.hour_towards(to)
        } else {
            self.face_enemy(unit, to, party.facing)
        };
        let draw_up = |party: &Party, middle, inches| {
            self.draw_up(unit, party, (middle, facing), inches, march)
        };
        let whole = draw_up(&party, to, march.allowance);
        let is_there = |(party, together): &(Party, bool)| {
            *together && party.middle().is_within(NEAR_ENOUGH, to)
        };
        if whole.as_ref().is_some_and(is_there) {
            return whole.map(|(party, _)| party);
        }

        let detours = self.waypoints(Segment::new(from, to), march).filter_map(|by| {
            let first = from.distance(by);
            draw_up(&draw_up(&party, by, first)?.0, to, march.allowance - first)
        });
        if let Some((party, _)) = detours.into_iter().find(is_there) {
            return Some(party);
        }
        let shorter = [2, 1].into_iter().filter_map(|thirds| {
            let inches = Inches::from_hundredths(from.distance(to).hundredths() * thirds / 3);
            draw_up(&party, from.step_towards(to, inches), march.allowance)
        });
        let together = whole.clone().into_iter().chain(shorter).find(|(_, together)| *together);
        // One that was split already is at least closing up.
        together.or(whole.filter(|_| !is_coherent(party.bases()))).map(|(party, _)| party)
    }

    /// Spots to either side of a line by which its end is still in reach, over no worse ground. The nearest come first.
    fn waypoints(self, line: Segment, march: March) -> impl Iterator<Item = Point> {
        let (middle, ahead) = (
            line.from.step_towards(line.to, line.length().half()),
            line.from.hour_towards(line.to),
        );
        let aside = [2, 4, 6].into_iter().flat_map(move |inches| {
            [3, 9].map(|hours| middle.towards(ahead.turned(hours), Inches::whole(inches)))
        });
        aside.filter(move |by| {
            let legs = [Segment::new(line.from, *by), Segment::new(*by, line.to)];
            !march.drives
                && legs[0].length() + legs[1].length() <= march.allowance
                && legs.into_iter().all(|leg| self.ground.features.going(leg) <= march.going)
        })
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

    /// Each model goes up to some inches towards its place in the ranks, as part of a march. Also
    /// says whether they end in coherency.
    pub(crate) fn draw_up(
        self,
        unit: &Unit,
        party: &Party,
        (middle, facing): (Point, Hour),
        inches: Inches,
        march: March,
    ) -> Option<(Party, bool)> {
        let mut crowd = self.crowd(unit, self.range_of(unit, march.allowance), |_| STAND_OFF);
        let (mut moved, mut in_place) = (Party { facing, ..party.clone() }, true);
        let mut ranks = party.ranks();
        if march.is_spread {
            ranks.pitch = ranks.pitch - ELBOW_ROOM + SPREAD;
        }
        for (nth, place) in party.places(ranks, middle, facing) {
            let base = &mut moved.figures[nth].base;
            let mover =
                Mover { base: *base, allowance: inches, leaps: self.ground.stand(unit.id).leaps };
            *base = Disc::new(crowd.approach(mover, place)?, base.radius);
            in_place &= base.centre.is_within(ELBOW_ROOM, place);
            crowd.add_friend(*base);
        }
        let together = in_place || march.holds_together(moved.bases());
        Some((moved, together))
    }

    /// A unit with its survivors on the spots that a move was to end at, if nothing has taken them since.
    pub fn resume(self, unit: &Unit, ends: &[(Who, Point)], march: March) -> Option<Party> {
        let mut party = self.party(unit);
        let crowd = self.crowd(unit, self.range_of(unit, march.allowance), |_| Inches::ZERO);
        for figure in &mut party.figures {
            figure.base.centre = ends.iter().find(|(who, _)| *who == figure.who)?.1;
        }
        if !march.drives {
            party.facing = self.face_enemy(unit, party.middle(), party.facing);
        }
        Some(party).filter(|party| party.bases().all(|base| crowd.fits(base)))
    }

    /// A unit after one of its models has gone to a spot instead, as part of the march that took it
    /// from its `starts`. It is the nearest that can, or else the reason why none can.
    pub fn place_model(
        self,
        unit: &Unit,
        starts: &[(Who, Point)],
        spot: Point,
        march: March,
    ) -> Result<Party, Obstruction> {
        let (party, mut obstruction) = (self.party(unit), Obstruction::TooFar);
        let crowd = self.crowd(unit, self.range_of(unit, march.allowance * 2), |_| STAND_OFF);
        let mut order: Vec<_> = party.figures.iter().enumerate().collect();
        order.sort_by_key(|(_, figure)| figure.base.centre.distance_squared(spot));
        for (nth, figure) in order {
            let Some(&(_, start)) = starts.iter().find(|(who, _)| *who == figure.who) else {
                continue;
            };
            let (base, mut moved) = (Disc::new(spot, figure.base.radius), party.clone());
            moved.figures[nth].base = base;
            let mover = Mover {
                base: Disc::new(start, base.radius),
                allowance: march.allowance,
                leaps: self.ground.stand(unit.id).leaps,
            };
            let faults = [
                (!start.is_within(march.allowance, spot), Obstruction::TooFar),
                (
                    !mover.leaps
                        && self.ground.features.going(Segment::new(start, spot)) > march.going,
                    Obstruction::Ground,
                ),
                (
                    !crowd.fits(base)
                        || moved.bases().filter(|it| it.overlaps(base)).count() > 1
                        || !crowd.can_reach(mover, spot),
                    Obstruction::NoRoom,
                ),
                (!march.holds_together(moved.bases()), Obstruction::Coherency),
            ];
            match faults.into_iter().find(|(holds, _)| *holds) {
                Some((_, fault)) => obstruction = obstruction.max(fault),
                None => return Ok(moved),
            }
        }
        Err(obstruction)
    }
}
