//! Sandtable in a browser. Internal to Sandtable.
//!
//! The service worker hands each request to a [`Site`], which is the server's own router on a
//! database in memory, and stores that database before it answers. A second worker runs playtests.

mod browser;

use std::{cell::Cell, sync::Arc};

use axum::{
    Router,
    body::{Body, BodyDataStream},
    http::{Request, Uri},
};
use browser::Browser;
use futures_util::StreamExt;
use host::Host;
use lab::playtest::{Playtest, Progress, Watcher};
use tower::ServiceExt;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Site {
    host: Arc<Host>,
    router: Router,
    /// The host's count of changes when its data was last handed over.
    handed_over: Cell<Option<u64>>,
}

#[wasm_bindgen]
pub struct Reply {
    #[wasm_bindgen(readonly)]
    pub status: u16,
    /// Names and values in turn.
    #[wasm_bindgen(readonly, getter_with_clone)]
    pub headers: Vec<String>,
    body: BodyDataStream,
}

#[wasm_bindgen]
impl Site {
    /// `address` is that of its home page. `stored` is its data, and is empty at first.
    #[wasm_bindgen(constructor)]
    pub fn new(address: &str, stored: &[u8]) -> Result<Self, JsError> {
        let host = Arc::new(Host::in_memory(stored, Browser)?);
        let router = web::on_device(Arc::clone(&host), &address.parse::<Uri>()?);
        // Opening is no reason to write, so a full store can still be read.
        let handed_over = Cell::new((!stored.is_empty()).then(|| host.count_of_changes()));
        Ok(Self { host, router, handed_over })
    }

    /// `headers` has names and values in turn.
    pub async fn answer(
        &self,
        method: String,
        path: String,
        headers: Vec<String>,
        body: Vec<u8>,
    ) -> Result<Reply, JsError> {
        let request = Request::builder().method(method.as_str()).uri(path);
        let request =
            headers.chunks_exact(2).fold(request, |it, pair| it.header(&pair[0], &pair[1]));
        let (parts, body) =
            self.router.clone().oneshot(request.body(Body::from(body))?).await?.into_parts();
        let headers = parts.headers.iter().flat_map(|(name, value)| {
            [name.to_string(), String::from_utf8_lossy(value.as_bytes()).into_owned()]
        });
        Ok(Reply {
            status: parts.status.as_u16(),
            headers: headers.collect(),
            body: body.into_data_stream(),
        })
    }

    /// All of its data, if that may have changed since it was last asked.
    pub fn changed(&self) -> Result<Option<Vec<u8>>, JsError> {
        let count = Some(self.host.count_of_changes());
        Ok((self.handed_over.replace(count) != count).then(|| self.host.snapshot()).transpose()?)
    }
}

#[wasm_bindgen]
impl Reply {
    /// The next part of its body, if there is any more.
    pub async fn more(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        Ok(self.body.next().await.transpose()?.map(Vec::from))
    }
}

#[wasm_bindgen]
extern "C" {
    /// The playtest worker's. It is the [`Watcher::tell`] of the playtest.
    fn played(games: u32, stint: usize, bookmark: &str) -> bool;
}

/// Plays the playtest with some settings, from its [`Watcher::bookmarks`], and gives its report. All are JSON.
#[wasm_bindgen]
pub fn playtest(settings: &str, bookmarks: Vec<String>) -> Result<String, JsError> {
    let playtest = Playtest::new(serde_json::from_str(settings)?)?;
    let progress = Progress::watched(Watcher { bookmarks, tell: Box::new(played) });
    let report = playtest.run(browser::this_thread()?, &progress)?;
    Ok(serde_json::to_string(&report)?)
}
