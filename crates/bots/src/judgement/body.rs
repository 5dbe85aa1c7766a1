//! A unit and its characters, as a bot thinks of them.

use board::Point;

use super::apart;

/// A unit whose guns reach this far does more by standing off than by closing in.
const LONG_GUNS: f32 = 36.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) middle: Point,
    /// From its middle to the far side of its farthest base.
    pub(crate) radius: f32,
    pub(crate) models: f32,
    /// The points that are left in it, and what it cost.
    pub(crate) worth: f32,
    pub(crate) cost: f32,
    /// The share of its strength that is left.
    pub(crate) share: f32,
    /// The same, of whichever of it and its characters has the most left.
    pub(crate) fullest: f32,
    /// The range of its guns.
    pub(crate) reach: f32,
    /// How far it goes in a turn over open ground, with and without shooting.
    pub(crate) walk: f32,
    pub(crate) run: f32,
    /// The inches that it loses in a turn over bad ground.
    pub(crate) drag: f32,
    pub(crate) charge: Charge,
    /// The share of it that calls for a test of its nerve, and the chance that it would fail one.
    pub(crate) brittle: (f32, f32),
    pub(crate) is_vehicle: bool,
    pub(crate) scores: bool,
    /// Whether its loss pays the enemy at all, where losses do.
    pub(crate) has_bounty: bool,
    pub(crate) is_engaged: bool,
    pub(crate) is_fleeing: bool,
    pub(crate) is_hidden: bool,
    /// Whether it would fire at an enemy who moved.
    pub(crate) is_watching: bool,
}

/// How a unit charges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Charge {
    Never,
    /// It can't both move and charge.
    AsItsMove,
    /// After its move it goes so many inches more, or those on two dice.
    Fixed(f32),
    Rolled,
}

impl Body {
    pub(crate) fn is_a_gun(&self) -> bool {
        self.reach >= LONG_GUNS
    }

    /// The range at which most of its models would fire at a target, from a spot.
    #[inline]
    pub(crate) fn range_from(&self, at: Point, target: &Self) -> f32 {
        (apart(at, target.middle) - (self.radius + target.radius) * 0.25).max(0.0)
    }

    /// The gap between its nearest models and another's, at some range.
    #[inline]
    pub(crate) fn gap_at(&self, range: f32, other: &Self) -> f32 {
        range - (self.radius + other.radius) * 0.35
    }

    /// The chance that it covers a gap, once it has moved.
    #[inline]
    pub(crate) fn charges_over(&self, gap: f32) -> f32 {
        match self.charge {
            Charge::Never | Charge::AsItsMove => 0.0,
            Charge::Fixed(inches) => f32::from(gap <= inches),
            Charge::Rolled => ((11.5 - gap) / 9.0).clamp(0.0, 1.0),
        }
    }

    /// The same, with a whole turn to do it in.
    #[inline]
    pub(crate) fn threatens(&self, gap: f32) -> f32 {
        match self.charge {
            Charge::AsItsMove => f32::from(gap <= self.run),
            _ => self.charges_over(gap - self.walk),
        }
    }

    /// The gap that it can be fairly sure to cover with a whole turn.
    pub(crate) fn pounce(&self) -> f32 {
        match self.charge {
            Charge::Never => 0.0,
            Charge::AsItsMove => self.run * 0.7,
            Charge::Fixed(inches) => self.walk + inches * 0.7,
            Charge::Rolled => self.walk + 4.0,
        }
    }

    /// Some harm to it, with the risk that so much in one phase breaks it.
    #[inline]
    pub(crate) fn rattled_by(&self, harm: f32) -> f32 {
        let (threshold, wavers) = self.brittle;
        let tested = (harm / (self.worth * threshold).max(1.0) - 0.5).clamp(0.0, 1.0);
        harm + tested * wavers * (self.worth - harm) * 0.5
    }
}
