//! One key of the house rules, in plain words.

use rules::HouseRules;
use serde_json::Value;

use self::Unit::{Inches, Needs, Percent, Plain, Table};
use super::preset;
use crate::words;

/// How a key's value is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Plain,
    Inches,
    Percent,
    /// What a D6 needs.
    Needs,
    /// Results for each score, from this one up.
    Table(usize),
    /// The least and the most.
    Span,
}

#[rustfmt::skip]
const WORDING: &[(&str, &str, Unit)] = &[
    ("master_roster.auxiliary_percent", "Auxiliary Force's share of the points", Percent),
    ("master_roster.tactical_rerolls", "Tactical Rerolls", Plain),
    ("master_roster.ranking", "Order in which cards are turned", Plain),
    ("master_roster.intelligence_minutes", "Minutes for intelligence", Plain),
    ("master_roster.substitution_minutes", "Minutes for substitution", Plain),
    ("master_roster.sixth_edition_rating", "Usual Strategy Rating in 6th edition", Plain),
    ("fourth.missions", "4th-edition missions", Table(1)),
    ("fourth.levels", "Mission levels", Table(1)),
    ("fourth.turns", "Turns in 4th edition", Plain),
    ("fourth.omega_goes_on", "Rolls for further turns at Omega", Needs),
    ("fourth.reserves", "4th-edition Reserves, from turn 2", Needs),
    ("fourth.night_on_first_turn", "Highest roll for night on turn 1", Plain),
    ("fourth.night_on_last_turn", "Roll for night on the last turn", Needs),
    ("fourth.extra_loot", "Loot counters beyond the D3", Plain),
    ("fourth.weakened_percent", "VP for a weakened unit, of its cost", Percent),
    ("fourth.draw_percent", "Lead needed to win, of the points", Percent),
    ("sixth.second_detachment_points", "Points for a second detachment", Plain),
    ("sixth.turns", "Turns before rolling to go on", Plain),
    ("sixth.goes_on", "Rolls for further turns", Needs),
    ("sixth.reserves", "6th-edition Reserves, from turn 2", Needs),
    ("sixth.night", "Roll for Night Fighting", Needs),
    ("sixth.nightfall_turn", "Turn from which night may fall", Plain),
    ("sixth.scout_gap", "Gap that Scouts keep from the enemy", Inches),
    ("sixth.seize", "Roll to seize the first turn", Needs),
    ("sixth.secondary_vp", "VP for a secondary objective", Plain),
    ("sixth.sabotage_each_player_turn", "Sabotaged markers roll in each player's turn", Plain),
    ("sixth.mysteries", "Mysterious Objectives", Table(1)),
    ("sixth.traits.command", "Command traits", Table(1)),
    ("sixth.traits.personal", "Personal traits", Table(1)),
    ("sixth.traits.strategic", "Strategic traits", Table(1)),
    ("engagement.single_objective", "A mission with one objective", Plain),
    ("engagement.objective_vp", "VP for a mission's objective", Plain),
    ("engagement.deployments", "Deployments", Table(1)),
    ("engagement.zone_measure", "Measure of a deployment zone", Inches),
    ("engagement.marker_edge_gap", "Gap from a marker to the edge", Inches),
    ("engagement.marker_spacing", "Gap between markers", Inches),
    ("engagement.marker_base_mm", "A marker's base, in mm", Plain),
    ("engagement.missions", "Missions", Table(2)),
    ("engagement.barrage_hits", "Roll for the barrage to hit", Needs),
    ("fog_bank.hit_stays", "In the fog, a Hit means no scatter", Plain),
    ("fog_bank.facing", "Roll for a vehicle's facing in the fog", Plain),
    ("fog_bank.random_turn_order", "Turn order in the fog is rolled each round", Plain),
    ("fog_bank.objective_radius", "Farthest a fog objective goes from the centre", Inches),
    ("fog_bank.enemy_gap", "Gap from a landing unit to the enemy", Inches),
    ("fog_bank.infiltrate_gap", "Gap for unseen Infiltrators in the fog", Inches),
    ("fog_bank.infiltrate_gap_in_sight", "Gap for seen Infiltrators in the fog", Inches),
    ("fog_bank.scout_move", "Longest Scout move in the fog", Inches),
    ("fog_bank.objective_vp", "VP for a fog objective", Plain),
    ("fog_bank.objective_reach", "Reach for holding a fog objective", Inches),
    ("41kr.reroll_above_six", "In 41kR, a second roll to hit of 7 or more", Plain),
    ("41kr.deep_strike_dice", "Deep Strike scatter in 41kR", Plain),
    ("41kr.casualty_penalty", "Losses make Orders harder", Plain),
    ("41kr.reactions_are_orders", "Quality applies to Reactions", Plain),
    ("41kr.duck_and_cover_lasts", "Duck & Cover lasts", Plain),
    ("41kr.incoming_pins", "Incoming! pins the unit", Plain),
    ("41kr.every_six_counts", "Every 6 adds 1 in hand-to-hand", Plain),
    ("41kr.banned", "Banned Orders and Reactions", Plain),
    ("41kr.to_hit.open", "To hit in the open, by BS", Table(1)),
    ("41kr.to_hit.light", "To hit in light cover, by BS", Table(1)),
    ("41kr.to_hit.medium", "To hit in medium cover, by BS", Table(1)),
    ("41kr.to_hit.heavy", "To hit in heavy cover, by BS", Table(1)),
    ("41kr.turns", "Turns in 41kR", Plain),
];

