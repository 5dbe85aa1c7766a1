//! A bare table that a test sets out by hand, in Ann's first turn.

use board::{Hour, Point, Terrain};
use dice::Seat;
use engine::Ruleset;
use field::{Spot, UnitId};
use rules::{
    Bot, Fact, Stance, Step,
    battle::{field as table, turns},
    combat::{self, screen},
};
use serde_json::{Value, json};

use super::setup;
use crate::{
    simulation::{Onlooker, Position, Unattended},
    state::State,
};

/// The models and weapons that staged units are made of.
const ARMOURY: &str = r#"
name = "Staged"
weapons = [
  { name = "Rifle", range = 24, strength = 4, ap = 5, type = "Rapid Fire" },
  { name = "Lance", range = 48, strength = 10, ap = 1, type = "Heavy 1" },
  { name = "Torch", range = "Template", strength = 10, ap = 1, type = "Assault 1" },
]
profiles = [
  { name = "Trooper", type = "Infantry", stats = "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv4+" },
  { name = "Brawler", type = "Infantry", stats = "WS3 BS2 S4 T3 W1 I3 A2 Ld8 Sv6+" },
  { name = "Sergeant", type = "Infantry (Character)", stats = "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv4+" },
  { name = "Ironclad", type = "Infantry", stats = "WS4 BS4 S4 T4 W1 I4 A1 Ld8 Sv2+" },
  { name = "Hull", type = "Vehicle (Tank)", stats = "BS3 Front14 Side12 Rear10 HP1" },
  { name = "Fort", type = "Vehicle (Tank)", stats = "BS3 Front14 Side14 Rear14 HP4" },
]
"#;

/// A unit's name, and the rest of it as a roster file has it.
pub(super) type Unit<'a> = (&'a str, &'a str);

fn roster(units: &[Unit<'_>]) -> Value {
    let card = |(name, rest): &Unit<'_>| {
        format!(
            "[[cards]]\nname = '{name}'\ncategory = 'troops'\npoints = 50\n[[cards.units]]\nname = '{name}'\n{rest}\n"
        )
    };
    let file = ARMOURY.to_owned() + &String::from_iter(units.iter().map(card));
    json!(import::read(file.as_bytes(), Some("staged.toml")).unwrap().roster)
}

/// The units' names, in the order of their ids.
#[derive(Clone, Default)]
struct Names(Vec<String>);

impl Onlooker for Names {
    fn fact(&mut self, _: &State, _: &Step, fact: &Fact) {
        if let Fact::Combat(combat::Fact::Screen(screen::Fact::Fielded { names, .. })) = fact {
            self.0.extend(names.iter().cloned());
        }
    }
}

#[derive(Clone)]
pub(super) struct Stage {
    position: Position,
    names: Names,
}

impl Stage {
    pub(super) fn new(edition: &str, units: [&[Unit<'_>]; 2]) -> Self {
        let setup = setup(edition, &[], units.map(roster), ["steady"; 2]).check().unwrap();
        let by_day = |seed| {
            let (mut position, mut names) = (Position::new(&setup, ::bots::new), Names::default());
            position.play(&mut Unattended::new(seed), &mut names, |it| it.battle.turns.round > 0);
            position.play(&mut Unattended::new(seed), &mut names, |it| {
                it.battle.turns.active.is_some()
            });
            let turns = &position.state.battle.turns;
            let is_whole = position.state.scene().squads.len() == names.0.len();
            (!turns.is_night() && is_whole).then_some(Self { position, names })
        };
        let mut stage = (0..).find_map(by_day).unwrap();
        stage.apply(turns::Fact::TurnBegan(Seat::FIRST));
        stage.terrain([]);
        stage
    }

    fn apply(&mut self, fact: impl Into<Fact>) {
        self.position.state.apply(&fact.into());
    }

    pub(super) fn terrain(&mut self, pieces: impl Into<Vec<Terrain>>) -> &mut Self {
        self.apply(table::Fact::Terrain(pieces.into()));
        self.apply(screen::Fact::Resurveyed);
        self
    }

    pub(super) fn id(&self, name: &str) -> UnitId {
        UnitId(self.names.0.iter().position(|it| it == name).unwrap() as u16)
    }

    /// Stands a unit's models on some spots, in order, facing 12 o'clock.
    pub(super) fn stand(
        &mut self,
        name: &str,
        spots: impl IntoIterator<Item = (i32, i32)>,
    ) -> &mut Self {
        let spots =
            spots.into_iter().enumerate().map(|(nth, (x, y))| Spot(nth, Point::whole(x, y)));
        self.apply(screen::Fact::Stood {
            unit: self.id(name),
            spots: spots.collect(),
            facing: Hour::TWELVE,
        });
        self
    }

    /// Has a bot play on, with one of Ann's units in some stance.
    pub(super) fn lead(&mut self, bot: Bot, name: &str, stance: Stance) {
        let stances = vec![(self.id(name), stance)];
        self.position.state.battle.play_with(bot);
        self.position.state.battle.take_stances(Seat::FIRST, stances);
    }

    pub(super) fn shot(&self, firer: &str, target: &str) -> Vec<screen::Step> {
        vec![screen::Step::Shoot {
            firer: self.id(firer),
            target: self.id(target),
            then_charges: false,
        }]
    }

    /// The same table after some steps, under each of many seeds.
    pub(super) fn after(&self, steps: Vec<screen::Step>, seeds: u64) -> impl Iterator<Item = Self> {
        (0..seeds).map(move |seed| {
            let mut stage = self.clone();
            stage.position.agenda = steps.iter().rev().cloned().map(Into::into).collect();
            stage.position.play(&mut Unattended::new(seed), &mut (), |_| false);
            stage
        })
    }

    /// Where a unit's living models stand.
    pub(super) fn models(&self, name: &str) -> Vec<Point> {
        let squad = self.position.state.scene().squads.into_iter().find(|it| it.name == name);
        squad.map(|it| it.models).unwrap_or_default()
    }
}
