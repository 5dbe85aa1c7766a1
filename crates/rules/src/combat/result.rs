//! The result of a round: who checks, on what, and why.

use std::cmp::Ordering;

use engine::Table;

use super::{Change, Combat, GroupId, Phase, Spirit, Umpire, UnitId, Until, losses::Queue, note};
use crate::{
    Outcome, Played,
    attack::{
        Ability, Attack, Check, Contest, Judgement, Losses, Lot, Nerve, Numbers, Penalty, Side,
    },
    words,
};

impl Umpire<'_> {
    fn losses(self, combat: &Combat, side: Side) -> Losses {
        let state = self.state;
        let own = combat
            .round
            .opening
            .iter()
            .filter(|(id, _)| combat.side_of(state.host(*id)) == Some(side));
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
        !(self.charts.is_fourth() && self.state.group(group).stats.is_hulk())
    }

    pub(super) fn is_all_hulks(self, combat: &Combat, side: Side) -> bool {
        combat.sides[side].iter().all(|unit| self.state.unit(*unit).is_hulk())
    }

    /// A side's units that are alive and can be locked.
    pub(super) fn holding(self, combat: &Combat, side: Side) -> impl Iterator<Item = UnitId> {
        let holds =
            move |unit: &UnitId| self.state.models(*unit) > 0 && !self.state.unit(*unit).is_hulk();
        combat.sides[side].iter().copied().filter(holds)
    }

    pub(super) fn result<T: Table>(self, combat: &Combat, table: &mut T) -> Played<T> {
        let losses = Side::BOTH.map(|side| self.losses(combat, side));
        let judgement =
            Judgement::of(combat.contest(), losses, &self.battle.terms.house.challenges);
        let mut outcome = Outcome::nothing().and_all(self.tell_tally(combat, losses, judgement));
        outcome = outcome.and_all(self.legendary_fighters(combat, table)?);
        let (mut routed, mut elated) = (Vec::new(), None);
        for side in Side::BOTH {
            let (lot, champion) =
                (judgement.lots[side], combat.champions.map(|champions| champions.of[side]));
            let his_unit = champion.map(|champion| self.state.host(champion));
            let until = Until::CombatEnds(combat.id);
            match (lot, champion.zip(his_unit)) {
                (Lot::Triumphant, Some((_, unit))) => {
                    outcome = outcome.and_all(self.stir(unit, Spirit::Inspired, until, "CH-12"));
                }
                (Lot::BereftBehind(_), Some((_, unit))) => {
                    outcome = outcome.and_all(self.stir(unit, Spirit::Demoralized, until, "CH-10"));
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

    fn tell_tally(
        self,
        combat: &Combat,
        losses: [Losses; 2],
        Judgement { tally, winner, .. }: Judgement,
    ) -> Option<crate::Fact> {
        let name = |side: Side| {
            combat.sides[side]
                .first()
                .map_or("", |unit| self.battle.name(self.state.unit(*unit).seat))
        };
        let [attackers, defenders] = losses;
        let standing = match tally[0].cmp(&tally[1]) {
            Ordering::Greater => format!("{}-{} to {}", tally[0], tally[1], name(Side::Attackers)),
            Ordering::Less => format!("{}-{} to {}", tally[1], tally[0], name(Side::Defenders)),
            Ordering::Equal => format!("level at {}", tally[0]),
        };
        let verdict = winner.map_or("Nobody wins the round.".into(), |side| {
            format!("{} wins the round.", name(side))
        });
        Some(match combat.contest() {
            _ if Side::BOTH.into_iter().any(|side| self.is_all_hulks(combat, side)) => return None,
            Some(Contest::Duel) => match losses.map(|losses| losses.champion_slain) {
                [true, true] => note("Both Champions fall, so nobody scores.", "CH-17"),
                [false, false] if self.is_endless(combat) => {
                    note("Neither Champion can hurt the other: the Duel is endless.", "CH-15")
                }
                [false, false] => note("Both Champions stand, and the Duel goes on.", "CH-15"),
                _ => return None,
            },
            Some(Contest::Challenge) => note(
                format!(
                    "Wounds dealt by {} and {}: Champions {}-{}, squads {}-{}. \
                     The tally is {standing}. {verdict}",
                    name(Side::Attackers),
                    name(Side::Defenders),
                    defenders.champion,
                    attackers.champion,
                    defenders.others,
                    attackers.others,
                ),
                "CH-8",
            ),
            _ => note(
                format!("The tally is {standing}. {verdict}"),
                self.charts.rolls().cites.assault,
            ),
        })
    }

    /// If a unit's lot is to check: the line that says so, and what follows for it.
    fn call_check(
        self,
        combat: &Combat,
        side: Side,
        unit: UnitId,
        lot: Lot,
        bereft: bool,
    ) -> Option<(crate::Fact, Option<Phase>)> {
        let (nerve, name) = (self.state.nerve(unit)?, self.name(unit));
        let numbers = self.numbers_in(combat, side, unit);
        let (check, penalty) = match lot.check(bereft)? {
            Check::Less(margin) => {
                let penalty = self.charts.penalty(margin, numbers);
                (Check::Less(penalty.total()), penalty)
            }
            check => (check, Penalty::default()),
        };
        if self.charts.never_checks(nerve) {
            let rule = if combat.is_brinks() { "CH-3" } else { self.charts.rolls().cites.morale };
            let why = if nerve.is_fearless() { "Fearless" } else { "Stubborn" };
            let wounds =
                (self.charts.no_retreat(nerve, numbers) > 0).then_some(Phase::NoRetreat(unit));
            return Some((note(format!("No check for {name}: {why}."), rule), wounds));
        }
        let on = basis(check, penalty, numbers, bereft, nerve);
        let (because, rule) = self.reasons(combat, lot, bereft);
        let brief = if let Lot::Beaten(_) = lot { "it lost" } else { "the Champion fell" };
        let told = note(
            format!("{name} must check on {} ({on}), because {because}.", nerve.needs(check)),
            rule,
        );
        Some((
            told,
            Some(Phase::Check {
                unit,
                check,
                why: format!("{on}, as {brief}"),
                demoralizes: bereft && lot.demoralizes(),
            }),
        ))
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
        let Some((side, nerve)) = combat.side_of(id).zip(self.state.nerve(id)) else {
            return Ok(Outcome::nothing());
        };
        let (unit, numbers) = (self.state.unit(id), self.numbers_in(combat, side, id));
        let wounds = self.charts.no_retreat(nerve, numbers);
        let queue = Queue::new(self.state, id, self.state.queue(id));
        let mut targets = [queue.target()];
        let batch = self.charts.aim(unit.seat, Attack::wounds(wounds.into()), 0, targets[0]);
        table.about(0, || format!("{} against No Retreat!", unit.name));
        self.charts.resolve(table, &mut (), &mut [batch], &mut targets)?;
        let text = format!(
            "No Retreat! {} takes {} for being {}.",
            self.name(id),
            words::count(wounds, "wound"),
            outnumbered(numbers)
        );
        Ok(Outcome::of(note(text, "4E-11")).and_all(self.harmed("No Retreat!", &queue, targets[0])))
    }

    /// Why a check is taken, and by which rule.
    fn reasons(self, combat: &Combat, lot: Lot, bereft: bool) -> (String, &'static str) {
        let whose = if bereft { "its" } else { "its side's" };
        let because = match lot {
            Lot::BereftAhead { .. } => {
                format!("{whose} Champion is slain, though it leads the tally")
            }
            Lot::BereftBehind(0) => format!("{whose} Champion is slain and the tally is level"),
            Lot::BereftBehind(_) => format!("{whose} Champion is slain and it trails in the tally"),
            Lot::Beaten(margin) => format!("it lost by {margin}"),
            _ => "it lost".into(),
        };
        let rule = match lot {
            Lot::Beaten(_) if combat.is_brinks() => "CH-9",
            Lot::Beaten(_) => self.charts.rolls().cites.assault,
            _ if bereft => "CH-10",
            _ => "CH-12",
        };
        (because, rule)
    }

    /// What a unit brings to a check, or to its consolidation, on the terms of its Combat.
    pub(super) fn nerve_in(self, combat: &Combat, unit: UnitId) -> Option<Nerve> {
        Some(Contest::nerve(combat.contest(), combat.side_of(unit)?, self.state.nerve(unit)?))
    }

    pub(super) fn check<T: Table>(
        self,
        combat: &Combat,
        unit: UnitId,
        check: Check,
        why: &str,
        demoralizes: bool,
        table: &mut T,
    ) -> Played<T> {
        let Some(nerve) = self.nerve_in(combat, unit) else { return Ok(Outcome::nothing()) };
        table.about(0, || format!("{} on {why}", self.state.unit(unit).name));
        let outcome = match self.charts.holds(table, self.state.unit(unit).seat, nerve, check)? {
            true => Outcome::of(note(format!("{} held.", self.name(unit)), None)),
            false => {
                Outcome::of(combat.id.change(Change::Broke(unit))).and_all(self.uninspire(unit))
            }
        };
        let shame = demoralizes
            .then(|| self.stir(unit, Spirit::Demoralized, Until::CombatEnds(combat.id), "CH-11"));
        Ok(outcome.and_all(shame.unwrap_or_default()))
    }
}

/// What a check is taken on: "Ld 9 less 2".
fn basis(check: Check, penalty: Penalty, numbers: Numbers, bereft: bool, nerve: Nerve) -> String {
    let halved = if nerve.halved { " as halved" } else { "" };
    let leadership = format!("Ld {}{halved}", nerve.needs(Check::Unmodified));
    let parts = [
        (penalty.margin, String::new()),
        (penalty.outnumbered.into(), format!(" for being {}", outnumbered(numbers))),
        (penalty.below_half.into(), " for being below half strength".into()),
    ];
    let parts =
        parts.into_iter().filter(|(less, _)| *less > 0).map(|(less, why)| format!("{less}{why}"));
    match check {
        Check::Half => "half Leadership".into(),
        Check::Unmodified if bereft => format!("{leadership}, as if Stubborn"),
        Check::Less(1..) if nerve.has(Ability::Stubborn) => format!("{leadership}, Stubborn"),
        Check::Less(1..) => format!("{leadership} less {}", words::list(parts)),
        Check::Less(0) | Check::Unmodified => leadership,
    }
}

fn outnumbered(numbers: Numbers) -> String {
    match numbers.odds() {
        Some(odds @ 2..) => format!("outnumbered {odds} to 1"),
        _ => "outnumbered".into(),
    }
}
