//! What each form is about. A form is taken only while that is as its page showed it.

use maud::Markup;
use serde_json::{Value, json};
use tournament::{Place, PlayerId, View};

use crate::guard::seen_field;

#[derive(Clone, Copy)]
pub(super) enum Subject {
    Settings,
    /// The next round, whether or not it has a draft yet.
    Draft,
    /// The latest round. One that is taken back and published again is another, with other games.
    Round,
    Table(Place),
    Player(PlayerId),
}

impl Subject {
    pub(super) fn state(self, view: View<'_>) -> Value {
        let rounds = &view.ledger.rounds;
        match self {
            Self::Settings => json!(view.settings),
            Self::Draft => json!((rounds.len(), view.draft.map(|draft| &draft.pairing))),
            Self::Round => json!(
                rounds
                    .last()
                    .map(|round| { (rounds.len(), round.tables.first().map(|table| &table.game)) })
            ),
            Self::Table(place) => json!(view.ledger.table(place).map(|table| (
                table.players,
                view.game(place),
                table.report
            ))),
            Self::Player(id) => {
                json!(view.ledger.players.get(&id).zip(view.entry(id)).map(|(player, entry)| {
                    (&player.name, &player.club, player.dropped, &player.penalties, entry.rating)
                }))
            }
        }
    }

    /// The hidden field for a form about it.
    pub(super) fn field(self, view: View<'_>) -> Markup {
        seen_field(self.state(view))
    }
}
