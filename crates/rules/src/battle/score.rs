//! Victory points, each with its reason, and the result.

use army::Points;
use dice::Seat;
use engine::{Ask, Fields, Input, Line, Refusal, Table};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use super::reason::{Grounds, Reason};
use super::{Battle, Scoring};
use crate::{Outcome, Played};

/// Victory points. In 4th edition they are shares of a cost, so they need not be whole.
pub type Vp = Points;

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// What has been scored outside the scenario's own reckoning.
    pub awards: Vec<Award<Reason>>,
    pub verdict: Option<Verdict>,
}

/// It is stored with a [`Reason`], and shown with that in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "Award")]
pub struct Award<R = String> {
    pub seat: Seat,
    pub vp: Vp,
    pub reason: R,
    pub rule: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Verdict {
    /// Everyone on the winning side, or on the sides that drew, bar any who conceded.
    pub winners: Vec<Seat>,
    pub draw: bool,
    /// The result, and why, in a sentence.
    pub text: String,
    pub rule: Option<String>,
    /// Every victory point.
    pub awards: Vec<Award>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// An action: a player enters points for a mission of the players' own.
    Claim(Seat),
    /// An action: the players agree to change a score.
    Adjust(Seat),
    /// The end of a mission of the players' own.
    Reckon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    Awarded(Award<Reason>),
    Ended {
        winners: Vec<Seat>,
        draw: bool,
        grounds: Grounds,
        rule: Option<String>,
        awards: Vec<Award<Reason>>,
    },
}

impl Award<Reason> {
    pub(crate) fn new(seat: Seat, vp: Vp, reason: Reason, rule: &str) -> Self {
        Self { seat, vp, reason, rule: Some(rule.to_owned()) }
    }

    pub fn worded(&self) -> Award {
        Award {
            seat: self.seat,
            vp: self.vp,
            reason: self.reason.to_string(),
            rule: self.rule.clone(),
        }
    }

    fn entered(seat: Seat, vp: i16, reason: Reason) -> Self {
        let size = Vp::whole(vp.unsigned_abs().into());
        Self { seat, vp: if vp < 0 { Vp::ZERO - size } else { size }, reason, rule: None }
    }
}

impl Battle {
    pub fn apply_score(&mut self, fact: &Fact) {
        if let Fact::Awarded(award) = fact {
            self.score.awards.push(award.clone());
        }
        self.score.verdict = self.worded(fact).or(self.score.verdict.take());
    }

    /// The verdict in a fact that ends the game.
    fn worded(&self, fact: &Fact) -> Option<Verdict> {
        let Fact::Ended { winners, draw, grounds, rule, awards } = fact.clone() else {
            return None;
        };
        let (text, awards) =
            (grounds.words(self, &winners, draw), awards.iter().map(Award::worded));
        Some(Verdict { winners, draw, text, rule, awards: awards.collect() })
    }

    /// What some awards come to for a seat's team.
    pub fn total<R>(&self, awards: &[Award<R>], seat: Seat) -> Vp {
        awards
            .iter()
            .filter(|award| self.side(award.seat) == self.side(seat))
            .map(|award| award.vp)
            .sum()
    }

    /// Ends the game on the scenario's awards and any others. A lead under `margin` is a draw.
    pub(crate) fn verdict(&self, scenario: Vec<Award<Reason>>, margin: Vp, rule: &str) -> Fact {
        let awards = [scenario, self.score.awards.clone()].concat();
        let total = |side| self.total(&awards, side);
        let mut sides = self.contenders();
        let alone = sides.len() == 1;
        sides.sort_by_key(|side| std::cmp::Reverse(total(*side)));
        let scores = sides.iter().take(2).map(|side| total(*side)).collect();
        let best = sides.first().map_or(Vp::ZERO, |side| total(*side));
        let close = sides.iter().any(|side| total(*side) != best && best - total(*side) < margin);
        sides.retain(|side| total(*side) == best || best - total(*side) < margin);
        let grounds = Grounds::Score { scores, lead_needed: close.then_some(margin), alone };
        self.ending(&sides, grounds, rule, awards)
    }

    /// Ends the game against whoever has conceded or been wiped out, whatever the score.
    pub fn forfeit(&self, scenario: Vec<Award<Reason>>) -> Fact {
        let conceded = self.sides().any(|side| self.has_given_up(side));
        let lost = |side: &Seat| {
            if conceded { self.has_given_up(*side) } else { self.is_wiped_out(*side) }
        };
        let (losers, left): (Vec<_>, Vec<_>) = self.sides().partition(lost);
        let seats = losers.iter().flat_map(|side| self.team(*side)).collect();
        let why = match (conceded, losers.len()) {
            (true, _) => Grounds::Conceded(seats),
            (false, 1) => Grounds::WipedOut(seats),
            (false, _) => Grounds::AllWipedOut,
        };
        let winners = if left.is_empty() { losers } else { left };
        self.ending(&winners, why, "RE-24", [scenario, self.score.awards.clone()].concat())
    }

