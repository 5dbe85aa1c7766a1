//! RE-9 to RE-20 and RE-24: what each player has earned.

use std::collections::BTreeMap;

use dice::Seat;
use engine::Line;

use super::Engaged;
use crate::{
    battle::score::{Award, Vp},
    house::engagement::{Markers, Mission, Objective},
};

const SLAY_THE_WARLORD: &str = "Slay the Warlord";
const FIRST_BLOOD: &str = "First Blood";
const LINEBREAKER: &str = "Linebreaker";

/// How things stand on the table.
#[derive(Clone, Debug, Default)]
pub(super) struct Standing {
    pub(super) holders: BTreeMap<u8, Seat>,
    /// The players whose Warlords are dead.
    pub(super) slain: Vec<Seat>,
    pub(super) first_blood: Vec<Seat>,
    pub(super) linebreakers: Vec<Seat>,
    /// Objectives that are judged only at the end, with who met them.
    pub(super) met: Vec<(Seat, Objective)>,
}

impl Engaged<'_> {
    /// What is known without asking.
    pub(super) fn running_facts(self) -> Standing {
        Standing {
            holders: self.state.holders.clone(),
            slain: Seat::BOTH
                .into_iter()
                .filter(|seat| self.sixth.is_slain(self.battle, *seat))
                .collect(),
            first_blood: self.state.first_blood.clone(),
            ..Standing::default()
        }
    }

    /// How things stand, or once the game is over, how they were scored. What is judged only at
    /// the end is kept nowhere but in the awards.
    pub(super) fn latest_facts(self) -> Standing {
        let mut standing = self.running_facts();
        let awards = self.battle.score.verdict.iter().flat_map(|verdict| &verdict.awards);
        for Award { seat, reason, .. } in awards.filter(|award| award.rule.is_some()) {
            let mut objectives = self.mission(*seat).into_iter().flat_map(Mission::objectives);
            match (objectives.find(|objective| objective.name() == reason), reason.as_str()) {
                (Some(Objective::SlayWarlord), _) | (None, SLAY_THE_WARLORD) => {
                    standing.slain.push(seat.opponent());
                }
                (Some(objective), _) => standing.met.push((*seat, *objective)),
                (None, FIRST_BLOOD) => standing.first_blood.push(*seat),
                (None, LINEBREAKER) => standing.linebreakers.push(*seat),
                (None, _) => {}
            }
        }
        standing
    }

    /// The running score.
    pub fn standing(self) -> Vec<Award> {
        self.awards(&self.running_facts())
    }

    /// The markers still in play that count for a seat's objective.
    pub(super) fn markers_for(self, seat: Seat, which: Markers) -> impl Iterator<Item = u8> {
        let counts = move |number, owner| match which {
            Markers::Own => owner == seat,
            Markers::Enemy => owner != seat,
            Markers::Any => true,
            Markers::Targets => self.state.targets.get(&seat).is_none_or(|t| t.contains(&number)),
        };
        let markers = self.battle.field.markers.iter();
        markers.filter(move |m| !m.removed && counts(m.number, m.owner)).map(|marker| marker.number)
    }

    /// How many parts of an objective a seat has done.
    pub(super) fn progress(self, seat: Seat, objective: Objective, standing: &Standing) -> u8 {
        let markers = self.battle.field.markers.iter();
        match objective {
            Objective::Control(which, _) => self
                .markers_for(seat, which)
                .filter(|n| standing.holders.get(n) == Some(&seat))
                .count() as u8,
            Objective::DestroyMarkers => {
                markers.filter(|m| m.removed && m.owner != seat).count() as u8
            }
            Objective::SlayWarlord => standing.slain.contains(&seat.opponent()).into(),
            Objective::Rescue => self.state.rescued.contains(&seat).into(),
            Objective::Raid | Objective::Outnumber | Objective::Cripple => {
                standing.met.contains(&(seat, objective)).into()
            }
        }
    }

    /// How many parts of an objective could yet be done, if one more marker were lost.
    pub(super) fn best_possible(self, seat: Seat, objective: Objective, losing: Option<u8>) -> u8 {
        match objective {
            Objective::Control(which, _) => {
                self.markers_for(seat, which).filter(|n| Some(*n) != losing).count() as u8
            }
            _ => objective.parts(),
        }
    }

    /// RE-10: says so if losing a marker puts an objective out of reach.
    pub(super) fn loss_to(self, seat: Seat, marker: u8) -> Option<Line> {
        let possible = |objective: Objective, losing| {
            self.best_possible(seat, objective, losing) >= objective.parts()
        };
        let mut objectives = self.mission(seat)?.objectives().iter();
        let lost = objectives.find(|objective| {
            possible(**objective, None) && !possible(**objective, Some(marker))
        })?;
        let text = format!(
            "For {}, “{}” is now impossible. The mission stands.",
            self.battle.name(seat),
            lost.name()
        );
        Some(Line::new(text).rule("RE-10"))
    }

    /// RE-24: the secondaries open to a seat, and whether each is done.
    pub(super) fn secondaries(self, seat: Seat, standing: &Standing) -> Vec<(&'static str, bool)> {
        let warlord = (SLAY_THE_WARLORD, standing.slain.contains(&seat.opponent()));
        let secondaries = [
            (self.mission(seat) != Some(Mission::Assassinate)).then_some(warlord),
            Some((FIRST_BLOOD, standing.first_blood.contains(&seat))),
            Some((LINEBREAKER, standing.linebreakers.contains(&seat))),
        ];
        secondaries.into_iter().flatten().filter(|_| self.is_native()).collect()
    }

    pub(super) fn awards(self, standing: &Standing) -> Vec<Award> {
        let house = &self.battle.terms.house;
        let mut awards = Vec::new();
        for (&seat, &mission) in &self.state.missions {
            let mut award = |vp: u8, reason: String, rule| {
                awards
                    .extend((vp > 0).then(|| Award::new(seat, Vp::whole(vp.into()), reason, rule)));
            };
            for &objective in mission.objectives() {
                let done = self.progress(seat, objective, standing);
                let part = if done < objective.parts() { " (one of two)" } else { "" };
                let reason = format!("{}{part}", objective.name());
                award(mission.worth(objective, done, &house.engagement), reason, mission.rule());
            }
            for (name, _) in self.secondaries(seat, standing).into_iter().filter(|(_, done)| *done)
            {
                award(house.sixth.secondary_vp.get(), name.to_owned(), "RE-24");
            }
        }
        awards
    }
}
