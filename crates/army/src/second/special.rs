//! The special rules that a unit has by its entry.

use crate::Reminder;
use effects::{Ability, Edition, Held, Holder, Rule, SpecialRules};

use super::{findings::Findings, values::mentions};
use crate::{SpecialRule, Unit, reading::digits, rule_named};

/// KR-12: the creatures whose names say how tall they are.
const HEIGHTS: [(&str, &[&str]); 2] = [
    ("short", &["gretchin", "grot", "snotling", "ratling"]),
    ("tall", &["tyranid warrior", "ogryn"]),
];
/// The names of the rule that improves the roll to resist powers: "Psychic Resistance (5+)".
const RESISTANCE: [&str; 4] =
    ["Psychic Resistance", "Resists", "Resists Powers", "Resists Psychic Powers"];

impl Unit {
    /// The rules that it has by name, by its gear or by its models' types.
    pub(super) fn specials(&self, rules: &SpecialRules) -> Held {
        let named = self.rules.iter().filter_map(|rule| of_unit(rules, rule));
        let gear = self.gear.iter().filter_map(|item| from_gear(rules, item));
        let types = self.models.iter().flat_map(|model| model.kind.split([',', '(', ')', '/']));
        named
            .chain(gear)
            .chain(types.filter_map(|it| rule_named(rules, &[Holder::Type], it)))
            .collect()
    }

    /// Whether 41kR's built-in rules give it an ability.
    pub fn is(&self, ability: Ability) -> bool {
        self.specials(SpecialRules::built_in(Edition::Kr)).has(ability)
    }

    /// KR-2: whether it can lead an army.
    pub fn leads(&self, rules: &SpecialRules) -> bool {
        let specials = self.specials(rules);
        specials.has(Ability::Commander) || specials.has(Ability::Sergeant)
    }
}

/// The rule that an item gives, whether or not it is counted as in "5x Jump pack".
/// A hatred with a foe in brackets holds only when the players say that the enemy is that foe.
fn of_unit<'r>(rules: &'r SpecialRules, listed: &SpecialRule) -> Option<&'r Rule> {
    let rule = rule_named(rules, &[Holder::Unit], &listed.name);
    match rule.is_some_and(|it| it.set.has(Ability::Hates)) && bracketed(listed).is_some() {
        true => rules.get("hatred-of-a-foe"),
        false => rule,
    }
}

fn from_gear<'r>(rules: &'r SpecialRules, item: &str) -> Option<&'r Rule> {
    rule_named(rules, &[Holder::Gear], Unit::counted_gear(item).1)
}

/// Adds Short or Tall if the unit has neither, and the name of its commonest model tells.
pub(super) fn guess_height(
    unit: &Unit,
    rules: &SpecialRules,
    specials: &mut Held,
    findings: &mut Findings,
) {
    let name = unit.models.iter().max_by_key(|model| model.count).map_or("", |model| &model.name);
    let is_said = specials.has(Ability::Short) || specials.has(Ability::Tall);
    let guess = HEIGHTS.iter().find(|(_, names)| !is_said && mentions(name, names));
    if let Some(height) = guess.and_then(|(id, _)| rules.get(id)) {
        findings.remind(&format!(
            "It is taken to have the rule {}, from the name {name}",
            height.name()
        ));
        specials.extend([height]);
    }
}

/// The terrain that the unit's Ambush rule names.
pub(super) fn ambush_in(unit: &Unit) -> Option<String> {
    let mut ambushes = unit.rules.iter().filter(|rule| rule.is("Ambush"));
    ambushes.find_map(bracketed).map(str::to_owned)
}

/// The best roll to resist powers that the unit's rules give.
pub(super) fn resists_on(unit: &Unit) -> Option<u8> {
    unit.rules.iter().filter_map(resistance).min()
}

fn resistance(rule: &SpecialRule) -> Option<u8> {
    RESISTANCE.iter().find(|name| rule.is(name))?;
    let roll = rule.name.trim_matches(|c: char| !c.is_ascii_digit());
    digits(roll).filter(|roll| (2..=6).contains(roll))
}

fn bracketed(rule: &SpecialRule) -> Option<&str> {
    let (inside, _) = rule.name.split_once('(')?.1.rsplit_once(')')?;
    Some(inside.trim()).filter(|inside| !inside.is_empty())
}

/// Notes the unit's other rules and gear. A suit of armour is already in its wearer's save.
pub(super) fn remind_of_the_rest(unit: &Unit, rules: &SpecialRules, findings: &mut Findings) {
    let is_played = |rule: Option<&Rule>| rule.is_some_and(|rule| rule.reminders.is_empty());
    for rule in unit.rules.iter().filter(|it| {
        !is_played(of_unit(rules, it)) && resistance(it).is_none() && super::Ram::read(it).is_none()
    }) {
        findings.unplayed.extend(Reminder::of(rule, Holder::Unit, of_unit(rules, rule)));
        match rule.text.trim() {
            "" => findings.remind(&format!("It has the rule {}", rule.name)),
            text => findings.remind(&format!("{}: {text}", rule.name)),
        }
    }
    let is_modelled = |item: &str| {
        is_played(from_gear(rules, item))
            || mentions(item, &["armour", "armor", "capacity", "fire point"])
    };
    let gear: Vec<_> =
        unit.gear.iter().map(String::as_str).filter(|item| !is_modelled(item)).collect();
    if !gear.is_empty() {
        findings.remind(&format!("It carries {}", gear.join(", ")));
    }
}
