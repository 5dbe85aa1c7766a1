//! A vehicle's speeds, hit locations, ram and places for passengers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    findings::{Findings, Gap},
    values::{amount, inches, is_nothing, mentions, modifier, words},
};
use crate::{
    Amount, HitLocation, SpecialRule, Unit,
    reading::{digits, plain},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vehicle {
    /// The slow, combat and fast speeds. A walker has none, and moves by its M.
    pub speeds: Option<[u8; 3]>,
    /// Where each face of a D6 hits, as positions in `locations`.
    pub hit_table: [usize; 6],
    pub locations: Vec<Location>,
    /// The models that it holds, and how many of them may fire.
    #[serde(default, skip_serializing_if = "crate::written::is_default")]
    pub capacity: u16,
    #[serde(default, skip_serializing_if = "crate::written::is_default")]
    pub fire_points: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ram: Option<Ram>,
}

/// The hit that a vehicle puts on whatever it drives into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ram {
    pub strength: u8,
    pub damage: Amount,
    pub save_modifier: i8,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub name: String,
    pub part: Part,
    pub front: u8,
    /// The side and the rear.
    pub side: u8,
    /// Its own damage table, in place of its part's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<[VehicleDamage; 6]>,
}

effects::choices! {
    /// What a location is for, which picks its damage table.
    #[derive(JsonSchema)]
    pub enum Part {
        /// Tracks, wheels or legs.
        Drive = "drive", "Drive";
        Hull = "hull", "Hull";
        /// A turret, sponson, arm or gun.
        Weapon = "weapon", "Weapon";
    }

    pub enum VehicleDamage {
        /// It can't shoot in its next turn.
        Shaken = "shaken", "Shaken";
        WeaponLost = "weapon-lost", "Weapon Lost";
        Immobilised = "immobilised", "Immobilised";
        Destroyed = "destroyed", "Destroyed";
        Explodes = "explodes", "Explodes";
    }
}

const THICKEST_ARMOUR: u8 = 40;

impl Part {
    /// What a location of this name most likely is.
    fn called(name: &str) -> Self {
        const DRIVES: [&str; 8] =
            ["track", "wheel", "leg", "foot", "feet", "drive", "grav", "runner"];
        const WEAPONS: [&str; 6] = ["turret", "sponson", "weapon", "arm", "armm", "mount"];
        const GUNS: [&str; 6] = ["gun", "cannon", "bolter", "mortar", "launcher", "scorcher"];
        if mentions(name, &DRIVES) {
            Self::Drive
        } else if mentions(name, &WEAPONS) || GUNS.iter().any(|gun| plain(name).contains(gun)) {
            Self::Weapon
        } else {
            Self::Hull
        }
    }
}

impl Vehicle {
    /// A vehicle that is only its hit locations, or the first thing that is wrong with them.
    pub fn with_locations(locations: Vec<HitLocation>) -> Result<Self, String> {
        let unit = Unit { name: "this vehicle".into(), locations, ..Unit::default() };
        let mut findings = Findings::default();
        let vehicle = Self::read(&unit, &mut findings);
        match findings.gaps.iter().map(Gap::reason).chain(findings.reminders).next() {
            Some(fault) => Err(fault),
            None => vehicle.ok_or_else(|| "A vehicle needs a hit location.".into()),
        }
    }

    /// The rolls that hit the locations at some positions, such as "2-5", if any do.
    pub fn rolls(&self, hits: impl Fn(&usize) -> bool) -> Option<String> {
        let low = 1 + self.hit_table.iter().position(&hits)?;
        let high = 1 + self.hit_table.iter().rposition(&hits)?;
        Some(if low == high { low.to_string() } else { format!("{low}-{high}") })
    }

