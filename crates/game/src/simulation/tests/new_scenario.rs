//! A scenario that only this file knows of, made of other scenarios' steps.

use dice::Seat;
use engine::{Referee, harness};
use rules::{
    Edition, Parts, Section, Stage, Step, Terms,
    battle::{
        Battle, Conventions, Goal, Scenario, field, forces,
        turns::{self, Length},
    },
    engagement, fog_bank,
};

use super::setup;
use crate::{
    Checklist, PlayerSetup, Setup,
    simulation::{Position, Unattended, tests::Simulation},
    state::State,
};

const TURNS: u8 = 3;

/// Armies deploy in Rules of Engagement's zones, and race for the Fog Bank's objectives.
#[derive(Debug)]
struct SupplyDrop;

impl Scenario for SupplyDrop {
    fn conventions(&self) -> &'static Conventions {
        &Conventions { marker: "Crate", ..Conventions::USUAL }
    }

    fn set_up(&self) -> Vec<Step> {
        vec![
            field::Step::Terrain.into(),
            engagement::Step::Pattern.into(),
            field::Step::Zones.into(),
            fog_bank::Step::Objectives.into(),
        ]
    }

    fn deployment(&self, _: &Terms) -> Vec<Step> {
        let deploy = forces::Step::Deploy { seats: Seat::BOTH.into(), reserves: true };
        vec![turns::Step::BeginDeployment.into(), deploy.into(), turns::Step::FirstTurn.into()]
    }

    fn length<'a>(&self, _: &'a Terms, _: &Parts) -> Length<'a> {
        Length { turns: TURNS, goes_on: &[] }
    }

    fn reckoning(&self) -> Vec<Step> {
        vec![fog_bank::Step::Reckon.into()]
    }

    fn brief(&self, _: &Battle, _: &Parts) -> Vec<Section> {
        vec![Section::new("Supply Drop", "FB-12").item("Aim", "Hold the crates at the end.")]
    }

    fn goals(&self, battle: &Battle, _: &Parts, _: Seat) -> Vec<Goal> {
        Goal::hold_each_marker(battle, battle.terms.house.fog_bank.objective_vp.get())
    }
}

fn supply_drop(setup: &Setup) -> State {
    let founding = setup.check().unwrap();
    State::new(Terms { scenario: &SupplyDrop, ..founding.terms() }, founding.armies(), ::bots::new)
}

fn with_miniatures(edition: Edition) -> State {
    let player = |name: &str| PlayerSetup { name: name.into(), ..PlayerSetup::default() };
    supply_drop(&Setup::new(edition, vec![player("Ann"), player("Bo")]))
}

/// Plays games at random until one ends by counting the crates, as against by a concession.
fn assert_plays_to_its_reckoning(start: &State) {
    let play = |seed| harness::play(start.clone(), Stage::Opening.into(), seed, &[]).unwrap();
    let is_reckoned = |game: &Referee<State>| {
        let verdict = game.state().battle.score.verdict.as_ref().unwrap();
        verdict.rule.as_deref() == Some("FB-12")
    };
    let game = (0..20).map(play).find(is_reckoned).unwrap();
    assert!((1..=TURNS).contains(&game.state().battle.turns.round));
    assert_eq!(game.state().briefing()[0].title, "Supply Drop");
    for told in ["The deployment is", "places crate 2"] {
        assert!(game.journal().log(None).any(|line| line.text.contains(told)), "{told}");
    }
}

#[test]
fn it_plays_at_the_table_in_every_edition() {
    for edition in Edition::ALL {
        assert_plays_to_its_reckoning(&with_miniatures(edition));
    }
}

#[test]
fn it_plays_on_screen_against_a_bot() {
    let setup = setup(["fenwick", "harrowgate"], [None, Some("steady")], &[]);
    assert_plays_to_its_reckoning(&supply_drop(&setup));
}

#[test]
fn bots_play_for_its_objectives_in_a_simulation() {
    let seated = |armies| Position::mustered(supply_drop(&setup(armies, [Some("steady"); 2], &[])));
    let simulation =
        Simulation { seatings: [["fenwick", "harrowgate"], ["harrowgate", "fenwick"]].map(seated) };
    let mut awards = Vec::new();
    for seed in 0..8 {
        let end = simulation.run(seed, Unattended::new(seed), &mut ()).unwrap();
        assert_eq!(end.battle.turns.round, TURNS);
        awards.extend(end.awards());
    }
    assert!(!awards.is_empty());
    assert!(awards.iter().all(|award| award.rule.as_deref() == Some("FB-12")), "{awards:?}");
}

#[test]
fn its_checklist_follows_from_its_steps() {
    let state = with_miniatures(Edition::Sixth);
    let checklist = Checklist::new(&state);
    let names = checklist
        .stages
        .each_ref()
        .map(|(_, tasks)| Vec::from_iter(tasks.iter().map(|it| it.name)));
    assert_eq!(
        names.map(|names| names.join(", ")),
        [
            "Terrain, Zones, Objectives",
            "Deploy, First turn",
            "Reserves, Length",
            "Objectives, Result"
        ]
    );
}
