//! 2E-6: Break tests, terror, fleeing and rallying.

use std::cmp::Reverse;

use dice::{Pool, Purpose, Roll, Seat};
use effects::Ability;

use super::{Casualty, UnitAct};
use crate::{
    Outcome, Played,
    battle::Status,
    kr::{Condition, Fact, Phase, Players, Skirmish, State, Test, Travel, Unit, Until, Who},
};

const BREAK: Purpose = Purpose::new("break-test", "Break test").rule("2E-6");
const FLEE: Purpose = Purpose::new("flee", "Inches to flee").rule("2E-6");
const RALLY: Purpose = Purpose::new("rally", "Rally").rule("2E-6");

/// 2E-6: what a unit that hates the enemy takes its Break and Rally tests on.
const HATRED: u8 = 10;

impl<'a> Skirmish<'a> {
    /// A Break test, or a test to rally.
    fn test_of_nerve<P: Players>(self, unit: &Unit, players: &mut P) -> Result<Test, P::Wait> {
        let least = if unit.has(Ability::Hates) { HATRED } else { 0 };
        Ok(Test::Leadership(self.leadership(unit, players)?.max(least)))
    }

    /// The best in a unit and among the characters who have joined it.
    pub(in crate::kr) fn own_leadership(self, unit: &Unit) -> u8 {
        self.company(unit).map(Unit::leadership).max().unwrap_or(0)
    }

