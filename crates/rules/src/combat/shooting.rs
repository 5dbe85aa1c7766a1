//! A unit shoots.

use engine::{Ask, Choice, Fields, Input, Refusal, Table};
use serde::{Deserialize, Serialize};

use super::{
    GroupId, Step, Umpire, UnitId,
    hands::Salvo,
    learn::number,
    losses::Queue,
    unit::{Gun, GunId, Unit},
};
use crate::{
    Outcome, Played,
    attack::{Ability, Facing, Key, Sight, Stats, Target},
    words,
};

/// The most guns that can be added to a unit.
const MOST_GUNS: usize = 100;

/// What a unit fires, and how things stand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Orders {
    pub firer: UnitId,
    pub target: UnitId,
    /// How many of each fire. For a blast or a template it is the models hit, and for rolled shots
    /// their total.
    pub guns: Vec<(GunId, u16)>,
    pub sight: Sight,
    /// Who takes the first wounds.
    pub nearest: Option<GroupId>,
}

fn toggle<'a>(matters: bool, key: &str, label: &str) -> Fields<'a, bool> {
    if matters { Input::toggle(false).field(key, label) } else { Fields::known(false) }
}

impl Unit {
    /// How many of a gun fire if each model fires one, the rarest first and pistols last. A vehicle
    /// fires all that it has.
    pub(super) fn usually_firing(&self, position: usize) -> u16 {
        let order =
            |(position, gun): (usize, &Gun)| (gun.stats.has(Ability::Pistol), gun.count, position);
        let Some(gun) = self.guns.get(position) else { return 0 };
        if self.groups.iter().any(|group| group.stats.has(Ability::Vehicle)) {
            return gun.count.max(1);
        }
        let models: u32 = self.groups.iter().map(|group| u32::from(group.health.models)).sum();
        let earlier =
            self.guns.iter().enumerate().filter(|other| order(*other) < order((position, gun)));
        let free = models.saturating_sub(earlier.map(|(_, gun)| u32::from(gun.count)).sum());
        free.min(gun.count.max(1).into()) as u16
    }
}

impl Gun {
    fn covers_an_area(&self) -> bool {
        self.stats.has(Ability::Blast) || self.stats.has(Ability::Template)
    }
}

impl<'a> Umpire<'a> {
    pub(super) fn aim<T: Table>(self, firer: UnitId, target: UnitId, table: &mut T) -> Played<T> {
        let state = self.state;
        let (seat, queue) = (state.unit(firer).seat, state.queue(target));
        let (Some(front), true) = (queue.first(), state.models(firer) > 0) else {
            return Ok(Outcome::nothing());
        };
        let guns: Vec<_> = state.guns(firer).collect();
        let arm = Outcome::nothing().then(Step::Arm(firer)).then(Step::Aim { firer, target });
        if guns.is_empty() {
            return Ok(if state.unit(firer).is_dead() { Outcome::nothing() } else { arm });
        }
        let nearest = match &queue[..] {
            [_, _, ..] if !state.group(*front).stats.has(Ability::Vehicle) => {
                let option =
                    |(n, id): (u8, &GroupId)| (Some(*id), Choice::new(n, &state.group(*id).name));
                Input::one((1..=u8::MAX).zip(&queue).map(option))
                    .field("nearest", "First to take wounds")
            }
            _ => Fields::known(None),
        };
        let form = self
            .gun_fields(firer, &guns)
            .and(self.sight_fields(firer, &guns, &state.group(*front).stats))
            .and(nearest);
        let input = form.submit("Fire").and_then(move |((mut guns, sight), nearest)| {
            guns.retain(|(_, count): &(GunId, u16)| *count > 0);
            Refusal::unless(!guns.is_empty(), "Fire at least one weapon.")?;
            Ok(Orders { firer, target, guns, sight, nearest })
        });
        let text = format!("{} at {}", state.unit(firer).name, self.name(target));
        let ask = Ask::seat(seat, "aim", text)
            .help_all(self.reminder(&[firer, target], &guns))
            .rule(self.charts.rolls().cites.attacks);
        table
            .ask(ask.with(input))
            .map(|orders| Outcome::nothing().then(Step::Fire(orders)))
            .or_else(|wait| {
                let add = Ask::seat(seat, "add-weapon", "Add a weapon")
                    .with(Input::confirm("Add a weapon"));
                (guns.len() < MOST_GUNS)
                    .then(|| table.offer(add))
                    .flatten()
                    .map(|()| arm)
                    .ok_or(wait)
            })
    }

