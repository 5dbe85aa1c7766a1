//! A round of a Combat, as far as its blows.

use dice::Seat;
use engine::{Ask, Choice, Fields, Input, Table};
use serde::{Deserialize, Serialize};

use super::{Change, Combat, GroupId, Step, Umpire, UnitId, note};
use crate::{
    Module, Outcome, Played,
    attack::{Check, Health, Pace, Side},
    challenges::Matter,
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
    Open,
    Challenge(Matter),
    /// The players say whether the app is to work out the blows.
    Blows,
    /// The next Initiative step at or below this one.
    Strike(u8),
    /// The players say what the round's wounds were.
    Enter,
    Result,
    Check {
        unit: UnitId,
        check: Check,
        /// The reason, in a few words.
        why: String,
        /// Whether it is Demoralized afterwards, pass or fail (CH-11).
        demoralizes: bool,
    },
    /// Those who broke run, with those who must without a check.
    Pursuit {
        routed: Vec<UnitId>,
    },
    /// The round ends. A unit that won a Duel consolidates with a will.
    Settle {
        elated: Option<UnitId>,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Dice,
    DiceThroughCover,
    Entered,
}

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
                let label = format!("Fight: {}", self.title(combat));
                let ask = Ask::seat(seat, format!("fight-{}", combat.id.0), &label).prominent();
                table.ask(
                    ask.help("Enter every charge into it first.").with(Input::confirm(label)),
                )?;
                Ok(self.begin(combat))
            }
            Phase::OfferNumbers(seat) => {
                let ask = Ask::seat(
                    seat,
                    format!("numbers-{}", combat.id.0),
                    format!("Give the numbers for {}", combat.id),
                );
                table
                    .ask(ask.help("Advice needs them.").with(Input::confirm("Give the numbers")))?;
                Ok(Outcome::nothing().then(combat.step(Phase::Numbers)))
            }
            Phase::Numbers => Ok(Outcome::nothing()),
            Phase::Open => {
                let matters = match combat.rounds {
                    _ if !self.battle.terms.has(Module::Challenges) => vec![],
                    1 => vec![Matter::Issue(Side::Attackers), Matter::DogPile],
                    _ => vec![Matter::Intervene, Matter::DogPile],
                };
                let phases = matters.into_iter().map(Phase::Challenge).chain([Phase::Blows]);
                Ok(Outcome::nothing().then_all(phases.map(|phase| combat.step(phase))))
            }
            Phase::Challenge(matter) => self.challenge(combat, matter, table),
            Phase::Blows => self.blows(combat, table),
            Phase::Strike(from) => self.strike(combat, from, table),
            Phase::Enter => self.enter(combat, table),
            Phase::Result => self.result(combat, table),
            Phase::Check { unit, check, ref why, demoralizes } => {
                self.check(combat, unit, check, why, demoralizes, table)
            }
            Phase::Pursuit { ref routed } => self.pursuit(combat, routed, table),
            Phase::Settle { elated } => self.settle(combat, elated, table),
        }
    }

    /// "Pikes against Raiders".
    pub(super) fn title(self, combat: &Combat) -> String {
        let names = |side: Side| {
            words::list(combat.sides[side].iter().map(|unit| &self.state.unit(*unit).name))
        };
        format!("{} against {}", names(Side::Attackers), names(Side::Defenders))
    }

    pub(super) fn begin(self, combat: &Combat) -> Outcome {
        let living = combat.units().flat_map(|unit| self.state.living(unit));
        let opening = living.map(|group| (group, self.state.group(group).health)).collect();
        let text = format!(
            "{}, round {}: {}.",
            combat.id,
            combat.rounds.saturating_add(1),
            self.title(combat)
        );
        Outcome::of(combat.id.change(Change::RoundBegan { turn: self.turn(), opening }))
            .and(note(text, None))
            .then(combat.step(Phase::Open))
    }

    pub(crate) fn reminder_for(self, combat: &Combat) -> Option<String> {
        self.reminder(&combat.units().collect::<Vec<_>>(), &[])
    }

    fn blows<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let cover = if self.charts.is_fourth() {
            "Those who were charged strike first."
        } else {
            "The chargers strike last."
        };
        let manners = [
            Some((
                Manner::Dice,
                Choice::new("dice", "Work out the blows")
                    .detail("Step by step, with your dice or the app's."),
            )),
            (!combat.chargers.is_empty()).then(|| {
                (
                    Manner::DiceThroughCover,
                    Choice::new("cover", "The same, after a charge through cover").detail(cover),
                )
            }),
            Some((
                Manner::Entered,
                Choice::new("enter", "Enter the wounds")
                    .detail("Fight it on the table, and say what was lost."),
            )),
        ];
        let cheers = Side::BOTH.into_iter().filter_map(|side| {
            let (champion, rerolls) = (combat.champions?.of[side], self.cheers(combat, side));
            (rerolls > 0).then(|| {
                format!(
                    "Get 'im Boss gives {} {}.",
                    self.name_of(champion),
                    words::count(rerolls, "reroll")
                )
            })
        });
        let ask = Ask::anyone("blows", format!("Round {}: {}", combat.rounds, self.title(combat)))
            .help_all(self.terms_of(combat))
            .help_all(cheers)
            .help_all(combat.units().flat_map(|unit| {
                self.spirits(unit)
                    .into_iter()
                    .map(move |state| format!("{}: {state}.", self.name(unit)))
            }))
            .help_all(self.reminder_for(combat))
            .rule(
                combat
                    .contest()
                    .map_or(self.charts.rolls().cites.assault, |contest| contest.rule()),
            );
        let manner = table.ask(ask.with(Input::one(manners.into_iter().flatten())))?;
        if manner == Manner::Entered {
            return Ok(Outcome::nothing().then(combat.step(Phase::Enter)));
        }
        let mut outcome = Outcome::nothing().and_all(
            (manner == Manner::DiceThroughCover).then(|| combat.id.change(Change::ThroughCover)),
        );
        for unit in combat.units().filter(|unit| self.state.unit(*unit).is_hulk()) {
            let paces = [
                (Pace::Still, "still", "Not at all"),
                (Pace::Slow, "slow", "Up to 6\""),
                (Pace::Fast, "fast", "Farther"),
            ];
            let ask = Ask::anyone("pace", format!("How far did {} last move?", self.name(unit)));
            let pace = table.ask(
                ask.with(Input::one(paces.map(|(pace, id, label)| (pace, Choice::new(id, label))))),
            )?;
            outcome = outcome.and(combat.id.change(Change::Paced(unit, pace)));
        }
        Ok(outcome.then(combat.step(Phase::Strike(u8::MAX))))
    }

    /// Asks what each group that fought has lost in the whole round, starting from what is known.
    fn enter<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let of_unit = |(side, number, unit): (Side, usize, UnitId)| {
            let opening = combat.round.opening.iter();
            let mut fought: Vec<_> = opening
                .filter(|(id, _)| self.state.host(*id) == unit && combat.fights(side, *id))
                .collect();
            fought.sort_by_key(|(id, _)| !combat.is_champion(*id));
            let prefix = format!("{}{}", ["a", "d"][side], number + 1);
            let fields = (1..).zip(fought).map(|(n, &(id, health)): (u16, _)| {
                match combat.is_champion(id) {
                    true => self.champion_field(format!("{prefix}-champion"), id, health),
                    false => self.loss_field(format!("{prefix}-{n}"), id, health),
                }
            });
            Fields::all(fields).under(self.name(unit)).map(move |healths| (unit, healths))
        };
        let units = Side::BOTH.into_iter().flat_map(|side| {
            combat.sides[side].iter().enumerate().map(move |(n, unit)| (side, n, *unit))
        });
        let ask = Ask::anyone("wounds", "What was lost in this round?")
            .help("Count wounds actually lost. Instant Death takes all that were left.")
            .help_all(self.reminder_for(combat));
        let units =
            table.ask(ask.with(Fields::all(units.map(of_unit)).submit("Work out the result")))?;
        let changed = |healths: &[(GroupId, Health)]| {
            healths.iter().any(|(id, health)| self.state.group(*id).health != *health)
        };
        let facts = units
            .iter()
            .filter(|(_, healths)| changed(healths))
            .flat_map(|(unit, healths)| self.healths("Entered", *unit, healths));
        Ok(Outcome::nothing().and_all(facts).then(combat.step(Phase::Result)))
    }

    fn loss_field(
        self,
        key: String,
        id: GroupId,
        opening: Health,
    ) -> Fields<'a, (GroupId, Health)> {
        let group = self.state.group(id);
        let input =
            Input::number(0..=group.wounds_at(opening) as i32, group.lost_since(opening) as i32);
        input
            .field(key, group.loss_label())
            .map(move |lost| (id, group.after(opening, lost.unsigned_abs())))
    }

    fn champion_field(
        self,
        key: String,
        id: GroupId,
        opening: Health,
    ) -> Fields<'a, (GroupId, Health)> {
        let group = self.state.group(id);
        let all = group.wounds_at(opening);
        let choice = |lost: u32| match lost {
            _ if lost == all => Choice::new("slain", "Slain"),
            0 => Choice::new(0, "Unhurt"),
            _ => Choice::new(lost, words::count(lost, "wound")),
        };
        let options = (0..=all).map(|lost| ((id, group.after(opening, lost)), choice(lost)));
        Input::one(options)
            .suggest(choice(group.lost_since(opening)).id)
            .field(key, format!("{} (Champion)", group.name))
    }
}