    /// KR-2: the units that lead an army. With no Commander, that is its first Veteran Sergeant's.
    pub(in crate::kr) fn leaders(self, seat: Seat) -> impl Iterator<Item = &'a Unit> {
        let own = self.kr.units.iter().filter(move |unit| unit.owner() == seat);
        let mut commanders = own.clone().filter(|unit| unit.has(Ability::Commander)).peekable();
        let leaderless = commanders.peek().is_none();
        commanders.chain(own.filter(move |it| leaderless && it.has(Ability::Sergeant)).take(1))
    }

    /// KR-21: each of those who lead an army, and could lend a Leadership better than `own`.
    pub(in crate::kr) fn lenders(self, seat: Seat, own: u8) -> impl Iterator<Item = (u8, Who)> {
        let able =
            move |unit: &&Unit| unit.wounds(0) > 0 && unit.is_present() && !unit.is(State::Broken);
        let leaders = self.leaders(seat).filter(able).map(|it| (it.stats(0).ld, Who(it.id, 0)));
        leaders.filter(move |(ld, _)| *ld > own)
    }

    /// Its own, or that of a leader nearby. The table is asked only if that would be better.
    pub(super) fn leadership<P: Players>(
        self,
        unit: &Unit,
        players: &mut P,
    ) -> Result<u8, P::Wait> {
        let own = self.own_leadership(unit);
        let mut better: Vec<_> = self.lenders(unit.owner(), own).collect();
        better.sort_by_key(|(ld, _)| Reverse(*ld));
        let reach = self.rules().commander_reach.get();
        for (ld, leader) in better {
            if players.holds(unit, Condition::Near(reach, leader))? {
                return Ok(ld);
            }
        }
        Ok(own)
    }

    /// How many models a unit and its characters had when this phase began, and have lost since.
    pub(super) fn losses(self, unit: &Unit) -> (usize, usize) {
        let members = self.kr.units.members(unit.id);
        let had: usize = members.map(|member| member.phase_strength).sum();
        (had, had.saturating_sub(self.headcount(unit)))
    }

    /// Tests a unit that has lost enough in this phase.
    pub(super) fn nerve<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let (had, lost) = self.losses(unit);
        let heavy = (1..had).contains(&lost)
            && lost * 100 >= had * usize::from(self.rules().break_percent.get());
        if !heavy || unit.is_fearless() || unit.is(State::Broken) || unit.is(State::TestedNerve) {
            return Ok(Outcome::nothing());
        }
        let test = self.test_of_nerve(unit, players)?;
        players.about(0, || unit.name().to_owned());
        let tested = Outcome::of(unit.becomes(State::TestedNerve, Until::EndOfPhase));
        if test.take(players, &BREAK, unit.owner())? {
            return Ok(tested);
        }
        if self.kr.phase != Some(Phase::HandToHand) || unit.stands_fast() {
            return Ok(unit.breaks(tested));
        }
        // To break in hand-to-hand is to break off: a round at WS0, and no rally that turn.
        let outcome = tested.and(unit.becomes(State::BreakingOff, Until::EndOfTurn));
        Ok(match self.is_engaged(unit) {
            true => outcome.and(unit.becomes(State::Routing, Until::EndOfPhase)),
            false => unit.routs(outcome),
        })
    }

    /// A card is destroyed for as long as all of its units are. The passengers of a wreck must leave it.
    pub(super) fn update_card(self, unit: &Unit) -> Outcome {
        let dead = self
            .kr
            .units
            .iter()
            .filter(|other| other.place == unit.place)
            .all(|other| other.strength() == 0);
        let card = self
            .battle
            .forces
            .card(unit.place)
            .filter(|card| dead != (card.status == Some(Status::Destroyed)));
        let status = if dead { Status::Destroyed } else { Status::Deployed };
        let riders = self.passengers(unit).filter(|_| unit.strength() == 0);
        Outcome::nothing()
            .and_all(card.into_iter().flat_map(|card| card.becomes(status)))
            .then_all(riders.map(|it| it.does(UnitAct::BailOut { explodes: false })))
    }

    /// Units that start their turn near something terrifying.
    pub(super) fn face_terror<P: Players>(self, seat: Seat, players: &mut P) -> Played<P> {
        let terrors: Vec<_> = self
            .enemies(seat)
            .filter(|enemy| self.any_has(enemy, Ability::Terror) && !enemy.is(State::Hidden))
            .collect();
        let may_dread = |unit: &&Unit| {
            !unit.is(State::Broken) && terrors.iter().any(|terror| self.dreads(unit, terror))
        };
        let untested: Vec<_> = self.army(seat).filter(may_dread).collect();
        let mut outcome = Outcome::nothing();
        if untested.is_empty() {
            return Ok(outcome);
        }
        let near = players.near(seat, &untested, self.rules().terror_reach.get(), &terrors)?;
        for unit in untested.into_iter().filter(|unit| near.contains(&unit.id)) {
            outcome = outcome.and(unit.becomes(State::TestedTerror, Until::Cleared));
            if !self.masters_fear(unit, players)? {
                outcome = unit.breaks(outcome).and(unit.becomes(State::Settled, Until::EndOfTurn));
            }
        }
        Ok(outcome)
    }

    pub(super) fn flee<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        players.about(0, || unit.name().to_owned());
        let inches = players.roll(Roll::of(Pool::TWO_D6, &FLEE, unit.owner()))?.score();
        self.flee_by(Outcome::nothing(), unit, inches, players)
    }

    /// Adds a flight of so many inches, which counts as moving.
    pub(super) fn flee_by<P: Players>(
        self,
        outcome: Outcome,
        unit: &Unit,
        inches: u8,
        players: &mut P,
    ) -> Played<P> {
        let travel = Travel::Flee(inches);
        let outcome = outcome
            .and(Fact::Shifted(unit.id, travel))
            .and(unit.becomes(State::Moved, Until::EndOfTurn));
        if players.travel(unit, travel)?.arrived {
            return Ok(outcome);
        }
        let mut casualty = Casualty::new(self, unit);
        casualty.wipe_out();
        Ok(casualty.settle(outcome.and(Fact::Fled(unit.id))))
    }

    pub(super) fn keep_fleeing<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let stays = unit.is(State::Settled) || players.holds(unit, Condition::InCover)?;
        if stays { Ok(Outcome::nothing()) } else { self.flee(unit, players) }
    }

    pub(super) fn rally<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let enough = unit.strength() * 100
            >= unit.models().len() * usize::from(self.rules().rally_percent.get());
        if !enough || unit.is(State::BreakingOff) || !players.holds(unit, Condition::FitToRally)? {
            return Ok(Outcome::nothing());
        }
        let test = self.test_of_nerve(unit, players)?;
        players.about(0, || unit.name().to_owned());
        if !test.take(players, &RALLY, unit.owner())? {
            return Ok(Outcome::nothing());
        }
        let cleared =
            [State::Broken, State::Shaken].into_iter().filter_map(|state| unit.ceases(state));
        Ok(Outcome::nothing().and_all(cleared).and(unit.becomes(State::Rallied, Until::NextTurn)))
    }
}

impl Unit {
    /// Whether a failed test would only shake it.
    pub(super) fn stands_fast(&self) -> bool {
        self.has(Ability::IgnoresFirstBreak) && !self.is(State::Shaken)
    }

    /// Adds what a failed test does: a Steadfast unit is first only shaken.
    pub(super) fn breaks(&self, outcome: Outcome) -> Outcome {
        if self.stands_fast() {
            return outcome.and(self.becomes(State::Shaken, Until::Cleared));
        }
        self.routs(outcome)
    }

    pub(super) fn routs(&self, outcome: Outcome) -> Outcome {
        outcome
            .and(self.becomes(State::Broken, Until::Cleared))
            .and_all(self.ceases(State::Overwatch))
            .then(self.does(UnitAct::Flee))
    }
}
