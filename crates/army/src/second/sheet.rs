//! A whole unit, and whether it can fight.

use crate::Reminder;

use std::cmp::Reverse;

use effects::{Ability, Bonuses, Edition, Held, InForce, RuleSet, SpecialRules};
use serde::{Deserialize, Serialize};

use super::{
    Arm, Effect, Power, Psyker, Quality, Reach, Trooper, Vehicle, dealing,
    findings::{Findings, Gap},
    special,
    trooper::Body,
    values::is_nothing,
};
use crate::{Unit, question::ask};

/// A unit that is ready to fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    pub quality: Quality,
    /// Another quality that it has at times, and when: "out of synapse range".
    pub other_quality: Option<(Quality, String)>,
    /// One for each miniature, with the leader first and the rank and file last. Never empty.
    pub models: Vec<Trooper>,
    pub weapons: Vec<Arm>,
    pub specials: Held,
    /// For a unit with Ambush, the terrain that it may lie in.
    pub ambush_in: Option<String>,
    /// What a model needs to resist an enemy power, if its entry improves on 6+.
    pub resists_on: Option<u8>,
    pub vehicle: Option<Vehicle>,
    /// Whatever it has that the rules don't model, a sentence each.
    pub reminders: Vec<String>,
    /// The special rules among those, each with when it matters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unplayed: Vec<Reminder>,
}

impl Sheet {
    /// The most models in a unit.
    pub const MOST_MODELS: u32 = 100;
    /// The most weapons on one model.
    pub const MOST_WEAPONS: usize = 8;

    /// The unit as the rules play it, or every reason why it can't fight, a sentence each.
    ///
    /// An Independent Character is Elite whatever its entry says (KR-21). A vehicle or monster
    /// without a quality is a Soldier.
    pub fn read(unit: &Unit, rules: &SpecialRules) -> Result<Self, Vec<String>> {
        Self::as_listed(unit, rules).map(Self::improved)
    }

    /// A sheet [`Self::as_listed`], with what its rules always do to its profiles.
    pub fn improved(mut self) -> Self {
        self.improve(|held| held.lasting);
        self
    }

    /// A sheet as it was read, with what its rules do only as things stand.
    pub fn in_force(&self, rules: &SpecialRules, now: &InForce) -> Self {
        let mut sheet = self.clone();
        sheet.resolve_in(rules, now);
        sheet.improve(|held| held.bonuses.beyond(held.lasting));
        sheet
    }

    fn improve(&mut self, by: impl Fn(&Held) -> Bonuses) {
        for model in &mut self.models {
            model.improve(by(&self.specials));
            // A weapon's skill and attacks count only while it is used.
            for arm in model.weapons.clone() {
                model.improve(Bonuses {
                    ws: 0,
                    bs: 0,
                    initiative: 0,
                    attacks: 0,
                    ..by(&self.weapons[arm].marks)
                });
            }
        }
    }

    /// As [`Self::read`], but with the profiles of the list, before its special rules change them.
    pub fn as_listed(unit: &Unit, rules: &SpecialRules) -> Result<Self, Vec<String>> {
        let (sheet, Findings { gaps, flags, reminders, unplayed }) = examine(unit, rules);
        match sheet {
            Some(mut sheet) if gaps.is_empty() => {
                sheet.resolve(rules);
                Ok(Self { reminders: [flags, reminders].concat(), unplayed, ..sheet })
            }
            _ => Err(gaps.iter().map(Gap::reason).collect()),
        }
    }

    /// Works out what its special rules do. A sheet that was stored has only their ids.
    pub fn resolve(&mut self, rules: &SpecialRules) {
        self.resolve_in(rules, &InForce::NOTHING);
    }

    fn resolve_in(&mut self, rules: &SpecialRules, now: &InForce) {
        self.specials.resolve(rules, None, now);
        for arm in &mut self.weapons {
            arm.marks.resolve(rules, Some(&self.specials), now);
            self.specials.varies |= arm.marks.varies;
        }
        let psykers = self.models.iter_mut().filter_map(|model| model.psyker.as_mut());
        for power in psykers.flat_map(|psyker| &mut psyker.powers) {
            if let Effect::Attack { arm, .. } = &mut power.effect {
                arm.marks.resolve(rules, None, now);
                self.specials.varies |= arm.marks.varies;
            }
        }
    }

    /// Whether any rule of its own, its weapons' or its powers' waits on a condition, a need or a test.
    #[inline]
    pub fn varies(&self) -> bool {
        self.specials.varies
    }

    /// Its own rules, and those of some of its weapons, by position.
    pub fn rules(&self, rules: &SpecialRules, in_use: impl Fn(usize, &Arm) -> bool) -> RuleSet {
        let arms = self.weapons.iter().enumerate().filter(|(position, arm)| in_use(*position, arm));
        arms.fold(self.specials.set(rules), |all, (_, arm)| all | arm.marks.set(rules))
    }

    #[inline]
    pub fn has(&self, ability: Ability) -> bool {
        self.specials.has(ability)
    }

    /// KR-43: whether it is a monster, or a walker such as a Dreadnought.
    pub fn is_monstrous(&self) -> bool {
        let walks = self.vehicle.as_ref().is_some_and(|vehicle| vehicle.speeds.is_none());
        self.has(Ability::Monstrous) || (walks && !self.has(Ability::Bike))
    }

