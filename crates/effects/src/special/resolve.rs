//! From the definitions of special rules to the rules of one edition.
//!
//! One definition may make several [`Rule`]s. It makes one for each value of its number, as
//! `poisoned4+`. One with `needs` is held as `hatred?` until the players say that they are met, and
//! one with a `test` becomes `counter-attack!` once that is passed.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::definition::{InEdition, RuleDefinition};
use super::effect::Effect;
use super::{About, Action, Bearings, Gate, Holder, Number, Rule, RuleDefinitions, RuleSet};
use super::{SpecialRules, Table};
use crate::clause::Written;
use crate::definition::check_wording;
use crate::{Edition, RuleId, Takes, nearest};

pub const MOST_SPECIAL_RULES: usize = 300;
pub const MOST_EFFECTS: usize = 12;
pub(crate) const MOST_NAMES: usize = 12;

/// What an effect has in place of the number that a list gives.
const PARAMETER: &str = "N";

/// A fault is given as the end of a sentence.
pub(super) fn resolve(
    definitions: &RuleDefinitions,
    settings: &Value,
) -> Result<[SpecialRules; 3], String> {
    if definitions.len() > MOST_SPECIAL_RULES {
        return Err(format!("there are at most {MOST_SPECIAL_RULES} special rules"));
    }
    for RuleDefinition { name, text, also, .. } in definitions.values() {
        if also.len() > MOST_NAMES {
            return Err(format!("it has at most {MOST_NAMES} other names"));
        }
        check_wording(name, "", text)?;
        also.iter().try_for_each(|name| check_wording(name.trim_matches('*'), "", ""))?;
    }
    let [fourth, sixth, kr] = Edition::ALL.map(|it| in_edition(definitions, it, settings));
    Ok([fourth?, sixth?, kr?])
}

pub(super) fn in_edition(
    definitions: &RuleDefinitions,
    edition: Edition,
    settings: &Value,
) -> Result<SpecialRules, String> {
    let (mut rules, mut absent) = (Vec::new(), Vec::new());
    for (&id, definition) in definitions.iter() {
        if definition.is_for(edition) {
            rules.extend(forms(id, definition, edition, settings)?);
        } else {
            absent.push((id, definition.name.clone()));
        }
    }
    if rules.len() > RuleSet::MOST_RULES {
        return Err("too many special rules have a number, needs or a test".into());
    }
    let mut words = rustc_hash::FxHashMap::default();
    for (position, rule) in rules.iter_mut().enumerate() {
        rule.set = rule.own_set(position);
        if words.insert(rule.word.replace('+', ""), position).is_some() {
            return Err(format!("two rules would both be written {}", rule.word));
        }
    }
    let names =
        rules.iter().filter(|it| it.is_listed).map(|it| it.name().to_ascii_lowercase()).collect();
    let mut table = Table { rules, words, names, absent };
    pass_on_grants(&mut table)?;
    add_other_names(&mut table);
    Ok(SpecialRules { table: Arc::new(table), powers: Arc::default() })
}

/// All the rules that one definition makes.
fn forms(
    id: RuleId,
    definition: &RuleDefinition,
    edition: Edition,
    settings: &Value,
) -> Result<Vec<Rule>, String> {
    let workings = definition.in_edition(edition);
    if workings.effects.len() > MOST_EFFECTS {
        return Err(format!("in its `effects`, it has at most {MOST_EFFECTS} effects"));
    }
    let anything = [Holder::Unit, Holder::Gun, Holder::MeleeWeapon, Holder::Gear];
    let about = Arc::new(About {
        names: [&definition.name].into_iter().chain(&definition.also).cloned().collect(),
        text: if definition.has_stale_text(id) { String::new() } else { definition.text.clone() },
        holders: if definition.of.is_empty() { anything.into() } else { definition.of.clone() },
        is_shared: definition.shared,
    });
    let (range, is_a_roll) = parameter(workings.effects);
    let mut rules = Vec::new();
    for given in [None].into_iter().chain(range.into_iter().flatten().map(Some)) {
        let effects = read(workings.effects, given.or(definition.number), settings)
            .map_err(|fault| format!("in its `effects`, {fault}"))?;
        let id = given.map_or(Ok(id), |number| format!("{id}{number}").parse())?;
        let word = format!("{id}{}", if given.is_some() && is_a_roll { "+" } else { "" });
        let rule = Rule {
            id,
            word,
            about: about.clone(),
            is_listed: given.is_none(),
            reminders: workings.remind,
            effects,
            gate: None,
            set: RuleSet::default(),
        };
        rules.extend(stages(rule, workings, edition));
    }
    Ok(rules)
}

