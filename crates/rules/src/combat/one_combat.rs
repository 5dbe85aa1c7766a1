//! A game that is one Combat: it starts at the charge, and is over when the Combat is.

use dice::Seat;
use engine::{Ask, Choice, Input, Table};

use super::{Intent, Step, Umpire};
use crate::{
    Outcome, Played,
    battle::{
        score::{self, Grounds},
        turns,
    },
};

/// After as many rounds as the longest game has, stopping is suggested.
const LONGEST_GAME: u16 = 14;

#[derive(Clone, Copy)]
enum Next {
    Fight,
    Charge,
    Stop,
}

impl Umpire<'_> {
    /// The first player charges.
    pub(super) fn one_combat(self) -> Outcome {
        Outcome::of(turns::Fact::RoundBegan)
            .and(turns::Fact::TurnBegan(Seat::FIRST))
            .then(Step::Choose(Seat::FIRST, Intent::Charge))
            .then(Step::Interlude)
    }

    /// The players' turns alternate, with one round in each.
    pub(super) fn interlude<T: Table>(self, table: &mut T) -> Played<T> {
        let seat = self.battle.turns.active.unwrap_or(Seat::FIRST);
        let Some(combat) = self.state.combats().next() else {
            return Ok(self.finish(self.state.victor, Grounds::CombatEnded));
        };
        if !combat.is_due(self.turn()) {
            let new_round = (seat == Seat::SECOND).then_some(turns::Fact::RoundBegan);
            return Ok(Outcome::nothing()
                .and_all(new_round)
                .and(turns::Fact::TurnBegan(seat.opponent()))
                .then(Step::Interlude));
        }
        let fight = format!("Fight round {}", combat.rounds.saturating_add(1));
        let mut options = vec![(Next::Fight, Choice::new("fight", fight))];
        if combat.may_be_joined(self.turn()) {
            options.push((Next::Charge, Choice::new("charge", "Another unit charges in")));
        }
        options.push((Next::Stop, Choice::new("stop", "Stop here")));
        let input = Input::one(options).suggest(if combat.rounds < LONGEST_GAME {
            "fight"
        } else {
            "stop"
        });
        let ask = Ask::seat(seat, "assault", format!("{}'s Assault phase", self.battle.name(seat)));
        Ok(match table.ask(ask.help(format!("{}.", self.title(&combat.sides))).with(input))? {
            Next::Fight => self.begin(combat).then(Step::Interlude),
            Next::Charge => {
                Outcome::nothing().then(Step::Choose(seat, Intent::Charge)).then(Step::Interlude)
            }
            Next::Stop => self.finish(None, Grounds::CombatStopped),
        })
    }

    fn finish(self, victor: Option<Seat>, grounds: Grounds) -> Outcome {
        let winners = victor.map_or(Seat::BOTH.into(), |seat| vec![seat]);
        let (draw, awards) = (victor.is_none(), self.battle.score.awards.clone());
        Outcome::of(score::Fact::Ended { winners, draw, grounds, rule: None, awards })
    }
}
