//! Coming on from reserve: by the home edge, by a flank, or by Deep Strike (4E-5, 6E-10).

use board::{Disc, Edge, Formation, Inches, Point, Zone};
use dice::{Dice, Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Input, Table};
use field::Whereabouts;

use super::{Deed, Fact, Placing, Plan, Seats, Step, Way, measure::inches};
use crate::{
    Outcome, Played,
    attack::Ability,
    battle::deploy,
    combat::{self, TurnPhase, Umpire, UnitId},
};

impl Umpire<'_> {
    fn in_reserve(self, seat: Seat) -> impl Iterator<Item = UnitId> + Clone {
        self.army(seat).filter(move |it| self.state.unit(*it).whereabouts == Whereabouts::InReserve)
    }

    /// Whether a unit could Deep Strike with some characters.
    pub(super) fn may_deep_strike(
        self,
        unit: UnitId,
        characters: impl Iterator<Item = UnitId>,
    ) -> bool {
        let may = |it: UnitId| {
            let (listed, traits) = (&self.record(it).listed, self.traits(it));
            let has_a_pack = !self.charts.is_fourth()
                && (listed.has(Ability::Jump) || listed.has(Ability::JetPack));
            traits.is_pod || traits.drops_early || has_a_pack || listed.has(Ability::DeepStrikes)
        };
        characters.chain([unit]).all(may)
    }

    /// The ways that a unit could come on.
    fn ways(self, unit: UnitId) -> Vec<Plan> {
        let traits = self.traits(unit);
        let is_sly = || {
            [Ability::Infiltrates, Ability::Scouts].into_iter().any(|it| self.goes_by(unit, it))
                || self.rules_of(unit).has(Ability::Outflanks)
        };
        let walks = !traits.is_pod && !traits.drops_early;
        let ways = [
            (walks, Way::OwnEdge),
            (
                self.may_deep_strike(unit, self.state.units.characters(unit).map(|it| it.id)),
                Way::DeepStrike,
            ),
            (walks && !self.charts.is_fourth() && is_sly(), Way::Flank),
        ];
        ways.into_iter().filter(|it| it.0).map(|it| Plan::Arrive(it.1)).collect()
    }

    /// The strip along an edge that a unit can walk on to.
    pub(super) fn threshold(self, unit: UnitId, edge: Edge) -> Zone {
        Zone::Strip {
            edge,
            depth: inches(self.stride(unit).inches).max(self.field().ground.stand(unit).radius * 2),
        }
    }

    /// Half of those that come by Drop Pod Assault, rounding up, are due in the first turn.
    pub(super) fn arrivals(self, seat: Seat) -> Outcome {
        let pods = self
            .in_reserve(seat)
            .filter(|it| self.traits(*it).drops_early && self.battle.turns.round == 1);
        let early = pods.clone().take(pods.count().div_ceil(2));
        let due = self.in_reserve(seat).filter(|it| self.record(*it).is_due);
        Outcome::nothing().then_all(early.chain(due).map(Step::Arrive))
    }

    /// Whether a unit can't stand in rings round a spot: some of it would be off the table, or on or
    /// near other models.
    fn is_a_mishap(self, id: UnitId, at: Point) -> bool {
        let radius = self.field().ground.stand(id).radius;
        let disc = Disc::new(at, Formation::new(self.state.models(id) as u16, radius * 2).radius());
        let gap = |unit: &combat::unit::Unit| {
            if unit.side == self.state.unit(id).side { Inches::ZERO } else { inches(1) }
        };
        !self.battle.terms.table.bounds().holds(disc)
            || self
                .field()
                .ground
                .features
                .iter()
                .any(|it| it.impassable && it.shape.overlaps(disc))
            || self
                .state
                .units
                .iter()
                .any(|it| self.field().ground.stand(it.id).is_near(gap(it), disc))
    }
}

