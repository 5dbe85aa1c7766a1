//! What players ask for, and whether it makes a game.

use std::sync::Arc;

use army::Points;
use board::{Inches, Table};
use dice::Seat;
use rules::{Bot, Edition, HouseRules, Module, Prescribed, Terms, house::Problems};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::stored::{CheckedPlayer, CheckedSetup};

const LONGEST_NAME: usize = 40;
const MOST_POINTS: u32 = 100_000;

/// A game that somebody wants. Nothing in it has been checked.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    pub edition: Edition,
    #[serde(default)]
    pub modules: Vec<Module>,
    /// Unless given, 600 in 41kR and otherwise 1500.
    pub points: Option<u32>,
    pub players: Vec<PlayerSetup>,
    /// A preset's name, or the text of a rules file.
    pub rules: Option<String>,
    /// Changes to the rules, by key: `{"fog_bank.facing": "d12"}`.
    pub set: Option<serde_json::Map<String, Value>>,
    /// 72 by 48 inches unless given.
    pub table: Option<TableSize>,
    /// Place things on the map, as against with a tape measure.
    #[serde(default)]
    pub map: bool,
    /// The app rolls without asking.
    #[serde(default)]
    pub app_rolls: bool,
    /// Each attack is one prompt, which shows the numbers and takes the casualties.
    #[serde(default)]
    pub quick: bool,
    /// Ask players for army lists even though no module needs them.
    #[serde(default)]
    pub lists: bool,
    /// Fight just one Combat, which starts with a charge by the first player.
    #[serde(default)]
    pub one_combat: bool,
    /// Fight the battle on the map, model by model. The app measures and rolls.
    #[serde(default)]
    pub screen: bool,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlayerSetup {
    pub name: String,
    /// The JSON of `roster show`, or a file's text. If a module needs one, the player is asked.
    pub roster: Option<Value>,
    /// Players with the same team score together.
    pub team: Option<String>,
    /// It outranks the rating that a roster states.
    pub strategy_rating: Option<u8>,
    /// In a battle on screen, the bot that plays this seat. Without a roster it takes a sample army.
    pub bot: Option<Bot>,
}

/// In inches. The width runs from 9 o'clock to 3.
#[derive(Clone, Copy, Debug, serde::Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableSize {
    pub width: Inches,
    pub depth: Inches,
}

/// Every reason why a game can't be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join(" "))]
pub struct Refused(pub Vec<String>);

impl Setup {
    /// A game with no modules, and all else as usual.
    pub fn new(edition: Edition, players: Vec<PlayerSetup>) -> Self {
        let (modules, points, rules, set, table, map, app_rolls, lists, one_combat) =
            Default::default();
        Self {
            edition,
            modules,
            points,
            players,
            rules,
            set,
            table,
            map,
            app_rolls,
            lists,
            one_combat,
            screen: false,
            quick: false,
        }
    }

    pub fn check(&self) -> Result<CheckedSetup, Refused> {
        self.check_under(|terms| terms)
    }

    /// The same for a playtest, which may try a list that is off the chart.
    pub fn check_for_a_trial(&self) -> Result<CheckedSetup, Refused> {
        self.check_under(Terms::with_any_chart)
    }

    fn check_under(&self, relaxed: fn(Terms) -> Terms) -> Result<CheckedSetup, Refused> {
        if self.players.len() > Terms::MOST_PLAYERS {
            return Err(Refused(vec![format!(
                "A game is for at most {} players.",
                Terms::MOST_PLAYERS
            )]));
        }
        let mut problems = self.naming_problems();
        let house = self.house_rules().unwrap_or_else(|Problems(faults)| {
            problems.extend(faults.iter().map(|fault| format!("House rules: {fault}")));
            HouseRules::default()
        });
        let table =
            self.table.map_or(Ok(Table::STANDARD), |size| Table::new(size.width, size.depth));
        problems.extend(table.as_ref().err().map(|error| format!("The table won't do: {error}.")));
        let points = self.points.unwrap_or(house.usual_points(self.edition));
        if !(1..=MOST_POINTS).contains(&points) {
            problems.push(format!("The points are from 1 to {MOST_POINTS}."));
        }

        let mut modules = self.modules.clone();
        modules.extend(
            Module::for_the_screen(self.edition, &self.modules)
                .filter(|_| self.screen && !self.one_combat),
        );
        modules.sort_unstable();
        modules.dedup();
        let mut checked = CheckedSetup {
            edition: self.edition,
            modules,
            points: Points::whole(points),
            players: Seat::all(self.players.len()).map(|seat| self.player(seat)).collect(),
            table: table.unwrap_or(Table::STANDARD),
            map: self.map || self.screen,
            app_rolls: self.app_rolls || self.screen,
            quick: self.quick && !self.screen,
            screen: self.screen,
            lists: self.lists,
            one_combat: self.one_combat,
            rules: house,
            prescribed: Prescribed::default(),
        };
        let terms = relaxed(checked.terms());
        problems.extend(terms.problems());
        for (seated, player) in checked.players.iter_mut().zip(&self.players) {
            match player.roster.as_ref().map(|roster| terms.admit(roster)).transpose() {
                Ok(roster) => seated.roster = roster.map(Arc::new),
                Err(faults) => problems
                    .extend(faults.iter().map(|fault| format!("{}'s list: {fault}", seated.name))),
            }
        }
        if problems.is_empty() { Ok(checked) } else { Err(Refused(problems)) }
    }

    fn house_rules(&self) -> Result<HouseRules, Problems> {
        let rules = HouseRules::from_preset_or_file(self.rules.as_deref().unwrap_or_default())?;
        rules.with_values(&json!(self.set))
    }

    fn player(&self, seat: Seat) -> CheckedPlayer {
        let team = |player: &PlayerSetup| {
            Some(player.team.as_deref()?.trim().to_lowercase()).filter(|t| !t.is_empty())
        };
        let player = &self.players[seat.index()];
        let mates = |other: &Seat| {
            team(player).is_some() && team(&self.players[other.index()]) == team(player)
        };
        CheckedPlayer {
            name: army::plain(&player.name).trim().to_owned(),
            side: Seat::all(seat.index()).find(mates).unwrap_or(seat),
            roster: None,
            strategy_rating: player.strategy_rating,
            bot: player.bot,
        }
    }

    fn naming_problems(&self) -> Vec<String> {
        let names: Vec<_> = self
            .players
            .iter()
            .map(|player| army::plain(&player.name).trim().to_lowercase())
            .collect();
        let problem = |(index, (name, player)): (usize, (&String, &PlayerSetup))| {
            let fault = if name.is_empty() {
                "needs a name".to_owned()
            } else if name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
                format!("needs a name of one line, with at most {LONGEST_NAME} characters")
            } else if names[..index].contains(name) {
                "has the same name as another".to_owned()
            } else if player.strategy_rating.is_some_and(|rating| !(1..=9).contains(&rating)) {
                "needs a Strategy Rating from 1 to 9".to_owned()
            } else {
                return None;
            };
            Some(format!("Player {} {fault}.", index + 1))
        };
        names.iter().zip(&self.players).enumerate().filter_map(problem).collect()
    }
}
