//! Units as they fight: what is known of them, and what is left.

use std::sync::LazyLock;

use dice::Seat;
use serde::{Deserialize, Serialize};

use super::{CombatId, Fighting, Status, rule_names::OF_MELEE_WEAPONS};
use crate::{
    attack::{Ability, Crippled, Health, Key, Nerve, Rank, Stats},
    battle::Place,
};

/// Units are numbered as they first take part in something, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnitId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GroupId(pub UnitId, pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GunId(pub UnitId, pub u8);

/// A game turn, and the player whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerTurn(pub u8, pub Option<Seat>);

/// Where on a card a unit is. Closed transports are counted apart from the rest, so that their
/// position says nothing of their passengers (MR-19).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub place: Place,
    pub transport: bool,
    pub position: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    pub seat: Seat,
    pub name: String,
    pub origin: Option<Origin>,
    pub groups: Vec<Group>,
    pub guns: Vec<Gun>,
    /// Its special rules that are not worked out.
    pub reminders: Vec<String>,
    /// A sentence for each of its stat lines that is a guess.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<String>,
    #[serde(skip)]
    pub(crate) condition: Condition,
}

/// What has become of a unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Condition {
    /// The unit that this character has joined.
    pub(super) with: Option<UnitId>,
    pub(super) footing: Footing,
    pub(super) crippled: Crippled,
    /// Once it has lost models in a phase: the turn, and how many it began the phase with.
    pub(super) under_fire: Option<(PlayerTurn, u32)>,
    /// Each with the turn in which it began.
    pub(super) statuses: Vec<(Status, PlayerTurn)>,
    /// The position of each gun that a vehicle has lost, or none for a weapon that is no gun.
    pub(super) guns_lost: Vec<Option<u8>>,
    /// The positions of guns that fire once, and how many of each have.
    pub(super) guns_spent: Vec<(u8, u16)>,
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

/// Like models with the same weapons. A character is a group of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// With the Strength, AP and rules of its usual weapon in a Combat.
    pub stats: Stats,
    /// The name of that weapon, if it has one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub weapon: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spares: Vec<Spare>,
    /// How many there were at first.
    pub size: u16,
    pub health: Health,
    /// When each state of morale that it has will end.
    #[serde(skip)]
    pub(super) spirits: [Option<Until>; 2],
}

/// Something else that a model can strike with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spare {
    pub name: String,
    /// The Strength, AP and rules of its blows.
    pub stats: Stats,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gun {
    pub name: String,
    pub count: u16,
    pub stats: Stats,
    /// In inches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<u16>,
    /// The position of each group that carries it, and how many each of its models has. It is empty
    /// for a gun that the players described.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carriers: Vec<(u8, u16)>,
    /// The position of the gun that this is another profile of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile_of: Option<u8>,
    /// Whether it is fired only if its player says so, as a grenade is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spare: bool,
    /// Its special rules that are not worked out.
    pub reminders: Vec<String>,
}

/// The two states of morale (CH-1, CH-2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spirit {
    Demoralized,
    Inspired,
}

/// When a state ends, from the sooner to the later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Until {
    CombatEnds(CombatId),
    GameEnds,
}

impl Spirit {
    pub(crate) const BOTH: [Self; 2] = [Self::Demoralized, Self::Inspired];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Demoralized => "Demoralized",
            Self::Inspired => "Inspired",
        }
    }

    /// As [`Self::describe`], or with no end, that it has ceased.
    pub(crate) fn describe_change(self, until: Option<Until>) -> String {
        until.map_or(format!("no longer {}", self.name()), |until| self.describe(until))
    }

    /// The state, and when it ends.
    pub(crate) fn describe(self, until: Until) -> String {
        let ends = match (until, self) {
            (Until::CombatEnds(combat), Self::Demoralized) => format!("until {combat} ends"),
            (Until::CombatEnds(combat), Self::Inspired) => {
                format!("until {combat} ends or a check is failed")
            }
            (Until::GameEnds, _) => "for the rest of the game".into(),
        };
        format!("{} {ends}", self.name())
    }
}

impl Unit {
    pub(super) fn new(seat: Seat, name: impl Into<String>, groups: Vec<Group>) -> Self {
        let (origin, guns, reminders, guesses, condition) = Default::default();
        Self { seat, name: name.into(), origin, groups, guns, reminders, guesses, condition }
    }

    pub(super) fn is_dead(&self) -> bool {
        self.groups.iter().all(|group| !group.is_alive())
    }

    /// Whether it is all vehicles that can neither charge nor be locked.
    pub(super) fn is_hulk(&self) -> bool {
        self.groups.iter().all(|group| group.stats.is_hulk())
    }
}

impl Spare {
    /// Some models with this in their hands, in place of what they had.
    pub(super) fn arm(&self, rank: Rank) -> Rank {
        let mut stats = [Key::S, Key::Ap, Key::ChargeS, Key::ChargeAp]
            .into_iter()
            .fold(rank.stats, |stats, key| stats.with_from(key, &self.stats));
        let unarmed = stats.abilities.without(OF_MELEE_WEAPONS).without(&[Ability::TwoWeapons]);
        stats.abilities = unarmed | self.stats.abilities;
        Rank { stats, ..rank }
    }
}

