//! The editions and the house-rule systems. Internal to Sandtable.
//!
//! [`battle`] holds what every game has: forces, a table, turns and a score. Each edition and
//! system is a folder beside it with some state of its own, a `Step` for each thing that it asks
//! or rolls, and a `Fact` for each thing that it concludes. Steps and facts are stored, so their
//! names and fields are part of the file format.
//!
//! This file lists the parts, and is the only one in the crate that names them all.

pub mod attack;
pub mod battle;
mod bots;
mod briefing;
mod challenges;
mod chart;
pub mod combat;
mod compatibility;
mod counts;
pub mod engagement;
pub mod fog_bank;
pub mod fourth;
pub mod house;
pub mod kr;
pub mod master_roster;
pub mod odds;
mod prescribed;
mod report;
pub mod rulebook;
mod scatter;
pub mod sixth;
pub mod standard;
pub mod teaching;
pub mod words;

use std::fmt;

use battle::{About, AnyList, ListRules, Scenario, System};
pub use battle::{Bot, Stance, Terms};
pub use bots::{Bots, Ending, Future, NewBots, Outset};
pub use briefing::{Item, Section};
use derive_more::From;
pub use effects::Edition;
pub use house::HouseRules;
pub use prescribed::{Prescribed, Prescription};
pub use report::{Finding, Report};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Module {
    MasterRoster,
    Engagement,
    FogBank,
    Challenges,
    StandardMissions,
}

impl Module {
    pub const ALL: [Self; 5] = [
        Self::MasterRoster,
        Self::Engagement,
        Self::FogBank,
        Self::Challenges,
        Self::StandardMissions,
    ];

    pub fn system(self) -> &'static dyn System {
        match self {
            Self::MasterRoster => &master_roster::Rules,
            Self::Engagement => &engagement::Rules,
            Self::FogBank => &fog_bank::Rules,
            Self::Challenges => &challenges::Rules,
            Self::StandardMissions => &standard::Rules,
        }
    }

    pub fn about(self) -> &'static About {
        self.system().about()
    }

    pub fn key(self) -> &'static str {
        self.about().key
    }

    /// The scenario that a battle on screen must add to some modules: the board can't score a
    /// mission of the players' own.
    pub fn for_the_screen(edition: Edition, modules: &[Self]) -> Option<Self> {
        let has_a_scenario = modules.iter().any(|it| it.system().scenario().is_some());
        (edition == Edition::Sixth && !has_a_scenario).then_some(Self::StandardMissions)
    }

    pub fn is_in(self, terms: &Terms) -> bool {
        terms.modules.iter().any(|system| system.about().key == self.key())
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.about().name)
    }
}

/// What sets up and scores a game: a module's scenario, or else the edition's.
pub fn scenario(edition: Edition, modules: &[Module], one_combat: bool) -> &'static dyn Scenario {
    match (modules.iter().find_map(|module| module.system().scenario()), edition) {
        _ if one_combat => &sixth::OwnMission,
        (Some(scenario), _) => scenario,
        (None, Edition::Fourth) => &fourth::StandardMissions,
        (None, Edition::Sixth) => &sixth::OwnMission,
        (None, Edition::Kr) => &kr::StraightFight,
    }
}

/// What judges a game's lists: the edition if it has rules for them, or else a module.
pub fn list_rules(edition: Edition, modules: &[Module]) -> &'static dyn ListRules {
    match edition {
        Edition::Kr => &kr::Armies,
        Edition::Fourth | Edition::Sixth => {
            modules.iter().find_map(|module| module.system().list_rules()).unwrap_or(&AnyList)
        }
    }
}

/// What a game's board asks of lists.
pub fn board_rules(edition: Edition, screen: bool) -> &'static dyn ListRules {
    if screen && edition != Edition::Kr { &combat::screen::Fieldable } else { &AnyList }
}

/// The state of each edition and system. A part that is not in the game stays as it began.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub fourth: fourth::Fourth,
    pub sixth: sixth::Sixth,
    pub standard: standard::Standard,
    pub master_roster: master_roster::MasterRoster,
    pub engagement: engagement::Engagement,
    pub fog_bank: fog_bank::FogBank,
    pub fighting: combat::Fighting,
    pub kr: kr::Kr,
    pub board: kr::screen::Board,
}

impl Parts {
    /// The units of a battle on screen, whichever its edition.
    pub(crate) fn survey<'a>(&'a self, battle: &'a battle::Battle) -> battle::Survey<'a> {
        let later = combat::Umpire::new(battle, self).map(combat::Umpire::pieces);
        let pieces = later.unwrap_or_else(|| kr::screen::Screen::new(battle, self).pieces());
        battle::Survey { battle, pieces }
    }

    /// For a drop on screen: how many models stand on the table, how wide their bases are, and the
    /// step that sets them down.
    pub(crate) fn drop_of(
        &self,
        battle: &battle::Battle,
        patrol: battle::Patrol,
    ) -> Option<(u16, board::Inches, Step)> {
        let card = battle.forces.card(patrol.0)?.card;
        let (outside, survey) = ((patrol.0, patrol.members(card).next()?), self.survey(battle));
        let piece = survey.pieces.iter().find(|it| it.origin == outside)?;
        let (models, step) = match battle.terms.edition {
            Edition::Kr => {
                (self.kr.unit(piece.id)?.strength(), kr::screen::Step::Unpack(patrol).into())
            }
            Edition::Fourth | Edition::Sixth => (
                self.fighting.unit(piece.id).strength(),
                combat::screen::Step::Unpack(patrol).into(),
            ),
        };
        Some((models as u16, piece.stand.radius * 2, step))
    }
}

/// Anything that can be on a game's agenda.
#[derive(Clone, Debug, PartialEq, From, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Stage(Stage),
    Forces(battle::forces::Step),
    Field(battle::field::Step),
    Turns(battle::turns::Step),
    Score(battle::score::Step),
    Fourth(fourth::Step),
    Sixth(sixth::Step),
    Standard(standard::Step),
    MasterRoster(master_roster::Step),
    Engagement(engagement::Step),
    FogBank(fog_bank::Step),
    Combat(combat::Step),
    Kr(kr::Step),
    Screen(kr::screen::Step),
    Teaching(teaching::Step),
}

/// Anything that a game can conclude.
#[derive(Clone, Debug, PartialEq, From, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Forces(battle::forces::Fact),
    Field(battle::field::Fact),
    Turns(battle::turns::Fact),
    Score(battle::score::Fact),
    Fourth(fourth::Fact),
    Sixth(sixth::Fact),
    Standard(standard::Fact),
    MasterRoster(master_roster::Fact),
    Engagement(engagement::Fact),
    FogBank(fog_bank::Fact),
    Combat(combat::Fact),
    Kr(kr::Fact),
    Screen(kr::screen::Fact),
    Teaching(teaching::Fact),
    /// The bot whose turn it is has settled how its units play, until it next does.
    Stances(Vec<(field::UnitId, Stance)>),
}

/// A point in a game at which its edition and modules all have a say in what comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Opening,
    Round,
    /// The turns of a round, once their order is known.
    Turns,
    Turn(dice::Seat),
    EndOfRound,
    /// The end by concession or wipe-out, with the score as it stands.
    Forfeit,
}

pub type Outcome = engine::Outcome<Step, Fact>;

/// What running a step at a table of type `T` gives.
pub type Played<T> = Result<Outcome, <T as dice::Dice>::Wait>;
