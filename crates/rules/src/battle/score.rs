//! Victory points, each with its reason, and the result.

use army::Points;
use dice::Seat;
use engine::{Ask, Fields, Input, Line, Refusal, Table};
use itertools::Itertools;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Battle, Scoring};
use crate::{Outcome, Played, words};

/// Victory points. In 4th edition they are shares of a cost, so they need not be whole.
pub type Vp = Points;

#[derive(Clone, Debug, Default)]
pub struct Score {
    /// What has been scored outside the scenario's own reckoning.
    pub awards: Vec<Award>,
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Award {
    pub seat: Seat,
    pub vp: Vp,
    pub reason: String,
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
    Awarded(Award),
    Ended(Verdict),
}

impl Award {
    pub(crate) fn new(seat: Seat, vp: Vp, reason: impl ToString, rule: &str) -> Self {
        Self { seat, vp, reason: reason.to_string(), rule: Some(rule.to_owned()) }
    }

    fn entered(seat: Seat, vp: i16, reason: String) -> Self {
        let size = Vp::whole(vp.unsigned_abs().into());
        Self { seat, vp: if vp < 0 { Vp::ZERO - size } else { size }, reason, rule: None }
    }
}

impl Score {
    pub fn apply(&mut self, fact: &Fact) {
        match fact {
            Fact::Awarded(award) => self.awards.push(award.clone()),
            Fact::Ended(verdict) => self.verdict = Some(verdict.clone()),
        }
    }
}

impl Battle {
    /// What some awards come to for a seat's team.
    pub fn total(&self, awards: &[Award], seat: Seat) -> Vp {
        awards
            .iter()
            .filter(|award| self.side(award.seat) == self.side(seat))
            .map(|award| award.vp)
            .sum()
    }

    /// Ends the game on the scenario's awards and any others. A lead under `margin` is a draw.
    pub(crate) fn verdict(&self, scenario: Vec<Award>, margin: Vp, rule: &str) -> Fact {
        let awards = [scenario, self.score.awards.clone()].concat();
        let total = |side| self.total(&awards, side);
        let mut sides = self.contenders();
        let alone = sides.len() == 1;
        sides.sort_by_key(|side| std::cmp::Reverse(total(*side)));
        let scores = sides.iter().take(2).map(|side| total(*side)).join(" to ");
        let best = sides.first().map_or(Vp::ZERO, |side| total(*side));
        let close = sides.iter().any(|side| total(*side) != best && best - total(*side) < margin);
        sides.retain(|side| total(*side) == best || best - total(*side) < margin);
        let why = match (close, alone) {
            (true, _) => format!(": a lead under {margin} is not enough"),
            (false, true) => ", as nobody else is left".to_owned(),
            (false, false) => String::new(),
        };
        self.ending(&sides, format!("{scores} VP{why}"), rule, awards)
    }

    /// Ends the game against whoever has conceded or been wiped out, whatever the score.
    pub fn forfeit(&self, scenario: Vec<Award>) -> Fact {
        let conceded = self.sides().any(|side| self.has_given_up(side));
        let lost = |side: &Seat| {
            if conceded { self.has_given_up(*side) } else { self.is_wiped_out(*side) }
        };
        let (losers, left): (Vec<_>, Vec<_>) = self.sides().partition(lost);
        let names =
            words::list(losers.iter().flat_map(|side| self.team(*side)).map(|s| self.name(s)));
        let why = match (conceded, losers.len()) {
            (true, _) => format!("as {names} conceded"),
            (false, 1) => format!("as {names} has no models on the table"),
            (false, _) => "as nobody has any models on the table".to_owned(),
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

    fn ending(&self, sides: &[Seat], why: String, rule: &str, awards: Vec<Award>) -> Fact {
        let members = sides.iter().flat_map(|side| self.team(*side));
        let winners: Vec<_> = members.filter(|seat| !self.turns.has_conceded(*seat)).collect();
        let names = words::list(winners.iter().map(|seat| self.name(*seat)));
        let text = match (sides.len(), winners.len()) {
            (_, 1) => format!("{names} wins, {why}."),
            (1, _) => format!("{names} win, {why}."),
            _ if winners.len() == self.terms.players.len() => format!("A draw, {why}."),
            _ => format!("{names} share the win, {why}."),
        };
        Fact::Ended(Verdict {
            winners,
            draw: sides.len() > 1,
            text,
            rule: Some(rule.into()),
            awards,
        })
    }
}

pub fn run<T: Table>(battle: &Battle, step: &Step, table: &mut T) -> Played<T> {
    let or =
        |reason: String, usual: &str| if reason.is_empty() { usual.to_owned() } else { reason };
    match *step {
        Step::Claim(seat) => {
            let form = Input::number(1..=9999, 1)
                .field("vp", "VP")
                .and(Input::text(60).field("for", "For what"));
            let ask = Ask::seat(seat, "claim", "Score VP").prominent();
            let (vp, reason) = table.ask(ask.with(form.submit("Score")))?;
            Ok(Outcome::of(Fact::Awarded(Award::entered(seat, vp, or(reason, "The mission")))))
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
            let award = Award::entered(seat, vp, or(reason, "Agreed by the players"));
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
                field.map(move |vp| Award::entered(seat, vp, "Scored at the end".into()))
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
    match fact {
        Fact::Awarded(awarded) => vec![award(awarded)],
        Fact::Ended(verdict) => {
            let result = Line { rule: verdict.rule.clone(), ..Line::new(&verdict.text) };
            verdict.awards.iter().map(award).chain([result]).collect()
        }
    }
}
