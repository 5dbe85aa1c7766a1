//! A board that a test sets out by hand, with Ann's Fenwick Levy against Bo's Harrowgate Guard.

use std::collections::BTreeMap;

use board::{Disc, Hour, Inches, Point, Rect, Shape, Terrain, TerrainKind};
use dice::{Script, Seat};
use engine::{Autoplay, Policy, Request, Ruleset, Suggestions, play_out};
use rules::{
    Fact, Step,
    battle::{field, forces, turns},
    kr::{self, Act, Aim, Phase, Sight, Trigger, Unit, UnitAct, UnitId, screen},
};
use serde_json::{Value, json};

use super::setup;
use crate::{Setup, state::State};

/// Twelve, M4, with rifles of range 26 and one heavy gun.
pub(super) const PLATOON: UnitId = UnitId(1);
/// Six, M5 and BS4, with S4 guns of range 32 that are move or fire, and no armour. They have Move Through Cover.
pub(super) const POACHERS: UnitId = UnitId(2);
/// Four, BS3, of whom the last two fire blasts of radius 1.5".
pub(super) const MORTARS: UnitId = UnitId(3);
/// A tank with a turret, and a gun in its hull.
pub(super) const TANK: UnitId = UnitId(4);
/// Ten veterans, M4, T4 and I3, with a 4+ save and guns of range 20.
pub(super) const VETERANS: UnitId = UnitId(6);
/// Fourteen, M4, T3 and I3, with a 5+ save.
pub(super) const APPRENTICES: UnitId = UnitId(7);

pub(super) fn wood(x: i32, y: i32, radius: i32) -> Terrain {
    let shape = Shape::Circle(Disc::new(Point::whole(x, y), Inches::whole(radius)));
    Terrain { name: "Wood".into(), shape, kind: TerrainKind::SightAndCover, impassable: false }
}

/// A ruin, rubble or a hill.
pub(super) fn block(kind: TerrainKind, from: (i32, i32), to: (i32, i32)) -> Terrain {
    let shape = Shape::Rectangle(Rect::new(Point::whole(from.0, from.1), Point::whole(to.0, to.1)));
    Terrain { name: "Block".into(), shape, kind, impassable: false }
}

/// Veterans with no armour, and guns of Strength 3 and range 12.
pub(super) fn unit(name: &str, count: u8, wounds: u8, special: &str, rules: &[&str]) -> Value {
    let stats = format!("M4 WS3 BS3 S3 T3 W{wounds} I3 A1 Ld7");
    json!({
        "name": name,
        "quality": "veteran",
        "models": [{ "name": name, "count": count, "stats": stats }],
        "weapons": [{ "name": "Gun", "count": count, "range": 12, "strength": 3, "special": special }],
        "rules": rules,
    })
}

pub(super) struct Bench(pub(super) State);

