//! A shot on screen, from its declaration to its dice.

use dice::{Dice, Pool, Purpose, Roll};
use engine::{Ask, Input, Table};

use super::{Deed, Seats, Step, aiming::Aimed, measure::inches};
use crate::{
    Outcome, Played,
    attack::{Ability, Check},
    battle::draw,
    combat::{self, Event, Status, Umpire, UnitId, losses::Queue},
};

impl Umpire<'_> {
    /// 4E-5: whether a unit has lain still since it was deployed, and so must be sighted as at night.
    fn is_concealed(self, id: UnitId) -> bool {
        let is_still = !self.has_moved(id) && !self.has_shot(id) && self.doings(id).acted.is_none();
        self.staging().is_omega
            && self.battle.turns.round == 1
            && is_still
            && !self.record(id).listed.has(Ability::Vehicle)
    }

    /// 4E-9: the nearest unit that a firer could shoot in place of its target, if there is a nearer.
    /// Large targets are counted apart, and those who are falling back not at all.
    pub(super) fn nearer_target(self, firer: UnitId, target: UnitId) -> Option<UnitId> {
        let is_large = |unit| {
            [Ability::Vehicle, Ability::Monstrous]
                .into_iter()
                .any(|it| self.record(unit).listed.has(it))
        };
        let rivals = self
            .targets(firer)
            .filter(|it| !self.is_falling_back(*it) && (is_large(*it) || !is_large(target)));
        let mut nearer: Vec<_> = rivals
            .map(|it| (self.gap(firer, it), it))
            .filter(|it| it.0 < self.gap(firer, target))
            .collect();
        nearer.sort();
        nearer.into_iter().map(|it| it.1).find(|it| self.aim_at(firer, *it, false).is_ok())
    }

    /// The models that a shot can fall on, nearest first: those that are seen, and in range of some gun.
    fn under_fire_from(self, aimed: &Aimed) -> Queue {
        let reach = aimed
            .firings
            .iter()
            .map(|it| self.traits(it.gun.0).reaches[it.gun.1].most)
            .max()
            .unwrap_or(0);
        let marks = aimed
            .lookout
            .marks
            .iter()
            .filter(|it| it.1 <= inches(reach) || !aimed.layers.is_empty());
        Queue::of_models(self, aimed.orders.target, marks.map(|it| it.0.who).collect())
    }

    /// 6E-7: it is chosen at random. In 4th edition the attacker takes the strongest (4E-10).
    pub(super) fn lose_weapon<T: Table>(self, id: UnitId, table: &mut T) -> Played<T> {
        const WEAPON: Purpose = Purpose::new("weapon-lost", "Which weapon is lost").rule("6E-7");
        let unit = self.state.unit(id);
        if unit.is_dead()
            || usize::from(unit.condition.crippled.weapons_lost) <= unit.condition.guns_lost.len()
        {
            return Ok(Outcome::nothing());
        }
        let guns: Vec<_> = (0..unit.guns.len())
            .filter(|it| unit.weapon_of(*it) == *it && unit.ready(*it) > 0)
            .collect();
        let lost = match self.charts.is_fourth() || guns.len() < 2 {
            true => guns
                .iter()
                .copied()
                .max_by_key(|it| unit.guns[*it].stats.get(crate::attack::Key::S)),
            false => Some(guns[draw(table, &WEAPON, unit.owner(), guns.len())?]),
        };
        Ok(Outcome::of(combat::Fact::GunLost(id, lost))
            .and(Event::WeaponLost(id, lost))
            .then(Step::LoseWeapon(id)))
    }
}

