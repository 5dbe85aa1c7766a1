//! A 41kR unit: its sheet, and what has befallen its models.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use army::{
    Stat,
    second::{Arm, Attack, Psyker, Quality, Sheet, Stats, Tether, Trooper},
};
use dice::Seat;
use effects::{Ability, Defence, Drill, InForce, Mechanism, Moving, SpecialRules};
use field::{Gun, Model, Statuses, UnitId, Whereabouts, Who};

use super::{Body, State, Until, fold::FOR_GOOD};
use crate::battle::Place;

/// KR-10: the save that a mishap can give.
const BLESSING: u8 = 4;

/// It can be used as a [`field::Unit`]. For the rest of the phase in which it dies, that is `joined`
/// to the character who has taken its place.
#[derive(Clone, Debug)]
pub struct Unit {
    on_field: field::Unit,
    /// The card that it is on.
    pub place: Place,
    /// Which of that card's units it is.
    pub(super) position: usize,
    /// With the rules that are in force now.
    pub sheet: Arc<Sheet>,
    /// With only those that always are.
    pub as_read: Arc<Sheet>,
    pub(super) in_force: InForce,
    /// By model.
    pub(super) model_states: Vec<ModelState>,
    pub(super) states: Statuses<State, Until>,
    /// The [`State::bit`] of each of them, which rules most states out at a glance.
    kinds_of_state: u64,
    /// The Order that it has, until its next turn.
    pub order: Option<Drill>,
    /// The Reaction that it has made to the attack in hand.
    pub reaction: Option<Drill>,
    /// How far it went in its last turn.
    pub(super) inches_moved: u8,
    /// A vehicle's last speed, from 0 for slow.
    pub(super) speed: usize,
    /// How many models it had when this phase began.
    pub(super) phase_strength: usize,
    /// How many of its owner's turns have begun.
    pub(super) turns: u16,
    /// In a transport, how many of its models may fire.
    pub(super) hatches: Option<usize>,
    /// What its other quality waits on, if that can be measured.
    pub(super) tether: Option<Tether>,
    totals: Totals,
}

/// What follows from a unit's models and sheet, and is asked for too often to work out each time.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    movement: u8,
    initiative: u8,
    leadership: u8,
}

/// What a model has done and suffered, besides losing Wounds.
#[derive(Clone, Debug, Default)]
pub(super) struct ModelState {
    /// The weapons that it fired in its last Shooting phase.
    pub(super) fired: Vec<usize>,
    /// The weapons that it has fired in an enemy's turn, and how many turns its owner had had by then.
    pub(super) fired_out_of_turn: Vec<(usize, u16)>,
    /// Each weapon that is cooling, jammed or lost, and the last of its owner's turns that it misses.
    pub(super) idle: Vec<(usize, u16)>,
    /// What powers have done to its profile, and whose they are.
    pub(super) changes: Vec<(Stat, i8, Seat)>,
    /// How many opponents it has fought in this phase.
    pub(super) bouts: u8,
    /// Whether it has slain one of them.
    pub(super) slew: bool,
    /// While it is on fire: who set it alight, and with what.
    pub(super) burning: Option<(Who, Gun)>,
    /// For one vehicle of a squadron: the turn of its owner's in which it can't fire.
    pub(super) shaken_in: Option<u16>,
    pub(super) immobilised: bool,
    pub(super) mind: Mind,
}

/// What has befallen a psyker.
#[derive(Clone, Debug, Default)]
pub(super) struct Mind {
    /// The tries at casting that he has made this turn, and those that he has given up.
    pub(super) tries: u8,
    pub(super) forgone: u8,
    /// Whether he has repeated an Order this game turn.
    pub(super) strained: bool,
    /// The turn of his owner's in which he can't cast.
    pub(super) silent_in: Option<u16>,
    pub(super) leadership_lost: u8,
    pub(super) dullness: u8,
    pub(super) locked: Vec<usize>,
    /// The powers that he drew, if he draws them.
    pub(super) drawn: Option<Vec<usize>>,
}

