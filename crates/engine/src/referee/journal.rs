//! The fold: from stored events to state, agenda and log. It runs no step.

use std::sync::Arc;

use dice::Seat;

use crate::{
    Audience, Line, Marked, Ruleset, Thrown,
    agenda::Agenda,
    record::{
        Answered, Event, EventIndex, Motion, Notice, Record, Reply, Rewind, Rolled, SeenBy, StepId,
    },
};

pub(crate) type EventOf<R> = Event<<R as Ruleset>::Step, <R as Ruleset>::Fact>;
pub(super) type RecordOf<R> = Record<<R as Ruleset>::Step, <R as Ruleset>::Fact>;

/// Stored events that could not have happened in the order given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The game's record is damaged at event {0}.")]
pub struct Corrupt(pub EventIndex);

/// Where a game stands.
#[derive(Clone)]
pub(super) struct Position<R: Ruleset> {
    pub(super) state: R,
    pub(super) agenda: Agenda<R::Step>,
}

/// A step that ended with an option still lit. Taking the option runs it again from `before`.
#[derive(Clone)]
pub(super) struct Reopenable<R: Ruleset> {
    pub(super) concluded: EventIndex,
    pub(super) step: StepId,
    pub(super) before: Position<R>,
}

/// A motion that awaits its votes.
#[derive(Clone)]
pub(super) struct Proposal {
    pub(super) event: EventIndex,
    pub(super) by: Seat,
    pub(super) motion: Motion,
    pub(super) text: String,
    pub(super) agreed: Vec<Seat>,
    outlasts_play: bool,
}

/// Every event of a game, and all that follows from them.
#[derive(Clone)]
pub struct Journal<R: Ruleset> {
    start: R,
    /// Each event, and whether it still counts.
    events: Vec<(Arc<EventOf<R>>, bool)>,
    record_starts: Vec<EventIndex>,
    /// Each accepted answer, with the first event that came of it.
    pub(super) replies: Vec<(EventIndex, Reply)>,
    log: Vec<(EventIndex, Line)>,
    pub(super) now: Position<R>,
    /// There are several when steps end one after another with no die rolled.
    pub(super) reopenable: Vec<Reopenable<R>>,
    pub(super) proposal: Option<Proposal>,
}

impl<R: Ruleset> Position<R> {
    fn new(state: R) -> Self {
        Self { state, agenda: Agenda::new() }
    }

    /// Applies an event, calling `before_fact` before each fact. Gives nothing if it does not fit.
    fn play(
        &mut self,
        event: &EventOf<R>,
        mut before_fact: impl FnMut(&R, &R::Fact),
    ) -> Option<()> {
        match event {
            Event::Started(step) => self.agenda.start(R::Step::clone(step)),
            Event::Answered(answer) => {
                let pending = self.agenda.find_mut(answer.step)?;
                pending.answers.insert(answer.key.clone(), Answered::clone(answer));
            }
            Event::Rolled(roll) => {
                self.agenda
                    .find_mut(roll.step)?
                    .rolls
                    .insert(roll.key.clone(), Rolled::clone(roll));
            }
            Event::Concluded(end) => {
                self.agenda.conclude(end)?;
                let was_over = self.state.finished();
                for fact in &end.facts {
                    before_fact(&self.state, fact);
                    self.state.apply(fact);
                }
                if self.state.finished() && !was_over {
                    self.agenda.clear();
                }
            }
            _ => {}
        }
        Some(())
    }
}

impl<R: Ruleset> Journal<R> {
    /// The journal of a game in which nothing has happened.
    pub fn new(start: R) -> Self {
        let now = Position::new(start.clone());
        let (events, record_starts, replies, log, reopenable, proposal) = Default::default();
        Self { start, events, record_starts, replies, log, now, reopenable, proposal }
    }

    /// The state before anything happened.
    pub fn start(&self) -> &R {
        &self.start
    }

    pub fn state(&self) -> &R {
        &self.now.state
    }

    /// The lines that a seat, or a spectator, may read, oldest first.
    pub fn log(&self, viewer: Option<Seat>) -> impl DoubleEndedIterator<Item = &Line> {
        self.log.iter().map(|(_, line)| line).filter(move |line| line.audience.includes(viewer))
    }

