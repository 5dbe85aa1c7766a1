//! How Rules of Engagement sets a game up and scores it.

use army::{Card, Force, Roster};
use dice::Seat;

use super::{
    Engaged, Step,
    markers::{self, MARKERS},
};
use crate::{
    Edition, Finding, Outcome, Parts, Prescription, Report, Section, Terms,
    battle::{
        About, Battle, Conventions, Goal, ListRules, Moment, Players, Scenario, Staging, System,
        Task, WipeOut, field,
        score::{Award, Reason},
        task,
        turns::{self, Length},
    },
    house::engagement::Pattern,
    sixth,
};

#[derive(Debug)]
pub(crate) struct Rules;

impl System for Rules {
    fn about(&self) -> &'static About {
        &About {
            key: "engagement",
            name: "Rules of Engagement",
            blurb: "Four markers, and a different mission for each player.",
            players: Some(Players::Two),
            switches: &["engagement.single_objective"],
            ..About::USUAL
        }
    }

    fn scenario(&self) -> Option<&'static dyn Scenario> {
        Some(&Self)
    }

    fn list_rules(&self) -> Option<&'static dyn ListRules> {
        Some(&Self)
    }

    fn bridge(&self, terms: &Terms) -> Option<String> {
        match terms.edition {
            Edition::Fourth => {
                Some("No Warlord Traits, Mysterious Objectives or secondaries.".into())
            }
            Edition::Sixth => None,
            Edition::Kr => Some(
                "No Warlord Traits, Mysterious Objectives, secondaries or Night Fighting. \
                 Every squad scores."
                    .into(),
            ),
        }
    }
}

/// RE-1: it takes a list that breaks the chart, and tells both players so.
impl ListRules for Rules {
    /// A list is refused only if a wrong guess could hide that it breaks the chart.
    fn check(&self, terms: &Terms, roster: &Roster) -> Report {
        let faults = |roster: &Roster| {
            let faults = self.irregularities(terms, &Vec::from_iter(roster.force(Force::Main)));
            Vec::from_iter(
                faults.into_iter().map(|it| Finding { rule: "RE-1", message: it.to_string() }),
            )
        };
        match faults(roster).is_empty() {
            true => Report::default().hold_to_every_reading(roster, "RE-1", faults),
            false => Report::default(),
        }
    }

    fn irregularities(&self, terms: &Terms, main: &[&Card]) -> Vec<crate::chart::Fault> {
        terms.limits().faults(main)
    }
}

impl Scenario for Rules {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            terrain_rule: Some("RE-2"),
            zones_rule: "RE-4",
            after_zones: "is first to place a marker, to deploy and to play",
            wipe_out: WipeOut::Loses,
            ..Conventions::USUAL
        }
    }

    fn check_table(&self, terms: &Terms) -> Result<(), String> {
        markers::check_table(terms)
    }

    /// RE-2 to RE-8.
    fn set_up(&self) -> Vec<crate::Step> {
        let mut steps =
            vec![field::Step::Terrain.into(), Step::Pattern.into(), field::Step::Zones.into()];
        let placing = MARKERS.map(|_| Step::PlaceMarker).chain(MARKERS.map(Step::Scatter));
        steps.extend(placing.chain([Step::MoveMarkers, Step::Missions]).map(Into::into));
        steps
    }

    /// RE-21.
    fn deployment(&self, terms: &Terms) -> Vec<crate::Step> {
        let steps = [
            Some(Step::Warlords.into()),
            (terms.edition == Edition::Sixth).then(|| sixth::Step::Traits.into()),
            (terms.edition != Edition::Kr).then(|| sixth::Step::Night.into()),
            Some(turns::Step::BeginDeployment.into()),
            Some(Step::Deploy.into()),
            Some(sixth::Step::Seize.into()),
        ];
        steps.into_iter().flatten().collect()
    }

    fn unit_lost(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<crate::Fact> {
        Engaged::new(battle, parts).first_blood(seat.opponent())
    }

    fn start_of_round(&self, terms: &Terms) -> Option<crate::Step> {
        (terms.edition != Edition::Kr).then(|| sixth::Step::Nightfall.into())
    }

    fn end_of_turn(&self, battle: &Battle, seat: Seat) -> Option<crate::Step> {
        sixth::sabotage(battle, seat)
    }

    fn length<'a>(&self, terms: &'a Terms, _: &Parts) -> Length<'a> {
        sixth::length(terms)
    }

    fn reckoning(&self) -> Vec<crate::Step> {
        vec![Step::Reckon.into()]
    }

    fn standing(&self, battle: &Battle, parts: &Parts) -> Vec<Award<Reason>> {
        let engaged = Engaged::new(battle, parts);
        engaged.awards(&engaged.standing())
    }

    fn actions(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<crate::Step> {
        Engaged::new(battle, parts).actions(seat)
    }

    fn brief(&self, battle: &Battle, parts: &Parts) -> Vec<Section> {
        Engaged::new(battle, parts).brief()
    }

    fn has_missions(&self, parts: &Parts) -> bool {
        !parts.engagement.missions.is_empty()
    }

    fn turn_tasks(&self, terms: &Terms, _: &Parts) -> Vec<Task> {
        let mysteries = (terms.edition == Edition::Sixth).then(|| sixth::mysteries_task(terms));
        task::those([Some(task::reserves(terms)), mysteries])
    }

    fn prescriptions(&self, terms: &Terms) -> Vec<Prescription> {
        let missions = terms.house.missions.all().iter().map(|it| (&*it.id, &*it.name));
        let patterns = Pattern::WORDS.iter().map(|it| (it.key, it.name));
        vec![
            Prescription::new("orders", "Both players' mission", None, missions),
            Prescription::new("deployment", "Deployment", None, patterns),
        ]
    }

    fn goals(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<Goal> {
        Engaged::new(battle, parts).goals(seat)
    }

    fn marker_stakes(&self, terms: &Terms) -> [f32; 2] {
        super::goals::marker_stakes(terms)
    }

    fn staging(&self, battle: &Battle, _: &Parts) -> Staging {
        Staging { has_mysteries: battle.terms.edition == Edition::Sixth, ..Staging::default() }
    }

    fn mission(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Option<effects::RuleId> {
        Some(Engaged::new(battle, parts).mission(seat)?.id)
    }

    fn observe(&self, battle: &Battle, parts: &Parts, at: Moment, outcome: Outcome) -> Outcome {
        let engaged = Engaged::new(battle, parts);
        match at {
            Moment::TerrainSet => outcome,
            Moment::MovementEnded(seat) => outcome.and_all(engaged.after_moving(seat)),
            Moment::HandToHandEnded(seat) => outcome.and_all(engaged.demolitions(seat)),
            Moment::TurnEnded => outcome.and_all(engaged.new_holders()),
        }
    }
}
