//! What a bot cares about, and how the score and the clock sway that.

use rules::Stance;

/// What each thing is worth, against a point of harm done by shooting.
#[derive(Clone, Copy, Debug)]
pub struct Temper {
    /// A point of its own lost.
    pub(crate) caution: f32,
    /// A point of harm done in hand-to-hand.
    pub(crate) zeal: f32,
    /// A point of harm that it might do in a later turn.
    pub(crate) foresight: f32,
    /// How much more that is, if it would be done by a charge.
    pub(crate) hunger: f32,
    /// A point of harm that it can do only if the enemy comes to it.
    pub(crate) patience: f32,
    /// A victory point from its mission.
    pub(crate) duty: f32,
    /// The share of an enemy's fire that one unit expects to draw.
    pub(crate) attention: f32,
    /// What a move must gain, so that units don't shuffle.
    pub(crate) inertia: f32,
}

impl Temper {
    /// These two were fitted by self-play, and then adjusted against the statue on the same armies.
    pub const STEADY_IN_41KR: Self = Self {
        caution: 0.5,
        zeal: 1.0,
        foresight: 0.28,
        hunger: 1.8,
        patience: 1.0,
        duty: 126.0,
        attention: 0.63,
        inertia: 0.2,
    };
    pub const STEADY: Self = Self {
        caution: 0.28,
        zeal: 1.0,
        foresight: 0.18,
        hunger: 1.0,
        patience: 1.0,
        duty: 38.89,
        attention: 0.35,
        inertia: 0.2,
    };
    pub(crate) const BOLD: Self = Self {
        caution: 0.1,
        zeal: 1.8,
        foresight: 0.9,
        hunger: 1.0,
        patience: 1.0,
        duty: 40.0,
        attention: 0.35,
        inertia: 0.2,
    };

    /// The names of its [`Self::weights`].
    pub const WEIGHTS: [&str; 8] =
        ["caution", "zeal", "foresight", "hunger", "patience", "duty", "attention", "inertia"];

    pub fn weights(&mut self) -> [&mut f32; 8] {
        let Self { caution, zeal, foresight, hunger, patience, duty, attention, inertia } = self;
        [caution, zeal, foresight, hunger, patience, duty, attention, inertia]
    }

    /// As it is for a unit that a search has given a stance.
    pub(crate) fn in_stance(self, stance: Stance) -> Self {
        let Self { caution, zeal, foresight, duty, .. } = self;
        match stance {
            Stance::Usual | Stance::MakingFor(_) | Stance::Hunted => self,
            Stance::Pressing => Self {
                caution: caution * 0.1,
                zeal: zeal * 2.0,
                foresight: foresight * 3.0,
                duty: duty * 0.5,
                ..self
            },
            Stance::Wary => Self { caution: caution * 4.0 + 1.0, zeal: zeal * 0.5, ..self },
            Stance::Holding => Self { inertia: 1000.0, ..self },
            Stance::Dutiful => Self { duty: duty * 4.0, foresight: foresight * 0.2, ..self },
        }
    }

    /// As it is at this point in the battle.
    pub(crate) fn facing(self, is_ahead: Option<bool>, turns_left: u8) -> Self {
        is_ahead.map_or(self, |ahead| self.by_score(ahead)).by_turns_left(turns_left)
    }

    /// With a lead it need only keep what it has. Without one, waiting wins nothing.
    fn by_score(self, is_ahead: bool) -> Self {
        let Self { caution, zeal, foresight, patience, .. } = self;
        match is_ahead {
            true => Self {
                caution: caution * 2.0,
                zeal: zeal * 0.7,
                foresight: foresight * 0.6,
                ..self
            },
            false => Self { caution: caution * 0.5, patience: patience * 0.2, ..self },
        }
    }

    /// Near the end, a loss that does not score costs nothing, and there is only one more chance.
    fn by_turns_left(self, turns: u8) -> Self {
        match turns {
            2 => Self { caution: self.caution * 0.6, foresight: self.foresight * 1.5, ..self },
            ..=1 => Self { caution: self.caution * 0.6, ..self },
            _ => self,
        }
    }
}
