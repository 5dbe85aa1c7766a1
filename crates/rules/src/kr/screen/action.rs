//! One unit's action as it is played back: a sentence, and what the map shows of it.

use board::{Point, Scene, SceneArrow};
use dice::Seat;
use field::Spot;
use itertools::Itertools;

use super::Screen;
use crate::kr::{Act, Cast, Fact, State, UnitAct, UnitId, Who};
use crate::words;

/// The facts of an action so far.
pub struct Action {
    /// Each unit's models as it began, and its Wounds.
    before: Vec<(UnitId, Vec<Spot>, u16)>,
    /// Where each model last stood while it lived.
    last_seen: Vec<(UnitId, Vec<Spot>)>,
    /// What was done, in the order that it was, with no full stops.
    clauses: Vec<String>,
    /// Who attacked whom, and what the attack is called as a cause of losses.
    attacks: Vec<([UnitId; 2], String)>,
    /// What followed, which is told after the losses.
    results: Vec<String>,
}

/// What one unit lost in one action.
#[derive(Clone, Debug)]
pub struct Loss {
    pub side: Seat,
    unit: String,
    /// So many models, or else so many Wounds.
    count: usize,
    noun: &'static str,
    cause: String,
}

impl Loss {
    /// A sentence for each unit.
    pub fn summed(losses: &[Self]) -> Vec<String> {
        let of_unit = |unit: &String| {
            let own = || losses.iter().filter(|it| it.unit == *unit);
            let kinds = own().map(|it| (it.noun, &it.cause)).unique().map(|(noun, cause)| {
                let count: usize = own()
                    .filter(|it| (it.noun, &it.cause) == (noun, cause))
                    .map(|it| it.count)
                    .sum();
                format!("{} {cause}", words::count(count, noun))
            });
            format!("{unit} lost {}.", words::list(kinds))
        };
        losses.iter().map(|it| &it.unit).unique().map(of_unit).collect()
    }
}

impl Action {
    /// Whether a step starts the next action.
    pub fn begins_with(act: &Act) -> bool {
        match act {
            Act::Unit(_, deed) => matches!(
                deed,
                UnitAct::Fight(_)
                    | UnitAct::KeepFleeing
                    | UnitAct::Rally
                    | UnitAct::Burn
                    | UnitAct::Arrive
            ),
            _ => matches!(act, Act::Activate(..) | Act::Begin(..) | Act::EndTurn),
        }
    }

    pub fn new(screen: Screen<'_>) -> Self {
        let before = screen.skirmish.units().map(|unit| {
            let wounds = unit.living().map(|model| u16::from(unit.wounds(model))).sum();
            (unit.id, screen.ground.stand(unit.id).spots.clone(), wounds)
        });
        let (last_seen, clauses, attacks, results) = Default::default();
        Self { before: before.collect(), last_seen, clauses, attacks, results }
    }

    /// Takes in a fact that is about to be applied.
    pub fn note(&mut self, screen: Screen<'_>, fact: &Fact) {
        let skirmish = screen.skirmish;
        let host = |id| skirmish.kr.unit(id).map_or(id, |unit| skirmish.host(unit).id);
        let name = |id| skirmish.name(host(id));
        let told = || skirmish.tell(fact).map(|line| line.text.trim_end_matches('.').to_owned());
        let mut attack = |by, on, clause: String, cause: String| {
            let units = [skirmish.kr.units.transport_of(by).unwrap_or(host(by)), host(on)];
            if self.attacks.iter().all(|(known, _)| *known != units) {
                self.clauses.extend((!clause.is_empty()).then_some(clause));
                self.attacks.push((units, cause));
            }
        };
        match *fact {
            Fact::Scored { unit, target, .. } => {
                attack(
                    unit,
                    target,
                    format!("{} fires at {}", name(unit), name(target)),
                    format!("to fire from {}", name(unit)),
                );
            }
            Fact::Fought { fighters: [one, other], .. } => {
                let cause = |by| format!("in hand-to-hand with {}", name(by));
                attack(
                    one.0,
                    other.0,
                    format!("{} fights {}", name(one.0), name(other.0)),
                    cause(one.0),
                );
                attack(other.0, one.0, String::new(), cause(other.0));
            }
            Fact::Tried {
                who,
                target: Some(target),
                cast: Some(Cast::Passed | Cast::UltimateForce),
                nullified: false,
                ..
            } => {
                let clause =
                    told().unwrap_or_default().split(": ").next().unwrap_or_default().to_owned();
                attack(who.0, target, clause, format!("to a power of {}", skirmish.name(who.0)));
            }
            Fact::Wounds(unit, _) | Fact::Damaged { who: Who(unit, _), damage: Some(_), .. } => {
                self.last_seen.push((unit, screen.ground.stand(unit).spots.clone()));
                let is_aboard = skirmish.kr.units.transport_of(unit).is_some();
                self.results
                    .extend(told().filter(|_| is_aboard || matches!(fact, Fact::Damaged { .. })));
            }
            Fact::Moved { went: 1.., .. }
            | Fact::Ordered(_, Some(_))
            | Fact::Reacted(..)
            | Fact::Tried { .. }
            | Fact::Charging(_)
            | Fact::Charged { .. }
            | Fact::Descended(..)
            | Fact::Joined(..)
            | Fact::Carried(..)
            | Fact::Rammed { .. }
            | Fact::Contested { .. }
            | Fact::NoShot(_) => self.clauses.extend(told()),
            Fact::Shifted(..)
            | Fact::Blasted { .. }
            | Fact::Fled(_)
            | Fact::Imperilled(..)
            | Fact::Cleared(_, State::Broken)
            | Fact::Set(_, State::Pinned | State::Hidden, _) => self.results.extend(told()),
            _ => {}
        }
    }

