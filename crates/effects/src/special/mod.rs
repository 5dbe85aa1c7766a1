//! The special rules of one edition, checked and ready to play.

mod condition;
mod definition;
mod effect;
mod gate;
mod held;
mod number;
mod resolve;
mod set;
mod wording;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

pub use condition::{Bearing, Bearings, Condition, Conditions, Topic};
pub use definition::{Holder, RuleDefinition, RuleDefinitions};
pub use effect::Action;
use effect::Effect;
pub use gate::{Circumstance, Duration, Gate, Trial};
pub use held::{Bonuses, Held, InForce};
pub use number::{Number, Sum};
pub use resolve::{MOST_EFFECTS, MOST_SPECIAL_RULES};
use rustc_hash::FxHashMap;
use serde_json::Value;
pub use set::RuleSet;

use crate::{Abilities, Ability, Edition, Power, RuleId};

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// With its number, if it has been given one.
    pub id: RuleId,
    /// How a stat line spells it.
    pub word: String,
    about: Arc<About>,
    /// Whether it is the form that a list gets by its plain name.
    is_listed: bool,
    /// The times at which the players must apply some of it themselves.
    pub reminders: Bearings,
    effects: Vec<Effect>,
    /// What must open before it does anything.
    pub gate: Option<Gate>,
    /// What having it comes to, with the rules that it grants.
    pub set: RuleSet,
}

/// What all the forms of a rule have in common.
#[derive(Debug, PartialEq)]
struct About {
    names: Vec<String>,
    text: String,
    holders: Vec<Holder>,
    is_shared: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpecialRules {
    table: Arc<Table>,
    /// In 41kR, the powers that a list can name too.
    pub powers: Arc<[Power]>,
}

#[derive(Default, PartialEq)]
struct Table {
    /// In order of their ids. What a gate opens comes straight after it.
    rules: Vec<Rule>,
    /// The position of the rule that each word of a stat line means, with no plus in it.
    words: FxHashMap<String, usize>,
    /// Their usual names, in lower case.
    names: BTreeSet<String>,
    /// The ids and names of those that only other editions have.
    absent: Vec<(RuleId, String)>,
}

/// The rules are long, and are the same in most games.
impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rules", self.rules.len())
    }
}

impl Table {
    fn position_as_held(&self, id: &str) -> Option<usize> {
        let position = *self.words.get(id)?;
        let is_unmet = |before: &usize| self.rules[*before].id == self.rules[position].id;
        Some(position.checked_sub(1).filter(is_unmet).unwrap_or(position))
    }
}

#[expect(clippy::expect_used, reason = "the preset is compiled in, and every test reads it")]
static AS_WRITTEN: LazyLock<RuleDefinitions> = LazyLock::new(|| {
    let file = toml::from_str::<definition::File>(SpecialRules::PRESET);
    file.expect("the preset is TOML").special_rules
});

impl SpecialRules {
    pub const PRESET: &str = concat!(
        include_str!("../../presets/units.toml"),
        include_str!("../../presets/weapons.toml"),
        include_str!("../../presets/traits.toml"),
        include_str!("../../presets/41kr.toml"),
    );

    pub fn as_written() -> RuleDefinitions {
        AS_WRITTEN.clone()
    }