    /// The sides that can still score and win: those with a player who still takes turns (FB-13).
    /// If all are wiped out, they are those that have not conceded.
    fn contenders(&self) -> Vec<Seat> {
        let fights_on = |side: &Seat| self.team(*side).any(|seat| self.takes_turns(seat));
        match self.sides().any(|side| fights_on(&side)) {
            true => self.sides().filter(fights_on).collect(),
            false => self.sides().filter(|side| !self.has_given_up(*side)).collect(),
        }
    }

    fn has_given_up(&self, side: Seat) -> bool {
        self.team(side).all(|seat| self.turns.has_conceded(seat))
    }

    fn ending(
        &self,
        sides: &[Seat],
        grounds: Grounds,
        rule: &str,
        awards: Vec<Award<Reason>>,
    ) -> Fact {
        let members = sides.iter().flat_map(|side| self.team(*side));
        let winners = members.filter(|seat| !self.turns.has_conceded(*seat)).collect();
        Fact::Ended { winners, draw: sides.len() > 1, grounds, rule: Some(rule.into()), awards }
    }
}

pub fn run<T: Table>(battle: &Battle, step: &Step, table: &mut T) -> Played<T> {
    let or = |text: String, usual| if text.is_empty() { usual } else { Reason::Written(text) };
    match *step {
        Step::Claim(seat) => {
            let form = Input::number(1..=9999, 1)
                .field("vp", "VP")
                .and(Input::text(60).field("for", "For what"));
            let ask = Ask::seat(seat, "claim", "Score VP").prominent();
            let (vp, reason) = table.ask(ask.with(form.submit("Score")))?;
            Ok(Outcome::of(Fact::Awarded(Award::entered(seat, vp, or(reason, Reason::OwnMission)))))
        }
        Step::Adjust(by) => {
            let some = |vp| Refusal::unless(vp != 0, "Give a change other than 0.").map(|()| vp);
            let form = Input::one(battle.seats().map(|seat| battle.choice(seat)))
                .field("seat", "Whose")
                .and(
                    Input::number(-9999..=9999, 1)
                        .and_then(some)
                        .field("vp", "VP to add, or take away"),
                )
                .and(Input::text(60).field("for", "Why"));
            let ask = Ask::seat(by, "adjust-vp", "Adjust VP").help("Everyone must agree.");
            let ((seat, vp), reason) = table.ask(ask.with(form.submit("Ask to adjust")))?;
            let award = Award::entered(seat, vp, or(reason, Reason::Agreed));
            let text = format!(
                "{} asks for {vp:+} VP to {}: {}.",
                battle.name(by),
                battle.name(seat),
                award.reason
            );
            let agreed = table.agree(battle.others(by), &text)?;
            Ok(Outcome::nothing().and_all(agreed.then_some(Fact::Awarded(award))))
        }
        Step::Reckon => {
            let fields = battle.seats().map(|seat| {
                let field = Input::number(0..=9999, 0).field(seat.0.to_string(), battle.name(seat));
                field.map(move |vp| Award::entered(seat, vp, Reason::AtTheEnd))
            });
            let ask = Ask::anyone("reckon", "How many more VP does each player score at the end?");
            let mut awards = table.ask(ask.with(Fields::all(fields).submit("Finish the game")))?;
            awards.retain(|award| award.vp != Vp::ZERO);
            Ok(Outcome::of(battle.verdict(awards, Vp::ZERO, "6E-8")))
        }
    }
}

pub fn actions(battle: &Battle, seat: Seat) -> impl Iterator<Item = Step> {
    let own_mission = battle.conventions().scoring == Scoring::Entered;
    let steps = own_mission.then_some(Step::Claim(seat)).into_iter().chain([Step::Adjust(seat)]);
    steps.filter(|_| battle.turns.round > 0)
}

pub fn tell(battle: &Battle, fact: &Fact) -> Vec<Line> {
    let award = |Award { seat, vp, reason, rule }: &Award| Line {
        rule: rule.clone(),
        ..Line::new(format!("{}: {vp} VP. {reason}.", battle.team_name(*seat)))
    };
    match (fact, battle.worded(fact)) {
        (Fact::Awarded(awarded), _) => vec![award(&awarded.worded())],
        (_, Some(Verdict { text, rule, awards, .. })) => {
            awards.iter().map(award).chain([Line { rule, ..Line::new(text) }]).collect()
        }
        (_, None) => Vec::new(),
    }
}
