//! A game from its start, as one viewer saw it: what reports, replays and game files hold.

use army::Points;
use board::{Edge, Scene};
use dice::Seat;
use engine::{Journal, Line};
use rules::{
    Edition, Section,
    battle::{
        Face, Status,
        score::{Award, Verdict, Vp},
    },
};
use serde::{Deserialize, Serialize};

use crate::{
    CardView, Turn,
    state::State,
    stored::{Record, VERSION},
};

const FORMAT: &str = "sandtable-game";

/// It holds nothing that its viewer could not see, so it can be given to anyone they trust.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    format: String,
    version: u32,
    pub title: String,
    pub edition: Edition,
    pub points: Points,
    pub viewer: Option<Seat>,
    pub seen_from: Edge,
    pub players: Vec<Player>,
    pub briefing: Vec<Section>,
    /// The final score, or the running one, item by item.
    pub awards: Vec<Award>,
    pub result: Option<Verdict>,
    /// One for each answer that told the viewer something.
    pub frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// The first seat on the same team.
    pub side: Seat,
    /// As they stand at the end.
    pub cards: Vec<CardView<'static>>,
}

/// What one answer led to, and how things then stood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub lines: Vec<Line>,
    pub turn: Option<Turn>,
    /// In order of seat.
    pub standings: Vec<Standing>,
    /// There is none if it has not changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub map: Option<Scene>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub vp: Vp,
    pub rerolls: Option<u8>,
    /// Each card that had been laid: its id, how much of it showed, and its status.
    pub cards: Vec<(String, Face, Option<Status>)>,
}

/// The set-up, the deployment, a turn or the reckoning.
#[derive(Clone, Debug, PartialEq)]
pub struct Chapter<'a> {
    pub title: &'a str,
    pub lines: Vec<&'a Line>,
    /// Each seat's VP at its end.
    pub vp: Vec<Vp>,
    /// The map at its end, if that changed during it.
    pub map: Option<&'a Scene>,
}

/// Why a file is not a game that can be shown.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadChronicle {
    #[error("This is not a Sandtable game file.")]
    NotOurs,
    #[error("This file is of format {0}, from a newer Sandtable. This one reads format {VERSION}.")]
    Newer(u32),
    #[error("This game file is damaged: {0}.")]
    Damaged(String),
}

impl Chronicle {
    /// `state` is the game as it stands after the last frame.
    pub(crate) fn new(state: &State, frames: Frames, viewer: Option<Seat>) -> Self {
        let battle = &state.battle;
        let player = |seat| Player {
            name: battle.name(seat).to_owned(),
            side: battle.side(seat),
            cards: state.cards(seat, viewer).into_iter().map(CardView::into_owned).collect(),
        };
        Self {
            format: FORMAT.into(),
            version: VERSION,
            title: battle.terms.title(),
            edition: battle.terms.edition,
            points: battle.terms.points,
            viewer,
            seen_from: battle.field.home_edge(battle, viewer),
            players: battle.seats().map(player).collect(),
            briefing: state.briefing(),
            awards: state.awards(),
            result: battle.score.verdict.clone(),
            frames: frames.taken,
        }
    }

    /// Reads a game file, in whatever encoding it was saved.
    pub fn read(bytes: &[u8]) -> Result<Self, BadChronicle> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u32,
        }
        let text = import::sheet::decode(bytes).ok_or(BadChronicle::NotOurs)?.text;
        let damaged = |why: &dyn ToString| BadChronicle::Damaged(why.to_string());
        match serde_json::from_str(&text) {
            Ok(Label { format, version }) if format == FORMAT && version > VERSION => {
                Err(BadChronicle::Newer(version))
            }
            Ok(Label { format, .. }) if format == FORMAT => {
                let mut file = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
                army::make_plain(&mut file);
                let chronicle: Self =
                    serde_json::from_value(file).map_err(|error| damaged(&error))?;
                let players = chronicle.players.len();
                let whole = chronicle.frames.iter().all(|frame| frame.standings.len() == players);
                let seated = (1..=rules::Terms::MOST_PLAYERS).contains(&players);
                if whole && seated {
                    Ok(chronicle)
                } else {
                    Err(damaged(&"its players don't add up"))
                }
            }
            Err(error) if error.is_eof() && text.contains(FORMAT) => {
                Err(damaged(&"it is cut short"))
            }
            _ => Err(BadChronicle::NotOurs),
        }
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.players.get(seat.index()).map_or("Nobody", |player| &player.name)
    }

    /// The map as it stood at a frame.
    pub fn map_at(&self, frame: usize) -> Option<&Scene> {
        self.frames.iter().take(frame.saturating_add(1)).rev().find_map(|frame| frame.map.as_ref())
    }

    /// The story, split at its headings, without what was undone.
    pub fn chapters(&self) -> Vec<Chapter<'_>> {
        let begin = |title| Chapter { title, lines: Vec::new(), vp: Vec::new(), map: None };
        let (mut chapters, mut chapter) = (Vec::new(), begin("Set-up"));
        for frame in &self.frames {
            let vp = || frame.standings.iter().map(|standing| standing.vp).collect();
            // A frame that opens with a heading shows the new chapter, and not the one before.
            let opens = frame.lines.first().is_some_and(|line| line.heading && !line.struck);
            let map = frame.map.as_ref();
            if !opens {
                (chapter.map, chapter.vp) = (map.or(chapter.map), vp());
            }
            for line in frame.lines.iter().filter(|line| !line.struck) {
                if line.heading {
                    chapters.push(std::mem::replace(
                        &mut chapter,
                        Chapter { vp: vp(), map: map.filter(|_| opens), ..begin(&line.text) },
                    ));
                } else {
                    chapter.lines.push(line);
                }
            }
        }
        chapters.push(chapter);
        chapters
    }
}

/// A chronicle's frames, as they are taken.
#[derive(Default)]
pub(crate) struct Frames {
    taken: Vec<Frame>,
    last_map: Option<Scene>,
}

impl Frames {
    /// Folds the records again, and takes a frame whenever the viewer's log has grown.
    pub(crate) fn of(records: &[Record], now: &Journal<State>, viewer: Option<Seat>) -> Self {
        let mut journal = Journal::new(now.start().clone());
        // The lines are taken from the game as it is now, which knows which were later struck.
        let mut lines = now.log(viewer).cloned();
        let (mut frames, mut told) = (Self::default(), 0);
        for record in records {
            if journal.read(record).is_err() {
                break;
            }
            let new_lines = journal.log(viewer).count() - told;
            told += new_lines;
            frames.take(journal.state(), lines.by_ref().take(new_lines).collect());
        }
        frames
    }

    /// Whether a frame taken now would show a new map.
    pub(crate) fn would_show(&self, state: &State) -> bool {
        self.last_map != Some(state.scene())
    }

    /// Adds a frame, unless there is nothing to tell.
    pub(crate) fn take(&mut self, state: &State, lines: Vec<Line>) {
        if lines.is_empty() {
            return;
        }
        let (battle, awards) = (&state.battle, state.awards());
        let standing = |seat| Standing {
            vp: battle.total(&awards, seat),
            rerolls: battle.rerolls(&state.parts, seat),
            cards: battle
                .forces
                .laid(seat)
                .map(|p| (p.place.to_string(), p.face, p.status))
                .collect(),
        };
        let map = Some(state.scene());
        self.taken.push(Frame {
            lines,
            turn: state.turn_now(),
            standings: battle.seats().map(standing).collect(),
            map: map.clone().filter(|_| map != self.last_map),
        });
        self.last_map = map;
    }
}
