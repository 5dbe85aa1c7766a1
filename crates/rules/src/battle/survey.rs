//! What scenarios measure on the board, in any edition.

use std::cmp::Ordering;

use board::{Disc, Inches, Point, Zone};
use dice::Seat;
use field::{CONTACT, Stand, UnitId};

use super::{Battle, Place};

/// RE-7, 6E-8.
pub(super) const CONTROL: Inches = Inches::whole(3);

/// A unit, living or dead, as its edition describes it to a scenario. A character is one too.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub(crate) id: UnitId,
    pub(crate) owner: Seat,
    /// Its card, and its position on that.
    pub(crate) origin: (Place, usize),
    /// A passenger's is that of its transport.
    pub(crate) stand: &'a Stand,
    pub(crate) is_aboard: bool,
    /// Its share of its card's cost.
    pub(crate) points: army::Points,
    /// Whether it can hold a marker, and whether it can keep an enemy from holding one.
    pub(crate) scores: bool,
    pub(crate) denies: bool,
    pub(crate) is_vehicle: bool,
    pub(crate) is_mobile: bool,
    pub(crate) is_dead: bool,
    /// Whether it is Broken, or falling back.
    pub(crate) is_fleeing: bool,
    pub(crate) is_engaged: bool,
    /// Whether it has moved in this turn.
    pub(crate) has_moved: bool,
    /// RE-10: whether it has given up this turn's fighting, to work on any marker that it touches.
    pub(crate) is_at_work: bool,
    /// How its strength compares with half of what it was, by Wounds if it is one model.
    pub(crate) against_half: Ordering,
}

impl Piece<'_> {
    /// 6E-8: whether it counts as destroyed at the end. One that is falling back or in reserve does.
    pub(crate) fn is_lost(&self) -> bool {
        self.is_dead || self.is_fleeing || !self.stand.is_down()
    }
}

/// All the units of a battle on screen.
pub(crate) struct Survey<'a> {
    pub(crate) battle: &'a Battle,
    pub(crate) pieces: Vec<Piece<'a>>,
}

impl<'a> Survey<'a> {
    /// Those that are on the table, and not fleeing.
    fn standing(&self) -> impl Iterator<Item = &Piece<'a>> + Clone {
        self.pieces.iter().filter(|it| it.stand.is_down() && !it.is_fleeing && !it.is_dead)
    }

    /// Those of them that have a model within some inches of a spot.
    pub(crate) fn around(
        &self,
        at: Point,
        reach: Inches,
    ) -> impl Iterator<Item = &Piece<'a>> + Clone {
        self.standing().filter(move |it| it.stand.is_near(reach, Disc::new(at, Inches::ZERO)))
    }

    /// Those of them that are on foot, and touch a base.
    pub(crate) fn touching(&self, base: Disc) -> impl Iterator<Item = &Piece<'a>> {
        self.around(base.centre, base.radius + CONTACT).filter(|it| !it.is_vehicle && !it.is_aboard)
    }

    /// Those of a seat's that have a model in a zone.
    pub(crate) fn within(
        &self,
        zone: Option<Zone>,
        seat: Seat,
    ) -> impl Iterator<Item = &Piece<'a>> + Clone {
        let inside = move |at| zone.is_some_and(|zone| zone.contains(self.battle.terms.table, at));
        self.standing().filter(move |it| it.owner == seat && it.stand.points().any(inside))
    }

    /// RE-24, 6E-8: whether a seat has a scoring or a denial model in the enemy's zone.
    pub(crate) fn breaks_the_line(&self, seat: Seat) -> bool {
        self.within(self.battle.field.zone(seat.opponent()), seat).any(|it| it.scores || it.denies)
    }

    /// RE-7, 6E-8: who holds each marker. A scoring unit holds one, if no enemy denies it.
    pub(crate) fn holders(&self) -> Vec<(u8, Option<Seat>)> {
        let mut busy = Vec::new();
        let holder = |(number, at)| {
            let mut near = self.around(at, CONTROL);
            let holder = near.clone().find(|it| it.scores && !busy.contains(&it.id));
            let holder = holder.filter(|holder| {
                near.all(|it| it.owner == holder.owner || !(it.denies || it.scores))
            });
            busy.extend(holder.map(|it| it.id));
            (number, holder.map(|it| it.owner))
        };
        self.battle.markers_in_play().map(holder).collect()
    }
}
