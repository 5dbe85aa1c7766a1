//! A unit in battle: a list of models, and what has befallen them.

use std::sync::Arc;

use army::{
    Stat,
    second::{Arm, Attack, Psyker, Quality, Sheet, Special, Stats, Trooper},
};
use dice::Seat;
use effects::{Defence, Drill, Mechanism, Moving};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Blow, Body, State, Until};
use crate::battle::Place;

/// KR-10: the save that a mishap can give.
const BLESSING: u8 = 4;

/// A unit, by the order in which it was enlisted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u16);

/// One model of a unit, by its position in the unit's sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Who(pub UnitId, pub usize);

/// One kind of weapon in a unit, by its position in the unit's sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gun(pub UnitId, pub usize);

#[derive(Clone, Debug)]
pub struct Unit {
    pub id: UnitId,
    /// The card that it is on.
    pub place: Place,
    /// Which of that card's units it is.
    pub(super) position: usize,
    pub sheet: Arc<Sheet>,
    pub(super) models: Vec<Model>,
    pub(super) states: Vec<(State, Until)>,
    /// The Order that it has, until its next turn.
    pub order: Option<Drill>,
    /// The Reaction that it has made to the attack in hand.
    pub reaction: Option<Drill>,
    /// The unit that this character has joined. For the rest of the phase in which a unit dies,
    /// it is the character who has taken its place.
    pub joined: Option<UnitId>,
    /// How far it went in its last turn.
    pub(super) inches_moved: u8,
    /// A vehicle's last speed, from 0 for slow.
    pub(super) speed: usize,
    /// How many models it had when this phase began.
    pub(super) phase_strength: usize,
    /// How many of its owner's turns have begun.
    pub(super) turns: u16,
    /// The living characters who have joined it, in order. The fold keeps this up to date.
    pub(super) characters: SmallVec<[UnitId; 4]>,
    totals: Totals,
}

