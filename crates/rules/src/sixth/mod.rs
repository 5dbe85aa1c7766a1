//! 6th edition's set-up rules: Warlords, Night Fighting, seizing and Mysterious Objectives.

mod mystery;
mod own_mission;
mod tasks;
mod warlord;

use effects::{Ability, Conditions, Edition, Holder, Number, Rule, RuleId, RuleSet, SpecialRules};
use std::collections::BTreeMap;

use dice::{Purpose, Roll, Seat};
use engine::{Ask, Input, Line, Table};
pub(crate) use own_mission::OwnMission;
use serde::{Deserialize, Serialize};
pub(crate) use tasks::mysteries_task;
pub use tasks::tasks;
pub(crate) use warlord::best_leadership;

use crate::{
    Item, Outcome, Played, Terms,
    battle::{
        Battle, Fate, Place, Status, forces,
        turns::{self, Length},
    },
};

const NIGHT: Purpose =
    Purpose::new("night", "Night Fighting").rule("6E-10").verdicts("night", "day");

#[derive(Clone, Debug, Default)]
pub struct Sixth {
    warlords: BTreeMap<Seat, Place>,
    traits: BTreeMap<Seat, RuleId>,
    /// The players whose Warlords are dead.
    slain: Vec<Seat>,
    /// By marker.
    mysteries: BTreeMap<u8, RuleId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// These players name their Warlords.
    Warlords(Vec<Seat>),
    Traits,
    Night,
    /// At the start of a game turn.
    Nightfall,
    Seize,
    /// An action: a unit has come near a marker.
    Identify(Seat),
    /// On screen, one of a seat's units has come near this marker.
    Reached(Seat, u8),
    /// At the end of a turn.
    Sabotaged(Seat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Warlord(Place),
    Trait {
        seat: Seat,
        rolled: RuleId,
    },
    /// This seat's Warlord is a casualty.
    WarlordSlain(Seat),
    Seized(Seat),
    Identified {
        marker: u8,
        mystery: RuleId,
    },
    Exploded {
        marker: u8,
    },
}

/// RE-23.
pub fn length(terms: &Terms) -> Length<'_> {
    let house = &terms.house.sixth;
    Length { turns: house.turns.get(), goes_on: &house.goes_on }
}

/// The step at the end of a seat's turn in which Sabotaged markers may explode.
pub(crate) fn sabotage(battle: &Battle, seat: Seat) -> Option<crate::Step> {
    let is_due = battle.terms.house.sixth.sabotage_each_player_turn
        || battle.turns.order.last() == Some(&seat);
    is_due.then(|| Step::Sabotaged(seat).into())
}

impl Sixth {
    /// The card of a seat's Warlord, and his unit's position on it.
    pub(crate) fn warlords_origin(&self, battle: &Battle, seat: Seat) -> Option<(Place, usize)> {
        let card = battle.forces.card(self.warlord(seat)?)?;
        Some((card.place, warlord::position_on(&card)))
    }

    /// The card of a seat's Warlord, if there is a list to say.
    pub(crate) fn warlord(&self, seat: Seat) -> Option<Place> {
        self.warlords.get(&seat).copied()
    }

    /// Whether a seat's Warlord is a casualty, by the enemy's word or by his unit's fate.
    pub(crate) fn is_slain(&self, battle: &Battle, seat: Seat) -> bool {
        let card = self.warlord(seat).and_then(|place| battle.forces.card(place));
        self.slain.contains(&seat)
            || card.is_some_and(|card| card.fate(warlord::position_on(&card)) == Fate::Destroyed)
    }

    /// Whether a seat's Warlord has yet to arrive.
    pub(crate) fn warlord_waits(&self, battle: &Battle, seat: Seat) -> bool {
        let card = self.warlord(seat).and_then(|place| battle.forces.card(place));
        card.is_some_and(|card| card.status == Some(Status::Reserve))
    }

