//! Handing in lists.

use std::sync::Arc;

use army::{Card, Force, Points, Roster};
use dice::Seat;
use engine::{Ask, Choice, Input, Refusal, Shape, Table};
use serde_json::{Value, json};

use super::{Battle, forces::Fact};
use crate::{
    Edition, Finding, Module, Outcome, Played, Report, Scenario, Terms,
    chart::{Fault, Limits},
    guesses, kr, master_roster,
};

pub(super) fn muster<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let terms = &battle.terms;
    let wanted = terms.lists || terms.needs_lists();
    let missing = battle.seats().filter(|seat| wanted && battle.army(*seat).roster.is_none());
    let lists: Vec<_> = missing
        .map(|seat| {
            let mut ask = Ask::seat(seat, "roster", "Hand in your army list")
                .help(format!("{} points, {}.", terms.points, terms.edition))
                .private("Choosing an army list");
            ask.rule = terms.has(Module::MasterRoster).then_some("MR-1");
            let roster = table.ask(ask.with(roster_input(terms, seat)))?;
            Ok(roster.map(|roster| Fact::Mustered { seat, roster: Arc::new(roster) }))
        })
        .collect();
    Ok(Outcome::nothing()
        .and_all(lists.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten()))
}

/// A roster as JSON or as a file's text. Where a list is optional, `null` does without.
fn roster_input(terms: &Terms, seat: Seat) -> Input<'_, Option<Roster>> {
    let optional = !terms.needs_lists();
    let sample = terms.samples().iter().cycle().nth(seat.index());
    let sample = sample.map(|sample| fit_sample(&sample.roster, terms));
    Input::new(Shape::Document { kind: "roster", optional }, json!(sample), move |answer| {
        match answer {
            Value::Null if optional => Ok(None),
            _ => terms.admit(answer).map(Some).map_err(Refusal),
        }
    })
}

impl Terms {
    pub fn needs_lists(&self) -> bool {
        self.has(Module::MasterRoster) || self.screen || self.scenario() == Scenario::Straight
    }

    /// The built-in armies of this edition.
    pub fn samples(&self) -> &'static [import::Sample] {
        if self.edition == Edition::Kr { import::samples_41kr() } else { import::samples() }
    }

    /// Reads a roster from JSON or from a file's text, and checks it if a module needs it legal.
    pub fn admit(&self, given: &Value) -> Result<Roster, Vec<String>> {
        let text = given.as_str().map_or_else(|| given.to_string(), str::to_owned);
        let read = import::read(text.as_bytes(), None);
        let roster = read
            .map_err(|e| e.problems.iter().map(ToString::to_string).collect::<Vec<_>>())?
            .roster;
        let problems = self.check(&roster).problems;
        if problems.is_empty() {
            Ok(roster.without_reading())
        } else {
            Err(problems.into_iter().map(|p| p.message).collect())
        }
    }

    /// What Master Roster or 41kR makes of a list. Any list will do in other games.
    pub fn check(&self, roster: &Roster) -> Report {
        if self.edition == Edition::Kr {
            let mut report = kr::check(roster, self.points, &self.house);
            let too_large = kr::screen::size_problems(roster, self).into_iter();
            report.problems.extend(too_large.map(|message| Finding { rule: "KR-1", message }));
            return report;
        }
        if self.has(Module::MasterRoster) {
            return master_roster::check(roster, self.edition, self.points, &self.house);
        }
        // Rules of Engagement takes a list that breaks the chart, and tells both players so. A
        // guess must not keep that from them.
        let limits = Limits::new(self.edition, self.points, &self.house);
        let faults = |roster: &Roster| {
            let faults = limits.faults(&roster.force(Force::Main).collect::<Vec<_>>());
            let finding = |fault: &Fault| Finding { rule: "RE-1", message: fault.to_string() };
            faults.iter().map(finding).collect::<Vec<_>>()
        };
        match self.scenario() == Scenario::Engagement && faults(roster).is_empty() {
            true => guesses::hold_to_every_reading(Report::default(), roster, "RE-1", faults),
            false => Report::default(),
        }
    }
}

