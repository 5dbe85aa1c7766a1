//! The world of a worker in a browser, which has one thread.

use std::{io, sync::OnceLock, time::Duration};

use engine::record::Moment;
use host::{Error, Task, World};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;
use wasm_bindgen::prelude::*;

/// How long work in the background waits, so that the page that led to it is shown first.
const HEAD_START: Duration = Duration::from_millis(300);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = setTimeout)]
    fn set_timeout(then: &JsValue, milliseconds: f64);

    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds_running() -> f64;
}

pub(crate) struct Browser;

impl World for Browser {
    fn now(&self) -> Moment {
        (js_sys::Date::now() / 1000.0) as Moment
    }

    fn uptime(&self) -> Duration {
        Duration::from_secs_f64(milliseconds_running() / 1000.0)
    }

    fn sleep(&self, time: Duration) -> Task {
        Box::pin(async move {
            let (wake, woken) = oneshot::channel();
            set_timeout(
                &Closure::once_into_js(move || wake.send(()).is_ok()),
                time.as_millis() as f64,
            );
            woken.await.unwrap_or_default();
        })
    }

    fn spawn(&self, task: Task) {
        wasm_bindgen_futures::spawn_local(task);
    }

    /// Its data is in memory, so nothing blocks.
    fn spawn_blocking(&self, task: Task) {
        self.spawn(task);
    }

    fn spawn_background(&self, work: Box<dyn FnOnce(&ThreadPool) + Send>) -> Result<(), Error> {
        let (threads, pause) = (this_thread()?, self.sleep(HEAD_START));
        self.spawn(Box::pin(async move {
            pause.await;
            work(threads);
        }));
        Ok(())
    }
}

pub(crate) fn this_thread() -> io::Result<&'static ThreadPool> {
    static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
    let pool = POOL
        .get_or_init(|| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok());
    pool.as_ref().ok_or_else(|| io::Error::other("the worker has no thread to play on"))
}
