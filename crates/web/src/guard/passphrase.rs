//! An optional passphrase, without which nobody starts anything, or keeps a game file.

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, PoisonError},
};

use axum::{
    extract::{MatchedPath, Request, State},
    http::{HeaderValue, StatusCode},
    middleware::Next,
    response::Response,
};
use host::{Host, Secret};

use super::{Device, Guesses, Sender, bearer, device::cookie_named, in_ascii};
use crate::{App, Fault, pages};

const COOKIE: &str = "sandtable-passphrase";

/// The routes that need it.
const GUARDED: [&str; 9] = [
    "/new",
    "/one-combat",
    "/import",
    "/backup/restore",
    "/playtests",
    "/tournaments/new",
    "/api/games",
    "/api/imports",
    "/api/tournaments",
];

#[derive(Clone)]
pub(crate) struct Passphrase {
    secret: Secret,
    guesses: Guesses,
    /// The addresses from which a program has given it correctly since the server started.
    programs: Arc<Mutex<BTreeSet<Sender>>>,
}

impl Passphrase {
    pub(crate) fn new(text: &str) -> Self {
        Self {
            secret: Secret::presented(text.trim()),
            guesses: Guesses::default(),
            programs: Arc::default(),
        }
    }

    pub(crate) fn guards(path: &str) -> bool {
        GUARDED.contains(&path)
    }

    pub(crate) fn is(&self, host: &Host, guess: &Secret, sender: Sender) -> Result<bool, Fault> {
        self.guesses.check(host.world(), sender, || *guess == self.secret)
    }

    /// A program has no cookie to be known by, so its address stands for it.
    fn admits_program(&self, host: &Host, token: &Secret, sender: Sender) -> Result<bool, Fault> {
        let mut programs = self.programs.lock().unwrap_or_else(PoisonError::into_inner);
        let matches = *token == Secret::presented(&in_ascii(self.secret.reveal()));
        let is_right = (matches && programs.contains(&sender))
            || self.guesses.check(host.world(), sender, || matches)?;
        programs.extend(is_right.then_some(sender));
        Ok(is_right)
    }

    /// The cookie by which one browser shows that it has given this passphrase.
    pub(crate) fn cookie(&self, device: &Device) -> Result<Option<HeaderValue>, Fault> {
        Ok(device.cookie(COOKIE, &self.proof(device)?))
    }

    /// It takes the server's own secret to make one, so a cookie is no way to try out passphrases.
    fn proof(&self, device: &Device) -> Result<Secret, Fault> {
        let claim = format!("passphrase {} {}", device.secret.reveal(), self.secret.reveal());
        Ok(device.host.own_secret()?.derive(&claim))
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
        if cookie_named(headers, COOKIE) != Some(passphrase.proof(device)?) {
            let then = request.uri().path_and_query().filter(|_| request.method().is_safe());
            return Ok(pages::passphrase_page(device, then.map_or("", |it| it.as_str()), None));
        }
    } else if !bearer(headers)
        .map_or(Ok(false), |token| passphrase.admits_program(&app.host, &token, sender))?
    {
        let advice = "This needs the server's passphrase, as `Authorization: Bearer PASSPHRASE`.";
        return Err(Fault::new(StatusCode::UNAUTHORIZED, advice));
    }
    Ok(next.run(request).await)
}
