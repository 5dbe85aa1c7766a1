//! The world of a server: the operating system's clocks, randomness and threads.

use std::{
    io,
    sync::LazyLock,
    thread,
    time::{Duration, Instant, SystemTime},
};

use engine::record::Moment;
use rayon::{ThreadPool, ThreadPoolBuilder};
use thread_priority::{ThreadPriority, set_current_thread_priority};
use tokio::runtime::Handle;

use crate::{Error, Task, World};

/// Its tasks need a Tokio runtime.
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
                tracing::warn!("Work in the background could not lower its priority.");
            }
        });
        let threads = threads.build().map_err(io::Error::other)?;
        Ok(thread::Builder::new().spawn(move || work(&threads)).map(drop)?)
    }
}
