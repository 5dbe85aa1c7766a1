//! How a weapon fires under an Order, and the modifiers to hit (KR-18).

use crate::house::Cover;
use army::second::{Arm, Attack, Reach};
use board::Inches;
use effects::{Ability, Defence, Drill, Firing};
use effects::{Number, Wounding};
use field::Trigger;

use super::Area;
use crate::house::Kr;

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
pub type Modifier<'r> = (&'r str, i8);

impl Exposure {
    /// The same, with what a drill does for it.
    pub fn defended(self, by: Defence) -> Self {
        Self {
            dispersed: self.dispersed || by.dispersed,
            ducking: self.ducking || by.ducking,
            taking_cover: self.taking_cover || by.taking_cover,
            ..self
        }
    }
}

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
    /// What its Order does to this fire.
    #[inline]
    pub fn firing(&self) -> Firing {
        match (self.trigger, &self.order) {
            (Trigger::Turn, Some(order)) => order.effects.firing,
            _ => Firing::default(),
        }
    }

    /// What its Order and a weapon's rules do to each hit.
    pub fn wounding(&self, arm: &Arm) -> Wounding {
        arm.marks.shot[usize::from(!self.moved)].and(self.firing().wounding)
    }

    /// KR-17: what cover adds to a save against a weapon.
    pub fn shelter(&self, rules: &Kr, arm: &Arm, cover: Cover) -> u8 {
        if arm.is(Ability::IgnoresCover) || self.firing().ignores_cover {
            0
        } else {
            rules.cover_bonus(cover)
        }
    }

    /// How a weapon fires, if it may.
    pub fn fire(&self, bs: u8, arm: &Arm) -> Option<Fire> {
        let order = self.firing();
        let too_heavy = arm.is(Ability::Heavy) && (self.moved || order.no_heavy_weapons);
        if arm.reach == Reach::HandToHand || too_heavy || order.no_fire {
            return None;
        }
        let bs = if bs > 0 { Number::changed(bs, arm.marks.bonuses.bs) } else { 0 };
        let hurried = order.half_bs || matches!(self.trigger, Trigger::Snap | Trigger::Charged);
        let bs = (if hurried { bs / 2 } else { bs }).min(order.bs_at_most.unwrap_or(u8::MAX));
        let rapid =
            self.rapid_fire && arm.is(Ability::RapidFire) && !self.moved && !order.no_rapid_fire;
        let (shots, sustained) = match order.twice {
            // KR-35: rapid fire that is doubled becomes a sustained fire die.
            true if rapid => (1, arm.sustained.max(1)),
            twice => {
                (1 + u8::from(twice || rapid || self.trigger == Trigger::Charged), arm.sustained)
            }
        };
        (bs > 0).then_some(Fire { bs, shots, sustained, picks: order.picks && sustained == 0 })
    }

    /// Each modifier that applies to a weapon at a distance, and is not 0.
    pub fn modifiers<'r>(
        &self,
        rules: &'r Kr,
        arm: &Arm,
        distance: Inches,
        target: Exposure,
    ) -> impl Iterator<Item = Modifier<'r>> + Clone + use<'r> {
        let by = &rules.modifiers;
        let ordered = self.order.map(|order| (&*rules.drills[order].name, self.firing().to_hit));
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
        ];
        let listed = listed
            .into_iter()
            .filter(|(applies, ..)| *applies)
            .map(|(_, name, by)| (name, by.get()));
        self.range_modifier(rules, arm, distance)
            .into_iter()
            .chain(listed)
            .chain(ordered)
            .chain([("special rules", arm.marks.to_hit[usize::from(!self.moved)])])
            .filter(|(_, by)| *by != 0)
    }

    pub(crate) fn range_modifier(
        &self,
        rules: &Kr,
        arm: &Arm,
        distance: Inches,
    ) -> Option<Modifier<'static>> {
        let Reach::Bands { short, long, short_modifier, long_modifier } = arm.reach else {
            return None;
        };
        let (is_short, bonus) = match arm.is(Ability::OwnShortRange) {
            true => (distance <= Inches::whole(short.into()), short_modifier),
            false => {
                (distance < Inches::whole(long.into()).half(), rules.modifiers.short_range.get())
            }
        };
        match is_short {
            true if self.trigger == Trigger::Charged => Some(("short range", bonus.min(0))),
            true => Some(("short range", bonus)),
            false => Some(("long range", long_modifier)),
        }
    }
}
