//! A club's changes, laid over the rules so that each fault is found and placed.

use super::Sort;
use effects::Power;

use army::Category;
use effects::{Drills, Edition, Missions, SpecialRules};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use super::{
    HouseRules, as_typed,
    problem::{Problem, Problems, in_plain_words},
};

/// Enough to set every rule, and to define as many named rules as fit in a file.
const MOST_CHANGES: usize = 4_000;

const SPECIAL_RULES: &str = "special_rules.";
/// The keys of a special rule that say what it does, beside its `effects`.
const WORKINGS: [&str; 6] = ["needs", "test", "remind", "4th", "6th", "41kr"];
/// After this many, the rest of a file is not looked at.
const MOST_PROBLEMS: usize = 20;
/// The slots of one chart.
const MOST_SLOTS: usize = 40;

/// One key's new value, and where its file gives it.
#[derive(Clone)]
struct Change {
    line: Option<usize>,
    key: String,
    value: Value,
}

impl Change {
    /// What it must be judged together with, if it is not valid alone.
    fn group(&self) -> Option<&str> {
        let is_in_table = HouseRules::MISSION_TABLE.iter().any(|it| self.key.starts_with(it));
        HouseRules::definition_in(&self.key).or(is_in_table.then_some(HouseRules::MISSION_TABLE[0]))
    }

    fn has(&self, word: &str) -> bool {
        self.key.rsplit('.').next() == Some(word) || self.value == word
    }
}

impl Serialize for HouseRules {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, to)
    }
}

/// A key that is missing, such as one that a later release adds, is as written.
impl<'de> Deserialize<'de> for HouseRules {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::default().with_values(&Value::deserialize(from)?).map_err(de::Error::custom)
    }
}

impl HouseRules {
    /// The roll for a mission, and its table. Each is valid only with the other.
    pub const MISSION_TABLE: [&str; 2] = ["engagement.missions", "engagement.mission_dice"];

    /// The longest rules file that is read, in bytes.
    pub const LONGEST_FILE: usize = 128_000;

    /// These rules, with the changes in a TOML file.
    pub fn with_file(self, text: &str) -> Result<Self, Problems> {
        Self::within_length(text)?;
        let text = &if DeTable::parse(text).is_ok() { text.into() } else { as_typed::file(text) };
        let breaks: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset| breaks.partition_point(|it| *it < offset) + 1;
        let malformed = |error: toml::de::Error| {
            let line = error.span().map(|span| line_at(span.start));
            Problems::one(line, format!("This is not valid TOML: {}.", error.message()))
        };
        let places = DeTable::parse(text).map_err(malformed)?;
        let mut changes: Vec<_> = leaves(&toml::from_str(text).map_err(malformed)?)
            .into_iter()
            .map(|(key, value)| (offset_of(places.get_ref(), &key).map(line_at), key, value))
            .collect();
        changes.sort_by_key(|(line, ..)| *line);
        self.with_all(changes)
    }

    /// These rules, with changes written as `KEY=VALUE`. Text needs no quotes.
    pub fn with_settings(self, settings: &[impl AsRef<str>]) -> Result<Self, Problems> {
        self.with_all(settings.iter().map(|setting| {
            let (key, text) = setting.as_ref().split_once('=').unwrap_or((setting.as_ref(), ""));
            let value = text.trim().parse::<toml::Value>().map_or(json!(text.trim()), |v| json!(v));
            (None, key.trim().to_owned(), value)
        }))
    }

    /// These rules, with the changes in a JSON object, nested or with dotted keys.
    pub fn with_values(self, values: &Value) -> Result<Self, Problems> {
        Self::within_length(&values.to_string())?;
        let changes = differences(&json!(self), values, "").into_iter();
        self.with_all(changes.map(|(key, value)| (None, key, value)))
    }

    /// Every key with its value.
    pub fn settings(&self) -> Vec<(String, Value)> {
        let mut settings = leaves(&json!(self));
        settings.sort_by(|(a, _), (b, _)| a.cmp(b));
        settings
    }