    /// Every fact that still counts, oldest first.
    pub fn facts(&self) -> impl Iterator<Item = &R::Fact> {
        let standing = self.events.iter().filter(|(_, stands)| *stands);
        standing.flat_map(|(event, _)| match &**event {
            Event::Concluded(end) => &end.facts[..],
            _ => &[],
        })
    }

    /// Goes through all that still counts again. `watch` is shown each step that ends, with the state before it and its facts.
    pub fn retrace(&self, mut watch: impl FnMut(&R, &R::Step, &[R::Fact])) {
        let mut position = Position::new(self.start.clone());
        for (event, _) in self.events.iter().filter(|(_, stands)| *stands) {
            if let Event::Concluded(end) = &**event
                && let Some(pending) = position.agenda.find(end.step)
            {
                watch(&position.state, &pending.step, &end.facts);
            }
            position.play(event, |_, _| ());
        }
    }

    /// How many of a viewer's latest lines came of the same answer.
    pub fn news(&self, viewer: Option<Seat>) -> usize {
        let seen = || self.log.iter().rev().filter(|(_, line)| line.audience.includes(viewer));
        let Some((latest, _)) = seen().next() else { return 0 };
        let first = self.record_starts.iter().rfind(|start| *start <= latest).unwrap_or(&0);
        seen().take_while(|(index, _)| index >= first).count()
    }

    /// Marks where the next record's events begin, and the answer that they come of.
    pub(super) fn start_record(&mut self, reply: Option<Reply>) -> EventIndex {
        let first = self.len();
        self.record_starts.push(first);
        self.replies.extend(reply.map(|reply| (first, reply)));
        first
    }

    /// Adds a record's events.
    pub fn read(&mut self, record: &RecordOf<R>) -> Result<(), Corrupt> {
        self.start_record(record.reply.clone());
        record.events.iter().try_for_each(|event| self.push(Arc::clone(event)))
    }

    pub(super) fn len(&self) -> EventIndex {
        self.events.len()
    }

    /// The events from `first` on, whether or not they still count.
    pub(super) fn since(&self, first: EventIndex) -> impl Iterator<Item = &Arc<EventOf<R>>> {
        self.events.iter().skip(first).map(|(event, _)| event)
    }

    /// An event, if it still counts.
    pub(crate) fn standing(&self, index: EventIndex) -> Option<&EventOf<R>> {
        self.events.get(index).filter(|(_, stands)| *stands).map(|(event, _)| &**event)
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        self.start.players().get(seat.index()).map_or("Somebody", String::as_str)
    }

    pub(super) fn push(&mut self, event: Arc<EventOf<R>>) -> Result<(), Corrupt> {
        let index = self.len();
        let mut lines = Vec::from_iter(self.line_for(&event));
        self.track_proposal(&event);
        self.track_reopenable(&event);
        let fits = match *event {
            Event::Rewound { to, .. } => self.strike(to..index),
            Event::Retracted { event } => self.strike(event..event.saturating_add(1)),
            _ => self.now.play(&event, |state, fact| lines.extend(state.tell(fact))),
        };
        self.log.extend(lines.into_iter().map(|line| (index, line)));
        self.events.push((event, true));
        fits.ok_or(Corrupt(index))
    }

    /// Makes some events no longer count, and works out afresh where the game stands.
    fn strike(&mut self, struck: std::ops::Range<EventIndex>) -> Option<()> {
        for (event, stands) in self.events.get_mut(struck.clone())? {
            *stands &= !event.is_play();
        }
        for (index, line) in &mut self.log {
            line.struck |= self.events.get(*index).is_some_and(|(_, stands)| !stands);
        }
        let mut now = Position::new(self.start.clone());
        for (event, _) in self.events.iter().filter(|(_, stands)| *stands) {
            now.play(event, |_, _| {})?;
        }
        now.state.remember(&self.now.state);
        self.now = now;
        Some(())
    }

