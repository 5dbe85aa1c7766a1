//! Running playtests. They run one at a time, in the background. Each is stored with its settings
//! before it starts, and with its report when it ends.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use host::{Host, Secret};
use lab::playtest::{Playtest, Progress};
use serde_json::json;

use crate::{Fault, address::is_on_device};

/// The most [`Playtest::work`]: 100,000 compared games of 100 models a side.
const MOST_WORK: u64 = 40_000_000;

/// The playtest that is running, if one is.
#[derive(Clone, Default)]
pub(crate) struct Playtests(Arc<Mutex<Option<Arc<Job>>>>);

pub(crate) struct Job {
    id: String,
    pub(crate) playtest: Playtest,
    pub(crate) progress: Progress,
}

/// Makes room for the next playtest when it is dropped, however this one has ended.
struct Running(Playtests);

impl Drop for Running {
    fn drop(&mut self) {
        *self.0.job() = None;
    }
}

impl Playtests {
    /// Stores a playtest and starts it, unless that is left to its page. It gives the id.
    pub(crate) fn start(
        &self,
        host: &Arc<Host>,
        owner: &Secret,
        playtest: Playtest,
    ) -> Result<String, Fault> {
        if playtest.work() > MOST_WORK {
            let most = u64::from(playtest.design().games) * MOST_WORK / playtest.work();
            return Err(Fault::refused([format!(
                "On these pages, the limit for such a playtest is {most} games. For more, use the playtest command."
            )]));
        }
        let store =
            || host.add_playtest(owner, &playtest.title(), &json!(playtest.design()).to_string());
        if is_on_device() {
            return Ok(store()?);
        }
        let mut running = self.job();
        if let Some(busy) = running.as_ref() {
            let (done, all) = (busy.progress.games(), busy.playtest.games());
            return Err(Fault::new(
                StatusCode::CONFLICT,
                format!(
                    "Another playtest is running, and the limit is one. It has played {done} of its {all} games."
                ),
            ));
        }
        let id = store()?;
        let job = Arc::new(Job { id: id.clone(), playtest, progress: Progress::default() });
        *running = Some(Arc::clone(&job));
        drop(running);
        let (store, running) = (Arc::clone(host), Running(self.clone()));
        host.world().spawn_background(Box::new(move |threads| {
            let _running = running;
            let report = job.playtest.run(threads, &job.progress);
            match report.map(|report| store.finish_playtest(&job.id, &json!(report).to_string())) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => tracing::error!("A playtest has no report. {error}"),
                Err(stalled) => tracing::error!("A playtest has no report. {stalled}"),
            }
        }))?;
        Ok(id)
    }

    /// A playtest, while it is running. It stays here until its report is stored.
    pub(crate) fn running(&self, id: &str) -> Option<Arc<Job>> {
        self.job().clone().filter(|job| job.id == id)
    }

    fn job(&self) -> MutexGuard<'_, Option<Arc<Job>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
