//! What one model takes off a unit in one bout of hand-to-hand, in points.

use army::second::Attack;
use effects::{Conditions, Drill, InForce, Melee, Occasion};
use rules::{
    house::Kr,
    kr::{Fighter, Quarry, armed, in_a_round},
    odds::kr::{Pair, exchange, throws},
};

use super::{Entry, OddsCache};

/// More dice than this are counted as this many, to keep the enumeration small.
const MOST_DICE: u8 = 4;

/// A model's part in a round. In a first round, with the charger's Order and the Reaction to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Fighting,
    Charging(Drilled),
    Charged(Drilled),
}

/// An assault Order and a Reaction, as positions in [`Roles`]. The default is neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drilled([u8; 2]);

/// The different things that assault Orders do to a bout, and that Reactions do. The first of each
/// is nothing.
pub(super) struct Roles([Vec<Melee>; 2]);

impl Role {
    /// With no Order, and no Reaction to it.
    pub(crate) const CHARGING: Self = Self::Charging(Drilled([0; 2]));

    fn conditions(self) -> Conditions {
        in_a_round((self != Self::Fighting).then_some(matches!(self, Self::Charging(_))))
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Fighting => Self::Fighting,
            Self::Charging(drills) => Self::Charged(drills),
            Self::Charged(drills) => Self::Charging(drills),
        }
    }
}

impl Roles {
    pub(super) fn new(rules: &Kr) -> Self {
        Self([Occasion::WithTheCharge, Occasion::EnemyCharges].map(|when| {
            let mut distinct = vec![Melee::default()];
            for drill in rules.drills.of(when) {
                if !distinct.contains(&drill.effects.melee) {
                    distinct.push(drill.effects.melee);
                }
            }
            distinct
        }))
    }

    pub(super) fn count(&self) -> usize {
        1 + 2 * self.0[0].len() * self.0[1].len()
    }

    #[inline]
    fn position(&self, role: Role) -> usize {
        let pair = |Drilled([order, reaction])| {
            2 * (usize::from(order) * self.0[1].len() + usize::from(reaction))
        };
        match role {
            Role::Fighting => 0,
            Role::Charging(drills) => 1 + pair(drills),
            Role::Charged(drills) => 2 + pair(drills),
        }
    }

    fn cast(&self, role: Role, fighter: Fighter, faces_leader: bool) -> Fighter {
        let (charging, drill) = match role {
            Role::Fighting => (false, Melee::default()),
            Role::Charging(Drilled([order, _])) => (true, self.0[0][usize::from(order)]),
            Role::Charged(Drilled([_, reaction])) => (false, self.0[1][usize::from(reaction)]),
        };
        let (attacks, parries) = (fighter.attacks.min(MOST_DICE), fighter.parries.min(1));
        let first_round = role != Role::Fighting;
        Fighter { charging, drill, faces_leader, attacks, parries, first_round, ..fighter }
    }
}

impl OddsCache {
    pub(crate) fn drilled(&self, order: Option<Drill>, reaction: Option<Drill>) -> Drilled {
        let among = |known: &[Melee], drill: Option<Drill>| {
            let melee = drill.map(|drill| drill.effects.melee).unwrap_or_default();
            known.iter().position(|it| *it == melee).unwrap_or(0) as u8
        };
        Drilled([among(&self.roles.0[0], order), among(&self.roles.0[1], reaction)])
    }

    /// Against one of the target's rank and file.
    #[inline]
    pub(crate) fn blows(&self, entry: &Entry, kind: u8, target: &Entry, role: Role) -> f32 {
        let position = usize::from(kind) * self.roles.count() + self.roles.position(role);
        *self.matchup(entry, target).blows[position].get_or_init(|| {
            let sheets = [(entry, role, target), (target, role.reversed(), entry)].map(
                |(own, role, other)| {
                    let conditions = role.conditions() | Quarry::of(&other.sheet).conditions();
                    own.sheet.in_force(&self.rules.special_rules, &InForce::NOTHING.and(conditions))
                },
            );
            let ready = |side: usize, model: usize| {
                armed(&self.rules, &sheets[side], model, sheets[side].models[model].stats)
            };
            let (own, blow, arm) = ready(0, entry.kinds[usize::from(kind)]);
            let rival = ready(1, target.kind_of.len() - 1).0;
            let pair = Pair([
                self.roles.cast(role, own, target.kind_of.len() == 1),
                self.roles.cast(role.reversed(), rival, false),
            ]);
            let hits =
                exchange(&self.rules, &pair, &throws(&pair)).mean(|hits| hits[0].into()) as f32;
            let one_model = target.points / target.kind_of.len() as f32;
            (hits
                * self.harm(
                    blow.with(pair.0[0].drill.wounding),
                    Attack::Blow,
                    arm,
                    pair.0[1].drill.save,
                    target,
                ))
            .min(one_model * 0.9)
        })
    }
}