/// What follows from a unit's models and sheet, and is asked for too often to work out each time.
#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    strength: usize,
    movement: u8,
    initiative: u8,
    leadership: u8,
    /// A bit for each of its special rules.
    specials: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Model {
    pub(super) wounds: u8,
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
    /// The hit that it takes each turn, while it is on fire.
    pub(super) burning: Option<Blow>,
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

impl Unit {
    pub(super) fn new(id: UnitId, (place, position): (Place, usize), sheet: Sheet) -> Self {
        let model =
            |trooper: &Trooper| Model { wounds: trooper.stats.w.max(1), ..Model::default() };
        let mut unit = Self {
            id,
            place,
            position,
            models: sheet.models.iter().map(model).collect(),
            phase_strength: sheet.models.len(),
            sheet: Arc::new(sheet),
            states: Vec::new(),
            order: None,
            reaction: None,
            joined: None,
            inches_moved: 0,
            speed: 0,
            turns: 0,
            characters: SmallVec::new(),
            totals: Totals::default(),
        };
        unit.recount();
        unit
    }

    /// The fold calls this whenever it has changed a model's Wounds or its profile.
    pub(super) fn recount(&mut self) {
        let mut totals = Totals { movement: u8::MAX, ..Totals::default() };
        for Stats { m, i, ld, .. } in self.living().map(|model| self.stats(model)) {
            totals.strength += 1;
            totals.movement = totals.movement.min(m);
            totals.initiative = totals.initiative.max(i);
            totals.leadership = totals.leadership.max(ld);
        }
        self.totals = Totals {
            movement: if totals.strength > 0 { totals.movement } else { 0 },
            specials: self.sheet.specials.iter().fold(0, |bits, it| bits | (1 << *it as u8)),
            ..totals
        };
    }

    pub fn owner(&self) -> Seat {
        self.place.0
    }

    pub fn name(&self) -> &str {
        &self.sheet.name
    }

    #[inline]
    pub fn has(&self, special: Special) -> bool {
        self.totals.specials & (1 << special as u8) != 0
    }

    /// Whether a state is in force now.
    #[inline]
    pub fn is(&self, wanted: State) -> bool {
        self.states
            .iter()
            .any(|&(state, until)| state == wanted && !(state.waits() && until == Until::NextTurn))
    }

    /// The positions of its living models, with the leader first.
    #[inline]
    pub fn living(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.models
            .iter()
            .enumerate()
            .filter(|(_, model)| model.wounds > 0)
            .map(|(position, _)| position)
    }

    /// As [`Self::living`], with the unit's id.
    pub fn survivors(&self) -> impl DoubleEndedIterator<Item = Who> + Clone {
        self.living().map(|model| Who(self.id, model))
    }

    /// Whether a model has slain an enemy in this phase's hand-to-hand, and so may follow up.
    pub fn has_slain(&self, model: usize) -> bool {
        self.models[model].slew
    }

    /// Whether a vehicle stays behind when its squadron moves.
    pub fn is_immobilised(&self, model: usize) -> bool {
        self.models[model].immobilised
    }

    pub fn strength(&self) -> usize {
        self.totals.strength
    }

    #[inline]
    pub fn wounds(&self, model: usize) -> u8 {
        self.models.get(model).map_or(0, |model| model.wounds)
    }

    pub(super) fn wounds_lost(&self, model: usize) -> u8 {
        self.sheet.models[model].stats.w.saturating_sub(self.wounds(model))
    }

    /// A model's profile, with whatever powers have done to it.
    #[inline]
    pub fn stats(&self, model: usize) -> Stats {
        match &self.models[model] {
            it if it.changes.is_empty() && it.mind.leadership_lost == 0 => {
                self.sheet.models[model].stats
            }
            _ => self.changed_stats(model),
        }
    }

    #[cold]
    fn changed_stats(&self, model: usize) -> Stats {
        let mut stats = self.sheet.models[model].stats;
        for &(stat, by, _) in &self.models[model].changes {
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
        stats.ld = stats.ld.saturating_sub(self.models[model].mind.leadership_lost);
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
        !self.is_vehicle() && !self.has(Special::Monster) && !self.has(Special::Bike)
    }

    /// KR-21.
    pub fn quality(&self) -> Quality {
        match &self.sheet.other_quality {
            _ if self.has(Special::IndependentCharacter) => Quality::Elite,
            Some((other, _)) if self.is(State::OtherQuality) => *other,
            _ => self.sheet.quality,
        }
    }

    pub fn is_fearless(&self) -> bool {
        self.has(Special::Fearless)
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
        self.is_fearless() || self.has(Special::ImmuneToPsychology)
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
        self.sheet.models[model].weapons.iter().map(|arm| &self.sheet.weapons[*arm])
    }

    /// The positions of a model's weapons, less any that are cooling, jammed or lost.
    pub(super) fn ready_arms(&self, model: usize) -> impl Iterator<Item = usize> + Clone {
        let (state, carried) = (&self.models[model], &self.sheet.models[model].weapons);
        let able = state.burning.is_none() && state.shaken_in != Some(self.turns);
        let is_ready = move |&(slot, arm): &(usize, usize)| {
            let is_out = |(idle, last): &&(usize, u16)| {
                self.turns <= *last && self.weapon_of(*idle) == self.weapon_of(arm)
            };
            let out = state.idle.iter().filter(is_out).count();
            able && (out == 0 || out <= carried[..slot].iter().filter(|twin| **twin == arm).count())
        };
        carried.iter().copied().enumerate().filter(is_ready).map(|(_, arm)| arm)
    }

    /// KR-58: whether a psyker has lost this turn's casting.
    pub(super) fn is_silenced(&self, model: usize) -> bool {
        self.models[model].mind.silent_in == Some(self.turns)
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
        self.models[model]
            .mind
            .drawn
            .clone()
            .unwrap_or_else(|| listed.map(|(position, _)| position).collect())
    }

    pub(super) fn set(&mut self, state: State, until: Until) {
        if !self.states.contains(&(state, until)) {
            self.states.push((state, until));
        }
    }

    pub(super) fn clear(&mut self, cleared: State) {
        self.states.retain(|(state, _)| *state != cleared);
        if cleared == State::Immobilised {
            self.models.iter_mut().for_each(|model| model.immobilised = false);
        }
    }

    pub(super) fn expire(&mut self, ended: Until) {
        self.states.retain(|(_, until)| *until != ended);
    }
}
