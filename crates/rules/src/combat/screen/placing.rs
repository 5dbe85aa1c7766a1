//! Setting a unit down on the table.

use board::{Area, Crowd, Disc, Inches, Point, Zone};
use engine::Table;
use field::Party;
use serde::{Deserialize, Serialize};

use super::{Deed, Fact, Seats, Step, measure::inches};
use crate::{
    Outcome, Played,
    battle::Patrol,
    combat::{self, Umpire, UnitId},
};

/// How far an infiltrator may be from its place in the ranks.
const LAIR: Inches = Inches::whole(4);

/// Why a player is asked for a spot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Placing {
    Deploy(Zone),
    /// It is set up again, far enough from the enemy.
    Infiltrate,
    /// It goes up to so many inches before the battle, and stays clear of the enemy.
    Scout(u8),
    /// The same, within its zone.
    Redeploy(u8),
    /// It comes on from reserve, into a strip along an edge.
    WalkOn(Zone),
    DeepStrike,
    /// It is an enemy unit, after a mishap.
    Misplace,
    Move(u8),
    /// It gets out of a transport, and ends within so many inches of that.
    GetOut(u8),
}

impl Umpire<'_> {
    /// Where a player may put a unit's middle. Its models then take the nearest legal spots.
    pub(super) fn area(self, unit: UnitId, placing: Placing) -> Area {
        let (anywhere, here) =
            (Area::new(self.battle.terms.table, Inches::ZERO), self.middle(unit));
        match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => anywhere.inside(zone),
            Placing::DeepStrike | Placing::Misplace => anywhere,
            Placing::Infiltrate => self.foes(self.owner(unit)).fold(anywhere, |area, foe| {
                area.clear_of(
                    &self.state.unit(foe).name,
                    self.stand(foe).hull,
                    self.battle.terms.house.fog_bank.infiltrate_gap.inches(),
                )
            }),
            Placing::Scout(most) | Placing::Redeploy(most) | Placing::Move(most) => {
                anywhere.within("where it stands", here, inches(most))
            }
            Placing::GetOut(most) => anywhere.within(
                "its transport",
                here,
                inches(most) + self.stand(self.outside(unit)).radius,
            ),
        }
    }

    /// 4E-5, 6E-10: whether an infiltrator's base is far enough from every enemy, seen or unseen.
    fn may_infiltrate(self, unit: UnitId, base: Disc) -> bool {
        let house = &self.battle.terms.house.fog_bank;
        let (unseen, seen) =
            (house.infiltrate_gap.inches(), house.infiltrate_gap_in_sight.inches());
        self.foes(self.owner(unit))
            .all(|foe| self.field().ground.is_clear_of(self.stand(foe), base, [unseen, seen]))
    }

    /// A unit set down in ranks, as near to a spot as it may be.
    pub(super) fn set_down(self, id: UnitId, placing: Placing, middle: Point) -> Option<Party> {
        let (table, unit, field) = (self.battle.terms.table, self.state.unit(id), self.field());
        let (radius, outside) = (field.ground.stand(id).radius, self.stand(self.outside(id)));
        let is_clear_by = |gap: Inches, at| {
            gap == Inches::ZERO
                || self
                    .foes(unit.owner())
                    .all(|foe| !self.stand(foe).is_near(gap, Disc::new(at, radius)))
        };
        let is_in_zone =
            |at| self.battle.field.zone(unit.owner()).is_none_or(|zone| zone.contains(table, at));
        let gap = match placing {
            Placing::Deploy(_) => self.staging().gap,
            Placing::Scout(_) if !self.charts.is_fourth() => {
                self.battle.terms.house.sixth.scout_gap.inches()
            }
            _ => Inches::ZERO,
        };
        let region = match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => zone.bounds(table),
            Placing::GetOut(most) | Placing::Scout(most) | Placing::Redeploy(most) => {
                outside.hull.grown(inches(most)).bounds()
            }
            _ => table.bounds(),
        };
        let allowed = |at: Point| match placing {
            Placing::Deploy(zone) => {
                region.holds(Disc::new(at, radius))
                    && zone.contains(table, at)
                    && is_clear_by(gap, at)
            }
            Placing::WalkOn(zone) => zone.contains(table, at),
            Placing::Infiltrate => self.may_infiltrate(id, Disc::new(at, radius)),
            Placing::Scout(most) => {
                outside.is_near(inches(most) - radius - radius, Disc::new(at, radius))
                    && is_clear_by(gap, at)
            }
            Placing::Redeploy(most) => {
                outside.is_near(inches(most) - radius - radius, Disc::new(at, radius))
                    && is_in_zone(at)
            }
            Placing::GetOut(most) => {
                outside.is_near(inches(most) - radius, Disc::new(at, Inches::ZERO))
            }
            Placing::DeepStrike | Placing::Misplace | Placing::Move(_) => true,
        };
        let facing = match placing {
            Placing::Deploy(Zone::Quarter { .. } | Zone::Triangle { .. }) => {
                middle.hour_towards(table.centre())
            }
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                zone.home_edge(table).opposite().hour()
            }
            _ => field.face_enemy(unit, middle, middle.hour_towards(table.centre())),
        };

        // Where an infiltrator may stand is dear to work out, so it is found once, and coarsely.
        let (middle, farthest) = match placing {
            Placing::Infiltrate => (
                Crowd::new(table, []).room_for(LAIR.half()).spot_near(
                    middle,
                    Inches::MAX,
                    region,
                    allowed,
                )?,
                LAIR,
            ),
            _ => (middle, Inches::MAX),
        };
        field.set_down_in_ranks(unit, (middle, facing), farthest, region, allowed)
    }

    /// FB-8: a drop takes its places. Its passengers stay aboard, if they have room.
    pub(super) fn unpack(self, patrol: Patrol) -> Outcome {
        let card = self.battle.forces.card(patrol.0);
        let mut members =
            card.into_iter().flat_map(|it| patrol.members(it.card)).filter_map(|position| {
                self.army(patrol.0.0).find(|it| {
                    (self.place_of(*it), self.traits(*it).position) == (patrol.0, position)
                })
            });
        let (Some(outside), rider) = (members.next(), members.next()) else {
            return Outcome::nothing();
        };
        let landed = self.battle.field.units.last().filter(|it| it.seat == patrol.0.0);
        let at = landed.map_or(self.battle.terms.table.centre(), |it| it.disc.centre);
        let is_aboard = rider.is_some_and(|it| self.has_room(outside, [it]));
        let waiting = if self.is_down(outside) { rider } else { Some(outside) };
        let party = waiting.and_then(|it| {
            self.field().set_down_in_rings(self.state.unit(it), at, landed.and_then(|it| it.facing))
        });
        let again = party.is_some() && waiting == Some(outside) && rider.is_some() && !is_aboard;
        Outcome::nothing()
            .and_all(party.iter().flat_map(Fact::stood))
            .and_all(rider.filter(|_| is_aboard).map(|it| combat::Fact::Carried(it, Some(outside))))
            .then(if again { Step::Unpack(patrol) } else { Step::Upkeep })
    }
}

