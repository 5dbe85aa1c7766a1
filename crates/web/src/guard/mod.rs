//! The middleware that checks and limits requests before their handlers run.

mod body;
mod device;
mod once;
mod origin;
mod passphrase;
mod posted;
mod quota;
mod rate;
mod sender;

use axum::{
    extract::{FromRequestParts, Path},
    http::{HeaderMap, HeaderValue, header, request::Parts},
    response::Response,
};
use axum_extra::headers::{Authorization, Header, authorization::Bearer};
pub(crate) use body::read_then_block;
pub(crate) use device::{BecomeDevice, Device, identify_device};
use host::Secret;
pub(crate) use once::{FormLocks, take_form_once};
pub(crate) use origin::refuse_other_sites;
pub(crate) use passphrase::{Passphrase, ask_passphrase};
pub(crate) use posted::{Posted, Upload, seen_field};
pub(crate) use quota::{Quota, limit_costly, limit_streams};
pub(crate) use rate::{Guesses, RateLimit, limit_rate};
pub(crate) use sender::Sender;
use serde::Deserialize;

use crate::Fault;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// The token that was sent, if any was. A header of another kind gives one that opens nothing.
pub(crate) fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let sent = HeaderValue::try_from(in_ascii(headers.get(header::AUTHORIZATION)?)).ok()?;
    let sent = Authorization::<Bearer>::decode(&mut [&sent].into_iter());
    Some(Secret::presented(sent.as_ref().map_or("", |sent| sent.token().trim())))
}

/// The parser takes only ASCII and a passphrase may hold more, so tokens are compared in this form.
fn in_ascii(text: impl AsRef<[u8]>) -> String {
    text.as_ref().escape_ascii().to_string()
}

fn text_of(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

/// The `{id}` in a route's path, whatever else is in it.
pub(crate) async fn id_in_path(parts: &mut Parts) -> Result<String, Fault> {
    #[derive(Deserialize)]
    struct InPath {
        id: String,
    }
    let found = Path::<InPath>::from_request_parts(parts, &()).await;
    found.map(|Path(InPath { id })| id).map_err(|_| Fault::not_found())
}

/// Adds the headers that keep other sites out and secrets out of caches, unless a route has its own.
pub(crate) async fn harden(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
