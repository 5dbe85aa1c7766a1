//! What must hold at every step of any battle, measured here without the board's own geometry.

use std::collections::BTreeMap;

use dice::Seat;
use field::{Spot, UnitId};
use proptest::{prelude::*, sample::select};
use rules::{
    Fact, Step,
    combat::{
        self, TurnPhase,
        screen::{self, Situation},
    },
};

use super::{ARMIES, sample, setup};
use crate::{
    simulation::{
        Onlooker, Unattended,
        tests::{
            Simulation,
            properties::{ROUNDING, apart, check_bases},
        },
    },
    state::State,
};

#[derive(Default)]
struct Inspector {
    spots: BTreeMap<UnitId, Vec<Spot>>,
    moved: bool,
    moves: usize,
}

/// The most that a step may move a model of a unit, unless it sets the unit down afresh.
fn allowed(state: &State, step: &Step, unit: UnitId) -> Option<f64> {
    let Step::Combat(combat::Step::Screen(own)) = step else { return None };
    let view = Situation::new(state.umpire()?, Seat::FIRST, step);
    let stride = view.unit(unit)?.stride;
    Some(f64::from(match *own {
        screen::Step::Activate(_, TurnPhase::Movement) => stride.inches,
        screen::Step::Activate(_, TurnPhase::Shooting) => (stride.mean_dash() as u8).max(6),
        screen::Step::Activate(_, TurnPhase::Assault) => 12,
        screen::Step::ChargeHome { .. } => stride.charge,
        screen::Step::PileIn(_) if view.is_fourth() => 6,
        screen::Step::PileIn(_) => 3,
        screen::Step::FallBack(_, inches) | screen::Step::Consolidate(_, inches) => inches,
        _ => return None,
    }))
}

impl Onlooker for Inspector {
    fn fact(&mut self, state: &State, step: &Step, fact: &Fact) {
        let Fact::Combat(combat::Fact::Screen(screen::Fact::Stood { unit, spots, .. })) = fact
        else {
            return;
        };
        self.moved = true;
        let before = self.spots.insert(*unit, spots.clone()).unwrap_or_default();
        let Some(allowed) = allowed(state, step, *unit) else { return };
        for was in before {
            let went = spots.iter().find(|it| it.0 == was.0).map_or(0.0, |it| apart(was.1, it.1));
            assert!(went <= allowed + ROUNDING, "{step:?} moved a model {went}, of {allowed}");
            self.moves += usize::from(went > 0.0);
        }
    }

    fn step(&mut self, state: &State, _: &mut Unattended, applied: bool) {
        if applied && std::mem::take(&mut self.moved) {
            let squads = state.scene().squads;
            let bases = squads
                .iter()
                .flat_map(|it| it.models.iter().map(|at| board::Disc::new(*at, it.radius)));
            check_bases(state, &Vec::from_iter(bases));
        }
    }
}

const GAMES: [(&str, &[&str]); 7] = [
    ("6th", &[]),
    ("6th", &["engagement", "challenges", "master-roster"]),
    ("6th", &["fog-bank"]),
    ("6th", &["master-roster"]),
    ("4th", &[]),
    ("4th", &["master-roster"]),
    ("4th", &["fog-bank"]),
];

proptest! {
    #![proptest_config(ProptestConfig {
        max_shrink_iters: 0,
        ..ProptestConfig::with_cases(std::env::var("SANDTABLE_SEEDS").map_or(28, |cases| cases.parse().unwrap()))
    })]

    /// 4E-7, 6E-2, 6E-4
    #[test]
    fn every_game_ends_and_no_model_stands_where_it_cannot_or_moves_farther_than_it_may(
        armies in prop::array::uniform2(select(&ARMIES[..])),
        bots in prop::array::uniform2(select(&["steady", "bold", "random"][..])),
        (edition, modules) in select(&GAMES[..]),
        seed: u64,
    ) {
        let simulation = Simulation::new(&setup(edition, modules, armies.map(sample), bots)).unwrap();
        let mut inspector = Inspector::default();
        prop_assert!(simulation.run(seed, Unattended::new(seed), &mut inspector).is_some());
        prop_assert!(inspector.moves > 0);
    }
}
