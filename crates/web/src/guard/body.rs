//! Taking in a request's body, within limits.

use std::time::Duration;

use axum::{
    body::{Body, HttpBody},
    extract::Request,
    http::StatusCode,
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;
use tokio::{runtime::Handle, task, time};

use crate::{Fault, address};

/// Two army lists of the largest size, and the form round them.
const LARGEST_BODY: usize = 2 * import::limits::MAX_FILE_BYTES + (1 << 20);
const TIME_TO_SEND: Duration = Duration::from_secs(120);

/// Reads the whole body, and then runs the handler on a thread where it may block.
pub(crate) async fn read_then_block(request: Request, next: Next) -> Result<Response, Fault> {
    let (parts, body) = request.into_parts();
    let too_slow = |_| {
        let reason =
            format!("That took too long to send. The limit is {} seconds.", TIME_TO_SEND.as_secs());
        Fault::new(StatusCode::REQUEST_TIMEOUT, reason)
    };
    let body = time::timeout(TIME_TO_SEND, read(body)).await.map_err(too_slow)??;
    let handle = address::keep_base(next.run(Request::from_parts(parts, Body::from(body))));
    let runtime = Handle::current();
    task::spawn_blocking(move || runtime.block_on(handle)).await.map_err(|_| {
        Fault::new(StatusCode::INTERNAL_SERVER_ERROR, "The server went wrong. Nothing has changed.")
    })
}

/// A body whose stated length is over the limit is refused before any of it is read.
async fn read(body: Body) -> Result<Vec<u8>, Fault> {
    let mut is_too_large = body.size_hint().lower() > LARGEST_BODY as u64;
    let (mut chunks, mut whole) = (body.into_data_stream(), Vec::new());
    while !is_too_large {
        let Some(chunk) = chunks.next().await else { return Ok(whole) };
        let cut_short = |_| Fault::new(StatusCode::BAD_REQUEST, "That was cut short on the way.");
        whole.extend_from_slice(&chunk.map_err(cut_short)?);
        is_too_large = whole.len() > LARGEST_BODY;
    }
    // A browser that is cut off while sending shows an error of its own, and not the reason.
    let discard = async move { while let Some(Ok(_)) = chunks.next().await {} };
    task::spawn(time::timeout(TIME_TO_SEND, discard));
    let reason = format!("Send at most {} MB.", LARGEST_BODY >> 20);
    Err(Fault::new(StatusCode::PAYLOAD_TOO_LARGE, reason))
}
