//! A unit and its characters taking hits within one step, and the facts that come of them.

use army::{Amount, second::Vehicle};
use dice::{Dice, Purpose, Seat};

use super::{Deed, draw};
use crate::{
    Outcome,
    kr::{Blow, Body, Damage, Fact, Penetration, Skirmish, Unit, Who, penetrate, strike},
};

const WHICH: Purpose = Purpose::new("which-vehicle", "Which vehicle is hit").rule("2E-7");

pub(in crate::kr) struct Casualty<'a> {
    skirmish: Skirmish<'a>,
    unit: &'a Unit,
    /// Every model of its company, living or dead.
    bodies: Vec<Body>,
    damage: Vec<Fact>,
}

/// One hit, on flesh or on armour plate.
#[derive(Clone, Copy)]
pub(in crate::kr) struct Hit<'a> {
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
    pub(in crate::kr) fn new(skirmish: Skirmish<'a>, unit: &'a Unit) -> Self {
        let bodies = skirmish.company(unit).flat_map(Unit::bodies).collect();
        Self { skirmish, unit, bodies, damage: Vec::new() }
    }

    /// Every model's Wounds.
    pub(in crate::kr) fn wounds(&self) -> Vec<u8> {
        self.bodies.iter().map(|body| body.wounds).collect()
    }

    /// The same models, with these [`Self::wounds`].
    pub(in crate::kr) fn with_wounds(&self, wounds: &[u8]) -> Self {
        let bodies = self.bodies.iter().zip(wounds).map(|(body, &wounds)| Body { wounds, ..*body });
        Self { bodies: bodies.collect(), damage: Vec::new(), ..*self }
    }

    /// Whose each body is.
    fn owners(&self) -> impl Iterator<Item = Who> + use<'a> {
        let company = self.skirmish.company(self.unit);
        company.flat_map(|unit| (0..unit.models.len()).map(|model| Who(unit.id, model)))
    }

    fn body(&mut self, who: Who) -> &mut [Body] {
        let position = self.owners().position(|owner| owner == who);
        position.map_or(&mut [], |position| &mut self.bodies[position..=position])
    }

    /// The models that still live. Hits fall on the last first.
    pub(in crate::kr) fn living(&self) -> impl Iterator<Item = Who> {
        self.owners().zip(&self.bodies).filter(|(_, body)| body.wounds > 0).map(|(who, _)| who)
    }

    /// Takes hits on one model, or with none, on the rank and file first.
    pub(in crate::kr) fn take<D: Dice>(
        &mut self,
        dice: &mut D,
        hit: Hit<'_>,
        hits: u16,
        model: Option<Who>,
    ) -> Result<(), D::Wait> {
        if let Some(vehicle) = &self.unit.sheet.vehicle {
            return (0..hits).try_for_each(|_| self.take_on_armour(dice, hit, vehicle, model));
        }
        let (rules, seats) = (self.skirmish.rules(), [hit.by, self.unit.owner()]);
        let bodies = match model {
            Some(who) => self.body(who),
            None => &mut self.bodies,
        };
        strike(dice, rules, seats, hit.blow.against_bonus(hit.bonus), hits, bodies)
    }

    /// 2E-7. A hit on a squadron that is meant for no one vehicle falls at random.
    fn take_on_armour<D: Dice>(
        &mut self,
        dice: &mut D,
        Hit { by, blow, penetration, inches, flank, bonus }: Hit<'_>,
        vehicle: &Vehicle,
        model: Option<Who>,
    ) -> Result<(), D::Wait> {
        let open: Vec<_> = self.living().filter(|who| model.is_none_or(|it| it == *who)).collect();
        let Some(who) = draw(dice, &WHICH, by, &open)? else { return Ok(()) };
        let hit = Penetration { blow, listed: penetration, inches, in_front: !flank, cover: bonus };
        let (location, damage) = penetrate(dice, self.skirmish.rules(), by, hit, vehicle)?;
        self.damage.push(Fact::Damaged { who, location, damage });
        if damage >= Some(Damage::Destroyed) {
            self.wound(who, u8::MAX);
        }
        Ok(())
    }

    /// Takes Wounds off a model, with no roll.
    pub(super) fn wound(&mut self, who: Who, wounds: u8) {
        self.body(who).iter_mut().for_each(|body| body.wounds = body.wounds.saturating_sub(wounds));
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

    /// Removes every model.
    pub(super) fn wipe_out(&mut self) {
        self.remove(usize::MAX);
    }

    /// Adds what has been lost, and marks the card of any unit that is wiped out.
    pub(super) fn settle(self, mut outcome: Outcome) -> Outcome {
        let mut rest = self.bodies.as_slice();
        for unit in self.skirmish.company(self.unit) {
            let bodies = rest.split_off(..unit.models.len()).unwrap_or_default();
            let wounds = bodies.iter().map(|body| body.wounds);
            if wounds.clone().eq(unit.models.iter().map(|model| model.wounds)) {
                continue;
            }
            outcome = outcome
                .then_all(wounds.clone().all(|left| left == 0).then(|| unit.does(Deed::TendCard)))
                .and_all(self.damage.is_empty().then(|| Fact::Wounds(unit.id, wounds.collect())));
        }
        outcome.and_all(self.damage)
    }
}
