//! A Combat: who is locked in it, and where its round stands.

use std::collections::BTreeMap;

use derive_more::Display;
use serde::{Deserialize, Serialize};

use super::{Change, GroupId, UnitId, unit::PlayerTurn};
use crate::attack::{Contest, Facing, Health, Pace, Part, Side, Stance};

/// Combats are numbered as they begin, from 1.
#[derive(
    Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
#[display("Combat {_0}")]
pub struct CombatId(pub u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Combat {
    pub(crate) id: CombatId,
    pub(crate) sides: [Vec<UnitId>; 2],
    /// Who has charged since the last round, once for each unit charged.
    pub(super) chargers: Vec<UnitId>,
    /// Those whom they have charged.
    charged: Vec<UnitId>,
    /// The chargers whom cover does not hinder.
    unhindered: Vec<UnitId>,
    /// Those who have been in it since an earlier round.
    locked_before: Vec<UnitId>,
    /// The weapons that players have chosen: a spare by its position, or else the usual one.
    pub(super) weapons: BTreeMap<GroupId, Option<u8>>,
    /// How many rounds have begun.
    pub(crate) rounds: u16,
    fought: Option<PlayerTurn>,
    pub(crate) champions: Option<Champions>,
    /// Whether each side has tried a Glorious Intervention.
    pub(crate) intervened: [bool; 2],
    pub(super) round: Round,
}

/// Two characters, and the terms on which they fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Champions {
    pub contest: Contest,
    pub of: [GroupId; 2],
}

/// What holds for one round only.
#[derive(Clone, Debug, Default)]
pub(super) struct Round {
    pub(super) under_way: bool,
    /// Everyone who was alive when it began.
    pub(super) opening: Vec<(GroupId, Health)>,
    through_cover: bool,
    pub(super) by_app: bool,
    /// How many of each group are near enough to strike, where that has been measured.
    pub(super) in_reach: Vec<(GroupId, u16)>,
    pub(super) paces: BTreeMap<UnitId, Pace>,
    pub(super) facings: BTreeMap<UnitId, Facing>,
    /// The wounds that the hits on each group of vehicles count as.
    battered: BTreeMap<GroupId, u32>,
    pub(super) refused: Option<GroupId>,
    /// The gates of each unit's rules that are open.
    pub(super) applied: BTreeMap<UnitId, Vec<String>>,
    /// Those who have struck, and have since been afflicted.
    pub(super) struck: Vec<GroupId>,
    /// Get 'im Boss rerolls spent.
    pub(super) cheered: [u8; 2],
    /// The units that have failed their checks.
    pub(super) broken: Vec<UnitId>,
    /// Whether a unit has got away.
    pub(super) escaped: bool,
}

impl Combat {
    pub(super) fn new(id: CombatId) -> Self {
        Self { id, ..Self::default() }
    }

    pub(crate) fn units(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.sides.iter().flatten().copied()
    }

