//! What a unit is: its kinds of model, and its guns.
//!
//! In play, `S` is [`Stats`]. A game stores it as a stat line, which names special rules by id.

use army::{Card, Role};
use dice::Seat;
use effects::{Holder, RuleSet, SpecialRules};
use serde::{Deserialize, Serialize};

use super::{Spirit, UnitId, Until};
use crate::{
    attack::{Ability, Health, Key, Rank, Stats},
    battle::Place,
};

/// One kind of model in a unit, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GroupId(pub UnitId, pub u8);

/// Where on a card a unit is. Closed transports are counted apart from the rest, so that their
/// position says nothing of their passengers (MR-19).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Origin {
    pub place: Place,
    pub transport: bool,
    pub position: u16,
}

impl Origin {
    /// Of the unit at a position among all of a card's.
    pub(super) fn of(place: Place, card: &Card, position: usize) -> Self {
        let closed = card.all_units().map(|unit| unit.role == Role::Transport);
        let transport = closed.clone().nth(position).unwrap_or(false);
        let position = closed.take(position).filter(|other| *other == transport).count() as u16;
        Self { place, transport, position }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet<S: Default = Stats> {
    pub seat: Seat,
    pub name: String,
    pub origin: Option<Origin>,
    pub groups: Vec<Group<S>>,
    pub guns: Vec<Firearm<S>>,
    /// Its special rules that are not worked out.
    pub reminders: Vec<army::Reminder>,
    /// Its stat lines that are guesses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Guessed>,
    #[serde(default, skip_serializing_if = "Hold::is_unknown")]
    pub hold: Hold,
}

/// The models that a transport holds, and how many of them may fire, where its list says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hold {
    pub seats: Option<u16>,
    pub fire_points: Option<u16>,
}

impl Hold {
    fn is_unknown(&self) -> bool {
        *self == Self::default()
    }
}

/// Like models with the same weapons. A character is a group of one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group<S: Default = Stats> {
    pub name: String,
    /// With the Strength, AP and rules of its usual weapon in a Combat.
    pub stats: S,
    /// The name of that weapon, if it has one.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub weapon: String,
    /// Those of its rules that are that weapon's.
    #[serde(default)]
    pub weapon_rules: S,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spares: Vec<Spare<S>>,
    /// How many there were at first.
    pub size: u16,
    /// What is left of them, which is counted from their unit's models.
    #[serde(skip)]
    pub health: Health,
    /// When each state of morale that it has will end.
    #[serde(skip)]
    pub(super) spirits: [Option<Until>; 2],
}

/// Something else that a model can strike with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spare<S = Stats> {
    pub name: String,
    /// The Strength, AP and rules of its blows.
    pub stats: S,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Firearm<S = Stats> {
    pub name: String,
    pub count: u16,
    pub stats: S,
    /// In inches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<u16>,
    /// The position of each group that carries it, and how many each of its models has. It is empty
    /// for a gun that the players described.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub carriers: Vec<(u8, u16)>,
    /// The position of the gun that this is another profile of.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile_of: Option<usize>,
    /// Whether it is fired only if its player says so, as a grenade is.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spare: bool,
    /// Its special rules that are not worked out.
    pub reminders: Vec<army::Reminder>,
}

impl Sheet {
    pub(super) fn new(seat: Seat, name: impl Into<String>, groups: Vec<Group>) -> Self {
        let (origin, guns, reminders, guesses, hold) = Default::default();
        Self { seat, name: name.into(), origin, groups, guns, reminders, guesses, hold }
    }
}

impl<S: Default> Sheet<S> {
    /// The same, with its stats in another form, and at full strength: health is not stored.
    pub(super) fn map<T: Default>(self, to: impl Fn(S) -> T + Copy) -> Sheet<T> {
        let Self { seat, name, origin, groups, guns, reminders, guesses, hold } = self;
        let group = |group: Group<S>| {
            let Group { name, stats, weapon, weapon_rules, spares, size, .. } = group;
            let (health, spirits) = (Health { models: size, hurt: 0 }, Default::default());
            let spare = |Spare { name, stats }| Spare { name, stats: to(stats) };
            let (stats, weapon_rules) = (to(stats), to(weapon_rules));
            let spares = spares.into_iter().map(spare).collect();
            Group { name, stats, weapon, weapon_rules, spares, size, health, spirits }
        };
        let groups = groups.into_iter().map(group).collect();
        let guns = guns.into_iter().map(|gun| gun.map(to)).collect();
        Sheet { seat, name, origin, groups, guns, reminders, guesses, hold }
    }
}

impl<S> Firearm<S> {
    pub(super) fn map<T>(self, to: impl Fn(S) -> T) -> Firearm<T> {
        let Self { name, count, stats, range, carriers, profile_of, spare, reminders } = self;
        Firearm { name, count, stats: to(stats), range, carriers, profile_of, spare, reminders }
    }
}

impl Group {
    /// Its rules, less those of the weapon that it strikes with.
    pub(super) fn own_rules(&self, rules: &SpecialRules) -> RuleSet {
        let is_the_weapons = |id| rules.of(self.weapon_rules.rules).any(|rule| rule.id == id);
        let is_own = |rule: &effects::Rule| {
            (rule.is_for(Holder::Unit) || rule.is_for(Holder::Gear)) && !is_the_weapons(rule.id)
        };
        rules.keep(self.stats.rules.without(&[Ability::TwoWeapons]), is_own)
    }

    /// These models with a weapon in their hands, in place of what they had.
    pub(super) fn armed_with(&self, weapon: &Spare, rank: Rank, rules: &SpecialRules) -> Rank {
        let mut stats = [Key::S, Key::Ap, Key::ChargeS, Key::ChargeAp]
            .into_iter()
            .fold(rank.stats, |stats, key| stats.with_from(key, &weapon.stats));
        let kinds = rules.keep(rank.stats.rules, |_| false).without(&[Ability::TwoWeapons]);
        stats.rules = kinds | self.own_rules(rules) | weapon.stats.rules;
        Rank { stats, ..rank }
    }

    pub(super) fn new(name: impl Into<String>, stats: Stats, size: u16) -> Self {
        let health = Health { models: size, hurt: 0 };
        Self { name: name.into(), stats, size, health, ..Self::default() }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health.models > 0
    }

    pub(crate) fn is_character(&self) -> bool {
        self.size == 1 && self.stats.has(Ability::Character) && !self.stats.is_tank()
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

/// A stat line that a list lacked, and that was copied from another model's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guessed {
    pub model: String,
    pub from: String,
}
