//! The state of the table on screen: a fold of where models have been stood.

use board::{Hour, Inches, Point, Segment};
use serde::{Deserialize, Serialize};

use super::{Features, Spot, Stand};
use crate::{
    battle::Battle,
    kr::{self, Kr, Phase, UnitId, Who},
};

/// A shorter move leaves no arrow on the map.
const NOTICEABLE: Inches = Inches::whole(1);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// The terrain is set, and the units are known.
    Surveyed,
    /// A unit's models are now here.
    Stood {
        unit: UnitId,
        spots: Vec<Spot>,
        facing: Hour,
    },
    /// A unit means to Deep Strike here.
    Aimed(UnitId, Point),
    Infiltrated(UnitId),
    /// A bot has nothing more for a unit to do in this phase.
    Passed(UnitId),
    /// Whoever could answer the last move has done so, or let it go.
    Unanswered,
    /// An enemy has found a hidden unit.
    Spotted {
        unit: UnitId,
        by: UnitId,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Ground {
    pub(super) features: Features,
    /// By unit.
    stands: Vec<Stand>,
    /// For each pair of enemy units, whether terrain lets a model of one see a model of the other.
    sight: Vec<bool>,
    /// The last unit to make its own move in this phase, and the enemies who could not see it before.
    pub(super) mover: Option<(UnitId, Vec<UnitId>)>,
    pub(super) passed: Vec<UnitId>,
    /// For the map: the moves and attacks of the last turn that had any.
    pub(super) trail: Vec<Trace>,
    trail_is_old: bool,
    /// The unit that has just been hit, and the spot that its losses are nearest to.
    impact: Option<(UnitId, Point)>,
    /// A digest of all that has happened.
    pub(super) moment: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trace {
    Moved(Segment),
    Struck(UnitId, UnitId),
}

impl Ground {
    #[inline]
    pub fn stand(&self, unit: UnitId) -> &Stand {
        static NOWHERE: Stand = Stand::nowhere();
        self.stands.get(usize::from(unit.0)).unwrap_or(&NOWHERE)
    }

    /// Every unit that has models on the table.
    pub fn stands(&self) -> impl Iterator<Item = (UnitId, &Stand)> + Clone {
        (0..).map(UnitId).zip(&self.stands).filter(|(_, stand)| stand.is_down())
    }

    pub fn features(&self) -> &Features {
        &self.features
    }

    /// Whether two enemies can see each other, if no model gets in the way.
    #[inline]
    pub fn sees(&self, unit: UnitId, other: UnitId) -> bool {
        self.sight.get(self.pair(unit, other)).is_some_and(|sees| *sees)
    }

    #[inline]
    fn pair(&self, unit: UnitId, other: UnitId) -> usize {
        usize::from(unit.0.min(other.0)) * self.stands.len() + usize::from(unit.0.max(other.0))
    }

    pub fn apply(&mut self, fact: &Fact, battle: &Battle, kr: &Kr) {
        self.stir(0);
        match *fact {
            Fact::Surveyed => {
                self.features =
                    Features::new(&battle.field.terrain, &battle.terms.house.kr.terrain);
                self.stands = kr.units.iter().map(|unit| Stand::new(&unit.sheet)).collect();
                self.sight = vec![false; self.stands.len().pow(2)];
                for piece in &battle.field.terrain {
                    self.stir(piece.shape.bounds().min().distance_squared(Point::whole(0, 0)));
                }
            }
            Fact::Stood { unit, ref spots, facing } => {
                let Some((stand, owner)) =
                    self.stands.get_mut(usize::from(unit.0)).zip(kr.unit(unit))
                else {
                    return;
                };
                let was = stand.is_down().then_some(stand.middle());
                stand.spots.clear();
                stand.spots.extend(spots.iter().filter(|spot| owner.wounds(spot.0) > 0));
                stand.measure();
                (stand.facing, stand.was) = (facing, was.unwrap_or(stand.middle()));
                let line = Segment::new(stand.was, stand.middle());
                if owner.joined.is_none()
                    && battle.turns.round > 0
                    && !line.from.is_within(NOTICEABLE, line.to)
                {
                    self.trace(Trace::Moved(line));
                }
                self.look_again(unit, battle, kr);
            }
            Fact::Aimed(unit, point) => self.change(unit, |stand| stand.beacon = point),
            Fact::Infiltrated(unit) => self.change(unit, |stand| stand.infiltrated = true),
            Fact::Passed(unit) => self.passed.push(unit),
            Fact::Unanswered => self.mover = None,
            Fact::Spotted { .. } => {}
        }
    }

    /// Keeps up with a fact of the battle, once the units have.
    pub fn follow(&mut self, fact: &kr::Fact, battle: &Battle, kr: &Kr) {
        self.stir(0);
        match *fact {
            kr::Fact::TurnBegan(_) => self.trail_is_old = true,
            kr::Fact::PhaseBegan(phase) => {
                self.passed.clear();
                // A unit that lands before the Movement phase is answered in it.
                self.mover.take_if(|_| phase != Phase::Movement);
            }
            kr::Fact::Moved { unit, went: 1.., .. } | kr::Fact::Descended(unit, _) => {
                let unaware = self.stands().map(|(id, _)| id).filter(|id| !self.sees(unit, *id));
                self.mover = Some((unit, unaware.collect()));
            }
            kr::Fact::Scored { unit, arm, target, named, .. } => {
                let is_blast = |firer: &kr::Unit| {
                    firer.sheet.weapons.get(arm).is_some_and(|arm| arm.blast.is_some())
                };
                let nearest = if kr.unit(unit).is_some_and(is_blast) { target } else { unit };
                self.impact = (!named).then(|| (target, self.stand(nearest).middle()));
                self.trace(Trace::Struck(unit, target));
            }
            kr::Fact::Wounds(unit, _) | kr::Fact::Damaged { who: Who(unit, _), .. } => {
                self.bury(unit, battle, kr);
            }
            kr::Fact::Fought { .. } | kr::Fact::Moved { .. } | kr::Fact::Tried { .. } => {
                self.impact = None;
            }
            _ => {}
        }
    }

    /// Takes a unit's dead off the table.
    pub fn bury(&mut self, id: UnitId, battle: &Battle, kr: &Kr) {
        let (Some(stand), Some(unit)) = (self.stands.get_mut(usize::from(id.0)), kr.unit(id))
        else {
            return;
        };
        if stand.spots.len() == unit.strength() {
            return;
        }
        if let Some((_, impact)) = self.impact.take_if(|(struck, _)| *struck == id) {
            stand.fall_nearest(impact, unit);
        }
        stand.spots.retain(|spot| unit.wounds(spot.0) > 0);
        stand.measure();
        self.look_again(id, battle, kr);
    }

    fn change(&mut self, unit: UnitId, change: impl FnOnce(&mut Stand)) {
        self.stands.get_mut(usize::from(unit.0)).map(change);
    }

    fn stir(&mut self, number: i64) {
        self.moment = dice::mix(self.moment, number.cast_unsigned());
    }

    fn trace(&mut self, trace: Trace) {
        if std::mem::take(&mut self.trail_is_old) {
            self.trail.clear();
        }
        if self.trail.last() != Some(&trace) {
            self.trail.push(trace);
        }
    }

    fn look_again(&mut self, id: UnitId, battle: &Battle, kr: &Kr) {
        let side = kr.unit(id).map(|unit| battle.side(unit.owner()));
        for enemy in kr.units.iter().filter(|other| Some(battle.side(other.owner())) != side) {
            let (pair, sees) = (self.pair(id, enemy.id), self.in_sight(id, enemy.id));
            if let Some(known) = self.sight.get_mut(pair) {
                *known = sees;
            }
        }
    }

    fn in_sight(&self, unit: UnitId, other: UnitId) -> bool {
        let (own, theirs) = (self.stand(unit), self.stand(other));
        if !own.is_down() || !theirs.is_down() {
            return false;
        }
        let screens = self.features.between(own.hull, theirs.hull);
        own.points()
            .any(|from| theirs.points().any(|to| screens.leave_open(Segment::new(from, to))))
    }
}
