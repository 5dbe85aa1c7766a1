//! Keeping out what another site makes a browser send.

use axum::{
    extract::Request,
    http::{StatusCode, header},
    middleware::Next,
    response::Response,
};

use super::{bearer, device::text_of};
use crate::Fault;

/// A browser names the site that a form came from, and a program need name none. No page of another
/// site can send a token, so a request to the API that has one may name any.
pub(crate) async fn refuse_other_sites(request: Request, next: Next) -> Result<Response, Fault> {
    let headers = request.headers();
    let own_hosts = [text_of(headers, header::HOST), text_of(headers, "x-forwarded-host")];
    let is_own = headers.get(header::ORIGIN).is_none_or(|origin| {
        let host = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        host.is_some_and(|(_, host)| own_hosts.contains(&Some(host)))
    });
    let is_program = request.uri().path().starts_with("/api/")
        && bearer(headers).is_some_and(|token| !token.reveal().is_empty());
    if request.method().is_safe() || is_own || is_program {
        return Ok(next.run(request).await);
    }
    Err(Fault::new(StatusCode::FORBIDDEN, "That form came from another site."))
}