impl Deref for Unit {
    type Target = field::Unit;

    #[inline]
    fn deref(&self) -> &field::Unit {
        &self.on_field
    }
}

impl DerefMut for Unit {
    fn deref_mut(&mut self) -> &mut field::Unit {
        &mut self.on_field
    }
}

impl Unit {
    pub(super) fn new(
        id: UnitId,
        side: Seat,
        (place, position): (Place, usize),
        sheet: Arc<Sheet>,
    ) -> Self {
        let model = |trooper: &Trooper| Model {
            kind: sheet.models.iter().position(|other| other == trooper).unwrap_or(0),
            wounds: trooper.stats.w.max(1),
            weapons: trooper.weapons.as_slice().into(),
        };
        let mut unit = Self {
            on_field: field::Unit::new(id, place.0, side, sheet.models.iter().map(model).collect()),
            place,
            position,
            model_states: vec![ModelState::default(); sheet.models.len()],
            phase_strength: sheet.models.len(),
            hatches: None,
            tether: sheet.other_quality.as_ref().and_then(|(_, when)| Tether::read(when)),
            as_read: sheet.clone(),
            in_force: InForce::NOTHING,
            sheet,
            states: Statuses::default(),
            kinds_of_state: 0,
            order: None,
            reaction: None,
            inches_moved: 0,
            speed: 0,
            turns: 0,
            totals: Totals::default(),
        };
        unit.recount();
        unit
    }

    /// The fold calls this whenever it has changed a model's Wounds or its profile.
    pub(super) fn recount(&mut self) {
        let mut totals = Totals { movement: u8::MAX, ..Totals::default() };
        for Stats { m, i, ld, .. } in self.living().map(|model| self.stats(model)) {
            totals.movement = totals.movement.min(m);
            totals.initiative = totals.initiative.max(i);
            totals.leadership = totals.leadership.max(ld);
        }
        self.totals =
            Totals { movement: if self.strength() > 0 { totals.movement } else { 0 }, ..totals };
    }

    pub(super) fn put_in_force(&mut self, rules: &SpecialRules, now: InForce) {
        self.sheet = match now.is_nothing() {
            true => self.as_read.clone(),
            false => self.as_read.in_force(rules, &now).into(),
        };
        self.in_force = now;
        self.recount();
    }

    /// Whether it ran or charged in its last turn, or drove at fast speed.
    pub(super) fn went_flat_out(&self) -> bool {
        match self.sheet.vehicle.as_ref().and_then(|vehicle| vehicle.speeds) {
            Some(speeds) => self.inches_moved > 0 && self.speed == speeds.len() - 1,
            None => self.inches_moved > self.movement(),
        }
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.sheet.has(ability)
    }

    /// Whether a state is in force now.
    #[inline]
    pub fn is(&self, wanted: State) -> bool {
        self.kinds_of_state & wanted.bit() != 0
            && self.states.iter().any(|&(state, until)| {
                state == wanted && !(state.waits() && until == Until::NextTurn)
            })
    }

    /// Whether a model has slain an enemy in this phase's hand-to-hand, and so may follow up.
    pub fn has_slain(&self, model: usize) -> bool {
        self.model_states[model].slew
    }

    /// Whether a vehicle stays behind when its squadron moves.
    pub fn is_immobilised(&self, model: usize) -> bool {
        self.model_states[model].immobilised
    }

    pub(super) fn wounds_lost(&self, model: usize) -> u8 {
        self.sheet.models[model].stats.w.saturating_sub(self.wounds(model))
    }

    /// A model's profile, with whatever powers have done to it.
    #[inline]
    pub fn stats(&self, model: usize) -> Stats {
        match &self.model_states[model] {
            it if it.changes.is_empty() && it.mind.leadership_lost == 0 => {
                self.sheet.models[model].stats
            }
            _ => self.changed_stats(model),
        }
    }

