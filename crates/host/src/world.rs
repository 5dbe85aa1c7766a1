//! All that the host and the pages take from the machine besides storage: time, randomness and threads.

use std::{
    io,
    pin::{Pin, pin},
    time::Duration,
};

use dice::Seeded;
use engine::record::Moment;
use futures_util::future::{Either, select};
use rayon::ThreadPool;
use tokio::sync::oneshot;

use crate::Error;

pub type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

/// A server has one, and a browser another. Tests give one whose clock and dice are fixed.
pub trait World: Send + Sync {
    fn now(&self) -> Moment;

    /// The time since some fixed start. Unlike [`Self::now`], it never goes back.
    fn uptime(&self) -> Duration;

    fn sleep(&self, time: Duration) -> Task;

    /// The bytes of a new id or token.
    fn id(&self) -> Result<[u8; 16], Error> {
        random()
    }

    /// The dice for one answer.
    fn dice(&self) -> Result<Seeded, Error> {
        random().map(Seeded::from_key)
    }

    /// Starts a task that never blocks.
    fn spawn(&self, task: Task);

    /// Starts a task that may block, as on the disk.
    fn spawn_blocking(&self, task: Task);

    /// Starts long work, and gives it threads that don't slow the games down.
    fn spawn_background(&self, work: Box<dyn FnOnce(&ThreadPool) + Send>) -> Result<(), Error>;
}

impl dyn World {
    /// The result of work that may block, or `None` if it panics. It runs on if nobody waits for it.
    pub async fn run_blocking<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = oneshot::channel();
        self.spawn_blocking(Box::pin(async { drop(sender.send(work.await)) }));
        result.await.ok()
    }

    /// The result of some work, or `None` if it takes longer than `limit`.
    pub async fn timeout<T>(&self, limit: Duration, work: impl Future<Output = T>) -> Option<T> {
        match select(pin!(work), self.sleep(limit)).await {
            Either::Left((result, _)) => Some(result),
            Either::Right(_) => None,
        }
    }
}

fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}
