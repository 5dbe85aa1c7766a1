//! The Orders, Reactions, powers, special rules, missions and limits of some house rules, as one
//! list that can be read and changed.

use super::engagement::MissionDice;
use effects::{Edition, RuleId};
use itertools::Itertools;
use serde_json::{Value, json};

use super::problem::in_plain_words;
use super::{HouseRules, Problems};
use crate::words;

effects::choices! {
    /// A table of a rules file that takes definitions. Its text is that table's key.
    pub enum Sort {
        Order = "order", "Order", "41kr.orders";
        Reaction = "reaction", "Reaction", "41kr.reactions";
        Power = "power", "psychic power", "41kr.powers";
        SpecialRule = "special-rule", "special rule", "special_rules";
        Mission = "mission", "mission", "missions";
        Limit = "limit", "limit on armies", "limits";
    }
}

/// One definition, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Defined {
    pub sort: Sort,
    pub id: RuleId,
    pub name: String,
    /// The rule of the rulebook that it comes under. It is empty if there is none.
    pub rule: String,
    /// What it does, made from its effects.
    pub sentences: String,
    /// Its author's own words, if they are other than those.
    pub text: String,
    /// Whether the rules as written lack it.
    pub is_new: bool,
}

impl Defined {
    /// "new Order", or "changed special rule".
    pub fn caption(&self) -> String {
        format!("{} {}", if self.is_new { "new" } else { "changed" }, self.sort.name())
    }

    /// Its author's words, and then what it does.
    pub fn described(&self) -> String {
        format!("{} {}", self.text, self.sentences).trim().into()
    }
}

impl Sort {
    /// This table, within the JSON of all the rules.
    fn within(self, whole: &mut Value) -> &mut Value {
        self.text().split('.').fold(whole, |table, key| &mut table[key])
    }
}

impl HouseRules {
    /// Every definition of a sort, in order of their names.
    pub fn definitions(&self, sort: Sort) -> Vec<Defined> {
        let ids: Vec<RuleId> = match sort {
            Sort::Order => self.kr.orders.keys().copied().collect(),
            Sort::Reaction => self.kr.reactions.keys().copied().collect(),
            Sort::Power => self.kr.powers.keys().copied().collect(),
            Sort::SpecialRule => self.special_rules.keys().copied().collect(),
            Sort::Mission => self.mission_definitions.keys().copied().collect(),
            Sort::Limit => self.limits.keys().copied().collect(),
        };
        ids.into_iter()
            .filter_map(|id| self.defined(sort, id))
            .sorted_by_key(|it| it.name.to_lowercase())
            .collect()
    }

    /// The definitions that are new, or that differ from those as written.
    pub fn own_definitions(&self) -> Vec<Defined> {
        let changes = self.changes();
        let keys = changes
            .iter()
            .filter_map(|(key, _)| Self::definition_in(key)?.rsplit_once('.'))
            .dedup();
        let defined = |(table, id): (&str, &str)| {
            self.defined(Sort::ALL.into_iter().find(|sort| sort.text() == table)?, id.parse().ok()?)
        };
        keys.filter_map(defined).sorted_by_key(|it| it.sort).collect()
    }

    pub fn defined(&self, sort: Sort, id: RuleId) -> Option<Defined> {
        let (name, rule, sentences, text) = self.words_for(sort, id)?;
        let text = if text == sentences { String::new() } else { text };
        Some(Defined {
            sort,
            id,
            name,
            rule,
            sentences,
            text,
            is_new: !Self::default().defines(sort, id),
        })
    }

    pub fn defines(&self, sort: Sort, id: RuleId) -> bool {
        match sort {
            Sort::Order => self.kr.orders.contains_key(&id),
            Sort::Reaction => self.kr.reactions.contains_key(&id),
            Sort::Power => self.kr.powers.contains_key(&id),
            Sort::SpecialRule => self.special_rules.contains_key(&id),
            Sort::Mission => self.mission_definitions.contains_key(&id),
            Sort::Limit => self.limits.contains_key(&id),
        }
    }

    /// Its name, its rule, its sentences and its text.
    fn words_for(&self, sort: Sort, id: RuleId) -> Option<(String, String, String, String)> {
        Some(match sort {
            _ if !self.defines(sort, id) => return None,
            Sort::Order | Sort::Reaction => {
                let it = self.kr.drills.entry(&id)?.clone();
                (it.name, it.rule, it.sentences, it.text)
            }
            Sort::Power => {
                let it = self.kr.special_rules.powers.iter().find(|it| it.id == id)?.clone();
                (
                    it.name,
                    "KR-52".into(),
                    format!("Level {}. {}", it.level, it.sentences),
                    if it.text == it.sentences { String::new() } else { it.text },
                )
            }
            Sort::SpecialRule => {
                let definition = self.special_rules.get(&id)?;
                (
                    definition.name().into(),
                    String::new(),
                    self.sentences_by_edition(id),
                    self.own_text(id),
                )
            }
            Sort::Mission => {
                let it = self.missions.get(id)?;
                let worth = |it: &effects::Objective| {
                    format!("{}, for {} VP.", it.aim.name(), it.worth(it.aim.parts()))
                };
                let barrage =
                    it.barrage.then(|| "The enemy is shelled before the first turn.".to_owned());
                (
                    it.name.clone(),
                    it.rule.clone(),
                    it.objectives.iter().map(worth).chain(barrage).join(" "),
                    String::new(),
                )
            }
            Sort::Limit => {
                let it = self.limits.get(&id)?;
                (it.name.clone(), String::new(), it.sentences(), String::new())
            }
        })
    }

    fn own_text(&self, id: RuleId) -> String {
        let rule = Edition::ALL.into_iter().find_map(|it| self.special_rules_of(it).as_held(&id));
        rule.map(|rule| rule.own_text().to_owned()).unwrap_or_default()
    }

