//! 2E-7: a hit on a vehicle.

use army::{
    Amount,
    second::{Part, Vehicle},
};
use dice::{Dice, Distribution, Purpose, Roll, Seat};

use super::{Blow, roll_amount};
use crate::house::{Kr, VehicleDamage};

const LOCATION: Purpose = Purpose::new("location", "Hit location").rule("2E-7");
const PENETRATION: Purpose = Purpose::new("penetrate", "Penetration").rule("2E-7");
const DAMAGE: Purpose = Purpose::new("vehicle-damage", "Damage to the vehicle").rule("2E-7");

/// Penetration falls by 1 for each whole stretch of this many inches.
pub const RANGE_STEP: u8 = 24;

/// One hit, and what stands in its way.
#[derive(Clone, Copy, Debug)]
pub struct Penetration<'a> {
    pub blow: Blow,
    /// The weapon's own dice, if it has them.
    pub listed: Option<&'a [Amount]>,
    pub inches: u8,
    pub in_front: bool,
    /// What cover adds to the armour (KR-17).
    pub cover: u8,
    /// Whether it is a blow at a vehicle that is standing still, which adds a D6.
    pub stationary: bool,
}

impl Penetration<'_> {
    /// The numbers and dice that are added up against the armour.
    fn amounts(self) -> impl Iterator<Item = Amount> {
        let damage_dice = Some(self.blow.damage).filter(|damage| damage.fixed().is_none());
        let d6 = Amount::Rolled { dice: 1, sides: 6, plus: 0 };
        let usual = [Amount::Fixed(self.blow.strength), d6].into_iter().chain(damage_dice);
        let listed = self.listed.unwrap_or_default().iter().copied();
        listed
            .chain(usual.filter(move |_| self.listed.is_none()))
            .chain(self.stationary.then_some(d6))
    }

    /// The chance of each total that it can roll against the armour.
    pub fn totals(self) -> Distribution<u16> {
        self.amounts().fold(Distribution::certain(0), |totals, amount| {
            let rolls =
                Distribution::of(|dice| roll_amount(dice, &PENETRATION, Seat::FIRST, amount));
            totals.and_then(|total| rolls.map(|roll| total + u16::from(*roll)))
        })
    }
}

/// The location that is hit, by position, and the damage if the hit goes through.
pub fn penetrate<D: Dice>(
    dice: &mut D,
    rules: &Kr,
    by: Seat,
    hit: Penetration<'_>,
    vehicle: &Vehicle,
) -> Result<(usize, Option<VehicleDamage>), D::Wait> {
    let position = *dice.roll_on(Roll::d6(&LOCATION, by), &vehicle.hit_table)?;
    let Some(location) = vehicle.locations.get(position) else { return Ok((position, None)) };
    let mut total = 0;
    for amount in hit.amounts() {
        total += u16::from(roll_amount(dice, &PENETRATION, by, amount)?);
    }
    let armour = if hit.in_front { location.front } else { location.side };
    if total < u16::from(armour) + u16::from(hit.cover + hit.inches / RANGE_STEP) {
        return Ok((position, None));
    }
    let usual = match location.part {
        Part::Drive => &rules.damage.drive,
        Part::Hull => &rules.damage.hull,
        Part::Weapon => &rules.damage.weapon,
    };
    let table = location.damage.as_ref().unwrap_or(usual);
    Ok((position, Some(*dice.roll_on(Roll::d6(&DAMAGE, by), table)?)))
}
