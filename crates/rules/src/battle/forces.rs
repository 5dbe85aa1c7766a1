//! The armies: handed in, laid out, deployed and worn down.

use std::sync::{Arc, LazyLock};

use army::Roster;
use dice::Seat;
use engine::{Audience, Line, Table};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Army, Battle, Face, Fate, Place, Placed, Status, army::Laid, deploy, muster};
use crate::{Parts, Played, chart::Fault, words};

#[derive(Clone, Debug)]
pub struct Forces(pub(super) Vec<Army>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Asks for the lists that are wanted and missing.
    Muster,
    /// Asks for the Strategy Ratings that are missing.
    Ratings,
    /// Lays out lists that are no secret.
    LayOpen,
    /// These seats deploy at the same time.
    Deploy { seats: Vec<Seat>, reserves: bool },
    /// A seat rolls for each card that is in reserve.
    Reserves { seat: Seat, needs: u8, may_reroll: bool },
    /// An action: the owner says how a card is faring.
    Mark(Place),
    /// An action: after the game, the players agree to show each other their whole lists.
    OpenLists(Seat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Mustered {
        seat: Seat,
        roster: Arc<Roster>,
    },
    Rated {
        seat: Seat,
        rating: u8,
    },
    /// These cards of the roster were laid face down, in this order.
    Laid {
        seat: Seat,
        cards: Vec<usize>,
    },
    /// These cards were turned face up.
    Shown(Vec<Place>),
    /// A list breaks the chart, in a game that allows it.
    Irregular {
        seat: Seat,
        faults: Vec<Fault>,
    },
    Deployed {
        seat: Seat,
        cards: Vec<(Place, Status)>,
    },
    Marked {
        place: Place,
        status: Status,
    },
    /// The units on a card have come to these fates, in its order.
    UnitsFared {
        place: Place,
        fates: Vec<Fate>,
    },
    ListsOpened,
}

impl Forces {
    pub(super) fn of(&self, seat: Seat) -> &Army {
        static NONE: LazyLock<Army> = LazyLock::new(Army::default);
        self.0.get(seat.index()).unwrap_or(&NONE)
    }

    /// Every card that a seat has laid.
    pub fn laid(&self, seat: Seat) -> impl Iterator<Item = Placed<'_>> + Clone {
        self.of(seat).placed(seat)
    }

    /// A seat's Main Force as it now stands.
    pub fn fielded(&self, seat: Seat) -> impl Iterator<Item = Placed<'_>> + Clone {
        self.laid(seat).filter(|placed| placed.status != Some(Status::Withdrawn))
    }

    pub fn card(&self, place: Place) -> Option<Placed<'_>> {
        self.laid(place.0).find(|placed| placed.place == place)
    }

    /// A card's position in its roster, which is a secret.
    pub(crate) fn index(&self, Place(seat, number): Place) -> Option<usize> {
        Some(self.of(seat).laid.get(usize::from(number).checked_sub(1)?)?.index)
    }

    /// The places that a seat's next cards will take.
    pub(crate) fn next_places(&self, seat: Seat) -> impl Iterator<Item = Place> + use<> {
        (1..).skip(self.of(seat).laid.len()).map(move |number| Place(seat, number))
    }

    /// Whether any of a seat's cards is less than fully open.
    pub(crate) fn has_secrets(&self, seat: Seat) -> bool {
        self.fielded(seat).any(|placed| placed.is_hidden())
    }

    pub fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Mustered { seat, roster } => self.change(*seat, |army| {
                army.rating = army.rating.or(roster.stated_rating());
                army.roster = Some(Arc::clone(roster));
            }),
            Fact::Rated { seat, rating } => self.change(*seat, |army| army.rating = Some(*rating)),
            Fact::Laid { seat, cards } => self.change(*seat, |army| {
                army.laid.extend(cards.iter().map(|&index| Laid {
                    index,
                    face: Face::Back,
                    status: None,
                    unit_fates: Vec::new(),
                }));
            }),
            Fact::Shown(places) => {
                for place in places {
                    self.change_card(*place, |laid| laid.face = Face::Front);
                }
            }
            Fact::Irregular { .. } => {}
            Fact::ListsOpened => self.0.iter_mut().for_each(|army| army.open = true),
            Fact::Deployed { cards, .. } => {
                for (place, status) in cards {
                    self.set_status(*place, *status);
                }
            }
            Fact::Marked { place, status } => {
                // A mark on the whole card replaces what its last one said of every unit.
                let kept = self.card(*place).filter(|_| *status != Status::Destroyed).map(|it| {
                    let own =
                        |fate: &Fate| if *fate > it.whole_fate() { *fate } else { Fate::Intact };
                    it.unit_fates.iter().map(own).collect::<Vec<_>>()
                });
                self.change_card(*place, |laid| laid.unit_fates = kept.unwrap_or_default());
                self.set_status(*place, *status);
            }
            Fact::UnitsFared { place, fates } => {
                self.change_card(*place, |laid| laid.unit_fates.clone_from(fates));
            }
        }
    }

    pub fn remember(&mut self, undone: &Self) {
        for (seat, army) in Seat::all(self.0.len()).zip(&mut self.0) {
            army.remember(undone.of(seat));
        }
    }

    fn change(&mut self, seat: Seat, change: impl FnOnce(&mut Army)) {
        self.0.get_mut(seat.index()).map(change);
    }

    fn change_card(&mut self, Place(seat, number): Place, change: impl FnOnce(&mut Laid)) {
        let army = self.0.get_mut(seat.index());
        army.and_then(|army| army.laid.get_mut(usize::from(number).checked_sub(1)?)).map(change);
    }

    fn set_status(&mut self, place: Place, status: Status) {
        let Some(face) = self.card(place).map(|placed| placed.with(status).face) else { return };
        self.change_card(place, |laid| (laid.face, laid.status) = (face, Some(status)));
    }
}

