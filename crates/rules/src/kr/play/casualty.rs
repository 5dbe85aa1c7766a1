//! A unit taking hits within one step, and the facts that come of them.

use army::Amount;
use dice::{Dice, Seat};

use crate::{
    house,
    kr::{Blow, Body, Damage, Fact, Penetration, Unit, penetrate, strike},
};

pub(super) struct Casualty<'a> {
    rules: &'a house::Kr,
    unit: &'a Unit,
    bodies: Vec<Body>,
    damage: Vec<Fact>,
}

/// One hit, on flesh or on armour plate.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub(super) by: Seat,
    pub(super) blow: Blow,
    pub(super) penetration: Option<&'a [Amount]>,
    pub(super) inches: u8,
    pub(super) flank: bool,
    /// What cover and the like add to a save, or to a vehicle's armour.
    pub(super) bonus: u8,
}

impl Hit<'_> {
    /// A hit from close by, with nothing in its way.
    pub(super) fn plain(by: Seat, blow: Blow) -> Self {
        Self { by, blow, penetration: None, inches: 0, flank: false, bonus: 0 }
    }
}

impl<'a> Casualty<'a> {
    pub(super) fn new(rules: &'a house::Kr, unit: &'a Unit) -> Self {
        Self { rules, unit, bodies: unit.bodies(), damage: Vec::new() }
    }

    /// The positions of the models that still live.
    pub(super) fn living(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.bodies
            .iter()
            .enumerate()
            .filter(|(_, body)| body.wounds > 0)
            .map(|(position, _)| position)
    }

    /// Takes hits on one model, or with none, on the rank and file first.
    pub(super) fn take<D: Dice>(
        &mut self,
        dice: &mut D,
        hit: Hit<'_>,
        hits: u16,
        model: Option<usize>,
    ) -> Result<(), D::Wait> {
        let Hit { by, blow, penetration, inches, flank, bonus } = hit;
        let Some(vehicle) = &self.unit.sheet.vehicle else {
            let bodies = match model {
                Some(model) => self.bodies.get_mut(model..=model).unwrap_or_default(),
                None => &mut self.bodies,
            };
            return strike(
                dice,
                self.rules,
                [by, self.unit.owner()],
                blow.against_bonus(bonus),
                hits,
                bodies,
            );
        };
        for _ in 0..hits {
            let Some(last) = self.living().next_back() else { break };
            let hit =
                Penetration { blow, listed: penetration, inches, in_front: !flank, cover: bonus };
            let (location, damage) = penetrate(dice, self.rules, by, hit, vehicle)?;
            self.damage.push(Fact::Damaged { unit: self.unit.id, location, damage });
            if damage >= Some(Damage::Destroyed) {
                self.bodies[last].wounds = 0;
            }
        }
        Ok(())
    }

    /// Takes Wounds off a model, with no roll.
    pub(super) fn wound(&mut self, model: usize, wounds: u8) {
        if let Some(body) = self.bodies.get_mut(model) {
            body.wounds = body.wounds.saturating_sub(wounds);
        }
    }

    /// Removes models, from the rank and file first.
    pub(super) fn remove(&mut self, models: usize) {
        self.bodies
            .iter_mut()
            .rev()
            .filter(|body| body.wounds > 0)
            .take(models)
            .for_each(|body| body.wounds = 0);
    }

    pub(super) fn facts(mut self) -> Vec<Fact> {
        let wounds: Vec<_> = self.bodies.iter().map(|body| body.wounds).collect();
        let hurt = wounds.iter().enumerate().any(|(model, left)| *left != self.unit.wounds(model));
        if hurt && self.damage.is_empty() {
            self.damage.push(Fact::Wounds(self.unit.id, wounds));
        }
        self.damage
    }
}
