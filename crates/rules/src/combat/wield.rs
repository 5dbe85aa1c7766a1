//! Which of its weapons a model strikes with, and how a vehicle stands to its blows.

use engine::{Ask, Choice, Fields, Input, Table};

use super::{Change, Combat, Event, GroupId, Umpire, UnitId, losses::Queue, sheet::Spare};
use crate::{
    attack::{Ability, Facing, Pace, Posture, Rank, Side},
    words,
};

impl<'a> Umpire<'a> {
    fn enemies(self, combat: &Combat, group: GroupId) -> Vec<GroupId> {
        let side = combat.side_of(self.state.host(group)).map(Side::other);
        let units = side.into_iter().flat_map(|side| &combat.sides[side]);
        units.flat_map(|unit| self.state.queue(*unit)).collect()
    }

    /// The other weapons that a group could use in this Combat, each with its position.
    fn spares(self, combat: &Combat, id: GroupId) -> Vec<(u8, &'a Spare)> {
        let stats = |enemy| self.state.group(enemy).stats;
        let hard =
            self.enemies(combat, id).into_iter().any(|it| self.charts.takes_grenades(&stats(it)));
        let spares = (0..=u8::MAX).zip(&self.state.group(id).spares);
        spares.filter(|(_, spare)| hard || !spare.stats.has(Ability::Grenade)).collect()
    }

    /// What a group strikes with in place of its usual weapon. Unless its player has chosen, that
    /// is whatever gets through most often if all of its enemies are vehicles.
    fn wielded(self, combat: &Combat, id: GroupId) -> Option<(u8, &'a Spare)> {
        let (state, spares) = (self.state, self.spares(combat, id));
        if let Some(&chosen) = combat.weapons.get(&id) {
            return spares.into_iter().find(|(position, _)| Some(*position) == chosen);
        }
        let enemies = self.enemies(combat, id);
        let first = *enemies.first().filter(|_| !spares.is_empty())?;
        if !enemies.iter().all(|enemy| state.group(*enemy).stats.has(Ability::Vehicle)) {
            return None;
        }
        let queue = Queue::new(self, state.host(first), vec![first]);
        let through = |rank: Rank| {
            let (stance, posture) =
                (self.stance(combat, state.host(id)), self.posture(combat, queue.unit));
            let blows = self.charts.blows(&rank, stance, queue.target(), posture);
            let batch = self.charts.aim(self.seat_of(id), blows, 0, queue.target());
            f64::from(blows.most_dice()) * blows.hit.chance() * batch.harm().chance()
        };
        let usual = self.rank(id);
        let scored =
            spares.into_iter().map(|spare| (through(self.armed(id, spare.1)), Some(spare)));
        scored
            .fold((through(usual), None), |best, next| if next.0 > best.0 { next } else { best })
            .1
    }

    fn armed(self, id: GroupId, weapon: &Spare) -> Rank {
        let rules = self.charts.special_rules();
        self.in_force(id, self.state.group(id).armed_with(weapon, self.state.rank(id), rules))
    }

    /// A group as it fights in a Combat, with the weapon in its hands.
    pub(crate) fn fighter(self, combat: &Combat, id: GroupId) -> Rank {
        self.wielded(combat, id).map_or_else(|| self.rank(id), |(_, spare)| self.armed(id, spare))
    }

    /// A group as it strikes at one enemy, and what its blows are called: "Sergeant with Claw".
    pub(super) fn striker(self, combat: &Combat, id: GroupId, enemy: &Queue) -> (Rank, String) {
        let (group, rank) = (self.state.group(id), self.rank(id));
        let hard =
            enemy.target().front().is_some_and(|front| self.charts.takes_grenades(&front.stats));
        let spare = self.wielded(combat, id).map(|(_, spare)| spare);
        let (rank, weapon) = match spare.filter(|spare| hard || !spare.stats.has(Ability::Grenade))
        {
            Some(spare) => (self.armed(id, spare), &spare.name),
            None => (rank, &group.weapon),
        };
        (rank, group.name_with(weapon))
    }

