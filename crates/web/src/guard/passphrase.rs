//! An optional passphrase, without which nobody starts anything, or keeps a game file.

use std::time::{Duration, Instant};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, StatusCode},
    middleware::Next,
    response::Response,
};
use host::Secret;

use super::{Device, RateLimit, Sender, bearer, device::cookies_named, rate::Rate};
use crate::{App, Fault, pages};

const COOKIE: &str = "sandtable-passphrase";
const WRONG_GUESSES: Rate = Rate { interval: Duration::from_secs(6), burst: 10 };

/// The routes that need it.
const GUARDED: [&str; 8] = [
    "/new",
    "/one-combat",
    "/import",
    "/playtests",
    "/tournaments/new",
    "/api/games",
    "/api/imports",
    "/api/tournaments",
];

#[derive(Clone)]
pub(crate) struct Passphrase {
    secret: Secret,
    guesses: RateLimit,
}

impl Passphrase {
    pub(crate) fn new(text: &str) -> Self {
        Self { secret: Secret::presented(text.trim()), guesses: RateLimit::default() }
    }

    pub(crate) fn guards(path: &str) -> bool {
        GUARDED.contains(&path)
    }

    /// Whether a guess is right. After too many wrong ones, it is not even looked at.
    pub(crate) fn is(&self, guess: &Secret, sender: Sender) -> Result<bool, Fault> {
        self.check(sender, || *guess == self.secret)
    }

    /// The cookie by which one browser shows that it has given this passphrase.
    pub(crate) fn cookie(&self, device: &Device) -> Option<HeaderValue> {
        device.cookie(COOKIE, &self.proof(device))
    }

    fn proof(&self, device: &Device) -> Secret {
        device.secret.derive(&format!("passphrase {}", self.secret.reveal()))
    }

    fn check(&self, sender: Sender, is_right: impl FnOnce() -> bool) -> Result<bool, Fault> {
        let wrong = self.guesses.attempt(sender, WRONG_GUESSES, Instant::now(), || !is_right());
        let reason = "That is too many wrong passphrases. Wait a few seconds.";
        wrong.map(|wrong| !wrong).ok_or_else(|| Fault::too_many(reason))
    }
}

/// A page asks for the passphrase once in each browser. A program sends it as its bearer token.
pub(crate) async fn ask_passphrase(
    State(app): State<App>,
    path: MatchedPath,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let Some(passphrase) = app.passphrase.filter(|_| Passphrase::guards(path.as_str())) else {
        return Ok(next.run(request).await);
    };
    let (headers, extensions) = (request.headers(), request.extensions());
    let sender = Sender::of(headers, extensions);
    if let Some(device) = extensions.get::<Device>() {
        // A made-up cookie is a guess like any other.
        let shown = cookies_named(headers, COOKIE).next().map(Secret::presented);
        let is_right = |shown| passphrase.check(sender, || shown == passphrase.proof(device));
        if !shown.map_or(Ok(false), is_right)? {
            let then = request.uri().path_and_query().filter(|_| request.method().is_safe());
            return Ok(pages::passphrase_page(device, then.map_or("/", |it| it.as_str()), None));
        }
    } else if !bearer(headers).map_or(Ok(false), |guess| passphrase.is(&guess, sender))? {
        let advice = "This needs the server's passphrase, as `Authorization: Bearer PASSPHRASE`.";
        return Err(Fault::new(StatusCode::UNAUTHORIZED, advice));
    }
    Ok(next.run(request).await)
}
