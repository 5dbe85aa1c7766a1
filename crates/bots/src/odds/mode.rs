//! The ways of firing that the cache tells apart. Drills with the same effects share one.

use effects::{Defence, Drill, Firing, Mechanism};
use rules::{
    house::Kr,
    kr::{Stance, Trigger},
};

/// How the shooter stands, or what the target does about a shooter who stands still. It is a
/// position in [`Modes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Mode(pub(super) u16);

impl Mode {
    pub(crate) const STILL: Self = Self(0);
    pub(crate) const MOVED: Self = Self(1);
    pub(crate) const SNAP: Self = Self(2);
    const CHARGED: Self = Self(3);
}

/// What a mode stands for.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub(super) stance: Stance,
    pub(super) defence: Defence,
    /// The percentage of the models under a blast that the target's move takes out from under it.
    pub(super) escaping: u8,
}

pub(crate) struct Modes(pub(super) Vec<Way>);

impl Way {
    fn firing(trigger: Trigger, order: Option<Drill>, moved: bool) -> Self {
        Self { stance: Stance { trigger, order, moved, rapid_fire: false }, ..Self::default() }
    }

    /// A unit is taken to move under any Order that goes with a move.
    fn under(order: Drill, moved: bool) -> Self {
        let alters_fire = order.effects.firing != Firing::default();
        let moved = moved || (alters_fire && order.goes_with_a_move());
        Self::firing(Trigger::Turn, Some(order), moved)
    }

    fn against(drill: Drill) -> Self {
        let escaping = match drill.effects.mechanism {
            Some(Mechanism::Disperse) => 70,
            Some(Mechanism::Scramble) => 40,
            _ => 0,
        };
        Self { defence: drill.effects.defence, escaping, ..Self::default() }
    }

    fn is_like(&self, other: &Self) -> bool {
        let key = |Self { stance, defence, escaping }: &Self| {
            (stance.trigger, stance.moved, stance.firing(), *defence, *escaping)
        };
        key(self) == key(other)
    }
}

impl Modes {
    pub(super) fn new(rules: &Kr) -> Self {
        let mut ways = vec![
            Way::firing(Trigger::Turn, None, false),
            Way::firing(Trigger::Turn, None, true),
            Way::firing(Trigger::Snap, None, true),
            Way::firing(Trigger::Charged, None, false),
        ];
        for drill in rules.drills.all() {
            for way in [Way::under(drill, false), Way::under(drill, true), Way::against(drill)] {
                if !ways.iter().any(|known| known.is_like(&way)) {
                    ways.push(way);
                }
            }
        }
        Self(ways)
    }

    /// The nearest to a stance.
    pub(crate) fn of(&self, stance: Stance) -> Mode {
        match (stance.trigger, stance.order) {
            (Trigger::Charged, _) => Mode::CHARGED,
            (Trigger::Snap, _) => Mode::SNAP,
            (Trigger::Turn, Some(order)) => self.under(order, stance.moved),
            _ if stance.moved => Mode::MOVED,
            _ => Mode::STILL,
        }
    }

    /// Of a unit that fires under an Order.
    pub(crate) fn under(&self, order: Drill, moved: bool) -> Mode {
        self.find(&Way::under(order, moved))
    }

    /// Of fire at a unit that has a drill.
    pub(crate) fn against(&self, drill: Drill) -> Mode {
        self.find(&Way::against(drill))
    }

    fn find(&self, way: &Way) -> Mode {
        Mode(self.0.iter().position(|known| known.is_like(way)).unwrap_or(0) as u16)
    }
}
