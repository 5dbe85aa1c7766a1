//! 2E-9: boarding a transport, leaving it, and what its end does to those aboard.

use dice::{Purpose, Roll};
use effects::Ability;
use field::Whereabouts;

use super::{UnitAct, casualty::Casualty};
use crate::{
    Outcome, Played,
    kr::{
        Condition, Fact, Going, Menu, Pace, Path, Plan, Players, Skirmish, State, Travel, Unit,
        UnitId, Until,
    },
};

const SURVIVE: Purpose =
    Purpose::new("passengers", "Passengers of a wreck").rule("2E-9").verdicts("die", "live");

/// How near its hull a unit boards a transport that has moved.
const ACCESS: u8 = 2;
/// To leave a vehicle that went farther is like crossing dangerous ground.
const SAFE_SPEED: u8 = 10;

impl<'a> Skirmish<'a> {
    /// What a unit is riding in.
    #[inline]
    pub fn transport(self, unit: &Unit) -> Option<&'a Unit> {
        match unit.whereabouts {
            Whereabouts::Aboard(transport) => self.kr.unit(transport),
            _ => None,
        }
    }

    /// The unit on the table that one is, or is riding in.
    #[inline]
    pub fn outside<'u>(self, unit: &'u Unit) -> &'u Unit
    where
        'a: 'u,
    {
        self.transport(unit).unwrap_or(unit)
    }

    /// The living units in a transport, less the characters who are part of one.
    pub fn passengers(self, transport: &Unit) -> impl Iterator<Item = &'a Unit> + use<'a> {
        self.kr.units.passengers(transport.id).filter(|it| it.strength() > 0)
    }

    /// A transport takes infantry without jump packs, as far as its places go.
    fn has_room(self, transport: &Unit, unit: &'a Unit) -> bool {
        let places = |unit: &'a Unit| {
            let each =
                |it: &Unit| it.strength() * (1 + usize::from(it.has(Ability::IgnoresSuppression)));
            self.company(unit).map(each).sum::<usize>()
        };
        let capacity = transport.sheet.vehicle.as_ref().map_or(0, |it| it.capacity);
        capacity > 0
            && transport.models().len() == 1
            && self.company(unit).all(|it| it.is_infantry() && !it.has(Ability::Jump))
            && self.passengers(transport).map(places).sum::<usize>() + places(unit)
                <= capacity.into()
    }

    /// The transports that a unit may walk to and board.
    pub(super) fn boardings<P: Players>(
        self,
        unit: &'a Unit,
        players: &P,
    ) -> impl Iterator<Item = Plan> {
        let is_free = unit.is_infantry() && !unit.is(State::Broken) && !self.is_engaged(unit);
        let transports = is_free.then(|| self.army(unit.owner())).into_iter().flatten();
        let is_open = move |transport: &&Unit| {
            let walk = if transport.is(State::Moved) { 0 } else { self.movement(unit) };
            self.has_room(transport, unit)
                && !self.is_engaged(transport)
                && players.may_hold(unit, Condition::Within(walk.max(ACCESS), transport))
        };
        transports.filter(is_open).map(|transport| Plan::Board(transport.id))
    }

    /// Boarding is a unit's move, and ends any Order.
    pub(super) fn board<P: Players>(unit: &Unit, transport: UnitId, players: &mut P) -> Played<P> {
        players.travel(unit, Travel::Board)?;
        let ended = [State::Hidden, State::Overwatch, State::Dispersed, State::InReserve];
        Ok(Outcome::nothing()
            .and_all(ended.into_iter().filter_map(|it| unit.ceases(it)))
            .and(Fact::Carried(unit.id, Some(transport))))
    }

    /// Before the first turn, a unit may start in a transport. In reserve, that
    /// is the one on its own card, and nobody is asked.
    pub(super) fn mount<P: Players>(self, unit: &'a Unit, players: &mut P) -> Played<P> {
        let is_own = |transport: &&Unit| transport.place == unit.place;
        let mut transports = self.kr.units.iter().filter(|it| {
            it.owner() == unit.owner() && it.strength() > 0 && self.has_room(it, unit)
        });
        if unit.joined.is_some() || unit.strength() == 0 {
            return Ok(Outcome::nothing());
        }
        if unit.is(State::InReserve) {
            let own = transports.find(is_own);
            return own.map_or(Ok(Outcome::nothing()), |it| Self::board(unit, it.id, players));
        }
        let is_free = self.battle.field.zone(unit.owner()).is_some() || !self.battle.terms.screen;
        let open = transports.filter(|it| it.is_present() && (is_free || is_own(it)));
        let menu =
            Menu { plans: open.map(|it| (Plan::Board(it.id), None)).collect(), ..Menu::default() };
        match if menu.plans.is_empty() { None } else { players.plan(unit, &menu)? } {
            Some(Plan::Board(transport)) => Self::board(unit, transport, players),
            _ => Ok(Outcome::nothing()),
        }
    }

    /// A unit that gets out before its transport has moved still has its own move.
    pub(super) fn get_out<P: Players>(self, unit: &Unit, players: &mut P) -> Played<P> {
        let Some(transport) = self.transport(unit) else { return Ok(Outcome::nothing()) };
        if !players.travel(unit, Travel::GetOut)?.arrived {
            return Ok(unit.baulks());
        }
        let late = transport.is(State::Moved).then_some(State::Settled);
        let states = [State::Moved].into_iter().chain(late);
        let outcome = Outcome::of(Fact::Carried(unit.id, None))
            .and_all(states.map(|it| unit.becomes(it, Until::EndOfTurn)));
        let going =
            if transport.inches_moved > SAFE_SPEED { Going::Dangerous } else { Going::Open };
        let stride = self.usual_stride(unit, Pace::Walk, None);
        self.test_ground(outcome, unit, stride, Path { going, ..Path::default() }, players)
    }

    /// Each passenger of a wreck rolls to live, and none lives through an explosion. The survivors
    /// stand beside it.
    pub(super) fn bail_out<P: Players>(
        self,
        unit: &'a Unit,
        explodes: bool,
        players: &mut P,
    ) -> Played<P> {
        if self.transport(unit).is_none() {
            return Ok(Outcome::nothing());
        }
        let (mut casualty, needs) = (Casualty::new(self, unit), self.rules().damage.passenger_dies);
        for member in self.company(unit) {
            players.about(member.id.0.into(), || member.name().to_owned());
            let roll = Roll::d6(&SURVIVE, unit.owner()).times(member.strength() as u16);
            let dead = match explodes {
                true => usize::MAX,
                false => players.roll(roll.at_least(needs.get()))?.passes().into(),
            };
            member.survivors().rev().take(dead).for_each(|who| casualty.wound(who, u8::MAX));
        }
        let heir = casualty.living().last().map(|who| who.0);
        let climbs_out = heir.map(|_| unit.does(UnitAct::ClimbOut));
        Ok(casualty.settle(Outcome::nothing()).then_all(climbs_out))
    }

    /// With no room to stand, they are lost.
    pub(super) fn climb_out<P: Players>(self, unit: &'a Unit, players: &mut P) -> Played<P> {
        let outcome = Outcome::of(Fact::Carried(unit.id, None))
            .and(unit.becomes(State::Settled, Until::EndOfTurn))
            .and(unit.becomes(State::Moved, Until::EndOfTurn));
        if players.travel(unit, Travel::BailOut)?.arrived {
            return Ok(outcome.then(unit.does(UnitAct::Nerve)));
        }
        let mut casualty = Casualty::new(self, unit);
        casualty.wipe_out();
        Ok(casualty.settle(outcome))
    }
}
