//! The special rules and kinds of model and weapon that the attack rules act on.

use std::ops::BitOr;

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
    Jump "jump",
    Vehicle "vehicle",
    Walker "walker",
    Skimmer "skimmer",
    OpenTopped "open-topped",
    Fearless "fearless",
    Stubborn "stubborn",
    /// And They Shall Know No Fear.
    NoFear "no-fear",
    Demoralized "demoralized",
    Inspired "inspired",
    EternalWarrior "eternal-warrior",
    Stealth "stealth",
    Shrouded "shrouded",
    FuriousCharge "furious-charge",
    TwoWeapons "two-weapons",
    Unwieldy "unwieldy",
    Pistol "pistol",
    RapidFire "rapid-fire",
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

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        abilities.into_iter().fold(Self::default(), Self::with)
    }
}
