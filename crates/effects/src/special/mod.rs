//! The special rules of one edition, checked and ready to play.

mod definition;
mod effect;
mod set;

use std::sync::{Arc, LazyLock};

pub use definition::{Holder, RuleDefinitions};
use effect::{Action, Effect};
pub use effect::{Condition, Number, Sum};
use serde_json::Value;
pub use set::{Held, RuleSet};

use crate::{Abilities, Ability, Edition, RuleId};

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub id: RuleId,
    /// The names that lists give it, its usual one first.
    pub names: Vec<String>,
    holders: Vec<Holder>,
    /// Whether the players must apply some of it themselves.
    pub needs_a_reminder: bool,
    effects: Vec<Effect>,
    /// What having it comes to, with the rules that it grants.
    pub set: RuleSet,
}

/// In order of their ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpecialRules(Arc<[Rule]>);

#[expect(clippy::expect_used, reason = "the preset is compiled in, and every test reads it")]
static AS_WRITTEN: LazyLock<(RuleDefinitions, [SpecialRules; 3])> = LazyLock::new(|| {
    let file: definition::File = toml::from_str(SpecialRules::PRESET).expect("the preset is TOML");
    let resolved = definition::resolve(&file.special_rules, &Value::Null).expect("it is valid");
    (file.special_rules, resolved)
});

impl SpecialRules {
    pub const PRESET: &str = include_str!("../../presets/special-rules.toml");

    pub fn as_written() -> RuleDefinitions {
        AS_WRITTEN.0.clone()
    }

    /// For what is read outside a game, and so under no house rules.
    pub fn built_in(edition: Edition) -> &'static Self {
        &AS_WRITTEN.1[edition as usize]
    }

    /// The rules of each of [`Edition::ALL`]. With no definitions, they are the built-in ones.
    /// `settings` is the JSON of all the house rules. A fault is given as the end of a sentence.
    pub fn resolve(
        definitions: &mut RuleDefinitions,
        settings: &Value,
    ) -> Result<[Self; 3], String> {
        let (built_in, resolved) = &*AS_WRITTEN;
        if definitions.is_empty() || definitions == built_in {
            // Most games change none of them, and so can all share one copy.
            *definitions = built_in.clone();
            return Ok(resolved.clone());
        }
        match definitions.keys().find(|id| !built_in.contains_key(id) && is_a_word(id)) {
            Some(id) => Err(format!("{id} is already a word of a stat line")),
            None => definition::resolve(definitions, settings),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.0.iter()
    }

    pub fn get(&self, id: &str) -> Option<&Rule> {
        self.0.binary_search_by(|rule| (*rule.id).cmp(id)).ok().map(|position| &self.0[position])
    }

    /// What having a rule comes to, which is nothing if this edition lacks it.
    pub fn set(&self, id: &str) -> RuleSet {
        self.get(id).map(|rule| rule.set).unwrap_or_default()
    }

    /// The rules in a set.
    #[inline]
    pub fn of(&self, set: RuleSet) -> impl Iterator<Item = &Rule> {
        set.positions().filter_map(|position| self.0.get(position))
    }

    /// A set with all of its kinds, but only the rules that are `wanted` and those that they grant.
    pub fn keep(&self, set: RuleSet, wanted: impl Fn(&Rule) -> bool) -> RuleSet {
        let kinds = set.abilities().iter().filter(|ability| ability.is_a_kind());
        let kept = self.of(set).filter(|rule| wanted(rule));
        kept.fold(kinds.collect(), |all: RuleSet, rule| all | rule.set)
    }

    /// What some rules do when just these conditions hold.
    #[inline]
    pub fn sum(&self, set: RuleSet, now: &[(Condition, bool)]) -> Sum {
        let effects = self.of(set).flat_map(|rule| &rule.effects);
        effects.filter(|effect| effect.holds(now)).fold(Sum::default(), Sum::with)
    }
}

/// Whether a stat line has another use for a word, as it has for `sv`, `s4` and `walker`.
fn is_a_word(id: &str) -> bool {
    const LABELS: &str = "m ws bs s t baset front side rear w hp i a ld sv inv fnp ap charges chargeap \
        shots salvo guns mod dam pen blow score sustained sf covers base blastsv blastinv no-save \
        save on";
    LABELS.split(' ').chain(Ability::kinds().map(Ability::word)).any(|word| word == id)
        || (!id.contains('-') && id.contains(|it: char| it.is_ascii_digit()))
}

impl Rule {
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    pub fn is_for(&self, holder: Holder) -> bool {
        self.holders.contains(&holder)
    }

    /// Whether it gives one of some abilities or changes one of some numbers, other than only in
    /// hand-to-hand.
    pub fn bears_on_shots(&self, abilities: &[Ability], numbers: &[Number]) -> bool {
        self.effects.iter().filter(|effect| !effect.is_only_for_blows()).any(|it| match it.action {
            Action::Give(ability) => abilities.contains(&ability),
            Action::Add(number, _) => numbers.contains(&number),
        })
    }

    /// Whether it has effects, and they give these abilities and do nothing else.
    pub fn only_gives(&self, abilities: &[Ability]) -> bool {
        let is_listed = |it: &Effect| it.always_gives().is_some_and(|it| abilities.contains(&it));
        !self.effects.is_empty() && self.effects.iter().all(is_listed)
    }

    /// Without what it grants. A rule that only gives a kind is held as that kind, with no bit,
    /// unless a change of weapon could take that kind away.
    fn own_set(&self, position: usize) -> RuleSet {
        let always: Abilities = self.effects.iter().filter_map(Effect::always_gives).collect();
        let does_more = |effect: &Effect| {
            effect.always_gives().is_none_or(|it| !it.is_a_kind() || it == Ability::TwoWeapons)
        };
        RuleSet::new(self.effects.iter().any(does_more).then_some(position), always)
    }
}
