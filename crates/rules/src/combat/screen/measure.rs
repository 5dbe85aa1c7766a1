//! What the rules ask of the board.

use std::sync::Arc;

use board::{Disc, Edge, Inches, Point};
use dice::Seat;
use effects::{Conditions, Sum};
use field::{Field, Stand, Whereabouts};

use super::{
    Listed, Stride,
    board::{Doings, Record},
    listed::{MOST_ON_A_CARD, Traits},
    stride::Dash,
};
use crate::{
    attack::{Facing, Pace},
    battle::{Face, Staging},
    combat::{Umpire, UnitId, event::Hindrance, unit::Unit},
};

/// 4E-10, 6E-7: the farthest that a vehicle goes at its slower pace. It is also a bearer's limit.
pub(super) const SLOW: u8 = 6;
/// 4E-11.
const REGROUP_GAP: u8 = 6;

pub(super) fn inches(whole: impl Into<i32>) -> Inches {
    Inches::whole(whole.into())
}

impl<'a> Umpire<'a> {
    pub(super) fn field(self) -> Field<'a, Unit> {
        Field { units: &self.state.units, ground: &self.state.board.ground }
    }

    pub(super) fn record(self, unit: UnitId) -> &'a Record {
        &self.state.board.records[usize::from(unit.0)]
    }

    pub(super) fn traits(self, unit: UnitId) -> &'a Traits {
        &self.record(unit).listed.traits
    }

    pub(super) fn doings(self, unit: UnitId) -> &'a Doings {
        &self.record(unit).doings
    }

    /// The units of the card at a position in a seat's list.
    pub fn listed_on(self, seat: Seat, card: usize) -> &'a [Arc<Listed>] {
        self.state
            .board
            .lists
            .get(seat.index())
            .and_then(|list| list.get(card))
            .map_or(&[], |it| it)
    }

    pub(super) fn staging(self) -> Staging {
        self.battle.terms.scenario.staging(self.battle, self.parts)
    }

    /// What the map and the prompts call a unit. It tells nothing of any that is hidden.
    pub fn number(self, unit: UnitId) -> u16 {
        let Some(origin) = self.state.unit(unit).origin else { return 0 };
        let card = u16::from(origin.place.0.0) * 64 + origin.place.1;
        (card * 2 + u16::from(origin.transport)) * MOST_ON_A_CARD as u16 + origin.position
    }

    /// MR-19: whether everyone may know where a unit is, and how it is faring.
    pub(in crate::combat) fn is_public(self, id: UnitId) -> bool {
        !self.is_on_screen()
            || !self.battle.terms.hides_lists()
            || self.is_down(id)
            || self.state.unit(id).is_dead()
    }

    /// Whether a unit's card shows what it costs.
    pub(super) fn is_open(self, id: UnitId) -> bool {
        let card = self.state.unit(id).origin.and_then(|it| self.battle.forces.card(it.place));
        card.is_some_and(|it| it.face == Face::Front)
    }

    /// The stand of a unit's own models, or once they are dead, of a character who was with them.
    pub(super) fn stand(self, id: UnitId) -> &'a Stand {
        let (ground, own) = (&self.state.board.ground, self.state.board.ground.stand(id));
        let characters = || {
            self.state.units.characters(id).map(|it| ground.stand(it.id)).find(|it| it.is_down())
        };
        if own.is_down() { own } else { characters().unwrap_or(own) }
    }

    pub(super) fn is_down(self, id: UnitId) -> bool {
        self.stand(id).is_down()
    }

    /// The unit on the table that a unit is, or is riding in.
    pub(super) fn outside(self, id: UnitId) -> UnitId {
        self.state.units.transport_of(id).unwrap_or(id)
    }

    pub(super) fn middle(self, id: UnitId) -> Point {
        self.stand(self.outside(id)).middle()
    }

    /// The units that have models left, less the characters who are part of one.
    pub(super) fn hosts(self) -> impl Iterator<Item = &'a Unit> + Clone {
        let units = &self.state.units;
        let has_models = move |it: &Unit| !it.is_dead() || units.characters(it.id).next().is_some();
        units.iter().filter(move |it| {
            it.joined.is_none() && has_models(it) && it.whereabouts != Whereabouts::Withdrawn
        })
    }

    /// A seat's units that have models left, wherever they are.
    pub fn army(self, seat: Seat) -> impl Iterator<Item = UnitId> + Clone {
        self.hosts().filter(move |it| it.owner() == seat).map(|it| it.id)
    }

    /// Those that stand on the table against a seat.
    pub(super) fn foes(self, seat: Seat) -> impl Iterator<Item = UnitId> + Clone {
        let side = self.battle.side(seat);
        self.hosts().filter(move |it| it.side != side && self.is_down(it.id)).map(|it| it.id)
    }

    pub(super) fn gap(self, unit: UnitId, other: UnitId) -> Inches {
        self.field().gap(self.state.unit(self.outside(unit)), self.state.unit(self.outside(other)))
    }

    pub(in crate::combat) fn is_within(self, unit: UnitId, gap: u8, other: UnitId) -> bool {
        let [unit, other] = [unit, other].map(|it| self.state.unit(self.outside(it)));
        self.field().is_within(unit, inches(gap), other)
    }

    pub(super) fn is_by(self, unit: UnitId, gap: u8, at: Point) -> bool {
        self.field().is_by(
            self.state.unit(self.outside(unit)),
            inches(gap),
            Disc::new(at, Inches::ZERO),
        )
    }

    /// Whether terrain lets one unit see another.
    pub(super) fn sees(self, unit: UnitId, other: UnitId) -> bool {
        let (ground, unit) = (&self.state.board.ground, self.outside(unit));
        let company = |id| self.state.units.company(id).rev().map(|it| it.id);
        company(unit).any(|own| company(other).any(|theirs| ground.sees(own, theirs)))
    }

    /// How a unit and its characters move.
    pub(super) fn stride(self, id: UnitId) -> Stride {
        let members = self.state.units.company(id).filter(|it| !it.is_dead());
        let stride =
            members.map(|it| self.traits(it.id).stride).reduce(Stride::with).unwrap_or_default();
        match self.staging().bearer == Some(id) {
            true => Stride { inches: stride.inches.min(SLOW), dash: Dash::None, ..stride },
            false => stride,
        }
    }

    /// What a unit's rules in force come to, outside any attack.
    pub(super) fn effects_on(self, id: UnitId) -> Sum {
        self.charts.special_rules().sum(self.rules_of(id), Conditions::NONE)
    }

    /// How far a vehicle went in its latest turn. One that has just come on went fast.
    pub(super) fn pace(self, id: UnitId) -> Pace {
        match self.doings(id) {
            Doings { arrived: Some(_), .. } if self.traits(id).is_pod => Pace::Slow,
            Doings { arrived: Some(super::Way::DeepStrike), .. } | Doings { ran: true, .. } => {
                Pace::Fast
            }
            Doings { moved, .. } if *moved > inches(SLOW) => Pace::Fast,
            Doings { moved: Inches::ZERO, arrived: None, .. } => Pace::Still,
            Doings { .. } => Pace::Slow,
        }
    }

    pub(super) fn has_moved(self, id: UnitId) -> bool {
        let doings = self.doings(id);
        doings.got_out || doings.boarded || self.pace(id) != Pace::Still
    }

    /// 6E-7: the quarter of a vehicle that a spot is in.
    pub(super) fn facing_from(self, at: Point, vehicle: UnitId) -> Facing {
        let stand = self.stand(vehicle);
        match stand.middle().hour_towards(at).apart(stand.facing) {
            ..=1 => Facing::Front,
            2..=4 => Facing::Side,
            _ => Facing::Rear,
        }
    }

    /// The edge that a unit comes on from, and falls back to.
    pub(super) fn home_edge(self, id: UnitId) -> Edge {
        let (table, at) = (self.battle.terms.table, self.middle(id));
        let zone = self
            .battle
            .field
            .zone(self.owner(id))
            .filter(|_| !self.battle.conventions().flee_to_nearest_edge);
        let nearest = || Edge::ALL.into_iter().min_by_key(|edge| table.distance_from(*edge, at));
        zone.map(|it| it.home_edge(table)).or_else(nearest).unwrap_or(Edge::Six)
    }

    /// 4E-11: the bonus to a test to regroup, or why there can be none.
    pub(in crate::combat) fn room_to_regroup(self, id: UnitId) -> Result<u8, Hindrance> {
        let mut foes = self.foes(self.owner(id));
        match foes.clone().any(|foe| self.is_within(id, REGROUP_GAP, foe)) {
            true => Err(Hindrance::EnemyNear),
            false => Ok(foes.all(|foe| !self.sees(id, foe)).into()),
        }
    }
}
