//! Casualties, and what they mean for cards and Warlords.

use field::Who;

use crate::attack::{Stance, Stats};
use army::Card;
use dice::Seat;
use engine::{Ask, Fields, Input, Table};

use super::{
    Event, Fact, GroupId, Status as UnitStatus, Step, TurnPhase, Umpire, UnitId,
    declare::units_on,
    event::{Cause, Loss},
    screen,
    sheet::{Group, Origin},
};
use crate::{
    Outcome, Played,
    attack::{Ability, Harm, Health, Rank, Singled, Target},
    battle::{Face, Placed, Status},
    sixth,
};

/// Some of a unit's groups, in the order that they take wounds.
pub(super) struct Queue {
    pub(super) unit: UnitId,
    owner: Seat,
    groups: Vec<GroupId>,
    ranks: Vec<Rank>,
    harm: Harm,
    stance: Stance,
    /// On screen, the models in its ranks, in order, and those of them who stand among the rest.
    models: Vec<Who>,
    singled: Vec<Singled>,
    /// How many models the whole unit has.
    strength: u32,
}

impl Queue {
    /// Vehicles and models on foot are not attacked together, so it keeps those like the first.
    pub(super) fn new(umpire: Umpire<'_>, unit: UnitId, mut groups: Vec<GroupId>) -> Self {
        let state = umpire.state;
        let is_vehicle = |id: &GroupId| state.group(*id).stats.has(Ability::Vehicle);
        let vehicles = groups.first().is_some_and(is_vehicle);
        groups.retain(|id| is_vehicle(id) == vehicles);
        let ranks = groups.iter().map(|id| umpire.rank(*id)).collect();
        let (owner, harm) =
            (state.unit(unit).owner(), Harm::to(state.unit(unit).condition.crippled));
        let stance = state.combat_of(unit).map(|it| umpire.stance(it, unit)).unwrap_or_default();
        let (models, singled, strength) = (Vec::new(), Vec::new(), state.models(unit));
        Self { unit, owner, groups, ranks, harm, stance, models, singled, strength }
    }

    /// On screen: some of a unit's models, who are given nearest first. They take wounds in that
    /// order in 6th edition (6E-3), and in 4th as their owner would pick them (4E-9).
    pub(super) fn of_models(umpire: Umpire<'_>, unit: UnitId, mut models: Vec<Who>) -> Self {
        let state = umpire.state;
        let group = |who: &Who| state.group(state.group_of(*who));
        if umpire.charts.is_fourth() {
            models.sort_by_key(|who| group(who).place_in_queue());
        }
        let kinds = Self::new(
            umpire,
            unit,
            models.iter().map(|who| state.group_of(*who)).fold(Vec::new(), |mut all, id| {
                all.extend((!all.contains(&id)).then_some(id));
                all
            }),
        );
        models.retain(|who| kinds.groups.contains(&state.group_of(*who)));

        let mut singled = umpire.singled(&models);
        singled.truncate(Singled::MOST.min(kinds.groups.len().saturating_sub(1)));
        models.sort_by_key(|who| singled.iter().position(|it| it.0 == state.group_of(*who)));
        let runs = models.chunk_by(|a, b| state.group_of(*a) == state.group_of(*b));
        let (mut groups, mut ranks) = (Vec::new(), Vec::new());
        for run in runs {
            let id = state.group_of(run[0]);
            let whole = kinds.groups.iter().position(|it| *it == id).map(|at| kinds.ranks[at]);
            // A wounded model is always the next of his kind to take a wound.
            let hurt = if groups.contains(&id) { 0 } else { state.group(id).health.hurt };
            ranks.extend(
                whole.map(|it| Rank { health: Health { models: run.len() as u16, hurt }, ..it }),
            );
            groups.push(id);
        }
        Self {
            groups,
            ranks,
            models,
            singled: singled.into_iter().map(|it| it.1).collect(),
            ..kinds
        }
    }

    /// The same, with each group's stats changed.
    pub(super) fn with(mut self, change: impl Fn(Stats) -> Stats) -> Self {
        self.ranks.iter_mut().for_each(|rank| rank.stats = change(rank.stats));
        self
    }

    /// The group that would take the next wound, once it stands as `target` has it.
    pub(super) fn next_in_line(&self, target: Target<'_>) -> Option<(GroupId, Rank)> {
        self.groups.iter().copied().zip(target.standing()).find(|(_, rank)| rank.health.models > 0)
    }

