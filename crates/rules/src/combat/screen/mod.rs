//! 4th and 6th edition on screen: every model has a place, and the board answers what players would
//! measure. Attacks, Combats and morale are the same steps as at the table.
//!
//! Every unit is enlisted before deployment, hidden or not. What anyone may know of one is said by
//! [`Umpire::is_public`], and the map and the prompts call it by [`Umpire::number`].

mod aftermath;
mod aiming;
mod areas;
mod arrival;
mod assault;
mod assumptions;
mod board;
mod carrying;
mod circumstances;
mod early;
mod harm;
mod hits;
mod listed;
mod measure;
mod movement;
mod muster;
mod person;
mod pieces;
mod placing;
mod plans;
mod psychic;
mod scene;
mod seats;
mod shooting;
mod singled;
mod situation;
mod stride;
mod tell;
mod toll;
mod turn;

use ::board::Disc;
pub use assumptions::assumptions;
use dice::Seat;
pub use harm::{BANDS, Firepower};
pub use hits::Hits;
pub(crate) use listed::Fieldable;
pub use listed::Listed;
pub use placing::Placing;
pub use plans::{Plan, Way};
pub use seats::{Leader, Leaders, Seats};
use serde::{Deserialize, Serialize};
pub use situation::{Seen, Situation};
pub use stride::{InTerrain, Stride};
pub use toll::Toll;

pub(super) use self::board::Board;
pub use self::board::{Deed, Fact};
#[cfg(doc)]
use super::Umpire;
use super::{TurnPhase, UnitId};
use crate::battle::{Moment, Patrol};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Every card of every list is read into units.
    Read,
    /// The cards that are to fight give their units.
    Enlist,
    /// A seat says who joins whom, who rides, and if it may keep any, who waits in reserve.
    Muster {
        seat: Seat,
        reserves: bool,
    },
    /// These seats set down all that is not in reserve.
    LineUp(Vec<Seat>),
    SetDown(UnitId),
    /// The models of the drop that has just landed take their places.
    Unpack(Patrol),
    /// Infiltrators, Scouts and a Warlord's redeployment, unless they have had their moves.
    EarlyMoves,
    EarlyMove(UnitId, Placing),
    Redeploy(Seat),
    Turn(Seat),
    /// The reserves that are due come on.
    Arrivals(Seat),
    Arrive(UnitId),
    /// A seat picks its next unit and what that does, or ends the phase.
    Activate(Seat, TurnPhase),
    /// A shot has been declared, and the target may go to ground.
    TakeCover {
        firer: UnitId,
        target: UnitId,
    },
    /// With `then_charges`, it holds the fire that would keep it from charging.
    Shoot {
        firer: UnitId,
        target: UnitId,
        then_charges: bool,
    },
    Hits(Hits),
    ChargeHome {
        charger: UnitId,
        target: UnitId,
    },
    /// The next Combat that is due.
    Fights,
    PileIn(UnitId),
    FallBack(UnitId, u8),
    /// A free move of so many inches.
    Consolidate(UnitId, u8),
    /// A vehicle that stood here has been destroyed.
    Wreck {
        vehicle: UnitId,
        hull: Disc,
        end: Option<crate::house::Damage>,
    },
    /// Passengers are forced out round a hull.
    Bail(UnitId, Disc),
    /// A vehicle that has lost a weapon is told which.
    LoseWeapon(UnitId),
    /// Cards open as their units come into view, and characters outlive their units.
    Upkeep,
    Observe(Moment),
}

impl From<Step> for crate::Step {
    fn from(step: Step) -> Self {
        super::Step::Screen(step).into()
    }
}

impl From<Fact> for crate::Fact {
    fn from(fact: Fact) -> Self {
        super::Fact::Screen(fact).into()
    }
}
