//! The games that an event's tables play.

use army::Roster;
use dice::Seat;
use engine::Refusal;
use game::{PlayerSetup, stored::CheckedSetup};
use serde_json::json;

use super::{Brief, Event, Fact};
use crate::{PlayerId, Score, Source};

impl Event {
    /// A new game between two players, with their lists and ratings. It holds their secrets, and is
    /// only for whoever stores games.
    pub fn setup_for(
        &self,
        players: [PlayerId; 2],
        brief: &Brief,
    ) -> Result<CheckedSetup, Refusal> {
        let player = |id| PlayerSetup {
            name: self.ledger.name(id).to_owned(),
            roster: self.roster(id).map(|roster| json!(roster)),
            strategy_rating: self.entries.get(&id).and_then(|entry| entry.rating),
            ..PlayerSetup::default()
        };
        // The faults themselves would tell the organiser what is in the list.
        let must_change = |id| self.has_illegal_list(id).then(|| self.illegal_list_warning(id));
        Refusal::if_any(players.into_iter().filter_map(must_change))?;
        let setup = self.settings.setup(players.map(player)).check();
        Ok(setup.map_err(|refused| Refusal(refused.0))?.prescribing(brief.mission))
    }

    /// Whether a player's list was legal only under earlier settings.
    pub(super) fn has_illegal_list(&self, player: PlayerId) -> bool {
        self.roster(player).is_some_and(|roster| !self.terms.check(roster).problems.is_empty())
    }

    pub(super) fn illegal_list_warning(&self, player: PlayerId) -> String {
        format!("{}'s list is not legal under the new settings.", self.ledger.name(player))
    }

    /// The player in a seat of a game, with the list that they have handed in, if any. It is a
    /// secret, and only for whoever stores games.
    pub fn seated(&self, game: &str, seat: Seat) -> Option<(PlayerId, Option<&Roster>)> {
        let (_, table) = self.ledger.table_with(game)?;
        let player = *table.players.get(seat.index())?;
        Some((player, self.roster(player)))
    }

    /// The fact that brings a table into line with how its game now stands, if it is not.
    ///
    /// The organiser outranks the game, which outranks a player. A game whose ending is undone
    /// withdraws only its own result.
    pub fn report_of(&self, game: &str, score: Option<Score>) -> Option<Fact> {
        let (place, table) = self.ledger.table_with(game)?;
        let is_news = match table.report.map(|report| report.by) {
            Some(Source::Organiser) => false,
            Some(Source::Game) => table.score() != score,
            Some(Source::Player(_)) | None => score.is_some(),
        };
        is_news.then_some(Fact::Scored { place, score, by: Source::Game })
    }
}
