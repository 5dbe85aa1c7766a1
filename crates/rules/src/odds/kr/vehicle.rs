//! A vehicle as a target: its hit locations, a line each, and the odds of harming it.

use army::{
    HitLocation,
    second::{Part, Vehicle},
};
use dice::{Distribution, Seat};
use effects::SpecialRules;
use serde::Serialize;

use super::Salvoes;
use crate::{
    attack::{BadLine, Fault, label_and_value, name_of, read_each, words_of},
    house::Kr,
    kr::{Penetration, VehicleDamage, penetrate},
};

/// The chance that each is the worst that befalls a vehicle. They add up to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct VehicleOdds {
    pub unharmed: f64,
    pub shaken: f64,
    pub weapon_lost: f64,
    pub immobilised: f64,
    /// Whether or not it explodes.
    pub destroyed: f64,
}

impl VehicleOdds {
    pub(super) fn of(rules: &Kr, volley: &Salvoes, vehicle: &Vehicle) -> Self {
        let worst = volley.guns.iter().fold(Distribution::certain(None), |worst, gun| {
            let hit = Penetration {
                blow: gun.blow,
                listed: gun.penetration.as_deref(),
                inches: volley.shot.inches,
                in_front: !volley.shot.flank,
                cover: volley.shelter(rules, gun),
                stationary: false,
            };
            let damage =
                Distribution::of(|dice| Ok(penetrate(dice, rules, Seat::FIRST, hit, vehicle)?.1));
            volley.fire(rules, gun, &worst, |&worst, chances| {
                let hit: f64 = chances[1..].iter().sum();
                let damaged =
                    damage.iter().map(|(damage, given)| (worst.max(*damage), hit * given));
                damaged.chain([(worst, chances[0])]).collect()
            })
        });
        let chance = |damage| worst.chance(|worst| *worst == damage);
        Self {
            unharmed: chance(None),
            shaken: chance(Some(VehicleDamage::Shaken)),
            weapon_lost: chance(Some(VehicleDamage::WeaponLost)),
            immobilised: chance(Some(VehicleDamage::Immobilised)),
            destroyed: chance(Some(VehicleDamage::Destroyed))
                + chance(Some(VehicleDamage::Explodes)),
        }
    }

    /// Several as one, each with its own chance, if there are any.
    pub(super) fn mixed(parts: &[(Self, f64)]) -> Option<Self> {
        let sum = |of: fn(&Self) -> f64| parts.iter().map(|(it, chance)| of(it) * chance).sum();
        (!parts.is_empty()).then(|| Self {
            unharmed: sum(|it| it.unharmed),
            shaken: sum(|it| it.shaken),
            weapon_lost: sum(|it| it.weapon_lost),
            immobilised: sum(|it| it.immobilised),
            destroyed: sum(|it| it.destroyed),
        })
    }

    /// Each chance, with its label.
    pub fn rows(&self) -> Vec<(&'static str, f64)> {
        vec![
            ("Destroyed", self.destroyed),
            ("At worst, immobilised", self.immobilised),
            ("At worst, a weapon lost", self.weapon_lost),
            ("At worst, shaken", self.shaken),
            ("Unharmed", self.unharmed),
        ]
    }
}

/// Reads lines such as `Hull: Roll2-5 Front20 Side18`. Text with no `Front` is not a vehicle.
pub(super) fn read(rules: &SpecialRules, text: &str) -> Result<Option<Vehicle>, BadLine> {
    let lines = read_each(text, |line| Ok(words_of(line)))?;
    let is_front = |word: &str| word.starts_with("front") && rules.get(word).is_none();
    if !lines.iter().flatten().any(|(_, word)| is_front(word)) {
        return Ok(None);
    }
    Vehicle::with_locations(read_each(text, location)?).map(Some).map_err(|expected| BadLine {
        line: text.to_owned(),
        span: 0..text.len(),
        expected,
    })
}

fn location(text: &str) -> Result<HitLocation, Fault> {
    let name = Some(name_of(text).0).filter(|name| !name.is_empty()).unwrap_or("hull");
    let mut location = HitLocation { name: name.to_owned(), ..HitLocation::default() };
    for (span, word) in words_of(text) {
        let (label, value) = label_and_value(&word);
        let column = match (label, Part::ALL.into_iter().find(|part| part.key() == word)) {
            (_, Some(part)) => {
                location.part = Some(part);
                continue;
            }
            ("front", _) => &mut location.front,
            ("side", _) => &mut location.side,
            ("roll", _) => &mut location.roll,
            _ => {
                let expected = "expected a hit location of one vehicle, such as Roll2-5 Front20 \
                                Side18, perhaps with drive, hull or weapon.";
                return Err((span, expected.into()));
            }
        };
        if !std::mem::replace(column, value.to_owned()).is_empty() {
            return Err((span, "it is given twice.".into()));
        }
    }
    Ok(location)
}
