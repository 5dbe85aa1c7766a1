//! When a special rule's effects hold, and which rolls they bear on.

use derive_more::{BitAnd, BitOr};

use crate::choices;

choices! {
    /// What an effect's `if` and `unless` can name. The referee knows each of them.
    pub enum Condition {
        Shooting = "shooting", "the attack is a shot";
        Melee = "melee", "the attack is a blow";
        Overwatch = "overwatch", "it fires overwatch";
        Stationary = "stationary", "it fires without having moved";
        HalfRange = "half-range", "the target is within half range";
        Charging = "charging", "it has charged";
        Charged = "charged", "it has been charged";
        FirstRound = "first-round", "it is the first round of a combat";
        Outnumbered = "outnumbered", "it is outnumbered";
        Outnumbering = "outnumbering", "it outnumbers the enemy";
        EqualWs = "equal-ws", "the target has the same Weapon Skill";
        AsStrong = "as-strong", "its Strength is at least the target's Toughness";
        FirstTurn = "first-turn", "it is the first game turn";
        AgainstInfantry = "against-infantry", "the target is infantry";
        AgainstCharacter = "against-character", "the target is a character";
        AgainstMonster = "against-monster", "the target is a monster";
        AgainstVehicle = "against-vehicle", "the target is a vehicle";
        AgainstAircraft = "against-aircraft", "the target is a skimmer or a flyer";
        Template = "template", "the weapon is a template";
        Blast = "blast", "the weapon is a blast";
        RapidFire = "rapid-fire", "the weapon is Rapid Fire";
        Pistol = "pistol", "the weapon is a pistol";
        InCover = "in-cover", "it is shot at in cover";
        SixToHit = "six-to-hit", "it rolls a 6 to hit";
        SixToWound = "six-to-wound", "it rolls a 6 to wound";
        InContact = "in-contact", "a round of combat begins";
        Hit = "hit", "it hits";
        Wound = "wound", "it wounds, even if that is saved";
        UnsavedWound = "unsaved-wound", "it deals an unsaved wound";
    }

    /// What an effect is about. That decides what it can depend on, and when it is worth a
    /// reminder.
    pub enum Topic {
        Attack = "attack", "Shots and blows";
        Wound = "wound", "What a hit does";
        Shot = "shot", "Shots";
        Firing = "firing", "Firing";
        Blow = "blow", "Blows";
        Fighting = "fighting", "Hand-to-hand";
        Defence = "defence", "Being attacked";
        Morale = "morale", "Morale";
        Moving = "moving", "Moving and setting up";
        Other = "other", "Other things";
        Kind = "kind", "What it is";
        Affliction = "affliction", "What it does to its victims";
    }

    /// A time at which a rule could matter.
    pub enum Bearing {
        Shooting = "shooting", "when it shoots";
        BeingShot = "being-shot", "when it is shot at";
        Melee = "melee", "in hand-to-hand";
        Morale = "morale", "in its tests of morale";
        Other = "other", "outside attacks and tests";
    }
}

use Condition::*;

const OF_SHOTS: Conditions = Conditions::of(&[
    Shooting, Overwatch, Stationary, HalfRange, Template, Blast, RapidFire, Pistol,
]);
const OF_BLOWS: Conditions =
    Conditions::of(&[Melee, Charging, Charged, FirstRound, Outnumbered, Outnumbering]);
const OF_TARGETS: Conditions = Conditions::of(&[
    AgainstInfantry,
    AgainstCharacter,
    AgainstMonster,
    AgainstVehicle,
    AgainstAircraft,
]);

impl Condition {
    /// Whether it is a roll or a result, which an effect can follow, and not a state of affairs.
    pub fn is_a_moment(self) -> bool {
        Conditions::TRIGGERS.with(SixToHit).with(SixToWound).has(self)
    }
}

/// A set of conditions.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    BitAnd,
    BitOr,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(from = "Vec<Condition>", into = "Vec<Condition>")]
pub struct Conditions(u32);

