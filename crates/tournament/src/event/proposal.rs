//! Settings as an organiser gives them.

use engine::Refusal;
use rules::{Edition, HouseRules, Module, house::Problems};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{ListPolicy, Settings};
use crate::{Scoring, name::tidy};

/// Whatever is left out stays as it is. A new tournament starts from three rounds of Master Roster,
/// in 4th edition at 1500 points.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub name: Option<String>,
    pub rounds: Option<usize>,
    /// The length of a round, or 0 for no clock.
    pub minutes: Option<u16>,
    pub lists: Option<ListPolicy>,
    /// Whether players may enter themselves.
    pub entries_open: Option<bool>,
    pub edition: Option<Edition>,
    pub modules: Option<Vec<Module>>,
    pub points: Option<u32>,
    /// A preset's name, or the text of a rules file.
    pub rules: Option<String>,
    /// Changes to the rules, by key: `{"fog_bank.facing": "d12"}`.
    pub set: Option<Map<String, Value>>,
    pub scoring: Option<Scoring>,
}

impl Settings {
    /// These settings with some changes, still to be [checked](Self::check).
    pub fn with(self, wanted: Proposal) -> Result<Self, Refusal> {
        let house = match &wanted.rules {
            Some(rules) => HouseRules::from_preset_or_file(rules),
            None => HouseRules::default().with_values(&json!(self.house)),
        };
        let house = house.and_then(|house| house.with_values(&json!(wanted.set))).map_err(
            |Problems(faults)| {
                Refusal(faults.iter().map(|it| format!("House rules: {it}")).collect())
            },
        )?;
        let another_edition = wanted.edition.filter(|edition| *edition != self.edition);
        let mut modules = wanted.modules.unwrap_or_else(|| {
            // A move to 41kR drops the modules that can't be played in it.
            let goes = |module: &Module| module.system().refusal(Edition::Kr).is_some();
            self.modules
                .into_iter()
                .filter(|it| another_edition != Some(Edition::Kr) || !goes(it))
                .collect()
        });
        modules.sort_unstable();
        modules.dedup();
        let usual_points =
            another_edition.map_or(self.points, |edition| house.usual_points(edition));
        let settings = Self {
            name: wanted.name.as_deref().map_or(self.name, tidy),
            rounds: wanted.rounds.unwrap_or(self.rounds),
            minutes: wanted.minutes.or(self.minutes).filter(|minutes| *minutes > 0),
            lists: wanted.lists.unwrap_or(self.lists),
            entries_open: wanted.entries_open.unwrap_or(self.entries_open),
            edition: wanted.edition.unwrap_or(self.edition),
            modules,
            points: wanted.points.unwrap_or(usual_points),
            house: self.house,
            scoring: wanted.scoring.unwrap_or(self.scoring),
        };
        let keeps_rules = wanted.rules.is_none() && wanted.set.is_none();
        Ok(if keeps_rules { settings } else { settings.under(&house) })
    }
}
