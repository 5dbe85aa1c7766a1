//! Each player's orders: rolling the mission (RE-8, RE-17), and saying what is still needed.

use dice::{Pool, Purpose, Roll, Seat};
use engine::{Ask, Choice, Input, Table};

use super::{Engaged, Fact, Step, markers::MARKERS};
use crate::{
    Item, Outcome, Played, Section,
    house::engagement::{Mission, Objective},
    sixth, words,
};

impl Engaged<'_> {
    pub(super) fn roll_missions<T: Table>(self, table: &mut T) -> Played<T> {
        const MISSION: Purpose = Purpose::new("mission-roll", "Mission").rule("RE-8");
        let missions = &self.battle.terms.house.engagement.missions;
        let rolled = Seat::BOTH.map(|seat| match &self.battle.terms.prescribed.orders {
            Some(mission) => Ok(mission),
            None => table.roll_on(Roll::of(Pool::TWO_D6, &MISSION, seat), missions),
        });
        Seat::BOTH.into_iter().zip(rolled).try_fold(
            Outcome::nothing(),
            |outcome, (seat, mission)| {
                let mission = *mission?;
                let targets =
                    (mission == Mission::UnconventionalWarfare).then_some(Step::Targets(seat));
                Ok(outcome.and(Fact::Mission { seat, mission }).then_all(targets))
            },
        )
    }

    /// RE-17: two dice name markers, a repeat is rolled again, and any choices come afterwards.
    pub(super) fn roll_targets<T: Table>(self, seat: Seat, table: &mut T) -> Played<T> {
        const TARGET: Purpose = Purpose::new("target-roll", "Target marker").rule("RE-17");
        let mut markers = Vec::new();
        for _ in 0..2 {
            let fresh = loop {
                let score =
                    table.roll(Roll::d6(&TARGET, seat).banded(1..=MARKERS.end() + 1))?.score();
                if !markers.contains(&score) {
                    break score;
                }
            };
            markers.extend(MARKERS.contains(&fresh).then_some(fresh));
        }
        while markers.len() < 2 {
            let free = MARKERS.filter(|number| !markers.contains(number));
            let options =
                free.map(|number| (number, Choice::new(number, format!("Marker {number}"))));
            let ask = Ask::seat(seat, "target", "Choose a marker to control").rule("RE-17");
            markers.push(table.ask(ask.with(Input::one(options)))?);
        }
        markers.sort_unstable();
        Ok(Outcome::of(Fact::Targets { seat, markers }))
    }

    pub fn brief(self) -> Vec<Section> {
        let orders =
            Seat::BOTH.into_iter().filter_map(|seat| Some(self.orders(seat, self.mission(seat)?)));
        orders.chain(self.ground()).collect()
    }

    fn orders(self, seat: Seat, mission: Mission) -> Section {
        let house = &self.battle.terms.house;
        let title = format!("{}: up to {} VP", mission.name(), mission.ceiling(&house.engagement));
        let objectives =
            mission.objectives().iter().map(|&objective| self.goal(seat, mission, objective));
        let secondaries =
            self.secondaries(seat, &self.latest_facts()).into_iter().map(|(name, done)| {
                Item::goal(name, format!("{} VP.", house.sixth.secondary_vp), done)
            });
        Section::new(title, mission.rule())
            .of(seat)
            .items(objectives.chain(secondaries))
            .items(self.sixth.warlord_item(self.battle, seat))
    }

    fn goal(self, seat: Seat, mission: Mission, objective: Objective) -> Item {
        let house = &self.battle.terms.house.engagement;
        let (parts, done) =
            (objective.parts(), self.progress(seat, objective, &self.latest_facts()));
        let (full, each) =
            (mission.worth(objective, parts, house), mission.worth(objective, 1, house));
        let worth = if each > 0 && each < full {
            format!("{each} VP each.")
        } else {
            format!("{full} VP.")
        };
        let markers = match objective {
            Objective::Control(which, _) => {
                let numbers: Vec<_> = self.markers_for(seat, which).collect();
                let which = match numbers[..] {
                    [only] => format!("marker {only}"),
                    _ => format!("markers {}", words::list(numbers)),
                };
                Some(format!("Holds {done} of {which}, and needs {parts}."))
            }
            Objective::DestroyMarkers => Some(format!("{done} of {parts} done.")),
            _ => None,
        };
        let lost = mission.worth(objective, self.best_possible(seat, objective, None), house) == 0;
        let text = match lost {
            true => "It is now impossible.".to_owned(),
            false => {
                let pending =
                    [objective.method().map(str::to_owned), markers].into_iter().flatten();
                [worth]
                    .into_iter()
                    .chain(pending.filter(|_| done < parts))
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        };
        Item::goal(objective.name(), text, done >= parts)
    }

    fn ground(self) -> Option<Section> {
        let battle = self.battle;
        let markers = battle.field.markers.iter().map(|marker| {
            let mystery = self.sixth.mystery(marker.number).map(|mystery| mystery.wording());
            let notes = [
                Some(format!("Placed by {}.", battle.name(marker.owner))),
                marker.at().map(|at| format!("{}.", battle.terms.table.locate(at))),
                mystery.map(|(name, effect)| format!("It is {name}. {effect}")),
                marker.removed.then(|| "Destroyed.".to_owned()),
            ];
            Item::new(
                format!("Marker {}", marker.number),
                notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
            )
        });
        let section =
            Section::new(self.state.pattern?.name(), "RE-3").items(battle.field.zone_items(battle));
        Some(section.items(markers).item("Length", sixth::length(&battle.terms).describe()))
    }
}
