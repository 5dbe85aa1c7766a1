//! Armour penetration and damage (4E-10, 6E-7).

use super::Again;
use super::batch::Bite;
use super::test::{Handful, Piercing};
use dice::Die;
use dice::{Dice, Purpose, Roll};
use effects::{Condition, Number, Sum};
use serde::{Deserialize, Serialize};

use super::{Ability, Attack, Batch, Charts, Key, Stats, Target, Test};
use crate::house::Damage;

/// Damage that stays with a vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Crippled {
    pub immobilised: bool,
    pub weapons_lost: u8,
}

impl Charts<'_> {
    /// What a result means to the players.
    pub(crate) fn effect(self, damage: Damage) -> &'static str {
        match (damage, self.fourth) {
            (Damage::Shaken, true) => "Shaken: no shooting next turn.",
            (Damage::Shaken, false) => "Shaken: only snap shots next turn.",
            (Damage::Stunned, true) => "Stunned: no moving or shooting next turn.",
            (Damage::Stunned, false) => "Stunned: no moving, and only snap shots, next turn.",
            (Damage::WeaponLost, _) => "A weapon is lost.",
            (Damage::Immobilised, _) => "Immobilised.",
            (Damage::Destroyed, _) => "Wrecked.",
            (Damage::Explodes, true) => "It explodes: models within D6\" are wounded on 4+.",
            (Damage::Explodes, false) => "It explodes: S3 hits within D6\", and S4 on passengers.",
            (Damage::Annihilated, _) => {
                "Annihilated: its passengers die, and models within 6\" are wounded on 4+."
            }
        }
    }

    pub(super) fn to_penetrate(
        self,
        attack: &Attack,
        sum: &Sum,
        bite: Bite,
        vehicle: &Stats,
    ) -> Test {
        if let Some(needs) = sum.least(Number::ImmobilisesOn) {
            return Test::needing(needs);
        }
        let face = |number| sum.least(number).unwrap_or(Test::NEVER);
        let mut faces = [Number::GlancesOn, Number::PenetratesOn].map(face);
        let is_fixed = sum.has(Ability::IgnoresStrength) && faces != [Test::NEVER; 2];
        let handful = match () {
            () if is_fixed => Handful::One,
            () if sum.has(Ability::PenetratesOnTwoDice) => Handful::SumOfTwo,
            () if sum.has(Ability::Ordnance) => Handful::BestOfTwo,
            () => Handful::One,
        };
        let armour = sum.at_most(Number::ArmourAtMost, vehicle.get(attack.facing.armour()));
        let needs = match is_fixed {
            true => Test::BEYOND_ANY_ROLL,
            false => armour
                .saturating_sub(attack.strength.saturating_add_signed(sum.by(Number::Penetration))),
        };
        let defence = self.special_rules().sum(vehicle.rules, attack.now);
        let glances_only = attack.glances_only || defence.has(Ability::OnlyGlanced);
        if glances_only {
            faces = [faces[0].min(faces[1]), Test::NEVER];
        }
        // 4E-10: a shot with no AP can only glance, and one with AP1 never does.
        let solid = match bite.ap {
            _ if glances_only => Test::BEYOND_ANY_ROLL,
            None if self.fourth && attack.now.has(Condition::Shooting) => Test::BEYOND_ANY_ROLL,
            Some(1) if self.fourth => needs,
            _ => needs + 1,
        };
        let rends = [(Ability::RendsD6, Die::D6), (Ability::RendsD3, Die::D3)];
        let rend = rends.into_iter().find(|(it, _)| sum.has(*it) && !is_fixed).map(|(_, die)| die);
        let test = Test {
            piercing: Some(Piercing { handful, solid, rend, faces }),
            ..Test::needing(needs)
        };
        let again = match sum.has(Ability::RerollsGlances) {
            true if test.mostly_penetrates() => Again::Glances,
            glances if glances || sum.has(Ability::RerollsPenetration) => Again::Failures,
            _ => Again::Never,
        };
        Test { again, ..test }
    }

    /// Applies some of a batch's penetrating and glancing hits.
    pub(super) fn hit_vehicle<D: Dice>(
        self,
        dice: &mut D,
        batch: &Batch,
        bite: Bite,
        hits: [u16; 2],
        target: &mut Target<'_>,
    ) -> Result<(), D::Wait> {
        let Some(front) = target.front().filter(|_| hits != [0; 2]) else { return Ok(()) };
        let attack = &batch.attack;
        let [penetrating, glancing] =
            self.vehicle_saves(dice, attack, bite, &front.stats, target, hits)?;
        for hit in 0..penetrating + glancing {
            let Some(vehicle) = target.front().map(|front| front.stats) else { break };
            let penetrates = hit < penetrating && !batch.immobilises;
            let roll = Roll::d6(&self.rolls().damage, target.owner);
            let result = match self.damage_table(attack, bite, &vehicle, penetrates) {
                _ if batch.immobilises => Some(Damage::Immobilised),
                rows => rows.map(|rows| dice.roll_on(roll, &rows).copied()).transpose()?,
            };
            let steady =
                self.special_rules().sum(vehicle.rules, attack.now).has(Ability::IgnoresStunning);
            let stun = if steady { Damage::Shaken } else { Damage::Stunned };
            self.damage(target, &vehicle, result, penetrates, stun);
        }
        Ok(())
    }

    /// The penetrating and glancing hits that are left after cover and saves.
    fn vehicle_saves<D: Dice>(
        self,
        dice: &mut D,
        attack: &Attack,
        bite: Bite,
        vehicle: &Stats,
        target: &Target<'_>,
        [penetrating, glancing]: [u16; 2],
    ) -> Result<[u16; 2], D::Wait> {
        const OBSCURED: Purpose = Purpose::new("obscured", "Obscured target")
            .rule("4E-10")
            .verdicts("glance", "penetrate");
        let mut roll = |purpose, times, needs| {
            dice.roll(Roll::d6(purpose, target.owner).times(times).at_least(needs))
        };
        if !self.fourth {
            let (save, needs) = (&self.rolls().save[0], self.guard(vehicle, attack, bite).save);
            return Ok([
                roll(save, penetrating, needs)?.failures(),
                roll(save, glancing, needs)?.failures(),
            ]);
        }
        let obscured = attack.cover.is_some_and(|cover| cover < Test::NEVER);
        let needs = if obscured { self.tables.fourth.obscured.get() } else { Test::NEVER };
        let turned = roll(&OBSCURED, penetrating, needs)?.passes();
        Ok([penetrating - turned, glancing + turned])
    }

    /// The result for each face of the die, if the hit rolls for damage.
    fn damage_table(
        self,
        attack: &Attack,
        bite: Bite,
        vehicle: &Stats,
        penetrates: bool,
    ) -> Option<[Damage; 6]> {
        let (fourth, sixth) = (&self.tables.fourth, &self.tables.sixth);
        let (rows, bonus) = match (self.fourth, penetrates) {
            (true, true) if attack.abilities.has(Ability::Ordnance) => (fourth.ordnance, 0),
            (true, true) => (fourth.penetrating, 0),
            (true, false) => (fourth.glancing, 0),
            (false, true) => (sixth.damage, bite.ap.map_or(0, |ap| 3_u8.saturating_sub(ap))),
            (false, false) => return None,
        };
        let bonus = usize::from(bonus) + usize::from(vehicle.has(Ability::OpenTopped));
        Some(std::array::from_fn(|face| rows[(face + bonus).min(5)]))
    }

    /// `stun` is what being stunned comes to for this vehicle.
    fn damage(
        self,
        target: &mut Target<'_>,
        vehicle: &Stats,
        result: Option<Damage>,
        penetrates: bool,
        stun: Damage,
    ) {
        let Crippled { immobilised, weapons_lost } = target.harm.crippled;
        let armed = weapons_lost < vehicle.known(Key::Guns).unwrap_or(1);
        let further = if armed { Damage::WeaponLost } else { Damage::Destroyed };
        let result = result.map(|rolled| match rolled {
            Damage::WeaponLost | Damage::Immobilised if self.fourth && immobilised => further,
            Damage::WeaponLost if !armed => Damage::Immobilised,
            Damage::Stunned => stun,
            rolled => rolled,
        });
        let harm = &mut target.harm;
        harm.is_holed |= penetrates && self.fourth;
        harm.scored = harm.scored.saturating_add(1 + u8::from(penetrates && !self.fourth));
        harm.results |= result.map_or(0, |result| 1 << result as u8);
        match result {
            Some(Damage::Destroyed | Damage::Explodes | Damage::Annihilated) => {
                return target.wound(true);
            }
            Some(Damage::WeaponLost) => harm.crippled.weapons_lost += u8::from(armed),
            Some(Damage::Immobilised) => harm.crippled.immobilised = true,
            Some(Damage::Shaken) => harm.shaken = true,
            Some(Damage::Stunned) => harm.stunned = true,
            None => {}
        }
        if self.fourth {
            harm.stunned |= penetrates && stun == Damage::Stunned;
            harm.shaken |= penetrates && stun == Damage::Shaken;
            harm.results |= u8::from(penetrates) << stun as u8;
            return;
        }
        let before = target.casualties();
        target.wound(false);
        if immobilised && result == Some(Damage::Immobilised) && target.casualties() == before {
            target.wound(false);
        }
    }
}
