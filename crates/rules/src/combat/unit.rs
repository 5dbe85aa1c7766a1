//! Units as they fight: their models, and what has become of them.

use crate::attack::Stats;
use effects::RuleSet;
use std::{iter::repeat_n, sync::LazyLock};

use derive_more::{Deref, DerefMut};
use dice::Seat;
use field::{Model, Statuses};
use serde::{Deserialize, Serialize};

use super::{
    Fighting, GroupId, Gun, Status, UnitId,
    sheet::{Firearm, Group, Origin, Sheet},
};
use crate::attack::{Ability, Crippled, Health, Rank};

/// A game turn, and the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerTurn(pub u8, pub Option<Seat>);

/// It can be used as a [`field::Unit`], in which a model's kind is the position of its group.
#[derive(Clone, Debug, Deref, DerefMut)]
pub(crate) struct Unit {
    #[deref]
    #[deref_mut]
    on_field: field::Unit,
    pub(crate) name: String,
    pub(super) origin: Option<Origin>,
    pub(super) groups: Vec<Group>,
    pub(super) guns: Vec<Firearm>,
    pub(super) reminders: Vec<army::Reminder>,
    pub(super) guesses: Vec<super::sheet::Guessed>,
    pub(super) hold: super::sheet::Hold,
    pub(super) condition: Condition,
}

/// What has become of a unit.
#[derive(Clone, Debug, Default)]
pub(super) struct Condition {
    pub(super) footing: Footing,
    pub(super) crippled: Crippled,
    /// Once it has lost models in a phase: the turn, and how many it began the phase with.
    pub(super) under_fire: Option<(PlayerTurn, u32)>,
    /// Each with the turn in which it began.
    pub(super) statuses: Statuses<Status, PlayerTurn>,
    /// The position of each gun that a vehicle has lost, or none for a weapon that is no gun.
    pub(super) guns_lost: Vec<Option<usize>>,
    /// The positions of guns that fire once, and how many of each have.
    pub(super) guns_spent: Vec<(usize, u16)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Footing {
    #[default]
    Steady,
    /// It owes a Morale check for its casualties.
    Wavering,
    /// It last fell back in this turn.
    FallingBack(PlayerTurn),
}

impl Unit {
    pub(super) fn new(id: UnitId, side: Seat, sheet: Sheet) -> Self {
        let Sheet { seat, name, origin, groups, guns, reminders, guesses, hold } = sheet;
        let models = groups.iter().enumerate().flat_map(|(kind, group)| {
            let model = Model { kind, wounds: group.stats.wounds(), weapons: Default::default() };
            repeat_n(model, group.size.into())
        });
        let on_field = field::Unit::new(id, seat, side, models.collect());
        let (none, condition) = Default::default();
        let mut unit = Self {
            on_field,
            name,
            origin,
            groups,
            guns: none,
            reminders,
            guesses,
            hold,
            condition,
        };
        guns.into_iter().for_each(|gun| unit.arm(gun));
        unit.recount();
        unit
    }

    /// Hands out a gun. One that no list gave to anyone is in the hands of whoever is left.
    pub(super) fn arm(&mut self, gun: Firearm) {
        let (position, all) = (self.guns.len(), self.models().len().max(1));
        let each = |kind| match gun.carriers.iter().find(|(group, _)| usize::from(*group) == kind) {
            Some((_, each)) => usize::from(*each),
            None if gun.carriers.is_empty() => usize::from(gun.count.max(1)).div_ceil(all),
            None => 0,
        };
        self.change_models(|models| {
            models.iter_mut().for_each(|it| it.weapons.extend(repeat_n(position, each(it.kind))));
        });
        self.guns.push(gun);
    }

    /// Leaves so many of a group standing. The last of them is the first to go. He is also the one
    /// who is hurt, and always has a wound left.
    pub(super) fn set_health(&mut self, group: usize, Health { models, hurt }: Health) {
        let Some(Group { stats, health: was, .. }) = self.groups.get(group) else { return };
        let (full, mut returning, mut nth) = (stats.wounds(), models.saturating_sub(was.models), 0);
        self.change_models(|all| {
            for model in all.iter_mut().filter(|it| it.kind == group) {
                if model.wounds == 0 && returning == 0 {
                    continue;
                }
                returning -= u16::from(model.wounds == 0);
                nth += 1;
                let lost = if nth == models { hurt.min(full - 1) } else { 0 };
                model.wounds = if nth <= models { full - lost } else { 0 };
            }
        });
        self.recount();
    }

    pub(super) fn all_stats(&mut self) -> impl Iterator<Item = &mut Stats> {
        let of_groups =
            self.groups.iter_mut().flat_map(|Group { stats, weapon_rules, spares, .. }| {
                [stats, weapon_rules]
                    .into_iter()
                    .chain(spares.iter_mut().map(|spare| &mut spare.stats))
            });
        of_groups.chain(self.guns.iter_mut().map(|gun| &mut gun.stats))
    }

    /// Gives some rules to whatever has a reminder of this name, in place of that.
    pub(super) fn learn(&mut self, named: &str, rules: RuleSet) {
        let give = |stats: &mut Stats| *stats = stats.with_rules(rules);
        for gun in &mut self.guns {
            gun.reminders.extract_if(.., |it| it.rule == named).for_each(|_| give(&mut gun.stats));
        }
        for army::Reminder { weapon, .. } in self.reminders.extract_if(.., |it| it.rule == named) {
            for group in &mut self.groups {
                if weapon.is_empty() {
                    give(&mut group.stats);
                } else if group.weapon == weapon {
                    give(&mut group.stats);
                    give(&mut group.weapon_rules);
                }
                group
                    .spares
                    .iter_mut()
                    .filter(|it| it.name == weapon)
                    .for_each(|it| give(&mut it.stats));
            }
        }
    }

