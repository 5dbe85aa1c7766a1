//! What the players agree before a game, and which systems can be played together.

use std::{fmt, str::FromStr};

use army::Points;
use dice::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Edition, HouseRules, Item, Prescribed, Section, engagement, fog_bank, fourth, kr, words,
};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Module {
    MasterRoster,
    Engagement,
    FogBank,
    Challenges,
}

/// Who plays a seat that nobody sits in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Bot {
    Steady,
    Bold,
    Random,
}

/// What sets a game up and scores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenario {
    /// 4th edition's five missions.
    Standard,
    /// A mission of the players' own, whose points they enter.
    Own,
    /// 41kR's straight fight.
    Straight,
    Engagement,
    FogBank,
}

/// The terms of a game. They never change once it has begun.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    pub edition: Edition,
    pub modules: Vec<Module>,
    pub points: Points,
    pub players: Vec<String>,
    /// For each seat, the first seat on its team.
    pub sides: Vec<Seat>,
    pub table: board::Table,
    /// Whether things are placed on the map, as against with a tape measure.
    pub map: bool,
    /// Whether the app rolls without asking.
    pub app_rolls: bool,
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

    pub fn has(&self, module: Module) -> bool {
        self.modules.contains(&module)
    }

    pub fn bot(&self, seat: Seat) -> Option<Bot> {
        self.bots.get(seat.index()).copied().flatten()
    }

    pub fn scenario(&self) -> Scenario {
        match self.edition {
            _ if self.one_combat => Scenario::Own,
            _ if self.has(Module::Engagement) => Scenario::Engagement,
            _ if self.has(Module::FogBank) => Scenario::FogBank,
            Edition::Fourth => Scenario::Standard,
            Edition::Sixth => Scenario::Own,
            Edition::Kr => Scenario::Straight,
        }
    }

    /// Every reason why a game can't be played on these terms.
    pub fn problems(&self) -> Vec<String> {
        let players = self.players.len();
        let two_only = self.modules.iter().filter(|module| module.is_for_two() && players != 2);
        let mut problems: Vec<_> =
            two_only.map(|module| format!("{module} is for two players, not {players}.")).collect();
        let mut refuse = |wrong: bool, reason: &str| problems.extend(wrong.then(|| reason.into()));
        let fog = self.has(Module::FogBank);
        refuse(
            fog && !(2..=Self::MOST_PLAYERS).contains(&players),
            "The Fog Bank is for two to eight players.",
        );
        refuse(
            !fog && players != 2 && !self.modules.iter().any(|module| module.is_for_two()),
            "Outside the Fog Bank, a game is for two players.",
        );
        refuse(
            players > 1 && self.sides.iter().all(|side| *side == Seat::FIRST),
            "Everyone is on one team. There must be at least two sides.",
        );
        refuse(
            fog && self.has(Module::Engagement),
            "Rules of Engagement and the Fog Bank each set up the table. Pick one of them.",
        );
        refuse(
            self.edition == Edition::Kr && self.has(Module::MasterRoster),
            "Master Roster can't be played in 41kR, because 2nd edition has no slots.",
        );
        refuse(
            self.edition == Edition::Kr && self.one_combat,
            "One combat is for 4th and 6th edition.",
        );
        refuse(
            self.edition == Edition::Fourth && self.has(Module::Challenges),
            "Challenges can't be played in 4th edition, which has no challenges for them to change.",
        );
        refuse(
            self.edition == Edition::Kr && self.has(Module::Challenges),
            "Challenges can't be played in 41kR, because it has no Initiative steps.",
        );
        refuse(
            self.one_combat && self.modules.iter().any(|module| *module != Module::Challenges),
            "One combat has no set-up or mission, so the only module that it takes is Challenges.",
        );
        refuse(self.screen && self.edition != Edition::Kr, "Only 41kR can be played on screen.");
        refuse(
            !self.screen && self.bots.iter().any(Option::is_some),
            "A bot can play only a battle on screen.",
        );
        let cramped = match self.scenario() {
            Scenario::Straight if self.screen => kr::screen::check_table(self).err(),
            Scenario::Engagement => engagement::check_table(self).err(),
            Scenario::FogBank => fog_bank::check_table(self).err(),
            Scenario::Standard => fourth::check_table(self).err(),
            Scenario::Own | Scenario::Straight => None,
        };
        let cramped =
            cramped.or_else(|| kr::screen::check_room(self).err().filter(|_| self.screen));
        let (width, depth) = (self.table.width(), self.table.depth());
        problems
            .extend(cramped.map(|why| format!("A table {width} by {depth} is too small: {why}.")));
        problems
    }

    /// "Master Roster and Rules of Engagement", or the edition if there is no module.
    pub fn title(&self) -> String {
        match self.modules[..] {
            _ if self.one_combat => "One combat".into(),
            [] => self.edition.to_string(),
            _ => words::list(&self.modules),
        }
    }

    /// Where this game departs from the authors' texts, if it does.
    pub fn brief(&self) -> Option<Section> {
        let bridges = self.bridges().map(|bridge| Item::new("Our bridge", bridge));
        let changes = self.house.changes().into_iter().map(|(key, value)| Item::new(key, value));
        let section = Section {
            title: format!("House rules: {}", self.house.name),
            seat: None,
            rule: None,
            items: bridges.chain(changes).collect(),
        };
        (!section.items.is_empty()).then_some(section)
    }

    /// How Sandtable joins a module to an edition that it was not written for.
    fn bridges(&self) -> impl Iterator<Item = String> {
        self.modules.iter().filter_map(|module| match (module, self.edition) {
            (Module::MasterRoster, Edition::Sixth) => Some(format!(
                "A roster without a Strategy Rating has {}, and allies rank by their slot.",
                self.house.master_roster.sixth_edition_rating
            )),
            (Module::Engagement, Edition::Fourth) => {
                Some("No Warlord Traits, Mysterious Objectives or secondaries.".into())
            }
            (Module::Engagement, Edition::Kr) => Some(
                "No Warlord Traits, Mysterious Objectives, secondaries or Night Fighting. \
                 Every squad scores."
                    .into(),
            ),
            _ => None,
        })
    }
}

