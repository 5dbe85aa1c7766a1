//! One thing that a special rule does, and when.

use serde::Deserialize;
use serde_json::Value;

use super::{Bearing, Bearings, Condition, Conditions, Duration, Number, Sum, Topic};
use crate::clause::Written;
use crate::edition::{EVERY, LATER};
use crate::{Ability, Edition, RuleId, Takes, Term, nearest};

/// An effect, apart from its number, its rule and its conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Give(Ability),
    Set(Number),
    Grant,
    Inflict,
}

impl Action {
    /// The whole vocabulary of special rules.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let numbers = Number::ALL.iter().copied().map(Self::Set);
        numbers
            .chain(Ability::ALL.iter().copied().map(Self::Give))
            .chain([Self::Grant, Self::Inflict])
    }

    pub fn term(self) -> Term {
        match self {
            Self::Give(ability) => ability.term(),
            Self::Set(number) => number.term(),
            Self::Grant => Term { verb: "grant", takes: Takes::Rule, says: "has {}" },
            Self::Inflict => {
                Term { verb: "inflict", takes: Takes::Rule, says: "leaves the enemy {}" }
            }
        }
    }

    pub fn topic(self) -> Topic {
        match self {
            Self::Give(ability) => ability.topic(),
            Self::Set(number) => number.topic(),
            Self::Grant => Topic::Other,
            Self::Inflict => Topic::Affliction,
        }
    }

    /// The editions whose rules act on it.
    pub fn editions(self) -> &'static [Edition] {
        match self {
            Self::Give(ability) => ability.editions(),
            Self::Set(number) => number.editions(),
            Self::Grant => EVERY,
            Self::Inflict => LATER,
        }
    }

    /// What it can depend on in an edition.
    pub fn conditions(self, edition: Edition) -> Conditions {
        use Condition::{AsStrong, SixToWound, UnsavedWound};
        let usual = self.topic().conditions();
        match self {
            // 41kR has no roll to hit in hand-to-hand.
            Self::Set(Number::ToHit) if edition == Edition::Kr => usual & Conditions::OF_KR_SHOTS,
            _ if edition == Edition::Kr => usual & Conditions::OF_KR,
            // Only a model that has charged makes them.
            Self::Set(Number::ImpactHits) => Conditions::NONE,
            Self::Set(Number::ExtraHits) => usual.with(UnsavedWound),
            Self::Set(Number::Ap) | Self::Give(Ability::IgnoresArmour | Ability::InstantDeath) => {
                usual.with(SixToWound)
            }
            Self::Set(Number::ToWound | Number::WoundsOn)
            | Self::Give(Ability::RerollsWounds | Ability::RerollsWoundOnes) => {
                usual.with(AsStrong)
            }
            _ => usual,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Effect {
    pub(super) action: Action,
    /// Its number, if it takes one.
    pub(super) number: i8,
    /// The rule that it grants or inflicts.
    pub(super) rule: Option<RuleId>,
    pub(super) lasts: Duration,
    pub(super) when: Conditions,
    pub(super) unless: Conditions,
}

impl Effect {
    /// There is none if it depends on a switch that is off.
    pub(super) fn read(written: Written<'_>) -> Result<Option<Self>, String> {
        let Written { verb, value, conditions, unless, is_on, until } = written;
        let (action, number) = Term::find(Action::all().map(|it| (it, it.term())), verb, &value)?;
        let read = |words: &[Value]| {
            words.iter().try_fold(Conditions::NONE, |all, word| match condition(word)? {
                it if action.conditions(Edition::Sixth).has(it) => Ok(all.with(it)),
                _ => Err(format!("{verb} = {value} can't depend on {word}")),
            })
        };
        let (when, unless) = (read(&conditions)?, read(&unless)?);
        if unless.iter().any(Condition::is_a_moment) {
            return Err("a roll or its result can be in an if, but not in an unless".into());
        }
        if when.iter().filter(|it| it.is_a_moment()).count() > 1 {
            return Err(format!("{verb} can follow only one roll or result"));
        }
        if action == Action::Inflict && !when.has_any(Conditions::TRIGGERS) {
            return Err("inflict needs an if with in-contact, hit, wound or unsaved-wound".into());
        }
        let lasts = match until {
            Some(_) if action != Action::Inflict || when.has(Condition::InContact) => {
                return Err("only what is inflicted by a hit or a wound takes an until".into());
            }
            Some(until) => Duration::deserialize(until).map_err(|it| it.to_string())?,
            None if when.has(Condition::InContact) => Duration::Round,
            None => Duration::NextTurn,
        };
        let names_a_rule = value.as_str().filter(|_| action.term().takes == Takes::Rule);
        let rule = names_a_rule.map(|id| id.replace('+', "").parse()).transpose()?;
        Ok(is_on.then_some(Self { action, number, rule, lasts, when, unless }))
    }

    pub(super) fn holds(&self, now: Conditions) -> bool {
        now.has_all(self.when) && !now.has_any(self.unless)
    }

    pub(super) fn add_to(&self, sum: &mut Sum) {
        match self.action {
            Action::Give(ability) => sum.abilities = sum.abilities.with(ability),
            Action::Set(number) => sum.add(number, self.number),
            Action::Grant | Action::Inflict => {}
        }
    }

    pub(super) fn is_unconditional(&self) -> bool {
        self.when | self.unless == Conditions::NONE
    }

    pub(super) fn always_gives(&self) -> Option<Ability> {
        match self.action {
            Action::Give(ability) if self.is_unconditional() => Some(ability),
            _ => None,
        }
    }

    /// Whether an edition's rules act on it.
    pub(super) fn is_played_in(&self, edition: Edition) -> bool {
        self.action.editions().contains(&edition)
            && self.action.conditions(edition).has_all(self.when | self.unless)
    }

    /// The times at which it could matter.
    pub(super) fn bearings(&self) -> Bearings {
        let no_shots = self.when.is_of_blows() || self.unless.has(Condition::Shooting);
        let no_blows = self.when.is_of_shots() || self.unless.has(Condition::Melee);
        let could = |bearing: &Bearing| match bearing {
            Bearing::Shooting | Bearing::BeingShot => !no_shots,
            Bearing::Melee => !no_blows,
            Bearing::Morale | Bearing::Other => true,
        };
        self.action.topic().bearings().iter().filter(could).collect()
    }

    /// Why it could never do anything, if it could not.
    pub(super) fn futility(&self) -> Option<&'static str> {
        if matches!(self.action, Action::Set(number) if number.is_idle_at(self.number)) {
            Some("adds 0")
        } else if self.when.has_any(self.unless)
            || self.when.conflict()
            || self.bearings().is_empty()
        {
            Some("has conditions that can't all hold")
        } else {
            None
        }
    }
}

fn condition(word: &Value) -> Result<Condition, String> {
    Condition::deserialize(word).map_err(|_| {
        let near = nearest(word.as_str().unwrap_or_default(), Condition::ALL.map(Condition::key));
        format!("there is no condition {word}; the nearest is \"{}\"", near.unwrap_or_default())
    })
}
