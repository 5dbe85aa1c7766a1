//! A special rule as a rules file gives it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Bearings, Circumstance, Trial};
use crate::{Edition, RuleId, choices};

/// One table of a rules file, which every copy of the rules shares.
pub type RuleDefinitions = Arc<BTreeMap<RuleId, RuleDefinition>>;

#[derive(Deserialize)]
pub(super) struct File {
    pub(super) special_rules: RuleDefinitions,
}

choices! {
    /// Who can have a rule.
    pub enum Holder {
        Unit = "unit", "a unit";
        Gun = "gun", "a gun";
        MeleeWeapon = "melee-weapon", "a weapon for hand-to-hand";
        Gear = "gear", "an item of gear";
        Type = "type", "a type of model";
        Warlord = "warlord", "the Warlord's unit", "A Warlord Trait gives it.";
        Army = "army", "each unit of the Warlord's army", "A Warlord Trait gives it.";
        Enemy = "enemy", "each enemy unit", "A Warlord Trait, or another rule, inflicts it.";
        Marker = "marker", "a marker's holder", "A Mysterious Objective gives it.";
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleDefinition {
    pub(super) name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(super) text: String,
    /// The other names that lists give it. One with a `*` at each end may be part of a longer name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) also: Vec<String>,
    /// With none, a unit, its gear or any weapon can have it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) of: Vec<Holder>,
    /// With none, it is for every edition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) editions: Vec<Edition>,
    /// Whether a whole unit has it if one of its models does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) shared: bool,
    /// What `"N"` stands for in its effects when a list gives no number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) number: Option<i8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    needs: Vec<Circumstance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Trial>,
    /// As they are written, since they may name settings that are changed later.
    #[serde(default)]
    effects: Vec<Map<String, Value>>,
    /// When there is more to it, which the players apply.
    #[serde(default, skip_serializing_if = "Bearings::is_empty")]
    remind: Bearings,
    #[serde(rename = "4th", skip_serializing_if = "Option::is_none")]
    fourth: Option<Workings>,
    #[serde(rename = "6th", skip_serializing_if = "Option::is_none")]
    sixth: Option<Workings>,
    #[serde(rename = "41kr", skip_serializing_if = "Option::is_none")]
    kr: Option<Workings>,
}

/// What a rule does. An edition's table takes the place of all four of the rule's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Workings {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    needs: Vec<Circumstance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<Trial>,
    #[serde(default)]
    effects: Vec<Map<String, Value>>,
    #[serde(default, skip_serializing_if = "Bearings::is_empty")]
    remind: Bearings,
}

/// What a rule does in one edition.
#[derive(Clone, Copy)]
pub(super) struct InEdition<'a> {
    pub(super) needs: &'a [Circumstance],
    pub(super) test: Option<Trial>,
    pub(super) effects: &'a [Map<String, Value>],
    pub(super) remind: Bearings,
}

impl fmt::Debug for RuleDefinition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl RuleDefinition {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it still has the words of a built-in rule that it has changed.
    pub(super) fn has_stale_text(&self, id: RuleId) -> bool {
        let is_stale = |old: &Self| old.text == self.text && old != self;
        !self.text.is_empty() && super::SpecialRules::as_written().get(&id).is_some_and(is_stale)
    }

    pub(super) fn is_for(&self, edition: Edition) -> bool {
        self.editions.is_empty() || self.editions.contains(&edition)
    }

    pub(super) fn in_edition(&self, edition: Edition) -> InEdition<'_> {
        match [&self.fourth, &self.sixth, &self.kr][edition as usize] {
            Some(Workings { needs, test, effects, remind }) => {
                InEdition { needs, test: *test, effects, remind: *remind }
            }
            None => {
                let Self { needs, test, effects, remind, .. } = self;
                InEdition { needs, test: *test, effects, remind: *remind }
            }
        }
    }
}
