//! A tournament as a backup holds it. Only one that is run from a single device is ever saved so,
//! since the rest have their players' secrets in them.

use engine::Refusal;
use game::WholeGame;
use serde::{Deserialize, Serialize};
use tournament::{Event, Fact, Role, Settings};

use super::{LinkMaker, rounds::TableGame, store};
use crate::{Error, Host, Secret};

#[derive(Serialize, Deserialize)]
pub(crate) struct WholeTournament {
    settings: Settings,
    /// As JSON, with a [`stand_in`] for the id of each table's game.
    facts: Vec<String>,
    games: Vec<WholeGame>,
}

fn stand_in(nth: usize) -> String {
    format!("\"game {nth} of this backup\"")
}

impl Host {
    pub(crate) fn whole_tournaments(&self, device: &Secret) -> Result<Vec<WholeTournament>, Error> {
        let query = "SELECT id, settings FROM tournaments JOIN bearers ON tournament = id
             WHERE device = ? AND holder = 0
             AND NOT EXISTS (SELECT 1 FROM links WHERE tournament = id AND holder > 0 AND NOT is_handed_out)
             ORDER BY tournaments.rowid";
        let whole = |(id, settings): (String, String)| {
            let ids: Vec<_> = self.tournament(&id, Role::Organiser, |view| {
                view.ledger.tables().filter_map(|(_, table)| table.game.clone()).collect()
            })?;
            let without_ids = |(fact,): (String,)| {
                let replace =
                    |fact: String, (nth, id)| fact.replace(&format!("\"{id}\""), &stand_in(nth));
                ids.iter().enumerate().fold(fact, replace)
            };
            let query = "SELECT fact FROM tournament_facts WHERE tournament = ? ORDER BY number";
            Ok(WholeTournament {
                settings: serde_json::from_str(&settings)?,
                facts: self.readers.rows(query, [&id])?.into_iter().map(without_ids).collect(),
                games: ids
                    .iter()
                    .map(|id| self.read(id, WholeGame::of))
                    .collect::<Result<_, _>>()?,
            })
        };
        self.readers.rows(query, [device.hash()])?.into_iter().map(whole).collect()
    }

    /// The device becomes its organiser, and can show each player a new link.
    pub(crate) fn add_tournament(
        &self,
        device: &Secret,
        whole: WholeTournament,
    ) -> Result<(), Error> {
        self.room_to_begin()?;
        let damaged =
            || Refusal::new(format!("The tournament {} is damaged.", whole.settings.name));
        let ids = whole.games.iter().map(|_| self.new_id()).collect::<Result<Vec<_>, _>>()?;
        let with_ids = |fact: &String| {
            let replace =
                |fact: String, (nth, id)| fact.replace(&stand_in(nth), &format!("\"{id}\""));
            serde_json::from_str(&ids.iter().enumerate().fold(fact.clone(), replace))
                .map_err(|_| damaged())
        };
        let facts = whole.facts.iter().map(with_ids).collect::<Result<Vec<Fact>, _>>()?;
        let mut event = Event::new(whole.settings.clone())?;
        facts.iter().try_for_each(|fact| event.apply(fact.clone()))?;

        let tables = Vec::from_iter(
            event.ledger().tables().filter_map(|(_, it)| Some((it.game.clone()?, it.players))),
        );
        // A forged file must not lay claim to a game that is here already.
        tables.iter().map(|it| &it.0).eq(&ids).then_some(()).ok_or_else(damaged)?;
        let table_game =
            |((id, players), game)| Ok(TableGame { id, game: self.take_up(game)?, players });
        let games = tables
            .into_iter()
            .zip(whole.games)
            .map(table_game)
            .collect::<Result<Vec<_>, Error>>()?;

        let id = self.new_id()?;
        self.in_transaction(|database| {
            store::create(database, &id, &whole.settings, self.now())?;
            facts.iter().try_for_each(|fact| store::append(database, &id, fact, self.now()))?;
            self.issue_link(database, &id, Role::Organiser, LinkMaker::Holder(device))?;
            for player in event.ledger().players.keys() {
                self.issue_link(
                    database,
                    &id,
                    Role::Player(*player),
                    LinkMaker::Organiser(device),
                )?;
            }
            games.iter().try_for_each(|game| self.store_table_game(database, &id, game))
        })
    }
}