    /// For what is read outside a game, and so under no house rules.
    #[expect(clippy::expect_used, reason = "the preset is compiled in, and every test reads it")]
    pub fn built_in(edition: Edition) -> &'static Self {
        static RESOLVED: [OnceLock<SpecialRules>; 3] = [const { OnceLock::new() }; 3];
        RESOLVED[edition as usize].get_or_init(|| {
            resolve::in_edition(&AS_WRITTEN, edition, &Value::Null).expect("the preset is valid")
        })
    }

    /// The rules of each of [`Edition::ALL`]. With no definitions, they are the built-in ones.
    /// `settings` is the JSON of all the house rules. A fault is given as the end of a sentence.
    pub fn resolve(
        definitions: &mut RuleDefinitions,
        settings: &Value,
    ) -> Result<[Self; 3], String> {
        if definitions.is_empty() || *definitions == *AS_WRITTEN {
            // Most games change none of them, and so can all share one copy.
            *definitions = Self::as_written();
            return Ok(Edition::ALL.map(|edition| Self::built_in(edition).clone()));
        }
        match definitions.keys().find(|id| !AS_WRITTEN.contains_key(id) && is_a_word(id)) {
            Some(id) => Err(format!("{id} is already a word of a stat line")),
            None => resolve::resolve(definitions, settings),
        }
    }

    /// Each rule once, as a list that names it has it.
    pub fn all(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.table.rules.iter().filter(|rule| rule.is_listed)
    }

    /// The rule that a word of a stat line means.
    pub fn get(&self, word: &str) -> Option<&Rule> {
        self.position(word).map(|position| &self.table.rules[*position])
    }

    fn position(&self, word: &str) -> Option<&usize> {
        let words = &self.table.words;
        words
            .get(word)
            .or_else(|| word.contains('+').then(|| words.get(&word.replace('+', ""))).flatten())
    }

    /// Whether some text is a rule's usual name, in any letter case.
    pub fn is_a_name(&self, text: &str) -> bool {
        self.table.names.contains(&text.to_ascii_lowercase())
    }

    /// The rule with an id, before any of its gates has opened.
    pub fn as_held(&self, id: &str) -> Option<&Rule> {
        self.table.position_as_held(id).map(|position| &self.table.rules[position])
    }

    /// The name of the rule that a word means, if only other editions have that.
    pub fn absent(&self, word: &str) -> Option<&str> {
        let id = word.trim_end_matches(|it: char| it.is_ascii_digit() || "+?!".contains(it));
        self.table.absent.iter().find(|(known, _)| **known == *id).map(|(_, name)| name.as_str())
    }

    /// What a rule becomes when its gate opens.
    pub fn opened(&self, rule: &Rule) -> Option<&Rule> {
        let position = self.position(&rule.word)?;
        self.table.rules.get(position + 1).filter(|_| rule.gate.is_some())
    }

    /// What a rule becomes once all of its gates have opened.
    pub fn in_force<'a>(&'a self, rule: &'a Rule) -> &'a Rule {
        self.opened(rule).map_or(rule, |it| self.in_force(it))
    }

    /// What having a rule comes to, which is nothing if this edition lacks it.
    pub fn set(&self, id: &str) -> RuleSet {
        self.as_held(id).map(|rule| rule.set).unwrap_or_default()
    }

    /// The rules in a set.
    pub fn of(&self, set: RuleSet) -> impl Iterator<Item = &Rule> {
        set.positions().filter_map(|position| self.table.rules.get(position))
    }

    /// A set with all of its kinds, but only the rules that are `wanted` and those that they grant.
    pub fn keep(&self, set: RuleSet, wanted: impl Fn(&Rule) -> bool) -> RuleSet {
        let kinds = set.abilities().iter().filter(|ability| ability.is_a_kind());
        let kept = self.of(set).filter(|rule| wanted(rule));
        kept.fold(kinds.collect(), |all: RuleSet, rule| all | rule.set)
    }

    /// Those of a model's rules that its whole unit has.
    pub fn shared(&self, set: RuleSet) -> RuleSet {
        self.of(set).filter(|rule| rule.about.is_shared).map(|rule| rule.set).collect()
    }

    /// What some rules do when just these conditions hold.
    pub fn sum(&self, set: RuleSet, now: Conditions) -> Sum {
        let mut sum = Sum::default();
        self.effects(set, now).for_each(|effect| effect.add_to(&mut sum));
        sum
    }

    /// What some rules do whatever the conditions.
    fn sum_always(&self, set: RuleSet) -> Sum {
        let mut sum = Sum::default();
        let effects = self.of(set).flat_map(|rule| &rule.effects);
        effects.filter(|it| it.is_unconditional()).for_each(|effect| effect.add_to(&mut sum));
        sum
    }

    /// Whether what some rules do depends on a condition, a need or a test.
    pub fn varies(&self, set: RuleSet) -> bool {
        self.of(set)
            .any(|rule| rule.gate.is_some() || !rule.effects.iter().all(Effect::is_unconditional))
    }

    /// The rules that some rules inflict when just these conditions hold, each with how long for.
    pub fn inflicted(
        &self,
        set: RuleSet,
        now: Conditions,
    ) -> impl Iterator<Item = (&Rule, Duration)> {
        let inflictions = self.effects(set, now).filter(|it| it.action == Action::Inflict);
        inflictions.filter_map(|effect| Some((self.as_held(&effect.rule?)?, effect.lasts)))
    }

    fn effects(&self, set: RuleSet, now: Conditions) -> impl Iterator<Item = &Effect> {
        self.of(set).flat_map(|rule| &rule.effects).filter(move |effect| effect.holds(now))
    }

    /// Whether a rule could change something at such a time, with all that it grants and opens.
    /// Only the `possible` conditions can hold then.
    pub fn bears_on(&self, rule: &Rule, bearing: Bearing, possible: Conditions) -> bool {
        let mut effects = self.reach(rule.set).flat_map(|it| &it.effects);
        effects.any(|effect| {
            effect.action != Action::Grant
                && effect.bearings().has(bearing)
                && possible.has_all(effect.when)
        })
    }

    /// Of some rules, those with effects about some topics, and of some conditions, those that
    /// these effects name. Two sets that act alike there then compare as equal.
    pub fn about(&self, set: RuleSet, topics: &[Topic], now: Conditions) -> (RuleSet, Conditions) {
        let (mut kept, mut named) = (RuleSet::default(), Conditions::NONE);
        for position in set.positions() {
            let effects = self.table.rules.get(position).into_iter().flat_map(|rule| &rule.effects);
            for effect in effects.filter(|effect| topics.contains(&effect.action.topic())) {
                kept = kept | RuleSet::new(Some(position), Abilities::default());
                named = named | effect.when | effect.unless;
            }
        }
        (kept, named & now)
    }

    /// Whether a rule does nothing, and needs nothing of the players.
    pub fn is_idle(&self, rule: &Rule) -> bool {
        rule.set == RuleSet::default() && rule.reminders.is_empty()
    }

    /// Whether all that a rule does is to move or set up models, which the players measure.
    pub fn is_only_measured(&self, rule: &Rule) -> bool {
        let effects = self.reach(rule.set).flat_map(|it| &it.effects);
        let mut effects = effects.filter(|effect| effect.action != Action::Grant).peekable();
        effects.peek().is_some() && effects.all(|effect| effect.action.topic() == Topic::Moving)
    }

    /// The rules in a set, with all that they could become.
    pub fn reach(&self, set: RuleSet) -> impl Iterator<Item = &Rule> {
        self.of(self.open(set, |_| true))
    }

    /// A set, with what lies behind each of its gates that `is_open`.
    pub fn open(&self, mut set: RuleSet, is_open: impl Fn(&Rule) -> bool) -> RuleSet {
        let mut asked = RuleSet::default();
        loop {
            let fresh = set.less(std::mem::replace(&mut asked, set));
            let gates = self.of(fresh).filter(|rule| rule.gate.is_some() && is_open(rule));
            let wider =
                gates.filter_map(|rule| self.opened(rule)).fold(set, |all, it| all | it.set);
            if std::mem::replace(&mut set, wider) == wider {
                return set;
            }
        }
    }
}

