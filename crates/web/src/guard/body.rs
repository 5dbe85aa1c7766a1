//! Taking in a request's body, within limits.

use std::time::Duration;

use axum::{
    body::{Body, HttpBody},
    extract::{Request, State},
    http::StatusCode,
    middleware::Next,
    response::Response,
};
use futures_util::StreamExt;
use host::World;

use crate::{App, Fault, address};

/// Two army lists of the largest size, and the form round them.
const LARGEST_BODY: usize = 2 * import::limits::MAX_FILE_BYTES + (1 << 20);
const TIME_TO_SEND: Duration = Duration::from_secs(120);

/// Reads the whole body, and then runs the handler on a thread where it may block.
pub(crate) async fn read_then_block(
    State(app): State<App>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let (world, (parts, body)) = (app.host.world(), request.into_parts());
    let too_slow = || {
        let reason =
            format!("That took too long to send. The limit is {} seconds.", TIME_TO_SEND.as_secs());
        Fault::new(StatusCode::REQUEST_TIMEOUT, reason)
    };
    let body = world.timeout(TIME_TO_SEND, read(world, body)).await.ok_or_else(too_slow)??;
    let handle = address::keep_base(next.run(Request::from_parts(parts, Body::from(body))));
    world.run_blocking(handle).await.ok_or_else(|| {
        Fault::new(StatusCode::INTERNAL_SERVER_ERROR, "The server went wrong. Nothing has changed.")
    })
}

/// A body whose stated length is over the limit is refused before any of it is read.
async fn read(world: &dyn World, body: Body) -> Result<Vec<u8>, Fault> {
    let mut is_too_large = body.size_hint().lower() > LARGEST_BODY as u64;
    let (mut chunks, mut whole) = (body.into_data_stream(), Vec::new());
    while !is_too_large {
        let Some(chunk) = chunks.next().await else { return Ok(whole) };
        let cut_short = |_| Fault::new(StatusCode::BAD_REQUEST, "That was cut short on the way.");
        whole.extend_from_slice(&chunk.map_err(cut_short)?);
        is_too_large = whole.len() > LARGEST_BODY;
    }
    // A browser that is cut off while sending shows an error of its own, and not the reason.
    let mut rest = chunks.take_until(world.sleep(TIME_TO_SEND));
    world.spawn(Box::pin(async move { while let Some(Ok(_)) = rest.next().await {} }));
    let reason = format!("Send at most {} MB.", LARGEST_BODY >> 20);
    Err(Fault::new(StatusCode::PAYLOAD_TOO_LARGE, reason))
}
