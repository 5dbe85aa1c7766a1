//! Setting units down: deployment, Infiltrate, walking on, Deep Strike and the Fog Bank's drops.

use board::{Area, Crowd, Disc, Inches, Point, Zone};
use effects::Ability;
use field::{Feature, Party};

use super::Screen;
use crate::kr::Unit;

/// How far in from its edge a unit that walks on may be set down.
const THRESHOLD: Inches = Inches::whole(3);

/// How far an infiltrator may be from its place in the ranks.
const LAIR: Inches = Inches::whole(4);

/// Why a player is asked for a spot.
#[derive(Clone, Copy, Debug)]
pub enum Placing {
    /// In its zone.
    Deploy(Zone),
    /// Set up again, far enough from the enemy.
    Infiltrate,
    /// From reserve, along its own edge.
    WalkOn(Zone),
    /// The point that it names.
    DeepStrike,
    /// KR-10: an enemy unit, after a mishap.
    Misplace,
    Move(crate::kr::Stride),
    /// The side of its transport's hull that it gets out at.
    GetOut(Disc),
}

impl Screen<'_> {
    /// Where a player may put a unit's middle. Its models then take the nearest legal spots.
    pub fn area(self, unit: &Unit, placing: Placing) -> Area {
        let (battle, stand) = (self.skirmish.battle, self.ground.stand(unit.id));
        let anywhere = Area::new(battle.terms.table, Inches::ZERO);
        match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => anywhere.inside(zone),
            Placing::DeepStrike | Placing::Misplace => anywhere,
            Placing::GetOut(hull) => {
                anywhere.within("its transport", hull.centre, hull.radius + LAIR)
            }
            Placing::Move(stride) => {
                let inches = Inches::whole(stride.inches(Default::default()).into());
                anywhere.within("where it stands", stand.middle(), inches)
            }
            Placing::Infiltrate => {
                let gap = battle.terms.house.fog_bank.infiltrate_gap.inches();
                let enemies = self
                    .skirmish
                    .enemies(unit.owner())
                    .filter(|enemy| self.ground.stand(enemy.id).is_down());
                enemies.fold(anywhere, |area, enemy| {
                    area.clear_of(enemy.name(), self.ground.stand(enemy.id).hull, gap)
                })
            }
        }
    }

    /// The strip along a unit's own edge.
    pub(super) fn threshold(self, unit: &Unit) -> Zone {
        let middle = self.skirmish.battle.terms.table.centre();
        let depth = THRESHOLD.max(self.ground.stand(unit.id).radius * 2);
        Zone::Strip { edge: self.home_edge(unit, middle), depth }
    }

    /// KR-11: whether an infiltrator's base is far enough from every enemy, seen or unseen.
    pub fn may_infiltrate(self, unit: &Unit, base: Disc) -> bool {
        let house = &self.skirmish.battle.terms.house.fog_bank;
        let (unseen, seen) =
            (house.infiltrate_gap.inches(), house.infiltrate_gap_in_sight.inches());
        self.skirmish
            .enemies(unit.owner())
            .all(|enemy| self.ground.is_clear_of(self.ground.stand(enemy.id), base, [unseen, seen]))
    }

    /// KR-51: whether a unit could lie in ambush in a piece. If its entry names no kind that the
    /// board has, any cover will do.
    pub(super) fn suits_ambush(self, unit: &Unit, piece: &Feature) -> bool {
        let named = unit.sheet.ambush_in.as_deref().unwrap_or_default().to_lowercase();
        // Terrain that the board has no kind for, such as a marsh, is taken to be any cover.
        let is_a_kind = Feature::NAMES.iter().any(|name| named.contains(name));
        unit.has(Ability::Ambushes)
            && piece.is_shelter()
            && (named.contains(piece.name) || !is_a_kind)
    }

    /// Whether the table has any terrain that a unit could lie in ambush in.
    pub(super) fn has_a_lair(self, unit: &Unit) -> bool {
        self.ground.features.iter().any(|piece| self.suits_ambush(unit, piece))
    }

    /// Whether half of a unit stands in such a piece.
    pub(super) fn lies_in_ambush(self, unit: &Unit) -> bool {
        let stand = self.ground.stand(unit.id);
        let pieces = stand.points().filter_map(|at| self.ground.features.at(at));
        pieces.filter(|piece| self.suits_ambush(unit, piece)).count() * 2
            >= stand.spots.len().max(1)
    }

    /// A spot in a zone to suggest for a unit, which differs from one unit to the next.
    pub(super) fn vacancy(self, unit: &Unit, zone: Zone) -> Point {
        let down = self.skirmish.army(unit.owner()).filter(|it| self.ground.stand(it.id).is_down());
        zone.vacancy(self.skirmish.battle.terms.table, down.count())
    }

    /// A unit set down in ranks, as near to a spot as it may be. It keeps together if it can.
    pub(super) fn set_down(self, unit: &Unit, placing: Placing, middle: Point) -> Option<Party> {
        let (table, radius) = (self.skirmish.battle.terms.table, self.ground.stand(unit.id).radius);
        let region = match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => zone.bounds(table),
            _ => table.bounds(),
        };
        let allowed = |at: Point| match placing {
            Placing::Deploy(zone) => {
                region.holds(Disc::new(at, radius)) && zone.contains(table, at)
            }
            Placing::WalkOn(zone) => zone.contains(table, at),
            Placing::Infiltrate => {
                let in_its_terrain = || {
                    self.ground.features.at(at).is_some_and(|piece| self.suits_ambush(unit, piece))
                };
                (unit.has(Ability::Infiltrates) || in_its_terrain())
                    && self.may_infiltrate(unit, Disc::new(at, radius))
            }
            Placing::DeepStrike | Placing::Misplace | Placing::Move(_) | Placing::GetOut(_) => true,
        };
        let facing = match placing {
            Placing::Deploy(zone) | Placing::WalkOn(zone) => {
                zone.home_edge(table).opposite().hour()
            }
            _ => self.face_enemy(unit, middle, middle.hour_towards(table.centre())),
        };

        // Where an infiltrator may stand is dear to work out, so it is found once, and coarsely.
        let (middle, farthest) = match placing {
            Placing::Infiltrate => {
                let empty = Crowd::new(table, []).room_for(LAIR.half());
                (empty.spot_near(middle, Inches::MAX, region, allowed)?, LAIR)
            }
            _ => (middle, Inches::MAX),
        };
        self.set_down_in_ranks(unit, (middle, facing), farthest, region, allowed)
    }
}