    /// The settings that are not as written.
    pub fn changes(&self) -> Vec<(String, Value)> {
        let as_written = json!(Self::default());
        let mut changes = differences(&as_written, &json!(self), "");
        // A definition has no need to say what it lacks.
        changes.retain(|(key, value)| {
            match key.split('.').try_fold(&as_written, |table, name| table.get(name)) {
                Some(_) => key != "name",
                None => {
                    key.ends_with(".effects")
                        || ![json!([]), json!(""), json!(false)].contains(value)
                }
            }
        });
        changes.sort_by(|(a, _), (b, _)| a.cmp(b));
        changes
    }

    /// The definition that a key is part of, such as `41kr.orders.hide`.
    pub fn definition_in(key: &str) -> Option<&str> {
        let rest = Sort::ALL
            .into_iter()
            .find_map(|sort| key.strip_prefix(sort.text())?.strip_prefix('.'))?;
        Some(rest.find('.').map_or(key, |end| &key[..key.len() - rest.len() + end]))
    }

    /// The rules from JSON that has every key. A fault is given as the end of a sentence.
    pub(super) fn from_whole(whole: &Value) -> Result<Self, String> {
        let mut rules = Self::deserialize(whole).map_err(|error| error.to_string())?;
        let kr = &mut rules.kr;
        kr.drills = Drills::resolve([&kr.orders, &kr.reactions], &kr.banned, whole)?;
        let pay = rules.engagement.pay();
        rules.missions = Missions::resolve(&rules.mission_definitions, pay, whole)?;
        rules.engagement.check_missions(&rules.missions)?;
        let [fourth, sixth, kr] = SpecialRules::resolve(&mut rules.special_rules, whole)?;
        rules.sixth.check_tables(&sixth)?;
        rules.check_limits()?;
        (rules.attacks.special_rules, rules.kr.special_rules) = ([fourth, sixth], kr);
        rules.kr.special_rules.powers = Power::resolve(&rules.kr.powers, whole)?;
        Ok(rules)
    }

    pub(super) fn within_length(text: &str) -> Result<(), Problems> {
        let message = || format!("House rules are at most {} bytes.", Self::LONGEST_FILE);
        if text.len() > Self::LONGEST_FILE { Err(Problems::one(None, message())) } else { Ok(()) }
    }

    fn with_all(
        mut self,
        changes: impl IntoIterator<Item = (Option<usize>, String, Value)>,
    ) -> Result<Self, Problems> {
        let change =
            |(line, key, value): (_, String, _)| Change { line, key: as_typed::key(&key), value };
        let mut changes: Vec<_> = changes.into_iter().map(change).collect();
        match changes.len() {
            0 => return Ok(self),
            1..=MOST_CHANGES => {}
            _ => return Err(Problems::one(None, format!("Make at most {MOST_CHANGES} changes."))),
        }
        // Definitions come before the settings that may name them.
        changes.sort_by_cached_key(|it| {
            let group = it.group().map(str::to_owned);
            (Self::definition_in(&it.key).is_none(), group, it.key == HouseRules::MISSION_TABLE[1])
        });
        let groups: Vec<_> =
            changes.chunk_by(|a, b| a.group().is_some() && a.group() == b.group()).collect();
        let mut problems = Vec::new();
        self.take(&groups, &mut problems);
        // A game stores them whole, and must be able to read them back.
        Self::within_length(&json!(self).to_string())?;
        problems.sort_by_key(|problem| problem.line);
        if problems.is_empty() { Ok(self) } else { Err(Problems(problems)) }
    }

