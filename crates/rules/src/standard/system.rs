//! How the standard missions set a game up and score it.

use board::Inches;
use dice::Seat;
use effects::RuleId;

use super::{Fact, Step, ZONE_GAP, scoring::MARKER_VP};
use crate::{
    Edition, Outcome, Parts, Section, Terms,
    battle::{
        About, Battle, Bounty, Conventions, Goal, Moment, Players, Scenario, Staging, System, Task,
        WipeOut, field,
        score::{Award, Reason},
        task::{self, task},
        turns::{self, Length},
    },
    house::sixth::Mission,
    sixth,
};

#[derive(Debug)]
pub(crate) struct Rules;

impl System for Rules {
    fn about(&self) -> &'static About {
        &About {
            key: "standard-missions",
            name: "Standard Missions",
            article: "the ",
            blurb: "6th edition's own six missions, on its three maps.",
            players: Some(Players::Two),
            ..About::USUAL
        }
    }

    fn scenario(&self) -> Option<&'static dyn Scenario> {
        Some(&Self)
    }

    fn refusal(&self, edition: Edition) -> Option<&'static str> {
        (edition != Edition::Sixth).then_some("The Standard Missions are 6th edition's. The other editions play their own unless you add a scenario.")
    }
}

impl Scenario for Rules {
    fn conventions(&self) -> &'static Conventions {
        &Conventions {
            zones_rule: "6E-11",
            placing_rule: "6E-11",
            wipe_out: WipeOut::Loses,
            ..Conventions::USUAL
        }
    }

    fn check_table(&self, terms: &Terms) -> Result<(), String> {
        let least = ZONE_GAP * 2 + Inches::whole(12);
        if terms.table.short_side() < least {
            Err(format!("the Standard Missions need {least} each way"))
        } else {
            Ok(())
        }
    }

    fn set_up(&self) -> Vec<crate::Step> {
        vec![
            Step::Mission.into(),
            field::Step::Zones.into(),
            field::Step::Terrain.into(),
            Step::Markers.into(),
        ]
    }

    fn deployment(&self, _: &Terms) -> Vec<crate::Step> {
        let before =
            [sixth::Step::Warlords(Seat::BOTH.into()), sixth::Step::Traits, sixth::Step::Night]
                .map(Into::into);
        let deploying = [
            turns::Step::BeginDeployment.into(),
            Step::Deploy.into(),
            Step::Reveal.into(),
            sixth::Step::Seize.into(),
        ];
        before.into_iter().chain(deploying).collect()
    }

    fn unit_lost(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<crate::Fact> {
        let is_first = battle.turns.is_fighting() && parts.standard.first_blood.is_none();
        Vec::from_iter(is_first.then(|| Fact::FirstBlood(seat.opponent()).into()))
    }

    fn start_of_round(&self, _: &Terms) -> Option<crate::Step> {
        Some(sixth::Step::Nightfall.into())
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
        parts.standard.standing(battle, parts)
    }

    fn actions(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<crate::Step> {
        let may_identify = battle.turns.is_fighting() && self.staging(battle, parts).has_mysteries;
        Vec::from_iter(
            parts.sixth.identify_action(battle, seat).filter(|_| may_identify).map(Into::into),
        )
    }

    fn brief(&self, battle: &Battle, parts: &Parts) -> Vec<Section> {
        let marker = |it: &field::Marker| {
            let place = it
                .at()
                .map(|at| format!(", {}", battle.terms.table.locate(at)))
                .unwrap_or_default();
            let mystery = parts
                .sixth
                .mystery(it.number)
                .map(|id| format!(" {}", sixth::describe(battle, id)))
                .unwrap_or_default();
            let is_face_down = parts.standard.mission == Some(Mission::Scouring)
                && parts.standard.values.is_empty();
            let value = if is_face_down {
                "Face down".into()
            } else {
                format!("{} VP", parts.standard.value(it.number))
            };
            crate::Item::new(format!("Marker {}", it.number), format!("{value}{place}.{mystery}"))
        };
        let section = |mission: Mission| {
            Section::new(mission.name(), "6E-11")
                .item("Aim", mission.text())
                .item("Also", "Slay the Warlord, First Blood and Linebreaker.")
                .item("Length", sixth::length(&battle.terms).describe())
                .items(battle.field.zone_items(battle))
                .items(battle.field.markers.iter().map(marker))
                .items(Seat::BOTH.into_iter().filter_map(|seat| {
                    Some(crate::Item::new(
                        format!("{}'s Warlord", battle.name(seat)),
                        parts.sixth.warlord_item(battle, seat)?.text,
                    ))
                }))
        };
        Vec::from_iter(parts.standard.mission.map(section))
    }

    fn has_missions(&self, parts: &Parts) -> bool {
        parts.standard.mission.is_some()
    }

    fn turn_tasks(&self, terms: &Terms, _: &Parts) -> Vec<Task> {
        vec![task::reserves(terms), sixth::mysteries_task(terms)]
    }

    fn goals(&self, battle: &Battle, parts: &Parts, _: Seat) -> Vec<Goal> {
        let mut markers: Vec<_> = battle.markers_in_play().collect();
        markers.sort_by_key(|it| std::cmp::Reverse(parts.standard.value(it.0)));
        match parts.standard.mission {
            Some(Mission::Purge) => vec![Goal::Casualties(Bounty::EachUnit)],
            Some(Mission::Relic) => vec![Goal::Fetch {
                markers: markers.iter().map(|it| it.1).collect(),
                vp: MARKER_VP,
            }],
            _ => markers
                .into_iter()
                .map(|(number, at)| Goal::control(vec![at], 1, parts.standard.value(number)))
                .collect(),
        }
    }

    fn is_ahead(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Option<bool> {
        let awards = (parts.standard.mission == Some(Mission::Purge))
            .then(|| self.standing(battle, parts))?;
        Some(battle.total(&awards, seat) > battle.total(&awards, seat.opponent()))
    }

    fn staging(&self, _: &Battle, parts: &Parts) -> Staging {
        let mission = parts.standard.mission;
        Staging {
            has_mysteries: mission.is_some_and(Mission::has_mysteries),
            favoured: mission.and_then(Mission::favoured),
            bearer: parts.standard.bearer,
            ..Staging::default()
        }
    }

    fn shared_missions(&self) -> Vec<(RuleId, &'static str)> {
        Mission::ALL.iter().filter_map(|it| Some((it.key().parse().ok()?, it.name()))).collect()
    }

    fn mission(&self, _: &Battle, parts: &Parts, _: Seat) -> Option<RuleId> {
        parts.standard.mission?.key().parse().ok()
    }

    fn observe(&self, battle: &Battle, parts: &Parts, at: Moment, outcome: Outcome) -> Outcome {
        let mover = match at {
            _ if parts.standard.mission != Some(Mission::Relic) => return outcome,
            Moment::MovementEnded(seat) => Some(seat),
            Moment::TurnEnded => None,
            Moment::TerrainSet | Moment::HandToHandEnded(_) => return outcome,
        };
        outcome.and_all(parts.standard.follow_relic(&parts.survey(battle), mover))
    }
}

/// Its steps as a checklist words them.
#[rustfmt::skip]
pub fn tasks(step: &Step) -> Vec<Task> {
    match step {
        Step::Mission => vec![task!("Mission", "6E-11", "Agree one of the six or roll a D6, and roll a D3 for the map.")],
        Step::Markers => vec![task!("Markers", "6E-11", "Take turns to place them, 6\" from the edges and 12\" apart.")],
        Step::Deploy => vec![task!("Deploy", "6E-11", "The winner of a roll-off deploys and goes first, or second.")],
        Step::Reckon => vec![task!("Result", "6E-11", "Add Slay the Warlord, First Blood and Linebreaker. Most VP wins.")],
        Step::PlaceMarker(_) | Step::Reveal => Vec::new(),
    }
}
