//! Coconut Shy, a game that exists to be tested.
//!
//! Both players bid in secret, and the higher bidder throws that many dice: each 4+ is a point.
//! Before the throw the other may duck, once, which on a 3+ makes it 5+. After it the thrower may
//! throw again, once. Either may cheer at any time.

use dice::{Purpose, Roll, Seat, Seeded};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    AnswerError, Ask, Clock, Input, Line, Outcome, Prompt, Referee, Ruleset, Table, record::Record,
};

pub(super) const ANN: Seat = Seat::FIRST;
pub(super) const BO: Seat = Seat::SECOND;

const THROW: Purpose = Purpose::new("throw", "Throw");
const RETHROW: Purpose = Purpose::new("rethrow", "Second throw");
const DUCK: Purpose = Purpose::new("duck", "Duck");

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Shy {
    pub(super) names: Vec<String>,
    pub(super) rounds_left: u8,
    /// What a throw needs. A test changes it to stand for a corrected rule.
    pub(super) needs: u8,
    pub(super) points: [u16; 2],
    pub(super) cheers: u8,
    pub(super) bids_seen: Vec<[u8; 2]>,
    pub(super) ducked: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Step {
    Bid,
    Throw { by: Seat, dice: u8 },
    Duck(Seat),
    Cheer(Seat),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Fact {
    Bids([u8; 2]),
    Ducked(bool),
    Scored(Seat, u16),
    Cheered,
}

impl Shy {
    pub(super) fn new(rounds: u8) -> Self {
        let names = vec!["Ann".into(), "Bo".into()];
        Self { names, rounds_left: rounds, needs: 4, ..Self::default() }
    }

    fn bid<T: Table>(seat: Seat, table: &mut T) -> Result<u8, T::Wait> {
        let clock = Clock { name: "bid", seconds: 60 };
        let ask = |key, text| Ask::seat(seat, key, text).private("Bidding").timed(clock);
        match table.ask(ask("bid", "Your bid?").with(Input::number(1_u8..=3, 2)))? {
            3 => table.ask(ask("sure", "All three?").with(Input::confirm("Yes"))).map(|()| 3),
            bid => Ok(bid),
        }
    }

    fn throw<T: Table>(&self, by: Seat, dice: u8, table: &mut T) -> Played<T> {
        let duck = Ask::seat(by.opponent(), "duck", "Duck").with(Input::confirm("Duck"));
        if self.ducked.is_none() && table.offer(duck).is_some() {
            return Ok(
                Outcome::nothing().then_all([Step::Duck(by.opponent()), Step::Throw { by, dice }])
            );
        }
        let needs = self.needs + u8::from(self.ducked == Some(true));
        let roll = |purpose| Roll::d6(purpose, by).times(dice.into()).at_least(needs);
        let mut tally = table.roll(roll(&THROW))?;
        if table.offer(Ask::seat(by, "again", "Again").with(Input::confirm("Again"))).is_some() {
            tally = table.roll(roll(&RETHROW))?;
        }
        Ok(Outcome::of(Fact::Scored(by, tally.passes())).then(Step::Bid))
    }
}

type Played<T> = Result<Outcome<Step, Fact>, <T as dice::Dice>::Wait>;

impl Ruleset for Shy {
    type Step = Step;
    type Fact = Fact;

    fn players(&self) -> &[String] {
        &self.names
    }

    fn run<T: Table>(&self, step: &Step, table: &mut T) -> Played<T> {
        match *step {
            Step::Bid => {
                let [ann, bo] = Seat::BOTH.map(|seat| Self::bid(seat, table));
                let (ann, bo) = (ann?, bo?);
                let throw = Step::Throw { by: if ann >= bo { ANN } else { BO }, dice: ann.max(bo) };
                Ok(Outcome::of(Fact::Bids([ann, bo])).then(throw))
            }
            Step::Throw { by, dice } => self.throw(by, dice, table),
            Step::Duck(by) => {
                Ok(Outcome::of(Fact::Ducked(table.roll(Roll::d6(&DUCK, by).at_least(3))?.passed())))
            }
            Step::Cheer(by) => {
                table.ask(Ask::seat(by, "cheer", "Cheer").with(Input::confirm("Hooray")))?;
                Ok(Outcome::of(Fact::Cheered))
            }
        }
    }

    fn actions(&self, seat: Seat) -> Vec<Step> {
        vec![Step::Cheer(seat)]
    }

    fn tell(&self, fact: &Fact) -> Vec<Line> {
        vec![Line::new(format!("{fact:?}"))]
    }

    fn apply(&mut self, fact: &Fact) {
        match *fact {
            Fact::Bids(bids) => self.bids_seen.push(bids),
            Fact::Ducked(ducked) => self.ducked = Some(ducked),
            Fact::Scored(seat, points) => {
                self.points[seat.index()] += points;
                self.rounds_left -= 1;
                self.ducked = None;
            }
            Fact::Cheered => self.cheers += 1,
        }
    }

    fn reveals(fact: &Fact) -> bool {
        matches!(fact, Fact::Bids(_))
    }

    fn remember(&mut self, undone: &Self) {
        self.bids_seen.clone_from(&undone.bids_seen);
    }

    fn finished(&self) -> bool {
        self.rounds_left == 0
    }
}

/// A refereed game, and what has been stored of it.
pub(super) struct Scene {
    pub(super) referee: Referee<Shy>,
    pub(super) stored: Vec<Record<Step, Fact>>,
    pub(super) now: u64,
}

impl Scene {
    pub(super) fn new() -> Self {
        let (referee, first) =
            Referee::start(Shy::new(2), Step::Bid, &mut Seeded::new(1), 0).unwrap();
        Self { referee, stored: vec![first], now: 0 }
    }

    /// Ann has outbid Bo, and is about to throw two dice.
    pub(super) fn ann_to_throw() -> Self {
        let mut scene = Self::new();
        scene.say(ANN, "bid", 2).say(BO, "bid", 1);
        scene
    }

    pub(super) fn open(&self, seat: Seat, key: &str) -> Option<Prompt<'_>> {
        let mut open = self.referee.prompts(seat).chain(self.referee.actions(seat));
        open.find(|prompt| prompt.request.ask.key == key)
    }

    pub(super) fn id(&self, seat: Seat, key: &str) -> String {
        self.open(seat, key).unwrap_or_else(|| panic!("{seat:?} has no {key}")).id
    }

    /// Sends an answer, and says whether it was new.
    pub(super) fn send(
        &mut self,
        seat: Seat,
        id: &str,
        answer: Value,
    ) -> Result<bool, AnswerError> {
        match self.referee.answer(seat, id, &answer, &mut Seeded::new(1), self.now)? {
            Some(record) => self.stored.push(record),
            None => return Ok(false),
        }
        Ok(true)
    }

    pub(super) fn say(&mut self, seat: Seat, key: &str, answer: impl Into<Value>) -> &mut Self {
        assert_eq!(self.send(seat, &self.id(seat, key), answer.into()), Ok(true));
        self
    }

    pub(super) fn throw(&mut self, seat: Seat, key: &str, faces: &[u8]) -> &mut Self {
        self.say(seat, key, json!({ "faces": faces }))
    }

    /// Restarts from the stored text, under rules that may have changed.
    pub(super) fn reload(&mut self, start: Shy) {
        self.stored = serde_json::from_str(&json!(self.stored).to_string()).unwrap();
        let (referee, extra) =
            Referee::resume(start, &self.stored, &mut Seeded::new(2), 9).unwrap();
        self.referee = referee;
        self.stored.extend(extra);
    }

    pub(super) fn state(&self) -> &Shy {
        self.referee.state()
    }

    /// All that a seat is shown.
    pub(super) fn view(&self, seat: Seat) -> Value {
        let referee = &self.referee;
        let open: Vec<_> = referee.prompts(seat).chain(referee.actions(seat)).collect();
        let log: Vec<_> = referee.journal().log(Some(seat)).collect();
        json!([open, log, referee.waiting().collect::<Vec<_>>()])
    }
}
