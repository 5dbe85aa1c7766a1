//! The live stream.

use std::{
    convert::Infallible,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    time::Duration,
};

use axum::response::{
    IntoResponse, Response,
    sse::{Event, KeepAlive, Sse},
};
use futures_util::{StreamExt, stream};
use host::{Changes, Host};
use tokio::task;

use crate::{App, Fault};

/// A page that hears nothing for much longer than this takes itself to be offline.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// Sends what `look` sees now, and again whenever that differs after one of the `changes`.
/// A change that the viewer can't see sends nothing.
pub(crate) fn follow<Look>(
    app: &App,
    changes: Changes,
    event: &'static str,
    look: Look,
) -> Result<Response, Fault>
where
    Look: Fn(&Host) -> Result<String, Fault> + Clone + Send + 'static,
{
    let host = app.host.clone();
    let first = look(&host)?;
    let fingerprint = |text: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
    let later = stream::unfold((changes, fingerprint(&first)), move |(mut changes, sent)| {
        let (host, look) = (host.clone(), look.clone());
        async move {
            loop {
                changes.next().await;
                let (host, look) = (host.clone(), look.clone());
                let now = task::spawn_blocking(move || look(&host)).await.ok()?.ok()?;
                let seen = fingerprint(&now);
                if seen != sent {
                    return Some((now, (changes, seen)));
                }
            }
        }
    });
    let events = stream::iter([first])
        .chain(later)
        .map(move |text| Ok::<_, Infallible>(Event::default().event(event).data(text)));
    let heartbeat =
        KeepAlive::new().interval(HEARTBEAT).event(Event::default().event("heartbeat").data("."));
    Ok(Sse::new(events).keep_alive(heartbeat).into_response())
}
