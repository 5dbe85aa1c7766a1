//! A mission of the players' own, whose points they enter (6E-8).

use dice::Seat;

use crate::{
    Parts, Step, Terms,
    battle::{
        Conventions, Scenario, Scoring, WipeOut, field, forces, score,
        turns::{self, Length},
    },
};

#[derive(Debug)]
pub(crate) struct OwnMission;

impl Scenario for OwnMission {
    fn conventions(&self) -> &'static Conventions {
        &Conventions { wipe_out: WipeOut::Loses, scoring: Scoring::Entered, ..Conventions::USUAL }
    }

    fn set_up(&self) -> Vec<Step> {
        vec![field::Step::Terrain.into()]
    }

    fn deployment(&self, _: &Terms) -> Vec<Step> {
        let deploy = forces::Step::Deploy { seats: Seat::BOTH.into(), reserves: true };
        vec![turns::Step::BeginDeployment.into(), deploy.into(), turns::Step::FirstTurn.into()]
    }

    fn length<'a>(&self, terms: &'a Terms, _: &Parts) -> Length<'a> {
        super::length(terms)
    }

    fn reckoning(&self) -> Vec<Step> {
        vec![score::Step::Reckon.into()]
    }
}