    /// Makes all the changes at once. If that fails it tries each half, down to the faulty groups.
    fn take(&mut self, groups: &[&[Change]], problems: &mut Vec<Problem>) {
        if groups.is_empty() || problems.len() == MOST_PROBLEMS {
            return;
        }
        match (self.with(&groups.concat()), groups) {
            (Ok(changed), _) => *self = changed,
            (Err(problem), [group]) => {
                let tidy = |it: &Change| Change {
                    value: as_typed::value(&it.key, &it.value),
                    ..it.clone()
                };
                match self.with(&group.iter().map(tidy).collect::<Vec<_>>()) {
                    Ok(changed) => *self = changed,
                    Err(_) => problems.push(problem),
                }
            }
            (Err(_), _) => {
                let (first, second) = groups.split_at(groups.len() / 2);
                self.take(first, problems);
                self.take(second, problems);
            }
        }
    }

    /// A value that won't do is blamed on the change that has a word which the fault quotes, or else
    /// on the first. That is right for a single group.
    fn with(&self, changes: &[Change]) -> Result<Self, Problem> {
        let mut whole = json!(self);
        // To give a special rule's effects is to write all of its workings afresh.
        for id in changes
            .iter()
            .filter_map(|it| it.key.strip_prefix(SPECIAL_RULES)?.strip_suffix(".effects"))
        {
            if let Some(rule) = whole["special_rules"].get_mut(id).and_then(Value::as_object_mut) {
                rule.retain(|key, _| !WORKINGS.contains(&key.as_str()));
            }
        }
        for Change { line, key, value } in changes {
            let misplaced = |message| Problem { line: *line, message };
            *self.place_of(key, &mut whole).map_err(misplaced)? = value.clone();
        }
        replace_stale_texts(&mut whole);
        Self::from_whole(&whole).map_err(|fault| {
            let mut quoted = fault.split('`').skip(1).step_by(2);
            let blamed = quoted.find_map(|word| changes.iter().find(|it| it.has(word)));
            let Change { line, key, value } = blamed.unwrap_or(&changes[0]);
            let fault = in_plain_words(key, &fault);
            let message = match Self::definition_in(key) {
                Some(definition) => format!("{definition} won't do: {fault}"),
                None => format!("{key} can't be {value}: {fault}"),
            };
            Problem { line: *line, message }
        })
    }

    /// Where a key's value goes in the JSON of these rules.
    fn place_of<'a>(&self, key: &str, rules: &'a mut Value) -> Result<&'a mut Value, String> {
        let (path, last) = key.rsplit_once('.').unwrap_or(("", key));
        // A definition may be new, and says for itself whether it has such a field.
        let is_an_edition =
            |rest: &str| Edition::ALL.iter().any(|it| rest.strip_prefix('.') == Some(it.key()));
        let rest = Self::definition_in(key).and_then(|definition| path.strip_prefix(definition));
        if rest.is_some_and(|rest| rest.is_empty() || is_an_edition(rest) || rest == ".slots") {
            let place = key.split('.').try_fold(rules, |table, name| {
                (table.is_object() || table.is_null()).then(|| &mut table[name])
            });
            return place.ok_or_else(|| self.unknown(key));
        }
        let parent = path.split_terminator('.').try_fold(rules, |table, name| table.get_mut(name));
        let place = match parent {
            Some(Value::Object(table)) => {
                // A chart takes any slot that a club cares to add.
                if path.ends_with("chart") {
                    let slot = Category::named(last);
                    if table.len() >= MOST_SLOTS && !table.contains_key(slot.key()) {
                        return Err(format!("A chart has at most {MOST_SLOTS} slots."));
                    }
                    return Ok(table.entry(slot.key()).or_insert(Value::Null));
                }
                table.get_mut(last).filter(|old| !old.is_object())
            }
            // One entry of a table goes by its place, from 1.
            Some(Value::Array(entries)) => {
                last.parse().ok().and_then(|n: usize| entries.get_mut(n.checked_sub(1)?))
            }
            _ => None,
        };
        place.ok_or_else(|| self.unknown(key))
    }

    fn unknown(&self, key: &str) -> String {
        let tail = |key: &str| key.rsplit('.').next().unwrap_or_default().to_owned();
        let key: String = key.chars().take(80).collect();
        let distance = |known: &String| {
            strsim::levenshtein(known, &key).min(strsim::levenshtein(&tail(known), &key))
        };
        let nearest = self.settings().into_iter().map(|(known, _)| known).min_by_key(distance);
        format!("There is no rule “{key}”. Did you mean {}?", nearest.unwrap_or_default())
    }
}

