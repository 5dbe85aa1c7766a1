//! A limit on how fast one address may send requests.

use std::{
    collections::BTreeMap,
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};

use crate::Fault;

const PER_SECOND: u32 = 50;
const PER_SECOND_FROM_THIS_MACHINE: u32 = 5_000;
/// How far ahead of its rate an address may run.
const BURST: Duration = Duration::from_secs(5);

/// For each address, when its requests so far would have been done at the allowed rate.
#[derive(Clone, Default)]
pub(crate) struct RateLimit(Arc<Mutex<BTreeMap<IpAddr, Instant>>>);

impl RateLimit {
    fn admits(&self, address: IpAddr, now: Instant) -> bool {
        let rate = if address.to_canonical().is_loopback() {
            PER_SECOND_FROM_THIS_MACHINE
        } else {
            PER_SECOND
        };
        let mut busy_until = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        busy_until.retain(|_, until| *until > now);
        let until = busy_until.entry(address).or_insert(now);
        let admitted = *until < now + BURST;
        if admitted {
            *until += Duration::from_secs(1) / rate;
        }
        admitted
    }
}

pub(crate) async fn limit_rate(
    State(limit): State<RateLimit>,
    request: Request,
    next: Next,
) -> Response {
    let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
    if peer.is_none_or(|peer| limit.admits(peer.ip(), Instant::now())) {
        return next.run(request).await;
    }
    let fault =
        Fault::new(StatusCode::TOO_MANY_REQUESTS, "That is too many requests. Wait a moment.");
    ([(header::RETRY_AFTER, "1")], fault).into_response()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phone_gets_a_burst_and_then_its_rate_and_troubles_no_other() {
        let (limit, start) = (RateLimit::default(), Instant::now());
        let admitted =
            |address: [u8; 4], at| (0..1000).filter(|_| limit.admits(address.into(), at)).count();
        assert_eq!(admitted([192, 0, 2, 1], start), 250);
        assert_eq!(admitted([192, 0, 2, 1], start + Duration::from_secs(1)), 50);
        assert_eq!(admitted([127, 0, 0, 1], start + Duration::from_secs(1)), 1000);
    }
}
