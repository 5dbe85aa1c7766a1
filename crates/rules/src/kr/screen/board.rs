//! The state of the table on screen: a fold of where models have been stood.

use board::{Disc, Hour, Inches, Point, Segment};
use effects::Ability;
use field::{Features, Ground, Party, Spot, Stand};
use serde::{Deserialize, Serialize};

use super::base_size;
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
    /// Like models have traded places, and are now here. Only a game from format 1 has this.
    Traded(UnitId, Vec<Spot>),
    /// A unit means to Deep Strike here.
    Aimed(UnitId, Point),
    Infiltrated(UnitId),
    /// How a unit makes its own moves from now on.
    Formed(UnitId, Formation),
    /// Models or impassable terrain have kept a unit from where it was sent.
    HeldUp(UnitId),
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Formation {
    #[default]
    Ranks,
    Spread,
    /// It moves in ranks, and then its player places any models that they like.
    Singly,
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    /// Those that have been given one.
    formations: Vec<(UnitId, Formation)>,
    pub(super) ground: Ground,
    /// The last unit to make its own move in this phase, and how it stood before.
    pub(super) mover: Option<(UnitId, Stand)>,
    /// Where each vehicle that has been destroyed stood.
    wrecks: Vec<(Who, Disc)>,
    pub(super) passed: Vec<UnitId>,
    /// For the map: the moves and attacks of the last turn that had any.
    pub(super) trail: Vec<Trace>,
    trail_is_old: bool,
    /// A digest of all that has happened.
    pub(super) moment: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trace {
    Moved(Segment),
    Struck(UnitId, UnitId),
}

impl Fact {
    /// Where each unit of a party now stands.
    pub(super) fn stood(party: &Party) -> impl Iterator<Item = Self> {
        party.spots().map(|(unit, spots)| Self::Stood { unit, spots, facing: party.facing })
    }
}

impl Board {
    pub fn apply(&mut self, fact: &Fact, battle: &Battle, kr: &Kr) {
        self.stir(0);
        match *fact {
            Fact::Surveyed => {
                let (terrain, kinds) = (&battle.field.terrain, &battle.terms.house.kr.terrain);
                let footings = [kinds.wood, kinds.ruin, kinds.crater, kinds.rubble, kinds.hill];
                let features = Features::new(terrain, footings.map(|it| (it.cover, it.going)));
                let stand = |unit: &kr::Unit| {
                    Stand::new(base_size(&unit.sheet), unit.sheet.height(), unit.has(Ability::Jump))
                };
                self.ground =
                    Ground::new(battle.terms.table, features, kr.units.iter().map(stand).collect());
                for piece in terrain {
                    self.stir(piece.shape.bounds().min().distance_squared(Point::whole(0, 0)));
                }
            }
            Fact::Stood { unit, ref spots, facing } => {
                let Some(unit) = kr.unit(unit) else { return };
                self.ground.place(unit, spots, facing);
                let stand = self.ground.stand(unit.id);
                let line = Segment::new(stand.was, stand.middle());
                let is_short = line.from.is_within(NOTICEABLE, line.to);
                if unit.joined.is_none() && battle.turns.round > 0 && !is_short && !spots.is_empty()
                {
                    self.trace(Trace::Moved(line));
                }
            }
            Fact::Traded(unit, ref spots) => {
                self.change(unit, |stand| stand.spots.clone_from(spots));
            }
            Fact::Aimed(unit, point) => self.change(unit, |stand| stand.beacon = point),
            Fact::Infiltrated(unit) => self.change(unit, |stand| stand.infiltrated = true),
            Fact::Passed(unit) => self.passed.push(unit),
            Fact::Unanswered => self.mover = None,
            Fact::Formed(unit, formation) => {
                self.formations.retain(|(known, _)| *known != unit);
                self.formations.push((unit, formation));
            }
            Fact::Spotted { .. } | Fact::HeldUp(_) => {}
        }
    }

    /// Where a vehicle stands, or stood when it was destroyed.
    pub(super) fn hull(&self, vehicle: Who) -> Option<Disc> {
        let wreck = || self.wrecks.iter().rfind(|it| it.0 == vehicle).map(|it| it.1);
        self.ground.base(vehicle).or_else(wreck)
    }

    pub(super) fn formation(&self, unit: UnitId) -> Formation {
        self.formations.iter().find(|(known, _)| *known == unit).map(|it| it.1).unwrap_or_default()
    }

    /// Keeps up with a fact of the battle, once the units have.
    pub fn follow(&mut self, fact: &kr::Fact, kr: &Kr) {
        self.stir(0);
        match *fact {
            kr::Fact::TurnBegan(_) => self.trail_is_old = true,
            kr::Fact::PhaseBegan(phase) => {
                self.passed.clear();
                // A unit that lands before the Movement phase is answered in it.
                self.mover.take_if(|_| phase != Phase::Movement);
            }
            kr::Fact::Moved { unit, went: 1.., .. } | kr::Fact::Descended(unit, _) => {
                self.mover = Some((unit, self.ground.stand(unit).clone()));
            }
            kr::Fact::Scored { unit, target, .. } => {
                self.trace(Trace::Struck(kr.units.transport_of(unit).unwrap_or(unit), target));
            }
            kr::Fact::Wounds(unit, _)
            | kr::Fact::Shelled(unit, ..)
            | kr::Fact::Damaged { who: Who(unit, _), .. } => {
                let has_dead =
                    |it: &&kr::Unit| self.ground.stand(unit).spots.len() != it.strength();
                if let Some(unit) = kr.unit(unit).filter(has_dead) {
                    let models = (0..unit.models().len()).map(|model| Who(unit.id, model));
                    let wrecked = models.filter(|who| unit.is_vehicle() && unit.wounds(who.1) == 0);
                    self.wrecks
                        .extend(wrecked.filter_map(|who| Some((who, self.ground.base(who)?))));
                    self.ground.bury(unit);
                }
            }
            _ => {}
        }
    }

    fn change(&mut self, unit: UnitId, change: impl FnOnce(&mut Stand)) {
        self.ground.stand_mut(unit).map(change);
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
}
