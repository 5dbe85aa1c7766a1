//! A special rule as a rules file gives it, and how that is checked.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Effect, Rule, RuleSet, SpecialRules, effect::nearest};
use crate::{Edition, RuleId, clause::Written, definition::check_wording};

const MOST_EFFECTS: usize = 12;
const MOST_NAMES: usize = 12;

/// One table of a rules file, which every copy of the rules shares.
pub type RuleDefinitions = Arc<BTreeMap<RuleId, RuleDefinition>>;

#[derive(Deserialize)]
pub(super) struct File {
    pub(super) special_rules: RuleDefinitions,
}

/// Where a list can name a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Holder {
    Unit,
    Gun,
    MeleeWeapon,
    /// In 41kR, among a unit's gear, and as a model's type.
    Gear,
    Type,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleDefinition {
    name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    /// The other names that lists give it. One with a `*` at each end may be part of a longer name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    also: Vec<String>,
    /// With none, a unit or any weapon can have it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    of: Vec<Holder>,
    /// With none, it is for every edition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    editions: Vec<Edition>,
    /// As they are written, since they may name settings that are changed later.
    effects: Vec<Map<String, Value>>,
    /// Whether there is more to it, which the players apply.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    remind: bool,
    #[serde(rename = "4th", skip_serializing_if = "Option::is_none")]
    fourth: Option<InEdition>,
    #[serde(rename = "6th", skip_serializing_if = "Option::is_none")]
    sixth: Option<InEdition>,
    #[serde(rename = "41kr", skip_serializing_if = "Option::is_none")]
    kr: Option<InEdition>,
}

/// What takes the place of a rule's own `effects` and `remind` in one edition.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct InEdition {
    effects: Vec<Map<String, Value>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    remind: bool,
}

pub(super) fn resolve(
    definitions: &RuleDefinitions,
    settings: &Value,
) -> Result<[SpecialRules; 3], String> {
    if definitions.len() > RuleSet::MOST_RULES {
        return Err(format!("there are at most {} special rules", RuleSet::MOST_RULES));
    }
    for RuleDefinition { name, text, also, .. } in definitions.values() {
        if also.len() > MOST_NAMES {
            return Err(format!("it has at most {MOST_NAMES} other names"));
        }
        check_wording(name, "", text)?;
        also.iter().try_for_each(|name| check_wording(name.trim_matches('*'), "", ""))?;
    }
    let [fourth, sixth, kr] =
        Edition::ALL.map(|edition| in_edition(definitions, edition, settings));
    Ok([fourth?, sixth?, kr?])
}

fn in_edition(
    definitions: &RuleDefinitions,
    edition: Edition,
    settings: &Value,
) -> Result<SpecialRules, String> {
    let (mut rules, mut grants) = (Vec::new(), Vec::new());
    for (id, it) in definitions.iter() {
        if it.editions.is_empty() || it.editions.contains(&edition) {
            let (mut rule, granted) = it.read(*id, edition, settings)?;
            rule.set = rule.own_set(rules.len());
            grants.extend(granted.into_iter().map(|granted| (rules.len(), granted)));
            rules.push(rule);
        }
    }
    let mut links = Vec::new();
    for (by, id) in grants {
        match rules.iter().position(|rule| *rule.id == *id) {
            Some(granted) => links.push((by, granted)),
            None if definitions.keys().any(|known| **known == *id) => {
                rules[by].needs_a_reminder = true;
            }
            None => {
                let near = nearest(id, definitions.keys().map(|id| &**id)).unwrap_or_default();
                return Err(format!("there is no rule {id:?} to grant; the nearest is \"{near}\""));
            }
        }
    }
    // A rule is passed on once it has all that it grants itself.
    while let Some(&(first, _)) = links.first() {
        let mut is_waiting = vec![false; rules.len()];
        links.iter().for_each(|(by, _)| is_waiting[*by] = true);
        let ready: Vec<_> = links.extract_if(.., |(_, granted)| !is_waiting[*granted]).collect();
        if ready.is_empty() {
            return Err(format!(
                "{} leads to rules that grant each other for ever",
                rules[first].id
            ));
        }
        for (by, granted) in ready {
            // It is kept by name, to show that what it grants is not the weapon's in a model's hands.
            let is_a_weapons =
                [Holder::Gun, Holder::MeleeWeapon].map(|it| rules[granted].is_for(it));
            let itself =
                RuleSet::new(is_a_weapons.contains(&true).then_some(by), Default::default());
            rules[by].set = rules[by].set | rules[granted].set | itself;
            rules[by].needs_a_reminder |= rules[granted].needs_a_reminder;
        }
    }
    Ok(SpecialRules(rules.into()))
}

impl RuleDefinition {
    /// The rule in one edition, and the ids of those that it grants.
    fn read(
        &self,
        id: RuleId,
        edition: Edition,
        settings: &Value,
    ) -> Result<(Rule, Vec<&str>), String> {
        let own = [&self.fourth, &self.sixth, &self.kr][edition as usize].as_ref();
        let (written, remind) =
            own.map_or((&self.effects, self.remind), |it| (&it.effects, it.remind));
        if written.len() > MOST_EFFECTS {
            return Err(format!("it has at most {MOST_EFFECTS} effects"));
        }
        let (mut effects, mut grants) = (Vec::new(), Vec::new());
        for effect in written {
            match effect.get("grant").map(Value::as_str) {
                Some(Some(id)) if effect.len() == 1 => grants.push(id),
                Some(_) => return Err("grant takes the id of one rule, and no conditions".into()),
                None => effects.extend(Effect::read(Written::read(effect, settings)?)?),
            }
        }
        let unplayed = effects.extract_if(.., |effect| !effect.is_played_in(edition)).count();
        let anything = [Holder::Unit, Holder::Gun, Holder::MeleeWeapon];
        let rule = Rule {
            id,
            names: [&self.name].into_iter().chain(&self.also).cloned().collect(),
            holders: if self.of.is_empty() { anything.into() } else { self.of.clone() },
            needs_a_reminder: remind || unplayed > 0,
            effects,
            set: RuleSet::default(),
        };
        Ok((rule, grants))
    }
}
