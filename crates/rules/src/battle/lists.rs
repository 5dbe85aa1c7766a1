//! Which army lists a game takes.

use crate::report::Finding;
use army::Force;
use std::fmt::Debug;

use army::{Card, Points, Roster};
use dice::Seat;
use serde_json::Value;

use super::Terms;
use crate::{
    Edition, Report,
    chart::{self, Limits},
};

/// What stands in place of a rule's number for a club's own limits.
const LIMITS: &str = "house";

/// What an edition or a system asks of army lists.
pub trait ListRules: Debug + Sync {
    fn check(&self, _: &Terms, _: &Roster) -> Report {
        Report::default()
    }

    /// What is allowed in a Main Force, but is told to everyone.
    fn irregularities(&self, _: &Terms, _: &[&Card]) -> Vec<crate::chart::Fault> {
        Vec::new()
    }

    /// The most that an Auxiliary Force may cost, if the game has a use for one.
    fn auxiliary_limit(&self, _: &Terms) -> Option<Points> {
        None
    }

    /// Why the table has no room for even a small army for each player, if it has none.
    fn check_room(&self, _: &Terms) -> Result<(), String> {
        Ok(())
    }

    fn fit_sample(&self, terms: &Terms, sample: &Roster) -> Roster {
        chart::fit_sample(sample, terms.limits(), &terms.house)
    }
}

/// Where lists come from. The rules know no file format.
pub trait ListSource: Debug + Sync {
    /// A roster from a file's text, or what is wrong with it.
    fn read(&self, text: &str) -> Result<Roster, Vec<String>>;

    /// The built-in army that is suggested to a seat.
    fn sample(&self, edition: Edition, seat: Seat) -> Option<&'static Roster>;
}

/// Any list will do.
#[derive(Debug)]
pub(crate) struct AnyList;

impl ListRules for AnyList {}

impl Terms {
    pub fn needs_lists(&self) -> bool {
        self.hides_lists() || self.screen || self.scenario.conventions().needs_lists
    }

    /// The same, but in 4th and 6th edition a list need not keep to the chart.
    pub fn with_any_chart(self) -> Self {
        if self.edition == Edition::Kr { self } else { Self { list_rules: &AnyList, ..self } }
    }

    /// A sample army, cut down to what this game takes.
    pub fn fit_sample(&self, sample: &Roster) -> Roster {
        let (mut allowed, limits) =
            (Roster { cards: Vec::new(), ..sample.clone() }, self.house.limits_in(self.edition));
        for card in sample
            .cards
            .iter()
            .filter(|card| limits.clone().all(|it| it.bar(card, &self.house).is_none()))
        {
            allowed.cards.push(card.clone());
            if !limits.clone().all(|limit| limit.has_room_for(allowed.force(Force::Main))) {
                allowed.cards.pop();
            }
        }
        self.list_rules.fit_sample(self, if allowed.cards.is_empty() { sample } else { &allowed })
    }

    /// Reads a roster from JSON or from a file's text, and checks it.
    pub fn admit(&self, given: &Value) -> Result<Roster, Vec<String>> {
        let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
        let roster = self.lists_from.read(&text)?;
        let problems = self.check(&roster).problems;
        if problems.is_empty() {
            Ok(roster.without_reading())
        } else if let Some(written_for) = self.other_edition(&roster) {
            Err(vec![format!(
                "It is written for {written_for}, and this game is of {}.",
                self.edition
            )])
        } else {
            Err(problems.into_iter().map(|p| p.message).collect())
        }
    }

    /// What a list's stat lines are for, if not for this game. Its other faults would only hide that one.
    fn other_edition(&self, roster: &Roster) -> Option<&'static str> {
        let mut units = roster.cards.iter().flat_map(army::Card::all_units);
        match (roster.is_second_edition(), self.edition == Edition::Kr) {
            (true, false) => Some("2nd edition"),
            (false, true) if units.any(|unit| !unit.models.is_empty()) => {
                Some("3rd to 7th edition")
            }
            _ => None,
        }
    }

    /// What this game makes of a list.
    pub fn check(&self, roster: &Roster) -> Report {
        let mut report = self.list_rules.check(self, roster);
        report.problems.extend(self.board_rules.check(self, roster).problems);
        let broken = self
            .house
            .limits_in(self.edition)
            .flat_map(|limit| limit.problems(roster, &self.house));
        report.problems.extend(broken.map(|message| Finding { rule: LIMITS, message }));
        report
    }

    /// The points and the chart of this game.
    pub(crate) fn limits(&self) -> Limits<'_> {
        Limits::new(self.edition, self.points, &self.house)
    }
}