    /// Its sentence, its map and its losses, now that it is over, unless nothing happened.
    pub fn close(self, screen: Screen<'_>, scene: Scene) -> Option<(String, Scene, Vec<Loss>)> {
        let (skirmish, mut scene) = (screen.skirmish, Scene { arrows: Vec::new(), ..scene });
        let middle = |spots: &[Spot]| Point::mean(spots.iter().map(|spot| spot.1));
        let was = |id| self.before.iter().find(|it| it.0 == id).and_then(|it| middle(&it.1));
        let mut losses = Vec::new();
        for (id, spots, wounds) in &self.before {
            let (Some(unit), now) = (skirmish.kr.unit(*id), &screen.ground.stand(*id).spots) else {
                continue;
            };
            let last =
                self.last_seen.iter().filter(|it| it.0 == *id).flat_map(|it| &it.1).chain(spots);
            let fallen: Vec<_> = last
                .filter(|spot| unit.wounds(spot.0) == 0)
                .unique_by(|spot| spot.0)
                .map(|spot| spot.1)
                .collect();
            let living: Vec<_> =
                spots.iter().copied().filter(|spot| unit.wounds(spot.0) > 0).collect();
            if let Some((from, to)) = middle(&living)
                .zip(middle(now))
                .filter(|(from, to)| from != to && unit.joined.is_none())
            {
                scene.arrows.push(SceneArrow { from, to, label: String::new() });
            }
            let (count, noun) = match wounds
                .saturating_sub(unit.living().map(|model| u16::from(unit.wounds(model))).sum())
            {
                0 => continue,
                wounds if fallen.is_empty() => (wounds.into(), "Wound"),
                _ => (fallen.len(), "model"),
            };
            let attack =
                self.attacks.iter().find(|([_, on], _)| on == id || *on == skirmish.host(unit).id);
            let cause = attack.map_or("in its own action".into(), |(_, cause)| cause.clone());
            losses.push(Loss { side: unit.side, unit: unit.name().into(), count, noun, cause });
            scene.fallen.extend(fallen);
        }
        let lines = self
            .attacks
            .iter()
            .filter_map(|([by, on], _)| was(*by).zip(was(*on)))
            .filter(|(from, to)| from != to);
        scene.arrows.extend(lines.map(|(from, to)| SceneArrow {
            from,
            to,
            label: SceneArrow::ATTACK.into(),
        }));

        let lost = losses
            .iter()
            .map(|loss| format!("{} loses {}", loss.unit, words::count(loss.count, loss.noun)));
        let is_harmless = !self.attacks.is_empty() && losses.is_empty() && self.results.is_empty();
        let clauses = self.clauses.into_iter().chain(lost).chain(self.results);
        let mut subject = None;
        let mut clauses =
            clauses.chain(is_harmless.then(|| "nobody falls".into())).unique().map(|clause| {
                let names = skirmish.units().map(|unit| unit.name());
                let name = names
                    .filter(|name| clause.starts_with(&format!("{name} ")))
                    .max_by_key(|name| name.len());
                let repeated = name.filter(|_| std::mem::replace(&mut subject, name) == name);
                repeated.map_or(clause.clone(), |name| clause.replacen(name, "it", 1))
            });
        let sentence = clauses.join("; ");
        (!sentence.is_empty()).then(|| (format!("{sentence}."), scene, losses))
    }
}
