//! Master Roster: hidden cards, intelligence, substitution and Tactical Rerolls.

mod intelligence;
mod layout;
mod legality;
mod rerolls;
mod substitution;
mod swaps;
mod system;
mod tasks;

use dice::Seat;
use engine::{Line, Table};
pub use intelligence::{Pile, Piles, intelligence_roll};
pub use legality::check;
use serde::{Deserialize, Serialize};
pub(crate) use system::Rules;
pub use tasks::tasks;

use crate::{
    Outcome, Played,
    attack::RerollKind,
    battle::{Battle, Place},
    fourth, words,
};

#[derive(Clone, Debug, Default)]
pub struct MasterRoster {
    /// What each seat has gained or spent of its Tactical Rerolls.
    reroll_changes: [i16; 2],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    CardsDown,
    Strategy,
    Intelligence(Seat),
    Flip {
        by: Seat,
        left: u8,
    },
    Substitute(Seat),
    /// An action: a player spends a Tactical Reroll on dice that the app did not see.
    Reroll(Seat),
    /// An action: the players agree to change a count of rerolls.
    AdjustRerolls(Seat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    CardsDown,
    StrategyLost(Seat),
    Flipped(Vec<Place>),
    Substituted { seat: Seat, left: Vec<Place>, came: Vec<Place> },
    Rerolled { seat: Seat, kind: RerollKind },
    RerollsAdjusted { seat: Seat, by: i8 },
}

impl MasterRoster {
    /// The Tactical Rerolls that a seat has left (MR-5).
    fn rerolls(&self, battle: &Battle, seat: Seat) -> Option<u8> {
        let start = i16::from(battle.terms.house.master_roster.tactical_rerolls.get());
        let left = start + self.reroll_changes.get(seat.index())?;
        Some(u8::try_from(left).unwrap_or(0))
    }

    pub fn run<T: Table>(&self, battle: &Battle, step: &Step, table: &mut T) -> Played<T> {
        match *step {
            Step::CardsDown => layout::cards_down(battle, table),
            Step::Strategy => {
                let loser = fourth::strategy_roll(battle, table)?.opponent();
                let order = [loser, loser.opponent()];
                Ok(Outcome::of(Fact::StrategyLost(loser))
                    .then_all(order.map(Step::Intelligence))
                    .then_all(order.map(Step::Substitute)))
            }
            Step::Intelligence(seat) => intelligence::roll(battle, seat, table),
            Step::Flip { by, left } => intelligence::flip(battle, by, left, table),
            Step::Substitute(seat) => self.substitute(battle, seat, table),
            Step::Reroll(seat) => Self::spend_reroll(seat, table),
            Step::AdjustRerolls(seat) => self.adjust_rerolls(battle, seat, table),
        }
    }

    fn actions(&self, battle: &Battle, seat: Seat) -> Vec<Step> {
        let Some(left) = self.rerolls(battle, seat).filter(|_| battle.turns.is_fighting()) else {
            return Vec::new();
        };
        (left > 0)
            .then_some(Step::Reroll(seat))
            .into_iter()
            .chain([Step::AdjustRerolls(seat)])
            .collect()
    }

    pub fn apply(&mut self, fact: &Fact) {
        let (seat, change) = match fact {
            Fact::Substituted { seat, came, .. } => (seat, -(came.len() as i16)),
            Fact::Rerolled { seat, .. } => (seat, -1),
            Fact::RerollsAdjusted { seat, by } => (seat, i16::from(*by)),
            Fact::CardsDown | Fact::StrategyLost(_) | Fact::Flipped(_) => return,
        };
        if let Some(changes) = self.reroll_changes.get_mut(seat.index()) {
            *changes = changes.saturating_add(change);
        }
    }

    /// These facts come after those that move the cards, so each card has its new public name.
    pub fn tell(&self, battle: &Battle, fact: &Fact) -> Line {
        let names = |places: &[Place]| {
            words::list(
                places.iter().filter_map(|place| Some(battle.forces.card(*place)?.public_name())),
            )
        };
        match fact {
            Fact::CardsDown => {
                let counts = Seat::BOTH.map(|seat| {
                    format!(
                        "{} lays {}",
                        battle.name(seat),
                        words::count(battle.forces.fielded(seat).count(), "card")
                    )
                });
                Line::new(format!("{}, all face down.", words::list(counts))).rule("MR-11")
            }
            Fact::StrategyLost(seat) => Line::new(format!(
                "{} loses the Strategy roll, and so goes first in intelligence and substitution.",
                battle.name(*seat)
            ))
            .rule("MR-12"),
            Fact::Flipped(places) => {
                let owner = places.first().map_or(Seat::FIRST, |place| place.0);
                let (by, owner) = (battle.name(owner.opponent()), battle.name(owner));
                Line::new(format!("{by} turns over {owner}'s {}.", names(places))).rule("MR-14")
            }
            Fact::Substituted { seat, left, came } if left.is_empty() && came.is_empty() => {
                Line::new(format!("{} keeps the Main Force as it is.", battle.name(*seat)))
                    .rule("MR-16")
            }
            Fact::Substituted { seat, left, came } if came.is_empty() => {
                Line::new(format!("{} takes out {}.", battle.name(*seat), names(left)))
                    .rule("MR-18")
            }
            Fact::Substituted { seat, left, came } => Line::new(format!(
                "{} {}brings in {}, for {}.",
                battle.name(*seat),
                if left.is_empty() {
                    String::new()
                } else {
                    format!("takes out {}, and ", names(left))
                },
                names(came),
                words::count(came.len(), "Tactical Reroll")
            ))
            .rule("MR-18"),
            Fact::Rerolled { seat, kind } => Line::new(format!(
                "{} spends a Tactical Reroll on a roll {}. The new result stands.",
                battle.name(*seat),
                kind.name()
            ))
            .rule("MR-6"),
            Fact::RerollsAdjusted { seat, by } => Line::new(format!(
                "By agreement, {}'s Tactical Rerolls change by {by:+}.",
                battle.name(*seat)
            )),
        }
    }
}