    /// A proposal is open until it is refused, withdrawn or carried.
    fn track_proposal(&mut self, event: &EventOf<R>) {
        match (event, &mut self.proposal) {
            (&Event::Proposed { by, ref motion, ref text, outlasts_play }, _) => {
                let (event, motion, text) = (self.len(), motion.clone(), text.clone());
                self.proposal =
                    Some(Proposal { event, by, motion, text, agreed: vec![by], outlasts_play });
            }
            (Event::Voted { by, agrees: true }, Some(proposal)) => proposal.agreed.push(*by),
            (
                Event::Voted { .. }
                | Event::Rewound { why: Rewind::Undo(_) | Rewind::Overrule, .. },
                _,
            ) => {
                self.proposal = None;
            }
            (_, Some(proposal)) if proposal.outlasts_play || event.is_private() => {}
            _ => self.proposal = None,
        }
    }

    /// A step can be reopened until somebody makes a public move or a secret is revealed.
    fn track_reopenable(&mut self, event: &EventOf<R>) {
        match event {
            Event::Concluded(end) if end.facts.iter().any(R::reveals) => self.reopenable.clear(),
            Event::Concluded(end) if end.lit => {
                let before = self.now.clone();
                self.reopenable.push(Reopenable { concluded: self.len(), step: end.step, before });
            }
            Event::Concluded(_)
            | Event::Proposed { .. }
            | Event::Voted { .. }
            | Event::Noted(_) => {}
            Event::Answered(_) | Event::Retracted { .. } if event.is_private() => {}
            _ => self.reopenable.clear(),
        }
    }

    fn line_for(&self, event: &EventOf<R>) -> Option<Line> {
        let text = match event {
            Event::Rolled(rolled) => return self.roll_line(rolled),
            Event::Proposed { text, .. } => text.clone(),
            Event::Voted { by, agrees: true } => format!("{} agrees.", self.name(*by)),
            Event::Voted { by, .. } if self.proposal.as_ref()?.by == *by => {
                format!("{} lets it stand.", self.name(*by))
            }
            Event::Voted { by, .. } => format!("{} refuses.", self.name(*by)),
            Event::Rewound { to, why: Rewind::Undo(by) } => {
                let (_, undone) = self.replies.iter().rfind(|(first, _)| first <= to)?;
                format!("{} takes back {}.", self.name(*by), undone.in_public())
            }
            Event::Noted(notice) => self.notice_text(*notice),
            _ => return None,
        };
        Some(Line::new(text))
    }

    fn notice_text(&self, notice: Notice) -> String {
        match notice {
            Notice::Invited { seat, by } => {
                let inviter = by.map_or("The server's own computer", |by| self.name(by));
                format!("{inviter} invites a new phone to {}'s seat.", self.name(seat))
            }
            Notice::Moved(seat) => format!("{}'s seat moves to another phone.", self.name(seat)),
            Notice::Restored(seat) => {
                format!("A personal code opens {}'s seat on one more device.", self.name(seat))
            }
            Notice::Unsealed => {
                "The game was deleted on a shared phone, which unsealed the lists on it.".into()
            }
            Notice::Released(seat) => {
                format!("{} agrees to save the game so far with all its secrets.", self.name(seat))
            }
        }
    }

    /// A roll's stored key is its purpose's, and then a slash.
    pub(super) fn markings(&self, rolled: &Rolled) -> Option<Vec<String>> {
        self.start.markings(rolled.key.split('/').next()?)
    }

    fn roll_line(&self, rolled: &Rolled) -> Option<Line> {
        let audience = match rolled.seen_by {
            SeenBy::Everyone => Audience::Everyone,
            SeenBy::Roller => Audience::Only(rolled.by),
            SeenBy::Nobody => return None,
        };
        let marked = self.markings(rolled).map(|faces| {
            let title = format!("{} · {}", self.name(rolled.by), rolled.title);
            Marked::result(faces, &title, &rolled.counts)
        });
        let (die, faces) = (rolled.roll.die, rolled.faces.clone());
        let dice = Thrown { die, faces, manner: rolled.manner, marked };
        let line =
            Line::of_roll(self.name(rolled.by), &rolled.title, &rolled.roll, &rolled.counts, dice);
        Some(Line { rule: rolled.rule.clone(), audience, ..line })
    }
}