    /// A seat's Warlord Trait, if it is of a kind that is `wanted`, and he lives to use it.
    fn trait_of<'a>(
        &self,
        battle: &'a Battle,
        seat: Seat,
        wanted: impl Fn(&Rule) -> bool,
    ) -> Option<&'a Rule> {
        rules(battle)
            .as_held(self.traits.get(&seat)?)
            .filter(|it| wanted(it) && !self.is_slain(battle, seat))
    }

    /// What the traits and the markers give to each of a seat's units.
    pub(crate) fn of_army(&self, battle: &Battle, seat: Seat) -> RuleSet {
        let own = self.trait_of(battle, seat, |rule| rule.is_for(Holder::Army));
        let others = self.traits.keys().filter(|other| **other != seat);
        let inflicted =
            others.filter_map(|it| self.trait_of(battle, *it, |rule| rule.is_for(Holder::Enemy)));
        let held = self.identified(battle).map(|(_, rule)| rule).filter(|it| it.gate.is_some());
        own.into_iter().chain(inflicted).chain(held).map(|rule| rule.set).collect()
    }

    /// What a seat's trait gives to its Warlord's unit, if it is not for a whole army.
    pub(crate) fn of_warlord(&self, battle: &Battle, seat: Seat) -> RuleSet {
        let is_his = |rule: &Rule| !rule.is_for(Holder::Army) && !rule.is_for(Holder::Enemy);
        self.trait_of(battle, seat, is_his).map(|rule| rule.set).unwrap_or_default()
    }

    /// A seat's rolls for reserves this turn (6E-10).
    pub fn reserves(&self, battle: &Battle, seat: Seat) -> Option<forces::Step> {
        let needs = battle.turns.reserves_need(&battle.terms.house.sixth.reserves)?;
        let sum = rules(battle).sum(self.of_army(battle, seat), Conditions::NONE);
        let needs = if needs > 1 {
            needs.saturating_sub_signed(sum.by(Number::Reserves)).max(2)
        } else {
            needs
        };
        Some(forces::Step::Reserves { seat, needs, may_reroll: sum.has(Ability::RerollsReserves) })
    }

    pub fn run<T: Table>(&self, battle: &Battle, step: &Step, table: &mut T) -> Played<T> {
        match *step {
            Step::Warlords(ref seats) => warlord::name(battle, seats, table),
            Step::Traits => warlord::roll_traits(battle, table),
            Step::Night => self.first_night(battle, table),
            Step::Nightfall => nightfall(battle, table),
            Step::Seize => seize(battle, table),
            Step::Identify(seat) => self.identify(battle, seat, table),
            Step::Reached(seat, marker) => mystery::roll(battle, seat, marker, table),
            Step::Sabotaged(seat) => self.roll_for_sabotage(battle, seat, table),
        }
    }

    fn first_night<T: Table>(&self, battle: &Battle, table: &mut T) -> Played<T> {
        let mut night = false;
        for seat in Seat::BOTH
            .into_iter()
            .filter(|seat| self.of_army(battle, *seat).has(Ability::BringsNight))
        {
            let ask =
                Ask::seat(seat, "night-attack", "Night Attacker: start at night?").rule("6E-9");
            night =
                night || table.ask(ask.with(Input::either("Attack at night", "Roll as usual")))?;
        }
        let roll =
            Roll::d6(&NIGHT, battle.field.picker()).at_least(battle.terms.house.sixth.night.get());
        night = night || table.roll(roll)?.passed();
        Ok(Outcome::nothing().and_all(night.then_some(turns::Fact::FirstTurnAtNight)))
    }

    pub fn apply(&mut self, fact: &Fact) {
        match *fact {
            Fact::Warlord(place) => drop(self.warlords.insert(place.0, place)),
            Fact::Trait { seat, rolled } => drop(self.traits.insert(seat, rolled)),
            Fact::WarlordSlain(seat) => self.slain.push(seat),
            Fact::Identified { marker, mystery } => drop(self.mysteries.insert(marker, mystery)),
            Fact::Seized(_) | Fact::Exploded { .. } => {}
        }
    }

    pub fn tell(battle: &Battle, fact: &Fact) -> Option<Line> {
        let (text, rule) = match *fact {
            Fact::Warlord(place) => {
                let warlord = battle.forces.card(place)?.public_name();
                (format!("{}'s Warlord is {warlord}.", battle.name(place.0)), "6E-1")
            }
            Fact::Trait { seat, rolled } => (
                format!("{}'s Warlord has {}", battle.name(seat), describe(battle, rolled)),
                "6E-9",
            ),
            Fact::WarlordSlain(seat) => {
                (format!("{}'s Warlord is slain.", battle.name(seat)), "RE-24")
            }
            Fact::Seized(seat) => {
                (format!("{} seizes the first turn.", battle.name(seat)), "RE-21")
            }
            Fact::Identified { marker, mystery } => {
                (format!("Marker {marker}: {}", describe(battle, mystery)), "6E-8")
            }
            Fact::Exploded { marker } => (
                format!("Marker {marker} explodes: a large blast, S4 AP-. It stays in play."),
                "6E-8",
            ),
        };
        Some(Line::new(text).rule(rule))
    }

    /// A seat's Warlord and trait, for a briefing.
    pub(crate) fn warlord_item(&self, battle: &Battle, seat: Seat) -> Option<Item> {
        let card = self.warlord(seat).and_then(|place| battle.forces.card(place));
        let name = card.map(|card| format!("{}.", card.public_name()));
        let rolled = self.traits.get(&seat).map(|it| describe(battle, *it));
        let parts: Vec<_> = name.into_iter().chain(rolled).collect();
        (!parts.is_empty()).then(|| Item::new("Warlord", parts.join(" ")))
    }
}

fn rules(battle: &Battle) -> &SpecialRules {
    battle.terms.house.special_rules_of(Edition::Sixth)
}

/// A trait's or a marker's name, and what it does.
pub(crate) fn describe(battle: &Battle, id: RuleId) -> String {
    let rules = rules(battle);
    rules
        .as_held(&id)
        .map_or(format!("{id}."), |rule| format!("{}. {}", rule.name(), rules.text(rule)))
}

/// If the first turn was not at night, night may fall late in the game.
fn nightfall<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let (house, round) = (&battle.terms.house.sixth, battle.turns.round);
    let falls = round >= house.nightfall_turn.get()
        && !battle.turns.has_had_night()
        && table
            .roll(Roll::d6(&NIGHT, battle.field.picker()).at_least(house.night.get()))?
            .passed();
    Ok(Outcome::nothing().and_all(falls.then_some(turns::Fact::NightFrom(round))))
}

fn seize<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    const SEIZE: Purpose = Purpose::new("seize-roll", "Seize the Initiative").rule("RE-21");
    let (first, needs) = (
        battle.turns.order.first().copied().unwrap_or(battle.field.picker()),
        battle.terms.house.sixth.seize,
    );
    let second = first.opponent();
    let ask = Ask::seat(second, "seize", "Try to seize the first turn?")
        .help(format!("Make any Scout moves first. It needs a {needs}."))
        .rule("RE-21");
    let seized = table.ask(ask.with(Input::either("Try to seize", "Go second")))?
        && table.roll(Roll::d6(&SEIZE, second).at_least(needs.get()))?.passed();
    let order = if seized { vec![second, first] } else { vec![first, second] };
    Ok(Outcome::nothing()
        .and_all(seized.then_some(Fact::Seized(second)))
        .and(turns::Fact::Order(order)))
}
