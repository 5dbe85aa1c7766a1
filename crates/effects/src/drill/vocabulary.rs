//! The words that say when a drill is declared, and on what terms.

use Occasion::{BeforeFiring, BeforeMoving, EnemyCharges, EnemyMoves, EnemyShoots, WithTheCharge};

use crate::choices;

choices! {
    /// When a drill is declared.
    pub enum Occasion {
        BeforeMoving = "before-moving", "before moving";
        BeforeFiring = "before-firing", "before firing";
        WithTheCharge = "with-the-charge", "as it charges";
        EnemyMoves = "enemy-moves", "when an enemy moves into sight";
        EnemyShoots = "enemy-shoots", "when it is shot at";
        EnemyCharges = "enemy-charges", "when it is charged";
    }

    /// What must hold of a unit before it may try for a drill.
    pub enum Need {
        /// Nor does it count as having moved.
        Stationary = "stationary", "it has not moved";
        AbleToFire = "able-to-fire", "it is able to fire";
        InCover = "in-cover", "it is in cover";
        NearCover = "near-cover", "it is in cover or could walk into some";
        InAreaTerrain = "in-area-terrain", "it is in area terrain";
        /// It has no cover from the fire in hand.
        InTheOpen = "in-the-open", "it is in the open";
        SeesEnemy = "sees-enemy", "it sees the enemy";
        UnderBlast = "under-blast", "the fire has a blast or ordnance in it";
        NotTakingCover = "not-taking-cover", "it is not taking cover already";
    }

    /// The test that a drill takes in place of the one for its unit's quality.
    pub enum DrillTest {
        None = "none", "with no test";
        Leadership = "leadership", "on a Leadership test, whatever its quality";
        Initiative = "initiative", "on an Initiative test, whatever its quality";
    }

    /// When a status ends.
    pub enum Lasts {
        GameTurn = "game-turn", "For the game turn";
        UntilOwnTurn = "until-own-turn", "Until the unit's next turn";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Ducking,
    TakingCover,
    Dispersed,
    Overwatch,
    Fearless,
}

/// An effect that is a procedure of its own, and not a number. A drill has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub(super) const FIRING: &[Occasion] = &[BeforeMoving, BeforeFiring];
pub(super) const FIGHTING: &[Occasion] = &[WithTheCharge, EnemyCharges];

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
    pub fn occasions(self) -> &'static [Occasion] {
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
