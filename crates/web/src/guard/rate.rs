//! A limit on how fast one sender may do something.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};

use super::Sender;
use crate::Fault;

/// One every `interval`, after a `burst` of them.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub(super) interval: Duration,
    pub(super) burst: u32,
}

impl Rate {
    fn of_requests(sender: Sender) -> Self {
        let per_second = match sender {
            Sender::Direct(_) => 50,
            Sender::Proxied(_) => 500,
            Sender::Local => 5_000,
        };
        Self { interval: Duration::from_secs(1) / per_second, burst: 5 * per_second }
    }
}

/// For each sender, when what it has done so far would have been done at the allowed rate.
#[derive(Clone, Default)]
pub(crate) struct RateLimit(Arc<Mutex<BTreeMap<Sender, Instant>>>);

impl RateLimit {
    /// Makes an attempt, unless the sender is over its rate. It counts only if it gives `true`.
    pub(super) fn attempt(
        &self,
        sender: Sender,
        rate: Rate,
        now: Instant,
        counts: impl FnOnce() -> bool,
    ) -> Option<bool> {
        let mut busy_until = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        busy_until.retain(|_, until| *until > now);
        let until = busy_until.entry(sender).or_insert(now);
        let counted = (*until + rate.interval <= now + rate.interval * rate.burst).then(counts)?;
        if counted {
            *until += rate.interval;
        }
        Some(counted)
    }

    fn admits(&self, sender: Sender, now: Instant) -> bool {
        self.attempt(sender, Rate::of_requests(sender), now, || true).is_some()
    }
}

pub(crate) async fn limit_rate(
    State(limit): State<RateLimit>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    if !limit.admits(Sender::of(request.headers(), request.extensions()), Instant::now()) {
        return Err(Fault::too_many("That is too many requests. Wait a moment."));
    }
    Ok(next.run(request).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sender_gets_a_burst_and_then_its_rate_and_troubles_no_other() {
        let (limit, start) = (RateLimit::default(), Instant::now());
        let admitted = |sender, at| (0..30_000).filter(|_| limit.admits(sender, at)).count();
        let address = [192, 0, 2, 1].into();
        for (sender, rate) in
            [(Sender::Direct(address), 50), (Sender::Proxied(address), 500), (Sender::Local, 5_000)]
        {
            assert_eq!(admitted(sender, start), 5 * rate);
            assert_eq!(admitted(sender, start + Duration::from_secs(1)), rate);
        }
    }
}
