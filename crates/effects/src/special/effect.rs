//! One thing that a special rule does, and when.

use serde::Deserialize;
use serde_json::Value;

use self::Condition::{Charging, HalfRange, InCover, Melee, Shooting, Stationary};
use crate::{Abilities, Ability, Edition, clause::Written};

/// A number that a rule can add to. It is written `{ strength = 1 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    Strength,
    ToHit,
    Initiative,
    Attacks,
    /// What it adds to its own cover save.
    Cover,
}

impl Number {
    /// A characteristic with something added, which keeps it from 1 to 10.
    pub fn changed(value: u8, by: i8) -> u8 {
        if by == 0 { value } else { value.saturating_add_signed(by).clamp(1, 10) }
    }
}

const NUMBERS: [(&str, Number); 5] = [
    ("strength", Number::Strength),
    ("to_hit", Number::ToHit),
    ("initiative", Number::Initiative),
    ("attacks", Number::Attacks),
    ("cover", Number::Cover),
];
/// The most that one effect adds or takes off.
const MOST: i8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    Shooting,
    Melee,
    /// It shoots, and has not moved.
    Stationary,
    /// It charged in this turn, and has the benefit of that.
    Charging,
    HalfRange,
    /// It is shot at, and has some cover.
    InCover,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Give(Ability),
    Add(Number, i8),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Effect {
    pub(super) action: Action,
    conditions: Vec<Condition>,
}

/// What some effects come to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sum {
    pub abilities: Abilities,
    numbers: [i8; NUMBERS.len()],
}

impl Sum {
    pub fn by(&self, number: Number) -> i8 {
        self.numbers[number as usize]
    }

    /// A characteristic after these effects.
    pub fn change(&self, number: Number, value: u8) -> u8 {
        Number::changed(value, self.by(number))
    }

    pub(super) fn with(mut self, effect: &Effect) -> Self {
        match effect.action {
            Action::Give(ability) => self.abilities = self.abilities.with(ability),
            Action::Add(number, by) => {
                self.numbers[number as usize] = self.by(number).saturating_add(by);
            }
        }
        self
    }
}

impl Effect {
    /// There is none if it depends on a switch that is off.
    pub(super) fn read(written: Written<'_>) -> Result<Option<Self>, String> {
        let Written { verb, value, conditions: words, is_on, until: None } = written else {
            return Err("a special rule's effects take no until".into());
        };
        let (action, mut conditions) = (Action::read(verb, &value)?, Vec::new());
        for word in &words {
            let condition = Condition::deserialize(word).map_err(|it| it.to_string())?;
            if !action.conditions(Edition::Sixth).contains(&condition) {
                return Err(format!("{verb} = {value} can't depend on {word}"));
            }
            conditions.push(condition);
        }
        let effect = Self { action, conditions };
        let for_shots =
            [Shooting, Stationary, HalfRange].iter().any(|it| effect.conditions.contains(it));
        if for_shots && effect.is_only_for_blows() {
            return Err(format!("{verb} = {value} can't be for both a shot and a blow"));
        }
        Ok(is_on.then_some(effect))
    }

    #[inline]
    pub(super) fn holds(&self, now: &[(Condition, bool)]) -> bool {
        self.conditions.iter().all(|condition| now.contains(&(*condition, true)))
    }

    pub(super) fn is_only_for_blows(&self) -> bool {
        self.conditions.iter().any(|condition| matches!(condition, Melee | Charging))
    }

    pub(super) fn always_gives(&self) -> Option<Ability> {
        match self.action {
            Action::Give(ability) if self.conditions.is_empty() => Some(ability),
            Action::Give(_) | Action::Add(..) => None,
        }
    }

    /// Whether an edition's rules act on it.
    pub(super) fn is_played_in(&self, edition: Edition) -> bool {
        let is_known = match self.action {
            Action::Give(ability) => ability.editions().contains(&edition),
            Action::Add(Number::Strength | Number::ToHit, _) => true,
            Action::Add(..) => edition != Edition::Kr,
        };
        is_known && self.conditions.iter().all(|it| self.action.conditions(edition).contains(it))
    }
}

impl Action {
    fn read(verb: &str, value: &Value) -> Result<Self, String> {
        if let Some((_, number)) = NUMBERS.into_iter().find(|(name, _)| *name == verb) {
            let by = i8::deserialize(value).ok().filter(|by| (-MOST..=MOST).contains(by));
            return Ok(Self::Add(number, by.ok_or(format!("{verb} is from -{MOST} to {MOST}"))?));
        }
        let mut abilities = Ability::ALL.iter().filter(|it| it.verb() == verb);
        let words = abilities.clone().map(|it| it.word());
        if let Some(ability) = abilities.find(|it| value == it.word()) {
            return Ok(Self::Give(*ability));
        }
        let verbs = NUMBERS
            .map(|(name, _)| name)
            .into_iter()
            .chain(Ability::ALL.iter().map(|it| it.verb()));
        Err(match nearest(value.as_str().unwrap_or_default(), words) {
            Some(word) => format!("there is no {verb} = {value}; the nearest is \"{word}\""),
            None => format!(
                "there is no effect {verb}; the nearest is {}",
                nearest(verb, verbs).unwrap_or_default()
            ),
        })
    }

    /// What it can depend on in an edition.
    fn conditions(self, edition: Edition) -> &'static [Condition] {
        match (self, edition) {
            (Self::Add(Number::Strength, _), Edition::Kr) => &[Shooting, Melee],
            (Self::Add(Number::ToHit, _), Edition::Kr) => &[Shooting, Stationary],
            (_, Edition::Kr) => &[],
            (Self::Add(Number::Initiative | Number::Attacks, _), _) => &[Melee, Charging],
            (Self::Add(Number::Cover, _), _) => &[InCover],
            (Self::Give(ability), _) if !Ability::OF_ATTACKS.contains(&ability) => &[],
            _ => &[Shooting, Melee, Stationary, Charging, HalfRange],
        }
    }
}

pub(super) fn nearest<'a>(typed: &str, words: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(40).collect();
    words.min_by_key(|word| strsim::osa_distance(&typed, word))
}
