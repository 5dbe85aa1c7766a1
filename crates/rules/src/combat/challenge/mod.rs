//! Challenges in a round of a 6th-edition Combat: the rulebook's own, and the Brink Method's.
//!
//! This is what players are asked before the blows. [`crate::attack::Contest`] and
//! [`crate::attack::Judgement`] settle the round, for the odds as well.

mod advice;
mod duel;
mod issue;

use engine::Table;
use serde::{Deserialize, Serialize};

use crate::{
    Played,
    attack::{Method, Side},
    combat::{Combat, GroupId, Phase, Step, Umpire, UnitId},
};

/// Something to be settled before a round's blows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Matter {
    Issue(Side),
    /// This side is challenged, by this character.
    Answer(Side, GroupId),
    Duel,
    /// This character refuses.
    Refusal(GroupId),
    /// This side has refused, and this challenger's player names who sits out the round.
    SitOut(Side, GroupId),
    Intervene,
    /// This character tries to take the place of his side's Champion.
    StepIn(Side, GroupId),
    /// A Champion whose place was taken checks.
    Replaced(GroupId),
    DogPile,
    /// This side's enemy has piled in.
    Counter(Side),
}

impl Combat {
    fn matter(&self, matter: Matter) -> Step {
        self.step(Phase::Challenge(matter))
    }
}

impl Umpire<'_> {
    /// 4th edition has no challenges.
    pub(crate) fn method(self) -> Option<Method> {
        let added = self.battle.terms.modules.iter().find_map(|system| system.about().challenges);
        added.or((!self.charts.is_fourth()).then_some(Method::Rulebook))
    }

    /// What is settled before a round's blows. The rulebook allows a challenge in any round that
    /// has none (6E-6), and Brink only in the first (CH-4).
    pub(crate) fn matters(self, combat: &Combat) -> Vec<Matter> {
        let issue = Matter::Issue(self.first_to_challenge(combat));
        match self.method() {
            None => Vec::new(),
            Some(Method::Rulebook) if combat.champions.is_none() => vec![issue],
            Some(Method::Rulebook) => vec![Matter::Intervene],
            Some(Method::Brink) if combat.rounds == 1 => vec![issue, Matter::DogPile],
            Some(Method::Brink) => vec![Matter::Intervene, Matter::DogPile],
        }
    }

    fn first_to_challenge(self, combat: &Combat) -> Side {
        self.active_side(combat).filter(|_| !self.is_brink()).unwrap_or(Side::Attackers)
    }

    pub(super) fn is_brink(self) -> bool {
        self.method() == Some(Method::Brink)
    }

    /// The number of one of Brink's rules, or of the rulebook's if that is played.
    pub(super) fn cite(self, brinks: &'static str) -> &'static str {
        if self.is_brink() { brinks } else { "6E-6" }
    }

    pub(crate) fn challenge<T: Table>(
        self,
        combat: &Combat,
        matter: Matter,
        table: &mut T,
    ) -> Played<T> {
        match matter {
            Matter::Issue(side) => self.issue(combat, side, table),
            Matter::Answer(side, challenger) => self.answer(combat, side, challenger, table),
            Matter::Duel => self.agree_duel(combat, table),
            Matter::Refusal(character) | Matter::Replaced(character) => {
                self.check_at_half(combat, character, matches!(matter, Matter::Refusal(_)), table)
            }
            Matter::SitOut(side, challenger) => self.sit_out(combat, side, challenger, table),
            Matter::Intervene => self.intervene(combat, table),
            Matter::StepIn(side, character) => self.step_in(combat, side, character, table),
            Matter::DogPile => self.dog_pile(combat, table),
            Matter::Counter(side) => self.counter(combat, side, table),
        }
    }

    /// A side's living characters.
    pub(super) fn characters(self, combat: &Combat, side: Side) -> Vec<GroupId> {
        let groups = combat.sides[side].iter().flat_map(|unit| self.state.living(*unit));
        groups.filter(|group| self.state.group(*group).is_character()).collect()
    }

    /// The side of the player whose turn it is.
    fn active_side(self, combat: &Combat) -> Option<Side> {
        let active = self.battle.side(self.battle.turns.active?);
        let is_active = |unit: &UnitId| self.state.unit(*unit).side == active;
        Side::BOTH.into_iter().find(|side| combat.sides[*side].iter().any(is_active))
    }
}
