//! A limit on how fast one sender may do something.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use axum::{
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use host::World;

use super::Sender;
use crate::{App, Fault};

/// One every `interval`, after a `burst` of them.
#[derive(Clone, Copy)]
struct Rate {
    interval: Duration,
    burst: u32,
}

impl Rate {
    const WRONG_GUESSES: Self = Self { interval: Duration::from_secs(6), burst: 10 };

    fn of_requests(sender: Sender) -> Self {
        let per_second = requests_a_second(sender);
        Self { interval: Duration::from_secs(1) / per_second, burst: 5 * per_second }
    }
}

fn requests_a_second(sender: Sender) -> u32 {
    match sender {
        Sender::Direct(_) => 50,
        Sender::Proxied(_) => 500,
        Sender::Local => 5_000,
    }
}

/// For each sender, the [uptime](World::uptime) by which it could have done as much at the allowed rate.
#[derive(Clone, Default)]
pub(crate) struct RateLimit(Arc<Mutex<BTreeMap<Sender, Duration>>>);

impl RateLimit {
    /// Makes an attempt, unless the sender is over its rate. It counts only if it gives `true`.
    fn attempt(
        &self,
        sender: Sender,
        rate: Rate,
        now: Duration,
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

    fn admits(&self, sender: Sender, now: Duration) -> bool {
        self.attempt(sender, Rate::of_requests(sender), now, || true).is_some()
    }
}

/// The wrong guesses that each sender has made at one kind of secret.
#[derive(Clone, Default)]
pub(crate) struct Guesses(RateLimit);

impl Guesses {
    /// Whether a guess is right. After too many wrong ones, it is not even looked at.
    pub(crate) fn check(
        &self,
        world: &dyn World,
        sender: Sender,
        is_right: impl FnOnce() -> bool,
    ) -> Result<bool, Fault> {
        let Rate { interval, burst } = Rate::WRONG_GUESSES;
        let wrong = self.0.attempt(sender, Rate::WRONG_GUESSES, world.uptime(), || !is_right());
        wrong.map(|wrong| !wrong).ok_or_else(|| {
            Fault::too_many(format!(
                "That is too many wrong tries. The limit is {burst}, and then one every {} seconds.",
                interval.as_secs()
            ))
        })
    }
}

pub(crate) async fn limit_rate(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let sender = Sender::of(request.headers(), request.extensions());
    if !app.requests.admits(sender, app.host.world().uptime()) {
        let most = requests_a_second(sender);
        return Err(Fault::too_many(format!(
            "That is too many requests. The limit is {most} a second."
        )));
    }
    Ok(next.run(request).await)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sender_gets_a_burst_and_then_its_rate_and_troubles_no_other() {
        let (limit, start) = (RateLimit::default(), Duration::ZERO);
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
