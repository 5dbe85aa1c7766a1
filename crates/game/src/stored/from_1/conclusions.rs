//! Format 1 left some of 41kR to be worked out at each load: what damage does to a vehicle, who takes
//! a dead unit's place, whom a barrage wounds, and which models fall. This works them out once, as
//! that release did, and stores them as facts.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::stored::{Unmigrated, Written};

/// In hundredths of an inch.
type Point = [i64; 2];

#[derive(Clone, Default)]
struct Battle {
    units: Vec<Unit>,
    /// The unit that has just been hit, and the spot that its losses are nearest to.
    impact: Option<(usize, Point)>,
}

#[derive(Clone, Default)]
struct Unit {
    /// Its card, and its position there.
    listed: Value,
    sheet: std::rc::Rc<Value>,
    wounds: Vec<u64>,
    joined: Option<usize>,
    /// A vehicle's position, once for each weapon that it has lost.
    disarmed: Vec<usize>,
    immobilised: BTreeSet<usize>,
    spots: Vec<(usize, Point)>,
    middle: Point,
}

#[expect(clippy::unnecessary_wraps, reason = "every step of a migration has this signature")]
pub(super) fn spell_out(game: &mut Written) -> Result<(), Unmigrated> {
    // How things stood after each event that concluded something, and still counts.
    let mut history: Vec<(u64, Battle)> = Vec::new();
    for (number, event) in (0..).zip(game.events()) {
        if let Some(to) = event["rewound"]["to"].as_u64() {
            history.retain(|(after, _)| *after < to);
        }
        let Some(Value::Array(facts)) = event.pointer_mut("/concluded/facts") else { continue };
        let mut battle = history.last().map(|(_, it)| it.clone()).unwrap_or_default();
        for mut fact in std::mem::take(facts) {
            let [before, after] = battle.follow(&mut fact).unwrap_or_default();
            facts.extend(before.into_iter().chain([fact]).chain(after));
        }
        history.push((number, battle));
    }
    Ok(())
}

fn read<'a, T: Deserialize<'a>>(value: &'a Value) -> Option<T> {
    T::deserialize(value).ok()
}

fn distance_squared([x, y]: Point, to: Point) -> i128 {
    (i128::from(x) - i128::from(to[0])).pow(2) + (i128::from(y) - i128::from(to[1])).pow(2)
}

impl Battle {
    /// Completes a fact, and gives any that go before it and after it.
    fn follow(&mut self, fact: &mut Value) -> Option<[Vec<Value>; 2]> {
        let (part, facts) = fact.as_object_mut()?.iter_mut().next()?;
        let (kind, it) = facts.as_object_mut()?.iter_mut().next()?;
        match (part.as_str(), kind.as_str()) {
            ("kr", "enlisted") => {
                let models = it[2]["models"].as_array()?.iter();
                let wounds = models.map(|it| it["stats"]["w"].as_u64().unwrap_or(1).max(1));
                let (listed, sheet) = (json!([it[0], it[1]]), it[2].clone().into());
                self.units.push(Unit {
                    listed,
                    sheet,
                    wounds: wounds.collect(),
                    ..Unit::default()
                });
            }
            ("kr", "joined") => return self.join(read(it)?),
            ("kr", "phase_began") => {
                self.units.iter_mut().filter(|it| !it.lives()).for_each(|it| it.joined = None);
            }
            ("kr", "cleared") if it[1] == "immobilised" => {
                self.units.get_mut(read::<usize>(&it[0])?)?.immobilised.clear();
            }
            ("kr", "scored") => {
                let [unit, arm, target] =
                    ["unit", "arm", "target"].map(|key| read::<usize>(&it[key]));
                let is_blast = !self.units.get(unit?)?.sheet["weapons"][arm?]["blast"].is_null();
                let nearest = self.units.get(if is_blast { target? } else { unit? })?;
                self.impact = Some((target?, nearest.middle));
            }
            ("kr", "fought" | "moved" | "tried") => self.impact = None,
            ("kr", "wounds") => {
                let (id, wounds) = read(it)?;
                self.units.get_mut::<usize>(id)?.wounds = wounds;
                return Some([
                    self.bury(id).into_iter().chain(self.succeed(id)).collect(),
                    Vec::new(),
                ]);
            }
            ("kr", "damaged") => {
                let (id, model): (usize, usize) = read(&it["who"])?;
                let left = self.units.get_mut(id)?.suffer(model, &it["damage"]);
                it.as_object_mut()?.insert("left".into(), left.into());
                return Some([Vec::from_iter(self.bury(id)), Vec::new()]);
            }
            ("engagement", "shelled") => {
                let id = self.units.iter().position(|unit| unit.listed == it["listed"])?;
                let mut due = it["wounds"].as_u64()?;
                for left in self.units[id].wounds.iter_mut().rev() {
                    (*left, due) = (left.saturating_sub(due), due.saturating_sub(*left));
                }
                let shelled =
                    json!({ "kr": { "shelled": [id, self.units[id].wounds, it["pinned"]] } });
                return Some([Vec::from_iter(self.bury(id)), vec![shelled]]);
            }
            ("screen", "stood") => {
                let spots: Vec<(usize, Value)> = read(&it["spots"])?;
                let at = |point: &Value| {
                    ["x", "y"].map(|it| (point[it].as_f64().unwrap_or(0.0) * 100.0).round() as i64)
                };
                let unit = self.units.get_mut(read::<usize>(&it["unit"])?)?;
                unit.spots = spots.iter().map(|(model, point)| (*model, at(point))).collect();
                unit.measure();
            }
            _ => {}
        }
        None
    }

