//! The playtests on this server. They run one at a time, below every other thread, and leave a core
//! for the games. They are kept only in memory, since a seed makes any of them again.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, OnceLock, PoisonError},
    thread,
};

use axum::http::StatusCode;
use game::Stalled;
use host::Secret;
use lab::playtest::{Playtest, Progress, Report};
use thread_priority::{ThreadPriority, set_current_thread_priority};

use crate::Fault;

/// How many are kept, from the latest.
const KEPT: usize = 20;

/// The most [`Playtest::work`]: 100,000 compared games of 100 models a side.
const MOST_WORK: u64 = 40_000_000;

#[derive(Default)]
pub(crate) struct Playtests(Mutex<VecDeque<Arc<Job>>>);

pub(crate) struct Job {
    pub(crate) id: String,
    /// The device that started it, and may stop it.
    pub(crate) owner: Secret,
    pub(crate) playtest: Playtest,
    pub(crate) progress: Progress,
    pub(crate) report: OnceLock<Result<Report, Stalled>>,
}

impl Playtests {
    pub(crate) fn start(&self, id: String, owner: Secret, playtest: Playtest) -> Result<(), Fault> {
        if playtest.work() > MOST_WORK {
            let most = u64::from(playtest.games()) * MOST_WORK / playtest.work();
            return Err(Fault::refused([format!(
                "The server's limit for such a playtest is {most} games. For more, use the playtest command."
            )]));
        }
        let mut jobs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(busy) = jobs.front().filter(|job| job.report.get().is_none()) {
            let (done, all) = (busy.progress.games(), busy.playtest.games());
            return Err(Fault::new(
                StatusCode::CONFLICT,
                format!(
                    "Another playtest is running, and has played {done} of its {all} games. Try again when it is done."
                ),
            ));
        }
        let spare_cores = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(spare_cores).start_handler(|_| {
                if set_current_thread_priority(ThreadPriority::Min).is_err() {
                    tracing::warn!("A playtest could not lower its priority.");
                }
            });
        let threads =
            threads.build().map_err(|error| Fault::new(StatusCode::SERVICE_UNAVAILABLE, error))?;
        let job = Arc::new(Job {
            id,
            owner,
            playtest,
            progress: Progress::default(),
            report: OnceLock::new(),
        });
        jobs.push_front(Arc::clone(&job));
        jobs.truncate(KEPT);
        thread::spawn(move || job.report.set(job.playtest.run(&threads, &job.progress)).is_ok());
        Ok(())
    }

    /// From the latest.
    pub(crate) fn all(&self) -> Vec<Arc<Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    pub(crate) fn find(&self, id: &str) -> Result<Arc<Job>, Fault> {
        let gone = || {
            Fault::new(
                StatusCode::NOT_FOUND,
                "That playtest is no longer kept. Run it again with the same seed.",
            )
        };
        self.all().into_iter().find(|job| job.id == id).ok_or_else(gone)
    }
}
