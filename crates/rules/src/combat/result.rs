//! The result of a round: who checks, on what, and why.

use std::cmp::Ordering;

use engine::Table;

use super::{Change, Combat, Phase, Spirit, Umpire, UnitId, Until, note};
use crate::{
    Outcome, Played,
    attack::{Ability, Check, Nerve, Side},
    challenges::{Contest, Judgement, Losses, Lot},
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
            groups.map(|(id, health)| state.group(*id).lost_since(*health)).sum()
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
        let hulks =
            |side: Side| combat.sides[side].iter().all(|unit| self.state.unit(*unit).is_hulk());
        Some(match combat.contest() {
            _ if Side::BOTH.into_iter().any(hulks) => return None,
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

    /// If a unit's lot is to check: the line that says so, and the check unless it is Fearless.
    fn call_check(
        self,
        combat: &Combat,
        side: Side,
        unit: UnitId,
        lot: Lot,
        bereft: bool,
    ) -> Option<(crate::Fact, Option<Phase>)> {
        let (nerve, name) = (self.state.nerve(unit)?, self.name(unit));
        let wounds = [side, side.other()].map(|side| {
            let groups = combat.sides[side].iter().flat_map(|unit| self.state.living(*unit));
            groups.map(|group| self.state.group(group).rank().wounds_left()).sum()
        });
        let check = match lot.check(bereft)? {
            Check::Less(margin) => {
                Check::Less(self.charts.penalty(margin, self.numbers(unit, wounds)))
            }
            check => check,
        };
        if nerve.is_fearless() {
            let rule =
                if combat.champions.is_some() { "CH-3" } else { self.charts.rolls().cites.morale };
            return Some((note(format!("No check for {name}: Fearless."), rule), None));
        }
        let (on, because, rule) = self.reasons(combat, lot, check, bereft, nerve);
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

    /// What a check is taken on, why it is taken, and by which rule.
    fn reasons(
        self,
        combat: &Combat,
        lot: Lot,
        check: Check,
        bereft: bool,
        nerve: Nerve,
    ) -> (String, String, &'static str) {
        let leadership = format!(
            "Ld {}{}",
            nerve.needs(Check::Unmodified),
            if nerve.halved { " as halved" } else { "" }
        );
        let on = match check {
            Check::Half => "half Leadership".into(),
            Check::Unmodified if bereft => format!("{leadership}, as if Stubborn"),
            Check::Less(1..) if nerve.has(Ability::Stubborn) => format!("{leadership}, Stubborn"),
            Check::Less(less @ 1..) => format!("{leadership} less {less}"),
            Check::Less(0) | Check::Unmodified => leadership,
        };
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
            Lot::Beaten(_) if combat.champions.is_some() => "CH-9",
            Lot::Beaten(_) => self.charts.rolls().cites.assault,
            _ if bereft => "CH-10",
            _ => "CH-12",
        };
        (on, because, rule)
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
        let Some(nerve) = self.state.nerve(unit) else { return Ok(Outcome::nothing()) };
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
