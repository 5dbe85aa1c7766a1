//! What one hit takes off a unit, in points.

use army::{
    Amount,
    second::{Arm, Attack, Effect, Power, Trooper, Vehicle},
};
use dice::{Distribution, Seat};
use rules::{
    house::Kr,
    kr::{Blow, Body, Penetration, VehicleDamage, attack_of, penetrate},
    odds::kr::wounds_left,
};

use super::{Entry, OddsCache};

/// How many bonuses to a save are told apart, from 0.
pub(super) const BONUSES: usize = 4;

/// The share of its points that it is worth to pin an enemy.
pub(crate) const PINNED: f32 = 0.08;

pub(super) fn mean(amount: Amount) -> f32 {
    match amount {
        Amount::Fixed(number) => number.into(),
        Amount::Rolled { dice, sides, plus } => {
            f32::from(dice) * (f32::from(sides) + 1.0) / 2.0 + f32::from(plus)
        }
    }
}

/// The share of a vehicle's worth that some damage takes.
fn severity(damage: Option<VehicleDamage>) -> f64 {
    match damage {
        None => 0.0,
        Some(VehicleDamage::Shaken) => 0.1,
        Some(VehicleDamage::WeaponLost) => 0.25,
        Some(VehicleDamage::Immobilised) => 0.45,
        Some(VehicleDamage::Destroyed | VehicleDamage::Explodes) => 1.0,
    }
}

/// By the total that is rolled against a vehicle's front, up to its thickest armour: the share of
/// its worth that the hit takes.
pub(super) fn by_penetration(rules: &Kr, vehicle: &Vehicle) -> Vec<f64> {
    let share = |total| {
        let hit = Penetration {
            blow: Blow::new(0, None, Amount::Fixed(1)),
            listed: Some(&[Amount::Fixed(total)]),
            inches: 0,
            in_front: true,
            cover: 0,
            stationary: false,
        };
        Distribution::of(|dice| Ok(penetrate(dice, rules, Seat::FIRST, hit, vehicle)?.1))
            .mean(|damage| severity(*damage))
    };
    let thickest = vehicle.locations.iter().map(|location| location.front).max();
    (0..=thickest.unwrap_or(0)).map(share).collect()
}

fn wounds_lost(rules: &Kr, blow: Blow, attack: Attack, model: &Trooper) -> f32 {
    let body = Body::of(model, attack);
    wounds_left(rules, blow, 1, body).mean(|left| f64::from(body.wounds - left)) as f32
}

/// KR-5: the share of a model that a failed terrain test takes.
pub(super) fn by_the_ground(rules: &Kr, model: &Trooper) -> f32 {
    wounds_lost(rules, Blow::of_the_ground(rules), Attack::Shot, model)
        / f32::from(model.stats.w.max(1))
}

impl OddsCache {
    pub(super) fn harm_of_arm(&self, arm: &Arm, strength: u8, bonus: u8, target: &Entry) -> f32 {
        self.harm(Blow::of(arm, strength), attack_of(arm), Some(arm), bonus, target)
    }

    /// It falls on the rank and file, or on the front of a vehicle. One that is being fought is held still.
    pub(super) fn harm(
        &self,
        mut blow: Blow,
        attack: Attack,
        arm: Option<&Arm>,
        bonus: u8,
        target: &Entry,
    ) -> f32 {
        let mut listed = arm.and_then(|arm| arm.penetration.clone());
        if arm.is_some_and(|arm| !arm.has_few_dice()) {
            let amounts = listed.iter_mut().flatten().chain([&mut blow.damage]);
            amounts.for_each(|amount| *amount = Amount::Fixed(mean(*amount) as u8));
        }
        let models = &target.sheet.models;
        let Some(shares) = &target.by_penetration else {
            return wounds_lost(
                &self.rules,
                blow.against_bonus(bonus),
                attack,
                &models[models.len() - 1],
            ) * target.points_per_wound;
        };
        let hit = Penetration {
            blow,
            listed: listed.as_deref(),
            inches: 0,
            in_front: true,
            cover: bonus,
            stationary: attack == Attack::Blow && target.sheet.models[0].stats.a == 0,
        };
        let share = |total: &u16| {
            shares[usize::from(total.saturating_sub(hit.cover.into())).min(shares.len() - 1)]
        };
        hit.totals().mean(share) as f32 * target.points_per_wound
    }

    /// What a power is worth if it is cast. A change is taken to be worth 4% of its unit for each point.
    pub(crate) fn power(&self, power: &Power, target: &Entry) -> f32 {
        match &power.effect {
            Effect::Attack { hits, arm } => mean(*hits) * self.harm_of_arm(arm, 0, 0, target),
            Effect::Change { by, .. } => target.points * f32::from(by.unsigned_abs()) * 0.04,
            Effect::Heal(wounds) => target.points_per_wound * f32::from(*wounds),
            Effect::Move(inches) => target.points * f32::from(*inches) * 0.005,
            Effect::Hide => target.points * 0.05,
            Effect::Pin => target.points * PINNED,
            Effect::Text => 0.0,
        }
    }
}
