//! What a bot cares about, and how the score and the clock sway that.

/// What each thing is worth, against a point of harm done by shooting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Temper {
    /// A point of its own lost.
    pub(crate) caution: f32,
    /// A point of harm done in hand-to-hand.
    pub(crate) zeal: f32,
    /// A point of harm that it might do in a later turn.
    pub(crate) foresight: f32,
    /// A point of harm that it can do only if the enemy comes to it.
    pub(crate) patience: f32,
    /// A victory point from its mission.
    pub(crate) duty: f32,
}

impl Temper {
    pub(crate) const STEADY: Self =
        Self { caution: 0.5, zeal: 1.0, foresight: 0.9, patience: 1.0, duty: 70.0 };
    pub(crate) const BOLD: Self =
        Self { caution: 0.1, zeal: 1.8, foresight: 1.8, patience: 1.0, duty: 40.0 };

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