impl Module {
    pub const ALL: [Self; 4] =
        [Self::MasterRoster, Self::Engagement, Self::FogBank, Self::Challenges];

    pub fn key(self) -> &'static str {
        match self {
            Self::MasterRoster => "master-roster",
            Self::Engagement => "engagement",
            Self::FogBank => "fog-bank",
            Self::Challenges => "challenges",
        }
    }

    /// The edition that it was written for, or works best in.
    pub fn edition(self) -> Edition {
        match self {
            Self::MasterRoster => Edition::Fourth,
            Self::Engagement | Self::FogBank | Self::Challenges => Edition::Sixth,
        }
    }

    /// What it does, in a line.
    pub fn blurb(self) -> &'static str {
        match self {
            Self::MasterRoster => "Hidden cards, reserves to swap in, and Tactical Rerolls.",
            Self::Engagement => "Four markers, and a different mission for each player.",
            Self::FogBank => "Two to eight patrols, scattered among each other.",
            Self::Challenges => "Champions whose fate sways the fight, and Duels for a VP.",
        }
    }

    fn is_for_two(self) -> bool {
        matches!(self, Self::MasterRoster | Self::Engagement)
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MasterRoster => "Master Roster",
            Self::Engagement => "Rules of Engagement",
            Self::FogBank => "Fog Bank",
            Self::Challenges => "Challenges",
        })
    }
}

impl Bot {
    pub const ALL: [Self; 3] = [Self::Steady, Self::Bold, Self::Random];

    pub fn key(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Bold => "bold",
            Self::Random => "random",
        }
    }

    /// How it plays, in a line.
    pub fn blurb(self) -> &'static str {
        match self {
            Self::Steady => {
                "Plays for its mission, uses cover, and weighs what each choice is worth."
            }
            Self::Bold => "Presses forward and charges, and cares little for its losses.",
            Self::Random => "Does anything that is legal.",
        }
    }
}

impl FromStr for Bot {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|bot| bot.key().eq_ignore_ascii_case(key.trim()));
        found.ok_or_else(|| format!("There is no bot “{key}”. Use steady, bold or random."))
    }
}
