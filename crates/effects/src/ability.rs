//! The effects that something either has or lacks. Each is written as a verb and a word, such as
//! `{ reroll = "misses" }`.

use derive_more::{BitAnd, BitOr};

use crate::Edition::{self, Fourth, Kr, Sixth};

// The editions whose rules act on an ability.
const EVERY: &[Edition] = &Edition::ALL;
const LATER: &[Edition] = &[Fourth, Sixth];
const KR: &[Edition] = &[Kr];

macro_rules! abilities {
    ($($(#[$doc:meta])* $name:ident $verb:literal $word:literal $editions:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Ability {
            $($(#[$doc])* $name,)*
        }

        impl Ability {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub(crate) fn verb(self) -> &'static str {
                match self {
                    $(Self::$name => $verb,)*
                }
            }

            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$name => $word,)*
                }
            }

            pub(crate) fn editions(self) -> &'static [Edition] {
                match self {
                    $(Self::$name => $editions,)*
                }
            }
        }
    };
}

abilities! {
    Character "is" "character" LATER,
    Monstrous "is" "monstrous" EVERY,
    Independent "is" "independent" EVERY,
    Jump "is" "jump" EVERY,
    JetPack "is" "jet-pack" LATER,
    /// A bike or a jetbike.
    Bike "is" "bike" EVERY,
    /// A beast or cavalry.
    Beast "is" "beast" LATER,
    Vehicle "is" "vehicle" LATER,
    Walker "is" "walker" LATER,
    Skimmer "is" "skimmer" LATER,
    /// A fast vehicle.
    Fast "is" "fast" LATER,
    OpenTopped "is" "open-topped" LATER,
    Demoralized "is" "demoralized" LATER,
    Inspired "is" "inspired" LATER,
    /// He has refused a challenge by the rulebook, in this round.
    Refused "is" "refused" LATER,
    TwoWeapons "is" "two-weapons" LATER,
    Grenade "is" "grenade" LATER,
    Pistol "is" "pistol" EVERY,
    /// In 41kR a weapon fires twice if both it and its unit are, and the unit has not moved.
    RapidFire "is" "rapid-fire" EVERY,
    /// A Heavy weapon, or a heavy vehicle.
    Heavy "is" "heavy" EVERY,
    Ordnance "is" "ordnance" EVERY,
    Blast "is" "blast" LATER,
    Template "is" "template" LATER,
    /// It lends its Leadership to those nearby.
    Commander "is" "commander" KR,
    /// It leads an army that has no commander.
    Sergeant "is" "sergeant" KR,
    SpecialCharacter "is" "special-character" KR,
    /// It can't resist psychic powers.
    Daemon "is" "daemon" KR,
    /// Clearly shorter than a man, and clearly taller.
    Short "is" "short" KR,
    Tall "is" "tall" KR,
    /// It stands on a 40 mm base.
    Bulky "is" "bulky" KR,
    /// A vehicle's weapon that fires all round, and over friends.
    Turret "is" "turret" KR,

    PassesMorale "pass" "morale" EVERY,
    PassesPinning "pass" "pinning" LATER,
    /// It regroups at once, however few are left, and then acts as usual.
    PassesRegrouping "pass" "regrouping" LATER,
    /// Terror too.
    PassesFear "pass" "fear" KR,

    IgnoresMoraleModifiers "ignore" "morale-modifiers" LATER,
    /// If it is caught, it stays locked.
    IgnoresSweeps "ignore" "sweeps" LATER,
    IgnoresInstantDeath "ignore" "instant-death" LATER,
    /// It fires as if it had stood still, and may then charge.
    IgnoresMoving "ignore" "moving" LATER,
    IgnoresCover "ignore" "cover" EVERY,
    /// It is AP2 at worst. In 4th edition it also denies Feel No Pain.
    IgnoresArmour "ignore" "armour" LATER,
    /// It is not slowed by charging into cover.
    IgnoresChargeCover "ignore" "charging-into-cover" LATER,
    /// In 4th edition, those whom it charges don't strike first for being in cover.
    IgnoresDefendersCover "ignore" "defenders-cover" LATER,
    /// It counts bad ground as one grade better, and adds 1 to its tests against it.
    IgnoresBadGround "ignore" "bad-ground" KR,
    IgnoresSuppression "ignore" "suppression" KR,
    /// A first failed Break test only shakes it.
    IgnoresFirstBreak "ignore" "first-break" KR,

    CantSweep "forbid" "sweep" LATER,
    CantRun "forbid" "run" KR,
    CantReact "forbid" "react" KR,
    /// It gets no extra attack for a second weapon, or none unless that is of the same sort.
    TwoHanded "forbid" "second-weapon" LATER,
    Specialist "forbid" "unlike-second-weapon" LATER,

    RerollsMisses "reroll" "misses" LATER,
    /// To hit.
    RerollsOnes "reroll" "ones" LATER,
    /// Those that fail.
    RerollsWounds "reroll" "wounds" LATER,
    RerollsTerrain "reroll" "terrain-tests" KR,
    RerollsNullify "reroll" "nullify" KR,

    InstantDeath "cause" "instant-death" LATER,
    Pinning "cause" "pinning" LATER,
    Fear "cause" "fear" KR,
    Terror "cause" "terror" KR,
    /// Those who survive a hit from its template or blast may catch fire.
    SetsAlight "cause" "fire" KR,

    /// At Initiative 1, unless it is a monster or a walker.
    StrikesLast "does" "strike-last" LATER,
    PenetratesOnTwoDice "does" "penetrate-on-two-dice" LATER,
    FiresOnce "does" "fire-once" LATER,
    /// It sits out the turn after firing.
    Recharges "does" "recharge" KR,
    /// A 1 to hit is a hit on its firer.
    Overheats "does" "overheat" KR,
    /// It keeps its own short band and modifier.
    OwnShortRange "does" "keep-short-range" KR,
    Parries "does" "parry" KR,
    DeepStrikes "does" "deep-strike" KR,
    Infiltrates "does" "infiltrate" KR,
    Ambushes "does" "ambush" KR,
    /// It detects hidden units nearby.
    Scans "does" "scan" KR,
    /// It charges its M and a die, and no Order adds a die to its move.
    Lumbers "does" "lumber" KR,
}