    /// A character who joined a unit was no longer hidden or on Overwatch.
    fn join(&mut self, (id, host): (usize, Option<usize>)) -> Option<[Vec<Value>; 2]> {
        self.units.get_mut(id)?.joined = host;
        host?;
        self.units.iter_mut().filter(|it| it.joined == Some(id)).for_each(|it| it.joined = host);
        let cleared = ["hidden", "overwatch"].map(|it| json!({ "kr": { "cleared": [id, it] } }));
        Some([cleared.into(), Vec::new()])
    }

    fn succeed(&mut self, id: usize) -> Option<Value> {
        let unit = &mut self.units[id];
        if unit.lives() {
            let specials = unit.sheet["specials"].as_array();
            let is_character =
                specials.is_some_and(|it| it.contains(&json!("independent-character")));
            unit.joined.take_if(|_| !is_character)?;
            return Some(json!({ "kr": { "restored": id } }));
        }
        let heir = self.units.iter().position(|it| it.joined == Some(id) && it.lives())?;
        for (other, unit) in self.units.iter_mut().enumerate() {
            if other == id || unit.joined == Some(id) {
                unit.joined = (other != heir).then_some(heir);
            }
        }
        Some(json!({ "kr": { "succeeded": { "unit": id, "heir": heir } } }))
    }

    /// Each of the dead traded places with the like model that was nearest to the attack.
    fn bury(&mut self, id: usize) -> Option<Value> {
        let unit = &mut self.units[id];
        let (wounds, models) = (unit.wounds.clone(), &unit.sheet["models"]);
        let lives = |model: usize| wounds.get(model) > Some(&0);
        let dead: Vec<_> = (0..unit.spots.len()).filter(|at| !lives(unit.spots[*at].0)).collect();
        let (spots, impact) =
            (&mut unit.spots, self.impact.take_if(|it| it.0 == id && !dead.is_empty()));
        for (&dead, (_, impact)) in dead.iter().zip(impact.into_iter().cycle()) {
            let is_alike =
                |at: &usize| lives(spots[*at].0) && models[spots[*at].0] == models[spots[dead].0];
            let others = [dead].into_iter().chain((0..spots.len()).filter(is_alike));
            let nearest = others.min_by_key(|at| distance_squared(spots[*at].1, impact))?;
            (spots[dead].1, spots[nearest].1) = (spots[nearest].1, spots[dead].1);
        }
        let inches = |(model, [x, y]): &(usize, Point)| json!([model, { "x": *x as f64 / 100.0, "y": *y as f64 / 100.0 }]);
        let traded = impact.map(
            |_| json!({ "screen": { "traded": [id, Value::from_iter(spots.iter().map(inches))] } }),
        );
        unit.measure();
        traded
    }
}

