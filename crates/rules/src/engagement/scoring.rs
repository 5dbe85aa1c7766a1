//! RE-9 to RE-20 and RE-24: the one place where objectives are judged, at the table and on screen.

use std::collections::BTreeMap;

use dice::Seat;
use effects::{Aim, Feat, Markers, Objective};
use engine::Line;

use super::{Engaged, Fact};
use crate::{
    Outcome,
    battle::score::{Award, Reason, Vp},
};

/// RE-24.
const SECONDARIES: [(Reason, Finding); 3] = [
    (Reason::SlayTheWarlord, Finding::WarlordSlain),
    (Reason::FirstBlood, Finding::FirstBlood),
    (Reason::Linebreaker, Finding::Linebreaker),
];

/// Something about one player that may score, as the players report it or the board measures it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finding {
    /// The enemy's Warlord is dead.
    WarlordSlain,
    FirstBlood,
    Linebreaker,
    Rescued,
    /// Its non-vehicle units over half strength, and its mobile vehicles, in the enemy zone.
    Raiders(usize, usize),
    /// Its own units, and the enemy's, in its zone.
    AtHome(usize, usize),
    /// Every enemy unit that is no vehicle is under half strength.
    EnemyUnderHalf,
}

/// How things stand on the table.
pub(super) struct Standing {
    holders: BTreeMap<u8, Seat>,
    pub(super) findings: Vec<(Seat, Finding)>,
}

impl Finding {
    /// RE-9, RE-11, RE-16, RE-18 and RE-19.
    fn achieves(self, feat: Feat) -> bool {
        match feat {
            Feat::SlayWarlord => self == Self::WarlordSlain,
            Feat::Raid => matches!(self, Self::Raiders(2.., _) | Self::Raiders(_, 2..)),
            Feat::Rescue => self == Self::Rescued,
            Feat::Outnumber => matches!(self, Self::AtHome(friends, foes) if friends > foes),
            Feat::Cripple => self == Self::EnemyUnderHalf,
        }
    }
}

/// The holder of each marker that has one.
pub(super) fn holders(held: &[(u8, Option<Seat>)]) -> BTreeMap<u8, Seat> {
    held.iter().filter_map(|(marker, by)| Some((*marker, (*by)?))).collect()
}

impl Engaged<'_> {
    /// What is known without asking.
    pub(super) fn standing(self) -> Standing {
        let has_slain = |seat: &Seat| self.sixth.is_slain(self.battle, seat.opponent());
        let slayers =
            Seat::BOTH.into_iter().filter(has_slain).map(|it| (it, Finding::WarlordSlain));
        let findings = slayers.chain(self.state.recorded.iter().copied()).collect();
        Standing { holders: self.state.holders.clone(), findings }
    }

    /// Ends the game, given who holds each marker and what else was so.
    pub(super) fn conclude(
        self,
        held: Vec<(u8, Option<Seat>)>,
        findings: impl IntoIterator<Item = (Seat, Finding)>,
    ) -> Outcome {
        let mut standing = Standing { holders: holders(&held), ..self.standing() };
        standing.findings.extend(findings);
        let verdict = self.battle.verdict(self.awards(&standing), Vp::ZERO, "RE-24");
        Outcome::nothing().and_all((!held.is_empty()).then_some(Fact::Held(held))).and(verdict)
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

    /// How many enemy markers a seat has destroyed.
    pub(super) fn demolished(self, seat: Seat) -> u8 {
        self.battle.field.markers.iter().filter(|it| it.removed && it.owner != seat).count() as u8
    }

    /// How many parts of an objective a seat has done.
    pub(super) fn progress(self, seat: Seat, objective: Objective, standing: &Standing) -> u8 {
        let holds = |marker: &u8| standing.holders.get(marker) == Some(&seat);
        match objective.aim {
            Aim::Control(which, _) => self.markers_for(seat, which).filter(holds).count() as u8,
            Aim::Demolish(_) => self.demolished(seat),
            Aim::Achieve(feat) => {
                standing.findings.iter().any(|(of, it)| *of == seat && it.achieves(feat)).into()
            }
        }
    }

    /// How many parts of an objective could yet be done, if one more marker were lost.
    pub(super) fn best_possible(self, seat: Seat, objective: Objective, losing: Option<u8>) -> u8 {
        match objective.aim {
            Aim::Control(which, _) => {
                self.markers_for(seat, which).filter(|n| Some(*n) != losing).count() as u8
            }
            Aim::Demolish(_) | Aim::Achieve(_) => objective.aim.parts(),
        }
    }

    /// RE-10: says so of each objective that losing a marker puts out of reach.
    pub(super) fn loss_to(self, seat: Seat, marker: u8) -> impl Iterator<Item = Line> {
        let possible =
            move |it: Objective, losing| self.best_possible(seat, it, losing) >= it.aim.parts();
        let lost = move |it: &Objective| possible(*it, None) && !possible(*it, Some(marker));
        self.objectives(seat).filter(lost).map(move |it| {
            let (player, name) = (self.battle.name(seat), it.aim.name());
            Line::new(format!("For {player}, “{name}” is now impossible. The mission stands."))
                .rule("RE-10")
        })
    }

    /// RE-24: the secondaries open to a seat. RE-9: a kill is not paid for twice.
    pub(super) fn secondaries(self, seat: Seat) -> impl Iterator<Item = (Reason, Finding)> {
        SECONDARIES.into_iter().filter(move |(_, finding)| {
            let is_paid = *finding == Finding::WarlordSlain && self.wants(seat, Feat::SlayWarlord);
            self.is_native() && !is_paid
        })
    }

    pub(super) fn awards(self, standing: &Standing) -> Vec<Award<Reason>> {
        let mut awards = Vec::new();
        for seat in Seat::BOTH {
            let Some(mission) = self.mission(seat) else { continue };
            for objective in self.objectives(seat) {
                let done = self.progress(seat, objective, standing);
                let (vp, reason) = (objective.worth(done), Reason::Objective(objective.aim, done));
                awards.push(Award::new(seat, Vp::whole(vp.into()), reason, &mission.rule));
            }
            let vp = Vp::whole(self.battle.terms.house.sixth.secondary_vp.get().into());
            for (name, finding) in self.secondaries(seat) {
                if standing.findings.contains(&(seat, finding)) {
                    awards.push(Award::new(seat, vp, name, "RE-24"));
                }
            }
        }
        awards.retain(|award| award.vp > Vp::ZERO);
        awards
    }
}