impl<T: Table> Seats<'_, T> {
    /// There is one roll for each card, and whoever has joined or boarded its units comes with them.
    pub(super) fn roll_for_reserves(
        &mut self,
        seat: Seat,
        needs: u8,
        may_reroll: bool,
    ) -> Played<T> {
        let (umpire, mut outcome) = (self.umpire, Outcome::nothing());
        for placed in umpire.battle.forces.fielded(seat) {
            let waiting = umpire
                .in_reserve(seat)
                .filter(|it| umpire.place_of(*it) == placed.place && !umpire.record(*it).is_due);
            if waiting.clone().next().is_some()
                && deploy::arrives(&placed, needs, may_reroll, self)?
            {
                outcome = outcome.and_all(waiting.map(Fact::Due));
            }
        }
        Ok(outcome)
    }

    pub(super) fn arrive(&mut self, unit: UnitId) -> Played<T> {
        let (umpire, ways) = (self.umpire, self.umpire.ways(unit));
        let way = match if ways.len() > 1 { self.choose(unit, &ways)? } else { None }
            .or(ways.first().copied())
        {
            Some(Plan::Arrive(way)) => way,
            _ => Way::OwnEdge,
        };
        let edge = match way {
            Way::DeepStrike => return self.deep_strike(unit),
            Way::OwnEdge => umpire.home_edge(unit),
            Way::Flank => self.flank(unit)?,
        };
        let Some(party) = self.bring_on(unit, Placing::WalkOn(umpire.threshold(unit, edge)))?
        else {
            return Ok(Outcome::nothing());
        };
        let went = umpire.battle.terms.table.distance_from(edge, party.middle());
        Ok(arrived(unit, way, &party).and(Fact::Did(unit, Deed::Moved(went))))
    }

    fn flank(&mut self, unit: UnitId) -> Result<Edge, T::Wait> {
        const FLANK: Purpose = Purpose::new("outflank", "Outflank").rule("6E-10");
        let (umpire, seat, home) =
            (self.umpire, self.umpire.owner(unit), self.umpire.home_edge(unit));
        let [left, right] = [3, 9].map(|hours| {
            Edge::ALL.into_iter().find(|it| it.hour() == home.hour().turned(hours)).unwrap_or(home)
        });
        let option = |edge: Edge| (edge, Choice::new(edge.hour().get(), format!("By {edge}")));
        let ask = |key, text| Ask::seat(seat, key, text).rule("6E-10");
        let may_reroll = umpire.rules_of(unit).has(Ability::RerollsOutflanking);
        for attempt in 0..=u32::from(may_reroll) {
            self.about(attempt, String::new);
            let edge = match self.roll(Roll::d6(&FLANK, seat))?.score() {
                ..=2 => left,
                3..=4 => right,
                _ => break,
            };
            let keeps = Input::either(&option(edge).1.label, "Reroll");
            if !may_reroll
                || attempt > 0
                || self.ask(ask("reroll-flank", "Keep that flank?").with(keeps))?
            {
                return Ok(edge);
            }
        }
        self.ask(ask("flank", "Which flank?").with(Input::one([left, right].map(option))))
    }

    /// A drop pod steers clear of trouble. In 4th edition a mishap is the end of a unit.
    fn deep_strike(&mut self, unit: UnitId) -> Played<T> {
        const MISHAP: Purpose = Purpose::new("mishap", "Deep Strike mishap").rule("6E-10");
        let (umpire, seat) = (self.umpire, self.umpire.owner(unit));
        let (named, mut outcome) =
            (self.place(seat, unit, Placing::DeepStrike)?, Outcome::nothing());
        let mut at = super::areas::scatter(self, seat, named, Pool::TWO_D6, 0)?;
        let steers = (umpire.traits(unit).is_pod || umpire.traits(unit).drops_early)
            && umpire.battle.terms.table.bounds().contains(at);
        if !steers && umpire.is_a_mishap(unit, at) {
            match if umpire.charts.is_fourth() {
                1
            } else {
                self.roll(Roll::d6(&MISHAP, seat))?.score()
            } {
                1 => {
                    return Ok(Outcome::of(Deed::Lost.by(unit))
                        .and_all(umpire.destroy_with_passengers(unit))
                        .then(Step::Upkeep));
                }
                2..=3 => {
                    at = self.place(
                        umpire.battle.enemies(seat).next().unwrap_or(seat),
                        unit,
                        Placing::Misplace,
                    )?;
                }
                _ => return Ok(Outcome::of(Deed::Delayed.by(unit)).and(Fact::Due(unit))),
            }
            outcome = outcome.and(Deed::Misplaced.by(unit));
        }
        let Some(party) = umpire.field().set_down_in_rings(umpire.state.unit(unit), at, None)
        else {
            return Ok(Outcome::of(Fact::Due(unit)));
        };
        let landed = arrived(unit, Way::DeepStrike, &party).after(outcome.into_parts().0);
        let in_terrain = party.bases().filter(|it| umpire.is_rough(it.centre)).count() as u16;
        let (harm, then) = self.brave_terrain(unit, in_terrain)?.into_parts();
        // Nobody stays in a drop pod once it is down.
        let hull = party.bases().next().filter(|_| umpire.traits(unit).is_pod);
        let bail = hull.into_iter().flat_map(|hull| {
            umpire.state.units.passengers(unit).map(move |it| Step::Bail(it.id, hull))
        });
        Ok(landed.and_all(harm).then_all(bail).then_all(then))
    }
}

/// To come on is a unit's move.
fn arrived(unit: UnitId, way: Way, party: &field::Party) -> Outcome {
    Outcome::nothing()
        .and_all(Fact::stood(party))
        .and(Deed::Arrived(way).by(unit))
        .and(Fact::Acted(unit, TurnPhase::Movement))
        .then(Step::Upkeep)
}
