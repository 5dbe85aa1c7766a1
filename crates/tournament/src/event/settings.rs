//! What the organiser decides.

use engine::Refusal;
use game::{PlayerSetup, Setup};
use rules::{Edition, HouseRules, Module, Terms};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::check::wording_problem;
use crate::{Ledger, Scoring};

const LONGEST_NAME: usize = 60;
const MOST_MINUTES: u16 = 24 * 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    pub name: String,
    pub rounds: usize,
    /// The length of a round, if there is a clock.
    pub minutes: Option<u16>,
    pub lists: ListPolicy,
    /// Whether players may enter themselves. The organiser can always enter one.
    pub entries_open: bool,
    // The rest is fixed once round one is published.
    pub edition: Edition,
    pub modules: Vec<Module>,
    pub points: u32,
    /// Every house rule. One that a later release adds takes its default.
    pub house: Map<String, Value>,
    pub scoring: Scoring,
}

/// When players may change their lists, once play has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ListPolicy {
    Locked,
    /// For a league: whenever the player has no game waiting for its result.
    OpenBetweenRounds,
}

/// Three rounds of Master Roster in a day.
impl Default for Settings {
    fn default() -> Self {
        let (edition, house) = (Module::MasterRoster.about().edition, HouseRules::default());
        let settings = Self {
            name: "Master Roster tournament".into(),
            rounds: 3,
            minutes: Some(150),
            lists: ListPolicy::Locked,
            entries_open: true,
            edition,
            modules: vec![Module::MasterRoster],
            points: house.usual_points(edition),
            house: Map::new(),
            scoring: Scoring::default(),
        };
        settings.under(&house)
    }
}

impl Settings {
    /// The same, with these house rules.
    pub(super) fn under(self, house: &HouseRules) -> Self {
        Self { house: json!(house).as_object().cloned().unwrap_or_default(), ..self }
    }

    /// Refuses with every reason why no event can be run this way.
    pub fn check(&self) -> Result<(), Refusal> {
        let own = [
            self.name.is_empty().then(|| "Give the tournament a name.".to_owned()),
            wording_problem("The tournament's name", &self.name, LONGEST_NAME),
            (!(1..=Ledger::MOST_ROUNDS).contains(&self.rounds))
                .then(|| format!("There are from 1 to {} rounds.", Ledger::MOST_ROUNDS)),
            (self.minutes.is_some_and(|minutes| !(1..=MOST_MINUTES).contains(&minutes)))
                .then(|| format!("A round lasts from 1 to {MOST_MINUTES} minutes.")),
            self.scoring.problem().map(String::from),
        ];
        let of_games = self.terms().err().into_iter().flat_map(|Refusal(reasons)| reasons);
        Refusal::if_any(own.into_iter().flatten().chain(of_games))
    }

    /// Whether they differ only in what may change during play.
    pub(super) fn plays_as(&self, other: &Self) -> bool {
        (self.edition, &self.modules, self.points, &self.house, self.scoring)
            == (other.edition, &other.modules, other.points, &other.house, other.scoring)
    }

    pub(super) fn setup(&self, players: [PlayerSetup; 2]) -> Setup {
        Setup {
            modules: self.modules.clone(),
            points: Some(self.points),
            set: Some(self.house.clone()),
            quick: true,
            ..Setup::new(self.edition, players.into())
        }
    }

    pub(super) fn terms(&self) -> Result<Terms, Refusal> {
        let player = |name: &str| PlayerSetup { name: name.into(), ..PlayerSetup::default() };
        let setup = self.setup(["First", "Second"].map(player)).check();
        Ok(setup.map_err(|refused| Refusal(refused.0))?.terms())
    }
}
