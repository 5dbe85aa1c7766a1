//! What is kept of one simulated battle.

use std::collections::BTreeMap;

use board::Point;
use dice::Seat;
use rules::{
    Fact, Step,
    battle::{score, turns},
    combat::{self, Umpire},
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
    /// Whether it scored all that its mission offers, or anything for one that both players have.
    pub achieved: bool,
    pub units: Vec<UnitRecord>,
    /// How often each drill was tried, if it was, how often it was got, and how often it was tried
    /// in the last turn that was sure to come, or a later one.
    pub drills: BTreeMap<RuleId, [u16; 3]>,
    pub kills: Vec<Kill>,
}

/// Some enemy models that were removed at once. Each spot is a share of the table's width and depth,
/// with the table turned so that the first army starts in its lower or left half.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kill {
    pub from: [f32; 2],
    pub at: [f32; 2],
    pub models: u32,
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

/// A unit that may take part.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    pub points: f64,
    pub models: u32,
    pub is_vehicle: bool,
    /// Whether it has 41kR's powers.
    pub is_psyker: bool,
    /// Its position among both armies' units.
    serial: usize,
}

/// Auxiliaries are among them only if the game has a use for any.
pub(super) fn entrants(state: &State, seat: Seat) -> Vec<Entrant> {
    let (terms, skirmish) = (&state.battle.terms, state.skirmish());
    let Some(umpire) = state.umpire() else {
        let entrant = |unit: &Unit| Entrant {
            name: unit.name().to_owned(),
            points: skirmish.points(unit),
            models: unit.models().len() as u32,
            is_vehicle: unit.is_vehicle(),
            is_psyker: unit.sheet.models.iter().any(|model| model.psyker.is_some()),
            serial: unit.id.0.into(),
        };
        return skirmish.kr.units.iter().filter(|unit| unit.owner() == seat).map(entrant).collect();
    };
    let cards = state.battle.army(seat).cards().iter().enumerate();
    let cards = cards.filter(|(_, card)| {
        card.force == army::Force::Main || terms.list_rules.auxiliary_limit(terms).is_some()
    });
    let units = cards.flat_map(|(position, _)| umpire.listed_on(seat, position));
    units
        .map(|it| Entrant {
            name: it.name().to_owned(),
            points: it.points(),
            models: it.models(),
            is_vehicle: it.has(rules::attack::Ability::Vehicle),
            is_psyker: false,
            serial: it.serial(),
        })
        .collect()
}

pub(super) struct Scorer {
    /// By [`Entrant::serial`].
    records: Vec<UnitRecord>,
    /// By seat.
    drills: [BTreeMap<RuleId, [u16; 3]>; 2],
    /// The serial of the killer, where it and its victim stood, and the models removed.
    kills: Vec<(usize, [Point; 2], u32)>,
    went_first: Option<Seat>,
    /// Those of each seat's units.
    serials: [Vec<usize>; 2],
    /// The final score.
    awards: Vec<score::Award<score::Reason>>,
}