    /// The names of its groups.
    pub(super) fn names<'a>(&self, umpire: Umpire<'a>) -> Vec<&'a str> {
        self.groups.iter().map(|id| &*umpire.state.group(*id).name).collect()
    }

    pub(super) fn first(&self) -> Option<GroupId> {
        self.groups.first().copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    pub(super) fn target(&self) -> Target<'_> {
        Target {
            owner: self.owner,
            ranks: &self.ranks,
            harm: self.harm,
            stance: self.stance,
            singled: &self.singled,
            models: self.strength,
        }
    }
}

impl Group {
    /// What its losses are counted in.
    pub(super) fn loss_label(&self) -> String {
        let lost = match self.stats.wounds() {
            1 => "models",
            _ if self.stats.has(Ability::Vehicle) => "Hull Points",
            _ => "wounds",
        };
        format!("{}: {lost} lost", self.name)
    }

    /// What is left if it was so healthy, and lost some wounds.
    pub(super) fn after(&self, health: Health, lost: u32) -> Health {
        Rank { health, ..self.rank() }.less(lost).health
    }

    fn loss(&self, health: Health) -> Option<Loss> {
        let lost = self.wounds_at(self.health).saturating_sub(self.wounds_at(health));
        match self.health.models.checked_sub(health.models) {
            _ if health == self.health => None,
            _ if lost == 0 => Some(Loss::Restored),
            Some(0) | None => Some(Loss::Wounds(lost)),
            Some(models) => Some(Loss::Models(models)),
        }
    }
}

