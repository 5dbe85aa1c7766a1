//! The result of a round: who checks, on what, and why.

use engine::Table;

use super::{
    Change, Combat, Event, GroupId, Phase, Spirit, Umpire, UnitId, Until,
    event::{Basis, Cause, Subject},
    losses::Queue,
};
use crate::{
    Outcome, Played,
    attack::{
        Ability, Attack, Check, Contest, Judgement, Losses, Lot, Nerve, Numbers, Penalty, Side,
    },
};

impl Umpire<'_> {
    fn losses(self, combat: &Combat, side: Side) -> Losses {
        let state = self.state;
        let is_own = |id| combat.side_of(state.host(id)) == Some(side);
        let own = combat.round.opening.iter().filter(|(id, _)| is_own(*id));
        let lost = |champion: bool| {
            let groups = own.clone().filter(|(id, _)| combat.is_champion(*id) == champion);
            let lost = |&(id, health): &(GroupId, _)| match state.group(id) {
                _ if !self.counts_in_result(id) => 0,
                group => combat.battered(id).unwrap_or(group.lost_since(health)),
            };
            groups.map(lost).sum()
        };
        Losses {
            champion: lost(true),
            others: lost(false),
            champion_slain: combat
                .champions
                .is_some_and(|champions| !state.group(champions.of[side]).is_alive()),
            wiped_out: self.holding(combat, side).next().is_none(),
        }
    }

    /// 4E-10: in 4th edition, of vehicles only walkers have a part in the result.
    pub(super) fn counts_in_result(self, group: GroupId) -> bool {
        !(self.charts.is_fourth() && self.state.group(group).stats.is_tank())
    }

    pub(super) fn is_all_tanks(self, combat: &Combat, side: Side) -> bool {
        combat.sides[side].iter().all(|unit| self.state.unit(*unit).is_tank())
    }

    /// Every living group in a Combat.
    pub(super) fn living_in(self, combat: &Combat) -> impl Iterator<Item = GroupId> {
        combat.units().flat_map(move |unit| self.state.living(unit))
    }

    /// A side's units that are alive and can be locked.
    pub(super) fn holding(self, combat: &Combat, side: Side) -> impl Iterator<Item = UnitId> {
        let holds =
            move |unit: &UnitId| self.state.models(*unit) > 0 && !self.state.unit(*unit).is_tank();
        combat.sides[side].iter().copied().filter(holds)
    }

    pub(super) fn result<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let losses = Side::BOTH.map(|side| self.losses(combat, side));
        let judgement =
            Judgement::of(combat.contest(), losses, &self.battle.terms.house.challenges);
        let mut outcome = Outcome::nothing().and_all(self.tallied(combat, losses, judgement));
        outcome = outcome.and_all(self.legendary_fighters(combat, table)?);
        let (mut routed, mut elated) = (Vec::new(), None);
        for side in Side::BOTH {
            let (lot, champion) =
                (judgement.lots[side], combat.champions.map(|champions| champions.of[side]));
            let his_unit = champion.map(|champion| self.state.host(champion));
            let give_spirit =
                |unit, spirit, rule| self.give_unit_spirit(combat, unit, spirit, rule);
            match (lot, champion.zip(his_unit)) {
                (Lot::Triumphant, Some((_, unit))) => {
                    outcome = outcome.and_all(give_spirit(unit, Spirit::Inspired, "CH-12"));
                }
                (Lot::BereftBehind(_), Some((_, unit))) => {
                    outcome = outcome.and_all(give_spirit(unit, Spirit::Demoralized, "CH-10"));
                }
                (Lot::TrueChampion, Some((champion, unit))) => {
                    outcome = outcome.and(self.true_champion(champion, Contest::Duel));
                    elated = Some(unit);
                }
                (Lot::Routed, Some((_, unit))) => routed.push(unit),
                _ => {}
            }
            for unit in self.holding(combat, side) {
                let (told, check) =
                    self.call_check(combat, side, unit, lot, Some(unit) == his_unit).unzip();
                outcome =
                    outcome.and_all(told).then_all(check.flatten().map(|check| combat.step(check)));
            }
        }
        Ok(outcome
            .then(combat.step(Phase::Pursuit { routed }))
            .then(combat.step(Phase::Settle { elated })))
    }

    /// The facts of a unit's taking on a state of morale until its Combat ends.
    fn give_unit_spirit(
        self,
        combat: &Combat,
        unit: UnitId,
        spirit: Spirit,
        rule: &'static str,
    ) -> Vec<crate::Fact> {
        self.give_spirit(Subject::Unit(unit), spirit, Until::CombatEnds(combat.id), rule)
    }

    fn tallied(self, combat: &Combat, losses: [Losses; 2], judged: Judgement) -> Option<Event> {
        let (Judgement { tally, winner, .. }, [attackers, defenders]) = (judged, losses);
        let seats =
            Side::BOTH.map(|side| Some(self.state.unit(*combat.sides[side].first()?).owner()));
        let dealt = (combat.contest() == Some(Contest::Challenge)).then_some([
            [defenders.champion, attackers.champion],
            [defenders.others, attackers.others],
        ]);
        match combat.contest() {
            _ if Side::BOTH.into_iter().any(|side| self.is_all_tanks(combat, side)) => None,
            Some(Contest::Duel) => match losses.map(|losses| losses.champion_slain) {
                [true, true] => Some(Event::BothChampionsFell),
                [false, false] if self.is_endless(combat) => Some(Event::DuelIsEndless),
                [false, false] => Some(Event::DuelGoesOn),
                _ => None,
            },
            _ => Some(Event::Tallied { seats, tally, winner, dealt }),
        }
    }

    /// If a unit's lot is to check: the line that says so, and what follows for it.
    fn call_check(
        self,
        combat: &Combat,
        side: Side,
        unit: UnitId,
        lot: Lot,
        bereft: bool,
    ) -> Option<(Event, Option<Phase>)> {
        let (nerve, brinks) = (self.nerve(unit)?, combat.is_brinks());
        let numbers = self.numbers_in(combat, side, unit);
        let (check, penalty) = match lot.check(bereft)? {
            Check::Less(margin) => {
                let penalty = self.charts.penalty(margin, numbers);
                (Check::Less(penalty.total()), penalty)
            }
            check => (check, Penalty::default()),
        };
        if self.charts.never_checks(nerve) {
            let wounds =
                (self.charts.no_retreat(nerve, numbers) > 0).then_some(Phase::NoRetreat(unit));
            let fearless = nerve.is_fearless();
            return Some((Event::NeedNotCheck { unit, fearless, brinks }, wounds));
        }
        let basis = Basis {
            check,
            leadership: nerve.needs(Check::Unmodified),
            halved: nerve.halved,
            stubborn: nerve.has(Ability::IgnoresMoraleModifiers),
            penalty,
            odds: numbers.odds(),
            bereft,
        };
        let told = Event::MustCheck { unit, needs: nerve.needs(check), basis, lot, brinks };
        let (grounds, demoralizes) = (Some((basis, lot)), bereft && lot.demoralizes());
        Some((told, Some(Phase::Check { unit, check, grounds, demoralizes })))
    }

    /// A unit's strength, and its side's against the other's.
    pub(super) fn numbers_in(self, combat: &Combat, side: Side, unit: UnitId) -> Numbers {
        let wounds = [side, side.other()].map(|side| {
            let groups = combat.sides[side].iter().flat_map(|unit| self.state.living(*unit));
            groups.map(|group| Numbers::weight(&self.state.rank(group))).sum()
        });
        self.numbers(unit, wounds)
    }

    /// 4E-11: a loser that will not run takes wounds if it is outnumbered, with its saves.
    pub(super) fn no_retreat<T: Table>(
        self,
        combat: &Combat,
        id: UnitId,
        table: &mut T,
    ) -> Played<T> {
        let Some((side, nerve)) = combat.side_of(id).zip(self.nerve(id)) else {
            return Ok(Outcome::nothing());
        };
        let (unit, numbers) = (self.state.unit(id), self.numbers_in(combat, side, id));
        let wounds = self.charts.no_retreat(nerve, numbers);
        let queue = Queue::new(self, id, self.state.queue(id));
        let mut targets = [queue.target()];
        let batch = self.charts.aim(unit.owner(), Attack::wounds(wounds.into()), 0, targets[0]);
        table.about(0, || format!("{} against No Retreat!", unit.name));
        self.charts.resolve(table, &mut (), &[batch], &mut targets)?;
        Ok(Outcome::of(Event::NoRetreat { unit: id, wounds, odds: numbers.odds() })
            .and_all(self.harmed(Cause::NoRetreat, &queue, targets[0])))
    }

    /// What a unit brings to a check, or to its consolidation, on the terms of its Combat.
    pub(super) fn nerve_in(self, combat: &Combat, unit: UnitId) -> Option<Nerve> {
        Some(Contest::nerve(combat.contest(), combat.side_of(unit)?, self.nerve(unit)?))
    }

    pub(super) fn check<T: Table>(
        self,
        combat: &Combat,
        unit: UnitId,
        check: Check,
        grounds: Option<(Basis, Lot)>,
        demoralizes: bool,
        table: &mut T,
    ) -> Played<T> {
        let Some((side, nerve)) = combat.side_of(unit).zip(self.nerve_for_a_test(unit, table)?)
        else {
            return Ok(Outcome::nothing());
        };
        let nerve = Contest::nerve(combat.contest(), side, nerve);
        table.about(0, || {
            let why = grounds.map(|(basis, lot)| {
                let reason = if let Lot::Beaten(_) = lot { "it lost" } else { "the Champion fell" };
                format!(" on {}, as {reason}", basis.words())
            });
            format!("{}{}", self.state.unit(unit).name, why.unwrap_or_default())
        });
        let outcome = match self.charts.holds(table, self.owner(unit), nerve, check)? {
            true => Outcome::of(Event::Held(unit)),
            false => {
                Outcome::of(combat.id.change(Change::Broke(unit))).and_all(self.uninspire(unit))
            }
        };
        let shame =
            demoralizes.then(|| self.give_unit_spirit(combat, unit, Spirit::Demoralized, "CH-11"));
        Ok(outcome.and_all(shame.unwrap_or_default()))
    }
}
