//! What no player would do, a bot does not either.

use board::{Inches, Point, Rect, Shape, Terrain, TerrainKind};
use dice::Seat;
use rules::{
    Bot, Fact, Stance, Step,
    combat::{
        self, TurnPhase,
        screen::{self, Deed},
    },
};

use super::{sample, setup, stage::Stage};
use crate::{
    simulation::{Onlooker, Unattended, tests::Simulation},
    state::State,
};

/// How far each unit went, each time that it moved or ran.
#[derive(Default)]
struct Moves(Vec<Inches>);

impl Onlooker for Moves {
    fn fact(&mut self, _: &State, _: &Step, fact: &Fact) {
        if let Fact::Combat(combat::Fact::Screen(screen::Fact::Did(_, deed))) = fact
            && let Deed::Moved(inches) | Deed::Ran(inches) = deed
        {
            self.0.push(*inches);
        }
    }
}

/// A poor roll for terrain or for a run may still leave a unit with less than an inch.
#[test]
fn a_unit_whose_way_is_blocked_seldom_spoils_its_aim_with_a_shuffle() {
    let armies = ["redoubt", "convoy"].map(sample);
    let simulation = Simulation::new(&setup("4th", &[], armies, ["steady"; 2])).unwrap();
    let mut moves = Moves::default();
    for seed in 1..=12 {
        simulation.run(seed, Unattended::new(seed), &mut moves).unwrap();
    }
    let shuffles = moves.0.iter().filter(|it| **it < Inches::whole(1)).count();
    assert!(shuffles * 40 < moves.0.len(), "{shuffles} of {}", moves.0.len());
}

/// Strength 4 can't glance armour 14.
#[test]
fn nobody_charges_what_he_cannot_hurt_though_it_is_on_his_way() {
    let brawler = ("Brawler", "models = ['Brawler']");
    let mut stage = Stage::new("4th", [&[brawler], &[("Fort", "models = ['Fort']")]]);
    stage.stand("Brawler", [(30, 18)]).stand("Fort", [(30, 24)]);
    stage.lead(Bot::Steady, "Brawler", Stance::MakingFor(Point::whole(30, 40)));
    let assault = vec![screen::Step::Activate(Seat::FIRST, TurnPhase::Assault)];
    assert!(stage.after(assault, 3).all(|it| it.models("Brawler") == [Point::whole(30, 18)]));
}

/// One rifle has two shots at the near squad, past the end of a wall. All five have one at the far squad.
#[test]
fn the_deep_bot_counts_who_can_see_a_target_before_it_fires() {
    let rifles = ("Rifles", "models = ['5x Trooper']\nweapons = ['5x Rifle']");
    let marks = ["Near", "Far"].map(|name| (name, "models = ['5x Trooper']"));
    let mut stage = Stage::new("6th", [&[rifles], &marks]);
    let shape = Shape::Rectangle(Rect::new(Point::whole(31, 26), Point::whole(45, 28)));
    stage
        .terrain([Terrain {
            name: "Wall".into(),
            shape,
            kind: TerrainKind::Sight,
            impassable: true,
        }])
        .stand("Rifles", (0..5).map(|nth| (30 + nth * 2, 24)))
        .stand("Near", (0..5).map(|nth| (30, 30 + nth * 2)))
        .stand("Far", (0..5).map(|nth| (30 + nth * 2, 4)))
        .lead(Bot::Deep, "Rifles", Stance::Holding);
    let shooting = vec![screen::Step::Activate(Seat::FIRST, TurnPhase::Shooting)];
    let after = Vec::from_iter(stage.after(shooting, 20));
    assert!(after.iter().all(|it| it.models("Near").len() == 5));
    assert!(after.iter().any(|it| it.models("Far").len() < 5));
}