impl Group {
    pub(super) fn new(name: impl Into<String>, stats: Stats, size: u16) -> Self {
        Self {
            name: name.into(),
            stats,
            size,
            health: Health { models: size, hurt: 0 },
            ..Self::default()
        }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.models > 0
    }

    pub(crate) fn is_character(&self) -> bool {
        self.size == 1 && self.stats.has(Ability::Character) && !self.stats.is_hulk()
    }

    /// What its models are called when they use a weapon, whatever else they carry.
    pub(super) fn name_with(&self, weapon: &str) -> String {
        let model = self.name.split(" with ").next().unwrap_or(&self.name);
        if weapon.is_empty() { model.to_owned() } else { format!("{model} with {weapon}") }
    }

    /// The commonest models take wounds first, and characters last.
    pub(super) fn place_in_queue(&self) -> impl Ord + use<> {
        (self.is_character(), std::cmp::Reverse(self.size), self.stats.wounds())
    }

    pub(crate) fn until(&self, spirit: Spirit) -> Option<Until> {
        self.spirits[spirit as usize]
    }

    /// The group as the attack rules see it.
    pub(crate) fn rank(&self) -> Rank {
        let stats =
            self.stats.with_if(self.until(Spirit::Demoralized).is_some(), Ability::Demoralized);
        Rank {
            stats: stats.with_if(self.until(Spirit::Inspired).is_some(), Ability::Inspired),
            health: self.health,
        }
    }

    /// How many wounds it has lost since it was so healthy.
    pub(super) fn lost_since(&self, health: Health) -> u32 {
        self.wounds_at(health).saturating_sub(self.wounds_at(self.health))
    }

    pub(super) fn wounds_at(&self, health: Health) -> u32 {
        Rank { health, stats: self.stats }.wounds_left()
    }

    pub(super) fn full_health(&self) -> Health {
        Health { models: self.size, hurt: 0 }
    }
}

/// A unit's groups, guns and models include those of any character who has joined it.
impl Fighting {
    pub(crate) fn unit(&self, id: UnitId) -> &Unit {
        static NONE: LazyLock<Unit> = LazyLock::new(|| Unit::new(Seat::FIRST, "", Vec::new()));
        self.units.get(id.0 as usize).unwrap_or(&NONE)
    }

    pub(crate) fn group(&self, GroupId(unit, position): GroupId) -> &Group {
        static NONE: LazyLock<Group> = LazyLock::new(Group::default);
        self.unit(unit).groups.get(usize::from(position)).unwrap_or(&NONE)
    }

    pub(super) fn gun(&self, GunId(unit, position): GunId) -> &Gun {
        static NONE: LazyLock<Gun> = LazyLock::new(Gun::default);
        self.unit(unit).guns.get(usize::from(position)).unwrap_or(&NONE)
    }

    pub(super) fn unit_ids(&self) -> impl Iterator<Item = UnitId> + Clone + use<> {
        (0..).map(UnitId).take(self.units.len())
    }

    pub(super) fn next_unit(&self) -> UnitId {
        UnitId(self.units.len() as u32)
    }

    pub(super) fn unit_from(&self, origin: Origin) -> Option<UnitId> {
        self.unit_ids().find(|id| self.unit(*id).origin == Some(origin))
    }

    /// The unit that a group moves and fights with.
    pub(crate) fn host(&self, group: GroupId) -> UnitId {
        self.unit(group.0).condition.with.unwrap_or(group.0)
    }

    /// A unit, and those that have joined it.
    pub(super) fn party(&self, unit: UnitId) -> impl Iterator<Item = UnitId> + Clone {
        self.unit_ids().filter(move |id| self.unit(*id).condition.with.unwrap_or(*id) == unit)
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

    pub(super) fn guns(&self, unit: UnitId) -> impl Iterator<Item = GunId> {
        let bearers = self.party(unit).filter(|id| !self.unit(*id).is_dead());
        bearers
            .flat_map(|id| (0..=u8::MAX).take(self.unit(id).guns.len()).map(move |n| GunId(id, n)))
    }

    pub(crate) fn models(&self, unit: UnitId) -> u32 {
        self.groups(unit).map(|id| u32::from(self.group(id).health.models)).sum()
    }

    pub(super) fn size(&self, unit: UnitId) -> u32 {
        self.groups(unit).map(|id| u32::from(self.group(id).size)).sum()
    }

    /// There is none once it is wiped out.
    pub(crate) fn nerve(&self, unit: UnitId) -> Option<Nerve> {
        Nerve::of(self.living(unit).map(|id| self.rank(id).stats))
    }

    /// A group as the attack rules see it, with any challenge that it has refused in this round.
    pub(super) fn rank(&self, id: GroupId) -> Rank {
        let (rank, refused) =
            (self.group(id).rank(), self.combats().any(|it| it.round.refused == Some(id)));
        Rank { stats: rank.stats.with_if(refused, Ability::Refused), ..rank }
    }
}
