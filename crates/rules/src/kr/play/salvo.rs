//! Who fires what: a unit's weapons, sorted into salvoes of like ones.

use army::second::{Arm, Height, Reach};
use board::Inches;
use effects::Ability;

use super::reach;
use crate::kr::{
    Aim, Area, Cover, Exposure, Fact, Fire, Gun, Modifier, Needs, RANGE_STEP, Shots, Sight,
    Skirmish, Stance, State, Trigger, Unit, Who, unit::ModelState,
};

/// The models of a unit that fire one weapon in one way.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::kr) struct Salvo<'a> {
    pub(in crate::kr) gun: Gun,
    pub(in crate::kr) arm: &'a Arm,
    pub(in crate::kr) fire: Fire,
    pub(in crate::kr) models: Vec<usize>,
    /// What the range does to their roll to hit.
    band: Option<Modifier<'a>>,
    cover: Cover,
    modifiers: Vec<Modifier<'a>>,
    /// There is none if it can't hit.
    pub(super) needs: Option<Needs>,
}

pub(super) fn has_area(arm: &Arm) -> bool {
    Area::of(arm).is_some()
}

impl Unit {
    pub fn stance(&self, trigger: Trigger) -> Stance {
        let moved = self.is(State::Moved) || self.is(State::CountsAsMoved);
        Stance {
            trigger,
            order: self.order,
            moved: moved && !self.is_vehicle(),
            rapid_fire: self.has(Ability::RapidFire),
        }
    }

    /// Whether a model has yet to fire in its own Shooting phase.
    pub fn has_a_shot(&self, model: usize) -> bool {
        self.guns(model, Trigger::Turn).next().is_some()
    }

    /// The weapons that a model could fire, and how.
    pub(super) fn guns(
        &self,
        model: usize,
        trigger: Trigger,
    ) -> impl Iterator<Item = (usize, Fire)> {
        let (ModelState { fired, fired_out_of_turn, .. }, stance) =
            (&self.model_states[model], self.stance(trigger));
        let has_fired = move |position| {
            let mut lately = fired.iter().chain(fired_out_of_turn.iter().map(|(arm, _)| arm));
            lately.any(|arm| self.weapon_of(*arm) == self.weapon_of(position))
        };
        let arms = self.ready_arms(model).filter(move |&position| {
            let arm = &self.sheet.weapons[position];
            let special = arm.is(Ability::Heavy)
                || arm.is(Ability::RapidFire)
                || arm.sustained > 0
                || arm.reach == Reach::Template;
            let spent = match trigger {
                Trigger::Turn => !fired.is_empty(),
                Trigger::Charged => special && has_fired(position),
                Trigger::Overwatch | Trigger::Snap => false,
            };
            !spent
        });
        arms.filter_map(move |arm| {
            Some((arm, stance.fire(self.stats(model).bs, &self.sheet.weapons[arm])?))
        })
    }

    /// How it is exposed, with so many models in its company.
    pub fn exposure(&self, models: usize, sight: &Sight) -> Exposure {
        Exposure {
            large: self.sheet.height() == Height::Towering,
            models,
            pinned: self.is(State::Pinned),
            dispersed: sight.dispersed,
            moved: if self.has(Ability::Jump) { 0 } else { sight.moved },
            fleeting: sight.fleeting,
            ducking: self.is(State::Ducking),
            taking_cover: self.is(State::TakingCover),
        }
        .defended(self.defence())
    }
}

impl Salvo<'_> {
    /// The first of those who fire it.
    pub(in crate::kr) fn firer(&self) -> Who {
        Who(self.gun.0, self.models[0])
    }

    /// The models of its target that it can hit, where the table has said.
    pub(in crate::kr) fn marks<'s>(&self, sight: &'s Sight) -> Option<&'s [Who]> {
        let marks = sight.marks.iter().find(|marks| marks.of == (self.firer(), self.gun.1))?;
        Some(&marks.models)
    }

    pub(in crate::kr) fn shots(&self) -> Shots {
        Shots {
            weapons: self.models.len() as u16,
            each: self.fire.shots,
            needs: self.needs,
            area: Area::of(self.arm),
            sustained: self.fire.sustained,
            gets_hot: self.arm.is(Ability::Overheats),
            linked: self.arm.is(Ability::Linked),
            picks: self.fire.picks,
        }
    }

    pub(in crate::kr) fn has_area(&self) -> bool {
        has_area(self.arm)
    }

    /// "Rifle: BS3, light cover, short range +1".
    pub(in crate::kr) fn caption(&self) -> String {
        let cover = if self.cover == Cover::Open {
            "in the open".into()
        } else {
            format!("{} cover", self.cover.key())
        };
        let modifiers: String =
            self.modifiers.iter().map(|(name, by)| format!(", {name} {by:+}")).collect();
        match self.arm.reach {
            Reach::Template => self.arm.name.clone(),
            _ => format!("{} (BS{}, {cover}{modifiers})", self.arm.name, self.fire.bs),
        }
    }

    /// What comes of firing at a target that is out of range or sight.
    pub(super) fn wasted(&self, aim: Aim<'_>) -> impl Iterator<Item = Fact> {
        let Gun(unit, arm) = self.gun;
        let missed = Fact::Scored { unit, arm, target: aim.target.id, hits: Some(0) };
        [missed].into_iter().chain(self.spent(aim))
    }

    /// What firing costs, whatever the dice say. A weapon that could not hit need not recharge.
    pub(super) fn spent(&self, aim: Aim<'_>) -> Vec<Fact> {
        let Gun(unit, arm) = self.gun;
        let models = self.models.clone();
        let fired = match aim.trigger {
            Trigger::Turn => Fact::Fired { unit, arm, models },
            Trigger::Snap if aim.shooter.is(State::HasShot) => Fact::Fired { unit, arm, models },
            Trigger::Overwatch | Trigger::Snap | Trigger::Charged => {
                Fact::FiredOutOfTurn { unit, arm, models }
            }
        };
        let recharging =
            self.models.iter().filter(|_| self.arm.is(Ability::Recharges) && self.needs.is_some());
        [fired]
            .into_iter()
            .chain(recharging.map(|model| Fact::Idled { who: Who(unit, *model), arm, turns: 1 }))
            .collect()
    }
}

