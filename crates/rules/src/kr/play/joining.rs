//! KR-21: a character joins a unit, and leaves it.

use effects::Ability;

use crate::{
    Outcome, Played,
    kr::{Condition, Fact, Menu, Plan, Players, Skirmish, State, Unit, UnitId, Until},
};

/// 2E-1: a character joins a unit by being in coherency with it.
const COHERENCY: u8 = 2;

impl Skirmish<'_> {
    /// The units that a character may join, and the characters that a unit may let go.
    pub(super) fn regroupings<P: Players>(
        self,
        unit: &Unit,
        players: &P,
    ) -> impl Iterator<Item = Plan> {
        let is_free = move |unit: &Unit| {
            let held = unit.is(State::Broken) || unit.is(State::Dazed) || self.is_engaged(unit);
            unit.is_infantry() && !held
        };
        let may_join = unit.has(Ability::Independent) && is_free(unit);
        let hosts =
            may_join.then(|| self.army(unit.owner())).into_iter().flatten().filter(move |host| {
                !host.has(Ability::Independent)
                    && is_free(host)
                    && players.may_hold(unit, Condition::Within(COHERENCY, host))
            });
        let may_part = is_free(unit) && !unit.is(State::Settled) && !unit.is(State::Regrouped);
        let characters = self.characters(unit).filter(move |_| may_part);
        hosts.map(|host| Plan::Join(host.id)).chain(characters.map(|it| Plan::Detach(it.id)))
    }

    /// Nobody moves twice, so a unit stays where it is once a character has walked over to it.
    pub(super) fn join(character: &Unit, host: UnitId) -> Outcome {
        let states =
            [Some(State::Regrouped), character.is(State::Settled).then_some(State::Settled)];
        character.joins(host).and_all(
            states.into_iter().flatten().map(|state| Fact::Set(host, state, Until::EndOfTurn)),
        )
    }

    pub(super) fn attach<P: Players>(self, character: &Unit, players: &mut P) -> Played<P> {
        let plans = self.regroupings(character, players).map(|plan| (plan, None)).collect();
        let menu = Menu { plans, ..Menu::default() };
        Ok(match if menu.plans.is_empty() { None } else { players.plan(character, &menu)? } {
            Some(Plan::Join(host)) => character.joins(host),
            _ => Outcome::nothing(),
        })
    }
}

impl Unit {
    /// A character who joins a unit is hidden or on Overwatch only if it is.
    fn joins(&self, host: UnitId) -> Outcome {
        let ended = [State::Hidden, State::Overwatch].into_iter().filter_map(|it| self.ceases(it));
        Outcome::nothing().and_all(ended).and(Fact::Joined(self.id, Some(host)))
    }
}
