//! A bot's long thought. It is done on a copy of the game and at the lowest priority, so neither
//! that game's pages nor any other game waits for it.

use std::sync::Arc;

use tokio::sync::oneshot;

use crate::{Error, Host, lock};

impl Host {
    /// Sets a game's bots thinking, if it has stopped for them. They go on whether or not anybody
    /// waits for the result.
    pub fn let_bots_think(
        self: &Arc<Self>,
        id: &str,
    ) -> Result<impl Future<Output = Result<(), Error>> + use<>, Error> {
        let (sender, done) = oneshot::channel();
        if self.read(id, game::Game::is_thinking)? {
            let (host, id) = (Arc::clone(self), id.to_owned());
            self.world.spawn_background(Box::new(move |threads| {
                let thought = threads.install(|| host.think(&id));
                if let Err(error) = &thought {
                    tracing::error!("A bot could not play its turn. {error}");
                }
                drop(sender.send(thought));
            }))?;
        }
        Ok(async { done.await.unwrap_or(Ok(())) })
    }

    fn think(&self, id: &str) -> Result<(), Error> {
        let live = self.games.get(id);
        let _one_at_a_time = lock(&live.thinking);
        while let Some(mut copy) = self.read(id, |it| it.is_thinking().then(|| it.clone()))? {
            let records = copy.records().len();
            copy.let_bots_think(&mut self.world.dice()?, self.now())?;
            // If somebody has undone or conceded meanwhile, the thought is of no use.
            self.change(id, |game, _, _| {
                if game.records().len() == records {
                    *game = copy;
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