/// Answers by key, with the suggestion for any other. It notes what was asked.
pub(super) struct Answers(BTreeMap<&'static str, Value>, Vec<Request>);

impl Policy for &mut Answers {
    fn answer(&mut self, request: &Request) -> Value {
        self.1.push(request.clone());
        self.0.remove(request.ask.key.as_str()).unwrap_or_else(|| request.suggestion.clone())
    }
}

impl Bench {
    /// It is Ann's first turn, in this phase, and nobody is on the table.
    pub(super) fn new(phase: Phase, terrain: impl Into<Vec<Terrain>>) -> Self {
        Self::of(&setup(["fenwick", "harrowgate"], [None; 2], &[]), phase, terrain)
    }

    /// As [`Self::new`], with Ann's units and then Bo's numbered from 0.
    pub(super) fn with(units: [&[Value]; 2], modules: &[&str], phase: Phase) -> Self {
        let card = |unit: &Value| json!({ "name": unit["name"], "category": "squads", "points": 50, "units": [unit] });
        let player = |(name, units): (&str, &[Value])| {
            let cards = Value::from_iter(units.iter().map(card));
            json!({ "name": name, "roster": { "name": name, "edition": "2nd", "cards": cards } })
        };
        let players = Value::from_iter(["Ann", "Bo"].into_iter().zip(units).map(player));
        let set = json!({ "41kr.armies.needs_commander": false });
        let setup = json!({ "edition": "41kr", "modules": modules, "screen": true, "players": players, "set": set });
        Self::of(&serde_json::from_value(setup).unwrap(), phase, [])
    }

    fn of(setup: &Setup, phase: Phase, terrain: impl Into<Vec<Terrain>>) -> Self {
        let founding = setup.check().unwrap();
        let mut state = State::new(founding.terms(), founding.armies(), ::bots::new);
        for step in [forces::Step::LayOpen.into(), kr::Step::Enlist.into()] {
            play_out(
                &mut state,
                step,
                &mut Autoplay { dice: &mut Script::new([]), policy: Suggestions },
            )
            .unwrap();
        }
        let facts: [Fact; 6] = [
            field::Fact::Terrain(terrain.into()).into(),
            screen::Fact::Surveyed.into(),
            turns::Fact::Order(Seat::BOTH.into()).into(),
            turns::Fact::RoundBegan.into(),
            turns::Fact::TurnBegan(Seat::FIRST).into(),
            kr::Fact::PhaseBegan(phase).into(),
        ];
        facts.iter().for_each(|fact| state.apply(fact));
        let mut bench = Self(state);
        (0..10).for_each(|unit| bench.set(UnitId(unit), kr::State::InReserve));
        bench
    }

    pub(super) fn set(&mut self, unit: UnitId, state: kr::State) {
        self.0.apply(&kr::Fact::Set(unit, state, kr::Until::Cleared).into());
    }

    /// Leaves a unit with just its last models, one on each spot, and facing 6 o'clock.
    pub(super) fn stand(&mut self, id: UnitId, spots: &[(i32, i32)]) -> &mut Self {
        let models = self.unit(id).sheet.models.len();
        let first = models - spots.len();
        let spots =
            (first..).zip(spots).map(|(model, &(x, y))| ::field::Spot(model, Point::whole(x, y)));
        let phase = self.0.skirmish().kr.phase.unwrap();
        let full = self.unit(id).sheet.models.iter().map(|model| model.stats.w).enumerate();
        let wounds = full.map(|(model, wounds)| if model >= first { wounds } else { 0 }).collect();
        let facts: [Fact; 4] = [
            kr::Fact::Cleared(id, kr::State::InReserve).into(),
            kr::Fact::Wounds(id, wounds).into(),
            screen::Fact::Stood { unit: id, spots: spots.collect(), facing: Hour::SIX }.into(),
            kr::Fact::PhaseBegan(phase).into(),
        ];
        facts.iter().for_each(|fact| self.0.apply(fact));
        self
    }

    pub(super) fn unit(&self, id: UnitId) -> &Unit {
        self.0.skirmish().kr.unit(id).unwrap()
    }

    pub(super) fn spots(&self, id: UnitId) -> Vec<(f64, f64)> {
        self.0.screen().ground.stand(id).points().map(|at| (at.x.as_f64(), at.y.as_f64())).collect()
    }

    pub(super) fn aim(&self, shooter: UnitId, target: UnitId) -> Aim<'_> {
        Aim {
            shooter: self.unit(shooter),
            target: self.unit(target),
            trigger: Trigger::Turn,
            held: &[],
        }
    }

    pub(super) fn sight(&self, shooter: UnitId, target: UnitId) -> Option<Sight> {
        self.0.screen().sight(self.aim(shooter, target))
    }

    /// Plays a step and all that follows from it, and gives the questions that were asked.
    pub(super) fn play<const N: usize>(
        &mut self,
        step: impl Into<Step>,
        answers: [(&'static str, Value); N],
        faces: &[u8],
    ) -> Vec<Request> {
        let mut answers = Answers(answers.into(), Vec::new());
        let mut table =
            Autoplay { dice: &mut Script::new(faces.iter().copied()), policy: &mut answers };
        play_out(&mut self.0, step.into(), &mut table).unwrap();
        assert!(answers.0.is_empty(), "{:?} was never asked", answers.0);
        answers.1
    }
}

pub(super) fn does(unit: UnitId, deed: UnitAct) -> Act {
    Act::Unit(unit, deed)
}

#[test]
fn on_screen_only_namesakes_are_numbered() {
    let bots = [Some("steady"); 2];
    let mirror = super::Simulation::new(&setup(["fenwick"; 2], bots, &[])).unwrap();
    assert_eq!(
        dice::Seat::BOTH
            .map(|seat| mirror.seatings[0].units(seat))
            .map(|army| army[4].name.clone()),
        ["Aunt Agatha", "Aunt Agatha 2"]
    );
}
