//! From guns to shots (4E-9, 6E-3).

use serde::{Deserialize, Serialize};

use super::{Ability, Again, Attack, Charts, Key, Stats, Test};

/// The side of a vehicle that is struck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    #[default]
    Front,
    Side,
    Rear,
}

impl Facing {
    pub const ALL: [Self; 3] = [Self::Front, Self::Side, Self::Rear];

    pub fn key(self) -> Key {
        match self {
            Self::Front => Key::Front,
            Self::Side => Key::Side,
            Self::Rear => Key::Rear,
        }
    }
}

/// What players measure or know about a shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sight {
    /// Whether the target is near enough for Rapid Fire and Melta.
    pub close: bool,
    pub moved: bool,
    /// Whether every shot is a snap shot, as in overwatch.
    pub snap: bool,
    pub cover: Option<u8>,
    pub facing: Facing,
    /// Whether the target is a skimmer that moved more than 6".
    pub skimming: bool,
}

impl Charts<'_> {
    /// What a firer's guns of one kind do. For a blast or a template, `count` is the models under
    /// it, which are hit without a roll.
    pub fn shots(self, firer: &Stats, gun: &Stats, count: u16, sight: Sight) -> Attack {
        let area = gun.has(Ability::Blast) || gun.has(Ability::Template);
        let moved = sight.moved && !firer.has(Ability::Vehicle);
        let hampered = moved && gun.has(Ability::Heavy);
        let snap = !self.fourth && (sight.snap || hampered);
        // A template makes no snap shot, but has its own hits in overwatch (6E-4).
        let barred = (moved && gun.has(Ability::Ordnance))
            || (hampered && (self.fourth || area))
            || (snap && gun.has(Ability::Blast));
        let shots = gun.known(Key::Salvo).filter(|_| moved).or(gun.known(Key::Shots)).unwrap_or(1);
        let rapid = u16::from(sight.close && gun.has(Ability::RapidFire));
        let each = if area { 1 } else { u16::from(shots) + rapid };
        let skill = if snap { firer.get(Key::Bs).min(1) } else { firer.get(Key::Bs) };
        let uncovered = gun.has(Ability::Template) || gun.has(Ability::IgnoresCover);
        let ap = gun.optional(Key::Ap);
        let melts = sight.close && gun.has(Ability::Melta);
        Attack {
            dice: if barred { 0 } else { count.saturating_mul(each) },
            hit: if area { Test::needing(1) } else { self.to_hit(skill, gun) },
            strength: gun.get(Key::S),
            ap,
            poison: None,
            abilities: gun.abilities.among(Attack::KEPT).with_if(melts, Ability::Armourbane),
            cover: (!uncovered).then_some(sight.cover.unwrap_or(Test::NEVER)),
            facing: sight.facing,
            glances_only: self.fourth && (ap.is_none() || sight.skimming),
        }
    }

    fn to_hit(self, skill: u8, gun: &Stats) -> Test {
        let Some(row) = usize::from(skill).checked_sub(1) else {
            return Test::needing(Test::NEVER);
        };
        let expert = row.checked_sub(5).and_then(|row| self.tables.sixth.to_hit_again.get(row));
        let again = match (Again::of(gun), expert.filter(|_| !self.fourth)) {
            (Again::Never, Some(needs)) => Again::Needing(needs.get()),
            (again, _) => again,
        };
        Test { again, ..Test::needing(self.tables.to_hit[row.min(4)].get()) }
    }
}

impl Again {
    /// The rerolls to hit that a weapon gives.
    pub(super) fn of(weapon: &Stats) -> Self {
        match weapon {
            _ if weapon.has(Ability::TwinLinked) => Self::Failures,
            _ if weapon.has(Ability::RerollOnes) => Self::Ones,
            _ => Self::Never,
        }
    }
}

impl std::str::FromStr for Facing {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |facing: &Self| facing.key().label().eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(named).ok_or("A facing is front, side or rear.")
    }
}
