//! What fighting concludes, and the state that is a fold of it.

use dice::Seat;
use effects::SpecialRules;
use engine::Settings;
use field::{Units, Whereabouts};
use serde::{Deserialize, Serialize};

use super::{
    Champions, Combat, CombatId, Event, GroupId, Gun, Spirit, Status, TurnPhase, UnitId, Until,
    sheet::{Firearm, Group, Sheet},
    unit::{Condition, Footing, PlayerTurn, Unit},
};
use crate::{
    attack::{Charts, Crippled, Facing, Health, Pace, Side, Stats},
    battle::{Battle, Bombarded, Measures},
};

#[derive(Clone, Debug, Default)]
pub struct Fighting {
    pub(super) units: Units<Unit>,
    /// Those that have not ended.
    combats: Vec<Combat>,
    begun: u32,
    /// Who held the field when the last Combat ended.
    pub(super) victor: Option<Seat>,
    /// The latest phase to begin. A turn that has none is in its Movement phase.
    pub(super) phase: Option<(PlayerTurn, TurnPhase)>,
    /// How many shots and runs of tests are under way.
    resolving: u8,
    pub(super) bombarded: Vec<Bombarded>,
    pub(super) measures: Measures,
    pub(super) board: super::screen::Board,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// What happened and why, for the log. The facts that change the state are not told.
    Happened(Event),
    /// A line of the log in a game that began in format 1, which stored sentences. No rule makes one.
    Noted {
        text: String,
        rule: Option<String>,
    },
    Screen(super::screen::Fact),
    Enlisted(Box<Sheet<String>>),
    Armed(UnitId, Firearm<String>),
    /// Some models or a gun now have this stat line.
    Stats(GroupId, String),
    GunStats(Gun, String),
    /// Whatever had a reminder of this name has the rule with this word in its place.
    Learnt {
        named: String,
        word: String,
    },
    /// A character joins a unit, or leaves one.
    Attached(UnitId, Option<UnitId>),
    /// A unit boards a transport, or gets out of one.
    Carried(UnitId, Option<UnitId>),
    Health(GroupId, Health),
    Crippled(UnitId, Crippled),
    UnderFire(UnitId, Option<(PlayerTurn, u32)>),
    Footing(UnitId, Footing),
    StatusBegan {
        unit: UnitId,
        status: Status,
        turn: PlayerTurn,
    },
    StatusEnded(UnitId, Status),
    /// The weapon that a vehicle lost was the gun at this position, or no gun.
    GunLost(UnitId, Option<usize>),
    /// So many of a gun that fires once have fired.
    GunsSpent(Gun, u16),
    /// How the card stood for a shot by the first unit at the second.
    Measured([UnitId; 2], Settings),
    PhaseBegan(PlayerTurn, TurnPhase),
    /// A shot or a run of tests begins, which the phase and the turn wait for.
    ResolvingBegan,
    ResolvingEnded,
    /// A state of morale begins, unless it is there already for longer. With no end, it ceases.
    Spirit {
        groups: Vec<GroupId>,
        spirit: Spirit,
        until: Option<Until>,
    },
    CombatBegan,
    Combat(CombatId, Change),
    /// One Combat becomes part of another. If it is `flipped`, its attackers join the other's defenders.
    CombatsMerged {
        into: CombatId,
        from: CombatId,
        flipped: bool,
    },
    CombatEnded {
        combat: CombatId,
        victor: Option<Seat>,
    },
}

