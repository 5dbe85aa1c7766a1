//! What a game asks of the scenario that sets it up and scores it.

use std::fmt::Debug;

use board::Inches;
use dice::Seat;

use super::{
    Battle, Bounty, Goal, Task, Terms,
    score::{Award, Reason},
    task,
    turns::Length,
};
use crate::{Outcome, Parts, Prescribed, Prescription, Section, Step};

/// A way to set a game up and to score it. It may use any part's steps.
pub trait Scenario: Debug + Sync {
    fn conventions(&self) -> &'static Conventions {
        &Conventions::USUAL
    }

    /// Why the table is too small for it, if it is.
    fn check_table(&self, _: &Terms) -> Result<(), String> {
        Ok(())
    }

    /// Its steps up to deployment.
    fn set_up(&self) -> Vec<Step>;

    /// Its steps from there to the first turn. They must settle the order of turns.
    fn deployment(&self, terms: &Terms) -> Vec<Step>;

    /// What it tells those who deploy, a sentence each.
    fn deployment_advice(&self, _: &Battle, _: &Parts) -> Vec<String> {
        Vec::new()
    }

    /// What follows when a seat is seen to have lost a whole unit.
    fn unit_lost(&self, _: &Battle, _: &Parts, _: Seat) -> Vec<crate::Fact> {
        Vec::new()
    }

    fn start_of_round(&self, _: &Terms) -> Option<Step> {
        None
    }

    fn end_of_turn(&self, _: &Battle, _: Seat) -> Option<Step> {
        None
    }

    fn length<'a>(&self, terms: &'a Terms, parts: &Parts) -> Length<'a>;

    /// Its steps after the last turn. They must end the game.
    fn reckoning(&self) -> Vec<Step>;

    /// What it would score if the game ended on what is known now.
    fn standing(&self, _: &Battle, _: &Parts) -> Vec<Award<Reason>> {
        Vec::new()
    }

    /// What it lets a seat do at any time, with miniatures.
    fn actions(&self, _: &Battle, _: &Parts, _: Seat) -> Vec<Step> {
        Vec::new()
    }

    fn brief(&self, _: &Battle, _: &Parts) -> Vec<Section> {
        Vec::new()
    }

    /// Whether its missions are known yet, if it rolls for any.
    fn has_missions(&self, _: &Parts) -> bool {
        true
    }

    /// What a checklist says of each player's turn.
    fn turn_tasks(&self, terms: &Terms, _: &Parts) -> Vec<Task> {
        Vec::from_iter(self.conventions().reserves.then(|| task::reserves(terms)))
    }

    /// How near the centre of the table its objectives go, if that is the limit on them.
    fn objectives_within(&self, _: &Terms) -> Option<Inches> {
        None
    }

    /// What can be settled before the game, for every table of a tournament.
    fn prescriptions(&self, _: &Terms) -> Vec<Prescription> {
        Vec::new()
    }

    /// Adds whatever must be settled too, for the scores of different tables to be compared.
    fn on_one_scale(&self, prescribed: Prescribed) -> Prescribed {
        prescribed
    }

    /// What a seat is playing for, on screen.
    fn goals(&self, battle: &Battle, _: &Parts, _: Seat) -> Vec<Goal> {
        let step = battle.terms.house.kr.points_per_vp.get();
        vec![Goal::Casualties(Bounty::ByCost(step.into()))]
    }

    /// Whether a seat would win if the game ended now, where casualties alone decide that.
    fn is_ahead(&self, _: &Battle, _: &Parts, _: Seat) -> Option<bool> {
        None
    }

    /// The VP that a marker may bring its placer, and his opponent, over the missions that could come up.
    fn marker_stakes(&self, _: &Terms) -> [f32; 2] {
        [1.0; 2]
    }

    /// What it asks of the board in 4th and 6th edition.
    fn staging(&self, _: &Battle, _: &Parts) -> Staging {
        Staging::default()
    }

    /// Its missions' ids and names, if both players always have the same one.
    fn shared_missions(&self) -> Vec<(effects::RuleId, &'static str)> {
        Vec::new()
    }

    /// The id of a seat's mission, for a playtest's report.
    fn mission(&self, _: &Battle, _: &Parts, _: Seat) -> Option<effects::RuleId> {
        None
    }

    /// On screen, adds to the outcome of a moment what players with miniatures would see to.
    fn observe(&self, _: &Battle, _: &Parts, _: Moment, outcome: Outcome) -> Outcome {
        outcome
    }
}

/// How a scenario varies the steps that all scenarios share.
#[derive(Clone, Copy, Debug)]
pub struct Conventions {
    pub needs_lists: bool,
    pub terrain_rule: Option<&'static str>,
    pub zones_rule: &'static str,
    /// Completes "The winner of a roll-off picks one, and …".
    pub after_zones: &'static str,
    /// What it calls a marker.
    pub marker: &'static str,
    pub placing_rule: &'static str,
    pub scatter_rule: &'static str,
    pub length_rule: &'static str,
    pub reserves: bool,
    /// Whether a unit flees towards the nearest edge, as against its own.
    pub flee_to_nearest_edge: bool,
    pub wipe_out: WipeOut,
    pub scoring: Scoring,
}

impl Conventions {
    pub const USUAL: Self = Self {
        needs_lists: false,
        terrain_rule: None,
        zones_rule: "4E-4",
        after_zones: "the opponent takes the opposite",
        marker: "Marker",
        placing_rule: "RE-5",
        scatter_rule: "RE-6",
        length_rule: "RE-23",
        reserves: true,
        flee_to_nearest_edge: false,
        wipe_out: WipeOut::Ignored,
        scoring: Scoring::Missions,
    };
}

/// How a scenario varies a battle on screen in 4th and 6th edition.
#[derive(Clone, Debug, Default)]
pub struct Staging {
    /// If the players take turns to set their units down, who starts (4E-4).
    pub alternating: Option<Seat>,
    /// How far a unit must be set down from the enemy.
    pub gap: Inches,
    /// Whether nobody may infiltrate (4E-3).
    pub is_plain: bool,
    /// Whether it has Escalation and Concealment (4E-5).
    pub is_omega: bool,
    /// Whether its markers are Mysterious Objectives.
    pub has_mysteries: bool,
    /// A slot that scores as Troops do, vehicles and all (6E-8).
    pub favoured: Option<army::Category>,
    /// A unit that carries something, and so moves 6" at most, and neither runs nor rides.
    pub bearer: Option<field::UnitId>,
}

/// What follows when a player has no models on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WipeOut {
    Ignored,
    /// They lose, if it is so at the end of a game turn (RE-24, 6E-8).
    Loses,
    /// They take no more turns (FB-13).
    Skipped,
}

/// Where victory points come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    Missions,
    /// Casualties alone, so the running score is the result if the game ends there.
    Casualties,
    /// The players agree a mission of their own, and enter its points.
    Entered,
}

/// A point in a battle on screen at which a scenario looks at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    TerrainSet,
    MovementEnded(Seat),
    HandToHandEnded(Seat),
    TurnEnded,
}
