//! How the Fog Bank sets a game up and scores it.

use board::Inches;
use dice::Seat;

use super::{EarlyMove, Step, objectives};
use crate::{
    Parts, Section, Terms,
    battle::{
        About, Battle, Conventions, Goal, Players, Scenario, System, WipeOut, field,
        turns::{self, Length},
    },
};

#[derive(Debug)]
pub(crate) struct Rules;

impl System for Rules {
    fn about(&self) -> &'static About {
        &About {
            key: "fog-bank",
            name: "Fog Bank",
            article: "the ",
            blurb: "Two to eight patrols, scattered among each other.",
            players: Some(Players::TwoToEight),
            switches: &["fog_bank.random_turn_order"],
            ..About::USUAL
        }
    }

    fn scenario(&self) -> Option<&'static dyn Scenario> {
        Some(&Self)
    }
}

impl Scenario for Rules {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            terrain_rule: Some("FB-1"),
            marker: "Objective",
            placing_rule: "FB-2",
            scatter_rule: "FB-2",
            length_rule: "FB-12",
            reserves: false,
            flee_to_nearest_edge: true,
            wipe_out: WipeOut::Skipped,
            ..Conventions::USUAL
        }
    }

    fn check_table(&self, terms: &Terms) -> Result<(), String> {
        objectives::check_table(terms)
    }

    /// FB-1 and FB-2.
    fn set_up(&self) -> Vec<crate::Step> {
        vec![field::Step::Terrain.into(), Step::Objectives.into()]
    }

    /// FB-3 to FB-10.
    fn deployment(&self, _: &Terms) -> Vec<crate::Step> {
        let early_moves = Step::EarlyMoves(EarlyMove::Infiltrate, Vec::new());
        vec![turns::Step::BeginDeployment.into(), Step::DropOrder.into(), early_moves.into()]
    }

    fn start_of_round(&self, _: &Terms) -> Option<crate::Step> {
        Some(Step::TurnOrder.into())
    }

    fn length<'a>(&self, terms: &'a Terms, _: &Parts) -> Length<'a> {
        super::length(terms)
    }

    fn reckoning(&self) -> Vec<crate::Step> {
        vec![Step::Reckon.into()]
    }

    fn actions(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<crate::Step> {
        parts.fog_bank.actions(battle, seat).map(Into::into).collect()
    }

    fn brief(&self, battle: &Battle, parts: &Parts) -> Vec<Section> {
        vec![parts.fog_bank.brief(battle)]
    }

    fn objectives_within(&self, terms: &Terms) -> Option<Inches> {
        Some(terms.house.fog_bank.objective_radius.inches())
    }

    fn goals(&self, battle: &Battle, _: &Parts, _: Seat) -> Vec<Goal> {
        Goal::hold_each_marker(battle, battle.terms.house.fog_bank.objective_vp.get())
    }
}
