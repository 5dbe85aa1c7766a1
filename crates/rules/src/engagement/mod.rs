//! Rules of Engagement: four markers, and a different mission for each player.

mod achievements;
mod barrage;
mod goals;
mod markers;
mod on_screen;
mod orders;
mod reckoning;
mod scoring;
mod system;
mod tasks;

use std::collections::BTreeMap;

pub use barrage::Shelled;
use dice::Seat;
use effects::{Aim, Feat, Mission, Objective, RuleId};
use engine::{Line, Table};
use scoring::Finding;
use serde::{Deserialize, Serialize};
pub(crate) use system::Rules;

use crate::{
    Edition, Outcome, Parts, Played,
    battle::{Battle, Place, forces, turns},
    house::engagement::Pattern,
    sixth::{self, Sixth},
    words,
};

#[derive(Clone, Debug, Default)]
pub struct Engagement {
    pattern: Option<Pattern>,
    /// For each marker, whether it went in its owner's zone.
    at_home: Vec<bool>,
    missions: BTreeMap<Seat, RuleId>,
    /// RE-17: the markers that each player rolled for.
    targets: BTreeMap<Seat, Vec<u8>>,
    /// Who has drawn First Blood, and who has made a rescue.
    recorded: Vec<(Seat, Finding)>,
    /// The game turn and the player's turn in which First Blood was drawn.
    first_blood_turn: Option<(u8, Option<Seat>)>,
    /// Who holds each marker, as last said.
    holders: BTreeMap<u8, Seat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Pattern,
    PlaceMarker,
    Scatter(u8),
    MoveMarkers,
    Missions,
    Targets(Seat),
    Warlords,
    Deploy,
    /// This seat's barrage, if its mission has one.
    Barrage(Seat),
    /// The barrage on a player who has no list.
    ShellArmy(Seat),
    ShellCard(Place),
    Reckon,
    /// An action: a player records something done.
    Record(Seat, Achievement),
    /// An action: a player says who holds the markers just now.
    Survey(Seat),
}

/// Something that stays done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Achievement {
    FirstBlood,
    SlayWarlord,
    Demolish(u8),
    Rescue,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Pattern(Pattern),
    /// The marker just placed: in which area, and whether RE-5 left it no legal spot.
    Placed {
        at_home: bool,
        forced: bool,
    },
    Mission {
        seat: Seat,
        mission: RuleId,
    },
    Targets {
        seat: Seat,
        markers: Vec<u8>,
    },
    Shelled(Shelled),
    /// The barrage, rolled in private, hit nobody on this card.
    PassengersMissed(Place),
    FirstBlood(Seat),
    Demolished {
        by: Seat,
        marker: u8,
    },
    Rescued(Seat),
    Held(Vec<(u8, Option<Seat>)>),
}

/// All that Rules of Engagement reads of a game.
#[derive(Clone, Copy)]
pub struct Engaged<'a> {
    battle: &'a Battle,
    parts: &'a Parts,
    sixth: &'a Sixth,
    state: &'a Engagement,
}

impl Engagement {
    pub fn apply(&mut self, fact: &Fact, turns: &turns::Turns) {
        match fact {
            Fact::Pattern(pattern) => self.pattern = Some(*pattern),
            Fact::Placed { at_home, .. } => self.at_home.push(*at_home),
            Fact::Mission { seat, mission } => drop(self.missions.insert(*seat, *mission)),
            Fact::Targets { seat, markers } => drop(self.targets.insert(*seat, markers.clone())),
            Fact::FirstBlood(seat) => {
                self.recorded.push((*seat, Finding::FirstBlood));
                self.first_blood_turn = Some((turns.round, turns.active));
            }
            Fact::Rescued(seat) => self.recorded.push((*seat, Finding::Rescued)),
            Fact::Held(held) => self.holders = scoring::holders(held),
            Fact::Shelled(_) | Fact::PassengersMissed(_) | Fact::Demolished { .. } => {}
        }
    }
}

impl<'a> Engaged<'a> {
    pub fn new(battle: &'a Battle, parts: &'a Parts) -> Self {
        Self { battle, parts, sixth: &parts.sixth, state: &parts.engagement }
    }

    /// Whether the edition is the one that Rules of Engagement was written for.
    fn is_native(self) -> bool {
        self.battle.terms.edition == Edition::Sixth
    }

    /// Who holds a marker, as last said.
    fn holder(self, marker: u8) -> Option<Seat> {
        self.state.holders.get(&marker).copied()
    }

