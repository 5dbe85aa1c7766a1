//! What each fact does to the state.

use army::second::Sheet;
use dice::Seat;
use effects::Drills;
use field::Whereabouts;

use super::{
    Cast, Disability, Fact, Kr, Melee, Peril, Phase, State, Unit, UnitId, Until, Who,
    unit::ModelState,
};
use crate::battle::{Battle, Place};

/// The last turn that a lost weapon misses.
pub(super) const FOR_GOOD: u16 = u16::MAX;

impl Kr {
    #[inline]
    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.unit(id)
    }

    pub fn apply(&mut self, fact: &Fact, battle: &Battle) {
        match *fact {
            Fact::Enlisted(place, position, ref sheet) => {
                self.enlist(battle, (place, position), Sheet::clone(sheet));
            }
            Fact::Reread(unit, ref sheet) => {
                let mut sheet = Sheet::clone(sheet);
                sheet.resolve(&battle.terms.house.kr.special_rules);
                let Some(unit) = self.units.unit_mut(unit) else { return };
                unit.as_read = sheet.into();
                unit.put_in_force(&battle.terms.house.kr.special_rules, unit.in_force.clone());
            }
            Fact::InForce(unit, ref now) => {
                let Some(unit) = self.units.unit_mut(unit) else { return };
                unit.put_in_force(&battle.terms.house.kr.special_rules, now.clone());
            }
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
                for unit in self.units.iter_mut() {
                    unit.expire(Until::EndOfTurn);
                    unit.reaction = None;
                }
            }
            Fact::GameTurnEnded => {
                for unit in self.units.iter_mut() {
                    unit.expire(Until::EndOfGameTurn);
                    unit.model_states.iter_mut().for_each(|model| model.mind.strained = false);
                }
            }
            Fact::Measured(units, ref settings) => self.measures.note(units, settings),
            Fact::Charging(units) => self.charging = Some(units),
            Fact::Moved { unit, .. } | Fact::Baulked(unit) => {
                (self.last_mover, self.charging) = (Some(unit), None);
            }
            Fact::Charged { unit, target, reached: true } => {
                self.melees.push(Melee { units: [unit, target], first_round: true });
            }
            Fact::Engaged(units) => self.melees.push(Melee { units, first_round: false }),
            Fact::LastRound(units) => {
                let melees = self.melees.iter_mut().filter(|melee| melee.units == units);
                melees.for_each(|melee| melee.first_round = false);
                let models = self.units.iter_mut().flat_map(|unit| &mut unit.model_states);
                models.for_each(|model| model.bouts = 0);
            }
            Fact::Parted(units) => self.melees.retain(|melee| !melee.is_between(units)),
            Fact::Disengaged(unit) => self.melees.retain(|melee| !melee.units.contains(&unit)),
            _ => {}
        }
        self.change_company(fact, &battle.terms.house.kr.drills);
        self.change_unit(fact);
        if let Fact::Wounds(..)
        | Fact::Shelled(..)
        | Fact::Damaged { .. }
        | Fact::Succeeded { .. }
        | Fact::Restored(_)
        | Fact::Joined(..)
        | Fact::PhaseBegan(_) = fact
        {
            self.units.regroup();
        }
        let fights = |id: &UnitId| {
            self.units.unit(*id).is_some_and(|it| it.strength() > 0 && !it.is(State::Broken))
        };
        self.melees.retain(|melee| melee.units.iter().all(fights));
    }

    fn enlist(&mut self, battle: &Battle, listed: (Place, usize), mut sheet: Sheet) {
        sheet.resolve(&battle.terms.house.kr.special_rules);
        let (id, side) = (self.units.next_id(), battle.side(listed.0.0));
        self.units.enlist(Unit::new(id, side, listed, sheet.into()));
    }

    fn begin_phase(&mut self, phase: Phase, active: Option<Seat>) {
        self.phase = Some(phase);
        for unit in self.units.iter_mut() {
            unit.expire(Until::EndOfPhase);
            unit.phase_strength = unit.strength();
            unit.joined = unit.joined.filter(|_| unit.phase_strength > 0);
            unit.model_states.iter_mut().for_each(|model| (model.bouts, model.slew) = (0, false));
            // A Reaction to a charge lasts for one round of hand-to-hand.
            unit.reaction = unit.reaction.filter(|_| phase != Phase::Psychic);
            if phase == Phase::Psychic && unit.model_states.iter().any(|it| !it.changes.is_empty())
            {
                for model in &mut unit.model_states {
                    model.changes.retain(|(.., caster)| Some(*caster) != active);
                }
                unit.recount();
            }
        }
    }

    /// Applies what a fact does to a unit and its characters alike, if anything.
    fn change_company(&mut self, fact: &Fact, drills: &Drills) {
        let (Fact::Set(id, ..)
        | Fact::Cleared(id, _)
        | Fact::Ordered(id, _)
        | Fact::Reacted(id, _)
        | Fact::Lapsed(id)
        | Fact::Moved { unit: id, .. }) = *fact
        else {
            return;
        };
        for unit in self.units.iter_mut().filter(|unit| unit.id == id || unit.joined == Some(id)) {
            match *fact {
                Fact::Set(_, state, until) if unit.id == id || state.is_shared() => {
                    unit.set(state, until);
                }
                Fact::Cleared(_, state) => unit.clear(state),
                Fact::Ordered(_, order) => unit.order = order.and_then(|id| drills.get(&id)),
                Fact::Reacted(_, reaction) => unit.reaction = drills.get(&reaction),
                Fact::Lapsed(_) => unit.reaction = None,
                Fact::Moved { went, .. } => unit.inches_moved = went,
                _ => {}
            }
        }
    }

    /// A character, with any who are with him, takes on a unit's states and its Order.
    fn join(&mut self, character: UnitId, host: UnitId) -> Option<()> {
        let (states, order) = self.unit(host).map(|host| (host.states.clone(), host.order))?;
        let joins = |unit: &&mut Unit| unit.id == character || unit.joined == Some(character);
        for unit in self.units.iter_mut().filter(joins) {
            (unit.joined, unit.order) = (Some(host), order.or(unit.order));

            for &(state, until) in states.iter().filter(|(state, _)| state.is_shared()) {
                unit.set(state, until);
            }
        }
        Some(())
    }

    /// Those who boarded first have the fire points.
    fn carry(&mut self, id: UnitId, transport: Option<UnitId>) {
        let vehicle = transport.and_then(|it| self.unit(it)?.sheet.vehicle.as_ref());
        let whereabouts = transport.map_or(Whereabouts::OnTable, Whereabouts::Aboard);
        let taken = self
            .units
            .iter()
            .filter(|it| it.whereabouts == whereabouts)
            .filter_map(|it| it.hatches)
            .sum();
        let mut free = vehicle.map(|it| usize::from(it.fire_points).saturating_sub(taken));
        let mut company: Vec<_> = self.units.iter_mut().filter(|it| it.host() == id).collect();
        company.sort_by_key(|it| it.joined.is_some());
        for unit in company {
            unit.hatches = free.map(|free| free.min(unit.strength()));
            free = free.map(|free| free.saturating_sub(unit.strength()));
            (unit.whereabouts, unit.order) = (whereabouts, None);
        }
    }

    fn succeed(&mut self, id: UnitId, heir: UnitId) {
        for unit in self.units.iter_mut().filter(|unit| unit.id == id || unit.joined == Some(id)) {
            unit.joined = (unit.id != heir).then_some(heir);
        }
        let fighters = self.melees.iter_mut().flat_map(|melee| &mut melee.units);
        fighters.filter(|unit| **unit == id).for_each(|unit| *unit = heir);
    }

    /// Applies what a fact does to one unit, if anything.
    fn change_unit(&mut self, fact: &Fact) -> Option<()> {
        match *fact {
            Fact::Joined(unit, Some(host)) => self.join(unit, host)?,
            Fact::Succeeded { unit, heir } => self.succeed(unit, heir),
            Fact::Carried(unit, transport) => self.carry(unit, transport),
            Fact::Joined(unit, None) | Fact::Restored(unit) => {
                self.units.unit_mut(unit)?.joined = None;
            }
            Fact::Speed(unit, speed) => self.units.unit_mut(unit)?.speed = speed,
            Fact::Fired { unit, arm, ref models } => {
                for model in models {
                    self.model_mut(Who(unit, *model))?.fired.push(arm);
                }
            }
            Fact::FiredOutOfTurn { unit, arm, ref models } => {
                let turns = self.unit(unit)?.turns;
                for model in models {
                    self.model_mut(Who(unit, *model))?.fired_out_of_turn.push((arm, turns));
                }
            }
            Fact::Idled { who, arm, turns } => {
                let last = self.unit(who.0)?.turns + u16::from(turns);
                self.model_mut(who)?.idle.push((arm, last));
            }
            Fact::Wounds(unit, ref wounds) | Fact::Shelled(unit, ref wounds, _) => {
                let unit = self.units.unit_mut(unit)?;
                unit.change_models(|models| {
                    models.iter_mut().zip(wounds).for_each(|(it, left)| it.wounds = *left);
                });
                unit.recount();
                if let Fact::Shelled(.., true) = fact {
                    unit.set(State::Pinned, Until::NextTurn);
                }
            }
            Fact::Alight { ref models, by, gun } => {
                for who in models {
                    self.model_mut(*who)?.burning = Some((by, gun));
                }
            }
            Fact::Doused(who) => self.model_mut(who)?.burning = None,
            Fact::Damaged { who, ref left, .. } => {
                for disability in left {
                    self.units.unit_mut(who.0)?.suffer(who.1, *disability)?;
                }
            }
            Fact::Slew(who) => self.model_mut(who)?.slew = true,
            Fact::Fought { fighters, .. } | Fact::Met(fighters) => {
                for who in fighters {
                    let model = self.model_mut(who)?;
                    model.bouts = model.bouts.saturating_add(1);
                }
            }
            Fact::Drew(who, ref powers) => self.model_mut(who)?.mind.drawn = Some(powers.clone()),
            Fact::Tried { who, cast, .. } => {
                let mind = &mut self.model_mut(who)?.mind;
                mind.tries += 1;
                if cast == Some(Cast::Perils) {
                    mind.forgone = u8::MAX;
                }
            }
            Fact::Silenced(who) => {
                let next = self.unit(who.0)?.turns + 1;
                self.model_mut(who)?.mind.silent_in = Some(next);
            }
            Fact::Changed { unit, ref models, stat, by, caster } => {
                for model in models {
                    self.model_mut(Who(unit, *model))?.changes.push((stat, by, caster));
                }
                self.units.unit_mut(unit)?.recount();
            }
            Fact::Imperilled(who, Peril::Shaken) => {
                self.model_mut(who)?.mind.leadership_lost += 1;
                self.units.unit_mut(who.0)?.recount();
            }
            Fact::Imperilled(who, Peril::Dulled) => self.model_mut(who)?.mind.dullness += 1,
            Fact::Locked(who, power) => self.model_mut(who)?.mind.locked.push(power),
            Fact::Contested { attacker, .. } => self.model_mut(attacker)?.mind.forgone = u8::MAX,
            Fact::Relayed(who) => self.model_mut(who)?.mind.forgone += 1,
            Fact::Repeated(who) => self.model_mut(who)?.mind.strained = true,
            _ => {}
        }
        Some(())
    }

    fn model_mut(&mut self, Who(unit, model): Who) -> Option<&mut ModelState> {
        self.units.unit_mut(unit)?.model_states.get_mut(model)
    }
}

impl Unit {
    fn begin_turn(&mut self) {
        self.expire(Until::OwnTurn);
        self.states.retime(Until::NextTurn, Until::EndOfTurn);
        if self.inches_moved == 0 {
            self.speed = 0;
        }
        (self.order, self.inches_moved, self.turns) = (None, 0, self.turns + 1);
        for model in &mut self.model_states {
            model.fired.clear();
            model.fired_out_of_turn.retain(|(_, turns)| turns + 1 == self.turns);
            (model.mind.tries, model.mind.forgone) = (0, 0);
        }
    }

    fn suffer(&mut self, model: usize, disability: Disability) -> Option<()> {
        let vehicle = self.model_states.get_mut(model)?;
        match disability {
            Disability::Shaken => vehicle.shaken_in = Some(self.turns + 1),
            Disability::UnitShaken => self.set(State::CantFire, Until::NextTurn),
            Disability::Immobilised => vehicle.immobilised = true,
            Disability::UnitImmobilised => self.set(State::Immobilised, Until::Cleared),
            Disability::Lost(arm) => vehicle.idle.push((arm, FOR_GOOD)),
            Disability::Wrecked => self.change_models(|models| models[model].wounds = 0),
        }
        self.recount();
        Some(())
    }
}
