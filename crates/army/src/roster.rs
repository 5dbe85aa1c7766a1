//! A player's whole list.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Card, Change, Edition, Force, Guess, Points, SourceLine, Unit,
    written::{self, Text},
};

/// A Main Force and its Auxiliaries, one card for each selection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Roster {
    /// What the owner calls the list.
    #[serde(default, with = "Text")]
    pub name: String,
    /// The army or codex that the list is drawn from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(deserialize_with = "written::optional_text")]
    #[schemars(with = "Option<Text>")]
    pub faction: Option<String>,
    /// Which profiles and slots it has. A value that only 2nd edition uses also makes it "2nd".
    #[serde(default, skip_serializing_if = "written::is_default")]
    pub edition: Edition,
    /// The army's Strategy Rating. Without one, the player is asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub strategy_rating: Option<u8>,
    /// The selections of both forces.
    pub cards: Vec<Card>,
    /// What was guessed when the list was read. Taking a guess out accepts it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Guess>,
    /// The source that the list was read from, line by line, with what became of each line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reading: Vec<SourceLine>,
}

impl Roster {
    /// The Strategy Rating that it states. A rating of 0 is none.
    pub fn stated_rating(&self) -> Option<u8> {
        self.strategy_rating.filter(|rating| *rating > 0)
    }

    /// The cards of one force, in list order.
    pub fn force(&self, force: Force) -> impl Iterator<Item = &Card> + Clone {
        self.cards.iter().filter(move |card| card.force == force)
    }

    /// Whether it is split into a Main Force and Auxiliaries, or could be. An army for 2nd edition
    /// is just an army, since Master Roster is not played there.
    pub fn has_two_forces(&self) -> bool {
        !self.is_second_edition() || self.force(Force::Auxiliary).next().is_some()
    }

    /// What one force costs, leaving out any card whose cost is unknown.
    pub fn total(&self, force: Force) -> Points {
        self.force(force).filter_map(|card| card.points).sum()
    }

    /// Moves a rider to another card, and with it its cost and any Scouts mark that it gave.
    ///
    /// `from_card` and `to_card` count from zero in [`Self::cards`], and `rider` in the first
    /// card's riders. On an error nothing changes.
    pub fn move_rider(
        &mut self,
        from_card: usize,
        rider: usize,
        to_card: usize,
    ) -> Result<(), MoveRiderError> {
        let source = self.cards.get(from_card).ok_or(MoveRiderError::NoSuchCard)?;
        let cost = source.riders.get(rider).ok_or(MoveRiderError::NoSuchRider)?.points;
        let Ok([source, target]) = self.cards.get_disjoint_mut([from_card, to_card]) else {
            return if from_card == to_card { Ok(()) } else { Err(MoveRiderError::NoSuchCard) };
        };
        for (card, change) in [(&*source, Points::ZERO - cost), (&*target, cost)] {
            match card.points.map(|points| points + change) {
                _ if cost == Points::ZERO => {}
                None => return Err(MoveRiderError::CostUnknown(card.name.clone())),
                Some(left) if left < Points::ZERO || left > Points::whole(Points::LIMIT) => {
                    return Err(MoveRiderError::ImpossibleCost(card.name.clone(), left));
                }
                Some(_) => {}
            }
        }

        let rider = source.riders.remove(rider);
        source.points = source.points.map(|points| points - cost);
        target.points = target.points.map(|points| points + cost);
        if rider.units.iter().any(Unit::has_scouts_rule) {
            source.scouts = source.has_scouts_rule();
            target.scouts = true;
        }
        target.riders.push(rider);
        Ok(())
    }

    /// Adds every card of `other` to the Auxiliary Force.
    pub fn add_auxiliaries(&mut self, mut other: Roster) {
        other.card_places().for_each(|place| *place = place.saturating_add(self.cards.len()));
        let others = other.guesses.iter_mut().flat_map(|guess| &mut guess.others);
        for change in others.flat_map(|other| &mut other.changes) {
            if let Change::Add { card } = change {
                card.force = Force::Auxiliary;
            }
        }
        self.guesses.append(&mut other.guesses);
        self.reading.append(&mut other.reading);
        let auxiliary = |card| Card { force: Force::Auxiliary, ..card };
        self.cards.extend(other.cards.into_iter().map(auxiliary));
    }
}

/// Why a rider stayed where it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveRiderError {
    #[error("The list has no such card.")]
    NoSuchCard,
    #[error("That card has no such rider.")]
    NoSuchRider,
    #[error("Give {0} a cost first, so that no points go missing.")]
    CostUnknown(String),
    #[error("That would leave {0} costing {1} points. Correct its cost first.")]
    ImpossibleCost(String, Points),
}
