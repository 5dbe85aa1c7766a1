mod bench;
mod bots;
mod casualties;
mod later;
mod moves;
mod new_scenario;
mod properties;
mod rides;
mod shots;
mod size;

use engine::Ruleset;
use serde_json::{Value, json};

use super::{Onlooker, Position, Stalled, Summary, Unattended};
use crate::{Chronicle, Setup, state::State};

/// Two positions with the seats swapped, as in a playtest, whose states a test can look at.
pub(crate) struct Simulation {
    seatings: [Position; 2],
}

impl Simulation {
    pub(crate) fn new(setup: &Setup) -> Result<Self, crate::Refused> {
        let mut setup = setup.check()?;
        let first = Position::new(&setup, ::bots::new);
        setup.swap_players();
        Ok(Self { seatings: [first, Position::new(&setup, ::bots::new)] })
    }

    fn start(&self, seed: u64) -> Position {
        self.seatings[seed as usize % 2].clone()
    }

    fn run(&self, seed: u64, mut table: Unattended, onlooker: &mut impl Onlooker) -> Option<State> {
        let mut position = self.start(seed);
        position.play(&mut table, onlooker, State::finished);
        Some(position.state).filter(State::finished)
    }

    pub(crate) fn play_unless(
        &self,
        seed: u64,
        stopped: impl Fn() -> bool,
    ) -> Result<Option<Summary>, Stalled> {
        self.start(seed).play_unless(seed, dice::Seat(seed as u8 % 2), stopped)
    }

    fn replay(&self, seed: u64) -> Result<Chronicle, Stalled> {
        self.start(seed).replay(seed)
    }
}

#[test]
fn a_position_can_be_cloned_in_mid_battle_and_played_on() {
    let setup = setup(["fenwick", "harrowgate"], [Some("steady"); 2], &[]);
    let mut position = Simulation::new(&setup).unwrap().start(0);
    position.play(&mut Unattended::new(0), &mut (), |state| state.battle.turns.round == 2);
    let end =
        |seed| position.clone().play_unless(seed, dice::Seat::FIRST, || false).unwrap().unwrap();
    assert_eq!(end(1), end(1));
    assert!((2..6).any(|seed| end(seed) != end(1)));
    assert_eq!(position.state.battle.turns.round, 2);
}

fn sample(key: &str) -> Value {
    if key == "mechanised" {
        return rides::mechanised();
    }
    json!(import::samples_41kr().iter().find(|sample| sample.key == key).unwrap().roster)
}

fn setup(armies: [&str; 2], bots: [Option<&str>; 2], modules: &[&str]) -> Setup {
    let player = |seat: usize| json!({ "name": (["Ann", "Bo"][seat]), "roster": sample(armies[seat]), "bot": bots[seat] });
    let setup = json!({ "edition": "41kr", "modules": modules, "screen": true, "players": [player(0), player(1)] });
    serde_json::from_value(setup).unwrap()
}