/// Something that happens within a Combat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Charged {
        side: Side,
        charger: UnitId,
        target: UnitId,
    },
    RoundBegan {
        turn: PlayerTurn,
        opening: Vec<(GroupId, Health)>,
    },
    Champions(Option<Champions>),
    Intervened(Side),
    ThroughCover,
    /// On screen, how many of each group are near enough to strike in this round.
    InReach(Vec<(GroupId, u16)>),
    /// The app rolls this round's blows.
    ByApp,
    /// This unit's charge is not hindered by any cover that it went through.
    Unhindered(UnitId),
    Paced(UnitId, Pace),
    /// Blows against this vehicle fall on this side.
    Faced(UnitId, Facing),
    /// A group strikes with the spare weapon at this position, or with its usual one.
    Wields(GroupId, Option<u8>),
    /// This character sits out the round, his side having refused a challenge (6E-6).
    Refused(GroupId),
    /// The hits on these vehicles in this round now count as so many wounds.
    Battered(GroupId, u32),
    /// Each side has now spent so many Get 'im Boss rerolls in this round.
    Cheered([u8; 2]),
    /// The gates of a unit's rules that are open in this round, by their words in a stat line.
    Applied(UnitId, Vec<String>),
    /// These models have had their blows, whatever now becomes of their Initiative.
    HasStruck(GroupId),
    Broke(UnitId),
    Left {
        unit: UnitId,
        escaped: bool,
    },
    RoundEnded,
}

impl Fighting {
    pub(crate) fn combats(&self) -> impl Iterator<Item = &Combat> {
        self.combats.iter()
    }

    pub(crate) fn combat(&self, id: CombatId) -> Option<&Combat> {
        self.combats().find(|combat| combat.id == id)
    }

    /// The Combat that a unit is locked in.
    pub(super) fn combat_of(&self, unit: UnitId) -> Option<&Combat> {
        self.combats().find(|combat| combat.side_of(unit).is_some())
    }

    /// The rules of every unit and gun that are left to the players.
    pub(crate) fn reminders(&self) -> impl Iterator<Item = &army::Reminder> {
        self.units.iter().flat_map(|unit| {
            unit.reminders.iter().chain(unit.guns.iter().flat_map(|gun| &gun.reminders))
        })
    }

    /// Keeps every stat line as it is written, when the special rules that it is read with change.
    pub(crate) fn reread(&mut self, old: &SpecialRules, new: &SpecialRules) {
        for stats in self.units.iter_mut().flat_map(Unit::all_stats) {
            *stats = Stats::read(new, &stats.line(old)).unwrap_or_default();
        }
    }

    pub(super) fn is_resolving(&self) -> bool {
        self.resolving > 0
    }

    /// Whether a shot, a run of tests or a round of a Combat is under way.
    pub(super) fn is_busy(&self) -> bool {
        self.is_resolving() || self.combats().any(|combat| combat.round.under_way)
    }

    pub(super) fn next_combat(&self) -> CombatId {
        CombatId(self.begun.saturating_add(1))
    }

