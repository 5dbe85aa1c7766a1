//! Players who keep a receipt for each answer, and check later that the server has them all.

use std::sync::mpsc::Sender;

use serde_json::{Value, json};

use crate::client::{Client, Match, Move, Sent};

/// One table, which starts the same kind of game again whenever one ends.
pub(crate) struct Table {
    setup: Value,
    game: Option<Match>,
    /// An answer that was sent and never acknowledged.
    pub(crate) in_doubt: Option<Move>,
    pub(crate) acknowledged: Vec<Move>,
}

impl Table {
    pub(crate) fn new(setup: Value) -> Self {
        Self { setup, game: None, in_doubt: None, acknowledged: Vec::new() }
    }

    /// Plays as fast as it can until the server is gone, and tells of each acknowledgement.
    pub(crate) fn play(&mut self, client: &Client, told: &Sender<Move>) {
        while let Ok(answer) = self.answer(client) {
            let _ = told.send(answer);
        }
    }

    /// An answer that is in doubt is sent again, which must work whether or not it arrived.
    pub(crate) fn answer(&mut self, client: &Client) -> Sent<Move> {
        let answer = loop {
            match (&self.in_doubt, &self.game) {
                (Some(answer), _) => break answer.clone(),
                (None, None) => self.game = Some(client.create(&self.setup)?),
                (None, Some(game)) => {
                    self.in_doubt = game.next_move(client)?;
                    self.game.take_if(|_| self.in_doubt.is_none());
                }
            }
        };
        let reply = client.send(&answer)?;
        assert_eq!(reply.status, 200, "{answer:?}: {}", reply.text);
        self.acknowledged.extend(self.in_doubt.take());
        Ok(answer)
    }
}

/// Sending a lost answer again would also give 200. But only an id that was spent on this very
/// answer gives 409 for any other, and then 200 for this.
pub(crate) fn assert_kept(client: &Client, answer: &Move) {
    let another = Move { answer: json!([["no legal answer"]]), ..answer.clone() };
    let statuses = [&another, answer].map(|answer| client.send(answer).unwrap().status);
    assert_eq!(statuses, [409, 200], "{answer:?} was lost");
}