impl<T: Table> Seats<'_, T> {
    /// In 4th edition a unit tests to shoot past a nearer enemy, and may have to sight its target.
    pub(super) fn open_fire(
        &mut self,
        firer: UnitId,
        mut target: UnitId,
        then_charges: bool,
    ) -> Played<T> {
        const PRIORITY: Purpose = Purpose::new("target-priority", "Target priority").rule("4E-9");
        let (umpire, mut outcome) = (self.umpire, Vec::new());
        if !umpire.charts.is_fourth() {
            return Ok(Outcome::nothing().then_all([
                Step::TakeCover { firer, target },
                Step::Shoot { firer, target, then_charges },
            ]));
        }
        let nerve = umpire
            .nerve(firer)
            .filter(|it| !it.has(Ability::Vehicle) && !it.has(Ability::Monstrous));
        if let Some((nerve, nearer)) =
            nerve.and_then(|it| Some((it, umpire.nearer_target(firer, target)?)))
        {
            self.about(0, || umpire.state.unit(firer).name.clone());
            if !self
                .roll(
                    Roll::of(Pool::TWO_D6, &PRIORITY, umpire.owner(firer))
                        .at_most(nerve.needs(Check::Unmodified)),
                )?
                .passed()
            {
                target = nearer;
                outcome.push(Deed::Distracted(nearer).by(firer));
            }
        }
        let shot = combat::Step::Screen(Step::Shoot { firer, target, then_charges });
        Ok(match umpire.is_in_the_dark(firer, target) || umpire.is_concealed(target) {
            true => umpire.sighting(firer, target, shot, self)?.after(outcome),
            false => Outcome::nothing().and_all(outcome).then(shot),
        })
    }

    /// 6E-3. A person is asked only if it would be the better save, against fire that is likely to kill.
    pub(super) fn take_cover(&mut self, firer: UnitId, target: UnitId) -> Played<T> {
        let (umpire, seat) = (self.umpire, self.umpire.owner(target));
        if umpire.record(target).listed.has(Ability::Vehicle)
            || umpire.is(target, Status::Pinned)
            || umpire.is_falling_back(target)
        {
            return Ok(Outcome::nothing());
        }
        let is_able = || umpire.nerve(target).is_some_and(|it| umpire.charts.can_be_pinned(it));
        let goes = match self.leader(seat) {
            Some((leader, view)) => leader.goes_to_ground(view, target, firer) && is_able(),
            None => {
                let [open, covered] = umpire.firepower(firer, target)[0]
                    .map(|it| it[super::harm::band(umpire.gap(firer, target))]);
                let text =
                    format!("{} fires at {}", umpire.name(firer), umpire.state.unit(target).name);
                let ask =
                    Ask::seat(seat, "go-to-ground", text).rule("6E-3").unit(umpire.number(target));
                let ask = ask.help("Going to ground improves its cover save. In its next turn it can't move or charge, and fires only snap shots.");
                open - covered >= 0.5
                    && is_able()
                    && self.ask(ask.with(Input::either("Go to ground", "Stand").suggest("no")))?
            }
        };
        Ok(Outcome::nothing().and_all(if goes { umpire.pin(target) } else { Vec::new() }))
    }

    pub(super) fn shoot(&mut self, firer: UnitId, target: UnitId, then_charges: bool) -> Played<T> {
        let umpire = Umpire { pair: Some([firer, target]), ..self.umpire };
        let Ok(mut aimed) = umpire.aim_at(firer, target, then_charges) else {
            return Ok(Outcome::nothing());
        };
        let mut facts = umpire.have_fired(&aimed.orders, &aimed.firings);
        let (cast, mut then) = umpire.cast(&mut aimed, self)?.into_parts();
        let (laid, strays) = umpire.lay_areas(&mut aimed, self)?.into_parts();
        facts.extend(cast.into_iter().chain(laid));
        then.extend(strays);
        let outcome = match aimed.firings.is_empty() {
            true => Outcome::nothing(),
            false => umpire.fire_at(
                &aimed.orders,
                &aimed.firings,
                umpire.under_fire_from(&aimed),
                self,
            )?,
        };
        Ok(outcome.after(facts).then_all(then).then(Step::Upkeep))
    }
}
