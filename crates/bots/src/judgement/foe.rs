//! An enemy, against the unit in hand.

use field::Cover;

use super::{Body, Charge, Setting, Temper, apart};

/// An enemy as its edition knows it. Harm is in points, with every model at one range.
pub(crate) trait Enemy {
    fn body(&self) -> &Body;

    /// What the fire of the unit in hand does to it.
    fn outgoing(&self, has_moved: bool, range: f32, cover: Cover) -> f32;

    /// What its fire does to the unit in hand.
    fn incoming(&self, has_moved: bool, range: f32, cover: Cover) -> f32;
}

/// A round of hand-to-hand, for the unit in hand.
#[derive(Clone, Copy)]
pub(crate) enum Round {
    Charging,
    Charged,
    Later,
}

pub(crate) struct Foe<E> {
    pub(crate) enemy: E,
    /// What a point of harm to it is worth.
    pub(crate) weight: f32,
    pub(crate) cover: Cover,
    /// What charging it would be worth, and what being charged by it would cost.
    pub(crate) prize: f32,
    pub(super) menace: f32,
    /// What it is worth to close with it, even if a charge alone would not pay.
    pub(super) lure: f32,
    /// What the unit's fire would do to it at close range.
    pub(super) ideal: f32,
}

/// What a round is worth in which a unit deals and takes some harm.
pub(crate) fn round(
    own: &Body,
    foe: &Body,
    [dealt, taken]: [f32; 2],
    weight: f32,
    temper: Temper,
) -> f32 {
    temper.zeal * weight * foe.rattled_by(dealt) - (temper.caution + 0.3) * own.rattled_by(taken)
}

impl<E: Enemy> Foe<E> {
    /// `blows` gives the harm that is dealt and taken in a round.
    pub(crate) fn new(
        enemy: E,
        weight: f32,
        (own, setting): (&Body, &Setting<'_>),
        blows: impl Fn(&E, Round) -> [f32; 2],
    ) -> Self {
        let (body, temper) = (enemy.body(), setting.temper);
        let gap = apart(own.middle, body.middle) - own.radius - body.radius;
        let worth = |blows| round(own, body, blows, weight, temper);
        let (mut prize, mut lure, mut menace) = (0.0, 0.0, 0.0);
        if own.charge != Charge::Never {
            let first = blows(&enemy, Round::Charging);
            prize = worth(first);
            // What is too far off to matter yet is not worked out.
            if gap < own.run * 2.0 && setting.is_answered && !body.is_vehicle {
                let later = worth(blows(&enemy, Round::Later));
                let silenced = enemy.incoming(false, 12.0, Cover::Open);
                prize += later.min(later * 0.5) + silenced * 0.3;
            }
            lure = prize.max(first[0] * weight * 0.4);
        }
        if body.charge != Charge::Never
            && body.is_dangerous()
            && gap < own.run + body.pounce() + 4.0
        {
            let [dealt, taken] = blows(&enemy, Round::Charged);
            menace = (taken - dealt).max(0.0);
        }
        Self {
            cover: setting.cover_at(body.middle),
            ideal: enemy.outgoing(false, own.reach / 3.0, Cover::Open) * weight,
            weight,
            prize,
            lure,
            menace,
            enemy,
        }
    }

    /// Whether the unit's blows could do anything to it.
    pub(crate) fn can_be_hurt(&self) -> bool {
        self.lure > 0.0
    }

    /// How much the unit could do to it, given the chance.
    pub(crate) fn appeal(&self) -> f32 {
        self.lure.max(self.ideal)
    }
}

impl Body {
    pub(super) fn is_dangerous(&self) -> bool {
        !self.is_engaged && !self.is_fleeing
    }

    pub(crate) fn is_open_to_fire(&self) -> bool {
        !self.is_engaged && !self.is_hidden
    }
}