    #[cold]
    fn changed_stats(&self, model: usize) -> Stats {
        let mut stats = self.sheet.models[model].stats;
        for &(stat, by, _) in &self.model_states[model].changes {
            let value = match stat {
                Stat::M => &mut stats.m,
                Stat::WS => &mut stats.ws,
                Stat::BS => &mut stats.bs,
                Stat::S => &mut stats.s,
                Stat::T => &mut stats.t,
                Stat::I => &mut stats.i,
                Stat::A => &mut stats.a,
                Stat::Ld => &mut stats.ld,
                _ => continue,
            };
            *value = value.saturating_add_signed(by).clamp((*value).min(1), (*value).max(10));
        }
        stats.ld = stats.ld.saturating_sub(self.model_states[model].mind.leadership_lost);
        stats
    }

    /// The best that any living model has.
    pub fn initiative(&self) -> u8 {
        self.totals.initiative
    }

    /// The best that any living model has.
    pub(super) fn leadership(&self) -> u8 {
        self.totals.leadership
    }

    /// It moves at the pace of its slowest.
    pub(super) fn movement(&self) -> u8 {
        self.totals.movement
    }

    /// A model as it is now, against one kind of attack.
    pub(super) fn body(&self, model: usize, attack: Attack) -> Body {
        let blessing = self.is(State::Blessed).then_some(BLESSING);
        let usual = Body::of(&self.sheet.models[model], attack);
        Body {
            toughness: self.stats(model).t,
            invulnerable: usual.invulnerable.into_iter().chain(blessing).min(),
            wounds: self.wounds(model),
            ..usual
        }
    }

    #[inline]
    pub fn is_vehicle(&self) -> bool {
        self.sheet.vehicle.is_some()
    }

    /// KR-20: only infantry take Orders and make Reactions.
    #[inline]
    pub fn is_infantry(&self) -> bool {
        !self.is_vehicle() && !self.has(Ability::Monstrous) && !self.has(Ability::Bike)
    }

    /// KR-21.
    pub fn quality(&self) -> Quality {
        match &self.sheet.other_quality {
            _ if self.has(Ability::Independent) => Quality::Elite,
            Some((other, _)) if self.is(State::OtherQuality) => *other,
            _ => self.sheet.quality,
        }
    }

    pub fn is_fearless(&self) -> bool {
        self.has(Ability::PassesMorale)
            || self.is_vehicle()
            || self.reaction.is_some_and(|reaction| reaction.effects.fearless)
    }

    /// Whether its Order or its Reaction has a mechanism.
    pub fn is_under(&self, mechanism: Mechanism) -> bool {
        let does = |drill: &Option<Drill>| drill.as_ref().is_some_and(|it| it.does(mechanism));
        does(&self.order) || does(&self.reaction)
    }

    /// What its Order does to its move.
    pub(super) fn moving(&self) -> Moving {
        self.order.map(|order| order.effects.moving).unwrap_or_default()
    }

    /// What its Reaction does to the fire in hand.
    pub(super) fn defence(&self) -> Defence {
        self.reaction.map(|reaction| reaction.effects.defence).unwrap_or_default()
    }

    /// 2E-6: whether fear and terror have no hold on it. It may still have to take Break tests.
    pub fn feels_no_fear(&self) -> bool {
        self.has(Ability::PassesFear)
            || self.is_vehicle()
            || self.reaction.is_some_and(|it| it.effects.fearless)
    }

    /// KR-21 and KR-22: whether it is Broken, but Elite enough to act on an Order all the same.
    pub fn obeys_though_broken(&self) -> bool {
        self.is(State::Broken)
            && self.is_infantry()
            && self.quality() == Quality::Elite
            && !self.is(State::Rallied)
    }

