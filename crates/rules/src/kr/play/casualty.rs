//! A unit and its characters taking hits within one step, and the facts that come of them.

use std::cmp::Reverse;

use army::{
    Amount,
    second::{Attack, Vehicle},
};
use dice::{Dice, Purpose, Seat};

use super::{UnitAct, draw};
use crate::{
    Outcome,
    kr::{
        Blow, Body, Disability, Fact, Penetration, Skirmish, Unit, VehicleDamage, Who, penetrate,
        strike, strike_each,
    },
};

const WHICH: Purpose = Purpose::new("which-vehicle", "Which vehicle is hit").rule("2E-7");

pub(in crate::kr) struct Casualty<'a> {
    skirmish: Skirmish<'a>,
    unit: &'a Unit,
    /// Every model of its company, living or dead.
    models: Vec<Victim<'a>>,
    damage: Vec<Fact>,
}

#[derive(Clone, Copy)]
struct Victim<'a> {
    unit: &'a Unit,
    model: usize,
    wounds: u8,
}

/// A model in line for hits: its position in the company, and that of the first of its kind.
#[derive(Clone, Copy)]
struct InLine {
    position: usize,
    kind: usize,
}

/// One hit, on flesh or on armour plate.
#[derive(Clone, Copy)]
pub(in crate::kr) struct Hit<'a> {
    pub(in crate::kr) by: Seat,
    pub(in crate::kr) blow: Blow,
    pub(in crate::kr) attack: Attack,
    pub(in crate::kr) penetration: Option<&'a [Amount]>,
    pub(super) inches: u8,
    pub(super) flank: bool,
    /// Whether it is a blow at a vehicle that is standing still.
    pub(super) stationary: bool,
    /// What cover and the like add to a save, or to a vehicle's armour.
    pub(in crate::kr) bonus: u8,
}

impl Hit<'_> {
    /// A hit from close by, with nothing in its way.
    pub(in crate::kr) fn plain(by: Seat, blow: Blow) -> Self {
        let (attack, penetration) = (Attack::Shot, None);
        Self { by, blow, attack, penetration, inches: 0, flank: false, stationary: false, bonus: 0 }
    }
}

impl Victim<'_> {
    fn who(&self) -> Who {
        Who(self.unit.id, self.model)
    }

    fn is_like(&self, other: &Self) -> bool {
        let models = self.unit.models();
        self.unit.id == other.unit.id && models[self.model].kind == models[other.model].kind
    }
}

impl<'a> Casualty<'a> {
    pub(in crate::kr) fn new(skirmish: Skirmish<'a>, unit: &'a Unit) -> Self {
        let mut models = Vec::with_capacity(unit.models().len() + 1);
        for unit in skirmish.company(unit) {
            let victim = |model| Victim { unit, model, wounds: unit.wounds(model) };
            models.extend((0..unit.models().len()).map(victim));
        }
        Self { skirmish, unit, models, damage: Vec::new() }
    }

    /// Every model's Wounds.
    pub(in crate::kr) fn wounds(&self) -> Vec<u8> {
        self.models.iter().map(|model| model.wounds).collect()
    }

    /// The same models, with these [`Self::wounds`].
    pub(in crate::kr) fn with_wounds(&self, wounds: &[u8]) -> Self {
        let models = self.models.iter().zip(wounds).map(|(it, &wounds)| Victim { wounds, ..*it });
        Self { models: models.collect(), damage: Vec::new(), ..*self }
    }

    /// The models that still live.
    pub(in crate::kr) fn living(&self) -> impl Iterator<Item = Who> {
        self.models.iter().filter(|model| model.wounds > 0).map(Victim::who)
    }

    pub(super) fn lives(&self, who: Who) -> bool {
        self.living().any(|it| it == who)
    }

    /// KR-12: the living models among some, or all of them, with the next to be hit last. That is
    /// one of the rank and file: the most wounded, or else the first of `among`.
    fn line(&self, among: Option<&[Who]>) -> Vec<InLine> {
        let mut line = Vec::<(InLine, usize)>::new();
        for (position, model) in self.models.iter().enumerate().filter(|(_, it)| it.wounds > 0) {
            let rank = match among {
                Some(among) => among.iter().position(|who| *who == model.who()),
                None => Some(self.models.len() - position),
            };
            let Some(rank) = rank else { continue };
            let before = line.last().map(|(before, _)| before.kind);
            let kind = before.filter(|kind| self.models[*kind].is_like(model)).unwrap_or(position);
            line.push((InLine { position, kind }, rank));
        }
        line.sort_unstable_by_key(|&(InLine { position, kind }, rank)| {
            (kind, Reverse(self.models[position].wounds), Reverse(rank))
        });
        line.into_iter().map(|(model, _)| model).collect()
    }