    pub fn apply(&mut self, fact: &Fact, battle: &Battle) {
        let Some(charts) = Charts::of(battle.terms.edition, &battle.terms.house) else { return };
        let read = |line: String| Stats::read(charts.special_rules(), &line).unwrap_or_default();
        match *fact {
            Fact::Happened(ref event) if battle.terms.screen => self.board.follow(event),
            Fact::Happened(_) | Fact::Noted { .. } => {}
            Fact::Screen(ref fact) => self.apply_on_screen(fact, battle, charts),
            Fact::Enlisted(ref sheet) => {
                let (id, side) = (self.units.next_id(), battle.side(sheet.seat));
                self.units.enlist(Unit::new(id, side, sheet.clone().map(read)));
            }
            Fact::Armed(unit, ref gun) => self.change(unit, |unit| unit.arm(gun.clone().map(read))),
            Fact::Stats(id, ref line) => {
                let health = self.group(id).health;
                self.change_group(id, |group| group.stats = read(line.clone()));
                self.change(id.0, |unit| unit.set_health(id.1.into(), health));
            }
            Fact::GunStats(Gun(unit, position), ref line) => self.change(unit, |unit| {
                if let Some(gun) = unit.guns.get_mut(position) {
                    gun.stats = read(line.clone());
                }
            }),
            Fact::Learnt { ref named, ref word } => {
                let rules = read(word.clone()).rules;
                self.units.iter_mut().for_each(|unit| unit.learn(named, rules));
            }
            Fact::Attached(unit, host) => self.change(unit, |unit| unit.joined = host),
            Fact::Carried(unit, by) => self.change(unit, |unit| {
                unit.whereabouts = by.map_or(Whereabouts::OnTable, Whereabouts::Aboard);
            }),
            Fact::Health(GroupId(unit, group), health) => {
                self.change(unit, |unit| unit.set_health(group.into(), health));
                self.bury(unit);
            }
            Fact::Crippled(unit, crippled) => {
                self.change_condition(unit, |now| {
                    now.crippled = crippled;
                    now.guns_lost.truncate(crippled.weapons_lost.into());
                });
            }
            Fact::StatusBegan { unit, status, turn } => self.change_condition(unit, |now| {
                now.statuses
                    .end(|held, since| held == status || (since != turn && !held.is_lasting()));
                now.statuses.begin(status, turn);
            }),
            Fact::StatusEnded(unit, status) => {
                self.change_condition(unit, |now| now.statuses.end(|held, _| held == status));
            }
            Fact::GunLost(unit, gun) => self.change_condition(unit, |now| now.guns_lost.push(gun)),
            Fact::GunsSpent(Gun(unit, gun), count) => {
                self.change_condition(unit, |now| now.guns_spent.push((gun, count)));
            }
            Fact::Measured(units, ref settings) => self.measures.note(units, settings),
            Fact::PhaseBegan(turn, phase) => self.phase = Some((turn, phase)),
            Fact::ResolvingBegan => self.resolving = self.resolving.saturating_add(1),
            Fact::ResolvingEnded => self.resolving = self.resolving.saturating_sub(1),
            Fact::UnderFire(unit, since) => {
                self.change_condition(unit, |now| now.under_fire = since);
            }
            Fact::Footing(unit, footing) => {
                self.change_condition(unit, |now| now.footing = footing);
            }
            Fact::Spirit { ref groups, spirit, until } => {
                for &group in groups {
                    self.change_group(group, |group| {
                        group.spirits[spirit as usize] = until.and(until.max(group.until(spirit)));
                    });
                }
            }
            Fact::CombatBegan => {
                self.combats.push(Combat::new(self.next_combat()));
                self.begun = self.next_combat().0;
            }
            Fact::Combat(id, ref change) => {
                self.combats.iter_mut().filter(|c| c.id == id).for_each(|c| c.apply(change));
            }
            Fact::CombatsMerged { into, from, flipped } => {
                let Some(other) = self.combats.extract_if(.., |it| it.id == from).next() else {
                    return;
                };
                self.combats
                    .iter_mut()
                    .filter(|it| it.id == into)
                    .for_each(|it| it.absorb(&other, flipped));
                let groups = self.units.iter_mut().flat_map(|unit| &mut unit.groups);
                let ends = groups.flat_map(|group| &mut group.spirits).flatten();
                ends.filter(|until| **until == Until::CombatEnds(from))
                    .for_each(|until| *until = Until::CombatEnds(into));
            }
            Fact::CombatEnded { combat, victor } => {
                self.combats.retain(|other| other.id != combat);
                self.victor = victor;
                let groups = self.units.iter_mut().flat_map(|unit| &mut unit.groups);
                for until in groups.flat_map(|group| &mut group.spirits) {
                    until.take_if(|until| *until == Until::CombatEnds(combat));
                }
            }
        }
    }

    pub(super) fn change(&mut self, unit: UnitId, change: impl FnOnce(&mut Unit)) {
        self.units.unit_mut(unit).map(change);
        self.units.regroup();
    }

    fn change_condition(&mut self, unit: UnitId, change: impl FnOnce(&mut Condition)) {
        if let Some(unit) = self.units.unit_mut(unit) {
            change(&mut unit.condition);
        }
    }

    fn change_group(&mut self, GroupId(unit, position): GroupId, change: impl FnOnce(&mut Group)) {
        let unit = self.units.unit_mut(unit);
        unit.and_then(|it| it.groups.get_mut(usize::from(position))).map(change);
    }
}