impl From<Vec<Condition>> for Conditions {
    fn from(conditions: Vec<Condition>) -> Self {
        conditions.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Conditions> for Vec<Condition> {
    fn from(conditions: Conditions) -> Self {
        conditions.iter().collect()
    }
}

impl Conditions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self::of(&Condition::ALL);
    /// Those that depend on the enemy or on the dice, and so are not known before an attack is made.
    pub const OF_THE_MOMENT: Self = Self(
        OF_TARGETS.0 | Self::TRIGGERS.0 | Self::of(&[EqualWs, AsStrong, SixToHit, SixToWound]).0,
    );
    /// Those that 41kR's shots can depend on.
    pub(super) const OF_KR_SHOTS: Self = Self::of(&[
        Shooting,
        Overwatch,
        Stationary,
        InCover,
        FirstTurn,
        AgainstInfantry,
        AgainstCharacter,
        AgainstMonster,
        AgainstVehicle,
    ]);
    /// Those that any of 41kR's attacks can.
    pub(super) const OF_KR: Self = Self(Self::OF_KR_SHOTS.0 | OF_BLOWS.0);
    /// The moments at which a rule can be inflicted.
    pub(super) const TRIGGERS: Self = Self::of(&[InContact, Hit, Wound, UnsavedWound]);

    pub const fn of(conditions: &[Condition]) -> Self {
        match conditions {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    pub fn has(self, condition: Condition) -> bool {
        self.0 >> condition as u32 & 1 == 1
    }

    /// These, with one more if it `holds`.
    pub fn with_if(self, holds: bool, condition: Condition) -> Self {
        Self(self.0 | u32::from(holds) << condition as u32)
    }

    pub fn with(self, condition: Condition) -> Self {
        self.with_if(true, condition)
    }

    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Condition> {
        Condition::ALL.into_iter().filter(move |it| self.has(*it))
    }

    pub(super) fn has_all(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }

    pub(super) fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(super) fn is_of_shots(self) -> bool {
        self.has_any(OF_SHOTS.with(InCover))
    }

    pub(super) fn is_of_blows(self) -> bool {
        self.has_any(OF_BLOWS.with(EqualWs).with(InContact))
    }

    /// Whether no attack could meet them all.
    pub(super) fn conflict(self) -> bool {
        const EXCLUSIVE: [[Condition; 2]; 6] = [
            [Outnumbered, Outnumbering],
            [AgainstInfantry, AgainstMonster],
            [AgainstInfantry, AgainstVehicle],
            [AgainstInfantry, AgainstAircraft],
            [AgainstMonster, AgainstVehicle],
            [AgainstVehicle, SixToWound],
        ];
        (self.is_of_shots() && self.is_of_blows())
            || EXCLUSIVE.iter().any(|pair| self.has_all(Self::of(pair)))
    }
}

impl Topic {
    /// What its effects can depend on.
    pub(super) fn conditions(self) -> Conditions {
        let attacks = (OF_SHOTS | OF_BLOWS | OF_TARGETS).with(FirstTurn).with(EqualWs);
        match self {
            Self::Attack => attacks,
            Self::Wound => attacks.with(SixToHit),
            Self::Affliction => attacks | Conditions::TRIGGERS,
            Self::Shot => (OF_SHOTS | OF_TARGETS).with(FirstTurn),
            Self::Blow => OF_BLOWS.with(FirstTurn),
            Self::Defence => {
                Conditions::of(&[Shooting, Melee, InCover, FirstTurn, Template, Blast])
            }
            Self::Kind
            | Self::Firing
            | Self::Fighting
            | Self::Morale
            | Self::Moving
            | Self::Other => Conditions::NONE,
        }
    }

    pub(super) fn bearings(self) -> Bearings {
        use Bearing::{BeingShot, Melee, Morale, Other, Shooting};
        match self {
            Self::Attack | Self::Wound | Self::Affliction => {
                [Shooting, Melee].into_iter().collect()
            }
            Self::Shot | Self::Firing => Shooting.into(),
            Self::Blow | Self::Fighting => Melee.into(),
            Self::Defence => [BeingShot, Melee].into_iter().collect(),
            Self::Morale => Morale.into(),
            Self::Moving | Self::Other | Self::Kind => Other.into(),
        }
    }
}

/// A set of bearings.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    BitOr,
    serde::Serialize,
    serde::Deserialize,
)]
#[serde(from = "Vec<Bearing>", into = "Vec<Bearing>")]
pub struct Bearings(u8);

impl Bearings {
    /// Those of a rule about which nothing is known.
    pub const ALL: Self = Self((1 << Bearing::ALL.len()) - 1);

    pub fn has(self, bearing: Bearing) -> bool {
        self.0 >> bearing as u8 & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = Bearing> {
        Bearing::ALL.into_iter().filter(move |it| self.has(*it))
    }
}

impl From<Bearing> for Bearings {
    fn from(bearing: Bearing) -> Self {
        Self(1 << bearing as u8)
    }
}

impl FromIterator<Bearing> for Bearings {
    fn from_iter<I: IntoIterator<Item = Bearing>>(bearings: I) -> Self {
        bearings.into_iter().fold(Self::default(), |all, one| all | one.into())
    }
}

impl From<Vec<Bearing>> for Bearings {
    fn from(bearings: Vec<Bearing>) -> Self {
        bearings.into_iter().collect()
    }
}

impl From<Bearings> for Vec<Bearing> {
    fn from(bearings: Bearings) -> Self {
        bearings.iter().collect()
    }
}
