//! What the players agree before a game.

use std::str::FromStr;

use army::Points;
use dice::Seat;

use super::{ListRules, Scenario, Secrecy, System};
use crate::{Edition, HouseRules, Item, Prescribed, Section, Step, house::schema::choices, words};

choices! {
    /// Who plays a seat that nobody sits in.
    #[derive(schemars::JsonSchema)]
    pub enum Bot {
        Steady = "steady", "Steady",
            "Plays for its mission, uses cover, and weighs what each choice is worth.";
        Bold = "bold", "Bold", "Presses forward and charges, and cares little for its losses.";
        Random = "random", "Random", "Does anything that is legal.";
        Statue = "statue", "Statue", "Never moves, and fires at the first target offered.";
        Deep = "deep", "Deep", "Plays the rest of the battle out many times before each turn.";
    }
}

/// The terms of a game. They never change once it has begun.
#[derive(Clone, Debug)]
pub struct Terms {
    pub edition: Edition,
    pub modules: Vec<&'static dyn System>,
    pub scenario: &'static dyn Scenario,
    pub list_rules: &'static dyn ListRules,
    /// What the board asks of lists besides.
    pub board_rules: &'static dyn ListRules,
    pub lists_from: &'static dyn super::ListSource,
    pub points: Points,
    pub players: Vec<String>,
    /// For each seat, the first seat on its team.
    pub sides: Vec<Seat>,
    pub table: board::Table,
    /// Whether things are placed on the map, as against with a tape measure.
    pub map: bool,
    /// Whether the app rolls without asking.
    pub app_rolls: bool,
    /// Whether each attack is one card, which shows the numbers and takes the casualties.
    pub quick: bool,
    /// Whether players are asked for army lists even though no module needs them.
    pub lists: bool,
    /// Whether the whole game is one Combat.
    pub one_combat: bool,
    /// Whether the battle is fought on screen, where the board does the measuring.
    pub screen: bool,
    /// For each seat, the bot that plays it, if one does.
    pub bots: Vec<Option<Bot>>,
    pub house: HouseRules,
    pub prescribed: Prescribed,
}

impl Terms {
    pub const MOST_PLAYERS: usize = 8;

    pub fn bot(&self, seat: Seat) -> Option<Bot> {
        self.bots.get(seat.index()).copied().flatten()
    }

    pub(crate) fn secrecy(&self) -> Option<Secrecy> {
        self.modules.iter().find_map(|system| system.about().secrecy)
    }

    /// Whether a player's cards are a secret until they are shown.
    pub fn hides_lists(&self) -> bool {
        self.secrecy().is_some()
    }

    /// The steps between handing in lists and deployment. The systems' come once the missions are
    /// known (MR-10).
    pub fn set_up(&self) -> Vec<Step> {
        let added = self.modules.iter().flat_map(|system| system.before_deployment());
        self.scenario.set_up().into_iter().chain(added).collect()
    }

    /// The names of its modules, or the edition if there is none.
    pub fn title(&self) -> String {
        match self.modules[..] {
            _ if self.one_combat => "One combat".into(),
            [] => self.edition.to_string(),
            _ => words::list(self.modules.iter().map(|system| system.about().name)),
        }
    }

    /// Where this game departs from the authors' texts, if it does.
    pub fn brief(&self) -> Option<Section> {
        let bridges = self.modules.iter().filter_map(|system| system.bridge(self));
        let bridges = bridges.map(|bridge| Item::new("Our bridge", bridge));
        let changes =
            self.house.worded_changes().into_iter().map(|it| {
                Item::new(it.label, format!("{}.", crate::words::capitalised(&it.change)))
            });
        let section = Section {
            title: format!("House rules: {}", self.house.name),
            seat: None,
            rule: None,
            items: bridges.chain(changes).collect(),
        };
        (!section.items.is_empty()).then_some(section)
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|bot| bot.key().eq_ignore_ascii_case(key.trim()));
        found.ok_or_else(|| format!("There is no bot “{key}”. Use steady, bold or random."))
    }
}