impl<T: Table> Seats<'_, T> {
    /// Asks a seat where a unit's middle is to go.
    pub(super) fn place(
        &mut self,
        seat: dice::Seat,
        unit: UnitId,
        placing: Placing,
    ) -> Result<Point, T::Wait> {
        match self.leader(seat) {
            Some((leader, view)) => Ok(leader.place(view, unit, placing)),
            None => self.ask_spot(seat, unit, placing),
        }
    }

    /// A unit that finds no room where it should be takes the nearest that there is.
    pub(super) fn bring_on(
        &mut self,
        unit: UnitId,
        placing: Placing,
    ) -> Result<Option<Party>, T::Wait> {
        let (umpire, spot) = (self.umpire, self.place(self.umpire.owner(unit), unit, placing)?);
        Ok(umpire
            .set_down(unit, placing, spot)
            .or_else(|| umpire.set_down(unit, Placing::DeepStrike, spot)))
    }

    pub(super) fn deploy(&mut self, unit: UnitId) -> Played<T> {
        let umpire = self.umpire;
        let zone = umpire
            .battle
            .field
            .zone(umpire.owner(unit))
            .unwrap_or_else(|| umpire.threshold(unit, umpire.home_edge(unit)));
        let party = self.bring_on(unit, Placing::Deploy(zone))?;
        let deed = party.as_ref().map(|_| Deed::TookTheField.by(unit));
        Ok(Outcome::nothing()
            .and_all(party.iter().flat_map(Fact::stood))
            .and_all(deed)
            .then(Step::Upkeep))
    }
}
