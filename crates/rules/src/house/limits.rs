//! A club's limits on armies, such as those of Combat Patrol.

use std::collections::BTreeMap;
use std::sync::Arc;

use army::{Card, Category, Force, Model, Points, Roster, SpecialRule, Stat, Unit};
use effects::{RuleId, check_wording};
use serde::{Deserialize, Serialize};

use super::{Chart, HouseRules, Within};
use crate::{Edition, words};

pub(super) const MOST_LIMITS: usize = 12;
const MOST_BANS: usize = 40;

pub type LimitDefinitions = Arc<BTreeMap<RuleId, Limit>>;

/// Every army in a game must keep to each limit that the rules define for its edition.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub name: String,
    /// With none, it is for every edition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    editions: Vec<Edition>,
    /// The most that a Main Force may cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<u32>,
    /// The least and the most cards of each slot in a Main Force.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    slots: Chart,
    /// The most Wounds of a model, and the most models in a unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    most_wounds: Option<Within<1, 30>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    most_models: Option<Within<1, 200>>,
    /// The most that a vehicle's front, side and rear armour may add up to.
    #[serde(skip_serializing_if = "Option::is_none")]
    most_armour: Option<Within<1, 99>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_save: Option<Within<2, 7>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_invulnerable: Option<Within<2, 7>>,
    /// The names of units, types of model, weapons, kinds of weapon, gear and rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ban: Vec<String>,
}

impl HouseRules {
    pub fn limits_in(&self, edition: Edition) -> impl Iterator<Item = &Limit> + Clone {
        self.limits
            .values()
            .filter(move |it| it.editions.is_empty() || it.editions.contains(&edition))
    }

    /// A fault is given as the end of a sentence.
    pub(super) fn check_limits(&self) -> Result<(), String> {
        if self.limits.len() > MOST_LIMITS {
            return Err(format!("there are at most {MOST_LIMITS} limits on armies"));
        }
        for Limit { name, points, ban, .. } in self.limits.values() {
            check_wording(name, "", "")?;
            if points.is_some_and(|points| {
                points == 0 || Points::whole(points) > Points::whole(Points::LIMIT)
            }) {
                return Err(format!("its `points` are from 1 to {}", Points::LIMIT));
            }
            if ban.len() > MOST_BANS || ban.iter().any(|name| check_wording(name, "", "").is_err())
            {
                return Err(format!("its `ban` is a list of at most {MOST_BANS} short names"));
            }
        }
        Ok(())
    }
}

impl Limit {
    /// What it asks, in whole sentences.
    pub fn sentences(&self) -> String {
        let slot = |(slot, span): (&Category, &super::Span)| {
            format!("{} to {} {}", span.least, span.most, slot)
        };
        let has: Vec<_> = self
            .points
            .map(|it| format!("at most {it} points"))
            .into_iter()
            .chain(self.slots.iter().map(slot))
            .collect();
        let bars = [
            self.most_wounds
                .map(|it| format!("models with more than {}", words::count(it.get(), "Wound"))),
            self.most_models
                .map(|it| format!("units of more than {}", words::count(it.get(), "model"))),
            self.best_save.map(|it| format!("armour saves better than {}+", it.get())),
            self.best_invulnerable
                .map(|it| format!("invulnerable saves better than {}+", it.get())),
            self.most_armour
                .map(|it| format!("vehicles whose armour adds up to more than {}", it.get())),
        ];
        let bars: Vec<_> = bars.into_iter().flatten().chain(self.ban.iter().cloned()).collect();
        let sentences = [("An army has", has), ("It bars", bars)]
            .into_iter()
            .filter(|(_, parts)| !parts.is_empty());
        let sentences: Vec<_> =
            sentences.map(|(start, parts)| format!("{start} {}.", words::list(parts))).collect();
        if sentences.is_empty() { "It limits nothing.".into() } else { sentences.join(" ") }
    }

    pub(super) fn is_empty(&self) -> bool {
        *self
            == Self { name: self.name.clone(), editions: self.editions.clone(), ..Self::default() }
    }

