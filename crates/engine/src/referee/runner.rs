//! One run of one step, with the answers that people have sent so far.

use std::collections::BTreeMap;

use dice::{Dice, Roll, Seat, Seeded, Tally};
use serde_json::{Value, json};

use super::journal::EventOf;
use crate::{
    Advice, Ask, Hand, Outcome, Preview, Question, Refusal, Request, RollShape, Ruleset, Shape,
    Table, Unanswered,
    agenda::Pending,
    question::RollAnswer,
    record::{Answered, Digest, Event, Manner, Rolled, SeenBy},
    story::title,
};

/// A question that a step reached without an answer.
pub(super) struct OpenQuestion {
    /// Where its answer is kept: unique within the step, and the same on every run.
    pub(super) key: String,
    pub(super) request: Request,
}

/// What came of running a step.
pub(super) struct Run<R: Ruleset> {
    pub(super) outcome: Option<Outcome<R::Step, R::Fact>>,
    /// Answers and rolls that were new on this run.
    pub(super) events: Vec<EventOf<R>>,
    pub(super) questions: Vec<OpenQuestion>,
    pub(super) options: Vec<OpenQuestion>,
    /// Why the new answer was not taken.
    pub(super) refusal: Option<Refusal>,
    pub(super) advice: Option<Advice>,
    pub(super) preview: Option<Preview>,
}

/// Why a step is being run.
pub(super) enum Mode<'a> {
    /// To see what it asks. It stops at its first new roll.
    Preview,
    /// For advice on the question with this key.
    Advise(&'a str),
    /// To see what an answer to the question with this key would do.
    Foresee(&'a str, &'a Value),
    /// To take it as far as it can go. `lit` says that the step before left an option lit.
    Advance { dice: &'a mut Seeded, lit: bool },
    /// To give it an answer.
    Answer { dice: &'a mut Seeded, key: &'a str, answer: &'a Value },
}

pub(super) struct StepRunner<'a, R: Ruleset> {
    state: &'a R,
    pending: &'a Pending<R::Step>,
    mode: Mode<'a>,
    hand: Hand,
    subject: u32,
    caption: String,
    /// How often each key has come up.
    uses: BTreeMap<String, u32>,
    run: Run<R>,
}

impl<'a, R: Ruleset> StepRunner<'a, R> {
    pub(super) fn run(state: &'a R, pending: &'a Pending<R::Step>, mode: Mode<'a>) -> Run<R> {
        let run = Run {
            outcome: None,
            events: Vec::new(),
            questions: Vec::new(),
            options: Vec::new(),
            refusal: None,
            advice: None,
            preview: None,
        };
        let (hand, caption, uses) = Default::default();
        let mut runner = Self { state, pending, mode, hand, subject: 0, caption, uses, run };
        runner.run.outcome = state.run(&pending.step, &mut runner).ok();
        runner.run
    }

    /// An answer's key: its kind, seat and subject. If those repeat, as after a tie, a number is added.
    fn key(&mut self, kind: &str, seat: Option<Seat>) -> String {
        let seat = seat.map_or_else(|| "any".to_owned(), |seat| seat.0.to_string());
        let key = format!("{kind}/{seat}/{}", self.subject);
        let uses = self.uses.entry(key.clone()).or_default();
        *uses += 1;
        if *uses == 1 { key } else { format!("{key}#{uses}") }
    }

    fn sent(&self, key: &str) -> Option<&'a Value> {
        match self.mode {
            Mode::Answer { key: sent_for, answer, .. } if sent_for == key => Some(answer),
            _ => None,
        }
    }

    /// The answer to a question, old or new, or else the question.
    fn choice<A>(&mut self, question: Question<'_, A>) -> Result<A, Box<OpenQuestion>> {
        let Request { ask, shape, .. } = &question.request;
        let key = self.key(&ask.key, ask.seat);
        let digest = Digest::of(&shape.without_wording());
        if matches!(self.mode, Mode::Advise(about) if about == key) {
            self.run.advice = question.advice();
        }
        if let Mode::Foresee(about, answer) = self.mode
            && about == key
        {
            self.run.preview = question.preview(answer);
        }
        if let Some(value) = self.sent(&key) {
            match question.read(value) {
                Ok(answer) => {
                    let (step, value, private) = (self.pending.id, value.clone(), ask.private);
                    let answered = Answered { step, key, question: digest, value, private };
                    self.run.events.push(Event::Answered(Box::new(answered)));
                    return Ok(answer);
                }
                Err(refusal) => self.run.refusal = Some(refusal),
            }
        }
        let kept = self.pending.answers.get(&key).filter(|kept| kept.question == digest);
        let answer = kept.and_then(|kept| question.read(&kept.value).ok());
        answer.ok_or_else(|| Box::new(OpenQuestion { key, request: question.request }))
    }

    /// The faces and counts of a roll that is being made now, if it is.
    fn result(
        &mut self,
        roll: Roll,
        shape: &RollShape,
        key: &str,
    ) -> Option<Result<RollResult, Refusal>> {
        let unasked = match self.hand {
            Hand::Player | Hand::Anyone | Hand::Private => false,
            Hand::App => {
                self.run.options.is_empty() && !matches!(self.mode, Mode::Advance { lit: true, .. })
            }
            Hand::Blind => true,
        };
        let answer = match self.sent(key) {
            Some(answer) => shape.read(answer),
            None if unasked => Ok(RollAnswer::App),
            None => return None,
        };
        let (Mode::Advance { dice, .. } | Mode::Answer { dice, .. }) = &mut self.mode else {
            return None;
        };
        Some(answer.and_then(|answer| match answer {
            RollAnswer::App => RollResult::of(roll, dice.faces(roll), Manner::App),
            RollAnswer::Faces(faces) => RollResult::of(roll, faces, Manner::Faces),
            RollAnswer::Counts(counts) => {
                Ok(RollResult { faces: Vec::new(), counts, manner: Manner::Outcome })
            }
        }))
    }

    fn ask_for_roll(&mut self, roll: Roll, shape: RollShape, key: String) {
        let dice = match roll.times {
            1 => roll.pool.to_string(),
            times => format!("{times} × {}", roll.pool),
        };
        let needs = shape.needs().map(|needs| format!(", needing {needs}")).unwrap_or_default();
        let mut ask = Ask::seat(roll.by, roll.purpose.key, title(roll, &self.caption));
        ask = ask.help(format!("Roll: {dice}{needs}.")).rule(roll.purpose.rule);
        ask.seat = ask.seat.filter(|_| self.hand != Hand::Anyone);
        let markings = self.state.markings(roll.purpose.key);
        ask.marked = markings.map(|faces| crate::Marked::call(faces, roll.times));
        if self.hand == Hand::Private {
            ask = ask.private(Hand::PRIVATE_COVER);
        }
        let request = Request { ask, shape: Shape::Roll(shape), suggestion: json!("roll") };
        self.run.questions.push(OpenQuestion { key, request });
    }
}