    pub fn height(&self) -> Height {
        if self.has(Ability::Monstrous) || (self.vehicle.is_some() && !self.has(Ability::Bike)) {
            Height::Towering
        } else if self.has(Ability::Tall) {
            Height::Tall
        } else if self.has(Ability::Short) {
            Height::Short
        } else {
            Height::Usual
        }
    }
}

/// KR-12: a model may shoot over friends who are of a lesser height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Height {
    Short,
    Usual,
    Tall,
    /// KR-18: a large target.
    Towering,
}

impl Unit {
    /// Whether it can't fight in 41kR until it is given a quality.
    pub fn lacks_quality(&self) -> bool {
        quality(self, &self.specials(SpecialRules::built_in(Edition::Kr))).is_none()
    }
}

/// A sentence for each weapon or power of the unit that the rules don't fully model, whether or
/// not the unit can fight yet. These are among its [`Sheet::reminders`].
pub fn unmodelled(unit: &Unit) -> Vec<String> {
    examine(unit, SpecialRules::built_in(Edition::Kr)).1.flags
}

/// What to ask the unit's owner so that it can fight.
pub(crate) fn questions(unit: &Unit, faction: Option<&str>) -> Vec<String> {
    let question = |gap| match gap {
        Gap::Value { column, owner, text, wanted } => {
            format!("{} It needs {wanted}.", ask(column, &owner, &text))
        }
        Gap::StatLine(model) => format!("What is the stat line of {model}? The list gives none."),
        Gap::Quality(name) => format!(
            "What is the quality of {name}? 41kR's examples suggest {}.",
            Quality::suggested(unit, faction)
        ),
        Gap::Other(sentence) => sentence,
    };
    examine(unit, SpecialRules::built_in(Edition::Kr)).1.gaps.into_iter().map(question).collect()
}

/// The sheet, without its reminders. It is sound only if no gap was found.
fn examine(unit: &Unit, rules: &SpecialRules) -> (Option<Sheet>, Findings) {
    let mut findings = Findings::default();
    let (name, mut specials) = (unit.name.clone(), unit.specials(rules));
    special::guess_height(unit, rules, &mut specials, &mut findings);
    let vehicle = Vehicle::read(unit, &mut findings);
    let mut models = troopers(unit, rules, &mut findings);
    let weapons = match models.as_mut_slice() {
        [] => Vec::new(),
        models => dealing::deal(&unit.weapons, models, rules, &mut findings),
    };
    if specials.has(Ability::RapidFire) && !weapons.iter().any(|arm| arm.is(Ability::RapidFire)) {
        findings.remind("It has Rapid Fire, but none of its weapons is marked rapid fire");
    }
    special::remind_of_the_rest(unit, rules, &mut findings);
    let Some(quality) = quality(unit, &specials) else {
        findings.gap(Gap::Quality(name));
        return (None, findings);
    };
    let other_quality = unit.other_quality.clone().filter(|_| !specials.has(Ability::Independent));
    let sheet = Sheet {
        name,
        quality,
        other_quality: other_quality.map(|other| (other.quality, other.when)),
        models,
        weapons,
        specials,
        ambush_in: special::ambush_in(unit),
        resists_on: special::resists_on(unit),
        vehicle,
        reminders: Vec::new(),
        unplayed: Vec::new(),
    };
    (Some(sheet), findings)
}

fn quality(unit: &Unit, specials: &Held) -> Option<Quality> {
    if specials.has(Ability::Independent) {
        return Some(Quality::Elite);
    }
    let needs_none = unit.is_vehicle() || specials.has(Ability::Monstrous);
    unit.quality.or(needs_none.then_some(Quality::Soldier))
}

/// One unarmed trooper for each miniature: the largest group last, and the rest by Leadership.
fn troopers(unit: &Unit, rules: &SpecialRules, findings: &mut Findings) -> Vec<Trooper> {
    let shoots = |weapon| {
        Arm::read(weapon, 1, rules, &mut Findings::default())
            .is_some_and(|arm| arm.reach != Reach::HandToHand)
    };
    let body = match unit.is_vehicle() {
        true => Body::Vehicle {
            walks: is_nothing(&unit.speeds),
            shoots: unit.weapons.iter().any(shoots),
        },
        false => Body::Living,
    };
    let powers = Power::all_of(unit, rules, findings);
    let mut groups = Vec::new();
    for model in unit.models.iter().filter(|model| model.count > 0) {
        let psyker = Psyker::read(unit, model, &powers, findings);
        groups.push((Trooper { psyker, ..Trooper::read(model, body, findings) }, model.count));
    }

    let (name, count, most) = (&unit.name, unit.model_count(), Sheet::MOST_MODELS);
    if count == 0 {
        findings.gap(Gap::Other(format!("{name} has no models.")));
    } else if count > most {
        findings.gap(Gap::Other(format!("{name} has {count} models; the limit is {most}.")));
        return Vec::new();
    }
    let largest = groups.iter().map(|(_, count)| *count).filter(|count| *count > 1).max();
    groups.sort_by_key(|(model, count)| (Some(*count) == largest, Reverse(model.stats.ld), *count));
    groups.into_iter().flat_map(|(model, count)| vec![model; count.into()]).collect()
}
