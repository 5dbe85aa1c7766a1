//! What must hold at every step of any battle, measured here without the board's own geometry.

use board::{Point, Shape};
use proptest::prelude::*;
use rules::{
    Fact, Step,
    kr::{self, Act, Travel, UnitAct, UnitId, reach, screen},
};

use super::setup;
use crate::{
    simulation::{Onlooker, Unattended, act, tests::Simulation},
    state::State,
};

const ARMIES: [&str; 5] = ["comet", "fenwick", "harrowgate", "undergrowth", "mechanised"];

/// Spots are kept to a hundredth of an inch.
pub(super) const ROUNDING: f64 = 0.015;

pub(super) fn apart(a: Point, b: Point) -> f64 {
    (a.x.as_f64() - b.x.as_f64()).hypot(a.y.as_f64() - b.y.as_f64())
}

/// How far a spot is outside a shape.
fn outside(shape: Shape, at: Point) -> f64 {
    match shape {
        Shape::Circle(disc) => apart(disc.centre, at) - disc.radius.as_f64(),
        Shape::Rectangle(rect) => apart(
            Point::new(
                at.x.clamp(rect.min().x, rect.max().x),
                at.y.clamp(rect.min().y, rect.max().y),
            ),
            at,
        ),
    }
}

/// Asserts that every base is on the table, out of impassable terrain and off every other.
pub(super) fn check_bases(state: &State, bases: &[board::Disc]) {
    let (table, terrain) = (state.battle.terms.table, &state.battle.field.terrain);
    for (nth, base) in bases.iter().enumerate() {
        let (at, radius) = (base.centre, base.radius.as_f64() - ROUNDING);
        let margins = [at.x, at.y, table.width() - at.x, table.depth() - at.y];
        assert!(margins.iter().all(|margin| margin.as_f64() >= radius), "{at:?} is off the table");
        let mut walls = terrain.iter().filter(|piece| piece.impassable);
        assert!(
            walls.all(|wall| outside(wall.shape, at) >= radius),
            "{at:?} is in impassable terrain"
        );
        let clear = |other: &board::Disc| apart(other.centre, at) >= radius + other.radius.as_f64();
        assert!(bases[..nth].iter().all(clear), "{at:?} is on another model");
    }
}

#[derive(Default)]
struct Inspector {
    /// The inches that this step allows whoever it moves.
    allowed: Option<u8>,
    /// Where each unit began its latest move.
    starts: std::collections::BTreeMap<UnitId, Vec<field::Spot>>,
    moved: bool,
    moves: usize,
}

impl Inspector {
    fn check_move(&mut self, state: &State, step: &Step, unit: UnitId, spots: &[field::Spot]) {
        let allowed = match (step, act(step)) {
            (_, Some(Act::Unit(_, UnitAct::Descend)))
            | (Step::Screen(screen::Step::Infiltrate(_)), _) => return,
            (Step::Screen(screen::Step::CloseIn(_)), _) => {
                let unit = state.skirmish().kr.unit(unit).unwrap();
                unit.living().map(|model| unit.stats(model).m).max().unwrap_or(0).into()
            }
            // Overwatch has interrupted a move, which is measured from where it began.
            (Step::Screen(screen::Step::Pass(_, _, march)), _) => march.allowance.as_f64(),
            _ => self.allowed.unwrap_or(0).into(),
        };
        if !matches!(step, Step::Screen(screen::Step::Pass(..))) {
            self.starts.insert(unit, state.screen().ground.stand(unit).spots.clone());
        }
        for was in &self.starts[&unit] {
            let went =
                spots.iter().find(|spot| spot.0 == was.0).map_or(0.0, |now| apart(was.1, now.1));
            assert!(
                went <= allowed + ROUNDING,
                "{step:?} moved a model {went}, with {allowed} allowed"
            );
            self.moves += usize::from(went > 0.0);
        }
    }

