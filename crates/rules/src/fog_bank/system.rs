//! How the Fog Bank sets a game up and scores it.

use board::Inches;
use dice::Seat;

use super::{EarlyMove, Step};
use crate::{
    Parts, Section, Terms,
    battle::{
        About, Battle, Conventions, Goal, Players, Scenario, System, WipeOut, field,
        turns::{self, Length},
    },
};

/// The longest scatter. On a table narrower than this, most drops would end at an edge.
const SHORTEST_SIDE: Inches = Inches::whole(12);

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
        match terms.table.short_side() < SHORTEST_SIDE {
            true => {
                Err(format!("the Fog Bank needs {SHORTEST_SIDE} each way, its longest scatter"))
            }
            false => Ok(()),
        }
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
        let facing = parts.fog_bank.facing_action(battle, seat);
        let dispute = (!battle.turns.order.is_empty()).then_some(Step::Dispute(seat));
        facing.into_iter().chain(dispute).map(Into::into).collect()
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
