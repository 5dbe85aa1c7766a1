//! A round of a Combat, as far as its blows.

use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Settings, Table};
use serde::{Deserialize, Serialize};

use super::{
    Change, Combat, CombatId, Event, GroupId, Matter, Step, TurnPhase, Umpire, UnitId,
    event::{Basis, Cause},
    sheet::Group,
};
use crate::{
    Outcome, Played,
    attack::{Ability, Check, Health, Lot, Side},
    words,
};

/// A point in a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// An action: a player calls for this turn's round.
    Call(Seat),
    /// An action: a player asks that the fighters' numbers be given now, so that advice can be.
    OfferNumbers(Seat),
    Numbers,
    /// The round begins, unless it has been called for twice.
    Begin,
    Open,
    Challenge(Matter),
    /// The players say whether the app is to work out the blows.
    Blows,
    /// The rules that wait on the players' word or on a test are settled.
    Rules,
    /// In quick play, the card with every Initiative step.
    Card(Settings),
    /// The next Initiative step at or below this one.
    Strike(u8),
    /// The players say what the round's wounds were.
    Enter,
    Result,
    Check {
        unit: UnitId,
        check: Check,
        /// What it is taken on, and why. Format 1 did not store them.
        grounds: Option<(Basis, Lot)>,
        /// Whether it is Demoralized afterwards, pass or fail (CH-11).
        demoralizes: bool,
    },
    /// A unit that lost and will not run takes wounds for it (4E-11).
    NoRetreat(UnitId),
    /// Those who broke run, with those who must without a check.
    Pursuit {
        routed: Vec<UnitId>,
    },
    /// The round ends. A unit that won a Duel consolidates with a will.
    Settle {
        elated: Option<UnitId>,
    },
}

/// How the blows of a round are settled.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Dice,
    DiceThroughCover,
    Entered,
}

/// A unit, with what is left of each of its groups, and what the hits on each count as.
type Entered = (UnitId, (Vec<(GroupId, Health)>, Vec<Option<(Health, u32)>>));

impl Combat {
    pub(crate) fn step(&self, phase: Phase) -> Step {
        Step::Round(self.id, phase)
    }
}

impl<'a> Umpire<'a> {
    pub(super) fn round<T: Table>(
        self,
        combat: &Combat,
        phase: &Phase,
        table: &mut T,
    ) -> Played<T> {
        match *phase {
            Phase::Call(seat) => {
                let label = format!("Fight: {}", self.title(&combat.sides));
                let ask = Ask::seat(seat, format!("fight-{}", combat.id.0), &label).prominent();
                table.ask(
                    ask.help("Enter every charge into it first.").with(Input::confirm(label)),
                )?;
                Ok(Outcome::nothing()
                    .then(Step::Advance(Some(TurnPhase::Assault)))
                    .then(combat.step(Phase::Begin)))
            }
            Phase::Begin if combat.is_due(self.turn()) => Ok(self.begin(combat)),
            Phase::OfferNumbers(seat) => {
                let text = format!("Give the numbers for {}", combat.id);
                let ask = Ask::seat(seat, format!("numbers-{}", combat.id.0), text)
                    .help("Advice needs them.");
                table.ask(ask.with(Input::confirm("Give the numbers")))?;
                Ok(Outcome::nothing().then(combat.step(Phase::Numbers)))
            }
            Phase::Begin | Phase::Numbers => Ok(Outcome::nothing()),
            Phase::Open => {
                let phases =
                    self.matters(combat).into_iter().map(Phase::Challenge).chain([Phase::Blows]);
                Ok(Outcome::nothing().then_all(phases.map(|phase| combat.step(phase))))
            }
            Phase::Challenge(matter) => self.challenge(combat, matter, table),
            Phase::Blows if self.is_on_screen() => Ok(self.measure_round(combat)),
            Phase::Blows => self.blows(combat, table),
            Phase::Rules => self.apply_rules(combat, table),
            Phase::Card(ref settings) => self.round_card(combat, settings, table),
            Phase::Strike(from) => self.strike(combat, from, table),
            Phase::Enter => self.enter(combat, table),
            Phase::Result => self.result(combat, table),
            Phase::Check { unit, check, grounds, demoralizes } => {
                self.check(combat, unit, check, grounds, demoralizes, table)
            }
            Phase::NoRetreat(unit) => self.no_retreat(combat, unit, table),
            Phase::Pursuit { ref routed } => self.pursuit(combat, routed, table),
            Phase::Settle { elated } => self.settle(combat, elated, table),
        }
    }