/// How the dice fell.
struct RollResult {
    faces: Vec<u8>,
    counts: Vec<u16>,
    manner: Manner,
}

impl RollResult {
    fn of(roll: Roll, faces: Vec<u8>, manner: Manner) -> Result<Self, Refusal> {
        let tally = roll.read(&faces).map_err(Refusal::new)?;
        let counts = roll.classes().map(|class| tally.count(*class.scores.start())).collect();
        Ok(Self { faces, counts, manner })
    }
}

impl<R: Ruleset> Dice for StepRunner<'_, R> {
    type Wait = Unanswered;

    fn throw(&mut self, roll: Roll) -> Result<Tally, Unanswered> {
        let key = self.key(roll.purpose.key, Some(roll.by));
        let shape = RollShape::of(roll);
        let kept = self.pending.rolls.get(&key);
        if let Some(kept) =
            kept.filter(|kept| kept.roll.without_wording() == shape.without_wording())
        {
            self.run.options.clear();
            return Ok(roll.counted(kept.counts.iter().copied()));
        }
        match self.result(roll, &shape, &key) {
            Some(Ok(RollResult { faces, counts, manner })) => {
                let tally = roll.counted(counts.iter().copied());
                let seen_by = match self.hand {
                    Hand::Player | Hand::Anyone | Hand::App => SeenBy::Everyone,
                    Hand::Private => SeenBy::Roller,
                    Hand::Blind => SeenBy::Nobody,
                };
                self.run.options.clear();
                self.run.events.push(Event::Rolled(Box::new(Rolled {
                    step: self.pending.id,
                    key,
                    by: roll.by,
                    title: title(roll, &self.caption),
                    rule: roll.purpose.rule.map(str::to_owned),
                    roll: shape,
                    faces,
                    counts,
                    manner,
                    seen_by,
                })));
                return Ok(tally);
            }
            Some(Err(refusal)) => self.run.refusal = Some(refusal),
            None => {}
        }
        self.ask_for_roll(roll, shape, key);
        Err(Unanswered)
    }

    fn about(&mut self, subject: u32, caption: impl FnOnce() -> String) {
        (self.subject, self.caption) = (subject, caption());
    }
}

impl<R: Ruleset> Table for StepRunner<'_, R> {
    fn ask<A>(&mut self, question: Question<'_, A>) -> Result<A, Unanswered> {
        self.choice(question).map_err(|posed| {
            self.run.questions.push(*posed);
            Unanswered
        })
    }

    fn offer<A>(&mut self, mut question: Question<'_, A>) -> Option<A> {
        question.request.ask.lit = true;
        self.choice(question).map_err(|posed| self.run.options.push(*posed)).ok()
    }

    fn wait(&mut self) -> Result<(), Unanswered> {
        Err(Unanswered)
    }

    fn hand(&mut self, hand: Hand) -> Hand {
        std::mem::replace(&mut self.hand, hand)
    }
}
