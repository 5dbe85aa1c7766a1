//! Who is riding in what, and what becomes of them if it is destroyed (4E-8, 6E-7).

use effects::{Conditions, Number};
use engine::{Ask, Choice, Input, Table};

use super::{
    Event, Fact, Gun, Pick, Status, Step, Umpire, UnitId, declare::units_on, event::Cause,
    losses::Queue,
};
use crate::{
    Outcome, Played,
    attack::{Ability, Attack, Key},
    battle::{self, Placed},
    house::Damage,
};

/// 4E-10: what an explosion wounds on.
const EXPLOSION_IN_4TH: u8 = 4;

impl<'a> Umpire<'a> {
    pub(super) fn may_board(self, unit: UnitId) -> bool {
        let state = self.state;
        state.combat_of(unit).is_none()
            && state.unit(unit).joined.is_none()
            && state.units.transport_of(unit).is_none()
            && !self.is_falling_back(unit)
            && state.living(unit).all(|group| !state.group(group).stats.has(Ability::Vehicle))
    }

    pub(super) fn board(self, unit: UnitId, transport: UnitId) -> Outcome {
        let vehicle = self.state.unit(transport);
        if !self.may_board(unit) || !vehicle.is_tank() || vehicle.is_dead() {
            return Outcome::nothing();
        }
        Outcome::of(Event::Boarded { unit, transport }).and(Fact::Carried(unit, Some(transport)))
    }

    /// The facts of a unit's leaving its transport, if it is in one.
    pub(super) fn get_out(self, unit: UnitId) -> impl Iterator<Item = crate::Fact> {
        let state = self.state;
        state.units.transport_of(unit).into_iter().flat_map(move |transport| {
            let (unit, wrecked) = (state.unit(unit).host(), state.unit(transport).is_dead());
            // 6E-7: only an open-topped or an assault vehicle can be charged from.
            let has = |it| state.groups(transport).any(|group| state.group(group).stats.has(it));
            let is_slow = !self.charts.is_fourth()
                && !has(Ability::OpenTopped)
                && !has(Ability::LetsPassengersCharge);
            let status =
                (is_slow && self.is_own_turn(unit)).then(|| self.impose(unit, Status::Disembarked));
            [Event::GotOut { unit, transport, wrecked }.into(), Fact::Carried(unit, None).into()]
                .into_iter()
                .chain(status)
        })
    }

    /// How many places a unit's own models take up.
    pub(super) fn places(self, unit: UnitId) -> u16 {
        let of_group = |group: &super::sheet::Group| {
            let more = self
                .charts
                .special_rules()
                .sum(group.stats.rules, Conditions::NONE)
                .more(Number::Places);
            group.health.models.saturating_mul(1 + u16::from(more))
        };
        self.state.unit(unit).groups.iter().map(of_group).fold(0, u16::saturating_add)
    }

    /// The places that a transport has for a unit, if they are known to be too few.
    pub(super) fn lacks_room(self, transport: UnitId, unit: UnitId) -> Option<u16> {
        let is_taken =
            self.state.units.passengers(transport).any(|it| self.state.models(it.id) > 0);
        let seats = if is_taken { Some(0) } else { self.state.unit(transport).hold.seats };
        let party = self.state.units.company(unit).map(|it| u32::from(self.places(it.id)));
        seats.filter(|seats| u32::from(*seats) < party.sum())
    }

    /// How many of a passenger's models may fire, if that is known.
    pub(super) fn fire_points(self, unit: UnitId) -> Option<u16> {
        self.state.unit(self.state.units.transport_of(unit)?).hold.fire_points
    }

    /// Leaves as many of some guns as there are fire points, the strongest first. The number beside
    /// a blast or a template is of hits, so that is taken to be one gun.
    pub(super) fn keep_to_fire_points(self, firer: UnitId, guns: &mut Vec<(Gun, u16)>) {
        let Some(mut left) = self.fire_points(firer).filter(|it| *it > 0) else { return };
        guns.sort_by_key(|(gun, _)| std::cmp::Reverse(self.state.gun(*gun).stats.get(Key::S)));
        guns.retain_mut(|(gun, count)| {
            let (has_a_place, is_laid) = (left > 0, self.counts_hits(*gun, false));
            *count = if is_laid { *count } else { left.min(*count) };
            left = left.saturating_sub(if is_laid { 1 } else { *count });
            has_a_place
        });
    }

