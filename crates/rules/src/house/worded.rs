//! The keys of the house rules that differ from those as written, in words.

use std::{collections::BTreeMap, sync::LazyLock};

use itertools::Itertools;
use serde_json::Value;

use super::{HouseRules, Kind, Setting};
use crate::words::capitalised;

static AS_WRITTEN: LazyLock<BTreeMap<String, Value>> =
    LazyLock::new(|| HouseRules::default().settings().into_iter().collect());

pub struct Worded {
    pub label: String,
    pub rule: String,
    /// Its value.
    pub now: String,
    /// Its value beside the one as written. Of a table, only the rows that differ.
    pub change: String,
}

impl HouseRules {
    /// All that differs from the rules as written: each setting, and then each definition.
    pub fn worded_changes(&self) -> Vec<Worded> {
        let changes = self.changes();
        let settings = changes.iter().filter(|(key, _)| Self::definition_in(key).is_none());
        let defined = self.own_definitions().into_iter().map(|it| Worded {
            label: format!("{} ({})", it.name, it.caption()),
            rule: it.rule.clone(),
            now: it.sentences.clone(),
            change: it.described().trim_end_matches('.').into(),
        });
        settings.filter_map(|(key, value)| Worded::new(key, value)).chain(defined).collect()
    }
}

impl Worded {
    /// There is none if the key is no house rule.
    pub fn new(key: &str, value: &Value) -> Option<Self> {
        let Setting { key: found, label, rule, kind, .. } = Setting::find(key)?;
        // A chart's slot is named from the rest of its key.
        let rest = key[found.len()..].split('.').skip(1).map(titled);
        let label = Vec::from_iter([label.clone()].into_iter().chain(rest)).join(", ");
        let now = read(*kind, value);
        let change = match (lowest_score(key, *kind), value, AS_WRITTEN.get(key)) {
            (Some(lowest), Value::Array(now), Some(Value::Array(old)))
                if now.len() == old.len() =>
            {
                let rows = (lowest..).zip(now.iter().zip(old)).filter(|(_, (a, b))| a != b);
                let row = |(score, (now, old))| {
                    format!("{score} is {}, not {}", read(*kind, now), read(*kind, old))
                };
                rows.map(row).join("; ")
            }
            (.., old) => {
                format!("{now} (as written, {})", read(*kind, old.unwrap_or(&Value::Null)))
            }
        };
        Some(Self { label, rule: (*rule).into(), now, change })
    }
}

/// The score of a list's first entry, if it is a table with a result for each score.
fn lowest_score(key: &str, kind: Kind) -> Option<u8> {
    match kind {
        Kind::List(Kind::Word(_) | Kind::Text, Some(_)) => Some(1),
        _ => (key == "engagement.missions")
            .then(|| *HouseRules::default().engagement.mission_dice.pool().scores().start()),
    }
}

/// `hold-the-line` as "Hold the Line", and `fast_attack` as "Fast Attack".
fn titled(key: &str) -> String {
    let word = |word| match word {
        "a" | "and" | "of" | "per" | "the" | "to" => word.to_owned(),
        "hq" => word.to_uppercase(),
        _ => capitalised(word),
    };
    capitalised(&key.split(['-', '_']).map(word).join(" "))
}

fn read(kind: Kind, value: &Value) -> String {
    let kind = if let Kind::List(each, _) = kind { *each } else { kind };
    match (value, kind) {
        (Value::String(id), _) => {
            let word = kind.words().iter().find(|word| word.key == id);
            word.map_or_else(|| titled(id), |word| word.name.into())
        }
        (Value::Bool(on), _) => if *on { "yes" } else { "no" }.into(),
        (Value::Number(_), Kind::Number(.., '+')) => match value.as_u64().unwrap_or(0) {
            score @ ..6 => format!("{score}+"),
            6 => "6".into(),
            _ => "never".into(),
        },
        (Value::Number(number), Kind::Number(.., sign)) if sign != ' ' => format!("{number}{sign}"),
        (Value::Number(number), _) => number.to_string(),
        (Value::Array(values), _) if !values.is_empty() => {
            let values: Vec<_> = values.iter().map(|value| read(kind, value)).collect();
            values.join(if kind == Kind::Chart { " to " } else { ", " })
        }
        (Value::Object(fields), _) => {
            let field = |(name, value): (&String, _)| {
                format!("{} {}", name.replace('_', " "), read(kind, value))
            };
            format!("({})", fields.iter().map(field).join(", "))
        }
        (Value::Array(_) | Value::Null, _) => "none".into(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn told(key: &str, value: &Value) -> String {
        let Worded { label, change, rule, .. } = Worded::new(key, value).unwrap();
        format!("{label}: {change} {rule}")
    }

    #[test]
    fn a_change_gives_its_old_value_and_its_rule() {
        assert_eq!(
            told("sixth.goes_on", &json!([2, 6])),
            "Rolls for further turns: 2+, 6 (as written, 3+, 4+) RE-23"
        );
        assert_eq!(
            told("fourth.chart.lord_of_war", &json!([0, 1])),
            "4th-edition chart, Lord of War: 0 to 1 (as written, none) MR-1"
        );
        assert_eq!(
            told("fourth.zones.cleanse.depth", &json!(8)),
            "Zones in Cleanse, depth: 8\" (as written, 6\") 4E-4"
        );
    }

    /// 4E-3, RE-8
    #[test]
    fn a_changed_table_gives_only_the_rows_that_differ() {
        let levels = json!(["alpha", "gamma", "gamma", "gamma", "omega", "omega"]);
        assert_eq!(told("fourth.levels", &levels), "Mission levels: 2 is Gamma, not Alpha 4E-3");
        let mut missions = AS_WRITTEN["engagement.missions"].clone();
        missions[0] = json!("hold-out");
        let said = told("engagement.missions", &missions);
        assert_eq!(said, "Missions: 2 is Hold Out, not Assassinate RE-8");
    }

    #[test]
    fn what_is_no_house_rule_has_no_wording() {
        assert!(Worded::new("fog_bank.mist", &json!(40)).is_none());
    }
}
