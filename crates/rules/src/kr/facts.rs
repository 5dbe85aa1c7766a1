//! What 41kR concludes, and the state that is a fold of it.

use army::{Stat, second::Sheet};
use dice::Seat;
use serde::{Deserialize, Serialize};

use super::{
    Cast, Damage, Descent, Drill, Mishap, Pace, Peril, State, Travel, Unit, UnitId, Until, Who,
    unit::Model,
};
use crate::{
    battle::{Battle, Place},
    engagement::Shelled,
};

/// The last turn that a lost weapon misses.
pub(super) const FOR_GOOD: u16 = u16::MAX;

#[derive(Clone, Debug, Default)]
pub struct Kr {
    pub units: Vec<Unit>,
    pub melees: Vec<Melee>,
    pub phase: Option<Phase>,
    pub(super) last_mover: Option<UnitId>,
    /// A unit that has declared a charge and not yet made it, and its target.
    pub charging: Option<[UnitId; 2]>,
}

/// Two units that are locked in hand-to-hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Melee {
    /// The one that charged, and then the other.
    pub units: [UnitId; 2],
    pub first_round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Movement,
    Shooting,
    HandToHand,
    Psychic,
    Rally,
}

/// KR-58.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    MindWar,
    DestroyPower,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// One of a card's units, by position, takes the next id.
    Enlisted(Place, usize),
    TurnBegan(Seat),
    PhaseBegan(Phase),
    TurnEnded,
    GameTurnEnded,
    Set(UnitId, State, Until),
    Cleared(UnitId, State),
    Ordered(UnitId, Option<Drill>),
    Reacted(UnitId, Drill),
    /// It tried for a drill, and failed.
    Faltered(UnitId, Drill),
    /// The attack that it reacted to is over.
    Lapsed(UnitId),
    Joined(UnitId, Option<UnitId>),
    Moved {
        unit: UnitId,
        pace: Pace,
        allowed: u8,
        climb: u8,
        went: u8,
    },
    Speed(UnitId, usize),
    /// It is moved by something other than its own move.
    Shifted(UnitId, Travel),
    Descended(UnitId, Descent),
    Mishap(UnitId, Mishap),
    /// It failed a test to go where it wanted.
    Baulked(UnitId),
    Charging([UnitId; 2]),
    Charged {
        unit: UnitId,
        target: UnitId,
        reached: bool,
    },
    Disengaged(UnitId),
    /// These models fired a weapon in their own Shooting phase.
    Fired {
        unit: UnitId,
        arm: usize,
        models: Vec<usize>,
    },
    /// A weapon scored so many hits, or with none, could not hit at all.
    Scored {
        unit: UnitId,
        arm: usize,
        target: UnitId,
        hits: Option<u16>,
    },
    /// A weapon misses so many of its owner's turns.
    Idled {
        who: Who,
        arm: usize,
        turns: u8,
    },
    /// Every model's Wounds are now these.
    Wounds(UnitId, Vec<u8>),
    Damaged {
        unit: UnitId,
        location: usize,
        damage: Option<Damage>,
    },
    Fought {
        fighters: [Who; 2],
        scores: [i16; 2],
        hits: [u8; 2],
    },
    Drew(Who, Vec<usize>),
    /// A try at casting, which has no test if a locked power stayed locked.
    Tried {
        who: Who,
        power: usize,
        cast: Option<Cast>,
        nullified: bool,
    },
    Changed {
        unit: UnitId,
        models: Vec<usize>,
        stat: Stat,
        by: i8,
        caster: Seat,
    },
    Imperilled(Who, Peril),
    Locked(Who, usize),
    Contested {
        contest: Contest,
        attacker: Who,
        loser: Option<Who>,
    },
    /// He gave up a cast to relay an Order.
    Relayed(Who),
    /// He repeated a failed Order.
    Repeated(Who),
}

