//! What Master Roster adds to a game.

use army::{Points, Roster};
use dice::Seat;

use super::{Fact, Step, legality, tasks};
use crate::{
    Edition, Parts, Report, Terms,
    attack::RerollKind,
    battle::{About, Battle, ListRules, Players, Secrecy, System, Task, forces},
    chart,
};

#[derive(Debug)]
pub(crate) struct Rules;

impl System for Rules {
    fn about(&self) -> &'static About {
        &About {
            key: "master-roster",
            name: "Master Roster",
            blurb: "Hidden cards, reserves to swap in, and Tactical Rerolls.",
            edition: Edition::Fourth,
            players: Some(Players::Two),
            secrecy: Some(Secrecy { list_rule: "MR-1", opening_rule: "MR-19" }),
            ..About::USUAL
        }
    }

    fn list_rules(&self) -> Option<&'static dyn ListRules> {
        Some(&Self)
    }

    fn refusal(&self, edition: Edition) -> Option<&'static str> {
        (edition == Edition::Kr)
            .then_some("Master Roster can't be played in 41kR, because 2nd edition has no slots.")
    }

    fn bridge(&self, terms: &Terms) -> Option<String> {
        let rating = self.usual_rating(terms)?;
        Some(format!(
            "A roster without a Strategy Rating has {rating}, and allies rank by their slot."
        ))
    }

    fn usual_rating(&self, terms: &Terms) -> Option<u8> {
        let rating = terms.house.master_roster.sixth_edition_rating.get();
        (terms.edition == Edition::Sixth).then_some(rating)
    }

    /// MR-10, from cards down to substitution.
    fn before_deployment(&self) -> Vec<crate::Step> {
        vec![Step::CardsDown.into(), forces::Step::Ratings.into(), Step::Strategy.into()]
    }

    fn actions(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Vec<crate::Step> {
        match self.rerolls(battle, parts, seat).filter(|_| battle.turns.is_fighting()) {
            None => Vec::new(),
            Some(0) => vec![Step::AdjustRerolls(seat).into()],
            Some(_) => vec![Step::Reroll(seat).into(), Step::AdjustRerolls(seat).into()],
        }
    }

    fn rerolls(&self, battle: &Battle, parts: &Parts, seat: Seat) -> Option<u8> {
        parts.master_roster.rerolls(battle, seat)
    }

    fn reroll_spent(&self, seat: Seat, kind: RerollKind) -> Option<crate::Fact> {
        Some(Fact::Rerolled { seat, kind }.into())
    }

    fn battle_tasks(&self, terms: &Terms) -> Vec<Task> {
        vec![tasks::rerolls(terms)]
    }
}

impl ListRules for Rules {
    fn check(&self, terms: &Terms, roster: &Roster) -> Report {
        legality::check(roster, terms.edition, terms.points, &terms.house)
    }

    fn auxiliary_limit(&self, terms: &Terms) -> Option<Points> {
        Some(chart::auxiliary_limit(terms.points, &terms.house))
    }
}