/// The built-in text of an Order or a Reaction is no longer true once a club changes what it does.
fn replace_stale_texts(whole: &mut Value) {
    let as_written = HouseRules::default().kr;
    for (table, built_in) in [("orders", as_written.orders), ("reactions", as_written.reactions)] {
        for (id, old) in built_in.iter() {
            let (old, new) = (json!(old), &mut whole["41kr"][table][&**id]);
            let differs = |field: &str| old[field] != new[field];
            if !differs("text")
                && ["when", "needs", "test", "effects", "next_turn"].into_iter().any(differs)
            {
                new["text"] = json!("");
            }
        }
    }
}

/// Each value that is not a table, under its dotted key.
fn leaves(value: &Value) -> Vec<(String, Value)> {
    let fields = value.as_object().into_iter().flatten();
    fields
        .flat_map(|(key, value)| match value {
            Value::Object(_) => {
                leaves(value).into_iter().map(|(rest, v)| (format!("{key}.{rest}"), v)).collect()
            }
            _ => vec![(key.clone(), value.clone())],
        })
        .collect()
}

/// The leaves of `new` that `old` lacks or has otherwise, with their keys after `path`. A special
/// rule that differs at all gives all of its leaves.
fn differences(old: &Value, new: &Value, path: &str) -> Vec<(String, Value)> {
    let fields = new
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, value)| old.get(*name) != Some(*value));
    let of_field = |(name, value): (&String, &Value)| match value {
        Value::Object(rule) if path == SPECIAL_RULES => {
            // A whole definition leaves out what is empty, which must then be emptied here too.
            let empty = [
                ("also", json!([])),
                ("of", json!([])),
                ("editions", json!([])),
                ("shared", json!(false)),
                ("text", json!("")),
            ];
            let is_whole = rule.contains_key("name") && rule.contains_key("effects");
            let emptied = empty.into_iter().filter(|(key, _)| {
                is_whole && old[name].get(key).is_some() && !rule.contains_key(*key)
            });
            let all =
                leaves(value).into_iter().chain(emptied.map(|(key, empty)| (key.into(), empty)));
            all.map(|(key, value)| (format!("{path}{name}.{key}"), value)).collect()
        }
        Value::Object(_) => differences(&old[name], value, &format!("{path}{name}.")),
        _ => vec![(format!("{path}{name}"), value.clone())],
    };
    fields.flat_map(of_field).collect()
}

