//! What players record during the battle.

use dice::Seat;
use effects::{Aim, Feat, Markers};
use engine::{Ask, Fields, Input, Table};

use super::{Achievement, Engaged, Fact, Finding, Step, markers::MARKERS};
use crate::{Edition, Outcome, Played, battle::field, sixth};

impl Achievement {
    /// What follows from a seat's doing it.
    pub(super) fn facts(self, seat: Seat) -> Vec<crate::Fact> {
        match self {
            Self::FirstBlood => vec![Fact::FirstBlood(seat).into()],
            Self::SlayWarlord => vec![sixth::Fact::WarlordSlain(seat.opponent()).into()],
            Self::Rescue => vec![Fact::Rescued(seat).into()],
            Self::Demolish(marker) => vec![
                Fact::Demolished { by: seat, marker }.into(),
                field::Fact::MarkerRemoved { number: marker }.into(),
            ],
        }
    }
}

impl Engaged<'_> {
    /// A rescue or a demolition may be recorded until the final score, which asks for the rest.
    pub fn actions(self, seat: Seat) -> Vec<crate::Step> {
        let fighting = self.battle.turns.is_fighting();
        if !fighting && !self.battle.turns.are_over() {
            return Vec::new();
        }
        let achievements = [Achievement::FirstBlood, Achievement::SlayWarlord, Achievement::Rescue]
            .into_iter()
            .chain(MARKERS.map(Achievement::Demolish));
        let records = achievements
            .filter(|achievement| self.may_record(seat, *achievement))
            .map(|achievement| Step::Record(seat, achievement));
        let survey =
            (fighting && !self.contested_markers().is_empty()).then_some(Step::Survey(seat));
        let identify =
            self.sixth.identify_action(self.battle, seat).filter(|_| fighting && self.is_native());
        records.chain(survey).map(Into::into).chain(identify.map(Into::into)).collect()
    }

    /// RE-24: the facts of a seat's destroying a unit, if nobody has yet.
    pub(super) fn first_blood(self, seat: Seat) -> Vec<crate::Fact> {
        let is_first = self.battle.turns.is_fighting()
            && self.state.first_blood_turn.is_none()
            && self.may_record(seat, Achievement::FirstBlood);
        if is_first { Achievement::FirstBlood.facts(seat) } else { Vec::new() }
    }

    /// Whether killing the enemy Warlord is worth anything to a seat.
    pub(super) fn hunts_warlord(self, seat: Seat) -> bool {
        let wanted = self.is_native() || self.wants(seat, Feat::SlayWarlord);
        wanted && !self.sixth.is_slain(self.battle, seat.opponent())
    }

    /// How many more markers a seat's mission lets it destroy.
    pub(super) fn demolitions_left(self, seat: Seat) -> u8 {
        let wanted = self.objectives(seat).filter(|it| matches!(it.aim, Aim::Demolish(_)));
        wanted.map(|it| it.aim.parts()).max().unwrap_or(0).saturating_sub(self.demolished(seat))
    }

    pub(super) fn may_record(self, seat: Seat, achievement: Achievement) -> bool {
        let (state, turns) = (self.state, &self.battle.turns);
        let has = |finding| state.recorded.contains(&(seat, finding));
        match achievement {
            Achievement::FirstBlood | Achievement::SlayWarlord if turns.are_over() => false,
            // Both players score it if they draw it at the same time, which is within one turn.
            Achievement::FirstBlood => {
                let in_time =
                    state.first_blood_turn.is_none_or(|turn| turn == (turns.round, turns.active));
                self.is_native() && in_time && !has(Finding::FirstBlood)
            }
            Achievement::SlayWarlord => self.hunts_warlord(seat),
            Achievement::Rescue => self.wants(seat, Feat::Rescue) && !has(Finding::Rescued),
            Achievement::Demolish(marker) => {
                self.demolitions_left(seat) > 0
                    && self.markers_for(seat, Markers::Enemy).any(|enemy| enemy == marker)
            }
        }
    }

    pub(super) fn record<T: Table>(
        self,
        seat: Seat,
        achievement: Achievement,
        table: &mut T,
    ) -> Played<T> {
        let at_once = self.state.first_blood_turn.map_or("", |_| " at the same time");
        let (key, label, rule) = match achievement {
            Achievement::FirstBlood => {
                ("first-blood".into(), format!("First Blood{at_once}"), "RE-24")
            }
            Achievement::SlayWarlord => {
                ("slay-warlord".into(), "Enemy Warlord slain".into(), "RE-24")
            }
            Achievement::Rescue => ("rescue".into(), "Rescue made".into(), "RE-16"),
            Achievement::Demolish(marker) => {
                (format!("demolish-{marker}"), format!("Marker {marker} destroyed"), "RE-10")
            }
        };
        table
            .ask(Ask::seat(seat, key, &label).rule(rule).prominent().with(Input::confirm(label)))?;
        Ok(Outcome::nothing().and_all(achievement.facts(seat)))
    }

    /// The markers that either mission cares who holds.
    pub(super) fn contested_markers(self) -> Vec<u8> {
        let wants = |seat, number| {
            self.objectives(seat).any(|objective| {
                let Aim::Control(which, _) = objective.aim else { return false };
                objective.worth(self.best_possible(seat, objective, None)) > 0
                    && self.markers_for(seat, which).any(|marker| marker == number)
            })
        };
        MARKERS.filter(|number| Seat::BOTH.into_iter().any(|seat| wants(seat, *number))).collect()
    }

    pub(super) fn holder_fields<'a>(self) -> Fields<'a, Vec<(u8, Option<Seat>)>> {
        let markers = self.contested_markers().into_iter();
        self.battle.holder_fields(markers.map(|number| (number, self.holder(number))))
    }

    /// RE-7.
    pub(super) fn control_rule(self) -> &'static str {
        match self.battle.terms.edition {
            Edition::Sixth => {
                "A marker is held by a scoring unit within 3\", with no enemy denial unit within 3\"."
            }
            Edition::Fourth => {
                "A marker is held by a scoring unit within 3\", with no enemy within 3\"."
            }
            Edition::Kr => "A marker is held by any squad within 3\", with no enemy within 3\".",
        }
    }

    pub(super) fn survey<T: Table>(self, seat: Seat, table: &mut T) -> Played<T> {
        let ask = Ask::seat(seat, "survey", "Who holds the markers now?")
            .help_all([
                self.control_rule(),
                "This is for the running score. Control is judged at the end.",
            ])
            .rule("RE-7");
        Ok(Outcome::of(Fact::Held(
            table.ask(ask.with(self.holder_fields().submit("Update the score")))?,
        )))
    }
}