impl Unit {
    fn lives(&self) -> bool {
        self.wounds.iter().any(|left| *left > 0)
    }

    /// Drops the spots of the dead, and finds the middle of the rest.
    fn measure(&mut self) {
        self.spots.retain(|(model, _)| self.wounds.get(*model) > Some(&0));
        for (axis, middle) in self.middle.iter_mut().enumerate() {
            let sum = self.spots.iter().fold(0, |sum: i64, (_, at)| sum.saturating_add(at[axis]));
            *middle = sum.checked_div(self.spots.len() as i64).unwrap_or(*middle);
        }
    }

    fn suffer(&mut self, model: usize, damage: &Value) -> Vec<Value> {
        let alone = self.wounds.iter().filter(|left| **left > 0).count() == 1;
        let own = match damage.as_str() {
            None => return Vec::new(),
            Some("shaken") => Some(json!(if alone { "unit_shaken" } else { "shaken" })),
            Some("immobilised") => {
                self.immobilised.insert(model);
                Some(json!("immobilised"))
            }
            Some("weapon-lost") => {
                let carried: Vec<usize> =
                    read(&self.sheet["models"][model]["weapons"]).unwrap_or_default();
                let mut weapons = carried
                    .into_iter()
                    .filter(|it| self.sheet["weapons"][it]["instead_of"].is_null());
                let lost = weapons.nth(self.disarmed.iter().filter(|it| **it == model).count());
                self.disarmed.push(model);
                lost.map(|arm| json!({ "lost": arm }))
            }
            Some(_) => {
                self.wounds.get_mut(model).into_iter().for_each(|left| *left = 0);
                Some(json!("wrecked"))
            }
        };
        let mut living = (0..self.wounds.len()).filter(|model| self.wounds[*model] > 0);
        let all_stuck = self.lives() && living.all(|model| self.immobilised.contains(&model));
        own.into_iter().chain(all_stuck.then(|| json!("unit_immobilised"))).collect()
    }
}

/// 2E-7, KR-21, RE-22
#[test]
fn what_each_load_worked_out_is_stored_and_what_was_undone_does_not_count() {
    let model = json!({ "stats": { "w": 2 }, "weapons": [0, 1] });
    let enlisted =
        |card: u8| json!({ "kr": { "enlisted": [[0, card], 0, { "models": [model] }] } });
    let hit = json!({ "kr": { "damaged": { "who": [2, 0], "damage": "weapon-lost" } } });
    let concluded = |facts| json!({ "concluded": { "facts": facts } });
    let events = [
        concluded(json!([enlisted(1), enlisted(2), enlisted(3), { "kr": { "joined": [1, 0] } }])),
        concluded(json!([hit])),
        json!({ "rewound": { "to": 1 } }),
        concluded(json!([hit, hit, { "kr": { "wounds": [0, [0]] } }])),
        concluded(
            json!([{ "engagement": { "shelled": { "listed": [[0, 2], 0], "wounds": 1, "pinned": true } } }]),
        ),
    ];
    let mut game = Written { founding: json!({}), records: vec![json!({ "events": events })] };
    spell_out(&mut game).unwrap();
    let all = |game: &mut Written, pointer| {
        Value::from_iter(game.facts().filter_map(|it| it.pointer(pointer).cloned()))
    };
    assert_eq!(all(&mut game, "/kr/damaged/left/0/lost"), json!([0, 0, 1]));
    assert_eq!(all(&mut game, "/kr/succeeded"), json!([{ "unit": 0, "heir": 1 }]));
    assert_eq!(all(&mut game, "/kr/shelled"), json!([[1, [1], true]]));
}
