//! The games that an event's tables play.

use engine::Refusal;
use game::{PlayerSetup, stored::Founding};
use serde_json::json;

use super::{Brief, Event, Fact};
use crate::{PlayerId, Score, Source};

impl Event {
    /// A new game between two players, with their lists and ratings. It holds their secrets, and is
    /// only for whoever stores games.
    pub fn founding(&self, players: [PlayerId; 2], brief: &Brief) -> Result<Founding, Refusal> {
        let player = |id| PlayerSetup {
            name: self.ledger.name(id).to_owned(),
            roster: self.roster(id).map(|roster| json!(roster)),
            strategy_rating: self.entries.get(&id).and_then(|entry| entry.rating),
            ..PlayerSetup::default()
        };
        let founding = self.settings.setup(players.map(player)).check();
        Ok(founding.map_err(|refused| Refusal(refused.0))?.prescribing(brief.mission))
    }

    /// The fact that brings a table into line with how its game now stands, if it is not.
    ///
    /// The organiser outranks the game, which outranks a player. A game whose ending is undone
    /// withdraws only its own result.
    pub fn report_of(&self, game: &str, score: Option<Score>) -> Option<Fact> {
        let (place, table) =
            self.ledger.tables().find(|(_, it)| it.game.as_deref() == Some(game))?;
        let is_news = match table.report.map(|report| report.by) {
            Some(Source::Organiser) => false,
            Some(Source::Game) => table.score() != score,
            Some(Source::Player(_)) | None => score.is_some(),
        };
        is_news.then_some(Fact::Scored { place, score, by: Source::Game })
    }
}