    fn check_shot(state: &State, shooter: UnitId, arm: usize, models: &[usize], target: UnitId) {
        let (ground, units) = (state.screen().ground, state.skirmish().kr);
        let own = ground.stand(units.units.transport_of(shooter).unwrap_or(shooter));
        // A character who has joined the target is one of its models.
        let company = state.skirmish().company(units.unit(target).unwrap());
        let theirs = Vec::from_iter(company.flat_map(|unit| ground.stand(unit.id).bases()));
        let range = f64::from(reach(&units.unit(shooter).unwrap().sheet.weapons[arm]));
        // A Reaction may have moved the target since the range was measured.
        for spot in own.spots.iter().filter(|spot| {
            models.contains(&spot.0) && units.unit(target).unwrap().reaction.is_none()
        }) {
            let gaps = theirs.iter().map(|base| apart(spot.1, base.centre) - base.radius.as_f64());
            let gap = gaps.fold(f64::MAX, f64::min) - own.radius.as_f64();
            assert!(gap <= range + ROUNDING, "a weapon of range {range} fired {gap}");
        }
    }
}

impl Onlooker for Inspector {
    fn fact(&mut self, state: &State, step: &Step, fact: &Fact) {
        match fact {
            Fact::Kr(kr::Fact::Moved { allowed, .. }) => self.allowed = Some(*allowed),
            Fact::Kr(kr::Fact::Shifted(_, travel)) => {
                self.allowed = match *travel {
                    Travel::Flee(inches)
                    | Travel::StayBack(inches)
                    | Travel::Disperse(inches)
                    | Travel::Scramble(_, inches)
                    | Travel::FollowUp(inches)
                    | Travel::PushedBack(inches) => Some(inches),
                    _ => None,
                };
            }
            Fact::Screen(screen::Fact::Stood { unit, spots, .. }) => {
                self.moved = true;
                self.check_move(state, step, *unit, spots);
            }
            Fact::Kr(kr::Fact::Fired { unit, arm, models }) => {
                if let Some(Act::Unit(_, UnitAct::Fire(volley))) = act(step) {
                    Self::check_shot(state, *unit, *arm, models, volley.target);
                }
            }
            _ => {}
        }
    }

    fn step(&mut self, state: &State, _: &mut Unattended, applied: bool) {
        self.allowed = None;
        if !applied || !std::mem::take(&mut self.moved) {
            return;
        }
        let stands = state.screen().ground.stands();
        check_bases(state, &Vec::from_iter(stands.flat_map(|(_, stand)| stand.bases())));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ProptestConfig::with_cases(std::env::var("SANDTABLE_SEEDS").map_or(30, |cases| cases.parse().unwrap())) })]

    /// KR-4, KR-12
    #[test]
    fn no_model_stands_where_it_cannot_or_moves_or_shoots_farther_than_it_may(
        armies in prop::array::uniform2(prop::sample::select(&ARMIES[..])),
        bots in prop::array::uniform2(prop::sample::select(&["steady", "bold", "random"][..])),
        scenario in prop::sample::select(vec![vec![], vec!["engagement"], vec!["fog-bank"]]),
        seed: u64,
    ) {
        let simulation = Simulation::new(&setup(armies, bots.map(Some), &scenario)).unwrap();
        let mut inspector = Inspector::default();
        let end = simulation.run(seed, Unattended::new(seed), &mut inspector).unwrap();
        prop_assert!(inspector.moves > 0 || end.battle.turns.round < 4);
    }
}

#[test]
fn a_replay_is_the_game_that_was_played() {
    let simulation =
        Simulation::new(&setup(["comet", "fenwick"], [Some("steady"), Some("bold")], &[])).unwrap();
    for seed in [4, 5] {
        let (summary, chronicle) = (
            simulation.play_unless(seed, || false).unwrap().unwrap(),
            simulation.replay(seed).unwrap(),
        );
        let last = chronicle.frames.last().unwrap();
        let vp_of = |name| {
            last.standings[chronicle.players.iter().position(|it| it.name == name).unwrap()]
                .vp
                .as_f64()
        };
        assert_eq!(["Ann", "Bo"].map(vp_of), summary.armies.each_ref().map(|army| army.vp));
        let standing: usize = chronicle
            .map_at(usize::MAX)
            .unwrap()
            .squads
            .iter()
            .map(|squad| squad.models.len())
            .sum();
        let lost: u32 =
            summary.armies.iter().flat_map(|army| &army.units).map(|unit| unit.models_lost).sum();
        // The two lists have 29 and 31 models.
        assert_eq!(standing + lost as usize, 60);
    }
}
