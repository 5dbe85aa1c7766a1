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
            Step::Reroll(seat) => rerolls::spend(seat, table),
            Step::AdjustRerolls(seat) => self.adjust_rerolls(battle, seat, table),
        }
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
        let name = |seat: &Seat| battle.name(*seat);
        let (text, rule) = match fact {
            Fact::CardsDown => {
                let counts = Seat::BOTH.map(|seat| {
                    let cards = words::count(battle.forces.fielded(seat).count(), "card");
                    format!("{} lays {cards}", name(&seat))
                });
                (format!("{}, all face down.", words::list(counts)), "MR-11")
            }
            Fact::StrategyLost(seat) => {
                let so = "and so goes first in intelligence and substitution";
                (format!("{} loses the Strategy roll, {so}.", name(seat)), "MR-12")
            }
            Fact::Flipped(places) => {
                let owner = places.first().map_or(Seat::FIRST, |place| place.0);
                let (by, owner) = (name(&owner.opponent()), name(&owner));
                (format!("{by} turns over {owner}'s {}.", names(places)), "MR-14")
            }
            Fact::Substituted { seat, left, came } => {
                let out = format!("takes out {}", names(left));
                let cost = words::count(came.len(), "Tactical Reroll");
                let brought = format!("brings in {}, for {cost}", names(came));
                let (deed, rule) = match (left.is_empty(), came.is_empty()) {
                    (true, true) => ("keeps the Main Force as it is".into(), "MR-16"),
                    (false, true) => (out, "MR-18"),
                    (true, false) => (brought, "MR-18"),
                    (false, false) => (format!("{out}, and {brought}"), "MR-18"),
                };
                (format!("{} {deed}.", name(seat)), rule)
            }
            Fact::Rerolled { seat, kind } => {
                let spends = format!("spends a Tactical Reroll on a roll {}", kind.name());
                (format!("{} {spends}. The new result stands.", name(seat)), "MR-6")
            }
            Fact::RerollsAdjusted { seat, by } => {
                let whose = name(seat);
                return Line::new(format!(
                    "By agreement, {whose}'s Tactical Rerolls change by {by:+}."
                ));
            }
        };
        Line::new(text).rule(rule)
    }
}
