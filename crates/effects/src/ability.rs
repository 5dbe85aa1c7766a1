//! The effects that something either has or lacks. Each is written as a verb and a word, such as
//! `{ reroll = "misses" }`.

use derive_more::{BitAnd, BitOr};

use crate::edition::{EVERY, FOURTH, KR, LATER, SIXTH};
use crate::{Edition, Takes, Term, Topic};

macro_rules! abilities {
    ($($(#[$doc:meta])*
        $name:ident $verb:literal $word:literal $topic:ident $editions:ident $says:literal,
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Ability {
            $(#[doc = concat!("It ", $says, ".")] $(#[$doc])* $name,)*
        }

        impl Ability {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn term(self) -> Term {
                const TERMS: &[Term] =
                    &[$(Term { verb: $verb, takes: Takes::Word($word), says: $says },)*];
                TERMS[self as usize]
            }

            pub fn word(self) -> &'static str {
                match self { $(Self::$name => $word,)* }
            }

            pub fn topic(self) -> Topic {
                match self { $(Self::$name => Topic::$topic,)* }
            }

            /// The editions whose rules act on it.
            pub(crate) fn editions(self) -> &'static [Edition] {
                match self { $(Self::$name => $editions,)* }
            }
        }
    };
}

abilities! {
    Character "is" "character" Kind LATER "is a character",
    Monstrous "is" "monstrous" Kind EVERY "is a monster",
    Independent "is" "independent" Kind EVERY "is an independent character",
    Jump "is" "jump" Kind EVERY "jumps",
    JetPack "is" "jet-pack" Kind LATER "has a jet pack",
    Bike "is" "bike" Kind EVERY "is a bike or a jetbike",
    Beast "is" "beast" Kind LATER "is a beast or cavalry",
    Vehicle "is" "vehicle" Kind LATER "is a vehicle",
    Walker "is" "walker" Kind LATER "is a walker",
    Skimmer "is" "skimmer" Kind LATER "is a skimmer or a flyer",
    Fast "is" "fast" Kind LATER "is a fast vehicle",
    OpenTopped "is" "open-topped" Kind LATER "is open-topped",
    Demoralized "is" "demoralized" Kind LATER "is Demoralized",
    Inspired "is" "inspired" Kind LATER "is Inspired",
    Refused "is" "refused" Kind LATER "has refused a challenge in this round",
    TwoWeapons "is" "two-weapons" Kind LATER "fights with two weapons",
    Grenade "is" "grenade" Kind LATER "is a grenade",
    Pistol "is" "pistol" Kind EVERY "is a pistol, or another weapon for hand-to-hand",
    /// In 41kR a weapon fires twice if both it and its unit are, and the unit has not moved.
    RapidFire "is" "rapid-fire" Kind EVERY "is Rapid Fire",
    /// A Heavy weapon, or a heavy vehicle.
    Heavy "is" "heavy" Kind EVERY "is Heavy",
    Ordnance "is" "ordnance" Kind EVERY "is Ordnance",
    Blast "is" "blast" Kind LATER "hits every model under its blast marker",
    Template "is" "template" Kind LATER "hits every model under its template",
    /// It lends its Leadership to those nearby.
    Commander "is" "commander" Kind KR "commands its army",
    /// It leads an army that has no commander.
    Sergeant "is" "sergeant" Kind KR "is a veteran sergeant",
    SpecialCharacter "is" "special-character" Kind KR "is a special character",
    /// It can't resist psychic powers.
    Daemon "is" "daemon" Kind KR "is a daemon",
    Short "is" "short" Kind KR "is clearly shorter than a man",
    Tall "is" "tall" Kind KR "is clearly taller than a man",
    Bulky "is" "bulky" Kind KR "stands on a 40 mm base",
    Turret "is" "turret" Kind KR "fires all round, and over friends",

    RerollsMisses "reroll" "misses" Attack LATER "rerolls misses",
    RerollsOnes "reroll" "ones" Attack LATER "rerolls 1s to hit",
    RerollsOneMiss "reroll" "one-miss" Attack LATER "rerolls one miss",
    RerollsWounds "reroll" "wounds" Attack EVERY "rerolls failed rolls to wound",
    RerollsWoundOnes "reroll" "ones-to-wound" Attack LATER "rerolls 1s to wound",
    RerollsPenetration "reroll" "penetration" Attack LATER "rerolls failed rolls to penetrate",
    RerollsGlances "reroll" "glances" Attack LATER
        "rerolls glancing hits when that is likely to pay",
    IgnoresStrength "ignore" "strength" Attack LATER
        "wounds and penetrates only on the fixed rolls that it has",
    WoundsOnSave "does" "wound-on-save" Attack LATER "wounds on its target's armour save",
    PenetratesOnTwoDice "does" "penetrate-on-two-dice" Attack LATER "rolls 2D6 to penetrate",
    RendsD3 "does" "rend-d3" Attack LATER "adds D3 to a 6 to penetrate",
    RendsD6 "does" "rend-d6" Attack LATER "adds D6 to a 6 to penetrate",
    /// The board picks the model. With miniatures the players do.
    Precise "does" "pick-out" Attack SIXTH "picks the model that each 6 to hit falls on",
    Pinning "cause" "pinning" Attack LATER "causes a Pinning test with an unsaved wound",
    /// In 4th and 6th edition it is AP2 at worst. In 4th such a blow also denies Feel No Pain.
    IgnoresArmour "ignore" "armour" Wound EVERY "ignores armour saves",
    InstantDeath "cause" "instant-death" Wound LATER "causes Instant Death",

    IgnoresCover "ignore" "cover" Shot EVERY "ignores cover",
    /// Its hits fall on a vehicle's side in 6th edition.
    Barrage "does" "barrage" Shot LATER "fires as a barrage",
    Snaps "does" "snap-fire" Shot SIXTH "fires only snap shots",
    IgnoresSnapping "ignore" "snap-fire" Shot SIXTH "is not kept to snap shots by its own rules",
    FiresTwice "does" "fire-twice" Shot LATER "fires twice",
    Overheats "does" "overheat" Firing EVERY "may overheat and hurt its firer",
    IgnoresMoving "ignore" "moving" Firing LATER
        "fires as if it had stood still, and may then charge",
    IgnoresNight "ignore" "night" Firing LATER "ignores Night Fighting",
    RerollsSighting "reroll" "sighting" Firing FOURTH "rerolls its sighting at night",
    LightsUp "does" "light-up" Firing LATER "lights up its target at night",
    SplitsFire "does" "split-fire" Firing LATER "may fire one weapon at another target",
    FiresOnce "does" "fire-once" Firing LATER "fires once in a battle",
    Recharges "does" "recharge" Firing KR "sits out the turn after firing",
    OwnShortRange "does" "keep-short-range" Firing KR "keeps its own short range and modifier",
    SetsAlight "cause" "fire" Firing KR "may set alight those who survive its template or blast",
    Linked "does" "hit-twice" Firing KR "scores two hits for each one",
    /// In 6th edition it can't fire overwatch.
    CantReact "forbid" "react" Firing EVERY "can't react or fire overwatch",

    DoublesStrength "does" "double-strength" Blow LATER "doubles its own Strength",
    HalvesAttacks "does" "halve-attacks" Blow LATER "halves its Attacks",
    AddsD3Attacks "does" "add-d3-attacks" Blow LATER "has D3 more Attacks",
    /// Unless it is a monster or a walker.
    StrikesLast "does" "strike-last" Blow LATER "strikes at Initiative 1",
    NoChargeAttack "forbid" "charge-attack" Fighting LATER "gets no extra attack for charging",
    IgnoresChargeCover "ignore" "charging-into-cover" Fighting LATER
        "is not slowed by charging into cover",
    IgnoresDefendersCover "ignore" "defenders-cover" Fighting LATER
        "denies those in cover their first strike",
    TwoHanded "forbid" "second-weapon" Fighting LATER "gets no extra attack for a second weapon",
    Specialist "forbid" "unlike-second-weapon" Fighting LATER
        "gets an extra attack only for a second weapon of its sort",
    Parries "does" "parry" Fighting KR "parries",
    RerollsAttackDice "reroll" "attack-dice" Fighting KR
        "rerolls low attack dice in the first round",
    ChannelsMastery "does" "add-mastery" Fighting KR
        "adds its wielder's mastery level to its Strength",
    Fear "cause" "fear" Fighting KR "causes fear",
    Terror "cause" "terror" Fighting KR "causes terror",

    FeelsNoPain "does" "feel-no-pain" Defence LATER "has Feel No Pain",
    IgnoresInstantDeath "ignore" "instant-death" Defence LATER "is immune to Instant Death",
    DoublesWounds "does" "suffer-double" Defence LATER "loses two Wounds for each unsaved one",
    ArmourIsInvulnerable "does" "make-armour-invulnerable" Defence LATER
        "takes its armour save as an invulnerable one",
    OnlyGlanced "ignore" "penetration" Defence LATER "counts penetrating hits as glancing",
    IgnoresStunning "ignore" "stunned" Defence LATER "counts Stunned as Shaken",

    PassesMorale "pass" "morale" Morale EVERY "passes Morale checks and Break tests",
    PassesPinning "pass" "pinning" Morale LATER "can't be pinned",
    /// However few are left. It then acts as usual.
    PassesRegrouping "pass" "regrouping" Morale LATER "regroups at once",
    PassesFear "pass" "fear" Morale EVERY "is immune to fear and terror",
    IgnoresFewness "ignore" "being-few" Morale LATER
        "regroups on its usual Leadership however few are left",
    IgnoresMoraleModifiers "ignore" "morale-modifiers" Morale LATER
        "ignores what comes off its Leadership",
    IgnoresSweeps "ignore" "sweeps" Morale LATER "stays locked if it is caught",
    CantSweep "forbid" "sweep" Morale LATER "makes no sweeping advances",
    SweepsD3 "does" "add-d3-to-sweep" Morale LATER "adds D3 to its sweeping advances",
    UsesWarlordsLeadership "does" "use-warlords-leadership" Morale LATER
        "may use its Warlord's Leadership",
    UsesLowestLeadership "does" "use-lowest-leadership" Morale LATER "uses its lowest Leadership",
    IgnoresSuppression "ignore" "suppression" Morale KR "ignores suppression",
    IgnoresFirstBreak "ignore" "first-break" Morale KR
        "is only shaken by its first failed Break test",
    Hates "does" "hate" Morale KR "takes Break and Rally tests on Leadership 10",

    /// In 41kR it counts bad ground as one grade better, and adds 1 to its tests against it.
    IgnoresBadGround "ignore" "bad-ground" Moving EVERY "is less slowed by terrain",
    RerollsTerrain "reroll" "terrain-tests" Moving EVERY "rerolls its tests for terrain",
    PassesTerrain "pass" "terrain-tests" Moving LATER "passes dangerous terrain tests",
    CantRun "forbid" "run" Moving EVERY "can't run",
    /// In 41kR it charges its M and a die, and no Order adds a die to its move.
    Lumbers "does" "lumber" Moving EVERY "lumbers, as if always in difficult terrain",
    RerollsRuns "reroll" "runs" Moving SIXTH "may reroll its dice to run and to charge",
    RunsOnTwoDice "does" "run-on-two-dice" Moving SIXTH "runs on the better of two dice",
    Dashes "does" "dash" Moving FOURTH "may move D6\" in place of shooting, and still charge",
    ClosesIn "does" "close-in" Moving FOURTH "moves its unengaged models up to 6\" into a combat",
    HalvesCharges "does" "halve-charges" Moving LATER "halves the range of charges at it",
    LetsPassengersCharge "does" "let-passengers-charge" Moving LATER
        "lets its passengers charge as they leave",
    DeepStrikes "does" "deep-strike" Moving EVERY "may arrive by Deep Strike",
    Infiltrates "does" "infiltrate" Moving EVERY "may infiltrate",
    Scouts "does" "scout" Moving LATER "may make a Scout move",
    Outflanks "does" "outflank" Moving SIXTH "may Outflank",
    RerollsOutflanking "reroll" "outflanking" Moving SIXTH
        "may reroll the edge that it outflanks from",
    Redeploys "does" "redeploy" Moving LATER
        "may redeploy one unit 3D6\", or three D6\" each, within its zone",
    Ambushes "does" "ambush" Moving KR "may be set up in ambush",

    RerollsReserves "reroll" "reserves" Other LATER "may reroll its rolls for reserves",
    BringsNight "does" "bring-night" Other SIXTH "may choose night for the first turn",
    ScoresChallenges "does" "score-challenges" Other SIXTH
        "scores for each character that it kills in a challenge",
    Scores "does" "score" Other SIXTH "can hold a marker, even as a vehicle",
    Explodes "does" "explode" Other SIXTH "explodes on a 1 at the end of each turn, if it is a marker",
    RerollsNullify "reroll" "nullify" Other KR "rerolls its attempts to nullify a power",
    Scans "does" "scan" Other KR "detects hidden units nearby",
}

const _: () = assert!(Ability::ALL.len() <= u128::BITS as usize);

impl Ability {
    /// Whether it says what kind of thing a model or weapon is, and not what that does.
    pub fn is_a_kind(self) -> bool {
        self.topic() == Topic::Kind
    }

    /// The kinds that are words of a stat line in 4th and 6th edition.
    pub fn kinds() -> impl Iterator<Item = Self> + Clone {
        let kinds = Self::ALL.iter().copied().take_while(|it| it.is_a_kind());
        kinds.filter(|it| it.editions().contains(&Edition::Sixth))
    }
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

    /// Those of these that are about some topics.
    pub fn about(self, topics: &[Topic]) -> Self {
        self.iter().filter(|ability| topics.contains(&ability.topic())).collect()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Ability> {
        std::iter::from_fn(move || {
            let next = Ability::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(*next)
        })
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        abilities.into_iter().fold(Self::default(), Self::with)
    }
}