    /// A sentence for each way in which a list breaks it.
    pub fn problems(&self, roster: &Roster, house: &HouseRules) -> Vec<String> {
        let (name, total) = (&self.name, roster.total(Force::Main));
        let over = self.points.filter(|most| total > Points::whole(*most));
        let over =
            over.map(|most| format!("{name} allows {most} points, and the list has {total}."));
        let slots = self.slots.iter().filter_map(|(slot, span)| {
            let count = roster
                .force(Force::Main)
                .filter(|it| it.category.standard_counterpart() == slot)
                .count();
            let (least, most) = (span.least, span.most);
            (!(least..=most).contains(&count)).then(|| {
                format!("{name} takes {least} to {most} {slot}, and the list has {count}.")
            })
        });
        let barred = roster.cards.iter().filter_map(|card| {
            Some(format!("{name} bars {}: {}.", card.name, self.bar(card, house)?))
        });
        over.into_iter().chain(slots).chain(barred).collect()
    }

    /// Whether some cards take no more of any slot than it allows.
    pub(crate) fn has_room_for<'c>(&self, cards: impl Iterator<Item = &'c Card> + Clone) -> bool {
        let count =
            |slot| cards.clone().filter(|it| it.category.standard_counterpart() == slot).count();
        self.slots.iter().all(|(slot, span)| count(slot) <= span.most)
    }

    /// Why a card may not be taken, if it may not.
    pub(crate) fn bar(&self, card: &Card, house: &HouseRules) -> Option<String> {
        let is_named = |ban: &&String| {
            names(&card.name, ban) || card.all_units().any(|it| has(it, ban, house))
        };
        let banned = self.ban.iter().find(is_named).map(|ban| format!("{ban} is not allowed"));
        banned.or_else(|| card.all_units().find_map(|unit| self.bar_unit(unit)))
    }

    fn bar_unit(&self, unit: &Unit) -> Option<String> {
        let is_large = self.most_models.is_some_and(|most| unit.model_count() > most.get().into());
        let large = is_large.then(|| format!("{} has {} models", unit.name, unit.model_count()));
        large.or_else(|| {
            unit.models.iter().filter(|it| it.count > 0).find_map(|it| self.bar_model(it))
        })
    }

    fn bar_model(&self, model: &Model) -> Option<String> {
        let (number, saves) = (|stat| model.stats.number(stat).value(), model.stats.saves());
        let armour = [Stat::Front, Stat::Side, Stat::Rear]
            .into_iter()
            .filter_map(number)
            .fold(0, u8::saturating_add);
        let above = |value: Option<u8>, most: Option<u8>| {
            value.filter(|it| most.is_some_and(|most| *it > most))
        };
        let better = |save: Option<u8>, best: Option<Within<2, 7>>| {
            save.filter(|it| best.is_some_and(|best| *it < best.get()))
        };
        let bars = [
            above(number(Stat::W), self.most_wounds.map(Within::get))
                .map(|it| format!("{it} Wounds")),
            above(Some(armour), self.most_armour.map(Within::get))
                .map(|it| format!("armour of {it} in all")),
            better(saves.armour.value(), self.best_save).map(|it| format!("a {it}+ save")),
            better(saves.invulnerable.value(), self.best_invulnerable)
                .map(|it| format!("a {it}+ invulnerable save")),
        ];
        bars.into_iter().flatten().next().map(|what| format!("{} has {what}", model.name))
    }
}

/// Whether some text has a name in it as whole words, in any letter case, or in the plural.
fn names(text: &str, name: &str) -> bool {
    let words = |text: &str| {
        let lower = text.to_lowercase();
        let words = lower.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        words.map(|word| format!(" {} ", word.trim_end_matches('s'))).collect::<String>()
    };
    !words(name).is_empty() && words(text).contains(&words(name))
}

/// Whether a unit has something of this name, or by another name for the same rule.
fn has(unit: &Unit, name: &str, house: &HouseRules) -> bool {
    let models = unit.models.iter().flat_map(|it| [&it.name, &it.kind]);
    let weapons = unit.weapons.iter().flat_map(|it| [&it.name, &it.kind, &it.special]);
    let rules = unit.rules.iter().map(|SpecialRule { name, .. }| name);
    let mut texts =
        [&unit.name].into_iter().chain(models).chain(weapons).chain(&unit.gear).chain(rules);
    let known = RuleId::from_name(name).and_then(|id| house.kr.special_rules.get(&id));
    let all_names =
        || known.into_iter().flat_map(|rule| rule.names().iter().map(String::as_str)).chain([name]);
    texts.any(|text| all_names().any(|name| names(text, name)))
}