impl Fact {
    /// Whether, in a game with hidden cards, this lets others see more of them.
    pub fn reveals(&self) -> bool {
        match self {
            Self::Laid { .. } | Self::Shown(_) | Self::ListsOpened => true,
            Self::Mustered { .. }
            | Self::Rated { .. }
            | Self::Irregular { .. }
            | Self::UnitsFared { .. } => false,
            // These reveal only a transport. A whole card is revealed by a separate `Shown`.
            Self::Deployed { cards, .. } => cards.iter().any(|(_, s)| *s == Status::Embarked),
            Self::Marked { status, .. } => *status == Status::Embarked,
        }
    }
}

pub fn run<T: Table>(battle: &Battle, parts: &Parts, step: &Step, table: &mut T) -> Played<T> {
    match step {
        Step::Muster => muster::muster(battle, table),
        Step::Ratings => muster::ratings(battle, table),
        Step::LayOpen => Ok(muster::lay_open(battle)),
        Step::Deploy { seats, reserves } => {
            let advice = battle.terms.scenario.deployment_advice(battle, parts);
            deploy::deploy(battle, seats, *reserves, &advice, table)
        }
        Step::Reserves { seat, needs, may_reroll } => {
            deploy::reserves(battle, *seat, *needs, *may_reroll, table)
        }
        Step::Mark(place) => deploy::mark(battle, parts, *place, table),
        Step::OpenLists(seat) => muster::open_lists(battle, *seat, table),
    }
}

pub fn actions(battle: &Battle, seat: Seat) -> impl Iterator<Item = Step> {
    let in_battle = battle.forces.fielded(seat).filter(|placed| placed.status.is_some());
    in_battle.map(|placed| Step::Mark(placed.place))
}

/// What a seat may still do once the game is over.
pub fn last_action(battle: &Battle, seat: Seat) -> Option<Step> {
    let army = battle.army(seat);
    let hidden = battle.terms.hides_lists() && army.roster.is_some() && !army.open;
    hidden.then_some(Step::OpenLists(seat))
}

pub fn tell(battle: &Battle, fact: &Fact) -> Vec<Line> {
    let line = match fact {
        Fact::Mustered { seat, roster } => {
            let handed_in = format!("{} hands in a list", battle.name(*seat));
            return vec![
                Line::new(format!("{handed_in}: {}.", roster.name)).to(Audience::Only(*seat)),
                Line::new(format!("{handed_in}.")).to(Audience::AllBut(*seat)),
            ];
        }
        Fact::Rated { seat, rating } => {
            Line::new(format!("{}'s Strategy Rating is {rating}.", battle.name(*seat))).rule("4E-2")
        }
        Fact::Irregular { seat, faults } => {
            let faults = faults.iter().join(" ");
            Line::new(format!("{}'s list is off the usual chart. {faults}", battle.name(*seat)))
                .rule("RE-1")
        }
        Fact::Deployed { seat, cards } => {
            let held = cards.iter().filter(|(_, status)| *status == Status::Reserve).count();
            let reserves = format!(", keeping {} in reserve", words::count(held, "card"));
            let reserves = if held == 0 { "" } else { &reserves };
            let line = Line::new(format!("{} deploys{reserves}.", battle.name(*seat)));
            Line { rule: battle.terms.secrecy().map(|secrecy| secrecy.opening_rule.into()), ..line }
        }
        Fact::Marked { place, status } if *status != Status::Withdrawn => {
            let Some(placed) = battle.forces.card(*place) else { return Vec::new() };
            let name = placed.with(*status).public_name();
            Line::new(format!(
                "{}'s {name}: now {}.",
                battle.name(place.0),
                status.name().to_lowercase()
            ))
        }
        Fact::UnitsFared { place, fates } => {
            let Some(placed) = battle.forces.card(*place) else { return Vec::new() };
            let units = placed.separate_units().into_iter().zip(placed.fates()).zip(fates);
            let line = |((unit, _), now): ((&army::Unit, Fate), &Fate)| {
                let (owner, name) = (battle.name(place.0), placed.harmed_name(unit));
                Line::new(format!("{owner}'s {name}: now {}.", now.key()))
            };
            return units.filter(|((_, was), now)| was != *now).map(line).collect();
        }
        Fact::ListsOpened => Line::new("The players show each other their whole lists."),
        Fact::Laid { .. } | Fact::Shown(_) | Fact::Marked { .. } => return Vec::new(),
    };
    vec![line]
}
