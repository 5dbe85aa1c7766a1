//! The battle on the map.

use board::{Build, Counter, Scene, SceneArrow, SceneSquad, Segment};
use effects::Ability;

use super::{Screen, board::Trace};
use crate::{
    Item, Section,
    kr::{Cover, State, Unit, UnitId},
};

impl Screen<'_> {
    /// Adds every model to a map, with this phase's moves and shots.
    pub fn draw(self, scene: Scene) -> Scene {
        let squad = |(id, stand): (UnitId, &field::Stand)| {
            let unit = self.skirmish.unit(id)?;
            Some(SceneSquad {
                id: id.0,
                name: unit.name().to_owned(),
                seat: unit.owner().0,
                radius: stand.radius,
                models: stand.points().collect(),
                counters: counters(unit, stand),
                build: build(unit),
                facing: unit.is_vehicle().then_some(stand.facing),
                states: self.badges(unit),
            })
        };
        let arrow = |trace: &Trace| {
            let (line, label) = match *trace {
                Trace::Moved(line) => (line, ""),
                Trace::Struck(by, on) => {
                    let [from, to] = [by, on].map(|unit| self.ground.stand(unit).middle());
                    (Segment::new(from, to), SceneArrow::ATTACK)
                }
            };
            SceneArrow { from: line.from, to: line.to, label: label.to_owned() }
        };
        let arrows = if self.skirmish.battle.turns.round == 0 {
            scene.arrows
        } else {
            self.board.trail.iter().map(arrow).collect()
        };
        Scene {
            squads: self.ground.stands().filter_map(squad).collect(),
            units: Vec::new(),
            arrows,
            ..scene
        }
    }

    /// What each kind of terrain does.
    pub fn brief(self) -> Section {
        let terrain = &self.skirmish.rules().terrain;
        let kinds = [
            ("Wood", terrain.wood),
            ("Ruin", terrain.ruin),
            ("Crater", terrain.crater),
            ("Rubble", terrain.rubble),
            ("Hill", terrain.hill),
        ];
        let wall =
            format!("To leap the one round a ruin takes {}\" off a move.", terrain.wall_height);
        Section::new("Terrain", "KR-4")
            .items(kinds.map(|(kind, footing)| {
                let cover = if footing.cover == Cover::Open { "no" } else { footing.cover.key() };
                Item::new(kind, format!("{:?} ground, {cover} cover.", footing.going))
            }))
            .item("Low wall", wall)
    }

    fn badges(self, unit: &Unit) -> Vec<String> {
        let shown = [
            State::Broken,
            State::Shaken,
            State::Pinned,
            State::Hidden,
            State::Overwatch,
            State::Immobilised,
        ];
        let states = shown
            .into_iter()
            .filter(|state| unit.is(*state))
            .filter_map(|state| Some(state.wording()?.0));
        let riders = self.skirmish.passengers(unit);
        states
            .map(str::to_owned)
            .chain(riders.map(|it| format!("carrying {}", it.name())))
            .collect()
    }
}

/// A squad's first model leads it if he is unlike its last.
fn counters(unit: &Unit, stand: &field::Stand) -> Vec<Counter> {
    let models = &unit.sheet.models;
    let is_led = unit.has(Ability::Independent)
        || models.first().map(|it| &it.name) != models.last().map(|it| &it.name);
    let counter = |&field::Spot(model, _): &field::Spot| Counter {
        leader: is_led && model == 0 && !unit.is_vehicle(),
        heavy: !unit.is_vehicle() && unit.arms(model).any(|arm| arm.is(Ability::Heavy)),
        wounds_lost: unit.wounds_lost(model),
    };
    let counters: Vec<_> = stand.spots.iter().map(counter).collect();
    if counters.iter().all(|it| *it == Counter::default()) { Vec::new() } else { counters }
}

fn build(unit: &Unit) -> Build {
    match unit.sheet.vehicle.as_ref().map(|vehicle| vehicle.speeds) {
        _ if unit.has(Ability::Bike) => Build::Bike,
        Some(Some(_)) => Build::Tank,
        Some(None) => Build::Walker,
        None if unit.has(Ability::Monstrous) => Build::Monster,
        None => Build::Troops,
    }
}
