//! What a change of rules did, and whether it could have done anything.

use bots::Simulation;
use game::Entrant;
use rules::{Edition, Module};
use serde::{Deserialize, Serialize};

use super::{Design, Figures, Playtest, tally::Tallies};

/// The changed rules less the unchanged, seed by seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub settings: Vec<String>,
    pub verdict: Verdict,
    /// The difference in the first army's share of the games, with a draw as half.
    pub win_rate: f64,
    pub interval: [f64; 2],
    /// How many games ended with another score.
    pub games_changed: u64,
    /// How many differed in anything that is counted: score, casualties, Orders or length.
    pub games_differing: u64,
    /// Why some of the settings could not have had any effect, a sentence each.
    pub idle: Vec<String>,
    /// The games under the changed rules.
    pub after: Figures,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Nothing in this playtest depends on what was changed.
    CouldNotMatter,
    /// Every game went the same way under both sets of rules.
    NeverMattered,
    /// Games differed, but an army is as good as itself under any rules.
    Mirror,
    /// Games differed, but the interval includes zero.
    NoShiftShown,
    FavoursFirst,
    FavoursSecond,
}

impl Change {
    pub(super) fn new(
        playtest: &Playtest,
        (other, changed): &(Design, Simulation),
        tallies: &Tallies,
    ) -> Self {
        let (design, differences) = (&playtest.design, &tallies.differences);
        let shift = differences.shift();
        let is_of_settings = design.compare_with.is_empty() && design.versus.is_none();

        let (before, rules) = (design.rules.settings(), &changed.terms().house);
        let altered = rules.settings().into_iter().filter(|setting| !before.contains(setting));
        let reasons: Vec<_> = altered
            .map(|(key, _)| Some(format!("{key} plays no part, as {}.", playtest.ignores(&key)?)))
            .collect();
        let verdict = match differences.other_course {
            0 if is_of_settings && reasons.iter().all(Option::is_some) => Verdict::CouldNotMatter,
            0 if tallies.usual.games() == 0 => Verdict::NoShiftShown,
            0 => Verdict::NeverMattered,
            _ if design.is_mirror() && other.is_mirror() => Verdict::Mirror,
            _ if !shift.rules_out(0.0) => Verdict::NoShiftShown,
            _ if shift.rate > 0.0 => Verdict::FavoursFirst,
            _ => Verdict::FavoursSecond,
        };
        Self {
            settings: design.changes(),
            verdict,
            win_rate: shift.rate,
            interval: if verdict == Verdict::CouldNotMatter { [0.0; 2] } else { shift.interval },
            games_changed: differences.other_score,
            games_differing: differences.other_course,
            idle: match reasons.is_empty() && is_of_settings {
                true => vec!["The rules in force already say that.".into()],
                false => reasons.into_iter().flatten().collect(),
            },
            after: Figures::new(other, changed, &tallies.changed),
        }
    }
}

impl Playtest {
    /// Why no game of this playtest can depend on a setting, if that is plain without playing.
    fn ignores(&self, key: &str) -> Option<&'static str> {
        let (scenario, units) = (self.design.scenario, self.usual.units());
        let nobody = |is: fn(&Entrant) -> bool| !units.iter().flatten().any(is);

        let mut path = key.split('.');
        match (path.next()?, path.next().unwrap_or_default()) {
            ("name", _) => Some("it is only a name"),
            ("41kr", _) if self.design.edition != Edition::Kr => {
                Some("this playtest is not of 41kR")
            }
            _ if self.design.edition != Edition::Kr => None,
            // 41kR borrows these from other sections, in every scenario.
            ("sixth", "reserves") | ("fog_bank", "infiltrate_gap" | "infiltrate_gap_in_sight") => {
                None
            }
            ("engagement" | "missions", _) | ("sixth", "turns" | "goes_on" | "seize") => {
                (!self.design.is_engagement()).then_some("the scenario is not Rules of Engagement")
            }
            ("fog_bank", _) => {
                (scenario != Some(Module::FogBank)).then_some("the scenario is not the Fog Bank")
            }
            ("sixth" | "fourth" | "attacks" | "challenges" | "master_roster", _) => {
                Some("this playtest is of 41kR, which does not use it")
            }
            ("41kr", "turns") => {
                self.design.is_engagement().then_some("Rules of Engagement has its own length")
            }
            ("41kr", "armies_apart" | "points_per_vp" | "minor_character_points") => {
                scenario.map(|_| "only the straight fight uses it")
            }
            ("41kr", "armies") => Some("it only says which lists are legal"),
            ("41kr", "psychic") => nobody(|it| it.is_psyker).then_some("neither army has a psyker"),
            ("41kr", "damage") => {
                nobody(|it| it.is_vehicle).then_some("neither army has a vehicle")
            }
            _ => None,
        }
    }
}