/// Whether a stat line has another use for a word, as it has for `sv`, `s4` and `walker`.
fn is_a_word(id: &str) -> bool {
    const LABELS: &str = "m ws bs s bases t baset front side rear w hp i a ld sv inv fnp ap charges chargeap \
        shots salvo guns mod dam pen blow score sustained sf covers base blastsv blastinv no-save \
        save on";
    LABELS.split(' ').chain(Ability::kinds().map(Ability::word)).any(|word| word == id)
        || (!id.contains('-') && id.contains(|it: char| it.is_ascii_digit()))
}

impl Rule {
    pub fn name(&self) -> &str {
        &self.about.names[0]
    }

    /// With any number that it has been given: "Poisoned (4+)".
    pub fn full_name(&self) -> String {
        let word = self.word.trim_end_matches(['?', '!']);
        let plain = word.trim_end_matches(|it: char| it.is_ascii_digit() || it == '+');
        match &word[plain.len()..] {
            number if number.is_empty() || self.is_listed => self.name().into(),
            number => format!("{} ({number})", self.name()),
        }
    }

    /// Its author's words for it, which may be none.
    pub fn own_text(&self) -> &str {
        &self.about.text
    }

    /// The names that lists give it, its usual one first.
    pub fn names(&self) -> &[String] {
        &self.about.names
    }

    pub fn is_for(&self, holder: Holder) -> bool {
        self.about.holders.contains(&holder)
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
        let has_a_bit = self.gate.is_some() || self.effects.iter().any(does_more);
        RuleSet::new(has_a_bit.then_some(position), always)
    }
}
