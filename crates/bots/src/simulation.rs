//! Whole battles between two bots.

use dice::Seat;
use game::{Chronicle, Entrant, Position, Refused, Setup, Stalled, Summary};
use rules::Terms;

use crate::{Bench, Tuning};

/// Two armies and their bots, ready to fight any number of times.
#[derive(Clone)]
pub struct Simulation {
    /// With the armies in their seats, and then swapped.
    seatings: [Position; 2],
}

/// The armies swap seats from one seed to the next.
fn seat_of_first_army(seed: u64) -> Seat {
    Seat((seed % 2) as u8)
}

impl Simulation {
    /// The setup must be for a battle on screen between two bots.
    pub fn new(setup: &Setup) -> Result<Self, Refused> {
        if setup.players.len() != 2 || setup.players.iter().any(|player| player.bot.is_none()) {
            return Err(Refused(vec!["A playtest is between two bots.".into()]));
        }
        let mut setup = setup.check_for_a_trial()?;
        let first = Position::new(&setup, crate::new);
        setup.swap_players();
        Ok(Self { seatings: [first, Position::new(&setup, crate::new)] }.tuned(Tuning::PLAYTEST))
    }

    /// The same battles, between bots with other settings.
    pub fn tuned(mut self, tuning: Tuning) -> Self {
        for seating in &mut self.seatings {
            seating.seat(std::sync::Arc::new(Bench { tuning, odds: Default::default() }));
        }
        self
    }

    /// Each army's units, in the order that a [`Summary`] has them.
    pub fn units(&self) -> [Vec<Entrant>; 2] {
        Seat::BOTH.map(|seat| self.seatings[0].units(seat))
    }

    pub fn terms(&self) -> &Terms {
        self.seatings[0].terms()
    }

    /// Plays one battle, unless it is `stopped`, which it asks before every step.
    pub fn play_unless(
        &self,
        seed: u64,
        stopped: impl Fn() -> bool,
    ) -> Result<Option<Summary>, Stalled> {
        let first = seat_of_first_army(seed);
        self.seatings[first.index()].clone().play_unless(seed, first, stopped)
    }

    /// The same battle as [`Self::play_unless`] plays, with its story and maps.
    pub fn replay(&self, seed: u64) -> Result<Chronicle, Stalled> {
        self.seatings[seat_of_first_army(seed).index()].clone().replay(seed)
    }
}