impl Umpire<'_> {
    /// The facts of what an attack did.
    pub(super) fn harmed(
        self,
        cause: Cause,
        queue: &Queue,
        target: Target<'_>,
    ) -> Vec<crate::Fact> {
        let (mut healths, mut fallen, mut models) =
            (Vec::<(GroupId, Health)>::new(), Vec::new(), queue.models.iter());
        for ((&id, was), now) in queue.groups.iter().zip(&queue.ranks).zip(target.standing()) {
            let dead = was.health.models - now.health.models;
            fallen.extend(
                models
                    .by_ref()
                    .take(was.health.models.into())
                    .zip(0..)
                    .filter(|it| it.1 < dead)
                    .map(|it| *it.0),
            );
            if healths.iter().all(|(other, _)| *other != id) {
                healths.push((id, Health { hurt: 0, ..self.state.group(id).health }));
            }
            for (_, health) in healths.iter_mut().filter(|(other, _)| *other == id) {
                *health =
                    Health { models: health.models - dead, hurt: health.hurt.max(now.health.hurt) };
            }
        }
        let mut facts =
            Vec::from_iter((!fallen.is_empty()).then(|| screen::Fact::Fell(fallen).into()));
        facts.extend(self.healths(cause, queue.unit, &healths));
        let is_holed = self.is_on_screen() && target.harm.is_holed;
        facts.extend(is_holed.then(|| screen::Deed::Holed.by(queue.unit)));
        let results: Vec<_> = target.harm.results().collect();
        if !results.is_empty() {
            facts.push(Event::Damaged(queue.unit, results).into());
        }
        if target.harm.crippled != queue.harm.crippled {
            facts.push(Fact::Crippled(queue.unit, target.harm.crippled).into());
        }
        for (status, now) in
            [(UnitStatus::Shaken, target.harm.shaken), (UnitStatus::Stunned, target.harm.stunned)]
        {
            if now {
                facts.push(self.impose(queue.unit, status));
            } else if target.casualties() > 0 {
                facts.extend(self.lift(queue.unit, status));
            }
        }
        facts
    }

    /// The facts of a unit's groups coming to these healths.
    pub(super) fn healths(
        self,
        cause: Cause,
        unit: UnitId,
        healths: &[(GroupId, Health)],
    ) -> Vec<crate::Fact> {
        let changed = healths.iter().filter(|(id, health)| self.state.group(*id).health != *health);
        let losses: Vec<_> = healths
            .iter()
            .filter_map(|(id, health)| Some((*id, self.state.group(*id).loss(*health)?)))
            .collect();
        let told = Event::Lost { cause, unit, losses }.into();
        changed.map(|&(id, health)| Fact::Health(id, health).into()).chain([told]).collect()
    }

    pub(super) fn casualties<T: Table>(self, unit: UnitId, table: &mut T) -> Played<T> {
        let field = |(n, id): (u16, GroupId)| {
            let group = self.state.group(id);
            let (lost, left) =
                (group.lost_since(group.full_health()) as i32, group.rank().wounds_left() as i32);
            let input =
                Input::number(-lost..=left, 0).field(format!("lost-{n}"), group.loss_label());
            input.map(move |more| {
                (id, group.after(group.full_health(), (lost + more).unsigned_abs()))
            })
        };
        let ask = Ask::anyone("losses", format!("The casualties of {}", self.name(unit)))
            .help("Go below 0 to put models back.");
        let form = Fields::all((1..).zip(self.state.groups(unit)).map(field));
        let (healths, phase) =
            table.ask(ask.with(form.and(self.phase_field(unit)).submit("Remove them")))?;
        Ok(Outcome::nothing()
            .and_all(self.healths(Cause::Entered, unit, &healths))
            .then(Step::Advance(Some(phase)))
            .then(Step::UnderFire { unit, had: self.state.models(unit) }))
    }

    /// Asks in which phase a unit lost models, if that is not known and could bear on its Morale.
    fn phase_field<'a>(self, unit: UnitId) -> Fields<'a, TurnPhase> {
        let now = self.phase();
        let phases = || TurnPhase::ALL.into_iter().filter(move |phase| *phase >= now);
        if self.state.is_resolving() || !phases().any(|phase| self.minds_losses(unit, phase)) {
            return Fields::known(now);
        }
        let likely = if self.is_own_turn(unit) { now } else { TurnPhase::Shooting };
        let input = Input::one(phases().map(TurnPhase::choice)).suggest(likely.choice().1.id);
        input.field("phase", "In which phase")
    }

    /// The facts of a unit's being removed from play.
    pub(super) fn destroy(self, unit: UnitId) -> impl Iterator<Item = crate::Fact> {
        self.state.living(unit).map(|group| Fact::Health(group, Health::default()).into())
    }

    /// A seat's Warlord, if his card has been in a fight: the first character on it.
    pub(crate) fn warlord(self, seat: Seat) -> Option<GroupId> {
        let place = self.sixth.warlord(seat)?;
        let unit = self.state.unit_from(Origin { place, transport: false, position: 0 })?;
        Some(GroupId(unit, 0)).filter(|first| self.state.group(*first).size == 1)
    }

    pub(super) fn count_dead(self) -> Outcome {
        let (battle, state) = (self.battle, self.state);
        let all_dead = |placed: &Placed<'_>, card: &Card| {
            let mut units = units_on(placed, card).into_iter();
            units.all(|(origin, _)| {
                state.unit_from(origin).is_some_and(|unit| state.unit(unit).is_dead())
            })
        };
        let cards = battle.seats().flat_map(|seat| battle.forces.fielded(seat));
        let has_dead = |placed: &Placed<'_>| {
            state
                .units
                .iter()
                .any(|it| it.is_dead() && it.origin.is_some_and(|it| it.place == placed.place))
        };
        let open = cards.filter(|p| p.face == Face::Front && p.is_on_table() && has_dead(p));
        let (lost, left): (Vec<_>, Vec<_>) = open.partition(|p| all_dead(p, p.card));
        let slain = battle.seats().filter(|seat| {
            !self.sixth.is_slain(battle, *seat)
                && self.warlord(*seat).is_some_and(|warlord| !state.group(warlord).is_alive())
        });
        let bereaved = battle.seats().filter(|seat| {
            state.unit_ids().any(|id| self.owner(id) == *seat && state.unit(id).is_dead())
        });
        let idle = state.combats().filter(|combat| !combat.round.under_way);
        Outcome::nothing()
            .and_all(idle.flat_map(|combat| self.clear_up(combat)))
            .and_all(slain.map(sixth::Fact::WarlordSlain))
            .and_all(
                bereaved.flat_map(|seat| battle.terms.scenario.unit_lost(battle, self.parts, seat)),
            )
            .and_all(lost.iter().flat_map(|placed| placed.becomes(Status::Destroyed)))
            .and_all(left.iter().flat_map(|placed| self.dead_on(placed)))
            .then_all(self.wrecks_with_passengers().map(Step::Wrecked))
    }
}
