//! The live stream.

use std::{convert::Infallible, time::Duration};

use axum::response::{
    IntoResponse, Response,
    sse::{Event, KeepAlive, Sse},
};
use futures_util::stream;
use host::{Changes, Host};
use tokio::task;

use crate::{App, Fault};

/// A page that hears nothing for much longer than this takes itself to be offline.
const HEARTBEAT: Duration = Duration::from_secs(10);

/// Sends what `look` sees now, and again whenever that differs after one of the `changes`. A change that the viewer can't
/// see sends nothing.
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
    let events = stream::unfold((changes, first, true), move |(mut changes, sent, is_first)| {
        let (host, look) = (host.clone(), look.clone());
        async move {
            let mut now = sent.clone();
            while !is_first && now == sent {
                changes.next().await;
                let (host, look) = (host.clone(), look.clone());
                now = task::spawn_blocking(move || look(&host)).await.ok()?.ok()?;
            }
            Some((
                Ok::<_, Infallible>(Event::default().event(event).data(&now)),
                (changes, now, false),
            ))
        }
    });
    let heartbeat =
        KeepAlive::new().interval(HEARTBEAT).event(Event::default().event("heartbeat").data("."));
    Ok(Sse::new(events).keep_alive(heartbeat).into_response())
}