    /// The living models among some, or all of them, in the order that they take hits.
    pub(in crate::kr) fn in_line(&self, among: Option<&[Who]>) -> Vec<Who> {
        self.line(among).iter().rev().map(|it| self.models[it.position].who()).collect()
    }

    /// Whether so many of the next in line are of one kind, and have one Wound each.
    pub(super) fn has_expendable(&self, models: usize) -> bool {
        let line = self.line(None);
        let kind = line.last().map(|next| next.kind);
        let is_alike = |it: &&InLine| Some(it.kind) == kind && self.models[it.position].wounds == 1;
        !self.unit.is_vehicle() && line.iter().filter(is_alike).count() >= models
    }

    /// So many different models to be hit: the next in line, or of a squadron, any at random.
    pub(super) fn next<D: Dice>(
        &self,
        dice: &mut D,
        by: Seat,
        models: usize,
    ) -> Result<Vec<Who>, D::Wait> {
        let mut line = self.in_line(None);
        if !self.unit.is_vehicle() || models >= line.len() {
            line.truncate(models);
            return Ok(line);
        }
        let (mut open, mut drawn) = (self.living().collect::<Vec<_>>(), Vec::new());
        for _ in 0..models {
            drawn.extend(draw(dice, &WHICH, by, &open)?);
            open.retain(|who| !drawn.contains(who));
        }
        Ok(drawn)
    }

    /// Takes hits one after another, on some models or on any.
    pub(in crate::kr) fn take<D: Dice>(
        &mut self,
        dice: &mut D,
        hit: Hit<'_>,
        hits: u16,
        among: Option<&[Who]>,
    ) -> Result<(), D::Wait> {
        if let Some(vehicle) = &self.unit.sheet.vehicle {
            return (0..hits).try_for_each(|_| self.take_on_armour(dice, hit, vehicle, among));
        }
        let line = if hits == 0 { Vec::new() } else { self.line(among) };
        let mut bodies = self.bodies(&line, hit.attack);
        let (rules, seats) = (self.skirmish.rules(), [hit.by, self.unit.owner()]);
        strike(dice, rules, seats, hit.blow.against_bonus(hit.bonus), hits, &mut bodies)?;
        self.keep(&line, &bodies);
        Ok(())
    }

    /// Takes one hit on each of some models.
    pub(super) fn take_each<D: Dice>(
        &mut self,
        dice: &mut D,
        hit: Hit<'_>,
        models: &[Who],
    ) -> Result<(), D::Wait> {
        if self.unit.is_vehicle() {
            return models.iter().try_for_each(|who| self.take(dice, hit, 1, Some(&[*who])));
        }
        let line = self.line(Some(models));
        let (rules, seats) = (self.skirmish.rules(), [hit.by, self.unit.owner()]);
        for kind in line.chunk_by(|a, b| a.kind == b.kind).rev() {
            let mut bodies = self.bodies(kind, hit.attack);
            for alike in bodies.chunk_by_mut(|a, b| a == b).rev() {
                strike_each(dice, rules, seats, hit.blow.against_bonus(hit.bonus), alike)?;
            }
            self.keep(kind, &bodies);
        }
        Ok(())
    }

    fn bodies(&self, line: &[InLine], attack: Attack) -> Vec<Body> {
        let body = |Victim { unit, model, wounds }| Body { wounds, ..unit.body(model, attack) };
        line.iter().map(|it| body(self.models[it.position])).collect()
    }

    fn keep(&mut self, line: &[InLine], bodies: &[Body]) {
        for (model, body) in line.iter().zip(bodies) {
            self.models[model.position].wounds = body.wounds;
        }
    }

    /// 2E-7. A hit on a squadron that is meant for no one vehicle falls at random.
    fn take_on_armour<D: Dice>(
        &mut self,
        dice: &mut D,
        Hit { by, blow, penetration, inches, flank, stationary, bonus, .. }: Hit<'_>,
        vehicle: &Vehicle,
        among: Option<&[Who]>,
    ) -> Result<(), D::Wait> {
        let is_open = |who: &Who| among.is_none_or(|among| among.contains(who));
        let open: Vec<_> = self.living().filter(is_open).collect();
        let Some(who) = draw(dice, &WHICH, by, &open)? else { return Ok(()) };
        let hit = Penetration {
            blow,
            listed: penetration,
            inches,
            in_front: !flank,
            cover: bonus,
            stationary,
        };
        let (location, damage) = penetrate(dice, self.skirmish.rules(), by, hit, vehicle)?;
        let left = damage.map(|damage| self.disable(who, damage)).unwrap_or_default();
        self.damage.push(Fact::Damaged { who, location, damage, left });
        Ok(())
    }

