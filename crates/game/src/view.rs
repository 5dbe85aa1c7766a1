//! What one viewer may see of a game. It is built by listing that, never by hiding the rest.

use std::borrow::Cow;

use army::{Card, Category, Force, Points};
use board::{Edge, Scene};
use dice::Seat;
use engine::{Line, Prompt, Referee, Waiting};
use rules::{
    Bot, Edition, Module, Section,
    battle::{
        Face, Placed, Status,
        score::{Award, Verdict, Vp},
        turns::Phase,
        unlaid_id,
    },
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::state::State;

/// How many of the latest lines of the log a view holds, unless more are news.
const RECENT_LINES: usize = 20;

#[derive(Debug, Serialize, JsonSchema)]
pub struct View<'a> {
    /// `setup` until deployment begins.
    pub phase: Phase,
    pub finished: bool,
    /// Whose view it is. A spectator has no seat.
    pub seat: Option<Seat>,
    /// What the game awaits from this seat.
    pub prompt: Option<Prompt<'a>>,
    /// What else it awaits from this seat, which may be answered first.
    pub other_prompts: Vec<Prompt<'a>>,
    /// What this seat may do but need not. They are answered as prompts are.
    pub actions: Vec<Prompt<'a>>,
    /// Every seat that holds a prompt.
    pub waiting: Vec<Waiting<'a>>,
    pub title: String,
    pub edition: Edition,
    pub modules: Vec<Module>,
    pub points: Points,
    /// Whether the battle is fought on the map, model by model.
    pub screen: bool,
    pub turn: Option<Turn>,
    pub players: Vec<PlayerView<'a>>,
    /// The running score, or the final one, item by item.
    pub awards: Vec<Award>,
    pub result: Option<&'a Verdict>,
    pub briefing: Vec<Section>,
    /// Whether the briefing has the missions yet, if the scenario rolls for any.
    #[serde(skip)]
    pub has_missions: bool,
    pub map: Map,
    /// The latest lines of the log, oldest first.
    pub log: Vec<&'a Line>,
    /// How many of those lines came of the latest answer.
    pub news: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    /// The game turn, from 1.
    pub number: u8,
    /// Whose turn it is.
    pub seat: Option<Seat>,
    pub night: bool,
    pub time_called: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Map {
    #[serde(flatten)]
    pub scene: Scene,
    /// The edge at which the viewer stands.
    pub seen_from: Edge,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct PlayerView<'a> {
    pub seat: Seat,
    pub name: &'a str,
    /// The bot that plays this seat, if one does.
    pub bot: Option<Bot>,
    /// The first seat on the same team.
    pub side: Seat,
    /// The team's victory points.
    pub vp: Vp,
    /// Tactical Rerolls left, in a game that has them.
    pub rerolls: Option<u8>,
    pub strategy_rating: Option<u8>,
    pub cards: Vec<CardView<'a>>,
}

/// A card, with as much of its front as the viewer may see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CardView<'a> {
    pub id: String,
    pub category: Category,
    pub scouts: bool,
    /// Which force it is in now.
    pub force: Force,
    /// How much of it the other players may see.
    pub face: Face,
    pub status: Option<Status>,
    /// Whether it is known only because it was seen before an undo.
    pub glimpsed: bool,
    pub front: Option<Cow<'a, Card>>,
    /// For each of its units that the app keeps track of: its strength, and its states with when they end.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
}

