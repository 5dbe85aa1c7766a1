//! How the standard missions set a game up and score it.

use board::{Area, Inches};
use dice::Seat;
use effects::RuleId;

use super::Step;
use crate::{
    Parts, Prescribed, Prescription, Section, Terms,
    battle::{
        Battle, Conventions, Goal, Scenario, Staging, Task, field,
        score::{Award, Reason},
        turns::{self, Length},
    },
    house::fourth::{Level, Mission},
};

/// The level of a tournament's round, unless its organiser names another.
const USUAL_LEVEL: Level = Level::Gamma;

#[derive(Debug)]
pub(crate) struct StandardMissions;

impl Scenario for StandardMissions {
    fn conventions(&self) -> &'static Conventions {
        &Conventions { terrain_rule: Some("4E-1"), length_rule: "4E-4", ..Conventions::USUAL }
    }

    /// Whether every mission has room for its zones, and for some ground between them.
    fn check_table(&self, terms: &Terms) -> Result<(), String> {
        Mission::ALL.into_iter().try_for_each(|mission| {
            let room =
                mission.deployment(&terms.house).check_room(&Area::new(terms.table, Inches::ZERO));
            room.map_err(|why| format!("in {} {why}", mission.name()))
        })
    }

    /// The mission, the level and the terrain: the start of MR-10's sequence.
    fn set_up(&self) -> Vec<crate::Step> {
        vec![
            Step::Mission.into(),
            Step::Level.into(),
            field::Step::Terrain.into(),
            Step::Loot.into(),
        ]
    }

    fn deployment(&self, _: &Terms) -> Vec<crate::Step> {
        vec![
            turns::Step::BeginDeployment.into(),
            field::Step::Zones.into(),
            Step::Deploy.into(),
            Step::DuskAndDawn.into(),
            turns::Step::FirstTurn.into(),
        ]
    }

    fn deployment_advice(&self, battle: &Battle, parts: &Parts) -> Vec<String> {
        parts.fourth.deployment_advice(battle)
    }

    fn length<'a>(&self, terms: &'a Terms, parts: &Parts) -> Length<'a> {
        parts.fourth.length(terms)
    }

    fn reckoning(&self) -> Vec<crate::Step> {
        vec![Step::Casualties.into(), Step::Reckon.into()]
    }

    fn standing(&self, battle: &Battle, parts: &Parts) -> Vec<Award<Reason>> {
        parts.fourth.standing(battle)
    }

    fn brief(&self, battle: &Battle, parts: &Parts) -> Vec<Section> {
        Vec::from_iter(parts.fourth.brief(battle))
    }

    fn has_missions(&self, parts: &Parts) -> bool {
        parts.fourth.mission.is_some()
    }

    fn turn_tasks(&self, terms: &Terms, parts: &Parts) -> Vec<Task> {
        parts.fourth.turn_tasks(terms)
    }

    fn goals(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<Goal> {
        parts.fourth.goals(battle, seat)
    }

    fn is_ahead(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Option<bool> {
        parts.fourth.is_ahead(battle, parts, seat)
    }

    fn staging(&self, battle: &Battle, parts: &Parts) -> Staging {
        parts.fourth.staging(battle)
    }

    fn shared_missions(&self) -> Vec<(RuleId, &'static str)> {
        Mission::ALL.iter().filter_map(|it| Some((it.key().parse().ok()?, it.name()))).collect()
    }

    fn mission(&self, _: &Battle, parts: &Parts, _: Seat) -> Option<RuleId> {
        parts.fourth.mission?.key().parse().ok()
    }

    fn prescriptions(&self, _: &Terms) -> Vec<Prescription> {
        let missions = Mission::WORDS.iter().map(|it| (it.key, it.name));
        let levels = Level::WORDS.iter().map(|it| (it.key, it.name));
        vec![
            Prescription::new("mission", "Mission", None, missions),
            Prescription::new("level", "Level", Some(USUAL_LEVEL.name()), levels),
        ]
    }

    /// Alpha level scores table quarters and the like, and the others hundreds of VP (4E-4, 4E-6).
    /// Tables that chose for themselves could not be ranked against each other.
    fn on_one_scale(&self, prescribed: Prescribed) -> Prescribed {
        Prescribed { level: prescribed.level.or(Some(USUAL_LEVEL)), ..prescribed }
    }
}