/// The values that a rule's number can have, if it has one, and whether it is a roll.
fn parameter(effects: &[Map<String, Value>]) -> (Option<RangeInclusive<i8>>, bool) {
    let fields = effects.iter().flatten().filter(|(_, value)| *value == PARAMETER);
    let numbers =
        fields.filter_map(|(verb, _)| Number::ALL.iter().find(|it| it.term().verb == verb));
    let range = |number: &Number| match number.term().takes {
        Takes::Number(least, most) => Some(least.max(1)..=most),
        Takes::Word(_) | Takes::Rule => None,
    };
    let common = numbers
        .clone()
        .filter_map(range)
        .reduce(|one, other| *one.start().max(other.start())..=*one.end().min(other.end()));
    (common, numbers.clone().any(|number| number.is_a_roll()))
}

/// With no `number`, the effects that take it are left out.
fn read(
    written: &[Map<String, Value>],
    number: Option<i8>,
    settings: &Value,
) -> Result<Vec<Effect>, String> {
    let mut effects = Vec::new();
    for fields in written {
        let mut written = Written::read(fields, settings)?;
        if written.value == PARAMETER && Number::ALL.iter().any(|it| it.term().verb == written.verb)
        {
            let Some(number) = number else { continue };
            written.value = json!(number);
        }
        effects.extend(Effect::read(written)?);
    }
    Ok(effects)
}

/// A rule as it is held, then as each of its gates opens. What an edition does not play becomes a
/// reminder.
fn stages(mut rule: Rule, workings: InEdition<'_>, edition: Edition) -> Vec<Rule> {
    let needs = (!workings.needs.is_empty()).then(|| Gate::Needs(workings.needs.into()));
    let test = workings.test.map(Gate::Test);

    let unplayed = rule.effects.extract_if(.., |it| !it.is_played_in(edition));
    rule.reminders = unplayed.fold(rule.reminders, |all, effect| all | effect.bearings());

    let closed = |mark: &str, gate| Rule {
        word: format!("{}{mark}", rule.word),
        effects: Vec::new(),
        gate: Some(gate),
        ..rule.clone()
    };
    let mut stages = Vec::from_iter(needs.map(|gate| closed("?", gate)));
    if let Some(gate) = test {
        stages.push(closed("", gate));
        rule.word.push('!');
    }
    stages.push(rule);
    stages.iter_mut().skip(1).for_each(|later| later.is_listed = false);
    stages
}

/// Gives each rule all that it grants, and makes sure that each rule that is named exists.
fn pass_on_grants(table: &mut Table) -> Result<(), String> {
    let mut links = Vec::new();
    for by in 0..table.rules.len() {
        for Effect { action, rule, .. } in table.rules[by].effects.clone() {
            let Some(id) = rule else { continue };
            match table.position_as_held(&id) {
                Some(granted) if action == Action::Grant => links.push((by, granted)),
                Some(_) => {}
                None if table.absent.iter().any(|(known, _)| *known == id) => {
                    table.rules[by].reminders = Bearings::ALL;
                }
                None => {
                    let ids = table.rules.iter().map(|it| &*it.id);
                    let near = nearest(&id, ids.chain(table.absent.iter().map(|(id, _)| &**id)))
                        .unwrap_or_default();
                    let verb = action.term().verb;
                    return Err(format!(
                        "in its `effects`, there is no rule \"{id}\" to {verb}; the nearest is \"{near}\""
                    ));
                }
            }
        }
    }
    // A gate leads to the stage after it, so a circle through one is still a circle.
    let gated = table.rules.iter().enumerate().filter(|(_, rule)| rule.gate.is_some());
    links.extend(gated.map(|(position, _)| (position, position + 1)));
    // A rule is passed on once it has all that it grants itself.
    let rules = &mut table.rules;
    while let Some(&(first, _)) = links.first() {
        let mut is_waiting = vec![false; rules.len()];
        links.iter().for_each(|(by, _)| is_waiting[*by] = true);
        let ready: Vec<_> = links.extract_if(.., |(_, granted)| !is_waiting[*granted]).collect();
        if ready.is_empty() {
            let id = rules[first].id;
            return Err(format!(
                "in its `effects`, {id} leads to rules that grant each other for ever"
            ));
        }
        for (by, granted) in ready {
            rules[by].reminders = rules[by].reminders | rules[granted].reminders;
            if rules[by].gate.is_none() {
                rules[by].set = rules[by].set | rules[granted].set;
            }
        }
    }
    Ok(())
}

/// Lets a stat line give a rule by any of its names, in lower case and with hyphens.
fn add_other_names(table: &mut Table) {
    for rule in table.rules.iter().filter(|rule| rule.is_listed) {
        let Some(&position) = table.words.get(&*rule.id) else { continue };
        for name in rule.names().iter().filter(|name| !name.starts_with('*')) {
            let word = RuleId::from_name(&name.replace('&', "and"));
            if let Some(word) = word.filter(|word| !super::is_a_word(word)) {
                table.words.entry(word.to_string()).or_insert(position);
            }
        }
    }
}
