//! How a weapon fires under each Order, and the modifiers to hit (KR-18).

use army::second::{Arm, Attack, Mark, Reach};
use board::Inches;
use serde::{Deserialize, Serialize};

use super::{Area, Drill};
use crate::house::Kr;

/// A modifier to hit in a rules file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Shift(i8);

impl TryFrom<i64> for Shift {
    type Error = String;

    fn try_from(by: i64) -> Result<Self, String> {
        let shift = i8::try_from(by).ok().filter(|by| (-6..=6).contains(by));
        shift.map(Self).ok_or_else(|| format!("{by} is not from -6 to 6"))
    }
}

impl Shift {
    pub fn get(self) -> i8 {
        self.0
    }
}

/// Why a unit is firing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// It is its own Shooting phase.
    #[default]
    Turn,
    Overwatch,
    /// At half BS, after Get Down! or Suppressing Fire.
    Snap,
    /// Shoot! Shoot! Shoot!
    Charged,
}

/// The state of a unit that is firing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stance {
    pub trigger: Trigger,
    pub order: Option<Drill>,
    /// Whether it has moved, or counts as having moved.
    pub moved: bool,
    /// Whether it has the Rapid Fire rule.
    pub rapid_fire: bool,
}

/// What one model does with one weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fire {
    pub bs: u8,
    pub shots: u8,
    /// Sustained fire dice for each hit.
    pub sustained: u8,
    /// Whether its natural 6s go on models of the shooter's choice.
    pub picks: bool,
}

/// The state of a unit that is being fired at.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    pub large: bool,
    pub models: usize,
    pub pinned: bool,
    /// By its formation or by Disperse!, which don't add up (KR-37).
    pub dispersed: bool,
    /// How far it moved, unless by jump pack.
    pub moved: u8,
    /// Whether it is charging the firer, or dashing between cover.
    pub fleeting: bool,
    pub ducking: bool,
    pub taking_cover: bool,
}

/// One modifier to hit, by name.
pub type Modifier = (&'static str, i8);

impl Area {
    pub fn of(arm: &Arm) -> Option<Self> {
        match arm.reach {
            Reach::Template => Some(Self::Template),
            Reach::HandToHand | Reach::Bands { .. } => arm.blast.map(|_| Self::Blast),
        }
    }
}

/// The kind of attack that a weapon makes when it is fired.
pub fn attack_of(arm: &Arm) -> Attack {
    if Area::of(arm).is_some() { Attack::Blast } else { Attack::Shot }
}

impl Stance {
    /// How a weapon fires, if it may.
    pub fn fire(self, bs: u8, arm: &Arm) -> Option<Fire> {
        let order = self.order.filter(|_| self.trigger == Trigger::Turn);
        let blind = order == Some(Drill::BlindFire);
        if arm.reach == Reach::HandToHand || (arm.is(Mark::Heavy) && (self.moved || blind)) {
            return None;
        }
        let bs = match (self.trigger, order) {
            (Trigger::Snap | Trigger::Charged, _)
            | (_, Some(Drill::Move | Drill::DuckAndCover)) => bs / 2,
            (_, Some(Drill::BlindFire)) => bs.min(1),
            _ => bs,
        };
        let picking = order == Some(Drill::PickYourTargets);
        let rapid = self.rapid_fire && arm.is(Mark::RapidFire) && !self.moved && !blind && !picking;
        let (shots, sustained) = match (self.trigger, order) {
            (_, Some(Drill::VolleyFire)) if rapid => (1, arm.sustained.max(1)),
            (Trigger::Charged, _) | (_, Some(Drill::VolleyFire)) => (2, arm.sustained),
            _ => (1 + u8::from(rapid), arm.sustained),
        };
        (bs > 0).then_some(Fire { bs, shots, sustained, picks: picking && sustained == 0 })
    }

    /// Each modifier that applies to a weapon at a distance, and is not 0.
    pub fn modifiers(
        self,
        rules: &Kr,
        arm: &Arm,
        distance: Inches,
        target: Exposure,
    ) -> impl Iterator<Item = Modifier> + Clone + use<> {
        let by = &rules.modifiers;
        let volley = self.trigger == Trigger::Turn && self.order == Some(Drill::VolleyFire);
        let listed = [
            (target.large, "large target", by.large),
            (target.models >= by.massed_from.get().into(), "massed target", by.massed),
            (target.pinned, "Pinned", by.pinned),
            (target.dispersed, "Dispersed", by.dispersed),
            ((12..=24).contains(&target.moved), "fast target", by.fast),
            (target.moved > 24, "very fast target", by.very_fast),
            (target.fleeting && self.trigger == Trigger::Overwatch, "fleeting target", by.fleeting),
            (target.ducking, "Duck & Cover", by.duck_and_cover),
            (target.taking_cover, "taking cover", by.take_cover),
            (volley, "Volley Fire", by.volley_fire),
        ];
        let listed =
            listed.into_iter().filter(|(applies, ..)| *applies).map(|(_, name, by)| (name, by.0));
        self.range_modifier(rules, arm, distance)
            .into_iter()
            .chain(listed)
            .filter(|(_, by)| *by != 0)
    }

    pub(crate) fn range_modifier(
        self,
        rules: &Kr,
        arm: &Arm,
        distance: Inches,
    ) -> Option<Modifier> {
        let Reach::Bands { short, long, short_modifier, long_modifier } = arm.reach else {
            return None;
        };
        let (is_short, bonus) = match arm.is(Mark::OwnShortRange) {
            true => (distance <= Inches::whole(short.into()), short_modifier),
            false => (distance < Inches::whole(long.into()).half(), rules.modifiers.short_range.0),
        };
        match is_short {
            true if self.trigger == Trigger::Charged => Some(("short range", bonus.min(0))),
            true => Some(("short range", bonus)),
            false => Some(("long range", long_modifier)),
        }
    }
}