    pub(crate) fn side_of(&self, unit: UnitId) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.sides[*side].contains(&unit))
    }

    pub(crate) fn contest(&self) -> Option<Contest> {
        self.champions.map(|champions| champions.contest)
    }

    /// Whether it has Champions who fight by the Brink Method.
    pub(super) fn is_brinks(&self) -> bool {
        self.contest().is_some_and(|contest| contest != Contest::Rulebook)
    }

    pub(super) fn is_champion(&self, group: GroupId) -> bool {
        self.champions.is_some_and(|champions| champions.of.contains(&group))
    }

    /// Whether a group of a side strikes and can be struck, as against looking on.
    pub(super) fn fights(&self, side: Side, group: GroupId) -> bool {
        self.fronts().iter().any(|parts| parts[side].holds(self.is_champion(group)))
    }

    pub(super) fn fronts(&self) -> &'static [[Part; 2]] {
        Contest::fronts(self.contest())
    }

    /// Whether it has yet to be fought in this turn's Assault phase.
    pub(super) fn is_due(&self, turn: PlayerTurn) -> bool {
        !self.round.under_way && self.fought != Some(turn)
    }

    pub(super) fn may_be_joined(&self, turn: PlayerTurn) -> bool {
        self.is_due(turn) && self.contest().is_none_or(Contest::is_open)
    }

    pub(crate) fn stance(&self, unit: UnitId) -> Stance {
        let charges = self.chargers.iter().filter(|charger| **charger == unit).count();
        let mut hindered =
            self.chargers.iter().filter(|charger| !self.unhindered.contains(charger));
        let covered = match charges {
            0 => {
                !self.was_locked(unit)
                    && hindered.any(|other| self.side_of(*other) != self.side_of(unit))
            }
            _ => hindered.any(|charger| *charger == unit),
        };
        Stance {
            charged: charges > 0,
            disordered: charges > 1,
            through_cover: self.round.through_cover && covered,
            was_charged: self.charged.contains(&unit) && !self.was_locked(unit),
            is_fresh: !self.was_locked(unit),
            ..Stance::default()
        }
    }

    /// Whether a unit was locked in it before this turn's charges.
    pub(super) fn was_locked(&self, unit: UnitId) -> bool {
        self.locked_before.contains(&unit)
    }

    /// What the hits on some vehicles count as in this round, if any have been counted.
    pub(super) fn battered(&self, group: GroupId) -> Option<u32> {
        self.round.battered.get(&group).copied()
    }

    /// Takes in all who are in another Combat, which has no Champions.
    pub(super) fn absorb(&mut self, other: &Self, flipped: bool) {
        for side in Side::BOTH {
            let from = if flipped { side.other() } else { side };
            self.sides[side].extend(&other.sides[from]);
            self.intervened[side] |= other.intervened[from];
        }
        self.chargers.extend(&other.chargers);
        self.charged.extend(&other.charged);
        self.unhindered.extend(&other.unhindered);
        self.locked_before.extend(&other.locked_before);
        self.weapons.extend(&other.weapons);
        self.rounds = self.rounds.max(other.rounds);
    }

    pub(super) fn apply(&mut self, change: &Change) {
        match *change {
            Change::Charged { side, charger, target } => {
                for (side, unit) in [(side, charger), (side.other(), target)] {
                    if self.side_of(unit).is_none() {
                        self.sides[side].push(unit);
                    }
                }
                self.chargers.push(charger);
                self.charged.push(target);
            }
            Change::RoundBegan { turn, ref opening } => {
                (self.rounds, self.fought) = (self.rounds.saturating_add(1), Some(turn));
                self.round =
                    Round { under_way: true, opening: opening.clone(), ..Round::default() };
            }
            Change::Champions(champions) => self.champions = champions,
            Change::Intervened(side) => self.intervened[side] = true,
            Change::ThroughCover => self.round.through_cover = true,
            Change::InReach(ref groups) => self.round.in_reach.clone_from(groups),
            Change::ByApp => self.round.by_app = true,
            Change::Paced(unit, pace) => _ = self.round.paces.insert(unit, pace),
            Change::Faced(unit, facing) => _ = self.round.facings.insert(unit, facing),
            Change::Unhindered(unit) => self.unhindered.push(unit),
            Change::Wields(group, spare) => _ = self.weapons.insert(group, spare),
            Change::Refused(group) => self.round.refused = Some(group),
            Change::Battered(group, wounds) => _ = self.round.battered.insert(group, wounds),
            Change::Cheered(spent) => self.round.cheered = spent,
            Change::Applied(unit, ref words) => _ = self.round.applied.insert(unit, words.clone()),
            Change::HasStruck(group) => self.round.struck.push(group),
            Change::Broke(unit) => self.round.broken.push(unit),
            Change::Left { unit, escaped } => {
                self.sides.iter_mut().for_each(|units| units.retain(|other| *other != unit));
                self.chargers.retain(|other| *other != unit);
                self.locked_before.retain(|other| *other != unit);
                self.round.escaped |= escaped;
            }
            Change::RoundEnded => {
                self.chargers.clear();
                self.charged.clear();
                self.unhindered.clear();
                self.locked_before = self.units().collect();
                self.round = Round::default();
            }
        }
    }
}

impl CombatId {
    pub(crate) fn change(self, change: Change) -> crate::Fact {
        super::Fact::Combat(self, change).into()
    }
}