/// A sample army cut down to a game's points, or bare cards for the chart if it can't be.
pub fn fit_sample(sample: &Roster, terms: &Terms) -> Roster {
    if terms.edition == Edition::Kr {
        return kr::fit_sample(sample, terms);
    }
    let limits = Limits::new(terms.edition, terms.points, &terms.house);
    let main_faults =
        |roster: &Roster| limits.faults(&roster.force(Force::Main).collect::<Vec<_>>());
    let mut roster = sample.clone();
    for index in (0..sample.cards.len()).rev() {
        let mut smaller = roster.clone();
        let goes = match smaller.cards.remove(index).force {
            Force::Main => {
                roster.total(Force::Main) > terms.points
                    && main_faults(&smaller).iter().all(|fault| matches!(fault, Fault::Cost { .. }))
            }
            Force::Auxiliary => {
                roster.total(Force::Auxiliary)
                    > master_roster::auxiliary_limit(terms.points, &terms.house)
            }
        };
        if goes {
            roster = smaller;
        }
    }
    if main_faults(&roster).is_empty() { roster } else { bare_cards(limits) }
}

fn bare_cards(limits: Limits<'_>) -> Roster {
    let slots = limits.slots(&[]);
    let mut needed: Vec<_> = slots
        .iter()
        .flat_map(|slot| (1..=limits.span(slot).least).map(move |n| (slot, n)))
        .collect();
    if needed.is_empty() {
        needed.extend(slots.iter().find(|slot| limits.span(slot).most > 0).map(|slot| (slot, 1)));
    }
    let each = Points::whole(limits.points.floor() / needed.len().max(1) as u32);
    let cards = needed.iter().map(|(slot, n)| Card {
        name: format!("{slot} choice {n}"),
        category: slot.category.clone(),
        points: Some(each),
        ..Card::default()
    });
    Roster { name: "Patrol".into(), cards: cards.collect(), ..Roster::default() }
}

/// MR-12: a player whose roster states no Strategy Rating is asked, once.
pub(super) fn ratings<T: Table>(battle: &Battle, table: &mut T) -> Played<T> {
    let ask = |seat, table: &mut T| {
        if battle.terms.edition == Edition::Sixth {
            return Ok(battle.terms.house.master_roster.sixth_edition_rating.get());
        }
        let ask = Ask::seat(seat, "rating", "What is your army's Strategy Rating?")
            .help("It is in your codex.")
            .rule("4E-2");
        table.ask(ask.with(Input::one((1..=6).map(|n| (n, Choice::new(n, n)))).suggest("2")))
    };
    let unrated = battle.seats().filter(|seat| battle.army(*seat).rating.is_none());
    let rated: Vec<_> =
        unrated.map(|seat| Ok(Fact::Rated { seat, rating: ask(seat, table)? })).collect();
    Ok(Outcome::nothing().and_all(rated.into_iter().collect::<Result<Vec<_>, _>>()?))
}

/// Lays each Main Force face up, and notes where RE-1's chart is not kept to.
pub(super) fn lay_open(battle: &Battle) -> Outcome {
    let terms = &battle.terms;
    let limits = Limits::new(terms.edition, terms.points, &terms.house);
    let charted = terms.scenario() == Scenario::Engagement && terms.edition != Edition::Kr;
    let listed = battle.seats().filter(|seat| battle.army(*seat).roster.is_some());
    listed.fold(Outcome::nothing(), |outcome, seat| {
        let main = battle.army(seat).unlaid().filter(|(_, card)| card.force == Force::Main);
        let (cards, force): (Vec<_>, Vec<_>) = main.unzip();
        let places = battle.forces.next_places(seat).take(cards.len()).collect();
        let faults: Vec<_> = limits.faults(&force).iter().map(ToString::to_string).collect();
        let irregular = (charted && !faults.is_empty()).then_some(Fact::Irregular { seat, faults });
        outcome.and(Fact::Laid { seat, cards }).and(Fact::Shown(places)).and_all(irregular)
    })
}

pub(super) fn open_lists<T: Table>(battle: &Battle, seat: Seat, table: &mut T) -> Played<T> {
    let ask = Ask::seat(seat, "open-lists", "Show both lists whole").help(
        "If you both agree, every card and Auxiliary shows here, in the report and in the \
             game's file.",
    );
    table.ask(ask.with(Input::confirm("Ask to show them")))?;
    let text = format!("{} asks that you both show your whole lists.", battle.name(seat));
    let agreed = table.agree(battle.others(seat), &text)?;
    Ok(Outcome::nothing().and_all(agreed.then_some(Fact::ListsOpened)))
}
