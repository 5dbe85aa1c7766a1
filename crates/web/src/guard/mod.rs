//! What stands between a request and its handler.

mod body;
mod device;
mod origin;
mod passphrase;
mod posted;
mod rate;
mod sender;
mod streams;

use axum::{
    extract::{FromRequestParts, Path},
    http::{HeaderMap, HeaderValue, header, request::Parts},
    response::Response,
};
pub(crate) use body::read_then_block;
pub(crate) use device::{Device, know_device};
use host::Secret;
pub(crate) use origin::refuse_other_sites;
pub(crate) use passphrase::{Passphrase, ask_passphrase};
pub(crate) use posted::{Posted, Upload};
pub(crate) use rate::{RateLimit, limit_rate};
pub(crate) use sender::Sender;
use serde::Deserialize;
pub(crate) use streams::{OpenStreams, limit_streams};

use crate::Fault;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// The token that was sent, if any was. A header of another kind gives one that opens nothing.
pub(crate) fn bearer(headers: &HeaderMap) -> Option<Secret> {
    let header = String::from_utf8_lossy(headers.get(header::AUTHORIZATION)?.as_bytes());
    let (scheme, token) = header.split_once(' ').unwrap_or_default();
    Some(Secret::presented(if scheme.eq_ignore_ascii_case("bearer") { token.trim() } else { "" }))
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