impl Scorer {
    pub(super) fn new(start: &State) -> Self {
        let listed = |umpire: Umpire<'_>| {
            start
                .battle
                .seats()
                .map(|seat| {
                    (0..start.battle.army(seat).cards().len())
                        .map(|card| umpire.listed_on(seat, card).len())
                        .sum::<usize>()
                })
                .sum()
        };
        let records = vec![
            UnitRecord::default();
            start.umpire().map_or(start.skirmish().kr.units.len(), listed)
        ];
        Self {
            records,
            drills: Default::default(),
            kills: Vec::new(),
            went_first: None,
            serials: Seat::BOTH
                .map(|seat| entrants(start, seat).iter().map(|it| it.serial).collect()),
            awards: Vec::new(),
        }
    }

    pub(super) fn summary(&self, end: &State, seats: [Seat; 2]) -> Summary {
        let (battle, awards) = (&end.battle, end.awards());
        let mut records = self.records.clone();
        for unit in end.skirmish().kr.units.iter() {
            let (models_lost, points_lost) =
                losses(end, unit, |model| (unit.sheet.models[model].stats.w, unit.wounds(model)));
            let record = &mut records[usize::from(unit.id.0)];
            *record =
                UnitRecord { models_lost, points_lost, destroyed: unit.strength() == 0, ..*record };
        }
        for (unit, toll) in end.umpire().into_iter().flat_map(Umpire::tolls) {
            let record = &mut records[unit.serial()];
            *record = UnitRecord {
                models_lost: toll.models,
                points_lost: toll.points,
                destroyed: toll.models == unit.models(),
                ..*record
            };
        }
        let (table, centre) = (battle.terms.table, battle.terms.table.centre());
        let home = battle.field.zone(seats[0]).map_or(centre, |zone| zone.heart(table));
        let is_turned = (home.y, centre.x) < (centre.y, home.x);
        let spot = |at: Point| {
            let shares =
                [at.x.as_f64() / table.width().as_f64(), at.y.as_f64() / table.depth().as_f64()];
            shares.map(|it| if is_turned { 1.0 - it as f32 } else { it as f32 })
        };
        let conduct = |seat: Seat| {
            let kills = self
                .kills
                .iter()
                .filter(|it| it.2 > 0 && self.serials[seat.index()].contains(&it.0));
            let mission = battle.terms.scenario.mission(battle, &end.parts, seat);
            let earned = self
                .awards
                .iter()
                .filter(|it| it.seat == seat && it.reason.is_for_the_mission())
                .map(|it| it.vp.as_f64())
                .sum::<f64>();
            let ceiling = end.engaged().mission(seat).map_or(1, |it| it.ceiling());
            Conduct {
                vp: battle.total(&awards, seat).as_f64(),
                mission,
                achieved: mission.is_some() && earned >= ceiling.into(),
                units: self.serials[seat.index()].iter().map(|it| records[*it]).collect(),
                drills: self.drills[seat.index()].clone(),
                kills: kills
                    .map(|&(_, [from, at], models)| Kill { from: spot(from), at: spot(at), models })
                    .collect(),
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
            let battle = &state.battle;
            let is_late = battle.turns.round
                >= battle.terms.scenario.length(&battle.terms, &state.parts).turns;
            let counts = self.drills[unit.owner().index()].entry(drill).or_default();
            counts
                .iter_mut()
                .zip([true, got, is_late])
                .for_each(|(it, more)| *it = it.saturating_add(more.into()));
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
            Some(Act::Unit(by, UnitAct::Fire(_) | UnitAct::Cast { .. } | UnitAct::Collide(_))) => {
                *by
            }
            _ => return,
        };
        let units = state.skirmish().kr.unit(by).zip(state.skirmish().kr.unit(victim));
        if let Some((killer, victim)) = units.filter(|(by, victim)| by.owner() != victim.owner()) {
            let (models, points) =
                losses(state, victim, |model| (victim.wounds(model), after(victim, model)));
            let stands =
                |unit| state.screen().ground.stand(state.skirmish().outside(unit).id).middle();
            self.kills.push((by.0.into(), [killer, victim].map(stands), models));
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
        let fact = match (fact, step) {
            (Fact::Kr(fact), _) => fact,
            (Fact::Score(score::Fact::Ended { awards, .. }), _) => {
                return self.awards.clone_from(awards);
            }
            (Fact::Turns(turns::Fact::TurnBegan(seat)), _) => {
                return self.went_first = self.went_first.or(Some(*seat));
            }
            (Fact::Combat(combat::Fact::Happened(event)), Step::Combat(step)) => {
                if let Some((by, toll, spots)) =
                    state.umpire().and_then(|umpire| umpire.credit(step, event))
                {
                    self.kills.push((by.serial(), spots, toll.models));
                    let record = &mut self.records[by.serial()];
                    (record.models_killed, record.points_killed) =
                        (record.models_killed + toll.models, record.points_killed + toll.points);
                }
                return;
            }
            _ => return,
        };
        match *fact {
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