impl Kr {
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(usize::from(id.0))
    }

    pub fn apply(&mut self, fact: &Fact, battle: &Battle) {
        match *fact {
            Fact::Enlisted(place, position) => self.enlist(battle, place, position),
            Fact::TurnBegan(seat) => {
                self.units
                    .iter_mut()
                    .filter(|unit| unit.owner() == seat)
                    .for_each(Unit::begin_turn);
            }
            Fact::PhaseBegan(phase) => self.begin_phase(phase, battle.turns.active),
            Fact::TurnEnded => {
                (self.phase, self.last_mover, self.charging) = (None, None, None);
                self.melees.iter_mut().for_each(|melee| melee.first_round = false);
                for unit in &mut self.units {
                    unit.expire(Until::EndOfTurn);
                    unit.reaction = None;
                }
            }
            Fact::GameTurnEnded => {
                for unit in &mut self.units {
                    unit.expire(Until::EndOfGameTurn);
                    unit.models.iter_mut().for_each(|model| model.mind.strained = false);
                }
            }
            Fact::Charging(units) => self.charging = Some(units),
            Fact::Moved { unit, .. } | Fact::Baulked(unit) => {
                (self.last_mover, self.charging) = (Some(unit), None);
            }
            Fact::Charged { unit, target, reached: true } => {
                self.melees.push(Melee { units: [unit, target], first_round: true });
            }
            Fact::Disengaged(unit) => self.melees.retain(|melee| !melee.units.contains(&unit)),
            _ => {}
        }
        self.change_unit(fact);
        let fights = |id: &UnitId| {
            self.units
                .get(usize::from(id.0))
                .is_some_and(|u| u.strength() > 0 && !u.is(State::Broken))
        };
        self.melees.retain(|melee| melee.units.iter().all(fights));
    }

    /// RE-22: the barrage falls on the first unit of its name that is unhurt.
    pub fn shell(&mut self, shelled: &Shelled) {
        let is_victim = |unit: &&mut Unit| {
            let unhurt = (0..unit.models.len()).all(|model| unit.wounds_lost(model) == 0)
                && !unit.is(State::Pinned);
            unit.owner() == shelled.victim && unit.name() == shelled.unit && unhurt
        };
        let Some(unit) = self.units.iter_mut().find(is_victim) else { return };
        for _ in 0..shelled.wounds {
            unit.models
                .iter_mut()
                .rfind(|model| model.wounds > 0)
                .into_iter()
                .for_each(|model| model.wounds -= 1);
        }
        if shelled.pinned {
            unit.set(State::Pinned, Until::NextTurn);
        }
    }

    fn enlist(&mut self, battle: &Battle, place: Place, position: usize) {
        let listed =
            battle.forces.card(place).and_then(|placed| placed.card.all_units().nth(position));
        let id = UnitId(self.units.len() as u16);
        self.units.extend(
            listed.and_then(|unit| Sheet::read(unit).ok()).map(|sheet| Unit::new(id, place, sheet)),
        );
    }

    fn begin_phase(&mut self, phase: Phase, active: Option<Seat>) {
        self.phase = Some(phase);
        for unit in &mut self.units {
            unit.expire(Until::EndOfPhase);
            unit.phase_strength = unit.strength();
            unit.models.iter_mut().for_each(|model| model.bouts = 0);
            // A Reaction to a charge lasts for one round of hand-to-hand.
            unit.reaction = unit.reaction.filter(|_| phase != Phase::Psychic);
            for model in unit.models.iter_mut().filter(|_| phase == Phase::Psychic) {
                model.changes.retain(|(.., caster)| Some(*caster) != active);
            }
        }
    }

    /// Applies what a fact does to one unit, if anything.
    fn change_unit(&mut self, fact: &Fact) -> Option<()> {
        match *fact {
            Fact::Set(unit, state, until) => self.unit_mut(unit)?.set(state, until),
            Fact::Cleared(unit, state) => self.unit_mut(unit)?.clear(state),
            Fact::Ordered(unit, order) => self.unit_mut(unit)?.order = order,
            Fact::Reacted(unit, reaction) => self.unit_mut(unit)?.reaction = Some(reaction),
            Fact::Lapsed(unit) => self.unit_mut(unit)?.reaction = None,
            Fact::Joined(unit, to) => self.unit_mut(unit)?.joined = to,
            Fact::Moved { unit, went, .. } => self.unit_mut(unit)?.inches_moved = went,
            Fact::Speed(unit, speed) => self.unit_mut(unit)?.speed = speed,
            Fact::Fired { unit, arm, ref models } => {
                for model in models {
                    self.model_mut(Who(unit, *model))?.fired.push(arm);
                }
            }
            Fact::Idled { who, arm, turns } => {
                let last = self.unit(who.0)?.turns + u16::from(turns);
                self.model_mut(who)?.idle.push((arm, last));
            }
            Fact::Wounds(unit, ref wounds) => {
                self.unit_mut(unit)?
                    .models
                    .iter_mut()
                    .zip(wounds)
                    .for_each(|(model, left)| model.wounds = *left);
            }
            Fact::Damaged { unit, damage, .. } => self.unit_mut(unit)?.suffer(damage?)?,
            Fact::Fought { fighters, .. } => {
                for who in fighters {
                    let model = self.model_mut(who)?;
                    model.bouts = model.bouts.saturating_add(1);
                }
            }
            Fact::Drew(who, ref powers) => self.model_mut(who)?.mind.drawn = Some(powers.clone()),
            Fact::Tried { who, .. } => self.model_mut(who)?.mind.tries += 1,
            Fact::Changed { unit, ref models, stat, by, caster } => {
                for model in models {
                    self.model_mut(Who(unit, *model))?.changes.push((stat, by, caster));
                }
            }
            Fact::Imperilled(who, Peril::Shaken) => self.model_mut(who)?.mind.leadership_lost += 1,
            Fact::Imperilled(who, Peril::Dulled) => self.model_mut(who)?.mind.dullness += 1,
            Fact::Locked(who, power) => self.model_mut(who)?.mind.locked.push(power),
            Fact::Contested { attacker, .. } => self.model_mut(attacker)?.mind.forgone = u8::MAX,
            Fact::Relayed(who) => self.model_mut(who)?.mind.forgone += 1,
            Fact::Repeated(who) => self.model_mut(who)?.mind.strained = true,
            _ => {}
        }
        Some(())
    }

    fn unit_mut(&mut self, id: UnitId) -> Option<&mut Unit> {
        self.units.get_mut(usize::from(id.0))
    }

    fn model_mut(&mut self, Who(unit, model): Who) -> Option<&mut Model> {
        self.unit_mut(unit)?.models.get_mut(model)
    }
}

