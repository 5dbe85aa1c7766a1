//! How much a bot works out before each choice.

/// Playtests fight thousands of battles, so most bots make do with estimates.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// How many of the nearest enemies a unit weighs when it moves. It weighs half as many when it runs.
    pub(super) foes: usize,
    /// The ways that it tries besides straight ahead, as hours of the clock.
    pub(super) hours: &'static [u8],
    /// The shares of a full move that it tries.
    pub(super) strides: &'static [f32],
    /// Whether it measures each model's range and sight to each target, and not only the middles'.
    pub(super) measures_shots: bool,
    /// Whether those in front move first, to leave room for the rest.
    pub(super) clears_the_way: bool,
}

impl Effort {
    pub(crate) const QUICK: Self = Self {
        foes: 6,
        hours: &[1, 11, 3, 9, 6],
        strides: &[1.0],
        measures_shots: false,
        clears_the_way: false,
    };
    /// For the deep bot's real moves. Its trials are quick.
    pub(crate) const THOROUGH: Self = Self {
        foes: 20,
        hours: &[1, 11, 2, 10, 3, 9, 4, 8, 5, 7, 6],
        strides: &[1.0, 0.5],
        measures_shots: true,
        clears_the_way: true,
    };
}
