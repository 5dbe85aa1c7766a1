//! What is kept on disk of a game: how it was set up, and its records.
//!
//! Nothing here, nor in [`engine::record`], [`rules::Step`] or [`rules::Fact`], may change its
//! meaning once released. Add variants and optional fields, or raise [`VERSION`] and add a
//! [migration](Written::migrate).

mod from_1;
mod migrate;

use std::sync::Arc;

use army::{Points, Roster};
use dice::Seat;
pub use migrate::{Unmigrated, Written};
use rules::{Bot, Edition, HouseRules, Module, Prescribed, Terms, battle::Army};
use serde::{Deserialize, Serialize};

/// The version of the stored form.
pub const VERSION: u32 = 2;

pub type Record = engine::record::Record<rules::Step, rules::Fact>;

/// All that a game began with. It is stored under the name `founding`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckedSetup {
    pub(crate) edition: Edition,
    pub(crate) modules: Vec<Module>,
    pub(crate) points: Points,
    pub(crate) players: Vec<CheckedPlayer>,
    pub(crate) table: board::Table,
    pub(crate) map: bool,
    pub(crate) app_rolls: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) quick: bool,
    pub(crate) lists: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) one_combat: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) screen: bool,
    /// Every house rule. One that a later release adds takes its default.
    pub(crate) rules: HouseRules,
    #[serde(default, skip_serializing_if = "Prescribed::is_nothing")]
    pub(crate) prescribed: Prescribed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CheckedPlayer {
    pub(crate) name: String,
    pub(crate) side: Seat,
    pub(crate) roster: Option<Arc<Roster>>,
    pub(crate) strategy_rating: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) bot: Option<Bot>,
}

impl CheckedSetup {
    /// The same game, with some of its mission settled.
    pub fn prescribing(self, prescribed: Prescribed) -> Self {
        Self { prescribed, ..self }
    }

    /// The same, in less memory. A list that was read from text has room to spare in every part,
    /// and a copy has none.
    pub(crate) fn compact(mut self) -> Self {
        for roster in self.players.iter_mut().filter_map(|player| player.roster.as_mut()) {
            *roster = Arc::new(Roster::clone(roster));
        }
        self
    }

    pub fn terms(&self) -> Terms {
        Terms {
            edition: self.edition,
            modules: self.modules.iter().map(|module| module.system()).collect(),
            scenario: rules::scenario(self.edition, &self.modules, self.one_combat),
            list_rules: rules::list_rules(self.edition, &self.modules),
            board_rules: rules::board_rules(self.edition, self.screen),
            lists_from: &crate::lists::Imported,
            points: self.points,
            players: self.players.iter().map(|player| player.name.clone()).collect(),
            sides: self.players.iter().map(|player| player.side).collect(),
            table: self.table,
            map: self.map,
            app_rolls: self.app_rolls,
            quick: self.quick,
            lists: self.lists,
            one_combat: self.one_combat,
            screen: self.screen,
            bots: self.players.iter().map(|player| player.bot).collect(),
            house: self.rules.clone(),
            prescribed: self.prescribed,
        }
    }

    /// Seats two players the other way round.
    pub fn swap_players(&mut self) {
        self.players.reverse();
        Seat::BOTH.into_iter().zip(&mut self.players).for_each(|(seat, player)| player.side = seat);
    }

    pub(crate) fn armies(&self) -> Vec<Army> {
        self.players
            .iter()
            .map(|player| Army::new(player.roster.clone(), player.strategy_rating))
            .collect()
    }
}
