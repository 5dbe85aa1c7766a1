//! Shooting and Combats in 4th and 6th edition. On [`screen`], the board answers for the players.
//!
//! At the table all of it is optional. An attack or a round of a Combat is an action that opens a lane of its
//! own, and a Combat that awaits its next round holds no prompt. A phase or a turn ends only when
//! what was begun in it is finished and the tests that it calls for are taken. The dice are those of
//! [`crate::attack`]. There everything kept here is public: a unit is taken only from the part of a card
//! that anyone may see.

mod aftermath;
mod aim;
mod bombardment;
mod brief;
mod caught;
mod challenge;
mod charge;
mod coverage;
mod declare;
mod describe;
mod event;
mod facts;
mod fates;
mod firing;
mod hands;
mod in_force;
mod learn;
mod listed;
mod loadout;
mod locked;
mod losses;
mod morale;
mod named;
mod night;
mod objection;
mod one_combat;
mod phases;
mod pursuit;
mod recovery;
mod reminders;
mod result;
mod round;

mod round_card;
pub mod screen;
mod sheet;
mod shooting;
mod shot_card;
mod spirits;
mod stat_lines;
mod status;
mod strike;
mod tell;
mod transport;
mod unit;
mod update;
mod weapons;
mod wield;

pub use challenge::Matter;
pub use coverage::Coverage;
use declare::never_mind;
pub use declare::{Intent, Pick};
use dice::Seat;
use engine::{Settings, Table};
pub use event::Event;
pub use facts::{Change, Fact, Fighting};
pub use field::{Gun, UnitId};
pub(crate) use learn::Need;
pub(crate) use locked::Combat;
pub use locked::{Champions, CombatId};
use named::Named;
pub use night::Darkness;
pub use phases::TurnPhase;
pub use round::Phase;
use serde::{Deserialize, Serialize};
pub use sheet::GroupId;
pub use shooting::Orders;
pub use shot_card::Results;
pub use spirits::{Spirit, Until};
pub use stat_lines::StatLines;
pub use status::Status;

use crate::{
    Outcome, Parts, Played,
    attack::{Charts, Check, Stats},
    battle::Battle,
    sixth::Sixth,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// An action: a player picks one of their units for something.
    Choose(Seat, Intent),
    /// They pick its target.
    Oppose(Seat, Intent, Pick),
    /// Takes units from their cards, or asks what they are.
    Enlist(Intent, Vec<Pick>),
    /// The same, for a unit that does nothing yet.
    Track(Pick),
    /// Starts a shot or a charge by the first unit at the second, unless the rules forbid it.
    Declare(Intent, [UnitId; 2]),
    /// A unit tries to see its target at night, in 4th edition.
    Sighting {
        firer: UnitId,
        target: UnitId,
    },
    Aim {
        firer: UnitId,
        target: UnitId,
    },
    /// A unit's owner describes a weapon.
    Arm(UnitId),
    Fire(Orders),
    /// In quick play, a shot's card with other settings.
    Card {
        firer: UnitId,
        target: UnitId,
        settings: Settings,
    },
    /// The players have rolled a shot for themselves.
    Fired(Orders, Results),
    /// A shot's blasts or templates have caught another unit, which its firer names.
    Stray(Orders),
    /// The card for that unit.
    Caught(Orders, Settings),
    /// The players enter a unit's losses.
    Casualties(UnitId),
    /// What shooting leads to, for a unit that had so many models.
    UnderFire {
        unit: UnitId,
        had: u32,
    },
    Pinning(UnitId),
    /// An action: a vehicle tries to get moving again.
    Repair(UnitId),
    /// An action: a player takes the test that a unit owes.
    Rally(UnitId),
    /// A unit takes the test that it owes.
    Test(UnitId),
    Morale(UnitId, Check),
    Regroup(UnitId),
    /// A unit's owner says what else has become of it.
    Update(UnitId),
    Join {
        character: UnitId,
        unit: UnitId,
    },
    Board {
        unit: UnitId,
        transport: UnitId,
    },
    /// A transport has been destroyed, and the players say how.
    Wrecked(UnitId),
    /// A unit that was in a transport suffers what its end does.
    Ordeal {
        unit: Pick,
        vehicle: UnitId,
        end: Option<crate::house::Damage>,
    },
    /// They are pinned with no test.
    Entangle(UnitId),
    Charge {
        charger: UnitId,
        target: UnitId,
    },
    /// A unit that is falling back has been charged.
    Cornered {
        charger: UnitId,
        target: UnitId,
    },
    Round(CombatId, Phase),
    /// An action: the player whose turn it is names another phase.
    ChangePhase(Seat),
    /// Moves on to a phase, or with none, ends the turn.
    Advance(Option<TurnPhase>),
    /// The end of a shot or a run of tests.
    Resolved,
    /// Starts to track the units that a barrage has hit.
    TrackBombarded,
    /// A unit takes what the barrage did to it.
    Bombarded(UnitId),
    /// Draws the consequences of the dead, for cards, Warlords and Combats.
    #[serde(rename = "toll")]
    CountDead,
    /// The start of a game that is one Combat.
    OneCombat,
    /// Before each round of such a game.
    Interlude,
    /// What only a battle on screen has.
    Screen(screen::Step),
}

