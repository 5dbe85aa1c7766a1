//! The battle on the map.

use board::{Point, Scene, SceneArrow, SceneSquad, Segment};

use super::{Screen, board::Trace};
use crate::{
    Item, Section,
    kr::{Cover, State, Stride, Unit, UnitId},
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
            ("Wood, round and hatched", terrain.wood),
            ("Ruin, square and hatched", terrain.ruin),
            ("Crater, round and dotted", terrain.crater),
            ("Rubble, square and dotted", terrain.rubble),
            ("Hill, with contours", terrain.hill),
        ];
        Section::new("Terrain", "KR-4").items(kinds.map(|(kind, footing)| {
            let cover = if footing.cover == Cover::Open { "no" } else { footing.cover.key() };
            Item::new(kind, format!("{:?} ground, {cover} cover.", footing.going))
        }))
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
        states.map(str::to_owned).collect()
    }

    /// The outline of where a unit's middle can get to.
    pub(super) fn reach(self, unit: &Unit, stride: Stride) -> Vec<Point> {
        let from = self.ground.stand(unit.id).middle();
        let ends = self.rays(from).map(|ray| self.stretch(unit, stride, ray.to).end);
        ends.collect()
    }
}