impl Unit {
    fn begin_turn(&mut self) {
        self.expire(Until::OwnTurn);
        for (_, until) in self.states.iter_mut().filter(|(_, until)| *until == Until::NextTurn) {
            *until = Until::EndOfTurn;
        }
        if self.inches_moved == 0 {
            self.speed = 0;
        }
        (self.order, self.inches_moved, self.turns) = (None, 0, self.turns + 1);
        for model in &mut self.models {
            model.fired.clear();
            (model.mind.tries, model.mind.forgone) = (0, 0);
        }
    }

    /// 2E-7. In a squadron, damage falls on the last vehicle.
    fn suffer(&mut self, damage: Damage) -> Option<()> {
        let last = self.living().next_back()?;
        match damage {
            Damage::Shaken => self.set(State::CantFire, Until::NextTurn),
            Damage::Immobilised => self.set(State::Immobilised, Until::Cleared),
            Damage::Destroyed | Damage::Explodes => self.models[last].wounds = 0,
            Damage::WeaponLost => {
                let idle = &mut self.models[last].idle;
                let arm = self.sheet.models[last]
                    .weapons
                    .iter()
                    .find(|arm| !idle.contains(&(**arm, FOR_GOOD)))?;
                idle.push((*arm, FOR_GOOD));
            }
        }
        Some(())
    }
}
