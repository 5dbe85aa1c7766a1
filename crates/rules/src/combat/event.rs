//! What the log tells of fighting. An event changes nothing: the facts beside it do.

use dice::Seat;
use effects::{Duration, RuleId};
use serde::{Deserialize, Serialize};

use super::{CombatId, GroupId, Gun, Intent, Spirit, Status, TurnPhase, UnitId, Until};
use crate::{
    attack::{Check, Lot, Penalty, Side},
    house::Damage,
};

/// Any text in it is the name of a model or a weapon, a stat line, or the number of a rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    PhaseBegan(Seat, TurnPhase),
    StatusLapsed(UnitId, Status),
    /// A unit tried what the rules forbid, and the others agreed to it or did not.
    Objected {
        unit: UnitId,
        intent: Intent,
        objection: Objection,
        allowed: bool,
    },

    CannotFire {
        gun: String,
        why: Shortfall,
    },
    SnapFires {
        gun: String,
        why: Shortfall,
    },
    /// A unit could not see its target at night.
    Unseen {
        firer: UnitId,
        target: UnitId,
    },
    /// A rule's needs are met, and any test has gone its way.
    Applies(UnitId, RuleId),
    /// An attack has put a rule on a unit, or on one model of a group. Unless it `is_tracked`, the
    /// players apply it.
    Afflicted {
        unit: UnitId,
        group: Option<GroupId>,
        rule: RuleId,
        lasts: Duration,
        is_tracked: bool,
    },
    Repaired(UnitId),
    AttacksChanged(UnitId),
    CannotHurt {
        attacks: String,
        target: String,
    },
    Lost {
        cause: Cause,
        unit: UnitId,
        losses: Vec<(GroupId, Loss)>,
    },
    Damaged(UnitId, Vec<Damage>),
    /// The gun at this position, or else a close combat weapon.
    WeaponLost(UnitId, Option<usize>),

    Pinned(UnitId),
    /// It has lost enough to owe a Morale check at the end of this phase.
    Mauled {
        unit: UnitId,
        phase: TurnPhase,
        lost: u32,
        of: u32,
    },
    FellBack {
        unit: UnitId,
        inches: u8,
    },
    Regrouped {
        unit: UnitId,
        hampered: bool,
    },
    CannotRegroup(UnitId, Hindrance),
    Stirred {
        who: Subject,
        spirit: Spirit,
        until: Until,
        rule: String,
    },
    Uninspired(UnitId),

    Charged {
        combat: CombatId,
        charger: UnitId,
        target: UnitId,
    },
    ChargeLapsed {
        charger: UnitId,
        target: UnitId,
    },
    /// A unit was charged while falling back, and turned to fight or was destroyed.
    Cornered {
        charger: UnitId,
        target: UnitId,
        stood: bool,
    },
    RoundBegan {
        combat: CombatId,
        round: u16,
        sides: [Vec<UnitId>; 2],
    },
    Wields(GroupId, String),
    /// In a Challenge, `dealt` has the wounds dealt by each side's Champion, and by its others.
    Tallied {
        seats: [Option<Seat>; 2],
        tally: [u32; 2],
        winner: Option<Side>,
        dealt: Option<[[u32; 2]; 2]>,
    },
    /// `brinks` says that the Combat has Champions who fight by the Brink Method.
    MustCheck {
        unit: UnitId,
        needs: u8,
        basis: Basis,
        lot: Lot,
        brinks: bool,
    },
    /// It is Fearless, or has another rule that passes every check.
    NeedNotCheck {
        unit: UnitId,
        fearless: bool,
        brinks: bool,
    },
    Held(UnitId),
    NoRetreat {
        unit: UnitId,
        wounds: u8,
        odds: Option<usize>,
    },
    GaveWay(UnitId),
    GotAway {
        unit: UnitId,
        speed: u8,
        chasing: u8,
    },
    Caught {
        unit: UnitId,
        speed: u8,
        chasing: u8,
        destroyed: bool,
    },
    Consolidates {
        unit: UnitId,
        inches: u8,
    },
    CombatEnded(CombatId),

    Challenged(GroupId),
    Accepted {
        character: GroupId,
        had_to: bool,
    },
    Refused(GroupId),
    SitsOut(GroupId),
    /// He passed his check for having refused, or else for having been replaced.
    KeptFace {
        character: GroupId,
        fearless: bool,
        refused: bool,
    },
    TooSlow(GroupId),
    SteppedIn {
        newcomer: GroupId,
        replaced: GroupId,
    },
    DuelAgreed,
    DuelGoesOn,
    DuelIsEndless,
    BothChampionsFell,
    DogPile(UnitId),
    RushedIn(UnitId),
    StandsAlone(GroupId),

    // What an owner says has become of a unit.
    Joined {
        character: UnitId,
        unit: UnitId,
    },
    Parted {
        character: UnitId,
        unit: UnitId,
    },
    Boarded {
        unit: UnitId,
        transport: UnitId,
    },
    GotOut {
        unit: UnitId,
        transport: UnitId,
        wrecked: bool,
    },
    Restated {
        unit: UnitId,
        name: String,
        stats: String,
    },
    SpiritAgreed(UnitId, Spirit, Option<Until>),
    Withdrew(UnitId),
    Fled(UnitId),
    StoodFirm(UnitId),
    Suffered(UnitId, Status),
    Recovered(UnitId, Status),
    Gone(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    Unit(UnitId),
    Character(GroupId),
}

/// Why a unit may not shoot or charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Objection {
    HasShot,
    PhaseIsOver,
    NoOverwatch,
    Pinned,
    Shaken,
    FallingBack,
    NotAWalker,
    NotItsTurn,
    Halted,
    Regrouped,
    Fired(Gun),
    ShotAt(UnitId),
    Aboard,
    Disembarked,
    /// One of its rules keeps it from firing overwatch.
    CannotReact,
    NoFirePoint,
    /// The transport has only so many places, or has another unit in it.
    NoRoom(u16),
}

/// Why a gun fires less well than it could.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shortfall {
    NoSnapShot,
    OutOfReach,
    Moved,
    Shaken,
    Ordnance,
    VehicleMoved,
}

/// What a unit lost models to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Shooting(UnitId),
    Initiative(u8),
    NoRetreat,
    Barrage,
    Overheating,
    Explosion,
    DangerousTerrain,
    /// Perils of the Warp.
    Warp,
    /// It has got a wound back.
    Regained,
    /// The players said so.
    Entered,
}

/// What became of some like models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    Restored,
    /// Wounds or Hull Points, with no model removed.
    Wounds(u32),
    Models(u16),
}

/// Why a unit may not try to regroup (4E-11).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hindrance {
    BelowHalf,
    EnemyNear,
    OutOfCoherency,
}

/// What a check after a round is taken on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Basis {
    pub check: Check,
    pub leadership: u8,
    /// Whether that is a Demoralized model's.
    pub halved: bool,
    pub stubborn: bool,
    pub penalty: Penalty,
    /// How many to one it is outnumbered by, if it is.
    pub odds: Option<usize>,
    /// Whether it is the Champion's unit.
    pub bereft: bool,
}

impl From<Event> for crate::Fact {
    fn from(event: Event) -> Self {
        super::Fact::Happened(event).into()
    }
}
