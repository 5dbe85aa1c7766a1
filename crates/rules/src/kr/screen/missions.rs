//! The scenarios' questions, answered by measuring.

use army::second::Special;
use board::{Disc, Inches, Point, Zone};
use dice::Seat;

use super::{Screen, stand::CONTACT};
use crate::{
    Outcome, Scenario,
    engagement::{self, Deed, Finding, Goal},
    fog_bank,
    kr::{self, State, Unit, Until},
};

/// RE-7.
const CONTROL: Inches = Inches::whole(3);

impl Unit {
    /// Every squad scores, unless it is Broken. A vehicle or a character is no squad.
    pub fn scores(&self) -> bool {
        !self.is_vehicle() && !self.has(Special::IndependentCharacter) && !self.is(State::Broken)
    }

    /// How its strength compares with half of what it was, by Wounds if it is one model.
    fn against_half(&self) -> std::cmp::Ordering {
        let (left, full) = match &self.sheet.models[..] {
            [only] => (self.wounds(0).into(), only.stats.w.into()),
            all => (self.strength(), all.len()),
        };
        (left * 2).cmp(&full)
    }
}

impl<'a> Screen<'a> {
    /// The markers or objectives that are in play, by number.
    pub(super) fn markers(self) -> impl Iterator<Item = (u8, Point)> {
        let markers = self.skirmish.battle.field.markers.iter().filter(|marker| !marker.removed);
        markers.filter_map(|marker| Some((marker.number, marker.at()?)))
    }

    /// What a seat is playing for.
    pub fn goals(self, seat: Seat) -> Vec<Goal> {
        let terms = &self.skirmish.battle.terms;
        match terms.scenario() {
            Scenario::Engagement => self.engaged.goals(seat),
            Scenario::FogBank => {
                let vp = terms.house.fog_bank.objective_vp.get();
                self.markers()
                    .map(|(_, at)| Goal::Control { markers: vec![at], needs: 1, vp })
                    .collect()
            }
            _ => vec![Goal::Casualties],
        }
    }

    /// The unbroken units that have a model within some inches of a spot.
    fn around(self, at: Point, reach: Inches) -> impl Iterator<Item = &'a Unit> + Clone {
        self.skirmish.units().filter(move |unit| {
            !unit.is(State::Broken)
                && self.ground.stand(unit.id).is_near(reach, Disc::new(at, Inches::ZERO))
        })
    }

    /// RE-7: a squad holds one marker, if no enemy is near it.
    fn holders(self) -> Vec<(u8, Option<Seat>)> {
        let mut busy = Vec::new();
        let holder = |(number, at)| {
            let mut near = self.around(at, CONTROL);
            let squad = near.clone().find(|unit| unit.scores() && !busy.contains(&unit.id));
            let squad = squad.filter(|squad| near.all(|unit| unit.owner() == squad.owner()));
            busy.extend(squad.map(|squad| squad.id));
            (number, squad.map(Unit::owner))
        };
        self.markers().map(holder).collect()
    }

    /// Who holds the markers, for the running score, if that has changed.
    pub(super) fn survey(self) -> Option<engagement::Fact> {
        let held = (self.skirmish.battle.terms.scenario() == Scenario::Engagement)
            .then(|| self.holders())?;
        let changed = held.iter().any(|(marker, by)| self.engaged.holder(*marker) != *by);
        changed.then_some(engagement::Fact::Held(held))
    }

    /// Each unit of a seat's that could do something to a marker that it touches, with the marker.
    fn touching(self, seat: Seat) -> impl Iterator<Item = (u8, &'a Unit)> {
        let terms = &self.skirmish.battle.terms;
        let markers = self.markers().filter(move |_| terms.scenario() == Scenario::Engagement);
        markers.flat_map(move |(number, at)| {
            self.around(at, engagement::marker_radius(terms) + CONTACT)
                .filter(move |unit| unit.owner() == seat && !unit.is_vehicle())
                .map(move |unit| (number, unit))
        })
    }

    /// As a Movement phase ends, a rescue is made (RE-16) and saboteurs set to work (RE-10). A unit
    /// that is fighting can't give up the fight.
    pub(super) fn deeds(self, seat: Seat) -> Vec<crate::Fact> {
        let may = |deed| self.engaged.may_record(seat, deed);
        let rescued = self.touching(seat).any(|(number, unit)| {
            let marker = self.skirmish.battle.field.marker(number);
            may(Deed::Rescue) && marker.is_some_and(|it| it.owner != seat) && !unit.is(State::Moved)
        });
        let saboteurs = self
            .touching(seat)
            .filter(|(number, unit)| {
                may(Deed::Demolish(*number)) && !self.skirmish.is_engaged(unit)
            })
            .map(|(_, unit)| kr::Fact::Set(unit.id, State::Sabotaging, Until::EndOfTurn).into());
        saboteurs.chain(if rescued { Deed::Rescue.facts(seat) } else { Vec::new() }).collect()
    }

    /// RE-10: a marker goes once its saboteurs have given up the whole Hand-to-hand phase.
    pub(super) fn demolitions(self, seat: Seat) -> Vec<crate::Fact> {
        let worked = self.touching(seat).filter(|(_, unit)| unit.is(State::Sabotaging));
        let mut deeds: Vec<_> = worked.map(|(number, _)| Deed::Demolish(number)).collect();
        deeds.dedup();
        deeds.retain(|deed| self.engaged.may_record(seat, *deed));
        deeds.into_iter().flat_map(|deed| deed.facts(seat)).collect()
    }

    fn within(self, zone: Option<Zone>, seat: Seat) -> impl Iterator<Item = &'a Unit> + Clone {
        let table = self.skirmish.battle.terms.table;
        self.skirmish.army(seat).filter(move |unit| {
            let inside = |at| zone.is_some_and(|zone| zone.contains(table, at));
            !unit.is(State::Broken) && self.ground.stand(unit.id).points().any(inside)
        })
    }

    /// RE-11, RE-18 and RE-19.
    pub(super) fn reckon_engagement(self) -> Outcome {
        let findings = Seat::BOTH.map(|seat| {
            let (enemy, field) = (seat.opponent(), &self.skirmish.battle.field);
            let raiders = self.within(field.zone(enemy), seat);
            let units =
                raiders.clone().filter(|unit| !unit.is_vehicle() && unit.against_half().is_gt());
            let vehicles = raiders.filter(|unit| unit.is_vehicle() && !unit.is(State::Immobilised));
            let [friends, foes] =
                [seat, enemy].map(|side| self.within(field.zone(seat), side).count());
            let mut victims = self.skirmish.kr.units.iter().filter(|unit| unit.owner() == enemy);
            [
                Finding::raid(seat, units.count(), vehicles.count()),
                Finding::line_held(seat, friends, foes),
                Finding::crippled(
                    seat,
                    victims.all(|unit| unit.is_vehicle() || unit.against_half().is_lt()),
                ),
            ]
        });
        self.engaged.conclude(self.holders(), findings.into_iter().flatten().flatten())
    }

    /// FB-12.
    pub(super) fn reckon_fog_bank(self) -> Outcome {
        let battle = self.skirmish.battle;
        let holder = |(number, at)| {
            let squads = self.around(at, battle.terms.house.fog_bank.objective_reach.inches());
            let mut sides = squads
                .filter(|unit| unit.scores() && battle.takes_turns(unit.owner()))
                .map(|unit| battle.side(unit.owner()));
            (number, sides.next().filter(|first| sides.all(|side| side == *first)))
        };
        fog_bank::conclude(battle, self.markers().map(holder))
    }
}