impl<'a> View<'a> {
    pub(crate) fn new(referee: &'a Referee<State>, viewer: Option<Seat>) -> Self {
        let (state, journal) = (referee.state(), referee.journal());
        let (battle, terms) = (&state.battle, &*state.battle.terms);
        let mut prompts = viewer.into_iter().flat_map(|seat| referee.prompts(seat));
        let (awards, news) = (state.awards(), journal.news(viewer));
        let mut log: Vec<_> = journal.log(viewer).rev().take(RECENT_LINES.max(news)).collect();
        log.reverse();
        let player = |seat| PlayerView {
            seat,
            name: battle.name(seat),
            bot: terms.bot(seat),
            side: battle.side(seat),
            vp: battle.total(&awards, seat),
            rerolls: battle.rerolls(&state.parts, seat),
            strategy_rating: battle.army(seat).rating,
            cards: state.cards(seat, viewer),
        };
        Self {
            phase: battle.phase(),
            finished: battle.score.verdict.is_some(),
            seat: viewer,
            prompt: prompts.next(),
            other_prompts: prompts.collect(),
            actions: viewer.into_iter().flat_map(|seat| referee.actions(seat)).collect(),
            waiting: referee.waiting().collect(),
            title: terms.title(),
            edition: terms.edition,
            modules: Module::ALL.into_iter().filter(|module| module.is_in(terms)).collect(),
            points: terms.points,
            screen: terms.screen,
            turn: state.turn_now(),
            players: battle.seats().map(player).collect(),
            result: battle.score.verdict.as_ref(),
            briefing: state.briefing(),
            has_missions: terms.scenario.has_missions(&state.parts),
            map: Map { scene: state.scene(), seen_from: battle.field.home_edge(battle, viewer) },
            awards,
            log,
            news,
        }
    }

    /// A card by its id, with its owner.
    pub fn card(&self, id: &str) -> Option<(&PlayerView<'a>, &CardView<'a>)> {
        self.players
            .iter()
            .find_map(|player| Some((player, player.cards.iter().find(|card| card.id == id)?)))
    }
}

impl State {
    pub(crate) fn turn_now(&self) -> Option<Turn> {
        let turns = &self.battle.turns;
        let (night, time_called) = (turns.is_night(), turns.time_called);
        (turns.round > 0).then_some(Turn {
            number: turns.round,
            seat: turns.active,
            night,
            time_called,
        })
    }

    /// The cards of `owner` that a viewer may know of (MR-11, MR-18, MR-19).
    pub(crate) fn cards(&self, owner: Seat, viewer: Option<Seat>) -> Vec<CardView<'_>> {
        let army = self.battle.army(owner);
        let whole = viewer == Some(owner) || army.open;
        let states = |place| {
            self.umpire().map_or_else(
                || self.skirmish().card_states(place),
                |umpire| umpire.card_states(place),
            )
        };
        let laid = self.battle.forces.laid(owner);
        let mut cards: Vec<_> = laid
            .map(|placed| CardView {
                states: Some(states(placed.place))
                    .filter(|it| !it.is_empty())
                    .unwrap_or_else(|| placed.harm()),
                ..CardView::laid(placed, whole)
            })
            .collect();
        if whole {
            cards.extend(
                army.unlaid().map(|(index, card)| CardView::loose(unlaid_id(owner, index), card)),
            );
        } else {
            let glimpse = |(n, card)| CardView {
                glimpsed: true,
                face: Face::Front,
                ..CardView::loose(format!("seen-{}-{n}", owner.0), card)
            };
            cards.extend((1..).zip(army.glimpsed()).map(glimpse));
        }
        cards
    }
}

impl<'a> CardView<'a> {
    fn laid(placed: Placed<'a>, whole: bool) -> Self {
        Self {
            force: Force::Main,
            face: placed.face,
            status: placed.status,
            front: if whole { Some(Cow::Borrowed(placed.card)) } else { placed.shown() },
            ..Self::loose(placed.place.to_string(), placed.card)
        }
    }

    /// A card that is not on the table.
    fn loose(id: String, card: &'a Card) -> Self {
        Self {
            id,
            category: card.category.clone(),
            scouts: card.scouts,
            force: card.force,
            face: Face::Back,
            status: None,
            glimpsed: false,
            front: Some(Cow::Borrowed(card)),
            states: Vec::new(),
        }
    }

    pub(crate) fn into_owned(self) -> CardView<'static> {
        CardView { front: self.front.map(|front| Cow::Owned(front.into_owned())), ..self }
    }
}