    pub fn mission(self, seat: Seat) -> Option<&'a Mission> {
        self.battle.terms.house.missions.get(*self.state.missions.get(&seat)?)
    }

    fn objectives(self, seat: Seat) -> impl Iterator<Item = Objective> + use<'a> {
        self.mission(seat).into_iter().flat_map(|mission| &mission.objectives).copied()
    }

    /// Whether a seat's mission asks for a feat.
    fn wants(self, seat: Seat, feat: Feat) -> bool {
        self.objectives(seat).any(|objective| objective.aim == Aim::Achieve(feat))
    }

    pub fn run<T: Table>(self, step: &Step, table: &mut T) -> Played<T> {
        match *step {
            Step::Pattern => self.roll_pattern(table),
            Step::PlaceMarker => self.place_marker(table),
            Step::Scatter(_) if self.sets_markers_at_once() => Ok(Outcome::nothing()),
            Step::Scatter(marker) => {
                let radius = markers::radius(&self.battle.terms);
                self.battle.scatter_marker(marker, radius, &markers::SCATTER, table)
            }
            Step::MoveMarkers => self.battle.move_markers(table),
            Step::Missions => self.roll_missions(table),
            Step::Targets(seat) => self.roll_targets(seat, table),
            Step::Warlords => {
                let hunted = Seat::BOTH.into_iter().filter(|s| self.hunts_warlord(s.opponent()));
                Ok(Outcome::nothing().then(sixth::Step::Warlords(hunted.collect())))
            }
            Step::Deploy => Ok(self.deploy()),
            Step::Barrage(seat) => Ok(self.barrage(seat)),
            Step::ShellArmy(victim) => self.shell_army(victim, table),
            Step::ShellCard(place) => self.shell_card(place, table),
            Step::Reckon if self.battle.terms.screen => Ok(self.reckon_on_screen()),
            Step::Reckon => self.reckon(table),
            Step::Record(seat, achievement) => self.record(seat, achievement, table),
            Step::Survey(seat) => self.survey(seat, table),
        }
    }

    /// RE-4: whoever picked the zones deploys first.
    fn deploy(self) -> Outcome {
        let first = self.battle.field.picker();
        let order = [first, first.opponent()];
        let deploy = |seat| forces::Step::Deploy { seats: vec![seat], reserves: true };
        Outcome::nothing().then_all(order.map(deploy)).then_all(order.map(Step::Barrage))
    }

    pub fn tell(self, fact: &Fact) -> Vec<Line> {
        let name = |seat: &Seat| self.battle.name(*seat);
        let (text, rule) = match fact {
            Fact::Pattern(pattern) => (format!("The deployment is {}.", pattern.name()), "RE-3"),
            Fact::Placed { forced: true, .. } => (
                "No legal spot was left, so it went as far from the other markers as it could."
                    .into(),
                "RE-5",
            ),
            Fact::Mission { seat, mission } => {
                let Some(it) = self.battle.terms.house.missions.get(*mission) else {
                    return Vec::new();
                };
                (format!("{}'s mission is {}.", name(seat), it.name), it.rule.as_str())
            }
            Fact::Targets { seat, markers } => {
                (format!("{} must control {}.", name(seat), markers::numbered(markers)), "RE-17")
            }
            Fact::Shelled(shelled) => (shelled.describe(self.battle), "RE-22"),
            Fact::PassengersMissed(place) => {
                let card = self.battle.forces.card(*place).map(|placed| placed.public_name());
                let (owner, card) = (name(&place.0), card.unwrap_or_default());
                (format!("The barrage misses {owner}'s passengers ({card})."), "RE-22")
            }
            Fact::FirstBlood(seat) => (format!("{} draws First Blood.", name(seat)), "RE-24"),
            Fact::Demolished { by, marker } => {
                let done =
                    Line::new(format!("{} destroys marker {marker}.", name(by))).rule("RE-10");
                return [done].into_iter().chain(self.loss_to(by.opponent(), *marker)).collect();
            }
            Fact::Rescued(seat) => (format!("{} makes the rescue.", name(seat)), "RE-16"),
            Fact::Held(held) => {
                let held = scoring::holders(held).into_iter();
                let held: Vec<_> =
                    held.map(|(it, by)| format!("marker {it} by {}", name(&by))).collect();
                match held.is_empty() {
                    true => ("No marker is held.".into(), "RE-7"),
                    false => (format!("Held: {}.", words::list(held)), "RE-7"),
                }
            }
            Fact::Placed { .. } => return Vec::new(),
        };
        vec![Line::new(text).rule(rule)]
    }
}