    /// "Pikes against Raiders".
    pub(super) fn title(self, sides: &[Vec<UnitId>; 2]) -> String {
        let names =
            |side: Side| words::list(sides[side].iter().map(|unit| &self.state.unit(*unit).name));
        format!("{} against {}", names(Side::Attackers), names(Side::Defenders))
    }

    pub(super) fn begin(self, combat: &Combat) -> Outcome {
        let living = self.living_in(combat);
        let opening = living.map(|group| (group, self.state.group(group).health)).collect();
        let round = combat.rounds.saturating_add(1);
        Outcome::of(combat.id.change(Change::RoundBegan { turn: self.turn(), opening }))
            .and(Event::RoundBegan { combat: combat.id, round, sides: combat.sides.clone() })
            .then(combat.step(Phase::Open))
    }

    /// What players are told as the blows of a round begin.
    pub(super) fn about_the_round(self, combat: &Combat, key: &str) -> Ask {
        let rerolls = Side::BOTH.into_iter().filter_map(|side| {
            let (champion, count) = (combat.champions?.of[side], self.boss_rerolls(combat, side));
            let (champion, rerolls) = (self.name_of(champion), words::count(count, "reroll"));
            (count > 0).then(|| format!("Get 'im Boss gives {champion} {rerolls}."))
        });
        let spirits = combat.units().flat_map(|unit| {
            self.spirits(unit)
                .into_iter()
                .map(move |state| format!("{}: {state}.", self.name(unit)))
        });
        let text = format!("Round {}: {}", combat.rounds, self.title(&combat.sides));
        Ask::anyone(key, text)
            .help_all(self.terms_of(combat))
            .help_all(rerolls)
            .help_all(spirits)
            .help_all(self.guesses(&combat.units().collect::<Vec<_>>()))
            .reminding(self.reminders_for_blows(combat))
            .rule(self.rule_of(combat))
    }

    /// What follows once it is settled which rules apply.
    pub(super) fn first_blows(self) -> Phase {
        if self.battle.terms.quick && !self.is_on_screen() {
            Phase::Card(Settings::default())
        } else {
            Phase::Strike(u8::MAX)
        }
    }

