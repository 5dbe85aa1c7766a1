//! What one model takes off a unit in one bout of hand-to-hand, in points.

use army::second::Attack;
use rules::{
    kr::{Drill, Fighter, UnitId, armed},
    odds::kr::{Pair, exchange, throws},
};

use super::Almanac;

/// More dice than this are counted as this many, to keep the enumeration small.
const MOST_DICE: u8 = 4;

/// The assault Orders and the Reactions that change a bout.
const ORDERS: [Option<Drill>; 3] = [None, Some(Drill::NoMercy), Some(Drill::KillTheirLeader)];
const REACTIONS: [Option<Drill>; 3] =
    [None, Some(Drill::HoldThemBack), Some(Drill::ShootShootShoot)];

/// A model's part in a round. In a first round, with the charger's Order and the Reaction to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Fighting,
    Charging(Option<Drill>, Option<Drill>),
    Charged(Option<Drill>, Option<Drill>),
}

impl Role {
    pub(super) const COUNT: usize = 1 + 2 * ORDERS.len() * REACTIONS.len();

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Fighting => Self::Fighting,
            Self::Charging(order, reaction) => Self::Charged(order, reaction),
            Self::Charged(order, reaction) => Self::Charging(order, reaction),
        }
    }

    /// Which of the drills that matter it has.
    fn drills(self) -> (usize, usize) {
        let (Self::Charging(order, reaction) | Self::Charged(order, reaction)) = self else {
            return (0, 0);
        };
        let among = |drills: [_; 3], drill| drills.iter().position(|it| *it == drill).unwrap_or(0);
        (among(ORDERS, order), among(REACTIONS, reaction))
    }

    fn index(self) -> usize {
        let (order, reaction) = self.drills();
        match self {
            Self::Fighting => 0,
            Self::Charging(..) => 1 + 2 * (order * REACTIONS.len() + reaction),
            Self::Charged(..) => 2 + 2 * (order * REACTIONS.len() + reaction),
        }
    }

    fn cast(self, fighter: Fighter, faces_leader: bool) -> Fighter {
        let (order, reaction) = self.drills();
        let (charging, drill) = match self {
            Self::Charging(..) => (true, ORDERS[order]),
            Self::Fighting | Self::Charged(..) => (false, REACTIONS[reaction]),
        };
        let (attacks, parries) = (fighter.attacks.min(MOST_DICE), fighter.parries.min(1));
        Fighter { charging, drill, faces_leader, attacks, parries, ..fighter }
    }
}

impl Almanac {
    /// Against one of the target's rank and file.
    #[inline]
    pub(crate) fn blows(&self, by: UnitId, kind: u8, on: UnitId, role: Role) -> f32 {
        *self.matchup(by, on).blows[usize::from(kind)][role.index()].get_or_init(|| {
            let (entry, target) = (self.entry(by), self.entry(on));
            let ready =
                |sheet, model: usize| armed(&self.rules, sheet, model, sheet.models[model].stats);
            let (own, blow, arm) = ready(entry.sheet(), entry.kinds[usize::from(kind)]);
            let rival = ready(target.sheet(), target.kind_of.len() - 1).0;
            let pair = Pair([
                role.cast(own, target.kind_of.len() == 1),
                role.reversed().cast(rival, false),
            ]);
            let hits =
                exchange(&self.rules, &pair, &throws(&pair)).mean(|hits| hits[0].into()) as f32;
            let one_model = target.points / target.kind_of.len() as f32;
            (hits * self.harm(blow, Attack::Blow, arm, pair.0[1].save_bonus(), target))
                .min(one_model * 0.9)
        })
    }
}
