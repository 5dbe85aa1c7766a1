//! What 41kR concludes, and the state that is a fold of it.

use std::sync::Arc;

use army::{Stat, second::Sheet};
use dice::Seat;
use effects::InForce;
use engine::Settings;
use field::Units;
use serde::{Deserialize, Serialize};

use super::{
    Cast, Descent, Gun, Mishap, Pace, Peril, RuleId, State, Travel, Unit, UnitId, Until,
    VehicleDamage, Who,
};
use crate::battle::{Measures, Place};

#[derive(Clone, Debug, Default)]
pub struct Kr {
    pub units: Units<Unit>,
    pub melees: Vec<Melee>,
    pub phase: Option<Phase>,
    pub(super) last_mover: Option<UnitId>,
    pub(super) measures: Measures,
    /// A unit that has declared a charge and not yet made it, and its target.
    pub charging: Option<[UnitId; 2]>,
}

/// Two units that are locked in hand-to-hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Melee {
    /// The one that charged, and then the other.
    pub units: [UnitId; 2],
    pub first_round: bool,
}

impl Melee {
    pub fn is_between(self, [one, other]: [UnitId; 2]) -> bool {
        self.units == [one, other] || self.units == [other, one]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Movement,
    Shooting,
    HandToHand,
    Psychic,
    Rally,
}

/// KR-58.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    MindWar,
    DestroyPower,
}

/// What a hit leaves a vehicle with (2E-7).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Disability {
    /// It can't fire in its next turn.
    Shaken,
    /// Nor can its whole unit.
    UnitShaken,
    Immobilised,
    UnitImmobilised,
    /// The weapon at this position is lost.
    Lost(usize),
    Wrecked,
}

/// What is said of a unit's states, Order, Reaction or move holds for its characters too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// One of a card's units, by position, takes the next id. It fights as it was read then.
    Enlisted(Place, usize, Arc<Sheet>),
    /// A unit has been read again, under a rule that was taught in play.
    Reread(UnitId, Arc<Sheet>),
    /// How things stand for a unit's rules until the next turn begins.
    InForce(UnitId, InForce),
    /// A rule's needs are met and its test is passed.
    Applies(UnitId, RuleId),
    TurnBegan(Seat),
    PhaseBegan(Phase),
    TurnEnded,
    GameTurnEnded,
    Set(UnitId, State, Until),
    Cleared(UnitId, State),
    Ordered(UnitId, Option<RuleId>),
    Reacted(UnitId, RuleId),
    /// It tried for a drill, and failed.
    Faltered(UnitId, RuleId),
    /// The attack that it reacted to is over.
    Lapsed(UnitId),
    Joined(UnitId, Option<UnitId>),
    /// It boards a transport, or with none, is out of one.
    Carried(UnitId, Option<UnitId>),
    Rammed {
        unit: UnitId,
        target: UnitId,
        reached: bool,
    },
    /// So many of its models are near a vehicle that has exploded.
    Blasted {
        unit: UnitId,
        by: UnitId,
        models: u16,
    },
    Moved {
        unit: UnitId,
        pace: Pace,
        allowed: u8,
        climb: u8,
        went: u8,
    },
    Speed(UnitId, usize),
    /// It is moved by something other than its own move.
    Shifted(UnitId, Travel),
    Descended(UnitId, Descent),
    Mishap(UnitId, Mishap),
    /// It has fled off the table.
    Fled(UnitId),
    /// It failed a test to go where it wanted.
    Baulked(UnitId),
    Charging([UnitId; 2]),
    Charged {
        unit: UnitId,
        target: UnitId,
        reached: bool,
    },
    /// Two units come into hand-to-hand without a charge.
    Engaged([UnitId; 2]),
    /// Two units fight a last round, as one of them has broken.
    LastRound([UnitId; 2]),
    Parted([UnitId; 2]),
    Disengaged(UnitId),
    /// How the card stood for a shot by the first unit at the second.
    Measured([UnitId; 2], Settings),
    /// The first unit has fired at the second, and the players have rolled it all.
    Shot([UnitId; 2]),
    /// The first unit turns out to have no weapon that bears on the second.
    NoShot([UnitId; 2]),
    /// These models fired a weapon in their own turn.
    Fired {
        unit: UnitId,
        arm: usize,
        models: Vec<usize>,
    },
    /// These models fired a weapon in an enemy's turn.
    FiredOutOfTurn {
        unit: UnitId,
        arm: usize,
        models: Vec<usize>,
    },
    /// A weapon scored so many hits, or with none, could not hit at all.
    Scored {
        unit: UnitId,
        arm: usize,
        target: UnitId,
        hits: Option<u16>,
    },
    /// A weapon misses so many of its owner's turns.
    Idled {
        who: Who,
        arm: usize,
        turns: u8,
    },
    /// Every model's Wounds are now these.
    Wounds(UnitId, Vec<u8>),
    /// The same, after a barrage, and whether that pinned it.
    Shelled(UnitId, Vec<u8>, bool),
    /// A character takes the place of a unit, in any combat too, just before that is wiped out.
    Succeeded {
        unit: UnitId,
        heir: UnitId,
    },
    /// A unit that was wiped out has models again, and is its own.
    Restored(UnitId),
    /// Some models are set alight by one model's weapon.
    Alight {
        models: Vec<Who>,
        by: Who,
        gun: Gun,
    },
    Doused(Who),
    Damaged {
        who: Who,
        location: usize,
        damage: Option<VehicleDamage>,
        /// All that the damage comes to.
        left: Vec<Disability>,
    },
    Fought {
        fighters: [Who; 2],
        scores: [i16; 2],
        hits: [u8; 2],
    },
    /// Two models have fought, and the players have rolled it all.
    Met([Who; 2]),
    /// A model has killed its opponent.
    Slew(Who),
    Drew(Who, Vec<usize>),
    /// A try at casting, which has no test if a locked power stayed locked.
    Tried {
        who: Who,
        power: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        target: Option<UnitId>,
        cast: Option<Cast>,
        nullified: bool,
    },
    Changed {
        unit: UnitId,
        models: Vec<usize>,
        stat: Stat,
        by: i8,
        caster: Seat,
    },
    /// Of the models that a power would affect, so many resist it.
    Resisted {
        unit: UnitId,
        resisted: u16,
        of: u16,
    },
    Imperilled(Who, Peril),
    /// He can't cast in his next turn.
    Silenced(Who),
    Locked(Who, usize),
    Contested {
        contest: Contest,
        attacker: Who,
        loser: Option<Who>,
    },
    /// He gave up a cast to relay an Order.
    Relayed(Who),
    /// He repeated a failed Order.
    Repeated(Who),
}