    /// Lets each player who has a choice of weapons make it, without holding up the round.
    pub(super) fn offer_weapons<T: Table>(
        self,
        combat: &Combat,
        table: &mut T,
    ) -> Vec<crate::Fact> {
        let mut facts = Vec::new();
        for unit in combat.units() {
            let groups = self.state.living(unit).filter(|id| !self.spares(combat, *id).is_empty());
            let fields: Vec<_> =
                (1..).zip(groups).map(|(n, id)| self.weapon_field(combat, n, id)).collect();
            if fields.is_empty() {
                continue;
            }
            let (seat, name) = (self.owner(unit), &self.state.unit(unit).name);
            let key = format!("weapons-{}", unit.0 + 1);
            let ask = Ask::seat(seat, key, format!("Change weapons: {name}"));
            let chosen = table.offer(ask.with(Fields::all(fields).submit("Use these")));
            for (id, spare, weapon) in chosen.into_iter().flatten() {
                facts.push(combat.id.change(Change::Wields(id, spare)));
                facts.push(Event::Wields(id, weapon).into());
            }
        }
        facts
    }

    fn weapon_field(
        self,
        combat: &Combat,
        n: u16,
        id: GroupId,
    ) -> Fields<'a, (GroupId, Option<u8>, String)> {
        let group = self.state.group(id);
        let key = |spare: Option<u8>| {
            spare.map_or("usual".into(), |at| format!("spare-{}", u16::from(at) + 1))
        };
        let usual = if group.weapon.is_empty() { "Bare hands" } else { &group.weapon };
        let spares =
            self.spares(combat, id).into_iter().map(|(at, spare)| (Some(at), &*spare.name));
        let option = |(spare, name): (Option<u8>, &str)| {
            ((id, spare, name.to_owned()), Choice::new(key(spare), name))
        };
        Input::one([(None, usual)].into_iter().chain(spares).map(option))
            .suggest(key(self.wielded(combat, id).map(|(at, _)| at)))
            .field(format!("models-{n}"), &group.name)
    }

    /// 4E-10: a skimmer that can move is as hard to hit as any vehicle at speed.
    pub(super) fn posture(self, combat: &Combat, unit: UnitId) -> Posture {
        let pace = self.known_pace(unit).or(combat.round.paces.get(&unit).copied());
        let facing = combat.round.facings.get(&unit).copied().unwrap_or(Facing::Rear);
        Posture { pace: pace.unwrap_or_default(), facing, halted: self.is_halted(unit) }
    }

    fn known_pace(self, id: UnitId) -> Option<Pace> {
        let unit = self.state.unit(id);
        let skims = unit.groups.iter().all(|group| group.stats.has(Ability::Skimmer));
        match unit.condition.crippled.immobilised && self.state.models(id) == 1 {
            true => Some(Pace::Still),
            false => (skims && self.charts.is_fourth()).then_some(Pace::Fast),
        }
    }

    /// Asks how far each vehicle that can't fight back has moved, and in 4th edition where its
    /// attackers stand (4E-10, 6E-7).
    pub(super) fn ask_postures<T: Table>(
        self,
        combat: &Combat,
        table: &mut T,
    ) -> Result<Vec<Change>, T::Wait> {
        let mut changes = Vec::new();
        for unit in combat.units().filter(|unit| self.state.unit(*unit).is_tank()) {
            let name = self.name(unit);
            if self.known_pace(unit).is_none() {
                let ask = Ask::anyone("pace", format!("How far did {name} last move?"));
                changes.push(Change::Paced(unit, table.ask(ask.with(pace_input()))?));
            }
            if self.charts.is_fourth() {
                let ask = Ask::anyone("facing", format!("Which side of {name} is struck?"))
                    .help("Blows fall on the side that the attackers stand at.")
                    .rule("4E-10");
                changes.push(Change::Faced(unit, table.ask(ask.with(facing_input()))?));
            }
        }
        Ok(changes)
    }
}

pub(super) fn pace_input<'a>() -> Input<'a, Pace> {
    Input::one(Pace::ALL.map(|pace| (pace, Choice::new(pace.key(), pace.name()))))
}

pub(super) fn facing_input<'a>() -> Input<'a, Facing> {
    Input::one(Facing::ALL.map(|facing| words::named(facing, facing.name())))
}