    fn blows<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let cover = if self.charts.is_fourth() {
            "Those who were charged strike first, and so do chargers with frag grenades."
        } else {
            "Chargers without assault grenades strike last."
        };
        let manners = [
            (
                Manner::Dice,
                "dice",
                "Work out the blows",
                "Step by step, with your dice or the app's.",
            ),
            (Manner::DiceThroughCover, "cover", "The same, after a charge through cover", cover),
            (
                Manner::Entered,
                "enter",
                "Enter the wounds",
                "Fight it on the table, and say what was lost.",
            ),
        ];
        let manners = manners
            .into_iter()
            .filter(|(manner, ..)| {
                *manner != Manner::DiceThroughCover || !combat.chargers.is_empty()
            })
            .map(|(manner, id, label, detail)| (manner, Choice::new(id, label).detail(detail)));
        let weapons = self.offer_weapons(combat, table);
        let manner = match self.battle.terms.quick {
            true => Manner::Dice,
            false => table.ask(self.about_the_round(combat, "blows").with(Input::one(manners)))?,
        };
        if manner == Manner::Entered {
            return Ok(Outcome::nothing().then(combat.step(Phase::Enter)));
        }
        // Another weapon may have a gate that the usual one lacks.
        let has_gates =
            !weapons.is_empty() || combat.units().any(|it| !self.gates_in(combat, it).is_empty());
        let cover = (manner == Manner::DiceThroughCover).then_some(Change::ThroughCover);
        let changes = cover.into_iter().chain(self.ask_postures(combat, table)?);
        Ok(Outcome::nothing()
            .and_all(weapons)
            .and_all(changes.map(|change| combat.id.change(change)))
            .then(combat.step(if has_gates { Phase::Rules } else { self.first_blows() })))
    }

    /// Asks what each group that fought has lost in the whole round, starting from what is known.
    pub(super) fn loss_fields(self, combat: &Combat) -> Fields<'a, Vec<crate::Fact>> {
        let of_unit = |(side, number, unit): (Side, usize, UnitId)| {
            let opening = combat.round.opening.iter();
            let mut fought: Vec<_> = opening
                .filter(|(id, _)| self.state.host(*id) == unit && combat.fights(side, *id))
                .collect();
            fought.sort_by_key(|(id, _)| !combat.is_champion(*id));
            let prefix = format!("{}{}", ["a", "d"][side], number + 1);
            let fields = (1..).zip(fought).map(|(n, &(id, health)): (u16, _)| {
                let group = self.state.group(id);
                let losses = match combat.is_champion(id) {
                    true => champion_field(format!("{prefix}-champion"), group, health),
                    false => loss_field(format!("{prefix}-{n}"), group, health),
                };
                let losses = losses.map(move |lost| (id, group.after(health, lost)));
                losses.and(self.hits_field(combat, format!("{prefix}-{n}-hits"), id, health))
            });
            let fields = Fields::all(fields).under(self.name(unit));
            fields.map(move |groups| (unit, groups.into_iter().unzip::<_, _, Vec<_>, Vec<_>>()))
        };
        let units = Side::BOTH.into_iter().flat_map(|side| {
            combat.sides[side].iter().enumerate().map(move |(n, unit)| (side, n, *unit))
        });
        let id = combat.id;
        Fields::all(units.map(of_unit)).map(move |units| self.lost_in(id, &units))
    }

    fn enter<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let ask = Ask::anyone("wounds", "What was lost in this round?")
            .help("Count wounds actually lost. Instant Death takes all that were left.")
            .reminding(self.reminders_for_blows(combat));
        let facts = table.ask(ask.with(self.loss_fields(combat).submit("Work out the result")))?;
        Ok(Outcome::nothing().and_all(facts).then(combat.step(Phase::Result)))
    }

    /// The facts of what some units are said to have lost in a round.
    fn lost_in(self, combat: CombatId, units: &[Entered]) -> Vec<crate::Fact> {
        let changed = |healths: &[(GroupId, Health)]| {
            healths.iter().any(|(id, health)| self.state.group(*id).health != *health)
        };
        let facts = units
            .iter()
            .filter(|(_, (healths, _))| changed(healths))
            .flat_map(|(unit, (healths, _))| self.healths(Cause::Entered, *unit, healths));
        let entered = units.iter().flat_map(|(_, (healths, hits))| healths.iter().zip(hits));
        let battered = entered.filter_map(|(&(id, health), hits)| {
            let (opening, hits) = (*hits)?;
            let group = self.state.group(id);
            let lost = group.wounds_at(opening) - group.wounds_at(health);
            Some(combat.change(Change::Battered(id, if hits > 0 { hits } else { lost })))
        });
        facts.chain(battered).collect()
    }

    /// For vehicles whose damage bears on the result: their health at the start of the round, and
    /// what the hits on them count as. If that is left at 0, their losses count as they are.
    fn hits_field(
        self,
        combat: &Combat,
        key: String,
        id: GroupId,
        opening: Health,
    ) -> Fields<'a, Option<(Health, u32)>> {
        let group = self.state.group(id);
        let has_result = Side::BOTH.into_iter().all(|side| !self.is_all_tanks(combat, side));
        if !(group.stats.has(Ability::Vehicle) && self.counts_in_result(id) && has_result) {
            return Fields::known(None);
        }
        let label = match self.charts.is_fourth() {
            true => format!("{}: damage results", group.name),
            false => format!("{}: hits, a glance as 1 and a penetration as 2", group.name),
        };
        let input = Input::number(0..=255, combat.battered(id).unwrap_or(0).min(255) as i32);
        input.field(key, label).map(move |hits| Some((opening, hits.unsigned_abs())))
    }
}

/// Asks how many wounds some models have lost since the round's `opening`.
fn loss_field<'a>(key: String, group: &Group, opening: Health) -> Fields<'a, u32> {
    let input =
        Input::number(0..=group.wounds_at(opening) as i32, group.lost_since(opening) as i32);
    input.field(key, group.loss_label()).map(i32::unsigned_abs)
}

/// The same for a Champion, with a button for each answer.
fn champion_field<'a>(key: String, group: &Group, opening: Health) -> Fields<'a, u32> {
    let all = group.wounds_at(opening);
    let choice = |lost: u32| match lost {
        _ if lost == all => Choice::new("slain", "Slain"),
        0 => Choice::new(0, "Unhurt"),
        _ => Choice::new(lost, words::count(lost, "wound")),
    };
    Input::one((0..=all).map(|lost| (lost, choice(lost))))
        .suggest(choice(group.lost_since(opening)).id)
        .field(key, format!("{} (Champion)", group.name))
}