impl<'a> Skirmish<'a> {
    /// Who fires what. Anyone but a vehicle fires one weapon, and a pistol last of all. A vehicle
    /// fires every weapon, each with the first of its profiles that it can.
    pub(in crate::kr) fn salvoes(self, aim: Aim<'a>, sight: &Sight) -> Vec<Salvo<'a>> {
        let Aim { shooter, target, trigger, held } = aim;
        let exposure = target.exposure(self.headcount(target), sight);
        let models = self
            .firers(shooter, trigger)
            .flat_map(|unit| unit.living().rev().map(move |at| (unit, at)));
        let (mut salvoes, measured) = (Vec::<Salvo<'_>>::new(), !sight.ranges.is_empty());
        // 2E-7: penetration falls with range.
        let stretch = |range: Inches| match target.is_vehicle() {
            true => range.hundredths() / (i64::from(RANGE_STEP) * 100),
            false => 0,
        };
        for (unit, model) in models {
            let Some(distance) = sight.range(Who(unit.id, model)) else { continue };
            let (arms, stance) = (&unit.sheet.weapons, unit.stance(trigger));
            let bears = |(position, _): &(usize, Fire)| {
                let arm = &arms[*position];
                distance <= Inches::whole(reach(arm).into())
                    && !held.contains(&Gun(unit.id, *position))
                    && !sight.masked.contains(&Gun(unit.id, *position))
                    && (has_area(arm) || !target.is(State::Hidden))
            };
            let usable = || unit.guns(model, trigger).filter(bears);
            let is_first_profile = |(position, _): &(usize, Fire)| {
                let first =
                    usable().find(|(it, _)| unit.weapon_of(*it) == unit.weapon_of(*position));
                first.is_some_and(|(first, _)| first == *position)
            };
            let (mounted, in_hand) = match unit.is_vehicle() {
                true => (Some(usable().filter(is_first_profile)), None),
                false => (None, usable().min_by_key(|(it, _)| arms[*it].is(Ability::Pistol))),
            };
            for (position, fire) in mounted.into_iter().flatten().chain(in_hand) {
                let (gun, arm, cover) = (Gun(unit.id, position), &arms[position], sight.cover);
                let band = stance.range_modifier(self.rules(), arm, distance);
                // A model fires alone if it lays its own template, or could overheat twice.
                let alone =
                    (has_area(arm) && measured) || (arm.is(Ability::Overheats) && fire.shots > 1);
                let is_alike = |it: &&mut Salvo<'_>| {
                    !alone
                        && (it.gun, it.fire, it.band) == (gun, fire, band)
                        && sight.range(it.firer()).map(stretch) == Some(stretch(distance))
                };
                if let Some(alike) = salvoes.iter_mut().find(is_alike) {
                    alike.models.push(model);
                    continue;
                }
                let modifiers: Vec<_> =
                    stance.modifiers(self.rules(), arm, distance, exposure).collect();
                let modifier = modifiers.iter().map(|(_, by)| *by).fold(0, i8::saturating_add);
                let needs = Needs::of(self.rules(), fire.bs, cover, modifier);
                salvoes.push(Salvo {
                    gun,
                    arm,
                    fire,
                    models: vec![model],
                    band,
                    cover,
                    modifiers,
                    needs,
                });
            }
        }
        // On the board, blasts and templates are laid before other fire has thinned the target.
        salvoes.sort_by_key(|salvo| measured && !salvo.has_area());
        salvoes
    }
}
