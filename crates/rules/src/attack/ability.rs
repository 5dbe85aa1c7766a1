//! The special rules and kinds of model and weapon that the attack rules act on.

use std::ops::{BitAnd, BitOr};

macro_rules! abilities {
    ($($(#[$doc:meta])* $name:ident $word:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Ability {
            $($(#[$doc])* $name,)*
        }

        impl Ability {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            /// How a stat line spells it.
            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$name => $word,)*
                }
            }
        }
    };
}

abilities! {
    Character "character",
    Monstrous "monstrous",
    Independent "independent",
    Jump "jump",
    JetPack "jet-pack",
    /// A bike or a jetbike.
    Bike "bike",
    /// A beast or cavalry.
    Beast "beast",
    Vehicle "vehicle",
    Walker "walker",
    Skimmer "skimmer",
    /// A fast vehicle.
    Fast "fast",
    OpenTopped "open-topped",
    Fearless "fearless",
    Stubborn "stubborn",
    /// And They Shall Know No Fear.
    NoFear "no-fear",
    Demoralized "demoralized",
    Inspired "inspired",
    /// He has refused a challenge by the rulebook, in this round.
    Refused "refused",
    EternalWarrior "eternal-warrior",
    Relentless "relentless",
    /// It makes no sweeping advance.
    NoSweep "no-sweep",
    AssaultGrenades "assault-grenades",
    PlasmaGrenades "plasma-grenades",
    Stealth "stealth",
    Shrouded "shrouded",
    FuriousCharge "furious-charge",
    TwoWeapons "two-weapons",
    Unwieldy "unwieldy",
    /// In 4th edition its blows ignore armour.
    PowerWeapon "power-weapon",
    Grenade "grenade",
    OneUse "one-use",
    Pistol "pistol",
    RapidFire "rapid-fire",
    /// A Heavy weapon, or a heavy vehicle.
    Heavy "heavy",
    Ordnance "ordnance",
    Blast "blast",
    Template "template",
    TwinLinked "twin-linked",
    /// Rolls of 1 to hit are rerolled.
    RerollOnes "reroll-ones",
    Shred "shred",
    InstantDeath "instant-death",
    IgnoresCover "ignores-cover",
    Pinning "pinning",
    Melta "melta",
    Armourbane "armourbane",
}

/// A set of abilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Abilities(u64);

impl Abilities {
    pub fn has(self, ability: Ability) -> bool {
        self.0 >> ability as u8 & 1 == 1
    }

    /// These, with one more if `wanted`.
    pub fn with_if(self, wanted: bool, ability: Ability) -> Self {
        Self(self.0 | u64::from(wanted) << ability as u8)
    }

    pub fn with(self, ability: Ability) -> Self {
        self.with_if(true, ability)
    }

    /// Those of these that are listed.
    pub fn among(self, listed: &[Ability]) -> Self {
        listed.iter().copied().filter(|ability| self.has(*ability)).collect()
    }

    /// These, without those that are listed.
    pub fn without(self, listed: &[Ability]) -> Self {
        Self(self.0 & !self.among(listed).0)
    }

    pub fn iter(self) -> impl Iterator<Item = Ability> {
        Ability::ALL.iter().copied().filter(move |ability| self.has(*ability))
    }
}

impl BitOr for Abilities {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Abilities {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        abilities.into_iter().fold(Self::default(), Self::with)
    }
}
