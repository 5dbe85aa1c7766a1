//! One player's cards, and how much of each the others may see.

use std::{borrow::Cow, sync::Arc};

use army::{Card, Role, Roster};
use derive_more::Display;
use dice::Seat;
use engine::Choice;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Fate;
use crate::house::schema::choices;

/// A player's list, if there is one, and those of its cards that have been on the table.
#[derive(Clone, Debug, Default)]
pub struct Army {
    pub roster: Option<Arc<Roster>>,
    pub rating: Option<u8>,
    /// Whether the players have agreed, after the game, to show their whole lists.
    pub open: bool,
    /// In the order that they were laid.
    pub(super) laid: Vec<Laid>,
    /// Faces that the others saw before an undo.
    pub(super) glimpsed: Vec<Arc<Card>>,
}

#[derive(Clone, Debug)]
pub(super) struct Laid {
    /// Its position in the roster, which is a secret.
    pub(super) index: usize,
    pub(super) face: Face,
    pub(super) status: Option<Status>,
    /// By position on the card. It is empty until one of them fares differently from the rest.
    pub(super) unit_fates: Vec<Fate>,
}

/// A card's public id: whose it is, and when it was laid, from 1.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[display("{}{_1}", char::from(b'a' + _0.0 % 26))]
pub struct Place(pub Seat, pub u16);

/// A unit and its transport, by their position among those on a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patrol(pub Place, pub usize);

/// How much of a card the others may see. It only ever grows.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Face {
    Back,
    /// Only the closed transport that the rest is in.
    Transport,
    Front,
}

choices! {
    /// Where a selection is, and how it is faring.
    #[derive(JsonSchema)]
    pub enum Status {
        Deployed = "deployed", "On the table";
        /// Inside a closed transport: its own, or another card's.
        Embarked = "embarked", "In a closed transport";
        Reserve = "reserve", "In reserve";
        /// Below half strength, immobilised, or a wounded character.
        Weakened = "weakened", "Weakened";
        /// Destroyed, fled or falling back.
        Destroyed = "destroyed", "Destroyed";
        /// Swapped out before the battle.
        Withdrawn = "withdrawn", "Swapped out";
    }
}

/// A card that has been laid. Only its owner may be shown `card` itself.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a> {
    pub place: Place,
    pub card: &'a Card,
    pub face: Face,
    /// There is none until deployment.
    pub status: Option<Status>,
    pub(super) unit_fates: &'a [Fate],
}

/// The id of a card that has never been laid, by its position in its owner's roster.
pub fn unlaid_id(owner: Seat, index: usize) -> String {
    format!("x{}", Place(owner, index as u16 + 1))
}

impl Army {
    pub fn new(roster: Option<Arc<Roster>>, rating: Option<u8>) -> Self {
        Self {
            rating: rating.or_else(|| roster.as_deref()?.stated_rating()),
            roster,
            ..Self::default()
        }
    }

    pub fn cards(&self) -> &[Card] {
        self.roster.as_ref().map_or(&[], |roster| &roster.cards)
    }

    /// The cards that have never been laid, each with its position in the roster.
    pub fn unlaid(&self) -> impl Iterator<Item = (usize, &Card)> + Clone {
        self.cards()
            .iter()
            .enumerate()
            .filter(|(i, _)| self.laid.iter().all(|laid| laid.index != *i))
    }

    pub(super) fn placed(&self, owner: Seat) -> impl Iterator<Item = Placed<'_>> + Clone {
        (1..).zip(&self.laid).filter_map(move |(number, laid)| {
            Some(Placed {
                place: Place(owner, number),
                card: self.cards().get(laid.index)?,
                face: laid.face,
                status: laid.status,
                unit_fates: &laid.unit_fates,
            })
        })
    }

    /// The faces that the others saw before an undo, and that do not show now.
    pub fn glimpsed(&self) -> impl Iterator<Item = &Card> {
        let hidden = |card: &&Card| self.showing().all(|shown| *shown != **card);
        self.glimpsed.iter().map(Arc::as_ref).filter(hidden)
    }

    fn showing(&self) -> impl Iterator<Item = Cow<'_, Card>> {
        self.laid.iter().filter_map(|laid| laid.face.of(self.cards().get(laid.index)?))
    }

    /// Keeps whatever showed in `undone`.
    pub(super) fn remember(&mut self, undone: &Self) {
        self.open |= undone.open && self.roster == undone.roster;
        let showed = undone.showing().map(|card| Arc::new(card.into_owned()));
        for card in undone.glimpsed.iter().cloned().chain(showed) {
            if !self.glimpsed.contains(&card) {
                self.glimpsed.push(card);
            }
        }
    }
}

impl Patrol {
    /// Which of its card's units are in it, by position, with any transport first.
    pub(crate) fn members(self, card: &Card) -> impl Iterator<Item = usize> {
        [true, false].into_iter().filter_map(move |carries| {
            let mut alike = card
                .all_units()
                .enumerate()
                .filter(|(_, unit)| (unit.role != Role::Unit) == carries);
            Some(alike.nth(self.1)?.0)
        })
    }
}

impl Face {
    fn of(self, card: &Card) -> Option<Cow<'_, Card>> {
        match self {
            Self::Back => None,
            Self::Transport => card.transport_only().map(Cow::Owned),
            Self::Front => Some(Cow::Borrowed(card)),
        }
    }
}

impl<'a> Placed<'a> {
    /// What anyone may see of its front (MR-19).
    pub fn shown(&self) -> Option<Cow<'a, Card>> {
        self.face.of(self.card)
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.face != Face::Front
    }

    /// The card as it would stand with another status.
    pub(crate) fn with(self, status: Status) -> Self {
        Self { face: self.face.max(status.shows(self.card)), status: Some(status), ..self }
    }

    /// What anyone may call it: its name if that shows, or else "Troops card 3".
    pub fn public_name(&self) -> String {
        self.shown().map_or_else(|| self.back_name(), |card| card.name.clone())
    }

    pub(crate) fn back_name(&self) -> String {
        let scouts = if self.card.scouts { " (Scouts)" } else { "" };
        format!("{}{scouts} card {}", self.card.category, self.place.1)
    }

    /// An option that stands for it, which only its owner may be shown.
    pub(crate) fn choice(&self) -> Choice {
        Choice::new(self.place, &self.card.name).card(self.place)
    }

    /// The id of one of its units, in a form for its owner. The first goes by the card's.
    pub(crate) fn unit_id(&self, position: usize) -> String {
        match position {
            0 => self.place.to_string(),
            _ => format!("{}-{}", self.place, position + 1),
        }
    }

    pub(crate) fn is_on_table(&self) -> bool {
        matches!(self.status, Some(Status::Deployed | Status::Embarked | Status::Weakened))
    }
}

impl Status {
    /// How much of a card this opens to the others (MR-19).
    pub(super) fn shows(self, card: &Card) -> Face {
        match self {
            Self::Embarked if card.transport_only().is_some() => Face::Transport,
            Self::Embarked | Self::Reserve | Self::Withdrawn => Face::Back,
            Self::Deployed | Self::Weakened | Self::Destroyed => Face::Front,
        }
    }
}
