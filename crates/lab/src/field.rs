//! 41kR's tables and switches as text to edit, and the rules file that the edits make.

use std::collections::BTreeMap;

use rules::{
    HouseRules,
    house::{PRESETS, Problems},
    rulebook::page_of,
};
use serde_json::{Value, json};

/// The keys that are one of a few words, by how they end.
const CHOICES: [(&str, &[&str]); 5] = [
    (".cover", &["open", "light", "medium", "heavy"]),
    (".going", &["open", "difficult", "dangerous", "deadly"]),
    ("41kr.reroll_above_six", &["ladder", "impossible"]),
    ("41kr.deep_strike_dice", &["d12", "2d6"]),
    ("41kr.duck_and_cover_lasts", &["game-turn", "until-own-turn"]),
];

/// The keys whose names don't say enough.
const LABELS: [(&str, &str); 17] = [
    ("41kr.reroll_above_six", "A second number to hit of 7 or more"),
    ("41kr.deep_strike_dice", "Dice for Deep Strike scatter"),
    ("41kr.casualty_penalty", "Losses make Orders harder"),
    ("41kr.reactions_are_orders", "Quality applies to Reactions"),
    ("41kr.duck_and_cover_lasts", "Duck & Cover lasts"),
    ("41kr.incoming_pins", "Incoming! pins the unit"),
    ("41kr.every_six_counts", "The first 6 also adds 1 in hand-to-hand"),
    ("41kr.armies_apart", "Inches between the armies"),
    ("41kr.points_per_vp", "Points for each VP"),
    ("41kr.commander_reach", "Inches that a Commander lends his Ld"),
    ("41kr.scanner_reach", "Inches that a Scanner detects"),
    ("41kr.terror_reach", "Inches that terror reaches"),
    ("41kr.terrain_strength", "Strength of a hit from terrain"),
    ("41kr.partly_covered", "Roll to hit a partly covered model"),
    ("41kr.partly_covered_prone", "The same, after Incoming!"),
    ("41kr.psychic.unlock", "Roll to use a locked power"),
    ("41kr.psychic.points_per_level", "Points for each level of an extra power"),
];

/// One section of the rules file.
#[derive(Clone, Debug)]
pub struct Panel {
    /// Such as `41kr.to_hit`.
    pub key: &'static str,
    pub fields: Vec<Field>,
}

/// One key of the rules file.
#[derive(Clone, Debug)]
pub struct Field {
    pub label: String,
    /// The rule that it belongs to, if the built-in file names one beside it.
    pub rule: Option<&'static str>,
    /// Whatever else the file says there.
    pub help: &'static str,
    /// Its words, if it is a switch.
    pub choices: &'static [&'static str],
    /// Just one, except that a row of the to-hit table has one for each cell.
    pub settings: Vec<Setting>,
}

/// A key, and its value as text. A list has commas between its entries.
#[derive(Clone, Debug)]
pub struct Setting {
    pub key: String,
    pub text: String,
}

/// Every key of 41kR with its value in these rules, in the order of the built-in file.
pub fn panels(rules: &HouseRules) -> Vec<Panel> {
    let values: BTreeMap<_, _> = rules.settings().into_iter().collect();
    let mut panels: Vec<Panel> = Vec::new();
    for line in PRESETS[0].1.lines() {
        let (code, help) = line.split_once('#').unwrap_or((line, ""));
        if let Some(key) = code.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            panels.push(Panel { key, fields: Vec::new() });
        } else if let (Some(panel), Some((name, value))) = (panels.last_mut(), code.split_once('='))
        {
            // A table on one line has a field for each of its fields.
            let fields = value.split(['{', ',']).filter_map(|field| field.split_once('='));
            let fields = fields.map(|(field, _)| format!("{}.{}", name.trim(), field.trim()));
            for name in [name.trim().to_owned()].into_iter().chain(fields) {
                panel.fields.extend(Field::of(panel.key, &name, help.trim(), &values));
            }
        }
    }
    panels.retain(|panel| {
        panel.key.starts_with("41kr") && HouseRules::definition_in(panel.key).is_none()
    });
    panels
}

impl Field {
    fn of(
        panel: &str,
        name: &str,
        help: &'static str,
        values: &BTreeMap<String, Value>,
    ) -> Option<Self> {
        let key = format!("{panel}.{name}");
        let value = values.get(&key)?;
        let words = CHOICES.iter().find(|(end, _)| key.ends_with(end)).map(|(_, words)| *words);
        let choices =
            if value.is_boolean() { &["true", "false"] } else { words.unwrap_or_default() };
        let worded = LABELS.iter().find(|(known, _)| *known == key);
        let settings = match value.as_array().filter(|_| panel == "41kr.to_hit") {
            Some(cells) => {
                let cell = |(bs, cell)| Setting { key: format!("{key}.{bs}"), text: text(cell) };
                (1..).zip(cells).map(cell).collect()
            }
            None => vec![Setting { text: text(value), key }],
        };
        // Beside a switch, the file goes on to list its other words.
        let help = help.split_once(": or ").map_or(help, |(rule, _)| rule);
        let rule = help.split([':', ',', ' ']).next().filter(|word| page_of(word).is_some());
        let help = help[rule.map_or(0, str::len)..].trim_start_matches([':', ',', ' ']);
        let label = match worded {
            Some((_, label)) => (*label).to_owned(),
            None => name.get(..1)?.to_uppercase() + &name.get(1..)?.replace(['_', '.'], " "),
        };
        Some(Self { label, rule, help, choices, settings })
    }
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(entries) => entries.iter().map(text).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

/// Some rules with new text for some of their settings, or every fault in it.
pub fn with_edits(rules: &HouseRules, edits: &[Setting]) -> Result<HouseRules, Problems> {
    let settings = rules.settings();
    let entry = |text: &str| {
        let text = text.trim().trim_matches(['"', '“', '”']);
        text.parse::<i64>()
            .map(Value::from)
            .or(text.parse::<bool>().map(Value::from))
            .unwrap_or(json!(text))
    };
    let value = |Setting { key, text }: &Setting| {
        let is_list = settings.iter().any(|(known, value)| known == key && value.is_array());
        let entries = text.split(',').filter(|entry| !entry.trim().is_empty()).map(entry);
        (key.clone(), if is_list { entries.collect() } else { entry(text) })
    };
    rules.clone().with_values(&Value::Object(edits.iter().map(value).collect()))
}

/// A rules file that gives these rules. It holds only what is not as written.
pub fn rules_file(rules: &HouseRules) -> String {
    let mut sections: BTreeMap<String, String> = BTreeMap::new();
    for (key, value) in rules.changes() {
        if let (Some((section, name)), Ok(value)) =
            (key.rsplit_once('.'), toml::Value::try_from(value))
        {
            let name = toml::Value::from(name).to_string();
            let bare = name.trim_matches('"');
            let is_bare = bare.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            *sections.entry(section.into()).or_default() +=
                &format!("{} = {value}\n", if is_bare { bare } else { &name });
        }
    }
    let is_unnamed = rules.name == HouseRules::default().name && !sections.is_empty();
    let name = toml::Value::from(if is_unnamed { "House rules" } else { &rules.name });
    let sections = sections.iter().map(|(section, lines)| format!("\n[{section}]\n{lines}"));
    [format!("name = {name}\n")].into_iter().chain(sections).collect()
}
