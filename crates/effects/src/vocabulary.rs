//! The words that a definition is written in, and the occasions that each one fits.

use serde::{Deserialize, Serialize};

use self::Occasion::{
    BeforeFiring, BeforeMoving, EnemyCharges, EnemyMoves, EnemyShoots, WithTheCharge,
};

/// When a drill is declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Occasion {
    BeforeMoving,
    BeforeFiring,
    WithTheCharge,
    EnemyMoves,
    EnemyShoots,
    EnemyCharges,
}

/// What must hold of a unit before it may try for a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Need {
    /// It has not moved, and does not count as having moved.
    Stationary,
    AbleToFire,
    InCover,
    /// It is in cover, or could still walk into some.
    NearCover,
    InAreaTerrain,
    /// It has no cover from the fire in hand.
    InTheOpen,
    SeesEnemy,
    /// The fire in hand has a blast or ordnance in it.
    UnderBlast,
    NotTakingCover,
}

/// One thing that a drill does. It is written `{ to_hit = 1 }`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Effect {
    /// Inches more on its move.
    Move(i8),
    ExtraMove(Die),
    Bs(Half),
    BsAtMost(u8),
    Shots(Twice),
    ToHit(i8),
    /// What it adds to its armour save.
    Save(u8),
    /// The roll to hit one of its models that a blast partly covers.
    PartlyCovered(u8),
    WsAtMost(u8),
    /// What each 6 adds to its score in hand-to-hand.
    Sixes(i8),
    /// What each 1 adds to its score. Its 1s then add nothing to its opponent's.
    Ones(i8),
    Reroll(Ones),
    /// The least number of parries that each model has.
    Parries(u8),
    Forbid(Forbidden),
    Status(Status),
    Does(Mechanism),
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) enum Die {
    #[serde(rename = "die")]
    One,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Half {
    Half,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Twice {
    X2,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ones {
    Ones,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Forbidden {
    Move,
    Run,
    /// With a jump pack.
    Leap,
    Shoot,
    RapidFire,
    HeavyWeapons,
    /// In hand-to-hand, even if it wins.
    Hits,
    /// What its 6s add to its score and to its hits.
    Criticals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Ducking,
    TakingCover,
    Dispersed,
    Overwatch,
    Fearless,
    Pinned,
    CountsAsMoved,
}

/// When a status ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lasts {
    GameTurn,
    UntilOwnTurn,
}

/// An effect that is a procedure of its own, and not a number. A drill has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mechanism {
    /// KR-27: it is hidden if it ends its move in cover.
    Hide,
    /// KR-28: it shifts up to D3" within its piece of terrain.
    StayBack,
    /// KR-29: the enemy tests Initiative, or can't target it.
    GetDown,
    /// KR-30: its natural 6s to hit go on models of its choice.
    PickOnSixes,
    /// KR-31: it does no damage, but its target must test to advance on it.
    Suppress,
    /// KR-32: its weapons may take different targets.
    SplitFire,
    /// KR-37: it spreads out.
    Disperse,
    /// KR-38: it shifts D3" at random, while blasts land where it was.
    Scramble,
    /// KR-46: if it kills more, the enemy gives ground.
    PushBack,
    /// KR-49: it fires twice at half BS.
    FireAtCharger,
}

const FIRING: &[Occasion] = &[BeforeMoving, BeforeFiring];
const FIGHTING: &[Occasion] = &[WithTheCharge, EnemyCharges];

impl Occasion {
    pub fn is_reaction(self) -> bool {
        matches!(self, EnemyMoves | EnemyShoots | EnemyCharges)
    }

    /// Whether its drills bear on the first round of hand-to-hand.
    pub fn is_assault(self) -> bool {
        FIGHTING.contains(&self)
    }
}

impl Need {
    pub(crate) fn occasions(self) -> &'static [Occasion] {
        match self {
            Self::Stationary | Self::AbleToFire => FIRING,
            Self::InCover => &[BeforeMoving, BeforeFiring, WithTheCharge],
            Self::NearCover => &[BeforeMoving],
            Self::InAreaTerrain => &[EnemyMoves],
            Self::InTheOpen | Self::SeesEnemy | Self::UnderBlast | Self::NotTakingCover => {
                &[EnemyShoots]
            }
        }
    }
}

impl Effect {
    /// The occasions on which it can be among a drill's `effects`.
    pub(crate) fn occasions(self) -> &'static [Occasion] {
        use Forbidden::{Criticals, HeavyWeapons, Hits, Leap, Move, RapidFire, Run, Shoot};
        match self {
            Self::Move(_)
            | Self::ExtraMove(_)
            | Self::Forbid(Move | Run | Leap | Shoot)
            | Self::Status(Status::Overwatch)
            | Self::Does(Mechanism::Hide) => &[BeforeMoving],
            Self::Bs(_)
            | Self::BsAtMost(_)
            | Self::Shots(_)
            | Self::ToHit(_)
            | Self::Forbid(RapidFire | HeavyWeapons) => FIRING,
            Self::Does(Mechanism::PickOnSixes | Mechanism::Suppress | Mechanism::SplitFire) => {
                &[BeforeFiring]
            }
            Self::Status(Status::Ducking | Status::TakingCover) => {
                &[BeforeMoving, BeforeFiring, EnemyShoots]
            }
            Self::Does(Mechanism::StayBack | Mechanism::GetDown) => &[EnemyMoves],
            Self::PartlyCovered(_)
            | Self::Status(Status::Dispersed)
            | Self::Does(Mechanism::Disperse | Mechanism::Scramble) => &[EnemyShoots],
            Self::Save(_) => &[EnemyShoots, WithTheCharge, EnemyCharges],
            Self::WsAtMost(_)
            | Self::Sixes(_)
            | Self::Ones(_)
            | Self::Reroll(_)
            | Self::Parries(_)
            | Self::Forbid(Hits | Criticals) => FIGHTING,
            Self::Does(Mechanism::PushBack) => &[WithTheCharge],
            Self::Status(Status::Fearless) | Self::Does(Mechanism::FireAtCharger) => {
                &[EnemyCharges]
            }
            Self::Status(Status::Pinned | Status::CountsAsMoved) => &[],
        }
    }

    /// Its number, if it has one, with the least and the most that it may be.
    pub(crate) fn number(self) -> Option<[i16; 3]> {
        match self {
            Self::Move(by) | Self::ToHit(by) | Self::Sixes(by) | Self::Ones(by) => {
                Some([by.into(), -6, 6])
            }
            Self::BsAtMost(most) | Self::WsAtMost(most) => Some([most.into(), 0, 10]),
            Self::Save(count) | Self::Parries(count) => Some([count.into(), 0, 6]),
            Self::PartlyCovered(needs) => Some([needs.into(), 1, 7]),
            Self::ExtraMove(_)
            | Self::Bs(_)
            | Self::Shots(_)
            | Self::Reroll(_)
            | Self::Forbid(_)
            | Self::Status(_)
            | Self::Does(_) => None,
        }
    }
}