    /// What a special rule does, said once for all the editions in which it does the same.
    fn sentences_by_edition(&self, id: RuleId) -> String {
        let mut said: Vec<(String, Vec<Edition>)> = Vec::new();
        for edition in Edition::ALL {
            let rules = self.special_rules_of(edition);
            let Some(sentences) = rules.as_held(&id).map(|rule| rules.sentences(rule)) else {
                continue;
            };
            match said.iter_mut().find(|(other, _)| *other == sentences) {
                Some((_, editions)) => editions.push(edition),
                None => said.push((sentences, vec![edition])),
            }
        }
        let in_its_editions = |(sentences, editions): (String, Vec<Edition>)| match editions.len()
            == Edition::ALL.len()
        {
            true => sentences,
            false => format!("In {}: {sentences}", words::list(editions)),
        };
        said.into_iter().map(in_its_editions).join(" ")
    }

    /// A definition as a rules file has it, with the value of each setting that it names.
    pub fn definition(&self, sort: Sort, id: RuleId) -> Option<Value> {
        let mut whole = json!(self);
        let mut definition = sort.within(&mut whole).get(&*id)?.clone();
        for (_, entries) in definition
            .as_object_mut()?
            .iter_mut()
            .filter(|(key, _)| ["effects", "next_turn", "objectives"].contains(&key.as_str()))
        {
            *entries = effects::with_settings(entries, &whole).ok()?;
        }
        Some(definition)
    }

    /// These rules, with one definition in place of any of its id. With none, it is as written, or
    /// gone if the rules as written lack it.
    pub fn with_definition(
        &self,
        sort: Sort,
        id: RuleId,
        definition: Option<Value>,
    ) -> Result<Self, Problems> {
        let mut whole = json!(self);
        let as_written = sort.within(&mut json!(Self::default())).get(&*id).cloned();
        if let Some(table) = sort.within(&mut whole).as_object_mut() {
            table.remove(&*id);
            table.extend(definition.or(as_written).map(|it| (id.to_string(), it)));
        }
        let plain = |fault: String| {
            Problems::one(
                None,
                words::capitalised(&in_plain_words(sort.text(), &fault).replace('`', "")),
            )
        };
        Self::within_length(&whole.to_string())?;
        Self::from_whole(&whole).map_err(plain)
    }

    /// The missions that the roll for one can give, a row for each score.
    pub fn rolled_missions(&self) -> &[RuleId] {
        &self.engagement.missions
    }

    /// The dice that have one more score than the roll for missions has, if there are any.
    pub fn wider_mission_dice(&self) -> Option<&'static str> {
        let fits =
            |dice: &MissionDice| dice.pool().scores().len() == self.engagement.missions.len() + 1;
        MissionDice::ALL.into_iter().find(fits).map(MissionDice::key)
    }

    /// These rules, with a mission rolled in place of another, or else on a score of its own.
    pub fn rolling(
        mut self,
        mission: RuleId,
        instead_of: Option<RuleId>,
    ) -> Result<Self, Problems> {
        let (wider, table) = (self.wider_mission_dice(), &mut self.engagement.missions);
        match table.iter().position(|it| Some(*it) == instead_of) {
            Some(row) => table[row] = mission,
            None => table.push(mission),
        }
        let mut whole = json!(self);
        if let Some(dice) = wider.filter(|_| instead_of.is_none()) {
            whole["engagement"]["mission_dice"] = json!(dice);
        }
        Self::from_whole(&whole)
            .map_err(|fault| Problems::one(None, words::capitalised(&fault.replace('`', ""))))
    }

    /// A list with the words of the club's own rules and powers where it names them, for its cards.
    pub fn with_own_words(&self, roster: &army::Roster) -> army::Roster {
        let (mut roster, own) = (roster.clone(), self.own_definitions());
        let editions = if roster.is_second_edition() {
            &[Edition::Kr][..]
        } else {
            &[Edition::Sixth, Edition::Fourth]
        };
        let words = |name: &str| {
            let holders = effects::Holder::ALL;
            let found = |it: &Edition| {
                Some((*it, army::rule_named(self.special_rules_of(*it), &holders, name)?))
            };
            let (edition, rule) = editions.iter().find_map(found)?;
            let is_own =
                own.iter().any(|it| it.sort == Sort::SpecialRule && it.name == rule.name());
            is_own.then(|| self.special_rules_of(edition).text(rule))
        };
        for unit in roster.cards.iter_mut().flat_map(army::Card::all_units_mut) {
            let gear = unit.gear.iter().map(|item| army::Unit::counted_gear(item).1);
            let of_weapons = unit
                .weapons
                .iter()
                .flat_map(|it| [&it.kind, &it.special])
                .flat_map(|it| it.split(','));
            let elsewhere = gear
                .chain(of_weapons)
                .map(str::trim)
                .filter(|it| !unit.has_rule(it) && words(it).is_some());
            let elsewhere: Vec<_> = elsewhere.unique().map(army::SpecialRule::named).collect();
            unit.rules.extend(elsewhere);
            for rule in &mut unit.rules {
                rule.text = words(&rule.name).unwrap_or_else(|| std::mem::take(&mut rule.text));
            }
            for listed in &mut unit.powers {
                if let Some(power) = listed.defined(&self.kr.special_rules) {
                    let range = power.range.map(|it| it.to_string()).unwrap_or_default();
                    let (name, text) = (listed.name.clone(), power.text.clone());
                    *listed = army::PsychicPower {
                        name,
                        level: power.level,
                        range,
                        text,
                        ..Default::default()
                    };
                }
            }
        }
        roster
    }
}