/// A key with its value. One that has no wording of its own is named from its parts.
pub(crate) struct Setting<'a> {
    key: &'a str,
    value: &'a Value,
    label: String,
    unit: Unit,
}

impl<'a> Setting<'a> {
    pub(crate) fn new(key: &'a str, value: &'a Value) -> Self {
        let worded = WORDING.iter().find(|(known, ..)| *known == key);
        let (label, unit) = worded.map_or_else(|| derived(key), |it| (it.1.to_owned(), it.2));
        Self { key, value, label, unit }
    }

    /// Whether some text is the key of a house rule.
    pub(crate) fn is_key(text: &str) -> bool {
        preset::as_written(text).is_some()
            || text.contains("chart.")
            || HouseRules::definition_in(text).is_some()
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(super) fn rule(&self) -> Option<&'static str> {
        preset::rule(self.key)
    }

    /// Its value.
    pub(super) fn now(&self) -> String {
        self.read(self.value)
    }

    /// Its value beside the one as written. Of a table, only the rows that differ.
    pub(crate) fn change(&self) -> String {
        match (self.unit, self.value, preset::as_written(self.key)) {
            (Table(lowest), Value::Array(now), Some(Value::Array(old))) => {
                let rows = (lowest..).zip(now.iter().zip(old)).filter(|(_, (a, b))| a != b);
                let row = |(score, (now, old))| {
                    format!("{score} is {}, not {}", self.read(now), self.read(old))
                };
                rows.map(row).collect::<Vec<_>>().join("; ")
            }
            (.., Some(old)) => format!("{} (as written, {})", self.now(), self.read(old)),
            (.., None) => format!("{} (as written, none)", self.now()),
        }
    }

    fn read(&self, value: &Value) -> String {
        match (value, self.unit) {
            (Value::String(name), _) if self.key == "engagement.single_objective" => {
                match &**name {
                    "4" => "scores it once".into(),
                    "8" => "scores it twice".into(),
                    _ => "scores it for each marker".into(),
                }
            }
            (Value::String(name), _) => words::titled(name),
            (Value::Bool(on), _) => if *on { "yes" } else { "no" }.into(),
            (Value::Number(number), Inches) => format!("{number}\""),
            (Value::Number(number), Percent) => format!("{number}%"),
            (Value::Number(number), Needs) => match number.as_u64() {
                Some(1) => "always".into(),
                Some(6) => "6".into(),
                Some(7) => "never".into(),
                _ => format!("{number}+"),
            },
            (Value::Number(number), _) => number.to_string(),
            (Value::Array(values), unit) if !values.is_empty() => {
                let values: Vec<_> = values.iter().map(|value| self.read(value)).collect();
                values.join(if unit == Unit::Span { " to " } else { ", " })
            }
            (Value::Object(fields), _) => {
                let field = |(name, value): (&String, _)| {
                    format!("{} {}", name.replace('_', " "), self.read(value))
                };
                format!("({})", fields.iter().map(field).collect::<Vec<_>>().join(", "))
            }
            (Value::Array(_) | Value::Null, _) => "none".into(),
        }
    }
}

/// The label and unit of a key that is one of a family, or that has no wording.
fn derived(key: &str) -> (String, Unit) {
    let parts: Vec<_> = key.split('.').collect();
    let system = match parts[0] {
        "fourth" => "4th edition".to_owned(),
        "sixth" => "6th edition".to_owned(),
        "engagement" => "Rules of Engagement".to_owned(),
        "41kr" => "41kR".to_owned(),
        other => words::titled(other),
    };
    match parts[1..] {
        ["chart", slot] => (format!("{} in {system}", words::titled(slot)), Unit::Span),
        ["allied_chart", slot] => (format!("Allied {}", words::titled(slot)), Unit::Span),
        ["zones", mission, "depth"] => (format!("Zones in {}", words::titled(mission)), Inches),
        ["zones", mission, "apart"] => {
            (format!("Gap from the enemy in {}", words::titled(mission)), Inches)
        }
        ref rest => {
            let name = rest.join(", ").replace('_', " ");
            match name.strip_suffix(" percent") {
                Some(name) => (format!("{system}, {name}"), Percent),
                None => (format!("{system}, {name}"), Plain),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn told(key: &str, value: &Value) -> String {
        let setting = Setting::new(key, value);
        format!("{}: {} {}", setting.label(), setting.change(), setting.rule().unwrap_or("-"))
    }

    #[test]
    fn a_change_gives_its_old_value_and_its_rule() {
        assert_eq!(
            told("sixth.goes_on", &json!([2, 6])),
            "Rolls for further turns: 2+, 6 (as written, 3+, 4+) RE-23"
        );
        assert_eq!(
            told("fourth.chart.lord_of_war", &json!([0, 1])),
            "Lord of War in 4th edition: 0 to 1 (as written, none) MR-1"
        );
    }

    #[test]
    fn a_changed_table_gives_only_the_rows_that_differ() {
        let levels = json!(["alpha", "gamma", "gamma", "gamma", "omega", "omega"]);
        assert_eq!(told("fourth.levels", &levels), "Mission levels: 2 is Gamma, not Alpha 4E-3");
    }

    #[test]
    fn a_key_without_wording_is_named_from_its_parts() {
        assert_eq!(
            told("fog_bank.mist.thick_percent", &json!(40)),
            "Fog Bank, mist, thick: 40% (as written, none) -"
        );
    }

    #[test]
    fn every_key_that_has_wording_is_a_house_rule() {
        for (key, ..) in WORDING {
            assert!(Setting::is_key(key), "{key}");
        }
    }
}
