//! All that the host and the pages take from the machine besides storage: time, randomness and threads.

use std::{
    io,
    pin::{Pin, pin},
    sync::LazyLock,
    thread,
    time::{Duration, Instant, SystemTime},
};

use dice::Seeded;
use engine::record::Moment;
use futures_util::future::{Either, select};
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};
use tokio::{runtime::Handle, sync::oneshot};

use crate::Error;

pub type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

/// Tests give one whose clock and dice are fixed.
pub trait World: Send + Sync {
    fn now(&self) -> Moment;

    /// The time since some fixed start. Unlike [`Self::now`], it never goes back.
    fn uptime(&self) -> Duration;

    fn sleep(&self, time: Duration) -> Task;

    /// The bytes of a new id or token.
    fn id(&self) -> Result<[u8; 16], Error>;

    /// The dice for one answer.
    fn dice(&self) -> Result<Seeded, Error>;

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

/// The operating system's clocks, randomness and threads. Its tasks need a Tokio runtime.
#[derive(Clone, Copy, Debug)]
pub struct RealWorld;

impl World for RealWorld {
    fn now(&self) -> Moment {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
    }

    fn uptime(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn sleep(&self, time: Duration) -> Task {
        Box::pin(tokio::time::sleep(time))
    }

    fn id(&self) -> Result<[u8; 16], Error> {
        random()
    }

    fn dice(&self) -> Result<Seeded, Error> {
        random().map(Seeded::from_key)
    }

    fn spawn(&self, task: Task) {
        tokio::spawn(task);
    }

    fn spawn_blocking(&self, task: Task) {
        tokio::task::spawn_blocking(|| Handle::current().block_on(task));
    }

    /// The threads have the lowest priority, and leave one core free.
    fn spawn_background(&self, work: Box<dyn FnOnce(&ThreadPool) + Send>) -> Result<(), Error> {
        let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        let threads = ThreadPoolBuilder::new().num_threads(spare_cores).start_handler(|_| {
            if set_current_thread_priority(ThreadPriority::Min).is_err() {
                tracing::warn!("A playtest could not lower its priority.");
            }
        });
        let threads = threads.build().map_err(io::Error::other)?;
        Ok(thread::Builder::new().spawn(move || work(&threads)).map(drop)?)
    }
}

fn random<const N: usize>() -> Result<[u8; N], Error> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(bytes)
}