    pub(super) fn recount(&mut self) {
        self.groups.iter_mut().for_each(|group| group.health = Health::default());
        for model in self.on_field.models().iter().filter(|model| model.wounds > 0) {
            let Group { health, stats, .. } = &mut self.groups[model.kind];
            health.models += 1;
            health.hurt = health.hurt.max(stats.wounds().saturating_sub(model.wounds));
        }
    }

    pub(super) fn is_dead(&self) -> bool {
        self.strength() == 0
    }

    /// Whether it is all vehicles that can neither charge nor be locked.
    pub(super) fn is_tank(&self) -> bool {
        self.groups.iter().all(|group| group.stats.is_tank())
    }
}

/// A unit's groups, guns and models include those of any character who has joined it.
impl Fighting {
    pub(crate) fn unit(&self, id: UnitId) -> &Unit {
        static NONE: LazyLock<Unit> = LazyLock::new(|| {
            Unit::new(UnitId(0), Seat::FIRST, Sheet::new(Seat::FIRST, "", Vec::new()))
        });
        self.units.unit(id).unwrap_or(&NONE)
    }

    pub(crate) fn group(&self, GroupId(unit, position): GroupId) -> &Group {
        static NONE: LazyLock<Group> = LazyLock::new(Group::default);
        self.unit(unit).groups.get(usize::from(position)).unwrap_or(&NONE)
    }

    pub(super) fn group_of(&self, field::Who(unit, model): field::Who) -> GroupId {
        GroupId(unit, self.unit(unit).models().get(model).map_or(0, |it| it.kind as u8))
    }

    pub(super) fn gun(&self, Gun(unit, position): Gun) -> &Firearm {
        static NONE: LazyLock<Firearm> = LazyLock::new(Firearm::default);
        self.unit(unit).guns.get(position).unwrap_or(&NONE)
    }

    pub(super) fn unit_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..=u16::MAX).map(UnitId).take(self.units.len())
    }

    pub(super) fn unit_from(&self, origin: Origin) -> Option<UnitId> {
        self.units.iter().find(|unit| unit.origin == Some(origin)).map(|unit| unit.id)
    }

    /// The unit that a group moves and fights with.
    pub(crate) fn host(&self, group: GroupId) -> UnitId {
        self.unit(group.0).joined.unwrap_or(group.0)
    }

    /// A unit, and those that have joined it.
    pub(super) fn party(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.units.members(unit).map(|member| member.id)
    }

    /// A unit's groups, living or dead.
    pub(super) fn groups(&self, unit: UnitId) -> impl Iterator<Item = GroupId> + Clone {
        self.party(unit).flat_map(|id| {
            (0..=u8::MAX).take(self.unit(id).groups.len()).map(move |n| GroupId(id, n))
        })
    }

    pub(crate) fn living(&self, unit: UnitId) -> impl Iterator<Item = GroupId> + Clone {
        self.groups(unit).filter(|id| self.group(*id).is_alive())
    }

    /// The living, in the order that they take wounds.
    pub(crate) fn queue(&self, unit: UnitId) -> Vec<GroupId> {
        let mut queue: Vec<_> = self.living(unit).collect();
        queue.sort_by_key(|id| self.group(*id).place_in_queue());
        queue
    }

    pub(super) fn guns(&self, unit: UnitId) -> impl Iterator<Item = Gun> {
        let bearers = self.party(unit).filter(|id| !self.unit(*id).is_dead());
        bearers.flat_map(|id| (0..self.unit(id).guns.len()).map(move |n| Gun(id, n)))
    }

    pub(crate) fn models(&self, unit: UnitId) -> u32 {
        self.units.members(unit).map(|member| member.strength() as u32).sum()
    }

    pub(super) fn size(&self, unit: UnitId) -> u32 {
        self.units.members(unit).map(|member| member.models().len() as u32).sum()
    }

    /// A group as the attack rules see it, with any challenge that it has refused in this round.
    pub(super) fn rank(&self, id: GroupId) -> Rank {
        let (rank, refused) =
            (self.group(id).rank(), self.combats().any(|it| it.round.refused == Some(id)));
        Rank { stats: rank.stats.with_if(refused, Ability::Refused), ..rank }
    }
}

#[test]
fn units_of_4th_and_6th_edition_stand_and_measure_on_the_field() {
    use board::{Hour, Inches, Point, Table};
    let mut units = field::Units::default();
    let stand = field::Stand::new(25, army::second::Height::Usual, false);
    let mut ground = field::Ground::new(Table::STANDARD, Default::default(), vec![stand; 2]);
    for (seat, x) in Seat::BOTH.into_iter().zip([10, 20]) {
        let sheet = Sheet::new(seat, "Pikes", vec![Group::new("Pike", Default::default(), 1)]);
        let unit = Unit::new(units.next_id(), seat, sheet);
        ground.place(&unit, &[field::Spot(0, Point::whole(x, 10))], Hour::TWELVE);
        units.enlist(unit);
    }
    let field = field::Field { units: &units, ground: &ground };
    assert!(field.sight(&units[0], &units[1], false).is_some());
    let within = |inches| field.is_within(&units[0], Inches::whole(inches), &units[1]);
    assert_eq!([within(9), within(10)], [false, true]);
}
