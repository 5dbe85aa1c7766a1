//! One Initiative step of a round.

use engine::{Ask, Choice, Hand, Input, Table, ToRoll};

use super::{
    Change, Combat, GroupId, Phase, Umpire, UnitId, event::Cause, hands::Salvo, losses::Queue,
};
use crate::{
    Outcome, Played,
    attack::{Ability, Charts, Part, Side},
};

/// The part of one unit that is in one front.
struct Engaged {
    side: Side,
    front: usize,
    part: Part,
    queue: Queue,
}

impl Umpire<'_> {
    /// A Champion's Get 'im Boss rerolls for this round, by how things stood when it began (CH-7).
    pub(super) fn boss_rerolls(self, combat: &Combat, side: Side) -> u8 {
        let Some(champions) = combat.champions else { return 0 };
        let others = combat.round.opening.iter().filter(|(group, _)| !combat.is_champion(*group));
        let (unit, host) =
            (self.state.host(champions.of[side]), |group: &GroupId| self.state.host(*group));
        let own = others.clone().filter(|(group, _)| host(group) == unit);
        let enemies =
            others.clone().any(|(group, _)| combat.side_of(host(group)) == Some(side.other()));
        let onlookers = own.map(|(_, health)| u32::from(health.models)).sum();
        champions.contest.boss_rerolls(
            side,
            onlookers,
            enemies,
            &self.battle.terms.house.challenges,
        )
    }

    fn in_part(self, combat: &Combat, unit: UnitId, part: Part) -> Vec<GroupId> {
        let mut groups = self.state.queue(unit);
        groups.retain(|group| part.holds(combat.is_champion(*group)));
        groups
    }

    /// Every body of living models that can strike and be struck, the attackers' first.
    fn bodies(self, combat: &Combat) -> Vec<Engaged> {
        let mut bodies = Vec::new();
        for side in Side::BOTH {
            for &unit in &combat.sides[side] {
                bodies.extend(combat.fronts().iter().enumerate().map(|(front, parts)| {
                    let groups = self.in_part(combat, unit, parts[side]);
                    let queue = match self.is_on_screen() {
                        true => self.front_first(combat, unit, &groups),
                        false => Queue::new(self, unit, groups),
                    };
                    Engaged { side, front, part: parts[side], queue }
                }));
            }
        }
        bodies.retain(|body| !body.queue.is_empty());
        bodies
    }

    /// How many of a group strike. In 4th edition nobody steps up in place of the dead (4E-11).
    fn in_reach(self, combat: &Combat, id: GroupId) -> u16 {
        let living = self.state.group(id).health.models;
        let Some((_, near)) =
            combat.round.in_reach.iter().find(|it| it.0 == id && !combat.is_champion(id))
        else {
            return living;
        };
        let opening = combat.round.opening.iter().find(|it| it.0 == id && self.charts.is_fourth());
        near.saturating_sub(opening.map_or(0, |it| it.1.models.saturating_sub(living))).min(living)
    }

    /// Those of a body who strike at a step, if they have anyone to strike.
    fn strikers(
        self,
        combat: &Combat,
        bodies: &[Engaged],
        body: &Engaged,
        step: u8,
    ) -> Vec<GroupId> {
        let (unit, opposed) = (body.queue.unit, bodies.iter().any(|other| body.faces(other)));
        let mut groups = self.in_part(combat, unit, body.part);
        groups.retain(|id| {
            let stats = &self.fighter(combat, *id).stats;
            opposed
                && self.in_reach(combat, *id) > 0
                && !stats.is_tank()
                && combat.round.refused != Some(*id)
                && !combat.round.struck.contains(id)
                && self.charts.strikes_at(stats, self.stance(combat, unit), step)
        });
        groups
    }

    /// Everyone who stands at the start of a step strikes in it, even if he falls in it (6E-4).
    pub(super) fn strike<T: Table>(self, combat: &Combat, from: u8, table: &mut T) -> Played<T> {
        let bodies = self.bodies(combat);
        let strikes = |body, step| !self.strikers(combat, &bodies, body, step).is_empty();
        let due = |step: &u8| *step <= from && bodies.iter().any(|body| strikes(body, *step));
        let Some(step) = Charts::initiative_steps().find(due) else {
            let is_all = self.is_on_screen() || self.reminders_for_blows(combat).is_empty();
            let next = if is_all { Phase::Result } else { Phase::Enter };
            return Ok(Outcome::nothing().then(combat.step(next)));
        };
        if combat.round.by_app {
            table.hand(Hand::App);
        } else if let Some(skipped) = self.skip(&combat.step(Phase::Strike(from)), table) {
            return Ok(skipped);
        }
        let start: Vec<_> = bodies.iter().map(|body| body.queue.target()).collect();
        let (mut targets, mut struck) = (start.clone(), vec![false; bodies.len()]);
        let allowed = Side::BOTH.map(|side| self.boss_rerolls(combat, side));
        let mut rerolls = self.rerolls_left(
            Side::BOTH.map(|side| allowed[side].saturating_sub(combat.round.cheered[side])),
            combat.round.by_app,
        );
        let mut dealt = Vec::new();
        for unit in combat.units() {
            let mut salvos = Vec::new();
            for body in bodies.iter().filter(|body| body.queue.unit == unit) {
                salvos.extend(self.salvos(combat, &bodies, body, step, table)?);
            }
            salvos.iter().for_each(|salvo| struck[salvo.target.0] = true);
            if !salvos.is_empty() {
                dealt.extend(self.attack(
                    unit,
                    salvos,
                    &start,
                    &mut targets,
                    &mut rerolls,
                    table,
                )?);
            }
        }
        let mut afflictions = Vec::new();
        for (position, body) in bodies.iter().enumerate() {
            let on_it = dealt.iter().filter(|(salvo, _)| salvo.target.0 == position);
            let facts = self.afflictions(on_it, &body.queue, targets[position], table)?;
            let stance = self.stance(combat, body.queue.unit);
            let has_struck = |id: &GroupId| {
                self.charts.initiative(&self.fighter(combat, *id).stats, stance) >= step
            };
            let done =
                self.state.living(body.queue.unit).filter(|id| !facts.is_empty() && has_struck(id));
            afflictions.extend(done.map(|id| combat.id.change(Change::HasStruck(id))));
            afflictions.extend(facts);
        }
        let spent = Side::BOTH.map(|side| allowed[side] - rerolls.boss[side]);
        let cause = Cause::Initiative(step);
        let hit = bodies.iter().zip(targets).zip(struck).filter(|(_, struck)| *struck);
        let battered = hit.clone().filter_map(|((body, target), _)| {
            let group = body.queue.first().filter(|_| target.harm.scored > 0)?;
            let wounds = combat.battered(group).unwrap_or(0) + u32::from(target.harm.scored);
            Some(combat.id.change(Change::Battered(group, wounds)))
        });
        Ok(Outcome::nothing()
            .and_all(rerolls.facts)
            .and_all(
                (spent != combat.round.cheered).then(|| combat.id.change(Change::Cheered(spent))),
            )
            .and_all(battered)
            .and_all(hit.flat_map(|((body, target), _)| self.harmed(cause, &body.queue, target)))
            .and_all(afflictions)
            .then(combat.step(Phase::Strike(step - 1))))
    }

    /// A body's blows at one step. Groups whose blows are alike roll together.
    fn salvos<T: Table>(
        self,
        combat: &Combat,
        bodies: &[Engaged],
        body: &Engaged,
        step: u8,
        table: &mut T,
    ) -> Result<Vec<Salvo>, T::Wait> {
        let (state, unit) = (self.state, body.queue.unit);
        let strikers = self.strikers(combat, bodies, body, step);
        let enemies: Vec<_> =
            bodies.iter().enumerate().filter(|(_, other)| body.faces(other)).collect();
        let (position, enemy) = match enemies[..] {
            _ if strikers.is_empty() => return Ok(Vec::new()),
            [only] => only,
            _ => {
                let option = |(n, &(position, enemy)): (u16, &(usize, &'_ Engaged))| {
                    (position, Choice::new(n, self.name(enemy.queue.unit)))
                };
                let text = format!("Initiative {step}: the target for {}?", state.unit(unit).name);
                table.about(unit.0.into(), String::new);
                let position = table.ask(
                    Ask::seat(state.unit(unit).owner(), "strike-at", text)
                        .with(Input::one((1..).zip(&enemies).map(option))),
                )?;
                (position, &bodies[position])
            }
        };
        Ok(self.blows_at(combat, body, (position, enemy), &strikers, step))
    }

    /// The blows of some of a body's groups at one enemy, which has a `position` among the bodies.
    fn blows_at(
        self,
        combat: &Combat,
        body: &Engaged,
        (position, enemy): (usize, &Engaged),
        strikers: &[GroupId],
        step: u8,
    ) -> Vec<Salvo> {
        let (state, unit) = (self.state, body.queue.unit);
        let champion = |body: &Engaged| {
            (body.part == Part::Champion).then(|| (body.side, state.unit(body.queue.unit).owner()))
        };
        let target_name = match combat.champions.filter(|_| enemy.part == Part::Champion) {
            Some(champions) => &state.group(champions.of[enemy.side]).name,
            None => &state.unit(enemy.queue.unit).name,
        };
        let mut salvos: Vec<Salvo> = Vec::new();
        let (stance, posture) = (self.stance(combat, unit), self.posture(combat, enemy.queue.unit));
        for &group in strikers {
            let (mut rank, name) = self.striker(combat, group, &enemy.queue);
            rank.health.models = self.in_reach(combat, group);
            for mut attack in
                self.charts.attacks_at(step, &rank, stance, enemy.queue.target(), posture)
            {
                attack.abilities = attack
                    .abilities
                    .with_if(self.picks_out(group) && attack.hit.needs > 1, Ability::Precise);
                let is_an_impact =
                    attack.hit.needs == 1 && self.charts.initiative(&rank.stats, stance) != step;
                let salvo = Salvo {
                    name: if is_an_impact {
                        format!("The impact of {}", state.group(group).name_with(""))
                    } else {
                        name.clone()
                    },
                    attack,
                    by: group,
                    target: (position, target_name.clone()),
                    champions: [champion(body), champion(enemy)],
                };
                salvo.join(&mut salvos, |_, _| true);
            }
        }
        salvos
    }

    /// A line for each group's blows at each enemy that it faces, step by step, as if nobody fell.
    pub(super) fn round_lines(self, combat: &Combat) -> Vec<ToRoll> {
        let (bodies, mut lines) = (self.bodies(combat), Vec::new());
        for (step, body) in
            Charts::initiative_steps().flat_map(|step| bodies.iter().map(move |body| (step, body)))
        {
            let enemies = bodies.iter().enumerate().filter(|(_, other)| body.faces(other));
            for (group, enemy) in
                itertools::iproduct!(self.strikers(combat, &bodies, body, step), enemies)
            {
                let (models, queue) = (self.state.group(group).health.models, &enemy.1.queue);
                for salvo in self.blows_at(combat, body, enemy, &[group], step) {
                    let batch =
                        self.charts.aim(self.seat_of(group), salvo.attack, 0, queue.target());
                    let each = (models > 1 && salvo.attack.dice >= models).then(|| {
                        format!("{models} models, with {} each.", salvo.attack.dice / models)
                    });
                    let what = format!("Initiative {step}: {} at {}", salvo.name, salvo.target.1);
                    lines.push(
                        self.charts
                            .to_roll(what, &batch, queue.target(), &queue.names(self))
                            .notes(each),
                    );
                }
            }
        }
        lines
    }

    /// Whether the Champions' numbers are known, and neither could ever hurt the other.
    pub(super) fn is_endless(self, combat: &Combat) -> bool {
        let Some(champions) = combat.champions else { return false };
        let futile = |side: Side| {
            let (own, enemy) = (champions.of[side], champions.of[side.other()]);
            let queue = Queue::new(self, self.state.host(enemy), vec![enemy]);
            let (stance, posture) = Default::default();
            let blows =
                self.charts.blows(&self.fighter(combat, own), stance, queue.target(), posture);
            !self.charts.aim(self.seat_of(own), blows, 0, queue.target()).can_hurt()
        };
        self.gaps(champions.of, &[super::Need::Fight]).is_empty()
            && Side::BOTH.into_iter().all(futile)
    }
}

impl Engaged {
    fn faces(&self, other: &Self) -> bool {
        self.front == other.front && self.side != other.side
    }
}
