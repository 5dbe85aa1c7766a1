//! A limit on how many live streams are open.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{
    body::Body,
    extract::{Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;

use super::{Sender, device::text_of};
use crate::Fault;

const MOST_IN_ALL: usize = 2_000;

fn most_for(sender: Sender) -> usize {
    match sender {
        Sender::Direct(_) => 100,
        Sender::Proxied(_) => 1_000,
        Sender::Local => MOST_IN_ALL,
    }
}

/// How many streams each sender has open.
#[derive(Clone, Default)]
pub(crate) struct OpenStreams(Arc<Mutex<BTreeMap<Sender, usize>>>);

/// One open stream, which counts until this is dropped.
struct Place(OpenStreams, Sender);

impl OpenStreams {
    fn counts(&self) -> MutexGuard<'_, BTreeMap<Sender, usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(self, sender: Sender) -> Result<Place, Fault> {
        let (mut counts, most) = (self.counts(), most_for(sender));
        if counts.values().sum::<usize>() >= MOST_IN_ALL {
            let reason = format!("The server has {MOST_IN_ALL} live streams open, its limit.");
            return Err(Fault::too_many(reason));
        }
        let own = counts.entry(sender).or_default();
        if *own >= most {
            let reason = format!("You have {most} live streams open, the limit. Close one first.");
            return Err(Fault::too_many(reason));
        }
        *own += 1;
        drop(counts);
        Ok(Place(self, sender))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.entry(self.1).and_modify(|own| *own -= 1);
        counts.retain(|_, own| *own > 0);
    }
}

/// Counts each stream, whatever its route, and asks proxies not to hold it back.
pub(crate) async fn limit_streams(
    State(open): State<OpenStreams>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let sender = Sender::of(request.headers(), request.extensions());
    let mut response = next.run(request).await;
    if text_of(response.headers(), header::CONTENT_TYPE) != Some("text/event-stream") {
        return Ok(response);
    }
    let place = open.admit(sender)?;
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response.map(|body| {
        Body::from_stream(body.into_data_stream().inspect(move |_| {
            let _held_until_the_stream_ends = &place;
        }))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_s_limit_is_shared_by_all_senders() {
        let open = OpenStreams::default();
        let fill =
            |sender| -> Vec<_> { std::iter::from_fn(|| open.clone().admit(sender).ok()).collect() };
        let address = [192, 0, 2, 1].into();
        let held = [Sender::Direct(address), Sender::Proxied(address), Sender::Local].map(fill);
        assert_eq!(held.each_ref().map(Vec::len), [100, 1_000, 900]);
        drop(held);
        assert!(open.counts().is_empty());
    }
}