    /// The weapon that a profile is of, as the position of its first profile.
    pub(super) fn weapon_of(&self, arm: usize) -> usize {
        self.sheet.weapons[arm].instead_of.unwrap_or(arm)
    }

    /// What a model carries, with a weapon's every profile.
    pub(super) fn arms(&self, model: usize) -> impl Iterator<Item = &Arm> + Clone {
        self.models()[model].weapons.iter().map(|arm| &self.sheet.weapons[*arm])
    }

    /// The first profile of each weapon that a vehicle has yet to lose.
    pub(super) fn weapons_left(&self, model: usize) -> impl Iterator<Item = usize> {
        let lost = self.model_states[model].idle.iter().filter(|(_, last)| *last == FOR_GOOD);
        let carried = self.models()[model].weapons.iter().copied();
        carried.filter(|arm| self.weapon_of(*arm) == *arm).skip(lost.count())
    }

    /// The positions of a model's weapons, less any that are cooling, jammed or lost.
    pub(super) fn ready_arms(&self, model: usize) -> impl Iterator<Item = usize> + Clone {
        let (state, carried) = (&self.model_states[model], &self.models()[model].weapons);
        let able = state.burning.is_none()
            && state.shaken_in != Some(self.turns)
            && self.hatches.is_none_or(|hatches| self.better_armed_than(model) < hatches);
        let is_ready = move |&(slot, arm): &(usize, usize)| {
            let is_out = |(idle, last): &&(usize, u16)| {
                self.turns <= *last && self.weapon_of(*idle) == self.weapon_of(arm)
            };
            let out = state.idle.iter().filter(is_out).count();
            able && (out == 0 || out <= carried[..slot].iter().filter(|twin| **twin == arm).count())
        };
        carried.iter().copied().enumerate().filter(is_ready).map(|(_, arm)| arm)
    }

    /// 2E-9: how many models come before one for a fire point. The longest gun has it first.
    #[cold]
    fn better_armed_than(&self, model: usize) -> usize {
        let rank = |model| (self.arms(model).map(super::reach).max(), model);
        self.living().filter(|other| rank(*other) > rank(model)).count()
    }

    /// KR-58: whether a psyker has lost this turn's casting.
    pub(super) fn is_silenced(&self, model: usize) -> bool {
        self.model_states[model].mind.silent_in == Some(self.turns)
    }

    /// Its living psykers.
    pub(super) fn psykers(&self) -> impl Iterator<Item = (Who, &Psyker)> + Clone {
        self.living().filter_map(|model| {
            Some((Who(self.id, model), self.sheet.models[model].psyker.as_ref()?))
        })
    }

    /// The powers that a psyker knows, by position.
    pub(super) fn powers(&self, model: usize) -> Vec<usize> {
        let listed = self.sheet.models[model].psyker.iter().flat_map(|psyker| {
            psyker.powers.iter().enumerate().filter(|(_, power)| power.level <= psyker.level)
        });
        self.model_states[model]
            .mind
            .drawn
            .clone()
            .unwrap_or_else(|| listed.map(|(position, _)| position).collect())
    }

    pub(super) fn set(&mut self, state: State, until: Until) {
        self.states.begin(state, until);
        self.kinds_of_state |= state.bit();
        if state == State::InReserve && self.whereabouts == Whereabouts::OnTable {
            self.whereabouts = Whereabouts::InReserve;
        }
    }

    pub(super) fn clear(&mut self, cleared: State) {
        self.states.end(|state, _| state == cleared);
        if cleared == State::InReserve && self.whereabouts == Whereabouts::InReserve {
            self.whereabouts = Whereabouts::OnTable;
        }
        if cleared == State::Immobilised {
            self.model_states.iter_mut().for_each(|model| model.immobilised = false);
        }
    }

    pub(super) fn expire(&mut self, ended: Until) {
        self.states.end(|_, until| until == ended);
        self.kinds_of_state = self.states.iter().fold(0, |bits, (state, _)| bits | state.bit());
    }
}