/// A game's fighting, with all that its rules need to read.
#[derive(Clone, Copy)]
pub struct Umpire<'a> {
    pub(crate) battle: &'a Battle,
    pub(crate) state: &'a Fighting,
    pub(crate) sixth: &'a Sixth,
    pub(crate) charts: Charts<'a>,
    parts: &'a Parts,
    /// The firer and the target of a shot on screen, for rules that depend on the enemy.
    pair: Option<[UnitId; 2]>,
}

impl<'a> Umpire<'a> {
    /// There is none in an edition with attacks of its own.
    pub fn new(battle: &'a Battle, parts: &'a Parts) -> Option<Self> {
        let charts = Charts::of(battle.terms.edition, &battle.terms.house)?;
        Some(Self {
            battle,
            state: &parts.fighting,
            sixth: &parts.sixth,
            charts,
            parts,
            pair: None,
        })
    }

    /// Runs a step, once any numbers that it needs and nobody has given have been asked for.
    pub fn run<T: Table>(self, step: &Step, table: &mut T) -> Played<T> {
        match self.learn(&self.wanted_for(step), table) {
            Ok(None) => self.run_informed(step, table),
            Ok(Some(learnt)) => Ok(learnt.then(step.clone())),
            Err(wait) => self.skip(step, table).ok_or(wait),
        }
    }

    fn run_informed<T: Table>(self, step: &Step, table: &mut T) -> Played<T> {
        match *step {
            Step::Choose(seat, intent) => self.choose(seat, intent, table),
            Step::Oppose(seat, intent, own) => self.oppose(seat, intent, own, table),
            Step::Enlist(intent, ref picks) => self.enlist(intent, picks, table),
            Step::Track(pick) => Ok(self.track(&[pick], false, table)?.1),
            Step::Declare(intent, units) => self.declare(intent, units, table),
            Step::Aim { firer, target } | Step::Card { firer, target, .. } => {
                let settings = match step {
                    Step::Card { settings, .. } => settings.clone(),
                    _ => self.state.measures.recall([firer, target]),
                };
                self.aim(firer, target, &settings, table).or_else(|wait| {
                    let skipped =
                        (!self.battle.terms.quick).then(|| self.skip(step, table)).flatten();
                    skipped.or_else(|| never_mind(self.owner(firer), table)).ok_or(wait)
                })
            }
            Step::Fired(ref orders, ref results) => self.fired(orders, results, table),
            Step::Stray(ref orders) => self.stray(orders, table),
            Step::Caught(ref orders, ref settings) => self.caught(orders, settings, table),
            Step::Sighting { firer, target } => {
                self.sighting(firer, target, Step::Aim { firer, target }, table)
            }
            Step::Repair(unit) => self.repair(unit, table),
            Step::Arm(unit) => self.arm(unit, table),
            Step::Fire(ref orders) if orders.by_app => self.fire(orders, table),
            Step::Fire(ref orders) => {
                self.skip(step, table).map_or_else(|| self.fire(orders, table), Ok)
            }
            Step::Casualties(unit) => self.casualties(unit, table),
            Step::UnderFire { unit, had } => Ok(self.under_fire(unit, had)),
            Step::Pinning(unit) => self.pinning(unit, table),
            Step::Rally(unit) => self.rally(unit, table),
            Step::Test(unit) => Ok(self.test(unit)),
            Step::Morale(unit, check) => self.morale(unit, check, table),
            Step::Regroup(unit) => self.regroup(unit, table),
            Step::Update(unit) => self.update(unit, table),
            Step::Join { character, unit } => Ok(self.join(character, unit)),
            Step::Board { unit, transport } => Ok(self.board(unit, transport)),
            Step::Wrecked(vehicle) => self.wrecked(vehicle, table),
            Step::Ordeal { unit, vehicle, end } => self.ordeal(unit, vehicle, end, table),
            Step::Entangle(unit) => Ok(Outcome::nothing()
                .and_all(if self.state.models(unit) > 0 { self.pin(unit) } else { Vec::new() })),
            Step::Charge { charger, target } => self.charge(charger, target, table),
            Step::Cornered { charger, target } => self.cornered(charger, target, table),
            Step::ChangePhase(seat) => self.change_phase(seat, table),
            Step::Advance(to) => self.advance(to, table),
            Step::Resolved => Ok(Outcome::of(Fact::ResolvingEnded)),
            Step::TrackBombarded => Ok(self.track_bombarded()),
            Step::Bombarded(unit) => Ok(self.suffer_bombardment(unit)),
            Step::Round(combat, ref phase) => match self.state.combat(combat) {
                Some(combat) => self.round(combat, phase, table),
                None => Ok(Outcome::nothing()),
            },
            Step::CountDead => Ok(self.count_dead()),
            Step::OneCombat => Ok(self.one_combat()),
            Step::Interlude => self.interlude(table),
            Step::Screen(_) => Ok(Outcome::nothing()),
        }
    }

