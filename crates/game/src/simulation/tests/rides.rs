//! 41kR's transports, rams and low walls on the board.

use board::{Point, TerrainKind};
use rules::{
    Fact, Step,
    kr::{self, Pace, Phase, UnitAct},
};
use serde_json::{Value, json};

use super::{Simulation, bench::*, sample};
use crate::{
    Setup,
    simulation::{Onlooker, Unattended},
    state::State,
};

/// The Foundry Guard, with a transport that can ram on its first squad's card, in place of its walker.
pub(super) fn mechanised() -> Value {
    let mut roster = sample("harrowgate");
    let cards = roster["cards"].as_array_mut().unwrap();
    cards.retain(|card| card["units"][0].get("locations").is_none());
    let wagon = json!({
        "name": "Wagon", "role": "transport", "speeds": "8/16/24",
        "models": [{ "name": "Wagon", "stats": "BS3" }],
        "locations": [{ "name": "Hull", "roll": "1-6", "front": 14, "side": 12 }],
        "gear": ["Capacity: 12", "Fire Points: 4"],
        "rules": [{ "name": "Ram", "text": "S7, Damage D12, save -5" }],
    });
    cards[1]["units"].as_array_mut().unwrap().push(wagon);
    roster
}

/// Who has boarded, got out, fired from inside, rammed, and been near an explosion.
#[derive(Default)]
struct Uses([usize; 5]);

impl Onlooker for Uses {
    fn fact(&mut self, state: &State, _: &Step, fact: &Fact) {
        let kind = match *fact {
            Fact::Kr(kr::Fact::Carried(_, Some(_))) => 0,
            Fact::Kr(kr::Fact::Carried(_, None)) => 1,
            Fact::Kr(kr::Fact::Scored { unit, .. })
                if state.skirmish().kr.units.transport_of(unit).is_some() =>
            {
                2
            }
            Fact::Kr(kr::Fact::Rammed { reached: true, .. }) => 3,
            Fact::Kr(kr::Fact::Blasted { .. }) => 4,
            _ => return,
        };
        self.0[kind] += 1;
    }
}

/// 2E-9, 2E-10
#[test]
fn bots_ride_fire_from_inside_get_out_and_ram() {
    let players = [("Ann", mechanised()), ("Bo", sample("fenwick"))]
        .map(|(name, roster)| json!({ "name": name, "roster": roster, "bot": "bold" }));
    let setup: Setup =
        serde_json::from_value(json!({ "edition": "41kr", "screen": true, "players": players }))
            .unwrap();
    let (simulation, mut uses) = (Simulation::new(&setup).unwrap(), Uses::default());
    for seed in 0..40 {
        simulation.run(seed, Unattended::new(seed), &mut uses).unwrap();
    }
    assert!(uses.0[0] == 40 && uses.0.iter().all(|it| *it > 0), "{:?}", uses.0);
}

/// KR-3, KR-4
#[test]
fn leaping_the_wall_of_a_ruin_takes_an_inch_off_a_move() {
    // M4 runs 4" over difficult ground.
    for (from, goes) in [(19, 3.0), (21, 4.0)] {
        let mut bench =
            Bench::new(Phase::Movement, [block(TerrainKind::SightAndCover, (20, 20), (40, 40))]);
        bench.stand(VETERANS, &[(30, from)]);
        let goal = json!(Point::whole(30, from + 8));
        bench.play(does(VETERANS, UnitAct::Move(Pace::Run, None)), [("move", goal)], &[]);
        assert!(
            (bench.spots(VETERANS)[0].1 - f64::from(from) - goes).abs() < 0.1,
            "{:?}",
            bench.spots(VETERANS)
        );
    }
}
