//! Limits on how many live streams are open, and how many costly requests are running.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::{
    body::Body,
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, header},
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;

use super::{Sender, text_of};
use crate::Fault;

/// Parts of the routes that print, work out odds, or read a whole game.
const COSTLY: [&str; 13] = [
    ".pdf",
    "/files/",
    "/odds/",
    "/lab",
    "/workshop/",
    "/advice/",
    "/replay",
    "/reports/",
    "/report.html",
    "/export",
    "/sight",
    "/preview/",
    "/last-turn",
];
/// The routes that read a file or set up a game, when they are posted to.
const COSTLY_TO_POST: [&str; 13] = [
    "/backup",
    "/backup/restore",
    "/workshop",
    "/new",
    "/import",
    "/lists",
    "/house-rules",
    "/playtests",
    "/tournaments/{id}/desk",
    "/api/games",
    "/api/imports",
    "/api/rosters",
    "/api/tournaments/{id}/results",
];

/// How many of something each sender has at once.
#[derive(Clone)]
pub(crate) struct Quota {
    /// Such as "live streams open".
    what: &'static str,
    for_one_device: usize,
    for_one_proxy: usize,
    in_all: usize,
    counts: Arc<Mutex<BTreeMap<Sender, usize>>>,
}

/// One stream or request, which counts against its sender until this is dropped.
struct Permit(Quota, Sender);

impl Quota {
    pub(crate) fn streams() -> Self {
        let (what, counts) = ("live streams open", Arc::default());
        Self { what, for_one_device: 100, for_one_proxy: 1_000, in_all: 2_000, counts }
    }

    pub(crate) fn costly_requests() -> Self {
        let what = "costly requests running, such as odds and PDFs";
        Self { what, for_one_device: 16, for_one_proxy: 48, in_all: 64, counts: Arc::default() }
    }

    fn counts(&self) -> MutexGuard<'_, BTreeMap<Sender, usize>> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(self, sender: Sender) -> Result<Permit, Fault> {
        let (Self { what, in_all, .. }, mut counts) = (&self, self.counts());
        if counts.values().sum::<usize>() >= *in_all {
            return Err(Fault::too_many(format!(
                "The server has {in_all} {what}. That is its limit."
            )));
        }
        let most = match sender {
            Sender::Direct(_) => self.for_one_device,
            Sender::Proxied(_) => self.for_one_proxy,
            Sender::Local => *in_all,
        };
        let own = counts.entry(sender).or_default();
        if *own >= most {
            return Err(Fault::too_many(format!("You have {most} {what}. That is the limit.")));
        }
        *own += 1;
        drop(counts);
        Ok(Permit(self, sender))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.0.counts();
        counts.entry(self.1).and_modify(|own| *own -= 1);
        counts.retain(|_, own| *own > 0);
    }
}

/// Counts each stream, whatever its route, and asks proxies not to hold it back.
pub(crate) async fn limit_streams(
    State(open): State<Quota>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let sender = Sender::of(request.headers(), request.extensions());
    let mut response = next.run(request).await;
    if text_of(response.headers(), header::CONTENT_TYPE) != Some("text/event-stream") {
        return Ok(response);
    }
    let permit = open.admit(sender)?;
    response.headers_mut().insert("x-accel-buffering", HeaderValue::from_static("no"));
    Ok(response.map(|body| {
        Body::from_stream(body.into_data_stream().inspect(move |_| {
            let _held_until_the_stream_ends = &permit;
        }))
    }))
}

/// Counts a costly request for as long as its work lasts, even if its sender has gone.
pub(crate) async fn limit_costly(
    State(running): State<Quota>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let route = request.extensions().get().map_or("", MatchedPath::as_str);
    let is_costly = COSTLY.iter().any(|part| route.contains(part))
        || (request.method() == "POST" && COSTLY_TO_POST.contains(&route));
    let sender = Sender::of(request.headers(), request.extensions());
    let _permit = is_costly.then(|| running.admit(sender)).transpose()?;
    Ok(next.run(request).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_s_limit_is_shared_by_all_senders_and_each_refusal_names_its_own() {
        let address = [192, 0, 2, 1].into();
        let senders = [Sender::Direct(address), Sender::Proxied(address), Sender::Local];
        for (quota, each, named) in [
            (Quota::streams(), [100, 1_000, 900], [" 100 ", " 1000 ", " 2000 "]),
            (Quota::costly_requests(), [16, 48, 0], [" 16 ", " 64 ", " 64 "]),
        ] {
            let mut held = Vec::new();
            for ((sender, most), limit) in senders.into_iter().zip(each).zip(named) {
                held.extend((0..most).map(|_| quota.clone().admit(sender).unwrap()));
                assert!(quota.clone().admit(sender).err().unwrap().problems[0].contains(limit));
            }
            drop(held);
            assert!(quota.counts().is_empty());
        }
    }
}