    fn gun_fields(self, firer: UnitId, guns: &[GunId]) -> Fields<'a, Vec<(GunId, u16)>> {
        let state = self.state;
        let field = |(n, &id): (u16, &GunId)| {
            let gun = state.gun(id);
            let (usual, most) = (state.unit(id.0).usually_firing(id.1.into()), gun.count.max(1));
            let (label, most) = match &gun.rolled {
                _ if gun.covers_an_area() => (format!("{}: models hit", gun.name), 200),
                Some(shots) => (format!("{}: shots in all, at {shots} each", gun.name), 200),
                None if id.0 == firer => (gun.name.clone(), most),
                None => (format!("{} ({})", gun.name, state.unit(id.0).name), most),
            };
            Input::number(0..=most, usual)
                .field(format!("gun-{n}"), label)
                .map(move |count| (id, count))
        };
        Fields::all((1..).zip(guns).map(field)).under("How many fire")
    }

    /// Asks only what could matter to these guns and this target.
    fn sight_fields(self, firer: UnitId, guns: &[GunId], target: &Stats) -> Fields<'a, Sight> {
        use Ability::{Heavy, Melta, Ordnance, RapidFire, Skimmer, Vehicle};
        let (fourth, vehicle) = (self.charts.is_fourth(), target.has(Vehicle));
        let any =
            |has: &dyn Fn(&Stats) -> bool| guns.iter().any(|gun| has(&self.state.gun(*gun).stats));
        let on_foot =
            self.state.living(firer).any(|group| !self.state.group(group).stats.has(Vehicle));
        let ranged = any(&|gun| gun.has(RapidFire) || (vehicle && gun.has(Melta)));
        let heavy = on_foot
            && any(&|gun| gun.has(Heavy) || gun.has(Ordnance) || gun.known(Key::Salvo).is_some());
        let cover = match fourth && vehicle {
            true => toggle(true, "obscured", "The target is obscured")
                .map(|obscured| obscured.then_some(Key::Sv.usual())),
            false => {
                number(Key::Sv).field("cover", "Cover save").map(|save| (save > 0).then_some(save))
            }
        };
        let facings = Facing::ALL.map(|facing| words::named(facing, facing.key().label()));
        let facing = if vehicle {
            Input::one(facings).field("facing", "Facing")
        } else {
            Fields::known(Facing::Front)
        };
        toggle(ranged, "close", "Within half range")
            .and(toggle(heavy, "moved", "They moved"))
            .and(toggle(!fourth, "snap", "Snap shots only"))
            .and(toggle(fourth && target.has(Skimmer), "skimming", "The skimmer moved over 6\""))
            .and(cover)
            .and(facing)
            .map(|(((((close, moved), snap), skimming), cover), facing)| Sight {
                close,
                moved,
                snap,
                cover,
                facing,
                skimming,
            })
    }

    /// The special rules of some units and guns that the players must apply themselves.
    pub(super) fn reminder(self, units: &[UnitId], guns: &[GunId]) -> Option<String> {
        let state = self.state;
        let party = units.iter().flat_map(|unit| state.party(*unit)).map(|unit| state.unit(unit));
        let of_guns = guns
            .iter()
            .map(|gun| state.gun(*gun))
            .flat_map(|gun| gun.reminders.iter().map(|rule| format!("{rule} ({})", gun.name)));
        let mut rules: Vec<_> =
            party.flat_map(|unit| unit.reminders.iter().cloned()).chain(of_guns).collect();
        rules.sort();
        rules.dedup();
        (!rules.is_empty()).then(|| {
            format!("Not worked out here: {}. You can enter the effect.", words::list(rules))
        })
    }

    pub(super) fn fire<T: Table>(self, orders: &Orders, table: &mut T) -> Played<T> {
        let (state, &Orders { firer, target, .. }) = (self.state, orders);
        let mut groups = state.queue(target);
        groups.sort_by_key(|group| Some(*group) != orders.nearest);
        let queue = Queue::new(state, target, groups);
        if queue.is_empty() || state.combat_of(target).is_some() {
            return Ok(Outcome::nothing());
        }
        let salvo = |&(id, count): &(GunId, u16)| {
            let (gun, bearer) = (state.gun(id), state.unit(id.0));
            let ranks: Vec<_> = bearer.groups.iter().map(|group| group.rank()).collect();
            let bearers = Target::new(bearer.seat, &ranks);
            let skill = bearers.majority(|model| model.get(Key::Bs));
            let model =
                bearers.front().map(|rank| rank.stats).unwrap_or_default().with(Key::Bs, skill);
            Salvo {
                name: gun.name.clone(),
                attack: self.charts.shots(&model, &gun.stats, count, orders.sight),
                target: (0, state.unit(target).name.clone()),
                champions: [None; 2],
            }
        };
        let (start, mut purse) = ([queue.target()], self.purse([0; 2]));
        let mut targets = start;
        self.attack(
            firer,
            orders.guns.iter().map(salvo).collect(),
            &start,
            &mut targets,
            &mut purse,
            table,
        )?;
        let cause = format!("Shooting by {}", self.name(firer));
        Ok(Outcome::nothing()
            .and_all(purse.facts)
            .and_all(self.harmed(&cause, &queue, targets[0]))
            .then(Step::UnderFire { unit: target, had: state.models(target) })
            .then_all(targets[0].harm.pinning.then_some(Step::Pinning(target))))
    }
}