    /// The unit's speeds and locations, if it is a vehicle.
    pub(super) fn read(unit: &Unit, findings: &mut Findings) -> Option<Self> {
        if !unit.is_vehicle() {
            return None;
        }
        let speeds = speeds(&unit.speeds);
        if speeds.is_none() && !is_nothing(&unit.speeds) {
            findings.unusable("speed", &unit.name, &unit.speeds, "three speeds such as 8/16/24");
        }
        let has_rolls = unit.locations.iter().any(|location| !location.roll.trim().is_empty());
        let has_armour = unit.locations.iter().any(|location| Location::read(location).is_some());
        let mut locations = Vec::new();
        for written in &unit.locations {
            let HitLocation { name, front, side, .. } = written;
            let owner = format!("{} ({name})", unit.name);
            let armour = if side.is_empty() { front.clone() } else { format!("{front}/{side}") };
            if !is_nothing(&written.damage) && damage_table(&written.damage).is_none() {
                let wanted = "six of shaken, weapon lost, immobilised, destroyed and explodes, with commas between";
                findings.unusable("damage", &owner, &written.damage, wanted);
            }
            match Location::read(written) {
                Some(location) => locations.push(location),
                None if has_armour && !has_rolls => {
                    findings
                        .remind(&format!("No hit is rolled on {owner}, which has no armour value"));
                }
                None => {
                    let wanted = format!("numbers from 1 to {THICKEST_ARMOUR}");
                    findings.unusable("armour", &owner, &armour, &wanted);
                }
            }
        }
        let table =
            if has_rolls { written_table(&unit.locations) } else { usual_table(&locations) };
        if unit.locations.is_empty() {
            findings.gap(Gap::Other(format!("{} is a vehicle with no hit locations.", unit.name)));
        } else if table.is_none() && has_armour {
            let rule = "must between them have each roll from 1 to 6 once";
            findings.gap(Gap::Other(format!("The hit locations of {} {rule}.", unit.name)));
        }
        let capacity = unit.capacity().or(unit.is_a_transport().then_some(Unit::USUAL_CAPACITY));
        Some(Self {
            speeds,
            hit_table: table.unwrap_or_default(),
            locations,
            capacity: capacity.unwrap_or(0),
            fire_points: capacity.and(unit.fire_points()).unwrap_or(0),
            ram: unit.rules.iter().find_map(Ram::read).filter(|_| speeds.is_some()),
        })
    }
}

impl Location {
    /// The location, if its armour is readable. A side left out is as thick as the front.
    fn read(written: &HitLocation) -> Option<Self> {
        let armour = |text: &str| {
            digits(plain(text).trim_end_matches("/-"))
                .filter(|it| (1..=THICKEST_ARMOUR).contains(it))
        };
        let front = armour(&written.front)?;
        let side = if is_nothing(&written.side) { front } else { armour(&written.side)? };
        let part = written.part.unwrap_or_else(|| Part::called(&written.name));
        Some(Self {
            name: written.name.clone(),
            part,
            front,
            side,
            damage: damage_table(&written.damage),
        })
    }
}

impl Ram {
    /// Reads the rule Ram, whose text is such as "S7, Damage D12, save -5".
    pub(super) fn read(rule: &SpecialRule) -> Option<Self> {
        let text = plain(&rule.text);
        let is_a_label = |c: char| c.is_alphabetic() || c == ':';
        let values = text
            .split([',', ';', '/'])
            .map(|it| it.trim_start_matches("damage").trim_start_matches(':'));
        let [strength, damage, save] = Vec::from_iter(values.filter(|_| rule.is("Ram")))[..] else {
            return None;
        };
        let strength =
            digits(strength.trim_start_matches(is_a_label)).filter(|it| (1..=10).contains(it))?;
        Some(Self {
            strength,
            damage: amount(damage)?,
            save_modifier: modifier(save.trim_start_matches(is_a_label))?,
        })
    }
}

/// Reads "shaken, shaken, weapon lost, immobilised, destroyed, explodes".
fn damage_table(text: &str) -> Option<[VehicleDamage; 6]> {
    let result = |text: &str| {
        let text = words(text).replace("immobiliz", "immobilis");
        VehicleDamage::ALL.into_iter().find(|it| words(it.name()) == text)
    };
    text.split([',', ';', '\n']).map(result).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// Reads "8/16/24".
fn speeds(text: &str) -> Option<[u8; 3]> {
    let speeds: Vec<_> = text.split(['/', ',']).map(inches).collect::<Option<_>>()?;
    speeds.try_into().ok().filter(|speeds: &[u8; 3]| speeds.is_sorted())
}

/// The table that the locations' rolls make, if each face is in exactly one.
fn written_table(locations: &[HitLocation]) -> Option<[usize; 6]> {
    let mut faces = Vec::new();
    for (at, location) in locations.iter().enumerate() {
        let roll = plain(&location.roll);
        let (low, high) = roll.split_once('-').unwrap_or((&roll, &roll));
        faces.extend((digits::<u8>(low)?..=digits(high)?).map(|face| (face, at)));
    }
    faces.sort_unstable();
    let is_whole = faces.iter().map(|(face, _)| *face).eq(1..=6);
    faces.into_iter().map(|(_, at)| at).collect::<Vec<_>>().try_into().ok().filter(|_| is_whole)
}

/// One face for each location in order, with all the spare ones going to the hull.
fn usual_table(locations: &[Location]) -> Option<[usize; 6]> {
    let spare = 6_usize.checked_sub(locations.len())?;
    let hull = locations.iter().position(|location| location.part == Part::Hull).unwrap_or(0);
    let faces = |at| std::iter::repeat_n(at, if at == hull { 1 + spare } else { 1 });
    (0..locations.len()).flat_map(faces).collect::<Vec<_>>().try_into().ok()
}
