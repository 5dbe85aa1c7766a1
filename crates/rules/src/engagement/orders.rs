//! Each player's orders: rolling the mission (RE-8, RE-17), and saying what is still needed.

use dice::{Purpose, Roll, Seat};
use effects::{Aim, Feat, Markers, Objective};
use engine::{Ask, Choice, Input, Table};

use super::{
    Engaged, Fact, Step,
    markers::{MARKERS, numbered},
};
use crate::{Item, Outcome, Played, Section, scatter, sixth};

/// How many markers must be rolled for, if any of some objectives has targets.
fn targets_for(objectives: impl Iterator<Item = Objective>) -> Option<u8> {
    let targeted = objectives.filter(|it| matches!(it.aim, Aim::Control(Markers::Targets, _)));
    targeted.map(|it| it.aim.parts()).max()
}

/// How a feat is done, where its name leaves that unsaid.
fn method(feat: Feat) -> &'static str {
    match feat {
        Feat::Raid => "End there with two units over half strength, or two mobile vehicles.",
        Feat::Rescue => {
            "A non-vehicle unit spends a whole Movement phase touching an enemy marker."
        }
        Feat::Cripple => "Vehicles don't count. A single model counts its Wounds.",
        Feat::SlayWarlord | Feat::Outnumber => "",
    }
}

impl Engaged<'_> {
    pub(super) fn roll_missions<T: Table>(self, table: &mut T) -> Played<T> {
        let house = &self.battle.terms.house;

        let rolled = Seat::BOTH.map(|seat| match self.battle.terms.prescribed.orders {
            Some(mission) => Ok(mission),
            None => house.engagement.roll_mission(table, seat),
        });
        let mut outcome = Outcome::nothing();
        for (seat, mission) in Seat::BOTH.into_iter().zip(rolled) {
            let mission = mission?;
            let objectives = house.missions.get(mission).into_iter().flat_map(|it| &it.objectives);
            let targets = targets_for(objectives.copied()).map(|_| Step::Targets(seat));
            outcome = outcome.and(Fact::Mission { seat, mission }).then_all(targets);
        }
        Ok(outcome)
    }

    /// RE-17: a die names each marker, a repeat is rolled again, and any choices come afterwards.
    pub(super) fn roll_targets<T: Table>(self, seat: Seat, table: &mut T) -> Played<T> {
        const TARGET: Purpose = Purpose::new("target-roll", "Target marker").rule("RE-17");
        let (wanted, mut markers) = (targets_for(self.objectives(seat)).unwrap_or(0), Vec::new());
        for _ in 0..wanted {
            let fresh = loop {
                let score =
                    table.roll(Roll::d6(&TARGET, seat).banded(1..=MARKERS.end() + 1))?.score();
                if !markers.contains(&score) {
                    break score;
                }
            };
            markers.extend(MARKERS.contains(&fresh).then_some(fresh));
        }
        while markers.len() < wanted.into() {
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
        Seat::BOTH.into_iter().filter_map(|seat| self.orders(seat)).chain(self.ground()).collect()
    }

    fn orders(self, seat: Seat) -> Option<Section> {
        let (mission, vp) = (self.mission(seat)?, self.battle.terms.house.sixth.secondary_vp);
        let title = format!("{}: up to {} VP", mission.name, mission.ceiling());
        let secondaries = self.secondaries(seat).map(|(name, finding)| {
            let is_known = self.standing().findings.contains(&(seat, finding));
            let name = name.to_string();
            Item::goal(&name, format!("{vp} VP."), is_known || self.was_awarded(seat, &name))
        });
        let objectives = self.objectives(seat).map(|objective| self.goal(seat, objective));
        let section = Section::new(title, &mission.rule).of(seat).items(objectives);
        Some(section.items(secondaries).items(self.sixth.warlord_item(self.battle, seat)))
    }

    /// What is judged only at the end is kept nowhere but in the result's awards.
    fn was_awarded(self, seat: Seat, reason: &str) -> bool {
        let mut awards = self.battle.score.verdict.iter().flat_map(|verdict| &verdict.awards);
        awards.any(|award| award.seat == seat && award.rule.is_some() && award.reason == reason)
    }

    fn goal(self, seat: Seat, objective: Objective) -> Item {
        let (name, parts) = (objective.aim.name(), objective.aim.parts());
        let done = self.progress(seat, objective, &self.standing());
        let is_done = done >= parts || self.was_awarded(seat, &name);
        let worth = match (objective.worth(1), objective.worth(parts)) {
            (each @ 1.., full) if each < full => format!("{each} VP each."),
            (_, full) => format!("{full} VP."),
        };
        let pending = match objective.aim {
            _ if is_done => String::new(),
            Aim::Control(which, _) => {
                let markers = numbered(&Vec::from_iter(self.markers_for(seat, which)));
                format!("Holds {done} of {markers}, and needs {parts}.")
            }
            Aim::Demolish(_) => format!(
                "A non-vehicle unit ends its move touching one, and gives up its Assault phase. \
                 {done} of {parts} done."
            ),
            Aim::Achieve(feat) => method(feat).into(),
        };
        match objective.worth(self.best_possible(seat, objective, None)) {
            0 => Item::goal(name, "It is now impossible.", is_done),
            _ => Item::goal(name, format!("{worth} {pending}").trim_end(), is_done),
        }
    }

    /// Where a marker was first put, to follow its owner's name.
    fn whereabouts(self, number: u8) -> Option<&'static str> {
        let at_home = *self.state.at_home.get(usize::from(number).checked_sub(1)?)?;
        Some(if at_home { " in their own zone" } else { " in No Man's Land" })
    }

    fn ground(self) -> Option<Section> {
        let battle = self.battle;
        let markers = battle.field.markers.iter().map(|marker| {
            let mystery = self.sixth.mystery(marker.number);
            let notes = [
                Some(format!(
                    "Placed by {}{}.",
                    battle.name(marker.owner),
                    self.whereabouts(marker.number)
                        .filter(|_| marker.at().is_none())
                        .unwrap_or_default()
                )),
                marker
                    .scatter
                    .as_ref()
                    .filter(|_| marker.at().is_none())
                    .map(|it| format!("It {}.", scatter::describe(Some(it)))),
                marker.at().map(|at| format!("{}.", battle.terms.table.locate(at))),
                mystery.map(|it| crate::sixth::describe(self.battle, it)),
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
