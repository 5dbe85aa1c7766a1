//! Morale outside the result of a round: checks for casualties, pinning and regrouping.

use engine::{Ask, Choice, Input, Table};

use super::{
    Event, Fact, Status, Step, TurnPhase, Umpire, UnitId, event::Hindrance, phases::resolving,
    unit::Footing,
};
use crate::{
    Outcome, Played,
    attack::{Ability, Check, Numbers},
};

/// A test that a unit must take before the phase ends.
#[derive(Clone, Copy)]
enum Owed {
    Casualties,
    Regroup,
    LastManStanding,
}

impl Umpire<'_> {
    /// Whether a unit's losses in a phase could call for a check: in the Shooting phase, and in 6th
    /// edition in the Movement phase too (4E-11, 6E-5).
    pub(super) fn minds_losses(self, unit: UnitId, phase: TurnPhase) -> bool {
        let fourth = self.charts.is_fourth();
        let counts = phase == TurnPhase::Shooting || (phase == TurnPhase::Movement && !fourth);
        let spared = self.is_falling_back(unit)
            || self.state.combat_of(unit).is_some()
            || self.is(unit, Status::Tested(phase))
            || (fourth && self.is(unit, Status::Pinned));
        counts && !spared && self.nerve(unit).is_some_and(|it| !self.charts.never_checks(it))
    }

    /// Adds up a unit's losses in this phase.
    pub(super) fn under_fire(self, unit: UnitId, had: u32) -> Outcome {
        let (state, outcome) = (self.state, Outcome::nothing().then(Step::CountDead));
        if !self.minds_losses(unit, self.phase()) {
            return outcome;
        }
        let (condition, now) = (&state.unit(unit).condition, state.models(unit));
        let earlier = condition.under_fire.filter(|(turn, _)| *turn == self.turn());
        let began = earlier.map_or(had, |(_, began)| began).max(now);
        let outcome = outcome.and(Fact::UnderFire(unit, Some((self.turn(), began))));
        match (self.charts.is_mauled(began, now), condition.footing == Footing::Wavering) {
            (true, false) => outcome
                .and(Fact::Footing(unit, Footing::Wavering))
                .and(Event::Mauled { unit, phase: self.phase(), lost: began - now, of: began }),
            (false, true) => outcome.and(Fact::Footing(unit, Footing::Steady)),
            _ => outcome,
        }
    }

    pub(super) fn pinning<T: Table>(self, unit: UnitId, table: &mut T) -> Played<T> {
        let past_it = self.is_falling_back(unit) || self.is(unit, Status::Pinned);
        let Some(nerve) = (if past_it { None } else { self.nerve_for_a_test(unit, table)? }) else {
            return Ok(Outcome::nothing());
        };
        table.about(0, || self.state.unit(unit).name.clone());
        let pinned = self.charts.is_pinned(table, self.owner(unit), nerve)?;
        Ok(Outcome::nothing().and_all(if pinned { self.pin(unit) } else { Vec::new() }))
    }

    fn owed(self, id: UnitId) -> Option<Owed> {
        let state = self.state;
        let may_waver = |nerve: crate::attack::Nerve| {
            !self.charts.never_checks(nerve) && !nerve.has(Ability::Independent)
        };
        let last_man = self.charts.is_fourth()
            && (state.models(id), self.phase()) == (1, TurnPhase::Movement)
            && state.unit(id).models().len() > 1
            && self.nerve(id).is_some_and(may_waver)
            && !self.is(id, Status::Tested(TurnPhase::Movement))
            && !self.is(id, Status::Regrouped);
        let owed = match state.unit(id).condition.footing {
            Footing::Wavering => Some(Owed::Casualties),
            _ if !self.is_own_turn(id) => None,
            Footing::FallingBack(since) => (since != self.turn()).then_some(Owed::Regroup),
            Footing::Steady => last_man.then_some(Owed::LastManStanding),
        };
        owed.filter(|_| state.combat_of(id).is_none() && state.models(id) > 0)
    }

    pub(super) fn owes_a_test(self, id: UnitId) -> bool {
        self.owed(id).is_some()
    }

    /// What a unit owes, as its card says it.
    pub(super) fn owed_test(self, id: UnitId) -> Option<&'static str> {
        self.owed(id).map(|owed| match owed {
            Owed::Casualties => "Owes a Morale check",
            Owed::Regroup => "Owes a test to regroup",
            Owed::LastManStanding => "Owes a Last Man Standing test",
        })
    }

    /// Lets a unit's owner take its test without waiting for the end of the phase.
    pub(super) fn rally<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        let unit = self.state.unit(id);
        let (label, help) = match self.owed(id) {
            None => return Ok(Outcome::nothing()),
            Some(Owed::Regroup) => (format!("Regroup {}", unit.name), None),
            Some(Owed::LastManStanding) => (format!("Last Man Standing: {}", unit.name), None),
            Some(Owed::Casualties) => (
                format!("Morale check for {}", unit.name),
                Some(
                    "It comes at the end of the phase. Take it now if nothing more will fire at them.",
                ),
            ),
        };
        let ask = Ask::seat(unit.owner(), format!("rally-{}", id.0 + 1), &label)
            .reminding(self.reminders(id, effects::Bearing::Morale))
            .help_all(help)
            .rule(self.charts.rolls().cites.morale);
        table.ask(ask.prominent().with(Input::confirm(label)))?;
        Ok(resolving([Step::Test(id)]))
    }

    /// Starts the test that a unit owes, which it then no longer does.
    pub(super) fn test(self, id: UnitId) -> Outcome {
        let tested = Outcome::of(Fact::Footing(id, Footing::Steady));
        let check = match self.owed(id) {
            None => return Outcome::nothing(),
            Some(Owed::Regroup) => return tested.then(Step::Regroup(id)),
            Some(Owed::LastManStanding) => Check::Unmodified,
            Some(Owed::Casualties) => {
                Check::Less(self.charts.penalty(0, self.numbers(id, [0; 2])).total())
            }
        };
        tested.and(self.impose(id, Status::Tested(self.phase()))).then(Step::Morale(id, check))
    }

    pub(super) fn morale<T: Table>(self, unit: UnitId, check: Check, table: &mut T) -> Played<T> {
        let Some(nerve) = self.nerve_for_a_test(unit, table)? else {
            return Ok(Outcome::nothing());
        };
        let why = match check {
            Check::Less(less @ 1..) => format!(", less {less} for being below half strength"),
            Check::Unmodified => ", as the last man standing".into(),
            Check::Less(0) | Check::Half => String::new(),
        };
        table.about(0, || format!("{}{why}", self.state.unit(unit).name));
        if self.charts.holds(table, self.owner(unit), nerve, check)? {
            return Ok(Outcome::nothing());
        }
        Ok(Outcome::nothing().and_all(self.uninspire(unit)).and_all(self.fall_back(unit, table)?))
    }

    pub(super) fn regroup<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        let Some(nerve) = self.nerve_for_a_test(id, table)? else { return Ok(Outcome::nothing()) };
        let (unit, fourth) = (self.state.unit(id), self.charts.is_fourth());
        let too_few = self.charts.is_too_few(nerve, self.numbers(id, [0; 2]));
        let bonus = match fourth {
            true if too_few => Err(Hindrance::BelowHalf),
            true if self.is_on_screen() => self.room_to_regroup(id),
            true => table.ask(
                Ask::seat(unit.owner(), "regroup-room", format!("Can {} regroup?", unit.name))
                    .rule(self.charts.rolls().cites.morale)
                    .with(room()),
            )?,
            false => Ok(0),
        };
        table.about(0, || unit.name.clone());
        if let Ok(bonus) = bonus
            && self.charts.regroups(table, unit.owner(), nerve, too_few, bonus)?
        {
            let hampered = fourth || !nerve.has(Ability::PassesRegrouping);
            return Ok(Outcome::of(Event::Regrouped { unit: id, hampered })
                .and_all(hampered.then(|| self.impose(id, Status::Regrouped))));
        }
        let barred = bonus.err().map(|why| Event::CannotRegroup(id, why));
        Ok(Outcome::nothing().and_all(barred).and_all(self.fall_back(id, table)?))
    }

    pub(super) fn numbers(self, unit: UnitId, wounds: [u32; 2]) -> Numbers {
        Numbers { models: self.state.models(unit), at_the_start: self.state.size(unit), wounds }
    }
}

/// 4E-11: the bonus to a test to regroup, or why there can be none.
fn room<'a>() -> Input<'a, Result<u8, Hindrance>> {
    Input::one([
        (Ok(0), Choice::new("yes", "No enemy is within 6\"")),
        (Ok(1), Choice::new("unseen", "No enemy is even in sight").detail("+1 Leadership.")),
        (Err(Hindrance::EnemyNear), Choice::new("near", "An enemy is within 6\"")),
        (Err(Hindrance::OutOfCoherency), Choice::new("scattered", "It is out of coherency")),
    ])
}