    /// MR-19: the card of a closed transport, if its passengers are still hidden in it.
    fn hidden_in(self, vehicle: UnitId) -> Option<Placed<'a>> {
        let origin = self.state.unit(vehicle).origin.filter(|it| it.transport)?;
        self.battle
            .forces
            .card(origin.place)
            .filter(|it| it.status == Some(battle::Status::Embarked))
    }

    /// At the table, the transports that have been destroyed with anyone aboard.
    pub(super) fn wrecks_with_passengers(self) -> impl Iterator<Item = UnitId> {
        let wrecks = self.state.units.iter().filter(move |it| it.is_dead() && !self.is_on_screen());
        wrecks.map(|it| it.id).filter(move |it| {
            self.state.units.passengers(*it).next().is_some() || self.hidden_in(*it).is_some()
        })
    }

    /// Its passengers get out, and a hidden card is turned over.
    pub(super) fn wrecked<T: Table>(self, vehicle: UnitId, table: &mut T) -> Played<T> {
        if self.wrecks_with_passengers().all(|it| it != vehicle) {
            return Ok(Outcome::nothing());
        }
        let ends = [
            (None, Choice::new("wrecked", "It was wrecked")),
            (Some(Damage::Explodes), Choice::new("exploded", "It exploded")),
            (Some(Damage::Annihilated), Choice::new("annihilated", "It was annihilated")),
        ];
        let (fourth, text) =
            (self.charts.is_fourth(), format!("How did {} end?", self.name(vehicle)));
        let ask = Ask::anyone("wreck", text).help("Its passengers get out, and may be hurt.");
        let input = Input::one(ends.into_iter().take(if fourth { 3 } else { 2 }));
        let end = table.ask(ask.rule(if fourth { "4E-8" } else { "6E-7" }).with(input))?;

        let (card, known) = (
            self.hidden_in(vehicle),
            Vec::from_iter(self.state.units.passengers(vehicle).map(|it| it.id)),
        );
        let hidden = card.iter().flat_map(|it| units_on(it, it.card));
        let hidden = hidden
            .filter(|(_, unit)| unit.is_some_and(|it| !it.is_vehicle()))
            .map(|it| Pick::Listed(it.0));
        let all = known.iter().map(|it| Pick::Known(*it)).chain(hidden);
        Ok(Outcome::nothing()
            .and_all(card.iter().flat_map(|it| it.becomes(battle::Status::Deployed)))
            .and_all(known.iter().flat_map(|it| self.get_out(*it)))
            .then_all(all.map(|unit| Step::Ordeal { unit, vehicle, end }))
            .then(Step::CountDead))
    }

    /// Each passenger is hit if it exploded, or in 4th edition whatever befell it. In 6th they then
    /// test for pinning, and in 4th they are pinned.
    pub(super) fn ordeal<T: Table>(
        self,
        pick: Pick,
        vehicle: UnitId,
        end: Option<Damage>,
        table: &mut T,
    ) -> Played<T> {
        let Pick::Known(unit) = pick else {
            let (units, outcome) = self.track(&[pick], false, table)?;
            return Ok(outcome.then_all(units.into_iter().map(|it| Step::Ordeal {
                unit: Pick::Known(it),
                vehicle,
                end,
            })));
        };
        let (fourth, models) = (self.charts.is_fourth(), self.state.models(unit) as u16);
        if end == Some(Damage::Annihilated) {
            let lost = Vec::from_iter(self.state.living(unit).map(|it| (it, Default::default())));
            return Ok(Outcome::nothing().and_all(self.healths(Cause::Explosion, unit, &lost)));
        }
        let is_open =
            self.state.unit(vehicle).groups.iter().any(|it| it.stats.has(Ability::OpenTopped));
        let hits = self.explosion(
            if fourth || end.is_some() { models } else { 0 },
            if is_open { 3 } else { 4 },
        );
        let queue = Queue::new(self, unit, self.state.queue(unit));
        let harm = self.suffer(hits, Cause::Explosion, &queue, table)?;
        Ok(harm.then(if fourth { Step::Entangle(unit) } else { Step::Pinning(unit) }))
    }

    /// So many hits from an explosion, which has this Strength in 6th edition.
    pub(super) fn explosion(self, count: u16, strength: u8) -> Attack {
        let fourth = self.charts.is_fourth();
        let mut attack = if fourth { Attack::wounds(count) } else { Attack::hits(count, strength) };
        attack.poison = fourth.then_some(EXPLOSION_IN_4TH);
        attack
    }

    /// Some models take hits that no unit has made.
    pub(super) fn suffer<T: Table>(
        self,
        attack: Attack,
        cause: Cause,
        queue: &Queue,
        table: &mut T,
    ) -> Played<T> {
        let (unit, mut targets) = (queue.unit, [queue.target()]);
        if attack.most_dice() == 0 || queue.is_empty() {
            return Ok(Outcome::nothing());
        }
        table.about(0, || self.state.unit(unit).name.clone());
        let batch = self.charts.aim(self.owner(unit), attack, 0, targets[0]);
        self.charts.resolve(table, &mut (), &[batch], &mut targets)?;
        Ok(Outcome::nothing()
            .and_all(self.harmed(cause, queue, targets[0]))
            .then(Step::UnderFire { unit, had: self.state.models(unit) }))
    }
}
