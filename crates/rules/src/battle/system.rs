//! What a game asks of the systems that are in it. Each question has an answer for a system that
//! changes nothing.

use std::fmt::Debug;

use dice::Seat;

use super::{Battle, ListRules, Scenario, Task, Terms};
use crate::{
    Edition, Fact, Parts, Step,
    attack::{Method, RerollKind},
};

/// House rules that can be added to an edition.
pub trait System: Debug + Sync {
    fn about(&self) -> &'static About;

    /// The scenario that it plays in place of the edition's.
    fn scenario(&self) -> Option<&'static dyn Scenario> {
        None
    }

    /// What it asks of army lists, unless the edition has rules of its own for them.
    fn list_rules(&self) -> Option<&'static dyn ListRules> {
        None
    }

    /// Why it can't be played in an edition, if it can't.
    fn refusal(&self, _: Edition) -> Option<&'static str> {
        None
    }

    /// How Sandtable joins it to an edition that it was not written for.
    fn bridge(&self, _: &Terms) -> Option<String> {
        None
    }

    /// The Strategy Rating of an army that states none, if its player is not to be asked.
    fn usual_rating(&self, _: &Terms) -> Option<u8> {
        None
    }

    /// Its steps between the scenario's set-up and deployment.
    fn before_deployment(&self) -> Vec<Step> {
        Vec::new()
    }

    /// What it lets a seat do at any time, with miniatures.
    fn actions(&self, _: &Battle, _: &Parts, _: Seat) -> Vec<Step> {
        Vec::new()
    }

    /// The rerolls of attacks that a seat has left, if it gives any.
    fn rerolls(&self, _: &Battle, _: &Parts, _: Seat) -> Option<u8> {
        None
    }

    /// The fact of a seat's spending one of those.
    fn reroll_spent(&self, _: Seat, _: RerollKind) -> Option<Fact> {
        None
    }

    /// What a checklist says of it during the battle.
    fn battle_tasks(&self, _: &Terms) -> Vec<Task> {
        Vec::new()
    }
}

/// A system's name, and its other properties that never depend on the game.
#[derive(Clone, Copy, Debug)]
pub struct About {
    pub key: &'static str,
    pub name: &'static str,
    /// What goes before its name in a sentence: "the ", or nothing.
    pub article: &'static str,
    /// What it does, in a line.
    pub blurb: &'static str,
    /// The edition that it was written for, or works best in.
    pub edition: Edition,
    /// With none, it puts no limit of its own on the number of players.
    pub players: Option<Players>,
    /// The keys of the house rules that set-up asks about. The rest sit behind the preset.
    pub switches: &'static [&'static str],
    /// Whether it keeps lists secret, and by which rules. If so, it lays out the cards itself.
    pub secrecy: Option<Secrecy>,
    /// How it has challenges fought. Only a system that says so can be played in one combat.
    pub challenges: Option<Method>,
}

impl About {
    /// The defaults, with no name.
    pub const USUAL: Self = Self {
        key: "",
        name: "",
        article: "",
        blurb: "",
        edition: Edition::Sixth,
        players: None,
        switches: &[],
        secrecy: None,
        challenges: None,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    Two,
    TwoToEight,
}

/// The rules that keep lists secret.
#[derive(Clone, Copy, Debug)]
pub struct Secrecy {
    /// The one that asks for a list.
    pub list_rule: &'static str,
    /// The one that opens cards as they are deployed.
    pub opening_rule: &'static str,
}
