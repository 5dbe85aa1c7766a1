//! What stands between a request and its handler.

mod device;
mod posted;
mod rate;

use std::time::Duration;

use axum::{
    body::Body,
    extract::{FromRequestParts, Path, Request},
    http::{HeaderValue, StatusCode, header, request::Parts},
    middleware::Next,
    response::Response,
};
pub(crate) use device::{Device, know_device};
pub(crate) use posted::{Posted, Upload};
pub(crate) use rate::{RateLimit, limit_rate};
use serde::Deserialize;
use tokio::{runtime::Handle, task, time};

use crate::Fault;

/// Two army lists of the largest size, and the form round them.
const LARGEST_BODY: usize = 2 * import::limits::MAX_FILE_BYTES + (1 << 20);
const TIME_TO_SEND: Duration = Duration::from_secs(120);

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

/// Reads the whole body, and then runs the handler on a thread where it may block.
pub(crate) async fn read_then_block(request: Request, next: Next) -> Result<Response, Fault> {
    let (parts, body) = request.into_parts();
    let too_slow = |_| Fault::new(StatusCode::REQUEST_TIMEOUT, "That took too long to send.");
    let too_big = |_| {
        Fault::new(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("Send at most {} MB.", LARGEST_BODY >> 20),
        )
    };
    let body = time::timeout(TIME_TO_SEND, axum::body::to_bytes(body, LARGEST_BODY)).await;
    let request = Request::from_parts(parts, Body::from(body.map_err(too_slow)?.map_err(too_big)?));
    let runtime = Handle::current();
    task::spawn_blocking(move || runtime.block_on(next.run(request))).await.map_err(|_| {
        Fault::new(StatusCode::INTERNAL_SERVER_ERROR, "The server went wrong. Nothing has changed.")
    })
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