impl Ability {
    /// Whether it says what kind of thing a model or weapon is, and not what that does.
    pub fn is_a_kind(self) -> bool {
        self.verb() == "is"
    }

    /// The kinds that are words of a stat line in 4th and 6th edition.
    pub fn kinds() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().filter(|it| it.is_a_kind() && it.editions().contains(&Sixth))
    }

    /// Those that an attack has, and so can depend on how it is made.
    pub const OF_ATTACKS: &[Self] = &[
        Self::RerollsMisses,
        Self::RerollsOnes,
        Self::RerollsWounds,
        Self::IgnoresCover,
        Self::IgnoresArmour,
        Self::InstantDeath,
        Self::Pinning,
        Self::PenetratesOnTwoDice,
    ];
}

/// A set of abilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, BitAnd, BitOr)]
pub struct Abilities(u128);

impl Abilities {
    #[inline]
    pub fn has(self, ability: Ability) -> bool {
        self.0 >> ability as u8 & 1 == 1
    }

    /// These, with one more if `wanted`.
    #[inline]
    pub fn with_if(self, wanted: bool, ability: Ability) -> Self {
        Self(self.0 | u128::from(wanted) << ability as u8)
    }

    pub fn with(self, ability: Ability) -> Self {
        self.with_if(true, ability)
    }

    /// Those of these that are listed.
    #[inline]
    pub fn among(self, listed: &[Ability]) -> Self {
        self & listed.iter().copied().collect()
    }

    /// These, without those that are listed.
    pub fn without(self, listed: &[Ability]) -> Self {
        Self(self.0 & !self.among(listed).0)
    }

    pub fn iter(self) -> impl Iterator<Item = Ability> {
        Ability::ALL.iter().copied().filter(move |ability| self.has(*ability))
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        abilities.into_iter().fold(Self::default(), Self::with)
    }
}