    /// 2E-7: what damage does to one vehicle. It holds of the unit once it holds of every vehicle.
    fn disable(&mut self, who: Who, damage: VehicleDamage) -> Vec<Disability> {
        let own = match damage {
            VehicleDamage::Shaken if self.living().count() == 1 => Some(Disability::UnitShaken),
            VehicleDamage::Shaken => Some(Disability::Shaken),
            VehicleDamage::Immobilised => Some(Disability::Immobilised),
            VehicleDamage::WeaponLost => {
                let just_lost = self.suffered(who).filter(|it| matches!(it, Disability::Lost(_)));
                self.unit.weapons_left(who.1).nth(just_lost.count()).map(Disability::Lost)
            }
            VehicleDamage::Destroyed | VehicleDamage::Explodes => {
                self.wound(who, u8::MAX);
                Some(Disability::Wrecked)
            }
        };
        let is_stuck = |vehicle: Who| {
            let mut new = self.suffered(vehicle).chain(own.filter(|_| vehicle == who));
            self.unit.is_immobilised(vehicle.1) || new.any(|it| it == Disability::Immobilised)
        };
        let all_stuck = self.living().next().is_some() && self.living().all(is_stuck);
        own.into_iter().chain(all_stuck.then_some(Disability::UnitImmobilised)).collect()
    }

    /// What these hits have done to a vehicle so far.
    fn suffered(&self, vehicle: Who) -> impl Iterator<Item = Disability> {
        let own = self.damage.iter().filter_map(move |fact| match fact {
            Fact::Damaged { who, left, .. } if *who == vehicle => Some(left),
            _ => None,
        });
        own.flatten().copied()
    }

    /// Takes Wounds off a model, with no roll.
    pub(super) fn wound(&mut self, who: Who, wounds: u8) {
        let model = self.models.iter_mut().filter(|model| model.who() == who);
        model.for_each(|model| model.wounds = model.wounds.saturating_sub(wounds));
    }

    /// Removes models, from the rank and file first.
    pub(super) fn remove(&mut self, models: usize) {
        for model in self.line(None).into_iter().rev().take(models) {
            self.models[model.position].wounds = 0;
        }
    }

    /// Takes Wounds off one at a time, each from whoever is next in line among some models, or any.
    pub(super) fn lose(&mut self, wounds: u16, among: Option<&[Who]>) {
        for _ in 0..wounds {
            let Some(next) = self.line(among).pop() else { break };
            self.models[next.position].wounds -= 1;
        }
    }

    /// Removes every model.
    pub(super) fn wipe_out(&mut self) {
        self.remove(usize::MAX);
    }

    /// Adds what has been lost. A unit that is wiped out has its card marked, and the first of its
    /// characters takes its place.
    pub(super) fn settle(self, mut outcome: Outcome) -> Outcome {
        let is_wiped_out = self.living().all(|who| who.0 != self.unit.id);
        let heir = self.living().next().filter(|_| is_wiped_out).map(|who| who.0);
        outcome = outcome.and_all(heir.map(|heir| Fact::Succeeded { unit: self.unit.id, heir }));
        let explosions = self.damage.iter().filter_map(|fact| match *fact {
            Fact::Damaged { who, damage: Some(VehicleDamage::Explodes), .. } => Some(who.1),
            _ => None,
        });
        outcome = outcome.then_all(explosions.map(|model| self.unit.does(UnitAct::Explode(model))));
        let mut rest = self.models.as_slice();
        for unit in self.skirmish.company(self.unit) {
            let models = rest.split_off(..unit.models().len()).unwrap_or_default();
            let wounds = models.iter().map(|model| model.wounds);
            if wounds.clone().eq(unit.models().iter().map(|model| model.wounds)) {
                continue;
            }
            outcome = outcome
                .then_all(
                    wounds.clone().all(|left| left == 0).then(|| unit.does(UnitAct::UpdateCard)),
                )
                .and_all(self.damage.is_empty().then(|| Fact::Wounds(unit.id, wounds.collect())));
        }
        outcome.and_all(self.damage)
    }
}
