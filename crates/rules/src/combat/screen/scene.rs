//! The battle on the map.

use board::{Build, Counter, Point, Scene, SceneArrow, SceneSquad, Segment};
use field::{Spot, Stand};

use super::board::Trace;
use crate::{
    Item, Section,
    attack::Ability,
    combat::{Status, Umpire, UnitId, unit::Unit},
};

impl Umpire<'_> {
    /// Adds every model to a map, with the last turn's moves and shots.
    pub fn draw(self, scene: Scene) -> Scene {
        let squad = |(id, stand): (UnitId, &Stand)| {
            let (unit, has) = (self.state.unit(id), |ability| self.record(id).listed.has(ability));
            let builds = [
                (Ability::Walker, Build::Walker),
                (Ability::Vehicle, Build::Tank),
                (Ability::Bike, Build::Bike),
                (Ability::Monstrous, Build::Monster),
            ];
            SceneSquad {
                id: self.number(id),
                name: unit.name.clone(),
                seat: unit.owner().0,
                radius: stand.radius,
                models: stand.points().collect(),
                counters: counters(unit, stand),
                build: builds.into_iter().find(|it| has(it.0)).map(|it| it.1).unwrap_or_default(),
                facing: has(Ability::Vehicle).then_some(stand.facing),
                states: self.badges(id),
            }
        };
        let arrow = |trace: &Trace| {
            let (line, label) = match *trace {
                Trace::Moved(line) => (line, ""),
                Trace::Struck(by, on) => {
                    (Segment::new(self.middle(by), self.middle(on)), SceneArrow::ATTACK)
                }
            };
            SceneArrow { from: line.from, to: line.to, label: label.to_owned() }
        };
        let arrows = if self.battle.turns.round == 0 {
            scene.arrows
        } else {
            self.state.board.trail.iter().map(arrow).collect()
        };
        Scene {
            squads: self.field().ground.stands().map(squad).collect(),
            units: Vec::new(),
            arrows,
            ..scene
        }
    }

    /// The outline of what can be seen from a spot.
    pub fn horizon(self, from: Point) -> Vec<Point> {
        self.field().horizon(from)
    }

    /// What each kind of terrain does.
    pub fn brief_terrain(self) -> Section {
        let house = &self.battle.terms.house;
        let (saves, rule) = if self.charts.is_fourth() {
            (house.fourth.cover_saves, "4E-9")
        } else {
            (house.sixth.cover_saves, "6E-3")
        };
        let kinds = ["Wood", "Ruin", "Crater or wreck", "Rubble"].into_iter().zip(saves);
        Section::new("Terrain", rule)
            .items(
                kinds.map(|(kind, save)| {
                    Item::new(kind, format!("Difficult ground, {save}+ cover."))
                }),
            )
            .item(
                "Hill",
                "Open ground. Like a wood or a ruin, it can be seen into but not through.",
            )
    }

    fn badges(self, id: UnitId) -> Vec<String> {
        let unit = self.state.unit(id);
        let is = |status| unit.condition.statuses.has(status);
        let badges = [
            (self.is_falling_back(id), "Falling back"),
            (is(Status::Pinned), if self.charts.is_fourth() { "Pinned" } else { "Gone to ground" }),
            (is(Status::Stunned), "Stunned"),
            (is(Status::Shaken) && !is(Status::Stunned), "Shaken"),
            (unit.condition.crippled.immobilised, "Immobilised"),
            (self.doings(id).used, "Smoke"),
            (
                !self.battle.terms.hides_lists()
                    && self.state.units.passengers(id).any(|it| !it.is_dead()),
                "Loaded",
            ),
        ];
        badges.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect()
    }
}

fn counters(unit: &Unit, stand: &Stand) -> Vec<Counter> {
    let counter = |&Spot(position, _): &Spot| {
        let model = &unit.models()[position];
        let group = &unit.groups[model.kind];
        let is_heavy = model.weapons.iter().any(|gun| unit.guns[*gun].stats.has(Ability::Heavy));
        Counter {
            leader: group.is_character(),
            heavy: is_heavy && !group.stats.has(Ability::Vehicle),
            wounds_lost: group.stats.wounds().saturating_sub(model.wounds),
        }
    };
    let counters: Vec<_> = stand.spots.iter().map(counter).collect();
    if counters.iter().all(|it| *it == Counter::default()) { Vec::new() } else { counters }
}
