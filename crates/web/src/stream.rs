//! The live stream.

use std::{
    convert::Infallible,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    sync::Arc,
    time::Duration,
};

use axum::response::{
    IntoResponse, Response,
    sse::{Event, Sse},
};
use futures_util::{StreamExt, stream};
use host::{Changes, Host};

use crate::Fault;

/// A page that hears nothing for much longer than this takes itself to be offline.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// Sends what `look` sees now, and again whenever that differs after one of the `changes`.
/// A change that the viewer can't see sends nothing, and does not put off the next heartbeat.
pub(crate) fn follow(
    host: Arc<Host>,
    changes: Changes,
    event: &'static str,
    look: impl Fn() -> Result<String, Fault> + Clone + Send + 'static,
) -> Result<Response, Fault> {
    let first = look()?;
    let digest = |text: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
    let start = (Arc::clone(&host), look, changes, digest(&first));
    let later = stream::unfold(start, move |(host, look, mut changes, sent)| async move {
        loop {
            changes.next().await;
            let its_look = look.clone();
            let now = host.world().run_blocking(async move { its_look() }).await?.ok()?;
            let seen = digest(&now);
            if seen != sent {
                return Some((now, (host, look, changes, seen)));
            }
        }
    });
    let start = (host, Box::pin(stream::iter([first]).chain(later)));
    let events = stream::unfold(start, move |(host, mut texts)| async move {
        let next = match host.world().timeout(HEARTBEAT, texts.next()).await {
            Some(text) => Event::default().event(event).data(text?),
            None => Event::default().event("heartbeat").data("."),
        };
        Some((Ok::<_, Infallible>(next), (host, texts)))
    });
    Ok(Sse::new(events).into_response())
}