    fn is_on_screen(self) -> bool {
        self.battle.terms.screen
    }

    pub fn actions(self, seat: Seat) -> Vec<Step> {
        let (battle, state) = (self.battle, self.state);
        if !battle.turns.is_fighting() || !battle.takes_turns(seat) {
            return Vec::new();
        }
        let own = |unit: &UnitId| state.unit(*unit).owner() == seat;
        let combats = || state.combats().filter(|combat| combat.units().any(|unit| own(&unit)));
        let mut actions = Vec::new();
        if !battle.terms.one_combat && !state.is_resolving() {
            let active = battle.turns.active == Some(seat);
            let due = combats().filter(|combat| self.is_due(combat));
            actions.extend(due.map(|combat| Step::Round(combat.id, Phase::Call(seat))));
            let owing = state.unit_ids().filter(own).filter(|unit| self.owes_a_test(*unit));
            actions.extend(owing.map(Step::Rally));
            actions.push(Step::Choose(seat, Intent::Shoot));
            let stuck =
                state.unit_ids().filter(own).filter(|unit| self.repairs_on(*unit).is_some());
            actions.extend(stuck.map(Step::Repair));
            actions.extend(active.then_some(Step::Choose(seat, Intent::Charge)));
            actions.extend(active.then_some(Step::ChangePhase(seat)));
        }
        let unknown = combats().filter(|combat| !self.unknown_in(combat).is_empty());
        actions.extend(unknown.map(|combat| Step::Round(combat.id, Phase::OfferNumbers(seat))));
        actions.extend([Intent::Suffer, Intent::Update].map(|intent| Step::Choose(seat, intent)));
        actions
    }

    /// Some stats as a game stores them.
    fn line(self, stats: Stats) -> String {
        stats.line(self.charts.special_rules())
    }

    /// "Ann's Pikes".
    pub(crate) fn name(self, unit: UnitId) -> String {
        let unit = self.state.unit(unit);
        format!("{}'s {}", self.battle.name(unit.owner()), unit.name)
    }

    /// "Ann's Sergeant".
    pub(crate) fn name_of(self, group: GroupId) -> String {
        format!("{}'s {}", self.battle.name(self.seat_of(group)), self.state.group(group).name)
    }

    fn owner(self, unit: UnitId) -> Seat {
        self.state.unit(unit).owner()
    }

    pub(crate) fn seat_of(self, group: GroupId) -> Seat {
        self.owner(group.0)
    }

    /// FB-13: a Combat is fought once in each turn of a player who is in it.
    fn is_due(self, combat: &Combat) -> bool {
        combat.is_due(self.turn()) && combat.units().any(|unit| self.is_own_turn(unit))
    }

    fn turn(self) -> unit::PlayerTurn {
        unit::PlayerTurn(self.battle.turns.round, self.battle.turns.active)
    }
}
