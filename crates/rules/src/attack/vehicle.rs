//! Armour penetration and damage (4E-10, 6E-7).

use dice::{Dice, Purpose, Roll};
use serde::{Deserialize, Serialize};

use super::{Ability, Attack, Batch, Charts, Key, Stats, Target, Test, throw::Handful};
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

    pub(super) fn to_penetrate(self, attack: &Attack, vehicle: &Stats) -> Test {
        let handful = match attack.abilities {
            abilities if abilities.has(Ability::PenetratesOnTwoDice) => Handful::SumOfTwo,
            abilities if abilities.has(Ability::Ordnance) => Handful::BestOfTwo,
            _ => Handful::One,
        };
        let always_through = self.fourth && attack.ap == Some(1);
        Test {
            handful,
            narrowly: !always_through && !attack.glances_only,
            ..Test::needing(vehicle.get(attack.facing.armour()).saturating_sub(attack.strength))
        }
    }

    /// Applies a batch's glancing and penetrating hits.
    pub(super) fn hit_vehicle<D: Dice>(
        self,
        dice: &mut D,
        Batch { attack, throw, .. }: &Batch,
        target: &mut Target<'_>,
    ) -> Result<(), D::Wait> {
        let Some(front) = target.front() else { return Ok(()) };
        let glancing = if attack.glances_only { throw.passes() } else { throw.narrow_passes() };
        let hits = [throw.passes() - glancing, glancing];
        let [penetrating, glancing] =
            self.vehicle_saves(dice, attack, &front.stats, target, hits)?;
        for hit in 0..penetrating + glancing {
            let Some(vehicle) = target.front().map(|front| front.stats) else { break };
            let penetrates = hit < penetrating;
            let roll = Roll::d6(&self.rolls().damage, target.owner);
            let rows = self.damage_table(attack, &vehicle, penetrates);
            let result = rows.map(|rows| dice.roll_on(roll, &rows).copied()).transpose()?;
            self.damage(target, &vehicle, result, penetrates);
        }
        Ok(())
    }

    /// The penetrating and glancing hits that are left after cover and saves.
    fn vehicle_saves<D: Dice>(
        self,
        dice: &mut D,
        attack: &Attack,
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
            let (save, needs) = (&self.rolls().save[0], self.guard(vehicle, attack).save);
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
        vehicle: &Stats,
        penetrates: bool,
    ) -> Option<[Damage; 6]> {
        let (fourth, sixth) = (&self.tables.fourth, &self.tables.sixth);
        let (rows, bonus) = match (self.fourth, penetrates) {
            (true, true) if attack.abilities.has(Ability::Ordnance) => (fourth.ordnance, 0),
            (true, true) => (fourth.penetrating, 0),
            (true, false) => (fourth.glancing, 0),
            (false, true) => (sixth.damage, attack.ap.map_or(0, |ap| 3_u8.saturating_sub(ap))),
            (false, false) => return None,
        };
        let bonus = usize::from(bonus) + usize::from(vehicle.has(Ability::OpenTopped));
        Some(std::array::from_fn(|face| rows[(face + bonus).min(5)]))
    }

    fn damage(
        self,
        target: &mut Target<'_>,
        vehicle: &Stats,
        result: Option<Damage>,
        penetrates: bool,
    ) {
        let Crippled { immobilised, weapons_lost } = target.harm.crippled;
        let armed = weapons_lost < vehicle.known(Key::Guns).unwrap_or(1);
        let further = if armed { Damage::WeaponLost } else { Damage::Destroyed };
        let result = result.map(|rolled| match rolled {
            Damage::WeaponLost | Damage::Immobilised if self.fourth && immobilised => further,
            Damage::WeaponLost if !armed => Damage::Immobilised,
            rolled => rolled,
        });
        let harm = &mut target.harm;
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
            harm.stunned |= penetrates;
            harm.results |= u8::from(penetrates) << Damage::Stunned as u8;
            return;
        }
        let before = target.casualties();
        target.wound(false);
        if immobilised && result == Some(Damage::Immobilised) && target.casualties() == before {
            target.wound(false);
        }
    }
}
