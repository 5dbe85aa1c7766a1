//! A unit as 2nd edition and 41kR play it: a list of models, with every value a number.

use serde::{Deserialize, Serialize};

use crate::{Amount, Stat};

/// A unit that is ready to fight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    pub quality: Quality,
    /// Another quality that it has at times, and when: "out of synapse range".
    pub other_quality: Option<(Quality, String)>,
    /// One for each miniature, with the leader first and the rank and file last. Never empty.
    pub models: Vec<Trooper>,
    pub weapons: Vec<Arm>,
    pub specials: Vec<Special>,
    /// For a unit with Ambush, the terrain that it may lie in.
    pub ambush_in: Option<String>,
    /// What a model needs to resist an enemy power, if its entry improves on 6+.
    pub resists_on: Option<u8>,
    pub vehicle: Option<Vehicle>,
    /// Whatever it has that the rules don't model, a sentence each.
    pub reminders: Vec<String>,
}

impl Sheet {
    pub fn has(&self, special: Special) -> bool {
        self.specials.contains(&special)
    }
}

/// How well a unit takes Orders, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    Conscript,
    Soldier,
    Veteran,
    Elite,
}

/// A special rule that the rules model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Special {
    Ambush,
    Bike,
    Commander,
    Daemon,
    DeepStrike,
    Fear,
    Fearless,
    Fleet,
    /// Terminator armour or mega armour.
    HeavyArmour,
    IndependentCharacter,
    Infiltrate,
    JumpPack,
    Monster,
    MoveThroughCover,
    /// Wargear that rerolls a failed try to nullify.
    PsychicHood,
    /// It fires weapons marked rapid fire twice if it has not moved.
    RapidFire,
    Scanner,
    SlowAndPurposeful,
    SpecialCharacter,
    /// A first failed Break test only shakes it.
    Steadfast,
    Terror,
    /// It leads the army in place of a commander.
    VeteranSergeant,
}

/// One miniature.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trooper {
    pub name: String,
    pub stats: Stats,
    pub armour: Option<Armour>,
    /// An unmodifiable save, taken as well as armour.
    pub invulnerable: Option<u8>,
    /// What it carries, as positions in [`Sheet::weapons`].
    pub weapons: Vec<usize>,
    pub psyker: Option<Psyker>,
}

/// A vehicle has 0 for whatever it lacks, and 1 Wound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub m: u8,
    pub ws: u8,
    pub bs: u8,
    pub s: u8,
    pub t: u8,
    pub w: u8,
    pub i: u8,
    pub a: u8,
    pub ld: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Armour {
    pub needs: u8,
    pub on_two_dice: bool,
}

/// A weapon. Any dice in it have 3, 4, 6, 8, 10, 12 or 20 sides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arm {
    pub name: String,
    pub reach: Reach,
    /// With none, it is the wielder's.
    pub strength: Option<u8>,
    pub damage: Amount,
    /// 0 or less. With none, it allows no armour save.
    pub save_modifier: Option<i8>,
    /// What is added up against a vehicle's armour. With none, it is Strength, a D6 and any Damage dice.
    pub penetration: Option<Vec<Amount>>,
    /// How many sustained fire dice it rolls.
    pub sustained: u8,
    /// The radius of its blast, in tenths of an inch.
    pub blast: Option<u8>,
    pub marks: Vec<Mark>,
}

impl Arm {
    pub fn is(&self, mark: Mark) -> bool {
        self.marks.contains(&mark)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    HandToHand,
    Template,
    /// The upper bound of each band in inches, and its modifier to hit.
    Bands {
        short: u8,
        long: u8,
        short_modifier: i8,
        long_modifier: i8,
    },
}

/// Something special about a weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// A pistol, which also serves in hand-to-hand.
    CloseCombat,
    GetsHot,
    /// Move or fire.
    Heavy,
    IgnoresCover,
    /// It keeps its own short band and modifier.
    OwnShortRange,
    Ordnance,
    Parry,
    RapidFire,
    /// It sits out the turn after firing.
    Recharges,
    /// It may shoot over friends.
    Turret,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vehicle {
    /// The slow, combat and fast speeds. A walker has none, and moves by its M.
    pub speeds: Option<[u8; 3]>,
    /// Where each face of a D6 hits, as positions in `locations`.
    pub hit_table: [usize; 6],
    pub locations: Vec<Location>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub name: String,
    pub part: Part,
    pub front: u8,
    /// The side and the rear.
    pub side: u8,
}

/// What a location is for, which picks its damage table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Tracks, wheels or legs.
    Drive,
    Hull,
    /// A turret, sponson, arm or gun.
    Weapon,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Psyker {
    /// The Mastery Level, from 1 to 4.
    pub level: u8,
    pub powers: Vec<Power>,
    /// Whether he draws his powers from those at random, as against knowing them all.
    pub draws: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Power {
    pub name: String,
    pub level: u8,
    /// In inches. With none, it reaches only the psyker's own unit.
    pub range: Option<u8>,
    pub effect: Effect,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// So many automatic hits on an enemy unit.
    Attack { hits: Amount, arm: Arm },
    /// A change to a unit's profile until the psyker's next Psychic phase. A loss is cast at an enemy.
    Change { stat: Stat, by: i8 },
    /// The players apply its text.
    Text,
}