/// Where a dotted key stands in its file.
fn offset_of(table: &DeTable<'_>, key: &str) -> Option<usize> {
    table.iter().find_map(|(name, value)| {
        match (key.strip_prefix(&**name.get_ref())?, value.get_ref()) {
            ("", _) => Some(name.span().start),
            (rest, DeValue::Table(inner)) => offset_of(inner, rest.strip_prefix('.')?),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::{engagement::SingleObjective, fog_bank::Facing};

    #[test]
    fn the_club_preset_changes_only_its_switches() {
        let club = HouseRules::preset("club").unwrap();
        assert_eq!(club.engagement.single_objective, SingleObjective::PerMarker);
        assert_eq!(club.fog_bank.facing, Facing::D12);
        assert_eq!(club.master_roster, HouseRules::default().master_roster);
    }

    #[test]
    fn a_file_gets_all_its_faults_with_their_lines() {
        let file = "[fog_bank]\nhit_stay = false\n\n[fourth.chart]\nhq = [3, 2]\nlord_of_war = [0, 1]\n\
                    [master_roster]\ntactical_rerolls = 40";
        let Problems(problems) = HouseRules::default().with_file(file).unwrap_err();
        let lines: Vec<_> = problems.iter().map(|problem| problem.line).collect();
        assert_eq!(lines, [Some(2), Some(5), Some(8)]);
        assert!(problems[0].message.ends_with("Did you mean fog_bank.hit_stays?"));
    }

    #[test]
    fn a_file_pasted_from_a_forum_reads_as_it_was_typed() {
        let rules =
            HouseRules::default().with_file("```toml\n[fog_bank]\nfacing\u{a0}= “d12”\n```");
        assert_eq!(rules.unwrap().fog_bank.facing, Facing::D12);
    }

    #[test]
    fn a_setting_takes_a_number_or_bare_text() {
        for (text, value) in
            [("8", SingleObjective::Doubled), ("4-per-marker", SingleObjective::PerMarker)]
        {
            let set = HouseRules::default()
                .with_settings(&[format!("engagement.single_objective={text}")]);
            assert_eq!(set.unwrap().engagement.single_objective, value);
        }
        assert!(HouseRules::default().with_settings(&["engagement.single_objective=5"]).is_err());
        assert!(HouseRules::default().with_settings(&["engagement=5"]).is_err());
    }

    #[test]
    fn a_file_may_define_an_order_and_ban_it_in_either_order() {
        let file = "[41kr]\nbanned = ['aimed-fire']\nturns = 40\n[41kr.orders.Aimed_Fire]\n\
                    name = 'Aimed Fire'\nwhen = 'Before-Firing'\neffects = [{ to_hit = '1' }]";
        let Problems(problems) = HouseRules::default().with_file(file).unwrap_err();
        assert_eq!(problems.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(3)]);

        let rules = HouseRules::default().with_file(&file.replace("40", "4")).unwrap();
        let order = rules.kr.drills.entry("aimed-fire").unwrap();
        assert_eq!((&*order.name, order.drill.effects.firing.to_hit), ("Aimed Fire", 1));
        assert!(order.drill.banned);
        assert_eq!(serde_json::from_value::<HouseRules>(json!(rules)).unwrap(), rules);
    }

    /// KR-35
    #[test]
    fn a_built_in_order_follows_the_setting_that_it_names() {
        let rules =
            HouseRules::default().with_settings(&["41kr.modifiers.volley_fire=-2"]).unwrap();
        assert_eq!(rules.kr.drills.get("volley-fire").unwrap().effects.firing.to_hit, -2);
    }

    #[test]
    fn a_changed_reaction_loses_its_built_in_text_but_keeps_the_club_s() {
        let text = |settings: &[&str]| {
            let rules = HouseRules::default().with_settings(settings).unwrap();
            assert_eq!(serde_json::from_value::<HouseRules>(json!(rules)).unwrap(), rules);
            rules.kr.drills.entry("take-cover").unwrap().text.clone()
        };
        let free = "41kr.reactions.take-cover.next_turn=[]";
        assert!(text(&["41kr.turns=5"]).contains("counts as moved"));
        assert!(!text(&[free]).contains("counts as moved"));
        assert_eq!(text(&[free, "41kr.reactions.take-cover.text=It is free."]), "It is free.");
    }

    #[test]
    fn a_faulty_definition_is_named_with_its_line() {
        let file = "name = 'Ours'\n[41kr.orders.hide]\neffects = [{ parries = 1 }]";
        let said = HouseRules::default().with_file(file).unwrap_err().to_string();
        assert!(said.starts_with("Line 3: 41kr.orders.hide won't do: "), "{said}");
    }

    #[test]
    fn the_template_loads_back_as_the_rules_as_written() {
        let template = &HouseRules::template();
        assert_eq!(HouseRules::default().with_file(template), Ok(HouseRules::default()));
    }

    #[test]
    fn stored_rules_read_back_whole() {
        let rules =
            HouseRules::default().with_settings(&["sixth.chart.lord_of_war=[0,1]"]).unwrap();
        assert_eq!(HouseRules::default().with_values(&json!(rules)), Ok(rules));
    }
}
