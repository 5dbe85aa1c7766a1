//! Whole games: an edition and its modules, played through views. Internal to Sandtable.
//!
//! A game's state is private to this crate. All that leaves it is a [`View`] or a [`Chronicle`],
//! each for one viewer, and the [`stored`] form, which is for the disk.

mod checklist;
mod chronicle;
mod lists;
mod playback;
mod sequence;
mod setup;
mod simulation;
mod state;
pub mod stored;
mod view;
mod whole;

use board::Point;
pub use checklist::Checklist;
use chronicle::Frames;
pub use chronicle::{BadChronicle, Chapter, Chronicle, Frame, Player, Standing};
use dice::{Seat, Seeded};
use engine::{
    Advice, AnswerError, Corrupt, Line, Preview, Prompt, Referee,
    record::{Moment, Notice},
};
pub use lists::samples;
pub use playback::{Playback, Showing};
use rules::{NewBots, Stage, Terms, battle::score::Verdict};
use serde_json::Value;
pub use setup::{PlayerSetup, Refused, Setup, TableSize};
pub use simulation::{Conduct, Entrant, Kill, Position, Stalled, Summary, UnitRecord};
use state::State;
use stored::{CheckedSetup, Record};
pub use view::{CardView, Map, PlayerView, Turn, View};
pub use whole::WholeGame;

/// A game, live or finished.
#[derive(Clone)]
pub struct Game {
    setup: CheckedSetup,
    records: Vec<Record>,
    referee: Referee<State>,
}

impl Game {
    /// Starts a game from what [`Setup::check`] made of the players' wishes, or takes one up from
    /// its records. Either way, [`Game::records`] may then hold more than were given.
    pub fn open(
        bots: NewBots,
        setup: CheckedSetup,
        mut records: Vec<Record>,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<Self, Corrupt> {
        let setup = setup.compact();
        let start = State::new(setup.terms(), setup.armies(), bots);
        let (referee, record) = if records.is_empty() {
            let (referee, first) = Referee::start(start, Stage::Opening.into(), dice, at)?;
            (referee, Some(first))
        } else {
            Referee::resume(start, &records, dice, at)?
        };
        records.extend(record);
        let mut game = Self { setup, records, referee };
        game.let_bots_think(dice, at)?;
        Ok(game)
    }

    /// Takes a seat's answer. Unless it repeats one, it adds to [`Game::records`]. It stops where
    /// a bot [is to think](Self::is_thinking).
    pub fn answer(
        &mut self,
        seat: Seat,
        id: &str,
        answer: &Value,
        dice: &mut Seeded,
        at: Moment,
    ) -> Result<(), AnswerError> {
        self.records.extend(self.referee.answer(seat, id, answer, dice, at)?);
        // A bot makes its own moves as the steps run. All that can wait on it is a vote, and it agrees.
        while let Some((bot, id, assent)) = self.vote_of_a_bot() {
            self.records.extend(self.referee.answer(bot, &id, &assent, dice, at)?);
        }
        Ok(())
    }

    /// Whether it has stopped for a bot's long thought.
    pub fn is_thinking(&self) -> bool {
        self.referee.thinker().is_some()
    }

    /// Plays on until a person is needed, which may take seconds. It adds to [`Game::records`].
    pub fn let_bots_think(&mut self, dice: &mut Seeded, at: Moment) -> Result<(), Corrupt> {
        while self.is_thinking() {
            self.records.push(self.referee.think(dice, at)?);
        }
        Ok(())
    }

    /// Tells everyone of something that happened outside the game. It adds to [`Game::records`].
    pub fn note(&mut self, notice: Notice, dice: &mut Seeded, at: Moment) -> Result<(), Corrupt> {
        self.records.push(self.referee.note(notice, dice, at)?);
        Ok(())
    }

    fn vote_of_a_bot(&self) -> Option<(Seat, String, Value)> {
        let mut bots =
            self.referee.state().battle.seats().filter(|seat| self.terms().bot(*seat).is_some());
        bots.find_map(|seat| {
            let prompt = self.referee.prompts(seat).next()?;
            Some((seat, prompt.id, prompt.request.suggestion.clone()))
        })
    }

    /// In a battle on screen, the outline of what can be seen from a spot.
    pub fn horizon(&self, from: Point) -> Vec<Point> {
        let (state, from) = (self.referee.state(), self.terms().table.bounds().nearest(from));
        state.umpire().map_or_else(|| state.screen().horizon(from), |umpire| umpire.horizon(from))
    }

    /// What was agreed before the game. None of it is secret.
    pub fn terms(&self) -> &Terms {
        &self.referee.state().battle.terms
    }

    /// Its steps, for players who referee it themselves.
    pub fn checklist(&self) -> Checklist<'_> {
        Checklist::new(self.referee.state())
    }

    /// Whether it has its result.
    pub fn is_finished(&self) -> bool {
        self.result().is_some()
    }

    pub fn result(&self) -> Option<&Verdict> {
        self.referee.state().battle.score.verdict.as_ref()
    }

    pub fn has_conceded(&self, seat: Seat) -> bool {
        self.referee.state().battle.turns.has_conceded(seat)
    }

    /// What a seat may see, or with none, a spectator.
    pub fn view(&self, viewer: Option<Seat>) -> View<'_> {
        View::new(&self.referee, viewer)
    }

    /// The prompts in a seat's view, with the most pressing first.
    pub fn prompts(&self, seat: Seat) -> impl Iterator<Item = Prompt<'_>> {
        self.referee.prompts(seat)
    }

    /// The actions in a seat's view.
    pub fn actions(&self, seat: Seat) -> impl Iterator<Item = Prompt<'_>> {
        self.referee.actions(seat)
    }

    /// Advice on a seat's prompt or action, if that is open and says that it is `advised`.
    pub fn advice(&self, seat: Seat, id: &str) -> Option<Advice> {
        self.referee.advice(seat, id)
    }

    /// What an answer to a seat's prompt would do on the map, if that can be shown.
    pub fn preview(&self, seat: Seat, id: &str, answer: &Value) -> Option<Preview> {
        self.referee.preview(seat, id, answer)
    }

    /// In a battle on screen, what the others have done since a viewer's last turn.
    pub fn playback(&self, viewer: Option<Seat>) -> Playback {
        Playback::of(self.referee.journal(), viewer)
    }

    /// The whole of a viewer's log.
    pub fn log(&self, viewer: Option<Seat>) -> impl Iterator<Item = &Line> {
        self.referee.journal().log(viewer)
    }

    /// The game from its start, as a viewer saw it.
    pub fn chronicle(&self, viewer: Option<Seat>) -> Chronicle {
        let frames = Frames::of(&self.records, self.referee.journal(), viewer);
        Chronicle::new(self.referee.state(), frames, viewer)
    }

    /// For storage only: it holds every secret.
    pub fn setup(&self) -> &CheckedSetup {
        &self.setup
    }

    /// For storage only: they hold every secret.
    pub fn records(&self) -> &[Record] {
        &self.records
    }
}
