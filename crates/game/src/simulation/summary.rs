//! What is kept of one simulated battle.

use std::collections::BTreeMap;

use dice::Seat;
use rules::{
    Fact, Step,
    kr::{self, Act, RuleId, Unit, UnitAct, UnitId, VehicleDamage},
};

use super::{Onlooker, act};
use crate::state::State;

/// Everything in it is by army, in the order given, whichever seats they had.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// There is none in a draw.
    pub winner: Option<usize>,
    pub went_first: usize,
    pub turns: u8,
    pub armies: [Conduct; 2],
}

/// How one army fared.
#[derive(Clone, Debug, PartialEq)]
pub struct Conduct {
    pub vp: f64,
    pub mission: Option<RuleId>,
    /// Whether it scored all that its mission offers.
    pub achieved: bool,
    pub units: Vec<UnitRecord>,
    /// How often each drill was tried, if it was, and how often it was got.
    pub drills: BTreeMap<RuleId, [u16; 2]>,
}

/// What one unit did, and what it suffered. A Wound is its share of its unit's points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct UnitRecord {
    pub models_killed: u32,
    pub points_killed: f64,
    pub models_lost: u32,
    pub points_lost: f64,
    pub destroyed: bool,
}

pub(super) struct Scorer {
    /// By unit.
    records: Vec<UnitRecord>,
    /// By seat.
    drills: [BTreeMap<RuleId, [u16; 2]>; 2],
    went_first: Option<Seat>,
}

impl Scorer {
    pub(super) fn new(start: &State) -> Self {
        let records = vec![UnitRecord::default(); start.skirmish().kr.units.len()];
        Self { records, drills: Default::default(), went_first: None }
    }

    pub(super) fn summary(&self, end: &State, seats: [Seat; 2]) -> Summary {
        let (battle, awards) = (&end.battle, end.awards());
        let conduct = |seat: Seat| {
            let (vp, mission) = (battle.total(&awards, seat).as_f64(), end.engaged().mission(seat));
            let units = end
                .skirmish()
                .kr
                .units
                .iter()
                .zip(&self.records)
                .filter(|(unit, _)| unit.owner() == seat);
            let record = |(unit, record): (&Unit, &UnitRecord)| {
                let (models_lost, points_lost) = losses(end, unit, |model| {
                    (unit.sheet.models[model].stats.w, unit.wounds(model))
                });
                UnitRecord { models_lost, points_lost, destroyed: unit.strength() == 0, ..*record }
            };
            Conduct {
                vp,
                mission: mission.map(|it| it.id),
                achieved: mission.is_some_and(|it| vp >= it.ceiling().into()),
                units: units.map(record).collect(),
                drills: self.drills[seat.index()].clone(),
            }
        };
        let army = |seat: Seat| usize::from(seat == seats[1]);
        let decided = battle.score.verdict.iter().filter(|verdict| !verdict.draw);
        Summary {
            winner: decided.flat_map(|verdict| &verdict.winners).next().copied().map(army),
            went_first: self.went_first.map_or(0, army),
            turns: battle.turns.round,
            armies: seats.map(conduct),
        }
    }

    fn count(&mut self, state: &State, unit: UnitId, drill: RuleId, got: bool) {
        if let Some(unit) = state.skirmish().kr.unit(unit) {
            let [tried, gotten] = self.drills[unit.owner().index()].entry(drill).or_default();
            (*tried, *gotten) = (tried.saturating_add(1), gotten.saturating_add(got.into()));
        }
    }

    /// Credits a unit's losses to the enemy whose step it is.
    fn credit(
        &mut self,
        state: &State,
        step: &Step,
        victim: UnitId,
        after: impl Fn(&Unit, usize) -> u8,
    ) {
        let by = match act(step) {
            Some(Act::Blows { by, .. } | Act::Unit(_, UnitAct::Splash { by, .. })) => by.0,
            Some(Act::Unit(by, UnitAct::Fire(_) | UnitAct::Cast { .. })) => *by,
            _ => return,
        };
        let units = state.skirmish().kr.unit(by).zip(state.skirmish().kr.unit(victim));
        if let Some((_, victim)) = units.filter(|(by, victim)| by.owner() != victim.owner()) {
            let (models, points) =
                losses(state, victim, |model| (victim.wounds(model), after(victim, model)));
            let record = &mut self.records[usize::from(by.0)];
            (record.models_killed, record.points_killed) =
                (record.models_killed + models, record.points_killed + points);
        }
    }
}

/// The models and points that a unit loses, given each model's Wounds before and after.
fn losses(state: &State, unit: &Unit, wounds: impl Fn(usize) -> (u8, u8)) -> (u32, f64) {
    let (mut models, mut lost, mut full) = (0, 0, 0);
    for (position, model) in unit.sheet.models.iter().enumerate() {
        let (before, after) = wounds(position);
        models += u32::from(before > 0 && after == 0);
        (lost, full) =
            (lost + u32::from(before.saturating_sub(after)), full + u32::from(model.stats.w));
    }
    (models, state.skirmish().points(unit) * f64::from(lost) / f64::from(full.max(1)))
}

impl Onlooker for Scorer {
    fn fact(&mut self, state: &State, step: &Step, fact: &Fact) {
        let Fact::Kr(fact) = fact else { return };
        match *fact {
            kr::Fact::TurnBegan(seat) => self.went_first = self.went_first.or(Some(seat)),
            kr::Fact::Ordered(unit, Some(drill)) | kr::Fact::Reacted(unit, drill) => {
                self.count(state, unit, drill, true);
            }
            kr::Fact::Faltered(unit, drill) => self.count(state, unit, drill, false),
            kr::Fact::Wounds(unit, ref wounds) => {
                self.credit(state, step, unit, |_, model| wounds[model]);
            }
            kr::Fact::Damaged {
                who,
                damage: Some(VehicleDamage::Destroyed | VehicleDamage::Explodes),
                ..
            } => {
                self.credit(state, step, who.0, |unit, model| {
                    if model == who.1 { 0 } else { unit.wounds(model) }
                });
            }
            _ => {}
        }
    }
}
