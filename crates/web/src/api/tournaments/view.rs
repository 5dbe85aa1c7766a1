//! A tournament as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use tournament::{
    Brief, Clock, Pairing, Penalty, Place, PlayerId, Report, Role, Round, Settings, Standing, View,
};

#[derive(Serialize, JsonSchema)]
pub(super) struct TournamentView<'a> {
    id: &'a str,
    /// Whether the token was the organiser's.
    organiser: bool,
    /// The player whose token it was.
    player: Option<PlayerId>,
    /// Whether every round has been played, and every result is in.
    finished: bool,
    settings: &'a Settings,
    /// In the order in which they entered.
    players: Vec<Entrant<'a>>,
    rounds: Vec<RoundView<'a>>,
    /// The latest round's, until its last result is in.
    clock: Option<Clock>,
    standings: Vec<Standing<'a>>,
    /// The number of a round that was taken back, until it is published again.
    taken_back: Option<usize>,
    /// The next round. Only the organiser sees it.
    draft: Option<&'a Pairing>,
    /// What the organiser should know.
    pub(super) warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "TournamentPlayer")]
struct Entrant<'a> {
    id: PlayerId,
    name: &'a str,
    club: &'a str,
    dropped: bool,
    /// Only for that player and the organiser.
    entry: Option<EntryView<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct EntryView<'a> {
    has_roster: bool,
    /// Whether it has a list that is legal under the settings as they are now.
    legal: bool,
    /// Whether the organiser has opened a list of this player's.
    opened: bool,
    /// How many new tokens the organiser has made for this player.
    new_links: u32,
    /// The organiser's, or else the roster's.
    strategy_rating: Option<u8>,
    penalties: &'a [Penalty],
}

#[derive(Serialize, JsonSchema)]
struct RoundView<'a> {
    round: usize,
    #[serde(flatten)]
    brief: Option<&'a Brief>,
    tables: Vec<TableView<'a>>,
    byes: &'a [PlayerId],
}

#[derive(Serialize, JsonSchema)]
struct TableView<'a> {
    table: usize,
    /// In the order of their seats.
    players: [PlayerId; 2],
    /// The id of its game. Only its players and the organiser see it.
    game: Option<&'a str>,
    /// Its `winner` is a seat: 0 or 1.
    result: Option<Report>,
    /// The player who disputes the result, until the organiser gives it again.
    disputed_by: Option<PlayerId>,
}

impl<'a> TournamentView<'a> {
    pub(super) fn new(id: &'a str, view: View<'a>) -> Self {
        let players = view.ledger.players.iter().map(|(id, player)| Entrant {
            id: *id,
            name: &player.name,
            club: &player.club,
            dropped: player.dropped,
            entry: view.entry(*id).map(|entry| EntryView {
                has_roster: entry.has_roster,
                legal: entry.has_roster && !view.has_outdated_list(*id),
                opened: entry.was_opened,
                new_links: entry.new_links,
                strategy_rating: entry.rating_in_play,
                penalties: &player.penalties,
            }),
        });
        let rounds = (1..).zip(&view.ledger.rounds);
        Self {
            id,
            organiser: view.role == Role::Organiser,
            player: view.role.player(),
            finished: view.is_over(),
            settings: view.settings,
            players: players.collect(),
            rounds: rounds.map(|(number, round)| RoundView::new(view, number, round)).collect(),
            clock: view.clock,
            standings: view.ledger.standings(),
            taken_back: view.taken_back,
            draft: view.draft.map(|draft| &draft.pairing),
            warnings: view.too_many_rounds().into_iter().chain(view.draft_warnings()).collect(),
        }
    }
}

impl<'a> RoundView<'a> {
    fn new(view: View<'a>, round: usize, played: &'a Round) -> Self {
        let tables = (1..).zip(&played.tables).map(|(table, at)| TableView {
            table,
            players: at.players,
            game: view.game(Place { round, table }),
            result: at.report,
            disputed_by: view.disputed_by(Place { round, table }),
        });
        Self { round, brief: view.brief(round), tables: tables.collect(), byes: &played.byes }
    }
}
